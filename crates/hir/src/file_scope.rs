//! The file scope: every name that the built-ins and the chunks of a file declare.

mod c;

use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use sema_db::{Chunk, Db, File};
use smallvec::SmallVec;

pub(crate) use self::c::head;
use crate::spelling::fold;
use crate::ty::Held;
use crate::{Entity, Item, ItemId, Name, Record, Role, Space, Type, builtins, items};

#[derive(Debug, Default, PartialEq)]
pub struct Index {
    /// The declarations of each name, in source order.
    names: FxHashMap<Name, Entries>,
    builtins: FxHashMap<Name, Global>,
    positions: FxHashMap<Chunk, u32>,
    forward_calls: bool,
    ignores_case: bool,
    /// In PL/0, the names that have capitals, by their folded form.
    spellings: FxHashMap<Name, SmallVec<[Name; 1]>>,

    /// The rest is for C.
    tags: FxHashMap<Name, Entries>,
    /// Those that are declared by being used, with the position of that chunk.
    implicit_tags: FxHashMap<Name, (u32, Entity)>,
    records: FxHashMap<Type, (u32, Chunk, Arc<Record>)>,
    items: FxHashMap<Chunk, Box<[Item]>>,
    held: Vec<Held>,
}

/// Nearly every name has one, which a lookup then finds without following a pointer.
type Entries = SmallVec<[Entry; 1]>;

#[derive(Debug, PartialEq)]
struct Entry {
    id: ItemId,
    position: u32,
    /// Its type is unknown from the first declaration on that disagrees with an earlier one.
    entity: Entity,
    /// The first declaration so far that is not a prototype.
    definition: Option<ItemId>,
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
    if chunk.dialect(db).is_c() {
        head(db, chunk);
    } else {
        items(db, chunk);
    }
}

#[salsa::tracked]
pub fn index(db: &dyn Db, file: File) -> Index {
    let chunks = file.chunks(db);
    let builtin = |(item, index): (&Item, u32)| {
        (item.name.clone(), Global { origin: Origin::Builtin(index), ty: item.ty })
    };
    let count = |&chunk: &Chunk| match file.dialect(db).is_c() {
        true => head(db, chunk).0.body.items.len(),
        false => items(db, chunk).len(),
    };
    let mut index = Index {
        names: FxHashMap::with_capacity_and_hasher(chunks.iter().map(count).sum(), FxBuildHasher),
        builtins: builtins(db, file).iter().zip(0..).map(builtin).collect(),
        positions: chunks.iter().copied().zip(0..).collect(),
        forward_calls: file.dialect(db).forward_calls,
        ignores_case: file.dialect(db).is_pl0(),
        ..Index::default()
    };
    if file.dialect(db).is_c() {
        c::fill(&mut index, db, file);
        return index;
    }
    for (&chunk, position) in chunks.iter().zip(0..) {
        for (item, number) in items(db, chunk).iter().zip(0..).filter(|(it, _)| !it.name.is_empty())
        {
            let entity = Entity::new(item.ty.or_unknown_if_void(), Role::Static);
            if let [.., earlier, new] =
                index.add(item, Entry::new(ItemId { chunk, index: number }, position, entity))
                && earlier.entity.ty != item.ty
            {
                new.entity.ty = Type::UNKNOWN;
            }
            if index.ignores_case
                && fold(&item.name) != item.name
                && index.entries(&item.name, Space::Ordinary).len() == 1
            {
                index.spellings.entry(fold(&item.name)).or_default().push(item.name.clone());
            }
        }
    }
    index
}

impl Entry {
    fn new(id: ItemId, position: u32, entity: Entity) -> Entry {
        Entry { id, position, entity, definition: None }
    }
}

impl Index {
    /// Returns all the entries of that name.
    fn add(&mut self, item: &Item, mut entry: Entry) -> &mut [Entry] {
        let table = if item.space() == Space::Tag { &mut self.tags } else { &mut self.names };
        let entries = table.entry(item.name.clone()).or_default();
        let earlier = entries.last().and_then(|earlier| earlier.definition);
        entry.definition = earlier.or((!item.is_prototype).then_some(entry.id));
        entries.push(entry);
        entries
    }

    /// What `name` means in `chunk`, where no local hides it. A program's own name hides a built-in.
    pub fn lookup(&self, name: &str, space: Space, chunk: Chunk) -> Lookup {
        self.lookup_before(name, space, (self.position(chunk), u32::MAX))
    }

    /// `end` is the position of a chunk, and the index of the first of its items that is not visible.
    pub fn lookup_before(&self, name: &str, space: Space, end: (u32, u32)) -> Lookup {
        let exact = self.exact_lookup(name, space, end);
        if matches!(exact, Lookup::Found(_)) || !self.ignores_case {
            return exact;
        }
        let folded = fold(name);
        let mut others: SmallVec<[_; 2]> =
            self.spellings.get(&folded).into_iter().flatten().chain([&folded]).collect();
        others.sort_by_key(|other| {
            self.entries(other, space).first().map(|it| (it.position, it.id.index))
        });
        others.into_iter().rev().fold(exact, |best, other| {
            match (best, self.exact_lookup(other, space, end)) {
                (Lookup::Later(_) | Lookup::Absent, Lookup::Found(global)) => Lookup::Loose(global),
                (Lookup::Absent, later) => later,
                _ => best,
            }
        })
    }

    #[inline]
    fn exact_lookup(&self, name: &str, space: Space, end: (u32, u32)) -> Lookup {
        let entries = self.entries(name, space);
        let visible =
            entries[..entries.partition_point(|it| (it.position, it.id.index) < end)].last();
        let ahead =
            entries.first().filter(|first| self.forward_calls && first.entity.ty.is_function());
        if let Some(entry) = visible.or(ahead) {
            let definition = entries.last().and_then(|last| last.definition);
            let origin = Origin::Item(definition.unwrap_or(entries[0].id));
            return Lookup::Found(Global { origin, ty: entry.entity.ty });
        }
        match (self.builtins.get(name), entries.first()) {
            (Some(&builtin), _) => Lookup::Found(builtin),
            (None, Some(first)) => Lookup::Later(first.id),
            (None, None) => Lookup::Absent,
        }
    }

    /// The first declaration of `name` that is not a prototype.
    pub fn definition(&self, name: &str) -> Option<ItemId> {
        self.entries(name, Space::Ordinary).last()?.definition
    }

    /// Every declaration of `name`, in source order.
    pub fn declarations(&self, name: &str, space: Space) -> impl Iterator<Item = ItemId> {
        self.entries(name, space).iter().map(|entry| entry.id)
    }

    /// In no particular order, and a name may occur twice.
    pub(crate) fn names(&self) -> impl Iterator<Item = &Name> {
        self.names.keys().chain(self.builtins.keys())
    }

    /// In no particular order.
    pub fn tags(&self) -> impl Iterator<Item = &Name> {
        self.tags.keys()
    }

    pub(crate) fn items_of(&self, chunk: Chunk) -> &[Item] {
        self.items.get(&chunk).map_or(&[], |items| items)
    }

    pub fn position(&self, chunk: Chunk) -> u32 {
        self.positions.get(&chunk).copied().unwrap_or(u32::MAX)
    }

    fn entries(&self, name: &str, space: Space) -> &[Entry] {
        if space == Space::Tag { &self.tags } else { &self.names }
            .get(name)
            .map_or(&[], Entries::as_slice)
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
