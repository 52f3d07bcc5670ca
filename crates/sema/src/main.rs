//! The `sema` command: arguments in, text and an exit status out.

mod arguments;
mod commands;
mod compile;
mod dump;
mod explorer;
mod files;
mod input;
mod json;
mod macro_flags;
mod report;
mod terminal;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::arguments::{Arguments, Command};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command ended. The worst of several files counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    /// The source has errors, or the editor left without a shutdown.
    Failure = 1,
    /// Wrong usage, bad settings or an unreadable file.
    Trouble = 2,
    /// The program that was run has failed.
    RunTimeError = 3,
}

fn main() -> ExitCode {
    // Growing by a gigabyte at a time wastes much of the address space that `ulimit -v` allows.
    mimalloc::option_set(mimalloc::sys::mi_option_arena_reserve, 64 * 1024);
    let arguments = Arguments::parse();
    arguments.color.apply();
    let status = run(arguments.command).unwrap_or_else(|error| {
        if terminal::is_closed_pipe(&error) {
            return Status::Success;
        }
        report::print_failure(&error)
    });
    ExitCode::from(status as u8)
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::Check(options) => commands::check::run(&options),
        Command::Tokens(options) => commands::tokens::run(&options),
        Command::Symbols(options) => commands::symbols::run(&options),
        Command::Tree(options) => commands::tree::run(&options),
        Command::Preprocess(options) => commands::preprocess::run(&options),
        Command::Print(options) => commands::print::run(&options),
        Command::Pcode(options) => commands::pcode::run(&options),
        Command::Run(options) => commands::run::run(&options),
        Command::Fmt(options) => commands::fmt::run(&options),
        Command::Completions(options) => commands::completions::run(&options),
        Command::Explore(options) => commands::explore::run(&options),
        Command::Explain(options) => commands::explain::run(&options),
        Command::Lsp(_) => commands::lsp::run(),
    }
}
