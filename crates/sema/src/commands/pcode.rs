//! `sema pcode`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sema_project::Configs;

use crate::compile::{CompileOptions, Warnings};
use crate::source_lines::SourceLines;
use crate::{Status, streams};

#[derive(Args)]
pub(crate) struct Options {
    /// `-` is standard input
    file: PathBuf,
    /// Show each source line above its instructions
    #[arg(long)]
    source_lines: bool,
    #[command(flatten)]
    program: CompileOptions,
}

pub(crate) fn run(options: &Options, configs: &Configs) -> Result<Status> {
    let Some((input, pcode)) =
        options.program.compile_or_report(&options.file, configs, Warnings::Hide)?
    else {
        return Ok(Status::Failure);
    };
    let mut lines = options.source_lines.then(|| SourceLines::new(input)).transpose()?;
    let mut out = streams::stdout();
    for instruction in pcode.instructions() {
        if let Some(lines) = &mut lines {
            lines.introduce(&instruction, &mut out)?;
        }
        writeln!(out, "{} {instruction}", instruction.address)?;
    }
    out.flush()?;
    Ok(Status::Success)
}
