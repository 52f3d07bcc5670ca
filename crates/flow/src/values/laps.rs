//! Loops. Most settle in one pass, since the graph tells what a lap can change.
//!
//! At the start of a lap, each variable that the loop changes gets all the values that it can have
//! there: a counter its range, and any other nothing. The first lap is run by itself where it is
//! special, as when a variable is still unset. Memory settles by going round again.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bounds::{Bounds, EQUAL, GREATER, LESS, Support, mirrored};
use super::history::CauseId;
use super::locations::Location;
use super::state::{Aspect, State};
use super::unrolling::MOST_LAPS;
use super::value::{Life, Number, Pointer, Symbol, Term, Value};
use super::verdicts::Strength;
use super::{States, Values};
use crate::finding::{Event, Fault};
use crate::graph::{BlockId, Change, Graph, Loop, LoopId, VariableId};
use crate::scalar::Scalar;

/// The first lap of a loop that is inside more is not run by itself, since that doubles the work.
const DEEPEST_PEELED: usize = 2;
/// After so many passes all states are merged, and after twice as many nothing is kept.
const PATIENCE: u32 = 3;

pub(super) struct Laps {
    loops: Vec<Progress>,
    /// For the targets of a `goto` that leads back.
    labels: FxHashMap<BlockId, Progress>,
    /// The greatest value of each counter whose loop ends at a value that is not known.
    limits: FxHashMap<Symbol, Term>,
    /// Some loop may be worth [unrolling](super::unrolling).
    pub(super) has_short_loop: bool,
    pub(super) unrolls: bool,
}

#[derive(Default)]
struct Progress {
    passes: u32,
    unrolled: i128,
    /// The states that laps have been run on, without the variables that the loop changes.
    settled: States,
    /// Each counter, with its value before the first of those laps.
    counters: Option<Vec<(VariableId, Change, Value)>>,
    /// Of the states that entered the loop, and of those in the current pass.
    entry_weight: f64,
    lap_weight: f64,
}

impl Laps {
    pub(super) fn new(graph: &Graph<'_>) -> Laps {
        let loops = graph.loops.iter().map(|_| Progress::default()).collect();
        Laps {
            loops,
            labels: FxHashMap::default(),
            limits: FxHashMap::default(),
            has_short_loop: false,
            unrolls: false,
        }
    }

    pub(super) fn lap_weight(&self, each: LoopId) -> f64 {
        self.loops[each].lap_weight
    }

    /// What `number` is on the last lap, if it follows a counter.
    pub(super) fn greatest(&self, number: Number) -> Option<Term> {
        let limit = self
            .limits
            .get(&number.term.symbol)
            .filter(|_| number.bounds.high_support != Support::None)?;
        limit.times(number.term.scale.into())?.plus(number.term.offset.into())
    }
}

