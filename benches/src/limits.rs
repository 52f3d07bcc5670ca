//! Whether each command copes with a very large file of each shape.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::lsp::Client;
use crate::process;
use crate::report::{self, Table};
use crate::shapes::{self, MISTAKE};
use crate::tools::Tool;

/// Runs its arguments with 4 GiB of address space.
const CAPPED: &str = r#"ulimit -v 4194304; exec "$@""#;
/// Keeps the exit status, and what tells of a limit. A dump can have gigabytes.
const QUIET: &str =
    r#"{ "$@" >/dev/null; echo "status $?"; } 2>&1 | grep -e limit-exceeded -e '^status '"#;

const COMMANDS: &str = "check,tokens,symbols,tree,print,fmt --check,pcode,run,preprocess,lsp";

#[derive(Debug, clap::Args)]
pub struct Options {
    /// The binary to time [default: build the release binary]
    #[arg(long, value_name = "PATH")]
    sema: Option<PathBuf>,
    /// The size of each program
    #[arg(long, default_value_t = 100)]
    megabytes: usize,
    /// The commands, each with its flags
    #[arg(long, value_delimiter = ',', default_value = COMMANDS)]
    commands: Vec<String>,
    /// Only the shapes whose name and extension contain this
    filter: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let (sema, directory) = (Tool::sema(options.sema.clone())?, tempfile::tempdir()?);
    let table = Table::start(
        &format!("Programs of {} MB:", options.megabytes),
        ["Shape", "File", "Command", "Time", "Peak memory", "Outcome"],
    );
    for shape in shapes::matching(options.filter.as_deref().unwrap_or_default()) {
        let path = directory.path().join(format!("program.{}", shape.extension));
        let text = shape.with_bytes(options.megabytes * 1_000_000);
        fs::write(&path, &text)?;
        for command in options.commands.iter().filter(|it| is_offered(it, shape.extension)) {
            let (time, memory, outcome) = match command.as_str() {
                "lsp" => open(&sema, &path, &text)?,
                _ => execute(&sema, command, &path)?,
            };
            let file = format!("`.{}`", shape.extension);
            let (time, memory) = (report::time(time), report::memory(memory));
            table.row([shape.name, &file, command, &time, &memory, &outcome]);
        }
    }
    Ok(())
}

fn is_offered(command: &str, extension: &str) -> bool {
    match command.split(' ').next() {
        Some("preprocess") => extension == "c",
        Some("fmt" | "pcode" | "run") => extension != "c",
        _ => true,
    }
}

/// The time, the peak memory, and how it ended.
type Measured = (Duration, Option<u64>, String);

fn execute(sema: &Tool, command: &str, path: &Path) -> Result<Measured> {
    let mut arguments: Vec<_> =
        ["-c", QUIET, "sh", "sh", "-c", CAPPED, "sh"].map(OsStr::new).into();
    arguments.push(sema.program.as_os_str());
    arguments.extend(command.split(' ').map(OsStr::new).chain([path.as_os_str()]));
    let run = process::measure("sh".as_ref(), &arguments, Path::new("."))?;
    let limit = if run.output.contains("limit-exceeded") { ", `limit-exceeded`" } else { "" };
    let status = run.output.lines().last().unwrap_or_default();
    Ok((run.time, Some(run.peak_memory), format!("{status}{limit}")))
}

/// From `didOpen` to the diagnostics.
fn open(sema: &Tool, path: &Path, text: &str) -> Result<Measured> {
    let mut server = Command::new("sh");
    server.args(["-c", CAPPED, "sh"]).arg(&sema.program).arg("lsp");
    let (mut client, start) = (Client::start(server, path)?, Instant::now());
    let Ok(errors) = client.open("", text) else {
        return Ok((start.elapsed(), None, "no answer".into()));
    };
    let time = start.elapsed();
    ensure!(!errors.is_empty() || !text.contains(MISTAKE), "the server missed the mistakes");
    Ok((time, client.peak_memory(), format!("{} errors", errors.len())))
}
