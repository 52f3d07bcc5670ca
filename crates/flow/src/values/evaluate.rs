//! Running steps on a state: variables, loads and stores.

use sema_hir::{BinaryOp, ExprId, Type};

use super::Values;
use super::bounds::{Bounds, Support};
use super::history::CauseId;
use super::locations::{Kind, Location, Target};
use super::state::{Aspect, State};
use super::value::{Life, Number, Pointer, Size, Status, Symbol, Term, Value};
use crate::finding::{Event, Fault, Loss};
use crate::graph::{Node, NodeId, Operation, Storage, VariableId};
use crate::scalar::Scalar;

impl Values<'_> {
    /// Evaluates a whole step.
    pub(super) fn discard(&mut self, id: NodeId, state: &mut State) {
        if self.copy(id, state) {
            return;
        }
        let (value, node) = (self.borrow(id, state), &self.graph.nodes[id]);
        if let Operation::Call(_) = node.operation {
            self.check_lost(value, Loss::Discarded(node.expr), state);
        }
    }

    #[inline]
    pub(super) fn number(&mut self, id: NodeId, state: &mut State) -> Number {
        self.evaluate(id, state).as_number(self.graph.nodes[id].scalar)
    }

    /// Most nodes are leaves, which need none of the room that the others take on the stack.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, id: NodeId, state: &mut State) -> Value {
        let node = &self.graph.nodes[id];
        self.work += 1;
        match node.operation {
            Operation::Read(variable) => self.read(id, variable, state),
            Operation::Binary(op, left, right) => self.binary(id, op, [left, right], state),
            Operation::Constant { bits, is_named } if node.scalar == Scalar::INT => {
                constant(bits, Scalar::INT, is_named)
            }
            _ => self.operate(id, state),
        }
    }

    /// For a value that is not kept.
    pub(super) fn borrow(&mut self, id: NodeId, state: &mut State) -> Value {
        let outer = self.borrowed.replace(id);
        let value = self.evaluate(id, state);
        self.borrowed = outer;
        value
    }

    fn operate(&mut self, id: NodeId, state: &mut State) -> Value {
        let Node { operation, scalar, expr, .. } = self.graph.nodes[id];
        match operation {
            Operation::Constant { bits: 0, .. } if scalar == Scalar::Pointer => Value::NULL,
            Operation::Constant { .. } if scalar == Scalar::Pointer => Value::Unknown,
            Operation::Constant { bits, is_named } => constant(bits, scalar, is_named),
            Operation::Unknown => Value::Unknown,
            Operation::Text { size, length } => {
                let text = self.locations.intern(None, Kind::Text { size, length }, Type::UNKNOWN);
                Value::Pointer(Pointer::to(self.symbol(id), Some(text), false))
            }
            Operation::Read(variable) => self.read(id, variable, state),
            Operation::Write { variable, value, yields_old } => {
                self.write(id, variable, value, yields_old, state)
            }
            Operation::Address(variable) => {
                let location = Location::of(variable);
                Value::Pointer(Pointer::to(Symbol::of(location.number(), 0), Some(location), false))
            }
            Operation::Dereference { pointer, index, ty, access } => {
                self.dereference(id, pointer, index, ty, access, state)
            }
            Operation::Member { record, name, is_in_union, types, is_read_once } => {
                let Value::Pointer(pointer) = self.evaluate(record, state) else {
                    return Value::Unknown;
                };
                if is_read_once
                    && pointer.region.is_none()
                    && !self.has_objects
                    && self.recorder.is_none()
                {
                    return Value::Unknown;
                }
                let (region, is_vague) = match (self.locations.target(&pointer, types[0]), name) {
                    (Target::At(whole), Some(name)) if is_in_union => {
                        let variant =
                            self.locations.intern(Some(whole), Kind::Variant(name), types[1]);
                        self.escape_overlaid(variant, state);
                        (variant, false)
                    }
                    (Target::At(whole), Some(name)) => {
                        (self.locations.intern(Some(whole), Kind::Member(name), types[1]), false)
                    }
                    (
                        Target::At(region) | Target::AnyElement(region) | Target::Within(region),
                        _,
                    ) => (region, true),
                };
                let cause = if pointer.region.is_some() { pointer.cause } else { CauseId::NONE };
                Value::Pointer(Pointer {
                    offset: Bounds::exactly(0),
                    region: Some(region),
                    is_vague,
                    cause,
                    ..pointer
                })
            }
            Operation::Load { address, ty } => {
                let address = self.evaluate(address, state);
                self.load(id, address, ty, state)
            }
            Operation::Store { address, value, ty } => {
                let (address, value) = (self.evaluate(address, state), self.evaluate(value, state));
                self.store(id, address, value, ty, state)
            }
            Operation::Modify { address, value, ty, yields_old } => {
                let address = self.evaluate(address, state);
                let old = self.load(id, address, ty, state);
                self.previous = old;
                let new = self.evaluate(value, state);
                let new = self.store(id, address, new, ty, state);
                if yields_old { old } else { new }
            }
            Operation::Previous => self.previous,
            Operation::Unary(op, operand) => self.unary(id, op, operand, state),
            Operation::Binary(op, left, right) => self.binary(id, op, [left, right], state),
            Operation::Advance { pointer, steps, stride } => {
                let (pointer, steps) = (self.evaluate(pointer, state), self.number(steps, state));
                let moved = self.advance(pointer, steps, stride);
                self.check_arithmetic(id, moved, state);
                moved
            }
            Operation::Subscript { index, length, is_accessed } => {
                let index = self.number(index, state);
                let is_inside = self.check_subscript(id, expr, index, length, is_accessed, state);
                if is_inside { Value::Number(index) } else { Value::Unknown }
            }
            Operation::Convert { operand, is_stored } => {
                self.convert(id, operand, is_stored, state)
            }
            Operation::Escape(operand) => {
                let value = self.evaluate(operand, state);
                self.escape(value, state);
                Value::Unknown
            }
            Operation::Call(call) => self.call(id, &self.graph.calls[call], state),
        }
    }

    /// Any value of the type of `node`, with a name of its own.
    pub(super) fn fresh(&self, node: NodeId) -> Value {
        self.any(self.graph.nodes[node].scalar, self.symbol(node))
    }

    #[inline]
    pub(super) fn any(&self, scalar: Scalar, symbol: Symbol) -> Value {
        match scalar {
            Scalar::Pointer => Value::Pointer(Pointer::to(symbol, None, true)),
            Scalar::Floating | Scalar::Other => Value::Unknown,
            _ => Value::Number(Number { term: Term::of(symbol), ..Number::any(scalar) }),
        }
    }

    #[inline(never)]
    fn read(&mut self, id: NodeId, variable: VariableId, state: &mut State) -> Value {
        let location = Location::of(variable);
        match state.get(location, Aspect::Contents) {
            Some(&Value::Number(number))
                if number.term.is_some() || number.constant().is_some() =>
            {
                if self.graph.nodes[id].scalar == Scalar::Pointer {
                    Value::NULL
                } else {
                    Value::Number(number)
                }
            }
            Some(&known @ (Value::Pointer(_) | Value::Null { .. })) => known,
            _ if self.graph.variables[variable].is_volatile => Value::Unknown,
            known => {
                let value = self.named(
                    id,
                    known.copied(),
                    self.graph.variables[variable].writes == 0,
                    state,
                );
                state.set(location, Aspect::Contents, value);
                value
            }
        }
    }

    /// What reading `stored` gives. It has a name, unless it is constant.
    fn named(
        &mut self,
        id: NodeId,
        stored: Option<Value>,
        is_never_written: bool,
        state: &mut State,
    ) -> Value {
        let Node { scalar, expr, operation, .. } = self.graph.nodes[id];
        match stored {
            Some(Value::Unset { cause, is_certain }) => {
                let is_variable = matches!(operation, Operation::Read(it) if !self.graph.variables[it].is_addressed);
                let read = self.source.body.changed_by(expr).unwrap_or(expr);
                let fault = Fault::Unset {
                    read,
                    is_pointee: false,
                    is_never_set: is_never_written && is_variable && self.is_local(cause),
                };
                self.suspect(id, fault, cause, is_certain.into(), state);
                self.fresh(id)
            }
            Some(Value::Number(zero)) if scalar == Scalar::Pointer => {
                Value::Null { identity: Symbol::NONE, cause: zero.cause }
            }
            Some(Value::Number(number))
                if !number.term.is_some() && number.constant().is_none() =>
            {
                Value::Number(Number { term: Term::of(self.symbol(id)), ..number })
            }
            Some(Value::Row(bytes)) if scalar == Scalar::Pointer => {
                let row = Pointer::to(self.symbol(id), None, true);
                let status = Status {
                    size: Some(Size::Fixed(bytes)),
                    ..Status::new(Life::Shared, CauseId::NONE)
                };
                let root = self.locations.region(&row);
                self.set_object_status(root, status, state);
                Value::Pointer(row)
            }
            Some(known @ (Value::Number(_) | Value::Pointer(_) | Value::Null { .. })) => known,
            _ => self.fresh(id),
        }
    }

    fn is_local(&self, cause: CauseId) -> bool {
        self.history.get(cause).is_some_and(|it| matches!(it.event, Event::Declared(Some(_))))
    }

    /// `value` as it is kept by the assignment `id`.
    #[inline]
    fn assigned(&mut self, id: NodeId, value: Value, state: &State) -> Value {
        let is_telling = match value {
            Value::Number(number) if number.constant().is_some() => !number.term.is_some(),
            Value::Number(number) if !number.term.is_some() => {
                return Value::Number(Number { term: Term::of(self.symbol(id)), ..number });
            }
            Value::Null { identity, .. } => identity == Symbol::NONE,
            Value::Pointer(pointer) => pointer.region.is_some() && !pointer.may_be_null,
            Value::Unknown => return self.fresh(id),
            _ => false,
        };
        if !is_telling || value.cause() != CauseId::NONE {
            return value;
        }
        let node = &self.graph.nodes[id];
        // A macro declares a null pointer to get at its type.
        if node.is_in_macro
            && value == Value::NULL
            && self.source.body.changed_by(node.expr).is_none()
        {
            return value;
        }
        let cause = self.history.cause(Event::Assigned(node.expr), state);
        // A macro has paths for many uses, so only one that is always taken counts.
        value.caused_by(if node.is_in_macro {
            self.history.with_share(cause, f64::INFINITY)
        } else {
            cause
        })
    }

    fn write(
        &mut self,
        id: NodeId,
        target: VariableId,
        operand: NodeId,
        yields_old: bool,
        state: &mut State,
    ) -> Value {
        let (variable, location) = (&self.graph.variables[target], Location::of(target));
        let is_copy = self.graph.variable_in(operand).is_some();
        let mut value = self.evaluate(operand, state);
        // What was tested before a step is often safe after it, for a reason that is not seen.
        if let Value::Number(Number { bounds, .. }) = &mut value
            && bounds.high_support == Support::Tested
            && !is_copy
            && !matches!(
                self.graph.nodes[operand].operation,
                Operation::Binary(BinaryOp::Remainder, ..)
            )
        {
            bounds.high_support = Support::None;
        }
        // A sum that may have wrapped around is better followed as a value of its own.
        if let Value::Number(number) = &mut value
            && !number.term.is_exact
            && !self.is_size(number.term)
        {
            number.term = Term::NONE;
        }
        let value = self.assigned(id, value, state);
        let wants_old = yields_old || variable.scalar == Scalar::Pointer;
        let old = wants_old.then(|| state.get(location, Aspect::Contents).copied()).flatten();
        if variable.is_volatile {
            self.escape(value, state);
            self.drop_aliases(location, state);
            return Value::Unknown;
        }
        if !variable.is_private() {
            self.store_at(location, value, state);
        } else if !state.set(location, Aspect::Contents, value) {
            self.escape(value, state);
        }
        if let Some(old @ Value::Pointer(_)) =
            old.filter(|_| variable.storage != Storage::Temporary && !yields_old)
        {
            self.check_overwritten(location, old, self.graph.nodes[id].expr, state);
        }
        if yields_old { old.unwrap_or(Value::Unknown) } else { value }
    }

    /// Whether the term may be worth more as the size of something, as `n + 1` and `4 * n` are.
    fn is_size(&self, term: Term) -> bool {
        self.source.has.full_grammar && (term.scale > 1 || term.offset == 1)
    }

    pub(super) fn load(
        &mut self,
        id: NodeId,
        address: Value,
        ty: Type,
        state: &mut State,
    ) -> Value {
        let Some(target) = self.target(address, ty) else { return self.fresh(id) };
        self.record_load(address, state);
        let (Target::At(location) | Target::AnyElement(location) | Target::Within(location)) =
            target;
        let is_borrowed = self.borrowed == Some(id);
        if !is_borrowed && self.graph.nodes[id].scalar == Scalar::Pointer {
            self.share_rows(location, state);
        }
        match target {
            Target::At(location) if self.locations.is_single(location) => {
                let stored = self.contents(location, state);
                self.record_read(location, stored, state);
                let value = self.named(id, stored, false, state);
                if stored.is_none_or(|stored| stored != value) {
                    state.set(location, Aspect::Contents, value);
                }
                value
            }
            Target::At(region) | Target::AnyElement(region) => {
                let stored = self.whole_contents(region, state);
                // A copy of a structure takes its pointers along.
                if is_borrowed {
                    self.escape_cells(region, state);
                } else if !matches!(self.graph.nodes[id].scalar, Scalar::Integer { .. }) {
                    self.escape_contents(region, state);
                }
                let value = self.named(id, stored, false, state);
                if matches!(stored, Some(Value::Unset { .. })) {
                    self.forget(region, state);
                }
                if self.graph.nodes[id].scalar == Scalar::Other { Value::Unknown } else { value }
            }
            Target::Within(region) => {
                self.escape_contents(region, state);
                self.fresh(id)
            }
        }
    }

    pub(super) fn store(
        &mut self,
        id: NodeId,
        address: Value,
        value: Value,
        ty: Type,
        state: &mut State,
    ) -> Value {
        let expr: ExprId = self.graph.nodes[id].expr;
        let value = self.assigned(id, value, state);
        match self.target(address, ty) {
            Some(Target::At(location)) if self.locations.is_single(location) => {
                let old = state.get(location, Aspect::Contents).copied();
                self.store_at(location, value, state);
                old.into_iter().for_each(|old| self.check_overwritten(location, old, expr, state));
            }
            // Only a string initialises an array.
            Some(Target::At(array)) if ty.is_array() => {
                let length = self.length_of(id, value, state).filter(|it| it.constant().is_some());
                length
                    .into_iter()
                    .for_each(|it| _ = state.set(array, Aspect::Length, Value::Number(it)));
            }
            Some(Target::AnyElement(region)) => {
                let is_call =
                    |node: NodeId| matches!(self.graph.nodes[node].operation, Operation::Call(_));
                let is_new = self.borrowed == Some(id)
                    && matches!(self.graph.nodes[id].operation, Operation::Store { value, .. } if is_call(value));
                self.store_anywhere(region, value, is_new, state)
            }
            Some(Target::At(region) | Target::Within(region)) => {
                self.escape(value, state);
                self.scramble(region, state);
            }
            None => {
                self.escape(value, state);
                self.forget_exposed(state);
            }
        }
        value
    }
}

#[inline(always)]
fn constant(bits: u64, scalar: Scalar, is_named: bool) -> Value {
    Value::Number(Number { is_incidental: is_named, ..Number::exactly(scalar.wrap(bits.into())) })
}
