//! C99 6.7.5 and 6.7.6: declarators, with and without a name.

use super::{attributes, expressions, recovery, specifiers};
use crate::SyntaxKind::*;
use crate::c::Feature;
use crate::c::NameRole;
use crate::limits::SIGHT;
use crate::parser::Parser;
use crate::typedefs::Declared;
use crate::{Expected, SyntaxErrorKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    Required,
    /// In a parameter.
    Optional,
    /// In a type name.
    Forbidden,
}

/// What the rest of a declaration needs to know of its declarator.
#[derive(Default)]
pub(super) struct Shape<'t> {
    /// The position of the token.
    pub(super) name: Option<usize>,
    /// A body may follow.
    pub(super) has_parameters: bool,
    /// As in `f(a, b)`: declarations of the parameters may follow.
    pub(super) has_identifier_list: bool,
    /// Of the list nearest to the name.
    pub(super) parameters: Declared<'t>,
}

pub(super) fn declarator<'t>(p: &mut Parser<'t>, naming: Naming) -> Shape<'t> {
    if p.at(AMP) && p.nth(1) == IDENT && naming != Naming::Forbidden && p.has_full_grammar() {
        // C++'s `int &a`: keeping the name saves an error at each of its uses.
        p.expected(Expected::Name);
        p.leaf(ERROR);
    }
    if !p.at(STAR) {
        return direct_declarator(p, naming);
    }
    let node = p.start();
    p.bump();
    attributes::attributes(p);
    while p.current().is_qualifier() {
        p.bump();
        attributes::attributes(p);
    }
    let mut shape = Shape::default();
    p.nested(|p| shape = declarator(p, naming));
    node.complete(p, POINTER_DECLARATOR);
    shape
}

fn direct_declarator<'t>(p: &mut Parser<'t>, naming: Naming) -> Shape<'t> {
    let node = p.start();
    let mut shape = Shape::default();
    if p.at(IDENT) && naming != Naming::Forbidden {
        shape.name = Some(p.position());
        p.leaf(NAME);
    } else if p.at(L_PAREN) && !at_parameter_list(p, naming) {
        p.bump();
        attributes::attributes(p);
        p.nested(|p| shape = declarator(p, naming));
        recovery::close(p, R_PAREN);
        node.complete(p, PAREN_DECLARATOR);
    } else if naming != Naming::Forbidden && at_brackets_before_name(p) {
        // Java's `int[] a`: keeping the name saves an error at each of its uses.
        p.expected(Expected::Name);
        p.skip_until(|p| p.at(IDENT));
        p.leaf(NAME);
        node.complete(p, ARRAY_DECLARATOR);
    } else if naming == Naming::Required {
        missing_name(p);
    }

    let mut links = 0;
    while matches!(p.current(), L_BRACKET | L_PAREN) {
        if attributes::at_attributes(p, 0) {
            attributes::standard_attributes(p);
            continue;
        }
        links += 1;
        if p.at(L_BRACKET) {
            array_size(p);
            node.complete(p, ARRAY_DECLARATOR);
        } else {
            let has_identifier_list = at_identifier_list(p);
            let parameters = p.scoped(parameter_list);
            node.complete(p, FUNCTION_DECLARATOR);
            if !shape.has_parameters {
                shape = Shape { has_parameters: true, has_identifier_list, parameters, ..shape };
            }
        }
        p.limit_nesting(links);
    }
    shape
}

pub(super) fn name(p: &mut Parser<'_>) {
    if p.at(IDENT) { p.leaf(NAME) } else { p.expected(Expected::Name) }
}

/// A keyword or number in place of the name, as in `int if;`, must not start a statement.
fn missing_name(p: &mut Parser<'_>) {
    p.expected(Expected::Name);
    if (p.current().is_keyword() || p.at(NUMBER)) && !p.nth_starts_line(0) {
        p.leaf(ERROR);
    }
}

/// C99 6.7.5.3p11: where the name may be left out, `(T)` is a parameter list.
fn at_parameter_list(p: &Parser<'_>, naming: Naming) -> bool {
    let first = attributes::past_attributes(p, 1);
    p.nth(first) == R_PAREN
        || p.nth(first).is_specifier()
        || naming != Naming::Required && p.nth_is_typedef(first)
}

