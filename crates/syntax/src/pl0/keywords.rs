//! Which words are keywords: most in any place and any case, and a few only where no name can stand.

use crate::SyntaxKind::{self, *};
use crate::typo::resembles;
use crate::{Feature, Features};

#[rustfmt::skip]
const RESERVED: &[SyntaxKind] = &[
    BEGIN_KW, END_KW, IF_KW, THEN_KW, ELSE_KW, WHILE_KW, DO_KW, CALL_KW, ODD_KW, CONST_KW, VAR_KW,
    PROCEDURE_KW,
];

/// Reserved only with their features.
const OPTIONAL: &[(SyntaxKind, Feature)] = &[
    (FOR_KW, Feature::For),
    (TO_KW, Feature::For),
    (DOWNTO_KW, Feature::For),
    (REPEAT_KW, Feature::Repeat),
    (UNTIL_KW, Feature::Repeat),
    (SKIP_KW, Feature::Skip),
];

/// What other languages call them.
const SYNONYMS: &[(&str, SyntaxKind)] = &[
    ("proc", PROCEDURE_KW),
    ("function", PROCEDURE_KW),
    ("int", VAR_KW),
    ("integer", VAR_KW),
    ("readln", READ_KW),
    ("writeln", WRITE_KW),
    ("print", WRITE_KW),
];

/// The keyword that `word` is wherever it stands.
#[inline]
pub(crate) fn keyword(word: &str, features: Features) -> Option<SyntaxKind> {
    let optional = OPTIONAL.iter().filter(|it| features.contains(it.1)).map(|it| it.0);
    RESERVED.iter().copied().chain(optional).find(|&kind| spells(word, kind))
}

#[inline]
pub(super) fn spells(word: &str, keyword: SyntaxKind) -> bool {
    keyword.spelling().is_some_and(|it| it.eq_ignore_ascii_case(word))
}

pub(super) fn ends_operand(kind: SyntaxKind) -> bool {
    matches!(kind, IDENT | NUMBER | R_PAREN | R_BRACKET)
}

/// After these, the only name that a valid program has is the target of an assignment.
#[inline]
pub(super) fn may_precede_keyword(kind: SyntaxKind) -> bool {
    ends_operand(kind)
        || matches!(kind, SEMICOLON | BEGIN_KW | END_KW | THEN_KW | ELSE_KW | DO_KW | REPEAT_KW)
}

#[inline]
pub(super) fn follows_target(kind: SyntaxKind) -> bool {
    matches!(kind, COLON_EQ | EQ | COLON | COMMA | L_BRACKET)
}

/// For a `word` that is no target.
pub(super) fn by_position(
    previous: SyntaxKind,
    word: &str,
    next: SyntaxKind,
) -> Option<SyntaxKind> {
    let found = [READ_KW, WRITE_KW, MOD_KW, PROGRAM_KW].into_iter().find(|&it| spells(word, it))?;
    match found {
        MOD_KW if !ends_operand(previous) => None,
        PROGRAM_KW if previous != SEMICOLON || next != IDENT => None,
        _ => Some(found),
    }
}

/// The keyword meant by a `word` that is an error as a name.
pub(super) fn meant(word: &str, next: SyntaxKind) -> Option<SyntaxKind> {
    let word = word.to_ascii_lowercase();
    let is_near = |kind: &SyntaxKind| kind.spelling().is_some_and(|it| resembles(&word, it, 4));
    // Before these, any other word is a procedure that lacks its `call`.
    if matches!(next, SEMICOLON | DOT | END_OF_TEXT) {
        return Some(END_KW).filter(is_near);
    }
    let synonym = SYNONYMS.iter().find(|it| it.0 == word).map(|it| it.1);
    synonym.or_else(|| RESERVED.iter().copied().chain([READ_KW, WRITE_KW]).find(is_near))
}
