//! Loops, and what one lap of each can change.

use sema_hir::{BinaryOp, ExprId, Stmt, StmtId};
use sema_target::Outcome;

use super::{Builder, Label};
use crate::graph::{
    Change, Exit, Loop, LoopId, NodeId, Operation, Role, Step, Storage, VariableId,
};

/// A loop inside more than these is not summed up, since each sum reads all the writes inside it.
const DEEPEST: usize = 8;
/// Nor is one that changes more variables.
const MOST_CHANGES: usize = 64;

pub(super) struct OpenLoop {
    pub(super) id: LoopId,
    first_write: usize,
    /// The variables from this one on may be declared inside it.
    first_variable: usize,
    /// That of the statements that every lap runs.
    nesting: u32,
    has_continue: bool,
    is_entered_sideways: bool,
}

pub(super) struct Written {
    variable: VariableId,
    /// Set if it adds a constant.
    step: Option<i64>,
    /// The loop that does it exactly once in each lap.
    once_in: Option<LoopId>,
}

impl Builder<'_, '_> {
    pub(super) fn test_first(
        &mut self,
        stmt: StmtId,
        condition: Option<ExprId>,
        body: StmtId,
        step: Option<StmtId>,
    ) {
        let [test, lap, next, end] = [(); 4].map(|()| self.label());
        let id = self.open_loop(stmt, condition);
        if let Some(condition) = condition {
            self.place_apart(test, Role::Plain);
            self.loop_condition(id, condition, [lap, end]);
        }
        self.place_apart(lap, Role::BeginsLap(id));
        self.loop_body(body, [next, end], true);
        self.loops.last_mut().into_iter().for_each(|open| open.has_continue = false);
        step.into_iter().for_each(|step| self.statement(step));
        self.jump(if condition.is_some() { test } else { lap });
        self.close_loop();
        self.place_apart(end, Role::FollowsLoop(id));
    }

    pub(super) fn test_last(&mut self, stmt: StmtId, body: StmtId, condition: ExprId) {
        let [lap, next, end] = [(); 3].map(|()| self.label());
        // `do ... while (0)` only groups statements.
        if self.source.truth(condition) == Some(false) {
            self.nested(|this| this.loop_body(body, [next, end], false));
            return self.place(end);
        }
        let id = self.open_loop(stmt, Some(condition));
        self.place_apart(lap, Role::BeginsLap(id));
        self.loop_body(body, [next, end], true);
        self.loop_condition(id, condition, [lap, end]);
        self.graph.loops[id].tests_last = true;
        self.close_loop();
        self.place_apart(end, Role::FollowsLoop(id));
    }

    fn loop_body(&mut self, body: StmtId, [next, end]: [Label; 2], repeats: bool) {
        self.breaks.push((end, repeats));
        self.continues.push((next, repeats));
        self.statement(body);
        self.breaks.pop();
        self.continues.pop();
        self.place(next);
    }

    fn open_loop(&mut self, stmt: StmtId, condition: Option<ExprId>) -> LoopId {
        let id = self.graph.loops.len();
        self.graph.loops.push(Loop {
            stmt,
            condition: condition.filter(|&it| self.source.truth(it).is_none()),
            blocks: self.graph.blocks.len()..self.graph.blocks.len(),
            depth: self.loops.len(),
            outermost: self.loops.first().map_or(id, |open| open.id),
            test: None,
            has_second_test: false,
            tests_last: false,
            watched: None,
            watches_memory: false,
            changes: None,
            has_break: false,
            can_abandon: false,
            touches_memory: false,
            may_store: false,
        });
        self.step(Step::EnterLoop(id));
        self.nesting += 1;
        self.loops.push(OpenLoop {
            id,
            first_write: self.written.len(),
            first_variable: self.graph.variables.len(),
            nesting: self.nesting,
            has_continue: false,
            is_entered_sideways: false,
        });
        id
    }

    fn loop_condition(&mut self, id: LoopId, condition: ExprId, targets: [Label; 2]) {
        let (stmt, first_node) = (self.graph.loops[id].stmt, self.graph.nodes.len());
        let (block, steps) = (self.current(), self.graph.steps.len());
        self.nested(|this| this.condition_of(stmt, condition, targets));
        let nodes = self.graph.nodes.values().rev().take(self.graph.nodes.len() - first_node);
        let (mut watched, mut reads_memory, mut is_followed) = (Vec::new(), false, true);
        for node in nodes {
            match node.operation {
                Operation::Read(variable) => watched.push(variable),
                // As a macro, `feof` reads what `getc` changes.
                Operation::Load { ty, .. }
                    if !ty.is_unknown() && !self.source.is_expanded(node.expr) =>
                {
                    reads_memory = true
                }
                Operation::Load { .. } | Operation::Unknown => is_followed = false,
                Operation::Call(call)
                    if self.graph.calls[call]
                        .callee
                        .library
                        .is_some_and(|it| it.outcome == Outcome::Length) =>
                {
                    reads_memory = true
                }
                Operation::Write { .. }
                | Operation::Store { .. }
                | Operation::Modify { .. }
                | Operation::Call(_) => return,
                _ => {}
            }
        }
        let is_written = !self.source.body.stmt_styles[stmt].is_expanded();
        let each = &mut self.graph.loops[id];
        each.watches_memory = reads_memory;
        each.watched =
            (is_written && is_followed && watched.len() < MOST_CHANGES).then_some(watched);
        // Of `a && b`, the first part holds in every lap too.
        if let Exit::Branch { test, then, otherwise } = self.graph.blocks[block].exit
            && self.graph.steps.len() == steps
            && otherwise == targets[1]
        {
            each.test = Some(test);
            each.has_second_test = then != targets[0];
        }
    }

