//! A translation unit as a list of pieces.

mod lookup;
mod outline;
mod replay;

use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use sema_syntax::c::Tokens;
use sema_syntax::{TextRange, TextSize, count_lines};

use self::outline::Outline;
use crate::cutter::first_item;
use crate::macros::{History, Macro};
use crate::packaging::Package;
use crate::run::{Checkpoint, Run, State, Tables};
use crate::token::{BySymbol, Symbols, Token};
use crate::{Error, ErrorKind, FileSystem, Header, MacroId, Options, Origins, Span};

/// The ends of a piece that no later text can join.
const CLOSERS: [char; 3] = [';', '}', ')'];

/// Some text of the main file: an external declaration with the comments before it, or directives.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Piece {
    pub len: TextSize,
    /// With those of the headers that it includes.
    pub tokens: Arc<Tokens>,
    /// The same, with nothing inside function bodies.
    pub head: Arc<Tokens>,
    pub origins: Arc<Origins>,
}

#[derive(Debug)]
pub struct Unit {
    tables: Tables,
    /// One more than the position of the piece that first makes each name a typedef.
    typedefs: BySymbol<u32>,
    /// The end of each piece.
    cuts: Vec<Cut>,
    /// The positions of the pieces that change when they move to another line.
    line_readers: Vec<usize>,
    is_entangled: bool,
    /// The includer, and every header that was found, whether or not it was then included.
    headers: Vec<Arc<Header>>,
    /// Of the main file.
    real_path: PathBuf,
}

/// What is known at the end of a piece.
#[derive(Clone, Copy, Debug, Default)]
struct Cut {
    state: State,
    follows_directive: bool,
    /// The last token is one that text right after it could lengthen, such as a macro's name.
    can_grow: bool,
    /// The piece is one whole declaration, or none, and includes nothing. Or it is a group of such.
    is_simple: bool,
    /// How many more than one declaration it has as a group.
    joined: u32,
    is_closed: bool,
    has_typedef: bool,
}

impl Unit {
    /// The first piece has no text: it holds what is predefined.
    pub fn new(text: &str, options: &Options, files: &mut dyn FileSystem) -> (Unit, Vec<Piece>) {
        let mut tables =
            Tables { symbols: Symbols::new(options.is_pedantic), history: History::default() };
        let mut output = Run::of_unit(text, options, &mut tables, files).finish();
        let mut unit = Unit {
            tables,
            typedefs: BySymbol::default(),
            cuts: Vec::new(),
            line_readers: Vec::new(),
            is_entangled: output.is_entangled,
            headers: std::mem::take(&mut output.headers),
            real_path: std::mem::take(&mut output.real_path),
        };
        let outlines = unit.outline(&mut output);
        let outlines = unit.group(outlines);
        unit.is_entangled |= output.has_hit_limit;

        let mut errors: Vec<Vec<Error>> = vec![Vec::new(); outlines.len()];
        for error in std::mem::take(&mut output.origins.errors) {
            let position = outlines.partition_point(|it| match error.span {
                Span { inclusion: 0, range } => it.end.offset <= range.start(),
                Span { inclusion, .. } => it.end.inclusions < inclusion,
            });
            errors[position.min(outlines.len() - 1)].push(error);
        }
        let (mut from, mut first_line, mut packages) = (Checkpoint::default(), 0, Vec::new());
        for Outline { end: to, bodies, cut } in &outlines {
            let (output, symbols) = (&output, &unit.tables.symbols);
            let bodies = if cut.hides_bodies() { &bodies[..] } else { &[] };
            packages.push(Package { output, symbols, from, to: *to, epoch: 0, first_line, bodies });
            let own = &text[TextRange::new(from.offset, to.offset)];
            unit.cuts.push(Cut { can_grow: !own.ends_with(CLOSERS), ..*cut });
            (first_line, from) = (first_line + count_lines(own), *to);
        }
        // Waking another thread costs more than a small file does.
        const BATCH: usize = 256;
        let packages = packages.into_par_iter().zip(errors).with_min_len(BATCH);
        let (pieces, read_line): (Vec<_>, Vec<_>) =
            packages.map(|(package, errors)| package.piece(errors)).unzip();
        unit.line_readers = (0..pieces.len()).filter(|&position| read_line[position]).collect();
        (unit, pieces)
    }

