//! The `sema` binary beside the C tools that are installed, on Lua, zlib and SQLite.

mod structure;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::process::Run;
use crate::report::{self, Table};
use crate::samples::Samples;
use crate::tools::Tool;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// Holds the vendored crates lua-src, libz-sys and libsqlite3-sys
    folder: PathBuf,
    /// The binary to time [default: build the release binary]
    #[arg(long, value_name = "PATH")]
    sema: Option<PathBuf>,
    /// Cold runs of each tool on each project
    #[arg(long, default_value = "5")]
    runs: NonZeroUsize,
    /// Also time the requests that follow each key in sqlite3.c
    #[arg(long)]
    structure: bool,
    /// Edits before those requests
    #[arg(long, default_value = "100")]
    edits: NonZeroUsize,
}

struct Project {
    name: &'static str,
    flags: &'static [&'static str],
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let root = std::path::absolute(&options.folder)?;
    let amalgamation = root.join("libsqlite3-sys/sqlite3/sqlite3.c");
    ensure!(amalgamation.is_file(), "there is no {}", amalgamation.display());
    let sqlite =
        Project { name: "sqlite3.c", flags: &["-D_GNU_SOURCE"], files: vec![amalgamation.clone()] };
    let lua = Project { name: "Lua", flags: &[], files: c_files(&root.join("lua-src/lua-5.4.9"))? };
    let zlib = Project {
        name: "zlib",
        flags: &["-DHAVE_UNISTD_H", "-D_POSIX_C_SOURCE=200809L"],
        files: c_files(&root.join("libz-sys/src/zlib"))?,
    };

    let (sema, compilers) = (Tool::sema(options.sema.clone())?, Tool::compilers());
    println!("- Cores: {}", std::thread::available_parallelism()?);
    for tool in [&sema].into_iter().chain(&compilers) {
        println!("- {}: {}", tool.name, tool.version);
    }
    let scratch = tempfile::tempdir()?;
    let directory = scratch.path();

    let checkers: Vec<_> = [&sema].into_iter().chain(&compilers).collect();
    let preprocessors: Vec<_> =
        checkers.iter().copied().filter(|it| it.is_sema() || it.name == "gcc").collect();
    time_cold("Preprocessing:", &[&sqlite], &preprocessors, options, |tool, project| {
        let run = tool.preprocess(project.flags, &amalgamation, directory)?;
        ensure!(run.output.contains("sqlite3_sourceid"), "{} stops early", tool.name);
        Ok(Run { output: String::new(), ..run })
    })?;
    time_cold("Cold check:", &[&sqlite, &lua, &zlib], &checkers, options, |tool, project| {
        tool.check_files(project.flags, &project.files, directory)
    })?;

    if options.structure {
        let text = format!("#define _GNU_SOURCE\n{}", fs::read_to_string(&amalgamation)?);
        // Servers name the document by its real path.
        let path = directory.canonicalize()?.join("sqlite3.c");
        structure::run(&sema, options.edits, &text, &path)?;
    }
    Ok(())
}

fn c_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|path| path.extension().is_some_and(|it| it == "c"));
    files.sort();
    Ok(files)
}

/// sema is the first of `tools`.
fn time_cold(
    caption: &str,
    projects: &[&Project],
    tools: &[&Tool],
    options: &Options,
    work: impl Fn(&Tool, &Project) -> Result<Run>,
) -> Result<()> {
    let table = Table::start(caption, ["Source", "Tool", "Median", "Time / sema's", "Peak memory"]);
    for project in projects {
        // The tools take turns, so that a slow spell of the machine falls on all of them.
        let mut runs: Vec<Vec<Run>> = tools.iter().map(|_| Vec::new()).collect();
        for _ in 0..options.runs.get() {
            for (tool, runs) in tools.iter().zip(&mut runs) {
                runs.push(work(tool, project)?);
            }
        }
        let time = |runs: &[Run]| Samples::new(runs.iter().map(|run| run.time).collect()).median();
        for (tool, own) in tools.iter().zip(&runs) {
            table.row([
                project.name,
                tool.name,
                &report::time(time(own)),
                &report::ratio(time(own).div_duration_f64(time(&runs[0]))),
                &report::memory(own.iter().map(|run| run.peak_memory).max()),
            ]);
        }
    }
    Ok(())
}
