//! Without features there are arithmetic, one comparison, calls and subscripts, all on plain names.

use super::Checker;
use crate::SyntaxKind::*;
use crate::ast::{self, AstNode, Expression};
use crate::limits::descend;
use crate::literal::{self, Number};
use crate::{Construct, Feature, Slip, SyntaxError, SyntaxErrorKind, Token};

impl Checker {
    #[inline(always)]
    pub(super) fn expression(&mut self, expression: Expression<'_>) {
        match expression {
            Expression::Name(_) | Expression::Missing(_) => {}
            Expression::Literal(it) => ast::head(it).into_iter().for_each(|it| self.literal(it)),
            Expression::Binary(binary) => descend(|| self.binary(binary)),
            Expression::Index(index) => descend(|| self.subscript(index)),
            _ => descend(|| self.compound(expression)),
        }
    }

    /// One that is a statement.
    pub(super) fn effect(&mut self, expression: Expression<'_>) {
        let Expression::Assign(assignment) = expression else { return self.expression(expression) };
        self.assignment(assignment).into_iter().flatten().for_each(|it| self.expression(it));
    }

    pub(super) fn within(&mut self, is_condition: bool, expression: Expression<'_>) {
        let outer = std::mem::replace(&mut self.in_condition, is_condition);
        self.expression(expression);
        self.in_condition = outer;
    }

    fn compound(&mut self, expression: Expression<'_>) {
        let (mut operands, mut skipped, mut in_condition) =
            (expression.syntax(), 0, self.in_condition);
        match expression {
            Expression::Assign(assignment) => {
                self.assignment(assignment);
                self.operator(expression, |_| Construct::AssignmentValue);
            }
            Expression::Call(call) => {
                self.require_name(call.callee(), SyntaxErrorKind::CallOfValue);
                operands = call.argument_list().map_or(operands, AstNode::syntax);
                (skipped, in_condition) = (self.has_format(call).into(), false);
            }
            Expression::Prefix(_) | Expression::Postfix(_) | Expression::Sizeof(_) => {
                self.operator(expression, Construct::Unary);
                if let Some(not) = ast::head(expression).filter(|it| it.kind() == BANG) {
                    self.truth_value(not);
                }
            }
            Expression::Member(_) | Expression::Conditional(_) => {
                self.operator(expression, Construct::Binary);
            }
            Expression::Cast(_) | Expression::Compound(_) => {
                self.uses(Construct::Cast, expression.syntax().range());
            }
            Expression::Designated(_) => {
                self.uses(Construct::Designator, expression.syntax().range())
            }
            _ => {}
        }
        let errors_before = self.errors.len();
        for operand in operands.children().filter_map(Expression::cast).skip(skipped) {
            self.within(in_condition, operand);
        }
        // A program may define its own `printf`, but not one that takes a string.
        let is_text =
            |error: &SyntaxError| error.kind == SyntaxErrorKind::Unsupported(Construct::Text);
        if let Expression::Call(call) = expression
            && self.errors[errors_before..].iter().any(is_text)
        {
            self.foreign_name(call.callee(), &["printf", "puts", "putchar", "scanf"]);
        }
    }

    /// Whether it passes a string to a built-in that takes one.
    fn has_format(&self, call: ast::CallExpression<'_>) -> bool {
        let mut formatters = self.dialect.builtins.iter().filter(|it| it.takes_format());
        let first = || call.argument_list()?.arguments().next().and_then(ast::head_kind);
        let callee = || call.callee().and_then(ast::head).map(Token::text);
        formatters.any(|it| callee() == Some(it.name()) && first() == Some(STRING))
    }

    #[inline]
    fn truth_value(&mut self, operator: Token<'_>) {
        if !self.in_condition && !self.has(Feature::ConditionValues) {
            self.error(SyntaxErrorKind::MisplacedCondition, operator.range());
        }
    }

    fn foreign_name(&mut self, operand: Option<Expression<'_>>, names: &[&str]) {
        if let Some(Expression::Name(name)) = operand
            && let Some(name) = ast::head(name).filter(|name| names.contains(&name.text()))
        {
            self.error(SyntaxErrorKind::Slip(Slip::ForeignInputOutput), name.range());
        }
    }

