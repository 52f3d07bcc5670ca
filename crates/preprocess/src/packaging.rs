//! From the output of a run to pieces that stand alone: all that they hold counts from their start.

use std::ops::Range;
use std::sync::Arc;

use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::c::{Marks, SYMBOLIC_LINE, Stretch, Tokens};
use sema_syntax::{Lexeme, TextRange, TextSize};
use smol_str::SmolStr;

use crate::origins::{Expansion, Origin, Places};
use crate::run::{Checkpoint, Output};
use crate::token::{
    AFTER_SPACE, FROM_SYSTEM, LINE_NUMBER, NAMES_TYPE, STARTS_LINE, Symbols, Token,
};
use crate::{Call, Error, Inclusion, Origins, Piece, Pragma, Span};

pub(crate) struct Package<'a> {
    pub(crate) output: &'a Output,
    pub(crate) symbols: &'a Symbols,
    pub(crate) from: Checkpoint,
    pub(crate) to: Checkpoint,
    /// What `__LINE__` gives at its start. None if it has a `#line`, after which that tells nothing.
    pub(crate) first_line: Option<u32>,
    /// The function bodies among its tokens, by their indexes in the output.
    pub(crate) bodies: &'a [Range<usize>],
}

pub(crate) fn between<T>(all: &[T], from: u32, to: u32) -> &[T] {
    &all[from as usize..to as usize]
}

impl Package<'_> {
    /// Also returns whether the piece depends on the line that it is on.
    pub(crate) fn piece(&self, errors: Vec<Error>) -> (Piece, bool) {
        let (first, end) = (self.from.tokens as usize, self.to.tokens as usize);
        let (mut writer, mut origins) = (Writer::with_room(end - first), self.origins(errors));
        let mut reads_line = self.to.line_reads > self.from.line_reads;
        for (index, &token) in (first..end).zip(&self.output.tokens[first..end]) {
            let mut text = self.symbols.text(token.symbol).as_str();
            if token.has(LINE_NUMBER) {
                match self.first_line.filter(|_| self.may_be_symbolic(index)) {
                    Some(first_line) => {
                        let line: u32 =
                            std::mem::replace(&mut text, SYMBOLIC_LINE).parse().unwrap_or(0);
                        origins.lines.push(((index - first) as u32, line.wrapping_sub(first_line)));
                    }
                    None => reads_line = true,
                }
            }
            writer.push(token, text, self.packing_at(index));
        }
        // Clone to drop the spare capacity.
        let tokens = Arc::new(Tokens { text: writer.tokens.text.clone(), ..writer.tokens });
        let head = if self.bodies.is_empty() { Arc::clone(&tokens) } else { Arc::new(self.head()) };
        let len = self.to.offset - self.from.offset;
        (Piece { len, tokens, head, origins: Arc::new(origins) }, reads_line)
    }

    fn head(&self) -> Tokens {
        let (mut start, end) = (self.from.tokens as usize, self.to.tokens as usize);
        let in_bodies: usize = self.bodies.iter().map(|body| body.len().saturating_sub(2)).sum();
        let mut head = Writer::with_room((end - start).saturating_sub(in_bodies));
        for body in self.bodies.iter().chain([&(end..end)]) {
            for index in start..body.start.min(end) {
                let token = self.output.tokens[index];
                head.push(token, self.symbols.text(token.symbol), self.packing_at(index));
            }
            if body.start < end {
                head.push_empty_body();
            }
            start = body.end;
        }
        head.tokens
    }

    /// For the `__LINE__` at `index`.
    fn may_be_symbolic(&self, index: usize) -> bool {
        let body = self.bodies.get(self.bodies.partition_point(|body| body.end <= index));
        body.is_some_and(|body| {
            body.start <= index && !needs_value(&self.output.tokens[body.start..index])
        })
    }

    #[inline]
    fn packing_at(&self, index: usize) -> u8 {
        let changes = &self.output.packings;
        let earlier = changes.partition_point(|&(next_token, _)| next_token as usize <= index);
        earlier.checked_sub(1).map_or(self.from.state.packing, |last| changes[last].1)
    }

    fn silenced(&self) -> Vec<(u32, SmolStr)> {
        let (all, first, end) = (&self.output.silencings, self.from.tokens, self.to.tokens);
        let (earlier, later) = all.split_at(all.partition_point(|change| change.0 <= first));
        let initial = earlier.last().map_or(self.from.state.silenced, |change| change.1);
        let initial = (initial.is_some() && first < end).then_some((first, initial));
        let changes = initial.iter().chain(later.iter().take_while(|change| change.0 < end));
        changes.map(|&(token, names)| (token - first, self.symbols.text_if_any(names))).collect()
    }

    fn origins(&self, errors: Vec<Error>) -> Origins {
        let (all, from, to) = (&self.output.origins, self.from, self.to);
        let span = |Span { inclusion, range }| match inclusion {
            0 => Span { inclusion, range: range.checked_sub(from.offset).unwrap_or_default() },
            _ => Span { inclusion: inclusion - from.inclusions, range },
        };
        let expansion = |number: u32| number.saturating_sub(from.expansions);
        let token = |it: &Token| Origin { span: span(it.span), expansion: expansion(it.expansion) };
        let call = |it: &Call| Call {
            span: span(it.span),
            tokens: it.tokens.start - from.tokens..it.tokens.end - from.tokens,
            ..*it
        };
        let inclusion = |it: &Inclusion| Inclusion {
            directive: it.directive.map(span),
            first_token: it.first_token - from.tokens,
            ..it.clone()
        };
        Origins {
            tokens: Places::new(
                between(&self.output.tokens, from.tokens, to.tokens).iter().map(token),
            ),
            expansions: between(&all.expansions, from.expansions, to.expansions)
                .iter()
                .map(|it| Expansion { parent: expansion(it.parent), ..*it })
                .collect(),
            calls: between(&all.calls, from.calls, to.calls).iter().map(call).collect(),
            inclusions: between(&all.inclusions, from.inclusions, to.inclusions)
                .iter()
                .map(inclusion)
                .collect(),
            stretches: between(&all.stretches, from.stretches, to.stretches)
                .iter()
                .map(|it| Stretch { range: it.range - from.offset, ..*it })
                .collect(),
            pragmas: between(&all.pragmas, from.pragmas, to.pragmas)
                .iter()
                .map(|it| Pragma {
                    span: span(it.span),
                    next_token: it.next_token - from.tokens,
                    ..it.clone()
                })
                .collect(),
            definitions: between(&all.definitions, from.writes, to.writes)
                .iter()
                .map(|&it| span(it))
                .collect(),
            lines: Vec::new(),
            silenced: self.silenced(),
            errors: errors
                .into_iter()
                .map(|it| Error { span: span(it.span), expansion: expansion(it.expansion), ..it })
                .collect(),
        }
    }
}

