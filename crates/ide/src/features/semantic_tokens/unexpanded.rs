//! The macros that the colours of a chunk depend on although it does not expand them.
//!
//! A word in a directive, or in an argument that a macro drops, is coloured if it names a macro.
//! Defining that macro elsewhere changes neither the chunk's tokens nor its stamp.

use rustc_hash::FxHashSet;
use sema_db::Chunk;
use sema_preprocess::{Span, Unit};

use crate::TextRange;
use crate::source::Source;
use crate::words::Word;

/// What some words of a chunk meant to the preprocessor when it was coloured.
pub(super) struct UnexpandedWords(Box<[(TextRange, MacroState)]>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum MacroState {
    NeverDefined,
    DefinedElsewhere,
    ObjectLike,
    FunctionLike,
}

impl UnexpandedWords {
    /// `words` are those of `chunk` that did not become a name in its code.
    pub(super) fn new<'a>(
        source: Source<'_>,
        chunk: Chunk,
        words: impl Iterator<Item = &'a Word<'a>>,
    ) -> UnexpandedWords {
        let Some((unit, origins)) = source.unit().zip(chunk.origins(source.db)) else {
            return UnexpandedWords(Box::default());
        };
        let calls = origins.calls.iter().filter(|call| call.span.inclusion == 0);
        let called: FxHashSet<_> = calls.map(|call| call.span.range.start()).collect();
        let mut never_defined = FxHashSet::default();
        let unexpanded = words.filter(|word| !called.contains(&word.span.range.start()));
        let states = unexpanded.filter_map(|word| {
            let state = macro_state(source, unit, chunk, word.text, word.span.range);
            // That a name is never defined holds for all its places at once.
            let is_news = state != MacroState::NeverDefined || never_defined.insert(word.text);
            is_news.then_some((word.span.range, state))
        });
        UnexpandedWords(states.collect())
    }

    /// The text of `chunk` must be unchanged.
    pub(super) fn mean_the_same(&self, source: Source<'_>, chunk: Chunk) -> bool {
        let Some(unit) = source.unit().filter(|_| !self.0.is_empty()) else { return true };
        let text = chunk.text(source.db);
        let now = |range| macro_state(source, unit, chunk, &text[range], range);
        self.0.iter().all(|&(range, state)| now(range) == state)
    }
}

fn macro_state(
    source: Source<'_>,
    unit: &Unit,
    chunk: Chunk,
    name: &str,
    range: TextRange,
) -> MacroState {
    if unit.macros_named(name).next().is_none() {
        return MacroState::NeverDefined;
    }
    match source.macro_in_effect(name, chunk, Span { inclusion: 0, range }) {
        None => MacroState::DefinedElsewhere,
        Some(id) if unit.macro_parameters(id).is_some() => MacroState::FunctionLike,
        Some(_) => MacroState::ObjectLike,
    }
}
