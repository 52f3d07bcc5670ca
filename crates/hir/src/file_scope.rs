//! The file scope: every name that the built-ins and the chunks of a file declare.
//!
//! The index is no query. It is [brought up to date](update) in place, at the cost of the chunks
//! whose interfaces have changed and of the declarations that depend on those.

mod declarations;
mod heads;
mod sections;
mod update;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use sema_db::{Chunk, Db, File, Order};
use smallvec::SmallVec;

use self::declarations::{Declarations, Entry};
pub(crate) use self::heads::head;
use self::sections::Sections;
use self::update::Declared;
use crate::item::Items;
use crate::spelling::{SortedNames, fold};
use crate::{Fact, Item, ItemId, Name, Space, Type, builtins, items};

#[derive(Default)]
pub struct Index {
    forward_calls: bool,
    ignores_case: bool,
    builtins: FxHashMap<Name, Global>,

    /// What each chunk has put into the tables below.
    declared: FxHashMap<Chunk, Declared>,
    in_order: BTreeMap<Order, Chunk>,
    /// The chunks that are yet to be read, or read again.
    waiting: BTreeSet<Order>,
    /// What has changed since the last time that somebody asked. None before the first.
    changed: Mutex<Option<FxHashSet<Fact>>>,

    names: FxHashMap<Name, Declarations>,
    tags: FxHashMap<Name, Declarations>,
    /// Made when the first guess or completion needs it.
    sorted: OnceLock<SortedNames>,
    /// Where case does not count: the names that have capitals, by their folded form.
    spellings: FxHashMap<Name, SmallVec<[Name; 1]>>,
    /// Where there is no preprocessor: how many `#define`s each name has all the same.
    defines: FxHashMap<Name, u32>,
    pub(crate) sections: Sections,
    types: heads::Types,
}

/// Holds no position, so that inserting a function changes no other function's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Global {
    pub origin: Origin,
    pub ty: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Item(ItemId),
    /// An index into [`builtins`].
    Builtin(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    Found(Global),
    /// In PL/0, visible only with another case.
    Loose(Global),
    /// Declared only further down.
    Later(ItemId),
    Absent,
}

/// Does the part of the index's work that needs only `chunk`, so that many cores can share it.
pub fn prepare(db: &dyn Db, chunk: Chunk) {
    if chunk.dialect(db).has.declared_types {
        head(db, chunk);
    } else {
        items(db, chunk);
    }
}

#[inline]
pub fn index(db: &dyn Db, file: File) -> &Index {
    file.scope(db).get(|| Index::new(db, file), |index, changes| index.catch_up(db, changes))
}

impl Index {
    fn new(db: &dyn Db, file: File) -> Index {
        let builtin = |(item, index): (&Item, u32)| {
            (item.name.clone(), Global { origin: Origin::Builtin(index), ty: item.ty })
        };
        Index {
            builtins: builtins(db, file).iter().zip(0..).map(builtin).collect(),
            sections: Sections::new(file.dialect(db).has.features),
            forward_calls: file.dialect(db).forward_calls,
            ignores_case: file.dialect(db).has.loose_case,
            ..Index::default()
        }
    }

    /// The facts that have changed since the last call. None at the first, when all have.
    pub fn take_changed(&self) -> Option<FxHashSet<Fact>> {
        self.changed.lock().unwrap_or_else(PoisonError::into_inner).replace(FxHashSet::default())
    }

    /// What `name` means in `chunk`, where no local hides it. A program's own name hides a built-in.
    pub fn lookup(&self, name: &str, space: Space, chunk: Chunk) -> Lookup {
        self.lookup_before(name, space, (self.order(chunk), u32::MAX))
    }

