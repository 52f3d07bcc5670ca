//! Files of C. The preprocessor decides their cuts, and each chunk gets its tokens as an input.
//!
//! Expansion is no query, since it must run before the chunks that queries are keyed by exist.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use salsa::Setter;
use sema_preprocess::{Document, FileSystem, Header, Listing, Options, Span, Unit};
use sema_syntax::{TextRange, TextSize};

use crate::resplit::Piece;
use crate::worker::{stop, unless_stopped};
use crate::{Chunk, ColumnUnit, Database, Db, Effect, Excerpt, File, Interface};

/// Where headers come from. One that is open in an editor comes from the database.
pub trait Headers {
    fn read(&mut self, db: &dyn Db, path: &Path) -> io::Result<Arc<str>>;

    fn read_bytes(&mut self, path: &Path) -> io::Result<Arc<[u8]>>;

    /// The same for all paths of one file.
    fn real_path(&mut self, path: &Path) -> PathBuf;

    /// Whether a file without a unit is left [outdated](File::is_outdated).
    fn postpones(&self) -> bool {
        false
    }

    /// Whether an edit that has taken this long gives up, and leaves its file outdated.
    fn is_too_slow(&self, _: Duration) -> bool {
        false
    }
}

impl Headers for () {
    fn read(&mut self, _: &dyn Db, _: &Path) -> io::Result<Arc<str>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn read_bytes(&mut self, _: &Path) -> io::Result<Arc<[u8]>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn real_path(&mut self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

struct Reader<'a>(&'a dyn Db, &'a mut dyn Headers);

impl FileSystem for Reader<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Arc<str>> {
        self.1.read(self.0, path)
    }

    fn read_bytes(&mut self, path: &Path) -> io::Result<Arc<[u8]>> {
        self.1.read_bytes(path)
    }

    fn real_path(&mut self, path: &Path) -> PathBuf {
        self.1.real_path(path)
    }
}

/// The chunks of a file, as its unit reads and replaces them.
struct Chunks<'a> {
    db: &'a mut Database,
    file: File,
    headers: &'a mut dyn Headers,
    /// Of all replacements so far.
    effect: Effect,
    /// The first replacement brings the edited text.
    has_edit: bool,
    /// WebAssembly has no clock.
    started: Option<Instant>,
}

impl FileSystem for Chunks<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Arc<str>> {
        self.headers.read(self.db, path)
    }

    fn read_bytes(&mut self, path: &Path) -> io::Result<Arc<[u8]>> {
        self.headers.read_bytes(path)
    }

    fn real_path(&mut self, path: &Path) -> PathBuf {
        self.headers.real_path(path)
    }

    fn stop_if_cancelled(&mut self) {
        if self.started.is_some_and(|started| self.headers.is_too_slow(started.elapsed())) {
            stop();
        }
    }
}

impl Document for Chunks<'_> {
    fn text(&self, position: usize) -> &str {
        self.file.layout(self.db).chunk(position).text(self.db)
    }

    fn start(&self, position: usize) -> TextSize {
        self.file.layout(self.db).start(position)
    }

    fn line(&self, position: usize) -> u32 {
        self.file.line_of(self.db, position)
    }

    fn position_at(&self, offset: TextSize) -> usize {
        self.file.layout(self.db).position_at(offset)
    }

    fn replace(&mut self, positions: Range<usize>, text: &str, new: Vec<sema_preprocess::Piece>) {
        let effect = self.db.install(self.file, positions, with_texts(text, new));
        self.effect.chunks.extend(effect.chunks);
        self.has_edit = true;
    }
}

/// Gives each piece a copy of its part of `text`.
pub(crate) fn with_texts(text: &str, pieces: Vec<sema_preprocess::Piece>) -> Vec<Piece> {
    with_excerpts(pieces, |range| text[range].into())
}

/// The ranges count from the first piece.
pub(crate) fn with_excerpts(
    pieces: Vec<sema_preprocess::Piece>,
    excerpt: impl Fn(TextRange) -> Excerpt,
) -> Vec<Piece> {
    let mut start = TextSize::new(0);
    let with_text = |expanded: sema_preprocess::Piece| {
        let range = TextRange::at(start, expanded.len);
        start = range.end();
        Piece {
            text: excerpt(range),
            interface: Interface::Tokens(expanded.head),
            expansion: Some((expanded.tokens, expanded.origins)),
            watched: 0.into(),
        }
    };
    pieces.into_iter().map(with_text).collect()
}

impl Database {
    pub(crate) fn edit_c(
        &mut self,
        file: File,
        range: TextRange,
        text: &str,
        headers: &mut dyn Headers,
    ) -> Effect {
        let Some(options) = file.language(self).preprocessing.clone() else {
            return self.record(file, range, text);
        };
        let Some(mut unit) = self.take_unit(file) else {
            return match headers.postpones() {
                true => self.record(file, range, text),
                false => self.create_unit(file, range, text, &options, headers),
            };
        };
        let (effect, started) =
            (Effect::default(), cfg!(not(target_family = "wasm")).then(Instant::now));
        let mut chunks = Chunks { db: self, file, headers, effect, has_edit: false, started };
        let is_done = unless_stopped(|| unit.edit(range, text, &options, &mut chunks)).is_some();
        let Chunks { mut effect, has_edit, .. } = chunks;
        if is_done {
            file.set_unit(self).to(Some(unit));
        } else if !has_edit {
            effect = self.record(file, range, text);
        }
        effect
    }

