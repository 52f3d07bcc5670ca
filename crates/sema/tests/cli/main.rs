//! The binary, run as users run it.

mod c;
mod check;
mod checked_runs;
mod classes;
mod compile_commands;
mod config;
mod coverage;
mod dialects;
mod explore;
mod fix;
mod fmt;
mod folder;
mod grading;
mod graph;
mod limits;
mod links;
mod listings;
mod lsp;
mod machine;
mod pictures;
mod projects;
mod sarif;
mod saved;
mod streams;
#[cfg(unix)]
mod toolchain;
mod views;
mod watch;