    /// `end` is the order of a chunk, and the index of the first of its items that is not visible.
    pub fn lookup_before(&self, name: &str, space: Space, end: (Order, u32)) -> Lookup {
        let exact = self.exact_lookup(name, space, end);
        if matches!(exact, Lookup::Found(_)) || !self.ignores_case {
            return exact;
        }
        let folded = fold(name);
        let mut others: SmallVec<[_; 2]> =
            self.spellings.get(&folded).into_iter().flatten().chain([&folded]).collect();
        others.sort_by_key(|other| self.entries(other, space).first().map(Entry::place));
        others.into_iter().rev().fold(exact, |best, other| {
            match (best, self.exact_lookup(other, space, end)) {
                (Lookup::Later(_) | Lookup::Absent, Lookup::Found(global)) => Lookup::Loose(global),
                (Lookup::Absent, later) => later,
                _ => best,
            }
        })
    }

    #[inline]
    fn exact_lookup(&self, name: &str, space: Space, end: (Order, u32)) -> Lookup {
        let entries = self.entries(name, space);
        let visible = entries[..entries.partition_point(|it| it.place() < end)].last();
        let ahead =
            entries.first().filter(|first| self.forward_calls && first.entity.ty.is_function());
        if let Some(entry) = visible.or(ahead) {
            let definition = entries.last().and_then(|last| last.definition);
            let is_announced = |builtin: &&Global| builtin.ty == entry.entity.ty;
            if let Some(&builtin) =
                definition.is_none().then(|| self.builtins.get(name)).flatten().filter(is_announced)
            {
                return Lookup::Found(builtin);
            }
            let origin = Origin::Item(definition.unwrap_or(entries[0].id));
            return Lookup::Found(Global { origin, ty: entry.entity.ty });
        }
        match (self.builtins.get(name).filter(|_| space == Space::Ordinary), entries.first()) {
            (Some(&builtin), _) => Lookup::Found(builtin),
            (None, Some(first)) => Lookup::Later(first.id),
            (None, None) => Lookup::Absent,
        }
    }

    /// The first declaration of `name` that is not a prototype.
    pub fn definition(&self, name: &str) -> Option<ItemId> {
        self.definition_in(name, Space::Ordinary)
    }

    pub(crate) fn definition_in(&self, name: &str, space: Space) -> Option<ItemId> {
        self.entries(name, space).last()?.definition
    }

    /// Every declaration of `name`, in source order.
    pub fn declarations(&self, name: &str, space: Space) -> impl Iterator<Item = ItemId> {
        self.entries(name, space).iter().map(|entry| entry.id)
    }

    /// The ordinary names, with those of the built-ins.
    pub fn sorted_names(&self) -> &SortedNames {
        self.sorted.get_or_init(|| self.names.keys().chain(self.builtins.keys()).collect())
    }

    /// Whether a `#define` outside a function has this name, in a language that has no preprocessor.
    pub fn has_define(&self, name: &str) -> bool {
        self.defines.contains_key(name)
    }

    /// In no particular order.
    pub fn tags(&self) -> impl Iterator<Item = &Name> {
        self.tags.keys()
    }

    pub(crate) fn items_of(&self, chunk: Chunk) -> Arc<Items> {
        self.declared.get(&chunk).map(|it| Arc::clone(&it.items)).unwrap_or_default()
    }

    /// For queries, which may not read the layout.
    pub(crate) fn chunks(&self) -> impl DoubleEndedIterator<Item = Chunk> {
        self.in_order.values().copied()
    }

    pub fn order(&self, chunk: Chunk) -> Order {
        self.declared.get(&chunk).map_or(Order::END, |declared| declared.order)
    }

    fn entries(&self, name: &str, space: Space) -> &[Entry] {
        if space == Space::Tag { &self.tags } else { &self.names }
            .get(name)
            .map_or(&[], Declarations::entries)
    }
}

impl Origin {
    pub fn item(self, db: &dyn Db, file: File) -> &Item {
        match self {
            Origin::Item(id) => id.item(db),
            Origin::Builtin(index) => &builtins(db, file)[index as usize],
        }
    }
}
