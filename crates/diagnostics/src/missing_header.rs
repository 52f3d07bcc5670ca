//! Which errors stand although a header was not found.
//!
//! That header could make any name a macro or a type. It cannot explain a mistake in a statement
//! whose only names are declared close by, with a type such as `int`.
//!
//! A report does not know whether a header is missing, or each would change while an `#include` is
//! typed. It marks what is doubtful in that case, and those drafts are left out on publishing.

use rustc_hash::FxHashSet;
use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::c::Tokens;
use sema_syntax::{Lexeme, SyntaxError};

use super::{Draft, Place, Severity};
use crate::{TextRange, TextSize};

/// Marks all `drafts` but the errors that no header could mend.
pub(super) fn mark_doubtful(tokens: &Tokens, errors: &[SyntaxError], drafts: &mut [Draft]) {
    let doubtful = doubtful_statements(tokens);
    let is_doubtful = |range: TextRange| {
        let later = doubtful.partition_point(|it| it.end() < range.start());
        doubtful.get(later).is_some_and(|it| it.start() <= range.end())
    };
    // After a statement that was misread, nothing is certain.
    let misread = errors.iter().map(|it| it.range).find(|&it| is_doubtful(it));
    let is_certain = |draft: &Draft| match draft.place {
        Place::Here(range) => {
            draft.severity == Severity::Error
                && !is_doubtful(range)
                && misread.is_none_or(|it| range.end() < it.start())
        }
        _ => false,
    };
    drafts.iter_mut().for_each(|draft| draft.needs_all_headers = !is_certain(draft));
}

/// Each reaches from the end of the statement before it.
fn doubtful_statements(tokens: &Tokens) -> Vec<TextRange> {
    let name = |token: &Lexeme| &tokens.text[token.range];
    let (mut declared, mut follows_type) = (FxHashSet::default(), false);
    for pair in tokens.lexemes.windows(2) {
        let ends_name = matches!(pair[1].kind, SEMICOLON | COMMA | EQ | L_BRACKET | R_PAREN);
        if follows_type && pair[0].kind == IDENT && (ends_name || pair[1].kind == L_PAREN) {
            declared.insert(name(&pair[0]));
        }
        follows_type = is_basic_type(pair[0].kind) || follows_type && pair[0].kind == STAR;
    }
    let is_unknown = |token: &Lexeme| token.kind == IDENT && !declared.contains(name(token));
    let mut start = TextSize::new(0);
    let statements = tokens.lexemes.split_inclusive(|token| token.kind.is_boundary());
    let doubtful = statements.filter_map(|statement| {
        let range = TextRange::new(start, statement.last()?.range.end());
        start = range.end();
        statement.iter().any(is_unknown).then_some(range)
    });
    doubtful.collect()
}

fn is_basic_type(kind: SyntaxKind) -> bool {
    matches!(
        kind,
        VOID_KW | CHAR_KW | SHORT_KW | INT_KW | LONG_KW | UNSIGNED_KW | FLOAT_KW | DOUBLE_KW
    )
}
