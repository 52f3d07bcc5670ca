//! What the grammar of PL/0 expects at a cursor.

use sema_syntax::SyntaxKind::*;
use sema_syntax::{Node, TextRange};

use super::Completion;
use crate::SymbolKind;
use crate::cursor::Cursor;
use crate::features::vocabulary::{Vocabulary, Word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pl0Place {
    /// The declarations of a block, apart from the first `passed` kinds, or its statement.
    Block {
        passed: usize,
    },
    Statement {
        may_end: bool,
    },
    /// A statement could end here. One that is on the line above may lack its `;`.
    AfterStatement {
        may_be_else: bool,
        starts_line: bool,
    },
    /// `then`, `to` or `do`.
    AfterCondition(&'static str),
    Condition,
    Expression,
    /// The name after `call` or `read`.
    Name(SymbolKind),
    /// A new name, or punctuation.
    Other,
}

impl Pl0Place {
    pub(super) fn of(cursor: &Cursor<'_>, starts_line: bool) -> Pl0Place {
        let Some((previous, parent)) = cursor.previous.zip(cursor.path.last()) else {
            return Pl0Place::Block { passed: 0 };
        };
        let is_in = |kind| cursor.path.iter().any(|node| node.kind() == kind);
        match (parent.kind(), previous.kind()) {
            (CONST_SECTION, SEMICOLON) => Pl0Place::Block { passed: 1 },
            (VAR_SECTION, SEMICOLON) => Pl0Place::Block { passed: 2 },
            (PROGRAM_HEADING | PROCEDURE, SEMICOLON) => {
                Pl0Place::Block { passed: if closed_procedure(cursor).is_some() { 2 } else { 0 } }
            }
            (_, DOT | PROCEDURE_KW) | (NAME, _) => Pl0Place::Other,
            _ if is_in(CONST_SECTION) || is_in(VAR_SECTION) || is_in(PROGRAM_HEADING) => {
                Pl0Place::Other
            }
            (_, SEMICOLON | BEGIN_KW) => Pl0Place::Statement { may_end: true },
            (_, REPEAT_KW | THEN_KW | ELSE_KW | DO_KW) => Pl0Place::Statement { may_end: false },
            (_, IF_KW | WHILE_KW | UNTIL_KW) => Pl0Place::Condition,
            (_, FOR_KW) => Pl0Place::Name(SymbolKind::Variable),
            (_, CALL_KW) => Pl0Place::Name(SymbolKind::Procedure),
            (_, IDENT | NUMBER | R_PAREN | END_KW) => {
                after_operand(cursor, previous.range(), starts_line)
            }
            (READ_STATEMENT, _) => Pl0Place::Name(SymbolKind::Variable),
            _ => Pl0Place::Expression,
        }
    }

    pub(super) fn takes(self, kind: SymbolKind) -> bool {
        match self {
            Pl0Place::Block { .. } | Pl0Place::Statement { .. } => kind == SymbolKind::Variable,
            Pl0Place::AfterStatement { starts_line, .. } => {
                starts_line && kind == SymbolKind::Variable
            }
            Pl0Place::Condition | Pl0Place::Expression => {
                matches!(kind, SymbolKind::Variable | SymbolKind::Constant)
            }
            Pl0Place::Name(wanted) => kind == wanted,
            Pl0Place::AfterCondition(_) | Pl0Place::Other => false,
        }
    }

    pub(super) fn words(self, vocabulary: &Vocabulary) -> Vec<Word> {
        let only_if = |is_wanted, words: &'static [Word]| if is_wanted { words } else { &[] };
        const END: &[Word] = &[Word::Keyword("end", None), Word::Keyword("until", None)];
        match self {
            Pl0Place::Block { passed } => {
                [&vocabulary.declarations[passed..], vocabulary.statements].concat()
            }
            Pl0Place::Statement { may_end } => {
                [vocabulary.statements, only_if(may_end, END)].concat()
            }
            Pl0Place::AfterStatement { may_be_else, starts_line } => [
                only_if(may_be_else, vocabulary.after_branch),
                END,
                only_if(starts_line, vocabulary.statements),
            ]
            .concat(),
            Pl0Place::AfterCondition(word) => vec![Word::Keyword(word, None)],
            Pl0Place::Condition => vocabulary.operators.to_vec(),
            Pl0Place::Expression | Pl0Place::Name(_) | Pl0Place::Other => Vec::new(),
        }
    }
}

fn after_operand(cursor: &Cursor<'_>, previous: TextRange, starts_line: bool) -> Pl0Place {
    let has_passed = |node: &Node<'_>, kind| {
        node.token(kind).is_some_and(|it| it.range().end() <= previous.start())
    };
    let mut around = cursor
        .path
        .iter()
        .rev()
        .take_while(|it| it.kind() != COMPOUND_STATEMENT || it.range().end() == previous.end());
    let innermost = around
        .clone()
        .find(|it| matches!(it.kind(), IF_STATEMENT | WHILE_STATEMENT | COUNTED_LOOP));
    match innermost.filter(|it| !has_passed(it, THEN_KW) && !has_passed(it, DO_KW)) {
        Some(head) => {
            let lacks_bound = head.kind() == COUNTED_LOOP
                && !has_passed(head, TO_KW)
                && !has_passed(head, DOWNTO_KW);
            Pl0Place::AfterCondition(if head.kind() == IF_STATEMENT {
                "then"
            } else if lacks_bound {
                "to"
            } else {
                "do"
            })
        }
        None => {
            let may_be_else = around.any(|it| has_passed(it, THEN_KW) && !has_passed(it, ELSE_KW));
            Pl0Place::AfterStatement { may_be_else, starts_line }
        }
    }
}

/// The procedure whose last `;` is just before the cursor.
pub(super) fn closed_procedure(cursor: &Cursor<'_>) -> Option<TextRange> {
    let procedure = cursor.path.last().filter(|it| it.kind() == PROCEDURE)?;
    let second = procedure.tokens().filter(|it| it.kind() == SEMICOLON).nth(1)?;
    (second.range() == cursor.previous?.range()).then(|| procedure.range())
}

/// Many programs are written with keywords in capitals.
pub(super) fn wants_capitals(cursor: &Cursor<'_>) -> bool {
    let first = cursor.semantics.tokens().find(|token| token.kind().is_keyword());
    first.is_some_and(|it| !it.text().contains(char::is_lowercase))
}

pub(super) fn in_capitals(keyword: Completion) -> Completion {
    let snippet = keyword.snippet.as_deref().map(str::to_ascii_uppercase);
    Completion { label: keyword.label.to_ascii_uppercase(), snippet, ..keyword }
}
