//! What a stretch of a header has yielded, kept so that the next unit need not read it again.
//!
//! A segment starts at a line where nothing is half read. It ends before a directive that reaches
//! beyond the header, or at the first such line of the next block of text that is between two
//! declarations, so runs that differ in one segment meet again at the next.
//! It is replayed if every name that it looked up means the same macro.

use std::ffi::OsString;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use sema_syntax::SyntaxKind::{NUMBER, R_BRACE, SEMICOLON};
use sema_syntax::TextSize;
use smallvec::SmallVec;

use super::directives::Conditional;
use super::reader::{Frame, Guard};
use super::{Checkpoint, Run, is_directive};
use crate::MacroId;
use crate::origins::Expansion;
use crate::sharing::{Contents, Passage, hash_of};
use crate::token::{COUNT, STARTS_LINE, Symbol, Token};
use crate::variable::{Value, Variable};

const BLOCK_BYTES: u32 = 2048;
/// A longer declaration is cut all the same.
const MOST_BLOCKS: u32 = 32;
/// One unit alone reads `stddef.h` in a dozen ways.
const MOST_VARIANTS: usize = 32;
/// About 150 MiB. Past that, all are forgotten.
const MOST_TOKENS: usize = 1 << 22;

type Meanings = Vec<(Symbol, Option<MacroId>)>;
/// The indexes of the segments that start at one place, latest first.
type Variants = SmallVec<[usize; 2]>;

#[derive(Default)]
pub(crate) struct Segments {
    /// In the order of recording, which is much that of replaying. One that is dropped leaves a gap.
    all: Vec<Option<Segment>>,
    gaps: Vec<usize>,
    /// The one that was replayed or recorded last.
    last: usize,
    /// By the path that `__FILE__` gives.
    headers: hashbrown::HashMap<OsString, OfHeader, FxBuildHasher>,
    tokens: usize,
}

#[derive(Default)]
struct OfHeader {
    text: Arc<str>,
    by_start: FxHashMap<TextSize, Variants>,
}

/// Its expansions are numbered as in the run that recorded it.
struct Segment {
    start: Start,
    /// The one that came after it last time, and usually does again.
    next: usize,
    reads: Meanings,
    writes: Meanings,
    contents: Arc<Contents>,
    expansions: Box<[Expansion]>,
    work: usize,
    /// How far it has moved `__COUNTER__`.
    counted: u32,
    /// As they are at its end.
    frame: Frame,
    conditionals: Box<[Conditional]>,
    follows_directive: bool,
}

/// The conditionals around a line follow from the text, and so are not among these.
#[derive(Clone, Copy)]
struct Start {
    offset: TextSize,
    guard: Guard,
    is_system: bool,
    counts: Checkpoint,
}

pub(super) struct Recording {
    start: Start,
    inclusion: u32,
    errors: usize,
    counter: u32,
    /// How many brackets are open before the token at `scanned`.
    open_brackets: i32,
    scanned: usize,
    pub(super) reads: Meanings,
}

impl Recording {
    /// Whether the line at `offset` belongs to it. `tokens` are those of the run.
    fn takes(&mut self, offset: TextSize, tokens: &[Token]) -> bool {
        let block = |offset: TextSize| u32::from(offset) / BLOCK_BYTES;
        let passed = block(offset).wrapping_sub(block(self.start.offset));
        if passed == 0 {
            return true;
        }
        let unscanned = tokens[self.scanned..].iter();
        self.open_brackets += unscanned.map(|it| it.kind.bracket_balance()).sum::<i32>();
        self.scanned = tokens.len();
        passed < MOST_BLOCKS && self.is_inside_item(tokens)
    }

    fn is_inside_item(&self, tokens: &[Token]) -> bool {
        let last = tokens[self.start.counts.tokens as usize..].last();
        self.open_brackets > 0 || last.is_some_and(|it| !matches!(it.kind, SEMICOLON | R_BRACE))
    }
}

