//! `sema completions`

use std::io::Write;

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Status;
use crate::arguments::Arguments;
use crate::streams;

#[derive(Args)]
pub(crate) struct Options {
    /// The shell that is to complete sema's commands and options
    shell: Shell,
}

pub(crate) fn run(options: &Options) -> Result<Status> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut Arguments::command(), "sema", &mut script);
    streams::stdout_by_line().write_all(&script)?;
    Ok(Status::Success)
}
