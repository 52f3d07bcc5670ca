//! What the bodies of a PL/0 file tell about each other: who uses which global variable, and which
//! names the procedures keep to themselves.
//!
//! No chunk's report may depend on another's body, so the ledger keeps these facts in sorted sets,
//! and an edit replaces only those of its own chunk.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sema_db::{Chunk, Db, Layout, Order};
use sema_diagnostics::{Code, Draft, Place, wording};
use sema_hir::global_uses::{Act, Exports, uses};
use sema_hir::{ItemId, Name};

/// The order of its chunk, and its index there.
type Variable = (Order, u32);

#[derive(Default)]
pub(crate) struct Census {
    chunks: BTreeMap<Order, Counted>,
    /// With the chunk that does it.
    acts: BTreeSet<(Variable, Act, Order)>,
    never_set: BTreeSet<Variable>,
    locals: BTreeSet<(Name, Order)>,
}

/// What one chunk has put into the sets.
#[derive(PartialEq)]
struct Counted {
    chunk: Chunk,
    acts: Vec<(Variable, Act)>,
    exports: Arc<Exports>,
}

impl Census {
    pub(crate) fn set(
        &mut self,
        layout: &Layout,
        (order, chunk): (Order, Chunk),
        exports: Arc<Exports>,
    ) {
        let placed =
            |&(item, act): &(ItemId, Act)| Some(((layout.order_of(item.chunk)?, item.index), act));
        let new =
            Counted { chunk, acts: exports.acts.iter().filter_map(placed).collect(), exports };
        if self.chunks.get(&order) == Some(&new) {
            return;
        }
        self.remove(order);
        self.acts.extend(new.acts.iter().map(|&(variable, act)| (variable, act, order)));
        self.locals.extend(new.exports.locals.iter().map(|name| (name.clone(), order)));
        self.recount(&new);
        self.chunks.insert(order, new);
    }

    pub(crate) fn remove(&mut self, order: Order) {
        let Some(old) = self.chunks.remove(&order) else { return };
        old.acts.iter().for_each(|&(variable, act)| _ = self.acts.remove(&(variable, act, order)));
        old.exports.locals.iter().for_each(|name| _ = self.locals.remove(&(name.clone(), order)));
        self.recount(&old);
    }

    fn recount(&mut self, changed: &Counted) {
        for &(variable, _) in &changed.acts {
            match [Act::Declare, Act::Write].map(|act| self.first(variable, act)) {
                [Some(_), None] => self.never_set.insert(variable),
                _ => self.never_set.remove(&variable),
            };
        }
    }

    /// The first chunk that does this to `variable`.
    fn first(&self, variable: Variable, act: Act) -> Option<Order> {
        let mut all = self.acts.range((variable, act, Order::START)..=(variable, act, Order::END));
        all.next().map(|&(.., order)| order)
    }

    /// For the global variables that are never used, or read and never set.
    pub(crate) fn warnings(&self, db: &dyn Db) -> impl Iterator<Item = (Chunk, Draft)> {
        // Many variables can be first read in one long chunk.
        let mut reads = BTreeMap::new();
        self.never_set.iter().filter_map(move |&variable| {
            let item = ItemId { chunk: self.chunks[&variable.0].chunk, index: variable.1 };
            let name = &item.item(db).name;
            let Some(order) = self.first(variable, Act::Read) else {
                return Some((item.chunk, wording::unused(name, Place::Item(item))));
            };
            let reader = self.chunks[&order].chunk;
            let lowered = sema_hir::lowered(db, reader);
            let first_reads = reads.entry(order).or_insert_with(|| {
                let all: Vec<_> = uses(db, reader).collect();
                rustc_hash::FxHashMap::from_iter(
                    all.into_iter().rev().map(|(id, item, _)| (item, id)),
                )
            });
            let read = sema_hir::source_map(db, reader).exprs
                [lowered.body.references[*first_reads.get(&item)?].expr];
            Some((reader, wording::never_set(name, Place::Item(item), read)))
        })
    }

    /// Says more than `draft` if it is about a name that another procedure has to itself.
    pub(crate) fn explain(&self, db: &dyn Db, chunk: Chunk, draft: &Draft) -> Option<Draft> {
        let (Code::UndeclaredName, Place::Here(used), []) =
            (draft.code, draft.place, &draft.related[..])
        else {
            return None;
        };
        let name = Name::new(&chunk.code(db)[used]);
        let (_, order) =
            self.locals.range((name.clone(), Order::START)..=(name.clone(), Order::END)).next()?;
        let home = self.chunks[order].chunk;
        let body = sema_hir::body(db, home);
        let mut locals = sema_hir::scopes(db, home).scopes.values().flat_map(|it| &it.decls);
        let &decl = locals.find(|&&decl| body.name_of(decl) == name)?;
        Some(wording::out_of_reach(db, used, home, decl))
    }
}
