//! C99 6.2.2 and 6.7p3: which declarations are of one entity, and whether they agree.

use sema_target::AttributeKind;

use super::{Checker, Entity, Linkage, Role, Rule, Site, Violation};
use crate::{DeclId, Prototype, Storage, Type, TypeKind};

impl Checker<'_> {
    pub(super) fn at_file_scope(&self, decl: DeclId) -> Option<(Entity, Site)> {
        let name = self.body.decls[decl].name?;
        Some((
            self.file_scope[name]?,
            self.file_decls[name].map_or(Site::Earlier(name), Site::Decl),
        ))
    }

    /// What the name of `decl` already means in its own scope.
    pub(super) fn in_same_scope(&self, decl: DeclId) -> Option<(Entity, Site)> {
        if self.depth == 0 {
            return self.at_file_scope(decl);
        }
        let earlier = self.scopes.earlier_declaration(decl)?;
        Some((self.entities[earlier]?, earlier.into()))
    }

    /// Makes the name of `decl` mean `entity` from here on.
    pub(super) fn bind(&mut self, decl: DeclId, entity: Entity) {
        self.result.declared[decl] = entity.ty;
        // Later declarations are compared with the first, which therefore learns what they tell.
        [Some(decl), self.scopes.earlier_declaration(decl)]
            .into_iter()
            .flatten()
            .for_each(|it| self.entities[it] = Some(entity));
        if let Some(name) = self.body.decls[decl].name.filter(|_| self.depth == 0) {
            // A definition stays what later declarations are compared with.
            if !self.file_scope[name].replace(entity).is_some_and(|earlier| earlier.is_defined) {
                self.file_decls[name] = Some(decl);
            }
        }
    }

    /// Declares something that has no linkage.
    pub(super) fn declare(&mut self, decl: DeclId, entity: Entity) {
        if let Some((earlier, site)) = self.in_same_scope(decl) {
            let is_same_type = earlier.ty.canonical() == entity.ty.canonical()
                || earlier.ty.is_unknown()
                || entity.ty.is_unknown();
            let rule = match (earlier.role == Role::Typedef, entity.role == Role::Typedef) {
                // C23 lets an enumeration be defined again, just as it was.
                _ if matches!(entity.role, Role::Enumerator(_))
                    && entity.role == earlier.role
                    && self.repeats_tag =>
                {
                    return self.bind(decl, entity);
                }
                (true, true) if entity.ty.is_variably_modified() => Rule::Redeclared,
                (true, true) if is_same_type => Rule::RepeatedTypedef,
                (true, true) => Rule::ConflictingTypes,
                (false, false) => Rule::Redeclared,
                _ => Rule::DifferentKind,
            };
            self.report(Violation::new(rule, decl).with(entity.ty).with(earlier.ty).after(site));
        }
        self.bind(decl, entity);
    }

    /// Declares an object or function that has linkage, and returns all that is now known of it.
    pub(super) fn declare_linked(&mut self, decl: DeclId, ty: Type, defines: bool) -> Entity {
        let specifiers = self.body.decls[decl].specifiers;
        let has = |kind| self.body.has_attribute(decl, kind);
        if has(AttributeKind::Overloadable) {
            // Which of clang's overloads a call means is not worked out.
            let overloaded =
                Entity { linkage: Linkage::External, ..Entity::new(Type::UNKNOWN, Role::Static) };
            self.bind(decl, overloaded);
            return overloaded;
        }
        let (earlier, is_visible) = self.earlier_with_linkage(decl);
        let is_static = specifiers.storage == Storage::Static || specifiers.is_constexpr;
        let inherits = specifiers.storage == Storage::Extern || ty.is_function() && !is_static;
        let linkage = match earlier {
            Some((earlier, _)) if inherits && earlier.linkage != Linkage::None => earlier.linkage,
            _ if is_static => Linkage::Internal,
            _ => Linkage::External,
        };
        // GNU's `extern inline` only lends a body, and leaves room for the definition.
        let is_gnu_inline =
            specifiers.is_inline && (self.mode.has_gnu_inline || has(AttributeKind::GnuInline));
        let defines = defines && !(is_gnu_inline && specifiers.storage == Storage::Extern);
        let mut entity = Entity {
            linkage,
            is_defined: defines,
            contract: earlier.map(|it| it.0.contract).unwrap_or_default().extended(self.body, decl),
            is_only_inline: specifiers.is_inline
                && !is_gnu_inline
                && specifiers.storage == Storage::Unspecified
                && earlier.is_none_or(|(earlier, _)| earlier.is_only_inline),
            ..Entity::new(ty, Role::Static)
        };
        if let Some((earlier, site)) = earlier {
            let composite = self
                .redeclared_type(decl, earlier.ty, ty)
                .map(|it| if is_visible { it } else { ty });
            let are_known = !ty.is_unknown() && !earlier.ty.is_unknown();
            let rule = match earlier.role {
                Role::Typedef | Role::Enumerator(_) => Some(Rule::DifferentKind),
                _ if are_known && earlier.ty.is_function() != ty.is_function() => {
                    Some(Rule::DifferentKind)
                }
                _ if earlier.linkage == Linkage::None => Some(Rule::Redeclared),
                _ if composite.is_none() => Some(Rule::ConflictingTypes),
                _ if earlier.linkage != linkage => Some(Rule::ConflictingLinkage),
                _ if earlier.is_thread_local != specifiers.is_thread_local && !ty.is_function() => {
                    Some(Rule::ConflictingThreadLocal)
                }
                _ => (earlier.is_defined && defines).then_some(Rule::Redefinition),
            };
            if let Some(rule) = rule {
                let (here, before) = (as_called(ty), as_called(earlier.ty));
                self.report(Violation::new(rule, decl).with(here).with(before).after(site));
            }
            // Uses of a name whose declarations disagree are checked against neither.
            entity.ty =
                composite.filter(|_| rule != Some(Rule::DifferentKind)).unwrap_or(Type::UNKNOWN);
            entity.is_defined |= earlier.is_defined;
            (entity.alignment_log, entity.value) = (earlier.alignment_log, earlier.value);
            entity.is_never_defined = earlier.is_never_defined && !defines;
        }
        if self.depth > 0 && !entity.ty.is_unknown() {
            self.findings.linked.push(decl);
        }
        self.bind(decl, entity);
        if entity.ty.is_function() || entity.ty.is_unknown() {
            self.result.declared[decl] = ty;
        }
        entity
    }

    /// What `decl` must agree with, and whether that is in scope, and so adds to its type (C99 6.2.7p4).
    fn earlier_with_linkage(&self, decl: DeclId) -> (Option<(Entity, Site)>, bool) {
        let has_linkage = |(entity, _): &(Entity, Site)| entity.linkage != Linkage::None;
        let outer = self
            .scopes
            .shadowed_by(decl)
            .and_then(|outer| Some((self.entities[outer]?, outer.into())));
        match self.in_same_scope(decl).or(outer.filter(has_linkage)) {
            Some(earlier) => (Some(earlier), true),
            None => (self.at_file_scope(decl).filter(has_linkage), outer.is_none()),
        }
    }

    /// The composite type. C99 6.7.5.3p15 holds an old-style definition to the prototype of its name.
    fn redeclared_type(&mut self, decl: DeclId, earlier: Type, later: Type) -> Option<Type> {
        use Prototype::*;
        let prototype = |ty: Type| match ty.kind() {
            TypeKind::Function { prototype, .. } => {
                Some(prototype).filter(|_| ty.parameters().is_some())
            }
            _ => None,
        };
        let (declared, defined, follows_prototype) = match prototype(earlier).zip(prototype(later))
        {
            Some((Fixed | Variadic, OldStyle)) => (earlier, later, true),
            Some((OldStyle, Fixed)) => (later, earlier, false),
            _ => return earlier.composite(later),
        };
        let (wanted, given) = declared.parameters().zip(defined.parameters())?;
        if wanted.len() != given.len() || !earlier.base().is_like(later.base()) {
            return None;
        }
        for (&wanted, &given) in wanted.iter().zip(&*given) {
            if !wanted.is_like(given.promoted_as_argument()) {
                (follows_prototype && wanted.is_like(given)).then_some(())?;
                self.forbid_type(Rule::UnpromotedParameter, decl, given);
            }
        }
        Some(declared)
    }
}

/// An old-style definition takes its arguments promoted, and that is what a prototype must match.
fn as_called(ty: Type) -> Type {
    match (ty.kind(), ty.parameters()) {
        (TypeKind::Function { prototype: Prototype::OldStyle, .. }, Some(parameters)) => {
            let promoted = parameters.iter().map(|parameter| parameter.promoted_as_argument());
            Type::function(ty.base(), Some(promoted.collect()))
        }
        _ => ty,
    }
}
