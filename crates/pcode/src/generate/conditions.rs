//! Conditions as jumps, so that `&&` and `||` stop early.

use sema_hir::{BinaryOp, Expr, ExprId, UnaryOp};
use sema_syntax::limits::descend;

use super::{Generator, Result};
use crate::Op;

impl Generator<'_> {
    /// Returns the addresses of the jumps that are taken if `condition` is false. They have no target yet.
    pub(super) fn jump_unless(&mut self, condition: ExprId) -> Result<Vec<usize>> {
        let mut jumps = Vec::new();
        self.jump_if(condition, false, &mut jumps)?;
        Ok(jumps)
    }

    /// Adds the jumps that are taken if `condition` has this `outcome`.
    pub(super) fn jump_if(
        &mut self,
        condition: ExprId,
        outcome: bool,
        jumps: &mut Vec<usize>,
    ) -> Result {
        descend(|| match self.body.exprs[condition] {
            Expr::Unary { op: UnaryOp::Not, operand } => self.jump_if(operand, !outcome, jumps),
            // Either operand is enough for the outcome.
            Expr::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), left, right }
                if (op == BinaryOp::Or) == outcome =>
            {
                self.jump_if(left, outcome, jumps)?;
                self.jump_if(right, outcome, jumps)
            }
            Expr::Binary { op: BinaryOp::And | BinaryOp::Or, left, right } => {
                let mut decided = Vec::new();
                self.jump_if(left, !outcome, &mut decided)?;
                self.jump_if(right, outcome, jumps)?;
                self.land_all(decided);
                Ok(())
            }
            _ => {
                self.expression(condition)?;
                // -0.0 is false, and its bits are not zero.
                if outcome || self.is_float(condition) {
                    self.compare_with_zero(
                        condition,
                        if outcome { BinaryOp::Equal } else { BinaryOp::NotEqual },
                    )?;
                }
                jumps.push(self.emit(Op::JumpIfZero, 0, condition));
                Ok(())
            }
        })
    }

    /// Pushes 1 or 0.
    pub(super) fn truth_value(&mut self, condition: ExprId) -> Result {
        let if_false = self.jump_unless(condition)?;
        self.emit(Op::Literal, 1, condition);
        let end = self.emit(Op::Jump, 0, condition);
        self.land_all(if_false);
        self.emit(Op::Literal, 0, condition);
        self.out.land(end);
        Ok(())
    }

    pub(super) fn land_all(&mut self, jumps: Vec<usize>) {
        jumps.into_iter().for_each(|jump| self.out.land(jump));
    }
}
