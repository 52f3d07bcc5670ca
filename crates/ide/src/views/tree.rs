//! A file as a tree. The result is a flat list, so that no depth can overflow a caller's stack.

use std::ops::ControlFlow;

use sema_db::Chunk;
use sema_syntax::ast::AstNode;
use sema_syntax::{Element, Node, SyntaxKind, Token, ast};

use super::hir_tree;
use super::meanings::Meanings;
use crate::source::Source;
use crate::{FileRange, TextRange};

/// Which tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeView {
    /// Every node and token, blanks and comments too. The tokens spell the file.
    Concrete,
    /// Without trivia and punctuation, and with the role of each child.
    Abstract,
    /// After lowering, with types, conversions and what each name resolves to.
    Hir,
}

/// What [`Analysis::tree`](crate::Analysis::tree) returns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeOptions {
    /// Which tree.
    pub view: TreeView,
    /// Only the function with this name.
    pub function: Option<String>,
    /// Also what headers declare. The concrete view never has that.
    pub headers: bool,
    /// Also give the names and expressions of the abstract view their types and declarations.
    pub meanings: bool,
}

impl TreeOptions {
    /// The whole file in this view.
    pub fn new(view: TreeView) -> TreeOptions {
        TreeOptions { view, function: None, headers: false, meanings: false }
    }
}

/// A node or token.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeNode {
    /// 0 for the root. The parent of a node is the nearest one before it that is less deep.
    pub depth: usize,
    /// Such as `IF_STATEMENT`.
    pub kind: &'static str,
    /// What it is to its parent, such as `condition`.
    pub role: Option<&'static str>,
    /// The text that it stands for.
    pub location: FileRange,
    /// A name, operator or value, or in the concrete view the text of a token.
    pub text: Option<String>,
    /// Its type, in the HIR view or with [`TreeOptions::meanings`].
    pub ty: Option<String>,
    /// The declaration that a name resolves to, likewise. A built-in has none.
    pub declaration: Option<FileRange>,
    pub(crate) handle: Option<Handle>,
}

/// A range in the code of the chunk at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handle {
    pub(crate) chunk: usize,
    pub(crate) range: TextRange,
}

impl TreeNode {
    pub(super) fn new(depth: usize, kind: &'static str, location: FileRange) -> TreeNode {
        TreeNode {
            depth,
            kind,
            role: None,
            location,
            text: None,
            ty: None,
            declaration: None,
            handle: None,
        }
    }
}

pub(crate) fn walk_tree(
    source: Source<'_>,
    options: &TreeOptions,
    visit: &mut dyn FnMut(TreeNode) -> ControlFlow<()>,
) {
    let db = source.db;
    let root = TreeNode::new(0, SyntaxKind::ROOT.name(), source.at(source.file.whole(db)));
    let mut nodes = Visitor { visit, root: Some(root), has_stopped: false };
    if options.function.is_none() {
        if options.view == TreeView::Hir || options.view == TreeView::Abstract && options.meanings {
            source.analyse_with_ranges();
        }
        nodes.root.take().into_iter().for_each(|root| nodes.push(root));
    }
    for (position, &chunk) in source.file.chunks(db).iter().enumerate() {
        source.stop_if_cancelled();
        if nodes.has_stopped
            || options.function.as_ref().is_some_and(|it| !chunk.code(db).contains(it))
        {
            continue;
        }
        let mut writer = Writer { source, options, chunk, position, nodes: &mut nodes };
        match options.view {
            TreeView::Concrete => writer.concrete(),
            TreeView::Abstract => writer.abstracted(chunk.parse_once(db).tree.root()),
            TreeView::Hir => hir_tree::write(writer),
        }
    }
}

pub(super) struct Visitor<'v> {
    visit: &'v mut dyn FnMut(TreeNode) -> ControlFlow<()>,
    /// It waits for the first node of the function that is asked for, which may be absent.
    root: Option<TreeNode>,
    pub(super) has_stopped: bool,
}

impl Visitor<'_> {
    #[inline]
    pub(super) fn push(&mut self, node: TreeNode) {
        if self.root.is_some() {
            self.has_stopped = self.root.take().is_some_and(|root| (self.visit)(root).is_break());
        }
        self.has_stopped = self.has_stopped || (self.visit)(node).is_break();
    }
}

pub(super) struct Writer<'a, 'v> {
    pub(super) source: Source<'a>,
    options: &'a TreeOptions,
    pub(super) chunk: Chunk,
    position: usize,
    pub(super) nodes: &'a mut Visitor<'v>,
}

fn function_name(item: Node<'_>) -> Option<&str> {
    let name = match ast::Procedure::cast(item) {
        Some(procedure) => procedure.name(),
        None => ast::FunctionDefinition::cast(item)?.declarator()?.name(),
    };
    Some(ast::head(name?)?.text())
}

