//! The little that dataflow needs of a type.

use sema_hir::{IntKind, Type, TypeKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Integer {
        bits: u8,
        is_signed: bool,
    },
    /// `_Bool`: all but 0 converts to 1.
    Truth,
    /// Only whole constants are followed.
    Floating,
    Pointer,
    /// A structure, `void`, or a number of more than 64 bits.
    Other,
}

impl Scalar {
    pub(crate) const INT: Scalar = Scalar::Integer { bits: 32, is_signed: true };

    /// An array or a function is taken as the pointer that it decays to.
    #[inline]
    pub(crate) fn of(ty: Type) -> Scalar {
        if ty == Type::INT {
            return Scalar::INT;
        }
        match ty.as_integer() {
            Some(IntKind::Bool) => Scalar::Truth,
            Some(IntKind::Int) if ty.unqualified() == Type::boolean() => Scalar::Truth,
            Some(kind) if kind.bits() <= 64 => {
                Scalar::Integer { bits: kind.bits() as u8, is_signed: kind.is_signed() }
            }
            _ if ty.is_array() || ty.is_function() || ty.is_scalar() && !ty.is_arithmetic() => {
                Scalar::Pointer
            }
            _ if matches!(ty.kind(), TypeKind::Floating(_)) => Scalar::Floating,
            _ => Scalar::Other,
        }
    }

    pub(crate) fn is_integer(self) -> bool {
        matches!(self, Scalar::Integer { .. } | Scalar::Truth)
    }

    pub(crate) fn is_signed(self) -> bool {
        matches!(self, Scalar::Integer { is_signed: true, .. })
    }

    pub(crate) fn bits(self) -> u8 {
        match self {
            Scalar::Integer { bits, .. } => bits,
            Scalar::Truth => 1,
            _ => 64,
        }
    }

    /// The least and the greatest value.
    #[inline]
    pub(crate) fn limits(self) -> (i128, i128) {
        let greatest = u64::MAX >> (64 - self.bits().max(1));
        match self {
            Scalar::Integer { is_signed: false, .. } | Scalar::Truth => (0, greatest.into()),
            _ => (-i128::from(greatest >> 1) - 1, (greatest >> 1).into()),
        }
    }

    /// `value` converted to this type.
    pub(crate) fn wrap(self, value: i128) -> i128 {
        let (least, greatest) = self.limits();
        match self {
            Scalar::Truth => (value != 0).into(),
            _ => (value.wrapping_sub(least) & (greatest - least)) + least,
        }
    }
}
