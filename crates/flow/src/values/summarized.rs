//! Calls of a function that has a [`Summary`].

use sema_hir::Type;
use smallvec::SmallVec;

use super::Values;
use super::bounds::Bounds;
use super::calls::{Arguments, product};
use super::history::CauseId;
use super::locations::{Kind, Location, Target};
use super::state::{Aspect, State};
use super::value::{Life, Number, Pointer, Status, Symbol, Value};
use crate::finding::{Event, Fault, Reached};
use crate::graph::{Access, Call, NodeId};
use crate::places::{Home, Place};
use crate::scalar::Scalar;
use crate::summary::{Allocation, Demand, Linear, Produced, Summary, Use};

/// Where each place of a summary is for one call.
type Places = SmallVec<[Option<Location>; 4]>;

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
        let locations = self.add_places(id, call, summary, &mut inputs, state);

        let usages = summary.parameters.iter().chain(summary.places.iter().map(|it| &it.usage));
        let tested = SmallVec::<[_; 4]>::from_iter(
            usages.zip(&inputs).filter(|it| it.0.is_tested).map(|(_, input)| input.1),
        );

        for (position, place) in summary.places.iter().enumerate() {
            self.verdicts.place = Some(named(place, summary));
            let (input, location) = (inputs[count + position], locations[position]);
            if let Some(location) = location.filter(|_| place.usage.is_read) {
                self.check_place_set(id, input.0, location, state);
            }
            self.pass(id, place.usage, input, &inputs, summary.touches_memory, state);
        }
        self.verdicts.place = None;
        for (position, (&usage, &argument)) in summary.parameters.iter().zip(&inputs).enumerate() {
            let mut places = summary.places.iter().zip(&locations);
            let is_confined = usage.is_confined
                && places.all(|(place, it)| !place.is_behind(position) || it.is_some());
            self.pass(
                id,
                Use { is_confined, ..usage },
                argument,
                &inputs,
                summary.touches_memory,
                state,
            );
        }
        state.is_dubious |= summary.may_stop;
        let is_foregone = tested.iter().any(is_known);
        if summary.touches_memory {
            self.leave_behind(id, summary, &locations, &inputs, is_foregone, state);
        }
        let scalar = self.graph.nodes[id].scalar;
        let result = self.produce(id, summary.result, scalar, self.symbol(id), &inputs, state);
        let may_tell = result == Value::Unknown && scalar != Scalar::Other;
        for value in tested {
            self.note_test(value, state);
            if may_tell && matches!(value, Value::Pointer(it) if it.may_be_null) {
                self.escape(value, state);
            }
        }
        if is_foregone && may_tell {
            let result = self.symbol(id);
            self.verdicts.foregone.insert(result);
        }
        if is_foregone && summary.may_stop {
            state.blind_since = self.history.now();
        }
        if result == Value::Unknown { self.fresh(id) } else { result }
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

    /// `pointer` gives the value of an input.
    pub(super) fn location_of(
        &mut self,
        place: &Place,
        pointer: impl FnOnce(usize) -> Option<Pointer>,
    ) -> Option<Location> {
        let (input, member, ty) = match &place.home {
            Home::Global(name) => return self.graph.global(name).map(Location::of),
            Home::Behind { input, member, ty } => (*input, member, *ty),
        };
        let Target::At(whole) =
            self.locations.target(&pointer(input)?, member.as_ref().map_or(ty, |it| it.1))
        else {
            return None;
        };
        Some(member.as_ref().map_or(whole, |(name, _)| {
            self.locations.intern(Some(whole), Kind::Member(self.source.member_id(name)), ty)
        }))
    }

    /// Adds what each place holds to the `inputs`. It gets a name, so that its fate is remembered.
    fn add_places(
        &mut self,
        id: NodeId,
        call: &Call<'_>,
        summary: &Summary,
        inputs: &mut Arguments,
        state: &mut State,
    ) -> Places {
        let mut locations = Places::new();
        for (position, place) in summary.places.iter().enumerate() {
            let node =
                if let Home::Behind { input, .. } = place.home { inputs[input].0 } else { id };
            // Nothing can be wrong with memory of which nothing is known.
            let tells = place.usage.is_freed || summary.is_changed(position);
            let pointer = |input: usize| match inputs[input].1 {
                Value::Pointer(pointer) if input < call.declared || node == id => Some(pointer),
                _ => None,
            };
            let is_known = |it: &Pointer| self.locations.root_of(it).is_some();
            let pointer = match place.home {
                Home::Behind { input, .. } => pointer(input).filter(|it| tells || is_known(it)),
                Home::Global(_) => None,
            };
            let location = self.location_of(place, |_| pointer);
            let value = match location.map(|it| (it, self.contents(it, state))) {
                Some((_, Some(Value::Number(zero)))) if place.scalar == Scalar::Pointer => {
                    Value::NULL.caused_by(zero.cause)
                }
                Some((
                    _,
                    Some(known @ (Value::Number(_) | Value::Pointer(_) | Value::Null { .. })),
                )) => known,
                Some((location, None)) => {
                    let value =
                        self.any(place.scalar, Symbol::derived((self.symbol(id), location)));
                    state.set(location, Aspect::Contents, value);
                    value
                }
                _ => Value::Unknown,
            };
            inputs.push((node, value));
            locations.push(location);
        }
        locations
    }

    fn check_place_set(&mut self, id: NodeId, node: NodeId, location: Location, state: &mut State) {
        if let Some(Value::Unset { cause, is_certain }) = self.contents(location, state) {
            let read = self.graph.nodes[node].expr;
            let fault = Fault::Unset { read, is_pointee: false, is_never_set: false };
            self.suspect(id, fault, cause, is_certain.into(), state);
            self.forget(location, state);
        }
    }

    /// What the call has written.
    fn leave_behind(
        &mut self,
        id: NodeId,
        summary: &Summary,
        locations: &Places,
        inputs: &Arguments,
        is_foregone: bool,
        state: &mut State,
    ) {
        self.forget_exposed(state);
        for (position, (place, &location)) in summary.places.iter().zip(locations).enumerate() {
            let Some(location) = location else { continue };
            let own = summary.parameters.len() + position;
            let identity = Symbol::derived((self.symbol(id), own, ()));
            let value = match place.usage.left == Produced::Input(own) {
                true if self.contents(location, state).is_some() => continue,
                true => inputs[own].1,
                false => self.produce(id, place.usage.left, place.scalar, identity, inputs, state),
            };
            match value {
                Value::Unknown if place.is_assigned && is_foregone => {
                    self.verdicts.foregone.insert(identity);
                    self.store_at(location, self.any(place.scalar, identity), state)
                }
                Value::Unknown if place.is_assigned => self.scramble(location, state),
                Value::Unknown => {}
                value => {
                    self.has_objects |= self.locations.variable(location).is_none();
                    self.store_at(location, value, state);
                    if value != inputs[own].1 {
                        self.check_overwritten(
                            location,
                            inputs[own].1,
                            self.graph.nodes[id].expr,
                            state,
                        );
                    }
                }
            }
        }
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
                let index = number.plus(offset.into());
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
        if let Some(start) = usage.start.and_then(|start| linear(start, inputs)?.constant())
            && start < 0
            && let Some(offset) = pointer.offset.constant()
            && pointer.region.is_none_or(|it| self.locations[it].parent.is_none())
        {
            let before = Pointer { offset: Bounds::exactly(offset + start), ..pointer };
            self.check_room(id, node, &before, Number::exactly(1), access, state);
        }
        if usage.is_read_first {
            self.check_set(id, node, &pointer, state);
        }
        self.note_checked(&pointer, state);
        let root = self.locations.root_of(&pointer).filter(|_| !usage.is_confined);
        root.into_iter().for_each(|root| self.escape_contents(root, state));
        if usage.is_freed {
            self.release(id, node, value, None, state);
        } else if usage.may_keep {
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
        let constant = |value| Value::Number(Number::exactly(scalar.wrap(value)));
        let mut value = match produced {
            Produced::Constant(value) if scalar.is_integer() => constant(value),
            Produced::Linear(it)
                if let Some(value) = linear(it, inputs).and_then(Number::constant) =>
            {
                constant(value)
            }
            Produced::Null => Value::NULL,
            Produced::Input(position) => match inputs[position] {
                (_, Value::Number(it))
                    if scalar.is_integer() && Bounds::of(scalar).covers(it.bounds) =>
                {
                    Value::Number(it)
                }
                (_, value @ (Value::Pointer(_) | Value::Null { .. }))
                    if scalar == Scalar::Pointer =>
                {
                    value
                }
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

/// A callee's test of it can go only one way.
fn is_known(value: &Value) -> bool {
    matches!(value, Value::Number(_) | Value::Null { .. }) && value.cause() != CauseId::NONE
}

fn named(place: &Place, summary: &Summary) -> Reached {
    let global_at = |input: usize| match &summary
        .places
        .get(input.checked_sub(summary.parameters.len())?)?
        .home
    {
        Home::Global(name) => Some(name.clone()),
        Home::Behind { .. } => None,
    };
    match &place.home {
        Home::Global(name) => Reached::Global(name.clone()),
        Home::Behind { input, member, .. } => Reached::Behind {
            global: global_at(*input),
            member: member.as_ref().map(|it| it.0.clone()),
        },
    }
}

fn linear(linear: Linear, inputs: &Arguments) -> Option<Number> {
    let offset = Number::exactly(linear.offset.into());
    let Some(position) = linear.parameter else { return Some(offset) };
    let Value::Number(given) = inputs.get(position)?.1 else { return None };
    let scaled = product(given, Number::exactly(linear.scale.into()))?;
    Some(scaled.plus(linear.offset.into()))
}
