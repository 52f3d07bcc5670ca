//! What the grammar expects at a cursor.

use sema_syntax::SyntaxKind::*;
use sema_syntax::ast::{self, AstNode};
use sema_syntax::limits::descend;
use sema_syntax::{Family, Feature};
use sema_syntax::{Node, SyntaxKind, TextSize};

use super::pl0::Pl0Place;
use crate::SymbolKind;
use crate::cursor::{Cursor, is_word_character};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Item,
    Parameter,
    Statement {
        may_declare: bool,
        may_be_else: bool,
    },
    Expression,
    /// The rest of the specifiers of a declaration.
    Type,
    Member,
    Tag(SymbolKind),
    Label,
    /// After the `#`.
    Directive,
    /// In a condition.
    Macro,
    Pl0(Pl0Place),
    /// A new name, or punctuation.
    Other,
}

impl Context {
    /// `before` is text that ends at the cursor.
    pub(super) fn of(cursor: &Cursor<'_>, before: &str) -> Context {
        let starts_line = before.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
        if cursor.semantics.source.dialect().family == Family::Pl0 {
            return Context::Pl0(Pl0Place::of(cursor, starts_line));
        }
        let Some(previous) = cursor.previous else { return Context::Item };
        // What may stand before attributes may stand after them.
        let is_passed = |node: &&Node<'_>| {
            matches!(node.kind(), ATTRIBUTE_LIST | ALIGNMENT_SPECIFIER)
                && node.range().end() == previous.range().end()
                && cursor
                    .open_brackets()
                    .next()
                    .is_none_or(|it| !node.range().contains_range(it.range()))
        };
        if let Some(attributes) = cursor.path.iter().find(is_passed) {
            let start = cursor.semantics.start + attributes.range().start();
            return descend(|| Context::of(&Cursor::new(cursor.semantics.source, start), ""));
        }
        let has = cursor.semantics.source.dialect().has;
        if (has.declared_types
            || has.feature(Feature::LocalInitializers)
            || has.feature(Feature::For))
            && let Some(place) = Context::beyond_the_textbook(cursor, previous.kind())
        {
            return place;
        }
        let Some(around) = cursor.open_brackets().next() else {
            let lacks_semicolon =
                starts_line && matches!(previous.kind(), IDENT | NUMBER | R_PAREN | R_BRACKET);
            let ends_item = lacks_semicolon || matches!(previous.kind(), SEMICOLON | R_BRACE);
            return if ends_item { Context::Item } else { Context::Other };
        };
        let parent = cursor.path.last().map(|node| node.kind());
        match (around.kind(), previous.kind()) {
            (PARAMETER_LIST, L_PAREN | COMMA) => Context::Parameter,
            (PARAMETER_LIST | ARRAY_DECLARATOR, _) => Context::Other,
            (_, kind) if kind.is_specifier() => Context::Other,
            (_, COMMA) if parent == Some(DECLARATION) => Context::Other,
            (_, NUMBER) if before.ends_with('.') => Context::Other,
            (BLOCK, L_BRACE | SEMICOLON | R_BRACE) => {
                statement_in(around, cursor, previous.range().end())
            }
            (BLOCK, R_PAREN | ELSE_KW)
                if matches!(parent, Some(IF_STATEMENT | WHILE_STATEMENT)) =>
            {
                Context::Statement { may_declare: false, may_be_else: false }
            }
            // The line above lacks its `;`.
            (BLOCK, IDENT | NUMBER | R_PAREN | R_BRACKET) if starts_line => {
                statement_in(around, cursor, previous.range().end())
            }
            _ => Context::Expression,
        }
    }

    /// The places of C, of which a teaching dialect may have some.
    fn beyond_the_textbook(cursor: &Cursor<'_>, previous: SyntaxKind) -> Option<Context> {
        let (parent, around) =
            (cursor.path.last()?.kind(), cursor.open_brackets().next().map(Node::kind));
        let is_in = |kind| cursor.path.iter().any(|node| node.kind() == kind);
        let is_in_value = || {
            let end = cursor.previous.map_or(0.into(), |it| it.range().end());
            let mut signs = cursor
                .path
                .iter()
                .filter(|it| matches!(it.kind(), INIT_DECLARATOR | ENUMERATOR))
                .filter_map(|it| it.token(EQ));
            signs.any(|it| it.range().end() <= end)
        };
        Some(match (around, previous) {
            (_, DOT | ARROW) => Context::Member,
            (_, STRUCT_KW) => Context::Tag(SymbolKind::Struct),
            (_, UNION_KW) => Context::Tag(SymbolKind::Union),
            (_, ENUM_KW) => Context::Tag(SymbolKind::Enum),
            (_, GOTO_KW) => Context::Label,
            (_, kind) if kind.is_specifier() && !kind.is_type_keyword() && parent == SPECIFIERS => {
                Context::Type
            }
            (Some(RECORD_SPECIFIER), L_BRACE | SEMICOLON) => Context::Type,
            (Some(ARRAY_DECLARATOR), _) => Context::Expression,
            (None | Some(ENUM_SPECIFIER), _) if is_in_value() => Context::Expression,
            (Some(RECORD_SPECIFIER | ENUM_SPECIFIER), _) => Context::Other,
            (_, STAR) if parent == POINTER_DECLARATOR => Context::Other,
            (_, IDENT) if parent == TYPEDEF_NAME || parent == NAME && is_in(SPECIFIERS) => {
                Context::Other
            }
            (Some(BLOCK), COLON | R_PAREN | DO_KW)
                if matches!(
                    parent,
                    CASE_STATEMENT | LABELED_STATEMENT | FOR_STATEMENT | DO_STATEMENT
                ) =>
            {
                Context::Statement { may_declare: false, may_be_else: false }
            }
            _ => return None,
        })
    }

    /// `line` is the directive up to the cursor.
    pub(super) fn in_directive(line: &str) -> Context {
        let mut words = line
            .trim_start_matches('#')
            .split(|it| !is_word_character(it))
            .filter(|it| !it.is_empty());
        match (words.next(), words.next()) {
            _ if line.contains("//") || line.rfind("/*") > line.rfind("*/") => Context::Other,
            (None, _) => Context::Directive,
            (Some("if" | "ifdef" | "ifndef" | "elif" | "undef"), _) => Context::Macro,
            (Some("define"), Some(_)) => Context::Expression,
            _ => Context::Other,
        }
    }

    /// Members and labels are found in ways of their own.
    pub(super) fn takes(self, kind: SymbolKind) -> bool {
        use SymbolKind::*;
        match self {
            Context::Statement { .. } | Context::Expression => {
                !matches!(kind, Struct | Union | Enum | Label)
            }
            Context::Item | Context::Parameter | Context::Type => matches!(kind, Typedef | Macro),
            Context::Pl0(place) => place.takes(kind),
            Context::Tag(wanted) => kind == wanted,
            Context::Macro => kind == Macro,
            Context::Member | Context::Label | Context::Directive | Context::Other => false,
        }
    }
}

/// Whether the cursor is in column zero of an item whose brackets are never closed, where the next
/// item is as likely as more of this one.
pub(super) fn may_abandon_item(cursor: &Cursor<'_>, before: &str) -> bool {
    let is_unclosed =
        |node: Node<'_>| node.tokens().map(|it| it.kind().bracket_balance()).sum::<i32>() > 0;
    before.ends_with(['\n', '\r'])
        && cursor.previous.is_some_and(|it| !it.kind().is_specifier())
        && cursor.open_brackets().last().is_some_and(is_unclosed)
}

fn statement_in(block: Node<'_>, cursor: &Cursor<'_>, passed: TextSize) -> Context {
    let mut earlier = block.children().take_while(|child| child.range().start() < passed);
    let ends_branch = |node: &Node<'_>| {
        let then = ast::IfStatement::cast(*node).and_then(ast::IfStatement::then);
        then.is_some_and(|then| then.syntax().range().end() == passed)
    };
    Context::Statement {
        may_declare: cursor.semantics.source.dialect().has.late_declarations
            || earlier.all(|child| child.kind() == DECLARATION),
        may_be_else: cursor.path.iter().any(ends_branch),
    }
}
