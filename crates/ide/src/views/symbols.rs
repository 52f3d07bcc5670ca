//! The symbol table of every scope.

mod pl0;

use rustc_hash::FxHashMap;
use sema_db::Chunk;
use sema_hir::frame::{self, Allocator, Slot};
use sema_hir::{DeclId, Item, ItemKind, Member, ScopeKind, TagKeyword};

use crate::FileRange;
use crate::source::Source;

/// The names that one scope declares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScopeTable {
    /// `built-in`, `global`, `function`, `procedure` or `block`; or `members`, for a structure or union.
    pub kind: &'static str,
    /// The function that the scope is, or is inside; or the type that has the members.
    pub function: Option<String>,
    /// 0 for built-ins and globals, 1 for a function, and one more for each block inside it.
    pub level: u32,
    /// The index of the table of the scope around it.
    pub parent: Option<usize>,
    /// The function or block.
    pub location: Option<FileRange>,
    /// In order of declaration.
    pub symbols: Vec<Symbol>,
}

/// One row of a [`ScopeTable`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// As declared.
    pub name: String,
    /// What it names.
    pub kind: SymbolKind,
    /// As C writes it, such as `int[10]` or `int(int[], int)`.
    pub ty: String,
    /// In bytes: 4 for a number, and 8 for an array parameter, which is an address.
    /// In PL/0 it counts cells, and a procedure has the size of its frame.
    pub size: Option<u64>,
    /// In bytes, from the start of the function's frame, of the globals or of the structure.
    /// In PL/0 it counts cells, as `lod` and `sto` do.
    pub offset: Option<u64>,
    /// Of an enumerator, or a constant of PL/0.
    pub value: Option<i128>,
    /// Of a procedure of PL/0: that of its `int` in the [p-code](crate::Analysis::pcode). None if
    /// the program has errors.
    pub address: Option<u32>,
    /// Of a bit-field: its first bit after `offset`, and how many it has.
    pub bits: Option<(u32, u32)>,
    /// The name in its declaration. A built-in has none.
    pub location: Option<FileRange>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SymbolKind {
    /// A global or local variable that is no array.
    Variable,
    /// A global or local array.
    Array,
    /// A parameter of any type.
    Parameter,
    /// A function.
    Function,
    /// A typedef name.
    Typedef,
    /// The tag of a structure.
    Struct,
    /// The tag of a union.
    Union,
    /// The tag of an enumeration.
    Enum,
    /// A constant of an enumeration.
    Enumerator,
    /// A member of a structure or union.
    Member,
    /// The target of a `goto`.
    Label,
    /// A macro.
    Macro,
    /// A header, where an `#include` names it.
    Header,
    /// A constant of PL/0.
    Constant,
    /// A procedure of PL/0.
    Procedure,
}

impl SymbolKind {
    /// Such as `variable`.
    pub fn name(self) -> &'static str {
        match self {
            SymbolKind::Variable => "variable",
            SymbolKind::Array => "array",
            SymbolKind::Parameter => "parameter",
            SymbolKind::Function => "function",
            SymbolKind::Typedef => "typedef",
            SymbolKind::Struct => "struct",
            SymbolKind::Union => "union",
            SymbolKind::Enum => "enum",
            SymbolKind::Enumerator => "enumerator",
            SymbolKind::Member => "member",
            SymbolKind::Label => "label",
            SymbolKind::Macro => "macro",
            SymbolKind::Header => "header",
            SymbolKind::Constant => "constant",
            SymbolKind::Procedure => "procedure",
        }
    }

    /// Whether it is a function or a procedure.
    pub fn is_callable(self) -> bool {
        matches!(self, SymbolKind::Function | SymbolKind::Procedure)
    }

    pub(crate) fn of(item: &Item) -> SymbolKind {
        match item.kind {
            ItemKind::Object if item.ty.is_function() => SymbolKind::Function,
            ItemKind::Object if item.ty.is_array() => SymbolKind::Array,
            ItemKind::Object | ItemKind::Variable => SymbolKind::Variable,
            ItemKind::Constant(_) => SymbolKind::Constant,
            ItemKind::Procedure => SymbolKind::Procedure,
            ItemKind::Parameter => SymbolKind::Parameter,
            ItemKind::Typedef => SymbolKind::Typedef,
            ItemKind::Enumerator => SymbolKind::Enumerator,
            ItemKind::Tag(TagKeyword::Struct) => SymbolKind::Struct,
            ItemKind::Tag(TagKeyword::Union) => SymbolKind::Union,
            ItemKind::Tag(TagKeyword::Enum) => SymbolKind::Enum,
            ItemKind::Member => SymbolKind::Member,
            ItemKind::Label => SymbolKind::Label,
        }
    }
}

const BUILTINS: usize = 0;
const GLOBALS: usize = 1;

