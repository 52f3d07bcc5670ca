//! The lexer of the USTC flex lab, whose token numbers students compare their own with.
//!
//! It differs from ours on purpose: `[]` is one token, `//` is two, and `a1` is a name and a number.

use std::sync::LazyLock;

use logos::Logos;

use crate::lexer::{block_comment, character_error, is_unclosed};
use crate::{SyntaxError, SyntaxErrorKind, TextRange, TextSize};

/// The discriminants are the lab's token numbers.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\x0B\x0C\x1A]+")]
#[rustfmt::skip]
pub enum CourseKind {
    Error = 258,
    #[token("+")] Add,
    #[token("-")] Sub,
    #[token("*")] Mul,
    #[token("/")] Div,
    #[token("<")] Lt,
    #[token("<=")] Lte,
    #[token(">")] Gt,
    #[token(">=")] Gte,
    #[token("==")] Eq,
    #[token("!=")] Neq,
    #[token("=")] Assign,
    #[token(";")] Semicolon,
    #[token(",")] Comma,
    #[token("(")] LeftParen,
    #[token(")")] RightParen,
    #[token("[")] LeftBracket,
    #[token("]")] RightBracket,
    #[token("{")] LeftBrace,
    #[token("}")] RightBrace,
    #[token("else")] Else,
    #[token("if", priority = 3)] If,
    #[token("int")] Int,
    #[token("float")] Float,
    #[token("return")] Return,
    #[token("void")] Void,
    #[token("while")] While,
    #[regex("[A-Za-z]+")] Identifier,
    #[regex("[0-9]+")] Integer,
    #[regex(r"[0-9]+\.|[0-9]*\.[0-9]+")] FloatingPoint,
    #[token("[]")] Array,
    #[token("/*", block_comment)] Comment = 291,
}

impl CourseKind {
    pub fn number(self) -> &'static str {
        static NUMBERS: LazyLock<Vec<String>> =
            LazyLock::new(|| (0..=CourseKind::Comment as u32).map(|it| it.to_string()).collect());
        &NUMBERS[self as usize]
    }
}

/// The tokens that the lab prints, and an error for each that is `CourseKind::Error`.
pub fn tokens(text: &str) -> (Vec<(CourseKind, TextRange)>, Vec<SyntaxError>) {
    let (mut tokens, mut errors) = (Vec::new(), Vec::new());
    for (kind, span) in CourseKind::lexer(text).spanned() {
        let spelling = &text[span.clone()];
        let range = TextRange::at(TextSize::new(span.start as u32), TextSize::of(spelling));
        match kind {
            Ok(CourseKind::Comment) if is_unclosed(spelling) => {
                let range = TextRange::at(range.start(), 2.into());
                errors.push(SyntaxError { kind: SyntaxErrorKind::UnclosedComment, range });
            }
            Ok(CourseKind::Comment) => {}
            Ok(kind) => tokens.push((kind, range)),
            Err(()) => {
                tokens.push((CourseKind::Error, range));
                let kind = character_error(spelling.chars().next().unwrap_or_default());
                errors.push(SyntaxError { kind, range });
            }
        }
    }
    (tokens, errors)
}
