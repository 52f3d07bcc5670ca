//! Branches, and what each outcome tells a state.

use sema_hir::Expr;

use super::Values;
use super::bounds::{ANY, Bounds, EQUAL, GREATER, LESS, Orderings, Support, mirrored};
use super::comparisons::{Comparison, Decision};
use super::history::CauseId;
use super::locations::Location;
use super::state::{Aspect, Relation, State};
use super::value::{Life, Number, Pointer, Status, Symbol, Value};
use super::verdicts::Strength;
use crate::finding::Event;
use crate::graph::{BlockId, Case, Default, NodeId, Operation, Test};
use crate::scalar::Scalar;

/// The weight of the side on which an allocation has failed, which hardly depends on anything.
const RARE: f64 = 1e-12;

impl Values<'_> {
    pub(super) fn note_checked(&self, pointer: &Pointer, state: &mut State) {
        if let Some((root, status)) = self.status_of(pointer, state).filter(|it| it.1.is_unchecked)
        {
            state.set_status(root, Status { is_unchecked: false, ..status });
        }
    }

    pub(super) fn branch(
        &mut self,
        test: Test,
        targets: [BlockId; 2],
        mut state: State,
        outgoing: &mut Vec<(BlockId, State)>,
    ) {
        let comparison = self.comparison_of(test, &mut state);
        let decision = self.decide(&comparison, &state);
        self.tally(decision);
        state.is_dubious = false;
        if let Some(Decision { holds, .. }) = decision {
            return outgoing.push((targets[usize::from(!holds)], state));
        }
        if self.graph.blocks[self.block].within.is_some() {
            self.distrust_sums(test.node, false, &mut state);
        }
        let is_allocation = matches!(comparison.operands, [Value::Pointer(pointer), Value::Null { .. }]
            if self.status_of(&pointer, &state).is_some_and(|it| it.1.is_unchecked));
        let may_be_complement = self.retests_fraction(test, &comparison, &state);
        for (mut state, outcome) in [(state.clone(), true), (state, false)] {
            state.is_dubious = may_be_complement && !outcome;
            let (orderings, event) = (
                if outcome { comparison.holds } else { ANY ^ comparison.holds },
                Event::Tested(test.expr, outcome),
            );
            state.weight *= match (is_allocation, orderings == EQUAL) {
                (false, _) => 0.5,
                (true, true) => RARE,
                (true, false) => 1.0,
            };
            state.trail = self.history.decide(state.trail, event);
            let cause =
                if test.is_written { self.history.cause(event, &state) } else { CauseId::NONE };
            self.assume(&comparison, orderings, cause, &mut state);
            outgoing.push((targets[usize::from(!outcome)], state));
        }
    }

    /// Fractions are not followed, so nothing tells whether `x < 0.5` is all that `x >= 0.5` has left.
    fn retests_fraction(&self, test: Test, comparison: &Comparison, state: &State) -> bool {
        let body = self.source.body;
        let subject = |test| {
            let Expr::Binary { left, right, .. } = body.exprs[test] else { return None };
            let is_constant = matches!(body.exprs[left], Expr::Integer(..) | Expr::Float(..));
            let subject = if is_constant { right } else { left };
            self.source.ty(subject).as_floating().map(|_| body.as_name(subject))
        };
        self.graph.nodes[comparison.node].scalar == Scalar::Floating
            && matches!(self.history.last_decision(state.trail), Some(Event::Tested(earlier, false))
                if subject(earlier).is_some_and(|it| Some(it) == subject(test.expr)))
    }

    /// A test of `i + j` may keep either counter from its end.
    fn distrust_sums(&self, node: NodeId, is_in_sum: bool, state: &mut State) {
        let is_constant =
            |it: NodeId| matches!(self.graph.nodes[it].operation, Operation::Constant { .. });
        match self.graph.nodes[node].operation {
            Operation::Binary(op, left, right) => {
                let is_sum = !op.is_comparison() && !is_constant(left) && !is_constant(right);
                [left, right]
                    .into_iter()
                    .for_each(|it| self.distrust_sums(it, is_in_sum || is_sum, state));
            }
            Operation::Unary(_, operand) | Operation::Convert { operand, .. } => {
                self.distrust_sums(operand, is_in_sum, state)
            }
            Operation::Read(variable) if is_in_sum => {
                if let Some(&Value::Number(number)) =
                    state.get(Location::of(variable), Aspect::Contents)
                {
                    withdraw_support(number, state);
                }
            }
            _ => {}
        }
    }

    pub(super) fn assume(
        &mut self,
        comparison: &Comparison,
        orderings: Orderings,
        cause: CauseId,
        state: &mut State,
    ) {
        match comparison.operands {
            [Value::Number(left), Value::Number(right)]
                if self.graph.nodes[comparison.node].scalar.is_integer() =>
            {
                match (left.constant(), right.constant()) {
                    (None, Some(_)) => self.history.note_narrowing(cause, orderings, left.cause),
                    (Some(_), None) => {
                        self.history.note_narrowing(cause, mirrored(orderings), right.cause)
                    }
                    _ => {}
                }
                let says_all = narrow(left, orderings, right.bounds, cause, state)
                    | narrow(right, mirrored(orderings), left.bounds, cause, state);
                let has_constant = left.constant().or(right.constant()).is_some();
                if !(says_all && has_constant)
                    && let Some((first, second)) = left.key().zip(right.key())
                {
                    state.relate(Relation { operands: [first, second], orderings, cause });
                }
            }
            [Value::Pointer(pointer), null @ Value::Null { .. }]
            | [null @ Value::Null { .. }, Value::Pointer(pointer)] => {
                // A variable that happens to be null does not show that the other may be.
                let cause = if null == Value::NULL { cause } else { CauseId::NONE };
                self.note_checked(&pointer, state);
                match orderings {
                    _ if !pointer.is_at_start() || pointer.region.is_some() => {}
                    EQUAL => self.assume_null(&pointer, cause, state),
                    _ if orderings & EQUAL == 0 => {
                        self.assume_not_null(pointer.identity, cause, state)
                    }
                    _ => {}
                }
            }
            [Value::Pointer(left), Value::Pointer(right)] => {
                [left, right].iter().for_each(|pointer| self.note_checked(pointer, state));
                if let Operation::Read(variable) = self.graph.nodes[comparison.node].operation
                    && (left.identity, left.region) == (right.identity, right.region)
                    && !left.is_vague
                    && !right.is_vague
                    && state.get(Location::of(variable), Aspect::Contents)
                        == Some(&Value::Pointer(left))
                {
                    // An offset moves by whole elements, so only a loop can tell where it ends.
                    let offset = left.offset.narrowed(orderings, right.offset, Support::None);
                    state.set(
                        Location::of(variable),
                        Aspect::Contents,
                        Value::Pointer(Pointer { offset, ..left }),
                    );
                } else if orderings == EQUAL {
                    // From here on, either may stand for the other.
                    comparison.operands.into_iter().for_each(|pointer| self.escape(pointer, state));
                }
            }
            // It may be compared with a pointer that is null.
            [Value::Pointer(pointer), _] | [_, Value::Pointer(pointer)] => {
                self.note_checked(&pointer, state)
            }
            _ => {}
        }
    }

    pub(super) fn assume_not_null(&self, identity: Symbol, cause: CauseId, state: &mut State) {
        for cell in &mut state.cells {
            if let Value::Pointer(pointer) = &mut cell.value
                && pointer.identity == identity
            {
                pointer.may_be_null = false;
                pointer.cause = if pointer.is_at_start() { cause } else { pointer.cause };
            }
        }
    }

    fn assume_null(&mut self, pointer: &Pointer, cause: CauseId, state: &mut State) {
        let identity = pointer.identity;
        if let Some(root) = self.locations.root_of(pointer) {
            self.clear(root, state);
            // A `realloc` that fails leaves the old block as it was.
            if let Some(Value::Status(Status { has_predecessor: true, cause, .. })) =
                state.remove(root, Aspect::Status)
                && let Some(Event::Allocated(call)) = self.history.get(cause).map(|it| it.event)
            {
                let old = state
                    .cells
                    .iter()
                    .find(|it| matches!(it.value, Value::Status(it) if it.successor == identity));
                let old = old.map_or(root, |cell| cell.key.location());
                let cause = self.history.cause(Event::NotResized(call), state);
                state.set_status(old, Status::new(Life::Owned, cause));
            }
        }
        state.cells.retain_mut(|cell| {
            match cell.value {
                Value::Pointer(it) if it.identity == identity => {
                    let is_same = it.is_at_start() && it.region.is_none();
                    cell.value =
                        if is_same { Value::Null { identity, cause } } else { Value::Unknown };
                }
                Value::Status(status) if status.life == Life::Freed => {
                    return status.successor != identity;
                }
                _ => {}
            }
            true
        });
    }

    pub(super) fn switch(
        &mut self,
        node: NodeId,
        cases: &[Case],
        default: (BlockId, Default),
        mut state: State,
        outgoing: &mut Vec<(BlockId, State)>,
    ) {
        let (number, expr) = (self.number(node, &mut state), self.graph.nodes[node].expr);
        self.note_test(Value::Number(number), &mut state);
        let bounds_of = |case: &Case| case.values.map(|(first, last)| Bounds::new(first, last));
        let possible = cases.iter().filter(|case| {
            bounds_of(case).is_none_or(|it| it.orderings(number.bounds) & EQUAL != 0)
        });
        let covered: i128 = possible
            .clone()
            .filter_map(bounds_of)
            .map(|it| {
                let shared = it.narrowed(EQUAL, number.bounds, Support::None);
                shared.high - shared.low + 1
            })
            .sum();
        let has_default = covered <= number.bounds.high - number.bounds.low;
        state.weight /= (possible.clone().count() + usize::from(has_default)).max(1) as f64;
        state.is_dubious = false;
        self.work += cases.len();
        let ways = possible.map(|case| (case.to, case.stmt, bounds_of(case)));
        for (to, stmt, bounds) in ways.chain(has_default.then_some((default.0, None, None))) {
            let (mut state, event) = (state.clone(), Event::Switched(expr, stmt));
            if number.constant().is_none() {
                state.trail = self.history.decide(state.trail, event);
            }
            let is_written = stmt.is_some_and(|it| !self.source.body.stmt_styles[it].is_expanded());
            let cause = if is_written { self.history.cause(event, &state) } else { CauseId::NONE };
            match bounds {
                Some(bounds) => _ = narrow(number, EQUAL, bounds, cause, &mut state),
                None => withdraw_support(number, &mut state),
            }
            state.is_dubious = stmt.is_none()
                && (default.1 != Default::Written || self.source.ty(expr).tag().is_some());
            outgoing.push((to, state));
        }
    }
}

