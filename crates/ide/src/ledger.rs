//! What is known of every chunk of a file, kept between edits: its diagnostics, and the facts that
//! it has read.
//!
//! Asking salsa for every chunk would revalidate every chunk, and that grows with the file. The
//! ledger asks only about the chunks that were edited, and those that have read a fact which the
//! index says has changed.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use sema_db::{Chunk, Effect, Order};
use sema_hir::{Fact, Readers, Space};

use crate::diagnostics::{Census, Draft, Exports, Linked, Report, exports, report};
use crate::source::Source;
use crate::{Settings, Severity};

#[derive(Default)]
pub(crate) struct Ledger(Mutex<Entries>);

#[derive(Default)]
pub(crate) struct Entries {
    /// `None` while every chunk is stale.
    stale: Option<FxHashSet<Chunk>>,
    filed: FxHashMap<Chunk, Filed>,
    readers: Readers,
    /// The chunks with a report, even one that shows nothing.
    reported: BTreeMap<Order, (Chunk, Arc<Report>)>,
    /// Those of the reports that have an error by the settings, a warning, and so on.
    errors: BTreeSet<Order>,
    warnings: BTreeSet<Order>,
    hiding_declarations: BTreeSet<Order>,
    linking: BTreeSet<Order>,
    /// Empty unless the file is PL/0.
    pub(crate) census: Census,
}

struct Filed {
    /// What the chunk's entries are kept under.
    order: Order,
    stamp: u64,
}

/// What salsa says of one chunk.
struct Findings {
    report: Option<Arc<Report>>,
    facts: Box<[Fact]>,
    exports: Option<Arc<Exports>>,
}

impl Ledger {
    pub(crate) fn invalidate(&self, effect: Effect) {
        let mut entries = self.lock();
        match effect {
            Effect::Local(chunks) => {
                entries.stale.iter_mut().for_each(|stale| stale.extend(&chunks))
            }
            Effect::Global => *entries = Entries::default(),
        }
    }

