//! `++`, `+=` and unary minus, in the operators that C-Minus has.

use sema_hir::Type;
use sema_syntax::SyntaxKind::*;
use sema_syntax::ast::{self, AstNode, Expression};
use sema_syntax::literal::{self, Number};
use sema_syntax::{Element, Features, Node};

use super::surroundings::Surroundings;
use super::{Proposal, is_broken};
use crate::cursor::is_word_character;
use crate::{TextRange, TextSize};

pub(super) fn spell_out(around: &Surroundings<'_>, operator: TextRange) -> Option<Proposal> {
    let semantics = around.semantics;
    let (text, [parent, node]) = (semantics.text(), around.parent_and_node(operator)?);
    let expression = Expression::cast(node)?;
    if is_broken(
        semantics,
        TextRange::new(node.range().start(), node.range().end() - TextSize::new(1)),
    ) {
        return None;
    }
    let is_operand = match parent.kind() {
        PAREN_EXPRESSION => false,
        ASSIGN_EXPRESSION | INDEX_EXPRESSION => parent.range().start() == node.range().start(),
        _ => Expression::cast(parent).is_some(),
    };
    let grouped = |new: String| if is_operand { format!("({new})") } else { new };
    let new = match (expression, ast::head_kind(expression)?) {
        (Expression::Prefix(it), MINUS) if it.operand().is_some_and(fits_only_negated) => {
            grouped(format!("0 - {} - 1", i32::MAX))
        }
        (Expression::Prefix(it), MINUS) => {
            grouped(format!("0 - {}", spelling(text, it.operand()?)?))
        }
        (Expression::Postfix(it), step)
            if !matches!(parent.kind(), EXPRESSION_STATEMENT | FOR_STEP) =>
        {
            // Rounding would keep a float from getting its old value back.
            if around.type_of(it.operand()?.syntax().range()) == Some(Type::FLOAT) {
                return None;
            }
            let undo = if step == PLUS_PLUS { '-' } else { '+' };
            grouped(format!("({}) {undo} 1", as_assignment(text, expression)?))
        }
        _ => grouped(as_assignment(text, expression)?),
    };
    let title = if new.len() <= 40 { format!("Write `{new}`") } else { "Spell it out".to_owned() };
    let follows_word = text[..node.range().start().into()].ends_with(is_word_character);
    let new = if follows_word { format!(" {new}") } else { new };
    Some(Proposal::new(semantics, title, [(node.range(), new)]))
}

/// The smallest `int` has no positive counterpart.
fn fits_only_negated(operand: Expression<'_>) -> bool {
    let Expression::Literal(it) = operand.without_parentheses() else { return false };
    let number = ast::head(it).and_then(|token| literal::number(token.text(), Features::default()));
    matches!(number, Some(Number::Integer(value)) if value == 1 << 31)
}

/// `x = x + 1` for `x++`, `++x` or `x += 1`.
pub(super) fn as_assignment(text: &str, expression: Expression<'_>) -> Option<String> {
    let operator = ast::head(expression)?;
    let mut operands = expression.syntax().children().filter_map(Expression::cast);
    let place = operands.next().filter(|&place| is_repeatable(place))?;
    let amount = match (operator.kind(), operands.next()) {
        (PLUS_PLUS | MINUS_MINUS, _) => "1".to_owned(),
        (PLUS_EQ | MINUS_EQ | STAR_EQ | SLASH_EQ, Some(value)) => match value {
            Expression::Binary(_) | Expression::Assign(_) | Expression::Conditional(_) => {
                format!("({})", spelling(text, value)?)
            }
            _ => spelling(text, value)?.to_owned(),
        },
        _ => return None,
    };
    let (place, sign) = (spelling(text, place)?, operator.kind().spelling()?.get(..1)?);
    Some(format!("{place} = {place} {sign} {amount}"))
}

fn spelling<'t>(text: &'t str, expression: Expression<'_>) -> Option<&'t str> {
    Some(&text[expression.syntax().range()]).filter(|spelling| !spelling.is_empty())
}

/// Whether `place` can be evaluated twice without anyone noticing.
fn is_repeatable(place: Expression<'_>) -> bool {
    let acts = |node: Node<'_>| {
        matches!(
            node.kind(),
            CALL_EXPRESSION | ASSIGN_EXPRESSION | POSTFIX_EXPRESSION | PREFIX_EXPRESSION
        )
    };
    matches!(place, Expression::Name(_) | Expression::Index(_))
        && !place.syntax().walk().filter_map(|(_, it)| Element::into_node(it)).any(acts)
}