impl Segments {
    /// Goes on to one that starts at `start` in the header of `frame`, and `fits`.
    fn advance(
        &mut self,
        frame: &Frame,
        start: TextSize,
        fits: impl Fn(&Segment) -> bool,
    ) -> Option<&Segment> {
        let is_here =
            |it: &Segment| Arc::ptr_eq(&it.frame.header, &frame.header) && it.start.offset == start;
        let expected = self.get(self.last).map(|last| last.next);
        match expected.filter(|&next| self.get(next).is_some_and(|it| is_here(it) && fits(it))) {
            Some(next) => self.last = next,
            None => {
                let variants = self.variants(frame, start).clone();
                let found = variants.into_iter().find(|&it| self.get(it).is_some_and(&fits))?;
                self.all[found].as_mut()?.frame.header = Arc::clone(&frame.header);
                self.go_to(found);
            }
        }
        self.get(self.last)
    }

    fn add(&mut self, frame: &Frame, segment: Segment) {
        if self.tokens > MOST_TOKENS {
            *self = Segments::default();
        }
        let index = self.gaps.pop().unwrap_or_else(|| {
            self.all.push(None);
            self.all.len() - 1
        });
        let variants = self.variants(frame, segment.start.offset);
        variants.insert(0, index);
        if let Some(&oldest) = variants.get(MOST_VARIANTS) {
            variants.pop();
            self.remove(oldest);
        }
        self.tokens += segment.contents.len();
        self.all[index] = Some(segment);
        self.go_to(index);
    }

    fn get(&self, index: usize) -> Option<&Segment> {
        self.all.get(index)?.as_ref()
    }

    fn go_to(&mut self, index: usize) {
        if let Some(last) = &mut self.all[self.last] {
            last.next = index;
        }
        self.last = index;
    }

    fn remove(&mut self, index: usize) {
        self.tokens -= self.all[index].take().map_or(0, |it| it.contents.len());
        self.gaps.push(index);
    }

    fn variants(&mut self, frame: &Frame, start: TextSize) -> &mut Variants {
        let (path, text) = (frame.header.path.as_os_str(), &frame.header.text);
        let is_outdated = |it: &&mut OfHeader| !Arc::ptr_eq(&it.text, text) && it.text != *text;
        if let Some(outdated) = self.headers.get_mut(path).filter(is_outdated) {
            let all = std::mem::take(&mut outdated.by_start).into_values().flatten();
            all.for_each(|index| self.remove(index));
        }
        let known = self.headers.entry_ref(path).or_default();
        known.text = Arc::clone(text);
        known.by_start.entry(start).or_default()
    }
}