    /// Expands the piece at `position` alone, now that it has this `text` and starts on `line`.
    ///
    /// None unless that is sure to give what a new unit would, with all other pieces unchanged
    /// but for the [`line_readers`](Self::line_readers).
    pub fn redo(
        &mut self,
        position: usize,
        text: &str,
        line: u32,
        options: &Options,
    ) -> Option<Piece> {
        let (before, old) = (*self.cuts.get(position.checked_sub(1)?)?, self.cuts[position]);
        let starts_file = position == 1;
        let starts_apart = starts_file
            || text.starts_with(['\n', '\r'])
            || !before.follows_directive && !before.can_grow;
        if self.is_entangled
            || !before.is_closed
            || !old.is_simple
            || !old.is_closed
            || old.follows_directive
            || old.has_typedef
        {
            return None;
        }
        if !starts_apart || !text.ends_with(CLOSERS) {
            return None;
        }

        let mut output =
            Run::of_piece(text, options, &mut self.tables, before.state, (line, starts_file))
                .finish();
        let to = output.checkpoints.last().copied().filter(|to| to.offset == TextSize::of(text))?;
        let has_inner_cut =
            output.checkpoints.iter().any(|it| it.tokens == 0 && it.offset > 0.into());
        let runs_on = output.origins.errors.iter().any(|it| {
            matches!(it.kind, ErrorKind::UnclosedCall(_) | ErrorKind::Expected { found: None, .. })
        });
        if output.is_entangled
            || output.has_hit_limit
            || to.state != old.state
            || to.follows_directive
            || has_inner_cut
            || runs_on
        {
            return None;
        }
        let is_earlier_typedef =
            |name: Token| (1..=position as u32).contains(&self.typedefs.get(name.symbol));
        let (mut bodies, mut start) = (Vec::new(), 0);
        for _ in 0..=old.joined {
            let item = first_item(&mut output.tokens[start..], is_earlier_typedef);
            let end = start + item.len;
            let ends_at_cut = output.checkpoints.iter().filter(|it| it.tokens as usize == end);
            if !item.is_closed
                || item.is_overclosed
                || item.has_typedef
                || self.misspells_typedef(&output.tokens[start..end])
                || old.joined > 0 && !ends_at_cut.map(|it| it.follows_directive).eq([false])
            {
                return None;
            }
            bodies.extend(item.body.map(|body| start + body.start..start + body.end));
            start = end;
        }
        if start < output.tokens.len() {
            return None;
        }

        let (errors, from) = (
            std::mem::take(&mut output.origins.errors),
            Checkpoint { state: before.state, ..Checkpoint::default() },
        );
        let symbols = &self.tables.symbols;
        let bodies = if old.hides_bodies() { &bodies[..] } else { &[] };
        let package = Package {
            output: &output,
            symbols,
            from,
            to,
            epoch: before.state.time,
            first_line: line,
            bodies,
        };
        let (piece, reads_line) = package.piece(errors);
        self.cuts[position].can_grow = false;
        match self.line_readers.binary_search(&position) {
            Ok(at) if !reads_line => _ = self.line_readers.remove(at),
            Err(at) if reads_line => self.line_readers.insert(at, position),
            _ => {}
        }
        Some(piece)
    }

    /// The includer, and every header that was found, whether or not it was then included.
    pub fn headers(&self) -> &[Arc<Header>] {
        &self.headers
    }

    /// Whether a header was not found, or not read to its end.
    pub fn lacks_header(&self) -> bool {
        self.cuts.last().is_some_and(|cut| cut.state.lacks_header)
    }

    /// The pieces after `position` that must be done again when their line changes.
    pub fn line_readers(&self, position: usize) -> Vec<usize> {
        self.line_readers[self.line_readers.partition_point(|&reader| reader <= position)..]
            .to_vec()
    }

    /// The macro that `name` is at the end of the piece at `position`.
    pub fn macro_named(&self, name: &str, position: usize) -> Option<MacroId> {
        let time = self.cuts.get(position)?.state.time;
        self.tables.history.lookup(self.tables.symbols.find(name)?, time).map(|(id, _)| id)
    }

    pub fn macro_name(&self, id: MacroId) -> &str {
        self.tables.history.get(id).map_or("", |it| self.tables.symbols.text(it.name))
    }

    /// As a `#define` line.
    pub fn macro_definition(&self, id: MacroId) -> Option<String> {
        self.tables
            .history
            .get(id)
            .filter(|it| it.computed.is_none())
            .map(|it| it.directive(&self.tables.symbols))
    }

    /// Whether a system header ever makes `name` a macro for anything but itself.
    pub fn was_system_macro(&self, name: &str) -> bool {
        let Some(name) = self.tables.symbols.find(name) else { return false };
        let is_itself = |it: &Macro| {
            it.parameters.is_none() && it.body.iter().map(|part| part.token.symbol).eq([name])
        };
        self.tables
            .history
            .all(name)
            .any(|it| it.is_system && it.computed.is_none() && !is_itself(it))
    }

    /// The position of the piece that defines a macro, and the name in its `#define`, if it has one.
    pub fn macro_site<'a>(
        &self,
        id: MacroId,
        origins_at: impl FnOnce(usize) -> Option<&'a Origins>,
    ) -> Option<(usize, Span)> {
        let position = self.cuts.partition_point(|cut| cut.state.time <= id.0);
        let earlier = position.checked_sub(1).map_or(0, |before| self.cuts[before].state.time);
        let span = *origins_at(position)?.definitions.get((id.0 - earlier) as usize)?;
        (!span.range.is_empty()).then_some((position, span))
    }
}
