//! Comments that were meant to nest, as in `/* a /* b */ c */`.
//!
//! No valid program has a `*/` outside a comment, so reading on to one changes no valid program.

use crate::{Dialect, Feature};

/// How many bytes after a comment are searched, so that an edit far below cannot change its end.
pub(crate) const NESTING_SIGHT: usize = 4096;

pub(crate) fn opens_another(comment: &str) -> bool {
    comment[2..].contains("/*")
}

/// Where in `rest` the `*/` ends that no `/*` accounts for. The last, if the nesting is deeper.
#[cold]
pub(crate) fn meant_end(comment: &str, rest: &str, dialect: Dialect) -> Option<usize> {
    let has_line_comments = dialect.has.feature(Feature::LineComments);
    let sight = &rest.as_bytes()[..rest.len().min(NESTING_SIGHT)];
    let mut unclosed = comment[2..].matches("/*").count();
    let (mut at, mut in_comment, mut end) = (0, false, None);
    let starts_comment =
        |after: &[u8]| after.starts_with(b"*") || has_line_comments && after.starts_with(b"/");
    // The last byte in sight serves only to tell `*/` from `*/*`.
    while unclosed > 0 && at + 2 < NESTING_SIGHT && at < sight.len() {
        match (&sight[at..], in_comment) {
            ([b'/', b'*', ..], false) => (at, in_comment) = (at + 2, true),
            // Either may hold a `*/` in a valid program.
            ([b'/', b'/', ..] | [b'"', ..], false) if has_line_comments => {
                at += sight[at..].iter().take_while(|byte| !b"\n\r".contains(byte)).count();
            }
            ([b'*', b'/', ..], true) => (at, in_comment) = (at + 2, false),
            // That comment has the better claim to a later `*/`.
            ([b'/', b'*', ..], true) => break,
            ([b'*', b'/', after @ ..], false) if !starts_comment(after) => {
                (at, unclosed, end) = (at + 2, unclosed - 1, Some(at + 2));
            }
            _ => at += 1,
        }
    }
    end
}

/// The offset of the inner `/*`, if `comment` was read on to its [`meant_end`].
pub(crate) fn inner_opener(comment: &str) -> Option<usize> {
    let opener = comment[2..].find("/*")?;
    (comment[2..].find("*/")? + 4 < comment.len()).then_some(opener + 2)
}
