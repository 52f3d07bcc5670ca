//! C99 6.7.1 to 6.7.4: what stands before the declarators.

use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::ast::{self, AstNode, Statement};
use sema_syntax::limits::descend;
use sema_syntax::{Node, TextRange};

use crate::lower::Lowering;
use crate::{
    Attributes, Decl, DeclKind, FloatKind, IntKind, Qualifiers, Rule, Space, Storage, TagKeyword,
    Type, TypeRef, TypeRefId,
};

#[derive(Clone, Copy)]
pub(super) struct Specified {
    pub(super) base: TypeRefId,
    pub(super) attributes: Attributes,
}

impl<'t> Lowering<'t> {
    /// If they stand `alone`, `struct s` declares a new tag.
    pub(super) fn specifiers(
        &mut self,
        specifiers: Option<ast::Specifiers<'t>>,
        alone: bool,
    ) -> Specified {
        let mut attributes = Attributes::default();
        let Some(node) = specifiers.map(AstNode::syntax) else {
            return Specified {
                base: self.add_type(TypeRef::Known(Type::UNKNOWN), TextRange::default()),
                attributes,
            };
        };
        let (mut keywords, mut storage_classes) = (Vec::new(), 0);
        for token in node.tokens() {
            match token.kind() {
                INLINE_KW => attributes.is_inline = true,
                NORETURN_KW => attributes.never_returns = true,
                kind if kind.is_type_keyword() => keywords.push(kind),
                kind => {
                    attributes.storage = storage(kind)
                        .inspect(|_| storage_classes += 1)
                        .unwrap_or(attributes.storage);
                }
            }
        }
        let is_type = |child: &Node<'_>| {
            matches!(
                child.kind(),
                TYPEDEF_NAME | RECORD_SPECIFIER | ENUM_SPECIFIER | TYPEOF_SPECIFIER
            )
        };
        let mut named = node.children().filter(is_type);
        let alone = alone && node.tokens().next().is_none();
        let written = match named.next() {
            Some(child) => Some(descend(|| self.named_type(child, alone)))
                .filter(|_| keywords.is_empty() && named.next().is_none()),
            None => self.keyword_type(&mut keywords).map(TypeRef::Known),
        };
        let base = self.add_type(written.unwrap_or(TypeRef::Known(Type::UNKNOWN)), node.range());
        if written.is_none() {
            self.forbid(Rule::ConflictingSpecifiers, base);
        } else if keywords == [COMPLEX_KW] {
            self.forbid(Rule::PlainComplex, base);
        }
        if storage_classes > 1 {
            self.forbid(Rule::SeveralStorageClasses, base);
        }
        let base = self.qualify(base, node);
        Specified {
            base: self.attributes(node, &mut attributes, Some(base)).unwrap_or(base),
            attributes,
        }
    }

    /// `inner` with the qualifiers among the tokens of `node`.
    pub(super) fn qualify(&mut self, inner: TypeRefId, node: Node<'_>) -> TypeRefId {
        match qualifiers_in(node) {
            Qualifiers::NONE => inner,
            qualifiers => self.add_type(TypeRef::Qualified { inner, qualifiers }, node.range()),
        }
    }

    /// C99 6.7.2p2
    fn keyword_type(&self, keywords: &mut [SyntaxKind]) -> Option<Type> {
        keywords.sort_unstable_by_key(|&kind| kind as u16);
        let (sign, rest) = match &*keywords {
            [rest @ .., sign @ (SIGNED_KW | UNSIGNED_KW)] => (Some(*sign), rest),
            [sign @ (SIGNED_KW | UNSIGNED_KW), rest @ ..] if rest == [INT128_KW] => {
                (Some(*sign), rest)
            }
            all => (None, all),
        };
        let floating = |kind| {
            Some(Type::floating(kind, rest.last() == Some(&COMPLEX_KW))).filter(|_| sign.is_none())
        };
        let signed = match rest {
            [VOID_KW] if sign.is_none() => return Some(Type::VOID),
            [BOOL_KW] if sign.is_none() => IntKind::Bool,
            [CHAR_KW] if sign.is_none() => self.plain_char(),
            [CHAR_KW] => IntKind::SignedChar,
            [SHORT_KW] | [SHORT_KW, INT_KW] => IntKind::Short,
            [] | [INT_KW] => IntKind::Int,
            [LONG_KW] | [INT_KW, LONG_KW] => IntKind::Long,
            [LONG_KW, LONG_KW] | [INT_KW, LONG_KW, LONG_KW] => IntKind::LongLong,
            [INT128_KW] => IntKind::Int128,
            [FLOAT_KW] | [FLOAT_KW, COMPLEX_KW] => return floating(FloatKind::Float),
            [DOUBLE_KW] | [DOUBLE_KW, COMPLEX_KW] | [COMPLEX_KW] => {
                return floating(FloatKind::Double);
            }
            [LONG_KW, DOUBLE_KW] | [LONG_KW, DOUBLE_KW, COMPLEX_KW] => {
                return floating(FloatKind::LongDouble);
            }
            _ => return None,
        };
        Some(Type::integer(if sign == Some(UNSIGNED_KW) { signed.unsigned() } else { signed }))
    }

    fn named_type(&mut self, node: Node<'t>, alone: bool) -> TypeRef {
        if let Some(operator) = ast::TypeofSpecifier::cast(node) {
            return match operator.type_name() {
                Some(name) => TypeRef::Qualified {
                    inner: self.type_name(Some(name)),
                    qualifiers: Qualifiers::NONE,
                },
                None => TypeRef::TypeOf(self.unevaluated(operator.operand())),
            };
        }
        let keyword = match node.tokens().next().map(|token| token.kind()) {
            Some(STRUCT_KW) => TagKeyword::Struct,
            Some(UNION_KW) => TagKeyword::Union,
            Some(ENUM_KW) => TagKeyword::Enum,
            _ => return TypeRef::Named(self.name_use(node, Space::Ordinary)),
        };
        let (tag, has_body) =
            (node.children().find_map(ast::Name::cast), node.token(L_BRACE).is_some());
        match tag {
            Some(tag) if !has_body && (!alone || keyword == TagKeyword::Enum) => {
                TypeRef::Tagged { keyword, name: self.name_use(tag.syntax(), Space::Tag) }
            }
            None if !has_body => TypeRef::Known(Type::UNKNOWN),
            _ => self.tag_definition(node, keyword, tag),
        }
    }

    fn tag_definition(
        &mut self,
        node: Node<'t>,
        keyword: TagKeyword,
        tag: Option<ast::Name<'t>>,
    ) -> TypeRef {
        let packing =
            self.c.as_ref().and_then(|c| c.tokens.marks_at(node.range().start()).packing());
        let mut attributes =
            Attributes { packing: packing.unwrap_or(0) as u8, ..Attributes::default() };
        self.attributes(node, &mut attributes, None);
        let kind = match ast::EnumSpecifier::cast(node) {
            Some(list) => DeclKind::Enum {
                enumerators: self.list(list.enumerators(), |this, it| {
                    let kind = DeclKind::Enumerator {
                        value: it.value().map(|value| this.expression(value)),
                    };
                    this.add_named(
                        Decl::new(None, kind),
                        it.name(),
                        Space::Ordinary,
                        it.syntax().range(),
                    )
                }),
            },
            None => {
                let members = node
                    .token(L_BRACE)
                    .map(|_| self.list(node.children().filter_map(Statement::cast), Self::member));
                DeclKind::Record { keyword, members }
            }
        };
        TypeRef::Defined(self.add_named(
            Decl { attributes, ..Decl::new(None, kind) },
            tag,
            Space::Tag,
            node.range(),
        ))
    }
}

fn storage(keyword: SyntaxKind) -> Option<Storage> {
    Some(match keyword {
        AUTO_KW => Storage::Auto,
        REGISTER_KW => Storage::Register,
        STATIC_KW => Storage::Static,
        EXTERN_KW => Storage::Extern,
        TYPEDEF_KW => Storage::Typedef,
        _ => return None,
    })
}

pub(super) fn qualifiers_in(node: Node<'_>) -> Qualifiers {
    node.tokens().fold(Qualifiers::NONE, |all, token| match token.kind() {
        CONST_KW => all | Qualifiers::CONST,
        VOLATILE_KW => all | Qualifiers::VOLATILE,
        RESTRICT_KW => all | Qualifiers::RESTRICT,
        _ => all,
    })
}
