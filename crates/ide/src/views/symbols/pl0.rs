//! The symbol tables of PL/0, with the numbers that its p-code uses.

use rustc_hash::FxHashMap;
use sema_hir::cells::{self, Frames};
use sema_hir::{DeclId, Item, ItemId, ItemKind, ScopeKind};

use super::{ScopeTable, Symbol, count_items, symbol};
use crate::TextRange;
use crate::source::Source;

const GLOBALS: usize = 0;

pub(super) fn scope_tables(source: Source<'_>) -> Vec<ScopeTable> {
    let (db, addresses) = (source.db, addresses(source));
    let globals = cells::globals(db, source.file);
    let mut tables = vec![ScopeTable {
        kind: "global",
        function: None,
        level: 0,
        parent: None,
        location: None,
        symbols: Vec::with_capacity(count_items(source)),
    }];
    for &chunk in source.file.chunks(db) {
        let (lowered, frames) = (sema_hir::lowered(db, chunk), Frames::new(db, chunk));
        let body = &lowered.body;
        let row = |decl: DeclId, offset| {
            let row =
                Symbol { offset, size: offset.and(Some(1)), ..symbol(source, chunk, decl, None) };
            match Item::new(body, decl, body.decls[decl].ty).kind {
                ItemKind::Constant(value) => Symbol { value: value.map(i128::from), ..row },
                ItemKind::Procedure => Symbol {
                    size: Some(frames.size(decl)),
                    address: row.location.and_then(|name| addresses.get(&name.range).copied()),
                    ..row
                },
                _ => row,
            }
        };
        let is_named = |decl: &DeclId| body.decls[*decl].name.is_some();
        for (&item, index) in body.items.iter().zip(0..).filter(|(item, _)| is_named(item)) {
            tables[GLOBALS].symbols.push(row(item, globals.cell(ItemId { chunk, index })));
        }

        let mut table_of_scope = FxHashMap::default();
        for (id, scope) in sema_hir::scopes(db, chunk).scopes.iter() {
            let ScopeKind::Function(procedure) = scope.kind else { continue };
            let level = frames.level_inside(procedure);
            // The names of the main statement are the globals.
            if level == 0 {
                continue;
            }
            let parent = scope.parent.and_then(|parent| table_of_scope.get(&parent).copied());
            table_of_scope.insert(id, tables.len());
            tables.push(ScopeTable {
                kind: "procedure",
                function: Some(body.name_of(procedure).to_owned()),
                level,
                parent: parent.or(Some(GLOBALS)),
                location: Some(
                    source.locate(
                        chunk,
                        sema_hir::source_map(source.db, chunk).decls[procedure].whole,
                    ),
                ),
                symbols: scope.decls.iter().map(|&decl| row(decl, frames.cell(decl))).collect(),
            });
        }
    }
    tables
}

/// By the range of the procedure's name.
fn addresses(source: Source<'_>) -> FxHashMap<TextRange, u32> {
    let procedures = crate::pcode::compile(source).map(|it| it.procedures).unwrap_or_default();
    procedures.iter().map(|it| (it.origin, it.body.start as u32)).collect()
}
