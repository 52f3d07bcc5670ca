//! C99 6.7 and 6.9.1: declarations, declarators and function definitions.

use rustc_hash::FxHashMap;
use sema_syntax::SyntaxKind::*;
use sema_syntax::ast::{self, AstNode, Declarator, Statement};
use sema_syntax::c::Feature;
use sema_syntax::limits::descend;
use sema_syntax::{Node, TextRange};

use super::specifiers::{Specified, qualifiers_in};
use crate::lower::Lowering;
use crate::lower::declarations::is_whole;
use crate::{
    ArrayLength, Decl, DeclId, DeclKind, DeclSource, FunctionForm, List, Prototype, Rule, Space,
    Specifiers, Stmt, StmtId, Storage, Type, TypeRef, TypeRefId, Usage,
};

impl<'t> Lowering<'t> {
    pub(in crate::lower) fn c_declaration(
        &mut self,
        declaration: ast::Declaration<'t>,
        is_member: bool,
    ) -> Stmt {
        let (alone, whole) =
            (declaration.declarators().next().is_none(), declaration.syntax().range());
        if declaration.syntax().token(EXTENSION_KW).is_some() {
            self.excuse(whole);
        }
        let specified = self.specifiers(declaration.specifiers(), alone && !is_member);
        let Specified { ty: base, specifiers, .. } = specified;
        let mut decls = self.list(declaration.declarators(), |this, item| {
            this.init_declarator(item, specified.clone(), whole, is_member)
        });
        if let Some(written) = declaration.specifiers().filter(|_| alone) {
            let has_tag = written.enumeration().is_some()
                || written.record().is_some_and(|it| it.tag().is_some());
            let may_be_record = written.record().is_some() || written.typedef_name().is_some();
            let is_anonymous = written.record().is_some() && !has_tag
                || may_be_record && self.mode().has_ms_extensions;
            if is_member && is_anonymous {
                let anonymous = self.declared(specified, DeclKind::Member { width: None });
                decls = self.list(Some(anonymous), |this, decl| {
                    this.add_named(decl, None, Space::Member, whole)
                });
                self.forbid(Rule::AnonymousMember, base);
            } else if is_member || !has_tag {
                self.forbid(Rule::DeclaresNothing, base);
            }
        }
        let Specifiers { storage, is_inline, .. } = specifiers;
        let is_automatic_outside =
            matches!(storage, Storage::Auto | Storage::Register) && self.is_at_file_scope;
        if is_member && specifiers != Specifiers::default()
            || alone && (is_inline || is_automatic_outside)
        {
            self.forbid(Rule::MisplacedStorageClass, base);
        }
        Stmt::Declare { base: Some(base), decls }
    }

    /// Without its name yet.
    fn declared(&mut self, specified: Specified, kind: DeclKind) -> Decl {
        let Specified { ty, specifiers, attributes } = specified;
        let attributes = self.list(attributes, |_, id| id);
        Decl { written: Some(ty), specifiers, attributes, ..Decl::new(None, kind) }
    }

    pub(super) fn member(&mut self, member: Statement<'t>) -> StmtId {
        let Statement::Declaration(declaration) = member else {
            return self.optional_statement(Some(member));
        };
        let stmt = self.c_declaration(declaration, true);
        self.add_statement(stmt, member.syntax().range())
    }

    fn init_declarator(
        &mut self,
        item: ast::InitDeclarator<'t>,
        specified: Specified,
        whole: TextRange,
        is_member: bool,
    ) -> DeclId {
        let specified = self.derive(specified, item.syntax(), item.declarator());
        let initializer = item.initializer().map(|value| self.expression(value));
        let kind = match (self.body.type_refs[specified.ty], specified.specifiers.storage) {
            _ if is_member => DeclKind::Member {
                width: item.width().map(|it| self.optional_expression(it.value())),
            },
            _ if initializer.is_some() => DeclKind::Variable { initializer },
            (_, Storage::Typedef) => DeclKind::Typedef,
            (TypeRef::Function { parameters, .. }, _) => {
                DeclKind::Function { form: FunctionForm::Function, parameters, body: None }
            }
            _ => DeclKind::Variable { initializer },
        };
        let (decl, name) =
            (self.declared(specified, kind), item.declarator().and_then(Declarator::name));
        self.add_named(decl, name, if is_member { Space::Member } else { Space::Ordinary }, whole)
    }

