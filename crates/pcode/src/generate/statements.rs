//! The code of statements. Each leaves the stack as it found it.

use sema_hir::{Expr, ExprId, Stmt, StmtId, UnaryOp};
use sema_syntax::limits::descend;

use super::{GenerateError, Generator, Result};
use crate::Op;

/// The jumps of a loop that have no target yet.
#[derive(Default)]
pub(super) struct Loop {
    breaks: Vec<usize>,
    continues: Vec<usize>,
}

impl Generator<'_> {
    pub(super) fn statement(&mut self, stmt: StmtId) -> Result {
        let spare = self.spare;
        if !matches!(self.body.stmts[stmt], Stmt::Empty | Stmt::Declare { .. } | Stmt::Block(_)) {
            self.out.start_statement();
        }
        descend(|| self.any_statement(stmt))?;
        self.spare = spare;
        Ok(())
    }

    fn any_statement(&mut self, stmt: StmtId) -> Result {
        match self.body.stmts[stmt] {
            Stmt::Empty => {}
            Stmt::Declare { decls, .. } => {
                self.body.list(decls).try_for_each(|decl| self.local(decl))?
            }
            Stmt::Expr(expr) => self.effect(expr)?,
            Stmt::Block(statements) => self.in_block(|this| {
                this.body.list(statements).try_for_each(|inner| this.statement(inner))
            })?,
            Stmt::If { condition, then, otherwise } => {
                let mut skips = self.jump_unless(condition)?;
                self.statement(then)?;
                if let Some(otherwise) = otherwise {
                    let over_otherwise = self.jump_after(then, stmt, 0);
                    self.land_all(std::mem::replace(&mut skips, vec![over_otherwise]));
                    self.statement(otherwise)?;
                }
                self.land_all(skips);
            }
            Stmt::While { condition, body } => {
                self.tested_loop(stmt, Some(condition), body, None)?
            }
            Stmt::For { start, condition, step, body } => self.in_block(|this| {
                this.statement(start)?;
                this.tested_loop(stmt, condition, body, Some(step))
            })?,
            Stmt::Do { body, condition } => {
                let (start, mut repeats) = (self.out.here(), Vec::new());
                self.statement(body)?;
                self.out.start_statement();
                self.jump_if(condition, true, &mut repeats)?;
                repeats.into_iter().for_each(|jump| self.out.set_operand(jump, start as i32));
            }
            kind @ (Stmt::Break | Stmt::Continue) => {
                let jump = self.out.emit(Op::Jump, 0, 0, self.map.stmts[stmt] + self.start);
                let Loop { breaks, continues } =
                    self.loops.last_mut().ok_or(GenerateError::Invalid)?;
                if kind == Stmt::Break { breaks } else { continues }.push(jump);
            }
            Stmt::Return(value) => {
                value.into_iter().try_for_each(|value| self.expression(value))?;
                self.leave(self.map.stmts[stmt] + self.start);
            }
            Stmt::Read(targets) => {
                for target in self.body.list(targets) {
                    self.emit(Op::Read, 0, target);
                    self.access(Op::Store, target, 0)?;
                }
            }
            Stmt::Write(values) => {
                for value in self.body.list(values) {
                    self.expression(value)?;
                    self.emit(Op::Write, 0, value);
                }
            }
            _ => return Err(GenerateError::Invalid),
        }
        Ok(())
    }

    fn in_block(&mut self, generate: impl FnOnce(&mut Self) -> Result) -> Result {
        let scope = self.out.open_scope();
        self.depth += 1;
        generate(self)?;
        self.depth -= 1;
        self.out.close_scope(scope);
        Ok(())
    }

    fn tested_loop(
        &mut self,
        whole: StmtId,
        condition: Option<ExprId>,
        body: StmtId,
        step: Option<StmtId>,
    ) -> Result {
        let test = self.out.here();
        self.out.start_statement();
        let breaks = match condition {
            Some(condition) => self.jump_unless(condition)?,
            // A declaration in the body must not share the address that the loop goes back to.
            None => {
                let origin = self.map.stmts[whole] + self.start;
                self.out.emit(Op::Literal, 0, 1, origin);
                vec![self.out.emit(Op::JumpIfZero, 0, 0, origin)]
            }
        };
        self.loops.push(Loop { breaks, continues: Vec::new() });
        self.statement(body)?;
        let Loop { breaks, continues } = self.loops.pop().unwrap_or_default();
        let next_lap = if step.is_some() { self.out.here() } else { test };
        continues.into_iter().for_each(|jump| self.out.set_operand(jump, next_lap as i32));
        step.into_iter().try_for_each(|step| self.statement(step))?;
        self.jump_after(body, whole, test);
        self.land_all(breaks);
        Ok(())
    }

    /// Evaluates `expr` and drops its value.
    fn effect(&mut self, expr: ExprId) -> Result {
        match self.body.exprs[expr] {
            Expr::Assign { target, value, .. } => self.assignment(target, value, false),
            // The step of PL/0's `for`.
            Expr::Unary { op, operand } if op.is_change() => {
                self.access(Op::Load, operand, 0)?;
                self.emit(Op::Literal, 1, expr);
                self.emit(
                    if op == UnaryOp::PreIncrement { Op::Add } else { Op::Subtract },
                    0,
                    expr,
                );
                self.access(Op::Store, operand, 0)
            }
            _ => self.expression(expr).map(|()| self.drop_value(expr)),
        }
    }

    /// The jump at the end of `branch`. An empty statement of PL/0 has no place of its own.
    fn jump_after(&mut self, branch: StmtId, whole: StmtId, target: usize) -> usize {
        let placed = if self.map.stmts[branch].is_empty() { whole } else { branch };
        self.out.emit(Op::Jump, 0, target as i32, self.end_origin(self.map.stmts[placed]))
    }
}
