//! C99 6.7.2.1: the members of structures and unions, and where each lies.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::layout::{LARGEST_OBJECT, LayoutError};
use super::{Checker, Layout, Rule, Violation};
use crate::facts::Aspect;
use crate::{
    Attributes, Decl, DeclId, DeclKind, ExprId, List, Name, Qualifiers, Stmt, TagKeyword, Type,
};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// Without the bit-fields that have no name.
    pub members: Vec<Member>,
    /// `None` after an error in a member.
    pub layout: Option<Layout>,
    /// The index of the member that has each name, or of the anonymous member that has it inside.
    pub(super) indexes: FxHashMap<Name, usize>,
    pub(super) has_constant_member: bool,
    pub(super) has_flexible_member: bool,
    /// GNU: a parameter of this union takes the type of any member.
    pub(super) is_transparent: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// Empty for an anonymous structure or union.
    pub name: Name,
    pub ty: Type,
    pub bit_offset: u64,
    /// Of a bit-field.
    pub width: Option<u32>,
}

impl Record {
    /// The aspects in which it is not the same as `other`.
    pub(crate) fn differences<'a>(&'a self, other: &'a Record) -> impl Iterator<Item = Aspect<'a>> {
        let shape = |it: &Record| {
            (it.layout, it.has_constant_member, it.has_flexible_member, it.is_transparent)
        };
        let member = |record: &'a Record, name: &Name| {
            let Member { name, ty, width, .. } = &record.members[*record.indexes.get(name)?];
            Some((name, ty, width))
        };
        let names = self.indexes.keys().chain(other.indexes.keys());
        let members = names.filter(move |name| member(self, name) != member(other, name));
        (members.map(|name| Aspect::Member(name)))
            .chain((shape(self) != shape(other)).then_some(Aspect::Shape))
            .chain((self != other).then_some(Aspect::Contents))
    }
}

/// Hands out the bits of one structure or union.
struct Placer {
    is_union: bool,
    attributes: Attributes,
    end: u128,
    alignment: u64,
    is_known: bool,
}

impl Placer {
    /// Returns the offset in bits.
    fn place(
        &mut self,
        layout: Layout,
        member: Decl,
        asked: Option<u64>,
        width: Option<u32>,
    ) -> u64 {
        let is_packed = self.attributes.is_packed || member.attributes.is_packed;
        let limit = Some(u64::from(self.attributes.packing)).filter(|&bytes| bytes > 0);
        let limited = |bytes: u64| bytes.min(limit.unwrap_or(u64::MAX));
        // For a bit-field, `#pragma pack` overrides the attribute.
        let is_tight = is_packed && (width.is_none() || limit.is_none());
        let alignment =
            limited(if is_tight { 1 } else { layout.alignment }.max(asked.unwrap_or(1)));
        let (free, bits) =
            (if self.is_union { 0 } else { self.end }, |bytes: u64| 8 * u128::from(bytes));
        let start = match width.map(u128::from) {
            Some(0) => free.next_multiple_of(bits(layout.alignment)),
            // A bit-field moves on only if it would straddle two units of its type.
            Some(width) => {
                let free = free.next_multiple_of(asked.map_or(1, |bytes| bits(limited(bytes))));
                let stays = is_packed
                    || limit.is_some()
                    || free % bits(layout.alignment) + width <= bits(layout.size);
                if stays { free } else { free.next_multiple_of(bits(layout.alignment)) }
            }
            None => free.next_multiple_of(bits(alignment)),
        };
        self.end = self.end.max(start + width.map_or(bits(layout.size), u128::from));
        if member.name.is_some() || width.is_none() {
            self.alignment = self.alignment.max(alignment);
        }
        start as u64
    }
}

