//! C99 6.4: preprocessing tokens, straight from the source text. Names are not yet keywords.
//!
//! A backslash-newline or a trigraph can stand anywhere, and nearly never does. The lexer knows
//! how far the text has none, and reads only a token that comes near it from a cleaned copy.

use std::borrow::Cow;
use std::ops::Range;

use logos::Logos;

use super::{Edition, Feature, Mode};
use crate::SyntaxKind::{self, *};
use crate::lexer::{byte_set, commonest, has_lone_blank, is_line_break, quoted, rest_of_line};
use crate::lookalike::ascii_twin;
use crate::{TextRange, TextSize};

/// How far past a token its end can be decided, as in `a\U0001F600`.
const LOOKAHEAD: usize = 10;
/// How far past a token splices are looked for at once. Of a shared header, little is ever lexed.
const SIGHT: usize = 512;

#[derive(Clone)]
pub struct CLexer<'t> {
    text: &'t str,
    position: usize,
    mode: Mode,
    /// No splice or trigraph starts between `position` and this.
    plain_until: usize,
}

impl<'t> CLexer<'t> {
    /// The [`bookmark`](Self::bookmark) of any text's start.
    pub const START: (usize, usize) = (0, 0);

    pub fn new(text: &'t str, position: TextSize, mode: Mode) -> Self {
        CLexer::resume(text, (position.into(), 0), mode)
    }

    fn offset(&self) -> TextSize {
        TextSize::new(self.position as u32)
    }

    /// Goes on later in `text`, which must be the same, without searching it again.
    pub fn resume(text: &'t str, (position, plain_until): (usize, usize), mode: Mode) -> Self {
        CLexer { text, position, mode, plain_until }
    }

    pub fn bookmark(&self) -> (usize, usize) {
        (self.position, self.plain_until)
    }

    /// Returns whether there was one.
    #[inline(always)]
    pub fn skip_lone_blank(&mut self) -> bool {
        let is_plain = self.position + LOOKAHEAD < self.plain_until;
        let is_skipped = is_plain & has_lone_blank(&self.text.as_bytes()[self.position..]);
        self.position += usize::from(is_skipped);
        is_skipped
    }

    /// Passes over the text of a line that cannot start a comment, a literal, a splice or a trigraph.
    #[inline]
    pub fn skip_plain_text(&mut self) {
        let rest = &self.text.as_bytes()[self.position..];
        static IS_SPECIAL: [bool; 256] =
            byte_set!(b'\n' | b'\r' | b'/' | b'"' | b'\'' | b'\\' | b'?' | 0x80..);
        self.position += rest.iter().take_while(|&&byte| !IS_SPECIAL[usize::from(byte)]).count();
    }

    /// Whether a splice or a trigraph may be part of a token that seems to have `len` bytes.
    #[inline(never)]
    fn may_be_disguised(&mut self, len: usize) -> bool {
        let end = self.position + len;
        let unknown = self.plain_until.max(self.position)..end + SIGHT;
        self.plain_until = find_disguise(self.text, unknown, self.mode.has_trigraphs);
        let is_apart = |between: &[u8]| between.iter().any(u8::is_ascii_whitespace);
        end + LOOKAHEAD > self.plain_until
            && !self.text.as_bytes().get(end..self.plain_until).is_some_and(is_apart)
    }

    #[cold]
    fn disguised_token(&mut self) -> (SyntaxKind, usize) {
        let rest = &self.text[self.position..];
        if let Some((None, len)) = disguise(rest, self.mode.has_trigraphs) {
            return (LINE_SPLICE, len);
        }
        let (mut clean, mut ends, mut read) = (String::new(), Vec::new(), 0);
        loop {
            let goal = 2 * clean.len() + 4 * LOOKAHEAD;
            clean.reserve(goal - clean.len());
            ends.reserve(goal - ends.len());
            while clean.len() < goal
                && let Some(next) = rest[read..].chars().next()
            {
                let (meant, len) = disguise(&rest[read..], self.mode.has_trigraphs)
                    .unwrap_or((Some(next), next.len_utf8()));
                read += len;
                clean.extend(meant);
                ends.resize(clean.len(), read);
            }
            let (kind, len) = token(&clean, self.mode);
            if len + LOOKAHEAD < clean.len() || read == rest.len() {
                return (kind, ends[len - 1]);
            }
        }
    }
}

