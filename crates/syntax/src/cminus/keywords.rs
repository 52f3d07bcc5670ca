//! Names that are meant as keywords.
//!
//! `for`, `char` and `do` are legal names in C-Minus, and so is `retrun`. A name becomes a keyword
//! here only where no valid program could have a name, so the C parser sees what the author meant
//! and the message can say "C-Minus has no `for`".

use crate::SyntaxKind::{self, *};
use crate::lexer::{Lexed, Lexeme};
use crate::limits::SIGHT;
use crate::{Dialect, SyntaxError, SyntaxErrorKind};

pub(crate) fn recognise_keywords(
    lexed: &mut Lexed<'_>,
    dialect: Dialect,
    errors: &mut Vec<SyntaxError>,
) {
    for index in 0..lexed.tokens.len() {
        let Lexeme { kind: IDENT, range, .. } = lexed.tokens[index] else { continue };
        let site = Site { lexed, index };
        if site.is_plainly_a_name() || site.is_declared_with_struct() {
            continue;
        }
        let word = &lexed.text[range];
        if let Some(keyword) = SyntaxKind::c_keyword(word) {
            if site.fits(keyword) {
                lexed.tokens.to_mut()[index].kind = keyword;
            }
        } else if let Some(keyword) = site.misspelled_keyword(word, dialect) {
            lexed.tokens.to_mut()[index].kind = keyword;
            errors.push(SyntaxError { kind: SyntaxErrorKind::MisspelledKeyword(keyword), range });
        }
    }
}

/// A name and the tokens around it.
struct Site<'a> {
    lexed: &'a Lexed<'a>,
    index: usize,
}

impl Site<'_> {
    fn next(&self, ahead: usize) -> SyntaxKind {
        self.lexed.tokens.get(self.index + ahead).map_or(END_OF_TEXT, |token| token.kind)
    }

    fn previous(&self) -> SyntaxKind {
        self.index.checked_sub(1).map_or(SEMICOLON, |before| self.lexed.tokens[before].kind)
    }

    fn starts_line(&self, ahead: usize) -> bool {
        self.lexed.tokens.get(self.index + ahead).is_none_or(|token| token.starts_line)
    }

    /// The cheap test that nearly every name passes.
    #[inline]
    fn is_plainly_a_name(&self) -> bool {
        match self.next(1) {
            L_PAREN => !self.starts_statement() && !self.next(2).is_type_keyword(),
            STAR | R_PAREN | MINUS => {
                !self.fits_type_of_pointer_or_cast() && !self.starts_statement()
            }
            IDENT | NUMBER | CHARACTER | L_BRACE | COLON => false,
            next => !next.is_keyword(),
        }
    }

    /// As either name in `struct char double`.
    fn is_declared_with_struct(&self) -> bool {
        matches!(
            self.lexed.tokens[..self.index],
            [.., Lexeme { kind: STRUCT_KW, .. }]
                | [.., Lexeme { kind: STRUCT_KW, .. }, Lexeme { kind: IDENT, .. }]
        )
    }

    fn starts_statement(&self) -> bool {
        self.previous().is_boundary()
            || matches!(self.previous(), R_PAREN | ELSE_KW | DO_KW | COLON)
            || self.starts_line(0) && !self.previous().is_specifier()
    }

    /// Whether `keyword` makes sense here, and a name does not.
    fn fits(&self, keyword: SyntaxKind) -> bool {
        let next = self.next(1);
        let word_follows = (next == IDENT || next.is_keyword()) && !self.starts_line(1);
        match keyword {
            // After a type it names a function, and the parentheses hold its parameters.
            SIZEOF_KW => {
                next == L_PAREN && self.next(2).is_type_keyword() && !self.previous().is_specifier()
            }
            STRUCT_KW | UNION_KW | ENUM_KW => word_follows || next == L_BRACE,
            _ if keyword.is_specifier() => word_follows || self.fits_type_of_pointer_or_cast(),
            _ if !self.starts_statement() => false,
            FOR_KW => self.end_of_parentheses().is_some_and(|end| self.next(end) != R_PAREN),
            IF_KW | WHILE_KW | SWITCH_KW => self.heads_statement(),
            DO_KW => matches!(next, L_BRACE | IDENT) || next.is_statement_keyword(),
            ELSE_KW => {
                matches!(self.previous(), SEMICOLON | R_BRACE)
                    && (word_follows || next == L_BRACE || self.next(2).is_assignment())
            }
            CASE_KW => (2..=3).any(|ahead| self.next(ahead) == COLON),
            DEFAULT_KW => next == COLON,
            GOTO_KW => word_follows,
            RETURN_KW => word_follows || next == NUMBER,
            _ => false,
        }
    }

    /// `(double) x`, `(char *) p` and `char *p = ...`
    fn fits_type_of_pointer_or_cast(&self) -> bool {
        match (self.next(1), self.next(2)) {
            (R_PAREN, IDENT | NUMBER | L_PAREN) => {
                let before = self.index.checked_sub(2).map(|index| self.lexed.tokens[index].kind);
                self.previous() == L_PAREN && !matches!(before, Some(IF_KW | WHILE_KW | IDENT))
            }
            (STAR, R_PAREN | STAR) => true,
            (STAR, IDENT) => self.next(3) == EQ && self.previous().is_boundary(),
            _ => false,
        }
    }

    /// How far ahead the `(` after the name is closed, or its statement ends if that comes first.
    fn end_of_parentheses(&self) -> Option<usize> {
        let mut open = 0;
        for ahead in 1..SIGHT {
            match self.next(ahead) {
                L_PAREN => open += 1,
                _ if open == 0 => break,
                R_PAREN if open == 1 => return Some(ahead),
                R_PAREN => open -= 1,
                kind if kind.is_boundary() || kind == END_OF_TEXT => return Some(ahead),
                _ => {}
            }
        }
        None
    }

    /// Whether `( ... )` follows and then a statement, where a call would end in `;`.
    fn heads_statement(&self) -> bool {
        let is_statement =
            |kind: SyntaxKind| matches!(kind, L_BRACE | IDENT) || kind.is_statement_keyword();
        self.end_of_parentheses()
            .is_some_and(|end| self.next(end) == R_PAREN && is_statement(self.next(end + 1)))
    }

    fn misspelled_keyword(&self, word: &str, dialect: Dialect) -> Option<SyntaxKind> {
        if !self.starts_statement() && !matches!(self.previous(), L_PAREN | COMMA) {
            return None;
        }
        let keywords = [
            RETURN_KW, WHILE_KW, ELSE_KW, IF_KW, INT_KW, VOID_KW, FLOAT_KW, CONST_KW, STRUCT_KW,
            FOR_KW,
        ];
        keywords.into_iter().find(|&keyword| {
            let spelling = keyword.spelling().unwrap_or_default();
            resembles(word, spelling) && dialect.keyword(spelling).is_some() && self.fits(keyword)
        })
    }
}

fn resembles(word: &str, keyword: &str) -> bool {
    if word.len().abs_diff(keyword.len()) > 1 {
        return false;
    }
    let shares_letters =
        word.bytes().filter(|&letter| keyword.as_bytes().contains(&letter)).count();
    // Too many names are one letter away from `if` or `int`, so those may lose none.
    let enough = if keyword.len() <= 3 { keyword.len() } else { keyword.len() - 1 };
    word.eq_ignore_ascii_case(keyword)
        || shares_letters >= enough && strsim::osa_distance(word, keyword) == 1
}
