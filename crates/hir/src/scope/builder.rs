//! One walk over a body, in the order that names come into scope.

use la_arena::Arena;
use rustc_hash::FxHashMap;
use sema_syntax::limits::descend;
use sema_syntax::{Capabilities, Feature};

use super::{Binding, Bindings, FreeName, Scope, ScopeId, ScopeKind, Scopes};
use crate::spelling::fold;
use crate::{
    ArrayLength, Body, Child, Decl, DeclId, DeclKind, Expr, ExprId, List, Name, NameId,
    ReferenceId, Space, Stmt, StmtId, Storage, Table, TypeRef, TypeRefId, Usage,
};

pub(crate) fn build(body: &Body, has: Capabilities) -> Scopes {
    let mut builder = Builder {
        body,
        has,
        result: Scopes {
            scopes: Arena::new(),
            bindings: Bindings::unbound(body),
            free_names: Vec::with_capacity(body.names.len()),
            duplicates: Vec::new(),
            shadowed: Vec::new(),
            loose: Vec::new(),
            rivals: Box::default(),
        },
        current: None,
        visible: Table::filled(&body.names, None),
        hidden: Vec::with_capacity(body.decls.len().min(256)),
        free_index: Table::filled(&body.names, None),
        own_items: 0,
        is_walked: Table::filled(&body.type_refs, false),
        labels: Vec::new(),
        rivals: Vec::new(),
        jumps: Vec::new(),
        spellings: if has.loose_case { spellings(body) } else { FxHashMap::default() },
    };
    builder.roots();
    // Copies have no room to spare.
    builder.result.scopes = builder.result.scopes.clone();
    builder.result.free_names = builder.result.free_names.clone();
    builder.result.duplicates.sort();
    builder.result.shadowed.sort();
    builder.result.loose.sort();
    builder.result.rivals = builder.rivals.into();
    builder.result
}

/// How many items there are up to the last that `root` declares.
fn items_through(body: &Body, root: StmtId) -> u32 {
    let Stmt::Declare { base, decls } = body.stmts[root] else { return 0 };
    let tag = base.and_then(|base| match body.type_refs[base] {
        TypeRef::Defined(tag) => Some(tag),
        _ => None,
    });
    let last = body.list(decls).last().or(tag);
    body.items.partition_point(|&item| Some(item) <= last) as u32
}

/// The names that differ from another only in case, by their folded form.
fn spellings(body: &Body) -> FxHashMap<Name, Vec<NameId>> {
    let mut spellings = FxHashMap::<_, Vec<_>>::default();
    for (id, name) in body.names.iter() {
        spellings.entry(fold(name)).or_default().push(id);
    }
    spellings.retain(|_, all| all.len() > 1);
    spellings
}

#[derive(Clone, Copy)]
struct Visible {
    decl: DeclId,
    scope: ScopeId,
    first_in_scope: DeclId,
}

struct Builder<'a> {
    body: &'a Body,
    has: Capabilities,
    result: Scopes,
    current: Option<ScopeId>,
    /// What each name means at this point, so a look-up costs the same at any depth.
    visible: Table<Name, Option<Visible>>,
    /// What to put back into `visible` as scopes end.
    hidden: Vec<(NameId, Option<Visible>)>,
    free_index: Table<Name, Option<u32>>,
    own_items: u32,
    /// Several declarators share one base.
    is_walked: Table<TypeRef, bool>,
    /// A label is in scope before its place, so both wait for the end of the function.
    labels: Vec<DeclId>,
    jumps: Vec<ReferenceId>,
    rivals: Vec<(DeclId, Binding)>,
    spellings: FxHashMap<Name, Vec<NameId>>,
}

