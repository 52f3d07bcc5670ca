//! C99 6.6: what is known of a value before the program runs.

use std::fmt;

use sema_target::Target;

use super::operand::Operand;
use super::{Checker, Rule};
use crate::{BinaryOp, ExprId, FloatKind, IntKind, Problem, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Varying,
    Integer(i128),
    Float(f64),
    /// Of something static, or else this number.
    Address(Option<i128>),
    /// Constant, but not worked out.
    Opaque,
}

/// The value of an arithmetic constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Integer(i64),
    Unsigned(u64),
    /// Its bits, so that a NaN equals itself.
    Float(u64),
}

impl Number {
    pub fn as_integer(self) -> Option<i128> {
        match self {
            Number::Integer(value) => Some(value.into()),
            Number::Unsigned(value) => Some(value.into()),
            Number::Float(_) => None,
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Number::Integer(value) => write!(f, "{value}"),
            Number::Unsigned(value) => write!(f, "{value}"),
            Number::Float(bits) => write!(f, "{:?}", f64::from_bits(bits)),
        }
    }
}

impl Value {
    pub(super) fn truth(self) -> Option<bool> {
        match self {
            Value::Integer(value) | Value::Address(Some(value)) => Some(value != 0),
            Value::Float(value) => Some(value != 0.0),
            Value::Address(None) => Some(true),
            Value::Varying | Value::Opaque => None,
        }
    }

    pub(super) fn number(self) -> Option<Number> {
        match self {
            Value::Integer(value) => i64::try_from(value)
                .map(Number::Integer)
                .or(u64::try_from(value).map(Number::Unsigned))
                .ok(),
            Value::Float(value) => Some(Number::Float(value.to_bits())),
            _ => None,
        }
    }

    /// For a result that is constant if both operands are, and that is not worked out.
    pub(super) fn blend(self, other: Value) -> Value {
        if self == Value::Varying || other == Value::Varying {
            Value::Varying
        } else {
            Value::Opaque
        }
    }

    pub(super) fn moved(self, bytes: Option<i128>) -> Value {
        match (self, bytes) {
            (Value::Address(Some(address)), Some(bytes)) => {
                Value::Address(Some(address.wrapping_add(bytes)))
            }
            (Value::Address(Some(_)), None) => Value::Opaque,
            _ => self,
        }
    }

    /// C99 6.3
    pub(super) fn converted(self, to: Type, target: &Target) -> Value {
        let rounded = |value: f64| {
            Value::Float(if to.as_floating() == Some(FloatKind::Float) {
                (value as f32).into()
            } else {
                value
            })
        };
        match (self, to.as_integer()) {
            (Value::Varying | Value::Opaque, _) => self,
            (_, Some(IntKind::Bool)) => {
                self.truth().map_or(self, |holds| Value::Integer(holds.into()))
            }
            (Value::Integer(value) | Value::Address(Some(value)), Some(kind)) => {
                Value::Integer(kind.wrap(value))
            }
            (Value::Float(value), Some(kind)) if kind.holds(value as i128) => {
                Value::Integer(value as i128)
            }
            // A linker cannot cut an address short.
            (Value::Address(None), Some(kind)) if kind.size() < target.pointer_size => {
                Value::Varying
            }
            (Value::Integer(value), None) if to.pointee().is_some() || to.is_null_pointer() => {
                Value::Address(Some(value))
            }
            (Value::Address(_), _) => self,
            _ if to.is_vector() => Value::Opaque,
            (Value::Integer(value), None) if !to.is_complex() => rounded(value as f64),
            (Value::Float(value), None) if !to.is_complex() => rounded(value),
            _ => Value::Opaque,
        }
    }
}

