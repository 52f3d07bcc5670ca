//! The structures of a teaching dialect.

use sema_syntax::Feature;
use sema_syntax::SyntaxKind::{L_BRACE, STRUCT_KW};
use sema_syntax::ast::{self, AstNode};
use sema_syntax::limits::descend;

use super::Lowering;
use crate::{Decl, DeclId, DeclKind, Space, TagKeyword, TypeRef, TypeRefId};

impl<'t> Lowering<'t> {
    /// None if the dialect lacks it, or it has neither a name nor members.
    pub(super) fn structure(&mut self, record: ast::RecordSpecifier<'t>) -> Option<TypeRefId> {
        let (node, keyword) = (record.syntax(), TagKeyword::Struct);
        node.token(STRUCT_KW).filter(|_| self.features.contains(Feature::Structs))?;
        if node.token(L_BRACE).is_none() {
            let name = self.name_use(record.tag()?.syntax(), Space::Tag);
            return Some(self.add_type(TypeRef::Tagged { keyword, name }, node.range()));
        }
        let members =
            self.list(node.children().filter_map(ast::Declaration::cast), |this, member| {
                let stmt = descend(|| this.declaration(member, Space::Member));
                this.add_statement(stmt, member.syntax().range())
            });
        let decl = Decl::new(None, DeclKind::Record { keyword, members: Some(members) });
        let id = self.add_named(decl, record.tag(), Space::Tag, node.range());
        if let Some(tag) = record.tag().and_then(ast::head) {
            self.note_rival(id, tag.text(), Space::Ordinary);
        }
        Some(self.add_type(TypeRef::Defined(id), node.range()))
    }

    /// A structure and a variable may not share a name, though no use could mean either.
    pub(super) fn note_rival(&mut self, decl: DeclId, name: &'t str, other_space: Space) {
        if self.features.contains(Feature::Structs) {
            let rival = self.name(name, other_space);
            self.body.rivals.push((decl, rival));
        }
    }
}
