//! What only C has: its declarations, its literals, and GNU's expressions.

mod attributes;
mod declarations;
mod expressions;
mod specifiers;

use sema_syntax::TextRange;
use sema_syntax::c::{Mode, Tokens};
use sema_target::Target;

use super::Lowering;
use crate::{NameId, Rule, Site, Violation};

pub(super) struct C<'t> {
    pub(super) target: &'t Target,
    pub(super) mode: Mode,
    pub(super) tokens: &'t Tokens,
    /// Those of `__label__`, innermost last.
    pub(super) local_labels: Vec<(&'t str, NameId)>,
}

impl<'t> Lowering<'t> {
    pub(super) fn forbid(&mut self, rule: Rule, at: impl Into<Site>) {
        if rule.applies_in(self.mode()) {
            self.body.violations.push(Violation::new(rule, at));
        }
    }

    /// Notes that `range` starts with `__extension__`.
    pub(super) fn excuse(&mut self, range: TextRange) {
        self.source_map.excused.extend(self.mode().is_pedantic().then_some(range));
    }

    fn mode(&self) -> Mode {
        self.c.as_ref().map_or(Mode::USUAL, |c| c.mode)
    }

    fn machine(&self) -> &'t Target {
        self.c.as_ref().map_or(&Target::ALL[0], |c| c.target)
    }

    /// Lowers something whose declarations do not reach the file scope.
    pub(super) fn in_inner_scope<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let was_at_file_scope = std::mem::take(&mut self.is_at_file_scope);
        let labels = self.c.as_ref().map_or(0, |c| c.local_labels.len());
        let result = lower(self);
        self.is_at_file_scope = was_at_file_scope;
        self.c.iter_mut().for_each(|c| c.local_labels.truncate(labels));
        result
    }
}
