//! Reading the database on several threads, and stopping that. Work stops by unwinding, as salsa's does.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use crate::{Chunk, Database, Db};

/// Waking another thread costs more than this many small functions.
const BATCH: usize = 64;

/// Cancels one snapshot and its clones, and no other.
#[derive(Clone, Debug, Default)]
pub struct Canceller(Arc<AtomicBool>);

/// One thread's handle on a snapshot.
#[derive(Clone, Copy)]
pub struct Worker<'a> {
    pub db: &'a Database,
    pub canceller: &'a Canceller,
}

struct Stopped;

/// Ends the work in progress as if it was cancelled.
pub fn stop() -> ! {
    resume_unwind(Box::new(Stopped))
}

pub(crate) fn unless_stopped<T>(work: impl FnOnce() -> T) -> Option<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(answer) => Some(answer),
        Err(payload) if payload.is::<Stopped>() || payload.is::<salsa::Cancelled>() => None,
        Err(payload) => resume_unwind(payload),
    }
}

impl Canceller {
    /// Makes the question in progress, and every later one, return `Error::Cancelled`.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[doc(hidden)]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// None if the work is cancelled.
    #[doc(hidden)]
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        if self.is_cancelled() { None } else { unless_stopped(work) }
    }

    #[doc(hidden)]
    pub fn stop_if_cancelled(&self) {
        if self.is_cancelled() {
            stop();
        }
    }
}

impl Worker<'_> {
    /// None if the work is cancelled, or a write is waiting.
    pub fn run<T>(self, work: impl FnOnce() -> T) -> Option<T> {
        unless_stopped(|| {
            self.stop_if_cancelled();
            work()
        })
    }

    pub fn stop_if_cancelled(self) {
        self.db.unwind_if_revision_cancelled();
        self.canceller.stop_if_cancelled();
    }

    /// Runs `serial`, and gives `spare` as many of `chunks` as another thread can do meanwhile.
    pub fn while_waiting_for(
        self,
        serial: impl FnOnce(Worker<'_>) + Send,
        chunks: &[Chunk],
        spare: impl Fn(Worker<'_>, Chunk) + Sync,
    ) {
        if chunks.len() <= BATCH || self.db.is_serial {
            return serial(self);
        }
        let (canceller, done, spare) = (self.canceller, &Canceller::default(), &spare);
        let (own_db, other_db) = (self.db.clone(), self.db.clone());
        let run_serial = move || {
            serial(Worker { db: &own_db, canceller });
            done.cancel();
        };
        rayon::join(run_serial, move || {
            let worker = Worker { db: &other_db, canceller };
            for &chunk in chunks.iter().take_while(|_| !done.is_cancelled()) {
                worker.stop_if_cancelled();
                spare(worker, chunk);
            }
        });
    }

    /// Maps `chunks`, or things that are in chunks, in order and on all the threads of the current pool.
    pub fn in_parallel<C: Copy + Sync, T: Send>(
        self,
        chunks: &[C],
        work: impl Fn(Worker<'_>, C) -> T + Sync,
    ) -> Vec<T> {
        let canceller = self.canceller;
        let work = |db: &Database, chunk| {
            let worker = Worker { db, canceller };
            worker.stop_if_cancelled();
            work(worker, chunk)
        };
        if chunks.len() <= BATCH || self.db.is_serial {
            return chunks.iter().map(|&chunk| work(self.db, chunk)).collect();
        }
        // Batches are handed out in order, so the functions that a chunk calls are mostly done.
        let batches = chunks.chunks(BATCH / 2).enumerate().par_bridge();
        let map = |db: &mut Database, (number, batch): (usize, &[C])| {
            (number, Vec::from_iter(batch.iter().map(|&chunk| work(db, chunk))))
        };
        let mut done: Vec<_> = batches.map_with(self.db.clone(), map).collect();
        done.sort_unstable_by_key(|&(number, _)| number);
        let mut all = Vec::with_capacity(chunks.len());
        done.into_iter().for_each(|(_, batch)| all.extend(batch));
        all
    }
}
