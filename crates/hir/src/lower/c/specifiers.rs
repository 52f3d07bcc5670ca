//! C99 6.7.1 to 6.7.4: what stands before the declarators.

use sema_syntax::SyntaxKind::{self, *};
use sema_syntax::ast::{self, AstNode, Statement};
use sema_syntax::limits::descend;
use sema_syntax::{Node, TextRange};

use sema_syntax::c::Feature;
use sema_target::Rank;
use smallvec::SmallVec;

use super::attributes::{Attributes, has_mode};
use crate::lower::Lowering;
use crate::{
    Decl, DeclKind, FloatKind, IntKind, Qualifiers, Rule, Space, Specifiers, Storage, TagKeyword,
    Type, TypeRef, TypeRefId,
};

/// What is known of a declaration. Each declarator goes on from a copy of what the specifiers say.
#[derive(Clone)]
pub(super) struct Specified {
    pub(super) ty: TypeRefId,
    pub(super) specifiers: Specifiers,
    pub(super) attributes: Attributes,
}

impl<'t> Lowering<'t> {
    /// If they stand `alone`, `struct s` declares a new tag.
    pub(super) fn specifiers(
        &mut self,
        written: Option<ast::Specifiers<'t>>,
        alone: bool,
    ) -> Specified {
        let (mut specifiers, mut attributes) = (Specifiers::default(), Attributes::new());
        let Some(node) = written.map(AstNode::syntax) else {
            let ty = self.add_type(TypeRef::Known(Type::UNKNOWN), TextRange::default());
            return Specified { ty, specifiers, attributes };
        };
        let (mut keywords, mut storage_classes) =
            (SmallVec::<[_; 4]>::new(), SmallVec::<[_; 2]>::new());
        for token in node.tokens() {
            match token.kind() {
                INLINE_KW => specifiers.is_inline = true,
                NORETURN_KW => specifiers.is_noreturn = true,
                THREAD_LOCAL_KW => specifiers.is_thread_local = true,
                CONSTEXPR_KW => specifiers.is_constexpr = true,
                kind if kind.is_type_keyword() => keywords.push(kind),
                kind => storage_classes.extend(storage(kind)),
            }
        }
        let lacks_type = keywords.is_empty() && !node.children().any(is_named_type);
        if lacks_type
            && self.mode().reads(Feature::AutoType)
            && let Some(auto) = storage_classes.iter().position(|&it| it == Storage::Auto)
        {
            storage_classes.remove(auto);
            keywords.push(AUTO_TYPE_KW);
        }
        specifiers.storage = storage_classes.last().copied().unwrap_or_default();

        let written =
            self.specified_type(node, &mut keywords, alone && node.tokens().next().is_none());
        let base = self.add_type(written.unwrap_or(TypeRef::Known(Type::UNKNOWN)), node.range());
        if written.is_none() {
            self.forbid(Rule::ConflictingSpecifiers, base);
        } else if *keywords == [COMPLEX_KW] {
            self.forbid(Rule::PlainComplex, base);
        } else if keywords.contains(&INT128_KW) && !self.machine().has_int128 {
            self.forbid(Rule::AbsentType, base);
        }
        if storage_classes.len() > 1 {
            self.forbid(Rule::SeveralStorageClasses, base);
        }
        let ty = self.attributes(node, &mut attributes, Some(base)).unwrap_or(base);
        Specified { ty: self.qualify(ty, node), specifiers, attributes }
    }

