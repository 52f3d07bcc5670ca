//! C99 6.7.2 to 6.7.6: from a type as it is written to the type that it is.

use sema_syntax::limits::descend;

use super::folding::Value;
use super::layout::{LARGEST_OBJECT, LayoutError};
use super::{Checker, Entity, Role, Rule, Site, Violation};
use crate::facts::Aspect;
use crate::scope::Binding;
use crate::{
    ArrayLength, Decl, DeclId, DeclKind, ExprId, IntKind, List, Prototype, Qualifiers, Storage,
    Tag, TagKeyword, Type, TypeKind, TypeRef, TypeRefId,
};

impl Checker<'_> {
    /// A parameter without a type is an `int`.
    pub(super) fn written_type(&mut self, decl: DeclId) -> Type {
        self.body.decls[decl].written.map_or(Type::INT, |written| self.type_of(written))
    }

    pub(super) fn type_of(&mut self, id: TypeRefId) -> Type {
        let ty = self.types[id].unwrap_or_else(|| descend(|| self.work_out(id)));
        self.types[id] = Some(ty);
        ty
    }

    fn work_out(&mut self, id: TypeRefId) -> Type {
        match self.body.type_refs[id] {
            TypeRef::Known(ty) => ty,
            TypeRef::Named(name) => {
                let typedef = self.entity(name).filter(|entity| entity.role == Role::Typedef);
                self.result.types.set(name, typedef.map_or(Type::UNKNOWN, |entity| entity.ty));
                self.result.types[name]
            }
            TypeRef::Tagged { keyword, name } => self.tag_use(keyword, name),
            TypeRef::Defined(decl) => self.tag_declaration(decl),
            TypeRef::TypeOf(expr) => self.without_evaluating(|this| this.expression(expr)).ty,
            TypeRef::Pointer(pointee) => match self.type_of(pointee) {
                pointee if pointee.is_unknown() => pointee,
                pointee => pointee.pointer(),
            },
            TypeRef::Qualified { inner, qualifiers } => {
                let ty = self.type_of(inner);
                let points_to_object =
                    ty.innermost_element().pointee().is_some_and(|it| !it.is_function());
                if qualifiers.contains(Qualifiers::RESTRICT)
                    && !points_to_object
                    && !ty.is_unknown()
                {
                    self.forbid_type(Rule::MisplacedRestrict, id, ty);
                }
                ty.qualified(qualifiers)
            }
            TypeRef::Resized { inner, size } => {
                use IntKind::*;
                let signed = [SignedChar, Short, Int, Long, Int128]
                    .into_iter()
                    .find(|kind| kind.size() == size.into());
                let resized = signed
                    .zip(self.type_of(inner).as_integer())
                    .map(|(new, old)| if old.is_signed() { new } else { new.unsigned() });
                resized.map_or(Type::UNKNOWN, Type::integer)
            }
            TypeRef::Array { element, length, qualifiers, is_static } => {
                if is_static || qualifiers != Qualifiers::NONE {
                    self.forbid(Rule::MisplacedArrayQualifier, id);
                }
                self.array_type(id, element, length)
            }
            TypeRef::Function { .. } => self.function_type(id, false),
        }
    }

    /// C99 6.7.5.2
    fn array_type(&mut self, id: TypeRefId, element: TypeRefId, length: ArrayLength) -> Type {
        let element = self.type_of(element);
        let shape = match length {
            ArrayLength::Absent => Some((None, false)),
            ArrayLength::Unspecified => {
                if !self.is_in_prototype {
                    self.forbid(Rule::MisplacedStar, id);
                }
                Some((None, true)).filter(|_| self.is_in_prototype)
            }
            ArrayLength::Given(expr) => self.array_length(expr),
        };
        let size = match self.layout(element) {
            Err(LayoutError::Incomplete | LayoutError::Function) => {
                self.forbid_type(Rule::BadElementType, id, element);
                return Type::UNKNOWN;
            }
            layout => layout.map_or(0, |layout| layout.size),
        };
        if self.record(element, Aspect::Shape).is_some_and(|record| record.has_flexible_member) {
            self.forbid(Rule::NestedFlexibleMember, id);
        }
        match shape {
            Some((Some(length), _)) if size.saturating_mul(length) > LARGEST_OBJECT => {
                self.forbid(Rule::TooLarge, id)
            }
            Some((length, is_variable)) if !element.is_unknown() => {
                return Type::any_array(element, length, is_variable);
            }
            _ => {}
        }
        Type::UNKNOWN
    }

    /// The length, and whether it is variable. `None` after an error.
    fn array_length(&mut self, expr: ExprId) -> Option<(Option<u64>, bool)> {
        let length = match self.depth {
            0 => self.as_constant(|this| this.value(expr)),
            _ => self.value(expr),
        };
        match length.value {
            _ if length.ty.is_unknown() => return None,
            _ if !length.ty.is_integer() => self.forbid_type(Rule::NotAnInteger, expr, length.ty),
            Value::Integer(..0) => self.forbid(Rule::NegativeLength, expr),
            Value::Integer(value) => {
                if value == 0 {
                    self.forbid(Rule::ZeroLength, expr);
                } else if !length.is_strict && self.depth == 0 {
                    self.forbid(Rule::NotStrictlyConstant, expr);
                }
                return Some((Some(u64::try_from(value).unwrap_or(u64::MAX)), false));
            }
            Value::Opaque if length.is_strict => return None,
            _ => return Some((None, true)),
        }
        None
    }

    /// C99 6.7.5.3. The parameters of a definition are declared in the scope that is open.
    pub(super) fn function_type(&mut self, id: TypeRefId, is_definition: bool) -> Type {
        let TypeRef::Function { result, parameters, prototype, is_whole } = self.body.type_refs[id]
        else {
            return Type::UNKNOWN;
        };
        let mut result = self.type_of(result).unqualified();
        if result.is_array() || result.is_function() {
            self.forbid_type(Rule::BadResultType, id, result);
            result = Type::UNKNOWN;
        }
        let types = match is_definition {
            true => self.parameters(parameters, prototype),
            false => self.in_scope(true, |this| this.parameters(parameters, prototype)),
        };
        let parameters = Some(if prototype == Prototype::Absent { Box::default() } else { types })
            .filter(|_| is_whole);
        Type::any_function(result, parameters, prototype)
    }

    fn parameters(&mut self, list: List<Decl>, prototype: Prototype) -> Box<[Type]> {
        let mut types = Vec::with_capacity(list.len());
        for id in self.body.list(list) {
            let (decl, mut ty) = (self.body.decls[id], self.parameter_type(id));
            let is_plain = decl.attributes.storage == Storage::Unspecified
                && !decl.attributes.is_inline
                && ty.qualifiers() == Qualifiers::NONE;
            if ty.is_void()
                && decl.name.is_none()
                && list.len() == 1
                && is_plain
                && prototype == Prototype::Fixed
            {
                break;
            }
            if ty.is_void() {
                // C99 6.7.5.3p4 asks for complete types only in a definition.
                let is_allowed = self.is_in_prototype && decl.name.is_some();
                self.forbid(
                    if is_allowed { Rule::UselessVoidParameter } else { Rule::VoidParameter },
                    id,
                );
                ty = Type::UNKNOWN;
            }
            if !matches!(decl.attributes.storage, Storage::Unspecified | Storage::Register) {
                self.forbid(
                    Rule::MisplacedStorageClass,
                    decl.written.map_or(Site::Decl(id), |_| id.into()),
                );
            } else if decl.attributes.is_inline {
                self.forbid(Rule::MisplacedInline, id);
            }
            self.declare(
                id,
                Entity::new(
                    ty,
                    if decl.attributes.storage == Storage::Register {
                        Role::Register
                    } else {
                        Role::Automatic
                    },
                ),
            );
            types.push(ty);
        }
        types.into()
    }

    /// C99 6.7.5.3p7 and p8: an array or a function stands for a pointer.
    fn parameter_type(&mut self, parameter: DeclId) -> Type {
        let (ty, qualifiers) =
            match self.body.decls[parameter].written.map(|id| (id, self.body.type_refs[id])) {
                Some((id, TypeRef::Array { element, length, qualifiers, .. })) => {
                    (self.array_type(id, element, length), qualifiers)
                }
                _ => (self.written_type(parameter), Qualifiers::NONE),
            };
        match ty.kind() {
            TypeKind::Array { element, .. } => element.pointer().qualified(qualifiers),
            TypeKind::Function { .. } => ty.pointer(),
            _ => ty,
        }
    }

    /// C99 6.7.2.3p8 and p9: it means the tag that is in scope, or else declares one.
    fn tag_use(&mut self, keyword: TagKeyword, expr: ExprId) -> Type {
        let Some(reference) = self.body.as_reference(expr) else { return Type::UNKNOWN };
        let name = self.body.references[reference].name;
        let implicit = || self.implicit_tags.iter().rfind(|it| it.0 == name).map(|it| it.2);
        let known = match self.scopes.bindings[reference] {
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
        if keyword == TagKeyword::Enum && !known.is_some_and(|entity| entity.is_defined) {
            self.forbid(Rule::ForwardEnum, expr);
        }
        self.result.types.set(expr, ty);
        ty
    }

    /// C99 6.7.2.3p6 and p7: a definition, or `struct s;`.
    fn tag_declaration(&mut self, id: DeclId) -> Type {
        let decl = self.body.decls[id];
        let (keyword, defines) = match decl.kind {
            DeclKind::Record { keyword, members } => (keyword, members.is_some()),
            _ => (TagKeyword::Enum, true),
        };
        let implicit =
            || self.implicit_tags.iter().rfind(|it| Some(it.0) == decl.name && it.1 == self.depth);
        let mut earlier =
            self.in_same_scope(id).or_else(|| implicit().map(|it| (it.2, Site::Decl(id))));
        if let Some((entity, site)) = earlier {
            let is_other_kind = entity.ty.tag().is_some_and(|tag| tag.keyword != keyword);
            if is_other_kind || defines && entity.is_defined {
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
            DeclKind::Enum { enumerators } => {
                self.enumerators(enumerators, decl.attributes.is_packed)
            }
            _ => IntKind::Int,
        };
        let is_defined = defines || earlier.is_some_and(|(entity, _)| entity.is_defined);
        let entity = Entity { is_defined, ..Entity::new(Type::tagged(tag, underlying), Role::Tag) };
        self.bind(id, entity);
        if let DeclKind::Record { members: Some(members), .. } = decl.kind {
            self.define_record(id, entity.ty, members);
        }
        entity.ty
    }

    /// C99 6.7.2.2. Returns the integer type that gcc gives the enumeration.
    fn enumerators(&mut self, list: List<Decl>, is_packed: bool) -> IntKind {
        use IntKind::*;
        let (mut next, mut least, mut greatest) = (Some(0), 0, 0);
        for id in self.body.list(list) {
            let DeclKind::Enumerator { value: given } = self.body.decls[id].kind else { continue };
            let value = given.map_or(next, |expr| self.integer_constant(expr));
            let kind = [Int, UnsignedInt, Long]
                .into_iter()
                .find(|kind| value.is_none_or(|value| kind.holds(value)));
            if kind != Some(Int) {
                self.forbid(Rule::EnumeratorTooLarge, id);
            }
            self.declare(
                id,
                Entity::new(
                    Type::integer(kind.unwrap_or(UnsignedLong)),
                    Role::Enumerator(value.map(|it| it as i64)),
                ),
            );
            self.findings.enumerators.extend(value.map(|value| (id, value)));
            (least, greatest) = (least.min(value.unwrap_or(0)), greatest.max(value.unwrap_or(0)));
            next = value.map(|value| value.wrapping_add(1));
        }
        let sizes = [SignedChar, Short, Int, Long].into_iter().skip(if is_packed { 0 } else { 2 });
        let mut candidates = sizes.map(|kind| if least < 0 { kind } else { kind.unsigned() });
        candidates.find(|kind| kind.holds(least) && kind.holds(greatest)).unwrap_or(Long)
    }
}
