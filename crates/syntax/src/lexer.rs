//! Text to tokens. Every byte belongs to exactly one token.
//!
//! logos handles ASCII. A lookalike such as `；` gets the kind of its ASCII twin, so that the
//! parser reads on as the author meant, and is reported afterwards.

mod common;

use std::borrow::Cow;

use logos::Logos;

pub(crate) use self::common::{blanks_at, byte_set, commonest, has_lone_blank, plain_code_at};
use crate::SyntaxKind::{self, *};
use crate::c::{self, Marks};
use crate::cminus::comments;
use crate::lookalike::ascii_twin;
use crate::{
    Construct, Dialect, Family, Feature, Slip, SyntaxError, SyntaxErrorKind, TextRange, TextSize,
    pl0,
};

pub(crate) const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// A token before it is part of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub kind: SyntaxKind,
    /// Only trivia stands between a line break and this token.
    pub starts_line: bool,
    pub marks: Marks,
    pub range: TextRange,
}

impl Lexeme {
    pub fn new(kind: SyntaxKind, range: TextRange) -> Lexeme {
        Lexeme { kind, starts_line: false, marks: Marks::default(), range }
    }
}

#[derive(Clone)]
pub struct Lexer<'t> {
    raw: logos::Lexer<'t, SyntaxKind>,
    /// Where the next token starts. `raw` catches up only when it is needed.
    position: usize,
    dialect: Dialect,
    /// The last token that was not trivia.
    previous: SyntaxKind,
    starts_line: bool,
    nests_comments: bool,
    /// How far the search for the end of a nested comment may have read.
    pub(crate) horizon: TextSize,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str, dialect: Dialect) -> Self {
        Lexer {
            raw: SyntaxKind::lexer(text),
            position: 0,
            dialect,
            previous: SEMICOLON,
            starts_line: false,
            nests_comments: false,
            horizon: 0.into(),
        }
    }

    /// Reads `/* a /* b */ c */` as the one comment that it was meant to be.
    pub(crate) fn nesting_comments(self) -> Self {
        Lexer { nests_comments: true, ..self }
    }

    #[inline(always)]
    fn skip_lone_blank(&mut self) {
        self.position +=
            usize::from(has_lone_blank(&self.raw.source().as_bytes()[self.position..]));
    }

    fn comment(&mut self) -> SyntaxKind {
        let (comment, rest) = (self.raw.slice(), self.raw.remainder());
        if self.nests_comments && comments::opens_another(comment) {
            let sight = comments::NESTING_SIGHT.min(rest.len() + 1);
            self.horizon = TextSize::new((self.raw.span().end + sight) as u32);
            self.raw.bump(comments::meant_end(comment, rest, self.dialect).unwrap_or(0));
        }
        BLOCK_COMMENT
    }

    #[inline(never)]
    fn rarer_token(&mut self) -> Option<SyntaxKind> {
        self.raw.bump(self.position - self.raw.span().end);
        let kind = match self.raw.next()? {
            Ok(IDENT) => {
                self.bump_while(continues_name);
                IDENT
            }
            Ok(LINE_COMMENT) => self.line_comment_or_division(),
            Ok(doubled @ (PLUS_PLUS | MINUS_MINUS)) => self.signs(doubled),
            Ok(HASH | HASH_HASH) => {
                rest_of_line(&mut self.raw);
                DIRECTIVE
            }
            Ok(BLOCK_COMMENT) => self.comment(),
            Ok(kind) => kind,
            Err(()) => self.foreign(),
        };
        self.position = self.raw.span().end;
        Some(kind)
    }

    /// Without line comments, `a//*half*/b` is a division.
    #[cold]
    fn line_comment_or_division(&mut self) -> SyntaxKind {
        let follows_operand = matches!(self.previous, IDENT | NUMBER | R_PAREN | R_BRACKET);
        let opens_comment = self.raw.remainder().starts_with('*');
        if !follows_operand || !opens_comment || self.dialect.has.feature(Feature::LineComments) {
            rest_of_line(&mut self.raw);
            return LINE_COMMENT;
        }
        self.first_character(SLASH)
    }

    /// No dialect has `--`, so with a unary minus `a--b` is a subtraction. `a--;` and `--a;` stay
    /// what they were meant to be, for the message.
    #[cold]
    fn signs(&mut self, doubled: SyntaxKind) -> SyntaxKind {
        let (sign, feature) = match doubled {
            PLUS_PLUS => (PLUS, Feature::UnaryPlus),
            _ => (MINUS, Feature::UnaryMinus),
        };
        let rest = self.raw.remainder();
        let next = rest.strip_prefix(' ').unwrap_or(rest).bytes().next();
        let precedes_operand =
            next.is_some_and(|it| it.is_ascii_alphanumeric() || b"_.(+-!".contains(&it));
        let starts_statement = matches!(self.previous, SEMICOLON | R_BRACE)
            || self.previous == L_BRACE && self.starts_line;
        match self.dialect.has.feature(feature) && precedes_operand && !starts_statement {
            true => self.first_character(sign),
            false => doubled,
        }
    }

    /// Gives back all of the current token but its first byte, which is of this `kind`.
    fn first_character(&mut self, kind: SyntaxKind) -> SyntaxKind {
        let (source, start) = (self.raw.source(), self.raw.span().start);
        self.raw = SyntaxKind::lexer(source);
        self.raw.bump(start + 1);
        kind
    }

    #[cold]
    fn foreign(&mut self) -> SyntaxKind {
        let first = self.raw.slice().chars().next().unwrap_or_default();
        match ascii_twin(first) {
            _ if first == BYTE_ORDER_MARK => WHITESPACE,
            Some(" ") => WHITESPACE,
            Some(quote @ ("\"" | "'")) => self.curly_quoted(quote),
            Some(twin) if twin.as_bytes()[0].is_ascii_digit() => {
                self.bump_while(char::is_alphanumeric);
                NUMBER
            }
            _ if first.is_alphabetic() => {
                self.bump_while(continues_name);
                IDENT
            }
            Some(twin) => match SyntaxKind::lexer(twin).next() {
                Some(Ok(kind)) if kind.is_punctuator() && kind != HASH => kind,
                _ => BAD_CHARACTERS,
            },
            None => {
                self.bump_while(|next| next == first);
                BAD_CHARACTERS
            }
        }
    }

    fn curly_quoted(&mut self, quote: &str) -> SyntaxKind {
        let closes = |next: char| ascii_twin(next) == Some(quote) || quote.starts_with(next);
        self.bump_while(|next| !closes(next) && !is_line_break(next));
        if let Some(closer) = self.raw.remainder().chars().next().filter(|&next| closes(next)) {
            self.raw.bump(closer.len_utf8());
        }
        if quote == "'" { CHARACTER } else { STRING }
    }

    fn bump_while(&mut self, accepts: impl Fn(char) -> bool) {
        let rest = self.raw.remainder();
        self.raw.bump(rest.find(|next| !accepts(next)).unwrap_or(rest.len()));
    }
}

