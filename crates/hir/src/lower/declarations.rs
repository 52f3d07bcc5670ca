//! The declarations of C-Minus, whose types need no other declaration to be known.

use sema_syntax::SyntaxKind::*;
use sema_syntax::TextRange;
use sema_syntax::ast::{self, AstNode, Declarator, Statement};
use sema_syntax::literal::{self, Number};

use super::Lowering;
use crate::{
    ArrayLength, Decl, DeclId, DeclKind, DeclSource, FunctionForm, List, Qualifiers, Space, Type,
    TypeRef,
};

impl<'t> Lowering<'t> {
    /// The declarations that `statement` makes, if it is a declaration or a function.
    pub(super) fn declared_by(&mut self, statement: Statement<'t>) -> List<Decl> {
        let whole = statement.syntax().range();
        match statement {
            Statement::Declaration(declaration) => {
                let base = base_type(declaration.specifiers());
                self.list(declaration.declarators(), |this, item| {
                    let decl = this.declare(base, item.declarator(), whole);
                    // Every expression must hang from the tree, or its names would stay unbound.
                    if let DeclKind::Variable { .. } = this.body.decls[decl].kind {
                        let initializer = item.initializer().map(|value| this.expression(value));
                        this.body.decls[decl].kind = DeclKind::Variable { initializer };
                    }
                    decl
                })
            }
            _ => self.list(ast::FunctionDefinition::cast(statement.syntax()), Self::function),
        }
    }

    fn function(&mut self, function: ast::FunctionDefinition<'t>) -> DeclId {
        let result = base_type(function.specifiers());
        let decl = self.declare(result, function.declarator(), function.syntax().range());
        let body = Some(self.optional_statement(function.body().map(Statement::Block)));
        let (ty, parameters) = match self.body.decls[decl] {
            Decl { ty, kind: DeclKind::Function { parameters, .. }, .. } => (ty, parameters),
            _ => (Type::function(result, None), self.list(None, |_, id| id)),
        };
        self.body.decls[decl].ty = ty;
        self.body.decls[decl].kind =
            DeclKind::Function { form: FunctionForm::Function, parameters, body };
        decl
    }

    /// A declarator reads inside out: each layer derives the type of the one within it.
    fn declare(
        &mut self,
        base: Type,
        declarator: Option<Declarator<'t>>,
        whole: TextRange,
    ) -> DeclId {
        let mut decl =
            Decl { ty: base, ..Decl::new(None, DeclKind::Variable { initializer: None }) };
        let mut source = DeclSource { name: whole, whole };
        for layer in declarator.into_iter().flat_map(Declarator::layers) {
            let is_nested_array = decl.ty.is_array() || decl.ty == Type::UNKNOWN && base != decl.ty;
            match layer {
                Declarator::Name(name) => {
                    decl.name =
                        ast::head(name).map(|token| self.name(token.text(), Space::Ordinary));
                    source.name = name.syntax().range();
                }
                Declarator::Array(array) => {
                    // A size that is no number is an error, but its names are still uses.
                    if let Some(size) = array.length().filter(|_| array_length(array).is_none()) {
                        let element = self.add_type(TypeRef::Known(decl.ty), whole);
                        let (length, qualifiers) =
                            (ArrayLength::Given(self.unevaluated(Some(size))), Qualifiers::NONE);
                        decl.written = Some(self.add_type(
                            TypeRef::Array {
                                element: decl.written.unwrap_or(element),
                                length,
                                qualifiers,
                                is_static: false,
                            },
                            whole,
                        ));
                    }
                    decl.ty = if is_nested_array {
                        Type::UNKNOWN
                    } else {
                        Type::array(decl.ty, array_length(array))
                    };
                }
                Declarator::Function(function) if !decl.ty.is_function() => {
                    let (parameters, types) = self.parameters(function.parameter_list());
                    decl.ty = Type::function(decl.ty, types);
                    decl.kind =
                        DeclKind::Function { form: FunctionForm::Function, parameters, body: None };
                }
                Declarator::Function(_) | Declarator::Pointer(_) => decl.ty = Type::UNKNOWN,
                Declarator::Paren(_) => {}
            }
        }
        self.source_map.decls.push(source);
        self.body.decls.alloc(decl)
    }

    fn parameters(
        &mut self,
        list: Option<ast::ParameterList<'t>>,
    ) -> (List<Decl>, Option<Box<[Type]>>) {
        let written = list.into_iter().flat_map(ast::ParameterList::parameters);
        let parameters = self.list(written.filter(|it| !it.is_bare_void()), Self::parameter);
        let types = self.body.list(parameters).map(|parameter| self.body.decls[parameter].ty);
        // `...` is an error here, after which no call is blamed for its arguments.
        let list = list.filter(|&list| is_whole(list) && list.syntax().token(ELLIPSIS).is_none());
        (parameters, list.map(|_| types.collect()))
    }

    fn parameter(&mut self, parameter: ast::Parameter<'t>) -> DeclId {
        let (base, whole) = (base_type(parameter.specifiers()), parameter.syntax().range());
        let id = sema_syntax::limits::descend(|| self.declare(base, parameter.declarator(), whole));
        let decl = &mut self.body.decls[id];
        decl.kind = DeclKind::Parameter;
        if decl.ty.is_array() && !decl.ty.base().is_array() {
            decl.ty = Type::array(decl.ty.base(), None);
        } else if decl.ty != decl.ty.base() {
            decl.ty = Type::UNKNOWN;
        }
        id
    }
}

fn base_type(specifiers: Option<ast::Specifiers<'_>>) -> Type {
    let mut keywords = specifiers.into_iter().flat_map(|it| it.syntax().tokens());
    match (keywords.next().map(|token| token.kind()), keywords.next()) {
        (Some(INT_KW), None) => Type::INT,
        (Some(FLOAT_KW), None) => Type::FLOAT,
        (Some(VOID_KW), None) => Type::VOID,
        _ => Type::UNKNOWN,
    }
}

fn array_length(array: ast::ArrayDeclarator<'_>) -> Option<u64> {
    let length = ast::Literal::cast(array.length()?.syntax())?;
    match literal::number(ast::head(length)?.text())? {
        Number::Integer(length) => Some(length),
        Number::Float(_) => None,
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
