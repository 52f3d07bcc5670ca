//! Assigning a whole structure, which copies what is known of its parts.

use smallvec::SmallVec;

use super::Values;
use super::locations::{Location, Target};
use super::state::{Aspect, State};
use super::value::Value;
use crate::graph::{NodeId, Operation};
use crate::scalar::Scalar;

impl Values<'_> {
    /// Returns whether the step `id` is such an assignment, and has been run.
    pub(super) fn copy(&mut self, id: NodeId, state: &mut State) -> bool {
        let Operation::Store { address: to, value: load, ty } = self.graph.nodes[id].operation
        else {
            return false;
        };
        let Operation::Load { address: from, .. } = self.graph.nodes[load].operation else {
            return false;
        };
        if self.graph.nodes[load].scalar != Scalar::Other || !ty.is_record() {
            return false;
        }
        let [to, from] = [to, from].map(|address| self.evaluate(address, state));
        match (self.target(to, ty), self.target(from, ty)) {
            (Some(Target::At(to)), Some(Target::At(from)))
                if self.recorder.is_none()
                    && !self.locations[to].is_overlaid
                    && !matches!(self.whole_contents(from, state), Some(Value::Unset { .. })) =>
            {
                self.copy_parts(to, from, state)
            }
            _ => {
                let value = self.load(load, from, ty, state);
                self.store(id, to, value, ty, state);
            }
        }
        true
    }

    fn copy_parts(&mut self, to: Location, from: Location, state: &mut State) {
        let parts = state.cells.iter().filter(|cell| {
            cell.key.aspect() == Aspect::Contents
                && cell.key.location() != from
                && self.locations.is_within(cell.key.location(), from)
        });
        let parts =
            SmallVec::<[_; 8]>::from_iter(parts.map(|cell| (cell.key.location(), cell.value)));
        let rest = self.contents(from, state);
        self.scramble(to, state);
        // An exposed part could not be set without dropping the others.
        if self.is_exposed(self.locations[to].root, state) {
            return parts.into_iter().for_each(|(_, value)| self.escape(value, state));
        }
        for (part, value) in rest.map(|it| (from, it)).into_iter().chain(parts) {
            let part = self.counterpart(part, from, to);
            if !state.set(part, Aspect::Contents, value) {
                self.escape_contents(from, state);
                return self.forget(self.locations[to].root, state);
            }
        }
    }

    /// What is to `to` as `part` is to `from`.
    fn counterpart(&mut self, part: Location, from: Location, to: Location) -> Location {
        let entry = self.locations[part];
        let Some(parent) = entry.parent.filter(|_| part != from) else { return to };
        let parent = self.counterpart(parent, from, to);
        self.locations.intern(Some(parent), entry.kind, entry.ty)
    }
}
