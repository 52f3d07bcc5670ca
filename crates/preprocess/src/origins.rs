//! Where the expanded tokens of one piece come from. Ranges in the main file count from the piece.

use std::ops::Range;
use std::sync::Arc;

use sema_syntax::TextRange;
use sema_syntax::c::Stretch;
use smol_str::SmolStr;

use crate::{Error, ErrorKind, Header, MacroId};

/// A longer part of an expansion is placed at the whole call.
const MOST_TOKENS_PLACED: usize = 256;

/// A range in the main file, or in a header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// One more than an index into [`Origins::inclusions`], or 0 for the main file.
    pub inclusion: u32,
    pub range: TextRange,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origins {
    pub(crate) tokens: Places,
    pub(crate) expansions: Vec<Expansion>,
    /// The macro calls that stand in no other, in order.
    pub calls: Vec<Call>,
    pub inclusions: Vec<Inclusion>,
    /// The directives and inactive text of the main file, in order.
    pub stretches: Vec<Stretch>,
    pub pragmas: Vec<Pragma>,
    /// For each variable that its run has written, the name in the `#define` or `#undef`, if any.
    pub(crate) definitions: Vec<Span>,
    /// The index of each symbolic `__LINE__`, and how many lines into the piece it is.
    pub lines: Vec<(u32, u32)>,
    /// From the token with each index on, pragmas have turned these warnings off.
    pub(crate) silenced: Vec<(u32, SmolStr)>,
    pub errors: Vec<Error>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub(crate) span: Span,
    pub(crate) expansion: u32,
}

/// The origin of each token. Most differ from the one before only in their range.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Places {
    ranges: Vec<TextRange>,
    /// From the token with this index on, the inclusion and the expansion are these. Both start as 0.
    changes: Vec<(u32, [u32; 2])>,
}

impl Places {
    pub(crate) fn new(origins: impl Iterator<Item = Origin>) -> Places {
        let (mut changes, mut current) = (Vec::new(), [0; 2]);
        let ranges = origins.enumerate().map(|(index, Origin { span, expansion })| {
            if current != [span.inclusion, expansion] {
                current = [span.inclusion, expansion];
                changes.push((index as u32, current));
            }
            span.range
        });
        Places { ranges: ranges.collect(), changes }
    }

    fn get(&self, index: usize) -> Option<Origin> {
        let earlier = &self.changes[..self.changes.partition_point(|it| it.0 as usize <= index)];
        let [inclusion, expansion] = earlier.last().map_or([0; 2], |it| it.1);
        Some(Origin { span: Span { inclusion, range: *self.ranges.get(index)? }, expansion })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Expansion {
    pub(crate) of: MacroId,
    /// The expansion that the macro's name came from, numbered as in a token.
    pub(crate) parent: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub of: MacroId,
    /// With its arguments.
    pub span: Span,
    /// The indexes of the tokens that it yields.
    pub tokens: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inclusion {
    pub header: Arc<Header>,
    /// The name in the `#include`. None for what is read before the main file.
    pub directive: Option<Span>,
    /// The index of its first token, or of the one after it if it has none.
    pub first_token: u32,
    /// Set where the program's own code includes a system header: the lines that do so again. They
    /// are the `#define`s that the header turned out to depend on, and then the `#include`.
    pub replica: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pragma {
    pub text: String,
    /// Its `#`, or the call that gives it.
    pub span: Span,
    pub next_token: u32,
    pub is_system: bool,
}

impl Origins {
    /// Every id that it holds. Only through these can it differ from that of a new unit.
    pub fn macro_ids_mut(&mut self) -> impl Iterator<Item = &mut MacroId> {
        let in_errors = self.errors.iter_mut().filter_map(|error| match &mut error.kind {
            ErrorKind::Redefinition { previous: id, .. }
            | ErrorKind::UnclosedCall(id)
            | ErrorKind::ArgumentCount { called: id, .. } => Some(id),
            _ => None,
        });
        let calls = self.calls.iter_mut().map(|call| &mut call.of);
        self.expansions.iter_mut().map(|expansion| &mut expansion.of).chain(calls).chain(in_errors)
    }

    /// The call that the token at `index` comes from, as part of a body or of an argument.
    pub fn call_of(&self, index: usize) -> Option<&Call> {
        let later = self.calls.partition_point(|call| call.tokens.end as usize <= index);
        self.calls.get(later).filter(|call| call.tokens.start as usize <= index)
    }

    /// Where the token at `index` is written, unless that is in the body of a macro.
    pub fn spelling(&self, index: usize) -> Option<Span> {
        self.tokens.get(index).filter(|origin| origin.expansion == 0).map(|origin| origin.span)
    }

    /// Whether a header has the token at `index`, or calls the macro that does.
    pub fn is_in_header(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|origin| origin.span.inclusion != 0)
    }

    /// The text that the tokens from `first` to `last` stand for.
    pub fn span(&self, first: usize, last: usize) -> Option<Span> {
        let call = |index| self.call_of(index).map(|call| call.span);
        let is_one_call = call(first) == call(last);
        let end = |index: usize| {
            let Origin { span, expansion } = self.tokens.get(index)?;
            let is_from_outermost =
                |call: &Span| expansion != 0 && call.range.start() == span.range.start();
            Some(call(index).filter(|call| !is_one_call || is_from_outermost(call)).unwrap_or(span))
        };
        let mut whole = end(first)?;
        if let Some(call) = call(first).filter(|_| is_one_call) {
            // A macro can repeat and reorder its arguments, so the outer tokens do not tell.
            if last.saturating_sub(first) > MOST_TOKENS_PLACED {
                return Some(call);
            }
            whole = (first..last).try_fold(whole, |all, index| self.cover(all, end(index)?))?;
        }
        self.cover(whole, end(last)?)
    }

    /// A construct that runs out of a header is shown in the file around both its ends.
    fn cover(&self, mut first: Span, mut last: Span) -> Option<Span> {
        while first.inclusion != last.inclusion {
            let deeper = if first.inclusion > last.inclusion { &mut first } else { &mut last };
            *deeper = self.inclusion(*deeper)?.directive.unwrap_or_default();
        }
        Some(Span { range: first.range.cover(last.range), ..first })
    }

    pub fn inclusion(&self, span: Span) -> Option<&Inclusion> {
        self.inclusions.get(span.inclusion.checked_sub(1)? as usize)
    }

    /// The `#include`s that lead to `span`, innermost first.
    pub fn includes_behind(&self, span: Span) -> impl Iterator<Item = Span> {
        std::iter::successors(Some(span), |&inner| self.inclusion(inner)?.directive).skip(1)
    }

    /// The warnings that are turned off at a token, such as `unused-variable`, with blanks between them.
    pub fn silenced_at(&self, index: usize) -> &str {
        let earlier = self.silenced.partition_point(|change| change.0 as usize <= index);
        self.silenced[..earlier].last().map_or("", |(_, names)| names)
    }

    pub fn expansion_of(&self, index: usize) -> u32 {
        self.tokens.get(index).map_or(0, |origin| origin.expansion)
    }

    /// The macros whose bodies lead to an expansion, innermost first.
    pub fn macros_behind(&self, expansion: u32) -> impl Iterator<Item = MacroId> {
        let get = |number: u32| self.expansions.get(number.checked_sub(1)? as usize);
        std::iter::successors(get(expansion), move |inner| get(inner.parent)).map(|it| it.of)
    }
}
