//! Calls of a function that has a [`Summary`].

use sema_hir::Type;

use super::Values;
use super::bounds::Bounds;
use super::calls::{Arguments, product};
use super::history::CauseId;
use super::locations::{Kind, Location};
use super::state::{Aspect, State};
use super::value::{Life, Number, Pointer, Status, Symbol, Term, Value};
use crate::finding::Event;
use crate::graph::{Access, Call, NodeId};
use crate::scalar::Scalar;
use crate::summary::{Allocation, Demand, Global, Linear, Produced, Summary, Use};

impl<'g> Values<'g> {
    pub(super) fn summarized_call(
        &mut self,
        id: NodeId,
        call: &Call<'_>,
        general: &Summary,
        mut inputs: Arguments,
        state: &mut State,
    ) -> Value {
        let summary = self.case(call, general, &inputs).unwrap_or(general);
        let count = summary.parameters.len();
        if summary.touches_memory || self.source.has.full_grammar {
            inputs.iter().skip(count).for_each(|extra| self.hand_over(extra.1, state));
        }
        inputs.resize(count, (id, Value::Unknown));
        inputs.extend(summary.globals.iter().map(|it| (id, self.value_of_global(id, it, state))));

        for (&usage, &argument) in summary.parameters.iter().zip(&inputs) {
            self.pass(id, usage, argument, &inputs, summary.touches_memory, state);
        }
        for (global, &input) in summary.globals.iter().zip(&inputs[count..]) {
            self.verdicts.global = Some(global.name.clone());
            self.pass(id, global.usage, input, &inputs, summary.touches_memory, state);
        }
        self.verdicts.global = None;
        state.is_dubious |= summary.may_stop;
        if summary.touches_memory {
            self.leave_behind(id, call, summary, &inputs, state);
        }
        match self.produce(
            id,
            summary.result,
            self.graph.nodes[id].scalar,
            self.symbol(id),
            &inputs,
            state,
        ) {
            Value::Unknown => self.fresh(id),
            value => value,
        }
    }

