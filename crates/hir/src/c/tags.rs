//! C99 6.7.2.3: which structure, union or enumeration a tag means.

use sema_syntax::c::Feature;

use super::{Checker, Entity, Role, Rule, Site, Violation};
use crate::facts::Aspect;
use crate::scope::Binding;
use crate::{DeclId, DeclKind, ExprId, IntKind, Tag, TagKeyword, Type};

impl Checker<'_> {
    /// C99 6.7.2.3p8 and p9: it means the tag that is in scope, or else declares one.
    pub(super) fn tag_use(&mut self, keyword: TagKeyword, expr: ExprId) -> Type {
        let Some(reference) = self.body.as_reference(expr) else { return Type::UNKNOWN };
        let name = self.body.references[reference].name;
        let implicit = || self.implicit_tags.iter().rfind(|it| it.0 == name).map(|it| it.2);
        let known = match self.scopes.bindings.get(reference) {
            // Inside its own list, an enumeration has no entity yet.
            Binding::Local(decl) => {
                Some(self.entities[decl].unwrap_or(Entity::new(Type::UNKNOWN, Role::Tag)))
            }
            _ => self.file_scope[name].or_else(implicit),
        };
        let ty = known.map(|entity| entity.ty).unwrap_or_else(|| {
            let tag =
                Tag { keyword, name: self.body.names[name].clone(), home: self.new_home(true) };
            let entity = Entity::new(Type::tagged(tag, IntKind::UnsignedInt), Role::Tag);
            self.implicit_tags.push((name, self.depth, entity));
            if self.depth == 0 {
                self.file_scope[name] = Some(entity);
            } else if self.is_in_prototype {
                self.forbid_type(Rule::TagInPrototype, expr, entity.ty);
            }
            entity.ty
        });
        if ty.tag().is_some_and(|tag| tag.keyword != keyword) {
            self.report(
                Violation::new(Rule::WrongTag, expr).with(ty).after(Site::DeclarationOf(expr)),
            );
            return Type::UNKNOWN;
        }
        if keyword == TagKeyword::Enum
            && !known.is_some_and(|entity| entity.is_defined)
            && !self.mode.has(Feature::EnumType)
        {
            self.forbid(Rule::ForwardEnum, expr);
        }
        self.result.types.set(expr, ty);
        ty
    }

    /// C99 6.7.2.3p6 and p7: a definition, or `struct s;`.
    pub(super) fn tag_declaration(&mut self, id: DeclId) -> Type {
        let decl = self.body.decls[id];
        let (keyword, defines) = match decl.kind {
            DeclKind::Record { keyword, members } => (keyword, members.is_some()),
            DeclKind::Enum { enumerators, .. } => (TagKeyword::Enum, !enumerators.is_empty()),
            _ => return Type::UNKNOWN,
        };
        let implicit =
            || self.implicit_tags.iter().rfind(|it| Some(it.0) == decl.name && it.1 == self.depth);
        let mut earlier =
            self.in_same_scope(id).or_else(|| implicit().map(|it| (it.2, Site::Decl(id))));
        // C23 6.7.3.4p1 lets it be defined again with the same contents.
        let repeated = earlier.filter(|(entity, _)| {
            defines && entity.is_defined && self.mode.reads(Feature::RepeatedTag)
        });
        let first_record =
            repeated.and_then(|(entity, _)| self.record(entity.ty, Aspect::Contents));
        if let Some((entity, site)) = earlier {
            let is_other_kind = entity.ty.tag().is_some_and(|tag| tag.keyword != keyword);
            if is_other_kind || defines && entity.is_defined && repeated.is_none() {
                let rule = if is_other_kind { Rule::WrongTag } else { Rule::Redefinition };
                self.report(Violation::new(rule, id).with(entity.ty).after(site));
                earlier = None;
            }
        }
        let is_fresh_name = decl.name.is_some() && self.in_same_scope(id).is_none();
        let tag = earlier.and_then(|(entity, _)| entity.ty.tag());
        let tag = tag.unwrap_or_else(|| Tag {
            keyword,
            name: self.body.name_of(id).into(),
            home: self.new_home(is_fresh_name),
        });
        let underlying = match decl.kind {
            DeclKind::Enum { enumerators, underlying } => {
                let outer = std::mem::replace(&mut self.repeats_tag, repeated.is_some());
                let kind = self.enumeration(id, &tag, enumerators, underlying);
                self.repeats_tag = outer;
                kind
            }
            _ => IntKind::Int,
        };
        let is_defined = defines || earlier.is_some_and(|(entity, _)| entity.is_defined);
        let entity = Entity { is_defined, ..Entity::new(Type::tagged(tag, underlying), Role::Tag) };
        self.bind(id, entity);
        if let DeclKind::Record { members: Some(members), .. } = decl.kind {
            self.define_record(id, entity.ty, members);
        }
        if let DeclKind::Enum { enumerators, .. } = decl.kind
            && defines
        {
            self.list_enumerators(entity.ty, enumerators);
        }
        if let Some((_, site)) =
            repeated.filter(|_| first_record != self.record(entity.ty, Aspect::Contents))
        {
            self.report(Violation::new(Rule::Redefinition, id).after(site));
        }
        entity.ty
    }
}
