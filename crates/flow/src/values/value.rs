//! What can be known of one value.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::bounds::Bounds;
use super::history::CauseId;
use super::locations::Location;
use crate::scalar::Scalar;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Unknown,
    /// Without `is_certain`, only on some of the state's paths.
    Unset {
        cause: CauseId,
        is_certain: bool,
    },
    Number(Number),
    Pointer(Pointer),
    /// `identity` is that of the pointer which a test has found to be null.
    Null {
        identity: Symbol,
        cause: CauseId,
    },
    /// In an array of rows: null, or the start of so many bytes.
    Row(u64),
    Status(Status),
}

/// Names a value that is not known, so that its copies can be recognised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub(super) struct Symbol(u64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Number {
    pub(super) bounds: Bounds,
    pub(super) term: Term,
    pub(super) cause: CauseId,
    /// It follows from a macro, another function or a merge, so a test of it is no mistake.
    pub(super) is_incidental: bool,
}

/// `scale * symbol + offset`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub(super) symbol: Symbol,
    pub(super) offset: i32,
    pub(super) scale: i16,
    /// Otherwise it holds only if nothing has wrapped around.
    pub(super) is_exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pointer {
    /// In bytes, from the start of the region.
    pub(super) offset: Bounds,
    /// Of the whole object.
    pub(super) identity: Symbol,
    /// None for the whole of an object that has no name.
    pub(super) region: Option<Location>,
    pub(super) cause: CauseId,
    pub(super) may_be_null: bool,
    /// It is somewhere in the region, whatever `offset` says.
    pub(super) is_vague: bool,
}

/// Of a whole object. One without a status is alive, and anybody may have its address.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Status {
    pub(super) life: Life,
    pub(super) size: Option<Size>,
    pub(super) cause: CauseId,
    pub(super) is_stream: bool,
    /// Nothing has looked at whether its allocation failed.
    pub(super) is_unchecked: bool,
    /// It was owned until its address was stored in one exposed place, where nobody has read it since.
    pub(super) has_one_holder: bool,
    /// After a `realloc`: it is freed unless this pointer is null.
    pub(super) successor: Symbol,
    /// It is what `realloc` gives for a block that was owned.
    pub(super) has_predecessor: bool,
    pub(super) rows: Rows,
}

/// The blocks that are stored in an array at subscripts which are not known. Where paths meet, the
/// later variant holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rows {
    None,
    /// Only the array points to them. With their allocation.
    Owned(CauseId),
    Shared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Life {
    /// On the stack, and only this function has its address.
    Private,
    /// Allocated, and only this function can release it.
    Owned,
    Shared,
    Freed,
    /// Its block is over.
    Ended,
}

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Size {
    Fixed(u64),
    Varying(Term),
}

impl Symbol {
    pub(super) const NONE: Symbol = Symbol(0);

    /// Epoch 0 has the addresses of variables.
    pub(super) fn of(number: u32, epoch: u32) -> Symbol {
        Symbol(u64::from(epoch) << 32 | u64::from(number) | 1 << 62)
    }

    /// The same for the same `parts`.
    pub(super) fn derived(parts: impl Hash) -> Symbol {
        Symbol(FxBuildHasher.hash_one(parts) | 1 << 63)
    }
}

impl Term {
    pub(super) const NONE: Term =
        Term { symbol: Symbol::NONE, offset: 0, scale: 0, is_exact: false };

    pub(super) fn of(symbol: Symbol) -> Term {
        Term { symbol, offset: 0, scale: 1, is_exact: true }
    }

    pub(super) fn is_some(self) -> bool {
        self.symbol != Symbol::NONE
    }

    pub(super) fn plus(self, added: i128) -> Option<Term> {
        let offset = i32::try_from(added).ok()?.checked_add(self.offset)?;
        self.is_some().then_some(Term { offset, ..self })
    }

    pub(super) fn times(self, factor: i128) -> Option<Term> {
        let factor = i16::try_from(factor).ok().filter(|&it| it > 0 && self.is_some())?;
        let (scale, offset) =
            (self.scale.checked_mul(factor)?, self.offset.checked_mul(factor.into())?);
        Some(Term { scale, offset, ..self })
    }

