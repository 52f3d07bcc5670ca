//! C99 6.7.2.1: the members of structures and unions, and where each lies.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use sema_target::AttributeKind::{GccStruct, MsStruct, Packed, TransparentUnion};
use sema_target::RecordLayout;
use smallvec::{SmallVec, smallvec};

use super::layout::LayoutError;
use super::placement::{Field, Placer};
use super::{Checker, Layout, Rule, Violation};
use crate::cells::CELL;
use crate::facts::Aspect;
use crate::{Decl, DeclId, DeclKind, ExprId, List, Name, Qualifiers, Stmt, TagKeyword, Type};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// Without the bit-fields that have no name.
    pub members: Vec<Member>,
    /// An enumeration has these, and nothing else.
    pub(super) enumerators: Box<[(Name, i64)]>,
    /// `None` after an error in a member.
    pub layout: Option<Layout>,
    /// The index of the member that has each name, or of the anonymous member that has it inside.
    pub(super) indexes: FxHashMap<Name, usize>,
    pub(super) has_constant_member: bool,
    pub(super) has_flexible_member: bool,
    /// A member without a name has a wrong type, so any name could have been meant to be in it.
    may_lack_members: bool,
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
    pub is_in_union: bool,
    /// After packing and attributes.
    pub(super) alignment: u64,
}

impl Record {
    pub(super) fn of_enumerators(enumerators: Box<[(Name, i64)]>) -> Record {
        Record { enumerators, ..Record::default() }
    }

    /// For a teaching dialect, where every member is whole cells. Of two with one name, the first counts.
    pub(crate) fn of_cells(members: impl Iterator<Item = (Name, Type, Option<Layout>)>) -> Record {
        let alignment = CELL.alignment;
        let (mut record, mut size) = (Record::default(), Some(0_u64));
        for (name, ty, layout) in members {
            record.indexes.entry(name.clone()).or_insert(record.members.len());
            let bit_offset = size.unwrap_or(0).saturating_mul(8);
            record.members.push(Member {
                name,
                ty,
                bit_offset,
                width: None,
                is_in_union: false,
                alignment,
            });
            size = size.zip(layout).map(|(before, own)| before.saturating_add(own.size));
        }
        Record { layout: size.map(|size| Layout { size, alignment }), ..record }
    }

    pub fn member(&self, name: &str) -> Option<&Member> {
        self.members.get(*self.indexes.get(name)?)
    }

    /// The aspects in which it is not the same as `other`.
    pub(crate) fn differences<'a>(&'a self, other: &'a Record) -> impl Iterator<Item = Aspect<'a>> {
        let shape = |it: &Record| {
            (
                it.layout,
                it.has_constant_member,
                it.has_flexible_member,
                it.is_transparent,
                it.may_lack_members,
            )
        };
        let member = |record: &'a Record, name: &Name| {
            let Member { name, ty, width, is_in_union, .. } =
                &record.members[*record.indexes.get(name)?];
            Some((name, ty, width, is_in_union))
        };
        let names = self.indexes.keys().chain(other.indexes.keys());
        let members = names.filter(move |name| member(self, name) != member(other, name));
        (members.map(|name| Aspect::Member(name)))
            .chain((shape(self) != shape(other)).then_some(Aspect::Shape))
            .chain((self != other).then_some(Aspect::Contents))
    }
}

