//! The declarations of C-Minus and its kin. Most types need no other declaration, and are known at once.

use sema_syntax::SyntaxKind::*;
use sema_syntax::ast::{self, AstNode, Declarator, Statement};
use sema_syntax::limits::descend;
use sema_syntax::literal::{self, Number};
use sema_syntax::{Feature, TextRange};

use super::Lowering;
use crate::{
    ArrayLength, Decl, DeclId, DeclKind, DeclSource, FunctionForm, List, Prototype, Qualifiers,
    Space, Stmt, Type, TypeRef, TypeRefId,
};

/// A type as far as the text tells it, and as it is written if that has a name in it.
#[derive(Clone, Copy)]
pub(super) struct Derived {
    pub(super) ty: Type,
    pub(super) written: Option<TypeRefId>,
}

impl From<Type> for Derived {
    fn from(ty: Type) -> Derived {
        Derived { ty, written: None }
    }
}

impl<'t> Lowering<'t> {
    pub(super) fn declaration(&mut self, declaration: ast::Declaration<'t>, space: Space) -> Stmt {
        let (base, whole) =
            (self.base_type(declaration.specifiers()), declaration.syntax().range());
        let decls = self.list(declaration.declarators(), |this, item| {
            let decl = this.declare(base, item.declarator(), space, whole);
            // Every expression must hang from the tree, or its names would stay unbound.
            this.body.decls[decl].kind = match this.body.decls[decl].kind {
                _ if space == Space::Member => DeclKind::Member { width: None },
                DeclKind::Variable { .. } => DeclKind::Variable {
                    initializer: item.initializer().map(|value| this.expression(value)),
                },
                prototype => prototype,
            };
            decl
        });
        Stmt::Declare { base: base.written, decls }
    }

    pub(super) fn function(&mut self, function: ast::FunctionDefinition<'t>) -> Stmt {
        let result = self.base_type(function.specifiers());
        let decl =
            self.declare(result, function.declarator(), Space::Ordinary, function.syntax().range());
        let body = Some(self.optional_statement(function.body().map(Statement::Block)));
        let known = &mut self.body.decls[decl];
        let parameters = match known.kind {
            DeclKind::Function { parameters, .. } => parameters,
            _ => {
                (known.ty, known.written) = (Type::function(result.ty, None), None);
                List::EMPTY
            }
        };
        known.kind = DeclKind::Function { form: FunctionForm::Function, parameters, body };
        Stmt::Declare { base: result.written, decls: self.list([decl], |_, id| id) }
    }

    /// A declarator reads inside out: each layer derives the type of the one within it.
    fn declare(
        &mut self,
        base: Derived,
        declarator: Option<Declarator<'t>>,
        space: Space,
        whole: TextRange,
    ) -> DeclId {
        let (mut derived, mut kind, mut name) =
            (base, DeclKind::Variable { initializer: None }, None);
        let mut is_array = false;
        for layer in declarator.into_iter().flat_map(Declarator::layers) {
            match layer {
                Declarator::Name(it) => name = ast::head(it),
                Declarator::Array(array) => {
                    derived = self.array_type(derived, array, whole);
                    if std::mem::replace(&mut is_array, true)
                        && !self.features.contains(Feature::NestedArrays)
                    {
                        derived.ty = Type::UNKNOWN;
                    }
                }
                Declarator::Function(function) if !derived.ty.is_function() => {
                    let parameters;
                    (derived, parameters) =
                        self.function_with(derived, function.parameter_list(), whole);
                    kind =
                        DeclKind::Function { form: FunctionForm::Function, parameters, body: None };
                }
                Declarator::Function(_) | Declarator::Pointer(_) => {
                    let pointer =
                        derived.written.map(|inner| self.add_type(TypeRef::Pointer(inner), whole));
                    (derived, is_array) = (Derived { ty: Type::UNKNOWN, written: pointer }, true);
                }
                Declarator::Paren(_) => {}
            }
        }
        self.source_map.decls.push(DeclSource { name: name.map_or(whole, |it| it.range()), whole });
        let decl = Decl::new(name.map(|token| self.name(token.text(), space)), kind);
        let id = self.body.decls.alloc(Decl { ty: derived.ty, written: derived.written, ..decl });
        if let Some(name) = name.filter(|_| space == Space::Ordinary && !derived.ty.is_function()) {
            self.note_rival(id, name.text(), Space::Tag);
        }
        id
    }

