//! C99 6.7.1 to 6.7.4: what stands before a declarator.

use super::declarations::{self, DeclContext};
use super::declarators::{self, Naming};
use super::{attributes, expressions, extensions, recovery};
use crate::SyntaxKind::*;
use crate::c::{Feature, NameRole};
use crate::parser::Parser;
use crate::{Expected, SyntaxErrorKind};

/// Two names in a row on one line can only be a type and what it declares. So can `a * b = c`.
#[inline]
pub(super) fn at_unknown_type(p: &Parser<'_>) -> bool {
    let at_pointer =
        || p.has_full_grammar() && [1, 2, 3].map(|ahead| p.nth(ahead)) == [STAR, IDENT, EQ];
    p.at(IDENT) && (p.nth(1) == IDENT && !p.nth_starts_line(1) || at_pointer())
}

pub(super) fn at_type_name(p: &Parser<'_>, ahead: usize) -> bool {
    let kind = p.nth(ahead);
    // `(a *)` is no expression.
    let is_unknown =
        || p.nth(ahead + 1) == STAR && p.nth(ahead + 2) == R_PAREN && p.has_full_grammar();
    kind.is_type_keyword()
        || kind.is_qualifier()
        || matches!(kind, ATTRIBUTE_KW | ALIGNAS_KW)
        || p.nth_is_typedef(ahead)
        || kind == IDENT && is_unknown()
}

#[derive(Default)]
pub(super) struct Specified {
    pub(super) has_tag: bool,
    pub(super) is_typedef: bool,
    /// The next declaration has begun.
    pub(super) is_cut_short: bool,
}

/// Where `only_declarations` can stand, `a * b` needs no typedef to be one.
pub(super) fn specifiers(p: &mut Parser<'_>, only_declarations: bool) -> Specified {
    let (node, first) = (p.start(), p.position());
    let (mut has_type, mut has_auto, mut specified) = (false, false, Specified::default());
    loop {
        let kind = p.current();
        match kind {
            STRUCT_KW | UNION_KW => record_specifier(p),
            ENUM_KW => enum_specifier(p),
            IDENT if !has_type && at_typedef_name(p, only_declarations || p.position() > first) => {
                typedef_name(p)
            }
            ATTRIBUTE_KW => attributes::attributes(p),
            L_BRACKET if attributes::at_attributes(p, 0) => attributes::attributes(p),
            TYPEOF_KW | TYPEOF_UNQUAL_KW | ALIGNAS_KW | BIT_INT_KW => extensions::type_operator(p),
            ATOMIC_KW if p.nth(1) == L_PAREN => {
                extensions::type_operator(p);
                has_type = true;
            }
            _ if kind.is_specifier() => keyword(p),
            _ => break,
        }
        has_type |= kind == IDENT || kind.is_type_keyword();
        has_auto |= kind == AUTO_KW;
        specified.has_tag |= matches!(kind, STRUCT_KW | UNION_KW | ENUM_KW);
        specified.is_typedef |= kind == TYPEDEF_KW;
        if (p.has_full_grammar() || p.features().contains(crate::Feature::Structs))
            && (p.follows(R_BRACE) || p.follows(SEMICOLON))
            && at_another_type(p)
        {
            p.error_after_previous(SyntaxErrorKind::MissingSemicolon);
            specified.is_cut_short = true;
            break;
        }
    }
    match has_type {
        true => {}
        false if !p.has_full_grammar() => p.error(SyntaxErrorKind::MissingType),
        false if p.position() == first && !p.at(IDENT) => p.unexpected(Expected::Type),
        false if has_auto && p.mode().reads(Feature::AutoType) => {}
        false if !p.mode().has(Feature::NoImplicitInt) => {}
        false => p.tolerate(SyntaxErrorKind::ImplicitInt),
    }
    node.complete(p, SPECIFIERS);
    specified
}

/// After `struct s { ... }`, a second type means that a `;` is missing.
fn at_another_type(p: &Parser<'_>) -> bool {
    let is_modifier = |kind: crate::SyntaxKind| kind.is_specifier() && !kind.is_type_keyword();
    let ahead = (0..).take_while(|&ahead| is_modifier(p.nth(ahead))).count();
    p.nth(ahead).is_type_keyword()
        || p.nth(ahead) == IDENT && matches!(p.nth(ahead + 1), IDENT | STAR)
}

