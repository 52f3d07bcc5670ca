//! The value of an expression of a teaching dialect that is made of literals and constants, computed as
//! a running program would.

use std::fmt;
use std::sync::Arc;

use sema_syntax::limits::descend;

use crate::{BinaryOp, Body, Expr, ExprId, Inference, Type, UnaryOp};

/// The bits of the literal `-2147483648`.
pub(crate) const LEAST_INT: u64 = i32::MIN as u64;

/// What the initialiser of a `const` puts into its cells, by their offsets. The others are zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values(pub(crate) Arc<[(u64, i32)]>);

impl Values {
    /// `ty` is that of the cell.
    pub fn at(&self, offset: u64, ty: Type) -> Constant {
        let cell = self.0.binary_search_by_key(&offset, |it| it.0).map_or(0, |at| self.0[at].1);
        match ty.as_floating() {
            Some(_) => Constant::Float(f32::from_bits(cell as u32)),
            None => Constant::Int(cell),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    Int(i32),
    Float(f32),
}

impl Constant {
    pub fn is_zero(self) -> bool {
        self.as_float() == 0.0
    }

    /// A float is truncated toward zero.
    pub fn as_int(self) -> i32 {
        match self {
            Constant::Int(value) => value,
            Constant::Float(value) => value as i32,
        }
    }

    /// As a cell of the machine holds it.
    pub fn bits(self) -> i32 {
        match self {
            Constant::Int(value) => value,
            Constant::Float(value) => value.to_bits() as i32,
        }
    }

    pub(crate) fn converted(self, to: Type) -> Constant {
        match to.as_floating() {
            Some(_) => Constant::Float(self.as_float()),
            None if to.unqualified() == Type::boolean() => Constant::Int((!self.is_zero()).into()),
            None => Constant::Int(self.as_int()),
        }
    }

    fn as_float(self) -> f32 {
        match self {
            Constant::Int(value) => value as f32,
            Constant::Float(value) => value,
        }
    }
}

impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Constant::Int(value) => write!(f, "{value}"),
            Constant::Float(value) => write!(f, "{value:?}"),
        }
    }
}

/// `None` unless `expr` is an integer literal that is not too large.
pub(crate) fn literal(body: &Body, expr: ExprId) -> Option<i32> {
    let Expr::Integer(value, _) = body.exprs[expr] else { return None };
    value.try_into().ok()
}

/// `None` if `expr` has a variable in it, a literal of more than 32 bits, or a division by zero.
pub fn evaluate(body: &Body, inference: &Inference, expr: ExprId) -> Option<Constant> {
    evaluate_with(body, &|named| inference.constant(named), expr)
}

/// `named` gives the value of a constant, or of an element of one.
pub(crate) fn evaluate_with(
    body: &Body,
    named: &dyn Fn(ExprId) -> Option<Constant>,
    expr: ExprId,
) -> Option<Constant> {
    let value = |operand| descend(|| evaluate_with(body, named, operand));
    match body.exprs[expr] {
        Expr::Integer(bits, _) => {
            (bits <= u32::MAX.into() || bits == LEAST_INT).then_some(Constant::Int(bits as i32))
        }
        Expr::Float(value, _) => Some(Constant::Float(value as f32)),
        Expr::Name(_) | Expr::Index { .. } => named(expr),
        Expr::Unary { op, operand } => Some(match (op, value(operand)?) {
            (UnaryOp::Negate, Constant::Int(value)) => Constant::Int(value.wrapping_neg()),
            (UnaryOp::Negate, Constant::Float(value)) => Constant::Float(-value),
            (UnaryOp::Odd, value) => Constant::Int(value.as_int() & 1),
            (UnaryOp::Not, value) => Constant::Int(value.is_zero().into()),
            (_, value) => value,
        }),
        Expr::Binary { op, left, right } => {
            // A long chain leans left, so a name on the right ends the work at once.
            let right = value(right)?;
            apply(op, value(left)?, right)
        }
        _ => None,
    }
}

fn apply(op: BinaryOp, left: Constant, right: Constant) -> Option<Constant> {
    match op {
        BinaryOp::Divide | BinaryOp::Remainder if right.is_zero() => return None,
        BinaryOp::And => return Some(Constant::Int((!left.is_zero() && !right.is_zero()).into())),
        BinaryOp::Or => return Some(Constant::Int((!left.is_zero() || !right.is_zero()).into())),
        _ => {}
    }
    if let (Constant::Int(left), Constant::Int(right)) = (left, right) {
        return Some(Constant::Int(match op {
            BinaryOp::Add => left.wrapping_add(right),
            BinaryOp::Subtract => left.wrapping_sub(right),
            BinaryOp::Multiply => left.wrapping_mul(right),
            BinaryOp::Divide => left.wrapping_div(right),
            BinaryOp::Remainder => left.wrapping_rem(right),
            _ => compare(op, left, right),
        }));
    }
    let (left, right) = (left.as_float(), right.as_float());
    Some(match op {
        BinaryOp::Add => Constant::Float(left + right),
        BinaryOp::Subtract => Constant::Float(left - right),
        BinaryOp::Multiply => Constant::Float(left * right),
        BinaryOp::Divide => Constant::Float(left / right),
        _ => Constant::Int(compare(op, left, right)),
    })
}

pub fn compare<T: PartialOrd>(op: BinaryOp, left: T, right: T) -> i32 {
    i32::from(match op {
        BinaryOp::Less => left < right,
        BinaryOp::LessOrEqual => left <= right,
        BinaryOp::Greater => left > right,
        BinaryOp::GreaterOrEqual => left >= right,
        BinaryOp::Equal => left == right,
        _ => left != right,
    })
}
