//! C99 6.5: expressions, by precedence climbing.

use super::{declarations, declarators, extensions, recovery, specifiers, statements};
use crate::Expected;
use crate::SyntaxKind::{self, *};
use crate::c::Feature;
use crate::parser::{Marker, Parser};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    None,
    Comma,
    Assignment,
    Conditional,
    LogicalOr,
    LogicalAnd,
    BitwiseOr,
    BitwiseXor,
    BitwiseAnd,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
}

impl Precedence {
    #[inline]
    fn of(operator: SyntaxKind) -> Precedence {
        match operator {
            STAR | SLASH | PERCENT => Self::Multiplicative,
            PLUS | MINUS => Self::Additive,
            SHL | SHR => Self::Shift,
            LT | LT_EQ | GT | GT_EQ => Self::Relational,
            EQ_EQ | BANG_EQ => Self::Equality,
            AMP => Self::BitwiseAnd,
            CARET => Self::BitwiseXor,
            PIPE => Self::BitwiseOr,
            AMP_AMP => Self::LogicalAnd,
            PIPE_PIPE => Self::LogicalOr,
            QUESTION => Self::Conditional,
            COMMA => Self::Comma,
            _ if operator.is_assignment() => Self::Assignment,
            _ => Self::None,
        }
    }
}

#[inline]
pub(super) fn at_expression(p: &Parser<'_>) -> bool {
    let kind = p.current();
    matches!(
        kind,
        IDENT | NUMBER | STRING | CHARACTER | L_PAREN | SIZEOF_KW | ALIGNOF_KW | EXTENSION_KW
    ) || matches!(kind, GENERIC_KW | TRUE_KW | FALSE_KW | NULLPTR_KW)
        || kind.is_builtin_keyword()
        || is_prefix_operator(kind)
        || kind == AMP_AMP && p.has_full_grammar()
}

fn is_prefix_operator(kind: SyntaxKind) -> bool {
    matches!(
        kind,
        PLUS_PLUS | MINUS_MINUS | AMP | STAR | PLUS | MINUS | TILDE | BANG | REAL_KW | IMAG_KW
    )
}

/// C99 6.5.17
pub(super) fn expression(p: &mut Parser<'_>) {
    operators_above(p, Precedence::None);
}

/// C99 6.5.16
pub(super) fn assignment(p: &mut Parser<'_>) {
    operators_above(p, Precedence::Comma);
}

/// C99 6.5.15
pub(super) fn conditional(p: &mut Parser<'_>) {
    operators_above(p, Precedence::Assignment);
}

/// A constant, or GNU's `first ... last`.
pub(super) fn value_or_range(p: &mut Parser<'_>) {
    conditional(p);
    if p.at(ELLIPSIS) {
        p.uses(Feature::Range);
        p.bump();
        conditional(p);
    }
}

/// An operand, and every operator after it that binds tighter than `floor`.
fn operators_above(p: &mut Parser<'_>, floor: Precedence) {
    let node = p.start();
    unary(p);
    for links in 1.. {
        let precedence = Precedence::of(p.current());
        if precedence <= floor || !p.within_chain_limit(links) {
            break;
        }
        p.note_basic(is_basic_operator(p, floor, links));
        p.bump();
        match precedence {
            Precedence::Assignment => {
                p.chained(assignment);
                node.complete(p, ASSIGN_EXPRESSION);
            }
            Precedence::Conditional => {
                if p.at(COLON) && p.has_full_grammar() {
                    p.uses(Feature::OmittedOperand);
                    p.start().complete(p, MISSING_EXPRESSION);
                } else {
                    p.chained(expression);
                }
                p.expect(COLON);
                p.chained(conditional);
                node.complete(p, CONDITIONAL_EXPRESSION);
            }
            _ => {
                operators_above(p, precedence);
                node.complete(p, BINARY_EXPRESSION);
                let compares = matches!(precedence, Precedence::Equality | Precedence::Relational);
                p.note_basic(!(compares & p.current().is_comparison()));
            }
        }
    }
}

/// It takes no branch, since operators come in no order that a processor can predict.
#[inline]
fn is_basic_operator(p: &Parser<'_>, floor: Precedence, links: u32) -> bool {
    let operator = p.current();
    let follows_place = (links == 1) & (p.follows(IDENT) | p.follows(R_BRACKET));
    matches!(operator, PLUS | MINUS | STAR | SLASH)
        | operator.is_comparison() & (floor != Precedence::Equality)
        | (operator == EQ) & follows_place
}

/// C99 6.5.3 and 6.5.4
fn unary(p: &mut Parser<'_>) {
    let node = p.start();
    p.note_basic(matches!(p.current(), IDENT | NUMBER | L_PAREN));
    match p.current() {
        L_PAREN if specifiers::at_type_name(p, 1) || at_literal_with_storage(p) => {
            p.note_basic(false);
            if at_literal_with_storage(p) {
                p.uses(Feature::LiteralStorage);
            }
            parenthesized_type(p);
            if p.at(L_BRACE) {
                return compound_literal(p, node);
            }
            p.chained(unary);
            node.complete(p, CAST_EXPRESSION);
        }
        SIZEOF_KW | ALIGNOF_KW => sizeof_expression(p),
        EXTENSION_KW => {
            p.bump();
            p.excused(|p| p.chained(unary));
            node.complete(p, PREFIX_EXPRESSION);
        }
        AMP_AMP if p.has_full_grammar() && p.nth(1) == IDENT => {
            p.uses(Feature::LabelValue);
            p.bump();
            p.leaf(NAME);
            node.complete(p, LABEL_ADDRESS);
        }
        TILDE if p.features().contains(crate::Feature::TildeNot) => {
            p.bump();
            p.chained(|p| operators_above(p, Precedence::LogicalAnd));
            node.complete(p, PREFIX_EXPRESSION);
        }
        operator if is_prefix_operator(operator) => {
            p.bump();
            p.chained(unary);
            node.complete(p, PREFIX_EXPRESSION);
        }
        _ => {
            primary(p);
            postfix_operators(p, node);
        }
    }
}

