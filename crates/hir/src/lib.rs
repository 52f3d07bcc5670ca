//! What a program means. Internal to sema: `sema-ide` is the stable library.
//!
//! The queries of one chunk form a line: [`lowered`], [`body`], [`scopes`], [`imports`], [`infer`],
//! [`problems`]. They learn of other chunks only through the file's [`index`]: by `imports`, and in C
//! also by `known_entities` and `record_before`. No result after `lowered` holds a range, so moving
//! text around recomputes nothing after `body`.

mod c;
pub mod cells;
pub mod constant;
mod entry;
mod facts;
mod file_scope;
pub mod format;
pub mod frame;
pub mod global_uses;
mod inference;
mod item;
mod lints;
mod lower;
mod nodes;
mod problem;
mod resolve;
mod scope;
mod slips;
mod source_map;
pub mod spelling;
pub mod statics;
mod table;
mod ty;

pub use c::{
    Callee, Conflict, Contract, Declaration, Detail, Entity, FormatArguments, Layout, Linkage,
    Member, Note, Number, Record, Role, Rule, Site, Surroundings, Violation, layout_of,
    linkage_conflicts, record,
};
pub use entry::{EntryProblem, entry_problem};
pub use facts::{Fact, Readers, facts_read};
pub use file_scope::{Global, Index, Lookup, Origin, index, prepare};
pub use inference::{ExprTypes, Inference, declaration, infer};
pub use item::{
    Item, ItemId, ItemKind, Items, builtin_meanings, builtins, is_valid_builtin, items,
};
pub use lower::{Lowered, body, lowered, source_map, transient_source_map};
pub use nodes::{
    ArrayLength, Attribute, BinaryOp, Body, Child, Decl, DeclId, DeclKind, Expr, ExprId,
    FunctionForm, List, MachineMode, Name, NameId, Reference, ReferenceId, Space, Specifiers, Stmt,
    StmtId, Storage, Style, TypeRef, TypeRefId, UnaryOp, Usage,
};
pub use problem::{Problem, ValueUse, problems};
pub use resolve::{Resolution, Resolver, imports};
pub use scope::{Scope, ScopeId, ScopeKind, Scopes, scopes};
pub use slips::{Expected, FormatSlip, Slip};
pub use source_map::{DeclSource, SourceMap};
pub use table::Table;
pub use ty::{
    FloatKind, Home, IntKind, Parameters, Prototype, Qualifiers, Tag, TagKeyword, Type, TypeKind,
};
