//! Readable source from a tree: one statement a line, indented, and evenly spaced.
//!
//! It writes the tokens of the tree and no others, so the result parses to the same tree.

mod comments;
mod pl0;

use self::comments::Comments;
use crate::Family;
use crate::SyntaxKind::{self, *};
use crate::limits::descend;
use crate::{Dialect, Element, Node, TextSize, Token};

/// What a caller adds to the output.
pub trait Notes {
    /// Lines such as `#pragma`, to go before the token at `offset`.
    fn lines_before(&mut self, _offset: TextSize) -> Vec<String> {
        Vec::new()
    }

    fn respell(&mut self, _token: Token<'_>) -> Option<String> {
        None
    }
}

impl Notes for () {}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    Space,
    Line,
    EmptyLine,
}

#[derive(Default)]
pub struct Printer {
    is_pl0: bool,
    /// Set if they are to be kept, and empty lines with them.
    comments: Option<Comments>,
    text: String,
    depth: usize,
    /// The widest that anything has asked for before the next token.
    gap: Gap,
    previous: Option<SyntaxKind>,
    /// How many nodes are open.
    level: usize,
    line_start: usize,
    /// Where the current line may be wrapped.
    breaks: Vec<Break>,
}

#[derive(Clone, Copy)]
struct Break {
    /// Of the blank that would end the line.
    offset: usize,
    level: usize,
}

/// Past this, more indentation helps nobody, and would make the output quadratic.
const DEEPEST: usize = 40;
const LINE_WIDTH: usize = 100;
const INDENT: &str = "    ";

impl Printer {
    pub fn new(dialect: Dialect) -> Printer {
        Printer { is_pl0: dialect.family == Family::Pl0, ..Printer::default() }
    }

    /// Also keeps comments, and single empty lines between statements.
    pub fn formatter(dialect: Dialect) -> Printer {
        Printer { comments: Some(Comments::default()), ..Printer::new(dialect) }
    }

    /// Adds all of a tree.
    pub fn root(&mut self, root: Node<'_>) {
        for element in root.elements() {
            match element {
                Element::Node(item) => self.item(item, &mut ()),
                Element::Token(trivia) => self.trivia(trivia),
            }
        }
    }

    /// Adds a top-level item.
    pub fn item(&mut self, item: Node<'_>, notes: &mut dyn Notes) {
        let has_body = |node: Node<'_>| node.token(L_BRACE).is_some();
        let is_tall = matches!(
            item.kind(),
            FUNCTION_DEFINITION | PROCEDURE | MAIN_STATEMENT | PROGRAM_HEADING
        ) || item.children().flat_map(Node::children).any(has_body);
        let gap = if is_tall { Gap::EmptyLine } else { Gap::Line };
        self.ask(gap);
        self.node(item, notes);
        self.ask(gap);
    }

    /// Adds a line that is not indented, such as a directive.
    pub fn line(&mut self, line: &str) {
        let depth = std::mem::take(&mut self.depth);
        self.ask(Gap::Line);
        self.write(line);
        self.ask(Gap::Line);
        self.depth = depth;
    }

    pub fn finish(mut self) -> String {
        self.ask(Gap::Line);
        self.comments_before(END_OF_TEXT);
        self.wrap_line();
        if self.text.is_empty() { self.text } else { self.text + "\n" }
    }

