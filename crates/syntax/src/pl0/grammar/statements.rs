//! Statements.

use super::expressions::{self, condition, expression};
use super::{at_word, declaration, take_as};
use crate::SyntaxKind::{self, *};
use crate::parser::Parser;
use crate::pl0::{Foreign, Mistake, Part, Unpaired};
use crate::{Expected, SyntaxErrorKind};

/// The one statement of a procedure or of the program.
pub(super) fn of_block(p: &mut Parser<'_>) {
    let lacks_begin = matches!(p.unpaired, Some(Unpaired::End { after, end }) if (after..=end).contains(&p.position()));
    if lacks_begin && !p.at(BEGIN_KW) {
        let node = p.start();
        p.tolerate(Mistake::MissingBegin.into());
        sequence(p, |p| p.at(END_KW));
        p.eat(END_KW);
        node.complete(p, COMPOUND_STATEMENT);
    } else {
        statement(p);
    }
}

/// Whether the current token begins a statement rather than continues something broken.
pub(super) fn at_start(p: &Parser<'_>) -> bool {
    match p.current() {
        IDENT => p.nth(1) == COLON_EQ || p.nth_starts_line(0),
        kind => matches!(
            kind,
            BEGIN_KW
                | IF_KW
                | WHILE_KW
                | CALL_KW
                | READ_KW
                | WRITE_KW
                | QUESTION
                | BANG
                | FOR_KW
                | REPEAT_KW
                | SKIP_KW
        ),
    }
}

fn at_end(p: &Parser<'_>) -> bool {
    matches!(
        p.current(),
        SEMICOLON
            | END_KW
            | ELSE_KW
            | UNTIL_KW
            | DOT
            | CONST_KW
            | VAR_KW
            | PROCEDURE_KW
            | END_OF_TEXT
    )
}

fn skip_rest(p: &mut Parser<'_>) {
    p.skip_until(|p| at_end(p) || at_start(p));
}

/// An empty statement takes nothing and leaves no node.
fn statement(p: &mut Parser<'_>) {
    match p.current() {
        IDENT if at_word(p, "for") && p.nth(1) == IDENT => foreign_for(p),
        IDENT if at_word(p, "repeat") && p.nth(1) != SEMICOLON => foreign_repeat(p),
        IDENT if at_word(p, "return") => {
            p.error(Foreign::Return.into());
            p.leaf(ERROR);
            skip_rest(p);
        }
        IDENT => assignment(p),
        CALL_KW => call(p),
        BEGIN_KW => compound(p),
        IF_KW => if_statement(p),
        WHILE_KW => while_statement(p),
        FOR_KW => counted_loop(p),
        REPEAT_KW => repeat_statement(p),
        SKIP_KW => p.leaf(EMPTY_STATEMENT),
        QUESTION | READ_KW => read(p),
        BANG | WRITE_KW => write(p),
        _ => {}
    }
}

/// `statement {";" statement}`, up to what `is_closer` accepts or to what no statement holds.
pub(super) fn sequence(p: &mut Parser<'_>, is_closer: fn(&Parser<'_>) -> bool) {
    let is_over = |p: &Parser<'_>| {
        is_closer(p)
            || matches!(
                [p.current(), p.nth(1)],
                [END_KW | PROCEDURE_KW | END_OF_TEXT, _] | [DOT, END_OF_TEXT]
            )
    };
    while !is_over(p) {
        p.synchronize();
        let start = p.position();
        statement(p);
        match p.current() {
            _ if is_over(p) => {}
            SEMICOLON => p.bump(),
            DOT => take_as(p, SEMICOLON),
            CONST_KW | VAR_KW => misplaced_declaration(p),
            UNTIL_KW => {
                p.unexpected(Expected::Statement);
                p.leaf(ERROR);
                skip_rest(p);
            }
            ELSE_KW => {
                p.error(SyntaxErrorKind::ElseWithoutIf);
                p.leaf(ERROR);
            }
            _ if at_start(p) => p.error_after_previous(SyntaxErrorKind::MissingSemicolon),
            _ => {
                let is_empty = p.position() == start;
                p.unexpected(if is_empty {
                    Expected::Statement
                } else {
                    Expected::OperatorOrSemicolon
                });
                skip_rest(p);
            }
        }
    }
}

