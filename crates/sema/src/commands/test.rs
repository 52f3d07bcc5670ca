//! `sema test`

mod against;
mod cases;
mod comparison;
mod judge;
pub(super) mod reference;
mod results;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use rayon::prelude::*;
use sema_ide::Language;
use sema_project::Configs;

use self::cases::Case;
use self::judge::{Judge, Verdict};
use self::results::Format;
use crate::Status;
use crate::compile::CompileOptions;
use crate::files::{SearchOptions, Selected};
use crate::parallel::{self, Threads};

#[derive(Args)]
pub(crate) struct Options {
    /// Programs, and folders of them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run every program on all the .in and .out files of this folder, in place of its own
    #[arg(long, value_name = "FOLDER")]
    cases: Option<PathBuf>,
    /// Test this shell command, which compiles and runs the program {}; {out} is a free file name
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// The command only has to accept or reject each program, by its exit status
    #[arg(long, requires = "against", conflicts_with = "cases")]
    check_only: bool,
    /// How to write the results
    #[arg(long, default_value = "human")]
    format: Format,
    /// Make an error of an unset value, a missing result, and the overflow of an integer
    #[arg(long)]
    strict: bool,
    /// Stop a run on the machine after this many instructions
    #[arg(long, value_name = "N", default_value_t = 1_000_000_000)]
    max_steps: u64,
    /// Stop a run that writes more than this
    #[arg(long, value_name = "BYTES", default_value_t = 16 << 20)]
    max_output: usize,
    /// Stop a run after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    program: CompileOptions,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds, more than 0")
}

pub(crate) fn run(options: &Options, configs: &Configs) -> Result<Status> {
    options.threads.start()?;
    if let Some(command) = &options.against {
        against::prepare(command)?;
    }
    let shared =
        options.cases.as_deref().map(|folder| Case::all_in(folder, options)).transpose()?;
    let mut programs = options
        .search
        .select(&options.paths, configs)
        .files
        .into_iter()
        .collect::<Result<Vec<_>>>()?;
    // The C in a folder of tests is a library or a compiler.
    let is_c = |file: &Selected| {
        options.program.source.language(&file.path, configs).is_ok_and(Language::is_c)
    };
    programs.retain(|file| file.is_named || !is_c(file));
    if programs.is_empty() {
        bail!("there is only C to test; the machine runs the teaching languages");
    }

    let judge = Judge { options, configs, shared: shared.as_deref() };
    let results = parallel::with_progress("testing", programs.len(), |bar| {
        let each = programs.par_iter().with_max_len(1).map(|file| judge.program(&file.path));
        each.inspect(|_| bar.inc(1)).collect::<Vec<_>>()
    });
    results::print(&results, options.format)?;
    let has = |verdict| {
        results.iter().flat_map(|program| &program.tests).any(|test| test.verdict == verdict)
    };
    if !has(Verdict::Passed) && !has(Verdict::Failed) && !has(Verdict::Error) {
        bail!("every test was skipped");
    }
    Ok(if has(Verdict::Error) {
        Status::Trouble
    } else if has(Verdict::Failed) {
        Status::Failure
    } else {
        Status::Success
    })
}
