//! The grammar of PL/0, a function for each production: here the program and its declarations.
//!
//! Every function returns, whatever the input, and every loop takes a token or ends.

mod expressions;
mod statements;

use super::{Foreign, Mistake, Part, continues_section};
use crate::SyntaxKind::{self, *};
use crate::parser::Parser;
use crate::{Expected, Feature, SyntaxErrorKind};

/// `["program" ident ";"] block "."`, or any parts of that. It leaves what follows the `.`.
///
/// A chunk cannot know the parts around it, so their order is checked with the whole file.
pub(super) fn program(p: &mut Parser<'_>) {
    while !p.at(END_OF_TEXT) {
        p.synchronize();
        if p.at(SEMICOLON) {
            p.tolerate(Mistake::SurplusSemicolon { before: None }.into());
            p.leaf(ERROR);
        } else if !declaration(p) && main_statement(p) {
            return;
        }
    }
}

/// Returns whether one was there.
fn declaration(p: &mut Parser<'_>) -> bool {
    match Part::begun_by(p.current()) {
        Part::Heading => heading(p),
        Part::Constants => section(p, CONST_SECTION, constant),
        Part::Variables => section(p, VAR_SECTION, variable),
        Part::Procedure => procedure(p),
        Part::Statement => return false,
    }
    true
}

/// `"program" ident ";"`
fn heading(p: &mut Parser<'_>) {
    let node = p.start();
    p.bump();
    name(p);
    end_of_declaration(p);
    node.complete(p, PROGRAM_HEADING);
}

/// `keyword item {"," item} ";"`
fn section(p: &mut Parser<'_>, kind: SyntaxKind, item: fn(&mut Parser<'_>)) {
    let (node, part) = (p.start(), Part::begun_by(p.current()));
    p.bump();
    loop {
        p.synchronize();
        item(p);
        if !at_next_item(p) && !statements::at_start(p) && !at_end_of_part(p) {
            p.expected(Expected::Token(SEMICOLON));
            p.skip_until(|p| p.at(COMMA) || at_end_of_part(p));
        }
        if p.at(SEMICOLON) && continues_section(part, [p.nth(1), p.nth(2)]) {
            take_as(p, COMMA);
        } else if p.at(IDENT) && at_next_item(p) {
            p.error_after_previous(Mistake::MissingComma.into());
        } else if !p.eat(COMMA) {
            break;
        }
    }
    end_of_declaration(p);
    node.complete(p, kind);
}

fn at_next_item(p: &Parser<'_>) -> bool {
    p.at(COMMA) || p.at(IDENT) && p.nth(1) != COLON_EQ
}

fn at_end_of_part(p: &Parser<'_>) -> bool {
    matches!(p.current(), SEMICOLON | BEGIN_KW | CONST_KW | VAR_KW | PROCEDURE_KW | END_OF_TEXT)
}

fn end_of_declaration(p: &mut Parser<'_>) {
    if !at_end_of_part(p) && !statements::at_start(p) {
        p.expected(Expected::Token(SEMICOLON));
        p.skip_until(at_end_of_part);
    }
    if !p.eat(SEMICOLON) {
        p.error_after_previous(SyntaxErrorKind::MissingSemicolon);
    }
}

/// `ident "=" number`
fn constant(p: &mut Parser<'_>) {
    let node = p.start();
    name(p);
    let has_value = matches!(p.current(), EQ | EQ_EQ | COLON_EQ | NUMBER);
    if p.at(COLON_EQ) && p.features().contains(Feature::ConstAssign) {
        p.bump()
    } else if p.at(COLON_EQ) {
        p.tolerate(Foreign::ConstantAssignment.into());
        p.bump()
    } else if has_value && !p.at(NUMBER) {
        take_as(p, EQ)
    } else {
        p.expected(Expected::Token(EQ))
    }
    if has_value && p.at(NUMBER) && !expressions::is_operator(p.nth(1)) {
        p.leaf(LITERAL);
    } else if has_value {
        p.error(Mistake::ComputedConstant.into());
        p.skip_until(|p| p.at(COMMA) || at_end_of_part(p));
    }
    node.complete(p, CONSTANT);
}

fn variable(p: &mut Parser<'_>) {
    name(p);
    let feature = match p.current() {
        L_BRACKET | L_PAREN => Foreign::Array,
        COLON => Foreign::Type,
        EQ | COLON_EQ => Foreign::Initializer,
        _ => return,
    };
    p.error(feature.into());
    p.skip_until(|p| p.at(COMMA) || at_end_of_part(p));
}

