//! What is known of every chunk of a file, and the diagnostics that follow for the whole.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, btree_set};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::{FxHashMap, FxHashSet};
use sema_db::{Chunk, Db, File, Layout, Order};
use sema_diagnostics::{Draft, Levels, Report, Severity, report, wording};
use sema_flow::Summaries;
use sema_hir::global_uses::{Exports, exports};
use sema_hir::statics::{StaticUses, static_uses};
use sema_hir::{EntryProblem, Fact, Readers, Space};

use crate::census::Census;
use crate::statics::Statics;

pub struct Entries {
    file: File,
    levels: Levels,
    /// `None` while every chunk is stale.
    pub(crate) stale: Option<FxHashSet<Chunk>>,
    filed: FxHashMap<Chunk, Filed>,
    pub(crate) readers: Readers,
    /// The chunks with a report, even one that shows nothing.
    reported: BTreeMap<Order, (Chunk, Arc<Report>)>,
    /// Those of the reports that have an error by the settings, a warning, or text so broken
    /// that it may declare more than it seems to.
    errors: BTreeSet<Order>,
    warnings: BTreeSet<Order>,
    hiding_declarations: BTreeSet<Order>,
    /// The chunks that declare something with linkage inside a block.
    linking: BTreeMap<Order, Chunk>,
    /// Empty unless the file is PL/0.
    census: Census,
    statics: Statics,
}

struct Filed {
    /// What the chunk's entries are kept under.
    order: Order,
    stamp: u64,
    summaries: Option<Summaries>,
}

/// What salsa says of one chunk.
pub(crate) struct Findings {
    is_linking: bool,
    report: Option<Arc<Report>>,
    facts: Box<[Fact]>,
    exports: Option<Arc<Exports>>,
    statics: StaticUses,
    summaries: Option<Summaries>,
}

impl Findings {
    /// Whether they matter to nothing but a later edit.
    pub(crate) fn is_blank(&self) -> bool {
        !self.is_linking
            && self.report.is_none()
            && self.exports.is_none()
            && self.statics == StaticUses::default()
    }

    /// What only an edit needs is left out of a file that `is_final`.
    pub(crate) fn of(db: &dyn Db, chunk: Chunk, is_final: bool) -> Findings {
        let report = report(db, chunk).clone();
        let exports = chunk.dialect(db).has.global_lints.then(|| Arc::clone(exports(db, chunk)));
        let is_linking = !sema_hir::infer(db, chunk).linked().is_empty();
        let (mut facts, mut summaries) = (Vec::new(), None);
        if is_final {
            sema_flow::memoize_lack_of_summary(db, chunk);
        } else {
            (facts, summaries) = (sema_hir::facts_read(db, chunk), Summaries::of(db, chunk));
            facts.extend(report.as_ref().filter(|it| it.may_guess).map(|_| Fact::ANY_NAME));
            if !report.as_ref().is_some_and(|it| it.is_broken) {
                facts.extend(&sema_flow::findings(db, chunk).facts);
            }
        }
        let statics = static_uses(db, chunk);
        Findings { is_linking, report, facts: Readers::sorted(facts), exports, statics, summaries }
    }
}

impl Entries {
    pub(crate) fn new(file: File, levels: Levels) -> Entries {
        let (filed, readers, reported, linking, census, statics) = Default::default();
        let [errors, warnings, hiding_declarations] = Default::default();
        Entries {
            file,
            levels,
            stale: None,
            filed,
            readers,
            reported,
            errors,
            warnings,
            hiding_declarations,
            linking,
            census,
            statics,
        }
    }

    /// At most `limit` of all the file's, errors first, each with the chunk that its place is in.
    pub fn drafts(&self, db: &dyn Db, limit: usize) -> Vec<(Chunk, Cow<'_, Draft>)> {
        self.drafts_among(db, limit, Order::START..=Order::END)
    }

    /// The stretch of the file around `centre` in which about `count` chunks have warnings. None if that
    /// would leave out none.
    pub fn neighbourhood(&self, centre: Order, count: usize) -> Option<RangeInclusive<Order>> {
        let first = self.warnings.range(..centre).nth_back(count / 2).copied();
        let last = self.warnings.range(centre..).nth(count / 2).copied();
        (self.warnings.len() > 2 * count)
            .then(|| first.unwrap_or(Order::START)..=last.unwrap_or(Order::END))
    }

