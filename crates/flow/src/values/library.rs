//! Calls of the C library.

use sema_hir::format::conversions;
use sema_target::{Amount, Argument, FormatStyle, LibraryFunction, Outcome};

use super::Values;
use super::bounds::{Bounds, Support};
use super::calls::{Arguments, product};
use super::checks::excess;
use super::history::CauseId;
use super::locations::Kind;
use super::state::{Aspect, State};
use super::value::{Life, Number, Pointer, Size, Status, Symbol, Term, Value};
use super::verdicts::Strength;
use crate::finding::{Event, Extent, Fault, NotHeap};
use crate::graph::{Access, NodeId};

/// No string is longer, so that a few lengths can be added up.
const LONGEST: i128 = 1 << 56;

impl Values<'_> {
    pub(super) fn library_call(
        &mut self,
        id: NodeId,
        function: &LibraryFunction,
        arguments: &Arguments,
        state: &mut State,
    ) -> Value {
        let first = arguments.first().map_or(Value::Unknown, |it| it.1);
        let size = match function.outcome {
            Outcome::Allocates(amount)
            | Outcome::AllocatesZeros(amount)
            | Outcome::AllocatesOnStack(amount) => self.amount(id, amount, arguments, state),
            _ => None,
        };
        let resized = self.block_of(first, state).filter(|it| {
            it.1.life == Life::Owned && function.arguments.first() == Some(&Argument::Resizes)
        });
        let printed = function
            .format()
            .and_then(|(position, style)| self.formatted(id, style, &arguments[position..], state));
        // Sources come after their destination, and are read before it is written.
        for (&usage, &(node, value)) in function.arguments.iter().zip(arguments).rev() {
            let amount = match usage {
                Argument::Writes(Amount::Unknown) => printed,
                Argument::Reads(amount) | Argument::Writes(amount) | Argument::MayWrite(amount) => {
                    self.amount(id, amount, arguments, state)
                }
                _ => None,
            };
            match usage {
                Argument::Plain => {}
                Argument::Text => self.read_text(id, node, value, state),
                Argument::Format(_) | Argument::Reads(_) => {
                    self.read_buffer(id, node, value, amount, state)
                }
                Argument::MayWrite(_) if matches!(value, Value::Null { .. }) => {}
                Argument::Writes(_) | Argument::MayWrite(_) => {
                    self.write_buffer(id, node, value, amount, state)
                }
                Argument::Copies(source) | Argument::Appends(source) => {
                    let appends = matches!(usage, Argument::Appends(_));
                    self.copy_text(
                        id,
                        (node, value),
                        arguments[usize::from(source)].1,
                        appends,
                        state,
                    )
                }
                Argument::Stream => _ = self.check_pointer(id, node, value, Access::Read, state),
                Argument::Frees | Argument::Closes => {
                    if usage == Argument::Closes && matches!(value, Value::Null { .. }) {
                        self.check_pointer(id, node, value, Access::Read, state);
                    }
                    self.release(id, node, value, Some(usage), state)
                }
                Argument::Resizes => self.release(id, node, value, Some(usage), state),
                Argument::Keeps => self.hand_over(value, state),
            }
        }
        let owned = Status {
            size: size.and_then(Number::size),
            is_unchecked: true,
            predecessor: resized.map_or(CauseId::NONE, |it| it.1.cause),
            ..Status::new(Life::Owned, CauseId::NONE)
        };
        let unset = Some(Value::Unset { cause: CauseId::NONE, is_certain: true });
        let within = |bounds| {
            Value::Number(Number { term: Term::of(self.symbol(id)), ..Number::within(bounds) })
        };
        match function.outcome {
            Outcome::Allocates(_) => {
                let is_blank = function.arguments.iter().all(|&it| it == Argument::Plain);
                self.allocate(id, owned, unset.filter(|_| is_blank), true, state)
            }
            Outcome::AllocatesZeros(_) => {
                let zeros = Number { is_incidental: true, ..Number::within(Bounds::exactly(0)) };
                self.allocate(id, owned, Some(Value::Number(zeros)), true, state)
            }
            Outcome::AllocatesOnStack(_) => self.allocate(
                id,
                Status { life: Life::Private, is_unchecked: false, ..owned },
                unset,
                false,
                state,
            ),
            Outcome::Opens => {
                self.allocate(id, Status { is_stream: true, ..owned }, None, true, state)
            }
            Outcome::FirstArgument => first,
            Outcome::Inside => {
                // `fgets` is mostly just tested, and then its buffer stays the function's own.
                if !self.is_only_tested(id) {
                    self.escape(first, state);
                }
                self.fresh(id)
            }
            Outcome::Length => {
                self.length_of(id, first, state).map_or(Value::Unknown, Value::Number)
            }
            Outcome::Byte => within(Bounds::new(-1, 255)),
            Outcome::Random => {
                let bounds = Bounds {
                    low_support: Support::Reached,
                    high_support: Support::Reached,
                    ..Bounds::new(0, i32::MAX.into())
                };
                within(bounds).caused_by(
                    self.history.cause(Event::Returned(self.graph.nodes[id].expr), state),
                )
            }
            Outcome::Anything | Outcome::NeverReturns | Outcome::ReturnsTwice => self.fresh(id),
        }
    }

    /// Whether the result of the call `id` goes no further than its own step or test.
    fn is_only_tested(&self, id: NodeId) -> bool {
        use crate::graph::{Exit, Operation, Step};
        let block = &self.graph.blocks[self.block];
        let is_whole = |node: NodeId| {
            node == id
                || matches!(self.graph.nodes[node].operation, Operation::Binary(op, left, _) if left == id && op.is_comparison())
        };
        let steps = &self.graph.steps[block.steps.clone()];
        matches!(block.exit, Exit::Branch { test, .. } if is_whole(test.node))
            || steps.iter().take(64).any(|step| matches!(*step, Step::Evaluate(node) if node == id))
    }

    fn amount(
        &mut self,
        id: NodeId,
        amount: Amount,
        arguments: &Arguments,
        state: &mut State,
    ) -> Option<Number> {
        let number = |position: u8| {
            if let Value::Number(it) = arguments[usize::from(position)].1 { Some(it) } else { None }
        };
        match amount {
            Amount::Unknown => None,
            Amount::Given(position) => number(position),
            Amount::Product(first, second) => product(number(first)?, number(second)?),
            Amount::WholeText(position) => {
                self.length_of(id, arguments[usize::from(position)].1, state).map(|it| plus(it, 1))
            }
        }
    }

    /// What `strlen` gives.
    pub(super) fn length_of(
        &mut self,
        id: NodeId,
        text: Value,
        state: &mut State,
    ) -> Option<Number> {
        let Value::Pointer(pointer) = text else { return None };
        let region = self.locations.region(&pointer);
        let any = Number::within(Bounds::new(0, LONGEST));
        match (self.locations[region].kind, state.get(region, Aspect::Length)) {
            _ if !pointer.is_at_start() => Some(any),
            (Kind::Text { length, .. }, _) if length != u32::MAX => Some(Number {
                is_incidental: true,
                ..Number::within(Bounds::exactly(length.into()))
            }),
            (_, Some(&Value::Number(known))) => Some(known),
            _ => {
                let length =
                    Number { term: Term::of(Symbol::derived((self.symbol(id), region))), ..any };
                state.set(region, Aspect::Length, Value::Number(length));
                Some(length)
            }
        }
    }

    /// Checks the values after a format. Returns how many bytes it gives at least, with the closing zero.
    fn formatted(
        &mut self,
        id: NodeId,
        style: FormatStyle,
        arguments: &[(NodeId, Value)],
        state: &mut State,
    ) -> Option<Number> {
        let (&(format, text), values) = arguments.split_first()?;
        let written = self.source.body.format_text(self.graph.nodes[format].expr);
        let Some(conversions) =
            written.and_then(|it| conversions(it, style)).filter(|_| style == FormatStyle::Printf)
        else {
            for &(node, value) in values {
                self.write_buffer(
                    id,
                    node,
                    if style == FormatStyle::Scanf { value } else { Value::Unknown },
                    None,
                    state,
                );
                self.hand_over_if(style == FormatStyle::Printf, value, state);
            }
            return None;
        };
        let escapes = written?.iter().filter(|&&it| it == b'%').count() - conversions.len();
        let mut least =
            self.length_of(id, text, state)?.constant()? + 1 - (escapes as i128 + 1) / 2;
        let mut values = values.iter();
        for conversion in conversions.iter().filter(|it| it.takes_value) {
            let &(node, value) = values.nth(conversion.stars)?;
            let mut own = i128::from(conversion.letter != b's' && !conversion.has_precision);
            match conversion.letter {
                b's' if !conversion.has_precision && conversion.length.is_empty() => {
                    self.read_text(id, node, value, state);
                    own = self.length_of(id, value, state).map_or(0, |it| it.bounds.low);
                }
                b'n' => self.write_buffer(id, node, value, None, state),
                _ => {}
            }
            least += own.max(conversion.width.unwrap_or(0).into()) - conversion.range.len() as i128;
        }
        let is_whole = conversions.iter().all(|it| it.takes_value && it.letter != b'n');
        is_whole.then(|| Number::within(Bounds::exactly(least)))
    }

    fn hand_over_if(&mut self, is_handed: bool, value: Value, state: &mut State) {
        if is_handed && matches!(value, Value::Pointer(_)) {
            self.hand_over(value, state);
            self.forget_exposed(state);
        }
    }

    /// None if no byte is accessed, or the pointer is not followed.
    fn buffer(
        &mut self,
        id: NodeId,
        node: NodeId,
        value: Value,
        amount: Option<Number>,
        access: Access,
        state: &mut State,
    ) -> Option<Pointer> {
        let pointer = match value {
            _ if amount.and_then(Number::constant) == Some(0) => return None,
            // With a count of zero, people pass null.
            Value::Pointer(pointer)
                if amount.is_some_and(|it| it.bounds.low == 0)
                    && !self.status_of(&pointer, state).is_some_and(|it| it.1.is_unchecked) =>
            {
                Pointer { may_be_null: false, ..pointer }
            }
            Value::Pointer(pointer) => pointer,
            _ => {
                self.check_pointer(id, node, value, access, state);
                return None;
            }
        };
        let recorder = self.recorder.take_if(|_| amount.is_some_and(|it| it.bounds.low == 0));
        let checked = self.check_pointer(id, node, Value::Pointer(pointer), access, state);
        self.recorder = self.recorder.take().or(recorder);
        let Value::Pointer(pointer) = checked else { return None };
        amount
            .into_iter()
            .for_each(|amount| self.check_room(id, node, &pointer, amount, access, state));
        Some(pointer)
    }

    fn read_buffer(
        &mut self,
        id: NodeId,
        node: NodeId,
        value: Value,
        amount: Option<Number>,
        state: &mut State,
    ) {
        let Some(pointer) = self.buffer(id, node, value, amount, Access::Read, state) else {
            return;
        };
        if amount.is_none_or(|it| it.bounds.low > 0) {
            self.check_set(id, node, &pointer, state);
        }
        // A copy of its bytes is a copy of its pointers.
        let root = self.locations.root_of(&pointer).filter(|_| amount.is_some());
        root.into_iter().for_each(|root| self.escape_contents(root, state));
    }

    fn read_text(&mut self, id: NodeId, node: NodeId, value: Value, state: &mut State) {
        self.read_buffer(id, node, value, None, state);
        if let Value::Pointer(pointer @ Pointer { region: Some(region), .. }) = value
            && let Some(&Value::Number(length)) = state.get(region, Aspect::Length)
            && let Some(Size::Fixed(room)) = self.extent(&pointer, state)
            && pointer.is_at_start()
            && length.constant() == Some(room.into())
        {
            let fault = Fault::Unterminated { text: self.graph.nodes[node].expr };
            self.suspect(id, fault, CauseId::NONE, Strength::Certain, state);
            state.remove(region, Aspect::Length);
        }
    }

    fn write_buffer(
        &mut self,
        id: NodeId,
        node: NodeId,
        value: Value,
        amount: Option<Number>,
        state: &mut State,
    ) {
        self.buffer(id, node, value, amount, Access::Write, state);
        match value {
            Value::Pointer(pointer) => {
                let region = self.locations.region(&pointer);
                let entry = self.locations[region];
                let is_own_size = || {
                    amount
                        .and_then(Number::constant)
                        .zip(self.source.surroundings.size_of(entry.ty))
                        .is_some_and(|(it, room)| it <= room.into())
                };
                let stays_inside = entry.ty.is_array() && amount.is_none()
                    || pointer.is_at_start() && is_own_size();
                self.scramble(if stays_inside { region } else { entry.root }, state)
            }
            _ => self.forget_exposed(state),
        }
    }

    fn copy_text(
        &mut self,
        id: NodeId,
        (node, value): (NodeId, Value),
        source: Value,
        appends: bool,
        state: &mut State,
    ) {
        let mut length = self.length_of(id, source, state);
        if appends {
            self.read_buffer(id, node, value, None, state);
            let before = self.length_of(id, value, state);
            length = before.zip(length).and_then(|(a, b)| {
                b.constant().map(|b| plus(a, b)).or_else(|| Some(plus(b, a.constant()?)))
            });
        }
        self.write_buffer(id, node, value, length.map(|it| plus(it, 1)), state);
        if let (Value::Pointer(pointer), Some(length)) = (value, length)
            && pointer.is_at_start()
            // Where it does not fit, that has been said.
            && !matches!(self.extent(&pointer, state), Some(Size::Fixed(room)) if length.bounds.low >= room.into())
        {
            state.set(self.locations.region(&pointer), Aspect::Length, Value::Number(length));
        }
    }

    /// For a call that accesses `amount` bytes from `pointer` on.
    pub(super) fn check_room(
        &mut self,
        id: NodeId,
        node: NodeId,
        pointer: &Pointer,
        amount: Number,
        access: Access,
        state: &State,
    ) {
        self.record_reach(*pointer, amount, access, state);
        let Some(offset) = pointer.offset.constant().filter(|_| !pointer.is_vague) else { return };
        let found = match self.extent(pointer, state) {
            Some(_) if offset < 0 => Some((Extent::BeforeStart, Strength::Certain)),
            Some(Size::Fixed(room)) => {
                let room = i128::from(room) - offset;
                excess(amount.bounds, Bounds::new(i128::MIN, room), 1)
                    .map(|(needed, strength)| (Extent::Bytes { needed, room }, strength))
            }
            Some(Size::Varying(room)) => amount
                .term
                .minus(room)
                .map(|it| it + offset)
                .filter(|&it| it > 0)
                .map(|it| (Extent::Beyond(it), Strength::Certain)),
            None => None,
        };
        if let Some((extent, strength)) = found {
            let (call, buffer) = (self.graph.nodes[id].expr, self.graph.nodes[node].expr);
            let allocation = self.status_of(pointer, state).map_or(CauseId::NONE, |it| it.1.cause);
            let cause = if strength == Strength::Certain {
                allocation.or(amount.cause)
            } else {
                amount.cause
            };
            self.suspect(
                id,
                Fault::BufferOverflow { call, buffer, extent, is_write: access == Access::Write },
                cause,
                strength,
                state,
            );
        }
    }

    /// For a call that reads what `pointer` points to.
    pub(super) fn check_set(
        &mut self,
        id: NodeId,
        node: NodeId,
        pointer: &Pointer,
        state: &mut State,
    ) {
        self.record_load(Value::Pointer(*pointer), state);
        let Some(region) = pointer.region.or_else(|| self.locations.root_of(pointer)) else {
            return;
        };
        if let Some(Value::Unset { cause, is_certain }) = self.whole_contents(region, state) {
            let fault = Fault::Unset {
                read: self.graph.nodes[node].expr,
                is_pointee: true,
                is_never_set: false,
            };
            self.suspect(id, fault, cause, is_certain.into(), state);
            self.forget(region, state);
        }
    }

    /// `usage` is None for a function of the program, which knows what it frees.
    pub(super) fn release(
        &mut self,
        id: NodeId,
        node: NodeId,
        value: Value,
        usage: Option<Argument>,
        state: &mut State,
    ) {
        let Value::Pointer(pointer) = value else { return };
        let (region, expr) = (self.locations.region(&pointer), self.graph.nodes[node].expr);
        let (root, closes) = (self.locations[region].root, usage == Some(Argument::Closes));
        let status = state.status(root);
        let is_interior = !pointer.is_vague
            && pointer.region.is_none()
            && (pointer.offset.low > 0 || pointer.offset.high < 0);
        let target = match (self.locations[root].kind, status) {
            (_, Some(Status { life: Life::Freed, cause, is_stream, .. })) => {
                return self.suspect(
                    id,
                    Fault::DoubleFree { pointer: expr, is_stream },
                    cause,
                    Strength::Certain,
                    state,
                );
            }
            (Kind::Variable(_), _) => Some(NotHeap::Variable),
            (Kind::Text { .. }, _) => Some(NotHeap::Literal),
            (_, Some(Status { life: Life::Private, .. })) => Some(NotHeap::Stack),
            (_, Some(status)) if status.is_stream && usage == Some(Argument::Frees) => {
                Some(NotHeap::Stream)
            }
            (_, Some(status)) if is_interior && status.cause != CauseId::NONE => {
                Some(NotHeap::Interior)
            }
            _ => None,
        };
        if let Some(target) = target.filter(|_| !closes) {
            self.suspect(
                id,
                Fault::InvalidFree { pointer: expr, target },
                pointer.cause,
                Strength::Certain,
                state,
            );
        }
        self.recorder.iter_mut().for_each(|recorder| recorder.touches_memory = true);
        if target.is_some() || !pointer.is_at_start() || pointer.region.is_some() {
            return self.escape(value, state);
        }
        self.recorder.iter_mut().for_each(|recorder| recorder.note_kept(pointer.identity));
        let resizes = usage == Some(Argument::Resizes);
        if resizes {
            self.escape_contents(root, state);
        }
        self.clear(root, state);
        let cause = self.history.cause(Event::Freed(self.graph.nodes[id].expr), state);
        let successor = if resizes { self.symbol(id) } else { Symbol::NONE };
        self.set_object_status(
            root,
            Status { is_stream: closes, successor, ..Status::new(Life::Freed, cause) },
            state,
        );
    }
}

fn plus(number: Number, added: i128) -> Number {
    Number {
        bounds: number.bounds.shifted(added),
        term: number.term.plus(added).unwrap_or(Term::NONE),
        ..number
    }
}
