//! What the checker passes from an expression to the one around it.

use super::folding::Value;
use crate::{IntKind, Type};

/// What is known of an expression.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub(super) ty: Type,
    /// For a place or a function, its address.
    pub(super) value: Value,
    /// It has only the operands that C99 6.6p6 allows an integer constant expression.
    pub(super) is_strict: bool,
    /// An lvalue.
    pub(super) is_lvalue: bool,
    pub(super) is_register: bool,
    /// Of a bit-field.
    pub(super) width: Option<u32>,
}

impl Operand {
    /// Fits wherever it stands.
    pub(super) const UNKNOWN: Operand =
        Operand { is_lvalue: true, ..Operand::constant(Type::UNKNOWN, Value::Opaque) };

    pub(super) const fn constant(ty: Type, value: Value) -> Operand {
        Operand { ty, value, is_strict: true, is_lvalue: false, is_register: false, width: None }
    }

    pub(super) fn computed(ty: Type, value: Value) -> Operand {
        if ty.is_unknown() {
            Operand::UNKNOWN
        } else {
            Operand { is_strict: false, ..Operand::constant(ty, value) }
        }
    }

    pub(super) fn varying(ty: Type) -> Operand {
        Operand::computed(ty, Value::Varying)
    }

    pub(super) fn place(ty: Type, address: Value) -> Operand {
        Operand { is_lvalue: !ty.is_function(), ..Operand::computed(ty, address) }
    }

    /// C99 6.3.2.3p3
    pub(super) fn is_null(self) -> bool {
        self.ty.is_null_pointer()
            || self.is_strict && matches!(self.value, Value::Integer(0) | Value::Address(Some(0)))
    }

    /// C99 6.3.1.1p2. A narrow bit-field is an `int`, whatever its own type.
    pub(super) fn promoted_type(self) -> Type {
        let is_narrow = self.width.is_some_and(|bits| bits < IntKind::Int.bits());
        if is_narrow && !self.ty.as_integer().is_some_and(IntKind::is_bit_precise) {
            Type::INT
        } else {
            self.ty.promoted()
        }
    }
}
