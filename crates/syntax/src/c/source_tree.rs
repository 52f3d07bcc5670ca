//! The tree that spells a chunk of C as it is written, made from the tree of its expansion.
//!
//! A macro call is one node, where the first token that it yields was. Directives and inactive text
//! are trivia. What headers declare has no text here, and so no node.

use rowan::{GreenNode, GreenToken, NodeOrToken};

use crate::SyntaxKind::{self, *};
use crate::builder::raw;
use crate::{Dialect, Element, TextRange, TextSize, Tree, lex};

/// A `DIRECTIVE`, an `INACTIVE_TEXT` or a `MACRO_CALL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub kind: SyntaxKind,
    pub range: TextRange,
}

/// `stretches` are sorted and do not overlap. `place` gives the source text of the expanded token
/// at an offset: the token itself, or the whole macro call that it comes from.
pub fn source_tree(
    expanded: &Tree,
    text: &str,
    stretches: &[Stretch],
    dialect: Dialect,
    place: impl Fn(TextSize) -> Option<TextRange>,
) -> Tree {
    let mut writer = Writer { tree: Builder::default(), text, stretches, dialect, end: 0.into() };
    // A node is started only once it turns out to have text.
    let (mut open, mut started): (Vec<SyntaxKind>, usize) = (Vec::new(), 0);
    for (depth, element) in expanded.root().walk() {
        open.truncate(depth - 1);
        while started > open.len() {
            writer.tree.finish_node();
            started -= 1;
        }
        match element {
            Element::Node(node) => open.push(node.kind()),
            Element::Token(token) if matches!(token.kind(), WHITESPACE | NEWLINE) => {}
            Element::Token(token) => {
                let Some(range) =
                    place(token.range().start()).filter(|it| it.start() >= writer.end)
                else {
                    continue;
                };
                writer.write_until(range.start());
                open[started..].iter().for_each(|&kind| writer.tree.start_node(raw(kind)));
                started = open.len();
                writer.write_until(range.end());
            }
        }
    }
    (0..started).for_each(|_| writer.tree.finish_node());
    writer.write_until(TextSize::of(text));
    Tree::new(GreenNode::new(raw(ROOT), writer.tree.elements), expanded.nodes())
}

/// Rowan's own builder hashes whole subtrees as its cache grows, which is quadratic in a long chain.
#[derive(Default)]
struct Builder {
    /// What has no parent yet.
    elements: Vec<NodeOrToken<GreenNode, GreenToken>>,
    /// Each with the index of its first element.
    open: Vec<(rowan::SyntaxKind, usize)>,
}

impl Builder {
    fn start_node(&mut self, kind: rowan::SyntaxKind) {
        self.open.push((kind, self.elements.len()));
    }

    fn token(&mut self, kind: rowan::SyntaxKind, text: &str) {
        self.elements.push(GreenToken::new(kind, text).into());
    }

    fn finish_node(&mut self) {
        if let Some((kind, first)) = self.open.pop() {
            let node = GreenNode::new(kind, self.elements.drain(first..));
            self.elements.push(node.into());
        }
    }
}

struct Writer<'a> {
    tree: Builder,
    text: &'a str,
    stretches: &'a [Stretch],
    dialect: Dialect,
    /// Of the text that is written.
    end: TextSize,
}

impl Writer<'_> {
    fn write_until(&mut self, end: TextSize) {
        while let Some((&stretch, later)) = self.stretches.split_first()
            && stretch.range.end() <= end
        {
            self.stretches = later;
            self.write_tokens(stretch.range.start());
            if stretch.kind == MACRO_CALL {
                self.tree.start_node(raw(MACRO_CALL));
                self.write_tokens(stretch.range.end());
                self.tree.finish_node();
            } else if self.end < stretch.range.end() {
                self.tree.token(
                    raw(stretch.kind),
                    &self.text[TextRange::new(self.end, stretch.range.end())],
                );
                self.end = stretch.range.end();
            }
        }
        self.write_tokens(end);
    }

    fn write_tokens(&mut self, end: TextSize) {
        let text = &self.text[TextRange::new(self.end, end.max(self.end))];
        for token in lex(text, self.dialect) {
            self.tree.token(raw(token.kind), &text[token.range]);
        }
        self.end += TextSize::of(text);
    }
}