    fn node(&mut self, node: Node<'_>, notes: &mut dyn Notes) {
        let (outer_depth, parent) = (self.depth, node.kind());
        let is_tall = is_tall(node);
        let (mut inside_braces, mut follows_case, mut before) = (false, false, None);
        self.level += 1;
        for element in node.elements() {
            let kind = element.kind();
            if let Element::Token(trivia) = element
                && kind.is_trivia()
            {
                self.trivia(trivia);
                continue;
            }
            self.depth = outer_depth + usize::from(inside_braces && kind != R_BRACE);
            self.depth += usize::from(follows_case && !matches!(kind, CASE_STATEMENT | R_BRACE));
            let gap = match before {
                _ if kind == EMPTY_STATEMENT
                    && self.is_pl0
                    && element.into_node().is_some_and(|it| it.range().is_empty()) =>
                {
                    Gap::None
                }
                _ if self.is_pl0 => {
                    let (gap, is_indented) = pl0::layout(parent, before, kind);
                    self.depth += usize::from(is_indented);
                    gap
                }
                None if parent == LABELED_STATEMENT => {
                    self.depth = self.depth.saturating_sub(1);
                    Gap::None
                }
                None => Gap::None,
                Some(L_BRACE) if kind == R_BRACE => Gap::None,
                Some(_) if is_tall && inside_braces && kind != COMMA => Gap::Line,
                Some(before) if is_substatement(parent, before, kind) => {
                    self.depth += usize::from(parent != LABELED_STATEMENT && !is_label(kind));
                    Gap::Line
                }
                Some(before) => gap_between(parent, before, kind),
            };
            self.ask(gap);
            let has_comments = self.comments.as_ref().is_some_and(Comments::are_waiting);
            if self.gap == Gap::Space
                && !has_comments
                && before.is_some_and(|it| may_wrap(parent, it, element))
            {
                self.breaks.push(Break { offset: self.text.len(), level: self.level });
            }
            match element {
                Element::Node(child) => descend(|| self.node(child, notes)),
                Element::Token(token) => self.token(token, notes),
            }
            inside_braces |= kind == L_BRACE;
            follows_case |= parent == BLOCK && kind == CASE_STATEMENT;
            before = Some(kind);
        }
        self.depth = outer_depth;
        self.level -= 1;
    }

    fn token(&mut self, token: Token<'_>, notes: &mut dyn Notes) {
        notes.lines_before(token.range().start()).iter().for_each(|line| self.line(line));
        let kind = token.kind();
        if self.previous.is_some_and(|previous| would_join(previous, kind, self.is_pl0)) {
            self.ask(Gap::Space);
        }
        let depth = self.depth;
        self.comments_before(kind);
        self.write(notes.respell(token).as_deref().unwrap_or(token.text()));
        self.depth = depth;
        self.previous = Some(kind);
    }

