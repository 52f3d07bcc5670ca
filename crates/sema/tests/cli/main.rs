//! The binary, run as users run it.

mod c;
mod check;
mod classes;
mod compile_commands;
mod config;
mod coverage;
mod explore;
mod fix;
mod fmt;
mod folder;
mod graph;
mod limits;
mod links;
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
