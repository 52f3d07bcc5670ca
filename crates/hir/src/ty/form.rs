//! How a type is made of others. This is the key that it is interned by.

use super::handle::Class;
use super::held::intern;
use super::{IntKind, Prototype, Qualifiers, Tag, Type};
use crate::Name;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Pointer(Type),
    Array { element: Type, length: Option<u64>, is_variable: bool },
    Function { result: Type, parameters: Option<Box<[Type]>>, prototype: Prototype },
    Record(Tag),
    Enum(Tag, IntKind),
    Qualified(Type, Qualifiers),
    Named { name: Name, meaning: Type, attributes: TypedefAttributes },
    BitInt(IntKind),
    Vector { element: Type, length: u64 },
}

/// What a typedef can add to its type, without making it another.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct TypedefAttributes {
    pub(crate) alignment: Option<u64>,
    pub(crate) is_transparent: bool,
}

impl Form {
    pub(super) fn class(&self) -> Class {
        match *self {
            Form::Pointer(_) => Class::Pointer,
            Form::Array { length, is_variable, .. } => {
                Class::Array { has_length: length.is_some(), is_variable }
            }
            Form::Function { prototype, .. } => Class::Function(prototype),
            Form::BitInt(kind) => Class::BitInt { is_signed: kind.is_signed() },
            Form::Vector { .. } => Class::Vector,
            Form::Record(_) => Class::Record,
            Form::Enum(_, kind) => Class::Enum(kind),
            Form::Qualified(inner, _) | Form::Named { meaning: inner, .. } => inner.class(),
        }
    }

    /// The type that this gives a name or qualifiers.
    pub(super) fn wrapped(&self) -> Option<Type> {
        match *self {
            Form::Qualified(inner, _) | Form::Named { meaning: inner, .. } => Some(inner),
            _ => None,
        }
    }

    /// The type that this wraps, points to, holds or returns.
    fn first_part(&self) -> Option<Type> {
        match *self {
            Form::Pointer(part)
            | Form::Array { element: part, .. }
            | Form::Vector { element: part, .. }
            | Form::Function { result: part, .. } => Some(part),
            _ => self.wrapped(),
        }
    }

    pub(super) fn parameters(&self) -> Option<&[Type]> {
        match self {
            Form::Function { parameters, .. } => parameters.as_deref(),
            _ => None,
        }
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Type> {
        self.first_part().into_iter().chain(self.parameters().unwrap_or_default().iter().copied())
    }

    /// What its [`TypeKind`](super::TypeKind) has beyond its class.
    pub(super) fn inner_and_length(&self) -> (Type, u64) {
        match *self {
            Form::Array { element, length, .. } => (element, length.unwrap_or(0)),
            Form::Vector { element, length } => (element, length),
            Form::BitInt(kind) => (Type::UNKNOWN, kind.bits().into()),
            _ if let Some(slot) = self.wrapped().and_then(Type::slot) => {
                (slot.inner(), slot.length())
            }
            _ => (self.first_part().unwrap_or(Type::UNKNOWN), 0),
        }
    }

    pub(super) fn qualifiers(&self) -> Qualifiers {
        match *self {
            Form::Qualified(inner, added) => inner.qualifiers() | added,
            _ => self.wrapped().map_or(Qualifiers::NONE, Type::qualifiers),
        }
    }

    /// `None` if it has no qualifiers.
    pub(super) fn unqualified(&self) -> Option<Type> {
        match *self {
            _ if self.qualifiers() == Qualifiers::NONE => None,
            Form::Qualified(inner, _) if inner.qualifiers() == Qualifiers::NONE => Some(inner),
            _ => self.wrapped().map(Type::bare),
        }
    }

    pub(super) fn typedef_attributes(&self) -> TypedefAttributes {
        match *self {
            Form::Named { attributes, .. } => attributes,
            _ => self
                .wrapped()
                .and_then(Type::form)
                .map(|it| it.typedef_attributes())
                .unwrap_or_default(),
        }
    }

    pub(super) fn is_variably_modified(&self) -> bool {
        matches!(self, Form::Array { is_variable: true, .. })
            || self.first_part().is_some_and(Type::is_variably_modified)
    }

    /// `None` if it has no typedef name in it.
    pub(super) fn without_names(&self) -> Option<Type> {
        Some(match *self {
            Form::Named { meaning, .. } => meaning.canonical(),
            _ if self.parts().all(|part| part.canonical() == part) => return None,
            Form::Record(_) | Form::Enum(..) | Form::BitInt(_) => return None,
            Form::Vector { element, length } => Type::vector(element.canonical(), length),
            Form::Qualified(inner, added) => inner.canonical().qualified(added),
            Form::Pointer(pointee) => pointee.canonical().pointer(),
            Form::Array { element, length, is_variable } => {
                intern(Form::Array { element: element.canonical(), length, is_variable })
            }
            Form::Function { result, prototype, .. } => {
                let canonical = |types: &[Type]| types.iter().map(|ty| ty.canonical()).collect();
                let parameters = self.parameters().map(canonical);
                intern(Form::Function { result: result.canonical(), parameters, prototype })
            }
        })
    }
}
