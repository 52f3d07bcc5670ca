//! Reads `retrun` as `return`, where that is what keeps a line from parsing.

use super::Tokens;
use crate::SyntaxKind::{self, *};
use crate::limits::SIGHT;
use crate::mends::Mend;
use crate::{Lexeme, TextSize, typo};

#[rustfmt::skip]
const KEYWORDS: &[SyntaxKind] = &[
    RETURN_KW, IF_KW, ELSE_KW, WHILE_KW, FOR_KW, SWITCH_KW, CASE_KW, GOTO_KW, TYPEDEF_KW, STATIC_KW,
    EXTERN_KW, CONST_KW, STRUCT_KW, UNION_KW, ENUM_KW, UNSIGNED_KW, VOID_KW, CHAR_KW, INT_KW,
    LONG_KW, FLOAT_KW, DOUBLE_KW,
];

/// The first name on the line of an error that resembles a keyword, and is not yet `mended`.
pub(super) fn suspect(tokens: &Tokens, error: TextSize, mended: &[Mend]) -> Option<Mend> {
    let last = tokens.lexemes.partition_point(|it| it.range.start() <= error).checked_sub(1)?;
    let first = (0..=last).rev().take(SIGHT).find(|&at| tokens.lexemes[at].starts_line)?;
    (first..=last).filter(|&index| mended.iter().all(|it| it.0 != index)).find_map(|index| {
        let Lexeme { kind, marks, range, .. } = tokens.lexemes[index];
        let word = (kind == IDENT && !marks.names_type()).then(|| &tokens.text[range])?;
        let meant = KEYWORDS.iter().find(|it| it.spelling().is_some_and(|it| resembles(word, it)));
        Some((index, *meant?))
    })
}

/// Whether `word` is `keyword` in another case, or one slip away from it.
pub fn resembles(word: &str, keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword) || typo::resembles(word, keyword, 5)
}
