//! Opening a long file of C part by part, as if each were pasted at its end.
//!
//! Expansion takes one core. This way another can start on the chunks of the earlier parts.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use memchr::memmem;
use salsa::Setter;
use sema_preprocess::{FileSystem, Options, TOKENS_BETWEEN_STOPS, Unit};
use sema_syntax::{TextRange, TextSize};

use crate::extent::Extent;
use crate::text_copy::{Replacement, TextCopy, starts_of};
use crate::worker::unless_stopped;
use crate::{Canceller, Chunk, Database, Excerpt, File, Language, Worker, stop};

/// Each part may have its share of these. A denser file may be past a limit, and must then be refused
/// before its chunks fill the memory.
const MOST_TOKENS: usize = 4_000_000;
const MOST_CHUNKS: usize = 100_000;

impl Database {
    /// Each part but the last has at least `part_size` bytes, and `meanwhile` gets as many chunks as there
    /// is time for. It must not read the file's index. None if the file is better opened at once.
    pub fn open_in_parts(
        language: Language,
        text: &Arc<str>,
        part_size: usize,
        files: &mut (dyn FileSystem + Send),
        canceller: &Canceller,
        meanwhile: impl Fn(Worker<'_>, Chunk) + Sync,
    ) -> Option<(Database, File)> {
        let options = &language.preprocessing.clone()?;
        let (mut db, mut done) = (Database::default(), part_end(text, 0, part_size));
        let share = |most, bytes| (most as f64 * bytes as f64 / text.len() as f64) as usize;
        let mut files = Rationed { files, tokens: share(MOST_TOKENS, done) };
        let first = unless_stopped(|| Unit::new(&text[..done].into(), options, &mut files))?;
        let file = db.begin_unit(language, text, first);
        let mut appender = Appender { text, options, files, starts: starts_of(file.layout(&db)) };

        let started = AtomicUsize::new(0);
        while done < text.len() {
            let (part, mut unit) = (done..part_end(text, done, part_size), db.take_unit(file)?);
            let (layout, mut replacements) = (file.layout(&db), Vec::new());
            if layout.len() > share(MOST_CHUNKS, done) {
                return None;
            }
            appender.files.tokens += share(MOST_TOKENS, part.len());
            let waiting = started.load(Ordering::Relaxed).min(layout.len())..layout.len();
            unless_stopped(|| {
                Worker { db: &db, canceller }.while_waiting_for(
                    |_| replacements = appender.append(part.clone(), &mut unit),
                    &Vec::from_iter(layout.slots(waiting).map(|slot| slot.chunk)),
                    |worker, chunk| {
                        started.fetch_add(1, Ordering::Relaxed);
                        meanwhile(worker, chunk);
                    },
                )
            })?;
            // Where each part expands the earlier ones again, the work would be quadratic.
            let pieces = replacements.iter().flat_map(|(_, pieces)| pieces);
            if pieces.map(|piece| piece.text.len()).sum::<usize>() > part.len() + 2 * part_size {
                return None;
            }
            file.set_unit(&mut db).to(Some(unit));
            for (replaced, pieces) in replacements {
                db.splice_final(file, replaced, pieces);
            }
            done = part.end;
        }
        db.seal(file);
        Some((db, file))
    }
}

struct Appender<'a> {
    text: &'a Arc<str>,
    options: &'a Options,
    files: Rationed<'a>,
    /// What comes before each chunk.
    starts: Vec<Extent>,
}

impl Appender<'_> {
    /// The `unit` has the text before `part`.
    fn append(&mut self, part: Range<usize>, unit: &mut Unit) -> Vec<Replacement> {
        let Appender { text, options, files, starts } = self;
        let (end, excerpt) = (TextSize::new(part.start as u32), &|range| Excerpt::new(text, range));
        let mut copy = TextCopy::new(&text[..part.end], end, starts, files, excerpt);
        unit.edit(TextRange::empty(end), &text[part], options, &mut copy);
        copy.replacements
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
