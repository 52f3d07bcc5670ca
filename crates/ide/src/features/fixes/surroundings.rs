//! The tokens, nodes and names around any place of a chunk.
//!
//! One walk of the tree answers for all its diagnostics, of which a function can have thousands.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use sema_hir::{Expr, Type};
use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::ast::{AstNode, Expression, Statement};
use sema_syntax::{Element, Node, SyntaxErrorKind, Token, indentation};

use crate::semantics::{Occurrence, Semantics};
use crate::{TextRange, TextSize};

pub(super) struct Surroundings<'a> {
    pub(super) semantics: Semantics<'a>,
    /// In source order, each with the index of its parent.
    nodes: Vec<(Node<'a>, Option<usize>)>,
    /// With comments and directives, and without blanks.
    tokens: Vec<PlacedToken<'a>>,
    /// The outermost statement that starts at each offset.
    starts: FxHashMap<TextSize, Node<'a>>,
    ends: FxHashMap<TextSize, Ending<'a>>,
    expression_ends: FxHashSet<TextSize>,
    names: FxHashSet<&'a str>,
    /// The names that stand before a `[`.
    subscripted: FxHashSet<&'a str>,
    /// The names that stand before a `.`.
    dotted: FxHashSet<&'a str>,
    /// Where the parser could not tell what was meant.
    unparsed_lines: FxHashSet<u32>,
    pub(super) has_unpaired_brace: bool,
    /// In source order.
    occurrences: OnceCell<Vec<Occurrence<'a>>>,
    types: OnceCell<FxHashMap<TextRange, Type>>,
}

#[derive(Clone, Copy)]
pub(super) struct PlacedToken<'a> {
    pub(super) token: Token<'a>,
    /// Blank lines do not count.
    pub(super) line: u32,
    /// The indentation of its line. After a `{` or `begin` that starts the line, the next column.
    pub(super) margin: u32,
}