impl Run<'_> {
    /// Comes before each line of a header, whose first token is `next`. Returns whether it has
    /// passed over some text.
    pub(super) fn replay_or_record(&mut self, next: Option<Token>) -> bool {
        if next.is_some_and(|next| !next.has(STARTS_LINE)) {
            return false;
        }
        let offset = next.filter(|&next| !self.reaches_out(next)).map(|it| it.range().start());
        let recording = self.recording.as_mut().filter(|it| it.inclusion == self.frame.inclusion);
        if recording.zip(offset).is_some_and(|(it, offset)| it.takes(offset, &self.out.tokens)) {
            return false;
        }
        self.finish_recording();
        let Frame { guard, is_system, inclusion, .. } = self.frame;
        let Some(offset) = offset.filter(|_| self.frame.is_shareable()) else { return false };
        let Some(mut shared) = self.tables.shared.take() else { return false };
        let meanings = &self.tables.meanings;
        let fits = |segment: &Segment| {
            (segment.start.guard, segment.start.is_system) == (guard, is_system)
                && segment.reads.iter().all(|&(name, id)| meanings.macro_of(name) == id)
        };
        self.vanished = None;
        let found = shared.segments.advance(&self.frame, offset, fits);
        let is_replayed = found.map(|segment| self.replay(segment)).is_some();
        self.tables.shared = Some(shared);
        if !is_replayed {
            let start = Start { offset, guard, is_system, counts: self.checkpoint(offset) };
            self.tables.meanings.tick();
            let errors = self.out.origins.errors.len();
            let counter = self.read(Variable::Counter).number();
            self.recording = Some(Recording {
                start,
                inclusion,
                errors,
                counter,
                open_brackets: 0,
                scanned: self.out.tokens.len(),
                reads: Vec::new(),
            });
        }
        is_replayed
    }

    /// `__COUNTER__` differs between units, and would keep a segment from being shared. Where its number
    /// only makes a reserved name or a label for the assembler unique, one from its place serves as well.
    #[inline]
    pub(super) fn with_stable_count(&mut self, token: Token) -> Token {
        let Some(recording) = self.recording.as_ref().filter(|_| token.has(COUNT)) else {
            return token;
        };
        let ordinal = self.text(token).parse::<u32>().unwrap_or(0).wrapping_sub(recording.counter);
        let number =
            hash_of(&(self.frame.header.path.as_os_str(), recording.start.offset, ordinal));
        let stable = self.synthesize(NUMBER, &number.to_string(), token);
        Token { flags: token.flags & !COUNT, ..stable }
    }

    /// Any that this misses leaves a trace in the logs, and the segment is dropped.
    fn reaches_out(&self, next: Token) -> bool {
        let directive = || self.frame.header.text[next.range().end().into()..].trim_start();
        is_directive(next) && ["include", "pragma"].iter().any(|it| directive().starts_with(it))
    }

    fn finish_recording(&mut self) {
        let Some(Recording { start, inclusion, errors, counter, reads, .. }) =
            self.recording.take()
        else {
            return;
        };
        let counted = self.read(Variable::Counter).number() - counter;
        let (from, to, out) = (start.counts, self.checkpoint(start.offset), &self.out);
        let outside = |it: Checkpoint| (it.inclusions, it.pragmas, it.searches);
        let is_pure = inclusion == self.frame.inclusion
            && self.frame.is_shareable()
            && outside(from) == outside(to)
            && errors == out.origins.errors.len()
            && (counted == 0 || !out.tokens[from.tokens as usize..].iter().any(|it| it.has(COUNT)));
        let writes =
            out.writes[from.writes as usize..].iter().filter(|it| it.variable != Variable::Counter);
        let writes = writes.map(|write| match write.variable {
            Variable::Macro(name) => Some((name, write.value.macro_id())),
            _ => None,
        });
        let writes = writes.collect::<Option<Meanings>>().filter(|_| is_pure);
        let Some((writes, shared)) = writes.zip(self.tables.shared.as_mut()) else { return };
        let segment = Segment {
            start,
            next: 0,
            reads,
            writes,
            contents: Arc::new(Contents::new(out, from.tokens, from.calls)),
            expansions: out.origins.expansions[from.expansions as usize..].into(),
            work: to.work - from.work,
            counted,
            frame: self.frame.clone(),
            conditionals: self.conditionals[self.frame.outer_conditionals..].into(),
            follows_directive: self.follows_directive,
        };
        shared.segments.add(&self.frame, segment);
    }

    /// It logs no reads and writes: a unit that shares headers is never edited.
    fn replay(&mut self, segment: &Segment) {
        let Frame { inclusion, outer_conditionals, .. } = self.frame;
        let out = &mut self.out;
        let shift =
            (out.origins.expansions.len() as u32).wrapping_sub(segment.start.counts.expansions);
        let contents = Arc::clone(&segment.contents);
        let passage = Passage { contents, start: out.tokens.len(), inclusion, shift };
        let expansion =
            |it: &Expansion| Expansion { parent: passage.moved_expansion(it.parent), ..*it };
        out.origins.expansions.extend(segment.expansions.iter().map(expansion));
        segment.writes.iter().for_each(|&(name, id)| self.tables.meanings.set_macro_of(name, id));
        self.conditionals.truncate(outer_conditionals);
        let moved = |it: &Conditional| Conditional {
            opener: it.opener.map(|it| passage.moved(&it)),
            ..*it
        };
        self.conditionals.extend(segment.conditionals.iter().map(moved));
        passage.emit(out);
        self.frame.take_place_of(&segment.frame);
        self.follows_directive = segment.follows_directive;
        if segment.counted > 0 {
            let counter = self.read(Variable::Counter).number();
            self.write(Variable::Counter, Value::Number(counter + segment.counted));
        }
        if let Some(&last) = self.out.tokens.last() {
            self.spend(segment.work, last);
        }
    }
}
