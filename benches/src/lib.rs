//! What sema's benchmarks are made of. `benches/README.md` has the commands and the method.
//!
//! The [`generator`] knows the right diagnostics of each program and of each of its [`edits`], so
//! no time is reported for a wrong answer.

mod commands;
pub mod compare;
pub mod edits;
pub mod generator;
pub mod limits;
pub mod lsp;
pub mod machine;
pub mod mistakes;
pub mod process;
pub mod projects;
pub mod renames;
pub mod replay;
mod report;
pub mod requests;
mod samples;
pub mod scaling;
mod shapes;
mod tools;
pub mod typing;
pub mod warnings;
pub mod workspace;