impl Iterator for Lexer<'_> {
    type Item = Lexeme;

    #[inline(always)]
    fn next(&mut self) -> Option<Lexeme> {
        let (text, start) = (self.raw.source(), self.position);
        let rest = &text.as_bytes()[start..];
        let kind = match commonest(rest) {
            Some((IDENT, len)) if rest.get(len).is_none_or(u8::is_ascii) => {
                self.position += len;
                self.dialect.keyword(&text[start..self.position]).unwrap_or(IDENT)
            }
            Some((kind, len)) if kind != IDENT => {
                self.position += len;
                kind
            }
            _ => self.rarer_token()?,
        };
        let starts_line = self.starts_line;
        if kind.is_trivia() {
            self.starts_line |= kind == NEWLINE;
        } else {
            self.starts_line = false;
            self.previous = kind;
        }
        let range =
            TextRange::new(TextSize::new(start as u32), TextSize::new(self.position as u32));
        Some(Lexeme { starts_line, ..Lexeme::new(kind, range) })
    }
}

/// The tokens of source text in any dialect, trivia included.
pub fn lex(text: &str, dialect: Dialect) -> Box<dyn Iterator<Item = Lexeme> + '_> {
    match dialect.family {
        Family::CMinus => return Box::new(Lexer::new(text, dialect)),
        Family::Pl0 => return Box::new(pl0::Lexer::new(text, dialect.has.features)),
        Family::C => {}
    }
    Box::new(c::CLexer::new(text, 0.into(), dialect.mode).map(move |(kind, range)| {
        let keyword = || dialect.keyword(&c::unsplice(&text[range], dialect.mode.has_trigraphs));
        Lexeme::new(if kind == IDENT { keyword().unwrap_or(kind) } else { kind }, range)
    }))
}

