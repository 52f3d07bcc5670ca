//! `#define N 10;` and `#define N = 10` are valid, and break each line that uses `N` as a value.

use sema_db::{Chunk, Db};
use sema_syntax::Lexeme;
use sema_syntax::SyntaxKind::*;

use super::{Code, Draft, Place, Severity};
use crate::TextRange;

/// Replaces the errors on such lines by one for each macro.
pub(super) fn blame(db: &dyn Db, chunk: Chunk, drafts: &mut Vec<Draft>) {
    let Some((tokens, origins)) = chunk.tokens(db).zip(chunk.origins(db)) else { return };
    if drafts.iter().all(|it| it.severity != Severity::Error) {
        return;
    }
    let mut blamed = Vec::new();
    let mut causes = Vec::new();
    for call in &origins.calls {
        let (before, rest) = tokens.lexemes.split_at(call.tokens.start as usize);
        let (given, after) = rest.split_at(call.tokens.len());
        let Some(previous) = before.last() else { continue };
        let Some((stray, message)) = stray_token(previous, given, after.first()) else { continue };
        // The argument of a macro is not part of its definition.
        if origins.spelling(tokens.index_at(stray.start())).is_some() {
            continue;
        }
        let line = after.iter().take_while(|it| !it.starts_line).take(LONGEST_LINE);
        let broken =
            line.last().map_or(stray, |last| stray.cover(last.range)).cover(previous.range);
        let certain = |drafts: &[Draft]| drafts.iter().filter(|it| !it.needs_all_headers).count();
        let (count, certain_before) = (drafts.len(), certain(drafts));
        drafts.retain(|it| match it.place {
            Place::Here(range) if it.severity == Severity::Error && !it.code.is_adjustable() => {
                broken.intersect(range).is_none()
            }
            _ => true,
        });
        if drafts.len() < count && !blamed.contains(&call.of) {
            blamed.push(call.of);
            let help =
                "a macro stands for the whole rest of its line; define it as in `#define N 10`";
            let cause = Draft::new(Code::SyntaxError, stray, message).help(help);
            causes.push(Draft { needs_all_headers: certain(drafts) == certain_before, ..cause });
        }
    }
    if !causes.is_empty() {
        // Warnings reason about the whole function, which was misread.
        drafts.retain(|it| it.severity == Severity::Error);
    }
    drafts.extend(causes);
}

/// In tokens.
const LONGEST_LINE: usize = 256;

/// A `;` or `=` that is `given` with a constant, where a value alone was meant.
fn stray_token(
    previous: &Lexeme,
    given: &[Lexeme],
    next: Option<&Lexeme>,
) -> Option<(TextRange, &'static str)> {
    let is_constant = |value: &[Lexeme]| {
        let is_part = |it: &Lexeme| {
            matches!(
                it.kind,
                NUMBER | STRING | CHARACTER | PLUS | MINUS | STAR | SLASH | L_PAREN | R_PAREN
            )
        };
        !value.is_empty() && value.iter().all(is_part)
    };
    let goes_on = next.is_some_and(|it| !it.starts_line && !it.kind.is_boundary());
    let is_in_list =
        next.is_some_and(|it| it.kind == SEMICOLON) && matches!(previous.kind, LT | LT_EQ);
    match given {
        [value @ .., last]
            if last.kind == SEMICOLON && is_constant(value) && (goes_on || is_in_list) =>
        {
            Some((
                last.range,
                "the definition of this macro ends in `;`, which cuts the line short here",
            ))
        }
        [first, value @ ..]
            if first.kind == EQ
                && is_constant(value)
                && !matches!(previous.kind, IDENT | R_BRACKET) =>
        {
            Some((
                first.range,
                "the definition of this macro starts with `=`, which does not belong here",
            ))
        }
        _ => None,
    }
}
