//! A comment such as `/* sema: allow(leak) */`, which allows a warning on its own line.
//!
//! It is looked for on publishing, since the end of a line may belong to the next chunk.

use crate::source::Source;
use crate::{Diagnostic, TextRange, TextSize};

const MARKER: &str = "sema: allow(";
/// How much of the rest of a line is searched.
const FARTHEST: usize = 1024;

pub(crate) fn is_allowed(source: Source<'_>, diagnostic: &Diagnostic) -> bool {
    let Some(document) =
        source.documents.get(&diagnostic.location.file).filter(|_| diagnostic.code.is_adjustable())
    else {
        return false;
    };
    let (start, mut line) = (diagnostic.location.range.start(), Vec::new());
    let end =
        document.file.whole(source.db).end().min(start + TextSize::new(FARTHEST as u32)).max(start);
    for (chunk, offset) in document.file.chunks_in(source.db, TextRange::new(start, end)) {
        let rest = chunk
            .text(source.db)
            .as_bytes()
            .get(start.checked_sub(offset).unwrap_or_default().into()..)
            .unwrap_or_default();
        let length = rest.iter().take(FARTHEST).take_while(|byte| !b"\r\n".contains(byte)).count();
        line.extend_from_slice(&rest[..length]);
        if length < rest.len() {
            break;
        }
    }
    names_code(&String::from_utf8_lossy(&line), diagnostic)
}

/// `line` starts at the diagnostic.
pub(crate) fn names_code(line: &str, diagnostic: &Diagnostic) -> bool {
    let Some((before, after)) = line.split_once(MARKER) else { return false };
    let is_comment = ["/*", "//", "(*", "{"].iter().any(|opener| before.contains(opener));
    let names = after.split_once(')').map_or("", |(names, _)| names);
    is_comment && names.split(',').any(|name| name.trim() == diagnostic.code.name())
}
