//! Cuts text into chunks: one top-level item each, with the trivia before it.
//!
//! A cut depends only on the text from its chunk's start to its [`Cut::horizon`]. That is why
//! cutting again around an edit agrees with cutting the whole file.
//!
//! Indentation decides where broken code is cut, and never where valid code is.

use crate::Family;
use crate::SyntaxKind::{self, *};
use crate::lexer::{blanks_at, indentation, plain_code_at};
use crate::{Dialect, Lexeme, Lexer, TextSize, pl0};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub len: TextSize,
    /// How much text was read to decide. Beyond the text if its end was seen.
    pub horizon: TextSize,
    /// Where the function body starts, if the chunk has one. It runs to the chunk's end.
    pub body: Option<TextSize>,
}

/// The first chunk of `text`, which is empty only if `text` is.
pub fn first_chunk(text: &str, dialect: Dialect) -> Cut {
    if dialect.family == Family::Pl0 {
        return pl0::first_chunk(text, dialect.has.features);
    }
    let tokens = Tokens { text, lexer: Lexer::new(text, dialect).nesting_comments(), indent: 0 };
    Splitter { tokens, item_indent: 0, body: None, horizon: 0.into() }.item()
}

/// The names that the `#define`s in `text` define, in a language that has no preprocessor.
pub fn defined_names(text: &str, dialect: Dialect) -> impl Iterator<Item = &str> {
    let tokens = text.contains('#').then(|| crate::lex(text, dialect)).into_iter().flatten();
    tokens.filter(|token| token.kind == DIRECTIVE).filter_map(|token| {
        let parts = text[token.range].split(|it: char| !it.is_alphanumeric() && it != '_');
        let mut words = parts.filter(|word| !word.is_empty());
        (words.next()? == "define").then(|| words.next())?
    })
}

/// What other chunks can see of `chunk`: its tokens and directives outside the body, in a fixed layout.
pub fn interface(chunk: &str, body: Option<TextSize>, dialect: Dialect) -> String {
    let head = &chunk[..body.map_or(chunk.len(), usize::from)];
    let (mut interface, ending) = match dialect.family == Family::Pl0 {
        true => (
            in_fixed_layout(head, pl0::Lexer::new(head, dialect.has.features)),
            pl0::empty_body(head),
        ),
        false => (in_fixed_layout(head, Lexer::new(head, dialect).nesting_comments()), "\n{}"),
    };
    interface.extend(body.map(|_| ending));
    interface
}

fn in_fixed_layout(head: &str, tokens: impl Iterator<Item = Lexeme>) -> String {
    let mut interface = String::with_capacity(64);
    for token in tokens.filter(|token| !token.kind.is_trivia() || token.kind == DIRECTIVE) {
        if !interface.is_empty() {
            interface.push(if token.starts_line { '\n' } else { ' ' });
        }
        interface.push_str(&head[token.range]);
    }
    interface
}

/// The tokens that are not trivia.
#[derive(Clone)]
struct Tokens<'t> {
    text: &'t str,
    lexer: Lexer<'t>,
    /// Of the line that the last token is on.
    indent: u32,
}

impl Iterator for Tokens<'_> {
    type Item = Lexeme;

    #[inline]
    fn next(&mut self) -> Option<Lexeme> {
        loop {
            let token = self.lexer.next()?;
            if token.kind == NEWLINE {
                self.indent = indentation(&self.text[token.range]);
            } else if !token.kind.is_trivia() {
                return Some(token);
            }
        }
    }
}

struct Splitter<'t> {
    tokens: Tokens<'t>,
    item_indent: u32,
    body: Option<TextSize>,
    horizon: TextSize,
}

enum Braces {
    Closed(Lexeme),
    /// The chunk ends here, since another function begins or the text ends.
    LeftOpen(TextSize),
}

