//! Where the pieces of a run end: at each checkpoint that lies between two items.
//!
//! A cut after a closed item depends on no later token, with one exception: a surplus `}` undoes the
//! cuts since the last head. The piece that results holds both, and so again depends on no other.

use std::ops::Range;

use sema_syntax::c::{self, NameRole, Stretch};
use sema_syntax::limits::MAX_ITEMS;
use sema_syntax::{Dialect, SyntaxKind, TextRange};

use super::Unit;
use crate::cutter::{Ending, first_item, starts_item};
use crate::packaging::Writer;
use crate::record::Cut;
use crate::run::{Checkpoint, Output, Tables};
use crate::sharing::{Item, Passage};
use crate::token::{NAMES_TYPE, Symbol, Token};
use crate::{Error, ErrorKind, Limit};

#[derive(Default)]
pub(super) struct Outline {
    pub(super) pieces: Vec<Sketch>,
    /// The names that the items declare as types, in order.
    pub(super) typedefs: Vec<Symbol>,
    /// Only where headers are shared.
    pub(super) items: Vec<Item>,
    /// Some passage should not have been deferred, so the items are wrong.
    pub(super) is_misread: bool,
    /// A surplus `}` belongs to a head that lies before the run.
    pub(super) lacks_head: bool,
}

/// A piece whose tokens are still in the output of the run.
pub(super) struct Sketch {
    pub(super) end: Checkpoint,
    pub(super) cut: Cut,
    pub(super) counts: Counts,
    pub(super) bodies: Vec<Range<usize>>,
}

/// How many of each a run has so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub(super) items: usize,
    pub(super) heads: usize,
    pub(super) surplus_braces: usize,
    pub(super) typedefs: usize,
    pub(super) checkpoints: usize,
}

/// The indexes of the first token of an item that [starts like one](starts_item), and of its body.
#[derive(Clone, Copy)]
struct Head {
    start: usize,
    body: Option<usize>,
}

/// A surplus `}` before `end` shows that a declaration was cut too early, for lack of a `{`. Undoes
/// the cuts since its `head`, so that the parser sees one mistake.
fn rejoin(pieces: &mut Vec<Sketch>, bodies: &mut Vec<Range<usize>>, head: Head, end: usize) {
    let kept = pieces.partition_point(|it| it.end.tokens as usize <= head.start);
    if kept < pieces.len() {
        *bodies = pieces.split_off(kept).swap_remove(0).bodies;
    }
    bodies.truncate(bodies.partition_point(|it| it.start < head.start));
    bodies.extend(head.body.map(|start| start..end));
}

impl Unit {
    /// Cuts the output of a run that started at `cut`, and marks the typedef names on the way.
    pub(super) fn outline(&mut self, output: &mut Output, mut cut: Cut, is_whole: bool) -> Outline {
        let mut outline = Outline::default();
        outline.items.reserve(self.tables.shared.as_ref().map_or(0, |it| it.last_items * 5 / 4));
        let (mut bodies, mut last_head) = (Vec::new(), None);
        let mut checkpoints = std::mem::take(&mut output.checkpoints).into_iter().peekable();
        let (mut start, mut counts) = (0, Counts::default());
        let last_in_header = |_| output.tokens.iter().rposition(|token| token.span.inclusion != 0);
        let end_of_headers =
            self.tables.shared.as_ref().and_then(last_in_header).map_or(0, |last| last + 1);
        let mut deferred = output.deferred.iter().peekable();
        loop {
            while let Some(end) = checkpoints.next_if(|it| it.tokens as usize <= start) {
                counts.checkpoints += 1;
                if end.tokens as usize == start {
                    let (cut, bodies) =
                        (Cut { state: end.state, ..cut }, std::mem::take(&mut bodies));
                    outline.pieces.push(Sketch { end, cut, counts, bodies });
                }
            }
            if let Some(passage) = deferred.next_if(|it| it.start <= start) {
                self.add_deferred(passage, start, &mut outline);
                (start, counts.items) = (start.max(passage.start + 1), outline.items.len());
                continue;
            }
            if start == output.tokens.len() {
                break;
            }
            let Tables { meanings, shared, symbols, .. } = &mut self.tables;
            let names_type = |token: Token| meanings.is_typedef(token.symbol);
            let item = match shared {
                None => first_item(&mut output.tokens[start..], names_type),
                Some(shared) => {
                    let (item, described) = shared.item_at(
                        &mut output.tokens,
                        (start, end_of_headers),
                        names_type,
                        symbols,
                    );
                    described
                        .description
                        .typedefs
                        .iter()
                        .for_each(|&name| meanings.declare_typedef(name));
                    outline.items.push(described);
                    item
                }
            };
            let end = start + item.len;
            counts.items += 1;
            if counts.items > MAX_ITEMS || end > Limit::Tokens.value() {
                let limit = if counts.items > MAX_ITEMS { Limit::Items } else { Limit::Tokens };
                let (kind, span) = (ErrorKind::Limit(limit), output.tokens[start].span);
                output.origins.errors = vec![Error::new(kind, span)];
                // The file is refused as a whole, so nothing is spent on the items so far.
                outline.pieces.clear();
                output.has_hit_limit = true;
                break;
            }
            let body = item.body.map(|body| start + body.start..start + body.end);
            if start >= output.first_own_token && starts_item(output.tokens[start]) {
                last_head = Some(Head { start, body: body.as_ref().map(|body| body.start) });
                (counts.heads, cut.follows_head) = (counts.heads + 1, true);
            }
            bodies.extend(body);
            counts.surplus_braces += usize::from(item.is_overclosed);
            match last_head {
                Some(head) if item.is_overclosed => {
                    rejoin(&mut outline.pieces, &mut bodies, head, end)
                }
                _ => outline.lacks_head |= item.is_overclosed && cut.follows_head,
            }
            let tokens = &output.tokens[start..end];
            if self.tables.shared.is_none() && (item.has_typedef || self.misspells_typedef(tokens))
            {
                self.declare_typedefs(tokens, &mut outline.typedefs);
            }
            (start, cut.ending, counts.typedefs) = (end, item.ending, outline.typedefs.len());
        }

        let last = outline.pieces.last().map(|it| it.end).unwrap_or_default();
        if output.has_hit_limit {
            drop_after(last, output);
            bodies.clear();
        }
        let end = output.end;
        let is_first = is_whole && outline.pieces.is_empty();
        if is_first || last.offset < end.offset || last.tokens < end.tokens {
            let cut = Cut { state: end.state, ending: Ending::Unsettled, ..cut };
            outline.pieces.push(Sketch { end, cut, counts, bodies });
        }
        outline
    }

