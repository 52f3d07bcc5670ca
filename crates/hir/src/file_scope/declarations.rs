//! The declarations of one name, in source order.

use sema_db::Order;
use smallvec::SmallVec;

use crate::{Entity, ItemId, Type};

/// Nearly every name has one, which a lookup then finds without following a pointer.
#[derive(Default)]
pub(super) struct Declarations(SmallVec<[Entry; 1]>);

pub(super) struct Entry {
    pub(super) id: ItemId,
    pub(super) order: Order,
    /// Its type is unknown from the first declaration on that disagrees with an earlier one.
    pub(super) entity: Entity,
    /// The first declaration so far that is not a prototype.
    pub(super) definition: Option<ItemId>,
    is_prototype: bool,
    /// What it says by itself. None if it was checked against the earlier ones already, as in C.
    own_type: Option<Type>,
}

impl Entry {
    pub(super) fn new(
        id: ItemId,
        order: Order,
        entity: Entity,
        is_prototype: bool,
        is_checked: bool,
    ) -> Entry {
        let own_type = (!is_checked).then_some(entity.ty);
        Entry { id, order, entity, definition: None, is_prototype, own_type }
    }

    pub(super) fn place(&self) -> (Order, u32) {
        (self.order, self.id.index)
    }
}

impl Declarations {
    pub(super) fn entries(&self) -> &[Entry] {
        &self.0
    }

    pub(super) fn insert(&mut self, entry: Entry) {
        let at = self.0.partition_point(|earlier| earlier.place() < entry.place());
        self.0.insert(at, entry);
        self.follow_on(at);
        self.follow_on_from(at + 1);
    }

    pub(super) fn remove(&mut self, place: (Order, u32)) {
        if let Ok(at) = self.0.binary_search_by_key(&place, Entry::place) {
            self.0.remove(at);
            self.follow_on_from(at);
        }
    }

    /// Stops at the first entry that stays as it is, since the rest follow from that.
    fn follow_on_from(&mut self, mut at: usize) {
        while at < self.0.len() && self.follow_on(at) {
            at += 1;
        }
    }

    /// Works out what an entry takes from the one before it. Returns whether that is new.
    fn follow_on(&mut self, at: usize) -> bool {
        let (before, rest) = self.0.split_at_mut(at);
        let (earlier, entry) = (before.last(), &mut rest[0]);
        let old = (entry.definition, entry.entity.ty);
        let own = (!entry.is_prototype).then_some(entry.id);
        entry.definition = earlier.and_then(|earlier| earlier.definition).or(own);
        if let Some(ty) = entry.own_type {
            let agrees = earlier.is_none_or(|earlier| earlier.entity.ty == ty);
            entry.entity.ty = if agrees { ty } else { Type::UNKNOWN };
        }
        old != (entry.definition, entry.entity.ty)
    }
}