    /// `None` if the specifiers conflict.
    fn specified_type(
        &mut self,
        node: Node<'t>,
        keywords: &mut [SyntaxKind],
        alone: bool,
    ) -> Option<TypeRef> {
        let mut named = node.children().filter(|&child| is_named_type(child));
        match (named.next(), &*keywords) {
            (None, [AUTO_TYPE_KW]) => Some(TypeRef::Inferred),
            (None, _) => self.keyword_type(node, keywords).map(TypeRef::Known),
            (Some(child), [] | [SIGNED_KW | UNSIGNED_KW])
                if let Some(specifier) = ast::BitIntSpecifier::cast(child) =>
            {
                let width = self.optional_expression(specifier.width());
                let bit_int = TypeRef::BitInt { width, is_unsigned: keywords == [UNSIGNED_KW] };
                named.next().is_none().then_some(bit_int)
            }
            (Some(child), _) => Some(descend(|| self.named_type(child, alone)))
                .filter(|_| keywords.is_empty() && named.next().is_none()),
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
    fn keyword_type(&self, node: Node<'_>, keywords: &mut [SyntaxKind]) -> Option<Type> {
        let is_modifier = |kind| matches!(kind, SIGNED_KW | UNSIGNED_KW | COMPLEX_KW);
        keywords.sort_unstable_by_key(|&kind| (is_modifier(kind), kind as u16));
        let (rest, modifiers) =
            keywords.split_at(keywords.partition_point(|&kind| !is_modifier(kind)));
        let (sign, is_complex) = match *modifiers {
            [] => (None, false),
            [COMPLEX_KW] => (None, true),
            [sign] => (Some(sign), false),
            [sign @ (SIGNED_KW | UNSIGNED_KW), COMPLEX_KW] => (Some(sign), true),
            _ => return None,
        };
        let floating = |kind| sign.is_none().then(|| Type::floating(kind, is_complex));
        let signed = match rest {
            [VOID_KW] if modifiers.is_empty() => return Some(Type::VOID),
            [BOOL_KW] if modifiers.is_empty() => IntKind::Bool,
            [] if modifiers == [COMPLEX_KW] => return floating(FloatKind::Double),
            [FLOAT_KW] => return floating(FloatKind::Float),
            [DOUBLE_KW] => return floating(FloatKind::Double),
            [LONG_KW, DOUBLE_KW] => return floating(FloatKind::LongDouble),
            [FLOAT_N_KW] => return floating(FloatKind::named(node.token(FLOAT_N_KW)?.text())?),
            [CHAR_KW] if sign.is_none() => IntKind::plain_char(self.machine()),
            [CHAR_KW] => IntKind::SignedChar,
            [SHORT_KW] | [SHORT_KW, INT_KW] => IntKind::Short,
            [] | [INT_KW] => IntKind::Int,
            [LONG_KW] | [INT_KW, LONG_KW] => IntKind::of(Rank::Long.signed(), self.machine()),
            [LONG_KW, LONG_KW] | [INT_KW, LONG_KW, LONG_KW] => IntKind::LongLong,
            [INT128_KW] => IntKind::Int128,
            _ => return None,
        };
        // GNU's complex integers are accepted, and nothing is said of them.
        Some(if is_complex {
            Type::UNKNOWN
        } else {
            Type::integer(signed.with_sign(sign != Some(UNSIGNED_KW)))
        })
    }

    fn type_operator(&mut self, operator: ast::TypeofSpecifier<'t>) -> TypeRef {
        let inner = match operator.type_name() {
            Some(name) => self.type_name(Some(name)),
            None => {
                let of_operand = TypeRef::TypeOf(self.unevaluated(operator.operand()));
                self.add_type(of_operand, operator.syntax().range())
            }
        };
        match ast::head_kind(operator) {
            Some(ATOMIC_KW) => TypeRef::Atomic(inner),
            Some(TYPEOF_UNQUAL_KW) => TypeRef::Unqualified(inner),
            _ => TypeRef::Qualified { inner, qualifiers: Qualifiers::NONE },
        }
    }

    fn named_type(&mut self, node: Node<'t>, alone: bool) -> TypeRef {
        if let Some(operator) = ast::TypeofSpecifier::cast(node) {
            return self.type_operator(operator);
        }
        let keyword = match node.tokens().next().map(|token| token.kind()) {
            Some(STRUCT_KW) => TagKeyword::Struct,
            Some(UNION_KW) => TagKeyword::Union,
            Some(ENUM_KW) => TagKeyword::Enum,
            Some(BIT_INT_KW) => return TypeRef::Known(Type::UNKNOWN),
            _ => return TypeRef::Named(self.name_use(node, Space::Ordinary)),
        };
        let (tag, has_body) = (
            node.children().find_map(ast::Name::cast),
            node.tokens().any(|it| matches!(it.kind(), L_BRACE | COLON)),
        );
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
        // A `#pragma pack` between the braces counts for gcc.
        let closer = node.token(R_BRACE).filter(|_| !self.mode().compiler.is_clang());
        let place = closer.map_or(node.range(), |it| it.range()).start();
        let packing = self.c.as_ref().and_then(|c| c.tokens.marks_at(place).packing());
        let packing = packing.or(self.machine().packing).unwrap_or(0) as u8;
        let mut attributes = Attributes::new();
        let int = has_mode(node).then(|| self.add_type(TypeRef::Known(Type::INT), node.range()));
        let resized = self.attributes(node, &mut attributes, int);
        let kind = match ast::EnumSpecifier::cast(node) {
            Some(list) => DeclKind::Enum {
                underlying: list.underlying().map(|name| self.type_name(Some(name))).or(resized),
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
        let specifiers = Specifiers { packing, ..Specifiers::default() };
        let attributes = self.list(attributes, |_, id| id);
        TypeRef::Defined(self.add_named(
            Decl { specifiers, attributes, ..Decl::new(None, kind) },
            tag,
            Space::Tag,
            node.range(),
        ))
    }
}

fn is_named_type(specifier: Node<'_>) -> bool {
    matches!(
        specifier.kind(),
        TYPEDEF_NAME | RECORD_SPECIFIER | ENUM_SPECIFIER | TYPEOF_SPECIFIER | BIT_INT_SPECIFIER
    )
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
        ATOMIC_KW => all | Qualifiers::ATOMIC,
        _ => all,
    })
}
