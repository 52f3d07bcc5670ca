//! Slips that C and its subsets share. Each is mended by giving tokens the kind that was meant.
//!
//! Only text that has failed to parse comes here, and no valid program has these patterns.

use crate::SyntaxKind::{self, *};
use crate::lexer::Lexed;
use crate::limits::SIGHT;
use crate::{Dialect, Feature, SyntaxError, SyntaxErrorKind};

/// The index of a token, and the kind that it is taken for.
pub(crate) type Mend = (usize, SyntaxKind);

#[derive(Default)]
pub(crate) struct Mends {
    pub(crate) tokens: Vec<Mend>,
    errors: Vec<SyntaxError>,
}

impl Mends {
    pub(crate) fn find(lexed: &Lexed<'_>, dialect: Dialect) -> Mends {
        let kind = |index: usize| lexed.tokens.get(index).map_or(END_OF_TEXT, |token| token.kind);
        let has_for = dialect.has.full_grammar || dialect.has.feature(Feature::For);
        let (mut mends, mut used_as_names) = (Mends::default(), Vec::new());
        for (index, token) in lexed.tokens.iter().enumerate().skip(1) {
            let (previous, next) = (kind(index - 1), kind(index + 1));
            if !token.starts_line && is_declared(previous, token.kind, next) {
                mends.add(lexed, (index, IDENT), SyntaxErrorKind::KeywordAsName);
                used_as_names.extend((!used_as_names.contains(&token.kind)).then_some(token.kind));
            } else if used_as_names.contains(&token.kind) && is_operand(previous, next) {
                mends.tokens.push((index, IDENT));
            } else if token.kind == FOR_KW
                && has_for
                && let Some((commas, _)) = parenthesized(kind, index + 1)
                && let [first, second] = commas[..]
            {
                mends.add(lexed, (first, SEMICOLON), SyntaxErrorKind::CommasInFor);
                mends.tokens.push((second, SEMICOLON));
            } else if token.kind == IDENT
                && matches!(&lexed.text[token.range], "elif" | "elsif" | "elseif")
                && matches!(previous, SEMICOLON | R_BRACE)
                && parenthesized(kind, index + 1).is_some_and(|(_, end)| {
                    matches!(kind(end + 1), L_BRACE | IDENT) || kind(end + 1).is_statement_keyword()
                })
            {
                // As a second `if`, it can take the next `else`.
                mends.add(lexed, (index, IF_KW), SyntaxErrorKind::MisspelledKeyword(IF_KW));
            }
        }
        mends
    }

    pub(crate) fn add(&mut self, lexed: &Lexed<'_>, mend: Mend, kind: SyntaxErrorKind) {
        self.errors.push(SyntaxError { kind, range: lexed.tokens[mend.0].range });
        self.tokens.push(mend);
    }

    /// Takes back the last [`add`](Self::add).
    pub(crate) fn pop(&mut self) {
        self.errors.pop();
        self.tokens.pop();
    }

    pub(crate) fn apply(&self, lexed: &mut Lexed<'_>) -> Vec<SyntaxError> {
        self.tokens.iter().for_each(|&(index, kind)| lexed.tokens.to_mut()[index].kind = kind);
        self.errors.clone()
    }
}

/// As in `int while;` and `float auto = 1;`.
fn is_declared(previous: SyntaxKind, word: SyntaxKind, next: SyntaxKind) -> bool {
    let is_never_a_specifier = word.is_statement_keyword()
        || matches!(word, ELSE_KW | CASE_KW | DEFAULT_KW | TRUE_KW | FALSE_KW);
    matches!(
        previous,
        INT_KW
            | FLOAT_KW
            | VOID_KW
            | BOOL_KW
            | CHAR_KW
            | DOUBLE_KW
            | LONG_KW
            | SHORT_KW
            | UNSIGNED_KW
    ) && (is_never_a_specifier
        && matches!(next, SEMICOLON | COMMA | EQ | L_BRACKET | L_PAREN | R_PAREN)
        || word.is_specifier() && !word.is_type_keyword() && next == EQ)
}

/// Whether no keyword could stand between these two.
fn is_operand(previous: SyntaxKind, next: SyntaxKind) -> bool {
    let is_in_expression = previous == RETURN_KW
        || !previous.is_keyword()
            && !previous.is_boundary()
            && !matches!(previous, R_PAREN | R_BRACKET | COLON | IDENT | NUMBER);
    next.is_assignment()
        || next == L_BRACKET
        || is_in_expression && !next.is_keyword() && next != IDENT
}

/// The commas directly inside the parentheses that open at `start`, and where those close.
fn parenthesized(kind: impl Fn(usize) -> SyntaxKind, start: usize) -> Option<(Vec<usize>, usize)> {
    let (mut commas, mut open) = (Vec::new(), 0);
    for index in (start..start + SIGHT)
        .take_while(|&index| kind(start) == L_PAREN && !kind(index).is_boundary())
    {
        open += kind(index).bracket_balance();
        match (open, kind(index)) {
            (0, _) => return Some((commas, index)),
            (1, COMMA) => commas.push(index),
            _ => {}
        }
    }
    None
}
