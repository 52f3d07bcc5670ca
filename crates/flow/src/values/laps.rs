//! Loops. Most settle in one pass, since the graph tells what a lap can change.
//!
//! At the start of a lap, each variable that the loop changes gets all the values that it can have
//! there: a counter its range, and any other nothing. The first lap is run by itself where it is
//! special, as when a variable is still unset. Memory settles by going round again.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bounds::Support;
use super::locations::Location;
use super::state::{Aspect, State};
use super::value::{Life, Number, Symbol, Term, Value};
use super::{States, Values};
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
    pub(super) limits: FxHashMap<Symbol, Term>,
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
                settled[at].joined_at = state.trail;
            } else {
                continue;
            }
            changed.extend(Some(at).filter(|at| !changed.contains(at)));
        }
        states.extend(changed.iter().map(|&at| settled[at].clone()));
        progress.passes += 1;
        self.epoch += 1;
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
}
