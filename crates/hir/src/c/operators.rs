//! C99 6.5.5 to 6.5.15, and 6.5.17: the operators with two or three operands.

use super::folding::Value;
use super::layout::LayoutError;
use super::operand::Operand;
use super::{Checker, Rule, Violation};
use crate::BinaryOp::{self, *};
use crate::{ExprId, Type};

/// An operand, and the expression that it is.
pub(super) type Side = (ExprId, Operand);

impl Checker<'_> {
    pub(super) fn binary(
        &mut self,
        expr: ExprId,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    ) -> Operand {
        match op {
            Comma => {
                let (first, second) = (self.value_or_void(left), self.value_or_void(right));
                // C99 6.6p3 allows a comma only where it is not evaluated.
                let is_strict = first.is_strict && second.is_strict && self.unevaluated > 0;
                Operand { is_strict, ..Operand::varying(second.ty) }
            }
            And | Or => {
                let first = self.condition(left);
                let decides = first.value.truth() == Some(op == Or);
                let second = self.unless_dead(decides, |this| this.condition(right));
                let value = match (first.value.truth(), second.value.truth()) {
                    _ if decides => Value::Integer((op == Or).into()),
                    (Some(_), Some(holds)) => Value::Integer(holds.into()),
                    _ => first.value.blend(second.value),
                };
                Operand {
                    is_strict: is_strict([first, second]),
                    ..Operand::computed(Type::INT, value)
                }
            }
            _ => {
                let sides = ((left, self.value(left)), (right, self.value(right)));
                self.operation(expr, op, sides.0, sides.1)
            }
        }
    }

    pub(super) fn unless_dead<T>(
        &mut self,
        is_dead: bool,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if is_dead { self.without_evaluating(check) } else { check(self) }
    }

    pub(super) fn operation(
        &mut self,
        expr: ExprId,
        op: BinaryOp,
        (left, a): Side,
        (right, b): Side,
    ) -> Operand {
        if a.ty.is_unknown() || b.ty.is_unknown() {
            return Operand::UNKNOWN;
        }
        if a.ty.is_vector() || b.ty.is_vector() {
            return self.vector_operation(expr, op, a, b);
        }
        let takes = |ty: Type| match op {
            Add | Subtract | Multiply | Divide | Equal | NotEqual => ty.is_arithmetic(),
            _ if op.is_comparison() => ty.is_arithmetic() && !ty.is_complex(),
            _ => ty.is_integer(),
        };
        match (op, a.ty.pointee(), b.ty.pointee()) {
            _ if takes(a.ty) && takes(b.ty) => {
                let common = a.promoted_type().common(b.promoted_type());
                let (ty, right_ty) = if matches!(op, ShiftLeft | ShiftRight) {
                    (a.promoted_type(), b.promoted_type())
                } else {
                    (common, common)
                };
                let values =
                    (self.convert(left, a, ty).value, self.convert(right, b, right_ty).value);
                let value = self.fold(expr, op, ty, values.0, values.1);
                Operand {
                    is_strict: is_strict([a, b]),
                    ..Operand::computed(if op.is_comparison() { Type::INT } else { ty }, value)
                }
            }
            (Add | Subtract, Some(_), None) if b.ty.is_integer() => {
                self.advance(expr, a, b.value, if op == Add { 1 } else { -1 })
            }
            (Add, None, Some(_)) if a.ty.is_integer() => self.advance(expr, b, a.value, 1),
            (Subtract, Some(first), Some(second)) if first.is_like(second) => {
                let pointee = if self.is_incomplete(second) { second } else { first };
                let value = match (a.value, b.value, self.stride(expr, pointee)) {
                    (Value::Address(Some(a)), Value::Address(Some(b)), Some(stride @ 1..)) => {
                        Value::Integer(a.wrapping_sub(b) / stride)
                    }
                    _ => a.value.blend(b.value),
                };
                Operand::computed(self.integer_type(self.target.size_rank.signed()), value)
            }
            (Equal | NotEqual, ..)
                if [(a, b), (b, a)].iter().any(|(null, other)| {
                    null.ty.is_null_pointer() && (other.is_null() || other.ty.pointee().is_some())
                }) =>
            {
                Operand::computed(Type::INT, compare_addresses(op, a.value, b.value))
            }
            (_, Some(_), _) | (_, _, Some(_))
                if op.is_comparison()
                    && [a, b].iter().all(|it| it.ty.is_integer() || it.ty.pointee().is_some()) =>
            {
                self.compare_pointers(expr, op, (left, a), (right, b));
                Operand::computed(Type::INT, compare_addresses(op, a.value, b.value))
            }
            _ => {
                self.report(Violation::new(Rule::BadOperands, expr).with(a.ty).with(b.ty));
                Operand::UNKNOWN
            }
        }
    }

    /// The size of what a pointer steps over, if it is constant.
    pub(super) fn stride(&mut self, at: ExprId, pointee: Type) -> Option<i128> {
        match self.layout(pointee) {
            Ok(layout) => return Some(layout.size.into()),
            Err(LayoutError::Incomplete) if !pointee.is_void() => {
                self.forbid_type(Rule::ArithmeticOnIncomplete, at, pointee)
            }
            Err(LayoutError::Incomplete | LayoutError::Function) => {
                self.forbid_type(Rule::ArithmeticOnVoid, at, pointee)
            }
            Err(_) => {}
        }
        None
    }

    pub(super) fn advance(
        &mut self,
        at: ExprId,
        pointer: Operand,
        steps: Value,
        direction: i128,
    ) -> Operand {
        let pointee = pointer.ty.pointee().unwrap_or(Type::UNKNOWN);
        let value = match (steps, self.stride(at, pointee)) {
            (_, None) if !pointee.is_void() && self.is_incomplete(pointee) => {
                return Operand::UNKNOWN;
            }
            (Value::Varying, _) => Value::Varying,
            (Value::Integer(steps), Some(stride)) => {
                pointer.value.moved(Some(steps.wrapping_mul(stride * direction)))
            }
            _ => pointer.value.moved(None),
        };
        Operand::computed(pointer.ty, value)
    }

    /// C99 6.5.8 and 6.5.9
    fn compare_pointers(&mut self, expr: ExprId, op: BinaryOp, (left, a): Side, (right, b): Side) {
        let is_equality = matches!(op, Equal | NotEqual);
        let rule = match (a.ty.pointee(), b.ty.pointee()) {
            (Some(_), _) if is_equality && b.is_null() => {
                self.convert(right, b, a.ty);
                return;
            }
            (_, Some(_)) if is_equality && a.is_null() => {
                self.convert(left, a, b.ty);
                return;
            }
            (Some(first), Some(second))
                if first.is_like(second) && !is_equality && first.is_function() =>
            {
                Rule::OrdersFunctions
            }
            (Some(first), Some(second)) if have_like_pointees(first, second) => {
                if !differ_in_elements(first, second) {
                    return;
                }
                Rule::ArrayQualifiers
            }
            (Some(first), Some(second)) if is_equality && (first.is_void() || second.is_void()) => {
                if !first.is_function() && !second.is_function() {
                    return;
                }
                Rule::FunctionPointerCast
            }
            (Some(_), Some(_)) => Rule::DistinctPointers,
            _ if a.is_null() && a.ty.is_integer() || b.is_null() && b.ty.is_integer() => {
                Rule::OrdersPointerWithZero
            }
            _ => Rule::ComparesPointerWithInteger,
        };
        self.report(Violation::new(rule, expr).with(a.ty).with(b.ty));
    }

    /// C99 6.5.15
    pub(super) fn conditional(
        &mut self,
        expr: ExprId,
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    ) -> Operand {
        let test = self.condition(condition);
        let holds = test.value.truth();
        let a = if then == condition {
            test
        } else {
            self.unless_dead(holds == Some(false), |this| this.value_or_void(then))
        };
        let b = self.unless_dead(holds == Some(true), |this| this.value_or_void(otherwise));
        let ty = self.type_of_branches(expr, a, b);
        if ty.is_unknown() {
            return Operand::UNKNOWN;
        }
        // A choice that `__builtin_constant_p` makes is as constant as what it chooses.
        let is_folded = self.builtin_called(condition) == Some("__builtin_constant_p");
        let chosen = holds.filter(|_| is_folded).map(|holds| if holds { a } else { b });
        let (first, second) = (self.convert(then, a, ty), self.convert(otherwise, b, ty));
        let value = match holds {
            Some(holds) => {
                if holds {
                    first.value
                } else {
                    second.value
                }
            }
            None => test.value.blend(first.value).blend(second.value),
        };
        Operand {
            is_strict: chosen.map_or(is_strict([test, a, b]), |chosen| is_strict([chosen])),
            ..Operand::computed(ty, value)
        }
    }

    fn type_of_branches(&mut self, expr: ExprId, a: Operand, b: Operand) -> Type {
        let (rule, ty) = match (a.ty.pointee(), b.ty.pointee()) {
            _ if a.ty.is_unknown() || b.ty.is_unknown() => return Type::UNKNOWN,
            _ if a.ty.is_arithmetic() && b.ty.is_arithmetic() => {
                return a.promoted_type().common(b.promoted_type());
            }
            (Some(_), _) if b.is_null() => return a.ty,
            (_, Some(_)) if a.is_null() => return b.ty,
            (Some(first), Some(second)) => {
                let qualified = |pointee: Type| {
                    pointee.qualified(first.qualifiers() | second.qualifiers()).pointer()
                };
                match first.unqualified().composite(second.unqualified()) {
                    _ if differ_in_elements(first, second) && have_like_pointees(first, second) => {
                        (Rule::ArrayQualifiers, a.ty)
                    }
                    Some(common) => return qualified(common),
                    None if !first.is_void() && !second.is_void() => {
                        (Rule::MismatchedPointerBranches, qualified(Type::VOID))
                    }
                    None if first.is_function() || second.is_function() => {
                        (Rule::FunctionPointerCast, qualified(Type::VOID))
                    }
                    None => return qualified(Type::VOID),
                }
            }
            _ if a.ty.is_like(b.ty) => return a.ty,
            _ if a.ty.is_vector() && b.ty.is_vector() && self.are_equally_large(a.ty, b.ty) => {
                return a.ty;
            }
            _ if a.ty.is_void() || b.ty.is_void() => (Rule::OneVoidBranch, Type::VOID),
            (Some(_), None) if b.ty.is_integer() => (Rule::ComparesPointerWithInteger, a.ty),
            (None, Some(_)) if a.ty.is_integer() => (Rule::ComparesPointerWithInteger, b.ty),
            _ => (Rule::MismatchedBranches, Type::UNKNOWN),
        };
        self.report(Violation::new(rule, expr).with(a.ty).with(b.ty));
        ty
    }
}

