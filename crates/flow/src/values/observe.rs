//! What is known at the start of each block, for people to read.

use super::bounds::Bounds;
use super::locations::{Kind, Location};
use super::state::{Aspect, State};
use super::value::{Life, Size, Value};
use super::{States, Values};
use crate::graph::{Graph, Storage};
use crate::scalar::Scalar;
use crate::source::Source;
use crate::view::{Knowledge, Known};

/// None for a block that no path gets to.
pub(crate) fn known_at_each_block<'g>(
    source: &'g Source<'g>,
    graph: &'g Graph<'g>,
) -> Vec<Option<Vec<Known>>> {
    let mut values = Values::new(source, graph);
    values.observed = Some(vec![None; graph.blocks.len()]);
    if !values.solve() {
        return vec![Some(Vec::new()); graph.blocks.len()];
    }
    let states = values.observed.take().unwrap_or_default();
    states.iter().map(|state| state.as_ref().map(|state| values.known(state))).collect()
}

impl Values<'_> {
    pub(super) fn observe(&mut self, states: &States) {
        let Some(mut observed) = self.observed.take() else { return };
        for state in states {
            let mut state = state.clone();
            self.tidy(self.block, &mut state);
            match &mut observed[self.block] {
                Some(all) => _ = self.join(all, &state, false),
                none => *none = Some(state),
            }
        }
        self.observed = Some(observed);
    }

    fn known(&self, state: &State) -> Vec<Known> {
        let cells = state.cells.iter().filter(|cell| cell.key.aspect() == Aspect::Contents);
        let known = cells.filter_map(|cell| {
            let location = cell.key.location();
            Some(Known {
                place: self.spelling(location)?,
                knowledge: self.knowledge(location, cell.value, state)?,
            })
        });
        known.collect()
    }

    /// Such as `pair.first`.
    fn spelling(&self, location: Location) -> Option<String> {
        let (entry, names) = (self.locations[location], &self.source.body.names);
        Some(match entry.kind {
            Kind::Variable(id) => {
                let variable = Some(&self.graph.variables[id])
                    .filter(|it| it.storage != Storage::Temporary)?;
                names[variable.name?].to_string()
            }
            Kind::Member(name) | Kind::Variant(name) => {
                format!("{}.{}", self.spelling(entry.parent?)?, self.source.member_name(name)?)
            }
            Kind::Element(offset) if self.locations[entry.parent?].ty.base().bare() == entry.ty => {
                let size = self.source.surroundings.size_of(entry.ty)?;
                format!(
                    "{}[{}]",
                    self.spelling(entry.parent?)?,
                    offset.checked_div(size.try_into().ok()?)?
                )
            }
            _ => return None,
        })
    }

    fn knowledge(&self, location: Location, value: Value, state: &State) -> Option<Knowledge> {
        Some(match value {
            Value::Unset { is_certain: true, .. } => {
                self.whole_contents(location, state)?;
                Knowledge::Unset
            }
            Value::Unset { .. } => Knowledge::MaybeUnset,
            Value::Number(number) if self.locations.is_single(location) => {
                let limits = Bounds::of(Scalar::of(self.locations[location].ty));
                // An end that a step or two has moved off its limit says nothing to a reader.
                let is_open = |end: i128, limit: i128| {
                    limit.abs() > 1 << 30 && (end - limit).abs() < 16 && number.constant().is_none()
                };
                let (least, greatest) = (number.bounds.low, number.bounds.high);
                let [least, greatest] = [(least, limits.low), (greatest, limits.high)]
                    .map(|(end, limit)| Some(end).filter(|_| !is_open(end, limit)));
                (!number.bounds.covers(limits) && least.or(greatest).is_some())
                    .then_some(Knowledge::Range { least, greatest })?
            }
            Value::Null { .. } => Knowledge::Null,
            Value::Pointer(pointer) => match (
                self.status_of(&pointer, state),
                pointer.region.and_then(|it| self.spelling(it)),
            ) {
                (Some((_, status)), _) if status.life == Life::Freed => Knowledge::Freed,
                (_, Some(place)) => Knowledge::PointsInto(place),
                (Some((_, status)), _) if status.life == Life::Owned => Knowledge::Allocated {
                    bytes: if let Some(Size::Fixed(bytes)) = status.size {
                        Some(bytes)
                    } else {
                        None
                    },
                    may_be_null: pointer.may_be_null,
                },
                _ => (!pointer.may_be_null && self.source.has.full_grammar)
                    .then_some(Knowledge::NotNull)?,
            },
            _ => return None,
        })
    }
}
