//! The places where a run could stop and another go on.
//!
//! Whether a place is a checkpoint depends only on the state at the checkpoint before it, and on
//! the text from there up to its horizon. A run that starts at one therefore finds the same later
//! ones as a run over the whole file.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use sema_syntax::SyntaxKind::*;
use sema_syntax::limits::MAX_ITEMS;
use sema_syntax::{TextRange, TextSize};

use super::{Run, is_directive};
use crate::Limit;
use crate::token::{STARTS_LINE, Symbol, Token};

/// Any text after so many stays one piece.
pub(crate) const MOST_CHECKPOINTS: usize = 1 << 21;

/// The horizon of a checkpoint that depends on where the text ends.
pub(crate) const END_OF_FILE: TextSize = TextSize::new(u32::MAX);

/// What each piece hands to the next, whether that needs it or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) conditionals: Conditionals,
    pub(crate) skipping: Option<Skipping>,
    pub(crate) packing: u8,
    /// The names of the warnings that pragmas have turned off, sorted and with blanks between them.
    pub(crate) silenced: Option<Symbol>,
    /// What `#line` has made of `__FILE__`.
    pub(crate) presumed_name: Option<Symbol>,
}

/// The stack of open conditionals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conditionals {
    pub(crate) depth: u32,
    /// A bit for each that is past its `#else`, from the outermost up.
    pub(crate) past_else: u64,
}

impl Conditionals {
    /// Deeper inside, there is no checkpoint.
    pub(crate) const DEEPEST: u32 = u64::BITS;
}

/// In the middle of an inactive branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Skipping {
    /// How many conditionals are open inside it.
    pub(super) nested: u32,
    /// An earlier branch was active.
    pub(super) is_taken: bool,
}

/// A place in the main file where nothing is half read, so that a piece could end there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Checkpoint {
    pub(crate) offset: TextSize,
    /// The end of the text that makes this a checkpoint.
    pub(crate) horizon: TextSize,
    pub(crate) state: State,
    /// How many of each there are so far.
    pub(crate) tokens: u32,
    pub(crate) expansions: u32,
    pub(crate) calls: u32,
    pub(crate) inclusions: u32,
    pub(crate) stretches: u32,
    pub(crate) pragmas: u32,
    pub(crate) line_reads: u32,
    pub(crate) reads: u32,
    pub(crate) writes: u32,
    pub(crate) searches: u32,
    pub(crate) parentheses: u32,
    pub(crate) work: usize,
}

