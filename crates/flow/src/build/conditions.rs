//! Conditions, and the operators that evaluate only some operands. They become edges.

use sema_hir::{BinaryOp, Expr, ExprId, StmtId, UnaryOp};
use sema_syntax::limits::descend;

use super::{Builder, Label};
use crate::graph::{Exit, NodeId, Operation, Step, Test, VariableId};
use crate::scalar::Scalar;

/// The whole that a condition is a part of.
#[derive(Clone, Copy)]
struct Context {
    whole: ExprId,
    is_written: bool,
    /// It is an operand of `||`.
    is_alternative: bool,
}

impl Context {
    fn of(whole: ExprId, is_written: bool) -> Context {
        Context { whole, is_written, is_alternative: false }
    }
}

impl Builder<'_, '_> {
    /// `targets` are where to go if it holds, and if it does not.
    pub(super) fn condition_of(&mut self, stmt: StmtId, condition: ExprId, targets: [Label; 2]) {
        let is_written = !self.source.body.stmt_styles[stmt].is_expanded();
        let is_if = matches!(self.source.body.stmts[stmt], sema_hir::Stmt::If { .. });
        match self.source.truth(condition) {
            Some(true) if !is_if && !self.source.is_expanded(condition) => {
                self.end(Exit::Jump(targets[0]))
            }
            Some(holds) => self.decided(condition, holds, targets),
            None => self.branch(condition, Context::of(condition, is_written), targets),
        }
    }

    fn decided(&mut self, condition: ExprId, holds: bool, targets: [Label; 2]) {
        self.graph.settings.push(condition);
        let (to, skipped) = (targets[usize::from(!holds)], targets[usize::from(holds)]);
        self.end(Exit::Skip { to: Some(to), skipped });
    }

    fn branch(&mut self, expr: ExprId, context: Context, [then, otherwise]: [Label; 2]) {
        let (source, mut context) = (self.source, context);
        let (mut inner, mut is_negated) = (expr, false);
        loop {
            if let Some(value) = source.folded(inner) {
                return self.decided(expr, (value != 0) != is_negated, [then, otherwise]);
            }
            context.is_written &= !source.is_expanded(inner);
            let Some((operand, negates)) = self.transparent(inner) else { break };
            (inner, is_negated) = (operand, is_negated != negates);
        }
        let [on_true, on_false] = if is_negated { [otherwise, then] } else { [then, otherwise] };
        match source.body.exprs[inner] {
            Expr::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), left, right } => {
                descend(|| {
                    context.is_alternative = op == BinaryOp::Or;
                    let middle = self.label();
                    let first =
                        if op == BinaryOp::And { [middle, on_false] } else { [on_true, middle] };
                    self.branch(left, context, first);
                    self.place(middle);
                    self.nested(|this| this.branch(right, context, [on_true, on_false]));
                })
            }
            _ => {
                let Context { whole, is_written, is_alternative } = context;
                let test = Test {
                    node: self.value(inner),
                    expr,
                    is_negated,
                    whole,
                    is_written,
                    is_alternative,
                };
                self.graph.settings.extend(self.graph.constant_in(test.node).map(|_| expr));
                self.end(Exit::Branch { test, then, otherwise });
            }
        }
    }

    /// The operand that alone makes `expr` true or false, and whether it is negated.
    fn transparent(&self, expr: ExprId) -> Option<(ExprId, bool)> {
        let body = self.source.body;
        let is_logical = |it| match body.exprs[it] {
            Expr::Binary { op, .. } => {
                op.is_comparison() || matches!(op, BinaryOp::And | BinaryOp::Or)
            }
            other => matches!(other, Expr::Unary { op: UnaryOp::Not, .. }),
        };
        match body.exprs[expr] {
            Expr::Unary { op: UnaryOp::Not, operand } => Some((operand, true)),
            Expr::Binary { op: op @ (BinaryOp::Equal | BinaryOp::NotEqual), left, right }
                if is_logical(left) && self.source.folded(right) == Some(0) =>
            {
                Some((left, op == BinaryOp::Equal))
            }
            Expr::Cast { operand, .. } if is_logical(operand) => Some((operand, false)),
            Expr::Call { .. } => self.expected_value(expr).map(|value| (value, false)),
            _ => None,
        }
    }

    /// `&&` or `||` as a number.
    pub(super) fn logical_value(&mut self, expr: ExprId) -> NodeId {
        let temporary = self.temporary(Scalar::INT);
        let ([then, otherwise], end) = ([self.label(), self.label()], self.label());
        self.branch(expr, Context::of(expr, !self.is_in_macro), [then, otherwise]);
        for (label, bits) in [(then, 1), (otherwise, 0)] {
            self.place(label);
            let value = self.node(Operation::Constant { bits, is_named: true }, Scalar::INT, expr);
            self.set_temporary(temporary, value);
            self.jump(end);
        }
        self.place(end);
        self.read(temporary, expr)
    }

    /// `a && b` or `a || b` as a statement.
    pub(super) fn logical_effect(
        &mut self,
        expr: ExprId,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    ) {
        let (middle, end) = (self.label(), self.label());
        let context = Context::of(expr, !self.source.is_expanded(expr));
        self.branch(left, context, if op == BinaryOp::And { [middle, end] } else { [end, middle] });
        self.place(middle);
        self.nested(|this| this.effect(right));
        self.place(end);
    }

    pub(super) fn conditional(
        &mut self,
        expr: ExprId,
        condition: ExprId,
        arms: [ExprId; 2],
    ) -> NodeId {
        let ty = self.source.ty(expr);
        let temporary = self.temporary(Scalar::of(ty));
        let (labels, end) = ([self.label(), self.label()], self.label());
        let is_written = !self.source.is_expanded(expr) && !self.is_in_macro;
        let was_in_macro = std::mem::replace(&mut self.is_in_macro, !is_written);
        let has_middle = arms[0] != condition;
        if has_middle {
            self.branch(condition, Context::of(condition, is_written), labels);
        } else {
            let value = self.value(condition);
            self.set_temporary(temporary, value);
            let node = self.read(temporary, condition);
            let test = Test {
                node,
                expr: condition,
                is_negated: false,
                whole: condition,
                is_written: false,
                is_alternative: false,
            };
            self.end(Exit::Branch { test, then: end, otherwise: labels[1] });
        }
        for (label, arm) in labels.into_iter().zip(arms).skip((!has_middle).into()) {
            self.place(label);
            self.nested(|this| match ty.is_void() {
                true => this.effect(arm),
                false => {
                    let value = this.value(arm);
                    this.set_temporary(temporary, value);
                }
            });
            self.jump(end);
        }
        self.place(end);
        self.is_in_macro = was_in_macro;
        self.read(temporary, expr)
    }

    pub(super) fn set_temporary(&mut self, variable: VariableId, value: NodeId) {
        let (expr, scalar) = (self.graph.nodes[value].expr, self.graph.variables[variable].scalar);
        let value = self.converted(value, scalar, false);
        let write =
            self.node(Operation::Write { variable, value, yields_old: false }, scalar, expr);
        self.step(Step::Evaluate(write));
    }
}
