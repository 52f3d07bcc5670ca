//! Cuts the text around an edit again, until the new cuts meet the old ones.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use sema_preprocess::Origins;
use sema_syntax::c::Tokens;
use sema_syntax::limits::MAX_ITEMS;
use sema_syntax::{Dialect, TextRange, TextSize, split};

use crate::{Db, Excerpt, File, Interface, Layout};

/// A chunk as the splitter found it, before it has an input.
pub(crate) struct Piece {
    pub(crate) text: Excerpt,
    pub(crate) interface: Interface,
    pub(crate) expansion: Option<(Arc<Tokens>, Arc<Origins>)>,
    pub(crate) watched: TextSize,
}

impl Piece {
    pub(crate) fn new(text: Excerpt, interface: Interface) -> Piece {
        Piece { text, interface, expansion: None, watched: 0.into() }
    }

    pub(crate) fn uncut(text: &str) -> Piece {
        Piece::new(text.into(), Interface::Text(text.into()))
    }

    /// The one that begins at `start`, and how far from there the splitter has looked.
    fn at(text: &Arc<str>, start: usize, dialect: Dialect) -> (Piece, TextSize) {
        let cut = split::first_chunk(&text[start..], dialect);
        let item = Excerpt::new(text, TextRange::at(TextSize::new(start as u32), cut.len));
        let interface = split::interface(&item, cut.body, dialect);
        (Piece::new(item, Interface::Text(interface.into())), cut.horizon)
    }
}

/// A longer insertion is cut with the whole file, on all cores.
const LONGEST_INSERTION: usize = 1 << 20;

/// The positions of the chunks that the edit replaces, and the pieces that replace them.
pub(crate) fn resplit(
    db: &dyn Db,
    file: File,
    range: TextRange,
    text: &str,
) -> (Range<usize>, Vec<Piece>) {
    let (layout, dialect) = (file.layout(db), file.dialect(db));
    if layout.len() == 0 {
        return (0..0, split_whole(&text.into(), dialect));
    }
    let is_refused = *layout.chunk(0).interface(db) == Interface::Refused;
    let around = (text.len() <= LONGEST_INSERTION && !is_refused)
        .then(|| split_around(db, file, range, text));
    let is_in_limit = |(replaced, pieces): &(Range<usize>, Vec<Piece>)| {
        layout.len() - replaced.len() + pieces.len() <= MAX_ITEMS
    };
    around.filter(is_in_limit).unwrap_or_else(|| {
        let mut whole = file.whole_text(db);
        whole.replace_range(Range::<usize>::from(range), text);
        (0..layout.len(), split_whole(&whole.into(), dialect))
    })
}

fn split_around(
    db: &dyn Db,
    file: File,
    range: TextRange,
    text: &str,
) -> (Range<usize>, Vec<Piece>) {
    let layout = file.layout(db);
    // A cut that was decided by looking at the edited text may now fall elsewhere.
    let mut first = layout.position_at(range.start());
    while first > 0 && layout.start(first) + layout.slot(first).watched > range.start() {
        first -= 1;
    }
    // The chunk before the last one takes its place if that is deleted.
    let last = layout.position_at(range.end());
    if last + 1 == layout.len() && layout.start(first) == range.start() {
        first = first.saturating_sub(1);
    }

    let end = layout.start(last) + layout.slot(last).extent.bytes;
    let before = file.text(db, TextRange::new(layout.start(first), range.start()));
    let after = file.text(db, TextRange::new(range.end(), end));
    let text = [&before, text, &after].concat().into();
    let window = Window { db, text, layout, following: last + 1, starts: Vec::new() };
    let (pieces, swallowed) = window.cut(file.dialect(db), layout.slot(first).watched);
    (first..last + 1 + swallowed, pieces)
}

