//! Variables: their declarations, their initialisers and the ends of their scopes.

use sema_hir::{
    ArrayLength, BinaryOp, DeclId, DeclKind, Expr, ExprId, NameId, Qualifiers, ReferenceId,
    Resolution, Type, TypeKind, TypeRef,
};
use sema_target::AttributeKind;

use super::Builder;
use super::places::{is_volatile, plain};
use crate::graph::{
    Access, Contents, NodeId, Operation, Slots, Step, Storage, Variable, VariableId,
};
use crate::scalar::Scalar;

/// Of a longer initialiser, no value is followed.
const MOST_PARTS: usize = 16;
/// How many variables each label looks back at.
const MOST_SKIPPED: usize = 32;
const SIZE: Scalar = Scalar::Integer { bits: 64, is_signed: true };

/// One step from an array or a structure to a part of it.
#[derive(Clone, Copy)]
enum Part {
    Element(u64, Type),
    /// With the types of the whole and of the member.
    Member(NameId, [Type; 2]),
}

impl Builder<'_, '_> {
    /// The variable that `expr` names.
    #[inline]
    pub(super) fn variable(&mut self, expr: ExprId) -> Option<VariableId> {
        let reference = self.source.body.as_reference(expr)?;
        let name = self.source.body.references[reference].name;
        let decl = match self.source.resolver.resolve(reference) {
            Resolution::Local(decl) if self.known.locals[decl].is_some() => {
                return self.known.locals[decl];
            }
            // An `extern` in a block is the global of that name.
            Resolution::Local(decl) => Some(decl).filter(|&it| {
                self.source.body.decls[it].specifiers.storage != sema_hir::Storage::Extern
            }),
            Resolution::Global(_) => None,
            Resolution::Later(_) | Resolution::Unresolved => return None,
        };
        let name = if decl.is_none() && self.source.has.loose_case {
            self.first_spelling(reference, name)
        } else {
            name
        };
        self.known.globals[name]
            .filter(|_| decl.is_none())
            .or_else(|| self.add_lasting(expr, name, decl))
    }

    /// Where case does not count, one global has several names.
    fn first_spelling(&mut self, reference: ReferenceId, name: NameId) -> NameId {
        match self.source.resolver.resolve(reference) {
            Resolution::Global(global) => {
                *self.known.spellings.entry(global.origin).or_insert(name)
            }
            _ => name,
        }
    }

    fn add_lasting(
        &mut self,
        expr: ExprId,
        name: NameId,
        decl: Option<DeclId>,
    ) -> Option<VariableId> {
        let ty = self.source.ty(expr);
        if ty.is_function() || ty.is_unknown() {
            return None;
        }
        let variable = Some(self.add_variable(Some(name), decl, ty, Storage::Lasting));
        match decl {
            Some(decl) => self.known.locals[decl] = variable,
            None => self.known.globals[name] = variable,
        }
        variable
    }

    pub(super) fn add_variable(
        &mut self,
        name: Option<NameId>,
        decl: Option<DeclId>,
        ty: Type,
        storage: Storage,
    ) -> VariableId {
        let is_lasting = storage == Storage::Lasting;
        let is_whole_array = matches!(ty.kind(), TypeKind::Array { length, .. } if length.is_some() || self.source.has.full_grammar);
        let slot = (1 as Slots).checked_shl(self.next_slot).filter(|_| !is_lasting).unwrap_or(0);
        self.next_slot += u32::from(!is_lasting);
        self.graph.variables.alloc(Variable {
            name,
            decl,
            ty: plain(ty),
            scalar: if is_whole_array { Scalar::Other } else { Scalar::of(ty) },
            storage,
            slot,
            is_addressed: false,
            is_shared: is_lasting,
            is_volatile: is_volatile(ty),
            writes: 0,
            minds_zero: false,
            is_subscript: false,
            starts_unset: is_lasting && !ty.qualifiers().contains(Qualifiers::CONST),
            may_be_skipped: false,
        })
    }

    pub(super) fn add_local(&mut self, decl: DeclId, storage: Storage) -> VariableId {
        let (name, ty) = (self.source.body.decls[decl].name, self.source.inference.declared[decl]);
        let variable = self.add_variable(name, Some(decl), ty, storage);
        self.known.locals[decl] = Some(variable);
        variable
    }

