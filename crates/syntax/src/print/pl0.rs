//! The layout of PL/0. `begin` and `end` stand under the statement or procedure that they belong to.

use super::Gap;
use crate::SyntaxKind::{self, *};

/// The gap before a child of `parent`, and whether that child is indented.
pub(super) fn layout(
    parent: SyntaxKind,
    before: Option<SyntaxKind>,
    child: SyntaxKind,
) -> (Gap, bool) {
    let gap = match (parent, before, child) {
        (BLOCK, _, PROCEDURE) => return (Gap::EmptyLine, true),
        (_, None, _) | (_, _, SEMICOLON | COMMA | DOT | R_PAREN) => Gap::None,
        (BLOCK, Some(PROCEDURE), _) => Gap::EmptyLine,
        (BLOCK, ..) | (_, _, BLOCK | END_KW | ELSE_KW) => Gap::Line,
        (_, _, UNTIL_KW) => Gap::Line,
        (_, Some(UNTIL_KW), _) => Gap::Space,
        (COMPOUND_STATEMENT | REPEAT_STATEMENT, ..) => return (Gap::Line, true),
        (_, Some(ELSE_KW), IF_STATEMENT) => Gap::Space,
        (_, Some(THEN_KW | ELSE_KW | DO_KW), _) => return (Gap::Line, child != COMPOUND_STATEMENT),
        (_, Some(L_PAREN), _) | (PREFIX_EXPRESSION, Some(PLUS | MINUS), _) => Gap::None,
        (_, Some(READ_KW | WRITE_KW | ODD_KW), L_PAREN | PAREN_EXPRESSION) => Gap::None,
        _ => Gap::Space,
    };
    (gap, false)
}