/// Nothing static is at address 0.
fn compare_addresses(op: BinaryOp, left: Value, right: Value) -> Value {
    let number = |value| {
        if let Value::Integer(it) | Value::Address(Some(it)) = value { Some(it) } else { None }
    };
    match (number(left), number(right)) {
        (Some(left), Some(right)) => {
            Value::Integer(crate::constant::compare(op, left, right).into())
        }
        (Some(0), None) | (None, Some(0))
            if matches!(op, Equal | NotEqual) && [left, right].contains(&Value::Address(None)) =>
        {
            Value::Integer((op == NotEqual).into())
        }
        _ => left.blend(right),
    }
}

/// As compilers do, this sees through the qualifiers of the elements of arrays too.
pub(super) fn have_like_pointees(mut first: Type, mut second: Type) -> bool {
    while let (true, true) = (first.is_array(), second.is_array()) {
        let shape = |ty: Type| match ty.kind() {
            crate::TypeKind::Array { length, .. } => length,
            _ => None,
        };
        if shape(first).zip(shape(second)).is_some_and(|(left, right)| left != right) {
            return false;
        }
        (first, second) = (first.base(), second.base());
    }
    first.is_like(second)
}

/// Arrays whose elements have different qualifiers, which C99 does not count as compatible.
pub(super) fn differ_in_elements(first: Type, second: Type) -> bool {
    first.is_array()
        && second.is_array()
        && first.innermost_element().qualifiers() != second.innermost_element().qualifiers()
}

fn is_strict<const N: usize>(operands: [Operand; N]) -> bool {
    operands
        .iter()
        .all(|operand| operand.is_strict && (operand.ty.is_integer() || operand.ty.is_unknown()))
}
