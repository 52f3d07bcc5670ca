//! Opening a file that is never edited. Salsa records no dependency on its inputs, and revalidates nothing.

use std::ops::Range;
use std::sync::Arc;

use salsa::{Durability, Setter};
use sema_preprocess::Unit;

use crate::edit::measure;
use crate::expansion::with_excerpts;
use crate::extent::Extent;
use crate::layout::Slot;
use crate::resplit::{Piece, split_whole};
use crate::{Chunk, Database, Derived, Excerpt, File, Language, Layout};

impl Database {
    /// For C that is expanded already.
    pub fn open_final_unit(
        &mut self,
        language: Language,
        text: &Arc<str>,
        expanded: (Unit, Vec<sema_preprocess::Piece>),
    ) -> File {
        let file = self.begin_unit(language, text, expanded);
        self.seal(file);
        file
    }

    /// For a teaching language.
    pub fn open_final_text(&mut self, language: Language, text: &Arc<str>) -> File {
        let pieces = split_whole(text, language.dialect);
        let file = File::create(self, language, Durability::NEVER_CHANGE);
        self.splice_final(file, 0..0, pieces);
        self.seal(file);
        file
    }

    /// It can get more chunks until it is sealed.
    pub(crate) fn begin_unit(
        &mut self,
        language: Language,
        text: &Arc<str>,
        (unit, pieces): (Unit, Vec<sema_preprocess::Piece>),
    ) -> File {
        let file = File::create(self, language, Durability::NEVER_CHANGE);
        file.set_unit(self).to(Some(unit));
        self.splice_final(file, 0..0, with_excerpts(pieces, |range| Excerpt::new(text, range)));
        file
    }

    /// The chunks that are `replaced` cannot change, so each piece gets a new one.
    pub(crate) fn splice_final(&mut self, file: File, replaced: Range<usize>, pieces: Vec<Piece>) {
        let mut layout = file.set_layout(self).to(Layout::default());
        let slot = |(extent, piece): (Extent, Piece)| Slot {
            extent,
            watched: piece.watched,
            chunk: Chunk::create_final(self, file, piece),
        };
        let slots = measure(&pieces).into_iter().zip(pieces).map(slot).collect();
        layout.splice(replaced.start..replaced.end.min(layout.len()), slots);
        file.set_layout(self).to(layout);
    }

    /// Only now may anything read the file's index.
    pub(crate) fn seal(&mut self, file: File) {
        let scope = Derived::of(file.layout(self));
        file.set_scope(self).with_durability(Durability::NEVER_CHANGE).to(scope);
    }
}
