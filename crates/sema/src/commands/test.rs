//! `sema test`

mod cases;
mod comparison;
mod compiler;
mod judge;
pub(super) mod reference;
mod results;
mod shell;
mod verdict;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use rayon::prelude::*;
use sema_ide::Language;
use sema_project::Configs;

use self::cases::Case;
use self::judge::Judge;
use self::results::Format;
use self::verdict::{Program, Test, Verdict};
use crate::Status;
use crate::compile::CompileOptions;
use crate::files::{SearchOptions, Selected, identity};
use crate::parallel::{self, Threads};

#[derive(Args)]
pub(crate) struct Options {
    /// Programs, and folders of them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run every program on all the .in and .out files of this folder, in place of its own
    #[arg(long, value_name = "FOLDER")]
    cases: Option<PathBuf>,
    /// Test this shell command, which compiles the program {}, and runs it unless --run does; {out} is a free file name
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// The shell command that runs what the command of --against has made, such as {out}
    #[arg(long, value_name = "COMMAND", requires = "against", conflicts_with = "check_only")]
    run: Option<String>,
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
        shell::prepare(command)?;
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
    let mut results = parallel::with_progress("testing", programs.len(), |bar| {
        let each = programs.par_iter().with_max_len(1).map(|file| judge.program(&file.path));
        each.inspect(|_| bar.inc(1)).collect::<Vec<_>>()
    });
    if let Some(cases) = &shared {
        results.extend(
            folders_without_program(options, &programs).map(|folder| missing(&folder, cases)),
        );
        results.sort_by(|one, other| one.file.cmp(&other.file));
    }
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

/// Where each student has a folder, none may drop out of the table.
fn folders_without_program(
    options: &Options,
    programs: &[Selected],
) -> impl Iterator<Item = PathBuf> {
    let entries =
        options.paths.iter().filter_map(|path| fs::read_dir(path).ok()).flatten().flatten();
    let folders = entries
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path());
    let folders =
        folders.map(|folder| folder.strip_prefix(".").map_or(folder.clone(), Path::to_owned));
    folders.filter(|folder| folder.is_dir()).filter(move |folder| {
        let folder = identity(folder);
        let cases = options.cases.as_deref().map(identity);
        let mut used = programs.iter().map(|program| &program.identity).chain(&cases);
        !used.any(|path| path.starts_with(&folder))
    })
}

fn missing(folder: &Path, cases: &[Case]) -> Program {
    let test = |case: &Case| Test {
        case: case.name.clone(),
        ..Test::new(Verdict::Failed, "the folder has no program")
    };
    Program { file: folder.to_string_lossy().into_owned(), tests: cases.iter().map(test).collect() }
}
