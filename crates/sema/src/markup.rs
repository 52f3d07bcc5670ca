//! Users' text inside SVG and DOT.

use std::borrow::Cow;

use crate::terminal::printable;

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
