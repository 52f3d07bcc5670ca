//! Incremental analysis of C, C-Minus, SysY, C-- and PL/0 programs, for editors and other tools.
//!
//! An [`AnalysisHost`] holds the text of files and takes changes. An [`Analysis`] is a snapshot of
//! it that answers questions with plain data, on any thread. Nothing here reads the disk.
//!
//! ```
//! use sema_ide::{AnalysisHost, Code, Language, Settings};
//!
//! let mut host = AnalysisHost::new();
//! let text = "void main(void) { output(total); }";
//! let file = host.open("sum.cm", text, Settings::new(Language::CMinus))?;
//! assert_eq!(host.analysis().diagnostics(file)?[0].code, Code::UndeclaredName);
//!
//! host.edit(file, Default::default(), "int total;\n")?;
//! assert!(host.analysis().diagnostics(file)?.is_empty());
//! # Ok::<(), sema_ide::Error>(())
//! ```
//!
//! Offsets count bytes of UTF-8. Later releases may add fields and variants to the types marked
//! `#[non_exhaustive]`, and may reword messages; they remove nothing.

#![warn(missing_docs)]

mod analysis;
mod cursor;
mod diagnostics;
mod document;
mod error;
mod features;
mod headers;
mod host;
mod inactive;
mod location;
mod macros;
mod members;
mod pcode;
mod placed;
mod profile;
mod program;
mod project;
mod rewriter;
mod sections;
mod semantics;
mod settings;
mod source;
mod views;
mod words;

pub use analysis::Analysis;
pub use diagnostics::{Diagnostic, Related};
pub use error::{Error, Result};
pub use features::{
    Access, Call, Completion, CompletionKind, Completions, Fix, Fold, FoldKind, Hint, HintKind,
    Hover, MacroStep, OutlineItem, Reference, Refusal, RefusalReason, SemanticToken,
    SemanticTokenKind, Signature, Target, Unformattable,
};
pub use headers::FileSystem;
pub use host::{AnalysisHost, Backlog, Expanded};
pub use location::{ColumnUnit, FileId, FileRange, Position, TextEdit};
pub use pcode::{
    Cell, CellRole, Execution, Frame, Hindrance, Instruction, Number, OprTable, Pcode, Progress,
    Registers, RunError, RunErrorKind, RunOptions, StackFrame, Step, Value, Variable,
};
pub use profile::QueryRun;
pub use project::{Depth, FileReport, Index, Project, Summary};
pub use rewriter::{Obstacle, Rewriter};
pub use sections::Section;
pub use sema_db::Canceller;
pub use sema_diagnostics::{Code, Explanation, Level, Severity};
pub use sema_flow::view::Knowledge;
pub use sema_generate::{Generated, Recipe};
pub use sema_syntax::c::Standard;
pub use sema_syntax::{Feature, Language};
pub use settings::{MainRule, NameRule, Platform, Settings};
pub use text_size::{TextRange, TextSize};
pub use views::{
    Effect, Graph, GraphBlock, GraphEdge, GraphStep, Include, Known, MacroCall, MacroDefinition,
    ScopeTable, Symbol, SymbolKind, Token, TokenStyle, Tokens, TreeNode, TreeOptions, TreeView,
};
