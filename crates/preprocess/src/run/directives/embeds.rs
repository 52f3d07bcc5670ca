//! C23 6.10.4: `#embed`. The bytes become a header of numbers, which is then read like any other.

use std::fmt::Write;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use sema_syntax::SyntaxKind::*;
use sema_syntax::c::Feature;

use super::includes::{HeaderName, Wanted};
use crate::run::Run;
use crate::token::Token;
use crate::variable::Mark;
use crate::{BUILT_IN, Header, Limit};

const NUMBERS_IN_A_LINE: usize = 32;

#[derive(Default)]
struct Parameters {
    limit: Option<usize>,
    prefix: String,
    suffix: String,
    if_empty: String,
    /// The first that is none of those.
    unknown: Option<Token>,
}

impl Run<'_> {
    pub(super) fn embed(&mut self, hash: Token, directive: Token) {
        self.uses(Feature::Embed, directive);
        let line = self.rest_of_line();
        self.end_directive(hash);
        if self.call.is_some() {
            return self.expected("the end of the macro's arguments", Some(directive), directive);
        }
        if self.read_resource(directive, &line).is_none() {
            self.mark(Mark::LacksHeader);
        }
    }

    fn read_resource(&mut self, directive: Token, line: &[Token]) -> Option<()> {
        let (name, parameters) = self.embed_operands(directive, line)?;
        if parameters.unknown.is_some() {
            self.expected(
                "`limit`, `prefix`, `suffix` or `if_empty`",
                parameters.unknown,
                directive,
            );
            return None;
        }
        let found = self.find_header(&name, name.is_quoted, Wanted::Resource);
        let resource = found.map_err(|kind| self.report(kind, name.whole)).ok()?;
        let bytes = resource.text.chars().take(parameters.limit.unwrap_or(usize::MAX));
        let count = bytes.clone().count();
        self.spend(count, name.whole);
        if 2 * count > Limit::Tokens.value() {
            self.hit_limit(Limit::Tokens, name.whole);
        }
        if self.out.has_hit_limit {
            return None;
        }
        let Parameters { prefix, suffix, if_empty, .. } = parameters;
        let mut text = if count == 0 { if_empty } else { prefix + " " };
        for (index, byte) in bytes.enumerate() {
            let gap = if (index + 1).is_multiple_of(NUMBERS_IN_A_LINE) { ",\n" } else { ", " };
            _ = write!(text, "{}{}", u32::from(byte), if index + 1 == count { " " } else { gap });
        }
        text.extend((count > 0).then_some(suffix));
        // A path must stand for one text.
        let path = format!("{BUILT_IN}/embedded/{:016x}", FxBuildHasher.hash_one(&text));
        self.enter(Arc::new(Header::unsearched(path, text.as_str(), false)), Some(name.whole.span));
        Some(())
    }

    /// 0 if it cannot be embedded, 2 if it is empty, and else 1.
    pub(in crate::run) fn has_embed(&mut self, operator: Token) -> Option<usize> {
        let line: Vec<Token> = std::iter::from_fn(|| self.next_unexpanded()).collect();
        let mut rest = &line[..];
        let inside = self.take_parenthesized(&mut rest, operator)?;
        self.pending.extend(rest.iter().rev());
        let (name, parameters) = self.embed_operands(operator, inside)?;
        Some(match self.find_header(&name, name.is_quoted, Wanted::Resource) {
            Ok(_) if parameters.unknown.is_some() => 0,
            Ok(resource) if resource.text.is_empty() || parameters.limit == Some(0) => 2,
            found => found.is_ok().into(),
        })
    }

    fn embed_operands(
        &mut self,
        directive: Token,
        line: &[Token],
    ) -> Option<(HeaderName, Parameters)> {
        let is_written = line.first().is_some_and(|first| matches!(first.kind, STRING | LT));
        let line = if is_written { line.to_vec() } else { self.expand_all(line, directive) };
        let mut rest = &line[..];
        let (name, mut parameters) =
            (self.take_header_name(directive, &mut rest)?, Parameters::default());
        while let Some(&word) = rest.split_off_first() {
            let text = self.text(word).clone();
            let spelled = match text.trim_matches('_') {
                "limit" => {
                    let operand = self.take_parenthesized(&mut rest, word)?;
                    parameters.limit = Some(self.evaluate(word, operand)?.max(0) as usize);
                    continue;
                }
                "prefix" => &mut parameters.prefix,
                "suffix" => &mut parameters.suffix,
                "if_empty" => &mut parameters.if_empty,
                _ => return Some((name, Parameters { unknown: Some(word), ..parameters })),
            };
            let operand = self.take_parenthesized(&mut rest, word)?;
            // It is read again, and must not start a directive then.
            let tokens = operand.iter().copied().skip_while(|token| token.kind == HASH);
            *spelled = self.tables.symbols.spell(tokens);
        }
        Some((name, parameters))
    }

    fn take_parenthesized<'t>(
        &mut self,
        tokens: &mut &'t [Token],
        after: Token,
    ) -> Option<&'t [Token]> {
        self.require(tokens.first().copied(), L_PAREN, "`(`", after)?;
        let mut open = 0;
        let closer = tokens.iter().position(|token| {
            open += i32::from(token.kind == L_PAREN) - i32::from(token.kind == R_PAREN);
            open == 0
        });
        self.require(closer.map(|at| tokens[at]), R_PAREN, "`)`", tokens[tokens.len() - 1])?;
        let whole = tokens.split_off(..=closer?)?;
        Some(&whole[1..whole.len() - 1])
    }
}
