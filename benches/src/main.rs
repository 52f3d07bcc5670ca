//! The command line of the benchmarks.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Parser;
use sema_benches::{
    compare, generator, limits, machine, mistakes, process, projects, renames, replay, requests,
    scaling, typing, warnings, workspace,
};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Benchmarks of sema on generated C-Minus programs and real C
#[derive(Parser)]
enum Task {
    /// Print a program
    Generate(generator::Options),
    /// Retype functions of C files key by key, beside clangd
    Typing(typing::Options),
    /// Time edits through the library, and count the queries that they cause
    Replay {
        /// The sizes of program to edit
        #[arg(long, value_delimiter = ',', default_value = "10000,100000,1000000")]
        lines: Vec<u32>,
        /// Edits of each kind
        #[arg(long, default_value_t = 200)]
        edits: usize,
        /// Write the programs in SysY
        #[arg(long)]
        sysy: bool,
    },
    /// Time the sema binary beside gcc, clang, tcc and clangd
    Compare(compare::Options),
    /// Time the sema binary beside the same tools on Lua, zlib and SQLite
    Projects(projects::Options),
    /// Check and index whole C projects, beside gcc and clangd on as many cores
    Workspace(workspace::Options),
    /// Rename a sample of the names of C projects, and compare their assembly
    Renames(renames::Options),
    /// Plant mistakes in C projects, and count the expressions whose type is unknown
    Mistakes(mistakes::Options),
    /// Count the faults that sema, gcc, clang and cppcheck find
    Warnings(warnings::Options),
    /// Time every request of the language server right after an edit
    Requests(requests::Options),
    /// Time a check of each shape of program, and of one ten times as large
    Scaling(scaling::Options),
    /// Time each command on 100 MB of each shape, with 4 GiB of address space
    Limits(limits::Options),
    /// Time the stack machine beside CPython
    Machine(machine::Options),
    #[command(name = process::MEASURE, hide = true)]
    Measure {
        program: OsString,
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Generate(options) => print(&generator::generate(&options).text),
        Task::Replay { lines, edits, sysy } => match lines[..] {
            [lines] => replay::run(lines, edits, sysy),
            _ => lines.into_iter().try_for_each(|lines| replay_apart(lines, edits, sysy)),
        },
        Task::Typing(options) => typing::run(&options),
        Task::Compare(options) => compare::run(&options),
        Task::Projects(options) => projects::run(&options),
        Task::Workspace(options) => workspace::run(&options),
        Task::Renames(options) => renames::run(&options),
        Task::Mistakes(options) => mistakes::run(&options),
        Task::Warnings(options) => warnings::run(&options),
        Task::Requests(options) => requests::run(&options),
        Task::Scaling(options) => scaling::run(&options),
        Task::Limits(options) => limits::run(&options),
        Task::Machine(options) => machine::run(&options),
        Task::Measure { program, arguments } => process::measure_here(&program, &arguments),
    }
}

fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

/// Peak memory belongs to a process, so each size gets its own.
fn replay_apart(lines: u32, edits: usize, is_sysy: bool) -> Result<()> {
    let status = Command::new(std::env::current_exe()?)
        .args(["replay", "--lines", &lines.to_string(), "--edits", &edits.to_string()])
        .args(is_sysy.then_some("--sysy"))
        .status()?;
    ensure!(status.success(), "the replay of {lines} lines failed");
    Ok(())
}
