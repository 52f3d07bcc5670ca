//! Statements that do nothing, or that are not where their layout puts them.

use sema_syntax::limits::descend;

use super::{Finder, Slip};
use crate::{BinaryOp, Expr, ExprId, List, Qualifiers, Stmt, StmtId, Style, UnaryOp, Usage};

impl Finder<'_> {
    /// `results` are the last expressions of each `({ ... })`, sorted.
    pub(super) fn statements(&mut self, results: &[ExprId]) {
        for (id, &stmt) in self.body.stmts.iter() {
            let style = self.body.stmt_styles[id];
            match stmt {
                Stmt::Block(statements) => self.indentation(statements),
                _ if style.is_expanded() => {}
                Stmt::Expr(expr) if results.binary_search(&expr).is_err() => self.discarded(expr),
                Stmt::If { condition, then, otherwise } => {
                    self.condition(condition);
                    self.empty_body(id, otherwise.unwrap_or(then));
                    if style.has(Style::ELSE_SEEMS_OUTER) {
                        self.report(Slip::DanglingElse(id));
                    }
                }
                Stmt::While { condition, .. }
                | Stmt::Do { condition, .. }
                | Stmt::For { condition: Some(condition), .. } => self.condition(condition),
                _ => {}
            }
        }
    }

    fn empty_body(&mut self, guard: StmtId, body: StmtId) {
        if self.body.stmt_styles[body] == Style::TRAILS_HEAD {
            self.report(Slip::EmptyBody { guard, body });
        }
    }

    fn indentation(&mut self, statements: List<Stmt>) {
        let all = self.body.list(statements);
        for (before, next) in all.clone().zip(all.skip(1)) {
            if !self.body.stmt_styles[next].has(Style::SEEMS_GUARDED) {
                continue;
            }
            let outermost = self.body.without_labels(before);
            let chain = std::iter::successors(Some(outermost), |&it| self.body.guarded_by(it));
            let Some((guard, body)) = chain.clone().zip(chain.skip(1)).last() else { continue };
            match (self.body.stmts[guard], self.body.stmts[body]) {
                _ if self.body.stmt_styles[guard].is_expanded() => {}
                // That of an `if` is reported whatever follows.
                (Stmt::If { .. }, Stmt::Empty) => {}
                (_, Stmt::Empty) => self.empty_body(guard, body),
                _ => self.report(Slip::MisleadingIndentation { guard, next }),
            }
        }
    }

    fn discarded(&mut self, expr: ExprId) {
        match self.body.exprs[expr] {
            Expr::Assign { .. } | Expr::Call { .. } => {}
            _ if self.is_expanded(expr) => {}
            Expr::Binary { op: BinaryOp::Comma, left, right } => {
                descend(|| self.discarded(left));
                descend(|| self.discarded(right));
            }
            Expr::Binary { op: BinaryOp::And | BinaryOp::Or, right, .. } => {
                descend(|| self.discarded(right))
            }
            Expr::Unary { op, .. } if op.is_change() => {}
            // The declaration of an old-style parameter.
            Expr::Name(name) if self.body.references[name].usage == Usage::Mention => {}
            // Reading a device register is an effect.
            _ if self.ty(expr).qualifiers().contains(Qualifiers::VOLATILE) => {}
            _ if self.ty(expr).is_unknown() || self.ty(expr).is_void() => {}
            Expr::Unary { op: UnaryOp::SizeOf, .. } => {}
            Expr::Name(_)
            | Expr::Integer(..)
            | Expr::Float(..)
            | Expr::String { .. }
            | Expr::Unary { .. }
            | Expr::Binary { .. }
            | Expr::Index { .. }
            | Expr::Member { .. } => self.report(Slip::NoEffect(expr)),
            _ => {}
        }
    }
}
