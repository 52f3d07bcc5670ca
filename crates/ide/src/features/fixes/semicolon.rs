//! Whether what the parser takes for a missing `;` could be an operator, a comma or a keyword.

use sema_syntax::Family;
use sema_syntax::Node;
use sema_syntax::SyntaxKind::*;
use sema_syntax::ast::{self, AstNode, Expression};

use super::surroundings::{Ending, PlacedToken, Surroundings};
use crate::TextSize;
use crate::semantics::Semantics;

/// Whether one whole statement ends at `at`, and another begins after it.
pub(super) fn is_evident(around: &Surroundings<'_>, at: TextSize) -> bool {
    let semantics = around.semantics;
    let Some(last) = around.previous(at) else { return false };
    if around.previous(last.token.range().start()).is_some_and(|it| it.token.kind() == PROCEDURE_KW)
    {
        // After `procedure p`, another name may be the rest of this one, or a parameter.
        return around.next(at).is_some_and(|next| next.token.kind() != IDENT);
    }
    let Some(ending) = around.ending_at(at) else { return false };
    let Some(first) = around.next(ending.outermost.range().start()) else { return false };
    let is_deeper = |next: PlacedToken<'_>| next.margin > first.margin;
    let divides = match around.after(at).first() {
        Some(&next) => {
            (next.line == last.line || is_deeper(next)) && may_be_division(next.token.text())
        }
        None => may_be_division(first_line_after(semantics)),
    };
    if divides && around.follows_operand(at) || !has_effect(ending.innermost) {
        return false;
    }
    // The splitter ends a chunk only where something new begins.
    let Some(next) = around.next(at) else { return true };
    let is_in_line = next.line != last.line && !is_deeper(next);
    if semantics.source.dialect().family == Family::Pl0 {
        return in_pl0(around, ending, next, is_in_line, next.line == last.line);
    }
    match next.token.kind() {
        R_BRACE | ELSE_KW => true,
        // A body whose head was misread, or text that differs with the configuration.
        L_BRACE | DIRECTIVE | INACTIVE_TEXT => false,
        // A call with a statement after it may be the head of a loop or an `if`.
        kind if kind.is_keyword() => is_in_line || !is_call(ending.innermost),
        _ => {
            // After a name, `a = b c = 1` may lack an `=`; in a declaration or a branch, a comma.
            let stands_alone = ending.outermost.kind() == EXPRESSION_STATEMENT
                && ending.parent == BLOCK
                && matches!(last.token.kind(), NUMBER | R_PAREN)
                && !is_call(ending.innermost);
            // What follows a jump never runs, unless it is more of the returned value.
            let is_unreachable = ending.outermost.kind() == RETURN_STATEMENT;
            let following = around.statement_from(next.token.range().start());
            (is_in_line || next.line == last.line && stands_alone)
                && following.is_some_and(|it| {
                    has_effect(it) && !(is_unreachable && it.kind() == EXPRESSION_STATEMENT)
                })
        }
    }
}

/// With no `;` before it, a lost `else` looks just like a lost `;`. Only the layout differs.
fn in_pl0(
    around: &Surroundings<'_>,
    ending: Ending<'_>,
    next: PlacedToken<'_>,
    is_in_line: bool,
    is_on_same_line: bool,
) -> bool {
    let is_declaration =
        matches!(ending.innermost.kind(), PROGRAM_HEADING | CONST_SECTION | VAR_SECTION);
    let is_controlled = matches!(ending.outermost.kind(), IF_STATEMENT | WHILE_STATEMENT);
    let starts_statement = match next.token.kind() {
        IDENT => around
            .next(next.token.range().end())
            .is_some_and(|it| matches!(it.token.kind(), COLON_EQ | EQ)),
        // Among statements, `begin` belongs after `then`, `else` or `do`.
        BEGIN_KW => ending.parent != COMPOUND_STATEMENT,
        _ => true,
    };
    starts_statement
        && match is_declaration {
            true => next.token.kind() != IDENT,
            false => is_in_line || is_on_same_line && !is_controlled,
        }
}

/// Whether `text` is a `//` comment that, after an operand, could be Python's division.
pub(super) fn may_be_division(text: &str) -> bool {
    let Some(rest) = text.strip_prefix("//").map(str::trim) else { return false };
    let is_word = |word: &str| {
        let letters = word.trim_end_matches([',', '.', ':']);
        letters.chars().all(|it| it.is_alphabetic() || it == '\'')
            && !matches!(letters, "mod" | "then" | "do" | "else" | "end")
    };
    // No expression has two names in a row, or a name beyond ASCII.
    let is_prose = rest.split_whitespace().take(2).filter(|word| is_word(word)).count() == 2
        || rest.starts_with(|first: char| first.is_alphabetic() && !first.is_ascii());
    !rest.is_empty() && (!is_prose || rest.ends_with(';'))
}

/// The rest of the line on which the chunk ends.
fn first_line_after(semantics: Semantics<'_>) -> &str {
    let (next, within) =
        semantics.source.semantics_at(semantics.start + TextSize::of(semantics.text()));
    next.text()[within.into()..].split(['\n', '\r']).next().unwrap_or_default().trim_start()
}

/// Only an expression statement can have none.
pub(super) fn has_effect(statement: Node<'_>) -> bool {
    let Some(statement) = ast::ExpressionStatement::cast(statement) else { return true };
    statement.expression().is_some_and(|expression| match expression {
        _ if is_macro_with_arguments(expression.syntax()) => true,
        Expression::Assign(_) | Expression::Call(_) | Expression::Postfix(_) => true,
        Expression::Prefix(it) => matches!(ast::head_kind(it), Some(PLUS_PLUS | MINUS_MINUS)),
        Expression::Cast(it) => {
            it.syntax().all_tokens().nth(1).is_some_and(|it| it.kind() == VOID_KW)
        }
        _ => false,
    })
}

fn is_call(statement: Node<'_>) -> bool {
    let expression = ast::ExpressionStatement::cast(statement).and_then(|it| it.expression());
    expression
        .is_some_and(|it| matches!(it, Expression::Call(_)) || is_macro_with_arguments(it.syntax()))
}

fn is_macro_with_arguments(node: Node<'_>) -> bool {
    let whole = |inner: &Node<'_>| inner.range() == node.range();
    let mut nested = std::iter::successors(Some(node), |it| it.children().next()).take_while(whole);
    nested.any(|it| it.kind() == MACRO_CALL && it.token(R_PAREN).is_some())
}
