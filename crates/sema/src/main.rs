//! The `sema` command: arguments in, text and an exit status out.

mod arguments;
mod commands;
mod compile;
mod dump;
mod files;
mod input;
mod json;
mod macro_flags;
mod markup;
mod parallel;
mod report;
mod source_lines;
mod streams;
mod terminal;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use sema_project::Configs;

use crate::arguments::{Arguments, Command};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command ended. The worst of several files counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success,
    /// The source has errors, a test has failed, or the editor left without a shutdown.
    Failure,
    /// Wrong usage, bad settings, an unreadable file, or output that cannot be written.
    Trouble,
    /// The program that was run has failed.
    RunTimeError,
    /// The result of the `main` of the program that was run.
    Result(u8),
}

fn main() -> ExitCode {
    spare_address_space();
    let outcome = Arguments::try_parse().map_or_else(|usage| Ok(show_usage(&usage)), run);
    // Lost output outweighs whatever the command has found.
    let status = streams::flush().and(outcome).unwrap_or_else(|error| {
        if streams::is_closed_pipe(&error) {
            return Status::Success;
        }
        report::print_failure(&error)
    });
    ExitCode::from(match status {
        Status::Success => 0,
        Status::Failure => 1,
        Status::Trouble => 2,
        Status::RunTimeError => 3,
        Status::Result(result) => result,
    })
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

fn show_usage(usage: &clap::Error) -> Status {
    terminal::print_usage(usage);
    if usage.use_stderr() { Status::Trouble } else { Status::Success }
}

fn run(arguments: Arguments) -> Result<Status> {
    arguments.color.apply();
    let choice = arguments.config_choice()?;
    let configs = &Configs::new(choice.clone());
    match arguments.command {
        Command::Check(options) => commands::check::run(&options, &choice),
        Command::Tokens(options) => commands::tokens::run(&options, configs),
        Command::Symbols(options) => commands::symbols::run(&options, configs),
        Command::Tree(options) => commands::tree::run(&options, configs),
        Command::Graph(options) => commands::graph::run(&options, configs),
        Command::Preprocess(options) => commands::preprocess::run(&options, configs),
        Command::Print(options) => commands::print::run(&options, configs),
        Command::Pcode(options) => commands::pcode::run(&options, configs),
        Command::Run(options) => commands::run::run(&options, configs),
        Command::Test(options) => commands::test::run(&options, configs),
        Command::Generate(options) => commands::generate::run(&options, configs),
        Command::Fmt(options) => commands::fmt::run(&options, configs),
        Command::Completions(options) => commands::completions::run(&options),
        Command::Explore(options) => commands::explore::run(&options, configs),
        Command::Explain(options) => commands::explain::run(&options),
        Command::Lsp(_) => commands::lsp::run(choice),
    }
}
