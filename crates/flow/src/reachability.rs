//! What follows from the shape of the graph: code that never runs, and code that never ends.

use sema_hir::{BinaryOp, DeclKind, Expr, Stmt, StmtId};

use crate::finding::{Event, Fault, Finding};
use crate::graph::{
    BlockId, Change, Default, Exit, Graph, Loop, Operation, Succession, VariableId,
};
use crate::solver::{Analysis, solve};
use crate::source::Source;

/// The most that can be said for a block. An edge passes on the lesser of its own and its source's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    Never,
    /// Only if a constant were different, or a call returned that never does.
    Skipped,
    /// Only if an enumeration has a value that its `switch` does not expect.
    Unexpected,
    /// Only after the function has called itself.
    AfterRecursion,
    Directly,
}

struct Reachability<'g> {
    graph: &'g Graph<'g>,
    recurs: Vec<BlockId>,
    reach: Vec<Reach>,
}

impl Analysis for Reachability<'_> {
    type Fact = Reach;

    fn arrive(&mut self, block: BlockId, reach: Reach) -> bool {
        let is_better = reach > self.reach[block];
        self.reach[block] = self.reach[block].max(reach);
        is_better
    }

    fn visit(&mut self, block: BlockId, outgoing: &mut Vec<(BlockId, Reach)>) {
        let reach = self.at_end(block);
        outgoing.extend(self.graph.successors(block).map(|to| (to, reach)));
        match (&self.graph.blocks[block].exit, outgoing.last_mut()) {
            (&Exit::Skip { skipped, .. }, _) => outgoing.push((skipped, reach.min(Reach::Skipped))),
            (Exit::Switch { default_is: Default::Unexpected, .. }, Some((_, of_default))) => {
                *of_default = reach.min(Reach::Unexpected)
            }
            _ => {}
        }
    }
}

impl<'g> Reachability<'g> {
    fn solved(graph: &'g Graph<'g>) -> Self {
        let recurs = graph.calls.iter().filter_map(|call| call.recurs_in).collect();
        let mut all = Reachability { graph, recurs, reach: vec![Reach::Never; graph.blocks.len()] };
        solve(&mut all, graph.blocks.len(), vec![(0, Reach::Directly)]);
        all
    }

    fn at_end(&self, block: BlockId) -> Reach {
        match self.recurs.binary_search(&block) {
            Ok(_) => self.reach[block].min(Reach::AfterRecursion),
            Err(_) => self.reach[block],
        }
    }

    fn runs(&self, block: BlockId) -> bool {
        self.reach[block] > Reach::Unexpected
    }

    fn endless_recursion(&self) -> Option<Fault> {
        let graph = self.graph;
        let call =
            graph.calls.iter().position(|it| it.recurs_in.is_some_and(|it| self.runs(it)))?;
        // A loop may be where the function means to stay.
        let avoids_call = |(id, block): (BlockId, &crate::graph::Block)| {
            let ends = matches!(block.exit, Exit::Return { .. } | Exit::Skip { to: None, .. });
            let stays = block.within.is_some_and(|it| {
                !graph.loops[it].has_other_exit() && graph.loops[it].condition.is_none()
            });
            let reach = self.at_end(id);
            (ends || stays) && (reach == Reach::Directly || reach == Reach::Unexpected)
        };
        if graph.blocks.iter().enumerate().any(avoids_call) {
            return None;
        }
        let mut nodes = graph.nodes.values();
        let node = nodes.find(|it| matches!(it.operation, Operation::Call(it) if it == call))?;
        Some(Fault::EndlessRecursion { function: graph.function, call: node.expr })
    }
}

