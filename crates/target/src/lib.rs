//! The machines and compilers that C is checked for, as data. Internal to sema: `sema-ide` is the
//! stable library.
//!
//! A [`Target`] holds the few facts that sizes, layouts and predefined macros all follow from. On
//! every one, `short`, `int` and `long long` have 16, 32 and 64 bits.

mod attribute;
mod builtin;
mod compiler;
mod descriptions;
mod flag_macros;
mod library;
mod macros;
mod selection;

pub use attribute::AttributeKind;
pub use builtin::Builtin;
pub use compiler::{Compiler, defined_value};
pub use flag_macros::{macros_for_flag, x86_extension_macros};
pub use library::{Amount, Argument, FormatStyle, LibraryFunction, Outcome};

/// Sizes and alignments are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub name: &'static str,
    pub architecture: Architecture,
    pub system: System,
    pub is_char_signed: bool,
    pub long_size: u64,
    pub pointer_size: u64,
    /// Of `size_t`, `ptrdiff_t` and `intptr_t`.
    pub size_rank: Rank,
    pub int32_rank: Rank,
    pub int64_rank: Rank,
    pub wchar: Integer,
    pub wint: Integer,
    pub long_double: FloatFormat,
    pub long_double_size: u64,
    pub has_int128: bool,
    /// An enumeration is as small as its values allow.
    pub has_short_enums: bool,
    /// No scalar of less than 16 bytes needs more.
    pub scalar_alignment: u64,
    /// What `__attribute__((aligned))` gives. No scalar needs more.
    pub biggest_alignment: u64,
    /// No vector needs more.
    pub vector_alignment: u64,
    pub record_layout: RecordLayout,
    /// What `#pragma pack` starts from.
    pub packing: Option<u64>,
    /// Searched in order, after the built-in headers.
    pub system_paths: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    X86,
    X86_64,
    Arm,
    Aarch64,
    Riscv32,
    Riscv64,
    /// Known only by what its compiler has told.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    Macos,
    Windows,
    /// Bare metal.
    None,
}

/// The ABIs differ only in how they place bit-fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordLayout {
    SystemV,
    /// As System V, but a bit-field without a name also aligns its record.
    Aapcs,
    /// Bit-fields share a unit only if their types have the same size.
    Microsoft,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    Char,
    Short,
    Int,
    Long,
    LongLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    pub rank: Rank,
    pub is_signed: bool,
}

/// C11 5.2.4.2.2: a binary floating type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatFormat {
    pub mantissa_digits: u32,
    pub max_exponent: i32,
}

impl Rank {
    pub const fn signed(self) -> Integer {
        Integer { rank: self, is_signed: true }
    }

    pub const fn unsigned(self) -> Integer {
        Integer { rank: self, is_signed: false }
    }
}

impl FloatFormat {
    const HALF: FloatFormat = FloatFormat { mantissa_digits: 11, max_exponent: 16 };
    const SINGLE: FloatFormat = FloatFormat { mantissa_digits: 24, max_exponent: 128 };
    const DOUBLE: FloatFormat = FloatFormat { mantissa_digits: 53, max_exponent: 1024 };
    const X87: FloatFormat = FloatFormat { mantissa_digits: 64, max_exponent: 16384 };
    const QUAD: FloatFormat = FloatFormat { mantissa_digits: 113, max_exponent: 16384 };
}

impl Target {
    pub fn size_of(&self, rank: Rank) -> u64 {
        match rank {
            Rank::Char => 1,
            Rank::Short => 2,
            Rank::Int => 4,
            Rank::Long => self.long_size,
            Rank::LongLong => 8,
        }
    }

    /// Of an integer, a pointer or a real floating type, as a member of a structure.
    pub fn alignment_of_scalar(&self, size: u64) -> u64 {
        size.min(if size < 16 { self.scalar_alignment } else { self.biggest_alignment })
    }

    /// Of `intmax_t`.
    pub fn widest_rank(&self) -> Rank {
        if self.long_size == 8 { Rank::Long } else { Rank::LongLong }
    }

    /// `_Float64x` is `long double`, unless that is too narrow.
    pub fn float64x_size(&self) -> u64 {
        if self.long_double_size > 8 { self.long_double_size } else { 16 }
    }

    pub fn is_x86(&self) -> bool {
        matches!(self.architecture, Architecture::X86 | Architecture::X86_64)
    }
}
