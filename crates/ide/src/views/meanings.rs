//! The type and the declaration of a syntax node, found through the source map.

use sema_hir::{DeclId, ExprId, Inference, SourceMap};
use sema_syntax::ast::{AstNode, Expression};
use sema_syntax::{Node, SyntaxKind};

use crate::semantics::Semantics;
use crate::{FileRange, TextRange, TextSize};

pub(super) struct Meanings<'a> {
    semantics: Semantics<'a>,
    map: &'a SourceMap,
    inference: &'a Inference,
    /// Both are sorted by their ranges in the chunk's code, and of a declaration by that of its name.
    exprs: Vec<ExprId>,
    decls: Vec<DeclId>,
}

impl<'a> Meanings<'a> {
    pub(super) fn of(semantics: Semantics<'a>) -> Self {
        let (body, map) = (semantics.body, semantics.in_code().map);
        let inference = sema_hir::infer(semantics.source.db, semantics.chunk);
        let named = body.decls.iter().filter(|(_, decl)| decl.name.is_some());
        let mut decls: Vec<_> = named.map(|(id, _)| id).collect();
        let mut exprs: Vec<_> = body.exprs.iter().map(|(id, _)| id).collect();
        decls.sort_by_key(|&decl| order(map.decls[decl].name));
        exprs.sort_by_key(|&expr| order(map.exprs[expr]));
        Meanings { semantics, map, inference, exprs, decls }
    }

    pub(super) fn of_node(&self, node: Node<'_>) -> (Option<String>, Option<FileRange>) {
        let is_name = matches!(node.kind(), SyntaxKind::NAME | SyntaxKind::TYPEDEF_NAME);
        if !is_name && Expression::cast(node).is_none() {
            return (None, None);
        }
        let expr = last_at(&self.exprs, node.range(), |expr| self.map.exprs[expr]);
        let decl = || last_at(&self.decls, node.range(), |decl| self.map.decls[decl].name);
        let ty = expr
            .map(|it| self.inference.types[it])
            .or_else(|| Some(self.inference.declared[decl()?]));
        (
            ty.filter(|ty| !ty.is_unknown()).map(|ty| ty.to_string()),
            expr.and_then(|expr| declaration_of(self.semantics, expr)),
        )
    }
}

/// Lowering makes expressions in this order: the operands, and then their operation.
fn order(range: TextRange) -> (TextSize, TextSize) {
    (range.end(), range.len())
}

fn last_at<T: Copy>(
    sorted: &[T],
    range: TextRange,
    range_of: impl Fn(T) -> TextRange,
) -> Option<T> {
    let through = &sorted[..sorted.partition_point(|&it| order(range_of(it)) <= order(range))];
    through.last().copied().filter(|&it| range_of(it) == range)
}

pub(super) fn declaration_of(semantics: Semantics<'_>, expr: ExprId) -> Option<FileRange> {
    let reference = semantics.body.as_reference(expr)?;
    let (declarer, decl) = semantics.resolved(reference)?.site(semantics.source)?;
    Some(declarer.name_location(decl))
}
