//! Habits from other languages, mended in the tokens so that the parser reads what was meant.
//!
//! Only text that has failed to parse comes here, so a valid program is neither slowed nor misread.

use crate::SyntaxKind::{self, *};
use crate::lexer::{Lexed, Lexeme};
use crate::limits::SIGHT;
use crate::{Dialect, SyntaxError, SyntaxErrorKind, TextRange};

/// What ends a block in other languages.
pub const CLOSING_WORDS: &[&str] = &["endif", "endwhile", "endfor", "fi", "od", "wend"];
/// In tokens.
const LONGEST_LOOP: isize = 1000;

/// A mistake whose meaning is plain, though it is neither C-Minus nor C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// The range is the inner `/*`.
    NestedComment,
    /// The range is the rest of the line, from the quote on.
    UnclosedQuote,
    /// `if (x) then` and `while (x) do`
    WordAfterCondition,
    /// `endif`
    ClosingWord,
    /// `repeat ... until x;`. The range is the `repeat`.
    Repeat,
    /// `else (x < 0)`
    ElseWithCondition,
    /// `output x;`
    CallWithoutParentheses,
    /// `x ** 2`
    Power,
    /// `a = {1, 2};`
    AssignedList,
    /// `printf("%d", x)` and `cout << x`. The range is the name.
    ForeignInputOutput,
}

impl Slip {
    pub(crate) fn mutes_statement(self) -> bool {
        use Slip::*;
        matches!(self, UnclosedQuote | CallWithoutParentheses | AssignedList | ForeignInputOutput)
    }
}

/// Returns `None` if there was nothing to mend.
pub(crate) fn mend_slips(lexed: &mut Lexed<'_>, dialect: Dialect) -> Option<Vec<SyntaxError>> {
    let has_breaks = recognise_breaks(lexed);
    let mut errors = Vec::new();
    for index in 0..lexed.tokens.len() {
        if let Some((slip, range)) = (Site { lexed, index }).mend(dialect) {
            errors.push(SyntaxError { kind: SyntaxErrorKind::Slip(slip), range });
        }
    }
    lexed.trivia.extend(lexed.tokens.to_mut().extract_if(.., |token| token.kind == STRAY_TOKEN));
    lexed.trivia.sort_by_key(|trivia| trivia.range.start());
    (has_breaks || !errors.is_empty()).then_some(errors)
}

/// `break;` is a valid statement of C-Minus, but between the braces of a `switch` it is C's.
fn recognise_breaks(lexed: &mut Lexed<'_>) -> bool {
    let (mut found, mut depth) = (false, 0);
    for index in 0..lexed.tokens.len() {
        let mut site = Site { lexed, index };
        match site.kind(0) {
            L_BRACE if depth > 0 || site.word_before_parentheses() == Some("switch") => depth += 1,
            R_BRACE if depth > 0 => depth -= 1,
            IDENT if depth > 0 && site.text(0) == "break" && site.starts_statement() => {
                site.set(0, BREAK_KW);
                found = true;
            }
            _ => {}
        }
    }
    found
}

/// A token, and those around it by their distance.
struct Site<'a, 't> {
    lexed: &'a mut Lexed<'t>,
    index: usize,
}