    /// `self - other`, if that is constant.
    pub(super) fn minus(self, other: Term) -> Option<i128> {
        let is_alike = self.is_some() && self.symbol == other.symbol && self.scale == other.scale;
        is_alike.then(|| i128::from(self.offset) - i128::from(other.offset))
    }
}

impl Number {
    #[inline]
    pub(super) fn within(bounds: Bounds) -> Number {
        Number { bounds, term: Term::NONE, cause: CauseId::NONE, is_incidental: false }
    }

    #[inline]
    pub(super) fn exactly(value: i128) -> Number {
        Number::within(Bounds::exactly(value))
    }

    #[inline]
    pub(super) fn any(scalar: Scalar) -> Number {
        Number::within(Bounds::of(scalar))
    }

    pub(super) fn plus(self, added: i128) -> Number {
        let term = self.term.plus(added).unwrap_or(Term::NONE);
        Number { bounds: self.bounds.shifted(added), term, ..self }
    }

    #[inline]
    pub(super) fn constant(self) -> Option<i128> {
        self.bounds.constant()
    }

    /// Whether the program itself says what it is, and not just its type or a test in a macro.
    pub(super) fn is_telling(self) -> bool {
        self.cause != CauseId::NONE || !self.term.is_some() && self.constant().is_some()
    }

    /// The same for two numbers only if they are equal.
    pub(super) fn key(self) -> Option<Symbol> {
        match self.constant() {
            Some(value) => Some(Symbol::derived(value)),
            None => self.term.is_some().then(|| Symbol::derived(self.term)),
        }
    }

    pub(super) fn size(self) -> Option<Size> {
        match self.constant() {
            Some(bytes) => u64::try_from(bytes).ok().map(Size::Fixed),
            None => self.term.is_some().then_some(Size::Varying(self.term)),
        }
    }
}

impl Pointer {
    pub(super) fn to(identity: Symbol, region: Option<Location>, may_be_null: bool) -> Pointer {
        let offset = Bounds::exactly(0);
        Pointer { offset, identity, region, cause: CauseId::NONE, may_be_null, is_vague: false }
    }

    pub(super) fn is_at_start(self) -> bool {
        !self.is_vague && self.offset.constant() == Some(0)
    }
}

impl Status {
    pub(super) fn new(life: Life, cause: CauseId) -> Status {
        Status {
            life,
            size: None,
            cause,
            is_stream: false,
            is_unchecked: false,
            has_one_holder: false,
            successor: Symbol::NONE,
            has_predecessor: false,
            rows: Rows::None,
        }
    }
}

impl Value {
    pub(super) const NULL: Value = Value::Null { identity: Symbol::NONE, cause: CauseId::NONE };

    #[inline]
    pub(super) fn as_number(self, scalar: Scalar) -> Number {
        if let Value::Number(number) = self { number } else { Number::any(scalar) }
    }

    /// Of a number, or of a pointer's offset.
    #[inline]
    pub(super) fn bounds_mut(&mut self) -> Option<&mut Bounds> {
        match self {
            Value::Number(number) => Some(&mut number.bounds),
            Value::Pointer(pointer) if !pointer.is_vague => Some(&mut pointer.offset),
            _ => None,
        }
    }

    pub(super) fn bounds(mut self) -> Option<Bounds> {
        self.bounds_mut().copied()
    }

    pub(super) fn cause_mut(&mut self) -> Option<&mut CauseId> {
        match self {
            Value::Unset { cause, .. }
            | Value::Null { cause, .. }
            | Value::Number(Number { cause, .. })
            | Value::Pointer(Pointer { cause, .. })
            | Value::Status(Status { cause, .. }) => Some(cause),
            Value::Unknown | Value::Row(_) => None,
        }
    }

    pub(super) fn cause(mut self) -> CauseId {
        self.cause_mut().map_or(CauseId::NONE, |cause| *cause)
    }

    pub(super) fn caused_by(mut self, cause: CauseId) -> Value {
        self.cause_mut().into_iter().for_each(|own| *own = cause);
        self
    }

    #[inline]
    pub(super) fn symbol(&self) -> Option<Symbol> {
        match self {
            Value::Number(number) => Some(number.term.symbol),
            Value::Pointer(pointer) => Some(pointer.identity),
            _ => None,
        }
    }

    pub(super) fn points_to(&self, identity: Symbol) -> bool {
        matches!(self, Value::Pointer(pointer) if pointer.identity == identity)
    }
}