    /// The items so far end at `position`.
    fn add_deferred(&mut self, passage: &Passage, position: usize, outline: &mut Outline) {
        let meanings = &mut self.tables.meanings;
        if !passage.is_as_outlined(position, |name| meanings.is_typedef(name)) {
            passage.stop_deferring();
            outline.is_misread = true;
        }
        for item in passage.items() {
            item.description.typedefs.iter().for_each(|&name| meanings.declare_typedef(name));
            let mut item = item.clone();
            item.tokens = passage.start..passage.start + 1;
            outline.items.push(item);
        }
    }

    /// The name that `typdef int T;` declares is a type all the same, or each use would be an error.
    fn misspells_typedef(&self, item: &[Token]) -> bool {
        let [first, second, ..] = *item else { return false };
        first.kind == SyntaxKind::IDENT
            && !first.has(NAMES_TYPE)
            && (second.kind.is_specifier() || second.has(NAMES_TYPE))
            && c::resembles(self.tables.symbols.text(first.symbol), "typedef")
    }

    fn declare_typedefs(&mut self, item: &[Token], declared: &mut Vec<Symbol>) {
        let mut writer = Writer::with_room(item.len());
        item.iter()
            .for_each(|&token| writer.push(token, self.tables.symbols.text(token.symbol), 0));
        if self.misspells_typedef(item) {
            writer.tokens.lexemes[0].kind = SyntaxKind::TYPEDEF_KW;
        }
        let dialect = Dialect { mode: self.tables.symbols.mode, ..Dialect::C };
        let names = c::declared_names(&writer.tokens.text, &writer.tokens.lexemes, dialect);
        for (index, _) in names.into_iter().filter(|&(_, role)| role == NameRole::Typedef) {
            self.tables.meanings.declare_typedef(item[index].symbol);
            declared.push(item[index].symbol);
        }
    }
}

/// Makes the text after `last` inactive, since half an item would only draw more errors.
fn drop_after(last: Checkpoint, output: &mut Output) {
    let end = output.end;
    output.origins.stretches.truncate(last.stretches as usize);
    output.origins.stretches.push(Stretch {
        kind: SyntaxKind::INACTIVE_TEXT,
        range: TextRange::new(last.offset, end.offset),
    });
    output.origins.inclusions[last.inclusions as usize..]
        .iter_mut()
        .for_each(|it| it.first_token = last.tokens);
    output.end = Checkpoint {
        tokens: last.tokens,
        expansions: last.expansions,
        calls: last.calls,
        pragmas: last.pragmas,
        stretches: last.stretches + 1,
        ..end
    };
}
