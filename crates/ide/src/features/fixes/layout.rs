//! New text is laid out like the text around it.

use sema_syntax::{Node, first_line_end};

use crate::{TextRange, TextSize};

/// The line break and indentation before `node`, or a blank if it does not start its line.
pub(super) fn separator_before<'t>(text: &'t str, node: Node<'_>) -> &'t str {
    let before = &text[..node.range().start().into()];
    let earlier = without_line_end(before.trim_end_matches([' ', '\t']));
    earlier.map_or(" ", |earlier| &before[earlier.len()..])
}

fn without_line_end(text: &str) -> Option<&str> {
    ["\r\n", "\n", "\r"].into_iter().find_map(|it| text.strip_suffix(it))
}

/// The separator for the first line of an empty `block`.
pub(super) fn separator_inside(text: &str, block: Node<'_>) -> String {
    deeper(first_line_end(&text[block.range()]).unwrap_or(" "))
}

/// The separator for one level deeper.
pub(super) fn deeper(separator: &str) -> String {
    match separator {
        " " => separator.to_owned(),
        _ if separator.ends_with('\t') => format!("{separator}\t"),
        _ => format!("{separator}    "),
    }
}

/// `range` with the blanks on one side, so that deleting it leaves no empty line and joins none.
pub(super) fn with_blanks(text: &str, range: TextRange) -> TextRange {
    let after = text[range.end().into()..].trim_start_matches([' ', '\t']);
    if !after.starts_with(['\n', '\r']) {
        return TextRange::new(range.start(), TextSize::of(text) - TextSize::of(after));
    }
    let before = text[..range.start().into()].trim_end_matches([' ', '\t']);
    TextRange::new(TextSize::of(without_line_end(before).unwrap_or(before)), range.end())
}

/// `offset`, or the end of a comment that follows it on its line.
pub(super) fn past_remark(text: &str, offset: TextSize) -> TextSize {
    let rest = &text[offset.into()..];
    let line = &rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())];
    let comment = line.trim().strip_prefix("/*").and_then(|it| it.strip_suffix("*/"));
    match comment.is_some_and(|inside| !inside.contains("*/")) {
        true => offset + TextSize::of(line.trim_end()),
        false => offset,
    }
}
