//! C99 6.2.2 and 6.7p3: which declarations are of one entity, and whether they agree.

use super::{Checker, Entity, Linkage, Role, Rule, Site, Violation};
use crate::{DeclId, Storage, Type};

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
        let attributes = self.body.decls[decl].attributes;
        let own = self.in_same_scope(decl);
        let earlier = own.or_else(|| {
            self.at_file_scope(decl).filter(|(entity, _)| entity.linkage != Linkage::None)
        });
        let inherits = attributes.storage == Storage::Extern
            || ty.is_function() && attributes.storage != Storage::Static;
        let linkage = match earlier {
            Some((earlier, _)) if inherits && earlier.linkage != Linkage::None => earlier.linkage,
            _ if attributes.storage == Storage::Static => Linkage::Internal,
            _ => Linkage::External,
        };
        let mut entity = Entity {
            linkage,
            is_defined: defines,
            never_returns: attributes.never_returns,
            is_only_inline: attributes.is_inline
                && attributes.storage == Storage::Unspecified
                && earlier.is_none_or(|(earlier, _)| earlier.is_only_inline),
            ..Entity::new(ty, Role::Static)
        };
        if let Some((earlier, site)) = earlier {
            let composite = earlier.ty.composite(ty);
            let are_known = !ty.is_unknown() && !earlier.ty.is_unknown();
            let rule = match earlier.role {
                Role::Typedef | Role::Enumerator(_) => Some(Rule::DifferentKind),
                _ if are_known && earlier.ty.is_function() != ty.is_function() => {
                    Some(Rule::DifferentKind)
                }
                _ if earlier.linkage == Linkage::None => Some(Rule::Redeclared),
                _ if composite.is_none() => Some(Rule::ConflictingTypes),
                _ if earlier.linkage != linkage => Some(Rule::ConflictingLinkage),
                _ => (earlier.is_defined && defines).then_some(Rule::Redefinition),
            };
            if let Some(rule) = rule {
                self.report(Violation::new(rule, decl).with(ty).with(earlier.ty).after(site));
            }
            // Uses of a name whose declarations disagree are checked against neither.
            entity.ty =
                composite.filter(|_| rule != Some(Rule::DifferentKind)).unwrap_or(Type::UNKNOWN);
            entity.is_defined |= earlier.is_defined;
            entity.never_returns |= earlier.never_returns;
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
}
