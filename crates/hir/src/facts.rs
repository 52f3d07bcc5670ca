//! What a chunk can know of the rest of its file, and the reverse index from that to the chunks.
//!
//! Salsa knows what a query has read, but not who has read a value. To ask only about the chunks that
//! an edit concerns, each lists the facts that it read, absent ones too.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};
use sema_db::{Chunk, Db};

use crate::spelling::fold;
use crate::{Space, Type};

/// Something of the file scope that can change. It is a hash of 64 bits, and a collision would only
/// have one chunk too many asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact(u64);

/// What is asked of a structure or union. Most functions only name a few members, so that a new one
/// does not concern them.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Aspect<'a> {
    /// Whether it is defined, and where. Whoever asks anything asks this too.
    Presence,
    /// Its size and alignment, and the properties that it has as a whole.
    Shape,
    /// The type and width of one member.
    Member(&'a str),
    /// Every member, with its offset.
    Contents,
}

impl Fact {
    /// Any declaration at all, as a guess at a misspelt name depends on.
    pub const ANY_NAME: Fact = Fact(0);

    /// The declarations of `name`.
    pub fn name(name: &str, space: Space, ignores_case: bool) -> Fact {
        if ignores_case { Fact::of((fold(name).as_str(), space)) } else { Fact::of((name, space)) }
    }

    pub(crate) fn record(ty: Type, aspect: Aspect<'_>) -> Fact {
        Fact::of((ty, aspect))
    }

    fn of(key: impl Hash) -> Fact {
        Fact(FxBuildHasher.hash_one(key))
    }
}

/// All that the meaning of `chunk` depends on outside itself, and the names of members in it.
pub fn facts_read(db: &dyn Db, chunk: Chunk) -> Vec<Fact> {
    let (body, scopes) = (crate::body(db, chunk), crate::scopes(db, chunk));
    let ignores_case = chunk.dialect(db).has.loose_case;
    let free = scopes.free_names.iter().map(|free| free.name);
    let declared = body.items.iter().filter_map(|&item| body.decls[item].name);
    let members =
        body.names.iter().map(|(id, _)| id).filter(|&id| body.spaces[id] == Space::Member);
    let names = free.chain(declared).chain(members);
    let mut facts =
        Vec::from_iter(names.map(|id| Fact::name(&body.names[id], body.spaces[id], ignores_case)));
    facts.extend(crate::infer(db, chunk).c.iter().flat_map(|findings| &findings.facts));
    if !chunk.dialect(db).has.linkage {
        // Broken text can declare other names in the interface than in the body.
        let items = crate::items(db, chunk).iter();
        facts.extend(items.map(|it| Fact::name(&it.name, it.space(), ignores_case)));
    }
    facts
}

/// Which chunks read which facts.
#[derive(Debug, Default)]
pub struct Readers {
    /// Sorted.
    facts: FxHashMap<Chunk, Box<[Fact]>>,
    /// Made at the first question, which a check from the command line never asks.
    reverse: Option<BTreeSet<(Fact, u64)>>,
}

impl Readers {
    /// In the form that [`set`](Self::set) takes.
    pub fn sorted(mut facts: Vec<Fact>) -> Box<[Fact]> {
        facts.sort_unstable();
        facts.dedup();
        facts.as_slice().into()
    }

    pub fn set(&mut self, chunk: Chunk, new: Box<[Fact]>) {
        let old = self.facts.remove(&chunk).unwrap_or_default();
        if let Some(reverse) = &mut self.reverse {
            for &fact in old.iter().filter(|fact| new.binary_search(fact).is_err()) {
                reverse.remove(&(fact, chunk.number()));
            }
            let added = new.iter().filter(|fact| old.binary_search(fact).is_err());
            reverse.extend(added.map(|&fact| (fact, chunk.number())));
        }
        if !new.is_empty() {
            self.facts.insert(chunk, new);
        }
    }

    /// In no particular order.
    pub fn of(&mut self, fact: Fact) -> impl Iterator<Item = Chunk> {
        let reverse = self.reverse.get_or_insert_with(|| {
            let lists = self.facts.iter();
            lists.flat_map(|(chunk, all)| all.iter().map(|&fact| (fact, chunk.number()))).collect()
        });
        reverse.range((fact, 0)..=(fact, u64::MAX)).map(|&(_, number)| Chunk::numbered(number))
    }
}