impl Checker<'_> {
    pub(super) fn define_record(&mut self, id: DeclId, ty: Type, statements: List<Stmt>) {
        self.open_records.push(ty);
        let mut members = Vec::new();
        for stmt in self.body.list(statements) {
            match self.body.stmts[stmt] {
                Stmt::Declare { base, decls } => {
                    base.into_iter().for_each(|base| _ = self.type_of(base));
                    for member in self.body.list(decls) {
                        self.result.declared[member] = self.written_type(member);
                        members.push((member, self.bit_width(member)));
                    }
                }
                _ => self.statement(stmt),
            }
        }
        self.open_records.pop();
        let record = Arc::new(self.lay_out(id, ty, &members));
        self.records.insert(ty, Some(Arc::clone(&record)));
        self.findings.records.push((ty, id, record));
    }

    fn lay_out(&mut self, id: DeclId, ty: Type, members: &[(DeclId, Option<u32>)]) -> Record {
        let (attributes, is_union) = (
            self.body.decls[id].attributes,
            ty.tag().is_some_and(|tag| tag.keyword == TagKeyword::Union),
        );
        let mut placer = Placer {
            is_union,
            attributes,
            end: 0,
            alignment: self.alignment(attributes).unwrap_or(1),
            is_known: true,
        };
        let mut record = Record { is_transparent: attributes.is_transparent, ..Record::default() };
        for (position, &(member, width)) in members.iter().enumerate() {
            let may_be_flexible =
                position + 1 == members.len() && !is_union && !record.members.is_empty();
            let layout = self.member_layout(member, may_be_flexible, is_union, &mut record);
            let (decl, ty) = (self.body.decls[member], self.result.declared[member]);
            placer.is_known &= layout.is_some();
            let bit_offset = layout.map_or(0, |layout| {
                placer.place(layout, decl, self.alignment(decl.attributes), width)
            });
            if decl.name.is_some() || decl.kind == (DeclKind::Member { width: None }) {
                self.add_member(
                    &mut record,
                    member,
                    Member { name: self.body.name_of(member).into(), ty, bit_offset, width },
                    members,
                );
            }
        }
        if record.members.is_empty() && !members.is_empty() {
            self.forbid(Rule::NoNamedMembers, id);
        }
        let size = placer.end.div_ceil(8).next_multiple_of(placer.alignment.into());
        if size > LARGEST_OBJECT.into() {
            self.forbid(Rule::TooLarge, id);
        } else if placer.is_known {
            record.layout = Some(Layout { size: size as u64, alignment: placer.alignment });
        }
        record
    }

    fn add_member(
        &mut self,
        record: &mut Record,
        id: DeclId,
        member: Member,
        all: &[(DeclId, Option<u32>)],
    ) {
        let aspect = if member.name.is_empty() { Aspect::Contents } else { Aspect::Shape };
        let inner = self.record(member.ty.innermost_element(), aspect);
        record.has_constant_member |=
            member.ty.innermost_element().qualifiers().contains(Qualifiers::CONST)
                || inner.as_ref().is_some_and(|inner| inner.has_constant_member);
        let names = match &inner {
            Some(inner) if member.name.is_empty() => inner.indexes.keys().collect(),
            _ => vec![&member.name],
        };
        let repeats = names.iter().filter(|&&name| {
            *record.indexes.entry(name.clone()).or_insert(record.members.len())
                != record.members.len()
        });
        if repeats.count() > 0 && member.ty.is_record() | !member.name.is_empty() {
            let first = all
                .iter()
                .map(|&(other, _)| other)
                .find(|&other| self.body.decls[other].name == self.body.decls[id].name);
            self.report(Violation {
                related: first.filter(|&first| first != id).map(Into::into),
                ..Violation::new(Rule::DuplicateMember, id)
            });
        }
        record.members.push(member);
    }

    /// `None` if the member's type is wrong, which it then loses.
    fn member_layout(
        &mut self,
        member: DeclId,
        may_be_flexible: bool,
        is_in_union: bool,
        record: &mut Record,
    ) -> Option<Layout> {
        let ty = self.result.declared[member];
        let is_in_function = self.function.is_some();
        if ty.is_variably_modified() && is_in_function {
            self.forbid(Rule::VariableMember, member);
        }
        let rule = match self.layout(ty) {
            _ if ty.is_variably_modified() && !is_in_function => Rule::MisplacedVariableLength,
            Ok(layout) => {
                if self.record(ty, Aspect::Shape).is_some_and(|inner| inner.has_flexible_member) {
                    record.has_flexible_member |= is_in_union;
                    if !is_in_union {
                        self.forbid(Rule::NestedFlexibleMember, member);
                    }
                }
                return Some(layout);
            }
            Err(LayoutError::Incomplete) if ty.is_array() && may_be_flexible => {
                record.has_flexible_member = true;
                return self.layout(ty.base()).ok().map(|element| Layout { size: 0, ..element });
            }
            Err(LayoutError::Incomplete) if ty.is_array() => Rule::MisplacedFlexibleMember,
            Err(LayoutError::Incomplete | LayoutError::Function) => Rule::BadMemberType,
            Err(_) => return None,
        };
        self.forbid_type(rule, member, ty);
        self.result.declared[member] = Type::UNKNOWN;
        None
    }

    fn bit_width(&mut self, member: DeclId) -> Option<u32> {
        let Decl { name, kind: DeclKind::Member { width: Some(expr) }, .. } =
            self.body.decls[member]
        else {
            return None;
        };
        let (ty, width) = (self.result.declared[member], self.integer_constant(expr));
        match (ty.as_integer(), width) {
            (None, _) if !ty.is_unknown() => self.forbid_type(Rule::BitFieldType, member, ty),
            (Some(kind), Some(width))
                if (i128::from(name.is_some())..=kind.bits().into()).contains(&width) =>
            {
                return Some(width as u32);
            }
            (Some(kind), Some(_)) => self.report(
                Violation::new(Rule::BitFieldWidth, expr).with(ty).with(i64::from(kind.bits())),
            ),
            _ => {}
        }
        self.result.declared[member] = Type::UNKNOWN;
        None
    }

    pub(super) fn alignment(&mut self, attributes: Attributes) -> Option<u64> {
        let expr = attributes.alignment?;
        let asked = u64::try_from(self.integer_constant(expr)?)
            .ok()
            .filter(|&it| it == 0 || it.is_power_of_two() && it <= 1 << 28);
        if asked.is_none() {
            self.forbid(Rule::BadAlignment, expr);
        }
        asked.filter(|&bytes| bytes > 0)
    }

    /// The member that `name` names in the record `ty`, after any anonymous ones on the way to it,
    /// each with its index. Empty after an error. Indexes and offsets may be used only if it `needs_place`.
    pub(super) fn member_path(
        &mut self,
        ty: Type,
        name: ExprId,
        needs_place: bool,
    ) -> Vec<(usize, Member)> {
        let text = self.body.as_name(name).map_or("", |name| &self.body.names[name]);
        let (mut path, mut owner) = (Vec::new(), ty);
        let aspect = if needs_place { Aspect::Contents } else { Aspect::Member(text) };
        while let Some(record) = self.record(owner, aspect) {
            let Some(&index) = record.indexes.get(text) else {
                // The message guesses among all the members.
                self.record(ty, Aspect::Contents);
                // A member that did not parse may be the one that is meant.
                if record.layout.is_some() {
                    self.forbid_type(Rule::NoSuchMember, name, ty);
                }
                return Vec::new();
            };
            let member = record.members[index].clone();
            path.push((index, member.clone()));
            if !member.name.is_empty() {
                self.findings.owners.push((name, owner.bare()));
                self.result.types.set(name, member.ty);
                return path;
            }
            owner = member.ty;
        }
        self.forbid_type(Rule::IncompleteValue, name, ty);
        Vec::new()
    }
}
