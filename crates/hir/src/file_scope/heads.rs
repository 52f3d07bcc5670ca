//! The file scope where there are declared types. A declaration's type then depends on those before it,
//! so they are checked in order.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use sema_db::{Chunk, Db, Interface, Order};
use smallvec::SmallVec;

use super::Index;
use crate::c::{self, Outside};
use crate::constant::Values;
use crate::facts::Aspect;
use crate::inference::cminus;
use crate::item::Items;
use crate::resolve::Imports;
use crate::{
    Entity, Fact, Item, ItemId, Linkage, Lowered, Name, Readers, Record, Resolver, Role, Scopes,
    Space, Type,
};

/// What checking the interface of a chunk gives, besides its items.
pub(super) struct CheckedHead {
    /// One for each item, where a name can be declared again.
    pub(super) entities: Option<Box<[Entity]>>,
    records: FxHashMap<Type, Arc<Record>>,
    /// The tags that it declares by using them.
    implicit_tags: FxHashMap<Name, Entity>,
    /// What it has read. They move on to the [`Readers`].
    facts: Box<[Fact]>,
}

/// The tables that only declared types need.
#[derive(Default)]
pub(super) struct Types {
    records: Firsts<Type, Arc<Record>>,
    implicit_tags: Firsts<Name, Entity>,
    /// Of the interfaces alone.
    readers: Readers,
    /// No chunk after this has been checked yet.
    checked_up_to: Option<Order>,
}

/// What chunks say of each key, in source order. The first counts.
struct Firsts<K, V>(FxHashMap<K, SmallVec<[Said<V>; 1]>>);

type Said<V> = (Order, Chunk, V);

/// The index as the chunk of this order sees it.
struct Before<'a>(&'a Index, Order);

/// The HIR of a chunk's interface.
#[salsa::tracked]
pub fn head(db: &dyn Db, chunk: Chunk) -> (Arc<Lowered>, Scopes) {
    let (interface, dialect) = (chunk.interface(db), chunk.dialect(db));
    let tokens = if let Interface::Tokens(tokens) = interface { Some(&**tokens) } else { None };
    let lowered = crate::lower::to_keep(
        db,
        chunk,
        interface.parse(dialect),
        (tokens.map_or("", |it| &it.text), tokens),
        false,
    );
    let scopes = crate::scope::build(&lowered.body, dialect.has);
    (lowered, scopes)
}

impl Types {
    /// Adds the facts that differ to `changed`.
    pub(super) fn replace(
        &mut self,
        (order, chunk): (Order, Chunk),
        old: Option<&CheckedHead>,
        mut new: Option<&mut CheckedHead>,
        changed: &mut Vec<Fact>,
    ) {
        if old.is_none() && new.is_none() {
            return;
        }
        self.readers
            .set(chunk, new.as_mut().map_or_else(Box::default, |it| std::mem::take(&mut it.facts)));
        self.checked_up_to = self.checked_up_to.max(Some(order));
        let (new, place) = (new.as_deref(), (order, chunk));
        let records = [old, new].map(|head| head.map(|it| &it.records));
        self.records.replace(place, records, |&ty, versions| match versions {
            [Some(old), Some(new)] => {
                changed.extend(old.differences(new).map(|aspect| Fact::record(ty, aspect)))
            }
            _ => changed.push(Fact::record(ty, Aspect::Presence)),
        });
        let tags = [old, new].map(|head| head.map(|it| &it.implicit_tags));
        self.implicit_tags
            .replace(place, tags, |name, _| changed.push(Fact::name(name, Space::Tag, false)));
    }

    /// The chunks whose interfaces have read any of `facts`, unless none after `order` can have.
    pub(super) fn readers_after(&mut self, order: Order, facts: &[Fact]) -> Vec<Chunk> {
        let mut readers = Vec::new();
        for &fact in facts.iter().filter(|_| self.checked_up_to > Some(order)) {
            readers.extend(self.readers.of(fact));
        }
        readers
    }
}

impl<K, V> Default for Firsts<K, V> {
    fn default() -> Self {
        Firsts(FxHashMap::default())
    }
}

impl<K: Clone + Eq + Hash, V: Clone + PartialEq> Firsts<K, V> {
    /// Goes from what one chunk said to what it says now, and tells of each key that differs.
    fn replace(
        &mut self,
        (order, chunk): (Order, Chunk),
        versions: [Option<&FxHashMap<K, V>>; 2],
        mut on_change: impl FnMut(&K, [Option<&V>; 2]),
    ) {
        let [old, new] = versions;
        let is_new = |key: &&K| old.is_none_or(|old| !old.contains_key(key));
        let added = new.into_iter().flat_map(|new| new.keys()).filter(is_new);
        for key in old.into_iter().flat_map(|old| old.keys()).chain(added) {
            let [before, after] = versions.map(|version| version?.get(key));
            if before == after {
                continue;
            }
            let all = self.0.entry(key.clone()).or_default();
            let at = all.partition_point(|&(other, ..)| other < order);
            before.into_iter().for_each(|_| _ = all.remove(at));
            after.into_iter().for_each(|value| all.insert(at, (order, chunk, value.clone())));
            if all.is_empty() {
                self.0.remove(key);
            }
            on_change(key, [before, after]);
        }
    }

    fn first_before<Q>(&self, key: &Q, end: Order) -> Option<(Chunk, &V)>
    where
        Q: Eq + Hash + ?Sized,
        K: std::borrow::Borrow<Q>,
    {
        let (order, chunk, value) = self.0.get(key)?.first()?;
        (*order < end).then_some((*chunk, value))
    }
}

