//! Making a [`Summary`]: the same analysis, which notes what happens to the inputs on every call.

use super::Values;
use super::bounds::{Bounds, Support};
use super::locations::{Kind, Location, Target};
use super::state::{Aspect, State};
use super::value::{Life, Number, Pointer, Size, Symbol, Term, Value};
use super::verdicts::NEARLY;
use crate::graph::{Access, Graph, Storage, VariableId};
use crate::scalar::Scalar;
use crate::selector::Selector;
use crate::source::{Source, never_returns};
use crate::summary::{Allocation, Demand, Global, Linear, Produced, Summary, Use};

/// A summary tells of no more.
const MOST_GLOBALS: usize = 4;

#[derive(Default)]
pub(super) struct Recorder {
    pub(super) touches_memory: bool,
    inputs: Vec<(VariableId, Use)>,
    /// The position of the selector, and its values in the case that is summed up.
    selected: Option<(usize, Bounds)>,
    /// What all returns so far have in common.
    returned: Option<Returned>,
}

struct Returned {
    result: Produced,
    inputs: Vec<Fate>,
}

#[derive(Clone, Copy)]
struct Fate {
    left: Produced,
    is_freed_or_null: bool,
    is_ever_freed: bool,
}

fn input_symbol(position: usize) -> Symbol {
    Symbol::of(position as u32, u32::MAX >> 2)
}

impl Recorder {
    fn position(&self, symbol: Symbol) -> Option<usize> {
        (0..self.inputs.len()).find(|&position| input_symbol(position) == symbol)
    }

    fn usage(&mut self, symbol: Symbol) -> Option<&mut Use> {
        self.position(symbol).map(|position| &mut self.inputs[position].1)
    }

    pub(super) fn note_kept(&mut self, identity: Symbol) {
        self.usage(identity).into_iter().for_each(|usage| usage.may_keep = true);
    }

