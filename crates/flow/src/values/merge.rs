//! Where paths meet: which states stay apart, and what the others have in common.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::history::CauseId;
use super::locations::Location;
use super::state::{Aspect, Cell, Key, State};
use super::value::{Life, Number, Pointer, Rows, Status, Symbol, Term, Value};
use super::{MOST_STATES, States, Values};
use crate::graph::{BlockId, Role, Storage, Variable};
use crate::scalar::Scalar;

/// What keeps a state apart from those that lack it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Hazard {
    Unset,
    Zero,
    Negative,
    Owned,
    Freed,
    Ended,
}

/// The hazards of a state's objects, and those of its variables, as hashes.
pub(super) type Signature = [u64; 2];

impl Values<'_> {
    #[inline(always)]
    pub(super) fn hazard(&self, cell: &Cell) -> Option<Hazard> {
        let variable = || {
            let id = self.locations.variable(cell.key.location());
            id.filter(|_| cell.key.aspect() == Aspect::Contents).map(|it| &self.graph.variables[it])
        };
        match &cell.value {
            Value::Status(status) => match status.life {
                Life::Owned => Some(Hazard::Owned),
                Life::Freed => Some(Hazard::Freed),
                Life::Ended => Some(Hazard::Ended),
                Life::Private | Life::Shared => None,
            },
            Value::Unset { is_certain: true, .. } => {
                (variable()?.scalar != Scalar::Other).then_some(Hazard::Unset)
            }
            Value::Null { cause, .. } if *cause != CauseId::NONE => {
                variable()?.minds_zero.then_some(Hazard::Zero)
            }
            Value::Number(number) if number.cause != CauseId::NONE => match number.constant()? {
                0 => variable()?.minds_zero.then_some(Hazard::Zero),
                ..0 => variable()?.is_subscript.then_some(Hazard::Negative),
                _ => None,
            },
            _ => None,
        }
    }

    /// Drops what cannot matter from `block` on.
    pub(super) fn tidy(&self, block: BlockId, state: &mut State) {
        let dead = !self.live[block];
        state.retain(|state, cell| match &cell.value {
            Value::Status(status) => self.is_status_needed(cell.key.location(), status, state),
            value => self.locations.variable(cell.key.location()).is_none_or(|id| {
                let variable = &self.graph.variables[id];
                variable.slot & dead == 0 || self.is_needed_after_use(variable, value, state)
            }),
        });
    }

    #[inline(never)]
    fn is_status_needed(&self, root: Location, status: &Status, state: &State) -> bool {
        let points_there = |it: &Cell| matches!(&it.value, Value::Pointer(it) if self.locations.root_of(it) == Some(root));
        matches!(status.life, Life::Owned | Life::Private)
            || self.recorder.is_some()
            || state.cells.iter().any(points_there)
    }

    #[inline(never)]
    fn is_needed_after_use(&self, variable: &Variable, value: &Value, state: &State) -> bool {
        // A summary tells what has become of each parameter.
        let is_summed_up = self.recorder.is_some() && variable.storage == Storage::Parameter;
        // It may be the last pointer to a block, and a leak is shown where that goes.
        let is_owner = || self.block_of(*value, state).is_some_and(|it| it.1.life == Life::Owned);
        !variable.is_private() || is_summed_up || variable.decl.is_some() && is_owner()
    }

    pub(super) fn signature(&self, state: &State) -> Signature {
        let mut signature = [0_u64; 2];
        for cell in &state.cells {
            if let Some(hazard) = self.hazard(cell) {
                let part = &mut signature[usize::from(cell.key.aspect() == Aspect::Contents)];
                *part = FxBuildHasher.hash_one((*part, cell.key, hazard, true));
            }
        }
        signature
    }

    pub(super) fn merge_alike(&mut self, block: BlockId, states: &mut States) {
        let most = if self.is_hurried() { 1 } else { MOST_STATES };
        let mut signatures = SmallVec::<[Signature; MOST_STATES]>::new();
        for mut state in std::mem::take(states) {
            self.tidy(block, &mut state);
            let own = self.signature(&state);
            let nearest = || signatures.iter().position(|it| it[0] == own[0]).unwrap_or(0);
            match signatures
                .iter()
                .position(|&it| it == own)
                .or_else(|| (signatures.len() == most).then(nearest))
            {
                Some(at) => {
                    self.join(&mut states[at], &state, false);
                    if signatures[at] != own {
                        signatures[at] = self.signature(&states[at]);
                    }
                }
                None => {
                    signatures.push(own);
                    states.push(state);
                }
            }
        }
    }

    /// Notes, of each hazard that only some of `states` have, how much weight has it now. A fault is
    /// believed only if all that weight gets to it.
    pub(super) fn contest(&mut self, states: &mut States, role: Role) {
        if states.len() < 2 {
            return;
        }
        let mut contested = SmallVec::<[(Key, Hazard, f64); 8]>::new();
        for cell in states.iter().flat_map(|state| &state.cells) {
            let Some(hazard) = self.hazard(cell) else { continue };
            let is_new = self.history.get(cell.value.cause()).is_some_and(|it| it.share.is_none());
            if !is_new || contested.iter().any(|it| (it.0, it.1) == (cell.key, hazard)) {
                continue;
            }
            let has = |state: &&State| {
                state.cells.iter().any(|it| it.key == cell.key && self.hazard(it) == Some(hazard))
            };
            let having = states.iter().filter(has);
            // A search is often known to succeed, and a loop to run.
            let is_dubious = match (hazard, role) {
                (Hazard::Freed, Role::FollowsLoop(_)) => false,
                (Hazard::Owned, _) => matches!(role, Role::FollowsLoop(_)),
                _ => having.clone().all(|it| it.is_dubious),
            };
            if having.clone().count() < states.len() {
                contested.push((
                    cell.key,
                    hazard,
                    if is_dubious { f64::INFINITY } else { having.map(|it| it.weight).sum() },
                ));
            }
        }
        for (key, hazard, share) in contested {
            for cell in
                states.iter_mut().flat_map(|state| &mut state.cells).filter(|it| it.key == key)
            {
                let cause = cell.value.cause();
                if self.hazard(cell) == Some(hazard)
                    && self.history.get(cause).is_some_and(|it| it.share.is_none())
                {
                    cell.value = cell.value.caused_by(self.history.with_share(cause, share));
                }
            }
        }
    }

    /// Makes `state` hold for the paths of `other` too, and returns whether it had to change for that.
    /// With `widens`, bounds that would grow are given up, so that a loop settles.
    pub(super) fn join(&mut self, state: &mut State, other: &State, widens: bool) -> bool {
        let (mut lost, mut added) = (SmallVec::<[Value; 2]>::new(), SmallVec::<[Cell; 2]>::new());
        let pairs = state.cells.iter().zip(&other.cells);
        let alike =
            pairs.take_while(|(own, its)| own.key == its.key && own.value == its.value).count();
        let (mut theirs, mut has_changed) = (other.cells[alike..].iter().peekable(), false);
        let mut updates = SmallVec::<[(usize, Option<Value>); 4]>::new();
        let weights = [state.weight, other.weight];
        for at in alike..state.cells.len() + 1 {
            let own = state.cells.get(at);
            while let Some(cell) = theirs.next_if(|it| own.is_none_or(|own| it.key < own.key)) {
                let joined = self.join_absent(cell, state);
                lost.extend(
                    Some(cell.value)
                        .filter(|it| matches!(it, Value::Pointer(_)) && joined != Some(*it)),
                );
                has_changed |= joined.is_some();
                added.extend(joined.map(|value| Cell { value, ..*cell }));
            }
            let Some(own) = own else { break };
            let (joined, its) = match theirs.next_if(|it| it.key == own.key) {
                Some(its) if its.value == own.value => continue,
                Some(its) => (
                    self.join_cells(own, its.value, weights, widens)
                        .or_else(|| self.hole(own.key.location(), state)),
                    its.value,
                ),
                None => (self.join_absent(own, other), Value::Unknown),
            };
            if !matches!(joined, Some(Value::Pointer(_))) {
                lost.extend(
                    [own.value, its].into_iter().filter(|it| matches!(it, Value::Pointer(_))),
                );
            }
            has_changed |= joined.is_none_or(|it| says_less(it, own.value));
            updates.push((at, joined));
        }
        for (at, joined) in updates.into_iter().rev() {
            match joined {
                Some(value) => state.cells[at].value = value,
                None => _ = state.cells.remove(at),
            }
        }
        for Cell { key, value } in added {
            if !state.set(key.location(), key.aspect(), value) {
                lost.push(value);
                self.forget(self.locations[key.location()].root, state);
            }
        }
        lost.into_iter().for_each(|value| self.escape(value, state));
        state.relations.retain_mut(|relation| {
            let (orderings, cause) = other.relation(relation.operands);
            has_changed |= orderings & !relation.orderings != 0;
            relation.cause = if cause == relation.cause { cause } else { CauseId::NONE };
            relation.orderings |= orderings;
            relation.orderings != super::bounds::ANY
        });
        state.weight += other.weight;
        state.is_dubious &= other.is_dubious;
        state.blind_since = state.blind_since.max(other.blind_since);
        state.trail = self.history.merged(state.trail, other.trail);
        state.joined_at = state.trail;
        has_changed
    }

    /// What `location` needs so as not to seem to hold what is around it.
    fn hole(&self, location: Location, state: &State) -> Option<Value> {
        self.contents(self.locations[location].parent?, state).map(|_| Value::Unknown)
    }

    /// For a `cell` that the state `lacking` does not have.
    fn join_absent(&mut self, cell: &Cell, lacking: &State) -> Option<Value> {
        let location = cell.key.location();
        if cell.key.aspect() != Aspect::Contents {
            return None;
        }
        match (
            cell.value,
            self.locations[location].parent.and_then(|it| self.contents(it, lacking)),
        ) {
            (Value::Unset { cause, .. }, None)
                if self
                    .hazard(&Cell { value: Value::Unset { cause, is_certain: true }, ..*cell })
                    .is_some() =>
            {
                Some(Value::Unset { cause, is_certain: false })
            }
            (_, Some(_)) => Some(Value::Unknown),
            (_, None) => None,
        }
    }

    /// None if they have nothing in common.
    fn join_cells(
        &mut self,
        own: &Cell,
        its: Value,
        weights: [f64; 2],
        widens: bool,
    ) -> Option<Value> {
        let is_variable = self.locations.variable(own.key.location()).is_some()
            && self.locations.is_single(own.key.location());
        let joined = match (own.value, its) {
            (Value::Number(a), Value::Number(b)) => {
                let bounds = a.bounds.hull(b.bounds);
                if widens && !a.bounds.covers(bounds) {
                    return None;
                }
                let term = if a.term == b.term { a.term } else { Term::NONE };
                Value::Number(Number {
                    bounds,
                    term,
                    cause: a.cause.min(b.cause),
                    is_incidental: a.is_incidental || b.is_incidental || a.cause != b.cause,
                })
            }
            (Value::Pointer(a), Value::Pointer(b))
                if (a.identity, a.region) == (b.identity, b.region) =>
            {
                let offset = a.offset.hull(b.offset);
                let is_vague = a.is_vague || b.is_vague || widens && !a.offset.covers(offset);
                let cause = if a.cause == b.cause { a.cause } else { CauseId::NONE };
                Value::Pointer(Pointer {
                    offset: if is_vague { a.offset } else { offset },
                    is_vague,
                    cause,
                    may_be_null: a.may_be_null || b.may_be_null,
                    ..a
                })
            }
            (Value::Pointer(pointer), Value::Null { identity, .. })
            | (Value::Null { identity, .. }, Value::Pointer(pointer))
                if pointer.identity == identity
                    && pointer.is_at_start()
                    && pointer.region.is_none() =>
            {
                Value::Pointer(Pointer { may_be_null: true, cause: CauseId::NONE, ..pointer })
            }
            (Value::Null { identity, cause }, Value::Null { identity: other, cause: its }) => {
                let identity = if identity == other { identity } else { Symbol::NONE };
                Value::Null {
                    identity,
                    cause: if self.hazard(own).is_some() { cause.max(its) } else { CauseId::NONE },
                }
            }
            (Value::Unset { cause, is_certain }, Value::Unset { is_certain: other, .. }) => {
                Value::Unset { cause, is_certain: is_certain && other }
            }
            (Value::Unset { cause, .. }, _) | (_, Value::Unset { cause, .. }) if is_variable => {
                Value::Unset { cause, is_certain: false }
            }
            (Value::Unset { .. }, row @ Value::Row(_))
            | (row @ Value::Row(_), Value::Unset { .. }) => row,
            (Value::Status(a), Value::Status(b))
                if a.life == b.life && a.successor == b.successor =>
            {
                Value::Status(Status {
                    size: a.size.filter(|_| a.size == b.size),
                    is_unchecked: a.is_unchecked && b.is_unchecked,
                    rows: a.rows.max(b.rows),
                    has_predecessor: a.has_predecessor && b.has_predecessor,
                    has_one_holder: a.has_one_holder && b.has_one_holder,
                    ..a
                })
            }
            _ => return None,
        };
        if self.hazard(&Cell { value: joined, ..*own }).is_none() {
            return Some(joined);
        }
        Some(joined.caused_by(self.common_cause([own.value.cause(), its.cause()], weights)))
    }

    /// For one hazard that two states have.
    fn common_cause(&mut self, causes: [CauseId; 2], weights: [f64; 2]) -> CauseId {
        let [first, second] = causes.map(|it| self.history.get(it).and_then(|it| it.share));
        let share = match (first, second) {
            (None, None) => return causes[0].min(causes[1]),
            _ if first == second => return causes[0],
            _ => first.unwrap_or(weights[0]) + second.unwrap_or(weights[1]),
        };
        self.history.with_share(causes[0], share)
    }
}

/// Whether a join has lost anything that a later step could rely on.
fn says_less(joined: Value, old: Value) -> bool {
    match (joined, old) {
        (Value::Number(new), Value::Number(old)) => {
            !old.bounds.covers(new.bounds) || new.term != old.term
        }
        (Value::Pointer(new), Value::Pointer(old)) => {
            !old.offset.covers(new.offset)
                || (new.is_vague, new.may_be_null) != (old.is_vague, old.may_be_null)
        }
        (Value::Status(new), Value::Status(old))
            if matches!((new.rows, old.rows), (Rows::Owned(_), Rows::Owned(_))) =>
        {
            says_less(
                Value::Status(Status { rows: Rows::None, ..new }),
                Value::Status(Status { rows: Rows::None, ..old }),
            )
        }
        _ => joined.caused_by(CauseId::NONE) != old.caused_by(CauseId::NONE),
    }
}
