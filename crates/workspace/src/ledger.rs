//! Which chunks to ask about after an edit.
//!
//! Asking salsa for every chunk would revalidate every chunk, and that grows with the file. The
//! ledger asks only about the chunks that were edited, and those that have read a fact which the
//! index says has changed, or that call a function whose summary has.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;
use sema_db::{Chunk, File, Worker};
use sema_diagnostics::Levels;

use crate::entries::{Entries, Findings};

/// Of one file, under one set of rules.
pub struct Ledger {
    file: File,
    /// The file is never edited.
    is_final: bool,
    entries: Mutex<Entries>,
}

impl Ledger {
    /// Every chunk is stale.
    pub fn new(file: File, levels: Levels) -> Ledger {
        Ledger { file, is_final: false, entries: Mutex::new(Entries::new(file, levels)) }
    }

    /// For a file that is never edited. With `only`, its other chunks are known to have no diagnostic.
    pub fn of_final(file: File, levels: Levels, only: Option<&[Chunk]>) -> Ledger {
        let ledger = Ledger { is_final: true, ..Ledger::new(file, levels) };
        ledger.lock().stale = only.map(|chunks| chunks.iter().copied().collect());
        ledger
    }

    pub fn is_final(&self) -> bool {
        self.is_final
    }

    /// For the chunks that an edit has changed, added or removed.
    pub fn invalidate(&self, chunks: &[Chunk]) {
        self.lock().stale.iter_mut().for_each(|stale| stale.extend(chunks));
    }

    /// Brings the entries up to date. What a cancelled call has not done stays stale.
    pub fn current(&self, worker: Worker<'_>) -> MutexGuard<'_, Entries> {
        let (db, layout) = (worker.db, self.file.layout(worker.db));
        let still_there = |stale: &Option<FxHashSet<Chunk>>| match stale {
            Some(stale) => {
                stale.iter().copied().filter(|&it| layout.order_of(it).is_some()).collect()
            }
            None => self.file.chunks(db).to_vec(),
        };
        let entries = self.lock();
        if entries.stale.as_ref().is_some_and(FxHashSet::is_empty) {
            return entries;
        }
        let edited: Vec<Chunk> = still_there(&entries.stale);
        drop(entries);
        // Otherwise the index would parse all these on one core.
        worker.in_parallel(&edited, |it, chunk| sema_hir::prepare(it.db, chunk));
        // The index is made on one core, so the others make a start on the bodies.
        let file = self.file;
        let make_index = |worker: Worker<'_>| _ = sema_hir::index(worker.db, file);
        worker
            .while_waiting_for(make_index, &edited, |it, chunk| _ = sema_hir::scopes(it.db, chunk));
        let index = sema_hir::index(db, file);

        let mut entries = self.lock();
        let Entries { stale, readers, .. } = &mut *entries;
        if let Some((stale, changed)) = stale.as_mut().zip(index.take_changed()) {
            changed.into_iter().for_each(|fact| stale.extend(readers.of(fact)));
        }
        let mut asked = still_there(stale);
        drop(entries);
        let findings = |it: Worker<'_>, chunk| {
            let findings = Findings::of(it.db, chunk, self.is_final);
            (!(self.is_final && findings.is_blank())).then(|| Box::new(findings))
        };
        let (mut results, mut done) = (worker.in_parallel(&asked, findings), 0);

        // A caller's own summary may change in turn, but no third.
        while done < asked.len() {
            let (mut entries, mut callers) = (self.lock(), FxHashSet::default());
            for (&chunk, findings) in asked.iter().zip(&results).skip(done) {
                let Some(findings) = findings else { continue };
                callers.extend(entries.callers_to_ask(db, chunk, findings));
            }
            entries.stale.iter_mut().for_each(|stale| stale.extend(&callers));
            drop(entries);
            if !callers.is_empty() {
                asked.iter().for_each(|chunk| _ = callers.remove(chunk));
            }
            let callers = still_there(&Some(callers));
            results.extend(worker.in_parallel(&callers, findings));
            done = asked.len();
            asked.extend(callers);
        }

        let mut entries = self.lock();
        let stale = entries.stale.replace(FxHashSet::default());
        // Another thread may have done the same meanwhile.
        if stale.as_ref().is_none_or(|stale| !stale.is_empty()) {
            // All leave first, since one may have the order that another had.
            for chunk in stale.into_iter().flatten() {
                entries.withdraw(chunk, layout.order_of(chunk));
            }
            for (chunk, findings) in asked.into_iter().zip(results) {
                findings.into_iter().for_each(|it| entries.insert(layout, chunk, *it));
            }
        }
        entries
    }

    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
