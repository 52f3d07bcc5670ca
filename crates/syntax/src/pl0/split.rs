//! Cuts PL/0 into chunks: the heading, each section, each outermost procedure, the main statement.
//!
//! Indentation decides where broken code is cut, and never where valid code is.

use super::{Lexer, Part, continues_section};
use crate::SyntaxKind::{self, *};
use crate::split::Cut;
use crate::{Features, Lexeme, TextRange, TextSize, indentation};

/// Each procedure that never ends costs a look at the rest of the file, so only a few are cut short.
const MOST_UNENDED: u32 = 8;

pub(crate) fn first_chunk(text: &str, features: Features) -> Cut {
    let nothing = Lexeme::new(SEMICOLON, TextRange::default());
    let lexer = Lexer::mending(text, features);
    let mut tokens = Tokens {
        text,
        lexer,
        before_previous: SEMICOLON,
        previous: nothing,
        next: nothing,
        indent: 0,
    };
    tokens.bump();
    let (start, item_indent) = (tokens.next.range.start(), tokens.indent);
    let mut splitter = Splitter { tokens, item_indent, horizon: 0.into(), last_main: None };
    let (len, body) = match Part::begun_by(splitter.next()) {
        _ if splitter.next() == SEMICOLON => (splitter.tokens.next.range.end(), None),
        _ if splitter.next() == END_OF_TEXT => (start, None),
        Part::Statement => (splitter.main_statement(), Some(start)),
        Part::Procedure => {
            let body = splitter.declaration();
            (splitter.rest_of_procedure(), Some(body))
        }
        _ => (splitter.declaration(), None),
    };
    Cut { len, horizon: splitter.horizon.max(splitter.tokens.lexer.horizon()), body }
}

/// What stands for the body in an interface that starts with `head`.
pub(crate) fn empty_body(head: &str) -> &'static str {
    if Part::of_chunk(head).is_some() { "\n;" } else { "." }
}

/// The tokens that are not trivia, with one of lookahead.
#[derive(Clone)]
struct Tokens<'t> {
    text: &'t str,
    lexer: Lexer<'t>,
    before_previous: SyntaxKind,
    previous: Lexeme,
    next: Lexeme,
    /// Of the line that `next` is on.
    indent: u32,
}

impl Tokens<'_> {
    #[inline]
    fn bump(&mut self) {
        (self.before_previous, self.previous) = (self.previous.kind, self.next);
        self.next = loop {
            match self.lexer.next() {
                Some(token) if token.kind == NEWLINE => {
                    self.indent = indentation(&self.text[token.range])
                }
                Some(token) if token.kind.is_trivia() => {}
                Some(token) => break token,
                None => break Lexeme::new(END_OF_TEXT, TextRange::empty(TextSize::of(self.text))),
            }
        };
    }
}

struct Splitter<'t> {
    tokens: Tokens<'t>,
    item_indent: u32,
    horizon: TextSize,
    /// Where the main statement seems to start, should an `end` turn out to be missing.
    last_main: Option<TextSize>,
}

/// How the statement of a procedure ends.
#[derive(PartialEq)]
enum Ending {
    Closed,
    /// At a `procedure`, with a `begin` still open.
    Interrupted,
    /// With the text.
    Last {
        is_open: bool,
    },
}

