//! The commonest tokens, without logos. Starting that costs more than they do.
//!
//! Tokens come in no order that a processor can predict, so this takes as few branches as it can.

use crate::SyntaxKind::{self, *};

/// A table of the bytes that match a pattern. In a loop, it takes fewer branches than the pattern.
macro_rules! byte_set {
    ($pattern:pat) => {{
        let (mut all, mut byte) = ([false; 256], 0);
        while byte < all.len() {
            all[byte] = matches!(byte as u8, $pattern);
            byte += 1;
        }
        all
    }};
}
pub(crate) use byte_set;

/// Whether `rest` starts with one.
#[inline(always)]
pub(crate) fn has_lone_blank(rest: &[u8]) -> bool {
    rest.first_chunk().is_some_and(|&[first, next]| (first == b' ') & next.is_ascii_graphic())
}

/// The kind and length of most tokens.
#[inline(always)]
pub(crate) fn commonest(rest: &[u8]) -> Option<(SyntaxKind, usize)> {
    static STARTS_NAME: [bool; 256] = byte_set!(b'A'..=b'Z' | b'a'..=b'z' | b'_');
    static IS_ALWAYS_ALONE: [bool; 256] =
        byte_set!(b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b';');
    static MAY_CONTINUE: [bool; 256] =
        byte_set!(b'%' | b'&' | b'*' | b'+' | b'-' | b'/' | b':' | b'<' | b'=' | b'>' | b'|');
    let first = *rest.first()?;
    if STARTS_NAME[usize::from(first)] {
        return Some((IDENT, run(rest, name_bytes)));
    }
    let (alone, next) = (ALONE[usize::from(first)], rest.get(1).copied().unwrap_or(0));
    if (alone != BAD_CHARACTERS)
        & (IS_ALWAYS_ALONE[usize::from(first)] | !MAY_CONTINUE[usize::from(next)])
    {
        return Some((alone, 1));
    }
    Some(match [first, next] {
        [b'\n', _] => (NEWLINE, blanks_at(rest)),
        [b'0'..=b'9', _] => {
            let len = run(rest, |word| between(word, b'0', b'9'));
            return matches!(rest.get(len), Some(b' ' | b';' | b',' | b')' | b']'))
                .then_some((NUMBER, len));
        }
        [b' ', b'!'..=b'~'] => (WHITESPACE, 1),
        [b'.', b'A'..=b'Z' | b'a'..=b'z'] => (DOT, 1),
        [b'=', b'='] => (EQ_EQ, 2),
        [b'!', b'='] => (BANG_EQ, 2),
        [b'<', b'='] => (LT_EQ, 2),
        [b'>', b'='] => (GT_EQ, 2),
        [b'-', b'>'] => (ARROW, 2),
        [b'&', b'&'] => (AMP_AMP, 2),
        [b'|', b'|'] => (PIPE_PIPE, 2),
        _ => return None,
    })
}

/// How many blanks and line breaks `text` starts with.
#[inline(always)]
pub(crate) fn blanks_at(text: &[u8]) -> usize {
    run(text, blank_bytes)
}

/// How many bytes at the start of `text` are on one line, and start no comment, literal, directive or block.
#[inline(always)]
pub(crate) fn plain_code_at(text: &[u8]) -> usize {
    run(text, |word| {
        between(word, b' ', b'!') | between(word, b'(', b'.') | between(word, b'0', b'z')
    })
}

/// The token that each byte is by itself.
static ALONE: [SyntaxKind; 256] = {
    let (mut all, mut byte) = ([BAD_CHARACTERS; 256], 0);
    while byte < all.len() {
        all[byte] = match byte as u8 {
            b'(' => L_PAREN,
            b')' => R_PAREN,
            b'[' => L_BRACKET,
            b']' => R_BRACKET,
            b'{' => L_BRACE,
            b'}' => R_BRACE,
            b',' => COMMA,
            b';' => SEMICOLON,
            b'=' => EQ,
            b'<' => LT,
            b'>' => GT,
            b'+' => PLUS,
            b'-' => MINUS,
            b'*' => STAR,
            b'/' => SLASH,
            b'&' => AMP,
            b'|' => PIPE,
            b'!' => BANG,
            b'?' => QUESTION,
            b':' => COLON,
            _ => BAD_CHARACTERS,
        };
        byte += 1;
    }
    all
};

/// A 1 in each byte of a word.
const ONES: u64 = u64::MAX / 0xFF;
const HIGH_BITS: u64 = ONES << 7;

/// How many bytes at the start of `text` are accepted. `accepted` takes eight at once, and sets the high
/// bit of each that it accepts. It must refuse 0.
#[inline(always)]
fn run(text: &[u8], accepted: impl Fn(u64) -> u64) -> usize {
    let mut len = 0;
    loop {
        let rest = &text[len..];
        let padded = || rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        let word = rest.first_chunk().map_or_else(padded, |&bytes| u64::from_le_bytes(bytes));
        let refused = !accepted(word) & HIGH_BITS;
        if refused != 0 {
            return len + refused.trailing_zeros() as usize / 8;
        }
        len += 8;
    }
}

/// Each sum carries into the high bit of a byte just if the byte has reached that bound.
#[inline(always)]
fn between(word: u64, first: u8, last: u8) -> u64 {
    let reaches = |bound: u8| (word & !HIGH_BITS) + ONES * u64::from(0x80 - bound);
    reaches(first) & !reaches(last + 1) & !word
}

#[inline(always)]
fn name_bytes(word: u64) -> u64 {
    let lower_case = word | (ONES * 0x20);
    between(lower_case, b'a', b'z') | between(word, b'0', b'9') | between(word, b'_', b'_')
}

#[inline(always)]
fn blank_bytes(word: u64) -> u64 {
    between(word, b' ', b' ') | between(word, b'\t', b'\n') | between(word, b'\r', b'\r')
}

#[cfg(test)]
mod tests {
    use logos::Logos;

    use super::*;

    #[test]
    fn the_commonest_tokens_are_those_of_logos() {
        let alphabet = " \t\r\n\x0B\x0Ca_Zz09$@`é=(){}[],;<:+-*>/.&|!?%^#";
        let mut matched = 0;
        for (first, second) in alphabet.chars().flat_map(|a| alphabet.chars().map(move |b| (a, b)))
        {
            for third in alphabet.chars() {
                let text = String::from_iter([first, second, third]);
                let Some((kind, len)) = commonest(text.as_bytes()) else { continue };
                let mut raw = SyntaxKind::lexer(&text);
                assert_eq!((raw.next(), raw.span().end), (Some(Ok(kind)), len), "{text:?}");
                matched += 1;
            }
        }
        assert!(matched > 5_000);
    }

    #[test]
    fn a_run_ends_at_the_first_refused_byte() {
        for (len, byte) in (0..20).flat_map(|len| (0..=u8::MAX).map(move |byte| (len, byte))) {
            let text = |filler: u8| [vec![filler; len], vec![byte]].concat();
            let is_in_name = byte.is_ascii_alphanumeric() || byte == b'_';
            assert_eq!(run(&text(b'x'), name_bytes), len + usize::from(is_in_name));
            let is_blank = b" \t\r\n".contains(&byte);
            assert_eq!(run(&text(b' '), blank_bytes), len + usize::from(is_blank));
        }
    }
}
