//! The tokens of a file.

use sema_syntax::{course, lex};

use crate::source::Source;
use crate::{Diagnostic, TextRange, diagnostics};

/// Whose lexer to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenStyle {
    /// The one that the parser reads from.
    Standard,
    /// That of the USTC flex lab: `[]` is one token, `//` is two, and `a1` is a name and a number.
    Course,
}

/// The result of lexing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tokens {
    /// In source order.
    pub tokens: Vec<Token>,
    /// Characters that start no token, and a comment that is never closed.
    pub diagnostics: Vec<Diagnostic>,
}

/// One token.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// Such as `IDENT` or `L_PAREN`. In the course style, the lab's number for it.
    pub kind: &'static str,
    /// Where it stands in the file.
    pub range: TextRange,
}

pub(crate) fn tokens(source: Source<'_>, style: TokenStyle) -> Tokens {
    let text = source.file.whole_text(source.db);
    let dialect = source.dialect();
    let (tokens, errors) = match style {
        TokenStyle::Standard => {
            let lexemes = || lex(&text, dialect).filter(|token| !token.kind.is_trivia());
            // A list that doubles as it grows can need gigabytes more.
            let mut tokens = Vec::with_capacity(lexemes().count());
            tokens.extend(lexemes().map(|it| Token { kind: it.kind.name(), range: it.range }));
            (tokens, sema_syntax::lexical_errors(&text, dialect))
        }
        TokenStyle::Course => {
            let (tokens, errors) = course::tokens(&text);
            let token =
                |(kind, range): (course::CourseKind, _)| Token { kind: kind.number(), range };
            (tokens.into_iter().map(token).collect(), errors)
        }
    };
    Tokens { tokens, diagnostics: diagnostics::of_whole_text(source, &text, &errors) }
}