pub(crate) fn continues_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | char::REPLACEMENT_CHARACTER)
}

pub(crate) fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// The width of the indentation that ends a `NEWLINE` token.
pub fn indentation(newline: &str) -> u32 {
    let blanks = newline.bytes().rev().take_while(|&byte| !is_line_break(byte.into()));
    blanks.map(|byte| if byte == b'\t' { 4 } else { 1 }).sum()
}

pub(crate) fn block_comment<'t, T: Logos<'t, Source = str>>(lexer: &mut logos::Lexer<'t, T>) {
    let rest = lexer.remainder();
    // Comments are full of stars, and have few slashes.
    let mut slashes = memchr::memchr_iter(b'/', rest.as_bytes());
    let end = slashes.find(|&slash| rest[..slash].ends_with('*'));
    lexer.bump(end.map_or(rest.len(), |slash| slash + 1));
}

/// What opens this comment, and what would close it.
pub fn comment_marks(block_comment: &str) -> (&'static str, &'static str) {
    match block_comment.as_bytes().first() {
        Some(b'{') => ("{", "}"),
        Some(b'(') => ("(*", "*)"),
        _ => ("/*", "*/"),
    }
}

pub fn is_unclosed(block_comment: &str) -> bool {
    let (opener, closer) = comment_marks(block_comment);
    !block_comment[opener.len()..].ends_with(closer)
}

pub(crate) fn rest_of_line<'t, T: Logos<'t, Source = str>>(lexer: &mut logos::Lexer<'t, T>) {
    let rest = lexer.remainder();
    lexer.bump(rest.find(is_line_break).unwrap_or(rest.len()));
}

/// A literal that its line does not close ends with that line.
pub(crate) fn quoted<'t, T: Logos<'t, Source = str>>(lexer: &mut logos::Lexer<'t, T>, quote: char) {
    let rest = lexer.remainder();
    let mut escaped = false;
    let end = rest.find(|next| {
        let ends = is_line_break(next) || next == quote && !escaped;
        escaped = next == '\\' && !escaped;
        ends
    });
    lexer.bump(end.map_or(rest.len(), |end| end + usize::from(rest[end..].starts_with(quote))));
}

/// The tokens of a text, with trivia set aside.
pub(crate) struct Lexed<'t> {
    pub(crate) text: &'t str,
    pub(crate) tokens: Cow<'t, [Lexeme]>,
    /// What the parser must not see. White space need not be listed: text that is in neither list is one
    /// `NEWLINE` if it starts with a line break, and else one `WHITESPACE`.
    pub(crate) trivia: Vec<Lexeme>,
}

impl<'t> Lexed<'t> {
    pub(crate) fn new(text: &'t str, dialect: Dialect) -> Self {
        let mut lexer = Lexer::new(text, dialect).nesting_comments();
        Lexed::of(text, std::iter::from_fn(|| lexer.next().inspect(|_| lexer.skip_lone_blank())))
    }

    pub(crate) fn of(text: &'t str, lexemes: impl Iterator<Item = Lexeme>) -> Self {
        let mut tokens = Vec::with_capacity(text.len() / 3);
        let mut trivia = Vec::with_capacity(text.len() / 16);
        for lexeme in lexemes {
            if lexeme.kind.is_trivia() { trivia.push(lexeme) } else { tokens.push(lexeme) }
        }
        Lexed { text, tokens: tokens.into(), trivia }
    }

    /// Makes the token at `index` trivia of this `kind`, which the parser does not see.
    pub(crate) fn hide(&mut self, index: usize, kind: SyntaxKind) {
        let stray = Lexeme { kind, ..self.tokens.to_mut().remove(index) };
        let place = self.trivia.partition_point(|it| it.range.start() < stray.range.start());
        self.trivia.insert(place, stray);
    }

