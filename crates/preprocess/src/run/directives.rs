//! C99 6.10: the lines that start with `#`.

mod conditionals;
mod definitions;
mod embeds;
mod includes;
mod machine_pragmas;
mod pragmas;

use std::sync::Arc;

use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::c::{CLexer, Stretch};
use sema_syntax::{TextRange, TextSize};

pub(super) use self::conditionals::Conditional;
pub(crate) use self::includes::KnownIncludes;
use super::Run;
use super::reader::Guard;
use crate::preludes::INCLUDE_MACROS;
use crate::token::{STARTS_LINE, Token};
use crate::variable::Mark;
use crate::{ErrorKind, Span};

impl Run<'_> {
    /// Runs the directive whose `#` is the next token.
    pub(super) fn directive(&mut self) {
        let Some(hash) = self.take_source() else { return };
        let guard = self.frame.guard;
        self.frame.end_guard();
        let Some(name) = self.take_in_line() else { return self.end_directive(hash) };
        match self.text(name).clone().as_str() {
            "if" | "ifdef" | "ifndef" => {
                return self.open_conditional(hash, name, guard == Guard::Unknown);
            }
            word if self.continues_conditional(word) => {
                return self.continue_conditional(hash, name);
            }
            "include" | "include_next" | INCLUDE_MACROS => return self.include(hash, name),
            "embed" => return self.embed(hash, name),
            "define" => self.define(name),
            "undef" => self.undefine(name),
            "line" => self.line_directive(name),
            "error" => self.complain(hash, ErrorKind::UserError),
            "warning" => self.complain(hash, ErrorKind::UserWarning),
            "pragma" => {
                let line = self.rest_of_line();
                let text = self.tables.symbols.spell(line);
                self.pragma(&text, hash.span);
                self.end_directive(hash);
                return self.machine_pragma(&text, hash);
            }
            "ident" | "sccs" => {}
            _ if name.kind == NUMBER => {
                self.report(ErrorKind::LineMarker, name);
                let file = self.take_in_line();
                self.set_line(name, Some(name), file);
            }
            _ => {
                self.report(ErrorKind::UnknownDirective(self.text(name).clone()), name);
                // A misspelled `#include` leaves as much undeclared as a missing header.
                let line = self.rest_of_line();
                if line.first().is_some_and(|it| {
                    it.kind == LT || it.kind == STRING && self.text(*it).ends_with(".h\"")
                }) {
                    self.mark(Mark::LacksHeader);
                }
            }
        }
        self.end_directive(hash);
    }

    /// Whether the next token, `name`, starts a line such as `include <stdio.h>` or `define N 10`.
    #[inline]
    pub(super) fn lacks_hash(&mut self, name: Token) -> bool {
        let is_first = name.kind == IDENT && name.has(STARTS_LINE) && name.indent == 0;
        is_first
            && matches!(self.text(name).as_str(), "include" | "define")
            && self.lookup(name).is_none()
            && self.is_directive_line(name)
    }

    /// Only shapes that no declaration or statement has.
    #[cold]
    fn is_directive_line(&mut self, name: Token) -> bool {
        self.watch_line(name.range());
        let header = Arc::clone(&self.frame.header);
        let text = &header.text[name.range().end().into()..];
        let line = &text[..text.find(['\n', '\r']).unwrap_or(text.len())];
        let tokens =
            CLexer::new(line, 0.into(), self.options.mode).filter(|(kind, _)| !kind.is_trivia());
        let tokens: Vec<_> = tokens.map(|(kind, range)| (kind, &line[range])).collect();
        match (self.text(name).as_str(), &tokens[..]) {
            ("include", [(STRING, _)] | [(LT, _), .., (DOT, _), (IDENT, "h"), (GT, _)]) => true,
            ("define", [(IDENT, defined), (NUMBER | STRING | CHARACTER, _)]) => {
                let defined = self.tables.symbols.intern(defined);
                self.macro_named(defined).is_none()
            }
            _ => false,
        }
    }

    /// Runs it as meant, which saves an error at each use of what it brings.
    pub(super) fn directive_without_hash(&mut self, name: Token) {
        self.take_source();
        self.frame.end_guard();
        self.report(ErrorKind::MissingHash(self.text(name).clone()), name);
        if self.text(name) == "include" {
            return self.include(name, name);
        }
        self.define(name);
        self.end_directive(name);
    }

    fn end_directive(&mut self, hash: Token) {
        self.skip_line();
        self.add_stretch(DIRECTIVE, hash.range().start(), self.frame.offset());
    }

    pub(super) fn add_stretch(&mut self, kind: SyntaxKind, start: TextSize, end: TextSize) {
        self.frame.consumed = end;
        if self.frame.inclusion == 0 && start < end {
            self.out.origins.stretches.push(Stretch { kind, range: TextRange::new(start, end) });
        }
    }

    fn complain(&mut self, hash: Token, kind: fn(String) -> ErrorKind) {
        let line = self.rest_of_line();
        let span = Span { range: hash.range().cover_offset(self.frame.offset()), ..hash.span };
        self.report(kind(self.tables.symbols.spell(line)), Token { span, ..hash });
    }

    /// C99 6.10.4. It changes `__LINE__` and `__FILE__`; messages still name the real place.
    fn line_directive(&mut self, name: Token) {
        let line = self.rest_of_line();
        let tokens = self.expand_all(&line, name);
        tokens.iter().for_each(|&token| self.note_read(token));
        self.set_line(name, tokens.first().copied(), tokens.get(1).copied());
        self.no_more_tokens(name, tokens.get(2).copied());
    }

    fn set_line(&mut self, name: Token, number: Option<Token>, file: Option<Token>) {
        let Some(number) =
            number.filter(|&it| self.text(it).bytes().all(|byte| byte.is_ascii_digit()))
        else {
            return self.expected("a line number", number, name);
        };
        if file.is_some_and(|file| !self.text(file).starts_with('"')) {
            return self.expected("a file name in quotes", file, name);
        }
        let line: u64 = self.text(number).parse().unwrap_or(u64::MAX);
        if line > i32::MAX as u64 || line == 0 && self.options.mode.is_pedantic() {
            self.report(ErrorKind::LineOutOfRange, number);
        }
        self.skip_line();
        self.frame.line = (self.frame.offset(), (line as u32).wrapping_sub(1));
        self.frame.is_renumbered = true;
        self.frame.presumed_name = file.map(|file| file.symbol).or(self.frame.presumed_name);
        self.out.lines.extend((self.frame.inclusion == 0).then_some(self.frame.line));
    }

    fn no_more_tokens(&mut self, name: Token, extra: Option<Token>) {
        if let Some(extra) = extra {
            self.report(ErrorKind::ExtraTokens { directive: self.text(name).clone() }, extra);
        }
    }

    /// Reports that `found` is not `what`, or else that nothing follows `previous`.
    pub(super) fn expected(&mut self, what: &'static str, found: Option<Token>, previous: Token) {
        let kind = ErrorKind::Expected { what, found: found.map(|found| self.text(found).clone()) };
        self.report(kind, found.unwrap_or(previous));
    }

    pub(super) fn require(
        &mut self,
        found: Option<Token>,
        kind: SyntaxKind,
        what: &'static str,
        previous: Token,
    ) -> Option<Token> {
        let fitting = found.filter(|token| token.kind == kind);
        if fitting.is_none() {
            self.expected(what, found, previous);
        }
        fitting
    }

    fn macro_name(&mut self, directive: Token) -> Option<Token> {
        let found = self.take_in_line();
        self.require(found, IDENT, "a macro name", directive)
    }
}
