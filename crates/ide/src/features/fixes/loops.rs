//! `for` as `while`.

use sema_syntax::SyntaxKind::*;
use sema_syntax::ast::{self, AstNode, Expression, Statement};

use super::layout::{deeper, past_remark, separator_before};
use super::surroundings::Surroundings;
use super::{Proposal, declarations, is_broken, operators};
use crate::semantics::Occurrence;
use crate::{TextRange, TextSize};

/// Makes the statement after `for (...);` its body.
pub(super) fn remove_empty_body(around: &Surroundings<'_>, keyword: TextRange) -> Option<Proposal> {
    let body = ast::ForStatement::cast(around.ancestors(keyword).next()?)?.body()?.syntax();
    let next = around.next(body.range().end())?.token.range().start();
    if body.kind() != EMPTY_STATEMENT || around.statement_from(next).is_none() {
        return None;
    }
    let edit = (body.range(), String::new());
    Some(Proposal {
        is_safe: false,
        ..Proposal::new(around.semantics, "Remove the `;` after `)`", [edit])
    })
}

pub(super) fn for_to_while(around: &Surroundings<'_>, keyword: TextRange) -> Option<Proposal> {
    let semantics = around.semantics;
    let (text, [parent, node]) = (semantics.text(), around.parent_and_node(keyword)?);
    let for_loop = ast::ForStatement::cast(node)?;
    let (body, head_end) = (for_loop.body()?, node.token(R_PAREN)?.range().end());
    let step = for_loop.step().and_then(ast::ForStep::expression);
    if is_broken(semantics, node.range())
        || node
            .all_tokens()
            .take_while(|it| it.range().end() <= head_end)
            .any(|it| it.kind().is_comment())
        || step.is_some_and(|it| would_miss_step(around, body, it))
    {
        return None;
    }
    let (start, declares) = match for_loop.start()? {
        Statement::Declaration(it) => (declarations::split(text, it).map(|it| it.all())?, true),
        Statement::Expression(it) => (statements(text, it.expression()), false),
        _ => (Vec::new(), false),
    };
    let condition = for_loop.condition().map_or("1", |it| &text[it.syntax().range()]);
    let separator = separator_before(text, node);
    let start: String = start.iter().map(|statement| format!("{statement}{separator}")).collect();
    let body = body_with_steps(text, head_end, body, &statements(text, step), separator)?;
    let mut new = format!("{start}while ({condition}){body}");
    if declares || parent.kind() != BLOCK && !start.is_empty() {
        let inner = deeper(separator);
        new = format!("{{{inner}{}{separator}}}", new.replace(separator, &inner));
    }
    Some(Proposal::new(semantics, "Write a `while` loop", [(node.range(), new)]))
}

/// The text from `from` to the end of `body`, as a block that ends with `steps`.
fn body_with_steps(
    text: &str,
    from: TextSize,
    body: Statement<'_>,
    steps: &[String],
    separator: &str,
) -> Option<String> {
    let steps = |inner: &str| -> String { steps.iter().map(|it| format!("{inner}{it}")).collect() };
    let written = TextRange::new(from, body.syntax().range().end());
    let Statement::Block(block) = body else {
        let inner = separator_before(text, body.syntax());
        let last = if inner == " " { inner } else { separator };
        let kept = if text[written].trim() == ";" { "" } else { &text[written] };
        return Some(format!(" {{{kept}{}{last}}}", steps(inner)));
    };
    let closer = block.syntax().token(R_BRACE)?.range().start();
    let (inner, end) = match block.statements().last().map(AstNode::syntax) {
        Some(last) => (separator_before(text, last).to_owned(), last.range().end()),
        None => (deeper(separator), block.syntax().token(L_BRACE)?.range().end()),
    };
    let end = past_remark(text, end);
    let rest = &text[TextRange::new(end, closer)];
    let rest = if rest.trim().is_empty() && inner != " " { separator } else { rest };
    Some(format!("{}{}{rest}}}", &text[TextRange::new(from, end)], steps(&inner)))
}

/// At the end of the body, the step would be skipped by `continue`, or see the body's own names.
fn would_miss_step(around: &Surroundings<'_>, body: Statement<'_>, step: Expression<'_>) -> bool {
    let in_step = around.occurrences_in(step.syntax().range());
    let hides =
        |it: &Occurrence<'_>| it.usage.is_none() && in_step.iter().any(|used| used.name == it.name);
    body.syntax().all_tokens().any(|it| it.text() == "continue")
        || around.occurrences_in(body.syntax().range()).iter().any(hides)
}

/// One for each part of `i = 0, j++`.
fn statements(text: &str, mut rest: Option<Expression<'_>>) -> Vec<String> {
    let mut parts = Vec::new();
    while let Some(Expression::Binary(pair)) = rest
        && ast::head_kind(pair) == Some(COMMA)
    {
        parts.extend(pair.right());
        rest = pair.left();
    }
    let statement = |part: Expression<'_>| match operators::as_assignment(text, part) {
        Some(assignment) => assignment + ";",
        None => format!("{};", &text[part.syntax().range()]),
    };
    rest.into_iter().chain(parts.into_iter().rev()).map(statement).collect()
}