impl Checker<'_> {
    pub(super) fn define_record(&mut self, id: DeclId, ty: Type, statements: List<Stmt>) {
        self.open_records.push(ty);
        let mut members = Vec::with_capacity(statements.len());
        for stmt in self.body.list(statements) {
            match self.body.stmts[stmt] {
                Stmt::Declare { base, decls } => {
                    base.into_iter().for_each(|base| _ = self.type_of(base));
                    for member in self.body.list(decls) {
                        let (decl, ty) = (self.body.decls[member], self.written_type(member));
                        self.result.declared[member] = ty;
                        // With `-fms-extensions`, only the type tells whether `T;` is a member.
                        let is_anonymous =
                            decl.name.is_none() && decl.kind == DeclKind::Member { width: None };
                        if is_anonymous && ty.is_scalar() && self.mode.has_ms_extensions {
                            self.forbid(Rule::DeclaresNothing, member);
                        } else {
                            members.push((member, self.bit_width(member)));
                        }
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
        let body = self.body;
        let has = |decl, kind| body.has_attribute(decl, kind);
        let is_union = ty.tag().is_some_and(|tag| tag.keyword == TagKeyword::Union);
        let rules = match self.target.record_layout {
            _ if has(id, MsStruct) => RecordLayout::Microsoft,
            RecordLayout::Microsoft if has(id, GccStruct) => RecordLayout::SystemV,
            usual => usual,
        };
        let packing = Some(body.decls[id].specifiers.packing.into()).filter(|&bytes| bytes > 0);
        let mut placer =
            Placer::new(rules, is_union, packing, self.attributes(id, ty).unwrap_or(1));
        let mut record = Record { is_transparent: has(id, TransparentUnion), ..Record::default() };
        record.members.reserve_exact(members.len());
        record.indexes.reserve(members.len());
        let mut is_known = true;
        for (position, &(member, width)) in members.iter().enumerate() {
            let is_last = position + 1 == members.len();
            let may_be_flexible = match self.mode.compiler.is_at_least(15, 19) {
                true => is_last || is_union,
                false => is_last && !is_union && !record.members.is_empty(),
            };
            let layout = self.member_layout(member, may_be_flexible, is_union, &mut record);
            let (decl, ty) = (body.decls[member], self.result.declared[member]);
            let (asked, is_named) = (self.attributes(member, ty), decl.name.is_some());
            let is_packed = has(id, Packed) || has(member, Packed);
            let field = layout.map(|layout| Field { layout, asked, width, is_named, is_packed });
            is_known &= field.is_some();
            let bit_offset = field.map_or(0, |field| placer.place(field));
            let alignment = field.map_or(1, |field| placer.alignment_of(field));
            if is_named || decl.kind == (DeclKind::Member { width: None }) {
                let name = body.name_of(member).into();
                self.add_member(
                    &mut record,
                    member,
                    Member { name, ty, bit_offset, width, is_in_union: is_union, alignment },
                    members,
                );
            }
        }
        if record.members.is_empty() && !members.is_empty() {
            self.forbid(Rule::NoNamedMembers, id);
        }
        let (size, alignment) = placer.finish();
        if size > self.largest_object().into() {
            self.forbid(Rule::TooLarge, id);
        } else if is_known {
            record.layout = Some(Layout { size: size as u64, alignment });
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
        record.may_lack_members |=
            member.name.is_empty() && inner.as_ref().is_none_or(|it| it.may_lack_members);
        let names: SmallVec<[_; 1]> = match &inner {
            Some(inner) if member.name.is_empty() => inner.indexes.keys().collect(),
            _ => smallvec![&member.name],
        };
        let repeats = names.into_iter().filter(|&name| {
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
                self.forbid(Rule::FlexibleMember, member);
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
            _ if ty.qualifiers().contains(Qualifiers::ATOMIC) => {
                self.forbid_type(Rule::MisplacedAtomic, member, ty)
            }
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

    /// Whether a parameter of this type takes that of any of its members.
    pub(super) fn is_transparent(&mut self, ty: Type) -> bool {
        let is_union = ty.tag().is_some_and(|tag| tag.keyword == TagKeyword::Union);
        is_union
            && (ty.is_transparent()
                || self.record(ty, Aspect::Shape).is_some_and(|it| it.is_transparent))
    }

    /// The member that `name` names in the record `ty`, after any anonymous ones on the way to it,
    /// each with its index. Empty after an error. Indexes and offsets may be used only if it `needs_place`.
    pub(super) fn member_path(
        &mut self,
        ty: Type,
        name: ExprId,
        needs_place: bool,
    ) -> SmallVec<[(usize, Member); 1]> {
        let text = self.body.as_name(name).map_or("", |name| &self.body.names[name]);
        let (mut path, mut owner) = (SmallVec::new(), ty);
        let aspect = if needs_place { Aspect::Contents } else { Aspect::Member(text) };
        while let Some(record) = self.record(owner, aspect) {
            let Some(&index) = record.indexes.get(text) else {
                // The message guesses among all the members.
                self.record(ty, Aspect::Contents);
                if !record.may_lack_members {
                    self.forbid_type(Rule::NoSuchMember, name, ty);
                }
                return SmallVec::new();
            };
            let member = &record.members[index];
            path.push((index, member.clone()));
            if !member.name.is_empty() {
                self.findings.owners.push((name, owner.bare()));
                self.result.types.set(name, member.ty);
                return path;
            }
            owner = member.ty;
        }
        self.forbid_type(Rule::IncompleteValue, name, ty);
        SmallVec::new()
    }
}