impl Writer<'_, '_> {
    /// For a range in the chunk's code.
    pub(super) fn node(&self, depth: usize, kind: &'static str, range: TextRange) -> TreeNode {
        let handle = Some(Handle { chunk: self.position, range });
        TreeNode { handle, ..TreeNode::new(depth, kind, self.source.locate(self.chunk, range)) }
    }

    /// Whether the options ask for an item, which has a name if it defines a function.
    pub(super) fn wants(&self, item: TextRange, function: Option<&str>) -> bool {
        let span = self.chunk.span(self.source.db, item);
        let inclusion =
            self.chunk.origins(self.source.db).and_then(|origins| origins.inclusion(span));
        // What is predefined has no `#include`.
        let is_shown = inclusion.is_none_or(|it| self.options.headers && it.directive.is_some());
        is_shown && self.options.function.as_deref().is_none_or(|wanted| function == Some(wanted))
    }

    fn concrete(&mut self) {
        let (db, chunk) = (self.source.db, self.chunk);
        let defines_wanted = |root: Node<'_>| {
            root.children().any(|item| self.wants(item.range(), function_name(item)))
        };
        if self.options.function.is_some() && !defines_wanted(chunk.parse_once(db).tree.root()) {
            return;
        }
        let (tree, start) = (chunk.source_tree_once(db), chunk.start(db));
        let mut elements = tree.root().walk();
        while let Some((depth, element)) = elements.next().filter(|_| !self.nodes.has_stopped) {
            let (range, text) = match element {
                Element::Node(node) => (node.range(), None),
                Element::Token(token) => (token.range(), Some(token.text().into())),
            };
            self.nodes.push(TreeNode {
                text,
                ..TreeNode::new(depth, element.kind().name(), self.source.at(range + start))
            });
        }
    }

    fn abstracted(&mut self, root: Node<'_>) {
        let mut items = ast::roles(root);
        items.retain(|&(_, item)| self.wants(item.range(), function_name(item)));
        let meanings = (self.options.meanings && !items.is_empty())
            .then(|| Meanings::of(self.source.semantics(self.chunk)));
        // The children still to come, their depth, and the role that parentheses have passed on.
        let mut open = vec![(items.into_iter(), 1, None)];
        while let Some((children, depth, passed)) =
            open.last_mut().filter(|_| !self.nodes.has_stopped)
        {
            let Some((accessor, node)) = children.next() else {
                open.pop();
                continue;
            };
            let (depth, role) = (*depth, passed.unwrap_or_else(|| role_of(accessor, node)));
            if is_grouping(node.kind()) {
                let passed = (node.kind() == SyntaxKind::PAREN_EXPRESSION).then_some(role);
                open.push((ast::roles(node).into_iter(), depth, passed));
                continue;
            }
            let text = essential_text(node);
            let (ty, declaration) = meanings.as_ref().map_or((None, None), |it| it.of_node(node));
            self.nodes.push(TreeNode {
                role: Some(role),
                text,
                ty,
                declaration,
                ..self.node(depth, node.kind().name(), node.range())
            });
            open.push((ast::roles(node).into_iter(), depth + 1, None));
        }
    }
}

fn role_of(accessor: &'static str, child: Node<'_>) -> &'static str {
    use SyntaxKind::{CONST_SECTION, PROCEDURE, VAR_SECTION};
    match (accessor, child.kind()) {
        ("statements", CONST_SECTION | VAR_SECTION | PROCEDURE) => "declaration",
        ("specifiers", _) => accessor,
        _ => {
            let role = accessor.strip_prefix("r#").unwrap_or(accessor);
            role.strip_suffix('s').unwrap_or(role)
        }
    }
}

/// Nodes that exist only to hold punctuation.
fn is_grouping(kind: SyntaxKind) -> bool {
    use SyntaxKind::*;
    matches!(kind, PAREN_EXPRESSION | ARGUMENT_LIST | PARAMETER_LIST)
}

/// The tokens of `node` that its kind does not already imply.
fn essential_text(node: Node<'_>) -> Option<String> {
    use SyntaxKind::*;
    let is_essential = |token: &Token<'_>| match node.kind() {
        BINARY_EXPRESSION | ASSIGN_EXPRESSION | PREFIX_EXPRESSION | POSTFIX_EXPRESSION
        | MEMBER_EXPRESSION => true,
        ATTRIBUTE => true,
        ATTRIBUTE_LIST | CONST_SECTION => false,
        JUMP_STATEMENT | CASE_STATEMENT | SIZEOF_EXPRESSION | BUILTIN_EXPRESSION => {
            token.kind().is_keyword()
        }
        _ => {
            token.kind().is_specifier()
                || matches!(token.kind(), IDENT | NUMBER | STRING | CHARACTER)
        }
    };
    let list =
        ast::FunctionDeclarator::cast(node).and_then(ast::FunctionDeclarator::parameter_list);
    let dots = list.and_then(|list| list.syntax().token(ELLIPSIS));
    let mut words = node.tokens().filter(is_essential).chain(dots).map(Token::text);
    let first = words.next()?.to_owned();
    Some(words.fold(first, |text, word| text + " " + word))
}
