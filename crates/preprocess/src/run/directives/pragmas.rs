//! C99 6.10.6 and 6.10.9: `#pragma` and `_Pragma`. Those that change no meaning are only passed on.

use std::collections::BTreeSet;

use sema_syntax::SyntaxKind::*;

use crate::run::Run;
use crate::token::{Symbol, Token};
use crate::variable::{Stack, Value, Variable};
use crate::{Error, ErrorKind, Pragma, Span};

impl Run<'_> {
    pub(in crate::run) fn pragma_operator(&mut self, operator: Token) {
        if let Some((id, _)) = self.lookup(operator) {
            self.begin_call(operator, id);
        }
        let open = self.next_expanded();
        if self.require(open, L_PAREN, "`(` after `_Pragma`", operator).is_none() {
            return;
        }
        let operand = self.next_expanded();
        let Some(literal) = self.require(operand, STRING, "a string literal", operator) else {
            // The parser would report what is left of it.
            let mut last = operand;
            while last.is_some_and(|it| it.kind != R_PAREN && !it.kind.is_boundary()) {
                last = self.next_unexpanded();
            }
            return;
        };
        let close = self.next_expanded();
        if self.require(close, R_PAREN, "`)`", operator).is_none() {
            return;
        }
        let quoted = self.text(literal).trim_start_matches(['L', 'u', 'U', '8']);
        let text = quoted.get(1..quoted.len() - 1).unwrap_or_default();
        self.pragma(
            &text
                .split("\\\\")
                .map(|part| part.replace("\\\"", "\""))
                .collect::<Vec<_>>()
                .join("\\"),
            operator.span,
        );
    }

    pub(super) fn pragma(&mut self, text: &str, span: Span) {
        let words = text
            .split(|it: char| !it.is_alphanumeric() && it != '_')
            .filter(|word| !word.is_empty());
        let next_token = self.out.tokens.len() as u32;
        let words: Vec<&str> = words.collect();
        match words[..] {
            ["once"] => {
                let path = self.current_path();
                self.write(Variable::Once(path), Value::Set);
            }
            ["GCC", "system_header"] => self.frame.is_system = self.frame.inclusion != 0,
            ["GCC", "error", ..] => {
                let message = text.split('"').nth(1).unwrap_or_default().to_owned();
                self.out.origins.errors.push(Error::new(ErrorKind::UserError(message), span));
            }
            ["push_macro", name] => {
                let name = self.tables.symbols.intern(name);
                let value = self.macro_named(name).map_or(Value::Unset, Value::Macro);
                self.push(Stack::Macro(name), value);
            }
            ["pop_macro", name] => {
                let name = self.tables.symbols.intern(name);
                if let Some(value) = self.pop(Stack::Macro(name)) {
                    let definition =
                        value.macro_id().and_then(|id| self.tables.macros.get(id)).cloned();
                    self.set_macro(name, definition, Span::default());
                }
            }
            _ => self.out.origins.pragmas.push(Pragma {
                text: text.to_owned(),
                span,
                next_token,
                is_system: self.frame.is_system,
            }),
        }
        if let ["pack", ref arguments @ ..] = words[..] {
            self.pack(arguments);
            self.out.packings.push((next_token, self.packing));
        }
        if let ["GCC" | "clang", "diagnostic", action, ..] = words[..]
            && (words[0] == "GCC" || self.options.mode.compiler.is_clang())
        {
            let name = text.split('"').nth(1).and_then(|flag| flag.strip_prefix("-W"));
            self.diagnostic(action, name.unwrap_or_default());
            self.out.silencings.push((next_token, self.silenced));
        }
    }

    pub(in crate::run) fn silenced_by_flags(&mut self) -> Option<Symbol> {
        let names = &self.options.silenced;
        (!names.is_empty()).then(|| self.tables.symbols.intern(names))
    }

    fn diagnostic(&mut self, action: &str, name: &str) {
        let known = self.tables.symbols.text_if_any(self.silenced);
        let mut names: BTreeSet<&str> = known.split_whitespace().collect();
        match action {
            "push" => {
                return self
                    .push(Stack::Diagnostics, self.silenced.map_or(Value::Set, Value::Name));
            }
            "pop" => {
                self.silenced = self
                    .pop(Stack::Diagnostics)
                    .map_or_else(|| self.silenced_by_flags(), Value::name);
                return;
            }
            "ignored" => names.extend(name.split_whitespace()),
            _ => _ = names.remove(name),
        }
        let joined = Vec::from_iter(names).join(" ");
        self.silenced = (!joined.is_empty()).then(|| self.tables.symbols.intern(&joined));
    }

    fn pack(&mut self, arguments: &[&str]) {
        match arguments {
            ["push", ..] => self.push(Stack::Packing, Value::Number(self.packing.into())),
            ["pop", ..] => {
                self.packing = self.pop(Stack::Packing).unwrap_or_default().number() as u8
            }
            _ => self.packing = 0,
        }
        if let Some(bytes @ (1 | 2 | 4 | 8 | 16)) = arguments.last().and_then(|it| it.parse().ok())
        {
            self.packing = bytes;
        }
    }
}
