//! How a type is made of others. This is the key that it is interned by.

use super::handle::Class;
use super::held::intern;
use super::{IntKind, Prototype, Qualifiers, Tag, Type, TypeKind};
use crate::Name;

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Form {
    Pointer(Type),
    Array {
        element: Type,
        length: Option<u64>,
        is_variable: bool,
    },
    Function {
        result: Type,
        parameters: Option<Box<[Type]>>,
        prototype: Prototype,
    },
    Record(Tag),
    Enum(Tag, IntKind),
    Qualified(Type, Qualifiers),
    /// A typedef can ask for another alignment.
    Named {
        name: Name,
        meaning: Type,
        alignment: Option<u64>,
    },
}

impl Form {
    pub(super) fn class(&self) -> Class {
        match *self {
            Form::Pointer(_) => Class::Pointer,
            Form::Array { length, is_variable, .. } => {
                Class::Array { has_length: length.is_some(), is_variable }
            }
            Form::Function { prototype, .. } => Class::Function(prototype),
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

    /// What its [`TypeKind`] has beyond its class.
    pub(super) fn inner_and_length(&self) -> (Type, Option<u64>) {
        match (self, self.wrapped().map(Type::kind)) {
            (&Form::Array { element, length, .. }, _)
            | (_, Some(TypeKind::Array { element, length, .. })) => (element, length),
            (_, Some(TypeKind::Pointer(inner) | TypeKind::Function { result: inner, .. })) => {
                (inner, None)
            }
            _ => (self.first_part().unwrap_or(Type::UNKNOWN), None),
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

    pub(super) fn own_alignment(&self) -> Option<u64> {
        match *self {
            Form::Named { alignment, .. } => alignment,
            _ => self.wrapped()?.own_alignment(),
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
            Form::Record(_) | Form::Enum(..) => return None,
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
