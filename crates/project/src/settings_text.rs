//! Files of settings, as people save them.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::read_text;

/// A file of settings, with the line ends and blanks that source may have but TOML and JSON may not.
pub(crate) fn read_settings(path: &Path) -> io::Result<String> {
    let text = read_text(File::open(path)?, encoding_rs::UTF_8)?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace(['\x0B', '\x0C', '\x1A'], " "))
}

/// What to add to the message of a syntax error, if its line has a character pasted from a slide.
pub(crate) fn pasted_note(text: &str, line_number: usize) -> &'static str {
    let line = text.lines().nth(line_number.saturating_sub(1)).unwrap_or_default();
    let note = |character| match character {
        '\u{A0}' => Some("; this line has a no-break space (U+00A0), so write a plain space"),
        '“' | '”' | '‘' | '’' => {
            Some("; this line has a curly quote, so write the ASCII `\"`")
        }
        _ => None,
    };
    line.chars().find_map(note).unwrap_or_default()
}