impl Builder<'_> {
    fn roots(&mut self) {
        let (body, mut forgotten) = (self.body, 0);
        for (position, &root) in body.roots.iter().enumerate() {
            let is_last = position + 1 == body.roots.len();
            self.own_items =
                if is_last { u32::MAX } else { self.own_items.max(items_through(body, root)) };
            self.statement(root);
            // Each function gets its own error for a name, also where several share a chunk.
            if !is_last && (!self.has.linkage || body.defines_function(root)) {
                let known = &self.result.free_names[forgotten..];
                known.iter().for_each(|free| self.free_index[free.name] = None);
                forgotten += known.len();
            }
        }
    }

    fn in_scope(&mut self, kind: ScopeKind, fill: impl FnOnce(&mut Self)) {
        let (parent, hidden_before) = (self.current, self.hidden.len());
        self.current =
            Some(self.result.scopes.alloc(Scope { parent, kind, decls: Default::default() }));
        fill(self);
        for (name, outer) in self.hidden.drain(hidden_before..).rev() {
            self.visible[name] = outer;
        }
        self.current = parent;
    }

    /// C99 6.8.4p3 and 6.8.5p5. Few such statements declare anything, and the rest get no table.
    fn in_implicit_scope(&mut self, stmt: StmtId, fill: impl FnOnce(&mut Self)) {
        let may_declare = self.body.declares_in_expressions
            || matches!(self.body.stmts[stmt], Stmt::For { start, .. } if matches!(self.body.stmts[start], Stmt::Declare { .. }));
        if may_declare { self.in_scope(ScopeKind::Block(stmt), fill) } else { fill(self) }
    }

    fn declare(&mut self, decl: DeclId) {
        let Decl { name: Some(name), kind, specifiers, .. } = self.body.decls[decl] else { return };
        let may_have_linkage = self.current.is_none()
            || specifiers.storage == Storage::Extern
            || matches!(kind, DeclKind::Function { .. });
        if self.has.linkage && may_have_linkage {
            self.free(name);
        }
        if let Ok(position) = self.body.rivals.binary_search_by_key(&decl, |it| it.0) {
            let rival = self.body.rivals[position].1;
            let local = self.visible[rival].map(|it| Binding::Local(it.decl));
            let binding = local.unwrap_or_else(|| Binding::Free(self.free(rival)));
            self.rivals.push((decl, binding));
        }
        let Some(scope) = self.current else { return };
        let earlier = self.visible[name].filter(|earlier| earlier.scope == scope);
        let first_in_scope = earlier.map_or(decl, |earlier| earlier.first_in_scope);
        self.result.duplicates.extend(earlier.map(|_| (decl, first_in_scope)));
        self.result.scopes[scope].decls.push(decl);
        let outer = self.visible[name].replace(Visible { decl, scope, first_in_scope });
        self.hidden.push((name, outer));
        let shadowed = outer.filter(|_| self.has.linkage && may_have_linkage && earlier.is_none());
        self.result.shadowed.extend(shadowed.map(|outer| (decl, outer.decl)));
    }

    fn declarations(&mut self, decls: List<Decl>) {
        self.body.list(decls).for_each(|decl| self.declaration(decl));
    }

    /// C99 6.2.1p7: a tag is in scope at once, and any other name after its declarator.
    fn declaration(&mut self, id: DeclId) {
        let decl = self.body.decls[id];
        self.body.attributes_of(id).for_each(|it| self.optional_expression(it.argument));
        match (decl.kind, decl.written.map(|written| self.body.type_refs[written])) {
            (DeclKind::Function { body: Some(_), .. }, Some(TypeRef::Function { result, .. })) => {
                self.type_ref(result)
            }
            _ => decl.written.into_iter().for_each(|written| self.type_ref(written)),
        }
        match decl.kind {
            DeclKind::Constant { value } => self.expression(value),
            DeclKind::Member { width } => return self.optional_expression(width),
            DeclKind::Enumerator { value } => self.optional_expression(value),
            DeclKind::Enum { underlying: Some(underlying), .. } => self.type_ref(underlying),
            // Without a type, the name is not yet in scope in its initialiser.
            DeclKind::Variable { initializer } if self.body.inferred_qualifiers(id).is_some() => {
                self.optional_expression(initializer);
                return self.declare(id);
            }
            _ => {}
        }
        self.declare(id);
        match decl.kind {
            DeclKind::Variable { initializer } => self.optional_expression(initializer),
            DeclKind::Record { members: Some(members), .. } => {
                self.statements(self.body.list(members))
            }
            DeclKind::Enum { enumerators, .. } => self.declarations(enumerators),
            DeclKind::Function { parameters, body: Some(block), .. } => {
                self.function(id, parameters, block)
            }
            _ => {}
        }
    }

    fn function(&mut self, function: DeclId, parameters: List<Decl>, block: StmtId) {
        let mut outer = (std::mem::take(&mut self.labels), std::mem::take(&mut self.jumps));
        let is_nested = self.current.is_some();
        self.in_scope(ScopeKind::Function(function), |this| {
            this.declarations(parameters);
            if let Stmt::Block(statements) = this.body.stmts[block] {
                this.statements(this.body.list(statements));
            }
            std::mem::take(&mut this.labels).into_iter().for_each(|label| this.declare(label));
            for jump in std::mem::take(&mut this.jumps) {
                let label = this.visible[this.body.references[jump].name];
                // It may be a `__label__` of the function around this one.
                outer.1.extend((is_nested && label.is_none()).then_some(jump));
                let binding =
                    label.map_or(Binding::Unbound, |it| Binding::Local(it.first_in_scope));
                this.result.bindings.set(jump, binding);
            }
        });
        (self.labels, self.jumps) = outer;
    }

    fn type_ref(&mut self, id: TypeRefId) {
        if std::mem::replace(&mut self.is_walked[id], true) {
            return;
        }
        descend(|| match self.body.type_refs[id] {
            TypeRef::Known(_) | TypeRef::Inferred => {}
            TypeRef::BitInt { width, .. } => self.expression(width),
            TypeRef::Vector { element, size, .. } => {
                self.type_ref(element);
                self.expression(size);
            }
            TypeRef::Named(expr) | TypeRef::Tagged { name: expr, .. } | TypeRef::TypeOf(expr) => {
                self.expression(expr)
            }
            TypeRef::Defined(decl) => self.declaration(decl),
            TypeRef::Qualified { inner, .. }
            | TypeRef::Resized { inner, .. }
            | TypeRef::Unqualified(inner)
            | TypeRef::Atomic(inner)
            | TypeRef::Pointer(inner) => self.type_ref(inner),
            TypeRef::Array { element, length, .. } => {
                self.type_ref(element);
                if let ArrayLength::Given(length) = length {
                    self.expression(length);
                }
            }
            TypeRef::Function { result, parameters, .. } => {
                self.type_ref(result);
                self.in_scope(ScopeKind::Prototype(id), |this| this.declarations(parameters));
            }
        });
    }

    fn statements(&mut self, statements: impl IntoIterator<Item = StmtId>) {
        statements.into_iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, stmt: StmtId) {
        descend(|| match self.body.stmts[stmt] {
            Stmt::Empty | Stmt::Break | Stmt::Continue | Stmt::Return(None) => {}
            Stmt::Declare { base, decls } => {
                base.into_iter().for_each(|base| self.type_ref(base));
                self.declarations(decls);
            }
            Stmt::Expr(expr)
            | Stmt::Return(Some(expr))
            | Stmt::Goto(expr)
            | Stmt::Assertion { condition: expr, .. } => self.expression(expr),
            Stmt::Asm(operands)
            | Stmt::LocalLabels(operands)
            | Stmt::Read(operands)
            | Stmt::Write(operands) => {
                self.body.list(operands).for_each(|operand| self.expression(operand))
            }
            Stmt::Block(inner) if self.has.sections => self.statements(self.body.list(inner)),
            Stmt::Block(inner) => {
                self.in_scope(ScopeKind::Block(stmt), |this| this.statements(this.body.list(inner)))
            }
            Stmt::Case { values, body } => {
                self.body.list(values).for_each(|value| self.expression(value));
                self.statement(body);
            }
            Stmt::Labeled { label, body } => {
                self.labels.push(label);
                self.statement(body);
            }
            Stmt::If { condition, then, otherwise } => self.in_implicit_scope(stmt, |this| {
                this.expression(condition);
                [Some(then), otherwise]
                    .into_iter()
                    .flatten()
                    .for_each(|branch| this.substatement(branch));
            }),
            Stmt::While { condition, body } | Stmt::Switch { value: condition, body } => self
                .in_implicit_scope(stmt, |this| {
                    this.expression(condition);
                    this.substatement(body);
                }),
            Stmt::Do { body, condition } => self.in_implicit_scope(stmt, |this| {
                this.substatement(body);
                this.expression(condition);
            }),
            Stmt::For { start, condition, step, body } => self.in_implicit_scope(stmt, |this| {
                this.statement(start);
                this.optional_expression(condition);
                this.statement(step);
                this.substatement(body);
            }),
        });
    }

    fn substatement(&mut self, stmt: StmtId) {
        match self.body.stmts[stmt] {
            Stmt::Expr(_) | Stmt::Return(_) | Stmt::Labeled { .. } | Stmt::Case { .. } => {
                self.in_implicit_scope(stmt, |this| this.statement(stmt))
            }
            _ => self.statement(stmt),
        }
    }

    fn optional_expression(&mut self, expr: Option<ExprId>) {
        expr.into_iter().for_each(|expr| self.expression(expr));
    }

    fn expression(&mut self, expr: ExprId) {
        match self.body.exprs[expr] {
            Expr::Name(reference) => self.bind(reference),
            Expr::Integer(..) => {}
            _ => descend(|| {
                self.body.for_each_child(expr, |child| match child {
                    Child::Expr(expr) => self.expression(expr),
                    Child::Type(ty) => self.type_ref(ty),
                    Child::Stmt(stmt) => self.statement(stmt),
                });
            }),
        }
    }

    fn bind(&mut self, reference: ReferenceId) {
        let (name, usage) =
            (self.body.references[reference].name, self.body.references[reference].usage);
        let skips_locals = usage == Usage::Call && self.has.feature(Feature::HiddenFunctions);
        let binding = match (self.body.spaces[name], self.visible[name]) {
            (Space::Member, _) => return,
            (Space::Label, _) => return self.jumps.push(reference),
            (_, Some(local)) if !skips_locals => Binding::Local(local.decl),
            (_, skipped) => {
                let (index, loose) = (
                    self.free(name),
                    skipped.map(|it| it.decl).or_else(|| self.in_other_case(name)),
                );
                self.result.loose.extend(loose.map(|decl| (reference, decl)));
                let free = &mut self.result.free_names[index as usize];
                if free.first_use.is_none() && loose.is_none() {
                    (free.first_use, free.scope) = (Some(reference), self.current);
                }
                Binding::Free(index)
            }
        };
        self.result.bindings.set(reference, binding);
    }

    /// The innermost visible local that differs from `name` only in case.
    #[inline]
    fn in_other_case(&self, name: NameId) -> Option<DeclId> {
        if self.spellings.is_empty() {
            return None;
        }
        let others = self.spellings.get(&fold(&self.body.names[name]))?;
        let visible = others.iter().filter_map(|&other| self.visible[other]);
        visible.max_by_key(|it| (it.scope, it.decl)).map(|it| it.decl)
    }

    fn free(&mut self, name: NameId) -> u32 {
        let free_names = &mut self.result.free_names;
        *self.free_index[name].get_or_insert_with(|| {
            free_names.push(FreeName {
                name,
                first_use: None,
                scope: None,
                own_items: self.own_items,
            });
            free_names.len() as u32 - 1
        })
    }
}
