//! C99 6.3.2 and 6.5.1 to 6.5.3: places, values, and the operators with one operand.

use sema_syntax::limits::descend;

use super::folding::Value;
use super::measures::Measure;
use super::operand::Operand;
use super::{Checker, Linkage, Note, Role, Rule, Site, Violation};
use crate::{BinaryOp, Child, Expr, ExprId, IntKind, Qualifiers, Type, TypeKind, UnaryOp};

impl Checker<'_> {
    /// Reports `rule`, and returns what the wrong expression goes on as.
    pub(super) fn reject(&mut self, rule: Rule, at: impl Into<Site>, ty: Type) -> Operand {
        self.forbid_type(rule, at, ty);
        Operand::UNKNOWN
    }

    pub(super) fn without_evaluating<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.unevaluated += 1;
        let result = check(self);
        self.unevaluated -= 1;
        result
    }

    /// An expression where its value is wanted, which may be `void`.
    #[inline]
    pub(super) fn value_or_void(&mut self, expr: ExprId) -> Operand {
        let operand = self.expression(expr);
        self.load(expr, operand)
    }

    #[inline]
    pub(super) fn value(&mut self, expr: ExprId) -> Operand {
        let operand = self.value_or_void(expr);
        if operand.ty.is_void() { self.reject(Rule::VoidValue, expr, operand.ty) } else { operand }
    }

    /// C99 6.3.2.1: a place gives its contents, and an array or a function its address.
    pub(super) fn load(&mut self, expr: ExprId, operand: Operand) -> Operand {
        let decayed = match operand.ty.kind() {
            TypeKind::Unknown => return Operand::UNKNOWN,
            TypeKind::Array { .. } if operand.is_register => {
                return self.reject(Rule::AddressOfRegister, expr, operand.ty);
            }
            TypeKind::Array { element, .. } => element.pointer(),
            TypeKind::Function { .. } => operand.ty.pointer(),
            _ if !operand.is_lvalue => return operand,
            TypeKind::Record if self.is_incomplete(operand.ty) => {
                return self.reject(Rule::IncompleteValue, expr, operand.ty);
            }
            _ if operand.ty.qualifiers().contains(Qualifiers::CONST)
                && let Some(constant) = self.named_constant(expr, operand.ty.unqualified()) =>
            {
                return constant;
            }
            _ => {
                // Compilers take the value of a static constant for a constant, where they can.
                let is_fixed = operand.value == Value::Address(None)
                    && (operand.ty.qualifiers() == Qualifiers::CONST || self.is_literal(expr));
                let value = if is_fixed { Value::Opaque } else { Value::Varying };
                return Operand {
                    width: operand.width,
                    ..Operand::computed(operand.ty.unqualified(), value)
                };
            }
        };
        self.result.conversions.push((expr, decayed));
        Operand::computed(decayed, operand.value)
    }

    /// The value of a `constexpr` object or of a member of one, or of a `const` one where that folds.
    fn named_constant(&self, place: ExprId, ty: Type) -> Option<Operand> {
        let mut whole = place;
        while let Expr::Member { record, is_arrow: false, .. } = self.body.exprs[whole] {
            whole = record;
        }
        let entity = self.entity(whole)?;
        let value = entity.value.map(|bits| match ty.is_integer() {
            true => Value::Integer(bits.into()).converted(ty, self.target),
            false => Value::Opaque,
        });
        match value {
            _ if entity.is_constexpr => Some(Operand::constant(ty, value.unwrap_or(Value::Opaque))),
            Some(value) if self.folds_variables => Some(Operand::computed(ty, value)),
            Some(_) => Some(Operand::computed(ty, Value::Opaque)),
            None => None,
        }
    }

    /// A compound literal, or a character of a string.
    fn is_literal(&self, place: ExprId) -> bool {
        match self.body.exprs[place] {
            Expr::Index { array, .. } => matches!(self.body.exprs[array], Expr::String { .. }),
            other => matches!(other, Expr::CompoundLiteral { .. }),
        }
    }

    /// Notes an implicit conversion.
    #[inline]
    pub(super) fn convert(&mut self, expr: ExprId, operand: Operand, to: Type) -> Operand {
        if operand.ty == to || operand.ty.bare().canonical() == to.bare().canonical() {
            return operand;
        }
        self.result.conversions.push((expr, to));
        Operand { ty: to, value: operand.value.converted(to, self.target), width: None, ..operand }
    }

    pub(super) fn condition(&mut self, expr: ExprId) -> Operand {
        let operand = self.value(expr);
        if operand.ty.is_scalar() || operand.ty.is_unknown() {
            operand
        } else {
            self.reject(Rule::NotScalar, expr, operand.ty)
        }
    }

    pub(super) fn expression(&mut self, expr: ExprId) -> Operand {
        let operand = match self.body.exprs[expr] {
            Expr::Name(_) => self.name(expr),
            Expr::Integer(bits, kind) => {
                self.result.types.set(expr, Type::integer(kind));
                return Operand::constant(
                    Type::integer(kind),
                    Value::Integer(kind.wrap(bits.into())),
                );
            }
            _ => descend(|| self.compound(expr)),
        };
        self.result.types.set(expr, operand.ty);
        self.findings.values.extend(operand.value.number().map(|number| (expr, number)));
        operand
    }

    fn compound(&mut self, expr: ExprId) -> Operand {
        match self.body.exprs[expr] {
            // It may well fit a wider type than the `double` that it is held in.
            Expr::Float(value, kind) if value.is_infinite() => {
                Operand::constant(Type::floating(kind, false), Value::Opaque)
            }
            Expr::Float(value, kind) => {
                Operand::constant(Type::floating(kind, false), Value::Float(value))
            }
            Expr::Imaginary(kind) => Operand::computed(Type::floating(kind, true), Value::Opaque),
            Expr::String { length, element, .. } => Operand::place(
                Type::array(Type::integer(element), Some(length.into())),
                Value::Address(None),
            ),
            Expr::NullPointer => Operand::constant(Type::NULL_POINTER, Value::Address(Some(0))),
            Expr::Line => Operand::constant(Type::INT, Value::Opaque),
            Expr::Unary { op, operand } => self.unary(expr, op, operand),
            Expr::Binary { op, left, right } => self.binary(expr, op, left, right),
            Expr::Assign { op, target, value } => self.assignment(expr, op, target, value),
            Expr::Conditional { condition, then, otherwise } => {
                self.conditional(expr, condition, then, otherwise)
            }
            Expr::Index { array, index } => self.subscript(expr, array, index),
            Expr::Call { callee, arguments } => self.call(expr, callee, arguments),
            Expr::Member { record, member, is_arrow } => {
                self.member(expr, record, member, is_arrow)
            }
            Expr::Cast { ty, operand } => self.cast(expr, ty, operand),
            Expr::CompoundLiteral { ty, initializer, is_static } => {
                self.compound_literal(expr, ty, initializer, is_static || self.function.is_none())
            }
            Expr::SizeOfType(ty) => {
                let measured = self.type_of(ty);
                self.note(expr, Note::Measures(measured));
                self.measure(expr, measured, Measure::Size)
            }
            Expr::AlignOfType { ty, is_preferred } => {
                let measured = self.type_of(ty);
                self.measure(
                    expr,
                    measured,
                    if is_preferred { Measure::PreferredAlignment } else { Measure::Alignment },
                )
            }
            Expr::BuiltinCast { ty, operand } => {
                let value = self.value(operand).value.blend(Value::Opaque);
                Operand::computed(self.type_of(ty).unqualified(), value)
            }
            Expr::HasAttribute(_) => {
                self.without_evaluating(|this| this.unchecked(expr));
                Operand::constant(Type::INT, Value::Opaque)
            }
            Expr::Statements(block) => self.statement_expression(block),
            Expr::LabelAddress(label) => {
                self.label_use(label, None);
                Operand::computed(Type::VOID.pointer(), Value::Address(None))
            }
            Expr::NextArgument { list, ty } => {
                self.expression(list);
                Operand::varying(self.type_of(ty).unqualified())
            }
            Expr::OffsetOf { ty, path } => self.offset_of(ty, path),
            Expr::AreCompatible(left, right) => {
                let (left, right) = (self.type_of(left), self.type_of(right));
                Operand::constant(Type::INT, Value::Integer(left.is_like(right).into()))
            }
            Expr::Generic { control, associations } => {
                self.generic_selection(expr, control, associations)
            }
            _ => self.unchecked(expr),
        }
    }

    /// Checks the parts of `expr`, and not how they fit.
    pub(super) fn unchecked(&mut self, expr: ExprId) -> Operand {
        self.body.for_each_child(expr, |child| match child {
            Child::Expr(part)
                if self
                    .body
                    .as_name(part)
                    .is_some_and(|name| self.body.spaces[name] != crate::Space::Ordinary) => {}
            Child::Expr(part) => _ = self.expression(part),
            Child::Type(ty) => _ = self.type_of(ty),
            Child::Stmt(stmt) => self.statement(stmt),
        });
        Operand::UNKNOWN
    }

    fn name(&mut self, expr: ExprId) -> Operand {
        let Some(entity) = self.entity(expr) else { return self.undeclared(expr) };
        if entity.is_never_defined && self.unevaluated == 0 && self.is_first_complaint(expr) {
            self.report(
                Violation::new(Rule::StaticNeverDefined, expr).after(Site::DeclarationOf(expr)),
            );
        }
        if entity.linkage == Linkage::Internal
            && self.is_in_inline_definition()
            && self.is_first_complaint(expr)
        {
            self.forbid(Rule::StaticInInline, expr);
        }
        if entity.linkage == Linkage::Internal {
            let within = self.function.as_ref().and_then(|it| self.body.decls[it.decl].name);
            self.findings
                .statics_used
                .extend(self.body.as_name(expr).filter(|&it| Some(it) != within));
        }
        match entity.role {
            _ if entity.ty.is_unknown() => Operand::UNKNOWN,
            Role::Enumerator(value) => {
                let value = value.map_or(Value::Opaque, |bits| {
                    Value::Integer(bits.into()).converted(entity.ty, self.target)
                });
                Operand::constant(entity.ty, value)
            }
            // Each thread has its own, so its address is no constant.
            Role::Static if entity.is_thread_local => Operand::place(entity.ty, Value::Varying),
            Role::Static => {
                let value = entity.value.filter(|_| entity.ty.is_integer());
                value.into_iter().for_each(|value| self.note(expr, Note::Constant(value)));
                if entity.contract.is_weak {
                    self.note(expr, Note::Weak);
                }
                Operand::place(entity.ty, Value::Address(None))
            }
            Role::Automatic | Role::Register => Operand {
                is_register: entity.role == Role::Register,
                ..Operand::place(entity.ty, Value::Varying)
            },
            Role::Typedef | Role::Tag => Operand::UNKNOWN,
        }
    }

    fn is_first_complaint(&mut self, expr: ExprId) -> bool {
        let now = self.functions_passed;
        self.body.as_name(expr).is_some_and(|name| self.reported[name].replace(now) != Some(now))
    }

    fn undeclared(&mut self, expr: ExprId) -> Operand {
        let name = self.body.as_name(expr).map_or("", |name| &self.body.names[name]);
        if let ("__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__", Some(function)) =
            (name, &self.function)
        {
            let plain_char = IntKind::plain_char(self.target);
            let length = self.body.name_of(function.decl).len() as u64 + 1;
            return Operand::place(
                Type::array(Type::integer(plain_char).qualified(Qualifiers::CONST), Some(length)),
                Value::Address(None),
            );
        }
        if !self.is_builtin(name) && self.is_first_complaint(expr) {
            self.findings.unbound.push(expr);
        }
        Operand::UNKNOWN
    }

    fn unary(&mut self, expr: ExprId, op: UnaryOp, inner: ExprId) -> Operand {
        use UnaryOp::*;
        let operand = match op {
            Address => return self.address(inner),
            PreIncrement | PreDecrement | PostIncrement | PostDecrement => {
                return self.increment(expr, inner);
            }
            SizeOf | AlignOf => {
                let operand = self.without_evaluating(|this| this.expression(inner));
                if operand.width.is_some() && matches!(self.body.exprs[inner], Expr::Member { .. })
                {
                    return self.reject(Rule::SizeOfBitField, inner, operand.ty);
                }
                if let Some(bytes) =
                    (op == AlignOf).then(|| self.declared_alignment(inner)).flatten()
                {
                    return Operand::constant(self.size_type(), Value::Integer(bytes.into()));
                }
                return self.measure(
                    expr,
                    operand.ty,
                    if op == SizeOf { Measure::Size } else { Measure::PreferredAlignment },
                );
            }
            Real | Imaginary => {
                let whole = self.expression(inner);
                let part =
                    whole.ty.as_floating().map_or(whole.ty, |kind| Type::floating(kind, false));
                return Operand { ty: part, value: whole.value.blend(Value::Opaque), ..whole };
            }
            Not | Odd => self.condition(inner),
            Dereference | Plus | Negate | Complement => self.value(inner),
        };
        let (ty, is_strict) =
            (operand.promoted_type(), operand.is_strict && operand.ty.is_integer());
        match op {
            _ if ty.is_unknown() => Operand::UNKNOWN,
            Dereference => match ty.pointee() {
                Some(pointee) => Operand::place(pointee, operand.value),
                None => self.reject(Rule::NotAPointer, inner, ty),
            },
            Not => {
                let value = operand
                    .value
                    .truth()
                    .map_or(operand.value, |holds| Value::Integer((!holds).into()));
                Operand { is_strict, ..Operand::computed(Type::INT, value) }
            }
            _ if ty.is_vector() && (op != Complement || ty.base().is_integer()) => {
                Operand::computed(ty, operand.value.blend(Value::Opaque))
            }
            _ if !ty.is_arithmetic()
                || op == Complement && !ty.is_integer() && !ty.is_complex() =>
            {
                self.reject(Rule::BadOperand, expr, operand.ty)
            }
            _ => {
                if op == Complement && ty.is_complex() {
                    self.forbid_type(Rule::ComplexOperand, expr, ty);
                }
                let value = match (op, self.convert(inner, operand, ty).value) {
                    (Negate, Value::Float(value)) => Value::Float(-value),
                    (Negate, value) => {
                        self.fold(expr, BinaryOp::Subtract, ty, Value::Integer(0), value)
                    }
                    (Complement, Value::Integer(value)) => {
                        Value::Integer(!value).converted(ty, self.target)
                    }
                    (_, value) => value,
                };
                Operand { is_strict, ..Operand::computed(ty, value) }
            }
        }
    }

    /// C99 6.5.3.2
    fn address(&mut self, inner: ExprId) -> Operand {
        let operand = self.expression(inner);
        let is_indirect = matches!(
            self.body.exprs[inner],
            Expr::Index { .. } | Expr::Unary { op: UnaryOp::Dereference, .. }
        );
        let rule = match operand {
            _ if operand.ty.is_unknown() => return operand,
            Operand { is_lvalue: true, width: Some(_), .. } => Rule::AddressOfBitField,
            Operand { is_register: true, .. } => Rule::AddressOfRegister,
            _ if operand.ty.canonical() == Type::VOID && !is_indirect => {
                self.forbid(Rule::AddressOfVoid, inner);
                return Operand::computed(operand.ty.pointer(), operand.value);
            }
            Operand { is_lvalue: false, ty, .. } if !ty.is_function() => Rule::NoAddress,
            _ => return Operand::computed(operand.ty.pointer(), operand.value),
        };
        self.reject(rule, inner, operand.ty)
    }
}
