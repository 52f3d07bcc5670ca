//! Comparisons, and what a state decides of them.

use sema_hir::BinaryOp;

use super::Values;
use super::bounds::{ANY, Bounds, EQUAL, GREATER, LESS, Orderings, Support, orderings_of};
use super::history::CauseId;
use super::state::State;
use super::value::{Number, Pointer, Value};
use crate::finding::{Event, Fault};
use crate::graph::{NodeId, Operation, Test};
use crate::scalar::Scalar;

pub(super) struct Comparison {
    /// Those for which it is true.
    pub(super) holds: Orderings,
    pub(super) operands: [Value; 2],
    /// Of the left operand.
    pub(super) node: NodeId,
}

/// An outcome that the state leaves no choice about.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub(super) holds: bool,
    /// None unless the test is worth a warning.
    pub(super) cause: CauseId,
}

impl Values<'_> {
    pub(super) fn comparison(
        &mut self,
        id: NodeId,
        op: BinaryOp,
        nodes: [NodeId; 2],
        state: &mut State,
    ) -> Comparison {
        let operands = [self.operand(id, nodes[0], state), self.operand(id, nodes[1], state)];
        operands.into_iter().for_each(|operand| self.note_test(operand, state));
        Comparison { holds: orderings_of(op), operands, node: nodes[0] }
    }

    /// Also looks for a signed operand that the comparison takes as unsigned.
    #[inline]
    fn operand(&mut self, comparison: NodeId, id: NodeId, state: &mut State) -> Value {
        let (value, node) = (self.borrow(id, state), self.graph.nodes[id]);
        if let Operation::Convert { operand, .. } = node.operation
            && matches!(node.scalar, Scalar::Integer { is_signed: false, .. })
            && self.graph.nodes[operand].scalar.is_signed()
            && self.graph.nodes[operand].expr == node.expr
            && self.source.conversion(node.expr).is_some()
            && let Operation::Binary(op, ..) = self.graph.nodes[comparison].operation
            && let Value::Number(number) = value
            && number.bounds.high > node.scalar.limits().1 / 2
            && self.source.folded(node.expr).is_none()
        {
            let fault = Fault::SignComparison {
                comparison: self.graph.nodes[comparison].expr,
                signed: node.expr,
            };
            let is_certain =
                number.constant().is_some() && !matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
            self.suspect(comparison, fault, number.cause, is_certain.into(), state);
        }
        if matches!(value, Value::Unknown) && node.scalar.is_integer() {
            Value::Number(Number::any(node.scalar))
        } else {
            value
        }
    }

    pub(super) fn against_zero(&mut self, node: NodeId, state: &mut State) -> Comparison {
        let scalar = self.graph.nodes[node].scalar;
        let zero =
            if scalar == Scalar::Pointer { Value::NULL } else { Value::Number(Number::exactly(0)) };
        let value = self.borrow(node, state);
        self.note_test(value, state);
        Comparison { holds: LESS | GREATER, operands: [value, zero], node }
    }

    /// As the condition is written, with its `!`.
    pub(super) fn comparison_of(&mut self, test: Test, state: &mut State) -> Comparison {
        self.is_in_test = true;
        let comparison = match self.graph.nodes[test.node].operation {
            Operation::Binary(op, left, right) if op.is_comparison() => {
                self.comparison(test.node, op, [left, right], state)
            }
            _ => self.against_zero(test.node, state),
        };
        self.is_in_test = false;
        Comparison {
            holds: if test.is_negated { ANY ^ comparison.holds } else { comparison.holds },
            ..comparison
        }
    }

    /// 1 if the outcome is `wanted`, and else 0.
    pub(super) fn truth_value(
        &mut self,
        comparison: &Comparison,
        wanted: bool,
        state: &mut State,
    ) -> Value {
        let decided = self.decide(comparison, state).map(|it| i128::from(it.holds == wanted));
        // What is done with the answer is not followed, so the pointer cannot be either.
        if decided.is_none()
            && let [Value::Pointer(pointer), Value::Null { .. }] = comparison.operands
        {
            self.hand_over(Value::Pointer(pointer), state);
        }
        let bounds = decided.map_or(Bounds::new(0, 1), Bounds::exactly);
        Value::Number(Number { is_incidental: true, ..Number::within(bounds) })
    }

    pub(super) fn decide(&self, comparison: &Comparison, state: &State) -> Option<Decision> {
        let is_decided = |possible: Orderings| {
            possible & comparison.holds == 0 || possible & !comparison.holds == 0
        };
        let (possible, cause) = match comparison.operands {
            [Value::Number(left), Value::Number(right)] => {
                let by_bounds = left.bounds.orderings(right.bounds);
                match left
                    .term
                    .minus(right.term)
                    .filter(|_| left.term.is_exact && right.term.is_exact)
                {
                    _ if is_decided(by_bounds) => (by_bounds, self.telling_cause(left, right)),
                    Some(difference) => {
                        (Bounds::exactly(difference).orderings(Bounds::exactly(0)), CauseId::NONE)
                    }
                    None if state.relations.is_empty() => return None,
                    None => {
                        let (related, cause) = state.relation([left.key()?, right.key()?]);
                        (by_bounds & related, cause)
                    }
                }
            }
            [Value::Null { cause, .. }, Value::Null { cause: other, .. }] => {
                (EQUAL, cause.or(other))
            }
            [Value::Pointer(pointer), Value::Null { cause: CauseId::NONE, .. }]
                if !pointer.may_be_null =>
            {
                (GREATER, pointer.cause)
            }
            [Value::Pointer(pointer), Value::Null { .. }] if !pointer.may_be_null => {
                (GREATER, CauseId::NONE)
            }
            [Value::Null { .. }, Value::Pointer(pointer)] if !pointer.may_be_null => {
                (LESS, CauseId::NONE)
            }
            [Value::Pointer(left), Value::Pointer(right)] => {
                (self.pointer_orderings(&left, &right, state), CauseId::NONE)
            }
            _ => return None,
        };
        is_decided(possible).then_some(Decision { holds: possible & comparison.holds != 0, cause })
    }

    /// Why the bounds decide, unless the types alone would, or a macro has a part in it.
    fn telling_cause(&self, left: Number, right: Number) -> CauseId {
        let is_assigned = |it: Number| {
            self.history
                .get(it.cause)
                .is_some_and(|it| !matches!(it.event, Event::Tested(..) | Event::Switched(..)))
        };
        let (subject, other) =
            if left.cause == CauseId::NONE { (right, left) } else { (left, right) };
        let Bounds { low, high, low_support, high_support } = subject.bounds;
        let (deciding, excluded) = if high <= other.bounds.low && low < other.bounds.low {
            (high_support, GREATER)
        } else {
            (low_support, LESS)
        };
        // How a range relates to a named limit may differ on another machine.
        let is_of_range = subject.constant().is_none()
            && (deciding < Support::Tested
                || other.is_incidental && other.constant().is_none_or(|it| it > 0));
        let is_excused = subject.is_incidental
            || is_of_range
            || other.is_incidental && (is_assigned(subject) || other.cause != CauseId::NONE)
            || other.constant().is_none() && other.cause == CauseId::NONE;
        match subject.constant() {
            _ if is_excused => CauseId::NONE,
            Some(_) => subject.cause,
            None => self.history.excluding(excluded, subject.cause),
        }
    }

    fn pointer_orderings(&self, left: &Pointer, right: &Pointer, state: &State) -> Orderings {
        if left.identity == right.identity {
            let is_comparable = left.region == right.region && !left.is_vague && !right.is_vague;
            return if is_comparable { left.offset.orderings(right.offset) } else { ANY };
        }
        let root = |pointer: &Pointer| self.locations.root_of(pointer);
        let is_unique = |it: &Pointer| {
            root(it).is_some_and(|it| !self.is_exposed(it, state)) && it.is_at_start()
        };
        let is_variable =
            |it: &Pointer| root(it).is_some_and(|it| self.locations.variable(it).is_some());
        let is_allocated =
            |it: &Pointer| self.status_of(it, state).is_some_and(|it| it.1.size.is_some());
        let are_apart = is_unique(left)
            || is_unique(right)
            || is_variable(left) && is_allocated(right)
            || is_allocated(left) && is_variable(right);
        if are_apart && !(left.may_be_null && right.may_be_null) { LESS | GREATER } else { ANY }
    }
}