    pub(in crate::lower) fn c_function(&mut self, function: ast::FunctionDefinition<'t>) -> Stmt {
        if function.syntax().token(EXTENSION_KW).is_some() {
            self.excuse(function.syntax().range());
        }
        let specified = self.specifiers(function.specifiers(), false);
        let base = specified.ty;
        let specified = self.derive(specified, function.syntax(), function.declarator());
        let parameters = match self.body.type_refs[specified.ty] {
            TypeRef::Function { parameters, .. } => parameters,
            _ => List::EMPTY,
        };
        let body = self.in_inner_scope(|this| {
            let mut statements = this.old_style_declarations(function, parameters);
            let items = function.body().into_iter().flat_map(ast::Block::statements);
            statements.extend(items.map(|item| this.optional_statement(Some(item))));
            let block = Stmt::Block(this.list(statements, |_, id| id));
            Some(this.add_statement(
                block,
                function.body().map(|it| it.syntax().range()).unwrap_or_default(),
            ))
        });
        let decl = self.declared(
            specified,
            DeclKind::Function { form: FunctionForm::Function, parameters, body },
        );
        let (name, whole) =
            (function.declarator().and_then(Declarator::name), function.syntax().range());
        Stmt::Declare {
            base: Some(base),
            decls: self
                .list(Some(decl), |this, decl| this.add_named(decl, name, Space::Ordinary, whole)),
        }
    }

    /// Gives the parameters of `f(a) char *a; { ... }` their types. Each second mention of a name
    /// becomes a statement, so that it is found and renamed like any other.
    fn old_style_declarations(
        &mut self,
        function: ast::FunctionDefinition<'t>,
        parameters: List<Decl>,
    ) -> Vec<StmtId> {
        let untyped =
            self.body.list(parameters).filter(|&it| self.body.decls[it].written.is_none());
        let mut untyped: FxHashMap<_, _> =
            untyped.map(|it| (self.body.decls[it].name, it)).collect();
        let mut mentions = Vec::new();
        for declaration in function.parameter_declarations() {
            let specified = self.specifiers(declaration.specifiers(), false);
            for item in declaration.declarators() {
                let Some(name) = item.declarator().and_then(Declarator::name) else { continue };
                let specified = self.derive(specified.clone(), item.syntax(), item.declarator());
                let typed = self.declared(specified, DeclKind::Parameter);
                let mention = self.name_use(name.syntax(), Space::Ordinary);
                self.note_usage(mention, Usage::Mention);
                match untyped.remove(&self.body.as_name(mention)) {
                    Some(parameter) => {
                        self.body.decls[parameter] =
                            Decl { name: self.body.decls[parameter].name, ..typed };
                        mentions
                            .push(self.add_statement(Stmt::Expr(mention), name.syntax().range()));
                    }
                    None => self.forbid(Rule::NotAParameter, mention),
                }
                if item.initializer().is_some() {
                    self.forbid(Rule::CannotBeInitialized, mention);
                }
            }
        }
        mentions
    }

    pub(super) fn type_name(&mut self, name: Option<ast::TypeName<'t>>) -> TypeRefId {
        let Specified { ty, specifiers, .. } = self.type_name_with_storage(name);
        if specifiers != Specifiers::default() {
            self.forbid(Rule::MisplacedStorageClass, ty);
        }
        ty
    }

    pub(super) fn type_name_with_storage(&mut self, name: Option<ast::TypeName<'t>>) -> Specified {
        let declared = self.body.decls.len();
        let specified = self.specifiers(name.and_then(ast::TypeName::specifiers), false);
        self.body.declares_in_expressions |= self.body.decls.len() > declared;
        let Some(name) = name else { return specified };
        self.derive(specified, name.syntax(), name.declarator())
    }

