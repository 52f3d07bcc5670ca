//! Expands some pieces again, and as many around them as it takes for the cuts to meet the old ones.
//!
//! A run reads a window: the text of a few whole pieces. It starts at a cut that the change cannot
//! have moved. Its pieces count up to a cut that equals an old one, and that was found without
//! looking past the window. If there is none, the run is thrown away and the window grows.

use std::ops::Range;

use sema_syntax::{TextRange, TextSize};

use super::assembly::may_close_comment;
use super::outline::Outline;
use super::{Document, Unit};
use crate::Options;
use crate::cutter::Ending;
use crate::record::Cut;
use crate::run::{Conditionals, Output, Run, Start, State};
use crate::variable::{Mark, Write};

/// An edit that the document does not have yet.
#[derive(Clone, Copy)]
pub(super) struct Edit<'a> {
    pub(super) range: TextRange,
    pub(super) text: &'a str,
}

/// A run whose outline can take the place of some old pieces.
pub(super) struct Window {
    pub(super) replaced: Range<usize>,
    /// Goes on past the outline, as the output does.
    pub(super) text: String,
    pub(super) output: Output,
    pub(super) outline: Outline,
    /// What `__LINE__` gives at its start.
    pub(super) line: u32,
}

/// The text of some pieces, with `edit`, which must lie inside them.
pub(super) fn text_of(
    positions: Range<usize>,
    edit: Option<Edit<'_>>,
    document: &impl Document,
) -> String {
    let start = document.start(positions.start);
    let mut text: String = positions.map(|position| document.text(position)).collect();
    if let Some(edit) = edit {
        text.replace_range(Range::<usize>::from(edit.range - start), edit.text);
    }
    text
}

impl Unit {
    /// Covers at least the `stale` pieces, and adds the bytes that it reads to `spent`. None if that
    /// takes a run over the whole unit.
    pub(super) fn window(
        &mut self,
        stale: Range<usize>,
        edit: Option<Edit<'_>>,
        options: &Options,
        document: &mut impl Document,
        spent: &mut usize,
    ) -> Option<Window> {
        let len = self.tables.history.len();
        let (first, changed) = match self.comment_closed_by(stale.clone(), edit, document) {
            Some(opener) => (opener, Some(document.start(opener))),
            None => (stale.start, edit.map(|edit| first_change(edit, document))),
        };
        let mut first = self.firm_start(first, changed, true, document)?;
        let needs_next = self.tables.history.at(stale.end - 1).lookahead > 0.into();
        let mut end = len.min(stale.end + usize::from(needs_next));
        loop {
            let text = text_of(first..end, edit, document);
            *spent += text.len();
            let cut = self.tables.history.at(first - 1).cut;
            let line = self.presumed_line(first, |position| document.line(position));
            let start = Start {
                position: first,
                state: cut.state,
                line,
                starts_line: document.start(first) == 0.into(),
                may_end_comments: self
                    .tables
                    .history
                    .marked(Mark::MayCloseComment, end)
                    .next()
                    .is_none(),
                real_path: &self.real_path,
            };
            let mut output =
                Run::of_window(&text, options, &mut self.tables, document, start).finish();
            let mut outline = self.outline(&mut output, cut, false);
            if output.has_hit_limit {
                return None;
            }
            let meeting = self.meeting(&outline, stale.end..end, TextSize::of(&text), document);
            let (count, old_end) = meeting.unwrap_or((outline.pieces.len(), end));
            outline.pieces.truncate(count);
            let last = outline.pieces.last().map(|last| last.end).unwrap_or_default();

            let history = &self.tables.history;
            let has_tokens =
                last.tokens > 0 || history.records(first..old_end).any(|it| it.cost.tokens > 0);
            if outline.lacks_head {
                let head = (0..first).rfind(|&position| history.at(position).has_head)?;
                first = self.firm_start(head, changed, false, document)?;
            } else if cut.ending != Ending::Closed && has_tokens {
                first = self.firm_start(first, changed, false, document)?;
            } else if meeting.is_some() || end == len {
                self.forget_macros(&output.writes[last.writes as usize..]);
                output.writes.truncate(last.writes as usize);
                return Some(Window { replaced: first..old_end, text, output, outline, line });
            } else {
                // Growing by a factor keeps all the runs that are thrown away shorter than the last.
                let more = TextSize::try_from(3 * text.len()).ok();
                let goal = more.and_then(|more| document.start(end).checked_add(more));
                end = goal.map_or(len, |goal| document.position_at(goal) + 1);
            }
            self.forget_macros(&output.writes);
        }
    }

