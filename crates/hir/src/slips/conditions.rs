//! Tests that do not test what they seem to.

use super::{Finder, Slip};
use crate::constant::compare;
use crate::{BinaryOp, Expr, ExprId, IntKind, Note, Problem, Style, TypeKind, UnaryOp};

impl Finder<'_> {
    /// Of an `if` or a loop.
    pub(super) fn condition(&mut self, expr: ExprId) {
        match self.body.exprs[expr] {
            Expr::Assign { op: None, target, value }
                if self.body.expr_styles[expr] == Style::PLAIN
                    && !self.compares_call(value)
                    && !self.copies_along(target) =>
            {
                self.report(Slip::AssignmentAsCondition(expr))
            }
            _ => self.truth_value(expr),
        }
    }

    /// For any expression that is compared with zero.
    pub(super) fn truth_value(&mut self, expr: ExprId) {
        match self.body.exprs[expr] {
            _ if self.is_expanded(expr) => {}
            Expr::Assign { op: None, value, .. } if self.compares_call(value) => {
                self.report(Slip::Precedence { outer: expr, inner: value })
            }
            // Parentheses show that an assignment is meant, but nobody means to test a literal.
            Expr::Assign { op: None, value, .. }
                if matches!(self.body.exprs[value], Expr::Integer(..))
                    && !self.is_expanded(value) =>
            {
                self.report(Slip::AssignmentAsCondition(expr))
            }
            Expr::Name(_) | Expr::Member { .. } => self.address_as_condition(expr),
            _ => {}
        }
    }

    pub(super) fn bare_alternative(&mut self, op: BinaryOp, left: ExprId, constant: ExprId) {
        let comparison = match self.body.exprs[left] {
            Expr::Binary { op: inner, right, .. } if inner == op => right,
            _ => left,
        };
        let wanted = if op == BinaryOp::Or { BinaryOp::Equal } else { BinaryOp::NotEqual };
        // A name for 0 or 1 is mostly a setting of the build.
        let is_written = !self.is_expanded(constant) && self.body.as_name(constant).is_none();
        if let Expr::Binary { op, right, .. } = self.body.exprs[comparison]
            && op == wanted
            && !self.is_expanded(comparison)
            && self.integer(right).is_some()
            && !self.is_truth_value(constant)
            && self.integer(constant).is_some_and(|it| is_written || !(0..=1).contains(&it))
        {
            self.report(Slip::BareAlternative { comparison, constant });
        }
    }

    /// As in `*to++ = *from++`.
    fn copies_along(&self, target: ExprId) -> bool {
        matches!(self.body.exprs[target], Expr::Unary { op: UnaryOp::Dereference, operand }
            if self.body.changed_by(operand).is_some())
    }

    /// As in `c = getchar() != EOF`.
    fn compares_call(&self, value: ExprId) -> bool {
        self.exposed_operator(value).is_some_and(BinaryOp::is_comparison)
            && matches!(self.body.exprs[value], Expr::Binary { left, .. }
                if matches!(self.body.exprs[left], Expr::Call { .. }))
    }

    fn address_as_condition(&mut self, expr: ExprId) {
        let ty = self.ty(expr);
        // A linker may put an array without a length, or anything weak, at address 0.
        let has_address = matches!(ty.kind(), TypeKind::Array { length: Some(_), .. })
            || ty.is_function() && self.body.as_name(expr).is_some();
        if has_address
            && self.has.full_grammar
            && !self.is_expanded(expr)
            && self.inference.note(expr) != Some(Note::Weak)
        {
            self.report(Slip::AddressAsCondition(expr));
        }
    }

    pub(super) fn comparison(&mut self, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) {
        // The other languages have one type of integer, and no strings.
        if !self.has.full_grammar {
            return;
        }
        let is_literal =
            |it| matches!(self.body.exprs[it], Expr::String { .. }) && !self.is_expanded(it);
        let is_text = |it| {
            self.ty(it).is_array()
                && self.ty(it).base().as_integer().is_some_and(|it| it.size() == 1)
        };
        let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        if is_literal(left) || is_literal(right) || is_equality && is_text(left) && is_text(right) {
            return self.report(Slip::StringComparison(expr));
        }
        for (operand, constant, op) in [(left, right, op), (right, left, op.mirrored())] {
            match (self.written_constant(constant), self.ty(operand).is_function()) {
                (Some(_), true) => self.address_as_condition(operand),
                (Some(value), false) => self.check_limits(expr, operand, op, (constant, value)),
                (None, _) => {}
            }
        }
    }

    /// A literal, or `EOF`. Any other constant may well differ on another machine.
    fn written_constant(&self, expr: ExprId) -> Option<i128> {
        let literal = match self.body.exprs[expr] {
            Expr::Unary { operand, .. } => operand,
            _ => expr,
        };
        let Expr::Integer(..) = self.body.exprs[literal] else { return None };
        let is_from_system = self.body.expr_styles[expr].has(Style::FROM_SYSTEM);
        self.integer(expr).filter(|&value| !self.is_expanded(expr) || is_from_system && value == -1)
    }

    fn check_limits(
        &mut self,
        comparison: ExprId,
        operand: ExprId,
        op: BinaryOp,
        (constant, value): (ExprId, i128),
    ) {
        let (TypeKind::Integer(kind), None) = (self.ty(operand).kind(), self.integer(operand))
        else {
            return;
        };
        let compared = self.inference.conversion(constant).unwrap_or(self.ty(constant));
        let Some(common) = compared.as_integer().filter(|_| kind.bits() <= 64) else { return };
        let is_truth = self.is_truth_value(operand);
        let (least, greatest) = if is_truth { IntKind::Bool.limits() } else { kind.limits() };
        // How wide a `long` or a typedef is depends on the machine.
        let is_portable = value == 0 || is_truth || kind.size() < IntKind::Int.size();
        if !is_portable
            || !common.holds(least)
            || self.exposed_operator(operand).is_some_and(BinaryOp::is_comparison)
        {
            return;
        }
        let value = common.wrap(value);
        let outcomes =
            [least, value.clamp(least, greatest), greatest].map(|it| compare(op, it, value));
        if outcomes == [outcomes[0]; 3] {
            self.report(Slip::TypeDecides { comparison, operand, outcome: outcomes[0] != 0 });
        }
    }

    /// Takes back what was said of a half of `0 <= n && n <= LAST`, which is written for clarity.
    pub(super) fn excuse_range_check(&mut self, left: ExprId, right: ExprId) {
        let Some(&Problem::Slip(Slip::TypeDecides { comparison, operand, .. })) =
            self.problems.last()
        else {
            return;
        };
        let neighbour = match self.body.exprs[left] {
            Expr::Binary { op: BinaryOp::And | BinaryOp::Or, right: last, .. } => last,
            _ => left,
        };
        let other = if comparison == neighbour { right } else { neighbour };
        if [neighbour, right].contains(&comparison)
            && let Expr::Binary { op, left, right } = self.body.exprs[other]
            && op.is_comparison()
            && (self.are_alike(left, operand) || self.are_alike(right, operand))
        {
            self.problems.pop();
        }
    }
}
