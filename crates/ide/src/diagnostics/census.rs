//! What the bodies of a PL/0 file tell about each other: who uses which global variable, and which
//! names the procedures keep to themselves.
//!
//! No chunk's report may depend on another's body, so the ledger keeps these facts in sorted sets,
//! and an edit replaces only those of its own chunk.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sema_db::{Chunk, Db, Layout, Order};
use sema_hir::{Global, ItemId, ItemKind, Name, Origin, ReferenceId, Resolution, Resolver, Usage};

use super::{Code, Draft, Place, wording};
use crate::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Act {
    Declare,
    Write,
    Read,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Exports {
    acts: Vec<(ItemId, Act)>,
    locals: Vec<Name>,
}

#[salsa::tracked]
pub(crate) fn exports(db: &dyn Db, chunk: Chunk) -> Arc<Exports> {
    let (body, scopes) = (sema_hir::body(db, chunk), sema_hir::scopes(db, chunk));
    let items = sema_hir::items(db, chunk).iter().zip(0..);
    let variables = items.filter(|(item, _)| item.kind == ItemKind::Variable);
    let declared = variables.map(|(_, index)| (ItemId { chunk, index }, Act::Declare));
    let mut seen = rustc_hash::FxHashSet::default();
    let used = uses(db, chunk).map(|(_, variable, act)| (variable, act));
    let locals = scopes.scopes.values().flat_map(|scope| &scope.decls);
    Arc::new(Exports {
        acts: declared
            .chain(used.filter(|&(variable, act)| seen.insert((variable, act as u8))))
            .collect(),
        locals: locals.map(|&decl| Name::new(body.name_of(decl))).collect(),
    })
}

fn uses(db: &dyn Db, chunk: Chunk) -> impl Iterator<Item = (ReferenceId, ItemId, Act)> {
    let resolver = Resolver::new(db, chunk);
    sema_hir::body(db, chunk).references.iter().filter_map(move |(id, reference)| {
        let Resolution::Global(Global { origin: Origin::Item(item), ty }) = resolver.resolve(id)
        else {
            return None;
        };
        let act = if reference.usage == Usage::Write { Act::Write } else { Act::Read };
        (ty == sema_hir::Type::pl0().integer).then_some((id, item, act))
    })
}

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
    pub(super) fn warnings(&self, source: Source<'_>) -> impl Iterator<Item = (Chunk, Draft)> {
        let db = source.db;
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
            Some((
                reader,
                wording::never_set(name, Place::Item(item), read, source.file.dialect(db)),
            ))
        })
    }

    /// Says more than `draft` if it is about a name that another procedure has to itself.
    pub(super) fn explain(&self, source: Source<'_>, chunk: Chunk, draft: &Draft) -> Option<Draft> {
        let (Code::UndeclaredName, Place::Here(used), []) =
            (draft.code, draft.place, &draft.related[..])
        else {
            return None;
        };
        let name = Name::new(&chunk.code(source.db)[used]);
        let (_, order) =
            self.locals.range((name.clone(), Order::START)..=(name.clone(), Order::END)).next()?;
        let home = self.chunks[order].chunk;
        let body = sema_hir::body(source.db, home);
        let mut locals = sema_hir::scopes(source.db, home).scopes.values().flat_map(|it| &it.decls);
        let &decl = locals.find(|&&decl| body.name_of(decl) == name)?;
        Some(wording::out_of_reach(source.db, used, home, decl))
    }
}
