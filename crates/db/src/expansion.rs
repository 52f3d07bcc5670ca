//! Files of C. The preprocessor decides their cuts, and each chunk gets its tokens as an input.
//!
//! Expansion is no query, since it must run before the chunks that queries are keyed by exist.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use salsa::Setter;
use sema_preprocess::{FileSystem, Listing, Options, Span, Unit};
use sema_syntax::{TextRange, TextSize};

use crate::extent::Extent;
use crate::resplit::Piece;
use crate::{Chunk, ColumnUnit, Database, Db, Effect, File, Interface};

/// Where headers come from. One that is open in an editor comes from the database.
pub trait Headers {
    fn read(&mut self, db: &dyn Db, path: &Path) -> io::Result<Arc<str>>;

    /// The same for all paths of one file.
    fn real_path(&mut self, path: &Path) -> PathBuf;

    /// Called before a whole unit is read anew.
    fn begin_unit(&mut self) {}
}

impl Headers for () {
    fn read(&mut self, _: &dyn Db, _: &Path) -> io::Result<Arc<str>> {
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

    fn real_path(&mut self, path: &Path) -> PathBuf {
        self.1.real_path(path)
    }
}

fn piece(text: &str, expanded: sema_preprocess::Piece) -> Piece {
    Piece {
        text: text.into(),
        interface: Interface::Tokens(expanded.head),
        expansion: Some((expanded.tokens, expanded.origins)),
        watched: 0.into(),
    }
}

impl Database {
    pub(crate) fn edit_c(
        &mut self,
        file: File,
        range: TextRange,
        text: &str,
        headers: &mut dyn Headers,
    ) -> Effect {
        let options = file.language(self).preprocessing.clone();
        if let Some(options) = &options
            && let Some(effect) = self.redo(file, range, text, options)
        {
            return effect;
        }
        if file.layout(self).len() == 0 {
            return self.expand_unit(file, text, options.as_ref(), headers);
        }
        let mut whole = file.text(self, file.whole(self));
        whole.replace_range(Range::<usize>::from(range), text);
        self.expand_unit(file, &whole, options.as_ref(), headers)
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

    /// Preprocesses the whole file again, since a header has changed.
    pub fn reread_headers(&mut self, file: File, headers: &mut dyn Headers) -> Effect {
        let options = file.language(self).preprocessing.clone();
        self.expand_unit(file, &file.text(self, file.whole(self)), options.as_ref(), headers)
    }

    fn expand_unit(
        &mut self,
        file: File,
        text: &str,
        options: Option<&Options>,
        headers: &mut dyn Headers,
    ) -> Effect {
        let (unit, expanded) = match options {
            Some(options) => {
                headers.begin_unit();
                let (unit, pieces) = Unit::new(text, options, &mut Reader(self, headers));
                (Some(unit), pieces)
            }
            None => (
                None,
                vec![sema_preprocess::Piece { len: TextSize::of(text), ..Default::default() }],
            ),
        };
        let mut start = TextSize::new(0);
        let pieces = expanded.into_iter().map(|expanded| {
            let range = TextRange::at(start, expanded.len);
            start = range.end();
            piece(&text[range], expanded)
        });
        file.set_unit(self).to(unit);
        self.install(file, 0..file.layout(self).len(), pieces.collect())
    }

    /// Expands only the edited chunk, if nothing else can change, and those that read their line.
    fn redo(
        &mut self,
        file: File,
        range: TextRange,
        text: &str,
        options: &Options,
    ) -> Option<Effect> {
        let mut unit = file.set_unit(self).to(None)?;
        let layout = file.layout(self);
        let position = layout.position_at(range.start());
        let old = layout.slot(position).chunk.text(self);
        let within =
            range.checked_sub(layout.start(position)).filter(|it| it.end() <= TextSize::of(old))?;
        let new = [&old[..within.start().into()], text, &old[within.end().into()..]].concat();

        let lines = |extent: Extent| extent.end(ColumnUnit::Byte).line;
        let line_of = |position| lines(layout.before(position));
        let mut redone =
            vec![(position, piece(&new, unit.redo(position, &new, line_of(position), options)?))];
        let (lines_before, lines_after) =
            (lines(layout.slot(position).extent), lines(Extent::of(&new)));
        for reader in
            if lines_before == lines_after { Vec::new() } else { unit.line_readers(position) }
        {
            let (text, line) = (
                layout.slot(reader).chunk.text(self),
                line_of(reader) + lines_after - lines_before,
            );
            redone.push((reader, piece(text, unit.redo(reader, text, line, options)?)));
        }
        file.set_unit(self).to(Some(unit));
        let effects =
            redone.into_iter().map(|(at, piece)| self.install(file, at..at + 1, vec![piece]));
        effects.reduce(Effect::and)
    }
}

impl File {
    /// The text that `cc -E` would print. None unless the file is C.
    pub fn listing(self, db: &dyn Db, has_line_markers: bool) -> Option<String> {
        let options = self.language(db).preprocessing.as_ref()?;
        let mut known = self.unit(db)?.replay(|header| Arc::clone(&header.text));
        let text = self.text(db, self.whole(db));
        Some(sema_preprocess::listing(&text, options, &mut known, has_line_markers).text)
    }
}

impl Chunk {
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
