//! What only C has: its declarations, its literals, and GNU's expressions.

mod attributes;
mod declarations;
mod expressions;
mod specifiers;

use sema_syntax::c::Tokens;
use sema_target::Target;

use super::Lowering;
use crate::{IntKind, NameId, Rule, Site, Violation};

pub(super) struct C<'t> {
    pub(super) target: &'static Target,
    pub(super) tokens: &'t Tokens,
    /// Not in a function or a list of parameters.
    pub(super) is_at_file_scope: bool,
    /// Those of `__label__`, innermost last.
    pub(super) local_labels: Vec<(&'t str, NameId)>,
}

impl Lowering<'_> {
    pub(super) fn forbid(&mut self, rule: Rule, at: impl Into<Site>) {
        self.body.violations.push(Violation::new(rule, at));
    }

    /// Lowers something whose declarations do not reach the file scope.
    pub(super) fn in_inner_scope<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let Some(c) = &mut self.c else { return lower(self) };
        let (was_at_file_scope, labels) =
            (std::mem::take(&mut c.is_at_file_scope), c.local_labels.len());
        let result = lower(self);
        if let Some(c) = &mut self.c {
            c.is_at_file_scope = was_at_file_scope;
            c.local_labels.truncate(labels);
        }
        result
    }

    fn plain_char(&self) -> IntKind {
        if self.c.as_ref().is_none_or(|c| c.target.is_char_signed) {
            IntKind::Char
        } else {
            IntKind::UnsignedPlainChar
        }
    }
}