/// Each core starts to cut at some line. A cut depends only on the text from its start, so as soon as
/// one of theirs falls where a true one does, all the rest are true too.
pub(crate) fn split_whole(text: &Arc<str>, dialect: Dialect) -> Vec<Piece> {
    const LEAST_SHARE: usize = 1 << 18;
    let share = text.len().div_ceil(8 * rayon::current_num_threads()).max(LEAST_SHARE);
    let cut_from = |mut start: usize, end: usize| {
        std::iter::from_fn(move || {
            let (piece, horizon) = (start < end).then(|| Piece::at(text, start, dialect))?;
            let own_start = start;
            start += piece.text.len();
            Some((own_start, piece, horizon))
        })
    };
    let line_after = |offset| {
        memchr::memchr(b'\n', &text.as_bytes()[offset..]).map_or(text.len(), |it| offset + it)
    };
    let count = text.len().div_ceil(share);
    let shares: Vec<Vec<_>> = (0..count)
        .into_par_iter()
        .map(|index| {
            let start = if index == 0 { 0 } else { line_after(index * share) };
            cut_from(start, text.len().min((index + 1) * share)).take(MAX_ITEMS / count).collect()
        })
        .collect();

    let (mut guesses, mut pieces) = (shares.into_iter().flatten().peekable(), Vec::new());
    let (mut start, mut horizon) = (0, TextSize::new(0));
    while start < text.len() || pieces.is_empty() {
        while guesses.next_if(|guess| guess.0 < start).is_some() {}
        let guessed =
            guesses.next_if(|guess| guess.0 == start).map(|(_, piece, seen)| (piece, seen));
        let (piece, seen) = guessed.unwrap_or_else(|| Piece::at(text, start, dialect));
        // What follows the last item is none.
        if pieces.len() >= MAX_ITEMS && piece.interface != Interface::Text("".into()) {
            return vec![Piece::new(
                Excerpt::new(text, TextRange::up_to(TextSize::of(&**text))),
                Interface::Refused,
            )];
        }
        let offset = TextSize::new(start as u32);
        start += piece.text.len();
        pieces.push(Piece { watched: horizon.max(offset) - offset, ..piece });
        horizon = horizon.max(offset + seen);
    }
    pieces
}

/// The edited text, and as many of the chunks after it as the splitter has needed.
struct Window<'a> {
    db: &'a dyn Db,
    text: Arc<str>,
    layout: &'a Layout,
    /// The position of the chunk after the edited ones.
    following: usize,
    /// Where in `text` each of the first few from there on starts.
    starts: Vec<TextSize>,
}

impl Window<'_> {
    /// Also returns how many of the following chunks the pieces replace.
    fn cut(mut self, dialect: Dialect, mut horizon: TextSize) -> (Vec<Piece>, usize) {
        let mut pieces = Vec::new();
        let mut start = TextSize::new(0);
        loop {
            let (piece, seen) = Piece::at(&self.text, start.into(), dialect);
            if start + seen > TextSize::of(&*self.text) && self.widen() {
                continue;
            }
            let watched = horizon.max(start) - start;
            horizon = horizon.max(start + seen);
            start += TextSize::of(&*piece.text);
            pieces.push(Piece { watched, ..piece });
            if let Some(swallowed) = self.meets_old_cut(start, horizon - start) {
                return (pieces, swallowed);
            }
        }
    }

    /// From a cut that is where an old one was, with as much read beyond it, all goes as before.
    fn meets_old_cut(&self, cut: TextSize, watched: TextSize) -> Option<usize> {
        let is_at_end = cut == TextSize::of(&*self.text);
        let index =
            if is_at_end { self.starts.len() } else { self.starts.binary_search(&cut).ok()? };
        let next = self.following + index;
        (next == self.layout.len() || self.layout.slot(next).watched == watched).then_some(index)
    }

    /// Doubles the chunks taken in, so that a long way ahead is read only a few times.
    fn widen(&mut self) -> bool {
        let taken = self.starts.len();
        let next = self.following + taken;
        let mut text = self.text.to_string();
        for slot in self.layout.slots(next..next + taken + 1) {
            self.starts.push(TextSize::of(&text));
            text.push_str(slot.chunk.text(self.db));
        }
        self.text = text.into();
        self.starts.len() > taken
    }
}