impl Iterator for CLexer<'_> {
    type Item = (SyntaxKind, TextRange);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (start, rest) = (self.offset(), &self.text[self.position..]);
        if rest.is_empty() {
            return None;
        }
        let (mut kind, mut len) = token(rest, self.mode);
        if self.position + len + LOOKAHEAD > self.plain_until && self.may_be_disguised(len) {
            (kind, len) = self.disguised_token();
        }
        self.position += len;
        Some((kind, TextRange::new(start, self.offset())))
    }
}

/// The kind and length of the token that `text`, which is not empty, starts with.
#[inline(always)]
fn token(text: &str, mode: Mode) -> (SyntaxKind, usize) {
    let may_go_on =
        |len| matches!(text.as_bytes().get(len), Some(b'"' | b'\'' | b'$' | b'\\' | 0x80..));
    match commonest(text.as_bytes()) {
        Some((kind, len)) if kind != IDENT || !may_go_on(len) => (kind, len),
        _ => rarer_token(text, mode),
    }
}

fn rarer_token(text: &str, mode: Mode) -> (SyntaxKind, usize) {
    let mut raw = SyntaxKind::lexer(text);
    let kind = raw.next().and_then(Result::ok).unwrap_or(BAD_CHARACTERS);
    let len = raw.span().end;
    let next = text.as_bytes().get(len).copied().unwrap_or(0);
    match (kind, next) {
        (IDENT, b'"' | b'\'') if is_prefix(raw.slice(), next, mode) => {
            raw.bump(1);
            quoted(&mut raw, next.into());
            (if next == b'"' { STRING } else { CHARACTER }, raw.span().end)
        }
        (IDENT, b'$' | b'\\' | 0x80..) => (kind, len + name_len(&text[len..])),
        (NUMBER, b'$' | b'\\' | b'\'' | 0x80..) => (kind, number_len(text, len, mode)),
        (LINE_COMMENT, _) => {
            rest_of_line(&mut raw);
            (kind, raw.span().end)
        }
        (LT | COLON | PERCENT, _) if !mode.reads(Feature::Digraph) => (kind, len),
        (LT, b':') => (L_BRACKET, 2),
        (LT, b'%') => (L_BRACE, 2),
        (COLON, b'>') => (R_BRACKET, 2),
        (PERCENT, b'>') => (R_BRACE, 2),
        (PERCENT, b':') if text.starts_with("%:%:") => (HASH_HASH, 4),
        (PERCENT, b':') => (HASH, 2),
        (BAD_CHARACTERS, _) => foreign(text),
        _ => (kind, len),
    }
}

fn is_prefix(word: &str, quote: u8, mode: Mode) -> bool {
    match word {
        "u8" if quote == b'\'' => mode.reads(Feature::Utf8Character),
        "u" | "U" | "u8" => mode.reads(Feature::UnicodeLiteral) && mode.edition() >= Edition::C99,
        _ => word == "L",
    }
}

/// C23 6.4.8: a number goes on after its first `len` bytes with all that a name may have, and with
/// digit separators.
#[cold]
fn number_len(text: &str, mut len: usize, mode: Mode) -> usize {
    loop {
        let follows_exponent = matches!(text.as_bytes()[..len], [.., before, b'e' | b'E' | b'p' | b'P'] if before != b'\'');
        let more = match text.as_bytes()[len..] {
            [b'.', ..] => 1,
            [b'+' | b'-', ..] => usize::from(follows_exponent),
            [b'\'', next, ..] if next.is_ascii_alphanumeric() || next == b'_' => {
                usize::from(mode.reads(Feature::DigitSeparator))
            }
            _ => name_len(&text[len..]),
        };
        if more == 0 {
            return len;
        }
        len += more;
    }
}