    /// The summary for a constant that chooses what the function does.
    fn case(
        &self,
        call: &Call<'_>,
        general: &Summary,
        arguments: &Arguments,
    ) -> Option<&'g Summary> {
        let position = general.selector.filter(|&it| it < call.declared)?;
        let value = arguments.get(position)?.1.as_number(Scalar::Other).constant()?;
        self.source.case_of(call.function?, value).filter(|it| !it.never_returns)
    }

    /// It gets a name, so that what the call does to it is remembered.
    fn value_of_global(&mut self, id: NodeId, global: &Global, state: &mut State) -> Value {
        let Some(location) = self.graph.global(&global.name).map(Location::of) else {
            return Value::Unknown;
        };
        match state.get(location, Aspect::Contents) {
            Some(&known @ (Value::Number(_) | Value::Pointer(_) | Value::Null { .. })) => known,
            Some(_) => Value::Unknown,
            None => {
                let value = self.any(global.scalar, Symbol::derived((self.symbol(id), location)));
                state.set(location, Aspect::Contents, value);
                value
            }
        }
    }

    /// What the call has written through its parameters and to globals.
    fn leave_behind(
        &mut self,
        id: NodeId,
        call: &Call<'_>,
        summary: &Summary,
        inputs: &Arguments,
        state: &mut State,
    ) {
        self.forget_exposed(state);
        let identity =
            |this: &Self, position: usize| Symbol::derived((this.symbol(id), position, ()));
        for (position, usage) in summary.parameters.iter().enumerate().take(call.declared) {
            if usage.left != Produced::Unknown
                && let (node, address @ Value::Pointer(_)) = inputs[position]
                && let Some(ty) = self.passed_pointee(node)
            {
                let value = self.produce(
                    id,
                    usage.left,
                    Scalar::of(ty),
                    identity(self, position),
                    inputs,
                    state,
                );
                if value != Value::Unknown {
                    self.store(id, address, value, ty, state);
                }
            }
        }
        for (position, global) in summary.globals.iter().enumerate() {
            let Some(location) = self.graph.global(&global.name).map(Location::of) else {
                continue;
            };
            let identity = identity(self, summary.parameters.len() + position);
            match self.produce(id, global.usage.left, global.scalar, identity, inputs, state) {
                Value::Unknown => {}
                value => self.store_at(location, value, state),
            }
        }
    }

    fn passed_pointee(&self, argument: NodeId) -> Option<Type> {
        let expr = self.graph.nodes[argument].expr;
        let ty = self.source.conversion(expr).unwrap_or(self.source.ty(expr));
        Some(ty.pointee().or(ty.is_array().then(|| ty.base()))?.canonical().bare())
    }

    fn pass(
        &mut self,
        id: NodeId,
        usage: Use,
        (node, value): (NodeId, Value),
        inputs: &Arguments,
        may_write: bool,
        state: &mut State,
    ) {
        match (usage.demand, value) {
            (Some(Demand::Divisor), Value::Number(number)) => {
                _ = self.check_divisor(id, node, number, state)
            }
            (Some(Demand::ShiftCount { bits }), Value::Number(number)) => {
                _ = self.check_count(id, node, number, bits, state)
            }
            (Some(Demand::Subscript { offset, length }), Value::Number(number)) => {
                let term = number.term.plus(offset.into()).unwrap_or(Term::NONE);
                let index = Number { bounds: number.bounds.shifted(offset.into()), term, ..number };
                self.check_subscript(id, self.graph.nodes[node].expr, index, length, true, state);
            }
            _ => {}
        }
        let access = if usage.is_written { Access::Write } else { Access::Read };
        let checked = if usage.is_dereferenced {
            self.check_pointer(id, node, value, access, state)
        } else {
            value
        };
        let Value::Pointer(pointer) = checked else { return self.escape(value, state) };
        if let Some(reach) = usage.reach.and_then(|reach| linear(reach, inputs)) {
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
        } else if usage.may_keep || usage.is_tested && pointer.may_be_null {
            self.escape(value, state);
        } else if let Some(root) = root.filter(|_| may_write) {
            self.forget(root, state);
        }
    }

    /// `identity` is for a new block.
    fn produce(
        &mut self,
        id: NodeId,
        produced: Produced,
        scalar: Scalar,
        identity: Symbol,
        inputs: &Arguments,
        state: &mut State,
    ) -> Value {
        let constant = |value| Value::Number(Number::within(Bounds::exactly(scalar.wrap(value))));
        let mut value = match produced {
            Produced::Constant(value) if scalar.is_integer() => constant(value),
            Produced::Linear(it)
                if let Some(value) = linear(it, inputs).and_then(Number::constant) =>
            {
                constant(value)
            }
            Produced::Null => Value::NULL,
            Produced::Input(position) => match inputs[position] {
                (node, value) if node == id || self.graph.nodes[node].scalar == scalar => value,
                _ => return Value::Unknown,
            },
            Produced::Text { size, length } => {
                let text = self.locations.intern(None, Kind::Text { size, length }, Type::UNKNOWN);
                Value::Pointer(Pointer::to(identity, Some(text), false))
            }
            Produced::Allocation(allocation) => {
                return self.allocate_for(id, allocation, identity, inputs, state);
            }
            _ => return Value::Unknown,
        };
        let is_telling = match &mut value {
            Value::Number(number) => {
                number.is_incidental = true;
                number.constant().is_some()
            }
            Value::Pointer(pointer) => pointer.identity == identity,
            other => *other == Value::NULL,
        };
        match is_telling && value.cause() == CauseId::NONE {
            true => value
                .caused_by(self.history.cause(Event::Returned(self.graph.nodes[id].expr), state)),
            false => value,
        }
    }

    fn allocate_for(
        &mut self,
        id: NodeId,
        allocation: Allocation,
        identity: Symbol,
        inputs: &Arguments,
        state: &mut State,
    ) -> Value {
        let Allocation { size, is_stream, may_fail, is_owned, is_unset } = allocation;
        let status = Status {
            size: size.and_then(|size| linear(size, inputs)?.size()),
            is_stream,
            ..Status::new(if is_owned { Life::Owned } else { Life::Shared }, CauseId::NONE)
        };
        let unset = is_unset.then_some(Value::Unset { cause: CauseId::NONE, is_certain: true });
        self.allocate_at(id, Pointer::to(identity, None, may_fail), status, unset, state)
    }
}

fn linear(linear: Linear, inputs: &Arguments) -> Option<Number> {
    let offset = Number::within(Bounds::exactly(linear.offset.into()));
    let Some(position) = linear.parameter else { return Some(offset) };
    let Value::Number(given) = inputs.get(position)?.1 else { return None };
    let scaled = product(given, Number::within(Bounds::exactly(linear.scale.into())))?;
    let term = scaled.term.plus(linear.offset.into()).unwrap_or(Term::NONE);
    Some(Number { bounds: scaled.bounds.shifted(linear.offset.into()), term, ..scaled })
}
