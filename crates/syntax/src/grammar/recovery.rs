//! Finding the way back after an error, losing as little of the tree as possible.

use crate::SyntaxKind::{self, *};
use crate::limits::SIGHT;
use crate::parser::Parser;
use crate::{Expected, SyntaxErrorKind};

/// How far ahead the bracket closes that is open at token `from`, if it does in this statement.
pub(super) fn closer_ahead(p: &Parser<'_>, from: usize) -> Option<usize> {
    let mut open_brackets = 1;
    let in_statement = |&ahead: &usize| !p.nth(ahead).is_boundary() && p.nth(ahead) != END_OF_TEXT;
    (from..from + SIGHT).take_while(in_statement).find(|&ahead| {
        open_brackets += p.nth(ahead).bracket_balance();
        open_brackets == 0
    })
}

/// Takes `closer`, and whatever stands in its way.
#[inline]
pub(super) fn close(p: &mut Parser<'_>, closer: SyntaxKind) {
    if p.expect(closer) {
        return;
    }
    if let Some(distance) = closer_ahead(p, 0).filter(|&ahead| p.nth(ahead) == closer) {
        let mut remaining = 0..distance;
        p.skip_until(|_| remaining.next().is_none());
        p.bump();
    }
}

/// Takes the `}` of an initialiser or an enumeration, and whatever stands in its way.
pub(super) fn close_list(p: &mut Parser<'_>) {
    if p.expect(R_BRACE) {
        return;
    }
    if p.has_full_grammar() && p.closes_every_block() {
        let mut open = 1;
        p.skip_until(|p| {
            open += i32::from(p.at(L_BRACE)) - i32::from(p.at(R_BRACE));
            open == 0
        });
    } else {
        p.skip_until(|p| p.current().is_boundary());
    }
    p.eat(R_BRACE);
}

/// Whether the `{` here holds statements, and so starts no initialiser.
pub(super) fn at_statements(p: &Parser<'_>) -> bool {
    (1..SIGHT).map(|ahead| p.nth(ahead)).find(|kind| kind.is_boundary()) == Some(SEMICOLON)
}

/// Takes the `;` that ends a statement or declaration. `instead` names what else could go on.
#[inline]
pub(super) fn semicolon(p: &mut Parser<'_>, instead: Expected) {
    if p.eat(SEMICOLON) {
        return;
    }
    if at_next_statement(p) {
        return p.error_after_previous(SyntaxErrorKind::MissingSemicolon);
    }
    p.unexpected(instead);
    rest_of_statement(p);
}

pub(super) fn required_semicolon(p: &mut Parser<'_>) {
    semicolon(p, Expected::Token(SEMICOLON));
}

pub(super) fn rest_of_statement(p: &mut Parser<'_>) {
    p.skip_until(|p| p.at(SEMICOLON) || at_next_statement(p));
    p.eat(SEMICOLON);
}

/// Whether the current token begins something new rather than continues something broken.
fn at_next_statement(p: &Parser<'_>) -> bool {
    match p.current() {
        L_BRACE | R_BRACE | END_OF_TEXT => true,
        IDENT => p.nth_starts_line(0) || p.nth(1).is_assignment() || p.nth_is_typedef(0),
        kind if kind.is_specifier() => p.nth_starts_line(0) || p.nth(1) == IDENT,
        kind => kind.is_statement_keyword(),
    }
}