    /// A declarator reads inside out: each layer derives the type of the one within it. Attributes
    /// that follow it are children of its `owner`.
    fn derive(
        &mut self,
        mut specified: Specified,
        owner: Node<'t>,
        declarator: Option<Declarator<'t>>,
    ) -> Specified {
        let mut ty = specified.ty;
        ty = self.attributes(owner, &mut specified.attributes, Some(ty)).unwrap_or(ty);
        for layer in declarator.into_iter().flat_map(Declarator::layers) {
            let node = layer.syntax();
            ty = match layer {
                Declarator::Name(_) | Declarator::Paren(_) => ty,
                Declarator::Pointer(_) => {
                    let pointer = self.add_type(TypeRef::Pointer(ty), node.range());
                    self.qualify(pointer, node)
                }
                Declarator::Array(array) => {
                    let length = match array.length() {
                        Some(length) => ArrayLength::Given(self.expression(length)),
                        None if node.token(STAR).is_some() => ArrayLength::Unspecified,
                        None => ArrayLength::Absent,
                    };
                    let (qualifiers, is_static) =
                        (qualifiers_in(node), node.token(STATIC_KW).is_some());
                    let array = self.add_type(
                        TypeRef::Array { element: ty, length, qualifiers, is_static },
                        node.range(),
                    );
                    if is_static && !matches!(length, ArrayLength::Given(_)) {
                        self.forbid(Rule::StaticWithoutLength, array);
                    }
                    array
                }
                Declarator::Function(function) => {
                    let is_defined = owner.kind() == FUNCTION_DEFINITION
                        && layer
                            .layers()
                            .skip(1)
                            .all(|it| matches!(it, Declarator::Name(_) | Declarator::Paren(_)));
                    let derived = descend(|| {
                        self.in_inner_scope(|this| {
                            this.function_type(ty, function.parameter_list(), is_defined)
                        })
                    });
                    self.add_type(derived, node.range())
                }
            };
            ty = self.attributes(node, &mut specified.attributes, Some(ty)).unwrap_or(ty);
        }
        Specified { ty, ..specified }
    }

    fn function_type(
        &mut self,
        result: TypeRefId,
        list: Option<ast::ParameterList<'t>>,
        is_defined: bool,
    ) -> TypeRef {
        let Some(list) = list else { return TypeRef::Known(Type::UNKNOWN) };
        let means_void = list.names().next().is_none() && self.mode().has(Feature::EmptyPrototype);
        if list.parameters().next().is_none() && !means_void {
            let parameters = self.list(list.names(), |this, name| {
                let parameter = this.add_named(
                    Decl::new(None, DeclKind::Parameter),
                    Some(name),
                    Space::Ordinary,
                    name.syntax().range(),
                );
                if !is_defined {
                    this.forbid(Rule::NamesWithoutTypes, parameter);
                }
                parameter
            });
            let prototype = if is_defined { Prototype::OldStyle } else { Prototype::Absent };
            return TypeRef::Function {
                result,
                parameters,
                prototype,
                is_whole: list.syntax().token(R_PAREN).is_some(),
            };
        }
        let parameters = self.list(list.parameters(), |this, parameter| {
            let specified = this.specifiers(parameter.specifiers(), false);
            let specified = this.derive(specified, parameter.syntax(), parameter.declarator());
            let (decl, name) = (
                this.declared(specified, DeclKind::Parameter),
                parameter.declarator().and_then(Declarator::name),
            );
            this.add_named(decl, name, Space::Ordinary, parameter.syntax().range())
        });
        let prototype = if list.syntax().token(ELLIPSIS).is_some() {
            Prototype::Variadic
        } else {
            Prototype::Fixed
        };
        TypeRef::Function { result, parameters, prototype, is_whole: is_whole(list) }
    }

    pub(in crate::lower) fn add_named(
        &mut self,
        mut decl: Decl,
        name: Option<ast::Name<'t>>,
        space: Space,
        whole: TextRange,
    ) -> DeclId {
        decl.name = name.and_then(ast::head).map(|token| self.name(token.text(), space));
        self.source_map
            .decls
            .push(DeclSource { name: name.map_or(whole, |name| name.syntax().range()), whole });
        let id = self.body.decls.alloc(decl);
        if decl.name.is_some() && space != Space::Member && self.is_at_file_scope {
            self.body.items.push(id);
        }
        id
    }

    pub(in crate::lower) fn add_type(&mut self, ty: TypeRef, range: TextRange) -> TypeRefId {
        self.source_map.type_refs.push(range);
        self.body.type_refs.alloc(ty)
    }
}
