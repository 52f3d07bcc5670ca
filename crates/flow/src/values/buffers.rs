//! The bytes and strings that a call reads and writes.

use super::Values;
use super::bounds::Bounds;
use super::checks::excess;
use super::history::CauseId;
use super::locations::Kind;
use super::state::{Aspect, State};
use super::value::{Number, Pointer, Size, Symbol, Term, Value};
use super::verdicts::Strength;
use crate::finding::{Extent, Fault};
use crate::graph::{Access, NodeId};

/// No string is longer, so that a few lengths can be added up.
const LONGEST: i128 = 1 << 56;

impl Values<'_> {
    /// What `strlen` gives.
    pub(super) fn length_of(
        &mut self,
        id: NodeId,
        text: Value,
        state: &mut State,
    ) -> Option<Number> {
        let Value::Pointer(pointer) = text else { return None };
        let region = self.locations.region(&pointer);
        let any = Number::within(Bounds::new(0, LONGEST));
        match (self.locations[region].kind, state.get(region, Aspect::Length)) {
            _ if !pointer.is_at_start() => Some(any),
            (Kind::Text { length, .. }, _) if length != u32::MAX => {
                Some(Number { is_incidental: true, ..Number::exactly(length.into()) })
            }
            (_, Some(&Value::Number(known))) => Some(known),
            _ => {
                let length =
                    Number { term: Term::of(Symbol::derived((self.symbol(id), region))), ..any };
                state.set(region, Aspect::Length, Value::Number(length));
                Some(length)
            }
        }
    }

    /// None if no byte is accessed, or the pointer is not followed.
    fn buffer(
        &mut self,
        id: NodeId,
        node: NodeId,
        value: Value,
        amount: Option<Number>,
        access: Access,
        state: &mut State,
    ) -> Option<Pointer> {
        let pointer = match value {
            _ if amount.and_then(Number::constant) == Some(0) => return None,
            // With a count of zero, people pass null.
            Value::Pointer(pointer)
                if amount.is_some_and(|it| it.bounds.low == 0)
                    && !self.status_of(&pointer, state).is_some_and(|it| it.1.is_unchecked) =>
            {
                Pointer { may_be_null: false, ..pointer }
            }
            Value::Pointer(pointer) => pointer,
            _ => {
                self.check_pointer(id, node, value, access, state);
                return None;
            }
        };
        let recorder = self.recorder.take_if(|_| amount.is_some_and(|it| it.bounds.low == 0));
        let checked = self.check_pointer(id, node, Value::Pointer(pointer), access, state);
        self.recorder = self.recorder.take().or(recorder);
        let Value::Pointer(pointer) = checked else { return None };
        amount
            .into_iter()
            .for_each(|amount| self.check_room(id, node, &pointer, amount, access, state));
        Some(pointer)
    }

    pub(super) fn read_buffer(
        &mut self,
        id: NodeId,
        node: NodeId,
        value: Value,
        amount: Option<Number>,
        state: &mut State,
    ) {
        let Some(pointer) = self.buffer(id, node, value, amount, Access::Read, state) else {
            return;
        };
        if amount.is_none_or(|it| it.bounds.low > 0) {
            self.check_set(id, node, &pointer, state);
        }
        // A copy of its bytes is a copy of its pointers.
        let root = self.locations.root_of(&pointer).filter(|_| amount.is_some());
        root.into_iter().for_each(|root| self.escape_contents(root, state));
    }

    pub(super) fn read_text(&mut self, id: NodeId, node: NodeId, value: Value, state: &mut State) {
        self.read_buffer(id, node, value, None, state);
        if let Value::Pointer(pointer @ Pointer { region: Some(region), .. }) = value
            && let Some(&Value::Number(length)) = state.get(region, Aspect::Length)
            && let Some(Size::Fixed(room)) = self.extent(&pointer, state)
            && pointer.is_at_start()
            && length.constant() == Some(room.into())
        {
            let fault = Fault::Unterminated { text: self.graph.nodes[node].expr };
            self.suspect(id, fault, CauseId::NONE, Strength::Certain, state);
            state.remove(region, Aspect::Length);
        }
    }

    pub(super) fn write_buffer(
        &mut self,
        id: NodeId,
        node: NodeId,
        value: Value,
        amount: Option<Number>,
        state: &mut State,
    ) {
        self.buffer(id, node, value, amount, Access::Write, state);
        match value {
            Value::Pointer(pointer) => {
                let region = self.locations.region(&pointer);
                let entry = self.locations[region];
                let is_own_size = || {
                    amount
                        .and_then(Number::constant)
                        .zip(self.source.surroundings.size_of(entry.ty))
                        .is_some_and(|(it, room)| it <= room.into())
                };
                let stays_inside = entry.ty.is_array() && amount.is_none()
                    || pointer.is_at_start() && is_own_size();
                self.scramble(if stays_inside { region } else { entry.root }, state)
            }
            _ => self.forget_exposed(state),
        }
    }

    pub(super) fn copy_text(
        &mut self,
        id: NodeId,
        (node, value): (NodeId, Value),
        source: Value,
        appends: bool,
        state: &mut State,
    ) {
        let mut length = self.length_of(id, source, state);
        if appends {
            self.read_buffer(id, node, value, None, state);
            let before = self.length_of(id, value, state);
            length = before.zip(length).and_then(|(a, b)| {
                b.constant().map(|b| a.plus(b)).or_else(|| Some(b.plus(a.constant()?)))
            });
        }
        self.write_buffer(id, node, value, length.map(|it| it.plus(1)), state);
        if let (Value::Pointer(pointer), Some(length)) = (value, length)
            && pointer.is_at_start()
            // Where it does not fit, that has been said.
            && !matches!(self.extent(&pointer, state), Some(Size::Fixed(room)) if length.bounds.low >= room.into())
        {
            state.set(self.locations.region(&pointer), Aspect::Length, Value::Number(length));
        }
    }

    /// For a call that accesses `amount` bytes from `pointer` on.
    pub(super) fn check_room(
        &mut self,
        id: NodeId,
        node: NodeId,
        pointer: &Pointer,
        amount: Number,
        access: Access,
        state: &State,
    ) {
        self.record_reach(*pointer, amount, access, state);
        let Some(offset) = pointer.offset.constant().filter(|_| !pointer.is_vague) else { return };
        let found = match self.extent(pointer, state) {
            Some(_) if offset < 0 => Some((Extent::BeforeStart, Strength::Certain)),
            Some(Size::Fixed(room)) => {
                let room = i128::from(room) - offset;
                excess(amount.bounds, Bounds::new(i128::MIN, room), 1)
                    .map(|(needed, strength)| (Extent::Bytes { needed, room }, strength))
            }
            Some(Size::Varying(room)) => amount
                .term
                .minus(room)
                .map(|it| it + offset)
                .filter(|&it| it > 0)
                .map(|it| (Extent::Beyond(it), Strength::Certain)),
            None => None,
        };
        if let Some((extent, strength)) = found {
            let (call, buffer) = (self.graph.nodes[id].expr, self.graph.nodes[node].expr);
            let allocation = self.status_of(pointer, state).map_or(CauseId::NONE, |it| it.1.cause);
            let cause = if strength == Strength::Certain {
                allocation.or(amount.cause)
            } else {
                amount.cause
            };
            self.suspect(
                id,
                Fault::BufferOverflow { call, buffer, extent, is_write: access == Access::Write },
                cause,
                strength,
                state,
            );
        }
    }

    /// For a call that reads what `pointer` points to.
    pub(super) fn check_set(
        &mut self,
        id: NodeId,
        node: NodeId,
        pointer: &Pointer,
        state: &mut State,
    ) {
        self.record_load(Value::Pointer(*pointer), state);
        let Some(region) = pointer.region.or_else(|| self.locations.root_of(pointer)) else {
            return;
        };
        if let Some(Value::Unset { cause, is_certain }) = self.whole_contents(region, state) {
            let fault = Fault::Unset {
                read: self.graph.nodes[node].expr,
                is_pointee: true,
                is_never_set: false,
            };
            self.suspect(id, fault, cause, is_certain.into(), state);
            self.forget(region, state);
        }
    }
}
