//! Declarations, and the types that depend on earlier ones.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use sema_syntax::Feature;
use sema_syntax::limits::descend;
use sema_target::Target;

use super::Checker;
use crate::c::layout_with;
use crate::facts::Aspect;
use crate::{
    ArrayLength, Decl, DeclId, DeclKind, Fact, Home, IntKind, Layout, List, Problem, Record, Stmt,
    Tag, TagKeyword, Type, TypeRef, TypeRefId,
};

impl Checker<'_> {
    pub(super) fn declaration(&mut self, id: DeclId) {
        let ty = self.declare(id);
        if ty.is_void_storage() && self.body.decls[id].name.is_some() {
            self.report(Problem::VoidVariable(id));
        }
        match self.body.decls[id].kind {
            DeclKind::Variable { initializer } => {
                self.initialize(id, ty.or_unknown_if_void(), initializer)
            }
            DeclKind::Function { parameters, body, .. }
                if body.is_some() || self.has(Feature::Prototypes) =>
            {
                self.body.list(parameters).for_each(|parameter| self.declaration(parameter));
                let outer = (self.function.replace(id), std::mem::take(&mut self.loops));
                body.into_iter().for_each(|block| self.statement(block));
                (self.function, self.loops) = outer;
            }
            _ => {}
        }
    }

    /// Works out its type, and makes its name mean it.
    fn declare(&mut self, id: DeclId) -> Type {
        let decl = self.body.decls[id];
        if !self.dialect.has.declared_types {
            return decl.ty;
        }
        let written = decl.written.map_or(decl.ty, |written| self.type_of(written));
        let ty = match decl.kind {
            DeclKind::Parameter => written.as_parameter(),
            _ if written.rank() > 1 && !self.has(Feature::NestedArrays) => Type::UNKNOWN,
            _ => written,
        };
        self.bind(id, ty);
        ty
    }

    fn bind(&mut self, id: DeclId, ty: Type) {
        let first = self.resolver.scopes.earlier_declaration(id);
        let disagrees = first.is_some_and(|first| self.local_types[first] != ty);
        self.result.declared[id] = ty;
        self.local_types[id] = if disagrees { Type::UNKNOWN } else { ty.or_unknown_if_void() };
        if let Some(name) =
            self.body.decls[id].name.filter(|_| self.body.items.binary_search(&id).is_ok())
        {
            self.declared.own_items.entry(name).or_insert(id);
        }
    }

    pub(super) fn type_of(&mut self, id: TypeRefId) -> Type {
        let known = self.declared.types.get(&id).copied();
        let ty = known.unwrap_or_else(|| descend(|| self.work_out(id)));
        self.declared.types.insert(id, ty);
        ty
    }

    fn work_out(&mut self, id: TypeRefId) -> Type {
        match self.body.type_refs[id] {
            TypeRef::Known(ty) => ty,
            TypeRef::Tagged { name, .. } => self.expression(name),
            TypeRef::Defined(decl) => self.structure(decl),
            TypeRef::Qualified { inner, qualifiers } => self.type_of(inner).qualified(qualifiers),
            TypeRef::Array { element, length, .. } => {
                let element = self.type_of(element);
                let length = match length {
                    ArrayLength::Given(size) => self.array_length(size).map(Some),
                    _ => Some(None),
                };
                let length = length.filter(|_| !element.is_unknown() && !element.is_function());
                length.map_or(Type::UNKNOWN, |length| Type::array(element, length))
            }
            TypeRef::Function { result, parameters, is_whole, .. } => {
                let result = self.type_of(result).unqualified();
                let outer = std::mem::replace(&mut self.declared.is_in_parameters, true);
                let types: Box<[Type]> =
                    self.body.list(parameters).map(|it| self.declare(it)).collect();
                self.declared.is_in_parameters = outer;
                Type::function(result, is_whole.then_some(types))
            }
            _ => Type::UNKNOWN,
        }
    }

    /// Its home is the same in the index as in inference, since the first sees no bodies.
    fn structure(&mut self, id: DeclId) -> Type {
        let Decl { name, kind: DeclKind::Record { members: Some(members), .. }, .. } =
            self.body.decls[id]
        else {
            return Type::UNKNOWN;
        };
        let count = &mut self.declared.tag_counts[usize::from(self.function.is_some())];
        let home = match self.function {
            None if name.is_some() && !self.declared.is_in_parameters => Home::File(self.file),
            None => Home::Interface(self.chunk, std::mem::replace(count, *count + 1)),
            Some(_) => Home::Body(self.chunk, std::mem::replace(count, *count + 1)),
        };
        let tag = Tag { keyword: TagKeyword::Struct, name: self.body.name_of(id).into(), home };
        let ty = Type::tagged(tag, IntKind::Int);
        self.bind(id, ty);
        self.declared.records.insert(ty, None);
        let members = self.members(members).into_iter();
        let record = Arc::new(Record::of_cells(members.map(|(member, layout)| {
            (self.body.name_of(member).into(), self.result.declared[member], layout)
        })));
        self.declared.records.insert(ty, Some(Arc::clone(&record)));
        self.declared.findings.records.push((ty, id, record));
        ty
    }

    fn members(&mut self, statements: List<Stmt>) -> Vec<(DeclId, Option<Layout>)> {
        let (mut members, mut firsts) = (Vec::new(), FxHashMap::default());
        for stmt in self.body.list(statements) {
            self.statement(stmt);
            let Stmt::Declare { decls, .. } = self.body.stmts[stmt] else { continue };
            for decl in self.body.list(decls) {
                let ty = self.result.declared[decl];
                if self.declared.records.get(&ty.innermost_element().bare()) == Some(&None) {
                    self.result.declared[decl] = self.report(Problem::ContainsItself(decl));
                }
                let name = self.body.decls[decl].name;
                if let Some(&mut first) =
                    name.map(|name| firsts.entry(name).or_insert(decl)).filter(|it| **it != decl)
                {
                    self.report(Problem::DuplicateLocal { decl, first });
                }
                members.push((decl, self.layout(self.result.declared[decl])));
            }
        }
        members
    }

    pub(super) fn layout(&mut self, ty: Type) -> Option<Layout> {
        layout_with(ty, &Target::ALL[0], |ty| self.record(ty, Aspect::Shape)?.layout)
    }

    /// Only its `aspect` may be looked at, since the chunk is checked again only if that changes.
    pub(super) fn record(&mut self, ty: Type, aspect: Aspect<'_>) -> Option<Arc<Record>> {
        let ty = ty.bare();
        if let Some(own) = self.declared.records.get(&ty) {
            return own.clone();
        }
        self.declared.facts.extend([Aspect::Presence, aspect].map(|it| Fact::record(ty, it)));
        self.outside.record(ty)
    }
}
