//! Where the pieces of a unit end.

use std::ops::Range;

use sema_syntax::c::{self, Stretch, Tokens};
use sema_syntax::limits::MAX_ITEMS;
use sema_syntax::{Dialect, SyntaxKind, TextRange};

use super::{Cut, Unit};
use crate::cutter::{first_item, starts_item};
use crate::packaging::Writer;
use crate::run::{Checkpoint, Output};
use crate::token::{NAMES_TYPE, Token};
use crate::{Error, ErrorKind, Limit};

/// A piece costs a few kilobytes however short it is, so more than this many are put in groups.
const MOST_PIECES: usize = 1 << 16;

/// A piece whose tokens are still in the output of the run.
pub(super) struct Outline {
    pub(super) end: Checkpoint,
    pub(super) bodies: Vec<Range<usize>>,
    pub(super) cut: Cut,
}

/// A surplus `}` before `end` shows that a declaration was cut too early, for lack of a `{`. Undoes
/// the cuts since its `head`, so that the parser sees one mistake.
fn rejoin(
    outlines: &mut Vec<Outline>,
    bodies: &mut Vec<Range<usize>>,
    (head, body): (usize, Option<usize>),
    end: usize,
) {
    let kept = outlines.partition_point(|it| it.end.tokens as usize <= head);
    if kept < outlines.len() {
        *bodies = outlines.split_off(kept).swap_remove(0).bodies;
    }
    bodies.truncate(bodies.partition_point(|it| it.start < head));
    bodies.extend(body.map(|start| start..end));
}

impl Unit {
    /// Cuts at each checkpoint that lies between two items, and marks the typedef names on the way.
    pub(super) fn outline(&mut self, output: &mut Output) -> Vec<Outline> {
        let mut outlines = Vec::with_capacity(output.checkpoints.len().min(MAX_ITEMS) + 1);
        let (mut bodies, mut last_head) = (Vec::new(), None);
        let mut checkpoints = std::mem::take(&mut output.checkpoints).into_iter().peekable();
        let (mut start, mut items, mut all_items, mut inclusions) = (0, 0, 0, 0);
        let mut cut = Cut { is_closed: true, ..Cut::default() };
        loop {
            while let Some(end) = checkpoints.next_if(|it| it.tokens as usize <= start) {
                if end.tokens as usize == start {
                    let is_simple = items <= 1 && end.inclusions == inclusions;
                    let ended = Cut {
                        state: end.state,
                        follows_directive: end.follows_directive,
                        is_simple,
                        ..cut
                    };
                    outlines.push(Outline { end, bodies: std::mem::take(&mut bodies), cut: ended });
                    (items, inclusions, cut.has_typedef) = (0, end.inclusions, false);
                }
            }
            if start == output.tokens.len() {
                break;
            }
            let item =
                first_item(&mut output.tokens[start..], |name| self.typedefs.get(name.symbol) != 0);
            all_items += 1;
            let sizes = [(Limit::Items, all_items), (Limit::Tokens, start + item.len)];
            if let Some((limit, _)) = sizes.into_iter().find(|(limit, used)| *used > limit.value())
            {
                let Token { span, .. } = output.tokens[start];
                let kind = ErrorKind::Limit(limit);
                output.origins.errors = vec![Error { kind, span, expansion: 0 }];
                // Even the items so far could exhaust memory.
                outlines.clear();
                output.has_hit_limit = true;
                break;
            }
            bodies.extend(item.body.clone().map(|body| start + body.start..start + body.end));
            if start >= output.first_own_token && starts_item(output.tokens[start]) {
                last_head = Some((start, item.body.as_ref().map(|body| start + body.start)));
            }
            if item.is_overclosed {
                // A change to any piece since that head could move these cuts.
                self.is_entangled = true;
                if let Some(head) = last_head {
                    rejoin(&mut outlines, &mut bodies, head, start + item.len);
                }
            }
            let has_typedef =
                item.has_typedef || self.misspells_typedef(&output.tokens[start..][..item.len]);
            if has_typedef {
                self.declare_typedefs(&output.tokens[start..][..item.len], outlines.len());
            }
            (start, items) = (start + item.len, items + 1);
            (cut.is_closed, cut.has_typedef) = (item.is_closed, cut.has_typedef || has_typedef);
        }

        let last = outlines.last().map(|it| it.end).unwrap_or_default();
        let mut end = output.end;
        if output.has_hit_limit {
            // Half an item would only draw more errors.
            output.origins.stretches.truncate(last.stretches as usize);
            output.origins.stretches.push(Stretch {
                kind: SyntaxKind::INACTIVE_TEXT,
                range: TextRange::new(last.offset, end.offset),
            });
            output.origins.inclusions[last.inclusions as usize..]
                .iter_mut()
                .for_each(|it| it.first_token = last.tokens);
            end = Checkpoint {
                offset: end.offset,
                state: end.state,
                inclusions: end.inclusions,
                stretches: last.stretches + 1,
                ..last
            };
            bodies.clear();
        }
        if outlines.is_empty() || last.offset < end.offset || last.tokens < end.tokens {
            outlines.push(Outline { end, bodies, cut: Cut { state: end.state, ..Cut::default() } });
        }
        outlines
    }

