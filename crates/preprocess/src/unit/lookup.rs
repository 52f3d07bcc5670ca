//! What an editor asks about the macros and lines of a unit. No query may ask, since the answers
//! change without any piece changing.

use super::Unit;
use crate::history::Site;
use crate::macros::Macro;
use crate::variable::{Mark, Variable, Write};
use crate::{MacroId, Origins, Span};

impl Unit {
    /// Whether a header was not found, or not read to its end.
    pub fn lacks_header(&self) -> bool {
        self.lacks_header_at(usize::MAX)
    }

    /// The same, for the pieces up to the one at `position`.
    pub fn lacks_header_at(&self, position: usize) -> bool {
        self.tables.history.marked(Mark::LacksHeader, 0).next().is_some_and(|it| it <= position)
    }

    /// What `__LINE__` gives at the start of the piece at `position`. `line_of` tells on which line
    /// a piece starts, from 0.
    pub fn presumed_line(&self, position: usize, line_of: impl Fn(usize) -> u32) -> u32 {
        let history = &self.tables.history;
        let Some(&last) = history.writes_around(Variable::Line, position).0.last() else {
            return line_of(position) + 1;
        };
        let since = line_of(position) - line_of(history.position_of(last.piece) + 1);
        history.value_at(last).number().wrapping_add(since)
    }

    /// The macro that `name` is at `span` in the piece at `position`, which has these `origins`.
    pub fn macro_at(
        &self,
        name: &str,
        position: usize,
        origins: &Origins,
        span: Span,
    ) -> Option<MacroId> {
        let history = &self.tables.history;
        let path = |span: Span| {
            let mut offsets: Vec<_> = std::iter::once(span)
                .chain(origins.includes_behind(span))
                .map(|it| it.range.start())
                .collect();
            offsets.reverse();
            offsets
        };
        let has_run = |site: &Site| match history.position_of(site.piece) {
            same if same == position => origins
                .definitions
                .get(site.index as usize)
                .is_some_and(|&it| path(it) <= path(span)),
            other => other < position,
        };
        let writes = self.writes_of_macro(name);
        let last = writes.last().filter(|last| has_run(last));
        let last = last.or_else(|| writes[..writes.partition_point(has_run)].last())?;
        history.value_at(*last).macro_id()
    }

    fn writes_of_macro(&self, name: &str) -> &[Site] {
        let name = self.tables.symbols.find(name);
        name.map_or(&[], |name| self.tables.history.writes(Variable::Macro(name)))
    }

    /// Every definition that `name` ever has, last first.
    pub fn macros_named(&self, name: &str) -> impl Iterator<Item = MacroId> {
        let last_first = self.writes_of_macro(name).iter().rev();
        last_first.filter_map(|&site| self.tables.history.value_at(site).macro_id())
    }

    /// Every definition, in order.
    pub fn macros(&self) -> impl DoubleEndedIterator<Item = MacroId> {
        let history = &self.tables.history;
        let writes = history.records(0..history.len()).flat_map(|record| &record.writes);
        writes.filter_map(Write::definition)
    }

    pub fn macro_name(&self, id: MacroId) -> &str {
        self.tables.macros.get(id).map_or("", |it| self.tables.symbols.text(it.name))
    }

    /// As a `#define` line.
    pub fn macro_definition(&self, id: MacroId) -> Option<String> {
        let found = self.tables.macros.get(id).filter(|it| it.computed.is_none())?;
        Some(found.directive(&self.tables.symbols))
    }

    /// The position of the piece that defines a macro, and the name in its `#define`, if it has one.
    pub fn macro_site<'a>(
        &self,
        id: MacroId,
        origins_at: impl FnOnce(usize) -> Option<&'a Origins>,
    ) -> Option<(usize, Span)> {
        let site = self.tables.macros.site(id)?;
        let position = self.tables.history.position_of(site.piece);
        let span = *origins_at(position)?.definitions.get(site.index as usize)?;
        (!span.range.is_empty()).then_some((position, span))
    }

    pub fn is_system_macro(&self, id: MacroId) -> bool {
        self.tables.macros.get(id).is_some_and(|it| it.is_system)
    }

    /// Whether a system header ever makes `name` a macro for anything but itself.
    pub fn was_system_macro(&self, name: &str) -> bool {
        let is_itself = |it: &Macro| {
            it.parameters.is_none() && it.body.iter().map(|part| part.token.symbol).eq([it.name])
        };
        let mut all = self.macros_named(name).filter_map(|id| self.tables.macros.get(id));
        all.any(|it| it.is_system && it.computed.is_none() && !is_itself(it))
    }

    /// As they are written, with any `...`. None for an object-like macro.
    pub fn macro_parameters(&self, id: MacroId) -> Option<Vec<String>> {
        let found = self.tables.macros.get(id)?;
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
