//! Bringing the index up to date.
//!
//! Chunks wait in source order. Each is read, and what it declares is compared with what it did
//! before. With declared types, a difference makes the later declarations wait that depend on it, so the work ends
//! where they come out the same.
//!
//! Only reading can be cancelled, and it changes nothing, so the index is whole at any such point.

use std::collections::hash_map;
use std::sync::{Arc, PoisonError};

use sema_db::{Changes, Chunk, Db, Interface, Order};
use sema_syntax::pl0::Part;
use sema_syntax::split::defined_names;

use super::{Entry, Index, heads};
use crate::item::Items;
use crate::spelling::fold;
use crate::{Entity, Fact, Item, ItemId, Name, Role, Space, items};

/// What one chunk declares.
pub(super) struct Declared {
    pub(super) order: Order,
    pub(super) items: Arc<Items>,
    /// In a language that has no preprocessor, the names of its `#define`s.
    defines: Box<[Name]>,
    part: Option<Part>,
    /// Only where a declaration needs others to be typed.
    checked: Option<Box<heads::CheckedHead>>,
}

impl Index {
    pub(super) fn catch_up(&mut self, db: &dyn Db, changes: &mut Changes) {
        self.take_in(std::mem::take(changes));
        while let Some(&order) = self.waiting.first() {
            let chunk = self.in_order[&order];
            let declared = if chunk.dialect(db).has.declared_types {
                let (items, checked) = self.check_head(db, chunk, order);
                Declared {
                    checked: Some(Box::new(checked)),
                    ..Declared::new(db, chunk, order, Arc::new(items))
                }
            } else {
                Declared::new(db, chunk, order, Arc::clone(items(db, chunk)))
            };
            self.waiting.pop_first();
            self.replace(chunk, declared);
        }
    }

    /// All that have gone or moved leave first, since a new chunk may have the order of an old one.
    fn take_in(&mut self, changes: Changes) {
        let old_order = |chunk| Some(self.declared.get(chunk)?.order);
        let leaving = changes.iter().filter_map(|(chunk, &new)| {
            Some((old_order(chunk).filter(|&old| new != Some(old))?, *chunk))
        });
        let mut leaving = Vec::from_iter(leaving);
        // From the end, so that a long list of one name's declarations is not shifted each time.
        leaving.sort_unstable_by_key(|&(order, _)| std::cmp::Reverse(order));
        for (order, chunk) in leaving {
            self.replace(chunk, Declared::nothing(order));
            self.declared.remove(&chunk);
            self.in_order.remove(&order);
            self.waiting.remove(&order);
        }

        let mut present =
            Vec::from_iter(changes.into_iter().filter_map(|(chunk, order)| Some((order?, chunk))));
        present.sort_unstable_by_key(|&(order, _)| order);
        self.declared.reserve(present.len());
        self.names.reserve(present.len());
        for (order, chunk) in present {
            self.declared.entry(chunk).or_insert_with(|| Declared::nothing(order));
            self.in_order.insert(order, chunk);
            self.waiting.insert(order);
        }
    }

