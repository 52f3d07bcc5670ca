//! What is known of every chunk of a file, kept between edits: its diagnostics, and what it mentions.
//!
//! Asking salsa for every chunk would revalidate every chunk, and that grows with the file. After an
//! edit that no other chunk can see, the ledger asks about the edited chunks alone. After an
//! edit to a declaration, it also asks about those that mention its name, and those with a report,
//! whose words can depend on any name.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use sema_db::{Chunk, Effect};

use crate::diagnostics::{Census, Draft, Linked, Report, exports, report};
use crate::mentions::Mentions;
use crate::source::Source;
use crate::{Settings, Severity};

static NEXT_STAMP: AtomicU64 = AtomicU64::new(0);

#[derive(Default)]
pub(crate) struct Ledger(Mutex<Entries>);

/// Chunks are keyed by position, which only an edit that makes them all stale can change.
#[derive(Default)]
pub(crate) struct Entries {
    /// `None` while every chunk is stale.
    stale: Option<FxHashSet<Chunk>>,
    /// What some stale chunk declares may have changed.
    is_redeclared: bool,
    /// The chunks with a report, even one that shows nothing.
    reported: BTreeSet<usize>,
    /// The reports that have an error by the settings, and those that have a warning.
    errors: BTreeMap<usize, (Chunk, Arc<Report>)>,
    warnings: BTreeMap<usize, (Chunk, Arc<Report>)>,
    hiding_declarations: BTreeSet<usize>,
    linked: BTreeMap<usize, (Chunk, Vec<Linked>)>,
    mentions: Vec<Mentions>,
    declared: Vec<Mentions>,
    stamps: FxHashMap<Chunk, u64>,
    /// Empty unless the file is PL/0.
    pub(crate) census: Census,
}

impl Ledger {
    pub(crate) fn invalidate(&self, effect: Effect) {
        let mut entries = self.lock();
        entries.is_redeclared |= matches!(effect, Effect::Declarations(_));
        match effect {
            Effect::Local(chunks) | Effect::Declarations(chunks) => {
                entries.stale.iter_mut().for_each(|stale| stale.extend(&chunks))
            }
            Effect::Global => *entries = Entries::default(),
        }
    }

