//! Text to tokens. Every byte belongs to exactly one token.

use logos::Logos;

use super::{Foreign, keywords};
use crate::SyntaxKind::{self, *};
use crate::lexer::{self, BYTE_ORDER_MARK, Lexed, continues_name, quoted, rest_of_line};
use crate::lookalike::ascii_twin;
use crate::{
    Feature, Features, Lexeme, SyntaxError, SyntaxErrorKind, TextRange, TextSize, comment_marks,
    is_unclosed,
};

#[derive(Logos, Clone, Copy)]
enum Raw {
    #[regex("[A-Za-z_][A-Za-z0-9_]*", |_| IDENT)]
    #[regex(r"[0-9]+(\.[0-9]+)?", |_| NUMBER)]
    #[regex(r"[ \t\x0B\x0C\x1A]+", |_| WHITESPACE)]
    #[regex(r"[\r\n][ \t\r\n]*", |_| NEWLINE)]
    #[regex(r"\{|\(\*|/\*", block_comment)]
    #[token("//", |lexer| { rest_of_line(lexer); LINE_COMMENT })]
    #[token(";", |_| SEMICOLON)]
    #[token(",", |_| COMMA)]
    #[token(".", |_| DOT)]
    #[token("(", |_| L_PAREN)]
    #[token(")", |_| R_PAREN)]
    #[token("?", |_| QUESTION)]
    #[token("!", |_| BANG)]
    #[token("+", |_| PLUS)]
    #[token("-", |_| MINUS)]
    #[token("*", |_| STAR)]
    #[token("/", |_| SLASH)]
    #[token("%", |_| PERCENT)]
    #[token("=", |_| EQ)]
    #[token("<", |_| LT)]
    #[token(">", |_| GT)]
    #[regex("#|<>|!=|≠", |_| NOT_EQ)]
    #[regex("<=|≤", |_| LT_EQ)]
    #[regex(">=|≥", |_| GT_EQ)]
    #[regex("[:：][=＝]", |_| COLON_EQ)]
    // The rest are known only so that a message can name what was meant.
    #[token("==", |_| EQ_EQ)]
    #[token(":", |_| COLON)]
    #[token("[", |_| L_BRACKET)]
    #[token("]", |_| R_BRACKET)]
    #[token("&&", |_| AMP_AMP)]
    #[token("||", |_| PIPE_PIPE)]
    #[token("\"", |lexer| { quoted(lexer, '"'); STRING })]
    #[token("'", |lexer| { quoted(lexer, '\''); STRING })]
    #[regex(r"[^\x00-\x7F]", foreign, priority = 0)]
    Token(SyntaxKind),
}

fn kind_of(raw: Result<Raw, ()>) -> SyntaxKind {
    raw.map_or(BAD_CHARACTERS, |Raw::Token(kind)| kind)
}

fn block_comment(lexer: &mut logos::Lexer<'_, Raw>) -> SyntaxKind {
    let ((_, closer), rest) = (comment_marks(lexer.slice()), lexer.remainder());
    lexer.bump(rest.find(closer).map_or(rest.len(), |end| end + closer.len()));
    BLOCK_COMMENT
}

/// A lookalike gets the kind of its ASCII twin, and is reported afterwards.
#[cold]
fn foreign(lexer: &mut logos::Lexer<'_, Raw>) -> SyntaxKind {
    let first = lexer.slice().chars().next().unwrap_or_default();
    let twin = ascii_twin(first).filter(|&it| it != "{");
    match twin.and_then(|twin| Raw::lexer(twin).next()) {
        _ if first == BYTE_ORDER_MARK => WHITESPACE,
        Some(twin) => kind_of(twin),
        None if first.is_alphabetic() => IDENT,
        None => BAD_CHARACTERS,
    }
}

#[derive(Clone)]
pub(crate) struct Lexer<'t> {
    raw: logos::Lexer<'t, Raw>,
    features: Features,
    /// The last token that was not trivia.
    previous: SyntaxKind,
    starts_line: bool,
    mends_keywords: bool,
    /// The tokens are in a statement or declaration that has no place for a comparison.
    is_outside_condition: bool,
    /// How far the search for the token after a word has read.
    horizon: usize,
}

impl<'t> Lexer<'t> {
    pub(crate) fn new(text: &'t str, features: Features) -> Self {
        Lexer {
            raw: Raw::lexer(text),
            features,
            previous: SEMICOLON,
            starts_line: false,
            mends_keywords: false,
            is_outside_condition: false,
            horizon: 0,
        }
    }

    /// Reads `whlie` as `while`, where no name could stand.
    pub(super) fn mending(text: &'t str, features: Features) -> Self {
        Lexer { mends_keywords: true, ..Lexer::new(text, features) }
    }

    /// How much text the tokens so far depend on.
    pub(super) fn horizon(&self) -> TextSize {
        // logos reads a few bytes past a token to see that it has ended.
        TextSize::new(self.horizon.max(self.raw.span().end) as u32 + 8)
    }

    fn word(&mut self) -> SyntaxKind {
        self.raw.bump(self.rest_of_word().len());
        let word = self.raw.slice();
        if let Some(keyword) = keywords::keyword(word, self.features) {
            return keyword;
        }
        if !keywords::may_precede_keyword(self.previous) {
            return IDENT;
        }
        let next = self.peek();
        if keywords::follows_target(next) {
            return IDENT;
        }
        let meant = || self.mends_keywords.then(|| keywords::meant(word, next))?;
        keywords::by_position(self.previous, word, next).or_else(meant).unwrap_or(IDENT)
    }