/// C23 6.5.3.6: as in `(static int[]){ 1 }`.
fn at_literal_with_storage(p: &Parser<'_>) -> bool {
    matches!(p.nth(1), STATIC_KW | REGISTER_KW | CONSTEXPR_KW | THREAD_LOCAL_KW)
        && p.has_full_grammar()
        && recovery::closer_ahead(p, 1).is_some_and(|closer| p.nth(closer + 1) == L_BRACE)
}

/// `sizeof unary-expression` or `sizeof ( type-name )`
fn sizeof_expression(p: &mut Parser<'_>) {
    let node = p.start();
    if p.current_text() == "_Alignof" {
        p.uses(Feature::Alignof);
    }
    p.bump();
    if p.at(L_PAREN) && specifiers::at_type_name(p, 1) {
        let operand = p.start();
        parenthesized_type(p);
        if p.at(L_BRACE) && !recovery::at_statements(p) {
            compound_literal(p, operand);
        }
    } else {
        p.chained(unary);
    }
    node.complete(p, SIZEOF_EXPRESSION);
}

fn parenthesized_type(p: &mut Parser<'_>) {
    p.bump();
    p.nested(specifiers::type_name);
    recovery::close(p, R_PAREN);
}

/// C99 6.5.2.5, after its type
fn compound_literal(p: &mut Parser<'_>, node: Marker) {
    p.uses(Feature::CompoundLiteral);
    declarations::initializer_list(p);
    node.complete(p, COMPOUND_LITERAL);
    postfix_operators(p, node);
}

/// C99 6.5.2
#[inline]
fn postfix_operators(p: &mut Parser<'_>, node: Marker) {
    for links in 1.. {
        let follows_name = links == 1 && p.follows(IDENT);
        let kind = match p.current() {
            L_PAREN => {
                argument_list(p);
                CALL_EXPRESSION
            }
            L_BRACKET => {
                p.bump();
                p.nested(expression);
                recovery::close(p, R_BRACKET);
                INDEX_EXPRESSION
            }
            DOT | ARROW => {
                p.bump();
                declarators::name(p);
                MEMBER_EXPRESSION
            }
            PLUS_PLUS | MINUS_MINUS => {
                p.bump();
                POSTFIX_EXPRESSION
            }
            _ => break,
        };
        node.complete(p, kind);
        p.note_basic(follows_name & matches!(kind, CALL_EXPRESSION | INDEX_EXPRESSION));
        p.within_chain_limit(links);
    }
}

/// `( argument-expression-list? )`
fn argument_list(p: &mut Parser<'_>) {
    let node = p.start();
    p.bump();
    if !matches!(p.current(), R_PAREN | SEMICOLON) {
        p.nested(|p| {
            assignment(p);
            while p.eat(COMMA) || forgot_comma(p) {
                assignment(p);
            }
        });
    }
    recovery::close(p, R_PAREN);
    node.complete(p, ARGUMENT_LIST);
}

fn forgot_comma(p: &mut Parser<'_>) -> bool {
    let forgot = matches!(p.current(), IDENT | NUMBER) && recovery::closer_ahead(p, 0).is_some();
    if forgot {
        p.expected(Expected::Token(COMMA));
    }
    forgot
}

/// C99 6.5.1
#[inline]
fn primary(p: &mut Parser<'_>) {
    let node = p.start();
    match p.current() {
        IDENT if p.nth_is_typedef(0) => {
            p.unexpected(Expected::Expression);
            p.leaf(MISSING_EXPRESSION);
        }
        IDENT => p.leaf(NAME_REFERENCE),
        GENERIC_KW => extensions::generic_selection(p),
        kind if kind.is_builtin_keyword() => extensions::builtin(p),
        L_PAREN if p.nth(1) == L_BRACE && p.has_full_grammar() => {
            p.uses(Feature::StatementExpression);
            p.bump();
            statements::block(p);
            recovery::close(p, R_PAREN);
            node.complete(p, STATEMENT_EXPRESSION);
        }
        NUMBER | CHARACTER | TRUE_KW | FALSE_KW | NULLPTR_KW => {
            p.note_basic(!p.has_full_grammar() && is_decimal(p.current_text()));
            p.leaf(LITERAL);
        }
        STRING => {
            while p.eat(STRING) {}
            node.complete(p, LITERAL);
        }
        L_PAREN => {
            p.bump();
            p.nested(expression);
            recovery::close(p, R_PAREN);
            node.complete(p, PAREN_EXPRESSION);
        }
        _ => {
            p.expected(Expected::Expression);
            node.complete(p, MISSING_EXPRESSION);
        }
    }
}

fn is_decimal(number: &str) -> bool {
    number == "0" || !number.starts_with('0') && number.bytes().all(|it| it.is_ascii_digit())
}
