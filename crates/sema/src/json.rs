//! JSON that is safe to show in a terminal.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::streams;
use crate::terminal::{self, is_obeyed};

pub(crate) fn print(value: &impl Serialize) -> Result<()> {
    let mut out = streams::stdout();
    write(&mut out, value)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

pub(crate) fn write(out: impl Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Harmless))?)
}

/// A list whose elements are made as they are written.
pub(crate) struct Lazily<F>(pub(crate) F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazily<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// JSON lets DEL, the C1 controls and those of direction stand raw, and terminals obey them.
struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if terminal::is_plain(text) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|it| match is_obeyed(it) {
            true => write!(out, "\\u{:04x}", it as u32),
            false => write!(out, "{it}"),
        })
    }
}
