//! The value of an expression of C-Minus or PL/0 that is made of literals and constants, computed as
//! a running program would.

use std::fmt;

use sema_syntax::limits::descend;

use crate::{BinaryOp, Body, Expr, ExprId, Inference, UnaryOp};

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

/// `None` if `expr` has a variable in it, a literal that is too large, or a division by zero.
pub fn evaluate(body: &Body, inference: &Inference, expr: ExprId) -> Option<Constant> {
    match body.exprs[expr] {
        Expr::Integer(..) => literal(body, expr).map(Constant::Int),
        Expr::Name(_) => inference.constant(expr).map(Constant::Int),
        Expr::Unary { op, operand } => {
            let value = descend(|| evaluate(body, inference, operand))?.as_int();
            Some(Constant::Int(match op {
                UnaryOp::Negate => value.wrapping_neg(),
                UnaryOp::Odd => value & 1,
                _ => value,
            }))
        }
        Expr::Float(value, _) => Some(Constant::Float(value as f32)),
        Expr::Binary { op, left, right } => descend(|| {
            // A long chain leans left, so a name on the right ends the work at once.
            let right = evaluate(body, inference, right)?;
            apply(op, evaluate(body, inference, left)?, right)
        }),
        _ => None,
    }
}

fn apply(op: BinaryOp, left: Constant, right: Constant) -> Option<Constant> {
    if matches!(op, BinaryOp::Divide | BinaryOp::Remainder) && right.is_zero() {
        return None;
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
