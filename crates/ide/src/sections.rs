//! Answers about a whole file that are kept in sections, one for each chunk.
//!
//! Nothing in a section says where it is, so an edit replaces only the sections that it affects.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use sema_db::{Chunk, LineColumn};

use crate::source::Source;
use crate::{ColumnUnit, Position, TextRange};

/// The part of an answer that one top-level item gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section<T> {
    /// Its text in the file.
    pub range: TextRange,
    /// Where that starts.
    pub start: Position,
    /// Never empty. Their ranges count from the start of the section.
    ///
    /// A section that an edit leaves alone keeps this allocation, and one whose text changes never
    /// does. What you derive from a section can therefore be kept under [`Arc::ptr_eq`].
    pub items: Arc<[T]>,
}

impl Source<'_> {
    /// `items` has one entry for each chunk of the file.
    pub(crate) fn sections<T>(self, items: Vec<Arc<[T]>>, unit: ColumnUnit) -> Vec<Section<T>> {
        let places = self.file.chunk_places(self.db, unit.to_db());
        let section = |((range, LineColumn { line, column }), items)| Section {
            range,
            start: Position { line, column },
            items,
        };
        places.zip(items).filter(|(_, items)| !items.is_empty()).map(section).collect()
    }
}

/// A value for each chunk, kept for as long as the chunk's stamp in the ledger stays the same.
///
/// A query would do for one chunk. For all, salsa would resolve the names of each again whenever a
/// declaration changes.
pub(crate) struct ChunkCache<T>(Mutex<FxHashMap<Chunk, Stamped<T>>>);

struct Stamped<T> {
    stamp: u64,
    value: T,
}

impl<T> Default for ChunkCache<T> {
    fn default() -> Self {
        ChunkCache(Mutex::default())
    }
}

impl<T: Clone + Send> ChunkCache<T> {
    /// The value of every chunk, in source order. `still_holds` checks whatever a value depends on
    /// that no stamp covers. A cancelled call keeps the values that it has computed.
    pub(crate) fn current(
        &self,
        source: Source<'_>,
        still_holds: impl Fn(Chunk, &T) -> bool,
        compute: impl Fn(Source<'_>, Chunk) -> T + Sync,
    ) -> Vec<T> {
        let chunks = source.file.chunks(source.db);
        let stamps: Vec<u64> = {
            let ledger = source.ledger();
            chunks.iter().map(|&chunk| ledger.stamp(chunk)).collect()
        };
        let (mut values, mut stale) = (Vec::with_capacity(chunks.len()), Vec::new());
        let mut stale_stamps = FxHashMap::default();
        let mut known = self.lock();
        for (&chunk, stamp) in chunks.iter().zip(stamps) {
            let kept = known.get(&chunk).filter(|kept| kept.stamp == stamp);
            let value = kept.map(|kept| &kept.value).filter(|value| still_holds(chunk, value));
            if value.is_none() {
                stale.push(chunk);
                stale_stamps.insert(chunk, stamp);
            }
            values.push(value.cloned());
        }
        if known.len() > chunks.len() {
            let layout = source.file.layout(source.db);
            known.retain(|&chunk, _| layout.position_of(chunk).is_some());
        }
        drop(known);

        let computed = source.in_parallel(&stale, |source, chunk| {
            let (stamp, value) = (stale_stamps[&chunk], compute(source, chunk));
            self.lock().insert(chunk, Stamped { stamp, value: value.clone() });
            value
        });
        let mut computed = computed.into_iter();
        values.into_iter().filter_map(|value| value.or_else(|| computed.next())).collect()
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<Chunk, Stamped<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
