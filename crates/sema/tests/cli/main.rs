//! The binary, run as users run it.

mod c;
mod check;
mod classes;
mod compile_commands;
mod config;
mod explore;
mod fix;
mod fmt;
mod folder;
mod limits;
mod lsp;
mod machine;
mod pictures;
mod saved;
mod views;
