//! A unit that has only those declarations of its headers which it needs. It cannot be edited.

use std::ops::Range;
use std::sync::Arc;

use sema_syntax::SyntaxKind::*;

use super::outline::{Outline, Sketch};
use super::{Piece, Unit};
use crate::record::Cut;
use crate::run::{Output, Tables};
use crate::sharing::{Item, Keep, Plan, Wishes};
use crate::token::{AFTER_SPACE, FROM_SYSTEM, Symbol, Token};
use crate::{Call, FileSystem, Options};

impl Unit {
    /// Without pieces if the preprocessor has found anything wrong.
    pub(crate) fn abridged(
        text: &Arc<str>,
        options: &Options,
        files: &mut dyn FileSystem,
        tables: Tables,
        wishes: Wishes<'_>,
    ) -> (Unit, Option<(Vec<Piece>, Plan)>) {
        let (mut unit, mut output) = Unit::run(text, options, files, tables, false);
        let mut outline = unit.outline(&mut output, Cut::default(), true);
        if output.has_hit_limit || output.end.state.conditionals.depth > 0 {
            return (unit, None);
        }
        let items = std::mem::take(&mut outline.items);
        let mut plan = Plan::new(items, &output, &mut unit.tables, wishes);
        plan.is_context = outline
            .pieces
            .iter_mut()
            .scan(&plan.items[..], |later, piece| {
                let items = later.split_off(
                    ..later.partition_point(|it| it.tokens.start < piece.end.tokens as usize),
                )?;
                let checked = || items.iter().filter(|it| it.keep == Keep::Whole);
                // A piece that is its own interface is parsed only once.
                if checked().all(|it| it.body.is_none()) {
                    piece.bodies.clear();
                }
                Some(checked().next().is_none())
            })
            .collect();
        let mut all =
            prune(&mut output, &mut outline, &mut plan.items, unit.tables.symbols.intern("for"));
        all.clear();
        if let Some(shared) = &mut unit.tables.shared {
            (shared.spare_tokens, shared.last_end) = (all, output.end);
            shared.last_items = plan.items.len();
        }
        let (pieces, records) = unit.assemble(text, output, &outline, Cut::default(), 1);
        unit.replace_records(0..0, records);
        (unit, Some((pieces, plan)))
    }
}

/// Drops the tokens that are not kept, and numbers the others anew, in `items` too. Returns the old ones.
fn prune(
    output: &mut Output,
    outline: &mut Outline,
    items: &mut [Item],
    keyword_for: Symbol,
) -> Vec<Token> {
    let room = items.iter().map(|it| {
        if it.keep == Keep::Nothing { 3 * it.needed_tags.len() } else { it.tokens.len() + 6 }
    });
    let mut kept = Vec::with_capacity(room.sum());
    let mut new_index = Vec::with_capacity(output.tokens.len() + 1);
    let mut pass = |kept: &mut Vec<Token>, range: Range<usize>, is_kept: bool| {
        let first = kept.len() as u32;
        if is_kept {
            new_index.extend(first..first + range.len() as u32);
            kept.extend_from_slice(&output.tokens[range]);
        } else {
            new_index.resize(range.end, first);
        }
    };
    for item in &*items {
        if item.keep == Keep::Nothing && !item.needed_tags.is_empty() {
            pass(&mut kept, item.tokens.start..item.tokens.start + 1, false);
            kept.extend(declarations_of_tags(item, &output.tokens[item.tokens.clone()]).flatten());
        }
        let (Keep::Head, Some(body)) = (item.keep, &item.body) else {
            pass(&mut kept, item.tokens.clone(), item.keep != Keep::Nothing);
            continue;
        };
        pass(&mut kept, item.tokens.start..body.start + 1, true);
        // A body that never ends draws no warning, whatever the function is to return.
        let like = Token { flags: AFTER_SPACE, ..output.tokens[body.start] };
        kept.push(Token { kind: FOR_KW, symbol: keyword_for, ..like });
        let rest = [L_PAREN, SEMICOLON, SEMICOLON, R_PAREN, SEMICOLON];
        kept.extend(rest.map(|kind| Token { kind, symbol: Symbol::of(kind), ..like }));
        pass(&mut kept, body.start + 1..body.end - 1, false);
        pass(&mut kept, body.end - 1..item.tokens.end, true);
    }
    new_index.push(kept.len() as u32);
    let all = std::mem::replace(&mut output.tokens, kept);

    let moved =
        |range: &Range<usize>| new_index[range.start] as usize..new_index[range.end] as usize;
    items.iter_mut().for_each(|item| item.tokens = moved(&item.tokens));
    for sketch in &mut outline.pieces {
        sketch.bodies = sketch.bodies.iter().map(moved).filter(|it| !it.is_empty()).collect();
    }
    let Output { origins, packings, silencings, .. } = output;
    drop_idle_calls(&mut origins.calls, &mut outline.pieces, &new_index);
    let indexes = (outline.pieces.iter_mut().map(|it| &mut it.end.tokens))
        .chain(origins.calls.iter_mut().flat_map(|it| [&mut it.tokens.start, &mut it.tokens.end]))
        .chain(origins.inclusions.iter_mut().map(|it| &mut it.first_token))
        .chain(origins.pragmas.iter_mut().map(|it| &mut it.next_token))
        .chain(packings.iter_mut().map(|it| &mut it.0))
        .chain(silencings.iter_mut().map(|it| &mut it.0));
    indexes.for_each(|index| *index = new_index[*index as usize]);
    all
}

/// Those in headers of which no token is kept.
fn drop_idle_calls(calls: &mut Vec<Call>, pieces: &mut [Sketch], new_index: &[u32]) {
    let (mut passed, mut kept) = (0, 0);
    for end in pieces.iter_mut().map(|it| &mut it.end.calls) {
        for index in std::mem::replace(&mut passed, *end as usize)..*end as usize {
            let Call { span, tokens, .. } = &calls[index];
            if span.inclusion == 0
                || new_index[tokens.start as usize] < new_index[tokens.end as usize]
            {
                calls.swap(kept, index);
                kept += 1;
            }
        }
        *end = kept as u32;
    }
    calls.truncate(kept);
}

/// Such as `struct node;`, for an item that has these `tokens` and is dropped.
fn declarations_of_tags(item: &Item, tokens: &[Token]) -> impl Iterator<Item = [Token; 3]> {
    item.needed_tags.iter().filter_map(move |&(keyword, name)| {
        let keyword = tokens.iter().find(|it| it.kind == keyword)?;
        let like = Token { flags: AFTER_SPACE | tokens[0].flags & FROM_SYSTEM, ..tokens[0] };
        let parts =
            [(keyword.kind, keyword.symbol), (IDENT, name), (SEMICOLON, Symbol::of(SEMICOLON))];
        Some(parts.map(|(kind, symbol)| Token { kind, symbol, ..like }))
    })
}