    pub(super) fn temporary(&mut self, scalar: Scalar) -> VariableId {
        let variable = self.add_variable(None, None, Type::UNKNOWN, Storage::Temporary);
        self.graph.variables[variable].scalar = scalar;
        variable
    }

    pub(super) fn in_block(&mut self, build: impl FnOnce(&mut Self)) {
        let (outer, slots) = (self.in_scope.len(), self.next_slot);
        build(self);
        while self.in_scope.len() > outer
            && let Some(id) = self.in_scope.pop()
        {
            // Liveness takes care of a plain number.
            let variable = &self.graph.variables[id];
            let is_plain =
                variable.is_private() && variable.slot != 0 && variable.scalar != Scalar::Pointer;
            if self.is_open && !is_plain {
                self.step(Step::EndScope(id));
            }
        }
        self.next_slot = slots;
    }

    /// A jump comes here from a place where there were only `earlier` variables.
    pub(super) fn skip_declarations(&mut self, earlier: usize) {
        let is_later = |it: &&VariableId| it.into_raw().into_u32() as usize >= earlier;
        for &skipped in self.in_scope.iter().rev().take(MOST_SKIPPED).take_while(is_later) {
            self.graph.variables[skipped].may_be_skipped = true;
        }
    }

    pub(super) fn declaration(&mut self, id: DeclId) {
        use sema_hir::Storage::{Auto, Register, Unspecified};
        let (body, ty) = (self.source.body, self.source.inference.declared[id]);
        let initializer = match body.decls[id].kind {
            DeclKind::Variable { initializer } => initializer,
            DeclKind::Var => None,
            _ => return,
        };
        if ty.is_function()
            || !matches!(body.decls[id].specifiers.storage, Unspecified | Auto | Register)
        {
            return;
        }
        let size = self.variable_size(id, ty);
        let variable = self.add_local(id, Storage::Automatic);
        let slots = self.next_slot;
        self.in_scope.push(variable);
        // Its cleanup gets its address, and a register that is named may hold anything.
        let is_named = body.has_attribute(id, AttributeKind::AsmLabel);
        let known = &mut self.graph.variables[variable];
        known.is_shared = is_named || body.has_attribute(id, AttributeKind::Cleanup);
        known.is_volatile |= is_named;
        // `int n = n;` is a way to say that no value is needed.
        let names_itself = |value| self.source.resolve(value) == Some(Resolution::Local(id));
        match initializer {
            Some(value) if names_itself(value) => {
                self.step(Step::Declare { variable, contents: Contents::Unknown, size })
            }
            Some(value) => self.initialize(variable, ty, value),
            None => self.step(Step::Declare { variable, contents: Contents::Unset, size }),
        }
        self.next_slot = slots;
    }

    /// In bytes, for `T a[n]`.
    fn variable_size(&mut self, id: DeclId, ty: Type) -> Option<NodeId> {
        let TypeKind::Array { element, is_variable: true, .. } = ty.kind() else { return None };
        let body = self.source.body;
        let TypeRef::Array { length: ArrayLength::Given(expr), .. } =
            body.type_refs[body.decls[id].written?]
        else {
            return None;
        };
        let stride = Some(self.stride(element)).filter(|&it| it > 0)?;
        let length = self.value(expr);
        let length = self.converted(length, SIZE, false);
        let stride =
            self.node(Operation::Constant { bits: stride as u64, is_named: true }, SIZE, expr);
        Some(self.node(Operation::Binary(BinaryOp::Multiply, length, stride), SIZE, expr))
    }

    fn initialize(&mut self, variable: VariableId, ty: Type, value: ExprId) {
        let declare = |contents| Step::Declare { variable, contents, size: None };
        let is_list = matches!(self.source.body.exprs[value], Expr::InitializerList(_));
        if !is_list && self.graph.variables[variable].scalar != Scalar::Other {
            let (declaration, slot) = (self.graph.steps.len(), self.graph.variables[variable].slot);
            self.step(declare(Contents::Unknown));
            let earlier = std::mem::take(&mut self.reads);
            let node = self.value_for(value, true);
            if self.reads & slot != 0 {
                self.graph.steps[declaration] = declare(Contents::Unset);
            }
            self.reads |= earlier;
            let write = self.write(value, variable, node, false);
            return self.step(Step::Evaluate(write));
        }
        self.graph.variables[variable].writes += 1;
        if ty.is_array() && matches!(self.source.body.exprs[value], Expr::String { .. })
            || ty.is_record() && !is_list && !is_volatile(ty)
        {
            self.step(declare(Contents::Unknown));
            let (address, whole) = (self.address_of(variable, value), self.value(value));
            let store = self.node(
                Operation::Store { address, value: whole, ty: plain(ty) },
                Scalar::Other,
                value,
            );
            return self.step(Step::Evaluate(store));
        }
        let mut parts = Vec::new();
        if !is_list || self.find_parts(ty, value, &mut Vec::new(), &mut parts).is_none() {
            self.step(declare(Contents::Unknown));
            return self.scatter_initializer(value);
        }
        self.step(declare(Contents::Zeros));
        for (path, value) in parts {
            self.store_part(variable, &path, value);
        }
    }