impl Values<'_> {
    pub(super) fn enter_loop(&mut self, each: LoopId, state: &State) {
        let Progress { passes, unrolled, .. } = self.laps.loops[each];
        let starts_over = (passes > 0 || unrolled > 0)
            && self.graph.loops[each].changes.is_some()
            && !self.is_hurried();
        if starts_over {
            self.laps.loops[each] = Progress::default();
        }
        self.laps.loops[each].entry_weight += state.weight;
    }

    pub(super) fn leave_loop(&mut self, id: LoopId, states: &mut States) {
        let (each, total) = (&self.graph.loops[id], states.iter().map(|it| it.weight).sum::<f64>());
        let entered = std::mem::take(&mut self.laps.loops[id].entry_weight);
        for state in states {
            if !each.can_abandon && entered > 0.0 {
                state.weight *= entered / total;
            }
            state.is_dubious = true;
            // Which lap was the last is not known.
            for cell in &mut state.cells {
                let variable = self.locations.variable(cell.key.location());
                if each
                    .changes
                    .as_ref()
                    .is_none_or(|all| all.iter().any(|it| Some(it.0) == variable))
                {
                    cell.value
                        .bounds_mut()
                        .into_iter()
                        .for_each(|bounds| *bounds = bounds.unsupported());
                    if let Value::Number(number) = &mut cell.value {
                        number.is_incidental = true;
                    }
                }
            }
        }
    }

    pub(super) fn revisit(&mut self, states: &mut States) {
        let mut progress = self.laps.labels.remove(&self.block).unwrap_or_default();
        self.settle(&mut progress, states);
        self.laps.labels.insert(self.block, progress);
    }

    pub(super) fn begin_lap(&mut self, id: LoopId, states: &mut States) {
        let (each, mut progress) =
            (&self.graph.loops[id], std::mem::take(&mut self.laps.loops[id]));
        match &each.changes {
            Some(_)
                if progress.passes == 0
                    && self.unroll(each, progress.unrolled, progress.entry_weight, states) =>
            {
                (progress.unrolled, self.epoch) = (progress.unrolled + 1, self.epoch + 1);
            }
            Some(_) if progress.passes == 0 && self.is_first_lap_special(each, states) => {
                (progress.passes, self.epoch) = (1, self.epoch + 1);
            }
            Some(changes) => {
                let mut counters = progress
                    .counters
                    .take()
                    .unwrap_or_else(|| self.counters(each, changes, states));
                if self.is_hurried() {
                    counters.clear();
                }
                states.iter_mut().for_each(|state| self.drop_changed(each, &counters, state));
                self.settle(&mut progress, states);
                states.iter_mut().for_each(|state| self.count(each, &counters, state));
                (progress.counters, self.epoch) = (Some(counters), self.epoch + 1);
            }
            None => self.settle(&mut progress, states),
        }
        if !states.is_empty() {
            progress.lap_weight = states.iter().map(|state| state.weight).sum();
        }
        self.laps.loops[id] = progress;
    }

    fn is_first_lap_special(&self, each: &Loop, states: &mut States) -> bool {
        states.iter_mut().for_each(|state| self.tidy(self.block, state));
        let is_changed = |variable: Option<VariableId>| {
            each.changes.iter().flatten().any(|it| Some(it.0) == variable)
                || each.touches_memory
                    && variable.is_some_and(|it| !self.graph.variables[it].is_private())
        };
        let mut cells = states.iter().flat_map(|state| &state.cells);
        each.tests_last && each.test.is_some()
            || each.depth <= DEEPEST_PEELED
                && cells.any(|cell| {
                    self.hazard(cell).is_some()
                        && is_changed(self.locations.variable(cell.key.location()))
                })
    }

    /// Leaves of `states` what must be run, because no earlier pass covers it.
    fn settle(&mut self, progress: &mut Progress, states: &mut States) {
        let (settled, mut changed) = (&mut progress.settled, SmallVec::<[usize; 4]>::new());
        let is_late = progress.passes >= PATIENCE || self.is_hurried();
        for mut state in std::mem::take(states) {
            self.tidy(self.block, &mut state);
            if progress.passes >= 2 * PATIENCE || self.is_hurried() {
                state.cells.clear();
                state.relations.clear();
            }
            let signature = self.signature(&state);
            let alike = settled.iter().position(|it| self.signature(it) == signature);
            let is_full = is_late && !settled.is_empty() || settled.len() == super::MOST_STATES;
            let at = alike.or(is_full.then_some(0)).unwrap_or(settled.len());
            if at == settled.len() {
                settled.push(state);
            } else if self.join(&mut settled[at], &state, true) {
                (settled[at].weight, settled[at].trail) = (state.weight, state.trail);
            } else {
                continue;
            }
            changed.extend(Some(at).filter(|at| !changed.contains(at)));
        }
        states.extend(changed.iter().map(|&at| settled[at].clone()));
        progress.passes += 1;
        self.epoch += 1;
    }

    fn counters(
        &self,
        each: &Loop,
        changes: &[(VariableId, Change)],
        states: &States,
    ) -> Vec<(VariableId, Change, Value)> {
        let start = |&(id, change): &(VariableId, Change)| {
            let variable = &self.graph.variables[id];
            if change == Change::Any
                || variable.is_volatile
                || each.touches_memory && !variable.is_private()
            {
                return None;
            }
            let mut starts =
                states.iter().map(|state| state.get(Location::of(id), Aspect::Contents).copied());
            let first = starts.next()??;
            let all = starts.try_fold(first, |all, next| match (all, next?) {
                (all, next) if all == next => Some(all),
                (Value::Number(a), Value::Number(b)) => {
                    Some(Value::Number(Number::within(a.bounds.hull(b.bounds))))
                }
                _ => None,
            })?;
            (all.bounds().is_some() && variable.scalar != Scalar::Floating)
                .then_some((id, change, all))
        };
        changes.iter().filter_map(start).collect()
    }

    fn drop_changed(
        &mut self,
        each: &Loop,
        counters: &[(VariableId, Change, Value)],
        state: &mut State,
    ) {
        for &(variable, _) in each.changes.iter().flatten() {
            let location = Location::of(variable);
            let Some(&value) = state.get(location, Aspect::Contents) else { continue };
            let is_hazard = match value {
                Value::Pointer(pointer) => self
                    .status_of(&pointer, state)
                    .is_some_and(|it| matches!(it.1.life, Life::Owned | Life::Freed)),
                // Which laps still lack it is not followed.
                Value::Unset { cause, .. } => {
                    state.set(location, Aspect::Contents, Value::Unset { cause, is_certain: false })
                }
                _ => false,
            };
            if counters.iter().any(|it| it.0 == variable) {
                state.remove(location, Aspect::Contents);
            } else if !is_hazard {
                state.remove(location, Aspect::Contents);
                self.escape(value, state);
            }
        }
        if each.touches_memory {
            for cell in &mut state.cells {
                let variable = self
                    .locations
                    .variable(cell.key.location())
                    .map(|it| &self.graph.variables[it]);
                if let Value::Unset { is_certain, .. } = &mut cell.value {
                    *is_certain &=
                        variable.is_none_or(|it| it.is_private() || it.scalar == Scalar::Other);
                }
            }
            self.drop_exposed(state, |_, _, cell| !matches!(cell.value, Value::Row(_)));
        }
    }

    /// Gives the counters their ranges, and all variables what the test says of them.
    fn count(&mut self, each: &Loop, counters: &[(VariableId, Change, Value)], state: &mut State) {
        let is_written = each.test.is_none_or(|test| test.is_written);
        let cause = each
            .condition
            .filter(|_| is_written)
            .map_or(CauseId::NONE, |it| self.history.cause(Event::Counted(it), state));
        for &(variable, change, start) in counters {
            let value = self.unbounded(variable, change, start).caused_by(cause);
            if !state.set(Location::of(variable), Aspect::Contents, value) {
                self.escape(value, state);
            }
        }
        let laps = each.test.and_then(|test| {
            self.verdicts.is_muted = true;
            let comparison = self.comparison_of(test, state);
            self.verdicts.is_muted = false;
            self.assume(&comparison, comparison.holds, cause, state);
            let (_, nodes) = self.graph.comparison_of(test)?;
            let side = |side: usize| {
                counters.iter().find(|it| self.graph.variable_in(nodes[side]) == Some(it.0))
            };
            match (side(0), side(1)) {
                (Some(counter), None) => {
                    self.guarded(each, counter, comparison.holds, comparison.operands[1], state)
                }
                (None, Some(counter)) => self.guarded(
                    each,
                    counter,
                    mirrored(comparison.holds),
                    comparison.operands[0],
                    state,
                ),
                _ => None,
            }
        });
        self.laps.has_short_loop |= match laps {
            Some((laps, _)) => laps < MOST_LAPS,
            None => {
                each.test.is_none() && counters.iter().any(|it| self.ends_soon(each, it.0, it.2))
            }
        };
        for &(variable, change, start) in counters {
            self.finish_counter(variable, change, start, laps, state);
        }
    }

    /// All values from `start` on.
    fn unbounded(&self, variable: VariableId, change: Change, start: Value) -> Value {
        let limits = match self.graph.variables[variable].scalar {
            Scalar::Pointer => Bounds::new(-(1 << 70), 1 << 70),
            scalar => Bounds::of(scalar),
        };
        let first = start.bounds().unwrap_or(limits);
        let support = |own| if first.constant().is_some() { Support::Reached } else { own };
        let bounds = match change.direction() {
            Change::Rises => {
                Bounds { low: first.low, low_support: support(first.low_support), ..limits }
            }
            _ => Bounds { high: first.high, high_support: support(first.high_support), ..limits },
        };
        match start {
            Value::Pointer(pointer) => Value::Pointer(Pointer { offset: bounds, ..pointer }),
            _ => {
                let term = Term::of(Symbol::derived((variable.into_raw().into_u32(), self.epoch)));
                let is_incidental = matches!(start, Value::Number(it) if it.is_incidental);
                Value::Number(Number { bounds, term, cause: CauseId::NONE, is_incidental })
            }
        }
    }

    /// For the counter that the test compares with `bound`. Returns how many laps follow the first, and
    /// how sure it is that the last is run.
    fn guarded(
        &mut self,
        each: &Loop,
        &(variable, change, start): &(VariableId, Change, Value),
        holds: u8,
        bound: Value,
        state: &mut State,
    ) -> Option<(i128, Support)> {
        let (Change::Step(step), location) = (change, Location::of(variable)) else { return None };
        let (mut value, step) = (*state.get(location, Aspect::Contents)?, i128::from(step));
        if let (Value::Number(counter), Value::Number(start), Value::Number(bound)) =
            (&mut value, start, bound)
        {
            let greatest = match step {
                1 if holds & GREATER == 0 => bound
                    .term
                    .plus(-i128::from(holds & EQUAL == 0))
                    .filter(|_| bound.constant().is_none()),
                _ if step < 0 => {
                    Some(start.term).filter(|it| it.is_some() && start.constant().is_none())
                }
                _ => None,
            };
            if let Some(greatest) = greatest {
                self.laps.limits.insert(counter.term.symbol, greatest);
                counter.bounds.high_support = counter.bounds.high_support.max(Support::Limit);
                state.set(location, Aspect::Contents, value);
            }
        }
        let is_comparable = match (value, bound) {
            (Value::Pointer(own), Value::Pointer(its)) => {
                (own.identity, own.region) == (its.identity, its.region)
            }
            (Value::Number(own), _) => {
                own.term.is_exact
                    && self.graph.variables[variable].scalar.wrap(bound.bounds()?.low)
                        == bound.bounds()?.low
            }
            _ => false,
        };
        let (first, end, now) = (
            start.bounds()?.constant()?,
            bound.bounds()?.constant().filter(|_| is_comparable)?,
            value.bounds()?,
        );
        let laps = match holds {
            _ if holds == LESS | GREATER && (end - first) % step == 0 => (end - first) / step - 1,
            _ if holds == LESS | GREATER => {
                self.check_stride(each, variable, step, state);
                return None;
            }
            _ if step > 0 && now.high <= end => (now.high - first) / step,
            _ if step < 0 && now.low >= end => (now.low - first) / step,
            _ => return None,
        };
        let after = first + (laps + 1) * step;
        let wraps = matches!(value, Value::Number(_))
            && self.graph.variables[variable].scalar.wrap(after) != after;
        let is_sure = !each.has_other_exit() && !each.has_second_test;
        (laps >= 0 && !wraps)
            .then_some((laps, if is_sure { Support::Reached } else { Support::Tested }))
    }

    /// For a counter that steps over the one value that would end its loop.
    fn check_stride(&mut self, each: &Loop, counter: VariableId, step: i128, state: &State) {
        // After wrapping around, an odd step gets to every value.
        let may_wrap = !self.graph.variables[counter].scalar.is_signed()
            || self.graph.variables[counter].scalar.bits() < 32;
        if let Some(test) = each.test.filter(|it| it.is_written && !may_wrap)
            && !each.has_other_exit()
            && !each.has_second_test
        {
            let fault = Fault::StepsOver { condition: test.expr, step };
            self.suspect(test.node, fault, CauseId::NONE, Strength::Certain, state);
        }
    }

    fn finish_counter(
        &self,
        variable: VariableId,
        change: Change,
        start: Value,
        laps: Option<(i128, Support)>,
        state: &mut State,
    ) {
        let (location, scalar) = (Location::of(variable), self.graph.variables[variable].scalar);
        let Some(mut value) = state.get(location, Aspect::Contents).copied() else { return };
        let Some(bounds) = value.bounds_mut() else { return };
        let limits = if scalar == Scalar::Pointer {
            Bounds::new(-(1 << 70), 1 << 70)
        } else {
            Bounds::of(scalar)
        };
        let step = if let Change::Step(step) = change { Some(i128::from(step)) } else { None };
        let first = start.bounds().and_then(Bounds::constant);
        match (first.zip(step), laps) {
            (Some((first, step)), Some((laps, support)))
                if limits.covers(Bounds::exactly(first + laps * step)) =>
            {
                let last = first + laps * step;
                *bounds = match step > 0 {
                    true => Bounds {
                        low: first,
                        high: last,
                        low_support: Support::Reached,
                        high_support: support,
                    },
                    false => Bounds {
                        low: last,
                        high: first,
                        low_support: support,
                        high_support: Support::Reached,
                    },
                };
            }
            // It would take a wide counter too long to wrap around, unless it is unsigned and falls.
            _ if scalar.bits() >= 32 && (limits.low < 0 || change.direction() == Change::Rises) => {
                return;
            }
            _ if step.is_some_and(|step| limits.covers(bounds.shifted(step))) => return,
            _ => {
                state.remove(location, Aspect::Contents);
                return;
            }
        }
        state.set(location, Aspect::Contents, value);
    }
}
