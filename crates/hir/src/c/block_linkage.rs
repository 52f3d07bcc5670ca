//! C99 6.2.7p2: a declaration with linkage inside a block must agree with all others of its name.
//!
//! No other chunk can see it, so these few are gathered from the whole file and compared here.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use sema_db::{Chunk, Db};

use crate::{DeclId, ItemId, Linkage, Rule, Violation, body, index, infer, source_map};

pub struct Conflict {
    pub violation: Violation,
    /// The first declaration of the name inside a block.
    pub first: (Chunk, DeclId),
    pub later: Declaration,
}

pub enum Declaration {
    InBlock(Chunk, DeclId),
    Item(ItemId),
}

/// `chunks` are those that have such declarations, in source order.
pub fn linkage_conflicts(db: &dyn Db, chunks: impl Iterator<Item = Chunk>) -> Vec<Conflict> {
    let all = chunks.flat_map(|chunk| infer(db, chunk).linked().iter().map(move |&it| (chunk, it)));
    let type_of = |(chunk, decl): (Chunk, DeclId)| infer(db, chunk).declared[decl];
    let (mut firsts, mut conflicts) = (FxHashMap::default(), Vec::new());
    for own @ (chunk, decl) in all {
        let name = body(db, chunk).name_of(decl);
        let (first, later, ty, linkage) = match firsts.entry(name) {
            Entry::Occupied(first) => {
                (*first.get(), Declaration::InBlock(chunk, decl), type_of(own), Linkage::External)
            }
            Entry::Vacant(first) => {
                first.insert(own);
                let linked = index(db, chunk.file(db)).linked_from(name, chunk);
                let linked =
                    linked.filter(|&(item, _)| item.chunk != chunk || follows(db, item, decl));
                let Some((item, entity)) = linked else { continue };
                (own, Declaration::Item(item), entity.ty, entity.linkage)
            }
        };
        let rule = match linkage {
            _ if !ty.is_compatible_with(type_of(first)) => Rule::ConflictingTypes,
            Linkage::Internal => Rule::ConflictingLinkage,
            _ => continue,
        };
        let violation = Violation::new(rule, decl).with(ty).with(type_of(first));
        conflicts.push(Conflict { violation, first, later });
    }
    conflicts
}

/// A header has several items in one chunk.
fn follows(db: &dyn Db, item: ItemId, decl: DeclId) -> bool {
    let start = |decl| source_map(db, item.chunk).decls[decl].name.start();
    item.decl(db).is_some_and(|own| start(own) > start(decl))
}
