//! The range that a loop takes each counter through.

use super::bounds::{Bounds, EQUAL, GREATER, LESS, Support, mirrored};
use super::history::CauseId;
use super::locations::Location;
use super::state::{Aspect, State};
use super::unrolling::MOST_LAPS;
use super::value::{Number, Pointer, Symbol, Term, Value};
use super::verdicts::Strength;
use super::{States, Values};
use crate::finding::{Event, Fault};
use crate::graph::{Change, Loop, VariableId};
use crate::scalar::Scalar;

impl Values<'_> {
    pub(super) fn counters(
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

    /// Gives the counters their ranges, and all variables what the test says of them.
    pub(super) fn count(
        &mut self,
        each: &Loop,
        counters: &[(VariableId, Change, Value)],
        state: &mut State,
    ) {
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
        let limits = counter_limits(self.graph.variables[variable].scalar);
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
        let limits = counter_limits(scalar);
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

/// A pointer counts by its offset, which may be negative.
fn counter_limits(scalar: Scalar) -> Bounds {
    match scalar {
        Scalar::Pointer => Bounds::new(-(1 << 70), 1 << 70),
        _ => Bounds::of(scalar),
    }
}