/// Whether a `__LINE__` after these tokens may be part of a constant whose value is checked.
fn needs_value(before: &[Token]) -> bool {
    let mut closed = 0;
    let statement = before.iter().rev().take_while(|token| token.kind != SEMICOLON);
    statement.take(256).any(|token| {
        closed += i32::from(token.kind == R_BRACKET) - i32::from(token.kind == L_BRACKET);
        closed < 0 || matches!(token.kind, ENUM_KW | STATIC_ASSERT_KW)
    }) || before
        .iter()
        .rev()
        .take_while(|it| !it.kind.is_boundary() && it.kind != COLON)
        .take(256)
        .any(|it| it.kind == CASE_KW)
}

pub(crate) struct Writer {
    pub(crate) tokens: Tokens,
}

impl Writer {
    pub(crate) fn with_room(tokens: usize) -> Writer {
        let text = String::with_capacity((6 * tokens).min(1 << 24));
        Writer { tokens: Tokens { text, lexemes: Vec::with_capacity(tokens) } }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, token: Token, text: &str, packing: u8) {
        let starts_line = token.has(STARTS_LINE) || self.tokens.lexemes.is_empty();
        if starts_line && !self.tokens.lexemes.is_empty() {
            self.tokens.text.push('\n');
            self.tokens.text.extend(std::iter::repeat_n(' ', token.indent.into()));
        } else if !starts_line && token.has(AFTER_SPACE) {
            self.tokens.text.push(' ');
        }
        let marks = Marks::new(
            token.has(NAMES_TYPE),
            token.has(FROM_SYSTEM),
            token.expansion != 0,
            packing,
        );
        self.push_lexeme(token.kind, text, starts_line, marks);
    }

    pub(crate) fn push_empty_body(&mut self) {
        self.push_lexeme(L_BRACE, "{", false, Marks::default());
        self.push_lexeme(R_BRACE, "}", false, Marks::default());
    }

    #[inline(always)]
    fn push_lexeme(&mut self, kind: SyntaxKind, text: &str, starts_line: bool, marks: Marks) {
        let range = TextRange::at(TextSize::of(&self.tokens.text), TextSize::of(text));
        // Half of all tokens have one byte, and copying that would be a call.
        match *text.as_bytes() {
            [only @ ..0x80] => self.tokens.text.push(only.into()),
            _ => self.tokens.text += text,
        }
        self.tokens.lexemes.push(Lexeme { kind, starts_line, marks, range });
    }
}
