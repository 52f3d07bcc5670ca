//! The one resolver: locals from the scope tables, and everything else from the file's index.

use sema_db::{Chunk, Db};

use crate::scope::Binding;
use crate::{DeclId, Global, ItemId, Lookup, ReferenceId, Scopes, index, items};

/// All that a chunk knows of the rest of its file.
#[derive(Debug, PartialEq)]
pub struct Imports {
    /// One for each of its free names, absent ones too: declaring those must wake the chunk.
    pub(crate) lookups: Box<[Lookup]>,
    /// Its items that repeat an earlier definition, by index, each with that definition.
    pub(crate) duplicates: Box<[(usize, ItemId)]>,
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
    let duplicates = own_items.iter().enumerate().filter_map(|(position, item)| {
        let first = index.definition(&item.name)?;
        let is_first = first == ItemId { chunk, index: position as u32 };
        (!is_first && !item.is_prototype).then_some((position, first))
    });
    Imports { lookups: lookups.collect(), duplicates: duplicates.collect() }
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
        match self.scopes.bindings[reference] {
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
