//! The expressions that C has and C-Minus lacks, and the types of its constants.

use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::ast::{self, AstNode, Expression};
use sema_syntax::c::literal::{self, Number, Quoted, Width};
use sema_syntax::c::{Feature, SYMBOLIC_LINE};

use sema_target::{Rank, Target};

use super::specifiers::Specified;
use crate::lower::Lowering;
use crate::{
    Child, Expr, ExprId, FloatKind, IntKind, List, Rule, Space, Storage, Type, TypeRef, UnaryOp,
    Usage,
};

impl<'t> Lowering<'t> {
    /// `None` for an expression that is too broken to mean anything.
    pub(in crate::lower) fn c_expression(&mut self, expression: Expression<'t>) -> Option<Expr> {
        let operator = ast::head_kind(expression);
        Some(match expression {
            Expression::Prefix(it) => self.unary(unary_op(operator?, false)?, it.operand()),
            Expression::Postfix(it) => self.unary(unary_op(operator?, true)?, it.operand()),
            Expression::Sizeof(it) => match (it.type_name(), operator == Some(SIZEOF_KW)) {
                (Some(name), true) => Expr::SizeOfType(self.type_name(Some(name))),
                (Some(name), false) => Expr::AlignOfType {
                    ty: self.type_name(Some(name)),
                    is_preferred: ast::head(it)?.text().starts_with("__"),
                },
                (None, is_size) => Expr::Unary {
                    op: if is_size { UnaryOp::SizeOf } else { UnaryOp::AlignOf },
                    operand: self.unevaluated(it.operand()),
                },
            },
            Expression::Member(it) => {
                let (name, record) = (it.member()?, self.optional_expression(it.record()));
                Expr::Member {
                    record,
                    member: self.name_use(name.syntax(), Space::Member),
                    is_arrow: operator == Some(ARROW),
                }
            }
            Expression::Conditional(it) => {
                let condition = self.optional_expression(it.condition());
                let then = it
                    .then()
                    .filter(|then| !matches!(then, Expression::Missing(_)))
                    .map_or(condition, |then| self.expression(then));
                Expr::Conditional {
                    condition,
                    then,
                    otherwise: self.optional_expression(it.r#else()),
                }
            }
            Expression::Cast(it) => {
                let (ty, operand) =
                    (self.type_name(it.type_name()), self.optional_expression(it.operand()));
                if self.body.type_refs[ty] == TypeRef::Known(Type::VOID) {
                    self.note_usage(operand, Usage::Mention);
                }
                Expr::Cast { ty, operand }
            }
            Expression::Compound(it) => {
                let Specified { ty, specifiers, .. } = self.type_name_with_storage(it.type_name());
                Expr::CompoundLiteral {
                    ty,
                    initializer: self.optional_expression(it.initializer().map(Expression::List)),
                    is_static: specifiers.storage == Storage::Static || specifiers.is_constexpr,
                }
            }
            Expression::List(it) => {
                Expr::InitializerList(self.list(it.elements(), Self::expression))
            }
            Expression::Designated(it) => Expr::Designated {
                path: self.path(it.designators()),
                value: self.optional_expression(it.value()),
            },
            Expression::Statements(it) => {
                Expr::Statements(self.optional_statement(it.body().map(ast::Statement::Block)))
            }
            Expression::LabelAddress(it) => {
                Expr::LabelAddress(self.name_use(it.label()?.syntax(), Space::Label))
            }
            Expression::Builtin(it) if operator == Some(HAS_ATTRIBUTE_KW) => {
                Expr::HasAttribute(match it.type_names().next() {
                    Some(name) => Some(Child::Type(self.type_name(Some(name)))),
                    None => {
                        it.operand().map(|operand| Child::Expr(self.unevaluated(Some(operand))))
                    }
                })
            }
            Expression::Builtin(it) => {
                let mut types = it.type_names();
                match (operator?, self.type_name(types.next())) {
                    (VA_ARG_KW, ty) => {
                        Expr::NextArgument { list: self.unevaluated(it.operand()), ty }
                    }
                    (OFFSETOF_KW, ty) => Expr::OffsetOf { ty, path: self.path(it.designators()) },
                    (CONVERT_VECTOR_KW | BIT_CAST_KW, ty) => {
                        Expr::BuiltinCast { ty, operand: self.optional_expression(it.operand()) }
                    }
                    (_, ty) => Expr::AreCompatible(ty, self.type_name(types.next())),
                }
            }
            Expression::Generic(it) => Expr::Generic {
                control: self.unevaluated(it.control()),
                associations: self.list(it.associations(), |this, it| {
                    let ty = it.type_name().map(|name| this.type_name(Some(name)));
                    let association =
                        Expr::Association { ty, value: this.optional_expression(it.value()) };
                    this.add_expression(association, it.syntax().range())
                }),
            },
            _ => return None,
        })
    }

    fn unary(&mut self, op: UnaryOp, operand: Option<Expression<'t>>) -> Expr {
        use UnaryOp::*;
        let operand = self.optional_expression(operand);
        match op {
            PreIncrement | PreDecrement | PostIncrement | PostDecrement => self.note_write(operand),
            Address | Real | Imaginary => self.note_usage(operand, Usage::Mention),
            _ => {}
        }
        Expr::Unary { op, operand }
    }

    /// Whether `callee` is a built-in that does not read the variables that it is given.
    pub(in crate::lower) fn only_names_arguments(&self, callee: ExprId) -> bool {
        let builtin = self
            .body
            .as_name(callee)
            .and_then(|name| self.body.names[name].strip_prefix("__builtin_"));
        builtin.is_some_and(|name| {
            name.contains("va_") || matches!(name, "constant_p" | "classify_type" | "object_size")
        })
    }

    /// An operand whose variables need no value.
    pub(in crate::lower) fn unevaluated(&mut self, operand: Option<Expression<'t>>) -> ExprId {
        let first = self.body.references.len();
        let expr = self.optional_expression(operand);
        let added = self.body.references.len() - first;
        let inside = self.body.references.values_mut().rev().take(added);
        inside.filter(|it| it.usage != Usage::Call).for_each(|it| it.usage = Usage::Mention);
        expr
    }

    fn path(&mut self, designators: impl Iterator<Item = ast::Designator<'t>>) -> List<Expr> {
        self.list(designators, |this, step| match step.member() {
            Some(name) => this.name_use(name.syntax(), Space::Member),
            None => {
                let first = this.optional_expression(step.index());
                let last = step.last().map_or(first, |last| this.expression(last));
                this.add_expression(Expr::Subscript { first, last }, step.syntax().range())
            }
        })
    }

    pub(in crate::lower) fn c_literal(&mut self, literal: ast::Literal<'t>) -> Option<Expr> {
        let (first, this_expr) = (ast::head(literal)?, self.next_expression());
        Some(match first.kind() {
            STRING => {
                let parts = || literal.syntax().tokens().map(|token| token.text());
                let width = parts().map(Width::of).max()?;
                let is_short = width == Width::Wide && self.machine().wchar.rank == Rank::Short;
                let encoding = if is_short { Width::Utf16 } else { width };
                let units = parts().flat_map(|part| Quoted::as_width(part, encoding).units);
                let (length, zero) = units.fold((0, None), |(length, zero), unit| {
                    (length + 1, zero.or((unit == 0).then_some(length)))
                });
                let is_wide = |part: &str| Width::of(part) > Width::Utf8;
                if parts().any(is_wide)
                    && parts().any(|part| ![width, Width::Narrow].contains(&Width::of(part)))
                {
                    self.forbid(Rule::MixedStrings, this_expr);
                }
                if width <= Width::Utf8 && parts().any(|part| part.contains('%')) {
                    let units = parts().flat_map(|part| Quoted::as_width(part, width).units);
                    let bytes = units.take_while(|&unit| unit != 0).map(|unit| unit as u8);
                    self.body.formats.push((this_expr, bytes.collect()));
                }
                let element = self.character_type(width);
                Expr::String { length: length + 1, before_zero: zero.unwrap_or(length), element }
            }
            CHARACTER => {
                let quoted = Quoted::new(first.text());
                if quoted.units.len() > 1 && quoted.flaw.is_none() {
                    self.forbid(Rule::SeveralCharacters, this_expr);
                }
                let kind = if quoted.width == Width::Narrow {
                    IntKind::Int
                } else {
                    self.character_type(quoted.width)
                };
                Expr::Integer(quoted.character(self.machine().is_char_signed) as u64, kind)
            }
            TRUE_KW | FALSE_KW => Expr::Integer((first.kind() == TRUE_KW).into(), IntKind::Bool),
            NULLPTR_KW => Expr::NullPointer,
            _ if first.text() == SYMBOLIC_LINE => Expr::Line,
            _ => match literal::number(first.text())? {
                Number::Integer(integer) if integer.is_imaginary => {
                    Expr::Imaginary(FloatKind::Float)
                }
                Number::Integer(integer) => {
                    let kind =
                        integer_type(integer, self.machine(), self.mode().has(Feature::LongLong));
                    if kind.is_none() {
                        self.forbid(Rule::ConstantTooLarge, this_expr);
                    }
                    let widest =
                        IntKind::of(self.machine().widest_rank().unsigned(), self.machine());
                    Expr::Integer(integer.value, kind.unwrap_or(widest))
                }
                Number::Float { precision, is_imaginary: true, .. } => Expr::Imaginary(precision),
                Number::Float { value, precision, .. } => {
                    let value =
                        if precision == FloatKind::Float { f64::from(value as f32) } else { value };
                    if value.is_infinite() && precision <= FloatKind::Float64 {
                        self.forbid(Rule::FloatTooLarge, this_expr);
                    }
                    Expr::Float(value, precision)
                }
            },
        })
    }

    fn character_type(&self, width: Width) -> IntKind {
        let target = self.machine();
        match width {
            Width::Utf8 if self.mode().has(Feature::Utf8Character) => IntKind::UnsignedChar,
            Width::Narrow | Width::Utf8 => IntKind::plain_char(target),
            Width::Utf16 => IntKind::UnsignedShort,
            Width::Utf32 => IntKind::of(target.int32_rank.unsigned(), target),
            Width::Wide => IntKind::of(target.wchar, target),
        }
    }
}

/// C23 6.4.4.2p6: the first that holds the value. Before `long long`, a decimal one could be `unsigned long`.
fn integer_type(
    integer: literal::Integer,
    target: &Target,
    has_long_long: bool,
) -> Option<IntKind> {
    if integer.is_bit_precise {
        let bits = (u64::BITS - integer.value.leading_zeros()).max(1) as u16;
        let kind = if integer.is_unsigned {
            IntKind::UnsignedBitInt(bits)
        } else {
            IntKind::BitInt(bits + 1)
        };
        return Some(if integer.overflows { IntKind::BitInt(128) } else { kind });
    }
    let ranks = [Rank::Int, Rank::Long, Rank::LongLong].into_iter().skip(integer.longs.into());
    let mut allowed = ranks.flat_map(|rank| {
        let may_be_unsigned =
            integer.is_unsigned || integer.radix != 10 || rank == Rank::Long && !has_long_long;
        let signed = (!integer.is_unsigned).then_some(rank.signed());
        signed
            .into_iter()
            .chain(may_be_unsigned.then_some(rank.unsigned()))
            .map(|it| IntKind::of(it, target))
    });
    allowed.find(|kind| !integer.overflows && kind.holds(integer.value.into()))
}

fn unary_op(operator: SyntaxKind, is_postfix: bool) -> Option<UnaryOp> {
    Some(match operator {
        PLUS_PLUS if is_postfix => UnaryOp::PostIncrement,
        MINUS_MINUS if is_postfix => UnaryOp::PostDecrement,
        PLUS_PLUS => UnaryOp::PreIncrement,
        MINUS_MINUS => UnaryOp::PreDecrement,
        PLUS => UnaryOp::Plus,
        MINUS => UnaryOp::Negate,
        TILDE => UnaryOp::Complement,
        BANG => UnaryOp::Not,
        AMP => UnaryOp::Address,
        STAR => UnaryOp::Dereference,
        REAL_KW => UnaryOp::Real,
        IMAG_KW => UnaryOp::Imaginary,
        _ => return None,
    })
}