    /// Like [`drafts`](Self::drafts), but of the chunks' own warnings it has only those in `stretch`.
    pub fn drafts_among(
        &self,
        db: &dyn Db,
        limit: usize,
        stretch: RangeInclusive<Order>,
    ) -> Vec<(Chunk, Cow<'_, Draft>)> {
        let of_file = self.of_file(db, limit);
        let with = |severity| {
            let of_file = of_file.iter().filter(move |(_, draft)| draft.severity == severity);
            let orders = if severity == Severity::Error {
                self.errors.range(..)
            } else {
                self.warnings.range(stretch.clone())
            };
            self.of_chunks(db, orders, severity)
                .chain(of_file.map(|(chunk, it)| (*chunk, Cow::Owned(it.clone()))))
        };
        let explained = |(chunk, draft): (Chunk, _)| {
            (chunk, self.census.explain(db, chunk, Cow::as_ref(&draft)).map_or(draft, Cow::Owned))
        };
        with(Severity::Error).chain(with(Severity::Warning)).take(limit).map(explained).collect()
    }

    /// Those that the chunk's own report has.
    pub fn drafts_of(&self, db: &dyn Db, chunk: Chunk) -> Vec<Draft> {
        let report = self.filed.get(&chunk).and_then(|filed| self.reported.get(&filed.order));
        let drafts = report.into_iter().flat_map(|(_, report)| &report.drafts);
        let drafts = drafts.filter(|draft| draft.stands_in(db, chunk));
        let explained =
            drafts.map(|it| self.census.explain(db, chunk, it).unwrap_or_else(|| it.clone()));
        explained.filter_map(|draft| draft.at_level(&self.levels)).collect()
    }

    /// What no one chunk can tell.
    fn of_file(&self, db: &dyn Db, limit: usize) -> Vec<(Chunk, Draft)> {
        let at_level =
            |(chunk, draft): (Chunk, Draft)| Some((chunk, draft.at_level(&self.levels)?));
        let has_errors =
            self.of_chunks(db, self.errors.range(..), Severity::Error).next().is_some();
        // Text that does not parse may well hide the `main` that seems to be missing.
        let is_certain = |problem: &EntryProblem| match problem {
            EntryProblem::Misplaced { .. } => true,
            _ => self.hiding_declarations.is_empty() && !(has_errors && problem.is_lack_of_text()),
        };
        let entry = sema_hir::entry_problem(db, self.file).filter(is_certain);
        let entry = entry.and_then(|problem| at_level(wording::entry(db, self.file, problem)));
        // Any error may be the very place where a variable was meant to be set.
        let is_valid = !has_errors && entry.is_none();
        let of_globals =
            is_valid.then(|| self.census.warnings(db).chain(self.statics.warnings(db)));
        // The flow of the main statement may have found the same.
        let is_new = |(chunk, draft): &(Chunk, Draft)| {
            let report = self.filed.get(chunk).and_then(|filed| self.reported.get(&filed.order));
            report.is_none_or(|(_, it)| {
                it.drafts.iter().take(limit).all(|it| it.place != draft.place)
            })
        };
        let of_globals = of_globals.into_iter().flatten().filter(is_new);
        let conflicts = sema_hir::linkage_conflicts(db, self.linking.values().copied());
        let conflicts = conflicts.into_iter().map(|conflict| wording::conflict(db, conflict));
        entry
            .into_iter()
            .chain(conflicts)
            .chain(of_globals.filter_map(at_level).take(limit))
            .collect()
    }

