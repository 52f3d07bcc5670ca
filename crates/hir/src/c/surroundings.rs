//! The rest of the file, for a query that comes after inference. It lists the facts that it is asked.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use sema_db::{Chunk, Db};
use sema_target::Target;

use super::environment::InDatabase;
use super::layout::{LayoutError, measure};
use super::{Outside, Record};
use crate::facts::Aspect;
use crate::{Fact, Home, Name, Type};

pub struct Surroundings<'db> {
    outside: InDatabase<'db>,
    pub target: &'db Target,
    records: RefCell<FxHashMap<Type, Option<Arc<Record>>>>,
    facts: RefCell<Vec<Fact>>,
}

impl<'db> Surroundings<'db> {
    pub fn new(db: &'db dyn Db, chunk: Chunk) -> Self {
        let (outside, target) = (InDatabase { db, chunk }, super::target_of(db, chunk));
        Surroundings { outside, target, records: RefCell::default(), facts: RefCell::default() }
    }

    /// In bytes. `None` for a type that has no constant size.
    #[inline]
    pub fn size_of(&self, ty: Type) -> Option<u64> {
        let of_record = |ty| self.record(ty).and_then(|it| it.layout).ok_or(LayoutError::Unknown);
        measure(ty, self.target, of_record).ok().map(|layout| layout.size)
    }

    /// Only for a structure that the chunk initialises, and so already depends on all of.
    pub fn initialized_record(&self, ty: Type) -> Option<Arc<Record>> {
        self.record(ty)
    }

    /// Those that the answers depend on.
    pub fn into_facts(self) -> Vec<Fact> {
        self.facts.into_inner()
    }

    /// In a file that is read once: those of the structures that were asked about since the last call.
    pub fn take_tags(&self) -> Vec<Name> {
        let InDatabase { db, chunk } = self.outside;
        if self.records.borrow().is_empty() || !chunk.file(db).language(db).is_read_once {
            return Vec::new();
        }
        let tags = self.records.take().into_keys().filter_map(Type::tag);
        let outer = tags.filter(|it| !it.name.is_empty() && !matches!(it.home, Home::Body(..)));
        let mut names = Vec::from_iter(outer.map(|tag| tag.name));
        names.sort();
        names
    }

    fn record(&self, ty: Type) -> Option<Arc<Record>> {
        let (InDatabase { db, chunk }, ty) = (&self.outside, ty.bare());
        let find = || {
            let aspects = [Aspect::Presence, Aspect::Shape];
            self.facts.borrow_mut().extend(aspects.map(|aspect| Fact::record(ty, aspect)));
            let own = crate::infer(*db, *chunk).records().iter().find(|it| it.0 == ty);
            own.map(|it| Arc::clone(&it.2)).or_else(|| self.outside.record(ty))
        };
        self.records.borrow_mut().entry(ty).or_insert_with(find).clone()
    }
}
