//! Brings a unit up to date after an edit or a change to a header.
//!
//! A worklist holds the stale pieces, and the first of them is expanded again. Where that gives a
//! variable another value, its readers become stale. Readers come after writers, so all pieces
//! before the first stale one are up to date, and one pass through the file is enough.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;
use sema_syntax::{TextRange, TextSize};

use super::window::{Edit, Window, text_of};
use super::{Document, Unit};
use crate::run::{Output, Tables};
use crate::token::BySymbol;
use crate::variable::{Mark, Value, Variable, Write};
use crate::{MacroId, Options};

#[derive(Default)]
struct Update {
    /// Each counts from the end of the unit, so that replacing earlier pieces does not move it.
    stale: BTreeSet<usize>,
    /// Stale pieces still name these, so their ids must not be used again yet.
    removed_macros: Vec<MacroId>,
    touches_headers: bool,
}

impl Update {
    fn add(&mut self, positions: impl IntoIterator<Item = usize>, len: usize) {
        self.stale.extend(positions.into_iter().map(|position| len - position));
    }

    /// The first stale piece, with those that follow it without a gap.
    fn next(&self, len: usize) -> Option<Range<usize>> {
        let first = len - self.stale.last()?;
        let adjacent = self.stale.iter().rev().zip(first..).take_while(|&(it, at)| len - it == at);
        Some(first..first + adjacent.count())
    }
}

impl Unit {
    /// Replaces `range` of the main file with `text`, and gives `document` the pieces that change.
    pub fn edit(
        &mut self,
        range: TextRange,
        text: &str,
        options: &Options,
        document: &mut impl Document,
    ) {
        let last_byte = range.end().checked_sub(1.into()).unwrap_or_default().max(range.start());
        let edited = document.position_at(range.start())..=document.position_at(last_byte);
        let mut update = Update::default();
        update.add(edited, self.tables.history.len());
        self.update(update, Some(Edit { range, text }), options, document);
    }

    /// Searches for every header again, and expands the pieces for which that ends differently.
    pub fn reread_headers(&mut self, options: &Options, document: &mut impl Document) {
        if options.includer.is_some() || document.real_path(&options.path) != self.real_path {
            return self.run_in_full(None, options, document);
        }
        let mut update = Update { touches_headers: true, ..Update::default() };
        update.add(self.search_again(options, document), self.tables.history.len());
        self.update(update, None, options, document);
    }

    fn update(
        &mut self,
        mut update: Update,
        mut edit: Option<Edit<'_>>,
        options: &Options,
        document: &mut impl Document,
    ) {
        if self.needs_full_run {
            return self.run_in_full(edit, options, document);
        }
        let (searches, mut spent) = (self.tables.searches.len(), 0);
        while let Some(mut stale) = update.next(self.tables.history.len()) {
            // Windows overlap only in broken text, but there they could add up without bound.
            if spent > 4 * usize::from(self.size(document)) {
                stale.end = self.tables.history.len();
            }
            let Some(window) = self.window(stale, edit, options, document, &mut spent) else {
                return self.run_in_full(edit, options, document);
            };
            edit = None;
            self.accept(window, &mut update, document);
        }
        if self.exceeds_limits(self.size(document)) || self.has_guessed_wrong() {
            return self.run_in_full(None, options, document);
        }
        for (position, piece) in self.report_unclosed() {
            let text = document.text(position).to_owned();
            document.replace(position..position + 1, &text, vec![piece]);
        }
        if update.touches_headers || searches != self.tables.searches.len() {
            self.list_included(options);
        }
        update.removed_macros.into_iter().for_each(|id| self.tables.macros.remove(id));
        self.sweep_symbols();
    }

    fn run_in_full(
        &mut self,
        edit: Option<Edit<'_>>,
        options: &Options,
        document: &mut impl Document,
    ) {
        let all = 0..self.tables.history.len();
        let text = text_of(all.clone(), edit, document).into();
        // The old tables go first, so that both are never held at once.
        self.tables = Tables::new(options);
        let (unit, pieces) = Unit::new(&text, options, document);
        *self = Unit { expanded: self.expanded + unit.expanded, ..unit };
        document.replace(all, &text, pieces);
    }

    fn size(&self, document: &impl Document) -> TextSize {
        let last = self.tables.history.len() - 1;
        document.start(last) + TextSize::of(document.text(last))
    }