impl Splitter<'_> {
    fn next(&self) -> SyntaxKind {
        self.tokens.next.kind
    }

    fn passed(&self) -> TextSize {
        self.tokens.previous.range.end()
    }

    fn look_ahead<T>(&mut self, look: impl FnOnce(&mut Tokens<'_>) -> T) -> T {
        let mut ahead = self.tokens.clone();
        let seen = look(&mut ahead);
        self.horizon = self.horizon.max(ahead.lexer.horizon());
        seen
    }

    fn second(&mut self) -> SyntaxKind {
        self.look_ahead(|ahead| {
            ahead.bump();
            ahead.next.kind
        })
    }

    /// A heading or a section, through its `;`.
    fn declaration(&mut self) -> TextSize {
        let (part, mut open_parentheses) = (Part::begun_by(self.next()), 0);
        loop {
            self.tokens.bump();
            if self.tokens.previous.kind == SEMICOLON && open_parentheses <= 0 {
                let next = self.next();
                if next != IDENT || !continues_section(part, [next, self.second()]) {
                    return self.passed();
                }
            }
            match self.next() {
                VAR_KW if open_parentheses > 0 && !self.tokens.next.starts_line => {}
                BEGIN_KW | CONST_KW | VAR_KW | PROCEDURE_KW | END_OF_TEXT => return self.passed(),
                kind => open_parentheses += kind.bracket_balance(),
            }
        }
    }

    fn rest_of_procedure(&mut self) -> TextSize {
        let (mut unended, mut first_sibling) = (1, None);
        loop {
            match self.next() {
                CONST_KW | VAR_KW => _ = self.declaration(),
                PROCEDURE_KW => {
                    if self.is_unindented() {
                        first_sibling.get_or_insert(self.passed());
                    }
                    unended += 1;
                    self.declaration();
                }
                _ => match (self.next() == BEGIN_KW && self.is_unindented(), self.statement()) {
                    (_, Ending::Interrupted) if self.is_unindented() => return self.passed(),
                    (false, Ending::Closed) if unended == 1 && self.goes_on() => {}
                    (_, Ending::Closed | Ending::Interrupted) if unended == 1 => {
                        return self.passed();
                    }
                    (_, Ending::Closed | Ending::Interrupted) => unended -= 1,
                    (_, Ending::Last { is_open }) => {
                        // A procedure that has no body yet must not swallow those below it.
                        let sibling = first_sibling.filter(|_| unended <= MOST_UNENDED);
                        let main = self.last_main.filter(|_| is_open && unended <= MOST_UNENDED);
                        return sibling.or(main).unwrap_or(TextSize::of(self.tokens.text));
                    }
                },
            }
        }
    }

    /// Whether what follows an outermost procedure can only be more of it.
    fn goes_on(&mut self) -> bool {
        match self.next() {
            CONST_KW | VAR_KW => self.tokens.before_previous == SEMICOLON,
            _ => self.look_ahead(is_statement_before_more),
        }
    }

    fn is_unindented(&self) -> bool {
        self.tokens.next.starts_line && self.tokens.indent <= self.item_indent
    }

    /// Whether the next `procedure` stands inside the open `begin` of a statement that has this
    /// `indent`, and not after an `end` that is missing.
    fn is_among_statements(&mut self, indent: u32) -> bool {
        self.tokens.indent > indent
            || self.look_ahead(|ahead| {
                ahead.bump();
                after_surplus_end(ahead).is_some()
            })
    }

    /// The statement of a procedure, through the `;` after it.
    fn statement(&mut self) -> Ending {
        let (start, indent, mut depth) = (self.passed(), self.tokens.indent, 0);
        let mut looks_closed = false;
        loop {
            let (previous, next) = (self.tokens.previous.kind, self.next());
            match next {
                END_OF_TEXT => return Ending::Last { is_open: depth > 0 },
                DOT if self.second() == END_OF_TEXT => return Ending::Last { is_open: depth > 0 },
                PROCEDURE_KW if depth > 0 && !looks_closed && self.is_among_statements(indent) => {}
                PROCEDURE_KW if depth > 0 => return Ending::Interrupted,
                // The `;` was forgotten.
                PROCEDURE_KW => return Ending::Closed,
                BEGIN_KW if depth == 0 && previous == END_KW && self.passed() > start => {
                    return Ending::Closed;
                }
                BEGIN_KW => {
                    if [self.tokens.before_previous, previous] == [END_KW, SEMICOLON]
                        && self.is_unindented()
                    {
                        self.last_main = Some(self.passed());
                    }
                    depth += 1;
                }
                REPEAT_KW => depth += 1,
                UNTIL_KW => depth = (depth - 1).max(0),
                END_KW => {
                    depth = (depth - 1).max(0);
                    looks_closed = self.tokens.indent <= indent;
                }
                _ => {}
            }
            self.tokens.bump();
            if depth == 0 && matches!(next, SEMICOLON | DOT) && self.next() != ELSE_KW {
                let is_plain = looks_closed && matches!(self.next(), PROCEDURE_KW | BEGIN_KW);
                // An `end` that no `;` follows belongs to the main statement.
                if is_plain || self.look_ahead(after_surplus_end) != Some(SEMICOLON) {
                    return Ending::Closed;
                }
                depth = 1;
            }
        }
    }

    /// It takes the rest of the text, unless declarations follow before any `.`.
    fn main_statement(&mut self) -> TextSize {
        let mut depth = 0;
        loop {
            match self.next() {
                BEGIN_KW => depth += 1,
                END_KW => depth -= 1,
                DOT if depth > 0 => {}
                DOT | END_OF_TEXT => {
                    let end = TextSize::of(self.tokens.text);
                    self.horizon = end + TextSize::new(1);
                    return end;
                }
                CONST_KW | VAR_KW if depth > 0 => {}
                PROCEDURE_KW if depth > 0 && self.is_among_statements(self.item_indent) => {}
                CONST_KW | VAR_KW | PROCEDURE_KW => return self.passed(),
                _ => {}
            }
            self.tokens.bump();
        }
    }
}

/// The token after an `end` without a `begin`, if one comes before the next procedure.
fn after_surplus_end(ahead: &mut Tokens<'_>) -> Option<SyntaxKind> {
    let mut depth = 0;
    loop {
        match ahead.next.kind {
            BEGIN_KW => depth += 1,
            END_KW if depth == 0 => {
                ahead.bump();
                return Some(ahead.next.kind);
            }
            END_KW => depth -= 1,
            PROCEDURE_KW | DOT | END_OF_TEXT => return None,
            _ => {}
        }
        ahead.bump();
    }
}

/// Whether a statement comes next that has a `;` and another block after it, as the main one cannot.
fn is_statement_before_more(ahead: &mut Tokens<'_>) -> bool {
    let mut depth = 0;
    loop {
        match ahead.next.kind {
            BEGIN_KW | REPEAT_KW => depth += 1,
            END_KW | UNTIL_KW => depth -= 1,
            PROCEDURE_KW | DOT | END_OF_TEXT => return false,
            _ => {}
        }
        ahead.bump();
        if depth == 0 && ahead.previous.kind == SEMICOLON && ahead.before_previous != SEMICOLON {
            return matches!(ahead.next.kind, BEGIN_KW | PROCEDURE_KW)
                || ahead.before_previous == END_KW
                    && !matches!(ahead.next.kind, DOT | END_OF_TEXT | ELSE_KW);
        }
    }
}
