//! The lines of a program, as comments among its instructions.

use std::io::Write;

use anyhow::Result;
use sema_ide::{ColumnUnit, Instruction};

use crate::input::Input;
use crate::terminal::printable;

/// In bytes. One line can come up again and again, as that of a procedure with others inside it.
const LONGEST_LINE: usize = 200;

pub(crate) struct SourceLines<'a> {
    input: &'a Input,
    lines: Vec<String>,
    shown: Option<usize>,
}

impl<'a> SourceLines<'a> {
    pub(crate) fn new(input: &'a Input) -> Result<SourceLines<'a>> {
        let text = input.analysis.text(input.file)?;
        let lines = text.split("\r\n").flat_map(|part| part.split(['\n', '\r']));
        Ok(SourceLines { input, lines: lines.map(abridged).collect(), shown: None })
    }

    /// Writes the line of `instruction`, unless that was the last one written.
    pub(crate) fn introduce(
        &mut self,
        instruction: &Instruction,
        out: &mut impl Write,
    ) -> Result<()> {
        let start = instruction.location.range.start();
        let line =
            self.input.analysis.position(self.input.file, start, ColumnUnit::Utf8)?.line as usize;
        if self.shown.replace(line) != Some(line) {
            writeln!(out, "; {}: {}", line + 1, self.lines[line])?;
        }
        Ok(())
    }
}

fn abridged(line: &str) -> String {
    let line = line.trim();
    let start = &line[..line.floor_char_boundary(LONGEST_LINE)];
    let cut = if start.len() < line.len() { " ..." } else { "" };
    format!("{}{cut}", printable(&start.replace('\t', " ")))
}
