//! While a summary is made: what happens to the inputs on every call.

use super::Values;
use super::bounds::{Bounds, Support};
use super::locations::Location;
use super::state::State;
use super::summing::Returned;
use super::value::{Number, Pointer, Size, Symbol, Term, Value};
use super::verdicts::NEARLY;
use crate::graph::Access;
use crate::scalar::Scalar;
use crate::summary::{Demand, Linear, Use};

#[derive(Default)]
pub(super) struct Recorder {
    pub(super) touches_memory: bool,
    pub(super) inputs: Vec<Input>,
    /// The position of the selector, and its values in the case that is summed up.
    pub(super) selected: Option<(usize, Bounds)>,
    /// What all returns so far have in common.
    pub(super) returned: Option<Returned>,
}

pub(super) struct Input {
    /// None for a place that overlaps another.
    pub(super) location: Option<Location>,
    pub(super) scalar: Scalar,
    pub(super) usage: Use,
}

pub(super) fn input_symbol(position: usize) -> Symbol {
    Symbol::of(position as u32, u32::MAX >> 2)
}

impl Recorder {
    pub(super) fn position(&self, symbol: Symbol) -> Option<usize> {
        (0..self.inputs.len()).find(|&position| input_symbol(position) == symbol)
    }

    fn usage(&mut self, symbol: Symbol) -> Option<&mut Use> {
        self.position(symbol).map(|position| &mut self.inputs[position].usage)
    }

    pub(super) fn note_kept(&mut self, identity: Symbol) {
        self.usage(identity).into_iter().for_each(|usage| usage.may_keep = true);
    }

    pub(super) fn note_tested(&mut self, identity: Symbol) {
        self.usage(identity).into_iter().for_each(|usage| usage.is_tested = true);
    }

    pub(super) fn linear(&self, size: Size) -> Option<Linear> {
        Some(match size {
            Size::Fixed(bytes) => {
                Linear { parameter: None, scale: 0, offset: bytes.try_into().ok()? }
            }
            Size::Varying(Term { symbol, scale, offset, .. }) => Linear {
                parameter: Some(self.position(symbol)?),
                scale: scale.into(),
                offset: offset.into(),
            },
        })
    }

    /// Where `pointer[index]` starts, if that can be before what the input points to.
    fn start(&self, pointer: Pointer, index: Number, size: i64) -> Option<Linear> {
        let offset =
            pointer.offset.constant().filter(|_| pointer.region.is_none() && !pointer.is_vague)?;
        match index.constant() {
            Some(index) => {
                let offset =
                    i64::try_from(offset + index * i128::from(size)).ok().filter(|&it| it < 0)?;
                Some(Linear { parameter: None, scale: 0, offset })
            }
            None => self.linear(Size::Varying(index.term.times(size.into())?.plus(offset)?)),
        }
    }
}

