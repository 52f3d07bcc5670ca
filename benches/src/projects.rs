//! The `sema` binary beside the C tools that are installed, on Lua, zlib and SQLite.

mod structure;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use sema_ide::Position;

use crate::lsp::{self, Client};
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
    /// Also time keystrokes in sqlite3.c, and the requests that follow each
    #[arg(long)]
    keystrokes: bool,
    /// Edits for sema
    #[arg(long, default_value = "100")]
    edits: NonZeroUsize,
    /// Edits for clangd
    #[arg(long, default_value = "6", value_name = "EDITS")]
    clangd_edits: NonZeroUsize,
}

struct Project {
    name: &'static str,
    flags: &'static [&'static str],
    files: Vec<PathBuf>,
}

/// Typed after the `return` of this function, and removed again.
const TYPED: &str = "nosuchname + ";
const EDITED_FUNCTION: &str = "int sqlite3BtreeCursorSize(void){";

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

    let (sema, compilers, clangd) =
        (Tool::sema(options.sema.clone())?, Tool::compilers(), Tool::clangd());
    println!("- Cores: {}", std::thread::available_parallelism()?);
    for tool in [&sema].into_iter().chain(&compilers).chain(&clangd) {
        println!("- {}: {}", tool.name, tool.version);
    }
    let scratch = tempfile::tempdir()?;
    // Servers name the document by its real path.
    let directory = scratch.path().canonicalize()?;

    let checkers: Vec<_> = [&sema].into_iter().chain(&compilers).collect();
    let preprocessors: Vec<_> =
        checkers.iter().copied().filter(|it| it.is_sema() || it.name == "gcc").collect();
    time_cold("Preprocessing:", &[&sqlite], &preprocessors, options, |tool, project| {
        let run = tool.preprocess(project.flags, &amalgamation, &directory)?;
        ensure!(run.output.contains("sqlite3_sourceid"), "{} stops early", tool.name);
        Ok(Run { output: String::new(), ..run })
    })?;
    time_cold("Cold check:", &[&sqlite, &lua, &zlib], &checkers, options, |tool, project| {
        tool.check_files(project.flags, &project.files, &directory)
    })?;

    if options.keystrokes {
        let text = format!("#define _GNU_SOURCE\n{}", fs::read_to_string(&amalgamation)?);
        let headers = ["Server", "Open", "Median", "Slowest", "Peak memory"];
        let table = Table::start("Keystroke to diagnostics in sqlite3.c:", headers);
        let peer = clangd.as_ref().map(|tool| (tool, options.clangd_edits));
        for (tool, edits) in [(&sema, options.edits)].into_iter().chain(peer) {
            time_keystrokes(&table, tool, edits, &text, &directory.join("sqlite3.c"))
                .context(tool.name)?;
        }
        structure::run(&sema, options.edits, &text, &directory.join("sqlite3.c"))?;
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

fn time_keystrokes(
    table: &Table<5>,
    tool: &Tool,
    edits: NonZeroUsize,
    text: &str,
    path: &Path,
) -> Result<()> {
    let start = after_return(text).context("the function to edit is not in sqlite3.c")?;
    let end = Position { column: start.column + TYPED.len() as u32, ..start };
    fs::write(path, text)?;
    let mut client = Client::start(tool.server().0, path)?;

    let clock = Instant::now();
    let errors = client.open("c", text)?;
    let opening = clock.elapsed();
    ensure!(errors.is_empty(), "errors in a valid program, on lines {errors:?}");

    let steps = [(start, TYPED, vec![start.line]), (end, "", Vec::new())];
    let mut times = Vec::new();
    for (end, typed, expected) in steps.iter().cycle().take(edits.get()) {
        let clock = Instant::now();
        client.send_change(lsp::range(start, *end), typed)?;
        let errors = client.error_lines()?;
        times.push(clock.elapsed());
        ensure!(errors == *expected, "errors on lines {errors:?}, and not on {expected:?}");
    }
    let samples = Samples::new(times);
    let [opening, median, slowest] =
        [opening, samples.median(), samples.slowest()].map(report::time);
    table.row([tool.name, &opening, &median, &slowest, &report::memory(client.peak_memory())]);
    Ok(())
}

fn after_return(text: &str) -> Option<Position> {
    let function = text.find(EDITED_FUNCTION)?;
    Some(position_at(text, function + text[function..].find("return ")? + "return ".len()))
}

fn position_at(text: &str, offset: usize) -> Position {
    let before = &text[..offset];
    let column = offset - before.rfind('\n').map_or(0, |end| end + 1);
    Position { line: before.matches('\n').count() as u32, column: column as u32 }
}
