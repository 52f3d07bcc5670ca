//! What a unit is given in place of the chunks, while it is expanded away from the database.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sema_preprocess::{Document, FileSystem};
use sema_syntax::{TextRange, TextSize};

use crate::expansion::with_excerpts;
use crate::extent::Extent;
use crate::resplit::Piece;
use crate::{ColumnUnit, Excerpt, Layout};

/// The positions of some chunks, and what takes their place.
pub(crate) type Replacement = (Range<usize>, Vec<Piece>);

/// Its cuts can move, and it can grow at its end. So all new pieces are stretches of its `text`.
pub(crate) struct TextCopy<'a> {
    text: &'a str,
    /// How much of the text the chunks have. The first replacement brings the rest.
    end: TextSize,
    /// What comes before each chunk.
    starts: &'a mut Vec<Extent>,
    files: &'a mut dyn FileSystem,
    excerpt: &'a dyn Fn(TextRange) -> Excerpt,
    pub(crate) replacements: Vec<Replacement>,
}

impl<'a> TextCopy<'a> {
    pub(crate) fn new(
        text: &'a str,
        end: TextSize,
        starts: &'a mut Vec<Extent>,
        files: &'a mut dyn FileSystem,
        excerpt: &'a dyn Fn(TextRange) -> Excerpt,
    ) -> Self {
        TextCopy { text, end, starts, files, excerpt, replacements: Vec::new() }
    }
}

pub(crate) fn starts_of(layout: &Layout) -> Vec<Extent> {
    let extents = layout.slots(0..layout.len()).map(|slot| slot.extent);
    starts_after(Extent::default(), extents).collect()
}

fn starts_after(
    before: Extent,
    extents: impl Iterator<Item = Extent>,
) -> impl Iterator<Item = Extent> {
    extents.scan(before, |sum, extent| Some(std::mem::replace(sum, *sum + extent)))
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
        let end = self.starts.get(position + 1).map_or(self.end, |next| next.bytes);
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

    fn replace(&mut self, positions: Range<usize>, _: &str, new: Vec<sema_preprocess::Piece>) {
        let start = self.start(positions.start);
        let pieces = with_excerpts(new, |range| (self.excerpt)(range + start));
        let extents = pieces.iter().map(|piece| Extent::of(&piece.text));
        self.starts.splice(positions.clone(), starts_after(self.starts[positions.start], extents));
        self.end = TextSize::of(self.text);
        self.replacements.push((positions, pieces));
    }
}
