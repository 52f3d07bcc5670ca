//! What a unit keeps of each piece: all that is needed to expand it, or the next one, again.

use std::ops::{Add, Sub};
use std::sync::Arc;

use sema_syntax::TextSize;

use crate::cutter::Ending;
use crate::headers::Search;
use crate::run::State;
use crate::token::Symbol;
use crate::variable::Write;
use crate::{Header, Piece, Span};

#[derive(Debug, Default)]
pub(crate) struct Record {
    /// At its end.
    pub(crate) cut: Cut,
    /// How many bytes after its end were looked at to cut there.
    pub(crate) lookahead: TextSize,
    /// One of its items starts as an external declaration does.
    pub(crate) has_head: bool,
    pub(crate) nesting: Nesting,
    pub(crate) cost: Cost,
    /// Each once, and whether or not it meant anything.
    pub(crate) reads: Box<[Symbol]>,
    /// The first are in step with the `definitions` of its origins.
    pub(crate) writes: Box<[Write]>,
    pub(crate) searches: Box<[Arc<Search>]>,
    /// Those that it has read.
    pub(crate) headers: Box<[Arc<Header>]>,
    pub(crate) openers: Option<Box<Openers>>,
}

/// Two runs that reach the same text with equal cuts and equal variables go on alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cut {
    pub(crate) state: State,
    /// Of the last item before it.
    pub(crate) ending: Ending,
    /// Some piece before it has a head.
    pub(crate) follows_head: bool,
}

/// How a piece uses the stack of open conditionals.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Nesting {
    /// How many of those at its start it continues or closes. One more, if it finds too few.
    pub(crate) reach: u32,
    /// How much deeper than at its start the stack gets.
    pub(crate) rise: u32,
}

/// The conditionals that a piece leaves open. Only the end of the file tells if they are closed.
#[derive(Debug)]
pub(crate) struct Openers {
    /// The name in the directive of each, outermost first.
    pub(crate) directives: Vec<Span>,
    /// Without any error about them.
    pub(crate) piece: Piece,
    /// How many of them the piece now reports as never closed.
    pub(crate) reported: usize,
}

/// What counts towards the limits of a whole unit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub(crate) work: usize,
    pub(crate) tokens: usize,
    pub(crate) items: usize,
    pub(crate) checkpoints: usize,
}

impl Cost {
    fn zip(self, other: Cost, combine: fn(usize, usize) -> usize) -> Cost {
        Cost {
            work: combine(self.work, other.work),
            tokens: combine(self.tokens, other.tokens),
            items: combine(self.items, other.items),
            checkpoints: combine(self.checkpoints, other.checkpoints),
        }
    }
}

impl Add for Cost {
    type Output = Cost;

    fn add(self, other: Cost) -> Cost {
        self.zip(other, usize::add)
    }
}

impl Sub for Cost {
    type Output = Cost;

    fn sub(self, other: Cost) -> Cost {
        self.zip(other, usize::sub)
    }
}
