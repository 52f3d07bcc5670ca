//! C99 6.10.3: replacing macros.
//!
//! A replacement is pushed back in front of the input, with a marker behind it. The macro is busy
//! until its marker is passed, and its name, if met in that time, is painted for good. No macro is
//! therefore expanded inside itself, and expansion ends.

use std::sync::Arc;

use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::c::Feature;
use sema_syntax::limits::descend;

use super::{FEW_TOKENS, Parenthesis, Run, is_directive};
use crate::macros::{Computed, Macro};
use crate::origins::Expansion;
use crate::token::{AFTER_SPACE, COUNT, LINE_NUMBER, PAINTED, STARTS_LINE, Token};
use crate::variable::{Mark, Value, Variable};
use crate::{Call, ErrorKind, Limit, MacroId};

/// Markers among the pending tokens, with kinds that no real token has.
const END_OF_MACRO: SyntaxKind = MACRO_CALL;
const BARRIER: SyntaxKind = END_OF_TEXT;

impl Run<'_> {
    #[inline]
    pub(super) fn peek_pending(&mut self) -> Option<Token> {
        while let Some(marker) = self.pending.pop_if(|token| token.kind == END_OF_MACRO) {
            self.busy.set(marker.symbol, false);
        }
        self.pending.last().copied()
    }

    /// None at the end of a file, or of tokens that are expanded in isolation.
    #[inline]
    pub(super) fn next_unexpanded(&mut self) -> Option<Token> {
        let mut token = match self.peek_pending() {
            Some(_) => self.pending.pop_if(|token| token.kind != BARRIER)?,
            None if self.out.has_hit_limit => return None,
            None => self.next_outside_directives()?,
        };
        if token.kind == IDENT && self.busy.get(token.symbol) {
            token.flags |= PAINTED;
        }
        if let Some(name) = self.vanished.take().filter(|_| !token.has(STARTS_LINE)) {
            let had_space = token.flags & AFTER_SPACE;
            token.take_spacing(name);
            token.flags |= had_space;
        }
        Some(token)
    }

    #[inline]
    fn pass_directives(&mut self) {
        while let Some(hash) = self.peek_source().filter(|&token| is_directive(token)) {
            self.report(ErrorKind::DirectiveInArguments, hash);
            self.directive();
        }
    }

    #[inline]
    fn next_outside_directives(&mut self) -> Option<Token> {
        self.pass_directives();
        self.frame.end_guard();
        self.take_source()
    }

    pub(super) fn next_expanded(&mut self) -> Option<Token> {
        loop {
            let token = self.next_unexpanded()?;
            if !self.expand(token) {
                return Some(token);
            }
        }
    }

    /// Lets `read` read `tokens` as if the file ended after them.
    pub(super) fn isolated<T>(
        &mut self,
        tokens: &[Token],
        like: Token,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.spend(tokens.len(), like);
        (self.nesting, self.held) = (self.nesting + 1, self.held + tokens.len());
        for (limit, used) in [(Limit::Nesting, self.nesting), (Limit::NestedArguments, self.held)] {
            if used > limit.value() {
                self.hit_limit(limit, like);
            }
        }
        if !self.out.has_hit_limit {
            self.pending.push(Token { kind: BARRIER, ..like });
            self.pending.extend(tokens.iter().rev());
        }
        let outer_vanished = self.vanished.take();
        let result = descend(|| read(self));
        while self.next_unexpanded().is_some() {}
        self.pending.pop();
        self.vanished = outer_vanished;
        (self.nesting, self.held) = (self.nesting - 1, self.held - tokens.len());
        result
    }

    pub(super) fn expand_all(&mut self, tokens: &[Token], like: Token) -> Vec<Token> {
        self.isolated(tokens, like, |run| {
            let limit = Limit::ExpansionSize.value();
            let mut expanded = Vec::with_capacity(FEW_TOKENS);
            expanded.extend(std::iter::from_fn(|| run.next_expanded()).take(limit + 1));
            if expanded.len() > limit {
                run.hit_limit(Limit::ExpansionSize, like);
            }
            expanded
        })
    }

    #[inline]
    pub(super) fn is_operator(&mut self, name: Token) -> bool {
        self.lookup(name).is_some_and(|(_, it)| it.computed == Some(Computed::Operator))
    }

    /// Returns whether `name` calls a macro. Its replacement is then the next to be read.
    #[inline]
    pub(super) fn expand(&mut self, name: Token) -> bool {
        match self.lookup(name) {
            Some((id, called))
                if !name.has(PAINTED) && called.computed != Some(Computed::Operator) =>
            {
                let called = Arc::clone(called);
                self.call(name, id, &called)
            }
            _ => false,
        }
    }

    fn call(&mut self, name: Token, id: MacroId, called: &Macro) -> bool {
        if called.parameters.is_some() {
            let next = self.peek_pending().or_else(|| self.peek_source());
            if next.is_none_or(|next| next.kind != L_PAREN) {
                return false;
            }
        }
        self.begin_call(name, id);
        self.note_consulted(called);
        self.out.origins.expansions.push(Expansion { of: id, parent: name.expansion });
        let site = Token { expansion: self.out.origins.expansions.len() as u32, ..name };
        let mut replacement = match (called.computed, &called.parameters) {
            (Some(computed), _) => vec![self.compute(computed, site)],
            (None, None) => self.substitute(called, &[], site),
            (None, Some(parameters)) => match self.arguments(name, id, called, parameters.len()) {
                Some(arguments) => self.substitute(called, &arguments, site),
                // The name stays, so that the parser does not miss an operand.
                None => vec![Token { flags: name.flags | PAINTED, ..site }],
            },
        };
        match replacement.first_mut() {
            Some(first) => first.take_spacing(name),
            None => self.vanished = Some(name),
        }
        self.spend(replacement.len().max(called.body.len()) + 2, name);
        if !self.out.has_hit_limit {
            self.busy.set(name.symbol, true);
            self.pending.push(Token { kind: END_OF_MACRO, ..name });
            self.pending.extend(replacement.iter().rev());
        }
        true
    }

    pub(super) fn begin_call(&mut self, name: Token, of: MacroId) {
        if self.call.is_none() && self.nesting == 0 {
            let first = self.out.tokens.len() as u32;
            self.call = Some(Call { of, span: name.span, tokens: first..first });
        }
    }

    /// Reads from `(` to `)`. None after an error.
    fn arguments(
        &mut self,
        name: Token,
        id: MacroId,
        called: &Macro,
        expected: usize,
    ) -> Option<Vec<Vec<Token>>> {
        self.next_unexpanded();
        let fresh = || Vec::with_capacity(FEW_TOKENS);
        let (mut arguments, mut current, mut depth) = (Vec::with_capacity(expected), fresh(), 0);
        let (mut braces, mut count) = (0, 0);
        loop {
            let next =
                if self.abandons_call(braces, count) { None } else { self.next_unexpanded() };
            let Some(mut token) = next else {
                self.report(ErrorKind::UnclosedCall(id), name);
                return None;
            };
            braces += i32::from(token.kind == L_BRACE) - i32::from(token.kind == R_BRACE);
            count += 1;
            token.flags &= !STARTS_LINE;
            let takes_commas = depth > 0 || called.is_variadic && arguments.len() + 1 == expected;
            match token.kind {
                R_PAREN if depth == 0 => break,
                COMMA if !takes_commas => arguments.push(std::mem::replace(&mut current, fresh())),
                _ => current.push(token),
            }
            depth += i32::from(token.kind == L_PAREN) - i32::from(token.kind == R_PAREN);
        }
        if expected > 0 || !current.is_empty() || !arguments.is_empty() {
            arguments.push(current);
        }
        if called.is_variadic && arguments.len() + 1 == expected {
            if !called.is_system {
                self.uses(Feature::NoVariableArguments, name);
            }
        } else if arguments.len() != expected {
            let (is_variadic, found) = (called.is_variadic, arguments.len());
            let expected = expected - usize::from(is_variadic);
            let kind = ErrorKind::ArgumentCount {
                called: id,
                name: self.text(name).clone(),
                expected,
                is_variadic,
                found,
            };
            self.report(kind, name);
            return None;
        }
        Some(arguments)
    }

    /// Whether a call that has `count` tokens so far, with so many open `braces`, looks unclosed:
    /// the next line closes the block around it, or it is very long and an item could start.
    ///
    /// Valid C can look like that too, so the unit checks the guess against the log of parentheses.
    #[inline]
    fn abandons_call(&mut self, braces: i32, count: usize) -> bool {
        const LONG_CALL: usize = 4096;
        let is_in_main_text = self.frame.inclusion == 0 && self.peek_pending().is_none();
        if !self.may_guess || braces > 0 || !is_in_main_text || self.out.has_hit_limit {
            return false;
        }
        self.pass_directives();
        let Some(next) = self.peek_source().filter(|next| next.has(STARTS_LINE)) else {
            return false;
        };
        if next.kind != R_BRACE {
            if count < LONG_CALL || next.indent > 0 || next.kind != IDENT || !self.frame.is_sealed {
                return false;
            }
            // The arguments are dropped, with whatever they were meant to declare.
            self.mark(Mark::LacksHeader);
        }
        self.frame.is_sealed = false;
        self.out.parentheses.push(Parenthesis::Abandoned);
        true
    }

    fn compute(&mut self, computed: Computed, site: Token) -> Token {
        let quoted = |path: &std::path::Path| {
            format!(
                "\"{}\"",
                path.to_string_lossy()
                    .replace('\\', "\\\\")
                    .replace('"', "\\\"")
                    .replace('\n', "\\n")
            )
        };
        let (kind, text) = match (computed, self.frame.presumed_name) {
            (Computed::File, Some(name)) => (STRING, self.tables.symbols.text(name).to_string()),
            (Computed::File, None) => (STRING, quoted(&self.frame.header.path)),
            (Computed::FileName, _) => {
                (STRING, quoted(self.frame.header.path.file_name().unwrap_or_default().as_ref()))
            }
            (Computed::Test(test), _) => (NUMBER, self.feature_test(test, site).to_owned()),
            (Computed::BaseFile, _) => (STRING, quoted(&self.options.path)),
            (Computed::Line, _) => (NUMBER, self.frame.line_at(site.range().start()).to_string()),
            (Computed::IncludeLevel, _) => (NUMBER, self.outer_frames.len().to_string()),
            (Computed::Counter | Computed::Operator, _) => {
                let count = self.read(Variable::Counter).number();
                self.write(Variable::Counter, Value::Number(count + 1));
                (NUMBER, count.to_string())
            }
        };
        if matches!(computed, Computed::BaseFile | Computed::IncludeLevel) {
            self.recording = None;
        }
        let mut token = self.synthesize(kind, &text, site);
        if computed == Computed::Line && self.frame.inclusion == 0 {
            token.flags |= LINE_NUMBER;
        }
        if computed == Computed::Counter && self.recording.is_some() {
            token.flags |= COUNT;
        }
        token
    }

    /// Notes that the value of `token` has been looked at, in case it is a line that may move.
    #[inline]
    pub(super) fn note_read(&mut self, token: Token) {
        self.line_reads += u32::from(token.has(LINE_NUMBER));
        if token.has(COUNT) {
            self.recording = None;
        }
    }
}
