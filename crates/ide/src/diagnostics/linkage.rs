//! C99 6.2.7p2: a declaration with linkage inside a block must agree with all others of its name.
//!
//! No other chunk can see it, so these few are gathered from the whole file and compared here.

use rustc_hash::FxHashMap;
use sema_db::{Chunk, Db};
use sema_hir::{DeclId, ItemId, Linkage, Name, Rule, Type, Violation};

use super::{Draft, Place, wording};
use crate::TextRange;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Linked {
    name: Name,
    ty: Type,
    decl: DeclId,
    range: TextRange,
}

pub(super) fn in_blocks(db: &dyn Db, chunk: Chunk) -> Vec<Linked> {
    let (lowered, inference) = (sema_hir::lowered(db, chunk), sema_hir::infer(db, chunk));
    let linked = |&decl: &DeclId| Linked {
        name: lowered.body.name_of(decl).into(),
        ty: inference.declared[decl],
        decl,
        range: sema_hir::source_map(db, chunk).decls[decl].name,
    };
    inference.linked().iter().map(linked).collect()
}

/// `all` is in source order. Each conflict is reported at the later declaration.
pub(super) fn conflicts<'a>(
    db: &dyn Db,
    all: impl Iterator<Item = (Chunk, &'a Linked)>,
) -> Vec<(Chunk, Draft)> {
    let (mut firsts, mut drafts) = (FxHashMap::default(), Vec::new());
    for (chunk, linked) in all {
        let &mut (first_chunk, first) = firsts.entry(&linked.name).or_insert((chunk, linked));
        let later = match std::ptr::eq(first, linked) {
            true => sema_hir::index(db, chunk.file(db))
                .linked_from(&linked.name, chunk)
                .filter(|&(item, _)| item.chunk != chunk || follows(db, item, linked.range))
                .map(|(item, entity)| (item.chunk, Place::Item(item), entity.ty, entity.linkage)),
            false => Some((chunk, Place::Here(linked.range), linked.ty, Linkage::External)),
        };
        let Some((chunk, place, ty, linkage)) = later else { continue };
        let rule = match linkage {
            _ if !ty.is_compatible_with(first.ty) => Rule::ConflictingTypes,
            Linkage::Internal => Rule::ConflictingLinkage,
            _ => continue,
        };
        let draft = wording::violation(
            Violation::new(rule, linked.decl).with(ty).with(first.ty),
            &linked.name,
            place,
        );
        drafts.push((
            chunk,
            draft.related(Place::In(first_chunk, first.range), "declared here before"),
        ));
    }
    drafts
}

/// A header has several items in one chunk.
fn follows(db: &dyn Db, item: ItemId, range: TextRange) -> bool {
    item.decl(db).is_some_and(|it| {
        sema_hir::source_map(db, item.chunk).decls[it].name.start() > range.start()
    })
}
