//! C23 6.7.3.3: the values of enumerators, and the integer type that holds them.

use std::sync::Arc;

use sema_syntax::c::Feature;
use sema_target::AttributeKind;

use super::{Checker, Entity, Record, Role, Rule, Violation};
use crate::{Decl, DeclId, DeclKind, IntKind, List, Tag, Type, TypeRef, TypeRefId};

impl Checker<'_> {
    /// Declares the enumerators, and returns the underlying type.
    pub(super) fn enumeration(
        &mut self,
        id: DeclId,
        tag: &Tag,
        enumerators: List<Decl>,
        written: Option<TypeRefId>,
    ) -> IntKind {
        let asked = written.and_then(|written| self.underlying_type(written));
        let is_resized =
            written.is_some_and(|it| matches!(self.body.type_refs[it], TypeRef::Resized { .. }));
        let fixed = asked.filter(|_| !is_resized);
        let (mut next, mut least, mut greatest) = (Some(0), 0, 0);
        for enumerator in self.body.list(enumerators) {
            let DeclKind::Enumerator { value: given } = self.body.decls[enumerator].kind else {
                continue;
            };
            let value = given.map_or(next, |expr| self.integer_constant(expr));
            let (known, role) = (value.unwrap_or(0), Role::Enumerator(value.map(|it| it as i64)));
            let ty = match fixed {
                Some(kind) => {
                    if !kind.holds(known) {
                        self.report(
                            Violation::new(Rule::EnumeratorOutsideType, enumerator)
                                .with(Type::integer(kind)),
                        );
                    }
                    Type::tagged(tag.clone(), kind)
                }
                None if IntKind::Int.holds(known) => Type::INT,
                None => {
                    self.forbid(Rule::EnumeratorTooLarge, enumerator);
                    Type::integer(self.smallest_holding(known, known, IntKind::Int.size()))
                }
            };
            self.declare(enumerator, Entity::new(ty, role));
            self.findings.enumerators.extend(value.map(|value| (enumerator, value)));
            (least, greatest, next) =
                (least.min(known), greatest.max(known), value.map(|it| it.wrapping_add(1)));
        }
        self.attributes(id, Type::UNKNOWN);
        fixed.unwrap_or_else(|| {
            let is_short =
                self.target.has_short_enums || self.body.has_attribute(id, AttributeKind::Packed);
            let size = asked.map_or(if is_short { 1 } else { IntKind::Int.size() }, IntKind::size);
            let kind = self.smallest_holding(least, greatest, size);
            if !IntKind::Int.holds(least) || !IntKind::Int.holds(greatest) {
                self.widen(enumerators, Type::tagged(tag.clone(), kind));
            }
            kind
        })
    }

    /// Lists the enumerators of `ty`, for the switches over it.
    pub(super) fn list_enumerators(&mut self, ty: Type, enumerators: List<Decl>) {
        let listed =
            self.body.list(enumerators).filter_map(|decl| match self.entities[decl]?.role {
                Role::Enumerator(value) => Some((self.body.name_of(decl).into(), value?)),
                _ => None,
            });
        let record = Arc::new(Record::of_enumerators(listed.collect()));
        self.records.insert(ty, Some(Arc::clone(&record)));
        self.findings.enumerations.push((ty, record));
    }

    fn underlying_type(&mut self, written: TypeRefId) -> Option<IntKind> {
        let ty = self.type_of(written);
        let kind = ty.as_integer().filter(|kind| !kind.is_bit_precise() && ty.tag().is_none());
        if kind.is_none() && !ty.is_unknown() {
            self.forbid_type(Rule::BadUnderlyingType, written, ty);
        }
        kind
    }

    /// It is unsigned if it can be.
    fn smallest_holding(&self, least: i128, greatest: i128, size: u64) -> IntKind {
        let sizes = [1, 2, 4, 8].into_iter().filter(|&candidate| candidate >= size);
        let signed: Vec<_> = sizes.filter_map(|size| IntKind::of_size(size, self.target)).collect();
        let mut kinds = signed.iter().map(|kind| kind.with_sign(least < 0));
        let fitting = kinds.find(|kind| kind.holds(least) && kind.holds(greatest));
        fitting.or(signed.last().copied()).unwrap_or(IntKind::Int128)
    }

    /// After the `}`, an enumerator that is no `int` has the type of its enumeration. Since C23, and
    /// for newer compilers, all then have it.
    fn widen(&mut self, enumerators: List<Decl>, ty: Type) {
        let widens_all =
            self.mode.has(Feature::LargeEnumerator) || self.mode.compiler.is_at_least(13, u8::MAX);
        for enumerator in self.body.list(enumerators) {
            if let Some(entity) =
                self.entities[enumerator].filter(|it| widens_all || it.ty != Type::INT)
            {
                self.bind(enumerator, Entity { ty, ..entity });
            }
        }
    }
}
