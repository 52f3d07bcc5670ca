//! C99 6.2.5 and 6.3.1: the arithmetic types, and the conversions between them.

use super::Type;
use super::handle::Class;

/// In order of rank, with each unsigned type after its signed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IntKind {
    Bool,
    Char,
    /// Plain `char`, on a target where it is unsigned.
    UnsignedPlainChar,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FloatKind {
    Float,
    Double,
    LongDouble,
}

use IntKind::*;

impl FloatKind {
    pub(super) const ALL: [FloatKind; 3] =
        [FloatKind::Float, FloatKind::Double, FloatKind::LongDouble];
}

impl IntKind {
    #[rustfmt::skip]
    pub(super) const ALL: [IntKind; 15] = [
        Bool, Char, UnsignedPlainChar, SignedChar, UnsignedChar, Short, UnsignedShort, Int,
        UnsignedInt, Long, UnsignedLong, LongLong, UnsignedLongLong, Int128, UnsignedInt128,
    ];

    pub fn size(self) -> u64 {
        match self {
            Bool | Char | UnsignedPlainChar | SignedChar | UnsignedChar => 1,
            Short | UnsignedShort => 2,
            Int | UnsignedInt => 4,
            Long | UnsignedLong | LongLong | UnsignedLongLong => 8,
            Int128 | UnsignedInt128 => 16,
        }
    }

    pub(crate) fn bits(self) -> u32 {
        if self == Bool { 1 } else { 8 * self.size() as u32 }
    }

    pub(crate) fn is_signed(self) -> bool {
        matches!(self, Char | SignedChar | Short | Int | Long | LongLong | Int128)
    }

    pub(crate) fn unsigned(self) -> IntKind {
        match self {
            Char | UnsignedPlainChar | SignedChar => UnsignedChar,
            Short => UnsignedShort,
            Int => UnsignedInt,
            Long => UnsignedLong,
            LongLong => UnsignedLongLong,
            Int128 => UnsignedInt128,
            _ => self,
        }
    }

    /// `value` converted to this type.
    pub(crate) fn wrap(self, value: i128) -> i128 {
        let unused = i128::BITS - self.bits();
        match self {
            Bool => (value != 0).into(),
            _ if self.is_signed() => value << unused >> unused,
            _ => ((value as u128) << unused >> unused) as i128,
        }
    }

    pub(crate) fn holds(self, value: i128) -> bool {
        self.wrap(value) == value
    }
}

impl Type {
    #[inline]
    pub fn as_integer(self) -> Option<IntKind> {
        match self.class() {
            Class::Integer(kind) | Class::Enum(kind) => Some(kind),
            _ => None,
        }
    }

    /// Real or complex.
    pub fn as_floating(self) -> Option<FloatKind> {
        match self.class() {
            Class::Floating(kind) | Class::Complex(kind) => Some(kind),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn is_integer(self) -> bool {
        self.as_integer().is_some()
    }

    pub(crate) fn is_complex(self) -> bool {
        matches!(self.class(), Class::Complex(_))
    }

    #[inline]
    pub(crate) fn is_arithmetic(self) -> bool {
        self.is_integer() || self.as_floating().is_some()
    }

    #[inline]
    pub(crate) fn is_scalar(self) -> bool {
        self.is_arithmetic() || matches!(self.class(), Class::Pointer)
    }

    /// C99 6.3.1.1p2
    pub(crate) fn promoted(self) -> Type {
        match self.class() {
            Class::Integer(kind) if kind < Int => Type::INT,
            Class::Enum(kind) => Type::integer(kind.max(Int)),
            _ => self,
        }
    }

    /// C99 6.5.2.2p6
    pub(crate) fn promoted_as_argument(self) -> Type {
        if self.bare() == Type::FLOAT {
            Type::floating(FloatKind::Double, false)
        } else {
            self.promoted()
        }
    }

    /// C99 6.3.1.8, the usual arithmetic conversions. A typedef name stays if it still fits.
    pub(crate) fn common(self, other: Type) -> Type {
        let (left, right) = (self.promoted(), other.promoted());
        let common = match (
            left.as_integer().zip(right.as_integer()),
            left.as_floating().max(right.as_floating()),
        ) {
            (Some((a, b)), _) if a.size() == b.size() && a.is_signed() != b.is_signed() => {
                Type::integer(a.max(b).unsigned())
            }
            (Some((a, b)), _) => Type::integer(a.max(b)),
            (None, Some(kind)) => Type::floating(kind, left.is_complex() || right.is_complex()),
            (None, None) => Type::UNKNOWN,
        };
        [left, right].into_iter().find(|ty| ty.bare() == common).unwrap_or(common)
    }
}