#[cold]
fn foreign(text: &str) -> (SyntaxKind, usize) {
    let first = text.chars().next().unwrap_or_default();
    let twin = ascii_twin(first).and_then(|twin| SyntaxKind::lexer(twin).next()?.ok());
    match (name_len(text), twin) {
        _ if first == '\u{FEFF}' => (WHITESPACE, first.len_utf8()),
        // The parser reads on as the author meant, and the character is reported.
        (0, Some(kind)) if kind.is_punctuator() && kind != HASH => (kind, first.len_utf8()),
        (0, _) => (BAD_CHARACTERS, curly_literal_len(text).unwrap_or(first.len_utf8())),
        (len, _) => (IDENT, len),
    }
}

/// A literal in curly quotes is one mistake, whatever it holds.
fn curly_literal_len(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    let quotes = match characters.next()?.1 {
        '“' | '”' => ['“', '”', '"'],
        '‘' => ['‘', '’', '\''],
        _ => return None,
    };
    let (at, last) = characters.find(|&(_, it)| quotes.contains(&it) || is_line_break(it))?;
    quotes.contains(&last).then_some(at + last.len_utf8())
}

/// How much of `text` continues a name, with `$`, letters beyond ASCII and universal names.
fn name_len(text: &str) -> usize {
    let mut len = 0;
    while let Some(next) = text[len..].chars().next() {
        len += match super::literal::universal_name(&text[len..]) {
            Some((_, spelled)) => spelled,
            None if next.is_alphanumeric() || matches!(next, '_' | '$') => next.len_utf8(),
            None => break,
        };
    }
    len
}

/// The end of `within` if it has none.
fn find_disguise(text: &str, within: Range<usize>, has_trigraphs: bool) -> usize {
    let second = if has_trigraphs { b'?' } else { b'\\' };
    let bytes = text.as_bytes().get(within.start..within.end.min(text.len())).unwrap_or_default();
    memchr::memchr2_iter(b'\\', second, bytes)
        .map(|distance| within.start + distance)
        // After an undecodable byte, `\` is the second half of a character of GBK or Shift JIS.
        .filter(|&at| !text[..at].ends_with(char::REPLACEMENT_CHARACTER))
        .find(|&at| disguise(&text[at..], has_trigraphs).is_some())
        .unwrap_or(within.end)
}

/// What the trigraph at the start of `text` means, or nothing for a splice, and its length.
fn disguise(text: &str, has_trigraphs: bool) -> Option<(Option<char>, usize)> {
    let (meant, len) = match text.as_bytes() {
        [b'\\', ..] => (b'\\', 1),
        [b'?', b'?', third, ..] if has_trigraphs => {
            (b"#[\\]^{|}~"[b"=(/)'<!>-".iter().position(|it| it == third)?], 3)
        }
        _ => return None,
    };
    // Compilers forgive blanks after the backslash, since nobody can see them.
    let after = text[len..].trim_start_matches([' ', '\t']);
    if meant == b'\\' && after.starts_with(is_line_break) {
        let line_break = if after.starts_with("\r\n") { 2 } else { 1 };
        return Some((None, text.len() - after.len() + line_break));
    }
    (len == 3).then_some((Some(meant.into()), len))
}

/// C99 5.1.1.2, phases 1 and 2: the text of a token without its splices and trigraphs.
#[inline]
pub fn unsplice(text: &str, has_trigraphs: bool) -> Cow<'_, str> {
    let is_plain = !text.bytes().any(|byte| matches!(byte, b'\\' | b'?'));
    if is_plain { Cow::Borrowed(text) } else { Cow::Owned(without_disguises(text, has_trigraphs)) }
}

#[cold]
fn without_disguises(text: &str, has_trigraphs: bool) -> String {
    let (mut clean, mut rest) = (String::new(), text);
    while let Some(next) = rest.chars().next() {
        let (meant, len) = disguise(rest, has_trigraphs).unwrap_or((Some(next), next.len_utf8()));
        clean.extend(meant);
        rest = &rest[len..];
    }
    clean
}