pub(crate) fn scope_tables(source: Source<'_>) -> Vec<ScopeTable> {
    source.analyse_with_ranges();
    if source.dialect().has.nested_procedures {
        return pl0::scope_tables(source);
    }
    let builtin = |item: &Item| Symbol {
        name: item.name.to_string(),
        kind: SymbolKind::Function,
        ty: item.ty.to_string(),
        size: None,
        offset: None,
        value: None,
        address: None,
        bits: None,
        location: None,
    };
    let outermost = |kind, parent, symbols| ScopeTable {
        kind,
        function: None,
        level: 0,
        parent,
        location: None,
        symbols,
    };
    let builtins = sema_hir::builtins(source.db, source.file).iter().map(builtin).collect();
    let mut tables = vec![
        outermost("built-in", None, builtins),
        outermost("global", Some(BUILTINS), Vec::new()),
    ];

    let mut globals = Allocator::default();
    tables[GLOBALS].symbols.reserve_exact(count_items(source));
    for &chunk in source.file.chunks(source.db) {
        let body = sema_hir::body(source.db, chunk);
        for &item in body
            .items
            .iter()
            .filter(|&&item| body.decls[item].name.is_some() && is_shown(source, chunk, item))
        {
            tables[GLOBALS].symbols.push(symbol(
                source,
                chunk,
                item,
                globals.place(source.db, chunk, item),
            ));
        }
        push_local_tables(source, chunk, &mut tables);
    }
    tables
}

/// A list of millions that doubles as it grows can need gigabytes more.
fn count_items(source: Source<'_>) -> usize {
    source.file.chunks(source.db).iter().map(|&it| sema_hir::body(source.db, it).items.len()).sum()
}

/// What headers declare would bury the file's own names.
fn is_shown(source: Source<'_>, chunk: Chunk, decl: DeclId) -> bool {
    chunk.span(source.db, sema_hir::source_map(source.db, chunk).decls[decl].name).inclusion == 0
}

fn push_local_tables(source: Source<'_>, chunk: Chunk, tables: &mut Vec<ScopeTable>) {
    let (lowered, scopes) =
        (sema_hir::lowered(source.db, chunk), sema_hir::scopes(source.db, chunk));
    let (body, map) = (&lowered.body, sema_hir::source_map(source.db, chunk));
    let slots = frame::frames(source.db, chunk);
    let (mut table_of_scope, mut table_of_decl) = (FxHashMap::default(), FxHashMap::default());
    for (id, scope) in scopes.scopes.iter() {
        let Some(parent) =
            scope.parent.map_or(Some(GLOBALS), |parent| table_of_scope.get(&parent).copied())
        else {
            continue;
        };
        let (kind, function, range) = match scope.kind {
            ScopeKind::Function(decl) if is_shown(source, chunk, decl) => {
                ("function", Some(body.name_of(decl).to_owned()), map.decls[decl].whole)
            }
            ScopeKind::Block(stmt) => ("block", tables[parent].function.clone(), map.stmts[stmt]),
            _ => continue,
        };
        table_of_scope.insert(id, tables.len());
        table_of_decl.extend(scope.decls.iter().map(|&decl| (decl, tables.len())));
        tables.push(ScopeTable {
            kind,
            function,
            level: tables[parent].level + 1,
            parent: Some(parent),
            location: Some(source.locate(chunk, range)),
            symbols: scope
                .decls
                .iter()
                .map(|&decl| symbol(source, chunk, decl, slots[decl]))
                .collect(),
        });
    }
    for (ty, decl, record) in sema_hir::infer(source.db, chunk)
        .records()
        .iter()
        .filter(|it| is_shown(source, chunk, it.1))
    {
        let parent = table_of_decl.get(decl).copied().unwrap_or(GLOBALS);
        let member = |(id, member): (DeclId, &Member)| Symbol {
            offset: Some(member.bit_offset / 8).filter(|_| record.layout.is_some()),
            bits: member.width.map(|width| ((member.bit_offset % 8) as u32, width)),
            ..symbol(source, chunk, id, None)
        };
        tables.push(ScopeTable {
            kind: "members",
            function: Some(ty.to_string()),
            level: tables[parent].level,
            parent: Some(parent),
            location: Some(source.locate(chunk, map.decls[*decl].whole)),
            symbols: body.members(*decl).zip(&record.members).map(member).collect(),
        });
    }
}

fn symbol(source: Source<'_>, chunk: Chunk, decl: DeclId, slot: Option<Slot>) -> Symbol {
    let (lowered, inference) =
        (sema_hir::lowered(source.db, chunk), sema_hir::infer(source.db, chunk));
    let item = Item::new(&lowered.body, decl, inference.declared[decl]);
    let own_size = || sema_hir::layout_of(source.db, chunk, item.ty).map(|layout| layout.size);
    Symbol {
        name: item.name.to_string(),
        kind: SymbolKind::of(&item),
        ty: if item.kind == ItemKind::Label { String::new() } else { item.ty.to_string() },
        size: slot.map(|slot| slot.size).or_else(own_size),
        offset: slot.map(|slot| slot.offset),
        value: inference.enumerator_value(decl),
        address: None,
        bits: None,
        location: Some(
            source.locate(chunk, sema_hir::source_map(source.db, chunk).decls[decl].name),
        ),
    }
}
