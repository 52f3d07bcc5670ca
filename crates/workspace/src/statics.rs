//! Which `static` functions and variables of a file nothing uses. That depends on every body, so the
//! ledger counts the users of each, and an edit replaces only those of its own chunk.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use sema_db::{Chunk, Db, Order};
use sema_diagnostics::{Draft, wording};
use sema_hir::statics::StaticUses;
use sema_hir::{DeclId, Name};

#[derive(Default)]
pub(crate) struct Statics {
    chunks: FxHashMap<Chunk, (Order, StaticUses)>,
    names: FxHashMap<Name, Counted>,
    unused: BTreeSet<(Order, u64, DeclId)>,
}

#[derive(Default)]
struct Counted {
    users: usize,
    /// Each with the number of its chunk.
    definitions: Vec<(Order, u64, DeclId)>,
}

impl Statics {
    pub(crate) fn set(&mut self, (order, chunk): (Order, Chunk), uses: StaticUses) {
        if self.chunks.get(&chunk).is_some_and(|known| known.0 == order && known.1 == uses) {
            return;
        }
        self.remove(chunk);
        for (name, decl) in &uses.defined {
            self.change(name, |it| it.definitions.push((order, chunk.number(), *decl)));
        }
        uses.used.iter().for_each(|name| self.change(name, |it| it.users += 1));
        if uses != StaticUses::default() {
            self.chunks.insert(chunk, (order, uses));
        }
    }

    pub(crate) fn remove(&mut self, chunk: Chunk) {
        let Some((_, uses)) = self.chunks.remove(&chunk) else { return };
        for (name, _) in &uses.defined {
            self.change(name, |it| it.definitions.retain(|it| it.1 != chunk.number()));
        }
        uses.used.iter().for_each(|name| self.change(name, |it| it.users -= 1));
    }

    fn change(&mut self, name: &Name, change: impl FnOnce(&mut Counted)) {
        let counted = self.names.entry(name.clone()).or_default();
        let unused = |it: &Counted| it.definitions.iter().copied().min().filter(|_| it.users == 0);
        unused(counted).into_iter().for_each(|old| _ = self.unused.remove(&old));
        change(counted);
        self.unused.extend(unused(counted));
        if counted.users == 0 && counted.definitions.is_empty() {
            self.names.remove(name);
        }
    }

    pub(crate) fn warnings(&self, db: &dyn Db) -> impl Iterator<Item = (Chunk, Draft)> {
        self.unused.iter().filter_map(move |&(_, number, decl)| {
            let chunk = Chunk::numbered(number);
            Some((chunk, wording::unused_static(db, chunk, decl)?))
        })
    }
}
