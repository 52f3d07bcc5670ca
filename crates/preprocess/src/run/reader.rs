//! Reading tokens from the files that are open.

use std::sync::Arc;

use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::c::{self, CLexer, Feature};
use sema_syntax::{TextRange, TextSize, count_lines, indentation, is_unclosed};

use super::{FEW_TOKENS, Parenthesis, Run, Start};
use crate::token::{AFTER_SPACE, FROM_SYSTEM, STARTS_LINE, Symbol, Token};
use crate::variable::{Value, Variable};
use crate::{Error, ErrorKind, Header, Inclusion, Span};

#[derive(Clone)]
pub(super) struct Frame {
    pub(super) header: Arc<Header>,
    pub(super) inclusion: u32,
    /// What stands for the header in a variable, once that is known.
    pub(super) path: Option<Symbol>,
    pub(super) is_system: bool,
    /// It is read only for its macros.
    pub(super) drops_tokens: bool,
    bookmark: (usize, usize),
    starts_line: bool,
    pub(super) peeked: Option<Token>,
    /// The end of the last token that was taken.
    pub(super) consumed: TextSize,
    /// No text after that token could change it, or what was made of it.
    pub(super) is_sealed: bool,
    /// The end of the text that the tokens so far depend on, if that lies beyond them.
    pub(super) watched: TextSize,
    /// Where the last line break that was read starts.
    pub(super) last_line_end: TextSize,
    /// It has a comment that is never closed, and so no later one is.
    lacks_comment_end: bool,
    /// How many conditionals were open when it was entered.
    pub(super) outer_conditionals: usize,
    pub(super) guard: Guard,
    /// Some offset, and the number of its line as `__LINE__` gives it.
    pub(super) line: (TextSize, u32),
    /// What `#line` has made of `__FILE__`.
    pub(super) presumed_name: Option<Symbol>,
    /// It has had a `#line`.
    pub(super) is_renumbered: bool,
}

/// How far a file looks like `#ifndef NAME ... #endif` and nothing else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Guard {
    Unknown,
    Open(Symbol),
    Closed(Symbol),
    None,
}

impl Frame {
    pub(super) fn new(header: Arc<Header>) -> Frame {
        Frame {
            bookmark: CLexer::START,
            is_system: header.is_system,
            header,
            drops_tokens: false,
            inclusion: 0,
            path: None,
            starts_line: true,
            peeked: None,
            consumed: 0.into(),
            is_sealed: false,
            watched: 0.into(),
            last_line_end: 0.into(),
            lacks_comment_end: false,
            outer_conditionals: 0,
            guard: Guard::Unknown,
            line: (0.into(), 1),
            presumed_name: None,
            is_renumbered: false,
        }
    }

    /// For a window of the main file.
    pub(super) fn resumed(header: Arc<Header>, start: &Start<'_>) -> Frame {
        Frame {
            starts_line: start.starts_line,
            line: (0.into(), start.line),
            presumed_name: start.state.presumed_name,
            ..Frame::new(header)
        }
    }

    /// Whether what it yields from here depends only on its text and on macros.
    pub(super) fn is_shareable(&self) -> bool {
        !self.drops_tokens && !self.is_renumbered
    }

    /// Goes on from where another frame of the same text has come.
    pub(super) fn take_place_of(&mut self, other: &Frame) {
        let Frame { inclusion, path, outer_conditionals, .. } = *self;
        let peeked = other.peeked.map(|it| Token { span: Span { inclusion, ..it.span }, ..it });
        let header = Arc::clone(&self.header);
        *self = Frame { header, inclusion, path, outer_conditionals, peeked, ..*other };
    }

    /// For text or a directive that is no part of a guard's own lines.
    #[inline]
    pub(super) fn end_guard(&mut self) {
        if !matches!(self.guard, Guard::Open(_)) {
            self.guard = Guard::None;
        }
    }

    pub(super) fn line_at(&mut self, offset: TextSize) -> u32 {
        let (known, line) = self.line;
        let between =
            count_lines(&self.header.text[TextRange::new(known.min(offset), known.max(offset))]);
        self.line = (
            offset,
            if offset < known { line.wrapping_sub(between) } else { line.wrapping_add(between) },
        );
        self.line.1
    }

    /// Goes on at `offset`, in the middle of a line.
    pub(super) fn skip_to(&mut self, offset: TextSize) {
        (self.bookmark.0, self.consumed, self.peeked) = (offset.into(), offset, None);
    }

