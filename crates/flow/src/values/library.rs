//! Calls of the C library.

use sema_hir::format::conversions;
use sema_target::{Amount, Argument, FormatStyle, LibraryFunction, Outcome};

use super::Values;
use super::bounds::{Bounds, Support};
use super::calls::{Arguments, product};
use super::history::CauseId;
use super::state::State;
use super::value::{Life, Number, Status, Term, Value};
use crate::finding::Event;
use crate::graph::{Access, NodeId};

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
            has_predecessor: resized.is_some(),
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
                let zeros = Number { is_incidental: true, ..Number::exactly(0) };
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
                self.length_of(id, arguments[usize::from(position)].1, state).map(|it| it.plus(1))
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
            let mut own = i128::from(conversion.letter != b's' && conversion.precision.is_none());
            match conversion.letter {
                b's' if conversion.precision.is_none() && conversion.length.is_empty() => {
                    self.read_text(id, node, value, state);
                    own = self.length_of(id, value, state).map_or(0, |it| it.bounds.low);
                }
                b'n' => self.write_buffer(id, node, value, None, state),
                _ => {}
            }
            least += own.max(conversion.width.unwrap_or(0).into()) - conversion.range.len() as i128;
        }
        let is_whole = conversions.iter().all(|it| it.takes_value && it.letter != b'n');
        is_whole.then(|| Number::exactly(least))
    }

    fn hand_over_if(&mut self, is_handed: bool, value: Value, state: &mut State) {
        if is_handed && matches!(value, Value::Pointer(_)) {
            self.hand_over(value, state);
            self.forget_exposed(state);
        }
    }
}
