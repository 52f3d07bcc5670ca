//! `sema print`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sema_project::Configs;

use crate::input::SourceOptions;
use crate::{Status, report, streams, terminal};

#[derive(Args)]
pub(crate) struct Options {
    /// `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    source: SourceOptions,
}

pub(crate) fn run(options: &Options, configs: &Configs) -> Result<Status> {
    let input = options.source.read(&options.file, None, configs)?.open()?.keep_for_good();
    let status = report::print_errors(input, input.analysis.syntax_diagnostics(input.file)?)?;
    // A broken tree would print as a program that nobody wrote.
    if status == Status::Success {
        streams::stdout_by_line()
            .write_all(terminal::as_source(&input.analysis.print(input.file)?).as_bytes())?;
    }
    Ok(status)
}