impl Values<'_> {
    /// Set if every call gets here.
    #[inline]
    fn certain_recorder(&mut self, state: &State) -> Option<&mut Recorder> {
        self.recorder.as_deref_mut().filter(|_| state.weight >= NEARLY)
    }

    #[inline]
    pub(super) fn record_dereference(&mut self, pointer: Pointer, state: &State) {
        let usage = self.certain_recorder(state).and_then(|it| it.usage(pointer.identity));
        usage.into_iter().for_each(|usage| usage.is_dereferenced = true);
    }

    #[inline]
    pub(super) fn record_load(&mut self, address: Value, state: &State) {
        if let (Some(recorder), Value::Pointer(pointer)) = (self.certain_recorder(state), address)
            && !recorder.touches_memory
        {
            recorder
                .usage(pointer.identity)
                .into_iter()
                .for_each(|usage| usage.is_read_first = true);
        }
    }

    /// For a load from `location`, which holds `stored`.
    #[inline]
    pub(super) fn record_read(&mut self, location: Location, stored: Option<Value>, state: &State) {
        let Some(recorder) = &mut self.recorder else { return };
        let Some(position) = recorder.inputs.iter().position(|it| it.location == Some(location))
        else {
            return;
        };
        let (usage, own) = (&mut recorder.inputs[position].usage, input_symbol(position));
        match stored {
            Some(Value::Number(number)) => {
                usage.is_read |= number.term == Term::of(own) && state.weight >= NEARLY
            }
            Some(Value::Pointer(pointer)) => {
                usage.is_read |= pointer.identity == own && state.weight >= NEARLY
            }
            Some(Value::Null { .. }) => {}
            // It may still hold the caller's pointer, which is no longer recognised.
            _ => usage.may_keep = true,
        }
    }

    #[inline]
    pub(super) fn record_demand(&mut self, number: Number, demand: Demand, state: &State) {
        let is_itself = number.term.scale == 1
            && (number.term.offset == 0 || matches!(demand, Demand::Subscript { .. }));
        let usage = self
            .certain_recorder(state)
            .filter(|_| is_itself)
            .and_then(|it| it.usage(number.term.symbol));
        usage.into_iter().for_each(|usage| _ = usage.demand.get_or_insert(demand));
    }

    /// For `start[index]`, of elements that have `size` bytes.
    #[inline]
    pub(super) fn record_access(
        &mut self,
        start: Pointer,
        index: Option<Number>,
        size: i64,
        access: Access,
        state: &State,
    ) {
        if self.recorder.is_none() {
            return;
        }
        let index = index.unwrap_or(Number::exactly(0));
        if let Some(first) = self.recorder.as_ref().and_then(|it| it.start(start, index, size))
            && let Some(usage) =
                self.certain_recorder(state).and_then(|it| it.usage(start.identity))
        {
            usage.start =
                [usage.start, Some(first)].into_iter().flatten().min_by_key(|it| it.offset);
        }
        let lap = self
            .history
            .get(index.cause)
            .map(|it| it.weight)
            .filter(|&it| it >= NEARLY / 2.0 && state.weight >= it * NEARLY);
        let is_whole_loop = self.graph.blocks[self.block].within.is_some_and(|it| {
            !self.graph.loops[it].has_other_exit() && !self.graph.loops[it].has_second_test
        });
        // Whether a loop up to a parameter runs at all is the one test that does not count.
        let (last, weight) = match self
            .laps
            .greatest(index)
            .filter(|_| lap.is_some() && is_whole_loop)
        {
            Some(term) => {
                (term.plus(1).and_then(|it| it.times(size.into())).map(Size::Varying), 1.0)
            }
            None if index.constant().is_some() || index.bounds.high_support == Support::Reached => {
                (
                    u64::try_from((index.bounds.high + 1) * i128::from(size)).ok().map(Size::Fixed),
                    state.weight,
                )
            }
            None => (
                index.term.plus(1).and_then(|it| it.times(size.into())).map(Size::Varying),
                state.weight,
            ),
        };
        self.note_reach(start, last, access, weight);
    }

    /// For an access whose size is not asked for.
    #[inline]
    pub(super) fn record_use(&mut self, start: Pointer, access: Access, state: &State) {
        if self.recorder.is_some() {
            self.note_reach(start, None, access, state.weight);
        }
    }

    pub(super) fn record_reach(
        &mut self,
        start: Pointer,
        amount: Number,
        access: Access,
        state: &State,
    ) {
        self.note_reach(start, amount.size(), access, state.weight);
    }

    fn note_reach(&mut self, start: Pointer, end: Option<Size>, access: Access, weight: f64) {
        let Some(recorder) = self.recorder.as_deref_mut().filter(|_| weight >= NEARLY) else {
            return;
        };
        let offset = start
            .offset
            .constant()
            .filter(|_| start.region.is_none() && !start.is_vague)
            .and_then(|it| i64::try_from(it).ok());
        let end = end.and_then(|end| recorder.linear(end)).zip(offset);
        let Some(usage) = recorder.usage(start.identity) else { return };
        usage.is_written |= access == Access::Write;
        let reach = end.and_then(|(end, offset)| {
            Some(Linear { offset: end.offset.checked_add(offset)?, ..end })
        });
        usage.reach =
            [usage.reach, reach].into_iter().flatten().max_by_key(|it| (it.scale, it.offset));
    }
}