    /// For the comment that starts where the lexer has come.
    fn unclosed_comment(&self) -> Error {
        let span =
            Span { inclusion: self.inclusion, range: TextRange::at(self.offset(), 2.into()) };
        Error::new(ErrorKind::UnclosedComment, span)
    }

    /// Reports that comment, and returns the end of its line. It is taken to end there, so that the
    /// rest of the file does not vanish while it is typed.
    #[cold]
    fn end_open_comment(&self, errors: &mut Vec<Error>) -> usize {
        errors.push(self.unclosed_comment());
        let rest = &self.header.text[self.bookmark.0..];
        self.bookmark.0 + rest.find(['\n', '\r']).unwrap_or(rest.len())
    }

    /// How far the lexer has come.
    pub(super) fn offset(&self) -> TextSize {
        TextSize::new(self.bookmark.0 as u32)
    }
}

impl Run<'_> {
    pub(super) fn enter(&mut self, header: Arc<Header>, directive: Option<Span>) {
        let (first_token, inclusions) =
            (self.out.tokens.len() as u32, &mut self.out.origins.inclusions);
        inclusions.push(Inclusion {
            header: Arc::clone(&header),
            directive,
            first_token,
            replica: Vec::new(),
        });
        let inner = Frame {
            inclusion: inclusions.len() as u32,
            outer_conditionals: self.conditionals.len(),
            drops_tokens: self.frame.drops_tokens,
            ..Frame::new(header)
        };
        self.outer_frames.push(std::mem::replace(&mut self.frame, inner));
    }

    /// At the end of a header.
    pub(super) fn leave(&mut self) {
        self.close_conditionals();
        if let Guard::Closed(name) = self.frame.guard {
            let path = self.current_path();
            self.write(Variable::Guard(path), Value::Name(name));
        }
        if let Some(outer) = self.outer_frames.pop() {
            self.frame = outer;
        }
    }

    /// The next token of the current file, on whatever line.
    #[inline]
    pub(super) fn peek_source(&mut self) -> Option<Token> {
        if self.frame.peeked.is_none() {
            self.look_ahead();
        }
        self.frame.peeked
    }

    fn look_ahead(&mut self) {
        self.frame.peeked = self.next_in_source();
    }

    /// For when none has been peeked at.
    #[inline(always)]
    pub(super) fn next_in_source(&mut self) -> Option<Token> {
        let token = self.lex(true)?;
        Some(self.spelled(token))
    }

    #[inline]
    pub(super) fn take_source(&mut self) -> Option<Token> {
        self.frame.is_sealed = false;
        let token = self.peek_source()?;
        self.frame.peeked = None;
        self.consume(token);
        Some(token)
    }

    #[inline(always)]
    pub(super) fn consume(&mut self, token: Token) {
        self.frame.consumed = token.range().end();
        self.frame.is_sealed = matches!(token.kind, SEMICOLON | R_BRACE | R_PAREN);
        match token.kind {
            L_PAREN if self.frame.inclusion == 0 => self.out.parentheses.push(Parenthesis::Left),
            R_PAREN if self.frame.inclusion == 0 => self.out.parentheses.push(Parenthesis::Right),
            L_BRACE if self.frame.inclusion == 0 => self.open_braces += 1,
            R_BRACE if self.frame.inclusion == 0 => {
                self.open_braces = self.open_braces.saturating_sub(1)
            }
            // A quote further on in the line would close it.
            BAD_CHARACTERS if matches!(self.text(token).as_str(), "“" | "”" | "‘") => {
                self.watch_line(token.range())
            }
            _ => {}
        }
    }

    /// The next token of a directive.
    pub(super) fn take_in_line(&mut self) -> Option<Token> {
        self.lex(false).map(|token| self.spelled(token))
    }

    pub(super) fn rest_of_line(&mut self) -> Vec<Token> {
        let mut line = Vec::with_capacity(FEW_TOKENS);
        line.extend(std::iter::from_fn(|| self.take_in_line()));
        line
    }

    pub(super) fn skip_line(&mut self) {
        while self.lex(false).is_some() {}
    }

    /// Passes over inactive text, and returns the first token of the next line.
    pub(super) fn skip_to_line(&mut self) -> Option<Token> {
        loop {
            let token = self.lex(true)?;
            if !super::is_directive(token) {
                let frame = &mut self.frame;
                let mut lexer =
                    CLexer::resume(&frame.header.text, frame.bookmark, self.options.mode);
                lexer.skip_plain_text();
                frame.bookmark = lexer.bookmark();
            }
            if token.has(STARTS_LINE) {
                return Some(token);
            }
        }
    }

    /// The symbol of the result is not yet set, since inactive text needs none.
    #[inline(always)]
    fn lex(&mut self, crosses_lines: bool) -> Option<Token> {
        let (frame, mode) = (&mut self.frame, self.options.mode);
        let mut lexer = CLexer::resume(&frame.header.text, frame.bookmark, mode);
        let (mut flags, mut indent) = (if frame.is_system { FROM_SYSTEM } else { 0 }, 0);
        flags |= AFTER_SPACE * u8::from(lexer.skip_lone_blank());
        frame.bookmark = lexer.bookmark();
        loop {
            // Each search for the end of such a comment would read the rest of the file.
            if frame.lacks_comment_end && frame.header.text[frame.bookmark.0..].starts_with("/*") {
                frame.bookmark.0 = frame.end_open_comment(&mut self.out.origins.errors);
                lexer = CLexer::resume(&frame.header.text, frame.bookmark, mode);
                flags |= AFTER_SPACE;
            }
            let (kind, range) = lexer.next()?;
            // Only splices can follow a comment that is not closed.
            let next = || frame.header.text.as_bytes().get(usize::from(range.end()));
            if kind == BLOCK_COMMENT && matches!(next(), None | Some(b'\\' | b'?')) {
                let comment = &frame.header.text[range];
                if is_unclosed(&c::unsplice(comment, mode.has_trigraphs)) {
                    if self.may_end_comments && frame.inclusion == 0 && comment.starts_with("/*") {
                        frame.lacks_comment_end = true;
                        continue;
                    }
                    self.out.origins.errors.push(frame.unclosed_comment());
                }
            }
            if kind == NEWLINE && !crosses_lines {
                return None;
            }
            frame.bookmark = lexer.bookmark();
            let span = Span { inclusion: frame.inclusion, range };
            match kind {
                LINE_SPLICE => continue,
                NEWLINE => {
                    (frame.starts_line, frame.last_line_end) = (true, range.start());
                    indent = indentation(&frame.header.text[range]).min(u8::MAX.into()) as u8;
                }
                // C99 6.10p5
                WHITESPACE
                    if !crosses_lines
                        && mode.is_pedantic()
                        && !frame.is_system
                        && frame.header.text[range].contains(['\x0B', '\x0C']) =>
                {
                    self.out.origins.errors.push(Error::new(ErrorKind::OddSpaceInDirective, span));
                }
                LINE_COMMENT if mode.objects_to(Feature::LineComment) && !frame.is_system => {
                    let kind = ErrorKind::Extension(Feature::LineComment);
                    self.out.origins.errors.push(Error::new(kind, span));
                }
                WHITESPACE | LINE_COMMENT | BLOCK_COMMENT => {}
                _ => {
                    flags |= if std::mem::take(&mut frame.starts_line) { STARTS_LINE } else { 0 };
                    return Some(Token {
                        kind,
                        flags,
                        indent,
                        symbol: Symbol::of(SEMICOLON),
                        span,
                        expansion: 0,
                    });
                }
            }
            flags |= AFTER_SPACE;
        }
    }

    #[inline(always)]
    fn spelled(&mut self, token: Token) -> Token {
        let written = &self.frame.header.text[token.range()];
        if token.kind.is_punctuator()
            && (written.len() == 1 || token.kind.spelling() == Some(written))
        {
            return Token { symbol: Symbol::of(token.kind), ..token };
        }
        match self.tables.symbols.find_plain(written) {
            Some(symbol) => Token { symbol, ..token },
            None => self.newly_spelled(token),
        }
    }

    #[inline(never)]
    fn newly_spelled(&mut self, token: Token) -> Token {
        let text =
            c::unsplice(&self.frame.header.text[token.range()], self.options.mode.has_trigraphs);
        if token.kind != IDENT || !text.contains('\\') {
            return Token { symbol: self.tables.symbols.intern(&text), ..token };
        }
        let plain = c::literal::plain_name(&text);
        let symbol = self.tables.symbols.intern(plain.as_deref().unwrap_or(&text));
        if plain.is_none() {
            self.report(ErrorKind::InvalidUniversalName, token);
        }
        Token { symbol, ..token }
    }

    /// A token that is written nowhere, in the place of `like`.
    pub(super) fn synthesize(&mut self, kind: SyntaxKind, text: &str, like: Token) -> Token {
        let flags = like.flags & (AFTER_SPACE | STARTS_LINE | FROM_SYSTEM);
        Token { kind, symbol: self.tables.symbols.intern(text), flags, ..like }
    }
}
