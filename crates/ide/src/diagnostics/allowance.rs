//! A comment such as `/* sema: allow(leak) */`, which allows a warning on its own line.
//!
//! It is looked for on publishing, since the end of a line may belong to the next chunk.

use crate::source::Source;
use crate::{Code, Diagnostic, FileRange, TextRange, TextSize};

/// How much of the rest of a line is searched.
const FARTHEST: usize = 1024;

pub(crate) fn is_allowed(source: Source<'_>, diagnostic: &Diagnostic) -> bool {
    // A leak is shown where the pointer is lost, but it is the allocation that is meant to last.
    let allocation = diagnostic.related.first().filter(|_| diagnostic.code == Code::Leak);
    let mut places = allocation.map(|it| it.location).into_iter().chain([diagnostic.location]);
    diagnostic.code.is_adjustable() && places.any(|it| is_allowed_at(source, it, diagnostic.code))
}

fn is_allowed_at(source: Source<'_>, place: FileRange, code: Code) -> bool {
    let Some(document) = source.documents.get(&place.file) else { return false };
    let (start, mut line) = (place.range.start(), Vec::new());
    let end =
        document.file.whole(source.db).end().min(start + TextSize::new(FARTHEST as u32)).max(start);
    for (chunk, offset) in document.file.chunks_in(source.db, TextRange::new(start, end)) {
        let rest = chunk
            .text(source.db)
            .as_bytes()
            .get(start.checked_sub(offset).unwrap_or_default().into()..)
            .unwrap_or_default();
        let length =
            rest.iter().take(FARTHEST).take_while(|it| !matches!(it, b'\r' | b'\n')).count();
        line.extend_from_slice(&rest[..length]);
        if length < rest.len() {
            break;
        }
    }
    // The search for the whole marker is slow to start, and few lines have even its colon.
    line.contains(&b':') && names_code(&String::from_utf8_lossy(&line), code)
}

/// `line` starts at the diagnostic.
pub(crate) fn names_code(line: &str, code: Code) -> bool {
    let marked = line.match_indices("sema:").find_map(|(at, marker)| {
        Some((&line[..at], line[at + marker.len()..].trim_start().strip_prefix("allow(")?))
    });
    let Some((before, after)) = marked else { return false };
    let is_comment = ["/*", "//", "(*", "{"].iter().any(|opener| before.contains(opener));
    let names = after.split_once(')').map_or("", |(names, _)| names);
    is_comment && names.split(',').any(|name| name.trim() == code.name())
}