impl From<bool> for Strength {
    fn from(is_certain: bool) -> Strength {
        if is_certain { Strength::Certain } else { Strength::Doubtful }
    }
}

/// Tells every copy of `number` how it compares with `other`. Returns whether the bounds can say that.
fn narrow(
    number: Number,
    orderings: Orderings,
    other: Bounds,
    cause: CauseId,
    state: &mut State,
) -> bool {
    if number.constant().is_some() || !number.term.is_some() && number.cause == CauseId::NONE {
        return false;
    }
    let bounds = number.bounds.narrowed(
        orderings,
        other,
        if cause == CauseId::NONE { Support::None } else { Support::Tested },
    );
    let (moves, mut is_held) = (!bounds.has_same_ends(number.bounds), false);
    for cell in state.cells.iter_mut().filter(|_| number.term.is_exact) {
        if let Value::Number(copy) = &mut cell.value
            && copy.term.is_exact
            && let Some(difference) = copy.term.minus(number.term)
            && copy.bounds.orderings(bounds.shifted(difference)) & EQUAL != 0
        {
            (copy.bounds, is_held) = (bounds.shifted(difference), true);
            if moves {
                copy.is_incidental = cause == CauseId::NONE
                    || other.constant().is_none()
                    || number.is_incidental && bounds.constant().is_none();
                copy.cause = cause;
            }
        }
    }
    if !is_held {
        withdraw_support(number, state);
    }
    is_held && (moves || orderings != LESS | GREATER)
}

/// A test that cannot be followed back may keep the values behind `number` from their ends.
fn withdraw_support(number: Number, state: &mut State) {
    for cell in &mut state.cells {
        let is_behind = matches!(cell.value, Value::Number(it) if number.term.is_some() && it.term.symbol == number.term.symbol);
        if is_behind || number.cause != CauseId::NONE && cell.value.cause() == number.cause {
            cell.value.bounds_mut().into_iter().for_each(|bounds| *bounds = bounds.unsupported());
        }
    }
}
