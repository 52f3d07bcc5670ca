//! The one resolver: locals from the scope tables, and everything else from the file's index.

use sema_db::{Chunk, Db, Order};
use sema_syntax::Feature;

use crate::scope::Binding;
use crate::{
    Body, DeclId, Global, Index, Item, ItemId, Lookup, Origin, ReferenceId, Scopes, index, items,
};

/// All that a chunk knows of the rest of its file.
#[derive(Debug, PartialEq)]
pub struct Imports {
    /// One for each of its free names, absent ones too: declaring those must wake the chunk.
    pub(crate) lookups: Box<[Lookup]>,
    /// Its items that the rest of the file is at odds with, by index.
    pub(crate) clashes: Box<[(usize, Clash)]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clash {
    /// With the earlier definition.
    Duplicate(ItemId),
    /// With the first declaration, whose type is another.
    Conflict(ItemId),
    /// A prototype.
    NeverDefined,
}

impl Imports {
    /// For the index, which reads an interface before the chunk has any items.
    pub(crate) fn of_interface(
        index: &Index,
        body: &Body,
        scopes: &Scopes,
        order: Order,
    ) -> Imports {
        let names = scopes.free_names.iter().map(|free| free.name);
        let lookups =
            names.map(|name| index.lookup_before(&body.names[name], body.spaces[name], (order, 0)));
        Imports { lookups: lookups.collect(), clashes: Box::default() }
    }
}

/// Runs again if it is asked after the index has changed. It is cheap, and an equal result stops there,
/// so only the functions that name what changed are inferred again.
#[salsa::tracked]
pub fn imports(db: &dyn Db, chunk: Chunk) -> Imports {
    let (body, scopes) = (crate::body(db, chunk), crate::scopes(db, chunk));
    let index = index(db, chunk.file(db));
    let (order, has_linkage) = (index.order(chunk), chunk.dialect(db).has.linkage);
    let lookups = scopes.free_names.iter().map(|free| {
        let end = (order, if has_linkage { u32::MAX } else { free.own_items });
        index.lookup_before(&body.names[free.name], body.spaces[free.name], end)
    });
    // In C, inference tells which repeated declarations are wrong.
    let own_items = if has_linkage { &[][..] } else { items(db, chunk) };
    let clashes = own_items.iter().enumerate().filter_map(|(position, item)| {
        Some((position, clash(db, index, ItemId { chunk, index: position as u32 }, item)?))
    });
    Imports { lookups: lookups.collect(), clashes: clashes.collect() }
}

fn clash(db: &dyn Db, index: &Index, id: ItemId, item: &Item) -> Option<Clash> {
    let definition = index.definition_in(&item.name, item.space());
    if let Some(first) = definition.filter(|&first| first != id && !item.is_prototype) {
        return Some(Clash::Duplicate(first));
    }
    // Otherwise a prototype has had its error.
    if !id.chunk.dialect(db).has.feature(Feature::Prototypes) {
        return None;
    }
    let first = index.declarations(&item.name, item.space()).next()?;
    if first != id {
        let differs = first.item(db).ty != item.ty && first.item(db).is_typed() && item.is_typed();
        return differs.then_some(Clash::Conflict(first));
    }
    let is_built_in = matches!(
        index.lookup(&item.name, item.space(), id.chunk),
        Lookup::Found(Global { origin: Origin::Builtin(_), .. })
    );
    (definition.is_none() && !is_built_in && item.is_typed()).then_some(Clash::NeverDefined)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    Local(DeclId),
    Global(Global),
    /// An error, but it is clear what was meant.
    Later(ItemId),
    Unresolved,
}

#[derive(Clone, Copy)]
pub struct Resolver<'db> {
    pub scopes: &'db Scopes,
    pub(crate) imports: &'db Imports,
}

impl<'db> Resolver<'db> {
    pub fn new(db: &'db dyn Db, chunk: Chunk) -> Self {
        Resolver { scopes: crate::scopes(db, chunk), imports: imports(db, chunk) }
    }

    #[inline]
    pub fn resolve(self, reference: ReferenceId) -> Resolution {
        match self.scopes.bindings.get(reference) {
            Binding::Local(decl) => Resolution::Local(decl),
            Binding::Unbound => Resolution::Unresolved,
            Binding::Free(index) => match self.imports.lookups[index as usize] {
                Lookup::Found(global) => Resolution::Global(global),
                _ if let Some(decl) = self.scopes.loose_match(reference) => Resolution::Local(decl),
                Lookup::Loose(global) => Resolution::Global(global),
                Lookup::Later(item) => Resolution::Later(item),
                Lookup::Absent => Resolution::Unresolved,
            },
        }
    }
}