    fn replace(&mut self, chunk: Chunk, mut new: Declared) {
        let old = self.declared.remove(&chunk).unwrap_or_else(|| Declared::nothing(new.order));
        let (order, mut changed) = (new.order, Vec::new());
        let differs = |own: &Declared, other: &Declared, index: usize| {
            !own.items[index].name.is_empty()
                && (other.items.get(index) != Some(&own.items[index])
                    || other.entity(index) != own.entity(index))
        };
        for index in (0..old.items.len()).rev().filter(|&index| differs(&old, &new, index)) {
            changed.push(self.fact_of(&old.items[index]));
            self.remove_entry(&old.items[index], (order, index as u32));
        }
        for index in (0..new.items.len()).filter(|&index| differs(&new, &old, index)) {
            let (item, id) = (&new.items[index], ItemId { chunk, index: index as u32 });
            let is_checked = new.checked.as_ref().is_some_and(|it| it.entities.is_some());
            changed.push(self.fact_of(item));
            self.add_entry(
                item,
                Entry::new(id, order, new.entity(index), item.is_prototype, is_checked),
            );
        }
        if !changed.is_empty() || old.defines != new.defines {
            self.replace_defines(&old.defines, &new.defines);
            changed.push(Fact::ANY_NAME);
        }
        if old.part != new.part {
            self.sections.set(order, chunk, new.part);
        }
        self.types.replace(
            (order, chunk),
            old.checked.as_deref(),
            new.checked.as_deref_mut(),
            &mut changed,
        );
        self.declared.insert(chunk, new);

        for reader in self.types.readers_after(order, &changed) {
            self.waiting
                .extend(self.declared.get(&reader).map(|it| it.order).filter(|&it| it > order));
        }
        if let Some(all) = self.changed.get_mut().unwrap_or_else(PoisonError::into_inner) {
            all.extend(changed);
        }
    }

    fn fact_of(&self, item: &Item) -> Fact {
        Fact::name(&item.name, item.space(), self.ignores_case)
    }

    fn add_entry(&mut self, item: &Item, entry: Entry) {
        let is_tag = item.space() == Space::Tag;
        let table = if is_tag { &mut self.tags } else { &mut self.names };
        let declarations = table.entry(item.name.clone()).or_default();
        declarations.insert(entry);
        if declarations.entries().len() > 1 || is_tag {
            return;
        }
        self.sorted.get_mut().into_iter().for_each(|sorted| sorted.insert(&item.name));
        if self.ignores_case && fold(&item.name) != item.name {
            self.spellings.entry(fold(&item.name)).or_default().push(item.name.clone());
        }
    }

    fn remove_entry(&mut self, item: &Item, place: (Order, u32)) {
        let (name, is_tag) = (&item.name, item.space() == Space::Tag);
        let table = if is_tag { &mut self.tags } else { &mut self.names };
        let Some(declarations) = table.get_mut(name) else { return };
        declarations.remove(place);
        if !declarations.entries().is_empty() || table.remove(name).is_none() || is_tag {
            return;
        }
        if let Some(sorted) = self.sorted.get_mut().filter(|_| !self.builtins.contains_key(name)) {
            sorted.remove(name);
        }
        if let hash_map::Entry::Occupied(mut others) = self.spellings.entry(fold(name)) {
            others.get_mut().retain(|other| other != name);
            if others.get().is_empty() {
                others.remove();
            }
        }
    }

    fn replace_defines(&mut self, old: &[Name], new: &[Name]) {
        new.iter().for_each(|name| *self.defines.entry(name.clone()).or_default() += 1);
        for name in old {
            match self.defines.get_mut(name) {
                Some(count @ 2..) => *count -= 1,
                _ => _ = self.defines.remove(name),
            }
        }
    }
}

impl Declared {
    fn nothing(order: Order) -> Declared {
        Declared {
            order,
            items: Arc::default(),
            defines: Box::default(),
            part: None,
            checked: None,
        }
    }

    fn new(db: &dyn Db, chunk: Chunk, order: Order, items: Arc<Items>) -> Declared {
        let dialect = chunk.dialect(db);
        let text = if let Interface::Text(text) = chunk.interface(db) { text } else { "" };
        let part =
            dialect.has.sections.then(|| Part::of_chunk(text)).flatten().map(|(part, _)| part);
        let defines = defined_names(text, dialect).map(Name::new).collect();
        Declared { order, items, defines, part, checked: None }
    }

    fn entity(&self, index: usize) -> Entity {
        match self.checked.as_ref().and_then(|checked| checked.entities.as_ref()) {
            Some(entities) => entities[index],
            None => Entity::new(self.items[index].ty.or_unknown_if_void(), Role::Static),
        }
    }
}