    /// Changes the text alone. What it touches becomes one chunk without tokens.
    fn record(&mut self, file: File, range: TextRange, text: &str) -> Effect {
        let layout = file.layout(self);
        let positions = match layout.len() {
            0 => 0..0,
            _ => layout.position_at(range.start())..layout.position_at(range.end()) + 1,
        };
        let mut joined: String =
            layout.slots(positions.clone()).map(|slot| slot.chunk.text(self)).collect();
        joined.replace_range(Range::<usize>::from(range - layout.start(positions.start)), text);
        let piece = sema_preprocess::Piece { len: TextSize::of(&joined), ..Default::default() };
        self.install(file, positions, with_texts(&joined, vec![piece]))
    }

    fn create_unit(
        &mut self,
        file: File,
        range: TextRange,
        text: &str,
        options: &Options,
        headers: &mut dyn Headers,
    ) -> Effect {
        let mut whole = Cow::Borrowed(text);
        if range != file.whole(self) {
            whole = file.whole_text(self).into();
            whole.to_mut().replace_range(Range::<usize>::from(range), text);
        }
        let whole = whole.into();
        let (unit, pieces) = Unit::new(&whole, options, &mut Reader(self, headers));
        file.set_unit(self).to(Some(unit));
        self.install(file, 0..file.layout(self).len(), with_texts(&whole, pieces))
    }

    /// For text that is no file of the database.
    pub fn listing(
        &self,
        text: &str,
        options: &Options,
        headers: &mut dyn Headers,
        has_line_markers: bool,
    ) -> Listing {
        sema_preprocess::listing(text, options, &mut Reader(self, headers), has_line_markers)
    }
}

impl File {
    /// In order, and as often as each is included.
    pub fn included_headers(self, db: &dyn Db) -> impl Iterator<Item = &Arc<Header>> {
        let origins = self.chunks(db).iter().filter_map(|chunk| chunk.origins(db));
        origins.flat_map(|origins| &origins.inclusions).map(|inclusion| &inclusion.header)
    }

    /// Whether it is C whose chunks have the right text, but not yet the right tokens.
    pub fn is_outdated(self, db: &dyn Db) -> bool {
        self.language(db).preprocessing.is_some() && self.unit(db).is_none()
    }

    /// The line on which the chunk at `position` starts, from 0.
    fn line_of(self, db: &dyn Db, position: usize) -> u32 {
        self.layout(db).before(position).end(ColumnUnit::Byte).line
    }

    /// The text that `cc -E` would print. None unless the file is C.
    pub fn listing(self, db: &dyn Db, has_line_markers: bool) -> Option<String> {
        let options = self.language(db).preprocessing.as_ref()?;
        let mut known = self.unit(db)?.replay(|header| Arc::clone(&header.text));
        let text = self.whole_text(db);
        Some(sema_preprocess::listing(&text, options, &mut known, has_line_markers).text)
    }
}

impl Chunk {
    /// What `__LINE__` gives at its start. None unless it is C. No query may call this.
    pub fn presumed_line(self, db: &dyn Db) -> Option<u32> {
        let file = self.file(db);
        let position = file.layout(db).position_of(self)?;
        Some(file.unit(db)?.presumed_line(position, |position| file.line_of(db, position)))
    }

    /// Whether a header is missing in it or before it. No query may call this.
    pub fn lacks_header(self, db: &dyn Db) -> bool {
        let file = self.file(db);
        let place = file.unit(db).zip(file.layout(db).position_of(self));
        place.is_some_and(|(unit, position)| unit.lacks_header_at(position))
    }

    /// Whether the token at an `offset` of the chunk's [`code`](Self::code) comes from a header's text.
    pub fn is_in_header(self, db: &dyn Db, offset: TextSize) -> bool {
        let expanded = self.tokens(db).zip(self.origins(db));
        expanded.is_some_and(|(tokens, origins)| origins.is_in_header(tokens.index_at(offset)))
    }

    /// Where a range of the chunk's [`code`](Self::code) is written.
    pub fn span(self, db: &dyn Db, range: TextRange) -> Span {
        let Some((tokens, origins)) = self.tokens(db).zip(self.origins(db)) else {
            return Span { inclusion: 0, range };
        };
        // An empty range is where something is missing, after the token before it.
        let last = tokens.index_at(range.end().checked_sub(1.into()).unwrap_or_default());
        let first = if range.is_empty() { last } else { tokens.index_at(range.start()).min(last) };
        let is_before_call_ends =
            |call: &sema_preprocess::Call| call.tokens.end as usize == last + 1;
        let span = match origins
            .call_of(last)
            .filter(|call| range.is_empty() && is_before_call_ends(call))
        {
            Some(call) => call.span,
            None => origins.span(first, last).unwrap_or_default(),
        };
        match range.is_empty() {
            true if range.start() == 0.into() => {
                Span { range: TextRange::empty(span.range.start()), ..span }
            }
            true => Span { range: TextRange::empty(span.range.end()), ..span },
            false => span,
        }
    }
}
