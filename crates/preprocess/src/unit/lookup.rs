//! What an editor asks about the macros of a unit.

use super::Unit;
use crate::{MacroId, Origins, Span};

impl Unit {
    /// The macro that `name` is at `span` in the piece at `position`, which has these `origins`.
    pub fn macro_at(
        &self,
        name: &str,
        position: usize,
        origins: &Origins,
        span: Span,
    ) -> Option<MacroId> {
        let start = position.checked_sub(1).map_or(0, |before| self.cuts[before].state.time);
        let path = |span: Span| {
            let mut offsets: Vec<_> = std::iter::once(span)
                .chain(origins.includes_behind(span))
                .map(|it| it.range.start())
                .collect();
            offsets.reverse();
            offsets
        };
        let has_run = |id: MacroId| match id.0.checked_sub(start) {
            Some(index) => {
                origins.definitions.get(index as usize).is_some_and(|&it| path(it) <= path(span))
            }
            None => true,
        };
        let history = &self.tables.history;
        history
            .last_event(self.tables.symbols.find(name)?, has_run)
            .filter(|&id| history.get(id).is_some())
    }

    /// Every definition that `name` ever has, last first.
    pub fn macros_named(&self, name: &str) -> impl Iterator<Item = MacroId> {
        let history = &self.tables.history;
        let events =
            self.tables.symbols.find(name).into_iter().flat_map(|name| history.events_of(name));
        events.filter(|&id| history.get(id).is_some())
    }

    /// Every definition, in order.
    pub fn macros(&self) -> impl DoubleEndedIterator<Item = MacroId> {
        let end = self.cuts.last().map_or(0, |cut| cut.state.time);
        (0..end).map(MacroId).filter(|&id| self.tables.history.get(id).is_some())
    }

    pub fn is_system_macro(&self, id: MacroId) -> bool {
        self.tables.history.get(id).is_some_and(|it| it.is_system)
    }

    /// As they are written, with any `...`. None for an object-like macro.
    pub fn macro_parameters(&self, id: MacroId) -> Option<Vec<String>> {
        let found = self.tables.history.get(id)?;
        let mut names: Vec<_> = found
            .parameters
            .as_ref()?
            .iter()
            .map(|&it| self.tables.symbols.text(it).to_string())
            .collect();
        if let Some(last) = names.last_mut().filter(|_| found.is_variadic) {
            *last = format!("{}...", last.trim_end_matches("__VA_ARGS__"));
        }
        Some(names)
    }
}
