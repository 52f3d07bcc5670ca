//! The code of expressions: operands from left to right, then the operation. Only the names of
//! constants are folded.
//!
//! The value of an array is its address and its length, and that of a structure its address.

use sema_hir::constant::Constant;
use sema_hir::{BinaryOp, Expr, ExprId, Resolution, Type, TypeKind, UnaryOp};
use sema_syntax::TextRange;
use sema_syntax::limits::descend;

use super::{GenerateError, Generator, Result, operand};
use crate::Op;

impl Generator<'_> {
    /// Pushes the value of `expr`, converted to the type that its context wants.
    pub(super) fn expression(&mut self, expr: ExprId) -> Result {
        descend(|| self.unconverted(expr))?;
        let Some(target) = self.inference.conversion(expr) else { return Ok(()) };
        match (self.is_float(expr), target == Type::FLOAT) {
            _ if target == Type::boolean() => self.compare_with_zero(expr, BinaryOp::NotEqual)?,
            (false, true) => _ = self.emit(Op::ToFloat, 0, expr),
            (true, false) => _ = self.emit(Op::ToInteger, 0, expr),
            _ => {}
        }
        Ok(())
    }

    fn unconverted(&mut self, expr: ExprId) -> Result {
        let (op, argument) = match self.body.exprs[expr] {
            Expr::Integer(value, _) => (Op::Literal, value as i32),
            Expr::Float(value, _) => (Op::FloatLiteral, (value as f32).to_bits() as i32),
            Expr::Name(_) | Expr::Index { .. }
                if let Some(value) = self.inference.constant(expr) =>
            {
                (
                    if let Constant::Int(_) = value { Op::Literal } else { Op::FloatLiteral },
                    value.bits(),
                )
            }
            Expr::Name(_) => return self.variable(expr),
            Expr::Unary { op, operand } => {
                self.expression(operand)?;
                match op {
                    UnaryOp::Plus => return Ok(()),
                    UnaryOp::Not => return self.compare_with_zero(operand, BinaryOp::Equal),
                    UnaryOp::Negate if self.is_float(expr) => (Op::FloatNegate, 0),
                    UnaryOp::Negate => (Op::Negate, 0),
                    UnaryOp::Odd => (Op::Odd, 0),
                    _ => return Err(GenerateError::Invalid),
                }
            }
            Expr::Binary { op: BinaryOp::And | BinaryOp::Or, .. } => return self.truth_value(expr),
            Expr::Binary { op, left, right } => {
                self.expression(left)?;
                self.expression(right)?;
                let is_float = self
                    .inference
                    .conversion(left)
                    .map_or(self.is_float(left), |it| it == Type::FLOAT);
                (operation(op, is_float)?, 0)
            }
            Expr::Index { .. } | Expr::Member { .. } => {
                self.address(expr)?;
                match self.inference.types[expr].kind() {
                    TypeKind::Array { length, .. } => (Op::Literal, operand(length.unwrap_or(0))),
                    TypeKind::Record => return Ok(()),
                    _ => (Op::LoadIndirect, 0),
                }
            }
            Expr::Assign { target, value, .. } => return self.assignment(target, value, true),
            Expr::Call { callee, arguments } => return self.call(expr, callee, arguments),
            _ => return Err(GenerateError::Invalid),
        };
        self.emit(op, argument, expr);
        Ok(())
    }

    pub(super) fn is_float(&self, expr: ExprId) -> bool {
        self.inference.types[expr].as_floating().is_some()
    }

    /// For the value of `expr`, which is on the stack.
    pub(super) fn compare_with_zero(&mut self, expr: ExprId, op: BinaryOp) -> Result {
        self.emit(if self.is_float(expr) { Op::FloatLiteral } else { Op::Literal }, 0, expr);
        self.emit(operation(op, self.is_float(expr))?, 0, expr);
        Ok(())
    }

    fn variable(&mut self, name: ExprId) -> Result {
        match self.inference.types[name].kind() {
            TypeKind::Array { length: Some(length), .. } => {
                self.access(Op::LoadAddress, name, 0)?;
                self.emit(Op::Literal, operand(length), name);
                Ok(())
            }
            TypeKind::Array { .. } => (0..2).try_for_each(|part| self.access(Op::Load, name, part)),
            TypeKind::Record => self.access(Op::LoadAddress, name, 0),
            _ => self.access(Op::Load, name, 0),
        }
    }

    /// Of an element or a member.
    fn address(&mut self, place: ExprId) -> Result {
        match self.body.exprs[place] {
            Expr::Index { array, index } => {
                self.expression(array)?;
                self.expression(index)?;
                let stride = self.size_of(self.inference.types[place]);
                self.emit(Op::Index, if stride == 1 { 0 } else { operand(stride) }, place);
            }
            Expr::Member { record, member, .. } => {
                self.expression(record)?;
                let offset = self.member_offset(self.inference.types[record], member)?;
                if offset > 0 {
                    self.emit(Op::Literal, operand(offset), member);
                    self.emit(Op::Add, 0, member);
                }
            }
            _ => return Err(GenerateError::Invalid),
        }
        Ok(())
    }

    pub(super) fn assignment(&mut self, target: ExprId, value: ExprId, is_used: bool) -> Result {
        let ty = self.inference.types[target];
        if ty.is_array() || ty.is_record() {
            self.expression(target)?;
            if ty.is_array() {
                self.copy_array(ty, value)?
            } else {
                self.copy_record(value)?
            }
            if !is_used {
                self.drop_value(target);
            }
        } else if self.body.as_reference(target).is_none() {
            self.address(target)?;
            self.expression(value)?;
            self.emit(Op::StoreIndirect, is_used.into(), target);
        } else {
            self.expression(value)?;
            self.access(Op::Store, target, 0)?;
            if is_used {
                self.access(Op::Load, target, 0)?;
            }
        }
        Ok(())
    }

    /// To the array of the type `target` that is on the stack, and stays there.
    pub(super) fn copy_array(&mut self, target: Type, value: ExprId) -> Result {
        self.expression(value)?;
        let [to, from] =
            [target, self.inference.types[value]].map(|it| operand(self.size_of(it.base())));
        self.out.emit(Op::Copy, to as u32, from, self.origin(value));
        Ok(())
    }

    /// To the structure that is on the stack, and stays there.
    pub(super) fn copy_record(&mut self, value: ExprId) -> Result {
        self.expression(value)?;
        let size = operand(self.size_of(self.inference.types[value]));
        self.emit(Op::LoadBlock, size, value);
        self.emit(Op::StoreBlock, size, value);
        Ok(())
    }

    pub(super) fn drop_value(&mut self, expr: ExprId) {
        let ty = self.inference.types[expr];
        if !ty.is_void() {
            self.emit(Op::Pop, if ty.is_array() { 2 } else { 1 }, expr);
        }
    }

    /// Emits `op` for the cell that is `part` cells into the variable `name`.
    pub(super) fn access(&mut self, op: Op, name: ExprId, part: u64) -> Result {
        let place = self.frames.place(self.resolve(name)?, self.globals);
        let place = place.ok_or(GenerateError::Invalid)?;
        let cell = operand(place.cell.saturating_add(part));
        self.out.emit(op, self.level - place.level, cell, self.origin(name));
        Ok(())
    }

    pub(super) fn resolve(&self, name: ExprId) -> Result<Resolution> {
        Ok(self.resolver.resolve(self.body.as_reference(name).ok_or(GenerateError::Invalid)?))
    }

    pub(super) fn emit(&mut self, op: Op, argument: i32, expr: ExprId) -> usize {
        self.out.emit(op, 0, argument, self.origin(expr))
    }

    pub(super) fn origin(&self, expr: ExprId) -> TextRange {
        self.map.exprs[expr] + self.start
    }
}

fn operation(op: BinaryOp, is_float: bool) -> Result<Op> {
    let (on_integers, on_floats) = match op {
        BinaryOp::Add => (Op::Add, Op::FloatAdd),
        BinaryOp::Subtract => (Op::Subtract, Op::FloatSubtract),
        BinaryOp::Multiply => (Op::Multiply, Op::FloatMultiply),
        BinaryOp::Divide => (Op::Divide, Op::FloatDivide),
        BinaryOp::Remainder => return Ok(Op::Remainder),
        BinaryOp::Equal => (Op::Equal, Op::FloatEqual),
        BinaryOp::NotEqual => (Op::NotEqual, Op::FloatNotEqual),
        BinaryOp::Less => (Op::Less, Op::FloatLess),
        BinaryOp::LessOrEqual => (Op::LessOrEqual, Op::FloatLessOrEqual),
        BinaryOp::Greater => (Op::Greater, Op::FloatGreater),
        BinaryOp::GreaterOrEqual => (Op::GreaterOrEqual, Op::FloatGreaterOrEqual),
        _ => return Err(GenerateError::Invalid),
    };
    Ok(if is_float { on_floats } else { on_integers })
}