impl Checker<'_> {
    /// `None` after an error, and for a value that is left open.
    pub(super) fn integer_constant(&mut self, expr: ExprId) -> Option<i128> {
        let folds = self.mode.is_optimizing || self.mode.compiler.is_clang();
        let outer = std::mem::replace(&mut self.folds_variables, folds);
        let Operand { ty, value, is_strict, .. } = self.as_constant(|this| this.value(expr));
        self.folds_variables = outer;
        match value {
            _ if ty.is_unknown() => {}
            _ if !ty.is_integer() => self.forbid_type(Rule::NotAnInteger, expr, ty),
            Value::Integer(value) => {
                if !is_strict {
                    self.forbid(Rule::NotStrictlyConstant, expr);
                }
                return Some(value);
            }
            Value::Opaque if is_strict => {}
            _ => self.forbid(Rule::NotConstant, expr),
        }
        None
    }

    /// C99 6.6p4: where a constant is required, an overflow violates a constraint.
    pub(super) fn as_constant<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.result.problems.len();
        let result = check(self);
        for problem in &mut self.result.problems[known..] {
            if let Problem::Violation(violation) = problem
                && violation.rule == Rule::Overflow
            {
                violation.rule = Rule::ConstantOverflows;
            }
        }
        result
    }

    /// For what is wrong only if it is evaluated.
    pub(super) fn warn(&mut self, rule: Rule, at: ExprId, ty: Type) {
        if self.unevaluated == 0 {
            self.forbid_type(rule, at, ty);
        }
    }

    /// `left op right`, which both have the type `ty`, unless it is a shift.
    pub(super) fn fold(
        &mut self,
        at: ExprId,
        op: BinaryOp,
        ty: Type,
        left: Value,
        right: Value,
    ) -> Value {
        use BinaryOp::*;
        match (op, ty.as_integer(), left, right) {
            (Divide | Remainder, Some(_), _, Value::Integer(0)) => {
                self.warn(Rule::DivisionByZero, at, ty);
                Value::Varying
            }
            (ShiftLeft | ShiftRight, Some(kind), _, Value::Integer(count))
                if !(0..kind.bits().into()).contains(&count) =>
            {
                self.warn(Rule::ShiftTooFar, at, ty);
                left.blend(right)
            }
            // The upper half of `unsigned __int128` is held as negative numbers.
            (_, Some(kind), Value::Integer(a), Value::Integer(b))
                if !kind.is_signed() && (a < 0 || b < 0) =>
            {
                Value::Integer(unsigned_operation(op, a as u128, b as u128))
            }
            (_, Some(kind), Value::Integer(a), Value::Integer(b)) => {
                let exact = integer_operation(op, a, b);
                if !op.is_comparison() && op != ShiftLeft && kind.is_signed() && !kind.holds(exact)
                {
                    self.warn(Rule::Overflow, at, ty);
                }
                Value::Integer(if op.is_comparison() { exact } else { kind.wrap(exact) })
            }
            (Multiply | BitAnd, Some(_), Value::Opaque, Value::Integer(0)) => Value::Integer(0),
            (Add, _, Value::Float(a), Value::Float(b)) => {
                Value::Float(a + b).converted(ty, self.target)
            }
            (Subtract, _, Value::Float(a), Value::Float(b)) => {
                Value::Float(a - b).converted(ty, self.target)
            }
            (Multiply, _, Value::Float(a), Value::Float(b)) => {
                Value::Float(a * b).converted(ty, self.target)
            }
            (Divide, _, Value::Float(a), Value::Float(b)) => {
                Value::Float(a / b).converted(ty, self.target)
            }
            (_, _, Value::Float(a), Value::Float(b)) => {
                Value::Integer(crate::constant::compare(op, a, b).into())
            }
            _ => left.blend(right),
        }
    }
}

fn unsigned_operation(op: BinaryOp, a: u128, b: u128) -> i128 {
    match op {
        BinaryOp::Divide => (a / b) as i128,
        BinaryOp::Remainder => (a % b) as i128,
        BinaryOp::ShiftRight => (a >> b) as i128,
        _ if op.is_comparison() => crate::constant::compare(op, a, b).into(),
        _ => integer_operation(op, a as i128, b as i128),
    }
}

fn integer_operation(op: BinaryOp, a: i128, b: i128) -> i128 {
    match op {
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Subtract => a.wrapping_sub(b),
        BinaryOp::Multiply => a.wrapping_mul(b),
        BinaryOp::Divide => a.wrapping_div(b),
        BinaryOp::Remainder => a.wrapping_rem(b),
        BinaryOp::ShiftLeft => a << b,
        BinaryOp::ShiftRight => a >> b,
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitXor => a ^ b,
        BinaryOp::BitOr => a | b,
        _ => crate::constant::compare(op, a, b).into(),
    }
}
