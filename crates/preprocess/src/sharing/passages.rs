//! The tokens of a segment, and the places where a unit has replayed them.
//!
//! Most segments hold whole declarations, and most of those are left out of a unit. So once its items are
//! known, a segment is *deferred*: one token stands in for all, until the plan tells which are needed.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;
use sema_syntax::SyntaxKind::{IDENT, SEMICOLON};

use super::Item;
use crate::run::Output;
use crate::token::{NAMES_TYPE, Symbol, Token};
use crate::{Call, Span};

/// What a segment yields. Its calls count the tokens from its start.
pub(crate) struct Contents {
    tokens: Box<[Token]>,
    calls: Box<[Call]>,
    outline: OnceLock<FirstReading>,
    /// Some unit has read it otherwise than the outline says, so it is deferred no more.
    is_ambiguous: AtomicBool,
}

/// How the unit that first replayed it has cut it.
struct FirstReading {
    /// They count the tokens from the start too.
    items: Box<[Item]>,
    /// Each name once, with whether it is a type before the first item.
    names: Box<[(Symbol, bool)]>,
    /// For each token.
    names_type: Box<[bool]>,
}

/// One replay of some contents.
pub(crate) struct Passage {
    pub(crate) contents: Arc<Contents>,
    /// The index of its first token, or of the one that stands in.
    pub(crate) start: usize,
    pub(crate) inclusion: u32,
    /// What is added to the number of each expansion.
    pub(crate) shift: u32,
}

impl Contents {
    /// All of `output` from this token and this call on.
    pub(crate) fn new(output: &Output, first_token: u32, first_call: u32) -> Contents {
        let relative = |it: &Call| Call {
            tokens: it.tokens.start - first_token..it.tokens.end - first_token,
            ..*it
        };
        Contents {
            tokens: output.tokens[first_token as usize..].into(),
            calls: output.origins.calls[first_call as usize..].iter().map(relative).collect(),
            outline: OnceLock::new(),
            is_ambiguous: AtomicBool::new(false),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.tokens.len()
    }
}

impl Passage {
    pub(crate) fn emit(self, output: &mut Output) {
        let Contents { outline, is_ambiguous, .. } = &*self.contents;
        if outline.get().is_some() && !is_ambiguous.load(Relaxed) {
            let span = Span { inclusion: self.inclusion, ..Span::default() };
            let (kind, symbol) = (SEMICOLON, Symbol::of(SEMICOLON));
            output.tokens.push(Token { kind, flags: 0, indent: 0, symbol, span, expansion: 0 });
            return output.deferred.push(self);
        }
        output.tokens.extend(self.tokens());
        output.origins.calls.extend(self.calls(|index| self.start as u32 + index));
        if outline.get().is_none() && self.contents.len() > 0 {
            output.unoutlined.push(self);
        }
    }

    pub(crate) fn moved_expansion(&self, number: u32) -> u32 {
        if number == 0 { 0 } else { number.wrapping_add(self.shift) }
    }

    pub(crate) fn moved(&self, token: &Token) -> Token {
        let span = Span { inclusion: self.inclusion, ..token.span };
        Token { span, expansion: self.moved_expansion(token.expansion), ..*token }
    }

    fn tokens(&self) -> impl Iterator<Item = Token> {
        self.contents.tokens.iter().map(|token| self.moved(token))
    }

    /// `new_index` tells where each token has gone.
    pub(crate) fn calls(&self, new_index: impl Fn(u32) -> u32) -> impl Iterator<Item = Call> {
        self.contents.calls.iter().map(move |it| Call {
            of: it.of,
            span: Span { inclusion: self.inclusion, ..it.span },
            tokens: new_index(it.tokens.start)..new_index(it.tokens.end),
        })
    }

    /// Keeps its outline, if it holds whole items. `tokens` and `items` are those of its unit.
    pub(crate) fn learn(&self, tokens: &[Token], items: &[Item]) {
        let own = self.start..self.start + self.contents.len();
        let [first, end] =
            [own.start, own.end].map(|at| items.partition_point(|it| it.tokens.start < at));
        let (items, tokens) = (&items[first..end], &tokens[own.clone()]);
        let covered = items.first().zip(items.last()).map(|(a, b)| a.tokens.start..b.tokens.end);
        if covered != Some(own) || !items.iter().all(|item| item.is_closed) {
            return;
        }
        let relative = |it: &Range<usize>| it.start - self.start..it.end - self.start;
        let item = |it: &Item| Item {
            tokens: relative(&it.tokens),
            body: it.body.as_ref().map(relative),
            ..it.clone()
        };
        let mut seen = FxHashSet::default();
        let names = tokens.iter().filter(|it| it.kind == IDENT && seen.insert(it.symbol));
        self.contents.outline.get_or_init(|| FirstReading {
            items: items.iter().map(item).collect(),
            names: names.map(|it| (it.symbol, it.has(NAMES_TYPE))).collect(),
            names_type: tokens.iter().map(|it| it.has(NAMES_TYPE)).collect(),
        });
    }

    /// Whether its outline holds in a unit that has come to `position` and has these typedefs.
    pub(crate) fn is_as_outlined(&self, position: usize, is_type: impl Fn(Symbol) -> bool) -> bool {
        let mut names = self.contents.outline.get().into_iter().flat_map(|it| &it.names);
        position == self.start && names.all(|&(name, was)| is_type(name) == was)
    }

    pub(crate) fn stop_deferring(&self) {
        self.contents.is_ambiguous.store(true, Relaxed);
    }

    /// Of one that is deferred. They count in its [`outlined_tokens`](Self::outlined_tokens).
    pub(crate) fn items(&self) -> &[Item] {
        self.contents.outline.get().map_or(&[], |outline| &outline.items)
    }

    pub(crate) fn outlined_tokens(&self) -> Vec<Token> {
        let marks = self.contents.outline.get().map_or(&[][..], |outline| &outline.names_type);
        let marked = |(token, &names_type): (Token, &bool)| Token {
            flags: token.flags | if names_type { NAMES_TYPE } else { 0 },
            ..token
        };
        self.tokens().zip(marks).map(marked).collect()
    }
}