    /// The position of the first comment that was never closed, if the edited pieces may close it.
    fn comment_closed_by(
        &self,
        edited: Range<usize>,
        edit: Option<Edit<'_>>,
        document: &impl Document,
    ) -> Option<usize> {
        let opener = self.tables.history.marked(Mark::OpensComment, 0).next()?;
        let may_close = || may_close_comment(&text_of(edited.clone(), edit, document));
        (edit.is_some() && opener <= edited.start && may_close()).then_some(opener)
    }

    /// The last position up to `first` whose cut holds, whatever becomes of that piece and of the
    /// text from `changed` on. None if only the start of the unit is such a place.
    ///
    /// An item that is left open ends at what the next tokens are. If the change `may_be_inactive`,
    /// a cut in inactive text after such an item will do, as long as no token comes or goes.
    fn firm_start(
        &self,
        first: usize,
        changed: Option<TextSize>,
        may_be_inactive: bool,
        document: &impl Document,
    ) -> Option<usize> {
        (1..=first).rfind(|&position| {
            let before = self.tables.history.at(position - 1);
            let is_inactive = may_be_inactive && before.cut.state.skipping.is_some();
            (before.cut.ending == Ending::Closed || is_inactive)
                && changed.is_none_or(|at| before.lookahead <= at - document.start(position))
        })
    }

    /// How many new pieces lead to the first cut that matches an old one, and the position after
    /// that. `unchanged` are the pieces that end the window, which has `size` bytes.
    fn meeting(
        &self,
        outline: &Outline,
        unchanged: Range<usize>,
        size: TextSize,
        document: &impl Document,
    ) -> Option<(usize, usize)> {
        let history = &self.tables.history;
        let reaches_end = unchanged.end == history.len();
        let after: TextSize = unchanged.clone().map(|at| TextSize::of(document.text(at))).sum();
        let mut offset = size - after;
        for position in unchanged.start..history.len().min(unchanged.end + 1) {
            let index = outline.pieces.partition_point(|new| new.end.offset < offset);
            if let Some(new) = outline.pieces.get(index).filter(|new| new.end.offset == offset)
                && (reaches_end || new.end.horizon <= size)
                && but_for_conditionals(new.cut)
                    == but_for_conditionals(history.at(position - 1).cut)
                && (new.cut.ending != Ending::Unsettled || new.end.tokens == 0)
            {
                return Some((index + 1, position));
            }
            offset += TextSize::of(document.text(position));
        }
        None
    }

    fn forget_macros(&mut self, writes: &[Write]) {
        writes.iter().filter_map(Write::definition).for_each(|id| self.tables.macros.remove(id));
    }
}

/// A difference in those is [carried](Unit::carry_conditionals) to the later cuts.
fn but_for_conditionals(cut: Cut) -> Cut {
    Cut { state: State { conditionals: Conditionals::default(), ..cut.state }, ..cut }
}

/// An offset before which no byte changes. A line break that is typed at the end of a directive
/// leaves one there, which spares that directive.
fn first_change(edit: Edit<'_>, document: &impl Document) -> TextSize {
    let start = edit.range.start();
    let position = document.position_at(start);
    let old = &document.text(position)[(start - document.start(position)).into()..];
    let is_kept = old.bytes().next().is_some_and(|byte| edit.text.bytes().next() == Some(byte));
    start + TextSize::new(is_kept.into())
}
