//! The protocol's encoding of tokens, where each is placed relative to the one before it, and the
//! edits between two such lists.
//!
//! When a section moves, only the numbers of its first token can change.

use std::sync::Arc;

use sema_ide::{ColumnUnit, Position, SemanticToken};

use super::classify;
use crate::positions::{Walker, counted_from};
use crate::template::{close_array, push_number};

/// Lines down, columns right, length, type and modifiers.
type Numbers = [u32; 5];

/// The tokens of one section, counted from its start.
pub(crate) struct Encoded {
    tokens: Box<[Numbers]>,
    /// Where the last one starts.
    last: Position,
}

/// A section at its place in the file.
pub(super) struct Placed {
    first: Numbers,
    section: Arc<Encoded>,
}

impl Encoded {
    /// The ranges of `tokens` count in `text`.
    pub(super) fn new(tokens: &[SemanticToken], text: &str, unit: ColumnUnit) -> Encoded {
        let (mut walker, mut last) = (Walker::new(text, unit), Position::default());
        let mut encoded = Vec::with_capacity(tokens.len());
        for &token in tokens {
            let (kind, modifiers) = classify(token);
            walker.advance_to(token.range.start());
            // Not every client takes a token that spans lines.
            walker.advance_by_lines(token.range.end(), |start, length| {
                if length > 0 {
                    let [down, right] = step(std::mem::replace(&mut last, start), start);
                    encoded.push([down, right, length, kind, modifiers]);
                }
            });
        }
        Encoded { tokens: encoded.into(), last }
    }
}

fn step(from: Position, to: Position) -> [u32; 2] {
    [to.line - from.line, to.column - if to.line == from.line { from.column } else { 0 }]
}

pub(super) fn place(sections: Vec<(Position, Arc<Encoded>)>) -> Vec<Placed> {
    let mut last = Position::default();
    let placed = sections.into_iter().filter_map(|(start, section)| {
        let [line, column, length, kind, modifiers] = *section.tokens.first()?;
        let [down, right] = step(last, counted_from(start, Position { line, column }));
        last = counted_from(start, section.last);
        Some(Placed { first: [down, right, length, kind, modifiers], section })
    });
    placed.collect()
}

impl PartialEq for Placed {
    fn eq(&self, other: &Placed) -> bool {
        self.first == other.first
            && (Arc::ptr_eq(&self.section, &other.section)
                || self.section.tokens[1..] == other.section.tokens[1..])
    }
}

fn tokens(sections: &[Placed]) -> impl DoubleEndedIterator<Item = &Numbers> {
    sections
        .iter()
        .flat_map(|placed| [&placed.first].into_iter().chain(&placed.section.tokens[1..]))
}

fn count(sections: &[Placed]) -> usize {
    sections.iter().map(|placed| placed.section.tokens.len()).sum()
}

fn write_numbers<'a>(json: &mut String, tokens: impl Iterator<Item = &'a Numbers>) {
    json.push('[');
    for &number in tokens.flatten() {
        push_number(json, number);
        json.push(',');
    }
    close_array(json);
}

/// As an array.
pub(super) fn write_data(json: &mut String, sections: &[Placed]) {
    write_numbers(json, tokens(sections));
}

/// As an array. Each edit counts in `old`.
pub(super) fn write_edits(json: &mut String, old: &[Placed], new: &[Placed]) {
    let before = common_prefix(old, new);
    let after = common_prefix(old[before..].iter().rev(), new[before..].iter().rev());
    let mut start = count(&old[..before]);
    let (old, new) = (&old[before..old.len() - after], &new[before..new.len() - after]);
    json.push('[');
    if old.len() == new.len() {
        // A changed declaration recolours sections far apart, and leaves those between alone.
        // Neighbours share an edit, since clients disagree on the order of two that touch.
        let differs = Vec::from_iter(old.iter().zip(new).map(|(old, new)| old != new));
        let mut end = 0;
        for run in differs.chunk_by(bool::eq) {
            let sections = end..end + run.len();
            if run[0] {
                write_edit(json, start, &old[sections.clone()], &new[sections.clone()]);
            }
            (start, end) = (start + count(&old[sections.clone()]), sections.end);
        }
    } else {
        write_edit(json, start, old, new);
    }
    close_array(json);
}

/// `start` counts the tokens before `old`.
fn write_edit(json: &mut String, start: usize, old: &[Placed], new: &[Placed]) {
    let before = common_prefix(tokens(old), tokens(new));
    let after = common_prefix(tokens(old).rev(), tokens(new).rev());
    let kept = (before + after).min(count(old)).min(count(new));
    let [start, deleted] = [start + before, count(old) - kept].map(|tokens| 5 * tokens);
    *json += &format!(r#"{{"start":{start},"deleteCount":{deleted},"data":"#);
    write_numbers(json, tokens(new).skip(before).take(count(new) - kept));
    *json += "},";
}

fn common_prefix<T: PartialEq>(
    left: impl IntoIterator<Item = T>,
    right: impl IntoIterator<Item = T>,
) -> usize {
    left.into_iter().zip(right).take_while(|(left, right)| left == right).count()
}
