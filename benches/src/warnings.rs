//! What sema finds beside gcc, clang and cppcheck: in files whose faults are marked, and in projects.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use sema_ide::Code;

use crate::commands;
use crate::report::Table;
use crate::tools::Tool;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// C files in which each faulty line ends in a comment with a code, or folders with compile commands
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The binary to compare [default: build the release binary]
    #[arg(long, value_name = "PATH")]
    sema: Option<PathBuf>,
}

/// Each with its programs, of which the first that is installed serves, and its flags.
const PEERS: [(&str, &[&str], &str); 5] = [
    ("gcc", &["gcc"], "-O2 -Wall -Wextra -c"),
    ("gcc's analyzer", &["gcc"], "-O0 -Wall -Wextra -fanalyzer -c"),
    ("clang", &["clang-22", "clang"], "-Wall -Wextra -Wno-error=parentheses -c"),
    ("clang's analyzer", &["clang-22", "clang"], "--analyze -Wno-error=parentheses"),
    ("cppcheck", &["cppcheck"], "--quiet --enable=warning,style --template=gcc"),
];
/// In seconds, for one file.
const PATIENCE: &str = "120";

/// Of one file, from 1.
type Lines = BTreeSet<usize>;

struct Source {
    file: PathBuf,
    directory: PathBuf,
    flags: Vec<String>,
    /// Where a tool should warn.
    faults: Lines,
}

pub fn run(options: &Options) -> Result<()> {
    let sema = Tool::sema(options.sema.clone())?;
    let (projects, files): (Vec<&PathBuf>, Vec<_>) =
        options.paths.iter().partition(|it| it.is_dir());
    if !files.is_empty() {
        let sources = files.into_iter().map(|file| marked(file)).collect::<Result<Vec<_>>>()?;
        let found = sources
            .iter()
            .map(|it| Ok(lines_in(&check(&sema, &[&it.file])?, it)))
            .collect::<Result<_>>()?;
        compare("Marked faults:", &sources, found)?;
    }
    if !projects.is_empty() {
        let (table, mut sources) =
            (Table::start("Projects:", ["Project", "Files", "Lines with a warning"]), Vec::new());
        for folder in projects {
            let all = warned_in(&sema, folder)?;
            let count: usize = all.iter().map(|it| it.faults.len()).sum();
            table.row([
                &folder.file_name().unwrap_or_default().to_string_lossy(),
                &all.len().to_string(),
                &count.to_string(),
            ]);
            sources.extend(all.into_iter().filter(|it| !it.faults.is_empty()));
        }
        let found = sources.iter().map(|it| it.faults.clone()).collect();
        compare("The files in which sema warns:", &sources, found)?;
    }
    Ok(())
}

fn marked(file: &Path) -> Result<Source> {
    let is_marked = |line: &str| line.rsplit(' ').nth(1).and_then(Code::from_name).is_some();
    let text = fs::read_to_string(file).with_context(|| file.display().to_string())?;
    let faults = text.lines().zip(1..).filter(|it| is_marked(it.0)).map(|it| it.1).collect();
    Ok(Source { file: file.canonicalize()?, directory: ".".into(), flags: Vec::new(), faults })
}

/// Each file of a project, with sema's warnings as its faults.
fn warned_in(sema: &Tool, folder: &Path) -> Result<Vec<Source>> {
    let mut commands = commands::of_project(folder)?;
    commands.retain(|it| it.file.exists());
    let output = check(sema, &Vec::from_iter(commands.iter().map(|it| &it.file)))?;
    let source = |command: &commands::CompileCommand| {
        let (file, directory) = (command.file.clone(), command.directory.clone());
        let source =
            Source { file, directory, flags: command.preprocessor_flags(), faults: Lines::new() };
        Source { faults: lines_in(&output, &source), ..source }
    };
    Ok(commands.iter().map(source).collect())
}

fn check(sema: &Tool, files: &[&PathBuf]) -> Result<String> {
    let output =
        Command::new(&sema.program).args(["check", "--format", "short"]).args(files).output()?;
    let messages = String::from_utf8(output.stderr)?;
    ensure!(output.status.success(), "{messages}");
    Ok(messages)
}

/// Those that messages such as `a.c:12:5: warning: ...` are about.
fn lines_in(output: &str, source: &Source) -> Lines {
    let line_of = |message: &str| {
        let [file, line, _, severity] = message.splitn(5, ':').take(4).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let is_own =
            source.directory.join(file).canonicalize().ok() == source.file.canonicalize().ok();
        (is_own && severity == " warning").then(|| line.parse().ok())?
    };
    output.lines().filter_map(line_of).collect()
}

fn compare(caption: &str, sources: &[Source], by_sema: Vec<Lines>) -> Result<()> {
    let table = Table::start(
        caption,
        ["Tool", "Found", "Other lines with a warning", "Files not finished"],
    );
    let row = |name: &str, found: Vec<Option<Lines>>| {
        let finished = || {
            sources
                .iter()
                .zip(&found)
                .filter_map(|(source, it)| Some((&source.faults, it.as_ref()?)))
        };
        let hits: usize =
            finished().map(|(faults, lines)| faults.intersection(lines).count()).sum();
        let others: usize =
            finished().map(|(faults, lines)| lines.difference(faults).count()).sum();
        let total: usize = sources.iter().map(|it| it.faults.len()).sum();
        let unfinished = sources.len() - finished().count();
        table.row([
            name,
            &format!("{hits} of {total}"),
            &others.to_string(),
            &unfinished.to_string(),
        ]);
    };
    row("sema", by_sema.into_iter().map(Some).collect());
    for (name, programs, flags) in PEERS {
        let is_installed =
            |program: &&&str| Command::new(program).arg("--version").output().is_ok();
        let Some(program) = programs.iter().find(is_installed) else { continue };
        row(name, sources.par_iter().map(|it| ask(program, flags, it)).collect::<Result<_>>()?);
    }
    Ok(())
}

/// None if the tool fails, or takes too long.
fn ask(program: &str, flags: &str, source: &Source) -> Result<Option<Lines>> {
    let (scratch, mut command) = (tempfile::tempdir()?, Command::new("timeout"));
    command.args([PATIENCE, program]).args(flags.split(' ')).current_dir(&source.directory);
    if program == "cppcheck" {
        command.args(
            source
                .flags
                .iter()
                .filter(|it| ["-I", "-D", "-U"].iter().any(|flag| it.starts_with(flag))),
        );
    } else {
        command.args(&source.flags).arg("-o").arg(scratch.path().join("output"));
    }
    let output = command.arg(&source.file).output()?;
    Ok(output.status.success().then(|| lines_in(&String::from_utf8_lossy(&output.stderr), source)))
}
