//! What a chunk of PL/0 does with the global variables. Whether one is ever set depends on every body.

use std::sync::Arc;

use sema_db::{Chunk, Db};

use crate::{Global, ItemId, ItemKind, Name, Origin, ReferenceId, Resolution, Resolver, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Act {
    Declare,
    Write,
    Read,
}

/// What other chunks may want to know of a body.
#[derive(Debug, PartialEq)]
pub struct Exports {
    pub acts: Vec<(ItemId, Act)>,
    pub locals: Vec<Name>,
}

#[salsa::tracked]
pub fn exports(db: &dyn Db, chunk: Chunk) -> Arc<Exports> {
    let (body, scopes) = (crate::body(db, chunk), crate::scopes(db, chunk));
    let items = crate::items(db, chunk).iter().zip(0..);
    let variables = items.filter(|(item, _)| item.kind == ItemKind::Variable);
    let declared = variables.map(|(_, index)| (ItemId { chunk, index }, Act::Declare));
    let mut seen = rustc_hash::FxHashSet::default();
    let used = uses(db, chunk).map(|(_, variable, act)| (variable, act));
    let locals = scopes.scopes.values().flat_map(|scope| &scope.decls);
    Arc::new(Exports {
        acts: declared
            .chain(used.filter(|&(variable, act)| seen.insert((variable, act as u8))))
            .collect(),
        locals: locals.map(|&decl| Name::new(body.name_of(decl))).collect(),
    })
}

/// In source order.
pub fn uses(db: &dyn Db, chunk: Chunk) -> impl Iterator<Item = (ReferenceId, ItemId, Act)> {
    let resolver = Resolver::new(db, chunk);
    crate::body(db, chunk).references.iter().filter_map(move |(id, reference)| {
        let Resolution::Global(Global { origin: Origin::Item(item), ty }) = resolver.resolve(id)
        else {
            return None;
        };
        let act = if reference.usage == Usage::Write { Act::Write } else { Act::Read };
        (ty == crate::Type::pl0().integer).then_some((id, item, act))
    })
}
