//! Standard output and error. Users' text goes through [`printable`] on its way there.

use std::borrow::Cow;
use std::io::{self, BufWriter, IsTerminal, Write};

use annotate_snippets::{Group, Level, Renderer};
use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Color {
    Auto,
    Always,
    Never,
}

impl Color {
    pub(crate) fn apply(self) {
        let choice = match self {
            Color::Auto => ColorChoice::Auto,
            Color::Always => ColorChoice::Always,
            Color::Never => ColorChoice::Never,
        };
        choice.write_global();
    }
}

pub(crate) fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Drops the colours of `text` where they are not wanted.
pub(crate) fn print_to_stderr(text: &str) {
    // If nobody reads the messages any more, the exit status still tells.
    _ = match AutoStream::choice(&io::stderr()) {
        // The stream would make a system call for each run of one colour.
        ColorChoice::Never => io::stderr().write_all(strip_str(text).to_string().as_bytes()),
        _ => anstream::stderr().write_all(text.as_bytes()),
    };
}

pub(crate) fn print_failure(error: &anyhow::Error) {
    let title = Level::ERROR.primary_title(printable(&format!("{error:#}")).into_owned());
    print_to_stderr(&(Renderer::styled().render(&[Group::with_title(title)]) + "\n"));
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Nothing but printable ASCII.
pub(crate) fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

pub(crate) fn is_obeyed(it: char) -> bool {
    it.is_control() || matches!(it, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with what a terminal would obey spelled as an escape.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if is_plain(text) || !text.contains(is_obeyed) {
        return Cow::Borrowed(text);
    }
    let spell =
        |it: char| if is_obeyed(it) { it.escape_default().collect() } else { it.to_string() };
    text.chars().map(spell).collect()
}

/// Source text as it is for a compiler, and without control characters for a terminal.
pub(crate) fn as_source(text: &str) -> Cow<'_, str> {
    if !io::stdout().is_terminal() {
        return Cow::Borrowed(text);
    }
    let with_tabs = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    text.lines().map(|line| with_tabs(line) + "\n").collect()
}

/// Rows as columns, two blanks apart.
pub(crate) fn write_table<const N: usize>(
    out: &mut impl Write,
    indent: &str,
    rows: impl Iterator<Item = [impl AsRef<str>; N]> + Clone,
) -> io::Result<()> {
    // One long cell must not widen every row.
    const WIDEST: usize = 32;
    let mut widths = [0; N];
    for row in rows.clone() {
        for (width, cell) in widths.iter_mut().zip(row) {
            let own = cell.as_ref().chars().count();
            *width = if own <= WIDEST { own.max(*width) } else { *width };
        }
    }
    let mut line = String::new();
    for row in rows {
        line.replace_range(.., indent);
        for (cell, width) in row.iter().map(AsRef::as_ref).zip(widths) {
            line += cell;
            line.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.chars().count()) + 2));
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