    pub(super) fn note_tested(&mut self, identity: Symbol) {
        self.usage(identity).into_iter().for_each(|usage| usage.is_tested = true);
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
    /// With `selected`, it is for those values of the selector.
    pub(crate) fn summary(
        source: &'g Source<'g>,
        graph: &'g Graph<'g>,
        selected: Option<(i128, i128)>,
    ) -> Option<Summary> {
        let (mut values, selector) =
            (Values::new(source, graph), Selector::of(graph).map(|it| it.position));
        let parameters = graph.variables.iter().filter(|it| it.1.storage == Storage::Parameter);
        let mut inputs = Vec::from_iter(parameters.map(|(id, it)| {
            (id, Use { may_keep: it.scalar == Scalar::Other || it.is_addressed, ..Use::default() })
        }));
        let count = inputs.len();
        inputs.extend(graph.globals.iter().take(MOST_GLOBALS).map(|it| (it.1, Use::default())));
        let selected = selector.zip(selected.map(|(least, greatest)| Bounds::new(least, greatest)));
        values.recorder = Some(Box::new(Recorder { inputs, selected, ..Recorder::default() }));

        let Recorder { touches_memory, inputs, returned, .. } =
            *values.solve().then_some(values.recorder)??;
        let Some(Returned { result, inputs: fates }) = returned else {
            return Some(Summary {
                never_returns: true,
                touches_memory: true,
                ..Summary::default()
            });
        };
        let has_result = !source.inference.declared[graph.function].base().is_void();
        let may_tell = has_result && !matches!(result, Produced::Constant(_));
        let mut parameters =
            Vec::from_iter(inputs.iter().zip(fates).map(|(&(_, usage), fate)| Use {
                is_freed: fate.is_freed_or_null && fate.is_ever_freed,
                is_tested: usage.is_tested && may_tell,
                left: match fate.left {
                    Produced::Allocation(it) if it.may_fail && may_tell => {
                        Produced::Allocation(Allocation { is_owned: false, ..it })
                    }
                    left => {
                        if touches_memory {
                            left
                        } else {
                            Produced::Unknown
                        }
                    }
                },
                ..usage
            }));
        let globals = parameters.drain(count..).zip(&graph.globals).map(|(usage, (name, id))| {
            Global { name: name.clone(), scalar: graph.variables[*id].scalar, usage }
        });
        let globals = globals.collect();
        let may_stop = graph.calls.iter().any(|call| match call.summary {
            Some(summary) => summary.may_stop || summary.never_returns,
            None => call.callee.library.is_none() || never_returns(call.callee),
        });
        let mut summary = Summary {
            never_returns: false,
            may_stop,
            touches_memory,
            result,
            parameters,
            globals,
            selector,
        };
        if !tells_of_globals(&summary) {
            summary.globals = Vec::new();
        }
        Some(summary)
    }

    pub(super) fn name_inputs(&mut self, state: &mut State) {
        let Some(recorder) = &self.recorder else { return };
        let selected = recorder.selected;
        for (position, id) in Vec::from_iter(recorder.inputs.iter().map(|it| it.0).enumerate()) {
            let variable = &self.graph.variables[id];
            let mut value = self.any(variable.scalar, input_symbol(position));
            if let Some((own, (_, bounds))) =
                value.bounds_mut().zip(selected.filter(|it| it.0 == position))
            {
                *own = bounds;
            }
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
        let index = index.unwrap_or(Number::within(Bounds::exactly(0)));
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

    pub(super) fn record_return(&mut self, result: Option<(Value, Scalar)>, state: &mut State) {
        let Some(recorder) = &self.recorder else { return };
        let inputs = Vec::from_iter(recorder.inputs.iter().map(|it| it.0).enumerate());
        let (value, scalar) = result.unwrap_or((Value::Unknown, Scalar::Other));
        // A block that is also left somewhere has two holders.
        if self.block_of(value, state).is_some_and(|it| it.1.has_one_holder) {
            self.escape(value, state);
        }
        let result = self.produced(value, scalar, state);
        let inputs = inputs.into_iter().map(|(position, id)| self.fate(position, id, state));
        let new = Returned { result, inputs: inputs.collect() };
        let Some(recorder) = &mut self.recorder else { return };
        let Some(all) = &mut recorder.returned else { return recorder.returned = Some(new) };
        all.result = all.result.or(new.result);
        for (all, new) in all.inputs.iter_mut().zip(new.inputs) {
            all.left = all.left.or(new.left);
            all.is_freed_or_null &= new.is_freed_or_null;
            all.is_ever_freed |= new.is_ever_freed;
        }
    }

    fn fate(&mut self, position: usize, id: VariableId, state: &State) -> Fate {
        let (pointer, variable) =
            (Pointer::to(input_symbol(position), None, true), &self.graph.variables[id]);
        let is_freed = self.status_of(&pointer, state).is_some_and(|(_, it)| {
            it.life == Life::Freed && it.successor == Symbol::NONE && !it.is_stream
        });
        let is_null =
            |value| matches!(value, Value::Null { identity, .. } if identity == pointer.identity);
        let pointee = variable.ty.pointee().or(variable.ty.is_array().then(|| variable.ty.base()));
        let place = match (variable.storage, pointee.map(|it| it.canonical().bare())) {
            (Storage::Lasting, _) => Some((Location::of(id), variable.scalar)),
            (_, Some(ty)) if self.locations.root_of(&pointer).is_some() => {
                match self.locations.target(&pointer, ty) {
                    Target::At(it) if self.locations.is_single(it) => Some((it, Scalar::of(ty))),
                    _ => None,
                }
            }
            _ => None,
        };
        let left = place.and_then(|(location, scalar)| {
            Some(self.produced(*state.get(location, Aspect::Contents)?, scalar, state))
        });
        Fate {
            left: left.unwrap_or_default(),
            is_freed_or_null: is_freed || state.cells.iter().any(|cell| is_null(cell.value)),
            is_ever_freed: is_freed,
        }
    }

    fn produced(&self, value: Value, scalar: Scalar, state: &State) -> Produced {
        let Some(recorder) = &self.recorder else { return Produced::Unknown };
        let input = |symbol| recorder.position(symbol).map_or(Produced::Unknown, Produced::Input);
        let is_of_own_type = |it: &Linear| {
            it.parameter
                .is_some_and(|it| self.graph.variables[recorder.inputs[it].0].scalar == scalar)
        };
        match value {
            Value::Number(number) if let Some(value) = number.constant() => {
                Produced::Constant(value)
            }
            Value::Number(Number { term, .. }) if term == Term::of(term.symbol) => {
                input(term.symbol)
            }
            Value::Number(Number { term, .. }) => recorder
                .linear(Size::Varying(term))
                .filter(is_of_own_type)
                .map_or(Produced::Unknown, Produced::Linear),
            Value::Null { .. } => Produced::Null,
            Value::Pointer(pointer) if pointer.is_at_start() => {
                match (
                    pointer.region.map(|it| self.locations[it].kind),
                    self.status_of(&pointer, state),
                ) {
                    (Some(Kind::Text { size, length }), _) => Produced::Text { size, length },
                    (Some(_), _) => Produced::Unknown,
                    (None, Some((root, status)))
                        if matches!(status.life, Life::Owned | Life::Shared) =>
                    {
                        let is_owned = status.life == Life::Owned || status.has_one_holder;
                        let contents = self.whole_contents(root, state);
                        Produced::Allocation(Allocation {
                            size: status.size.and_then(|size| recorder.linear(size)),
                            is_stream: status.is_stream,
                            may_fail: pointer.may_be_null,
                            is_owned,
                            is_unset: is_owned
                                && matches!(contents, Some(Value::Unset { is_certain: true, .. })),
                        })
                    }
                    _ => input(pointer.identity),
                }
            }
            _ => Produced::Unknown,
        }
    }
}

/// Most functions only read a global, and their callers need not follow that.
fn tells_of_globals(summary: &Summary) -> bool {
    let count = summary.parameters.len();
    let is_global = |linear: Option<Linear>| linear.and_then(|it| it.parameter) >= Some(count);
    let is_of_global = |produced| match produced {
        Produced::Input(position) => position >= count,
        Produced::Linear(linear) => is_global(Some(linear)),
        Produced::Allocation(allocation) => is_global(allocation.size),
        _ => false,
    };
    let is_telling = |(position, global): (usize, &Global)| {
        let Use { is_dereferenced, is_freed, reach, demand, left, .. } = global.usage;
        is_dereferenced
            || is_freed
            || reach.is_some()
            || demand.is_some()
            || ![Produced::Unknown, Produced::Input(count + position)].contains(&left)
    };
    is_of_global(summary.result)
        || summary.parameters.iter().any(|it| is_of_global(it.left) || is_global(it.reach))
        || summary.globals.iter().enumerate().any(is_telling)
}
