//! Expansion away from the database, so that it holds up no write.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use salsa::Setter;
use sema_preprocess::{Document, FileSystem, Options, Unit};
use sema_syntax::{TextRange, TextSize};

use crate::expansion::with_texts;
use crate::extent::Extent;
use crate::resplit::Piece;
use crate::{ColumnUnit, Database, Db, Effect, File};

/// All that it takes to expand a file.
pub struct DetachedFile {
    text: String,
    /// What comes before each chunk.
    starts: Vec<Extent>,
    options: Options,
}

/// For [`Database::install_expansion`].
pub struct Expansion {
    unit: Unit,
    /// A range that ends past the last chunk takes all, whatever edits have made of them.
    replacements: Vec<(Range<usize>, Vec<Piece>)>,
}

impl DetachedFile {
    /// None unless the file is C.
    pub fn of(db: &dyn Db, file: File) -> Option<DetachedFile> {
        let options = Options::clone(file.language(db).preprocessing.as_ref()?);
        let layout = file.layout(db);
        let extents = layout.slots(0..layout.len()).map(|slot| slot.extent);
        let starts = starts_after(Extent::default(), extents).collect();
        Some(DetachedFile { text: file.whole_text(db), starts, options })
    }

    /// With the `unit` that made its chunks, only what a changed header affects is expanded.
    pub fn expand(self, unit: Option<Unit>, files: &mut dyn FileSystem) -> Expansion {
        let DetachedFile { text, starts, options } = self;
        let Some(mut unit) = unit else {
            let text = text.into();
            let (unit, pieces) = Unit::new(&text, &options, files);
            let replacements = vec![(0..usize::MAX, with_texts(&text, pieces))];
            return Expansion { unit, replacements };
        };
        let mut copy = TextCopy { text: &text, starts, files, replacements: Vec::new() };
        unit.reread_headers(&options, &mut copy);
        Expansion { unit, replacements: copy.replacements }
    }
}

impl Database {
    /// Leaves the file [outdated](File::is_outdated).
    pub fn take_unit(&mut self, file: File) -> Option<Unit> {
        file.set_unit(self).to(None)
    }

    pub fn install_expansion(
        &mut self,
        file: File,
        Expansion { unit, replacements }: Expansion,
    ) -> Effect {
        file.set_unit(self).to(Some(unit));
        let install = |(positions, pieces): (Range<usize>, _)| {
            let end = positions.end.min(file.layout(self).len());
            self.install(file, positions.start..end, pieces).chunks
        };
        Effect { chunks: replacements.into_iter().flat_map(install).collect() }
    }
}

fn starts_after(
    before: Extent,
    extents: impl Iterator<Item = Extent>,
) -> impl Iterator<Item = Extent> {
    extents.scan(before, |sum, extent| Some(std::mem::replace(sum, *sum + extent)))
}

/// Its cuts can move, but its text stays.
struct TextCopy<'a> {
    text: &'a str,
    starts: Vec<Extent>,
    files: &'a mut dyn FileSystem,
    replacements: Vec<(Range<usize>, Vec<Piece>)>,
}

impl FileSystem for TextCopy<'_> {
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
    }
}

impl Document for TextCopy<'_> {
    fn text(&self, position: usize) -> &str {
        let end = self.starts.get(position + 1).map_or(TextSize::of(self.text), |next| next.bytes);
        &self.text[TextRange::new(self.start(position), end)]
    }

    fn start(&self, position: usize) -> TextSize {
        self.starts[position].bytes
    }

    fn line(&self, position: usize) -> u32 {
        self.starts[position].end(ColumnUnit::Byte).line
    }

    fn position_at(&self, offset: TextSize) -> usize {
        self.starts.partition_point(|start| start.bytes <= offset) - 1
    }

    fn replace(&mut self, positions: Range<usize>, text: &str, new: Vec<sema_preprocess::Piece>) {
        let pieces = with_texts(text, new);
        let extents = pieces.iter().map(|piece| Extent::of(&piece.text));
        self.starts.splice(positions.clone(), starts_after(self.starts[positions.start], extents));
        self.replacements.push((positions, pieces));
    }
}
