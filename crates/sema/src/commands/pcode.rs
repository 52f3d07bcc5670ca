//! `sema pcode`

use std::io::Write;

use anyhow::Result;
use clap::Args;
use sema_ide::ColumnUnit;
use sema_project::Configs;

use crate::Status;
use crate::compile::{CompileOptions, Warnings};
use crate::streams;
use crate::terminal::printable;

/// In bytes. One line can come up again and again, as that of a procedure with others inside it.
const LONGEST_LINE: usize = 200;

#[derive(Args)]
pub(crate) struct Options {
    /// Show each source line above its instructions
    #[arg(long)]
    source_lines: bool,
    #[command(flatten)]
    program: CompileOptions,
}

pub(crate) fn run(options: &Options, configs: &Configs) -> Result<Status> {
    let Some((input, pcode)) = options.program.compile(configs, Warnings::Hide)? else {
        return Ok(Status::Failure);
    };
    let text = if options.source_lines { input.analysis.text(input.file)? } else { String::new() };
    let lines: Vec<_> = text.split("\r\n").flat_map(|part| part.split(['\n', '\r'])).collect();

    let (mut out, mut shown) = (streams::stdout(), None);
    for instruction in pcode.instructions() {
        if options.source_lines {
            let start = instruction.location.range.start();
            let line = input.analysis.position(input.file, start, ColumnUnit::Utf8)?.line as usize;
            if shown.replace(line) != Some(line) {
                writeln!(out, "; {}: {}", line + 1, abridged(lines[line].trim()))?;
            }
        }
        writeln!(out, "{} {instruction}", instruction.address)?;
    }
    out.flush()?;
    Ok(Status::Success)
}

fn abridged(line: &str) -> String {
    let start = &line[..line.floor_char_boundary(LONGEST_LINE)];
    let cut = if start.len() < line.len() { " ..." } else { "" };
    format!("{}{cut}", printable(&start.replace('\t', " ")))
}