fn misplaced_declaration(p: &mut Parser<'_>) {
    let part = Part::begun_by(p.current());
    p.tolerate(Mistake::Misplaced { part, after: Part::Statement }.into());
    declaration(p);
}

/// `"begin" statement {";" statement} "end"`
fn compound(p: &mut Parser<'_>) {
    let (node, begin) = (p.start(), p.current_range());
    let is_unclosed =
        matches!(p.unpaired, Some(Unpaired::Begin { begin, .. }) if begin == p.position());
    let at_stop = |p: &Parser<'_>| matches!(p.unpaired, Some(Unpaired::Begin { stop, .. }) if stop <= p.position());
    p.bump();
    p.nested(|p| {
        sequence(p, if is_unclosed { at_stop } else { |_| false });
        // With an `end` for each `begin`, none is missing before this.
        while p.at(PROCEDURE_KW) && p.closes_every_block() {
            p.synchronize();
            misplaced_declaration(p);
            sequence(p, |_| false);
        }
    });
    if p.at(END_KW) && !is_unclosed {
        p.synchronize();
        p.bump();
    } else {
        p.error_after_previous(Mistake::MissingEnd { begin }.into());
    }
    node.complete(p, COMPOUND_STATEMENT);
}

/// `ident ":=" expression`
fn assignment(p: &mut Parser<'_>) {
    let node = p.start();
    let is_call =
        matches!(p.nth(1), SEMICOLON | END_KW | ELSE_KW | UNTIL_KW | DOT | L_PAREN | END_OF_TEXT);
    if is_call {
        p.error(Mistake::MissingCall.into());
        p.leaf(NAME_REFERENCE);
        expressions::skip_brackets(p);
        return node.complete(p, CALL_STATEMENT);
    }
    expressions::variable(p);
    if matches!(p.current(), COLON_EQ | EQ | EQ_EQ) {
        take_as(p, COLON_EQ);
        value(p);
    } else {
        p.expected(Expected::Token(COLON_EQ));
        skip_rest(p);
    }
    node.complete(p, ASSIGN_STATEMENT);
}

/// An expression that ends its statement.
fn value(p: &mut Parser<'_>) {
    expression(p);
    if expressions::is_relation(p.current()) {
        p.error(Mistake::NestedCondition.into());
        skip_rest(p);
    }
}

/// `"call" ident`
fn call(p: &mut Parser<'_>) {
    let node = p.start();
    p.bump();
    if p.at(IDENT) && p.nth(1) != COLON_EQ {
        p.leaf(NAME_REFERENCE)
    } else {
        p.expected(Expected::Name)
    }
    if p.at(L_PAREN) {
        p.error(Foreign::Parameters.into());
        expressions::skip_brackets(p);
    }
    node.complete(p, CALL_STATEMENT);
}

/// `"if" condition "then" statement ["else" statement]`
fn if_statement(p: &mut Parser<'_>) {
    let node = p.start();
    head(p, THEN_KW);
    branch(p);
    if p.at(SEMICOLON) && p.nth(1) == ELSE_KW {
        p.tolerate(Mistake::SurplusSemicolon { before: Some(ELSE_KW) }.into());
        p.bump();
    }
    if p.eat(ELSE_KW) {
        branch(p);
    }
    node.complete(p, IF_STATEMENT);
}

/// `"while" condition "do" statement`
fn while_statement(p: &mut Parser<'_>) {
    let node = p.start();
    head(p, DO_KW);
    branch(p);
    node.complete(p, WHILE_STATEMENT);
}

/// `"for" ident ":=" expression ("to" | "downto") expression "do" statement`
fn counted_loop(p: &mut Parser<'_>) {
    let node = p.start();
    p.bump();
    if p.at(IDENT) {
        p.leaf(NAME_REFERENCE);
    } else {
        p.expected(Expected::Name);
        p.start().complete(p, MISSING_EXPRESSION);
    }
    if matches!(p.current(), COLON_EQ | EQ) {
        take_as(p, COLON_EQ)
    } else {
        p.expected(Expected::Token(COLON_EQ))
    }
    expression(p);
    if !p.eat(DOWNTO_KW) {
        p.expect(TO_KW);
    }
    expression(p);
    end_of_head(p, DO_KW);
    branch(p);
    node.complete(p, COUNTED_LOOP);
}