    /// Brings the entries up to date. A cancelled call changes nothing.
    pub(crate) fn current(&self, source: Source<'_>) -> MutexGuard<'_, Entries> {
        let (db, file) = (source.db, source.file);
        let edited = self.affected(source);
        let stale = edited.as_deref().unwrap_or_else(|| file.chunks(db));
        if edited.is_none() {
            // Workers that each waited for the index would leave its making to one core.
            source.in_parallel(stale, |it, chunk| sema_hir::prepare(it.db, chunk));
        }
        let is_pl0 = file.dialect(db).is_pl0();
        let results = source.in_parallel(stale, |Source { db, .. }, chunk| {
            let exports = is_pl0.then(|| Arc::clone(exports(db, chunk)));
            let names = (Mentions::of_chunk(db, chunk), Mentions::declared_by(db, chunk));
            (report(db, chunk).clone(), names, exports)
        });

        let mut entries = self.lock();
        entries.mentions.resize(file.chunks(db).len(), Mentions::default());
        entries.declared.resize(file.chunks(db).len(), Mentions::default());
        let first_stamp = NEXT_STAMP.fetch_add(stale.len() as u64, Ordering::Relaxed);
        entries.stamps.extend(stale.iter().copied().zip(first_stamp..));
        for (&chunk, (report, names, exports)) in stale.iter().zip(results) {
            let Some(position) = file.layout(db).position_of(chunk) else { continue };
            (entries.mentions[position], entries.declared[position]) = names;
            exports.into_iter().for_each(|it| entries.census.replace(source, position, it));
            if report.is_some() || edited.is_some() {
                entries.replace(source, position, chunk, report);
            }
        }
        (entries.stale, entries.is_redeclared) = (Some(FxHashSet::default()), false);
        entries
    }

    /// The chunks whose entries may be out of date, or `None` for all.
    fn affected(&self, source: Source<'_>) -> Option<Vec<Chunk>> {
        let (db, entries) = (source.db, self.lock());
        let mut affected = entries.stale.clone()?;
        if entries.is_redeclared {
            let before = |chunk| Some(entries.declared[source.file.layout(db).position_of(chunk)?]);
            let both = |&chunk: &Chunk| [before(chunk), Some(Mentions::declared_by(db, chunk))];
            let names = affected.iter().flat_map(both).flatten();
            let names = names.fold(Mentions::default(), Mentions::and);
            let chunks = source.file.chunks(db);
            let users = chunks.iter().zip(&entries.mentions).filter(|it| it.1.include(names));
            affected.extend(users.map(|(&chunk, _)| chunk));
            affected.extend(entries.reported.iter().map(|&position| chunks[position]));
        }
        Some(Vec::from_iter(affected))
    }

    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Entries {
    /// Changes whenever the chunk's text, tokens or origins, or the meaning of a name or member in
    /// it, may have changed. No stamp is used twice.
    pub(crate) fn stamp(&self, chunk: Chunk) -> u64 {
        self.stamps[&chunk]
    }

    /// In source order.
    pub(crate) fn drafts(
        &self,
        severity: Severity,
        settings: &Settings,
    ) -> impl Iterator<Item = (Chunk, Cow<'_, Draft>)> {
        let chunks = if severity == Severity::Error { &self.errors } else { &self.warnings };
        let all = chunks.values().flat_map(|(chunk, it)| it.drafts.iter().map(|it| (*chunk, it)));
        let wanted = all.filter(move |(_, draft)| draft.severity_by(settings) == Some(severity));
        wanted.map(move |(chunk, draft)| match draft.severity == severity {
            true => (chunk, Cow::Borrowed(draft)),
            false => (chunk, Cow::Owned(Draft { severity, ..draft.clone() })),
        })
    }

    /// In source order.
    pub(crate) fn linked(&self) -> impl Iterator<Item = (Chunk, &Linked)> {
        self.linked.values().flat_map(|(chunk, all)| all.iter().map(|linked| (*chunk, linked)))
    }

    pub(crate) fn may_hide_declarations(&self) -> bool {
        !self.hiding_declarations.is_empty()
    }

    /// The chunks that may declare or use the global `name`, in source order.
    pub(crate) fn mentioning(&self, source: Source<'_>, name: &str) -> Vec<Chunk> {
        let name = Mentions::of_name(name);
        let chunks = source.file.chunks(source.db).iter().zip(&self.mentions);
        chunks.filter(|(_, mentions)| mentions.include(name)).map(|(&chunk, _)| chunk).collect()
    }

    fn replace(
        &mut self,
        source: Source<'_>,
        position: usize,
        chunk: Chunk,
        report: Option<Arc<Report>>,
    ) {
        match report {
            Some(_) => self.reported.insert(position),
            None => self.reported.remove(&position),
        };
        for (chunks, severity) in
            [(&mut self.errors, Severity::Error), (&mut self.warnings, Severity::Warning)]
        {
            let is_that = |it: &Draft| it.severity_by(&source.document.settings) == Some(severity);
            match report.as_ref().filter(|report| report.drafts.iter().any(is_that)) {
                Some(report) => chunks.insert(position, (chunk, Arc::clone(report))),
                None => chunks.remove(&position),
            };
        }
        match report.as_ref().filter(|report| !report.linked.is_empty()) {
            Some(report) => self.linked.insert(position, (chunk, report.linked.clone())),
            None => self.linked.remove(&position),
        };
        if report.is_some_and(|report| report.may_hide_declarations) {
            self.hiding_declarations.insert(position);
        } else {
            self.hiding_declarations.remove(&position);
        }
    }
}
