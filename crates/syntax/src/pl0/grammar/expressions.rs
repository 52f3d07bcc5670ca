//! Conditions and expressions.

use super::{at_word, take_as};
use crate::Expected;
use crate::SyntaxKind::{self, *};
use crate::limits::SIGHT;
use crate::parser::Parser;
use crate::pl0::{Foreign, Mistake};

pub(super) fn is_relation(kind: SyntaxKind) -> bool {
    matches!(kind, EQ | NOT_EQ | LT | LT_EQ | GT | GT_EQ | EQ_EQ)
}

pub(super) fn is_operator(kind: SyntaxKind) -> bool {
    matches!(kind, PLUS | MINUS) || is_multiplication(kind)
}

fn is_multiplication(kind: SyntaxKind) -> bool {
    matches!(kind, STAR | SLASH | PERCENT | MOD_KW)
}

/// `"odd" expression | expression relation expression`
pub(super) fn condition(p: &mut Parser<'_>) {
    if at_word(p, "not") && matches!(p.nth(1), IDENT | NUMBER | L_PAREN | ODD_KW) || p.at(BANG) {
        p.error(Foreign::Logic.into());
        p.leaf(ERROR);
    }
    let node = p.start();
    if let Some(closer) = parentheses_around_condition(p) {
        p.tolerate_up_to(closer, Mistake::ParenthesizedCondition.into());
        p.bump();
        p.nested(condition);
        p.expect(R_PAREN);
        node.complete(p, PAREN_EXPRESSION);
    } else if p.eat(ODD_KW) {
        expression(p);
        node.complete(p, PREFIX_EXPRESSION);
    } else {
        expression(p);
        match p.current() {
            COLON_EQ | EQ_EQ => take_as(p, EQ),
            kind if is_relation(kind) => p.bump(),
            _ => return p.error_after_previous(Mistake::MissingComparison.into()),
        }
        expression(p);
        node.complete(p, BINARY_EXPRESSION);
    }
    if matches!(p.current(), AMP_AMP | PIPE_PIPE) || at_word(p, "and") || at_word(p, "or") {
        p.error(Foreign::Logic.into());
    } else if is_relation(p.current()) {
        p.error(Mistake::NestedCondition.into());
    }
}

/// How far ahead the `)` of `(a < b) then` is.
fn parentheses_around_condition(p: &Parser<'_>) -> Option<usize> {
    let (mut open, mut compares) = (0, false);
    let closer = (0..SIGHT).take_while(|_| p.at(L_PAREN)).find(|&ahead| {
        open += p.nth(ahead).bracket_balance();
        compares |= open == 1 && (is_relation(p.nth(ahead)) || p.nth(ahead) == ODD_KW);
        open == 0
    })?;
    (compares && matches!(p.nth(closer + 1), THEN_KW | DO_KW | SEMICOLON | END_KW | DOT))
        .then_some(closer)
}

/// `["+" | "-"] term {("+" | "-") term}`. The sign belongs to the whole first term.
pub(super) fn expression(p: &mut Parser<'_>) {
    let node = p.start();
    let is_signed = p.eat(PLUS) || p.eat(MINUS);
    term(p);
    if is_signed {
        node.complete(p, PREFIX_EXPRESSION);
    }
    let mut links = 0;
    while matches!(p.current(), PLUS | MINUS) && p.within_chain_limit(links) {
        p.bump();
        term(p);
        node.complete(p, BINARY_EXPRESSION);
        links += 1;
    }
}

/// `factor {("*" | "/" | "%" | "mod") factor}`
fn term(p: &mut Parser<'_>) {
    let node = p.start();
    factor(p);
    let mut links = 0;
    while is_multiplication(p.current()) && p.within_chain_limit(links) {
        p.bump();
        factor(p);
        node.complete(p, BINARY_EXPRESSION);
        links += 1;
    }
}

/// `ident | number | "(" expression ")"`
fn factor(p: &mut Parser<'_>) {
    let node = p.start();
    match p.current() {
        // The line above is unfinished.
        IDENT if p.nth(1) == COLON_EQ && p.nth_starts_line(0) => missing(p),
        IDENT if p.nth(1) == L_PAREN => {
            p.leaf(NAME_REFERENCE);
            p.error(Foreign::Parameters.into());
            skip_brackets(p);
        }
        IDENT => variable(p),
        NUMBER => p.leaf(LITERAL),
        STRING => {
            p.error(Foreign::Text.into());
            p.leaf(LITERAL);
        }
        L_PAREN => {
            p.bump();
            p.nested(in_parentheses);
            p.expect(R_PAREN);
            node.complete(p, PAREN_EXPRESSION);
        }
        PLUS | MINUS => {
            p.error(Foreign::SignAfterOperator.into());
            p.bump();
            p.chained(factor);
            node.complete(p, PREFIX_EXPRESSION);
        }
        ODD_KW => {
            p.error(Mistake::NestedCondition.into());
            p.bump();
            p.chained(expression);
            node.complete(p, PREFIX_EXPRESSION);
        }
        _ => missing(p),
    }
}

fn missing(p: &mut Parser<'_>) {
    p.expected(Expected::Expression);
    p.start().complete(p, MISSING_EXPRESSION);
}

fn in_parentheses(p: &mut Parser<'_>) {
    let node = p.start();
    expression(p);
    if is_relation(p.current()) {
        p.error(Mistake::NestedCondition.into());
        p.bump();
        expression(p);
        node.complete(p, BINARY_EXPRESSION);
    }
}

pub(super) fn variable(p: &mut Parser<'_>) {
    p.leaf(NAME_REFERENCE);
    if p.at(L_BRACKET) {
        p.error(Foreign::Array.into());
        skip_brackets(p);
    }
}

/// The brackets that open here, if any do, and what they hold.
pub(super) fn skip_brackets(p: &mut Parser<'_>) {
    let mut open = 0;
    p.skip_until(|p| {
        let is_outside = open == 0 && p.current().bracket_balance() <= 0;
        open += p.current().bracket_balance();
        is_outside || p.at(SEMICOLON) || p.current().is_keyword() && !p.at(MOD_KW)
    });
}
