//! C99 6.7 and 6.9: declarations of objects, functions and typedef names.

use sema_syntax::limits::descend;
use sema_target::AttributeKind;

use super::folding::Value;
use super::layout::LayoutError;
use super::statements::Function;
use super::{Checker, Entity, Linkage, Number, Role, Rule};
use crate::facts::Aspect;
use crate::ty::TypedefAttributes;
use crate::{
    Decl, DeclId, DeclKind, Expr, ExprId, List, Qualifiers, Stmt, StmtId, Storage, Type, TypeRef,
};

impl Checker<'_> {
    pub(super) fn declaration(&mut self, id: DeclId) {
        let decl = self.body.decls[id];
        if let DeclKind::Function { parameters, body: Some(block), .. } = decl.kind {
            return self.function_definition(id, parameters, block);
        }
        let initializer =
            if let DeclKind::Variable { initializer } = decl.kind { initializer } else { None };
        if let Some(qualifiers) = self.body.inferred_qualifiers(id) {
            return self.inferred_object(id, qualifiers, initializer);
        }
        let mut ty = self.written_type(id);
        let is_typedef = decl.specifiers.storage == Storage::Typedef;
        self.check_specifiers(id, ty);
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
            let entity = self.object(id, ty, initializer.is_some());
            let ty = match initializer {
                Some(value) => {
                    self.initialize_object(id, entity.ty, value, entity.needs_constant())
                }
                None => self.uninitialized_type(id, entity),
            };
            self.complete_object(id, entity, ty, initializer);
        }
    }

    /// C23 6.7.2 and 6.7.5: where `inline`, `_Noreturn`, `thread_local` and `constexpr` may stand.
    fn check_specifiers(&mut self, id: DeclId, ty: Type) {
        let Decl { specifiers, kind, .. } = self.body.decls[id];
        let is_typedef = specifiers.storage == Storage::Typedef;
        let may_be_function = !is_typedef && (ty.is_function() || ty.is_unknown());
        let lasts = matches!(specifiers.storage, Storage::Static | Storage::Extern)
            || self.depth == 0 && specifiers.storage == Storage::Unspecified;
        let is_initialized = matches!(kind, DeclKind::Variable { initializer: Some(_) });
        let is_main = ty.is_function() && self.body.name_of(id) == "main";
        for (is_present, is_allowed, rule) in [
            (specifiers.is_inline, may_be_function && !is_main, Rule::MisplacedInline),
            (specifiers.is_noreturn, may_be_function && !is_main, Rule::MisplacedNoreturn),
            (specifiers.is_thread_local, lasts && !ty.is_function(), Rule::MisplacedThreadLocal),
            (
                specifiers.is_constexpr,
                is_initialized && specifiers.storage != Storage::Extern,
                Rule::MisplacedConstexpr,
            ),
        ] {
            if is_present && !is_allowed {
                self.forbid(rule, id);
            }
        }
    }

    /// C23 6.7.10: it has the type of its initialiser's value.
    fn inferred_object(&mut self, id: DeclId, qualifiers: Qualifiers, initializer: Option<ExprId>) {
        let operand = match initializer.map(|value| (value, self.body.exprs[value])) {
            Some((value, Expr::InitializerList(_))) => {
                self.unchecked(value);
                self.reject(Rule::UninitializedInferred, id, Type::UNKNOWN)
            }
            Some((value, _)) => self.value(value),
            None => self.reject(Rule::UninitializedInferred, id, Type::UNKNOWN),
        };
        self.check_specifiers(id, operand.ty);
        let entity = self.object(id, operand.ty.unqualified().qualified(qualifiers), true);
        if let Some(value) =
            initializer.filter(|_| entity.needs_constant() && operand.value == Value::Varying)
        {
            self.forbid(Rule::VaryingInitializer, value);
        }
        self.complete_object(id, entity, entity.ty, initializer);
    }

    fn typedef(&mut self, id: DeclId, ty: Type) {
        let is_transparent = ty.is_record()
            && (self.body.has_attribute(id, AttributeKind::TransparentUnion)
                || self.is_transparent(ty));
        let alignment = self.attributes(id, ty).or(ty.own_alignment());
        let named =
            ty.named(self.body.name_of(id).into(), TypedefAttributes { alignment, is_transparent });
        self.declare(id, Entity::new(named, Role::Typedef));
        self.result.declared[id] = ty;
    }

    /// C99 6.7.5.2p2
    fn variably_modified(&mut self, id: DeclId, ty: Type) -> Type {
        let storage = self.body.decls[id].specifiers.storage;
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
        let storage = self.body.decls[id].specifiers.storage;
        self.attributes(id, ty);
        // GNU's `auto` announces a nested function.
        let is_nested =
            self.depth > 0 && (defines || storage == Storage::Auto && !self.mode.is_strict());
        let is_allowed = match storage {
            Storage::Unspecified | Storage::Extern => true,
            Storage::Auto => is_nested,
            storage => storage == Storage::Static && self.depth == 0,
        };
        if !is_allowed {
            self.forbid(Rule::MisplacedStorageClass, id);
        }
        if is_nested {
            let nested = Entity { is_defined: defines, ..Entity::new(ty, Role::Automatic) };
            let is_announced = self.in_same_scope(id).is_some_and(|(earlier, _)| {
                earlier.role == Role::Automatic
                    && !earlier.is_defined
                    && ty.is_function()
                    && earlier.ty.is_compatible_with(ty)
            });
            if is_announced {
                self.bind(id, nested)
            } else {
                self.declare(id, nested)
            }
            return nested;
        }
        self.declare_linked(id, ty, defines)
    }

    /// Brings it into scope, which comes before its initialiser.
    fn object(&mut self, id: DeclId, mut ty: Type, is_initialized: bool) -> Entity {
        let (specifiers, is_file_scope) = (self.body.decls[id].specifiers, self.depth == 0);
        if specifiers.is_constexpr {
            ty = ty.qualified(Qualifiers::CONST);
        }
        let alignment_log = self.attributes(id, ty).map(|bytes| bytes.ilog2() as u8);
        match specifiers.storage {
            // GNU C keeps a global in the register that an `asm` names.
            Storage::Register
                if is_file_scope && self.body.has_attribute(id, AttributeKind::AsmLabel) => {}
            Storage::Auto | Storage::Register if is_file_scope => {
                self.forbid(Rule::MisplacedStorageClass, id)
            }
            Storage::Extern if is_initialized && !is_file_scope => {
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
        let mut entity = match specifiers.storage {
            _ if is_file_scope || specifiers.storage == Storage::Extern => {
                self.declare_linked(id, ty, is_initialized)
            }
            Storage::Static => Entity::new(ty, Role::Static),
            Storage::Register => Entity::new(ty, Role::Register),
            _ => Entity::new(ty, Role::Automatic),
        };
        entity.alignment_log = entity.alignment_log.max(alignment_log);
        (entity.is_constexpr, entity.is_thread_local) =
            (specifiers.is_constexpr, specifiers.is_thread_local);
        if entity.linkage == Linkage::None {
            self.declare(id, entity)
        } else {
            self.bind(id, entity)
        }
        entity
    }

    fn uninitialized_type(&mut self, id: DeclId, entity: Entity) -> Type {
        let (ty, is_file_scope) = (entity.ty, self.depth == 0);
        match () {
            _ if self.body.decls[id].specifiers.storage == Storage::Extern
                || !self.is_incomplete(ty) => {}
            // C99 6.9.2: a tentative definition waits for the end of the file.
            _ if is_file_scope && ty.is_array() => {
                if entity.linkage == Linkage::Internal {
                    self.forbid(Rule::AssumedLength, id);
                }
            }
            _ if is_file_scope && ty.is_record() && self.is_completed_later(ty) => {}
            _ => return self.reject(Rule::IncompleteVariable, id, ty).ty,
        }
        ty
    }

    /// Gives it the type, and the value, that it has after its initialiser.
    fn complete_object(
        &mut self,
        id: DeclId,
        entity: Entity,
        ty: Type,
        initializer: Option<ExprId>,
    ) {
        let is_constant = entity.is_constexpr || ty.qualifiers() == Qualifiers::CONST;
        let value = initializer.filter(|_| is_constant).and_then(|it| match ty.is_integer() {
            true => self.integer_value(it),
            false => (ty.is_scalar() && entity.role == Role::Static).then_some(0),
        });
        if ty != entity.ty || value.is_some() {
            self.bind(id, Entity { ty, value, ..entity });
        }
    }

    /// Of the initialiser that has just been checked.
    fn integer_value(&self, initializer: ExprId) -> Option<i64> {
        match (self.body.exprs[initializer], self.findings.values.last()) {
            (Expr::Integer(bits, _), _) => Some(bits as i64),
            (Expr::InitializerList(elements), _) if elements.is_empty() => Some(0),
            (Expr::InitializerList(elements), _) => {
                descend(|| self.integer_value(self.body.list(elements).next()?))
            }
            (_, Some(&(last, Number::Integer(value)))) if last == initializer => Some(value),
            (_, Some(&(last, Number::Unsigned(value)))) if last == initializer => {
                Some(value as i64)
            }
            _ => None,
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
            Err(LayoutError::Variable { .. }) if self.is_empty_initializer(value) => return ty,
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
            this.check_specifiers(id, ty);
            let entity = this.function_declaration(id, ty, true);
            this.depth += 1;
            this.findings.never_returning.extend(entity.contract.never_returns.then_some(id));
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
                this.body.list(statements).for_each(|stmt| this.statement(stmt));
            }
            if let Some(function) = std::mem::replace(&mut this.function, outer) {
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