fn at_identifier_list(p: &Parser<'_>) -> bool {
    let is_name = |ahead| p.nth(ahead) == IDENT && !p.nth_is_typedef(ahead);
    // `f(size_t, int)` has a type that is not known.
    let mut ahead = 1;
    while is_name(ahead) && p.nth(ahead + 1) == COMMA {
        ahead += 2;
    }
    p.has_full_grammar() && is_name(ahead) && p.nth(ahead + 1) == R_PAREN
}

fn at_brackets_before_name(p: &Parser<'_>) -> bool {
    let closer = if p.nth(1) == NUMBER { 2 } else { 1 };
    p.at(L_BRACKET) && p.nth(closer) == R_BRACKET && p.nth(closer + 1) == IDENT
}

/// `[ static? type-qualifier-list? assignment-expression? ]` or `[ * ]`
fn array_size(p: &mut Parser<'_>) {
    p.bump();
    while p.at(STATIC_KW) || p.current().is_qualifier() {
        p.bump();
    }
    attributes::attributes(p);
    if p.at(STAR) && p.nth(1) == R_BRACKET {
        p.bump();
    } else if expressions::at_expression(p) {
        p.nested(expressions::assignment);
    }
    recovery::close(p, R_BRACKET);
}

/// `( parameter-type-list )` or `( identifier-list? )`
fn parameter_list(p: &mut Parser<'_>) {
    let node = p.start();
    let is_identifier_list = at_identifier_list(p);
    p.bump();
    if is_identifier_list {
        while p.at(IDENT) {
            p.leaf(NAME);
            p.eat(COMMA);
        }
    } else if p.at(ELLIPSIS) && p.has_full_grammar() && !p.mode().reads(Feature::OnlyEllipsis) {
        p.unexpected(Expected::Parameter);
    } else if !p.at(R_PAREN) {
        p.nested(parameters);
    }
    recovery::close(p, R_PAREN);
    node.complete(p, PARAMETER_LIST);
}

fn parameters(p: &mut Parser<'_>) {
    let at_parameter = |p: &Parser<'_>| {
        p.at(IDENT) || p.current().is_specifier() || attributes::at_attributes(p, 0)
    };
    let mut follows_name = false;
    while !p.eat(ELLIPSIS) {
        if !at_parameter(p) {
            p.expected(Expected::Parameter);
            if !skip_to_parameter(p) {
                return;
            }
        }
        let node = p.start();
        // A parameter needs some specifier, even where a missing type is taken for `int`.
        if p.has_full_grammar() && p.at(IDENT) && !p.nth_is_typedef(0) {
            // `f(int a, b)`, and not `f(int, size_t)` or `f(int a, size_t);`.
            let is_defined =
                || recovery::closer_ahead(p, 0).is_some_and(|closer| p.nth(closer + 1) == L_BRACE);
            let is_name =
                follows_name && matches!(p.nth(1), COMMA | R_PAREN | L_BRACKET) && is_defined();
            p.error(if is_name {
                SyntaxErrorKind::MissingType
            } else {
                SyntaxErrorKind::UnknownType
            });
        }
        specifiers::specifiers(p, true);
        let name = declarator(p, Naming::Optional).name;
        follows_name = name.is_some();
        if let Some(name) = name {
            p.note_name(name, NameRole::Local);
            p.declare(name, false);
        }
        attributes::attributes(p);
        node.complete(p, PARAMETER);
        if p.eat(COMMA) {
            continue;
        }
        if p.at(SEMICOLON) && p.nth(1).is_specifier() && !p.nth_starts_line(1) {
            p.expected(Expected::Token(COMMA));
            p.leaf(ERROR);
        } else if p.current().is_specifier() && !p.nth_starts_line(0) {
            p.expected(Expected::Token(COMMA));
        } else if !skip_to_parameter(p) {
            return;
        }
    }
}

/// Keeping the parameters after a damaged one saves an error at each of their uses.
fn skip_to_parameter(p: &mut Parser<'_>) -> bool {
    let in_list = |&ahead: &usize| {
        !matches!(p.nth(ahead), R_PAREN | END_OF_TEXT) && !p.nth(ahead).is_boundary()
    };
    let before_parameter =
        |&ahead: &usize| p.nth(ahead) == COMMA && p.nth(ahead + 1).is_specifier();
    let Some(comma) = (0..SIGHT).take_while(in_list).find(before_parameter) else {
        return false;
    };
    p.expected(Expected::Token(COMMA));
    let mut remaining = 0..=comma;
    p.skip_until(|_| remaining.next().is_none());
    true
}
