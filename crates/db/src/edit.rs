//! Applies an edit to the inputs of a file.
//!
//! An input is set only if its value differs, and a chunk whose text survives keeps its input, so
//! what salsa has memoized for it survives too.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use salsa::Setter;
use sema_syntax::{TextRange, TextSize};

use crate::extent::Extent;
use crate::layout::Slot;
use crate::resplit::{Piece, resplit};
use crate::{Chunk, Database, Db, Derived, File, Headers, Language, Layout};

/// Offsets have 32 bits, and the splitter looks a little past the end.
pub const MAX_FILE_SIZE: usize = 1 << 31;

/// What an edit has changed itself. The file's index tells which other chunks that concerns.
#[derive(Debug, Default)]
pub struct Effect {
    /// These were edited, have come or gone, or have another order.
    pub chunks: Vec<Chunk>,
}

impl Database {
    /// Replaces `range`, whose ends must be character boundaries of the file, with `text`.
    pub fn edit(
        &mut self,
        file: File,
        range: TextRange,
        text: &str,
        headers: &mut dyn Headers,
    ) -> Effect {
        if file.dialect(self).has.preprocessor {
            return self.edit_c(file, range, text, headers);
        }
        let (replaced, mut pieces) = resplit(self, file, range, text);
        // Otherwise each edit could keep a version of the whole file alive.
        if !replaced.is_empty() {
            pieces.iter_mut().for_each(|piece| piece.text.detach());
        }
        self.install(file, replaced, pieces)
    }

    /// Replaces the whole text, as one edit of the part that differs.
    pub fn set_text(&mut self, file: File, text: &str, headers: &mut dyn Headers) -> Effect {
        let chunks = file.chunks(self);
        let mut texts = chunks.iter().map(|chunk| chunk.text(self));
        let mut changed = text;
        let mut range = file.whole(self);
        while let Some(old) = texts.clone().next()
            && let Some(rest) = changed.strip_prefix(old)
        {
            (changed, range) =
                (rest, TextRange::new(range.start() + TextSize::of(old), range.end()));
            texts.next();
        }
        for old in texts.rev() {
            let Some(rest) = changed.strip_suffix(old) else { break };
            (changed, range) =
                (rest, TextRange::new(range.start(), range.end() - TextSize::of(old)));
        }
        self.edit(file, range, changed, headers)
    }

    /// Cuts the file anew, since other rules can mean other cuts.
    pub fn change_language(&mut self, file: File, language: Language, headers: &mut dyn Headers) {
        file.set_language(self).to(language);
        file.set_unit(self).to(None);
        let whole = file.whole(self);
        self.edit(file, whole, &file.text(self, whole), headers);
        let scope = Derived::of(file.layout(self));
        file.set_scope(self).to(scope);
    }

    /// Makes the whole file one chunk, to test that cutting changes no answer. No edit may follow.
    pub fn join_chunks(&mut self, file: File) {
        let whole = Piece::uncut(&file.whole_text(self));
        self.install(file, 0..file.layout(self).len(), vec![whole]);
    }

    pub(crate) fn install(
        &mut self,
        file: File,
        replaced: Range<usize>,
        pieces: Vec<Piece>,
    ) -> Effect {
        let mut layout = file.set_layout(self).to(Layout::default());
        let old: Vec<Chunk> = layout.slots(replaced.clone()).map(|slot| slot.chunk).collect();
        let (reused, unused) = match_chunks(self, &old, &pieces);
        unused.into_iter().for_each(|chunk| self.retire(chunk));

        let (mut edited, mut redeclared) = (Vec::new(), Vec::new());
        let mut slots = Vec::with_capacity(pieces.len());
        let extents = measure(&pieces);
        for ((piece, old_chunk), extent) in pieces.into_iter().zip(reused).zip(extents) {
            let watched = piece.watched;
            let Some(chunk) = old_chunk else {
                slots.push(Slot { chunk: self.new_chunk(file, piece), extent, watched });
                continue;
            };
            let Piece { text, interface, expansion, .. } = piece;
            let (tokens, origins) = expansion.unzip();
            let differs = [
                chunk.text(self) != &*text,
                chunk.tokens(self) != tokens.as_deref(),
                chunk.origins(self) != origins.as_deref(),
            ];
            // Text that C's preprocessor drops is no reason to lower again.
            if differs[0] && (differs[1] || tokens.is_none()) {
                chunk.set_is_edited(self).to(true);
            }
            if differs[0] {
                chunk.set_text(self).to(text);
            }
            if differs[1] {
                chunk.set_tokens(self).to(tokens);
            }
            if differs[2] {
                chunk.set_origins(self).to(origins);
            }
            let has_new_interface = *chunk.interface(self) != interface;
            if has_new_interface {
                chunk.set_interface(self).to(interface);
                redeclared.push(chunk);
            }
            edited.extend((has_new_interface || differs.contains(&true)).then_some(chunk));
            slots.push(Slot { chunk, extent, watched });
        }

        let moved = layout.splice(replaced, slots);
        if !moved.is_empty() || !redeclared.is_empty() {
            let mut scope = file.set_scope(self).to(Derived::default());
            scope.note(moved.iter().chain(&redeclared).map(|&it| (it, layout.order_of(it))));
            file.set_scope(self).to(scope);
        }
        file.set_layout(self).to(layout);
        edited.extend(moved);
        Effect { chunks: edited }
    }
}

pub(crate) fn measure(pieces: &[Piece]) -> Vec<Extent> {
    // Waking another thread costs more than this many pieces.
    const BATCH: usize = 1024;
    pieces.par_iter().with_min_len(BATCH).map(|piece| Extent::of(&piece.text)).collect()
}

/// Which old chunk each piece continues, and the chunks that none does. A piece takes the chunk
/// with its text, or else the first that is left over.
fn match_chunks(db: &dyn Db, old: &[Chunk], pieces: &[Piece]) -> (Vec<Option<Chunk>>, Vec<Chunk>) {
    let mut by_text: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, chunk) in old.iter().enumerate().rev() {
        by_text.entry(chunk.text(db)).or_default().push(index);
    }
    let mut unclaimed: Vec<Option<Chunk>> = old.iter().copied().map(Some).collect();
    let same_text = |piece: &Piece| unclaimed[by_text.get_mut(&*piece.text)?.pop()?].take();
    let mut reused: Vec<Option<Chunk>> = pieces.iter().map(same_text).collect();
    let mut leftovers = unclaimed.into_iter().flatten();
    for old_chunk in reused.iter_mut().filter(|old_chunk| old_chunk.is_none()) {
        *old_chunk = leftovers.next();
    }
    (reused, leftovers.collect())
}