    /// In source order.
    fn of_chunks<'a>(
        &'a self,
        db: &dyn Db,
        orders: btree_set::Range<'_, Order>,
        severity: Severity,
    ) -> impl Iterator<Item = (Chunk, Cow<'a, Draft>)> {
        let reports = orders.map(|order| &self.reported[order]).map(|(chunk, it)| (*chunk, &**it));
        let all = reports.flat_map(|(chunk, it)| it.drafts.iter().map(move |it| (chunk, it)));
        let is_valid = self.errors.is_empty() || severity == Severity::Error;
        let all = all.filter(move |(chunk, draft)| {
            draft.stands_in(db, *chunk) && (is_valid || !draft.needs_valid_file)
        });
        let wanted =
            all.filter(move |(_, draft)| draft.severity_by(&self.levels) == Some(severity));
        wanted.map(move |(chunk, draft)| match draft.severity == severity {
            true => (chunk, Cow::Borrowed(draft)),
            false => (chunk, Cow::Owned(Draft { severity, ..draft.clone() })),
        })
    }

    /// The chunks that have a report, in source order.
    pub fn reported(&self) -> Vec<Chunk> {
        self.reported.values().map(|&(chunk, _)| chunk).collect()
    }

    /// Changes whenever `chunk`, or the meaning of anything that it names, may have. No number is
    /// given twice.
    pub fn stamp(&self, chunk: Chunk) -> u64 {
        self.filed.get(&chunk).map_or(0, |filed| filed.stamp)
    }

    /// The chunks that declare or use a global or a member of this `name`, in source order.
    pub fn mentioning(&mut self, db: &dyn Db, name: &str) -> Vec<Chunk> {
        let (ignores_case, mut chunks) = (self.file.dialect(db).has.loose_case, Vec::new());
        for space in [Space::Ordinary, Space::Tag, Space::Member] {
            chunks.extend(self.readers.of(Fact::name(name, space, ignores_case)));
        }
        chunks.sort_by_cached_key(|chunk| self.filed[chunk].order);
        chunks.dedup();
        chunks
    }

    /// The chunks that name a function of `chunk` whose summary is not what is filed.
    pub(crate) fn callers_to_ask(
        &mut self,
        db: &dyn Db,
        chunk: Chunk,
        findings: &Findings,
    ) -> Vec<Chunk> {
        let Some(filed) = self.filed.get(&chunk).filter(|it| it.summaries != findings.summaries)
        else {
            return Vec::new();
        };
        let ignores_case = self.file.dialect(db).has.loose_case;
        let names = filed.summaries.iter().chain(&findings.summaries).flat_map(Summaries::names);
        let facts = Readers::sorted(
            names.map(|name| Fact::name(name, Space::Ordinary, ignores_case)).collect(),
        );
        let mut callers = Vec::new();
        facts.into_iter().for_each(|fact| callers.extend(self.readers.of(fact)));
        callers
    }

    /// What is costly to take out stays if the chunk is about to be filed in the same place.
    pub(crate) fn withdraw(&mut self, chunk: Chunk, new_order: Option<Order>) {
        let Some(Filed { order, .. }) = self.filed.remove(&chunk) else { return };
        self.reported.remove(&order);
        self.linking.remove(&order);
        for orders in [&mut self.errors, &mut self.warnings, &mut self.hiding_declarations] {
            orders.remove(&order);
        }
        if new_order != Some(order) {
            self.readers.set(chunk, Box::default());
            self.census.remove(order);
            self.statics.remove(chunk);
        }
    }

    pub(crate) fn insert(&mut self, layout: &Layout, chunk: Chunk, findings: Findings) {
        static STAMPS: AtomicU64 = AtomicU64::new(1);
        let Some(order) = layout.order_of(chunk) else { return };
        let (stamp, summaries) = (STAMPS.fetch_add(1, Ordering::Relaxed), findings.summaries);
        self.filed.insert(chunk, Filed { order, stamp, summaries });
        self.statics.set((order, chunk), findings.statics);
        self.readers.set(chunk, findings.facts);
        findings.exports.into_iter().for_each(|it| self.census.set(layout, (order, chunk), it));
        self.linking.extend(findings.is_linking.then_some((order, chunk)));
        let Some(report) = findings.report else { return };
        let has = |severity| {
            let mut severities = report.drafts.iter().map(|it| it.severity_by(&self.levels));
            severities.any(|it| it == Some(severity))
        };
        self.errors.extend(has(Severity::Error).then_some(order));
        self.warnings.extend(has(Severity::Warning).then_some(order));
        self.hiding_declarations.extend(report.may_hide_declarations.then_some(order));
        self.reported.insert(order, (chunk, report));
    }
}
