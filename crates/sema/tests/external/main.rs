//! The binary together with other programs, one module for each. `.ci/run` installs them.

mod differential;
mod explorer;
mod flow;
mod gcc;
mod machine;
mod neovim;
mod standards;
mod targets;
mod trace;

/// The first that has all of C23.
const CLANG: &str = "clang-22";
