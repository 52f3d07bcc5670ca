//! Calls, and what a function may do of which only attributes are known.

use sema_target::Outcome;
use smallvec::SmallVec;

use super::Values;
use super::state::State;
use super::value::{Life, Number, Status, Term, Value};
use crate::graph::{Access, Call, NodeId};
use crate::scalar::Scalar;

pub(super) type Arguments = SmallVec<[(NodeId, Value); 4]>;

pub(super) fn returns_twice(call: &Call<'_>) -> bool {
    call.callee.contract.returns_twice
        || call.callee.library.is_some_and(|it| it.outcome == Outcome::ReturnsTwice)
}

impl Values<'_> {
    pub(super) fn call(&mut self, id: NodeId, call: &Call<'_>, state: &mut State) -> Value {
        let nodes = &self.graph.arguments[call.arguments.clone()];
        let mut arguments =
            Arguments::from_iter(nodes.iter().map(|&node| (node, self.evaluate(node, state))));
        if let Some(function) = call.callee.library {
            return self.library_call(id, function, &arguments, state);
        }
        for (position, (node, value)) in arguments.iter_mut().enumerate() {
            let expr = self.graph.nodes[*node].expr;
            // A pointer to `void` may be passed only to be printed or looked up.
            let is_typed = || {
                self.source
                    .conversion(expr)
                    .unwrap_or(self.source.ty(expr))
                    .pointee()
                    .is_some_and(|it| !it.is_void())
            };
            let is_freed = call
                .summary
                .and_then(|it| it.parameters.get(position))
                .is_some_and(|it| it.is_freed);
            match *value {
                Value::Null { .. }
                    if call.callee.contract.forbids_null(position) && position < call.declared =>
                {
                    *value = self.check_pointer(id, *node, *value, Access::Read, state);
                }
                Value::Pointer(pointer) if position < call.declared && !is_freed && is_typed() => {
                    _ = self.check_alive(id, expr, &pointer, state)
                }
                _ => {}
            }
        }
        if self.has_objects {
            for cell in &mut state.cells {
                if let Value::Status(status) = &mut cell.value {
                    status.has_one_holder = false;
                }
            }
        }
        match call.summary {
            Some(summary) => self.summarized_call(id, call, summary, arguments, state),
            None => self.unknown_call(id, call, &arguments, state),
        }
    }

    /// It may test the pointer, keep it, and write through it.
    pub(super) fn hand_over(&mut self, value: Value, state: &mut State) {
        if let Value::Pointer(pointer) = value {
            self.note_checked(&pointer, state);
            self.escape(value, state);
        }
    }

    fn unknown_call(
        &mut self,
        id: NodeId,
        call: &Call<'_>,
        arguments: &Arguments,
        state: &mut State,
    ) -> Value {
        let (contract, scalar) = (call.callee.contract, self.graph.nodes[id].scalar);
        arguments.iter().for_each(|&(_, value)| self.hand_over(value, state));
        if !contract.is_pure {
            self.forget_exposed(state);
            state.is_dubious = true;
        }
        if !contract.allocates || scalar != Scalar::Pointer {
            return self.fresh(id);
        }
        let factor = |position: u8| {
            arguments
                .get(usize::from(position).checked_sub(1)?)
                .map(|it| it.1.as_number(Scalar::Other))
        };
        let size = match contract.size_factors.map(factor) {
            [Some(first), Some(second)] => product(first, second),
            [first, _] => first,
        };
        // Memory from a pool, or with flags, need not be freed.
        let is_plain = arguments.len()
            <= contract.size_factors.iter().filter(|&&it| it > 0).count().max(1)
            && arguments.iter().all(|it| self.graph.nodes[it.0].scalar.is_integer());
        let status = Status {
            size: size.and_then(Number::size),
            ..Status::new(
                if is_plain { Life::Owned } else { Life::Shared },
                super::history::CauseId::NONE,
            )
        };
        self.allocate(id, status, None, true, state)
    }
}

/// Of two sizes, one of which is constant.
pub(super) fn product(first: Number, second: Number) -> Option<Number> {
    let (varying, factor) = match second.constant() {
        Some(factor) => (first, factor),
        None => (second, first.constant()?),
    };
    let term = varying.term.times(factor).map_or(Term::NONE, |it| Term { is_exact: false, ..it });
    Some(Number {
        bounds: first.bounds.times(second.bounds),
        term,
        cause: first.cause.or(second.cause),
        ..varying
    })
}
