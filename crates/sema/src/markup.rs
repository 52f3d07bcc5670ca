//! Users' text inside SVG and DOT.

use std::borrow::Cow;

use crate::terminal::printable;

/// In pixels, for a monospaced font of 12.
pub(crate) const LINE_HEIGHT: f64 = 15.0;
const CHARACTER_WIDTH: f64 = 7.3;

pub(crate) fn width_of(line: &str) -> f64 {
    // Most characters beyond the alphabets are twice as wide.
    let columns: u32 = line.chars().map(|it| if it >= '\u{2E80}' { 2 } else { 1 }).sum();
    f64::from(columns) * CHARACTER_WIDTH
}

/// At most `longest` characters of `text`, without any that a terminal would obey.
pub(crate) fn abridged(text: &str, longest: usize) -> Cow<'_, str> {
    match text.char_indices().nth(longest) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// For XML, and for the labels of Graphviz, where a backslash starts an escape.
pub(crate) fn escaped<'a>(text: &'a str, backslash: &'static str) -> Cow<'a, str> {
    if !text.bytes().any(|byte| matches!(byte, b'&' | b'<' | b'>' | b'"' | b'\\' | 0x80..)) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\\' => escaped += backslash,
            '\u{FFFE}' | '\u{FFFF}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped.into()
}
