//! Blocks and variables that are allocated, released, lost, or kept past their end.

use sema_hir::ExprId;
use sema_target::Argument;

use super::Values;
use super::bounds::Bounds;
use super::history::CauseId;
use super::locations::{Kind, Location};
use super::state::{Aspect, State};
use super::value::{Life, Pointer, Rows, Status, Symbol, Value};
use super::verdicts::Strength;
use crate::finding::{Event, Fault, Loss, NotHeap};
use crate::graph::{NodeId, Operation, Storage};

impl Values<'_> {
    pub(super) fn allocate(
        &mut self,
        id: NodeId,
        status: Status,
        contents: Option<Value>,
        may_be_null: bool,
        state: &mut State,
    ) -> Value {
        self.allocate_at(
            id,
            Pointer::to(self.symbol(id), None, may_be_null),
            status,
            contents,
            state,
        )
    }

    pub(super) fn allocate_at(
        &mut self,
        id: NodeId,
        pointer: Pointer,
        status: Status,
        contents: Option<Value>,
        state: &mut State,
    ) -> Value {
        let (root, cause) = (
            self.locations.region(&pointer),
            self.history.cause(Event::Allocated(self.graph.nodes[id].expr), state),
        );
        if self.set_object_status(root, Status { cause, ..status }, state)
            && let Some(contents) = contents
        {
            state.set(root, Aspect::Contents, contents.caused_by(cause));
        }
        Value::Pointer(pointer)
    }

    /// `usage` is None for a function of the program, which knows what it frees.
    pub(super) fn release(
        &mut self,
        id: NodeId,
        node: NodeId,
        value: Value,
        usage: Option<Argument>,
        state: &mut State,
    ) {
        let Value::Pointer(pointer) = value else { return };
        let (region, expr) = (self.locations.region(&pointer), self.graph.nodes[node].expr);
        let (root, closes) = (self.locations[region].root, usage == Some(Argument::Closes));
        let status = state.status(root);
        let is_interior = !pointer.is_vague
            && pointer.region.is_none()
            && (pointer.offset.low > 0 || pointer.offset.high < 0);
        let target = match (self.locations[root].kind, status) {
            (_, Some(Status { life: Life::Freed, cause, is_stream, .. })) => {
                return self.suspect(
                    id,
                    Fault::DoubleFree { pointer: expr, is_stream },
                    cause,
                    Strength::Certain,
                    state,
                );
            }
            (Kind::Variable(_), _) => Some(NotHeap::Variable),
            (Kind::Text { .. }, _) => Some(NotHeap::Literal),
            (_, Some(Status { life: Life::Private, .. })) => Some(NotHeap::Stack),
            (_, Some(status)) if status.is_stream && usage == Some(Argument::Frees) => {
                Some(NotHeap::Stream)
            }
            (_, Some(status)) if is_interior && status.cause != CauseId::NONE => {
                Some(NotHeap::Interior)
            }
            _ => None,
        };
        if let Some(target) = target.filter(|_| !closes) {
            self.suspect(
                id,
                Fault::InvalidFree { pointer: expr, target },
                pointer.cause,
                Strength::Certain,
                state,
            );
        }
        self.recorder.iter_mut().for_each(|recorder| recorder.touches_memory = true);
        if target.is_some() || !pointer.is_at_start() || pointer.region.is_some() {
            return self.escape(value, state);
        }
        self.recorder.iter_mut().for_each(|recorder| recorder.note_kept(pointer.identity));
        let resizes = usage == Some(Argument::Resizes);
        if resizes {
            self.escape_contents(root, state);
        }
        let loss = Loss::HolderFreed(self.graph.nodes[id].expr);
        if let Some(Status { rows: Rows::Owned(cause), .. }) = state.status(root) {
            self.leak(Status::new(Life::Owned, cause), loss, state);
        }
        let held = self.pointers_in(root, state);
        self.clear(root, state);
        let cause = self.history.cause(Event::Freed(self.graph.nodes[id].expr), state);
        let successor = if resizes { self.symbol(id) } else { Symbol::NONE };
        self.set_object_status(
            root,
            Status { is_stream: closes, successor, ..Status::new(Life::Freed, cause) },
            state,
        );
        // A function of the program may have freed these too.
        if usage.is_some() {
            held.into_iter().for_each(|pointer| self.check_lost(pointer, loss, state));
        }
    }

    /// For a value that a variable no longer holds.
    #[inline]
    pub(super) fn check_lost(&mut self, old: Value, loss: Loss, state: &mut State) {
        if let Some(block) = self.block_of(old, state).filter(|it| it.1.life == Life::Owned) {
            self.check_held(block, loss, state);
        }
    }

    pub(super) fn check_overwritten(
        &mut self,
        location: Location,
        old: Value,
        by: ExprId,
        state: &mut State,
    ) {
        let Some((root, status)) = self.block_of(old, state) else { return };
        if status.life == Life::Owned
            || status.has_one_holder && self.is_exposed(self.locations[location].root, state)
        {
            self.check_held((root, status), Loss::Overwritten(by), state);
        }
    }

    fn check_held(&mut self, (root, status): (Location, Status), loss: Loss, state: &mut State) {
        // A temporary that has been read is dead, but one that has not is a later operand.
        let is_held = state.cells.iter().any(|cell| {
            let variable =
                self.locations.variable(cell.key.location()).map(|it| &self.graph.variables[it]);
            matches!(&cell.value, Value::Pointer(it) if self.locations.root_of(it) == Some(root))
                && variable.is_none_or(|it| {
                    it.storage != Storage::Temporary || matches!(loss, Loss::ScopeEnds(_))
                })
        });
        if !is_held {
            self.leak(status, loss, state);
            state.remove(root, Aspect::Status);
        }
    }

    fn leak(&mut self, status: Status, loss: Loss, state: &State) {
        if let Some(Event::Allocated(allocation) | Event::NotResized(allocation)) =
            self.history.get(status.cause).map(|it| it.event)
        {
            let fault = Fault::Leak { allocation, loss, is_stream: status.is_stream };
            self.suspect_at(allocation, None, fault, status.cause, Strength::Certain, state);
        }
    }

    /// The function returns.
    pub(super) fn leave(&mut self, result: Option<NodeId>, loss: Loss, mut state: State) {
        result.into_iter().for_each(|result| self.check_members(result, &state));
        let value = result.map(|result| self.evaluate(result, &mut state));
        if let (Some(result), Some(Value::Pointer(pointer))) = (result, value) {
            let expr = self.graph.nodes[result].expr;
            if let Some(variable) = self.local_behind(&pointer, &state) {
                self.suspect(
                    result,
                    Fault::Escapes { value: expr, variable, is_returned: true },
                    pointer.cause,
                    Strength::Certain,
                    &state,
                );
            } else {
                self.check_alive(result, expr, &pointer, &mut state);
            }
        }
        self.record_return(value.zip(result.map(|it| self.graph.nodes[it].scalar)), &mut state);
        value.into_iter().for_each(|value| self.escape(value, &mut state));
        // The system takes back all that a program has, and nobody tidies up after a failure.
        let is_end = self.source.is_entry_point(self.graph.function);
        let has_failed =
            is_end && value.is_some_and(|it| it.bounds().and_then(Bounds::constant) != Some(0));
        for cell in &state.cells {
            match cell.value {
                Value::Status(status) if status.life == Life::Owned && !has_failed => {
                    self.leak(status, loss, &state)
                }
                Value::Status(Status { rows: Rows::Owned(cause), .. }) if !has_failed => {
                    self.leak(Status::new(Life::Owned, cause), loss, &state)
                }
                Value::Pointer(pointer)
                    if !is_end && self.outlives_call(cell.key.location(), &state) =>
                {
                    self.check_kept(&pointer, &state)
                }
                _ => {}
            }
        }
    }

    /// For a structure that is returned.
    fn check_members(&mut self, result: NodeId, state: &State) {
        let Operation::Load { address, .. } = self.graph.nodes[result].operation else { return };
        let Operation::Address(whole) = self.graph.nodes[address].operation else { return };
        for cell in &state.cells {
            if let Value::Pointer(pointer) = &cell.value
                && self.locations[cell.key.location()].root == Location::of(whole)
            {
                self.check_kept(pointer, state);
            }
        }
    }

    fn check_kept(&mut self, pointer: &Pointer, state: &State) {
        if let Some(variable) = self.local_behind(pointer, state)
            && let Some(Event::Assigned(value)) = self.history.get(pointer.cause).map(|it| it.event)
        {
            let fault = Fault::Escapes { value, variable, is_returned: false };
            self.suspect_at(value, None, fault, CauseId::NONE, Strength::Certain, state);
        }
    }

    /// A global, or what a pointer to a pointer points to. A member is often set for one call, and left.
    fn outlives_call(&self, location: Location, state: &State) -> bool {
        let entry = self.locations[location];
        match self.locations.variable(entry.root) {
            Some(variable) => self.graph.variables[variable].storage == Storage::Lasting,
            None => matches!(entry.kind, Kind::Element(_)) && self.is_exposed(entry.root, state),
        }
    }

    /// Set if `pointer` points into the frame: with the variable, unless it is from `alloca`.
    pub(super) fn local_behind(
        &self,
        pointer: &Pointer,
        state: &State,
    ) -> Option<Option<sema_hir::DeclId>> {
        let root = self.locations.root_of(pointer)?;
        match self.locations.variable(root).map(|it| &self.graph.variables[it]) {
            Some(variable) => (variable.storage != Storage::Lasting).then_some(variable.decl),
            None => (state.status(root)?.life == Life::Private).then_some(None),
        }
    }
}
