//! The names beyond variables and functions: members, tags, labels, macros and built-in functions.

use sema_hir::{DeclKind, Space, Type};
use sema_preprocess::Span;
use sema_syntax::Node;
use sema_syntax::SyntaxKind::*;
use sema_target::{Builtin, Compiler};

use super::{Completion, CompletionKind};
use crate::cursor::Cursor;
use crate::semantics::{Definition, Semantics};
use crate::{SymbolKind, TextRange};

/// Of what stands before the `.` or `->` at the cursor. Either operator will do: a fix mends it.
pub(super) fn members(cursor: &Cursor<'_>) -> Vec<Definition> {
    let Some(mut ty) = accessed_type(cursor) else { return Vec::new() };
    ty = ty.pointee().unwrap_or(if ty.is_array() { ty.base() } else { ty });
    cursor.semantics.members_of(ty)
}

/// Reads the expansion, since the arguments of a macro have no structure in the source tree.
fn accessed_type(cursor: &Cursor<'_>) -> Option<Type> {
    let (semantics, db) = (cursor.semantics.in_code(), cursor.semantics.source.db);
    let written = Some(Span { inclusion: 0, range: cursor.previous?.range() });
    let (tokens, parse) = (semantics.chunk.tokens(db), semantics.chunk.parse_once(db));
    let operator = match tokens {
        Some(tokens) => {
            let mut operators = tokens.lexemes.iter().filter(|it| matches!(it.kind, DOT | ARROW));
            operators.find(|it| semantics.spelling(it.range) == written)?.range
        }
        None => written?.range,
    };
    let path = parse.tree.root().path_to(operator);
    let operand = match path[..] {
        [.., access] if access.kind() == MEMBER_EXPRESSION => {
            let inside = |node: &Node<'_>| node.kind() == PAREN_EXPRESSION;
            std::iter::successors(access.children().next(), |it| it.children().next())
                .find(|it| !inside(it))?
        }
        [.., list, designated, _]
            if list.kind() == INITIALIZER_LIST
                && designated.range().start() == operator.start() =>
        {
            list
        }
        _ => return None,
    };
    let mut all = semantics.body.exprs.iter().map(|(expr, _)| expr);
    let expr = all.rfind(|&expr| semantics.map.exprs[expr] == operand.range())?;
    Some(sema_hir::infer(db, semantics.chunk).types[expr])
}

/// Those of the file scope, also from further down: a pointer may come before the definition.
pub(super) fn tags(semantics: Semantics<'_>) -> Vec<Definition> {
    let (db, file) = (semantics.source.db, semantics.source.file);
    let mut names: Vec<_> = sema_hir::index(db, file).tags().filter(|it| !it.is_empty()).collect();
    names.sort();
    let last = file.layout(db).last();
    names.into_iter().filter_map(|name| semantics.global(name, Space::Tag, last)).collect()
}

pub(super) fn labels(semantics: Semantics<'_>) -> Vec<Definition> {
    let labels = semantics
        .body
        .decls
        .iter()
        .filter(|(_, it)| it.kind == DeclKind::Label && it.name.is_some());
    labels.map(|(decl, _)| Definition::Local(semantics.chunk, decl)).collect()
}

/// Those in effect at `word` whose names `fit`, the latest first.
pub(super) fn macros(
    semantics: Semantics<'_>,
    word: TextRange,
    fits: impl Fn(&str) -> bool,
) -> Vec<Definition> {
    let Some(unit) = semantics.source.unit() else { return Vec::new() };
    let span = Span { inclusion: 0, range: word };
    let in_effect = unit.macros().rev().filter(|&id| {
        let name = unit.macro_name(id);
        fits(name) && semantics.source.macro_in_effect(name, semantics.chunk, span) == Some(id)
    });
    in_effect.map(Definition::Macro).collect()
}

/// They are many, and all start with `__`, so none is offered before that is typed.
pub(super) fn builtins(compiler: Compiler, typed: &str) -> Vec<Completion> {
    if !typed.starts_with("__") {
        return Vec::new();
    }
    let fits = |name: &String| name.starts_with(typed) && compiler.has_builtin(name);
    let mut names = Vec::from_iter(Builtin::names().filter(fits));
    names.sort();
    let kind = CompletionKind::Name(SymbolKind::Function);
    let item =
        |label| Completion { detail: Some("built in".into()), ..Completion::new(label, kind) };
    names.into_iter().map(item).collect()
}