impl Splitter<'_> {
    fn item(mut self) -> Cut {
        let mut recent = [END_OF_TEXT; 2];
        let mut open_parentheses = 0;
        let mut has_tag = false;
        while let Some(token) = self.tokens.next() {
            if recent[0] == END_OF_TEXT {
                self.item_indent = self.tokens.indent;
                if token.kind.is_statement_keyword() {
                    return self.stray_statements(token);
                }
            }
            let ends_head = recent[0] == R_PAREN && open_parentheses <= 0;
            match token.kind {
                EQ | L_BRACKET | PLUS_PLUS if recent == [IDENT, END_OF_TEXT] => {
                    return self.stray_statements(token);
                }
                L_BRACE if recent[0] == EQ || !ends_head && has_tag => {
                    if let Braces::LeftOpen(end) = self.braces(token) {
                        return self.cut(end);
                    }
                }
                L_BRACE => return self.function_body(token),
                // The `{` of the function was forgotten.
                kind if ends_head && (kind == IDENT || kind.is_keyword()) => {
                    return self.function_body(token);
                }
                // In `int f(void); {` and `int f(int a; int b) {`, the `;` is the mistake.
                SEMICOLON if ends_head && self.peek(|next| next.kind == L_BRACE) => {}
                SEMICOLON if open_parentheses > 0 && self.peek(|next| !next.starts_line) => {}
                SEMICOLON | R_BRACE => return self.cut(token.range.end()),
                IDENT => {
                    has_tag |= ["struct", "union", "enum"].contains(&&self.tokens.text[token.range])
                }
                STRUCT_KW => has_tag = true,
                L_PAREN => open_parentheses += 1,
                R_PAREN => open_parentheses -= 1,
                _ => {}
            }
            recent = [token.kind, recent[0]];
        }
        let end = self.reach_end();
        self.cut(end)
    }

    fn function_body(mut self, first: Lexeme) -> Cut {
        self.body = Some(first.range.start());
        if first.kind == L_BRACE
            && let Some(len) =
                tidy_body(&self.tokens.text[first.range.end().into()..], self.item_indent)
        {
            return self.cut(first.range.end() + len);
        }
        let mut braces = self.braces(first);
        loop {
            match braces {
                // An indented `}` with statements after it has closed the function too early.
                Braces::Closed(closer)
                    if closer.starts_line
                        && self.tokens.indent > self.item_indent
                        && self.peek(|next| !next.kind.is_specifier()) =>
                {
                    braces = self.braces(closer);
                }
                Braces::Closed(closer) => return self.cut(closer.range.end()),
                Braces::LeftOpen(end) => return self.cut(end),
            }
        }
    }

    /// Statements outside a function stay together, so that they get one error.
    fn stray_statements(mut self, mut token: Lexeme) -> Cut {
        loop {
            if token.kind == L_BRACE {
                token = match self.braces(token) {
                    Braces::Closed(closer) => closer,
                    Braces::LeftOpen(end) => return self.cut(end),
                };
            }
            let may_end = matches!(token.kind, SEMICOLON | R_BRACE);
            if may_end && self.peek(|next| next.kind.is_specifier()) {
                return self.cut(token.range.end());
            }
            let Some(next) = self.tokens.next() else {
                let end = self.reach_end();
                return self.cut(end);
            };
            token = next;
        }
    }

    /// Reads to the `}` that closes the braces open after `previous`.
    ///
    /// No body holds a function head, so one ends braces that were left open: at their last `}` in
    /// column zero, or else before the globals above the head. An indented head is left for the
    /// parser to call nested.
    fn braces(&mut self, mut previous: Lexeme) -> Braces {
        let mut depth = 1;
        let mut last_unindented_closer = None;
        // Where the unindented declarations start that have followed an indented line.
        let mut globals = None;
        let mut previous_indent = self.tokens.indent;
        let mut head = Head::None;
        while let Some(token) = self.tokens.next() {
            let indent = self.tokens.indent;
            match (token.kind, head) {
                (L_BRACE, Head::Parameters(start)) if previous.kind == R_PAREN => {
                    self.horizon = self.horizon.max(token.range.end());
                    return Braces::LeftOpen(last_unindented_closer.or(globals).unwrap_or(start));
                }
                (L_BRACE, _) => depth += 1,
                (R_BRACE, _) if depth == 1 => return Braces::Closed(token),
                (R_BRACE, _) => {
                    depth -= 1;
                    if token.starts_line && indent == 0 {
                        last_unindented_closer = Some(token.range.end());
                    }
                }
                _ => {}
            }
            let is_unindented = indent <= self.item_indent;
            if token.starts_line && previous.kind.is_boundary() {
                if !is_unindented || !token.kind.is_specifier() {
                    globals = None;
                } else if previous_indent > self.item_indent {
                    globals = Some(previous.range.end());
                }
            }
            head = head.then(token.kind, previous, is_unindented);
            (previous, previous_indent) = (token, indent);
        }
        let end = self.reach_end();
        Braces::LeftOpen(last_unindented_closer.unwrap_or(end))
    }

    fn peek(&mut self, test: impl FnOnce(Lexeme) -> bool) -> bool {
        // The lexer reads a few bytes past a token to see that it has ended.
        const LEXER_LOOKAHEAD: TextSize = TextSize::new(8);
        let mut ahead = self.tokens.clone();
        let Some(next) = ahead.next() else {
            self.reach_end();
            return false;
        };
        self.horizon =
            self.horizon.max(next.range.end() + LEXER_LOOKAHEAD).max(ahead.lexer.horizon);
        test(next)
    }

    fn reach_end(&mut self) -> TextSize {
        let end = TextSize::of(self.tokens.text);
        self.horizon = self.horizon.max(end + TextSize::new(1));
        end
    }

    fn cut(self, len: TextSize) -> Cut {
        Cut {
            len,
            horizon: self.horizon.max(self.tokens.lexer.horizon).max(len),
            body: self.body.filter(|&start| start < len),
        }
    }
}

