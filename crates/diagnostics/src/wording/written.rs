//! The text as the user wrote it: to quote, to look for comments in, and to edit.

use sema_hir::ExprId;
use sema_preprocess::Span;
use sema_syntax::SyntaxKind::{L_PAREN, R_PAREN};

use super::{Context, Draft, excerpt};
use crate::{Remedy, TextRange, TextSize};

/// In bytes. No more is searched for one message, so that many in one function are not quadratic.
const NEAR: usize = 512;

/// A change of the code at a range.
pub(super) enum Edit {
    Before(TextRange, String),
    After(TextRange, String),
    Replace(TextRange, String),
}

/// Puts `before` and `after` around `range`.
pub(super) fn wrap(range: TextRange, before: &str, after: &str) -> [Edit; 2] {
    [Edit::Before(range, before.to_owned()), Edit::After(range, after.to_owned())]
}

impl<'a> Context<'a> {
    fn text_at(&self, span: Span) -> Option<&'a str> {
        let header = self.chunk.origins(self.db).and_then(|origins| origins.inclusion(span));
        let text = header.map_or_else(|| self.chunk.text(self.db), |it| &it.header.text);
        text.get(std::ops::Range::from(span.range))
    }

    /// With its macros, and fit for a message.
    pub(super) fn quote(&self, expr: ExprId) -> String {
        self.quote_range(self.map.exprs[expr])
    }

    /// A part of what a macro gives is quoted as that, if only parentheses are missing.
    pub(super) fn quote_range(&self, range: TextRange) -> String {
        let written = self
            .text_at(self.chunk.span(self.db, range))
            .filter(|_| self.has_written_ends(range) || self.is_whole_macro(range));
        written.map_or_else(|| self.text(range), excerpt)
    }

    fn is_whole_macro(&self, range: TextRange) -> bool {
        self.chunk.tokens(self.db).zip(self.chunk.origins(self.db)).is_some_and(
            |(tokens, origins)| {
                let (first, last) = (tokens.index_at(range.start()), tokens.index_at(range.end()));
                origins.call_of(first).is_some_and(|call| {
                    let mut others =
                        (call.tokens.start as usize..first).chain(last..call.tokens.end as usize);
                    others.all(|it| matches!(tokens.lexemes[it].kind, L_PAREN | R_PAREN))
                })
            },
        )
    }

    /// What is written after the token that ends at `from` and before the one that starts at `to`, with
    /// comments, directives and empty macros. None if a macro or a header comes between.
    pub(super) fn between(&self, from: TextSize, to: TextSize) -> Option<&'a str> {
        let one = TextSize::new(1);
        let ends = [TextRange::at(from.checked_sub(one)?, one), TextRange::at(to, one)];
        let Some((tokens, origins)) = self.chunk.tokens(self.db).zip(self.chunk.origins(self.db))
        else {
            return self.chunk.text(self.db).get(from.into()..to.into());
        };
        let [first, last] = ends.map(|end| {
            let index = tokens.index_at(end.start());
            origins.call_of(index).map(|call| call.span).or_else(|| origins.spelling(index))
        });
        let (first, last) = first
            .zip(last)
            .filter(|(a, b)| a.inclusion == b.inclusion && a.range.end() <= b.range.start())?;
        self.text_at(Span { range: TextRange::new(first.range.end(), last.range.start()), ..first })
    }

    /// Whether another build could have other code in `range`.
    pub(super) fn has_directive(&self, range: TextRange) -> bool {
        let Some(origins) = self.chunk.origins(self.db) else { return false };
        let span = self.chunk.span(self.db, range);
        if span.inclusion == 0 {
            let later =
                origins.stretches.partition_point(|it| it.range.start() < span.range.start());
            return origins
                .stretches
                .get(later)
                .is_some_and(|it| it.range.start() < span.range.end());
        }
        let is_directive = |line: &str| line.trim_start().starts_with('#');
        self.text_at(span)
            .is_none_or(|text| text.len() > 16 * NEAR || text.lines().any(is_directive))
    }

    /// Where the last token before `offset` ends.
    pub(super) fn end_before(&self, offset: TextSize) -> TextSize {
        TextSize::of(self.chunk.code(self.db)[..offset.into()].trim_end())
    }

    /// The first `token` in `range`, outside comments.
    pub(super) fn token_in(&self, range: TextRange, token: &str) -> Option<TextRange> {
        let code = &self.chunk.code(self.db)[range];
        let code = &code[..code.floor_char_boundary(NEAR)];
        let found = sema_syntax::lex(code, self.dialect()).find(|it| &code[it.range] == token)?;
        Some(found.range + range.start())
    }

    /// The operator between two operands.
    pub(super) fn operator(&self, left: ExprId, right: ExprId, symbol: &str) -> Option<TextRange> {
        let (from, to) = (self.map.exprs[left].end(), self.map.exprs[right].start());
        self.token_in(TextRange::new(from, to.max(from)), symbol)
    }

    /// The blanks that the line of `offset` starts with.
    pub(super) fn margin(&self, offset: TextSize) -> &'a str {
        let span = self.chunk.span(self.db, TextRange::at(offset, 1.into()));
        let before = self
            .text_at(Span { range: TextRange::up_to(span.range.start()), ..span })
            .unwrap_or_default();
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(NEAR))..];
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }

    pub(super) fn line_break(&self) -> &'static str {
        if self.chunk.text(self.db).bytes().take(NEAR).any(|byte| byte == b'\r') {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// Whether neither end of `range` lies inside what a macro gives.
    fn has_written_ends(&self, range: TextRange) -> bool {
        let Some((tokens, origins)) = self.chunk.tokens(self.db).zip(self.chunk.origins(self.db))
        else {
            return true;
        };
        let (first, last) = (
            tokens.index_at(range.start()),
            tokens.index_at(range.end().checked_sub(1.into()).unwrap_or_default()),
        );
        let is_whole = |index| {
            origins.call_of(index).is_none_or(|call| {
                first <= call.tokens.start as usize && call.tokens.end as usize <= last + 1
            })
        };
        let is_argument = origins.call_of(first) == origins.call_of(last)
            && [first, last].iter().all(|&it| origins.spelling(it).is_some());
        is_whole(first) && is_whole(last) || is_argument
    }

    /// Adds a quick fix, unless it would have to edit a macro or a header.
    pub(super) fn fix(
        &self,
        mut draft: Draft,
        title: impl Into<String>,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Draft {
        let place = |edit: Edit| {
            let (Edit::Before(range, _) | Edit::After(range, _) | Edit::Replace(range, _)) = edit;
            let span = Some(self.chunk.span(self.db, range))
                .filter(|it| it.inclusion == 0 && self.has_written_ends(range))?;
            Some(match edit {
                Edit::Before(_, text) => (TextRange::empty(span.range.start()), text),
                Edit::After(_, text) => (TextRange::empty(span.range.end()), text),
                Edit::Replace(_, text) => (span.range, text),
            })
        };
        let edits: Option<Vec<_>> = edits.into_iter().map(place).collect();
        draft.remedies.extend(
            edits.filter(|it| !it.is_empty()).map(|edits| Remedy { title: title.into(), edits }),
        );
        draft
    }
}