    fn operator(
        &mut self,
        expression: Expression<'_>,
        construct: fn(crate::SyntaxKind) -> Construct,
    ) {
        if let Some(operator) = ast::head(expression) {
            self.uses(construct(operator.kind()), operator.range());
        }
    }

    fn binary(&mut self, binary: ast::BinaryExpression<'_>) {
        let (operator, operands) = ast::operation(binary);
        let Some(operator) = operator else { return };
        let is_comparison = |operand| matches!(operand, Expression::Binary(it) if ast::head_kind(it).is_some_and(|it| it.is_comparison()));
        match operator.kind() {
            PLUS | MINUS | STAR | SLASH => {}
            kind if kind.is_comparison() => {
                if operands.into_iter().flatten().any(is_comparison) {
                    self.uses(Construct::ChainedComparison, binary.syntax().range());
                }
                self.truth_value(operator);
            }
            kind => {
                if matches!(kind, SHL | SHR) {
                    self.foreign_name(binary.left(), &["cout", "cerr", "cin"]);
                } else if matches!(kind, AMP_AMP | PIPE_PIPE) {
                    self.truth_value(operator);
                }
                self.uses(Construct::Binary(kind), operator.range());
            }
        }
        operands.into_iter().flatten().for_each(|it| self.expression(it));
    }

    fn subscript(&mut self, index: ast::IndexExpression<'_>) {
        let (_, operands) = ast::operation(index);
        match operands[0] {
            Some(inner @ Expression::Index(_)) => {
                self.uses(Construct::ArrayOfArrays, inner.syntax().range());
            }
            _ if self.has(Feature::Structs) => {}
            array => self.require_name(array, SyntaxErrorKind::SubscriptOfValue),
        }
        operands.into_iter().flatten().for_each(|it| self.within(false, it));
    }

    /// Returns its operands, which it leaves unchecked.
    fn assignment<'t>(
        &mut self,
        assignment: ast::AssignExpression<'t>,
    ) -> [Option<Expression<'t>>; 2] {
        let (operator, operands) = ast::operation(assignment);
        if operator.map(Token::kind) != Some(EQ) {
            self.operator(Expression::Assign(assignment), Construct::Binary);
        }
        match operands[0] {
            Some(Expression::Index(_) | Expression::Member(_)) => {}
            // As in `*p = 1`, which is reported as an operator.
            Some(Expression::Prefix(it))
                if ast::head_kind(it).is_some_and(|it| !self.allows(Construct::Unary(it))) => {}
            target => self.require_name(target, SyntaxErrorKind::AssignmentToValue),
        }
        operands
    }

    fn require_name(&mut self, operand: Option<Expression<'_>>, otherwise: SyntaxErrorKind) {
        let Some(operand) = operand.filter(|it| !matches!(it, Expression::Name(_))) else { return };
        let range = operand.syntax().range();
        match operand.without_parentheses() {
            Expression::Name(_) => self.uses(Construct::ParenthesizedName, range),
            _ => self.error(otherwise, range),
        }
    }

    fn literal(&mut self, token: Token<'_>) {
        let text = token.text();
        let construct = match (token.kind(), literal::number(text, self.dialect.has.features)) {
            (STRING | CHARACTER, _) => Construct::Text,
            (TRUE_KW | FALSE_KW, _) => return,
            (_, Some(Number::Float(_))) => Construct::FloatLiteral,
            (_, Some(_))
                if text.len() > 1 && text.starts_with('0') && !self.has(Feature::CNumbers) =>
            {
                return self.error(SyntaxErrorKind::LeadingZero, token.range());
            }
            (_, Some(_)) => return,
            (_, None) if is_c_number(text) => Construct::NumberForm,
            (_, None) => return self.error(SyntaxErrorKind::InvalidNumber, token.range()),
        };
        self.uses(construct, token.range());
    }
}

/// Whether `text` is a number with a C prefix, exponent or suffix, rather than a slip like `2x`.
fn is_c_number(text: &str) -> bool {
    crate::c::literal::number(text).is_some() && !text.ends_with(['i', 'I', 'j', 'J'])
}