impl<'t> Site<'_, 't> {
    fn mend(&mut self, dialect: Dialect) -> Option<(Slip, TextRange)> {
        let (range, text) = (self.token(0)?.range, self.text(0));
        match self.kind(0) {
            STRING | CHARACTER if is_unclosed(text) => Some((Slip::UnclosedQuote, range)),
            IDENT if self.is_word_after_condition() => {
                self.set(0, STRAY_TOKEN);
                Some((Slip::WordAfterCondition, range))
            }
            IDENT if self.is_closing_word() => {
                self.set(0, STRAY_TOKEN);
                Some((Slip::ClosingWord, range))
            }
            IDENT if text == "repeat" && self.starts_statement() && self.begins_statement(1) => {
                self.set(0, STRAY_TOKEN);
                // What is left of `until x > 0;` is a statement.
                let is_until = |&at: &isize| {
                    self.text(at) == "until"
                        && self.is_before_statement(at - 1)
                        && self.kind(at) == IDENT
                };
                if let Some(until) =
                    (1..LONGEST_LOOP).take_while(|&at| self.token(at).is_some()).find(is_until)
                {
                    self.set(until, STRAY_TOKEN);
                }
                Some((Slip::Repeat, range))
            }
            IDENT if self.is_call_without_parentheses(dialect) => {
                self.set(0, STRAY_TOKEN);
                Some((Slip::CallWithoutParentheses, range))
            }
            // As a second `if`, it can take the next `else`.
            ELSE_KW if self.kind(1) == L_PAREN && self.begins_statement(self.partner(1)? + 1) => {
                self.set(0, IF_KW);
                Some((Slip::ElseWithCondition, range))
            }
            STAR if self.is_power() => {
                self.set(1, STRAY_TOKEN);
                Some((Slip::Power, range.cover(self.token(1)?.range)))
            }
            L_BRACE if self.is_assigned_list() => {
                let end = self.partner(0)?;
                for distance in 0..=end {
                    match self.kind(distance) {
                        L_BRACE => self.set(distance, L_PAREN),
                        R_BRACE => self.set(distance, R_PAREN),
                        _ => {}
                    }
                }
                Some((Slip::AssignedList, range.cover(self.token(end)?.range)))
            }
            _ => None,
        }
    }

    fn is_word_after_condition(&self) -> bool {
        matches!(self.text(0), "then" | "do")
            && matches!(self.word_before_parentheses(), Some("if" | "while"))
            && self.begins_statement(1)
    }

    fn is_closing_word(&self) -> bool {
        CLOSING_WORDS.contains(&self.text(0))
            && self.starts_statement()
            && (self.begins_statement(1) || self.kind(1) == R_BRACE)
    }

    fn is_call_without_parentheses(&self, dialect: Dialect) -> bool {
        dialect.builtins.iter().any(|builtin| builtin.name() == self.text(0))
            && self.starts_statement()
            && matches!(self.kind(1), IDENT | NUMBER | STRING)
            && self.token(1).is_some_and(|next| !next.starts_line)
    }

    /// `char **p` and `node **p` are pointers.
    fn is_power(&self) -> bool {
        let follows_operand = match self.kind(-1) {
            IDENT if SyntaxKind::c_keyword(self.text(-1)).is_some() => false,
            IDENT => self.kind(2) == NUMBER || !self.is_before_statement(-2),
            kind => matches!(kind, NUMBER | R_PAREN | R_BRACKET),
        };
        let touches = |(first, second): (Lexeme, Lexeme)| first.range.end() == second.range.start();
        self.kind(1) == STAR
            && follows_operand
            && self.token(0).zip(self.token(1)).is_some_and(touches)
    }

    /// In a declaration, the name has a type or a comma before it.
    fn is_assigned_list(&self) -> bool {
        let name = match self.kind(-2) {
            R_BRACKET => self.partner(-2).map_or(-2, |opener| opener - 1),
            _ => -2,
        };
        self.kind(-1) == EQ && self.kind(name) == IDENT && self.is_before_statement(name - 1)
    }

    /// The `if` of `if ( ... )`, where that ends just before this token.
    fn word_before_parentheses(&self) -> Option<&'t str> {
        (self.kind(-1) == R_PAREN).then(|| Some(self.text(self.partner(-1)? - 1)))?
    }

    /// The bracket that pairs with the one at `distance`, within its statement.
    fn partner(&self, distance: isize) -> Option<isize> {
        let direction = self.kind(distance).bracket_balance() as isize;
        let mut open = 0;
        (0..SIGHT as isize)
            .map(|step| distance + step * direction)
            .take_while(|&at| self.kind(at) != SEMICOLON)
            .find(|&at| {
                open += self.kind(at).bracket_balance();
                open == 0
            })
    }

    fn starts_statement(&self) -> bool {
        self.is_before_statement(-1)
    }

    fn is_before_statement(&self, distance: isize) -> bool {
        let kind = self.kind(distance);
        kind.is_boundary() || matches!(kind, R_PAREN | ELSE_KW | COLON | STRAY_TOKEN)
    }

    fn begins_statement(&self, distance: isize) -> bool {
        matches!(self.kind(distance), IDENT | L_BRACE | IF_KW | WHILE_KW | RETURN_KW)
    }

    fn token(&self, distance: isize) -> Option<Lexeme> {
        self.lexed.tokens.get(self.index.checked_add_signed(distance)?).copied()
    }

    /// Beyond either end of the text, a statement has ended.
    fn kind(&self, distance: isize) -> SyntaxKind {
        self.token(distance).map_or(SEMICOLON, |token| token.kind)
    }

    fn text(&self, distance: isize) -> &'t str {
        self.token(distance).map_or("", |token| &self.lexed.text[token.range])
    }

    fn set(&mut self, distance: isize, kind: SyntaxKind) {
        self.lexed.tokens.to_mut()[self.index.wrapping_add_signed(distance)].kind = kind;
    }
}

fn is_unclosed(literal: &str) -> bool {
    let Some(rest) = literal.strip_prefix(['"', '\'']) else { return false };
    let escapes = |inside: &str| inside.bytes().rev().take_while(|&byte| byte == b'\\').count();
    rest.strip_suffix(&literal[..1]).is_none_or(|inside| escapes(inside) % 2 == 1)
}