impl Run<'_> {
    /// Where a declaration may have ended, or a function may start after one that is left open.
    #[inline]
    pub(super) fn offer_checkpoint(&mut self, next: Option<Token>) {
        let follows_end =
            self.out.tokens.last().is_some_and(|last| matches!(last.kind, SEMICOLON | R_BRACE));
        let ends_item = follows_end && self.open_braces == 0;
        let may_end = self.follows_directive
            || ends_item
            || follows_end && next.is_none()
            || next.is_some_and(|next| next.has(STARTS_LINE) && next.indent == 0);
        if !may_end || !self.may_stop_at(self.frame.consumed) {
            return;
        }
        let offset = self.frame.consumed;
        let is_first = self.position == 0 && self.out.checkpoints.is_empty();
        let earlier_tokens = self.out.checkpoints.last().map_or(0, |last| last.tokens);
        let is_idle = earlier_tokens as usize == self.out.tokens.len();
        let horizon = match (is_idle, self.follows_directive) {
            _ if is_first => offset,
            (true, false) => return,
            // Directives in a row stay together, unless they bring tokens.
            (true, true) if next.is_some_and(is_directive) => return,
            (false, true) => offset + TextSize::of('\n'),
            (false, false) if ends_item && self.frame.is_sealed => offset,
            _ => self.horizon_after(next),
        };
        self.add_checkpoint(self.checkpoint(horizon));
    }

    /// Cuts a long inactive branch, which began or was last cut at `start`, before the line of
    /// `first`. The text chooses the places, so that an edit moves no distant one.
    pub(super) fn offer_inactive_checkpoint(
        &mut self,
        start: &mut TextSize,
        first: Token,
        nested: u32,
    ) {
        const LEAST_BYTES: TextSize = TextSize::new(4096);
        const HASHED_BYTES: usize = 48;
        const MEAN_LINES: u64 = 64;
        let end = self.frame.last_line_end;
        if end < *start + LEAST_BYTES || self.call.is_some() || !self.may_stop_at(end) {
            return;
        }
        let text = &self.frame.header.text.as_bytes()[..end.into()];
        if FxBuildHasher.hash_one(&text[text.len() - HASHED_BYTES..]).is_multiple_of(MEAN_LINES) {
            self.add_stretch(INACTIVE_TEXT, std::mem::replace(start, end), end);
            let is_taken = self.conditionals.last().is_some_and(|open| open.is_taken);
            let mut checkpoint = self.checkpoint(self.horizon_after(Some(first)));
            checkpoint.state.skipping = Some(Skipping { nested, is_taken });
            self.add_checkpoint(checkpoint);
        }
    }

    #[inline]
    fn may_stop_at(&self, offset: TextSize) -> bool {
        self.outer_frames.is_empty()
            && self.conditionals.len() <= Conditionals::DEEPEST as usize
            && self.out.checkpoints.len() < MOST_CHECKPOINTS
            && offset + TextSize::of('\n') >= self.frame.watched
    }

    fn add_checkpoint(&mut self, checkpoint: Checkpoint) {
        self.out.checkpoints.push(checkpoint);
        self.tables.meanings.tick();
        (self.vanished, self.open_braces) = (None, 0);
        if self.out.checkpoints.len().is_multiple_of(3 * MAX_ITEMS) {
            self.refuse_countless_items();
        }
    }

    /// Items are counted after the run, but millions of them would exhaust the memory before that.
    #[cold]
    fn refuse_countless_items(&mut self) {
        let mut depth = 0;
        let ends_item = |token: &&Token| {
            depth += i32::from(token.kind == L_BRACE) - i32::from(token.kind == R_BRACE);
            depth == 0 && matches!(token.kind, SEMICOLON | R_BRACE)
        };
        // A structure has two such ends.
        if let Some(&token) = self.out.tokens.iter().filter(ends_item).nth(2 * MAX_ITEMS + 1) {
            self.hit_limit(Limit::Items, token);
        }
    }

    /// How far the text must go for `next` to be sure to be that token.
    fn horizon_after(&self, next: Option<Token>) -> TextSize {
        let Some(end) = next.map(|next| next.range().end()) else { return END_OF_FILE };
        let rest = self.frame.header.text.as_bytes()[end.into()..].iter().take(64);
        // A splice or a trigraph could join it to text at any distance.
        let mut plain = rest.take_while(|byte| !matches!(byte, b'\\' | b'?'));
        let separator = plain.position(|it| it.is_ascii_whitespace() || b";,(){}".contains(it));
        separator.map_or(END_OF_FILE, |at| end + TextSize::new(at as u32 + 1))
    }

    /// Notes that the meaning of a token depends on the rest of its line, which must then not be cut.
    #[cold]
    pub(super) fn watch_line(&mut self, token: TextRange) {
        let text = &*self.frame.header.text;
        let is_spliced = |at: usize| {
            let line = text[..at].trim_end_matches([' ', '\t']);
            line.ends_with('\\') || line.ends_with("??/")
        };
        let start = usize::from(token.end());
        let mut ends = text[start..].match_indices(['\n', '\r']).map(|(at, _)| start + at);
        let end = ends.find(|&at| !is_spliced(at) && !text[..=at].ends_with("\r\n"));
        self.frame.watched = TextSize::new(end.unwrap_or(text.len()) as u32 + 1);
    }

    pub(super) fn checkpoint(&self, horizon: TextSize) -> Checkpoint {
        let inner_first = self.conditionals.iter().rev();
        let past_else = inner_first.fold(0, |bits, it| bits << 1 | u64::from(it.is_past_else));
        let origins = &self.out.origins;
        Checkpoint {
            offset: self.frame.consumed,
            horizon: horizon.max(self.frame.watched),
            state: State {
                conditionals: Conditionals { depth: self.conditionals.len() as u32, past_else },
                skipping: None,
                packing: self.packing,
                silenced: self.silenced,
                presumed_name: self.frame.presumed_name,
            },
            tokens: self.out.tokens.len() as u32,
            expansions: origins.expansions.len() as u32,
            calls: origins.calls.len() as u32,
            inclusions: origins.inclusions.len() as u32,
            stretches: origins.stretches.len() as u32,
            pragmas: origins.pragmas.len() as u32,
            line_reads: self.line_reads,
            reads: self.out.reads.len() as u32,
            writes: self.out.writes.len() as u32,
            searches: self.out.searches.len() as u32,
            parentheses: self.out.parentheses.len() as u32,
            work: self.work,
        }
    }
}
