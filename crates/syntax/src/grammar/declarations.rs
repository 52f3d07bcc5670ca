//! C99 6.7 and 6.9.1: declarations and function definitions.

use super::declarators::{self, Naming, Shape};
use super::{attributes, expressions, extensions, recovery, specifiers, statements};
use crate::SyntaxKind::*;
use crate::c::{Feature, NameRole};
use crate::limits::SIGHT;
use crate::parser::{Marker, Parser};
use crate::{Expected, SyntaxErrorKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DeclContext {
    File,
    Block,
    Record,
}

pub(super) fn at_external_declaration(p: &Parser<'_>) -> bool {
    let at_head_without_type = || {
        p.nth(1) == L_PAREN
            && recovery::closer_ahead(p, 2).is_some_and(|closer| p.nth(closer + 1) == L_BRACE)
    };
    let at_implicit_int = || match p.nth(1) {
        L_PAREN => matches!(p.nth(2), IDENT | R_PAREN) || p.nth(2).is_specifier(),
        next => matches!(next, SEMICOLON | COMMA | EQ),
    };
    at_declaration(p)
        || p.at(IDENT)
            && (matches!(p.nth(1), IDENT | STAR)
                || at_head_without_type()
                || p.has_full_grammar() && at_implicit_int())
}

#[inline]
pub(super) fn at_declaration(p: &Parser<'_>) -> bool {
    let ahead = (0..SIGHT).take_while(|&ahead| p.nth(ahead) == EXTENSION_KW).count();
    let first = p.nth(ahead);
    first.is_specifier()
        || attributes::at_attributes(p, ahead)
        || first == STATIC_ASSERT_KW
        || p.nth_is_typedef(ahead)
        || specifiers::at_unknown_type(p)
}

/// `declaration-specifiers init-declarator-list? ;`, or a function definition
pub(super) fn declaration(p: &mut Parser<'_>, place: DeclContext) {
    let node = p.start();
    if p.at(EXTENSION_KW) {
        while p.eat(EXTENSION_KW) {}
        p.excused(|p| rest_of_declaration(p, node, place));
    } else {
        rest_of_declaration(p, node, place);
    }
}

fn rest_of_declaration(p: &mut Parser<'_>, node: Marker, place: DeclContext) {
    if p.at(STATIC_ASSERT_KW) {
        return extensions::static_assertion(p);
    }
    let specified = specifiers::specifiers(p, place != DeclContext::Block);
    if specified.is_cut_short || (specified.has_tag || p.has_full_grammar()) && p.eat(SEMICOLON) {
        return node.complete(p, DECLARATION);
    }

    let mut item = p.start();
    let shape = member_or_declarator(p, place, specified.is_typedef);
    let is_old_style = shape.has_identifier_list && at_declaration(p);
    if is_old_style || at_function_body(p, shape.has_parameters, place) {
        function_definition(p, shape, place);
        return node.complete(p, FUNCTION_DEFINITION);
    }
    loop {
        if place == DeclContext::Record && p.at(COLON) {
            bit_width(p);
            attributes::attributes(p);
        } else if (place != DeclContext::Record || !p.has_full_grammar()) && p.eat(EQ) {
            initializer(p);
        } else if at_array_values(p) {
            p.expected(Expected::Token(EQ));
            initializer(p);
        }
        item.complete(p, INIT_DECLARATOR);
        if !p.eat(COMMA) {
            break;
        }
        if p.current().is_specifier() && !p.at(ATTRIBUTE_KW) {
            // `int a, int b;` goes on as the two declarations it was meant to be.
            p.expected(Expected::Name);
            return node.complete(p, DECLARATION);
        }
        item = p.start();
        attributes::attributes(p);
        member_or_declarator(p, place, specified.is_typedef);
    }
    if place == DeclContext::Record && p.at(R_BRACE) && p.has_full_grammar() {
        p.tolerate(SyntaxErrorKind::UnendedMember);
    } else {
        recovery::required_semicolon(p);
    }
    node.complete(p, DECLARATION);
}

fn member_or_declarator<'t>(p: &mut Parser<'t>, place: DeclContext, is_typedef: bool) -> Shape<'t> {
    if place == DeclContext::Record && p.at(COLON) {
        return Shape::default();
    }
    let shape = declarators::declarator(p, Naming::Required);
    attributes::declarator_suffix(p);
    match shape.name {
        Some(name) if place == DeclContext::Record => p.note_name(name, NameRole::Local),
        Some(name) => {
            p.note_name(name, NameRole::Declared);
            p.declare(name, is_typedef);
        }
        None => {}
    }
    shape
}

