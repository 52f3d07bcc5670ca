//! Notes what the layout and the macros say of each node, so that no later phase needs a position.

use sema_syntax::SyntaxKind::ELSE_KW;
use sema_syntax::ast::{self, AstNode};
use sema_syntax::c::Tokens;
use sema_syntax::{TextRange, TextSize};

use super::Lowering;
use crate::{List, Stmt, StmtId, Style};

/// How far back the start of a line is looked for, so that one long line is not quadratic.
const LONGEST_LINE: usize = 256;
const TAB_WIDTH: u32 = 8;

/// The style of the token at each offset. Empty if all are plain.
pub(super) fn of_bytes(tokens: &Tokens) -> Vec<Style> {
    let mut styles = Vec::new();
    for token in &tokens.lexemes {
        let style = match (token.marks.is_system(), token.marks.is_from_macro()) {
            (true, _) => Style::FROM_SYSTEM,
            (false, true) => Style::FROM_MACRO,
            (false, false) => continue,
        };
        styles.resize(tokens.text.len(), Style::PLAIN);
        styles[std::ops::Range::from(token.range)].fill(style);
    }
    styles
}

impl Lowering<'_> {
    #[inline]
    pub(super) fn style_at(&self, offset: TextSize) -> Style {
        self.token_styles.get(usize::from(offset)).copied().unwrap_or_default()
    }

    pub(super) fn mark(&mut self, stmt: StmtId, style: Style) {
        self.body.stmt_styles[stmt] = self.body.stmt_styles[stmt] | style;
    }

    /// Marks each of `statements` that seems to belong to the one before it.
    pub(super) fn note_indentation(&mut self, statements: List<Stmt>) {
        for position in 1..statements.len() {
            let [before, next] = [position - 1, position].map(|it| self.body.nth(statements, it));
            let guard = self.body.without_labels(before);
            if self.body.guarded_by(guard).is_some() && self.seems_guarded(guard, next) {
                self.mark(next, Style::SEEMS_GUARDED);
            }
        }
    }

    fn seems_guarded(&self, guard: StmtId, next: StmtId) -> bool {
        let Some(outer) = self.margin(self.start(guard)) else { return false };
        let (margin, kind) = (self.margin(self.start(next)), self.body.stmts[next]);
        let mut bodies = std::iter::successors(Some(guard), |&it| self.body.guarded_by(it)).skip(1);
        let last = bodies.clone().last().unwrap_or(guard);
        match (self.body.stmts[last], kind) {
            (Stmt::Block(_), _) | (_, Stmt::Empty | Stmt::Case { .. } | Stmt::Labeled { .. }) => {
                false
            }
            (Stmt::Empty, _) if self.body.stmt_styles[last].has(Style::TRAILS_HEAD) => {
                matches!(kind, Stmt::Block(_)) || margin.is_some_and(|margin| margin > outer)
            }
            _ if margin.is_none() => self.is_one_line(self.start(last), self.start(next)),
            _ => margin > Some(outer) && bodies.any(|it| self.margin(self.start(it)) == margin),
        }
    }

    /// For the body of an `if` or a loop.
    pub(super) fn note_body(&mut self, body: StmtId) {
        let start = self.start(body);
        if self.body.stmts[body] == Stmt::Empty && self.margin(start).is_none() {
            self.mark(body, Style::TRAILS_HEAD);
        }
    }

    /// For an `outer` that has no `else`.
    pub(super) fn note_dangling_else(&mut self, outer: ast::IfStatement<'_>, then: StmtId) {
        let (mut inner, mut written) = (then, outer.then());
        loop {
            (inner, written) = match (self.body.stmts[inner], written) {
                (Stmt::If { otherwise: Some(_), .. }, Some(ast::Statement::If(_))) => break,
                (Stmt::While { body, .. }, Some(ast::Statement::While(it))) => (body, it.body()),
                (Stmt::For { body, .. }, Some(ast::Statement::For(it))) => (body, it.body()),
                _ => return,
            };
        }
        let keyword = written.and_then(|inner| inner.syntax().token(ELSE_KW));
        let margin = keyword.and_then(|keyword| self.margin(keyword.range().start()));
        if margin.is_some()
            && margin == self.margin(outer.syntax().range().start())
            && margin < self.margin(self.start(inner))
        {
            self.mark(inner, Style::ELSE_SEEMS_OUTER);
        }
    }

    fn start(&self, stmt: StmtId) -> TextSize {
        self.source_map.stmts[stmt].start()
    }

    /// The column of `offset`, if only blanks are before it on its line.
    fn margin(&self, offset: TextSize) -> Option<u32> {
        let before = self.code.as_bytes().get(..offset.into())?;
        let blanks = before.iter().rev().take(LONGEST_LINE).take_while(|it| b" \t".contains(it));
        let (rest, blanks) = before.split_at(before.len() - blanks.count());
        let advance = |column: u32, &blank: &u8| match blank {
            b'\t' => (column + 1).next_multiple_of(TAB_WIDTH),
            _ => column + 1,
        };
        matches!(rest.last(), Some(b'\n' | b'\r')).then(|| blanks.iter().fold(0, advance))
    }

    fn is_one_line(&self, from: TextSize, to: TextSize) -> bool {
        let between = self.code.get(std::ops::Range::from(TextRange::new(from, to.max(from))));
        between.is_some_and(|text| text.len() < LONGEST_LINE && !text.contains(['\n', '\r']))
    }
}