    fn close_loop(&mut self) {
        self.nesting -= 1;
        let Some(open) = self.loops.pop() else { return };
        self.graph.loops[open.id].blocks.end = self.graph.blocks.len();
        if !open.is_entered_sideways && self.loops.len() < DEEPEST {
            self.graph.loops[open.id].changes = self.changes(&open);
        }
        let Loop { can_abandon, touches_memory, may_store, .. } = self.graph.loops[open.id];
        match self.loops.last() {
            Some(outer) => {
                self.graph.loops[outer.id].can_abandon |= can_abandon;
                self.graph.loops[outer.id].touches_memory |= touches_memory;
                self.graph.loops[outer.id].may_store |= may_store;
            }
            None => self.written.clear(),
        }
    }

    fn changes(&self, open: &OpenLoop) -> Option<Vec<(VariableId, Change)>> {
        let mut changes: Vec<(VariableId, Change)> = Vec::new();
        for &Written { variable, step, once_in } in &self.written[open.first_write..] {
            let is_inner = variable.into_raw().into_u32() as usize >= open.first_variable
                && self.graph.variables[variable].storage != Storage::Lasting;
            let own = match step {
                _ if is_inner => continue,
                Some(step) if once_in == Some(open.id) => Change::Step(step),
                _ => step.map_or(Change::Any, |step| Change::Step(step).direction()),
            };
            match changes.iter().position(|&(known, _)| known == variable) {
                Some(at) if changes[at].1.direction() == own.direction() => {
                    changes[at].1 = own.direction()
                }
                Some(at) => changes[at].1 = Change::Any,
                None if changes.len() == MOST_CHANGES => return None,
                None => changes.push((variable, own)),
            }
        }
        Some(changes)
    }

    pub(super) fn note_write(&mut self, variable: VariableId, value: NodeId) {
        self.graph.variables[variable].writes += 1;
        if let Some(open) = self.loops.last() {
            let once_in = (self.nesting == open.nesting && !open.has_continue).then_some(open.id);
            self.written.push(Written { variable, step: self.step_of(variable, value), once_in });
        }
    }

    /// What `value` adds to `variable`, in bytes if that is a pointer.
    fn step_of(&self, variable: VariableId, value: NodeId) -> Option<i64> {
        let operation = |mut node: NodeId| loop {
            match self.graph.nodes[node].operation {
                // A cast could cut the value short.
                Operation::Convert { operand, .. }
                    if self.scalar(node).bits() >= self.graph.variables[variable].scalar.bits()
                        && self.scalar(operand).is_integer() =>
                {
                    node = operand
                }
                other => return other,
            }
        };
        let (old, amount, factor) = match operation(value) {
            Operation::Binary(BinaryOp::Add, old, amount) => (old, amount, 1),
            Operation::Binary(BinaryOp::Subtract, old, amount) => (old, amount, -1),
            Operation::Advance { pointer, steps, stride } => (pointer, steps, stride),
            _ => return None,
        };
        match (operation(old), operation(amount)) {
            (Operation::Read(read), Operation::Constant { bits, .. }) if read == variable => {
                i64::from(u16::try_from(bits).ok()?).checked_mul(factor).filter(|&step| step != 0)
            }
            _ => None,
        }
    }

    pub(super) fn leave_lap(&mut self, stmt: StmtId) {
        let is_break = self.source.body.stmts[stmt] == Stmt::Break;
        let targets = if is_break { &self.breaks } else { &self.continues };
        let Some(&(target, is_of_loop)) = targets.last() else { return };
        self.end(Exit::Jump(target));
        if let Some(open) = self.loops.last_mut().filter(|_| is_of_loop) {
            open.has_continue |= !is_break;
            self.graph.loops[open.id].has_break |= is_break;
        }
    }

    pub(super) fn abandon_loops(&mut self) {
        if let Some(each) = self.innermost_loop() {
            each.can_abandon = true;
        }
    }

    pub(super) fn innermost_loop(&mut self) -> Option<&mut Loop> {
        self.loops.last().map(|open| &mut self.graph.loops[open.id])
    }

    /// A label lets control into the open loops, from the one at `depth` on.
    pub(super) fn enter_sideways(&mut self, depth: usize) {
        self.entrances += 1;
        let inner = self.loops[depth..].iter_mut().take(DEEPEST);
        inner.for_each(|open| open.is_entered_sideways = true);
    }
}
