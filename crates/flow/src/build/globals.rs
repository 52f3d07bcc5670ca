//! The globals by name, which is how a summary speaks of them.

use sema_hir::{Name, Origin, Type};

use super::Builder;
use crate::graph::{Storage, VariableId};
use crate::places::Home;
use crate::scalar::Scalar;
use crate::summary::Summary;

/// They are searched one by one.
const MOST_GLOBALS: usize = 32;

impl Builder<'_, '_> {
    pub(super) fn list_globals(&mut self) {
        let summaries = Vec::from_iter(self.graph.calls.iter().filter_map(|call| call.summary));
        let is_needed = self.source.is_for_summary()
            || summaries.iter().any(|it| it.selector.is_some() || globals_of(it).next().is_some());
        if !is_needed {
            return;
        }
        self.graph.globals = self.named_globals();
        for (name, scalar) in summaries.into_iter().flat_map(globals_of) {
            // One that is not listed may be among those that are left out.
            if self.graph.globals.len() < MOST_GLOBALS && self.graph.global(name).is_none() {
                let id = self.add_variable(None, None, Type::UNKNOWN, Storage::Lasting);
                let variable = &mut self.graph.variables[id];
                (variable.scalar, variable.starts_unset) = (scalar, false);
                self.graph.globals.push((name.clone(), id));
            }
        }
    }

    fn named_globals(&self) -> Vec<(Name, VariableId)> {
        let named =
            self.graph.variables.iter().filter(|(_, it)| {
                it.decl.is_none() && it.scalar != Scalar::Other && !it.is_volatile
            });
        let named = named.filter_map(|(id, it)| Some((it.name?, id))).take(MOST_GLOBALS);
        // Where case does not count, two functions may spell one global differently.
        let spelled = |name| match self.known.spellings.iter().find(|it| *it.1 == name) {
            Some((&Origin::Item(item), _)) => self.source.declared_name(item),
            _ => self.source.body.names[name].clone(),
        };
        named.map(|(name, id)| (spelled(name), id)).collect()
    }
}

fn globals_of(summary: &Summary) -> impl Iterator<Item = (&Name, Scalar)> {
    summary.places.iter().filter_map(|place| match &place.home {
        Home::Global(name) => Some((name, place.scalar)),
        Home::Behind { .. } => None,
    })
}