/// `"procedure" ident ";" block ";"`
fn procedure(p: &mut Parser<'_>) {
    let node = p.start();
    p.bump();
    name(p);
    if p.at(L_PAREN) {
        parameters(p);
    }
    end_of_declaration(p);
    let start = p.position();
    p.nested(block);
    match p.current() {
        SEMICOLON | DOT => take_as(p, SEMICOLON),
        _ if p.position() == start || p.follows(SEMICOLON) => {
            p.error_after_previous(Mistake::MissingBody.into())
        }
        _ => end_of_declaration(p),
    }
    node.complete(p, PROCEDURE);
}

/// Their names are kept, so that their uses are no further errors.
fn parameters(p: &mut Parser<'_>) {
    let node = p.start();
    p.error(Foreign::Parameters.into());
    while !matches!(p.current(), R_PAREN | BEGIN_KW | PROCEDURE_KW | END_OF_TEXT) {
        if p.at(IDENT) && !p.follows(COLON) { p.leaf(NAME) } else { p.bump() }
    }
    p.eat(R_PAREN);
    node.complete(p, PARAMETER_LIST);
}

/// `[constants] [variables] {procedure} statement`
fn block(p: &mut Parser<'_>) {
    let (node, mut after) = (p.start(), Part::Heading);
    loop {
        p.synchronize();
        let part = Part::begun_by(p.current());
        if !part.may_follow(after, p.features()) {
            p.tolerate(Mistake::Misplaced { part, after }.into());
        }
        after = after.max(part);
        if !declaration(p) {
            break;
        }
    }
    statements::of_block(p);
    // Unless the main statement follows, the text is one outermost procedure.
    let is_last = |p: &Parser<'_>| p.at(SEMICOLON) && p.nth(1) == END_OF_TEXT;
    if p.depth() == 1
        && p.at(SEMICOLON)
        && !is_last(p)
        && p.ends_with(SEMICOLON)
        && Part::begun_by(p.nth(1)) == Part::Statement
    {
        p.error(Mistake::SeveralStatements { is_main: false }.into());
        statements::sequence(p, is_last);
    }
    node.complete(p, BLOCK);
}

/// `statement "."`. Returns whether the `.` was there.
fn main_statement(p: &mut Parser<'_>) -> bool {
    let (node, start) = (p.start(), p.position());
    statements::of_block(p);
    match [p.current(), p.nth(1)] {
        [DOT, _] => {}
        [END_OF_TEXT, _] if p.features().contains(Feature::OptionalDot) => {}
        [SEMICOLON, DOT] => {
            p.tolerate(Mistake::SurplusSemicolon { before: Some(DOT) }.into());
            p.bump();
        }
        [SEMICOLON, END_OF_TEXT] if p.follows(END_KW) => take_as(p, DOT),
        [END_OF_TEXT, _] => p.error_after_previous(Mistake::MissingDot.into()),
        _ => {
            match p.position() == start {
                true => p.unexpected(Expected::Statement),
                false => p.error(Mistake::SeveralStatements { is_main: true }.into()),
            }
            statements::sequence(p, |p| p.at(DOT));
            p.skip_until(|p| matches!(p.current(), DOT | PROCEDURE_KW));
        }
    }
    let is_ended = p.eat(DOT);
    node.complete(p, MAIN_STATEMENT);
    is_ended
}

fn name(p: &mut Parser<'_>) {
    if p.at(IDENT) {
        p.leaf(NAME);
    } else if p.current().is_keyword() && matches!(p.nth(1), COMMA | SEMICOLON | EQ) {
        p.error(Mistake::KeywordAsName.into());
        p.leaf(ERROR);
    } else {
        p.expected(Expected::Name);
    }
}

/// Takes the current token, which is `meant` or a slip for it.
fn take_as(p: &mut Parser<'_>, meant: SyntaxKind) {
    if !p.at(meant) {
        p.tolerate(Mistake::Confused { meant }.into());
    }
    p.bump();
}

/// Whether the current token is this word of another language, and is no target here.
fn at_word(p: &Parser<'_>, word: &str) -> bool {
    p.at(IDENT) && p.current_text().eq_ignore_ascii_case(word) && !matches!(p.nth(1), COLON_EQ | EQ)
}
