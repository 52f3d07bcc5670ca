//! Expressions. Parentheses leave only a [`Style`].

use la_arena::Idx;
use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::ast::{self, AstNode, Expression};
use sema_syntax::c::literal::Quoted;
use sema_syntax::limits::descend;
use sema_syntax::literal::{self, Number};
use sema_syntax::{Construct, Node, TextRange};

use super::Lowering;
use crate::constant::LEAST_INT;
use crate::{BinaryOp, Expr, ExprId, FloatKind, IntKind, Reference, Space, Style, UnaryOp, Usage};

impl<'t> Lowering<'t> {
    #[inline]
    pub(super) fn optional_expression(&mut self, expression: Option<Expression<'t>>) -> ExprId {
        match expression {
            Some(expression) => self.expression(expression),
            None => {
                let nothing = self.list(None, |_, id| id);
                self.add_expression(Expr::Invalid(nothing), TextRange::default())
            }
        }
    }

    pub(super) fn expression(&mut self, expression: Expression<'t>) -> ExprId {
        let inner = expression.without_parentheses();
        let id = self.bare_expression(inner);
        if matches!(expression, Expression::Paren(_)) {
            self.body.expr_styles[id] = self.body.expr_styles[id] | Style::PARENTHESIZED;
        }
        id
    }

    #[inline]
    fn bare_expression(&mut self, expression: Expression<'t>) -> ExprId {
        let expr = match expression {
            Expression::Name(name) => return self.name_use(name.syntax(), Space::Ordinary),
            Expression::Prefix(it) if ast::head_kind(it) == Some(EXTENSION_KW) => {
                self.excuse(it.syntax().range());
                return descend(|| self.optional_expression(it.operand()));
            }
            Expression::Literal(it) => {
                let literal =
                    if self.c.is_some() { self.c_literal(it) } else { self.plain_literal(it) };
                literal.unwrap_or_else(|| self.invalid(expression))
            }
            _ => descend(|| self.compound(expression)),
        };
        let id = self.add_expression(expr, expression.syntax().range());
        if !self.token_styles.is_empty()
            && expression.syntax().children().next().is_some()
            && let Some(operator) = ast::head(expression)
        {
            self.body.expr_styles[id] = self.style_at(operator.range().start());
        }
        id
    }

    /// `node` holds just the name.
    pub(super) fn name_use(&mut self, node: Node<'t>, space: Space) -> ExprId {
        let name = self.name(node.tokens().next().map_or("", |token| token.text()), space);
        let reference = Reference { name, expr: self.next_expression(), usage: Usage::Read };
        let expr = Expr::Name(self.body.references.alloc(reference));
        self.add_expression(expr, node.range())
    }

    pub(super) fn next_expression(&self) -> ExprId {
        Idx::from_raw((self.body.exprs.len() as u32).into())
    }

    fn compound(&mut self, expression: Expression<'t>) -> Expr {
        match expression {
            Expression::Binary(it)
                if let (Some(operator), [left, right]) = ast::operation(it)
                    && let Some(op) = self.binary_op(operator.kind()) =>
            {
                let left = self.optional_expression(left);
                Expr::Binary { op, left, right: self.optional_expression(right) }
            }
            Expression::Prefix(it) if self.is_pl0 => self.sign_or_odd(it),
            Expression::Assign(it) => {
                let (operator, [target, value]) = ast::operation(it);
                let target = self.target(target);
                let op = operator.and_then(|it| self.binary_op(compound_operator(it.kind())?));
                Expr::Assign { op, target, value: self.optional_expression(value) }
            }
            Expression::Index(it) => {
                let (_, [array, index]) = ast::operation(it);
                let array = self.optional_expression(array);
                Expr::Index { array, index: self.optional_expression(index) }
            }
            Expression::Call(it) => {
                let callee = self.optional_expression(it.callee());
                self.note_usage(callee, Usage::Call);
                let arguments =
                    it.argument_list().into_iter().flat_map(ast::ArgumentList::arguments);
                let usage = if self.only_names_arguments(callee) {
                    Usage::Mention
                } else {
                    Usage::Argument
                };
                let arguments = self.list(arguments, |this, argument| {
                    let argument = this.expression(argument);
                    this.note_usage(argument, usage);
                    argument
                });
                Expr::Call { callee, arguments }
            }
            _ if self.c.is_some() => {
                self.c_expression(expression).unwrap_or_else(|| self.invalid(expression))
            }
            _ => self.of_feature(expression).unwrap_or_else(|| self.invalid(expression)),
        }
    }

    /// None unless it is of a feature that the dialect has.
    fn of_feature(&mut self, expression: Expression<'t>) -> Option<Expr> {
        let operator = ast::head_kind(expression)?;
        match expression {
            Expression::Prefix(it) if self.allows(Construct::Unary(operator)) => {
                let op = match operator {
                    PLUS => UnaryOp::Plus,
                    MINUS if self.is_least_int(it.operand()) => {
                        return Some(Expr::Integer(LEAST_INT, IntKind::Int));
                    }
                    MINUS => UnaryOp::Negate,
                    _ => UnaryOp::Not,
                };
                Some(Expr::Unary { op, operand: self.optional_expression(it.operand()) })
            }
            Expression::Member(_) if self.allows(Construct::Binary(operator)) => {
                self.c_expression(expression)
            }
            Expression::List(_) => self.c_expression(expression),
            _ => None,
        }
    }