impl Outside for Before<'_> {
    fn record(&self, ty: Type) -> Option<Arc<Record>> {
        self.0.types.records.first_before(&ty, self.1).map(|(_, record)| Arc::clone(record))
    }

    fn values(&self, constant: ItemId) -> Option<Values> {
        self.0.declared.get(&constant.chunk)?.items.get(constant.index as usize)?.values.clone()
    }

    /// What the index finds wrong is not reported, so it need not know yet.
    fn is_ever_complete(&self, _: Type) -> bool {
        true
    }

    /// This matters only inside a body.
    fn stays_inline(&self, _: &str) -> bool {
        false
    }
}

impl Index {
    pub(super) fn check_head(
        &self,
        db: &dyn Db,
        chunk: Chunk,
        order: Order,
    ) -> (Items, CheckedHead) {
        let (lowered, scopes) = head(db, chunk);
        let (body, outside) = (&*lowered.body, &Before(self, order));
        let free = scopes.free_names.iter().map(|it| (&body.names[it.name], body.spaces[it.name]));
        let (inference, entities, implicit_tags) = if chunk.dialect(db).has.linkage {
            let known = free.clone().map(|(name, space)| self.entity_at(name, space, order));
            let checked = c::check(db, body, scopes, chunk, known, outside);
            let entity =
                |&decl| checked.entities[decl].unwrap_or(Entity::new(Type::UNKNOWN, Role::Static));
            let entities = body.items.iter().map(entity).collect();
            (checked.inference, Some(entities), checked.implicit_tags)
        } else {
            let imports = &Imports::of_interface(self, body, scopes, order);
            (
                cminus::check(db, body, Resolver { scopes, imports }, chunk, outside),
                None,
                Vec::new(),
            )
        };

        let names = free.map(|(name, space)| Fact::name(name, space, false));
        let records = inference.c.iter().flat_map(|findings| &findings.facts).copied();
        // Backwards, so that the first of one key wins.
        let checked = CheckedHead {
            entities,
            records: (inference.records().iter().map(|(ty, _, it)| (*ty, Arc::clone(it))))
                .chain(inference.c.iter().flat_map(|it| &it.enumerations).cloned())
                .rev()
                .collect(),
            implicit_tags: (implicit_tags.into_iter().rev())
                .map(|(name, entity)| (body.names[name].clone(), entity))
                .collect(),
            facts: Readers::sorted(names.chain(records).collect()),
        };
        let item = |&decl| Item {
            values: inference.values_of(decl).cloned(),
            ..Item::new(body, decl, inference.declared[decl])
        };
        let items = body.items.iter().map(item).collect();
        (
            Items { items, held: inference.c.map(|findings| findings.held).unwrap_or_default() },
            checked,
        )
    }

    fn entity_at(&self, name: &str, space: Space, order: Order) -> Option<Entity> {
        let entries = self.entries(name, space);
        let earlier = entries[..entries.partition_point(|entry| entry.order < order)].last();
        let implicit = || {
            let tags = Some(&self.types.implicit_tags).filter(|_| space == Space::Tag)?;
            tags.first_before(name, order).map(|(_, &entity)| entity)
        };
        earlier.map(|entry| entry.entity).or_else(implicit)
    }

    pub(crate) fn entity_before(&self, name: &str, space: Space, order: Order) -> Option<Entity> {
        let entity = self.entity_at(name, space, order)?;
        let is_static_function = entity.linkage == Linkage::Internal && entity.ty.is_function();
        let is_never_defined = is_static_function
            && self.entries(name, space).last().is_some_and(|it| it.definition.is_none());
        Some(Entity { is_never_defined, ..entity })
    }

    /// What `name` is after all its declarations.
    pub fn entity(&self, name: &str) -> Option<Entity> {
        self.entries(name, Space::Ordinary).last().map(|entry| entry.entity)
    }

    /// The one before `chunk` that a new declaration is best compared with.
    pub fn declaration_before(&self, name: &str, space: Space, chunk: Chunk) -> Option<ItemId> {
        let (entries, order) = (self.entries(name, space), self.order(chunk));
        let earlier = entries[..entries.partition_point(|entry| entry.order < order)].last()?;
        earlier.definition.or(Some(earlier.id))
    }

    /// The first declaration of `name` with linkage, and what it declares, unless it is before `chunk`.
    pub fn linked_from(&self, name: &str, chunk: Chunk) -> Option<(ItemId, Entity)> {
        let entries = self.entries(name, Space::Ordinary);
        let first = entries.iter().find(|entry| entry.entity.linkage != Linkage::None)?;
        (first.order >= self.order(chunk)).then_some((first.id, first.entity))
    }

    /// C99 6.7.4p6: no declaration in the file makes the definition an external one.
    pub(crate) fn stays_inline(&self, function: &str) -> bool {
        self.entries(function, Space::Ordinary).last().is_some_and(|it| it.entity.is_only_inline)
    }

    pub(crate) fn record(&self, ty: Type) -> Option<(Chunk, &Record)> {
        self.types.records.first_before(&ty, Order::END).map(|(chunk, record)| (chunk, &**record))
    }

    pub(crate) fn record_before(&self, ty: Type, chunk: Chunk) -> Option<&Arc<Record>> {
        self.types.records.first_before(&ty, self.order(chunk)).map(|(_, record)| record)
    }
}
