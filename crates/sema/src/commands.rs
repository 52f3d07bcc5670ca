//! One module for each command.

pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod explain;
pub(crate) mod explore;
pub(crate) mod fmt;
pub(crate) mod generate;
pub(crate) mod graph;
pub(crate) mod lsp;
pub(crate) mod pcode;
pub(crate) mod preprocess;
pub(crate) mod print;
pub(crate) mod run;
pub(crate) mod symbols;
pub(crate) mod test;
pub(crate) mod tokens;
pub(crate) mod tree;
