//! Operators that group, or divide, otherwise than they seem to.

use sema_syntax::Feature;

use super::{Finder, Slip};
use crate::BinaryOp::{self, *};
use crate::{Expr, ExprId, IntKind, Style, Type, UnaryOp};

impl Finder<'_> {
    pub(super) fn binary(&mut self, outer: ExprId, op: BinaryOp, left: ExprId, right: ExprId) {
        match op {
            And | Or => {
                self.excuse_range_check(left, right);
                self.bare_alternative(op, left, right);
                [left, right].into_iter().for_each(|operand| self.truth_value(operand));
            }
            Divide => {
                if let Some(to) = self.inference.conversion(outer) {
                    self.division(outer, to);
                }
                self.element_count(left, right);
            }
            _ if op.is_comparison() => self.comparison(outer, op, left, right),
            _ => {}
        }
        let may_misgroup = [Feature::ChainedComparisons, Feature::LogicalOperators];
        if self.has.full_grammar || may_misgroup.into_iter().any(|it| self.has.feature(it)) {
            let inner = self.misgrouped(op, left, right);
            inner.into_iter().for_each(|inner| self.report(Slip::Precedence { outer, inner }));
        }
    }

    /// The operand that binds more tightly than it seems to.
    fn misgrouped(&self, op: BinaryOp, left: ExprId, right: ExprId) -> Option<ExprId> {
        let compares = |it| self.exposed_operator(it).is_some_and(BinaryOp::is_comparison);
        let negates = matches!(self.body.exprs[left], Expr::Unary { op: UnaryOp::Not, operand } if !self.is_truth_value(operand))
            && self.body.expr_styles[left] == Style::PLAIN;
        match op {
            BitAnd | BitOr | BitXor | Equal | NotEqual
                if self.is_truth_value(left) && self.is_truth_value(right) =>
            {
                None
            }
            BitAnd | BitOr | BitXor => [left, right]
                .into_iter()
                .find(|&it| compares(it))
                .or((negates && op == BitAnd).then_some(left)),
            ShiftLeft | ShiftRight => {
                matches!(self.exposed_operator(right), Some(Add | Subtract)).then_some(right)
            }
            // `!x == 0` means the same either way.
            Equal | NotEqual if negates && self.integer(right) == Some(0) => None,
            _ if op.is_comparison() => [left, right]
                .into_iter()
                .find(|&it| compares(it))
                .or((negates && !self.is_truth_value(right)).then_some(left)),
            _ => None,
        }
    }

    /// As in `total + (n > 0) ? a : b`.
    pub(super) fn conditional(&mut self, outer: ExprId, condition: ExprId) {
        self.truth_value(condition);
        if let Some(Add | Subtract | Multiply | BitOr | ShiftLeft) =
            self.exposed_operator(condition)
            && let Expr::Binary { left, right, .. } = self.body.exprs[condition]
            && self.is_truth_value(right)
            && !self.is_truth_value(left)
        {
            self.report(Slip::Precedence { outer, inner: condition });
        }
    }

    pub(super) fn is_truth_value(&self, expr: ExprId) -> bool {
        match self.body.exprs[expr] {
            Expr::Binary { op, .. } if op.is_comparison() || matches!(op, And | Or) => true,
            Expr::Unary { op: UnaryOp::Not, .. } => true,
            _ => self.ty(expr).as_integer() == Some(IntKind::Bool),
        }
    }

    /// For an `expr` that is converted or cast.
    pub(super) fn division(&mut self, expr: ExprId, to: Type) {
        if let Expr::Binary { op: Divide, left, right } = self.body.exprs[expr]
            && to.as_floating().is_some()
            && self.ty(expr).is_integer()
            && !self.is_expanded(expr)
            && self.integer(left).zip(self.integer(right)).is_none_or(|(a, b)| b != 0 && a % b != 0)
        {
            self.report(Slip::IntegerDivision { division: expr, to });
        }
    }
}