    fn array_type(
        &mut self,
        element: Derived,
        array: ast::ArrayDeclarator<'t>,
        whole: TextRange,
    ) -> Derived {
        let literal = array
            .length()
            .and_then(|length| ast::Literal::cast(length.syntax()))
            .and_then(ast::head);
        let known = match literal.and_then(|it| literal::number(it.text(), self.features)) {
            Some(Number::Integer(length)) => Some(length),
            _ => None,
        };
        let ty =
            if element.ty.is_function() { Type::UNKNOWN } else { Type::array(element.ty, known) };
        if element.written.is_none() && known.is_some() == array.length().is_some() {
            return ty.into();
        }
        // Where the dialect wants a number, the names in a size are still uses.
        let length = array.length().map(|size| match self.features.contains(Feature::Const) {
            true => self.expression(size),
            false => self.unevaluated(Some(size)),
        });
        let written = TypeRef::Array {
            element: self.as_written(element, whole),
            length: length.map_or(ArrayLength::Absent, ArrayLength::Given),
            qualifiers: Qualifiers::NONE,
            is_static: false,
        };
        Derived { ty, written: Some(self.add_type(written, array.syntax().range())) }
    }

    fn function_with(
        &mut self,
        result: Derived,
        list: Option<ast::ParameterList<'t>>,
        whole: TextRange,
    ) -> (Derived, List<Decl>) {
        let written = list.into_iter().flat_map(ast::ParameterList::parameters);
        let parameters = self.in_inner_scope(|this| {
            this.list(written.filter(|it| !it.is_bare_void()), Self::parameter)
        });
        let types = self.body.list(parameters).map(|parameter| self.body.decls[parameter].ty);
        // `...` is an error here, after which no call is blamed for its arguments.
        let is_whole =
            list.is_some_and(|list| is_whole(list) && list.syntax().token(ELLIPSIS).is_none());
        let ty = Type::function(result.ty, is_whole.then(|| types.collect()));
        // The parameters of a prototype have a scope only if its type is written.
        let written = (self.features.contains(Feature::Prototypes)
            || result.written.is_some()
            || self
                .body
                .list(parameters)
                .any(|parameter| self.body.decls[parameter].written.is_some()))
        .then(|| {
            let result = self.as_written(result, whole);
            let range = list.map_or(whole, |list| list.syntax().range());
            self.add_type(
                TypeRef::Function { result, parameters, prototype: Prototype::Fixed, is_whole },
                range,
            )
        });
        (Derived { ty, written }, parameters)
    }

    fn parameter(&mut self, parameter: ast::Parameter<'t>) -> DeclId {
        let (base, whole) = (self.base_type(parameter.specifiers()), parameter.syntax().range());
        let id = descend(|| self.declare(base, parameter.declarator(), Space::Ordinary, whole));
        let decl = &mut self.body.decls[id];
        (decl.kind, decl.ty) = (DeclKind::Parameter, decl.ty.as_parameter());
        id
    }

    pub(super) fn as_written(&mut self, derived: Derived, range: TextRange) -> TypeRefId {
        derived.written.unwrap_or_else(|| self.add_type(TypeRef::Known(derived.ty), range))
    }

    fn base_type(&mut self, specifiers: Option<ast::Specifiers<'t>>) -> Derived {
        let Some(specifiers) = specifiers else { return Type::UNKNOWN.into() };
        let (node, has_const) = (specifiers.syntax(), self.features.contains(Feature::Const));
        let mut keywords =
            node.tokens().map(|token| token.kind()).filter(|&it| it != CONST_KW || !has_const);
        let plain = match (keywords.next(), keywords.next()) {
            (Some(INT_KW), None) => Type::INT.into(),
            (Some(FLOAT_KW), None) => Type::FLOAT.into(),
            (Some(VOID_KW), None) => Type::VOID.into(),
            (Some(BOOL_KW), None) if self.features.contains(Feature::Bool) => {
                Type::boolean().into()
            }
            _ => Derived {
                ty: Type::UNKNOWN,
                written: specifiers.record().and_then(|it| self.structure(it)),
            },
        };
        if !has_const || node.token(CONST_KW).is_none() {
            return plain;
        }
        let qualified = |inner| TypeRef::Qualified { inner, qualifiers: Qualifiers::CONST };
        let written = plain.written.map(|inner| self.add_type(qualified(inner), node.range()));
        Derived { ty: plain.ty.qualified(Qualifiers::CONST), written }
    }
}

/// Whether the list is parameters and commas in turn, between both its parentheses.
pub(super) fn is_whole(list: ast::ParameterList<'_>) -> bool {
    let mut kinds = list.syntax().elements().map(|it| it.kind()).filter(|kind| !kind.is_trivia());
    let last = kinds.try_fold(END_OF_TEXT, |previous, kind| match (previous, kind) {
        (END_OF_TEXT, L_PAREN) | (L_PAREN | COMMA, PARAMETER) => Some(kind),
        (PARAMETER, COMMA) | (COMMA, ELLIPSIS) | (L_PAREN | PARAMETER | ELLIPSIS, R_PAREN) => {
            Some(kind)
        }
        _ => None,
    });
    last == Some(R_PAREN)
}
