//! Text for a terminal. Users' text goes through [`printable`] on its way there.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};

use annotate_snippets::{Group, Level, Renderer};
use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;

use crate::streams;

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

/// Drops the colours of `text` where they are not wanted.
pub(crate) fn print_to_stderr(text: &str) {
    // The stream remembers a failure.
    _ = match AutoStream::choice(&io::stderr()) {
        // The styled stream would make a system call for each run of one colour.
        ColorChoice::Never => streams::stderr().write_all(strip_str(text).to_string().as_bytes()),
        _ => streams::styled_stderr().write_all(text.as_bytes()),
    };
}

/// Help, the version, or what is wrong with the arguments.
pub(crate) fn print_usage(usage: &clap::Error) {
    let text = usage.render().ansi().to_string();
    match usage.use_stderr() {
        true => print_to_stderr(&text),
        false => _ = streams::styled_stdout().write_all(text.as_bytes()),
    }
}

pub(crate) fn print_failure(error: &anyhow::Error) {
    let title = Level::ERROR.primary_title(printable(&format!("{error:#}")).into_owned());
    print_to_stderr(&(Renderer::styled().render(&[Group::with_title(title)]) + "\n"));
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
