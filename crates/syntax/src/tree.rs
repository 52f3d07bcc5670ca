//! A rowan green tree, and cursors into it.
//!
//! A [`Node`] is a green node and its offset. Unlike rowan's own cursor it has no parent, so a walk
//! allocates nothing; [`Node::path_to`] finds ancestors for the few callers that want them.

use std::fmt;

use rowan::{GreenNode, GreenNodeData, GreenTokenData, NodeOrToken};

use crate::{SyntaxKind, TextRange, TextSize};

pub struct Tree {
    green: GreenNode,
    /// How many nodes have more than one token. The tree cannot be much deeper than that.
    nodes: u32,
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    green: &'t GreenNodeData,
    start: TextSize,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    green: &'t GreenTokenData,
    start: TextSize,
}

#[derive(Clone, Copy, Debug)]
pub enum Element<'t> {
    Node(Node<'t>),
    Token(Token<'t>),
}

impl Tree {
    pub(crate) fn new(green: GreenNode, nodes: u32) -> Tree {
        Tree { green, nodes }
    }

    pub(crate) fn nodes(&self) -> u32 {
        self.nodes
    }

    pub fn root(&self) -> Node<'_> {
        Node { green: &self.green, start: 0.into() }
    }
}

impl Drop for Tree {
    /// rowan frees a tree recursively. Holding the children of each node while it is freed makes
    /// that a loop.
    fn drop(&mut self) {
        const STACK_PER_LEVEL: usize = 1024;
        // The grammar cannot recur without taking a token.
        const LEVELS_PER_BYTE: usize = 8;
        let levels = crate::limits::remaining_stack() / STACK_PER_LEVEL;
        if levels > self.nodes as usize + 64 {
            return;
        }
        let may_be_deep =
            |node: &GreenNodeData| usize::from(node.text_len()) * LEVELS_PER_BYTE > levels;
        let leaf = GreenNode::new(self.green.kind(), []);
        let mut held = vec![std::mem::replace(&mut self.green, leaf)];
        while let Some(node) = held.pop() {
            let inner = node.children().filter_map(NodeOrToken::into_node);
            held.extend(inner.filter(|&node| may_be_deep(node)).map(ToOwned::to_owned));
        }
    }
}

impl<'t> Node<'t> {
    #[inline]
    pub fn kind(self) -> SyntaxKind {
        SyntaxKind::ALL[usize::from(self.green.kind().0)]
    }

    /// From the first token to the last: trivia around a node belongs to its parent.
    #[inline]
    pub fn range(self) -> TextRange {
        TextRange::at(self.start, self.green.text_len())
    }

    #[inline]
    pub fn elements(self) -> Elements<'t> {
        Elements { children: self.green.children(), next_start: self.start }
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = Node<'t>> + Clone {
        self.elements().filter_map(Element::into_node)
    }

    /// The node's own tokens that [the parser has read](Token::is_read).
    #[inline]
    pub fn tokens(self) -> impl Iterator<Item = Token<'t>> {
        self.elements().filter_map(Element::into_token).filter(|token| token.is_read())
    }

    #[inline]
    pub fn token(self, kind: SyntaxKind) -> Option<Token<'t>> {
        self.tokens().find(|token| token.kind() == kind)
    }

    /// Everything below this node in source order, each with its depth.
    pub fn walk(self) -> Walk<'t> {
        Walk { open: vec![self.elements()] }
    }

    /// Every token below this node in source order, with trivia.
    pub fn all_tokens(self) -> impl Iterator<Item = Token<'t>> {
        self.walk().filter_map(|(_, element)| element.into_token())
    }

    /// The nodes that contain `range`, outermost first, starting with this one.
    pub fn path_to(self, range: TextRange) -> Vec<Node<'t>> {
        let inner = |node: &Node<'t>| {
            let holds =
                |child: &Node<'t>| !child.range().is_empty() && child.range().contains_range(range);
            // An empty range between two nodes belongs to the one that it starts.
            node.children().take_while(|child| child.start <= range.start()).filter(holds).last()
        };
        std::iter::successors(Some(self), inner).collect()
    }
}

impl<'t> Token<'t> {
    #[inline]
    pub fn kind(self) -> SyntaxKind {
        SyntaxKind::ALL[usize::from(self.green.kind().0)]
    }

    #[inline]
    pub fn range(self) -> TextRange {
        TextRange::at(self.start, self.green.text_len())
    }

    #[inline]
    pub fn text(self) -> &'t str {
        self.green.text()
    }

    /// It is neither trivia nor a bad character that the parser passed over.
    #[inline]
    pub fn is_read(self) -> bool {
        !self.kind().is_trivia() && self.kind() != SyntaxKind::BAD_CHARACTERS
    }
}

impl<'t> Element<'t> {
    #[inline]
    pub fn kind(self) -> SyntaxKind {
        match self {
            Element::Node(node) => node.kind(),
            Element::Token(token) => token.kind(),
        }
    }

    #[inline]
    pub fn into_node(self) -> Option<Node<'t>> {
        match self {
            Element::Node(node) => Some(node),
            Element::Token(_) => None,
        }
    }

    #[inline]
    pub fn into_token(self) -> Option<Token<'t>> {
        match self {
            Element::Node(_) => None,
            Element::Token(token) => Some(token),
        }
    }
}

#[derive(Clone)]
pub struct Elements<'t> {
    children: rowan::Children<'t>,
    next_start: TextSize,
}

impl<'t> Iterator for Elements<'t> {
    type Item = Element<'t>;

    #[inline]
    fn next(&mut self) -> Option<Element<'t>> {
        let child = self.children.next()?;
        let start = self.next_start;
        self.next_start += child.text_len();
        Some(match child {
            NodeOrToken::Node(green) => Element::Node(Node { green, start }),
            NodeOrToken::Token(green) => Element::Token(Token { green, start }),
        })
    }
}

pub struct Walk<'t> {
    open: Vec<Elements<'t>>,
}

impl<'t> Iterator for Walk<'t> {
    type Item = (usize, Element<'t>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let depth = self.open.len();
            let Some(element) = self.open.last_mut()?.next() else {
                self.open.pop();
                continue;
            };
            self.open.extend(element.into_node().map(Node::elements));
            return Some((depth, element));
        }
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root().fmt(f)
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}@{:?}", self.kind(), self.range())
    }
}

impl fmt::Debug for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}@{:?} {:?}", self.kind(), self.range(), self.text())
    }
}
