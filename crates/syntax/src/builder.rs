//! The events of the parser, and the trivia that it never sees, to a rowan tree.

mod cache;

use std::cell::Cell;

use rowan::{GreenNode, GreenToken, NodeOrToken};

use self::cache::Cache;
use crate::SyntaxKind::{self, INACTIVE_TEXT, ROOT};
use crate::lexer::{Lexed, Lexeme};
use crate::{TextSize, Tree};

thread_local!(static IDLE_CACHE: Cell<Option<Box<Cache>>> = const { Cell::new(None) });

/// Works like the stack of a shift-reduce parser.
pub(crate) struct Builder<'t> {
    text: &'t str,
    cache: Box<Cache>,
    /// What has no parent yet, trivia included.
    elements: Vec<NodeOrToken<GreenNode, GreenToken>>,
    /// The trivia that is not among the elements yet.
    trivia: &'t [Lexeme],
    /// How much of that comes before the next token.
    leading: u32,
    /// Not counting those of one token.
    pub(crate) nodes: u32,
}

/// A place on the stack.
#[derive(Clone, Copy, Default)]
pub(crate) struct Height {
    elements: u32,
    leading: u32,
}

impl<'t> Builder<'t> {
    pub(crate) fn new(lexed: &'t Lexed<'_>) -> Self {
        let mut builder = Builder {
            text: lexed.text,
            cache: IDLE_CACHE.take().unwrap_or_else(|| Box::new(Cache::new())),
            elements: Vec::with_capacity(64),
            trivia: &lexed.trivia,
            leading: 0,
            nodes: 0,
        };
        builder.look_at(lexed.tokens.first());
        builder
    }

    #[inline]
    pub(crate) fn height(&self) -> Height {
        Height { elements: self.elements.len() as u32, leading: self.leading }
    }

    /// Pushes `token`, which `next` follows.
    pub(crate) fn shift(&mut self, token: Lexeme, next: Option<&Lexeme>) {
        self.push_leading();
        self.elements.push(self.cache.token(token, self.text).into());
        self.look_at(next);
    }

    /// Pushes `token` inside a node of its own.
    pub(crate) fn shift_leaf(&mut self, kind: SyntaxKind, token: Lexeme, next: Option<&Lexeme>) {
        self.push_leading();
        self.elements.push(self.cache.leaf(kind, token, self.text).into());
        self.look_at(next);
    }

    /// Makes a node of all above `from`, without the trivia that it starts with.
    pub(crate) fn reduce(&mut self, kind: SyntaxKind, from: Height, last_token: Option<&Lexeme>) {
        let mut first = from.elements as usize;
        // A node without text stands before that trivia.
        if let Some(NodeOrToken::Token(_)) = self.elements.get(first) {
            first += from.leading as usize;
        }
        if let ([only @ NodeOrToken::Token(_)], Some(&token)) =
            (&mut self.elements[first..], last_token)
        {
            *only = self.cache.leaf(kind, token, self.text).into();
        } else {
            let node = GreenNode::new(raw(kind), &mut self.elements.drain(first..));
            self.elements.push(node.into());
            self.nodes += 1;
        }
    }

    /// All from the first `unread` token on becomes one piece of trivia.
    pub(crate) fn finish(mut self, unread: Option<&Lexeme>) -> Tree {
        self.push_leading();
        let rest = unread.map(|token| &self.text[token.range.start().into()..]);
        self.elements.extend(rest.map(|rest| GreenToken::new(raw(INACTIVE_TEXT), rest).into()));
        IDLE_CACHE.set(Some(self.cache));
        Tree::new(GreenNode::new(raw(ROOT), self.elements), self.nodes)
    }

    #[inline(always)]
    fn look_at(&mut self, next: Option<&Lexeme>) {
        let start = next.map_or(TextSize::new(u32::MAX), |token| token.range.start());
        self.leading = self.trivia.iter().take_while(|it| it.range.start() < start).count() as u32;
    }

    #[inline(always)]
    fn push_leading(&mut self) {
        let leading;
        (leading, self.trivia) = self.trivia.split_at(self.leading as usize);
        for &trivia in leading {
            self.elements.push(self.cache.token(trivia, self.text).into());
        }
    }
}

/// A tree that only spells `text`.
pub(crate) fn unread(text: &str) -> Tree {
    let all = GreenToken::new(raw(INACTIVE_TEXT), text);
    Tree::new(GreenNode::new(raw(ROOT), [all.into()]), 0)
}

pub(crate) fn raw(kind: SyntaxKind) -> rowan::SyntaxKind {
    rowan::SyntaxKind(kind as u16)
}
