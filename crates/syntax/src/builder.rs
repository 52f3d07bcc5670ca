//! The events of the parser, and the trivia that it never sees, to a rowan tree.

mod cache;

use std::cell::Cell;

use rowan::{GreenNode, GreenToken, NodeOrToken};

use self::cache::Cache;
use crate::SyntaxKind::{self, INACTIVE_TEXT, NEWLINE, ROOT, WHITESPACE};
use crate::lexer::{Lexed, Lexeme};
use crate::{TextRange, TextSize, Tree};

thread_local!(static IDLE_CACHE: Cell<Option<Box<Cache>>> = const { Cell::new(None) });

/// Works like the stack of a shift-reduce parser.
pub(crate) struct Builder<'t> {
    text: &'t str,
    cache: Box<Cache>,
    /// What has no parent yet, trivia included.
    elements: Vec<NodeOrToken<GreenNode, GreenToken>>,
    /// Of the last token.
    end: TextSize,
    /// The listed trivia that is not among the elements yet.
    trivia: &'t [Lexeme],
    /// Not counting those of one token.
    pub(crate) nodes: u32,
}

/// A place on the stack.
#[derive(Clone, Copy, Default)]
pub(crate) struct Height {
    elements: u32,
    /// The length of the trivia that comes next.
    gap: TextSize,
}

impl<'t> Builder<'t> {
    pub(crate) fn new(lexed: &'t Lexed<'_>) -> Self {
        Builder {
            text: lexed.text,
            cache: IDLE_CACHE.take().unwrap_or_else(|| Box::new(Cache::new())),
            elements: Vec::with_capacity(64),
            end: 0.into(),
            trivia: &lexed.trivia,
            nodes: 0,
        }
    }

    #[inline]
    pub(crate) fn height(&self, next: Option<&Lexeme>) -> Height {
        let gap = next.map_or(self.end, |token| token.range.start()) - self.end;
        Height { elements: self.elements.len() as u32, gap }
    }

    pub(crate) fn shift(&mut self, token: Lexeme) {
        self.push_trivia_before(token.range.start());
        self.push(token);
    }

    /// Pushes `token` inside a node of its own.
    pub(crate) fn shift_leaf(&mut self, kind: SyntaxKind, token: Lexeme) {
        self.push_trivia_before(token.range.start());
        self.elements.push(self.cache.leaf(kind, token, self.text).into());
        self.end = token.range.end();
    }

    /// Makes a node of all above `from`, without the trivia that it starts with.
    pub(crate) fn reduce(&mut self, kind: SyntaxKind, from: Height, last_token: Option<&Lexeme>) {
        let (mut first, mut gap) = (from.elements as usize, from.gap);
        // A node without text stands before that trivia.
        while gap > 0.into()
            && let Some(NodeOrToken::Token(trivia)) = self.elements.get(first)
        {
            (first, gap) = (first + 1, gap - trivia.text_len());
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
        self.push_trivia_before(unread.map_or(TextSize::of(self.text), |it| it.range.start()));
        let rest = unread.map(|token| &self.text[token.range.start().into()..]);
        self.elements.extend(rest.map(|rest| GreenToken::new(raw(INACTIVE_TEXT), rest).into()));
        IDLE_CACHE.set(Some(self.cache));
        Tree::new(GreenNode::new(raw(ROOT), self.elements), self.nodes)
    }

    #[inline(always)]
    fn push(&mut self, token: Lexeme) {
        self.elements.push(self.cache.token(token, self.text).into());
        self.end = token.range.end();
    }

    #[inline(always)]
    fn push_trivia_before(&mut self, offset: TextSize) {
        if self.end == offset {
            return;
        }
        let is_lone_blank = self.end + TextSize::new(1) == offset
            && self.text.as_bytes()[usize::from(self.end)] == b' '
            && self.trivia.first().is_none_or(|it| it.range.start() >= offset);
        match is_lone_blank {
            true => self.elements.push(self.cache.blank().into()),
            false => self.push_other_trivia(offset),
        }
    }

    #[inline(never)]
    fn push_other_trivia(&mut self, offset: TextSize) {
        while self.end < offset {
            let next = self.trivia.first().map_or(offset, |it| it.range.start().min(offset));
            let trivia = match self.text.as_bytes()[usize::from(self.end)] {
                _ if next == self.end => *self.trivia.split_off_first().expect("it starts here"),
                b'\n' => Lexeme::new(NEWLINE, TextRange::new(self.end, next)),
                _ => Lexeme::new(WHITESPACE, TextRange::new(self.end, next)),
            };
            self.push(trivia);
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
