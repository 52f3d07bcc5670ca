//! C99 6.2.5 and 6.3.1: the arithmetic types, and the conversions between them.

use sema_target::{Integer, Rank, Target};

use self::IntKind::*;
use super::handle::Class;
use super::table::Slot;
use super::{FloatKind, Type};

macro_rules! integers {
    ($($(#[$doc:meta])* $kind:ident $name:literal $size:literal $is_signed:literal,)*) => {
        /// Each has one size on every target, so `char` and `long` come in two kinds.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum IntKind {
            $($(#[$doc])* $kind,)*
            /// With its width.
            BitInt(u16),
            UnsignedBitInt(u16),
        }

        enum Index {
            $($kind,)*
        }

        impl IntKind {
            /// Without those of `_BitInt`.
            pub(super) const ALL: &[IntKind] = &[$($kind,)*];

            pub(super) const fn index(self) -> u64 {
                match self {
                    $($kind => Index::$kind as u64,)*
                    BitInt(_) | UnsignedBitInt(_) => 0,
                }
            }

            /// That of a wide `_BitInt` is rounded up further by the target.
            pub fn size(self) -> u64 {
                match self {
                    $($kind => $size,)*
                    BitInt(width) | UnsignedBitInt(width) => width.div_ceil(8).into(),
                }
            }

            pub fn is_signed(self) -> bool {
                match self {
                    $($kind => $is_signed,)*
                    BitInt(_) => true,
                    UnsignedBitInt(_) => false,
                }
            }

            pub(super) fn name(self) -> String {
                match self {
                    $($kind => $name.to_owned(),)*
                    BitInt(width) => format!("_BitInt({width})"),
                    UnsignedBitInt(width) => format!("unsigned _BitInt({width})"),
                }
            }
        }
    };
}

// In order of rank, with each unsigned type after its signed one.
integers! {
    Bool "_Bool" 1 false,
    Char "char" 1 true,
    /// Plain `char`, on a target where it is unsigned.
    UnsignedPlainChar "char" 1 false,
    SignedChar "signed char" 1 true,
    UnsignedChar "unsigned char" 1 false,
    Short "short" 2 true,
    UnsignedShort "unsigned short" 2 false,
    Int "int" 4 true,
    UnsignedInt "unsigned int" 4 false,
    Long32 "long" 4 true,
    UnsignedLong32 "unsigned long" 4 false,
    Long64 "long" 8 true,
    UnsignedLong64 "unsigned long" 8 false,
    LongLong "long long" 8 true,
    UnsignedLongLong "unsigned long long" 8 false,
    Int128 "__int128" 16 true,
    UnsignedInt128 "unsigned __int128" 16 false,
}

impl IntKind {
    pub(crate) fn of(integer: Integer, target: &Target) -> IntKind {
        let signed = match integer.rank {
            Rank::Char => SignedChar,
            Rank::Short => Short,
            Rank::Int => Int,
            Rank::Long if target.long_size == 4 => Long32,
            Rank::Long => Long64,
            Rank::LongLong => LongLong,
        };
        signed.with_sign(integer.is_signed)
    }

    pub(crate) fn plain_char(target: &Target) -> IntKind {
        if target.is_char_signed { Char } else { UnsignedPlainChar }
    }

    /// The signed type of least rank that has `size` bytes.
    pub(crate) fn of_size(size: u64, target: &Target) -> Option<IntKind> {
        let long = IntKind::of(Rank::Long.signed(), target);
        [SignedChar, Short, Int, long, LongLong, Int128]
            .into_iter()
            .find(|kind| kind.size() == size)
    }

    pub fn bits(self) -> u32 {
        match self {
            Bool => 1,
            BitInt(width) | UnsignedBitInt(width) => width.into(),
            _ => 8 * self.size() as u32,
        }
    }

    pub(crate) fn is_bit_precise(self) -> bool {
        matches!(self, BitInt(_) | UnsignedBitInt(_))
    }

    /// C23 6.3.1.1p1: a `_BitInt` ranks below any other type of its width.
    fn rank(self) -> (u32, u64, bool) {
        (self.bits(), self.index(), !self.is_signed())
    }

    pub(crate) fn unsigned(self) -> IntKind {
        match self {
            Char | UnsignedPlainChar | SignedChar => UnsignedChar,
            Short => UnsignedShort,
            Int => UnsignedInt,
            Long32 => UnsignedLong32,
            Long64 => UnsignedLong64,
            LongLong => UnsignedLongLong,
            Int128 => UnsignedInt128,
            BitInt(width) => UnsignedBitInt(width),
            _ => self,
        }
    }

    /// For a kind that is signed.
    pub(crate) fn with_sign(self, is_signed: bool) -> IntKind {
        if is_signed { self } else { self.unsigned() }
    }

    /// `value` converted to this type.
    pub fn wrap(self, value: i128) -> i128 {
        let unused = i128::BITS.saturating_sub(self.bits());
        match self {
            Bool => (value != 0).into(),
            _ if self.is_signed() => value << unused >> unused,
            _ => ((value as u128) << unused >> unused) as i128,
        }
    }

    /// The least and the greatest value, of a kind that has at most 64 bits.
    pub fn limits(self) -> (i128, i128) {
        let count = 1_i128 << self.bits().min(64);
        if self.is_signed() { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
    }

    pub fn holds(self, value: i128) -> bool {
        self.wrap(value) == value
    }
}

impl Type {
    #[inline]
    pub fn as_integer(self) -> Option<IntKind> {
        match self.class() {
            Class::Integer(kind) | Class::Enum(kind) => Some(kind),
            Class::BitInt { is_signed } => Some(self.bit_int(is_signed)),
            _ => None,
        }
    }

    pub(super) fn bit_int(self, is_signed: bool) -> IntKind {
        BitInt(self.slot().map_or(0, Slot::length) as u16).with_sign(is_signed)
    }

    /// Real or complex.
    pub fn as_floating(self) -> Option<FloatKind> {
        match self.class() {
            Class::Floating(kind) | Class::Complex(kind) => Some(kind),
            _ => None,
        }
    }

    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self.class(), Class::Integer(_) | Class::Enum(_) | Class::BitInt { .. })
    }

    pub(crate) fn is_complex(self) -> bool {
        matches!(self.class(), Class::Complex(_))
    }

    #[inline]
    pub fn is_arithmetic(self) -> bool {
        self.is_integer() || self.as_floating().is_some()
    }

    #[inline]
    pub fn is_scalar(self) -> bool {
        self.is_arithmetic() || matches!(self.class(), Class::Pointer | Class::NullPointer)
    }

    /// C99 6.3.1.1p2
    pub(crate) fn promoted(self) -> Type {
        match self.class() {
            Class::Integer(kind) | Class::Enum(kind) if kind.size() < Int.size() => Type::INT,
            Class::Enum(kind) => Type::integer(kind),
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
            (Some((a, b)), _) => {
                let higher = std::cmp::max_by_key(a, b, |kind| kind.rank());
                let loses_sign = a.bits() == b.bits() && a.is_signed() != b.is_signed();
                Type::integer(if loses_sign { higher.unsigned() } else { higher })
            }
            (None, Some(kind)) => Type::floating(kind, left.is_complex() || right.is_complex()),
            (None, None) => Type::UNKNOWN,
        };
        [left, right].into_iter().find(|ty| ty.bare() == common).unwrap_or(common)
    }
}
