//! Making a [`Summary`]: the same analysis, which notes what happens to the parameters on every call.

use super::Values;
use super::bounds::Support;
use super::locations::Location;
use super::state::{Aspect, State};
use super::value::{Life, Number, Pointer, Size, Symbol, Term, Value};
use super::verdicts::NEARLY;
use crate::graph::{Access, Graph, Storage};
use crate::scalar::Scalar;
use crate::source::{Source, never_returns};
use crate::summary::{Demand, Linear, Produced, Summary, Use};

#[derive(Default)]
pub(super) struct Recorder {
    pub(super) touches_memory: bool,
    parameters: Vec<Use>,
    /// What all returns so far have in common.
    returned: Option<Returned>,
}

struct Returned {
    result: Produced,
    globals: Vec<(sema_hir::Name, Produced)>,
    /// For each parameter, whether it is freed or null, and whether it is freed.
    released: Vec<(bool, bool)>,
}

fn parameter_symbol(position: usize) -> Symbol {
    Symbol::of(position as u32, u32::MAX >> 2)
}

impl Recorder {
    fn position(&self, symbol: Symbol) -> Option<usize> {
        (0..self.parameters.len()).find(|&position| parameter_symbol(position) == symbol)
    }

    fn usage(&mut self, symbol: Symbol) -> Option<&mut Use> {
        self.position(symbol).map(|position| &mut self.parameters[position])
    }

    pub(super) fn note_kept(&mut self, identity: Symbol) {
        self.usage(identity).into_iter().for_each(|usage| usage.may_keep = true);
    }

    fn linear(&self, size: Size) -> Option<Linear> {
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
}

impl<'g> Values<'g> {
    pub(crate) fn summary(source: &'g Source<'g>, graph: &'g Graph<'g>) -> Option<Summary> {
        let mut values = Values::new(source, graph);
        // The `void` of `f(void)` has no name.
        let named = graph.variables.values().filter(|it| it.storage == Storage::Parameter);
        let parameters = named
            .map(|it| Use {
                may_keep: it.scalar == Scalar::Other || it.is_addressed,
                ..Use::default()
            })
            .collect();
        values.recorder = Some(Box::new(Recorder { parameters, ..Recorder::default() }));
        let Recorder { touches_memory, mut parameters, returned } =
            *values.solve().then_some(values.recorder)??;
        let Some(Returned { result, globals, released }) = returned else {
            return Some(Summary {
                never_returns: true,
                touches_memory: true,
                ..Summary::default()
            });
        };
        parameters
            .iter_mut()
            .zip(released)
            .for_each(|(usage, (always, ever))| usage.is_freed = always && ever);
        let may_stop = graph.calls.iter().any(|it| {
            it.summary.is_none() && (it.callee.library.is_none() || never_returns(it.callee))
        });
        Some(Summary {
            never_returns: false,
            may_stop,
            touches_memory,
            result,
            parameters,
            globals,
        })
    }

    /// The parameters are the first variables.
    pub(super) fn name_parameters(&mut self, state: &mut State) {
        let count = self.recorder.as_ref().map_or(0, |recorder| recorder.parameters.len());
        for (position, (id, variable)) in self.graph.variables.iter().take(count).enumerate() {
            let value = self.any(variable.scalar, parameter_symbol(position));
            if variable.is_volatile || !state.set(Location::of(id), Aspect::Contents, value) {
                self.escape(value, state);
            }
        }
    }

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
        let index = index.unwrap_or(Number::within(super::bounds::Bounds::exactly(0)));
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

    pub(super) fn record_return(&mut self, value: Option<Value>, state: &State) {
        let Some(recorder) = &self.recorder else { return };
        let stored = |id| state.get(Location::of(id), Aspect::Contents).copied();
        let globals =
            self.graph.variables.iter().filter(|(_, it)| {
                it.storage == Storage::Lasting && it.decl.is_none() && it.writes > 0
            });
        let globals = globals.filter_map(|(id, it)| {
            Some((
                self.source.body.names[it.name?].clone(),
                self.produced(stored(id)?, false, state),
            ))
        });
        let released = (0..recorder.parameters.len()).map(|position| {
            let pointer = Pointer::to(parameter_symbol(position), None, true);
            let is_freed = self.status_of(&pointer, state).is_some_and(|(_, it)| it.life == Life::Freed && it.successor == Symbol::NONE && !it.is_stream);
            let is_null = state.cells.iter().any(|it| matches!(it.value, Value::Null { identity, .. } if identity == pointer.identity));
            (is_freed || is_null, is_freed)
        });
        let new = Returned {
            result: value.map_or(Produced::Unknown, |value| self.produced(value, true, state)),
            globals: globals.filter(|it| it.1 != Produced::Unknown).collect(),
            released: released.collect(),
        };
        let Some(recorder) = &mut self.recorder else { return };
        let Some(all) = &mut recorder.returned else { return recorder.returned = Some(new) };
        all.globals.retain(|global| new.globals.contains(global));
        all.released
            .iter_mut()
            .zip(new.released)
            .for_each(|(all, new)| *all = (all.0 && new.0, all.1 || new.1));
        all.result = match (all.result, new.result) {
            (known, result) if known == result => known,
            (Produced::Allocation { size, is_stream, .. }, Produced::Null)
            | (Produced::Null, Produced::Allocation { size, is_stream, .. }) => {
                Produced::Allocation { size, is_stream, may_fail: true }
            }
            _ => Produced::Unknown,
        };
    }

    fn produced(&self, value: Value, must_be_owned: bool, state: &State) -> Produced {
        let Some(recorder) = &self.recorder else { return Produced::Unknown };
        let argument =
            |symbol| recorder.position(symbol).map_or(Produced::Unknown, Produced::Argument);
        match value {
            Value::Number(number) if let Some(value) = number.constant() => {
                Produced::Constant(value)
            }
            Value::Number(number) if number.term == Term::of(number.term.symbol) => {
                argument(number.term.symbol)
            }
            Value::Null { .. } => Produced::Null,
            Value::Pointer(pointer) if pointer.is_at_start() && pointer.region.is_none() => {
                match self.status_of(&pointer, state) {
                    Some((_, status))
                        if status.life == Life::Owned
                            || status.life == Life::Shared && !must_be_owned =>
                    {
                        Produced::Allocation {
                            size: status.size.and_then(|size| recorder.linear(size)),
                            is_stream: status.is_stream,
                            may_fail: pointer.may_be_null,
                        }
                    }
                    _ => argument(pointer.identity),
                }
            }
            _ => Produced::Unknown,
        }
    }
}
