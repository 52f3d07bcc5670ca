//! How much room the HIR of a tree needs.

use sema_syntax::ast::{AstNode, Expression, Statement};
use sema_syntax::{Element, SyntaxKind, Tree};

pub(super) struct Sizes {
    pub(super) exprs: usize,
    pub(super) references: usize,
    pub(super) stmts: usize,
    pub(super) decls: usize,
}

pub(super) fn is_large(tree: &Tree) -> bool {
    tree.root().range().len() > (1 << 20).into()
}

impl Sizes {
    /// A generous guess, unless the tree is so large that growing would waste gigabytes.
    pub(super) fn of(tree: &Tree) -> Sizes {
        let bytes = usize::from(tree.root().range().len());
        match is_large(tree) {
            true => Sizes::counted(tree),
            false => {
                let decls = (bytes / 48).max(16);
                Sizes { exprs: bytes / 4, references: bytes / 8, stmts: bytes / 24, decls }
            }
        }
    }

    fn counted(tree: &Tree) -> Sizes {
        const SPARE: usize = 1024;
        let mut sizes = Sizes { exprs: SPARE, references: SPARE, stmts: SPARE, decls: SPARE };
        for (_, element) in tree.root().walk() {
            let Element::Node(node) = element else { continue };
            match node.kind() {
                SyntaxKind::NAME => sizes.decls += 1,
                SyntaxKind::DESIGNATOR | SyntaxKind::MEMBER_EXPRESSION => {
                    (sizes.exprs, sizes.references) = (sizes.exprs + 1, sizes.references + 1);
                }
                SyntaxKind::NAME_REFERENCE => sizes.references += 1,
                _ => sizes.stmts += usize::from(Statement::cast(node).is_some()),
            }
            sizes.exprs += usize::from(Expression::cast(node).is_some());
        }
        sizes
    }
}