    fn ask(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    fn write(&mut self, text: &str) {
        match std::mem::take(&mut self.gap) {
            _ if self.text.is_empty() => {}
            Gap::None => {}
            Gap::Space => self.text.push(' '),
            gap => {
                self.wrap_line();
                self.text += if gap == Gap::Line { "\n" } else { "\n\n" };
                self.line_start = self.text.len();
                self.text.extend(std::iter::repeat_n(INDENT, self.depth.min(DEEPEST)));
            }
        }
        self.text += text;
    }

    /// Cuts a long line where the tree is shallowest, so that what belongs together stays so.
    fn wrap_line(&mut self) {
        let (mut breaks, base) = (std::mem::take(&mut self.breaks), self.line_start);
        if self.text.len() - base <= LINE_WIDTH {
            return;
        }
        // A node of a broken tree can be empty.
        breaks.dedup_by_key(|it| it.offset);
        // A directive can take the place of the last blank.
        breaks.pop_if(|it| it.offset == self.text.len());
        let line = self.text.split_off(base);
        let indent = line.len() - line.trim_start().len() + 2 * INDENT.len();
        let room = LINE_WIDTH.saturating_sub(indent).max(LINE_WIDTH / 2);
        let (mut start, mut limit, mut rest) = (0, LINE_WIDTH, &breaks[..]);
        while line.len() > limit && !rest.is_empty() {
            let fitting = rest.partition_point(|it| it.offset - base <= limit).max(1);
            let is_early = |index: usize| rest[index].offset - base + room * 3 / 4 < limit;
            let best =
                (0..fitting).rev().min_by_key(|&it| (is_early(it), rest[it].level)).unwrap_or(0);
            let end = rest[best].offset - base;
            self.text.extend([&line[start..end], "\n"]);
            self.text.extend(std::iter::repeat_n(' ', indent));
            (start, limit, rest) = (end + 1, end + 1 + room, &rest[best + 1..]);
        }
        self.text += &line[start..];
    }
}

fn may_wrap(parent: SyntaxKind, before: SyntaxKind, next: Element<'_>) -> bool {
    match parent {
        BINARY_EXPRESSION => matches!(next, Element::Node(_)),
        CONDITIONAL_EXPRESSION => matches!(next.kind(), QUESTION | COLON),
        _ => matches!((before, next.kind()), (COMMA | SEMICOLON, _) | (STRING, STRING)),
    }
}

/// Whether each part between the braces of `node` gets a line.
fn is_tall(node: Node<'_>) -> bool {
    match node.kind() {
        BLOCK | RECORD_SPECIFIER | ENUM_SPECIFIER => true,
        INITIALIZER_LIST => {
            node.children().any(|it| matches!(it.kind(), INITIALIZER_LIST | DESIGNATED_INITIALIZER))
        }
        _ => false,
    }
}

fn is_label(kind: SyntaxKind) -> bool {
    matches!(kind, CASE_STATEMENT | LABELED_STATEMENT)
}

/// Whether `child` is a statement without braces that `parent` controls.
fn is_substatement(parent: SyntaxKind, before: SyntaxKind, child: SyntaxKind) -> bool {
    let is_controlled = match parent {
        IF_STATEMENT => before == R_PAREN || before == ELSE_KW && child != IF_STATEMENT,
        WHILE_STATEMENT | FOR_STATEMENT | SWITCH_STATEMENT => before == R_PAREN,
        DO_STATEMENT => before == DO_KW,
        _ => is_label(parent) && before == COLON,
    };
    is_controlled && child != BLOCK
}

/// Between two children of `parent`.
fn gap_between(parent: SyntaxKind, left: SyntaxKind, right: SyntaxKind) -> Gap {
    let is_tight = match (parent, left, right) {
        (IF_STATEMENT | DO_STATEMENT, _, ELSE_KW | WHILE_KW) if left != BLOCK => return Gap::Line,
        (FUNCTION_DEFINITION, DECLARATION, _) | (FUNCTION_DEFINITION, _, DECLARATION) => {
            return Gap::Line;
        }
        (_, L_PAREN | L_BRACKET, _) | (_, _, R_PAREN | R_BRACKET | COMMA | SEMICOLON) => true,
        (_, _, ARGUMENT_LIST | PARAMETER_LIST | L_BRACKET) | (_, DESIGNATOR, DESIGNATOR) => true,
        (PREFIX_EXPRESSION | POSTFIX_EXPRESSION | MEMBER_EXPRESSION | CAST_EXPRESSION, ..) => true,
        (LABEL_ADDRESS | DESIGNATOR | COMPOUND_LITERAL | ATTRIBUTE_LIST, ..) => left != COMMA,
        (POINTER_DECLARATOR, STAR, _)
        | (INITIALIZER_LIST, L_BRACE, _)
        | (INITIALIZER_LIST, _, R_BRACE) => true,
        (CASE_STATEMENT | LABELED_STATEMENT | GENERIC_ASSOCIATION, _, COLON) => true,
        (ATTRIBUTE, COLON, _) | (ATTRIBUTE, _, COLON) => true,
        (_, _, L_PAREN) => !left.is_statement_keyword(),
        (SIZEOF_EXPRESSION, _, PAREN_EXPRESSION) => true,
        _ => false,
    };
    if is_tight { Gap::None } else { Gap::Space }
}

/// Whether the two tokens would be read otherwise without a blank between them, as in `- -x`.
fn would_join(left: SyntaxKind, right: SyntaxKind, is_pl0: bool) -> bool {
    match (left, right) {
        (PLUS, PLUS | PLUS_PLUS) | (MINUS, MINUS | MINUS_MINUS) | (AMP, AMP | AMP_AMP) => true,
        (NUMBER, DOT | ELLIPSIS) => !is_pl0,
        _ => left.is_word() && (right.is_word() || matches!(right, STRING | CHARACTER)),
    }
}
