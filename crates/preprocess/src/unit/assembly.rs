//! Deals the output of a run out to its pieces and their records. Each entry of a log goes to the
//! piece whose text caused it, so a record is the same whichever run made it.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use sema_syntax::{TextRange, count_lines};

use super::outline::{Counts, Outline, Sketch};
use super::{Piece, Unit};
use crate::packaging::{Package, between};
use crate::record::{Cost, Cut, Nesting, Openers, Record};
use crate::run::{Checkpoint, END_OF_FILE, Output, Parenthesis};
use crate::variable::{Mark, Value, Variable, Write};
use crate::{Error, ErrorKind, Span};

/// A piece and its record, as far as they need no later look at the tokens.
struct Draft<'a> {
    package: Package<'a>,
    /// Only an edit needs it.
    text: &'a str,
    errors: Vec<Error>,
    record: Record,
    writes: Vec<Write>,
    openers: Vec<Span>,
}

impl Unit {
    /// The run started at `start`, where `__LINE__` gives `line`. The outline may end before it.
    pub(super) fn assemble(
        &mut self,
        text: &str,
        mut output: Output,
        outline: &Outline,
        start: Cut,
        mut line: u32,
    ) -> (Vec<Piece>, Vec<Record>) {
        let errors = errors_by_piece(&mut output, &outline.pieces, text);
        let (output, symbols) = (&output, &self.tables.symbols);
        let is_editable = self.tables.shared.is_none();
        let mut from = Checkpoint { state: start.state, ..Checkpoint::default() };
        let (mut counted, mut drafts) = (Counts::default(), Vec::with_capacity(errors.len()));
        for (sketch, errors) in outline.pieces.iter().zip(errors) {
            let Sketch { end: to, counts, ref bodies, .. } = *sketch;
            let reads = between(&output.reads, from.reads, to.reads);
            let reads = self.tables.meanings.distinct(if is_editable { reads } else { &[] });
            let record = Record { reads, ..record(output, from, counted, sketch) };
            let openers = left_open(output, from, to);

            let writes = between(&output.writes, from.writes, to.writes).iter().copied();
            let is_kept = |it: &Write| is_editable || matches!(it.variable, Variable::Mark(_));
            let mut writes = Vec::from_iter(writes.filter(is_kept));
            let typedefs = outline.typedefs[counted.typedefs..counts.typedefs].iter();
            writes.extend(
                typedefs.map(|&it| Write { variable: Variable::Typedef(it), value: Value::Set }),
            );
            let includes = !record.searches.is_empty() || !record.headers.is_empty();
            let marks = (includes.then_some(Mark::Includes).into_iter())
                .chain((!openers.is_empty()).then_some(Mark::OpensConditional))
                .chain(doubtful_definition(
                    output,
                    from,
                    to,
                    counts.surplus_braces > counted.surplus_braces,
                ))
                .chain(imbalance(between(&output.parentheses, from.parentheses, to.parentheses)));
            writes.extend(marks.map(Write::mark));

            let earlier = &output.lines[..output.lines.partition_point(|it| it.0 <= to.offset)];
            let renumbered = earlier.last().copied().filter(|&(offset, _)| offset > from.offset);
            let first_line = renumbered.is_none().then_some(line);
            let (offset, known) = renumbered.unwrap_or((from.offset, line));
            line = known.wrapping_add(count_lines(&text[TextRange::new(offset, to.offset)]));
            if renumbered.is_some() {
                writes.push(Write { variable: Variable::Line, value: Value::Number(line) });
            }

            let package = Package { output, symbols, from, to, first_line, bodies };
            let text = if is_editable { &text[TextRange::new(from.offset, to.offset)] } else { "" };
            drafts.push(Draft { package, text, errors, record, writes, openers });
            (from, counted) = (to, counts);
        }
        // Waking another thread costs more than so many pieces do.
        const BATCH: usize = 32;
        match drafts.len() < 2 * BATCH || !is_editable {
            true => drafts.into_iter().map(Draft::finish).unzip(),
            false => drafts.into_par_iter().with_min_len(BATCH).map(Draft::finish).unzip(),
        }
    }
}

impl Draft<'_> {
    fn finish(self) -> (Piece, Record) {
        let Draft { package, text, errors, record, mut writes, openers: directives } = self;
        let opens_comment =
            errors.iter().any(|it| it.kind == ErrorKind::UnclosedComment && it.span.inclusion == 0);
        let (piece, reads_line) = package.piece(errors);
        let marks = [
            reads_line.then_some(Mark::ReadsLine),
            opens_comment.then_some(Mark::OpensComment),
            may_close_comment(text).then_some(Mark::MayCloseComment),
        ];
        writes.extend(marks.into_iter().flatten().map(Write::mark));
        let openers = (!directives.is_empty())
            .then(|| Box::new(Openers { directives, piece: piece.clone(), reported: 0 }));
        (piece, Record { writes: writes.into(), openers, ..record })
    }
}

