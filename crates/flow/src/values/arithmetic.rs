//! Operators and conversions, and the values that they must not be given.

use sema_hir::{BinaryOp, Expr, UnaryOp};

use super::Values;
use super::bounds::{Bounds, Support};
use super::history::CauseId;
use super::state::State;
use super::value::{Number, Pointer, Symbol, Term, Value};
use super::verdicts::Strength;
use crate::finding::{Event, Fault};
use crate::graph::{Node, NodeId, Operation};
use crate::scalar::Scalar;
use crate::summary::Demand;

/// Whole numbers up to this are exact in every floating type that is followed.
const EXACT_FLOAT: Bounds = Bounds::new(-2048, 2048);

impl Values<'_> {
    pub(super) fn unary(
        &mut self,
        id: NodeId,
        op: UnaryOp,
        operand: NodeId,
        state: &mut State,
    ) -> Value {
        if op == UnaryOp::Not {
            let comparison = self.against_zero(operand, state);
            return self.truth_value(&comparison, false, state);
        }
        let (number, scalar) = (self.number(operand, state), self.graph.nodes[id].scalar);
        let bounds = match op {
            _ if !scalar.is_integer() => return Value::Unknown,
            UnaryOp::Negate => number.bounds.negated(),
            UnaryOp::Complement => number.bounds.negated().shifted(-1).unsupported(),
            _ => number.constant().map_or(Bounds::new(0, 1), |it| Bounds::exactly(it & 1)),
        };
        let term = number
            .key()
            .filter(|_| op == UnaryOp::Odd)
            .map_or(Term::NONE, |it| Term::of(Symbol::derived(it)));
        self.fitted(id, Number { bounds, term, ..number }, op == UnaryOp::Negate, state)
    }

    #[inline(never)]
    pub(super) fn binary(
        &mut self,
        id: NodeId,
        op: BinaryOp,
        operands: [NodeId; 2],
        state: &mut State,
    ) -> Value {
        use BinaryOp::*;
        if op.is_comparison() {
            let comparison = self.comparison(id, op, operands, state);
            return self.truth_value(&comparison, true, state);
        }
        let scalar = self.graph.nodes[id].scalar;
        if self.graph.nodes[operands[0]].scalar == Scalar::Pointer {
            for operand in operands {
                self.evaluate(operand, state);
            }
            return Value::Unknown;
        }
        let (left, right) = (self.evaluate(operands[0], state), self.evaluate(operands[1], state));
        if self.is_in_test || op == BitAnd {
            [left, right].into_iter().for_each(|operand| self.note_test(operand, state));
        }
        // Most arithmetic has an operand of which nothing at all is known.
        if matches!(op, Add | Subtract | Multiply)
            && (matches!(left, Value::Unknown) || matches!(right, Value::Unknown))
        {
            return Value::Unknown;
        }
        let (left, right) =
            (left.as_number(scalar), right.as_number(self.graph.nodes[operands[1]].scalar));
        let is_fit = match op {
            Divide | Remainder => self.check_divisor(id, operands[1], right, state),
            ShiftLeft | ShiftRight => {
                self.check_count(id, operands[1], right, scalar.bits(), state)
            }
            _ => true,
        };
        if !is_fit || !scalar.is_integer() {
            return Value::Unknown;
        }
        let (a, b, are_independent) =
            (left.constant(), right.constant(), left.cause != right.cause);
        let (bounds, term) = match op {
            Add => (
                left.bounds.plus(right.bounds, are_independent),
                b.and_then(|b| left.term.plus(b)).or_else(|| right.term.plus(a?)),
            ),
            Subtract => (
                left.bounds.plus(right.bounds.negated(), are_independent),
                b.and_then(|b| left.term.plus(-b)),
            ),
            // Too large for the arithmetic of bounds.
            Multiply | ShiftLeft
                if !scalar.is_signed()
                    && let (Some(a), Some(b)) = (a, b) =>
            {
                let factor = if op == Multiply { b } else { 1 << b };
                (Bounds::exactly(scalar.wrap(a.wrapping_mul(factor))), None)
            }
            Multiply => (
                left.bounds.times(right.bounds),
                b.and_then(|b| left.term.times(b)).or_else(|| right.term.times(a?)),
            ),
            _ => (self.applied(op, [left, right], scalar), None),
        };
        let is_worth_a_name = bounds.constant().is_none()
            && (self.is_in_test || !matches!(op, Add | Subtract | Multiply));
        let term = term.or_else(|| {
            let keys = is_worth_a_name.then(|| left.key().zip(right.key()))??;
            Some(Term::of(Symbol::derived((op as u8, scalar.bits(), keys))))
        });
        let result = Number {
            bounds,
            term: term.unwrap_or(Term::NONE),
            cause: if a.is_some() && b.is_none() {
                right.cause.or(left.cause)
            } else {
                left.cause.or(right.cause)
            },
            is_incidental: left.is_incidental
                || right.is_incidental
                || a.zip(b).is_none() && !matches!(op, Add | Subtract),
        };
        self.fitted(id, result, op != ShiftLeft, state)
    }

    fn applied(&self, op: BinaryOp, [left, right]: [Number; 2], scalar: Scalar) -> Bounds {
        let bounds = left.bounds.apply(op, right.bounds).unwrap_or(Bounds::of(scalar));
        let is_random = || {
            left.bounds.high_support == Support::Reached
                && self
                    .history
                    .get(left.cause)
                    .is_some_and(|it| matches!(it.event, Event::Returned(_)))
                && left.term == Term::of(left.term.symbol)
        };
        match op == BinaryOp::Remainder && right.constant().is_some() && is_random() {
            true => {
                Bounds { low_support: Support::Reached, high_support: Support::Reached, ..bounds }
            }
            false => bounds,
        }
    }

    /// `exact` in the type of `id`.
    #[inline]
    fn fitted(&mut self, id: NodeId, exact: Number, may_overflow: bool, state: &State) -> Value {
        let Node { scalar, expr, .. } = self.graph.nodes[id];
        let limits = Bounds::of(scalar);
        if limits.covers(exact.bounds) {
            return Value::Number(exact);
        }
        let Bounds { low, high, low_support, high_support } = exact.bounds;
        if may_overflow && scalar.is_signed() && exact.is_telling() {
            let is_counted = |support| support == Support::Reached && self.is_counted(exact);
            let excess = match exact.constant() {
                Some(value) => Some((value, Strength::Certain)),
                None if high > limits.high && is_counted(high_support) => {
                    Some((high, Strength::Reached))
                }
                None => (low < limits.low && is_counted(low_support))
                    .then_some((low, Strength::Reached)),
            };
            if let Some((value, strength)) = excess {
                self.suspect(
                    id,
                    Fault::Overflow { operation: expr, value },
                    exact.cause,
                    strength,
                    state,
                );
                return Value::Unknown;
            }
        }
        if exact.constant().is_none() && !exact.term.is_some() {
            return Value::Unknown;
        }
        Value::Number(wrapped(exact, scalar, true))
    }

    fn is_counted(&self, number: Number) -> bool {
        self.history.get(number.cause).is_some_and(|it| matches!(it.event, Event::Counted(_)))
    }

    /// The checker reports what is wrong with a constant of C.
    fn is_checked_already(&self, operand: NodeId) -> bool {
        let node = &self.graph.nodes[operand];
        self.source.has.full_grammar && self.source.folded(node.expr).is_some()
    }

    /// `at` is the division, or a call that makes it.
    pub(super) fn check_divisor(
        &mut self,
        at: NodeId,
        operand: NodeId,
        divisor: Number,
        state: &State,
    ) -> bool {
        self.record_demand(divisor, Demand::Divisor, state);
        let (Bounds { low, high, low_support, high_support }, node) =
            (divisor.bounds, self.graph.nodes[operand]);
        let strength = match divisor.constant() {
            Some(0) => Strength::Certain,
            _ if low == 0 && low_support == Support::Reached
                || high == 0 && high_support == Support::Reached =>
            {
                Strength::Reached
            }
            _ => return true,
        };
        let is_call = matches!(self.graph.nodes[at].operation, Operation::Call(_));
        // `1.0 / 0.0` is how infinity is written in C.
        let is_meant = self.source.has.full_grammar
            && matches!(self.source.body.exprs[node.expr], Expr::Float(..));
        if divisor.is_telling() && !is_meant && (is_call || !self.is_checked_already(operand)) {
            self.suspect(
                at,
                Fault::DivisionByZero { divisor: node.expr },
                divisor.cause,
                strength,
                state,
            );
        }
        strength != Strength::Certain
    }

    pub(super) fn check_count(
        &mut self,
        at: NodeId,
        operand: NodeId,
        count: Number,
        bits: u8,
        state: &State,
    ) -> bool {
        self.record_demand(count, Demand::ShiftCount { bits }, state);
        let allowed = Bounds::new(0, i128::from(bits) - 1);
        let is_call = matches!(self.graph.nodes[at].operation, Operation::Call(_));
        if let Some((value, strength)) = super::checks::excess(count.bounds, allowed, 1)
            && count.is_telling()
            && (is_call || !self.is_checked_already(operand))
            && (is_call || self.graph.nodes[at].scalar != Scalar::Other)
        {
            let fault = Fault::ShiftCount { count: self.graph.nodes[operand].expr, value, bits };
            self.suspect(at, fault, count.cause, strength, state);
        }
        count.constant().is_none() || allowed.covers(count.bounds)
    }

    pub(super) fn advance(&mut self, pointer: Value, steps: Number, stride: i64) -> Value {
        const FARTHEST: Bounds = Bounds::new(-(1 << 100), 1 << 100);
        let Value::Pointer(pointer) = pointer else {
            let is_near = steps.constant().is_some_and(|it| it.abs() <= 16);
            return if is_near && pointer.cause() != CauseId::NONE {
                pointer
            } else {
                Value::Unknown
            };
        };
        let bytes = match steps.bounds.times(Bounds::exactly(stride.unsigned_abs().into())) {
            bytes if stride < 0 => bytes.negated(),
            bytes => bytes,
        };
        let offset = pointer.offset.plus(bytes, pointer.cause != steps.cause);
        // An unsigned number that large is a way to go back.
        let is_vague = pointer.is_vague
            || stride == 0
            || steps.constant().is_some_and(|it| it > i64::MAX.into())
            || !FARTHEST.covers(offset);
        let offset = if is_vague { Bounds::exactly(0) } else { offset };
        let cause = if steps.constant().is_some() && pointer.offset.constant().is_none() {
            pointer.cause
        } else {
            if pointer.region.is_some() { steps.cause.or(pointer.cause) } else { steps.cause }
        };
        Value::Pointer(Pointer { offset, is_vague, cause, ..pointer })
    }

    pub(super) fn convert(
        &mut self,
        id: NodeId,
        operand: NodeId,
        is_stored: bool,
        state: &mut State,
    ) -> Value {
        let (from, to) = (self.graph.nodes[operand].scalar, self.graph.nodes[id].scalar);
        if to == Scalar::Truth {
            let comparison = self.against_zero(operand, state);
            return self.truth_value(&comparison, true, state);
        }
        let value = self.evaluate(operand, state);
        let number = value.as_number(from);
        match to {
            _ if from == Scalar::Pointer => {
                self.escape(value, state);
                Value::Unknown
            }
            Scalar::Pointer if number.constant() == Some(0) => {
                Value::Null { identity: Symbol::NONE, cause: number.cause }
            }
            Scalar::Floating
                if number.constant().is_some() && EXACT_FLOAT.covers(number.bounds) =>
            {
                Value::Number(Number { term: Term::NONE, ..number })
            }
            Scalar::Integer { .. } if from.is_integer() || number.constant().is_some() => {
                if Bounds::of(to).covers(number.bounds) {
                    return Value::Number(number);
                }
                if is_stored {
                    self.check_stored(id, number, state);
                }
                Value::Number(wrapped(number, to, to.bits() >= from.bits()))
            }
            _ => Value::Unknown,
        }
    }

    /// For a number that its new type does not hold.
    fn check_stored(&mut self, id: NodeId, number: Number, state: &State) {
        let Node { scalar, expr, .. } = self.graph.nodes[id];
        let Some(value) = number.constant().filter(|_| number.is_telling()) else { return };
        let keeps_bits = (-(1 << (scalar.bits() - 1))..1 << scalar.bits()).contains(&value);
        // `unsigned all = -1` and `char high = 0xff` are written for their bits.
        let is_pattern = keeps_bits && (self.source.folded(expr).is_some() || number.is_incidental);
        let is_round_trip =
            value > i64::MAX.into() && scalar.wrap(value) == i128::from(value as i64);
        if !is_pattern && !is_round_trip {
            let fault = Fault::LostValue { expr, value, stored: scalar.wrap(value) };
            self.suspect(id, fault, number.cause, Strength::Certain, state);
        }
    }
}

/// `exact` in a type that may not hold it.
fn wrapped(exact: Number, scalar: Scalar, keeps_term: bool) -> Number {
    if let Some(value) = exact.constant() {
        return Number { bounds: Bounds::exactly(scalar.wrap(value)), term: Term::NONE, ..exact };
    }
    let mut any = Number::any(scalar);
    if keeps_term && exact.term.is_some() {
        any.term = Term { is_exact: false, ..exact.term };
        if exact.bounds.high_support == Support::Limit {
            (any.bounds.high_support, any.cause) = (Support::Limit, exact.cause);
        }
    }
    any
}
