//! The file scope of C. A declaration's type depends on those before it, so they are checked in order.

use std::sync::Arc;

use sema_db::{Chunk, Db, File, Interface};

use super::{Entry, Index};
use crate::c::{self, Outside};
use crate::{Entity, Item, ItemId, Linkage, Lowered, Record, Role, Scopes, Space, Type};

/// The HIR of a chunk's interface.
#[salsa::tracked]
pub fn head(db: &dyn Db, chunk: Chunk) -> (Arc<Lowered>, Scopes) {
    let (interface, dialect) = (chunk.interface(db), chunk.dialect(db));
    let tokens = if let Interface::Tokens(tokens) = interface { Some(&**tokens) } else { None };
    let lowered = crate::lower::to_keep(db, chunk, interface.parse(dialect), tokens, false);
    let scopes = crate::scope::build(&lowered.body, dialect.family);
    (lowered, scopes)
}

pub(super) fn fill(index: &mut Index, db: &dyn Db, file: File) {
    for (&chunk, position) in file.chunks(db).iter().zip(0..) {
        let (lowered, scopes) = head(db, chunk);
        let body = &*lowered.body;
        let known = scopes
            .free_names
            .iter()
            .map(|free| index.entity_at(&body.names[free.name], body.spaces[free.name], position));
        let checked = c::check(body, scopes, chunk, file, c::target_of(db, chunk), known, &*index);

        for (ty, _, record) in checked.inference.records() {
            index.records.entry(*ty).or_insert((position, chunk, Arc::clone(record)));
        }
        for (name, entity) in checked.implicit_tags {
            index.implicit_tags.entry(body.names[name].clone()).or_insert((position, entity));
        }
        let items: Box<[Item]> = body
            .items
            .iter()
            .map(|&decl| Item::new(body, decl, checked.inference.declared[decl]))
            .collect();
        for ((item, &decl), number) in items.iter().zip(&body.items).zip(0..) {
            let entity = checked.entities[decl].unwrap_or(Entity::new(Type::UNKNOWN, Role::Static));
            index.add(item, Entry::new(ItemId { chunk, index: number }, position, entity));
        }
        index.items.insert(chunk, items);
        index.held.extend(checked.inference.c.map(|findings| findings.held));
    }
}

impl Outside for Index {
    fn record(&self, ty: Type) -> Option<Arc<Record>> {
        self.records.get(&ty).map(|(.., record)| Arc::clone(record))
    }

    /// What the index finds wrong is not reported, so it need not know yet.
    fn is_ever_complete(&self, _: Type) -> bool {
        true
    }

    fn stays_inline(&self, function: &str) -> bool {
        self.entries(function, Space::Ordinary).last().is_some_and(|it| it.entity.is_only_inline)
    }
}

impl Index {
    fn entity_at(&self, name: &str, space: Space, position: u32) -> Option<Entity> {
        let entries = self.entries(name, space);
        let earlier = entries[..entries.partition_point(|entry| entry.position < position)].last();
        let implicit = || {
            self.implicit_tags
                .get(name)
                .filter(|it| space == Space::Tag && it.0 < position)
                .map(|it| it.1)
        };
        earlier.map(|entry| entry.entity).or_else(implicit)
    }

    pub(crate) fn entity_before(&self, name: &str, space: Space, chunk: Chunk) -> Option<Entity> {
        let entity = self.entity_at(name, space, self.position(chunk))?;
        let is_static_function = entity.linkage == Linkage::Internal && entity.ty.is_function();
        let is_never_defined = is_static_function
            && self.entries(name, space).last().is_some_and(|it| it.definition.is_none());
        Some(Entity { is_never_defined, ..entity })
    }

    /// The one before `chunk` that a new declaration is best compared with.
    pub fn declaration_before(&self, name: &str, space: Space, chunk: Chunk) -> Option<ItemId> {
        let (entries, position) = (self.entries(name, space), self.position(chunk));
        let earlier =
            entries[..entries.partition_point(|entry| entry.position < position)].last()?;
        earlier.definition.or(Some(earlier.id))
    }

    /// The first declaration of `name` with linkage, and what it declares, unless it is before `chunk`.
    pub fn linked_from(&self, name: &str, chunk: Chunk) -> Option<(ItemId, Entity)> {
        let entries = self.entries(name, Space::Ordinary);
        let first = entries.iter().find(|entry| entry.entity.linkage != Linkage::None)?;
        (first.position >= self.position(chunk)).then_some((first.id, first.entity))
    }

    pub(crate) fn record(&self, ty: Type) -> Option<(Chunk, &Record)> {
        self.records.get(&ty).map(|(_, chunk, record)| (*chunk, &**record))
    }

    pub(crate) fn record_before(&self, ty: Type, chunk: Chunk) -> Option<&Arc<Record>> {
        self.records.get(&ty).filter(|it| it.0 < self.position(chunk)).map(|it| &it.2)
    }
}
