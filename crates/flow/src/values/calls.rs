//! Calls: of a function that has a summary, and of one of which only attributes are known.

use sema_target::Outcome;
use smallvec::SmallVec;

use super::Values;
use super::bounds::Bounds;
use super::locations::Location;
use super::state::{Aspect, State};
use super::value::{Life, Number, Pointer, Size, Status, Term, Value};
use crate::finding::Event;
use crate::graph::{Access, Call, NodeId, Storage};
use crate::scalar::Scalar;
use crate::summary::{Demand, Linear, Produced, Summary, Use};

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
        match call.summary {
            Some(summary) => self.summarized_call(id, summary, &arguments, state),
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

    pub(super) fn allocate(
        &mut self,
        id: NodeId,
        status: Status,
        contents: Option<Value>,
        may_be_null: bool,
        state: &mut State,
    ) -> Value {
        let pointer = Pointer::to(self.symbol(id), None, may_be_null);
        let (root, cause) = (
            self.locations.region(&pointer),
            self.history.cause(Event::Allocated(self.graph.nodes[id].expr), state),
        );
        if self.set_object_status(root, Status { cause, ..status }, state)
            && let Some(contents) = contents
        {
            state.set(root, Aspect::Contents, contents.caused_by(cause));
        }
        Value::Pointer(pointer)
    }

    fn summarized_call(
        &mut self,
        id: NodeId,
        summary: &Summary,
        arguments: &Arguments,
        state: &mut State,
    ) -> Value {
        for (position, &argument) in arguments.iter().enumerate() {
            match summary.parameters.get(position) {
                Some(&usage) => {
                    self.pass(id, usage, argument, arguments, summary.touches_memory, state)
                }
                None if !summary.touches_memory && !self.source.has.full_grammar => {}
                None => self.hand_over(argument.1, state),
            }
        }
        state.is_dubious |= summary.may_stop;
        if summary.touches_memory {
            self.forget_exposed(state);
        }
        for (name, produced) in &summary.globals {
            let is_named = |it: &crate::graph::Variable| {
                it.storage == Storage::Lasting
                    && it.decl.is_none()
                    && it.name.is_some_and(|it| self.source.body.names[it] == *name)
            };
            // A function names few globals, or else this is not worth its time.
            if let Some((global, variable)) =
                self.graph.variables.iter().take(64).find(|it| is_named(it.1))
            {
                let value = self.produce(id, *produced, variable.scalar, arguments, state);
                self.store_at(Location::of(global), value, state);
            }
        }
        match self.produce(id, summary.result, self.graph.nodes[id].scalar, arguments, state) {
            Value::Unknown => self.fresh(id),
            value => value,
        }
    }

    fn pass(
        &mut self,
        id: NodeId,
        usage: Use,
        (node, value): (NodeId, Value),
        all: &Arguments,
        may_write: bool,
        state: &mut State,
    ) {
        let number = value.as_number(self.graph.nodes[node].scalar);
        match usage.demand {
            Some(Demand::Divisor) => _ = self.check_divisor(id, node, number, state),
            Some(Demand::ShiftCount { bits }) => {
                _ = self.check_count(id, node, number, bits, state)
            }
            Some(Demand::Subscript { offset, length }) => {
                let index = Number { bounds: number.bounds.shifted(offset.into()), ..number };
                self.check_subscript(id, self.graph.nodes[node].expr, index, length, true, state);
            }
            None => {}
        }
        let access = if usage.is_written { Access::Write } else { Access::Read };
        let checked = if usage.is_dereferenced {
            self.check_pointer(id, node, value, access, state)
        } else {
            value
        };
        let Value::Pointer(pointer) = checked else { return self.escape(value, state) };
        if let Some(reach) = usage.reach.and_then(|reach| self.linear(reach, all)) {
            self.check_room(id, node, &pointer, reach, access, state);
        }
        if usage.is_read_first {
            self.check_set(id, node, &pointer, state);
        }
        self.note_checked(&pointer, state);
        let root = self.locations.root_of(&pointer);
        root.into_iter().for_each(|root| self.escape_contents(root, state));
        if usage.is_freed {
            self.release(id, node, value, None, state);
        } else if usage.may_keep {
            self.escape(value, state);
        } else if let Some(root) = root.filter(|_| may_write) {
            self.forget(root, state);
        }
    }

    fn linear(&self, linear: Linear, arguments: &Arguments) -> Option<Number> {
        let offset = Number::within(Bounds::exactly(linear.offset.into()));
        let Some(position) = linear.parameter else { return Some(offset) };
        let Value::Number(given) = arguments.get(position)?.1 else { return None };
        let scaled = product(given, Number::within(Bounds::exactly(linear.scale.into())))?;
        let term = scaled.term.plus(linear.offset.into()).unwrap_or(Term::NONE);
        Some(Number { bounds: scaled.bounds.shifted(linear.offset.into()), term, ..scaled })
    }

    fn produce(
        &mut self,
        id: NodeId,
        produced: Produced,
        scalar: Scalar,
        arguments: &Arguments,
        state: &mut State,
    ) -> Value {
        let event = Event::Returned(self.graph.nodes[id].expr);
        match produced {
            Produced::Constant(value) if scalar.is_integer() => Value::Number(Number {
                cause: self.history.cause(event, state),
                is_incidental: true,
                ..Number::within(Bounds::exactly(value))
            }),
            Produced::Null => Value::NULL.caused_by(self.history.cause(event, state)),
            Produced::Argument(position) => match arguments.get(position) {
                Some(&(node, value)) if self.graph.nodes[node].scalar == scalar => match value {
                    Value::Number(number) => Value::Number(Number {
                        is_incidental: true,
                        cause: number.cause.or(if number.constant().is_some() {
                            self.history.cause(event, state)
                        } else {
                            number.cause
                        }),
                        ..number
                    }),
                    other => other,
                },
                _ => Value::Unknown,
            },
            Produced::Allocation { size, is_stream, may_fail } => {
                let size: Option<Size> = size.and_then(|size| self.linear(size, arguments)?.size());
                let status = Status {
                    size,
                    is_stream,
                    ..Status::new(Life::Owned, super::history::CauseId::NONE)
                };
                self.allocate(id, status, None, may_fail, state)
            }
            _ => Value::Unknown,
        }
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
