//! Opening a long file of C part by part, as if each were pasted at its end.
//!
//! Expansion takes one core. This way another can start on the chunks of the earlier parts.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use memchr::memmem;
use sema_preprocess::{FileSystem, TOKENS_BETWEEN_STOPS, Unit};
use sema_syntax::TextRange;

use crate::text_copy::{TextCopy, starts_of};
use crate::worker::unless_stopped;
use crate::{Canceller, Chunk, Database, Excerpt, Expansion, File, Language, Worker, stop};

/// Each part may have its share of these. A denser file may be past a limit, and must then be refused
/// before its chunks fill the memory.
const MOST_TOKENS: usize = 4_000_000;
const MOST_CHUNKS: usize = 100_000;

impl Database {
    /// Each part but the last has at least `part_size` bytes, and `meanwhile` gets as many chunks as there
    /// is time for. None if the file is better opened at once.
    pub fn open_in_parts(
        language: Language,
        text: &Arc<str>,
        part_size: usize,
        files: &mut (dyn FileSystem + Send),
        canceller: &Canceller,
        meanwhile: impl Fn(Worker<'_>, Chunk) + Sync,
    ) -> Option<(Database, File)> {
        let options = &language.preprocessing.clone()?;
        let share =
            |most: usize, size: usize| (most as f64 * size as f64 / text.len() as f64) as usize;
        let (mut db, mut done) = (Database::default(), part_end(text, 0, part_size));
        let files = &mut Rationed { files, tokens: share(MOST_TOKENS, done) };
        let file = unless_stopped(|| {
            db.open_unit(language, text, Unit::new(&text[..done].into(), options, files))
        })?;

        let (mut starts, started) = (starts_of(file.layout(&db)), AtomicUsize::new(0));
        while done < text.len() {
            let (part, mut unit) = (done..part_end(text, done, part_size), db.take_unit(file)?);
            let (layout, mut replacements) = (file.layout(&db), Vec::new());
            if layout.len() > share(MOST_CHUNKS, done) {
                return None;
            }
            files.tokens += share(MOST_TOKENS, part.len());
            let append = |_: Worker<'_>| {
                let (end, excerpt) = (layout.size(), &|range| Excerpt::new(text, range));
                let mut copy = TextCopy::new(&text[..part.end], end, &mut starts, files, excerpt);
                unit.edit(TextRange::empty(end), &text[part.clone()], options, &mut copy);
                replacements = copy.replacements;
            };
            let waiting =
                layout.slots(started.load(Ordering::Relaxed).min(layout.len())..layout.len());
            let waiting = Vec::from_iter(waiting.map(|slot| slot.chunk));
            let start = |worker: Worker<'_>, chunk| {
                started.fetch_add(1, Ordering::Relaxed);
                meanwhile(worker, chunk);
            };
            unless_stopped(|| {
                Worker { db: &db, canceller }.while_waiting_for(append, &waiting, start)
            })?;

            // Where each part expands the earlier ones again, the work would be quadratic.
            let pieces = replacements.iter().flat_map(|(_, pieces)| pieces);
            if pieces.map(|piece| piece.text.len()).sum::<usize>() > part.len() + 2 * part_size {
                return None;
            }
            db.install_expansion(file, Expansion { unit, replacements });
            done = part.end;
        }
        Some((db, file))
    }
}

/// After a `}` that starts a line, which mostly ends a function. Not inside a comment, since the text of
/// one that seems unclosed would be read as code.
fn part_end(text: &str, mut start: usize, size: usize) -> usize {
    let after = |from: usize, needle: &str| {
        let found =
            memmem::find(text.as_bytes().get(from..).unwrap_or_default(), needle.as_bytes());
        found.map_or(text.len(), |at| from + at + needle.len())
    };
    let mut end = after(start + size, "\n}");
    while end < text.len()
        && memmem::rfind(&text.as_bytes()[start..end], b"/*")
            .is_some_and(|at| after(start + at + 2, "*/") > end)
    {
        start = after(end, "*/");
        end = after(start, "\n}");
    }
    end
}

/// Stops a run that has yielded more than so many `tokens`.
struct Rationed<'a> {
    files: &'a mut (dyn FileSystem + Send),
    tokens: usize,
}

impl FileSystem for Rationed<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Arc<str>> {
        self.files.read(path)
    }

    fn read_bytes(&mut self, path: &Path) -> io::Result<Arc<[u8]>> {
        self.files.read_bytes(path)
    }

    fn real_path(&mut self, path: &Path) -> PathBuf {
        self.files.real_path(path)
    }

    fn stop_if_cancelled(&mut self) {
        self.files.stop_if_cancelled();
        self.tokens = self.tokens.checked_sub(TOKENS_BETWEEN_STOPS).unwrap_or_else(|| stop());
    }
}