fn record(output: &Output, from: Checkpoint, counted: Counts, sketch: &Sketch) -> Record {
    let Sketch { end: to, cut, counts, .. } = *sketch;
    let inclusions = between(&output.origins.inclusions, from.inclusions, to.inclusions);
    Record {
        cut,
        lookahead: if to.horizon == END_OF_FILE { END_OF_FILE } else { to.horizon - to.offset },
        has_head: counts.heads > counted.heads,
        nesting: nesting(output, from, to),
        cost: Cost {
            work: to.work - from.work,
            tokens: (to.tokens - from.tokens) as usize,
            items: counts.items - counted.items,
            checkpoints: counts.checkpoints - counted.checkpoints,
        },
        searches: between(&output.searches, from.searches, to.searches).into(),
        headers: inclusions.iter().map(|inclusion| Arc::clone(&inclusion.header)).collect(),
        ..Record::default()
    }
}

/// By their places, since a token is read, and may be found wrong, before the cut in front of it.
fn errors_by_piece(output: &mut Output, pieces: &[Sketch], text: &str) -> Vec<Vec<Error>> {
    let mut errors = vec![Vec::new(); pieces.len()];
    let reaches_end = pieces.last().is_some_and(|last| usize::from(last.end.offset) == text.len());
    for error in std::mem::take(&mut output.origins.errors) {
        let position = pieces.partition_point(|it| match error.span {
            Span { inclusion: 0, range } => it.end.offset <= range.start(),
            Span { inclusion, .. } => it.end.inclusions < inclusion,
        });
        let position = if reaches_end { position.min(pieces.len() - 1) } else { position };
        errors.get_mut(position).into_iter().for_each(|errors| errors.push(error.clone()));
    }
    errors
}

/// Whether it has a `*/`, or half of one that a splice or a neighbouring piece could complete.
pub(super) fn may_close_comment(text: &str) -> bool {
    let mut after_stars = text.match_indices('*').map(|(at, _)| text.as_bytes().get(at + 1));
    let may_be_slash = |byte: &u8| matches!(byte, b'/' | b'\\' | b'?');
    text.as_bytes().first().is_some_and(may_be_slash)
        || after_stars.any(|next| next.is_none_or(may_be_slash))
}

fn openers(output: &Output, from: Checkpoint, to: Checkpoint) -> &[(u32, TextRange)] {
    let before = |end: Checkpoint| output.openers.partition_point(|it| it.1.start() < end.offset);
    &output.openers[before(from)..before(to)]
}

fn nesting(output: &Output, from: Checkpoint, to: Checkpoint) -> Nesting {
    let start = from.state.conditionals.depth;
    let before = |end: Checkpoint| output.branches.partition_point(|it| it.0 < end.offset);
    let reaches = output.branches[before(from)..before(to)].iter();
    let reaches = reaches.map(|&(_, depth)| (start + 1).saturating_sub(depth));
    let rises =
        openers(output, from, to).iter().map(|(depth, _)| (depth + 1).saturating_sub(start));
    Nesting { reach: reaches.max().unwrap_or(0), rise: rises.max().unwrap_or(0) }
}

/// The conditionals that are opened after `from` and still open at `to`, outermost first.
fn left_open(output: &Output, from: Checkpoint, to: Checkpoint) -> Vec<Span> {
    let mut last_at_depth = BTreeMap::new();
    for &(depth, range) in openers(output, from, to) {
        if depth < to.state.conditionals.depth {
            last_at_depth.insert(depth, Span { inclusion: 0, range: range - from.offset });
        }
    }
    last_at_depth.into_values().collect()
}

/// A piece that has a surplus `}` without using the macro would have it with either definition. The
/// file is then no valid C, and the guess costs it nothing.
fn doubtful_definition(
    output: &Output,
    from: Checkpoint,
    to: Checkpoint,
    has_surplus_brace: bool,
) -> Option<Mark> {
    let before =
        |end: Checkpoint| output.kept_definitions.partition_point(|it| it.offset < end.offset);
    let is_doubtful = output.kept_definitions[before(from)..before(to)].iter().any(|kept| {
        let later = output.origins.expansions.get(kept.expansions..to.expansions as usize);
        !has_surplus_brace || later.is_none_or(|later| later.iter().any(|it| it.of == kept.id))
    });
    is_doubtful.then_some(Mark::DoubtfulDefinition)
}

fn imbalance(parentheses: &[Parenthesis]) -> impl Iterator<Item = Mark> {
    let (mut open, mut abandons, mut has_surplus) = (0, false, false);
    for parenthesis in parentheses {
        match parenthesis {
            Parenthesis::Left => open += 1,
            Parenthesis::Right if open == 0 => has_surplus = true,
            Parenthesis::Right => open -= 1,
            Parenthesis::Abandoned => (open, abandons) = (0, true),
        }
    }
    let surplus = has_surplus.then_some(Mark::SurplusParenthesis);
    abandons.then_some(Mark::AbandonsCall).into_iter().chain(surplus)
}
