//! Where variables begin and end.

use super::Values;
use super::history::{Cause, CauseId};
use super::locations::Location;
use super::state::{Aspect, State};
use super::value::{Life, Number, Status, Symbol, Value};
use crate::finding::{Event, Loss};
use crate::graph::{Contents, NodeId, Storage, VariableId};
use crate::scalar::Scalar;

impl Values<'_> {
    pub(super) fn entry_state(&mut self) -> State {
        let mut state = State { cells: Vec::with_capacity(12), weight: 1.0, ..State::default() };
        for (id, variable) in self.graph.variables.iter() {
            let is_skipped = variable.may_be_skipped
                && variable.is_private()
                && variable.slot & self.live[0] != 0;
            if variable.starts_unset || is_skipped {
                let event = match variable.decl {
                    Some(decl) if is_skipped => Event::Skipped(decl),
                    decl => Event::Declared(decl),
                };
                let cause = self.history.add(Cause::at_start(event));
                state.set(
                    Location::of(id),
                    Aspect::Contents,
                    Value::Unset { cause, is_certain: true },
                );
            } else if variable.storage == Storage::Parameter && variable.is_addressed {
                state.set_status(Location::of(id), Status::new(Life::Private, CauseId::NONE));
            }
        }
        self.name_inputs(&mut state);
        state
    }

    pub(super) fn declare(
        &mut self,
        id: VariableId,
        contents: Contents,
        size: Option<NodeId>,
        state: &mut State,
    ) {
        let (variable, location) = (&self.graph.variables[id], Location::of(id));
        let size = size.and_then(|size| self.number(size, state).size());
        // A `continue` or a `goto` may have passed the end of its scope.
        let is_plain = variable.is_private() && variable.scalar != Scalar::Pointer;
        if !is_plain && self.epoch > 1 {
            self.end_scope(id, state);
            state.remove(location, Aspect::Status);
        }
        let is_known = variable.is_private()
            || variable.is_shared
            || state
                .set_status(location, Status { size, ..Status::new(Life::Private, CauseId::NONE) });
        let value = match (contents, variable.decl) {
            (Contents::Unset, decl) if !variable.is_volatile => Value::Unset {
                cause: self.history.cause(Event::Declared(decl), state),
                is_certain: true,
            },
            (Contents::Zeros, Some(decl)) => Value::Number(Number {
                cause: self.history.cause(Event::Initialized(decl), state),
                is_incidental: true,
                ..Number::exactly(0)
            }),
            _ => {
                state.remove(location, Aspect::Contents);
                return;
            }
        };
        if is_known {
            state.set(location, Aspect::Contents, value);
        }
    }

    pub(super) fn end_scope(&mut self, id: VariableId, state: &mut State) {
        let (variable, location) = (&self.graph.variables[id], Location::of(id));
        let Some(decl) = variable.decl else { return };
        if variable.is_private() {
            let old = state.remove(location, Aspect::Contents);
            return old
                .into_iter()
                .for_each(|old| self.check_lost(old, Loss::ScopeEnds(decl), state));
        }
        self.clear(location, state);
        let identity = Symbol::of(location.number(), 0);
        if state.cells.iter().any(|cell| cell.value.points_to(identity)) {
            let cause = self.history.cause(Event::ScopeEnded(decl), state);
            state.set_status(location, Status::new(Life::Ended, cause));
        } else {
            state.remove(location, Aspect::Status);
        }
    }
}