/// The length of the rest of a body whose lines are all indented, up to a `}` that is not. Such a
/// body holds no function head, so its braces can be counted without lexing it.
fn tidy_body(text: &str, item_indent: u32) -> Option<TextSize> {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 1);
    let mut is_indented = false;
    loop {
        match *bytes.get(at)? {
            b'\n' | b'\r' => {
                let blanks = blanks_at(&bytes[at..]);
                // No blank is narrower than one column.
                let needed = blanks.min(item_indent as usize + 1);
                is_indented = indentation(&text[at + blanks - needed..at + blanks]) > item_indent;
                at += blanks;
                continue;
            }
            b'}' if depth == 1 => return (!is_indented).then(|| TextSize::new(at as u32 + 1)),
            _ if !is_indented => return None,
            b'{' => depth += 1,
            b'}' => depth -= 1,
            b'/' if bytes.get(at + 1) == Some(&b'*') => {
                let inside = &text[at + 2..][..text[at + 2..].find("*/")? + 1];
                at += Some(inside.len() + 2).filter(|_| !inside.contains("/*"))?;
            }
            b'/' if bytes.get(at + 1) == Some(&b'/') => {
                // Where it is no comment, it may be a division before one.
                (bytes.get(at + 2) != Some(&b'*')).then_some(())?;
                at += bytes[at..].iter().position(|byte| matches!(byte, b'\n' | b'\r'))? - 1;
            }
            b'"' | b'\'' | b'#' | 0x80.. => return None,
            _ => at += plain_code_at(&bytes[at + 1..]),
        }
        at += 1;
    }
}

/// How much of `int f(...)` has just been read, and where the token before it ends.
#[derive(Clone, Copy)]
enum Head {
    None,
    Type(TextSize),
    Name(TextSize),
    Parameters(TextSize),
}

impl Head {
    #[inline]
    fn then(self, kind: SyntaxKind, previous: Lexeme, is_unindented: bool) -> Head {
        match (self, kind) {
            // The first of two names is that of a structure.
            (Head::Type(start) | Head::Name(start), IDENT) => Head::Name(start),
            (Head::Name(start), L_PAREN) => Head::Parameters(start),
            (Head::Parameters(_), _) if !kind.is_boundary() => self,
            _ if is_unindented && kind.is_specifier() => Head::Type(previous.range.end()),
            _ => Head::None,
        }
    }
}
