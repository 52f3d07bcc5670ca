//! C99 6.2.7: compatible and composite types. The unknown type is compatible with all.

use rustc_hash::FxHashMap;
use sema_syntax::limits::descend;

use super::{Prototype, Type, TypeKind, holding};

/// The composites of function types so far. Through typedefs, a pair can recur exponentially often.
#[derive(Default)]
struct Known(FxHashMap<(Type, Type), Type>);

impl Type {
    pub fn is_compatible_with(self, other: Type) -> bool {
        self.canonical() == other.canonical() || holding(|| self.composite(other).is_some()).0
    }

    /// The same, whatever their outermost qualifiers.
    pub fn is_like(self, other: Type) -> bool {
        self == other || self.bare().is_compatible_with(other.bare())
    }

    /// A type with all that either tells, or `None` if they are not compatible.
    pub(crate) fn composite(self, other: Type) -> Option<Type> {
        self.merge(other, &mut Known::default())
    }

    fn merge(self, other: Type, merged: &mut Known) -> Option<Type> {
        if self.canonical() == other.canonical() {
            return Some(self);
        }
        if self.is_unknown() || other.is_unknown() {
            return Some(Type::UNKNOWN);
        }
        if self.qualifiers() != other.qualifiers() {
            return None;
        }
        let composite = descend(|| match (self.kind(), other.kind()) {
            (TypeKind::Enum(_), TypeKind::Enum(_)) => (self.tag() == other.tag()).then_some(self),
            (TypeKind::Enum(left), TypeKind::Integer(right))
            | (TypeKind::Integer(left), TypeKind::Enum(right)) => (left == right).then_some(self),
            (TypeKind::Pointer(left), TypeKind::Pointer(right)) => {
                Some(left.merge(right, merged)?.pointer())
            }
            (
                TypeKind::Array { element, length, is_variable },
                TypeKind::Array { element: their_element, length: theirs, is_variable: varies },
            ) => {
                let agrees = length.zip(theirs).is_none_or(|(length, theirs)| length == theirs);
                let (element, length) =
                    (element.merge(their_element, merged).filter(|_| agrees)?, length.or(theirs));
                Some(Type::any_array(element, length, length.is_none() && (is_variable || varies)))
            }
            (TypeKind::Vector { element, length }, TypeKind::Vector { length: theirs, .. }) => {
                (length == theirs && element.is_like(other.base())).then_some(self)
            }
            (TypeKind::Function { .. }, TypeKind::Function { .. }) => {
                let known = merged.0.get(&(self, other)).copied();
                let function = known.or_else(|| self.merge_functions(other, merged))?;
                merged.0.insert((self, other), function);
                Some(function)
            }
            _ => None,
        })?;
        Some(composite.qualified(self.qualifiers()))
    }

    /// C99 6.7.5.3p15
    fn merge_functions(self, other: Type, merged: &mut Known) -> Option<Type> {
        use Prototype::*;
        let parts = |ty: Type| match ty.kind() {
            TypeKind::Function { prototype, .. } => Some((prototype, ty.parameters()?)),
            _ => None,
        };
        let result = self.base().unqualified().merge(other.base().unqualified(), merged)?;
        let (Some(ours), Some(theirs)) = (parts(self), parts(other)) else {
            return Some(Type::UNKNOWN);
        };
        // As for gcc, what an old-style definition tells counts only for other declarations of its name.
        let ((prototype, known), (their_prototype, their_known)) = match (ours.0, theirs.0) {
            (Absent, _) | (OldStyle, Fixed | Variadic) => (theirs, ours),
            _ => (ours, theirs),
        };
        let is_promoted = |ty: &Type| ty.is_like(ty.promoted_as_argument());
        let parameters: Box<[Type]> = match (prototype, their_prototype) {
            (Absent | OldStyle, _) => Box::from(&*known),
            (Fixed, Absent | OldStyle) if known.iter().all(is_promoted) => Box::from(&*known),
            _ if known.len() != their_known.len() || prototype != their_prototype => return None,
            _ => (known.iter().zip(&*their_known))
                .map(|(&left, &right)| left.merge_parameters(right, merged))
                .collect::<Option<_>>()?,
        };
        Some(Type::any_function(result, Some(parameters), prototype))
    }

    /// A transparent union stands for its members, which are pointers wherever it is of use.
    fn merge_parameters(self, other: Type, merged: &mut Known) -> Option<Type> {
        let mut orders = [(self, other), (other, self)].into_iter();
        let member = orders.find(|(union, member)| union.is_transparent() && member.is_scalar());
        member
            .map(|(_, member)| member)
            .or_else(|| self.unqualified().merge(other.unqualified(), merged))
    }
}