    /// `10do` is two tokens, and `2x` is one bad number.
    fn number(&mut self) -> SyntaxKind {
        let word = self.rest_of_word();
        if !word.is_empty()
            && keywords::keyword(word, self.features).is_none()
            && !keywords::spells(word, MOD_KW)
        {
            self.raw.bump(word.len());
        }
        NUMBER
    }

    fn rest_of_word(&self) -> &'t str {
        let rest = self.raw.remainder();
        &rest[..rest.find(|next| !continues_name(next)).unwrap_or(rest.len())]
    }

    /// Whether the `#` that was just read is meant to start a comment, as it does in a shell.
    #[cold]
    fn starts_comment(&mut self) -> bool {
        if self.features.contains(Feature::HashComments) || !keywords::ends_operand(self.previous) {
            return true;
        }
        if !self.is_outside_condition {
            return false;
        }
        let mut ahead = self.raw.clone();
        let [first, second] = [(); 2].map(|()| {
            let kind = ahead.by_ref().map(kind_of).find(|&kind| kind != WHITESPACE);
            let word = ahead.slice();
            keywords::keyword(word, self.features).or(kind).filter(|&kind| kind != NEWLINE)
        });
        self.horizon = self.horizon.max(ahead.span().end);
        // Anything else goes on as code does after an operand.
        match (first, second) {
            (None, _) | (Some(IDENT), None) => true,
            (Some(IDENT | NUMBER), Some(IDENT | NUMBER | COLON | STRING | BAD_CHARACTERS)) => true,
            (Some(first), _) => first.is_keyword(),
        }
    }

    /// Takes note of a token that is not trivia.
    #[inline]
    fn pass(&mut self, kind: SyntaxKind) {
        match kind {
            COLON_EQ | QUESTION | READ_KW | WRITE_KW | CALL_KW | CONST_KW | VAR_KW
            | PROCEDURE_KW => self.is_outside_condition = true,
            BANG => self.is_outside_condition = keywords::may_precede_keyword(self.previous),
            SEMICOLON | DOT | BEGIN_KW | IF_KW | WHILE_KW | UNTIL_KW => {
                self.is_outside_condition = false
            }
            // A word such as `until` starts something new.
            IDENT if keywords::may_precede_keyword(self.previous) => {
                self.is_outside_condition = false
            }
            _ => {}
        }
        (self.starts_line, self.previous) = (false, kind);
    }

    fn peek(&mut self) -> SyntaxKind {
        let mut ahead = self.raw.clone();
        let next = ahead.by_ref().map(kind_of).find(|kind| !kind.is_trivia());
        self.horizon = self.horizon.max(ahead.span().end);
        next.unwrap_or(END_OF_TEXT)
    }
}

impl Iterator for Lexer<'_> {
    type Item = Lexeme;

    #[inline]
    fn next(&mut self) -> Option<Lexeme> {
        let kind = match kind_of(self.raw.next()?) {
            IDENT => self.word(),
            NUMBER => self.number(),
            NOT_EQ if self.raw.slice() == "#" && self.starts_comment() => {
                rest_of_line(&mut self.raw);
                LINE_COMMENT
            }
            kind => kind,
        };
        let starts_line = self.starts_line;
        if kind.is_trivia() {
            self.starts_line |= kind == NEWLINE;
        } else {
            self.pass(kind);
        }
        let span = self.raw.span();
        let range =
            TextRange::new(TextSize::new(span.start as u32), TextSize::new(span.end as u32));
        Some(Lexeme { starts_line, ..Lexeme::new(kind, range) })
    }
}

/// The characters of `text` that start no token, and a comment that is never closed.
pub(crate) fn lexical_errors(text: &str, features: Features) -> Vec<SyntaxError> {
    Lexer::new(text, features).filter_map(|lexeme| character_error(text, lexeme)).collect()
}

pub(super) fn errors(lexed: &Lexed<'_>, features: Features) -> Vec<SyntaxError> {
    let error = |&lexeme| {
        character_error(lexed.text, lexeme).or_else(|| word_error(lexed.text, lexeme, features))
    };
    lexed.tokens.iter().chain(&lexed.trivia).filter_map(error).collect()
}

fn character_error(text: &str, lexeme: Lexeme) -> Option<SyntaxError> {
    let spelling = &text[lexeme.range];
    match lexeme.kind {
        BLOCK_COMMENT => is_unclosed(spelling).then(|| SyntaxError {
            kind: SyntaxErrorKind::UnclosedComment,
            range: TextRange::at(lexeme.range.start(), TextSize::of(comment_marks(spelling).0)),
        }),
        LINE_COMMENT => None,
        BAD_CHARACTERS | STRING => lexer::error_in(text, lexeme),
        _ if spelling.is_ascii() || matches!(spelling, "≠" | "≤" | "≥") => None,
        _ => lexer::error_in(text, lexeme),
    }
}

fn word_error(
    text: &str,
    Lexeme { kind, range, .. }: Lexeme,
    features: Features,
) -> Option<SyntaxError> {
    let spelling = &text[range];
    let kind = match kind {
        IDENT if !spelling.is_ascii() => SyntaxErrorKind::InvalidName,
        NUMBER if spelling.contains('.') => Foreign::Fraction.into(),
        NUMBER if !spelling.bytes().all(|it| it.is_ascii_digit()) => SyntaxErrorKind::InvalidNumber,
        LINE_COMMENT if spelling.starts_with('#') && !features.contains(Feature::HashComments) => {
            Foreign::HashComment.into()
        }
        _ if kind.is_keyword() && !keywords::spells(spelling, kind) => {
            SyntaxErrorKind::MisspelledKeyword(kind)
        }
        _ => return None,
    };
    Some(SyntaxError { kind, range })
}
