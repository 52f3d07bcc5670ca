//! C99 6.5p2: a variable that is changed, and also used, with nothing to put the two in order.

use super::{Finder, Slip};
use crate::{BinaryOp, Child, Expr, ExprId, NameId, Stmt, Table, UnaryOp};

/// How many nodes are looked at for one change, so that a huge expression stays linear.
const MOST_VISITS: u32 = 200;

impl Finder<'_> {
    /// `changes` are the assignments, `++` and `--`, sorted.
    pub(super) fn sequence(&mut self, changes: Vec<ExprId>) {
        // Most are whole statements.
        let mut is_inner = vec![true; changes.len()];
        let mut next = 0;
        for stmt in self.body.stmts.values() {
            let Stmt::Expr(whole) = *stmt else { continue };
            next += changes[next..].iter().take_while(|&&it| it < whole).count();
            if changes.get(next) == Some(&whole) {
                is_inner[next] = false;
            }
        }
        let (mut parents, mut reported) = (None, None);
        for (&change, _) in changes.iter().zip(is_inner).filter(|&(_, is_inner)| is_inner) {
            let Some(name) = self.body.changed_by(change).and_then(|it| self.body.as_name(it))
            else {
                continue;
            };
            let parents = parents.get_or_insert_with(|| self.parents());
            if let Some((around, other)) = self.unordered_use(parents, change, name)
                && !self.is_expanded(change)
                && reported.replace(around) != Some(around)
            {
                self.report(Slip::Unsequenced { change, other });
            }
        }
    }

    fn parents(&self) -> Table<Expr, Option<ExprId>> {
        let mut parents = Table::filled(&self.body.exprs, None);
        for (id, _) in self.body.exprs.iter() {
            self.body.for_each_child(id, |child| {
                if let Child::Expr(part) = child {
                    parents[part] = Some(id);
                }
            });
        }
        parents
    }

    /// The expression that has both, and the use.
    fn unordered_use(
        &self,
        parents: &Table<Expr, Option<ExprId>>,
        change: ExprId,
        name: NameId,
    ) -> Option<(ExprId, ExprId)> {
        let (mut inner, mut is_complete, mut visits) = (change, false, MOST_VISITS);
        while let Some(around) = parents[inner] {
            visits = visits.checked_sub(1)?;
            match self.body.exprs[around] {
                Expr::Binary {
                    op: BinaryOp::And | BinaryOp::Or | BinaryOp::Comma, left, ..
                }
                | Expr::Conditional { condition: left, .. } => is_complete |= left == inner,
                // The store comes after the operands, and so after a change that is complete.
                Expr::Assign { op: None, target, .. } if self.body.as_name(target).is_some() => {
                    if !is_complete && self.body.as_name(target) == Some(name) {
                        return Some((around, target));
                    }
                }
                Expr::Binary { .. }
                | Expr::Assign { .. }
                | Expr::Index { .. }
                | Expr::Call { .. } => {
                    if let Some(other) = self.use_in_parts(around, Some(inner), name, &mut visits) {
                        return Some((around, other));
                    }
                    is_complete |= matches!(self.body.exprs[around], Expr::Call { .. });
                }
                Expr::Unary { op: UnaryOp::SizeOf, .. } => return None,
                Expr::Unary { .. } | Expr::Member { .. } | Expr::Cast { .. } => {}
                _ => return None,
            }
            inner = around;
        }
        None
    }

    fn use_in_parts(
        &self,
        whole: ExprId,
        except: Option<ExprId>,
        name: NameId,
        visits: &mut u32,
    ) -> Option<ExprId> {
        let mut pending = smallvec::SmallVec::<[ExprId; 16]>::from_slice(&[whole]);
        while let Some(expr) = pending.pop() {
            match self.body.exprs[expr] {
                Expr::Name(_) if self.body.as_name(expr) == Some(name) => return Some(expr),
                Expr::Unary { op: UnaryOp::SizeOf, .. } | Expr::Generic { .. } => continue,
                Expr::Unary { op: UnaryOp::Address, operand }
                    if self.body.as_name(operand).is_some() =>
                {
                    continue;
                }
                Expr::Call { arguments, .. } => {
                    *visits = visits.checked_sub(arguments.len() as u32)?
                }
                Expr::InitializerList(_) | Expr::Invalid(_) => continue,
                _ => {}
            }
            *visits = visits.checked_sub(1)?;
            self.body.for_each_child(expr, |child| match child {
                Child::Expr(part) if Some(part) != except => pending.push(part),
                _ => {}
            });
        }
        None
    }
}