    /// Lists the way to each number or pointer in `value`. None unless each pair of braces is written.
    fn find_parts(
        &self,
        ty: Type,
        value: ExprId,
        path: &mut Vec<Part>,
        parts: &mut Vec<(Vec<Part>, ExprId)>,
    ) -> Option<()> {
        let body = self.source.body;
        let Expr::InitializerList(elements) = body.exprs[value] else {
            parts.push((path.clone(), value));
            return (ty.is_scalar() && !is_volatile(ty) && parts.len() <= MOST_PARTS).then_some(());
        };
        let is_zero = |it| self.source.folded(it) == Some(0);
        if elements.len() <= 1 && body.list(elements).all(is_zero) {
            return Some(());
        }
        let record =
            ty.is_record().then(|| self.source.surroundings.initialized_record(ty)).flatten();
        let mut next = 0;
        for mut element in
            body.list(elements).take_while(|_| path.len() < MOST_PARTS).collect::<Vec<_>>()
        {
            if let Expr::Designated { path: steps, value } = body.exprs[element] {
                let name = &body.names
                    [body.as_name(body.list(steps).next().filter(|_| steps.len() == 1)?)?];
                (next, element) =
                    (record.as_ref()?.members.iter().position(|it| it.name == *name)?, value);
            }
            let (part, inner) = match &record {
                Some(record) => {
                    let member = record
                        .members
                        .get(next)
                        .filter(|it| !it.is_in_union && it.width.is_none())?;
                    let name = self.source.member_id(&member.name);
                    (Part::Member(name, [plain(ty), plain(member.ty)]), member.ty)
                }
                None => (
                    Part::Element(next as u64, ty.base()),
                    Some(ty.base()).filter(|_| ty.is_array())?,
                ),
            };
            path.push(part);
            self.find_parts(inner, element, path, parts)?;
            path.pop();
            next += 1;
        }
        (path.len() < MOST_PARTS).then_some(())
    }

    fn store_part(&mut self, variable: VariableId, path: &[Part], expr: ExprId) {
        let (mut address, mut ty) = (self.address_of(variable, expr), Type::UNKNOWN);
        for &part in path {
            let operation;
            (operation, ty) = match part {
                Part::Member(name, types) => (
                    Operation::Member {
                        record: address,
                        name: Some(name),
                        is_in_union: false,
                        types,
                        is_read_once: false,
                    },
                    types[1],
                ),
                Part::Element(bits, ty) => {
                    let index =
                        Some(self.node(Operation::Constant { bits, is_named: true }, SIZE, expr));
                    (
                        Operation::Dereference {
                            pointer: address,
                            index,
                            ty,
                            access: Access::None,
                        },
                        plain(ty),
                    )
                }
            };
            address = self.node(operation, Scalar::Pointer, expr);
        }
        let value = self.value_for(expr, true);
        let store = self.node(Operation::Store { address, value, ty }, self.scalar(value), expr);
        self.step(Step::Evaluate(store));
    }

    /// Evaluates the values of an initialiser that is not followed.
    pub(super) fn scatter_initializer(&mut self, initializer: ExprId) {
        let mut pending = vec![initializer];
        while let Some(expr) = pending.pop() {
            match self.source.body.exprs[expr] {
                Expr::InitializerList(elements) => {
                    let first = pending.len();
                    pending.extend(self.source.body.list(elements));
                    pending[first..].reverse();
                }
                Expr::Designated { value, .. } => pending.push(value),
                Expr::String { .. } | Expr::Float(..) => {}
                _ if self.source.folded(expr).is_some() => {}
                _ => {
                    let value = self.value(expr);
                    let escape = self.node(Operation::Escape(value), Scalar::Other, expr);
                    self.step(Step::Evaluate(escape));
                }
            }
        }
    }
}