fn keyword(p: &mut Parser<'_>) {
    match p.current() {
        INT128_KW => p.uses(Feature::Int128),
        LONG_KW if p.follows(LONG_KW) => p.uses(Feature::LongLong),
        BOOL_KW => p.uses(Feature::Bool),
        COMPLEX_KW if p.current_text() == "_Complex" => p.uses(Feature::Complex),
        FLOAT_N_KW if !p.current_text().starts_with("__") => p.uses(Feature::FloatN),
        ATOMIC_KW => p.uses(Feature::Atomic),
        NORETURN_KW => p.uses(Feature::Noreturn),
        THREAD_LOCAL_KW if p.current_text() != "__thread" => p.uses(Feature::ThreadLocal),
        _ => {}
    }
    p.bump();
}

fn at_typedef_name(p: &Parser<'_>, only_declarations: bool) -> bool {
    let is_followed_by_declarator =
        p.nth(1) == IDENT || p.nth(1).is_qualifier() && p.has_full_grammar();
    p.nth_is_typedef(0)
        || is_followed_by_declarator
        || at_unknown_type(p)
        || only_declarations && p.nth(1) == STAR
}

fn typedef_name(p: &mut Parser<'_>) {
    if p.has_full_grammar() && !p.nth_is_typedef(0) {
        p.error(SyntaxErrorKind::UnknownType);
    }
    p.leaf(TYPEDEF_NAME);
}

/// C99 6.7.6: `specifier-qualifier-list abstract-declarator?`
pub(super) fn type_name(p: &mut Parser<'_>) {
    let node = p.start();
    specifiers(p, true);
    declarators::declarator(p, Naming::Forbidden);
    node.complete(p, TYPE_NAME);
}

/// C99 6.7.2.1: `struct-or-union identifier? { struct-declaration-list }`
fn record_specifier(p: &mut Parser<'_>) {
    let node = p.start();
    keyword_and_tag(p);
    if p.eat(L_BRACE) {
        if p.at(R_BRACE) {
            p.uses(Feature::EmptyRecord);
        }
        p.nested(|p| {
            while !matches!(p.current(), R_BRACE | END_OF_TEXT) {
                p.synchronize();
                let is_for_files = matches!(p.current(), TYPEDEF_KW | STATIC_KW | EXTERN_KW);
                if is_for_files && p.has_full_grammar() && !p.closes_every_block() {
                    return p.expected(Expected::Token(R_BRACE));
                } else if declarations::at_declaration(p) || p.at(IDENT) && p.nth(1) == STAR {
                    declarations::declaration(p, DeclContext::Record);
                } else if p.at(SEMICOLON) {
                    p.uses(Feature::ExtraSemicolon);
                    p.leaf(EMPTY_STATEMENT);
                } else {
                    p.unexpected(Expected::Declaration);
                    p.leaf(ERROR);
                    recovery::rest_of_statement(p);
                }
            }
        });
        if !p.eat(R_BRACE) && p.has_full_grammar() {
            p.expected(Expected::Token(R_BRACE));
        }
        attributes::attributes(p);
    }
    node.complete(p, RECORD_SPECIFIER);
}

/// C23 6.7.3.3: `enum identifier? (: specifier-qualifier-list)? { enumerator-list ,? }`
fn enum_specifier(p: &mut Parser<'_>) {
    let node = p.start();
    keyword_and_tag(p);
    if at_enum_type(p) {
        p.uses(Feature::EnumType);
        p.bump();
        let underlying = p.start();
        p.nested(|p| _ = specifiers(p, true));
        underlying.complete(p, TYPE_NAME);
    }
    if p.eat(L_BRACE) {
        loop {
            let enumerator = p.start();
            let name = p.at(IDENT).then(|| p.position());
            declarators::name(p);
            attributes::attributes(p);
            if p.eat(EQ) {
                p.nested(expressions::conditional);
            }
            if let Some(name) = name {
                p.note_name(name, NameRole::Enumerator);
                p.declare(name, false);
            }
            enumerator.complete(p, ENUMERATOR);
            if p.at(COMMA) && p.nth(1) == R_BRACE {
                p.uses(Feature::TrailingComma);
            }
            if !p.eat(COMMA) || p.at(R_BRACE) {
                break;
            }
        }
        recovery::close_list(p);
        attributes::attributes(p);
    }
    node.complete(p, ENUM_SPECIFIER);
}

/// The `:` could also start the width of a bit-field, or end an association of `_Generic`.
fn at_enum_type(p: &Parser<'_>) -> bool {
    p.at(COLON) && at_type_name(p, 1) && p.has_full_grammar()
}

fn keyword_and_tag(p: &mut Parser<'_>) {
    let keyword = p.current();
    p.bump();
    attributes::attributes(p);
    if p.at(IDENT) {
        p.note_name(p.position(), NameRole::Tag(keyword));
    }
    if !p.at(L_BRACE) && !at_enum_type(p) {
        declarators::name(p);
    }
}