    /// Brings the entries up to date. What a cancelled call has not done stays stale.
    pub(crate) fn current(&self, source: Source<'_>) -> MutexGuard<'_, Entries> {
        let (db, layout) = (source.db, source.file.layout(source.db));
        let still_there = |stale: &Option<FxHashSet<Chunk>>| match stale {
            Some(stale) => {
                stale.iter().copied().filter(|&it| layout.order_of(it).is_some()).collect()
            }
            None => source.file.chunks(db).to_vec(),
        };
        let entries = self.lock();
        if entries.stale.as_ref().is_some_and(FxHashSet::is_empty) {
            return entries;
        }
        let edited: Vec<Chunk> = still_there(&entries.stale);
        drop(entries);
        // Otherwise the index would parse all these on one core.
        source.in_parallel(&edited, |it, chunk| sema_hir::prepare(it.db, chunk));
        let index = sema_hir::index(db, source.file);

        let mut entries = self.lock();
        let Entries { stale, readers, .. } = &mut *entries;
        if let Some((stale, changed)) = stale.as_mut().zip(index.take_changed()) {
            changed.into_iter().for_each(|fact| stale.extend(readers.of(fact)));
        }
        let asked = still_there(stale);
        drop(entries);
        let results = source.in_parallel(&asked, Findings::of);

        let mut entries = self.lock();
        let stale = entries.stale.replace(FxHashSet::default());
        // Another thread may have done the same meanwhile.
        if stale.as_ref().is_none_or(|stale| !stale.is_empty()) {
            // All leave first, since one may have the order that another had.
            for chunk in stale.into_iter().flatten() {
                entries.withdraw(chunk, layout.order_of(chunk));
            }
            entries.filed.reserve(asked.len());
            asked.into_iter().zip(results).for_each(|(chunk, it)| entries.file(source, chunk, it));
        }
        entries
    }

    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Findings {
    fn of(Source { db, .. }: Source<'_>, chunk: Chunk) -> Findings {
        let (report, mut facts) = (report(db, chunk).clone(), sema_hir::facts_read(db, chunk));
        facts.extend(report.as_ref().filter(|it| it.may_guess).map(|_| Fact::ANY_NAME));
        let exports = chunk.dialect(db).is_pl0().then(|| Arc::clone(exports(db, chunk)));
        Findings { report, facts: Readers::sorted(facts), exports }
    }
}

impl Entries {
    /// In source order.
    pub(crate) fn drafts(
        &self,
        severity: Severity,
        settings: &Settings,
    ) -> impl Iterator<Item = (Chunk, Cow<'_, Draft>)> {
        let reports =
            self.reports(if severity == Severity::Error { &self.errors } else { &self.warnings });
        let all = reports.flat_map(|(chunk, it)| it.drafts.iter().map(move |it| (chunk, it)));
        let wanted = all.filter(move |(_, draft)| draft.severity_by(settings) == Some(severity));
        wanted.map(move |(chunk, draft)| match draft.severity == severity {
            true => (chunk, Cow::Borrowed(draft)),
            false => (chunk, Cow::Owned(Draft { severity, ..draft.clone() })),
        })
    }

    /// In source order.
    pub(crate) fn linked(&self) -> impl Iterator<Item = (Chunk, &Linked)> {
        let reports = self.reports(&self.linking);
        reports.flat_map(|(chunk, report)| report.linked.iter().map(move |it| (chunk, it)))
    }

    /// The chunks that have a report, in source order.
    pub(crate) fn reported(&self) -> Vec<Chunk> {
        self.reported.values().map(|&(chunk, _)| chunk).collect()
    }

    pub(crate) fn may_hide_declarations(&self) -> bool {
        !self.hiding_declarations.is_empty()
    }

    /// Changes whenever `chunk`, or the meaning of anything that it names, may have. No number is
    /// given twice.
    pub(crate) fn stamp(&self, chunk: Chunk) -> u64 {
        self.filed.get(&chunk).map_or(0, |filed| filed.stamp)
    }

    /// The chunks that declare or use a global or a member of this `name`, in source order.
    pub(crate) fn mentioning(&mut self, source: Source<'_>, name: &str) -> Vec<Chunk> {
        let (ignores_case, mut chunks) = (source.file.dialect(source.db).is_pl0(), Vec::new());
        for space in [Space::Ordinary, Space::Tag, Space::Member] {
            chunks.extend(self.readers.of(Fact::name(name, space, ignores_case)));
        }
        chunks.sort_by_cached_key(|chunk| self.filed[chunk].order);
        chunks.dedup();
        chunks
    }

    fn reports(&self, orders: &BTreeSet<Order>) -> impl Iterator<Item = (Chunk, &Report)> {
        orders.iter().map(|order| &self.reported[order]).map(|(chunk, report)| (*chunk, &**report))
    }

    /// What is costly to take out stays if the chunk is about to be filed in the same place.
    fn withdraw(&mut self, chunk: Chunk, new_order: Option<Order>) {
        let Some(Filed { order, .. }) = self.filed.remove(&chunk) else { return };
        if self.reported.remove(&order).is_some() {
            let Entries { errors, warnings, hiding_declarations, linking, .. } = self;
            for orders in [errors, warnings, hiding_declarations, linking] {
                orders.remove(&order);
            }
        }
        if new_order != Some(order) {
            self.readers.set(chunk, Box::default());
            self.census.remove(order);
        }
    }

    fn file(&mut self, source: Source<'_>, chunk: Chunk, findings: Findings) {
        static STAMPS: AtomicU64 = AtomicU64::new(1);
        let layout = source.file.layout(source.db);
        let Some(order) = layout.order_of(chunk) else { return };
        self.filed.insert(chunk, Filed { order, stamp: STAMPS.fetch_add(1, Ordering::Relaxed) });
        self.readers.set(chunk, findings.facts);
        findings.exports.into_iter().for_each(|it| self.census.set(layout, (order, chunk), it));
        let Some(report) = findings.report else { return };
        let has = |severity| {
            let mut severities =
                report.drafts.iter().map(|it| it.severity_by(&source.document.settings));
            severities.any(|it| it == Some(severity))
        };
        self.errors.extend(has(Severity::Error).then_some(order));
        self.warnings.extend(has(Severity::Warning).then_some(order));
        self.hiding_declarations.extend(report.may_hide_declarations.then_some(order));
        self.linking.extend((!report.linked.is_empty()).then_some(order));
        self.reported.insert(order, (chunk, report));
    }
}
