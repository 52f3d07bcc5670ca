//! C99 6.7 and 6.9: declarations of objects, functions and typedef names.

use super::layout::LayoutError;
use super::statements::Function;
use super::{Checker, Entity, Linkage, Role, Rule};
use crate::facts::Aspect;
use crate::{
    Decl, DeclId, DeclKind, ExprId, List, Problem, Qualifiers, Stmt, StmtId, Storage, Type, TypeRef,
};

impl Checker<'_> {
    pub(super) fn declaration(&mut self, id: DeclId) {
        let decl = self.body.decls[id];
        if let DeclKind::Function { parameters, body: Some(block), .. } = decl.kind {
            return self.function_definition(id, parameters, block);
        }
        let mut ty = self.written_type(id);
        let initializer =
            if let DeclKind::Variable { initializer } = decl.kind { initializer } else { None };
        let is_typedef = decl.attributes.storage == Storage::Typedef;
        if decl.attributes.is_inline && (is_typedef || !ty.is_function() && !ty.is_unknown()) {
            self.forbid(Rule::MisplacedInline, id);
        }
        if ty.is_variably_modified() {
            ty = self.variably_modified(id, ty);
        }
        if let Some(value) = initializer.filter(|_| is_typedef || ty.is_function()) {
            self.forbid(Rule::CannotBeInitialized, id);
            self.initialize(Type::UNKNOWN, value, false);
        }
        if is_typedef {
            self.typedef(id, ty);
        } else if ty.is_function() {
            self.function_declaration(id, ty, false);
        } else {
            self.object(id, ty, initializer);
        }
    }

    fn typedef(&mut self, id: DeclId, ty: Type) {
        let attributes = self.body.decls[id].attributes;
        let alignment = self.alignment(attributes).or(ty.own_alignment());
        self.declare(
            id,
            Entity::new(ty.named(self.body.name_of(id).into(), alignment), Role::Typedef),
        );
        self.result.declared[id] = ty;
    }

    /// C99 6.7.5.2p2
    fn variably_modified(&mut self, id: DeclId, ty: Type) -> Type {
        let storage = self.body.decls[id].attributes.storage;
        let has_variable_size = matches!(self.layout(ty), Err(LayoutError::Variable { .. }));
        let may_vary = !ty.is_function()
            && storage != Storage::Extern
            && !(storage == Storage::Static && has_variable_size);
        match &mut self.function {
            Some(function) if may_vary => function.enter_variable_scope(id),
            _ => {
                self.forbid(Rule::MisplacedVariableLength, id);
                return Type::UNKNOWN;
            }
        }
        ty
    }

    fn function_declaration(&mut self, id: DeclId, ty: Type, defines: bool) -> Entity {
        let attributes = self.body.decls[id].attributes;
        let is_allowed = match attributes.storage {
            Storage::Unspecified | Storage::Extern => true,
            storage => storage == Storage::Static && self.depth == 0,
        };
        if !is_allowed {
            self.forbid(Rule::MisplacedStorageClass, id);
        }
        if attributes.is_inline && self.body.name_of(id) == "main" {
            self.forbid(Rule::MisplacedInline, id);
        }
        if defines && self.depth > 0 {
            let nested = Entity::new(ty, Role::Automatic);
            self.declare(id, nested);
            return nested;
        }
        self.declare_linked(id, ty, defines)
    }

    fn object(&mut self, id: DeclId, ty: Type, initializer: Option<ExprId>) {
        let (attributes, is_file_scope) = (self.body.decls[id].attributes, self.depth == 0);
        self.alignment(attributes);
        let mut entity = Entity::new(ty, Role::Automatic);
        match attributes.storage {
            Storage::Auto | Storage::Register if is_file_scope => {
                self.forbid(Rule::MisplacedStorageClass, id)
            }
            Storage::Extern if initializer.is_some() && !is_file_scope => {
                self.forbid(Rule::InitializedExtern, id)
            }
            Storage::Static
                if self.is_in_inline_definition()
                    && !ty.innermost_element().qualifiers().contains(Qualifiers::CONST) =>
            {
                self.forbid(Rule::StaticInInline, id);
            }
            _ => {}
        }
        match attributes.storage {
            _ if is_file_scope || attributes.storage == Storage::Extern => {
                entity = self.declare_linked(id, ty, initializer.is_some())
            }
            Storage::Static => entity.role = Role::Static,
            Storage::Register => entity.role = Role::Register,
            _ => {}
        }
        if entity.linkage == Linkage::None {
            self.declare(id, entity);
        }

        let mut ty = entity.ty;
        match initializer {
            Some(value) => ty = self.initialize_object(id, ty, value, entity.role == Role::Static),
            None if attributes.storage == Storage::Extern || !self.is_incomplete(ty) => {}
            // C99 6.9.2: a tentative definition waits for the end of the file.
            None if is_file_scope && ty.is_array() => {
                if entity.linkage == Linkage::Internal {
                    self.forbid(Rule::AssumedLength, id);
                }
            }
            None if is_file_scope && ty.is_record() && self.is_completed_later(ty) => {}
            None => {
                self.forbid_type(Rule::IncompleteVariable, id, ty);
                ty = Type::UNKNOWN;
            }
        }
        if ty != entity.ty {
            self.bind(id, Entity { ty, ..entity });
        }
    }

    fn is_completed_later(&mut self, ty: Type) -> bool {
        self.record(ty, Aspect::Presence);
        self.outside.is_ever_complete(ty.bare())
    }

    /// Returns the type, with the length that the initialiser gives it.
    pub(super) fn initialize_object(
        &mut self,
        at: impl Into<super::Site>,
        ty: Type,
        value: ExprId,
        is_static: bool,
    ) -> Type {
        let rule = match self.layout(ty) {
            Err(LayoutError::Variable { .. }) => Rule::VariableLiteral,
            Err(LayoutError::Incomplete) if !ty.is_array() => Rule::IncompleteVariable,
            Err(LayoutError::Function) => Rule::IncompleteVariable,
            _ if is_static => return self.as_constant(|this| this.initialize(ty, value, true)),
            _ => return self.initialize(ty, value, false),
        };
        self.forbid_type(rule, at, ty);
        self.initialize(Type::UNKNOWN, value, false)
    }

    /// C99 6.7.4p3
    pub(super) fn is_in_inline_definition(&self) -> bool {
        self.function.as_ref().is_some_and(|function| function.is_inline_definition)
    }

    /// C99 6.9.1
    fn function_definition(&mut self, id: DeclId, parameters: List<Decl>, block: StmtId) {
        let decl = self.body.decls[id];
        let Some(written) = decl.written else { return };
        match self.body.type_refs[written] {
            TypeRef::Function { result, .. } => {
                let result = self.type_of(result);
                if result.is_void() && result.qualifiers() != Qualifiers::NONE {
                    self.forbid(Rule::QualifiedVoidResult, id);
                }
            }
            _ if self.type_of(written).is_unknown() => {}
            _ => self.forbid(Rule::NotAFunctionDeclarator, id),
        }
        self.in_scope(false, |this| {
            let ty = this.function_type(written, true);
            // The function itself belongs to the scope around its parameters.
            this.depth -= 1;
            let entity = this.function_declaration(id, ty, true);
            this.depth += 1;
            this.check_parameters(parameters);
            let mut result = ty.base();
            if !result.is_void() && this.is_incomplete(result) {
                this.forbid_type(Rule::IncompleteResult, id, result);
                result = Type::UNKNOWN;
            }

            let is_inline =
                entity.is_only_inline && this.outside.stays_inline(this.body.name_of(id));
            let outer = this.function.replace(Function::new(id, result, is_inline));
            if let Stmt::Block(statements) = this.body.stmts[block] {
                this.block_items(statements);
            }
            if let Some(function) = std::mem::replace(&mut this.function, outer) {
                let needs_value =
                    !result.is_void() && !result.is_unknown() && this.body.name_of(id) != "main";
                if function.is_reachable && needs_value {
                    this.result.problems.push(Problem::ReachesEnd(id));
                }
                this.check_jumps(&function);
            }
        });
    }

    fn check_parameters(&mut self, parameters: List<Decl>) {
        for id in self.body.list(parameters) {
            let (decl, Some(entity)) = (self.body.decls[id], self.entities[id]) else { continue };
            if decl.written.is_none() {
                self.forbid(Rule::UntypedParameter, id);
            } else if decl.name.is_none() && !entity.ty.is_unknown() {
                self.forbid(Rule::UnnamedParameter, id);
            }
            if self.is_incomplete(entity.ty) {
                self.forbid_type(Rule::IncompleteVariable, id, entity.ty);
                self.bind(id, Entity { ty: Type::UNKNOWN, ..entity });
            }
        }
    }
}
