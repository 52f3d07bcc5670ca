//! Opening a long file of C part by part, as if each were pasted at its end.
//!
//! Expansion takes one core. This way another can start on the chunks of the earlier parts.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use sema_preprocess::{FileSystem, Unit};
use sema_syntax::TextRange;

use crate::text_copy::{TextCopy, starts_of};
use crate::{Canceller, Chunk, Database, Excerpt, Expansion, File, Language, Worker};

/// A longer file may be past a limit, and must be refused before its chunks fill the memory.
const LONGEST_FILE: usize = 1 << 25;
/// A part is so many times as long as what the last one had to expand again, so the work stays linear.
const GROWTH: usize = 4;

impl Database {
    /// A part has at least `least` bytes. `spare` gets as many chunks as there is time for.
    pub fn open_in_parts(
        &mut self,
        language: Language,
        text: &Arc<str>,
        least: usize,
        files: &mut (dyn FileSystem + Send),
        canceller: &Canceller,
        spare: impl Fn(Worker<'_>, Chunk) + Sync,
    ) -> File {
        let options = &language.preprocessing.clone().expect("it is C");
        let mut end = if text.len() > LONGEST_FILE { text.len() } else { part_end(text, least) };
        let first = if end == text.len() { Arc::clone(text) } else { text[..end].into() };
        let file = self.open_unit(language, text, Unit::new(&first, options, files));
        let (mut repeated, started) = (0, AtomicUsize::new(0));
        let mut starts = starts_of(file.layout(self));
        while end < text.len() {
            let part = end..part_end(text, end + least.max(GROWTH * repeated));
            let mut unit = self.take_unit(file).expect("each expansion leaves one");
            let (layout, mut replacements) = (file.layout(self), Vec::new());
            let append = |_: Worker<'_>| {
                let (end, excerpt) = (layout.size(), &|range| Excerpt::new(text, range));
                let mut copy = TextCopy::new(&text[..part.end], end, &mut starts, files, excerpt);
                unit.edit(TextRange::empty(end), &text[part.clone()], options, &mut copy);
                replacements = copy.replacements;
            };
            let waiting =
                layout.slots(started.load(Ordering::Relaxed).min(layout.len())..layout.len());
            let waiting = Vec::from_iter(waiting.map(|slot| slot.chunk));
            Worker { db: self, canceller }.while_waiting_for(append, &waiting, |worker, chunk| {
                started.fetch_add(1, Ordering::Relaxed);
                spare(worker, chunk);
            });
            let pieces = replacements.iter().flat_map(|(_, pieces)| pieces);
            repeated = pieces.map(|piece| piece.text.len()).sum::<usize>() - part.len();
            end = part.end;
            self.install_expansion(file, Expansion { unit, replacements });
        }
        file
    }
}

/// After the first `}` from `least` on that starts a line, which mostly ends a function.
fn part_end(text: &str, least: usize) -> usize {
    let rest = text.as_bytes().get(least..).unwrap_or_default();
    memchr::memmem::find(rest, b"\n}").map_or(text.len(), |at| least + at + "\n}".len())
}
