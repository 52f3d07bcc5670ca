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
    spare_address_space();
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

/// By default mimalloc reserves much more than it hands out, and all of that counts for `ulimit -v`.
fn spare_address_space() {
    use mimalloc::{option_set, sys};
    const MEBIBYTE: std::ffi::c_long = 1024; // The options count in KiB.
    option_set(sys::mi_option_arena_reserve, 64 * MEBIBYTE);
    // A larger table gets a mapping of its own, with no room to grow, and leaves no hole when freed.
    option_set(sys::mi_option_arena_max_object_size, 32 * MEBIBYTE);
    option_set(sys::mi_option_remap_threshold, 0);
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
