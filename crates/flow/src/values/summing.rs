//! Making a [`Summary`]: the same analysis, with a name for each input, and a look at each return.

use super::Values;
use super::bounds::Bounds;
use super::locations::{Kind, Location};
use super::recorder::{Input, Recorder, input_symbol};
use super::state::{Aspect, State};
use super::value::{Life, Number, Pointer, Size, Symbol, Term, Value};
use crate::graph::{Graph, Storage};
use crate::places::{self, Place};
use crate::scalar::Scalar;
use crate::selector::Selector;
use crate::source::{Source, never_returns};
use crate::summary::{Allocation, Linear, Produced, Summary, Use};

pub(super) struct Returned {
    result: Produced,
    inputs: Vec<Fate>,
}

#[derive(Clone, Copy)]
struct Fate {
    left: Produced,
    is_freed_or_null: bool,
    is_ever_freed: bool,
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
        let (inputs, mut places) = values.inputs();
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
        let count = inputs.len() - places.len();
        // Whether an allocation has failed may be told by something else, which is not followed.
        let by_place = places
            .iter()
            .zip(&fates[count..])
            .any(|(place, it)| place.is_assigned && it.left == Produced::Unknown);
        let by_result = has_result && result == Produced::Unknown;
        let unless_told = |produced, is_told| match produced {
            Produced::Allocation(it) if it.may_fail && is_told => {
                Produced::Allocation(Allocation { is_owned: false, ..it })
            }
            other => other,
        };
        let result = unless_told(result, by_place);
        let mut parameters = Vec::from_iter(inputs.iter().zip(fates).map(|(input, fate)| Use {
            is_freed: fate.is_freed_or_null && fate.is_ever_freed,
            left: if touches_memory {
                unless_told(fate.left, by_place || by_result)
            } else {
                Produced::Unknown
            },
            ..input.usage
        }));
        let of_places = parameters.drain(count..);
        places.iter_mut().zip(of_places).for_each(|(place, usage)| place.usage = usage);
        parameters.iter_mut().for_each(|usage| usage.left = Produced::Unknown);
        let may_stop = graph.calls.iter().any(|call| match call.summary {
            Some(summary) => summary.may_stop || summary.never_returns,
            None => call.callee.library.is_none() || never_returns(call.callee),
        });
        let summary = Summary {
            never_returns: false,
            may_stop,
            touches_memory,
            result,
            parameters,
            places,
            selector,
        };
        Some(if summary.needs_places() {
            summary
        } else {
            Summary { places: Vec::new(), ..summary }
        })
    }

    fn inputs(&mut self) -> (Vec<Input>, Vec<Place>) {
        let variables = &self.graph.variables;
        let parameters = variables.iter().filter(|it| it.1.storage == Storage::Parameter);
        let parameters = Vec::from_iter(parameters.map(|it| it.0));
        let (places, confined) = places::of(self.source, self.graph, &parameters);
        let mut inputs = Vec::from_iter(parameters.iter().map(|&id| {
            let variable = &variables[id];
            let may_keep =
                variable.scalar == Scalar::Other || variable.is_addressed || variable.is_volatile;
            let location = Some(Location::of(id)).filter(|_| !variable.is_volatile);
            Input { location, scalar: variable.scalar, usage: Use { may_keep, ..Use::default() } }
        }));
        for place in &places {
            let location =
                self.location_of(place, |input| Some(Pointer::to(input_symbol(input), None, true)));
            inputs.push(Input { location, scalar: place.scalar, usage: Use::default() });
        }
        let is_followed = |input| {
            places
                .iter()
                .zip(&inputs[parameters.len()..])
                .all(|(place, it)| !place.is_behind(input) || it.location.is_some())
        };
        let confined =
            Vec::from_iter((0..parameters.len()).map(|it| confined[it] && is_followed(it)));
        inputs.iter_mut().zip(confined).for_each(|(input, it)| input.usage.is_confined = it);
        (inputs, places)
    }

    pub(super) fn name_inputs(&mut self, state: &mut State) {
        let Some(recorder) = &self.recorder else { return };
        let mut lost = Vec::new();
        for (position, input) in recorder.inputs.iter().enumerate() {
            let mut value = self.any(input.scalar, input_symbol(position));
            let selected = recorder.selected.filter(|it| it.0 == position);
            value
                .bounds_mut()
                .zip(selected)
                .into_iter()
                .for_each(|(own, (_, bounds))| *own = bounds);
            if !input.location.is_some_and(|it| state.set(it, Aspect::Contents, value)) {
                lost.push(value);
            }
        }
        lost.into_iter().for_each(|value| self.escape(value, state));
    }

    pub(super) fn record_return(&mut self, result: Option<(Value, Scalar)>, state: &mut State) {
        let Some(count) = self.recorder.as_ref().map(|it| it.inputs.len()) else { return };
        let (value, scalar) = result.unwrap_or((Value::Unknown, Scalar::Other));
        // A block that is also left somewhere has two holders.
        if self.block_of(value, state).is_some_and(|it| it.1.has_one_holder) {
            self.escape(value, state);
        }
        let inputs = (0..count).map(|position| self.fate(position, state)).collect();
        let new = Returned { result: self.produced(value, scalar, state), inputs };
        let Some(recorder) = &mut self.recorder else { return };
        let Some(all) = &mut recorder.returned else { return recorder.returned = Some(new) };
        all.result = all.result.or(new.result);
        for (all, new) in all.inputs.iter_mut().zip(new.inputs) {
            all.left = all.left.or(new.left);
            all.is_freed_or_null &= new.is_freed_or_null;
            all.is_ever_freed |= new.is_ever_freed;
        }
    }

    fn fate(&self, position: usize, state: &State) -> Fate {
        let pointer = Pointer::to(input_symbol(position), None, true);
        let is_freed = self.status_of(&pointer, state).is_some_and(|(_, it)| {
            it.life == Life::Freed && it.successor == Symbol::NONE && !it.is_stream
        });
        let is_null =
            |value| matches!(value, Value::Null { identity, .. } if identity == pointer.identity);
        let left = self.recorder.as_ref().map(|it| &it.inputs[position]).and_then(|input| {
            Some(self.produced(*state.get(input.location?, Aspect::Contents)?, input.scalar, state))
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
        let is_of_own_type =
            |it: &Linear| it.parameter.is_some_and(|it| recorder.inputs[it].scalar == scalar);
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