/// `path_to_end` is what the values allow.
pub(crate) fn check(
    source: &Source<'_>,
    graph: &Graph<'_>,
    path_to_end: Option<Box<[Event]>>,
    findings: &mut Vec<Finding>,
) {
    let all = Reachability::solved(graph);
    if let Some(path) = path_to_end
        && graph.ends().any(|end| all.runs(end))
        && source.needs_result(graph.function)
    {
        findings.push(Finding { path, ..Finding::certain(Fault::ReachesEnd(graph.function)) });
    }
    let mut report = |fault| findings.push(Finding::certain(fault));
    for &Succession { after, first, last } in &graph.successions {
        if all.reach[first.1] == Reach::Never
            && all.reach[after.1] != Reach::Never
            && !is_habit(source, after.0, first.0, last)
        {
            report(Fault::Unreachable { first: first.0, last, after: after.0 });
        }
    }
    for &(_, last, case) in graph.falls.iter().filter(|&&(block, ..)| all.runs(block)) {
        report(Fault::FallThrough { last, case });
    }
    all.endless_recursion().into_iter().for_each(&mut report);
    graph.loops.iter().filter_map(|each| endless_loop(source, graph, each)).for_each(report);
}

fn endless_loop(source: &Source<'_>, graph: &Graph<'_>, each: &Loop) -> Option<Fault> {
    let (condition, watched, changes) =
        (each.condition?, each.watched.as_ref()?, each.changes.as_ref()?);
    let may_be_pointee =
        |id: VariableId| source.has.full_grammar && !graph.variables[id].is_private();
    let may_change_memory = each.may_store || changes.iter().any(|it| may_be_pointee(it.0));
    let is_followed = |&id: &VariableId| {
        let variable = &graph.variables[id];
        (variable.is_private() || !each.touches_memory) && !variable.is_volatile
    };
    let has_subject = if each.watches_memory { !may_change_memory } else { !watched.is_empty() };
    if each.has_other_exit() || !has_subject || !watched.iter().all(is_followed) {
        return None;
    }
    let mut changed = changes.iter().filter(|(variable, _)| watched.contains(variable));
    let Some(&(counter, change)) = changed.next() else {
        return Some(Fault::UnchangingLoop { stmt: each.stmt, condition });
    };
    let (op, [left, right]) = graph.comparison_of(each.test.filter(|_| !each.has_second_test)?)?;
    let (op, side) =
        if graph.variable_in(left) == Some(counter) { (op, left) } else { (op.mirrored(), right) };
    let rises = match (change.direction(), op) {
        (Change::Rises, BinaryOp::Greater | BinaryOp::GreaterOrEqual) => true,
        (Change::Falls, BinaryOp::Less | BinaryOp::LessOrEqual) => false,
        _ => return None,
    };
    // An unsigned counter may be meant to wrap around.
    let is_plain = changed.next().is_none()
        && !each.watches_memory
        && graph.variable_in(side) == Some(counter)
        && watched.iter().filter(|&&it| it == counter).count() == 1
        && [graph.variables[counter].scalar, graph.nodes[side].scalar]
            .iter()
            .all(|it| it.is_signed());
    is_plain.then_some(Fault::WrongDirection { condition, counter: graph.nodes[side].expr, rises })
}

/// Whether code that never runs is there to satisfy other compilers, or to be safe.
fn is_habit(source: &Source<'_>, after: StmtId, first: StmtId, last: StmtId) -> bool {
    let body = source.body;
    if !source.has.full_grammar {
        let [after, kind] = [after, first].map(|stmt| body.stmts[stmt]);
        return first == last && matches!((after, kind), (Stmt::While { .. }, Stmt::Return(_)));
    }
    let is_expanded = |stmt| body.stmt_styles[stmt].is_expanded();
    is_expanded(after)
        || is_expanded(first)
        || match body.stmts[first] {
            Stmt::Return(_) | Stmt::Goto(_) | Stmt::Break | Stmt::Continue => true,
            Stmt::Declare { decls, .. } => !body.list(decls).any(|it| {
                matches!(body.decls[it].kind, DeclKind::Variable { initializer: Some(_) })
            }),
            Stmt::Expr(expr) => {
                matches!(body.exprs[expr], Expr::Cast { .. })
                    || crate::source::never_returns(source.inference.callee(expr))
            }
            _ => false,
        }
}