    /// Puts the pieces of `window` in place of the old ones, and finds those that this makes stale.
    fn accept(&mut self, window: Window, update: &mut Update, document: &mut impl Document) {
        let Window { replaced, text, mut output, outline, line } = window;
        let remaining = self.tables.history.len() - replaced.end;
        let old_conditionals = self.tables.history.at(replaced.end - 1).cut.state.conditionals;
        let old_line = self.line_for_readers(replaced.end, document);
        self.reuse_macro_ids(replaced.clone(), &mut output, &mut update.removed_macros);
        let start = self.tables.history.at(replaced.start - 1).cut;
        let (pieces, records) = self.assemble(&text, output, &outline, start, line);

        let old_records = self.tables.history.records(replaced.clone());
        update.touches_headers |= old_records.chain(&records).any(|it| !it.searches.is_empty());
        let next = replaced.start + records.len();
        let changed = self.replace_records(replaced.clone(), records);
        let size = pieces.iter().map(|piece| piece.len).sum();
        document.replace(replaced, &text[TextRange::up_to(size)], pieces);

        let len = next + remaining;
        update.stale.split_off(&(remaining + 1));
        for variable in changed {
            update.add(self.tables.history.readers(variable, next), len);
        }
        let is_stale = |position| update.stale.contains(&(len - position));
        update.add(self.carry_conditionals(next, old_conditionals, is_stale), len);
        if old_line != self.line_for_readers(next, document) {
            let history = &self.tables.history;
            let last = history.next_writer(Variable::Line, next).unwrap_or(len);
            update.add(history.marked(Mark::ReadsLine, next).take_while(|&at| at <= last), len);
        }
    }

    /// What `__LINE__` gives at the start of a piece, if that or a later one cares.
    fn line_for_readers(&self, position: usize, document: &impl Document) -> Option<u32> {
        self.tables.history.marked(Mark::ReadsLine, position).next()?;
        Some(self.presumed_line(position, |position| document.line(position)))
    }

    /// Gives each macro of `output` the id that it had in the `replaced` pieces, if it is defined
    /// just as it was. The pieces that use it then stay as they are.
    fn reuse_macro_ids(
        &mut self,
        replaced: Range<usize>,
        output: &mut Output,
        removed: &mut Vec<MacroId>,
    ) {
        let Tables { history, macros, .. } = &mut self.tables;
        let mut old_ids: FxHashMap<Variable, Vec<MacroId>> = FxHashMap::default();
        for write in history.records(replaced).flat_map(|record| &record.writes) {
            if let Some(id) = write.definition() {
                old_ids.entry(write.variable).or_default().push(id);
            }
        }
        // From the end, since later pieces see only the last definition of a name.
        let mut reused = FxHashMap::default();
        for write in output.writes.iter().rev() {
            if let Some(new) = write.definition()
                && let Some(old) = old_ids.get_mut(&write.variable).and_then(Vec::pop)
            {
                if macros.are_interchangeable(old, new) {
                    reused.insert(new, old);
                    macros.remove(new);
                } else {
                    removed.push(old);
                }
            }
        }
        removed.extend(old_ids.into_values().flatten());
        if !reused.is_empty() {
            let values = output.writes.iter_mut().filter_map(|write| match &mut write.value {
                Value::Macro(id) => Some(id),
                _ => None,
            });
            for id in values.chain(output.origins.macro_ids_mut()) {
                *id = reused.get(id).copied().unwrap_or(*id);
            }
        }
    }

    /// Now and then, frees the spellings that nothing holds, such as each prefix of a typed name.
    fn sweep_symbols(&mut self) {
        let Tables { symbols, history, macros, .. } = &mut self.tables;
        if !symbols.is_due_for_sweep() {
            return;
        }
        let in_records = history.records(0..history.len()).flat_map(|record| {
            let (written, state) =
                (record.writes.iter().flat_map(Write::symbols), record.cut.state);
            record
                .reads
                .iter()
                .copied()
                .chain(written)
                .chain([state.presumed_name, state.silenced].into_iter().flatten())
        });
        let mut is_live = BySymbol::default();
        in_records.chain(macros.symbols()).for_each(|symbol| is_live.set(symbol, true));
        symbols.sweep(&is_live);
    }
}
