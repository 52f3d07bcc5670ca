//! The stages of the analysis as data, to compare a compiler of one's own with.

mod graph;
mod hir_tree;
mod meanings;
mod preprocessing;
mod print;
mod symbols;
mod tokens;
mod tree;

pub use self::graph::{Effect, Graph, GraphBlock, GraphEdge, GraphStep, Known};
pub use self::preprocessing::{Include, MacroCall, MacroDefinition};
pub(crate) use self::print::print;
pub(crate) use self::symbols::scope_tables;
pub use self::symbols::{ScopeTable, Symbol, SymbolKind};
pub(crate) use self::tokens::tokens;
pub use self::tokens::{Token, TokenStyle, Tokens};
pub(crate) use self::tree::{Handle, walk_tree};
pub use self::tree::{TreeNode, TreeOptions, TreeView};