/// `"repeat" statement {";" statement} "until" condition`
fn repeat_statement(p: &mut Parser<'_>) {
    let node = p.start();
    p.bump();
    p.nested(|p| sequence(p, |p| p.at(UNTIL_KW)));
    if p.expect(UNTIL_KW) {
        condition(p);
    }
    node.complete(p, REPEAT_STATEMENT);
}

/// A keyword, a condition, and the keyword `last`.
fn head(p: &mut Parser<'_>, last: SyntaxKind) {
    p.bump();
    condition(p);
    end_of_head(p, last);
}

fn end_of_head(p: &mut Parser<'_>, last: SyntaxKind) {
    let at_last = |p: &Parser<'_>| matches!(p.current(), THEN_KW | DO_KW);
    if !at_last(p) {
        p.expected(Expected::Token(last));
        p.skip_until(|p| at_last(p) || at_end(p) || at_start(p));
    }
    if at_last(p) {
        take_as(p, last);
    }
}

/// Even an empty one has a node, so that `then` and `else` can be told apart.
fn branch(p: &mut Parser<'_>) {
    let (node, start) = (p.start(), p.position());
    p.chained(statement);
    if p.position() == start {
        node.complete(p, EMPTY_STATEMENT);
    }
}

/// `"?" ident | "read" ident | "read" "(" ident {"," ident} ")"`
fn read(p: &mut Parser<'_>) {
    let (node, is_list) = (p.start(), p.at(READ_KW) && p.nth(1) == L_PAREN);
    operands(p, is_list, |p| match p.at(IDENT) && p.nth(1) != COLON_EQ {
        true => expressions::variable(p),
        false => p.expected(Expected::Name),
    });
    node.complete(p, READ_STATEMENT);
}

/// `"!" expression | "write" expression | "write" "(" expression "," expression {"," ...} ")"`
fn write(p: &mut Parser<'_>) {
    let (node, is_list) = (p.start(), p.at(WRITE_KW) && has_list_ahead(p));
    operands(p, is_list, value);
    node.complete(p, WRITE_STATEMENT);
}

/// Without a comma the parenthesis starts an expression, as in `write (a + b) * 2`.
fn has_list_ahead(p: &Parser<'_>) -> bool {
    let mut open = 0;
    let inside = |&kind: &SyntaxKind| {
        open += kind.bracket_balance();
        open > 0 && !matches!(kind, SEMICOLON | WRITE_KW | END_OF_TEXT)
    };
    (1..).map(|ahead| p.nth(ahead)).take_while(inside).any(|kind| kind == COMMA)
}

/// A keyword and what it reads or writes.
fn operands(p: &mut Parser<'_>, is_list: bool, operand: fn(&mut Parser<'_>)) {
    p.bump();
    if is_list {
        p.bump();
    }
    operand(p);
    if !is_list && p.at(COMMA) {
        p.error(Mistake::ListWithoutParentheses.into());
    }
    while p.eat(COMMA) {
        operand(p);
    }
    if is_list {
        p.expect(R_PAREN);
    }
}

fn foreign_for(p: &mut Parser<'_>) {
    p.error(Foreign::For.into());
    p.skip_until(|p| p.follows(DO_KW) && !at_word(p, "for") || p.at(BEGIN_KW) || at_end(p));
    p.chained(statement);
}

fn foreign_repeat(p: &mut Parser<'_>) {
    let node = p.start();
    p.error(Foreign::Repeat.into());
    p.leaf(ERROR);
    p.nested(|p| {
        sequence(p, |p| {
            p.at(IDENT) && p.current_text().eq_ignore_ascii_case("until") && p.nth(1) != COLON_EQ
        })
    });
    p.skip_until(at_end);
    node.complete(p, COMPOUND_STATEMENT);
}
