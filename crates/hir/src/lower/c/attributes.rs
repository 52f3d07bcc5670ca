//! The GNU attributes that change a type, a layout or a warning. The others are passed over.

use sema_syntax::Node;
use sema_syntax::ast::{self, AstNode};

use crate::lower::Lowering;
use crate::{Attributes, Expr, IntKind, Type, TypeRef, TypeRefId};

/// No type of any target needs more.
const GREATEST_ALIGNMENT: u64 = 16;

impl<'t> Lowering<'t> {
    /// Takes in the attributes among the children of `node`, and returns `ty` as they change it.
    pub(super) fn attributes(
        &mut self,
        node: Node<'t>,
        attributes: &mut Attributes,
        mut ty: Option<TypeRefId>,
    ) -> Option<TypeRefId> {
        for specifier in node.children().filter_map(ast::AlignmentSpecifier::cast) {
            attributes.alignment = Some(match specifier.type_name() {
                Some(name) => {
                    let measured = Expr::AlignOfType(self.type_name(Some(name)));
                    self.add_expression(measured, specifier.syntax().range())
                }
                None => self.optional_expression(specifier.operand()),
            });
        }
        for attribute in node
            .children()
            .filter_map(ast::AttributeList::cast)
            .flat_map(ast::AttributeList::attributes)
        {
            let range = attribute.syntax().range();
            let mut words = attribute.syntax().tokens().map(|token| token.text().trim_matches('_'));
            match words.next().unwrap_or_default() {
                "noreturn" => attributes.never_returns = true,
                "unused" | "cleanup" => attributes.may_be_unused = true,
                "packed" => attributes.is_packed = true,
                "transparent_union" => attributes.is_transparent = true,
                "aligned" => {
                    attributes.alignment = Some(match attribute.argument() {
                        Some(argument) => self.expression(argument),
                        None => self
                            .add_expression(Expr::Integer(GREATEST_ALIGNMENT, IntKind::Int), range),
                    });
                }
                "mode" if let Some((inner, size)) = ty.zip(words.nth(1).and_then(mode_size)) => {
                    ty = Some(self.add_type(TypeRef::Resized { inner, size }, range));
                }
                // Vectors are not understood, and so nothing is said about them.
                "mode" | "vector_size" => {
                    ty = ty.map(|_| self.add_type(TypeRef::Known(Type::UNKNOWN), range))
                }
                _ => {}
            }
        }
        ty
    }
}

fn mode_size(mode: &str) -> Option<u8> {
    Some(match mode {
        "QI" | "byte" => 1,
        "HI" => 2,
        "SI" => 4,
        "DI" | "word" | "pointer" => 8,
        "TI" => 16,
        _ => return None,
    })
}