/// The statements that end at one offset.
#[derive(Clone, Copy)]
pub(super) struct Ending<'a> {
    pub(super) innermost: Node<'a>,
    /// The outermost `if` or loop that ends with it, or else the same.
    pub(super) outermost: Node<'a>,
    /// The parent of `outermost`.
    pub(super) parent: SyntaxKind,
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(semantics: Semantics<'a>) -> Self {
        let mut this = Surroundings {
            semantics,
            nodes: Vec::new(),
            tokens: Vec::new(),
            starts: FxHashMap::default(),
            ends: FxHashMap::default(),
            expression_ends: FxHashSet::default(),
            names: FxHashSet::default(),
            subscripted: FxHashSet::default(),
            dotted: FxHashSet::default(),
            unparsed_lines: FxHashSet::default(),
            has_unpaired_brace: false,
            occurrences: OnceCell::new(),
            types: OnceCell::new(),
        };
        this.index_nodes(semantics.root());
        this.index_tokens();
        let db = semantics.source.db;
        for error in &sema_hir::lowered(db, semantics.chunk).syntax_errors {
            match error.kind {
                SyntaxErrorKind::Expected { .. } => {
                    let span = semantics.chunk.span(db, error.range);
                    let line = this.line_at(span.range.start()).filter(|_| span.inclusion == 0);
                    this.unparsed_lines.extend(line);
                }
                SyntaxErrorKind::UnclosedBrace | SyntaxErrorKind::UnmatchedBrace => {
                    this.has_unpaired_brace = true;
                }
                _ => {}
            }
        }
        this.note_calls_of_keywords();
        this
    }

    /// In C-Minus, `for (a, b, c)` parses as a call.
    fn note_calls_of_keywords(&mut self) {
        let calls = self.nodes.iter().filter(|(node, _)| node.kind() == CALL_EXPRESSION);
        let callees = calls.filter_map(|(call, _)| self.next(call.range().start()));
        let keywords = callees.filter(|it| SyntaxKind::c_keyword(it.token.text()).is_some());
        let lines = Vec::from_iter(keywords.map(|it| it.line));
        self.unparsed_lines.extend(lines);
    }

    fn index_nodes(&mut self, root: Node<'a>) {
        self.nodes.push((root, None));
        let mut open = vec![(0, Ending { innermost: root, outermost: root, parent: ROOT })];
        for (depth, element) in root.walk() {
            let Element::Node(node) = element else { continue };
            open.truncate(depth);
            let ((parent_index, around), range) = (open[depth - 1], node.range());
            let parent = around.innermost.kind();
            let is_controlled = matches!(parent, IF_STATEMENT | WHILE_STATEMENT | FOR_STATEMENT);
            let ending = match is_controlled && around.innermost.range().end() == range.end() {
                true => Ending { innermost: node, ..around },
                false => Ending { innermost: node, outermost: node, parent },
            };
            open.push((self.nodes.len(), ending));
            self.nodes.push((node, Some(parent_index)));
            if range.is_empty() {
                continue;
            }
            if Statement::cast(node).is_some() {
                self.starts.entry(range.start()).or_insert(node);
                self.ends.insert(range.end(), ending);
            } else if Expression::cast(node).is_some() {
                self.expression_ends.insert(range.end());
            }
        }
    }

    fn index_tokens(&mut self) {
        let (mut line, mut margin, mut on_line) = (0, 0, 0);
        for token in self.semantics.tokens().filter(|token| token.kind() != WHITESPACE) {
            if token.kind() == NEWLINE {
                (line, margin, on_line) = (line + 1, indentation(token.text()), 0);
                continue;
            }
            if let Some(previous) = self.tokens.last().map(|placed| placed.token) {
                match (previous.kind(), token.kind()) {
                    (L_BRACE | BEGIN_KW, _) if on_line == 1 => {
                        margin += u32::from(token.range().start() - previous.range().start());
                    }
                    (IDENT, L_BRACKET) => _ = self.subscripted.insert(previous.text()),
                    (IDENT, DOT) => _ = self.dotted.insert(previous.text()),
                    _ => {}
                }
            }
            self.names.extend((token.kind() == IDENT).then(|| token.text()));
            self.tokens.push(PlacedToken { token, line, margin });
            on_line += 1;
        }
    }

    /// The nodes that contain `range`, innermost first.
    pub(super) fn ancestors(&self, range: TextRange) -> impl Iterator<Item = Node<'a>> {
        let begun = self.nodes.partition_point(|(node, _)| node.range().start() <= range.start());
        let indexes = std::iter::successors(begun.checked_sub(1), |&index| self.nodes[index].1);
        indexes.map(|index| self.nodes[index].0).filter(move |it| it.range().contains_range(range))
    }

    /// The innermost node that contains `range`, after its parent.
    pub(super) fn parent_and_node(&self, range: TextRange) -> Option<[Node<'a>; 2]> {
        let mut ancestors = self.ancestors(range);
        let node = ancestors.next()?;
        Some([ancestors.next()?, node])
    }

    pub(super) fn occurrences_in(&self, range: TextRange) -> &[Occurrence<'a>] {
        let all = self.occurrences.get_or_init(|| {
            let mut all: Vec<_> = self.semantics.occurrences().collect();
            all.sort_by_key(|it| it.range.start());
            all
        });
        let index = |offset| all.partition_point(|it| it.range.start() < offset);
        &all[index(range.start())..index(range.end())]
    }

    pub(super) fn type_of(&self, expression: TextRange) -> Option<Type> {
        let types = self.types.get_or_init(|| {
            let Semantics { source, chunk, body, map, .. } = self.semantics;
            let types = &sema_hir::infer(source.db, chunk).types;
            // All that a macro yields shares one range, and there the operand of a `.` counts.
            let records = body.exprs.values().filter_map(|expr| match *expr {
                Expr::Member { record, .. } => Some(record),
                _ => None,
            });
            let exprs = body.exprs.iter().map(|(expr, _)| expr).chain(records);
            exprs.map(|expr| (map.exprs[expr], types[expr])).collect()
        });
        types.get(&expression).copied()
    }

    /// From `offset` on, with comments and directives.
    pub(super) fn after(&self, offset: TextSize) -> &[PlacedToken<'a>] {
        &self.tokens[self.tokens.partition_point(|it| it.token.range().start() < offset)..]
    }

    /// The first token from `offset` on that is no comment.
    pub(super) fn next(&self, offset: TextSize) -> Option<PlacedToken<'a>> {
        self.after(offset).iter().copied().find(|it| !it.token.kind().is_comment())
    }

    /// The last token that ends by `offset`, which may be a comment.
    pub(super) fn previous(&self, offset: TextSize) -> Option<PlacedToken<'a>> {
        let passed = self.tokens.partition_point(|it| it.token.range().end() <= offset);
        self.tokens[..passed].last().copied()
    }

    pub(super) fn statement_from(&self, start: TextSize) -> Option<Node<'a>> {
        self.starts.get(&start).copied()
    }

    pub(super) fn ending_at(&self, end: TextSize) -> Option<Ending<'a>> {
        self.ends.get(&end).copied()
    }

    pub(super) fn follows_operand(&self, offset: TextSize) -> bool {
        self.previous(offset)
            .is_some_and(|it| self.expression_ends.contains(&it.token.range().end()))
    }

    pub(super) fn is_name(&self, word: &str) -> bool {
        self.names.contains(word)
    }

    pub(super) fn is_subscripted(&self, name: &str) -> bool {
        self.subscripted.contains(name)
    }

    pub(super) fn is_dotted(&self, name: &str) -> bool {
        self.dotted.contains(name)
    }

    pub(super) fn is_on_unparsed_line(&self, offset: TextSize) -> bool {
        self.line_at(offset).is_some_and(|line| self.unparsed_lines.contains(&line))
    }

    fn line_at(&self, offset: TextSize) -> Option<u32> {
        let begun = self.tokens.partition_point(|it| it.token.range().start() <= offset);
        self.tokens[..begun].last().map(|placed| placed.line)
    }
}