    fn allows(&self, construct: Construct) -> bool {
        construct.feature().is_some_and(|feature| self.features.contains(feature))
    }

    /// 2147483648 fits an `int` only with its sign.
    fn is_least_int(&self, operand: Option<Expression<'_>>) -> bool {
        let literal = operand.and_then(|it| ast::Literal::cast(it.syntax())).and_then(ast::head);
        literal.and_then(|it| literal::number(it.text(), self.features))
            == Some(Number::Integer(1 << 31))
    }

    fn plain_literal(&mut self, literal: ast::Literal<'_>) -> Option<Expr> {
        let token = ast::head(literal)?;
        Some(match token.kind() {
            TRUE_KW | FALSE_KW => Expr::Integer((token.kind() == TRUE_KW).into(), IntKind::Bool),
            // Curly quotes make a string too, and an error.
            STRING
                if self.has_strings
                    && literal.syntax().tokens().all(|it| it.text().starts_with('"')) =>
            {
                let units = literal.syntax().tokens().flat_map(|it| Quoted::new(it.text()).units);
                let bytes: Box<[u8]> =
                    units.map(|unit| unit as u8).take_while(|&byte| byte != 0).collect();
                let before_zero = bytes.len() as u32;
                self.body.formats.push((self.next_expression(), bytes));
                Expr::String { length: before_zero + 1, before_zero, element: IntKind::Char }
            }
            _ => match literal::number(token.text(), self.features)? {
                Number::Integer(value) => Expr::Integer(value, IntKind::Int),
                Number::Float(value) => Expr::Float(value, FloatKind::Float),
            },
        })
    }

    fn invalid(&mut self, expression: Expression<'t>) -> Expr {
        let operands = expression.syntax().children().filter_map(Expression::cast);
        let operands = self.list(operands, Self::expression);
        let changed = self
            .body
            .list(operands)
            .next()
            .filter(|_| matches!(ast::head_kind(expression), Some(PLUS_PLUS | MINUS_MINUS)));
        changed.into_iter().for_each(|place| self.note_write(place));
        Expr::Invalid(operands)
    }

    /// An expression that is assigned to.
    pub(super) fn target(&mut self, place: Option<Expression<'t>>) -> ExprId {
        let target = self.optional_expression(place);
        self.note_write(target);
        target
    }

    /// A write to `a[i]` or `s.m` is one to `a` or `s`. In C, `a` may be a pointer, which is read.
    pub(super) fn note_write(&mut self, mut place: ExprId) {
        loop {
            place = match self.body.exprs[place] {
                Expr::Index { array, .. } if self.c.is_none() => array,
                Expr::Member { record, member, is_arrow } => {
                    self.note_usage(member, Usage::Write);
                    if is_arrow {
                        return;
                    }
                    record
                }
                _ => return self.note_usage(place, Usage::Write),
            };
        }
    }

    pub(super) fn note_usage(&mut self, expr: ExprId, usage: Usage) {
        if let Some(reference) = self.body.as_reference(expr) {
            self.body.references[reference].usage = usage;
        }
    }

    #[inline]
    pub(super) fn add_expression(&mut self, expr: Expr, range: TextRange) -> ExprId {
        self.source_map.exprs.push(range);
        self.body.expr_styles.push(self.style_at(range.start()));
        self.body.exprs.alloc(expr)
    }

    fn binary_op(&self, operator: SyntaxKind) -> Option<BinaryOp> {
        Some(match operator {
            PLUS => BinaryOp::Add,
            MINUS => BinaryOp::Subtract,
            STAR => BinaryOp::Multiply,
            SLASH => BinaryOp::Divide,
            LT => BinaryOp::Less,
            LT_EQ => BinaryOp::LessOrEqual,
            GT => BinaryOp::Greater,
            GT_EQ => BinaryOp::GreaterOrEqual,
            EQ_EQ | EQ | COLON_EQ => BinaryOp::Equal,
            BANG_EQ | NOT_EQ => BinaryOp::NotEqual,
            PERCENT | MOD_KW if self.is_pl0 => BinaryOp::Remainder,
            _ if self.c.is_none() && !self.allows(Construct::Binary(operator)) => return None,
            PERCENT => BinaryOp::Remainder,
            SHL => BinaryOp::ShiftLeft,
            SHR => BinaryOp::ShiftRight,
            AMP => BinaryOp::BitAnd,
            CARET => BinaryOp::BitXor,
            PIPE => BinaryOp::BitOr,
            AMP_AMP => BinaryOp::And,
            PIPE_PIPE => BinaryOp::Or,
            COMMA => BinaryOp::Comma,
            _ => return None,
        })
    }
}

/// The `+` of `+=`.
fn compound_operator(assignment: SyntaxKind) -> Option<SyntaxKind> {
    Some(match assignment {
        PLUS_EQ => PLUS,
        MINUS_EQ => MINUS,
        STAR_EQ => STAR,
        SLASH_EQ => SLASH,
        PERCENT_EQ => PERCENT,
        AMP_EQ => AMP,
        PIPE_EQ => PIPE,
        CARET_EQ => CARET,
        SHL_EQ => SHL,
        SHR_EQ => SHR,
        _ => return None,
    })
}