    /// Each token, and the indentation of its line.
    pub(crate) fn indented(&self) -> impl Iterator<Item = (Lexeme, u32)> {
        let mut trivia = self.trivia.iter().peekable();
        let (mut indent, mut end) = (0, TextSize::new(0));
        self.tokens.iter().map(move |&token| {
            let before = || trivia.next_if(|it| it.range.start() < token.range.start());
            for listed in std::iter::from_fn(before).chain([&token]) {
                let unlisted = &self.text[TextRange::new(end, listed.range.start())];
                if listed.kind == NEWLINE {
                    indent = indentation(&self.text[listed.range]);
                } else if unlisted.starts_with('\n') {
                    indent = indentation(unlisted);
                }
                end = listed.range.end();
            }
            (token, indent)
        })
    }

    pub(crate) fn errors(&self, dialect: Dialect) -> Vec<SyntaxError> {
        let (is_ascii, has_line_comments) =
            (self.text.is_ascii(), dialect.has.feature(Feature::LineComments));
        let suspects = self.tokens.iter().chain(&self.trivia).filter(|lexeme| {
            !is_ascii
                || matches!(lexeme.kind, BAD_CHARACTERS | BLOCK_COMMENT | LINE_COMMENT | DIRECTIVE)
        });
        let suspects = suspects.filter(|lexeme| lexeme.kind != LINE_COMMENT || !has_line_comments);
        suspects.filter_map(|&lexeme| error_in(self.text, lexeme)).collect()
    }
}

/// The characters of `text` that start no token, and a comment that is never closed.
pub fn lexical_errors(text: &str, dialect: Dialect) -> Vec<SyntaxError> {
    match dialect.family {
        Family::C => return c::lexical_errors(text, dialect),
        Family::Pl0 => return pl0::lexical_errors(text, dialect.has.features),
        Family::CMinus => {}
    }
    let errors = Lexer::new(text, dialect).filter_map(|lexeme| error_in(text, lexeme));
    errors.filter(|error| !matches!(error.kind, SyntaxErrorKind::Unsupported(_))).collect()
}

pub(crate) fn error_in(text: &str, Lexeme { kind, range, .. }: Lexeme) -> Option<SyntaxError> {
    let spelling = &text[range];
    let error = |kind, range| Some(SyntaxError { kind, range });
    let opener = || TextRange::at(range.start(), 2.into());
    match kind {
        BLOCK_COMMENT if is_unclosed(spelling) => error(SyntaxErrorKind::UnclosedComment, opener()),
        BLOCK_COMMENT => {
            let inner = TextSize::new(comments::inner_opener(spelling)? as u32);
            error(SyntaxErrorKind::Slip(Slip::NestedComment), opener() + inner)
        }
        LINE_COMMENT => error(SyntaxErrorKind::Unsupported(Construct::LineComment), range),
        DIRECTIVE => error(SyntaxErrorKind::Unsupported(Construct::Directive), range),
        // What a string holds is never the first thing wrong with it.
        STRING | CHARACTER if spelling.starts_with(['"', '\'']) => {
            let is_closed = spelling.len() > 1 && spelling.ends_with(&spelling[..1]);
            let quote = TextRange::at(range.start(), 1.into());
            error(SyntaxErrorKind::InvalidCharacter, quote).filter(|_| !is_closed)
        }
        _ => {
            let (offset, character) = spelling.char_indices().find(|&(_, character)| {
                kind == BAD_CHARACTERS
                    || character == char::REPLACEMENT_CHARACTER
                    || ascii_twin(character).is_some()
            })?;
            let start = range.start() + TextSize::new(offset as u32);
            let range = TextRange::at(start, TextSize::of(character));
            error(character_error(character), range)
        }
    }
}

pub(crate) fn character_error(character: char) -> SyntaxErrorKind {
    match character {
        '\0' => SyntaxErrorKind::NulCharacter,
        char::REPLACEMENT_CHARACTER => SyntaxErrorKind::UndecodableBytes,
        _ if ascii_twin(character).is_some() => SyntaxErrorKind::Lookalike,
        _ => SyntaxErrorKind::InvalidCharacter,
    }
}