    /// The name that `typdef int T;` declares is a type all the same, or each use would be an error.
    pub(super) fn misspells_typedef(&self, item: &[Token]) -> bool {
        let [first, second, ..] = *item else { return false };
        first.kind == SyntaxKind::IDENT
            && !first.has(NAMES_TYPE)
            && (second.kind.is_specifier() || second.has(NAMES_TYPE))
            && c::resembles(self.tables.symbols.text(first.symbol), "typedef")
    }

    fn declare_typedefs(&mut self, item: &[Token], position: usize) {
        let mut writer = Writer { tokens: Tokens::default() };
        item.iter()
            .for_each(|&token| writer.push(token, self.tables.symbols.text(token.symbol), 0));
        if self.misspells_typedef(item) {
            writer.tokens.lexemes[0].kind = SyntaxKind::TYPEDEF_KW;
        }
        for index in c::declared_typedefs(&writer.tokens.text, &writer.tokens.lexemes, Dialect::C99)
        {
            if self.typedefs.get(item[index].symbol) == 0 {
                self.typedefs.set(item[index].symbol, position as u32 + 1);
            }
        }
    }

    /// Groups by number alone, which no edit changes that [`Unit::redo`] can follow.
    pub(super) fn group(&mut self, outlines: Vec<Outline>) -> Vec<Outline> {
        let size = outlines.len().div_ceil(MOST_PIECES) as u32;
        if size == 1 {
            return outlines;
        }
        let (mut groups, mut positions) = (Vec::<Outline>::new(), Vec::new());
        for next in outlines {
            let count = groups.len();
            // A brace that is left open would take in the rest of its group.
            let may_go_on = |it: &Outline| it.cut.is_closed || count > 2 * MOST_PIECES;
            match groups.last_mut() {
                // The first piece is what comes before the file.
                Some(last) if count > 1 && last.cut.joined + 1 < size && may_go_on(last) => {
                    last.join(next)
                }
                _ => groups.push(next),
            }
            positions.push(groups.len() as u32);
        }
        for position in self.typedefs.values_mut().iter_mut().filter(|it| **it > 0) {
            *position = positions.get(*position as usize - 1).copied().unwrap_or(u32::MAX);
        }
        groups
    }
}

impl Cut {
    /// Millions of functions leave no room for a second HIR of their heads, so the interface of a
    /// large group is all its tokens.
    pub(super) fn hides_bodies(self) -> bool {
        self.joined < 16
    }
}

impl Outline {
    fn join(&mut self, next: Outline) {
        let is_plain = |cut: Cut| cut.is_simple && cut.is_closed && !cut.follows_directive;
        self.cut = Cut {
            is_simple: is_plain(self.cut) && is_plain(next.cut),
            joined: self.cut.joined + 1,
            has_typedef: self.cut.has_typedef || next.cut.has_typedef,
            ..next.cut
        };
        self.end = next.end;
        self.bodies.extend(next.bodies);
    }
}