/// C99 6.9.1, after the declarator: `declaration-list? compound-statement`
fn function_definition<'t>(p: &mut Parser<'t>, shape: Shape<'t>, place: DeclContext) {
    if place != DeclContext::File {
        p.uses(Feature::NestedFunction);
    }
    p.scoped(|p| {
        p.redeclare(shape.parameters);
        while shape.has_identifier_list && at_declaration(p) {
            p.nested(|p| declaration(p, DeclContext::Block));
        }
        statements::function_body(p);
    });
}

/// Also holds where a head is damaged or its `{` forgotten, so that the body is still checked.
fn at_function_body(p: &mut Parser<'_>, declares_function: bool, place: DeclContext) -> bool {
    if declares_function && p.at(L_BRACE) {
        return true;
    }
    if place != DeclContext::File || at_array_values(p) {
        return false;
    }
    if reaches_brace(p) && !matches!(p.current(), EQ | COMMA) {
        let what =
            if declares_function { Expected::FunctionBody } else { Expected::Token(L_PAREN) };
        p.expected(what);
        p.skip_until(|p| p.at(L_BRACE));
        return true;
    }
    // In C, a prototype that lacks its `;` is far likelier, unless indented lines follow.
    declares_function
        && (!p.has_full_grammar() || p.at_indented_line())
        && (p.at(IDENT) || p.current().is_keyword())
}

/// As in `int a[] { 1 }`.
fn at_array_values(p: &Parser<'_>) -> bool {
    p.has_full_grammar() && p.at(L_BRACE) && p.follows(R_BRACKET) && !recovery::at_statements(p)
}

/// Whether only the debris of a function head stands before a `{`, as in `int f(void); {`.
fn reaches_brace(p: &Parser<'_>) -> bool {
    let starts_something = |&ahead: &usize| match p.nth(ahead) {
        SEMICOLON => p.nth(ahead + 1) != L_BRACE,
        L_BRACE | R_BRACE | END_OF_TEXT => true,
        kind => kind.is_statement_keyword() || kind.is_specifier() && p.nth_starts_line(ahead),
    };
    (0..SIGHT).find(starts_something).is_some_and(|ahead| p.nth(ahead) == L_BRACE)
}

/// C99 6.7.2.1: `: constant-expression`
fn bit_width(p: &mut Parser<'_>) {
    let node = p.start();
    p.bump();
    expressions::conditional(p);
    node.complete(p, BIT_WIDTH);
}

/// C99 6.7.8
fn initializer(p: &mut Parser<'_>) {
    if p.at(L_BRACE) { initializer_list(p) } else { expressions::assignment(p) }
}

/// `{ initializer-list ,? }`
pub(super) fn initializer_list(p: &mut Parser<'_>) {
    let node = p.start();
    if p.nth(1) == R_BRACE {
        p.uses(Feature::EmptyInitializer);
    }
    p.bump();
    p.nested(|p| {
        while !p.at(R_BRACE) {
            if matches!(p.current(), DOT | L_BRACKET) || p.at(IDENT) && p.nth(1) == COLON {
                designated(p)
            } else {
                initializer(p)
            }
            if !p.eat(COMMA) {
                break;
            }
        }
    });
    recovery::close_list(p);
    node.complete(p, INITIALIZER_LIST);
}

/// `designator+ = initializer`
fn designated(p: &mut Parser<'_>) {
    let node = p.start();
    if p.at(IDENT) {
        p.uses(Feature::OldDesignator);
        p.leaf(NAME);
        node.complete(p, DESIGNATOR);
        p.bump();
    } else {
        p.uses(Feature::DesignatedInitializer);
        designators(p);
        if p.follows(R_BRACKET) && (p.at(L_BRACE) || expressions::at_expression(p)) {
            p.uses(Feature::OldDesignator);
        } else {
            p.expect(EQ);
        }
    }
    initializer(p);
    node.complete(p, DESIGNATED_INITIALIZER);
}

/// Any number of `. identifier` and `[ constant-expression ]`
pub(super) fn designators(p: &mut Parser<'_>) {
    while matches!(p.current(), DOT | L_BRACKET) {
        let designator = p.start();
        if p.eat(DOT) {
            declarators::name(p);
        } else {
            p.bump();
            p.nested(expressions::value_or_range);
            recovery::close(p, R_BRACKET);
        }
        designator.complete(p, DESIGNATOR);
    }
}
