//! A translation unit as a list of pieces.
//!
//! After any edits, its pieces are those of a new unit, but for the numbers in their macro ids.

mod abridging;
mod assembly;
mod conditionals;
mod included;
mod lookup;
mod outline;
mod pruning;
mod replay;
mod update;
mod window;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use sema_syntax::TextSize;
use sema_syntax::c::Tokens;

pub use self::included::Included;
use crate::history::{PieceId, Site};
use crate::record::{Cost, Cut, Record};
use crate::run::{MOST_CHECKPOINTS, Output, Parenthesis, Run, Tables, work_limit};
use crate::variable::{Mark, Variable};
use crate::{FileSystem, Header, Limit, Options, Origins};

/// Some text of the main file: an external declaration with the comments before it, directives, or
/// part of a long inactive branch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    pub len: TextSize,
    /// With those of the headers that it includes.
    pub tokens: Arc<Tokens>,
    /// The same, with nothing inside function bodies.
    pub head: Arc<Tokens>,
    pub origins: Arc<Origins>,
}

/// Whoever keeps the pieces of a unit, with their text.
pub trait Document: FileSystem {
    fn text(&self, position: usize) -> &str;

    fn start(&self, position: usize) -> TextSize;

    /// The line on which a piece starts, from 0.
    fn line(&self, position: usize) -> u32;

    /// The piece that holds the byte at `offset`, or else the last.
    fn position_at(&self, offset: TextSize) -> usize;

    /// `text` is that of all the new pieces.
    fn replace(&mut self, positions: Range<usize>, text: &str, pieces: Vec<Piece>);
}

#[derive(Debug)]
pub struct Unit {
    pub(crate) tables: Tables,
    /// Of all pieces.
    cost: Cost,
    /// The records do not explain the pieces, so any change expands the whole unit again.
    needs_full_run: bool,
    /// The pieces that report a conditional as never closed.
    unclosed: Vec<PieceId>,
    included: Arc<Included>,
    includer: Option<Arc<Header>>,
    /// Of the main file.
    real_path: PathBuf,
    expanded: usize,
}

impl Unit {
    /// The first piece has no text: it holds what is predefined.
    pub fn new(
        text: &Arc<str>,
        options: &Options,
        files: &mut dyn FileSystem,
    ) -> (Unit, Vec<Piece>) {
        let (unit, pieces) = Unit::expand(text, options, files, true);
        if !unit.has_guessed_wrong() {
            return (unit, pieces);
        }
        drop((unit, pieces));
        let (unit, pieces) = Unit::expand(text, options, files, false);
        (Unit { needs_full_run: true, ..unit }, pieces)
    }

    fn expand(
        text: &Arc<str>,
        options: &Options,
        files: &mut dyn FileSystem,
        may_guess: bool,
    ) -> (Unit, Vec<Piece>) {
        let (mut unit, mut output) =
            Unit::run(text, options, files, Tables::new(options), may_guess);
        let outline = unit.outline(&mut output, Cut::default(), true);
        // A limit hides the rest of the text, where the call could be closed.
        if output.has_hit_limit && output.parentheses.contains(&Parenthesis::Abandoned) {
            drop((unit, output));
            return Unit::expand(text, options, files, false);
        }
        unit.needs_full_run = output.has_hit_limit;
        let (mut pieces, records) = unit.assemble(text, output, &outline, Cut::default(), 1);
        unit.replace_records(0..0, records);
        if !unit.needs_full_run {
            unit.report_unclosed().into_iter().for_each(|(at, piece)| pieces[at] = piece);
        }
        unit.needs_full_run |= unit.exceeds_limits(TextSize::of(&**text));
        unit.list_included(options);
        unit.tables.symbols.postpone_sweep();
        (unit, pieces)
    }

    /// The unit has no pieces yet.
    fn run(
        text: &Arc<str>,
        options: &Options,
        files: &mut dyn FileSystem,
        mut tables: Tables,
        may_guess: bool,
    ) -> (Unit, Output) {
        let mut run = Run::of_unit(text, options, &mut tables, files);
        (run.may_guess, run.may_end_comments) = (may_guess, true);
        let mut output = run.finish();
        let unit = Unit {
            tables,
            cost: Cost::default(),
            needs_full_run: false,
            unclosed: Vec::new(),
            included: Arc::default(),
            includer: output.includer.take(),
            real_path: std::mem::take(&mut output.real_path),
            expanded: 0,
        };
        (unit, output)
    }

    /// Returns the variables that now have another value after the new records.
    fn replace_records(&mut self, range: Range<usize>, records: Vec<Record>) -> Vec<Variable> {
        let Tables { history, macros, .. } = &mut self.tables;
        let sum = |sum: Cost, record: &Record| sum + record.cost;
        self.cost = records.iter().fold(self.cost, sum)
            - history.records(range.clone()).fold(Cost::default(), sum);
        self.expanded += records.len();
        let positions = range.start..range.start + records.len();
        let changed = history.replace(range, records);
        for piece in positions.map(|position| history.id_at(position)) {
            for (write, index) in history.record(piece).writes.iter().zip(0..) {
                write
                    .definition()
                    .into_iter()
                    .for_each(|id| macros.place(id, Site { piece, index }));
            }
        }
        changed
    }

    /// Whether a run over the whole text would meet a limit that no piece meets alone.
    fn exceeds_limits(&self, size: TextSize) -> bool {
        let Cost { work, tokens, items, checkpoints } = self.cost;
        work > work_limit(size.into())
            || tokens > Limit::Tokens.value()
            || items > Limit::Items.value()
            || checkpoints >= MOST_CHECKPOINTS
    }

    /// A run gives up on the arguments of a macro where they look unclosed. That guess is right
    /// unless a later `)` is left over, so checking for one keeps the meaning of valid C. Its guess
    /// about a `#define` is checked as each piece is assembled.
    fn has_guessed_wrong(&self) -> bool {
        let marked = |mark, first| self.tables.history.marked(mark, first).next();
        marked(Mark::AbandonsCall, 0).and_then(|at| marked(Mark::SurplusParenthesis, at)).is_some()
            || marked(Mark::DoubtfulDefinition, 0).is_some()
    }

    /// How many pieces it has made so far, which tells what an edit has cost.
    pub fn pieces_expanded(&self) -> usize {
        self.expanded
    }
}
