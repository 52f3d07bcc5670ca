//! Dropping the tokens of the items that an abridged unit does not keep.

use std::ops::Range;

use sema_syntax::SyntaxKind::*;

use super::outline::Sketch;
use crate::Call;
use crate::run::Output;
use crate::sharing::{Item, Keep, Passage};
use crate::token::{AFTER_SPACE, FROM_SYSTEM, Symbol, Token};

struct Pruner {
    kept: Vec<Token>,
    /// Those that deferred passages keep, each with the token that stood in.
    calls: Vec<(usize, Call)>,
    keyword_for: Symbol,
}

/// Numbers the tokens that stay anew, in `pieces` and `items` too. Returns the old ones.
pub(super) fn prune(
    output: &mut Output,
    pieces: &mut [Sketch],
    mut items: &mut [Item],
    keyword_for: Symbol,
) -> Vec<Token> {
    let room =
        items.iter().filter(|it| it.leaves_tokens()).map(|it| it.token_count as usize + 6).sum();
    let mut pruner = Pruner { kept: Vec::with_capacity(room), calls: Vec::new(), keyword_for };
    let mut new_index = Vec::with_capacity(output.tokens.len() + 1);
    for passage in &output.deferred {
        let (before, rest) =
            items.split_at_mut(items.partition_point(|it| it.tokens.start < passage.start));
        before.iter_mut().for_each(|item| pruner.add(item, &output.tokens, &mut new_index));
        new_index.push(pruner.kept.len() as u32);
        let own;
        (own, items) = rest.split_at_mut(passage.items().len());
        pruner.add_deferred(passage, own);
    }
    items.iter_mut().for_each(|item| pruner.add(item, &output.tokens, &mut new_index));
    new_index.push(pruner.kept.len() as u32);

    let Output { tokens, origins, packings, silencings, .. } = output;
    origins.calls = merge_calls(&origins.calls, pruner.calls, pieces, &new_index);
    let indexes = (pieces.iter_mut().map(|it| &mut it.end.tokens))
        .chain(origins.inclusions.iter_mut().map(|it| &mut it.first_token))
        .chain(origins.pragmas.iter_mut().map(|it| &mut it.next_token))
        .chain(packings.iter_mut().map(|it| &mut it.0))
        .chain(silencings.iter_mut().map(|it| &mut it.0));
    indexes.for_each(|index| *index = new_index[*index as usize]);
    std::mem::replace(tokens, pruner.kept)
}

impl Pruner {
    /// `item` is the next of `source`. `new_index` gets an entry for each of its tokens.
    fn add(&mut self, item: &mut Item, source: &[Token], new_index: &mut Vec<u32>) {
        let (kept, Range { start, end }) = (&mut self.kept, item.tokens.clone());
        let first = kept.len();
        let mut pass = |kept: &mut Vec<Token>, range: Range<usize>, is_kept: bool| {
            let first = kept.len() as u32;
            if is_kept {
                new_index.extend(first..first + range.len() as u32);
                kept.extend_from_slice(&source[range]);
            } else {
                new_index.resize(range.end, first);
            }
        };
        match (item.keep, &item.body) {
            (Keep::Nothing, _) => {
                pass(kept, start..start + 1, false);
                kept.extend(declarations_of_tags(item, &source[start..end]).flatten());
                pass(kept, start + 1..end, false);
            }
            (Keep::Head, Some(body)) => {
                pass(kept, start..body.start + 1, true);
                // A body that never ends draws no warning, whatever the function is to return.
                let like = Token { flags: AFTER_SPACE, ..source[body.start] };
                kept.push(Token { kind: FOR_KW, symbol: self.keyword_for, ..like });
                let rest = [L_PAREN, SEMICOLON, SEMICOLON, R_PAREN, SEMICOLON];
                kept.extend(rest.map(|kind| Token { kind, symbol: Symbol::of(kind), ..like }));
                pass(kept, body.start + 1..body.end - 1, false);
                pass(kept, body.end - 1..end, true);
            }
            _ => pass(kept, start..end, true),
        }
        let body = item.body.take().filter(|_| item.keep != Keep::Nothing);
        item.body = body.map(|body| first + body.start - start..kept.len());
        item.tokens = first..kept.len();
    }

    fn add_deferred(&mut self, passage: &Passage, items: &mut [Item]) {
        if !items.iter().any(Item::leaves_tokens) {
            let nothing = self.kept.len()..self.kept.len();
            return items.iter_mut().for_each(|it| (it.tokens, it.body) = (nothing.clone(), None));
        }
        let source = passage.outlined_tokens();
        let mut new_index = Vec::with_capacity(source.len() + 1);
        for (item, outlined) in items.iter_mut().zip(passage.items()) {
            item.tokens = outlined.tokens.clone();
            self.add(item, &source, &mut new_index);
        }
        new_index.push(self.kept.len() as u32);
        let calls = passage.calls(|index| new_index[index as usize]);
        self.calls.extend(calls.filter(is_needed).map(|call| (passage.start, call)));
    }
}

/// Those of the `run` and the `deferred` ones in order, and counted anew in `pieces`.
fn merge_calls(
    run: &[Call],
    deferred: Vec<(usize, Call)>,
    pieces: &mut [Sketch],
    new_index: &[u32],
) -> Vec<Call> {
    let (mut all, mut deferred, mut passed) = (Vec::new(), deferred.into_iter().peekable(), 0);
    let moved = |it: &Call| Call {
        tokens: new_index[it.tokens.start as usize]..new_index[it.tokens.end as usize],
        ..*it
    };
    for end in pieces.iter_mut().map(|it| &mut it.end) {
        let (first, own) = (all.len(), passed..end.calls as usize);
        passed = own.end;
        all.extend(run[own].iter().map(moved).filter(is_needed));
        all.extend(std::iter::from_fn(|| {
            Some(deferred.next_if(|it| it.0 < end.tokens as usize)?.1)
        }));
        all[first..].sort_by_key(|call| (call.tokens.start, call.tokens.end));
        end.calls = all.len() as u32;
    }
    all
}

fn is_needed(call: &Call) -> bool {
    call.span.inclusion == 0 || !call.tokens.is_empty()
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
