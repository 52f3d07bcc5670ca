//! Which `begin` or `end` is to blame when those of a chunk do not pair up.
//!
//! As with braces, indentation shows where the author's pairing and ours first differ.

use super::Mistake;
use crate::SyntaxError;
use crate::SyntaxKind::*;
use crate::lexer::Lexed;

/// The numbers are positions among the tokens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unpaired {
    /// Its `end` belongs before `stop`.
    Begin { begin: usize, stop: usize },
    /// The statements of a block between these two lack their `begin`.
    End { after: usize, end: usize },
}

/// Hides a surplus `end` from the parser. What is missing is left for the grammar to report.
pub(super) fn balance(lexed: &mut Lexed<'_>, errors: &mut Vec<SyntaxError>) -> Option<Unpaired> {
    let mut surplus = 0;
    for (index, token) in lexed.tokens.iter().enumerate() {
        surplus -= token.kind.block_balance();
        // What follows the program does not count.
        if token.kind == DOT && surplus == 0 && lexed.tokens[index..].len() > 1 {
            return None;
        }
    }
    if surplus <= 0 {
        return (surplus < 0).then(|| unclosed_begin(lexed))?;
    }
    let culprit = match surplus_end(lexed)? {
        Surplus::Stray(culprit) => culprit,
        Surplus::LacksBegin(unpaired) => return Some(unpaired),
    };
    errors
        .push(SyntaxError { kind: Mistake::SurplusEnd.into(), range: lexed.tokens[culprit].range });
    lexed.hide(culprit, STRAY_TOKEN);
    None
}

/// The second of two `;`s on a line outside any `begin`. It is legal as an empty statement, which
/// ends a procedure that is seldom meant to end there.
pub(super) fn doubled_semicolon(lexed: &Lexed<'_>) -> Option<usize> {
    let mut depth = 0;
    let first = lexed.tokens.array_windows().position(|[one, next]| {
        depth += one.kind.block_balance();
        depth == 0 && one.kind == SEMICOLON && next.kind == SEMICOLON && !next.starts_line
    });
    first.map(|index| index + 1)
}

fn unclosed_begin(lexed: &Lexed<'_>) -> Option<Unpaired> {
    let mut open = Vec::new();
    lexed.indented().enumerate().find_map(|(index, (token, indent))| {
        if let (BEGIN_KW | END_KW, Some(&(begin, opened_at))) = (token.kind, open.last())
            && indent < opened_at
        {
            // That `;` ends the procedure or statement that the `begin` belongs to.
            let has_separator = token.kind == BEGIN_KW && lexed.tokens[index - 1].kind == SEMICOLON;
            return Some(Unpaired::Begin { begin, stop: index - usize::from(has_separator) });
        }
        open.pop_if(|_| token.kind == END_KW);
        open.extend((token.kind == BEGIN_KW).then_some((index, indent)));
        None
    })
}

enum Surplus {
    Stray(usize),
    LacksBegin(Unpaired),
}

fn surplus_end(lexed: &Lexed<'_>) -> Option<Surplus> {
    let (mut open, mut last_procedure) = (Vec::new(), 0);
    // The last `end` that left nothing open, and the indentation of its `begin`.
    let mut closed = None;
    for (index, (token, indent)) in lexed.indented().enumerate() {
        match token.kind {
            PROCEDURE_KW => (last_procedure, closed) = (index, None),
            BEGIN_KW => open.push(indent),
            END_KW => match (open.pop(), closed) {
                (Some(opened_at), _) if indent > opened_at && token.starts_line => {
                    return Some(Surplus::Stray(index));
                }
                (Some(opened_at), _) => closed = Some((index, opened_at)),
                (None, Some((early, opened_at))) if opened_at <= indent => {
                    return Some(Surplus::Stray(early));
                }
                (None, _) => {
                    return Some(Surplus::LacksBegin(Unpaired::End {
                        after: last_procedure,
                        end: index,
                    }));
                }
            },
            _ => {}
        }
    }
    None
}
