//! The code of expressions: operands from left to right, then the operation. Nothing is folded.

use sema_hir::{
    BinaryOp, Expr, ExprId, Item, List, Origin, Resolution, Type, TypeKind, UnaryOp, cells,
};
use sema_syntax::TextRange;
use sema_syntax::limits::descend;

use super::{GenerateError, Generator, Result, operand, signature};
use crate::Op;

impl Generator<'_> {
    /// Pushes the value of `expr`, converted to the type that its context wants.
    pub(super) fn expression(&mut self, expr: ExprId) -> Result {
        descend(|| self.unconverted(expr))?;
        if let Some(target) = self.inference.conversion(expr) {
            self.emit(if target == Type::FLOAT { Op::ToFloat } else { Op::ToInteger }, 0, expr);
        }
        Ok(())
    }

    fn unconverted(&mut self, expr: ExprId) -> Result {
        let (op, argument) = match self.body.exprs[expr] {
            Expr::Integer(value, _) => (Op::Literal, value as i32),
            Expr::Float(value, _) => (Op::FloatLiteral, (value as f32).to_bits() as i32),
            Expr::Name(_) => match self.inference.constant(expr) {
                Some(value) => (Op::Literal, value),
                None => return self.variable(expr),
            },
            Expr::Unary { op, operand } => {
                self.expression(operand)?;
                match op {
                    UnaryOp::Plus => return Ok(()),
                    UnaryOp::Negate => (Op::Negate, 0),
                    UnaryOp::Odd => (Op::Odd, 0),
                    _ => return Err(GenerateError::Invalid),
                }
            }
            Expr::Binary { op, left, right } => {
                self.expression(left)?;
                self.expression(right)?;
                let operands =
                    self.inference.conversion(left).unwrap_or(self.inference.types[left]);
                (operation(op, operands).ok_or(GenerateError::Invalid)?, 0)
            }
            Expr::Index { array, index } => {
                self.element_address(expr, array, index)?;
                (Op::LoadIndirect, 0)
            }
            Expr::Assign { target, value, .. } => return self.assignment(target, value, true),
            Expr::Call { callee, arguments } => return self.call(expr, callee, arguments),
            _ => return Err(GenerateError::Invalid),
        };
        self.emit(op, argument, expr);
        Ok(())
    }

    /// The value of an array is its address and its length.
    fn variable(&mut self, name: ExprId) -> Result {
        match self.inference.types[name].kind() {
            TypeKind::Array { length: Some(length), .. } => {
                self.access(Op::LoadAddress, name, 0)?;
                self.emit(Op::Literal, operand(length), name);
                Ok(())
            }
            TypeKind::Array { .. } => (0..2).try_for_each(|part| self.access(Op::Load, name, part)),
            _ => self.access(Op::Load, name, 0),
        }
    }

    fn element_address(&mut self, element: ExprId, array: ExprId, index: ExprId) -> Result {
        self.expression(array)?;
        self.expression(index)?;
        self.emit(Op::Index, 0, element);
        Ok(())
    }

    pub(super) fn assignment(&mut self, target: ExprId, value: ExprId, is_used: bool) -> Result {
        if let Expr::Index { array, index } = self.body.exprs[target] {
            self.element_address(target, array, index)?;
            self.expression(value)?;
            self.emit(Op::StoreIndirect, is_used.into(), target);
            return Ok(());
        }
        self.expression(value)?;
        self.access(Op::Store, target, 0)?;
        if is_used { self.access(Op::Load, target, 0) } else { Ok(()) }
    }

    fn call(&mut self, call: ExprId, callee: ExprId, arguments: List<Expr>) -> Result {
        let (parameters, _) = signature(self.inference.types[callee]);
        let mut pushed = 0;
        for (argument, cells) in self.body.list(arguments).zip(cells::arguments(&parameters)) {
            // An array parameter is aligned, which can leave a gap.
            for _ in pushed..cells.start {
                self.emit(Op::Literal, 0, argument);
            }
            self.expression(argument)?;
            pushed = cells.end;
        }

        let (level, function) = match self.resolve(callee)? {
            Resolution::Local(decl) => (self.frames.level(decl), (self.chunk, decl)),
            Resolution::Global(global) => match global.origin {
                Origin::Item(item) => {
                    (0, (item.chunk, item.decl(self.db).ok_or(GenerateError::Invalid)?))
                }
                Origin::Builtin(_) => {
                    return self
                        .builtin(call, global.origin.item(self.db, self.chunk.file(self.db)));
                }
            },
            _ => return Err(GenerateError::Invalid),
        };
        self.out.call(self.level - level, function, self.origin(call));
        Ok(())
    }

    /// The settings can give a known name another type, so both must match.
    fn builtin(&mut self, call: ExprId, item: &Item) -> Result {
        let op = match (item.name.as_str(), item.ty.to_string().as_str()) {
            ("input", "int(void)") => Op::Read,
            ("output", "void(int)") => Op::Write,
            ("outputFloat", "void(float)") => Op::FloatWrite,
            _ => {
                let (name, call) = (item.name.clone(), self.origin(call));
                return Err(GenerateError::UnknownBuiltin { name, call });
            }
        };
        self.emit(op, 0, call);
        Ok(())
    }

    /// Emits `op` for the cell that is `part` cells into the variable `name`.
    pub(super) fn access(&mut self, op: Op, name: ExprId, part: u64) -> Result {
        let place = self.frames.place(self.resolve(name)?, self.globals);
        let place = place.ok_or(GenerateError::Invalid)?;
        let cell = operand(place.cell.saturating_add(part));
        self.out.emit(op, self.level - place.level, cell, self.origin(name));
        Ok(())
    }

    fn resolve(&self, name: ExprId) -> Result<Resolution> {
        Ok(self.resolver.resolve(self.body.as_reference(name).ok_or(GenerateError::Invalid)?))
    }

    pub(super) fn emit(&mut self, op: Op, argument: i32, expr: ExprId) -> usize {
        self.out.emit(op, 0, argument, self.origin(expr))
    }

    fn origin(&self, expr: ExprId) -> TextRange {
        self.map.exprs[expr] + self.start
    }
}

fn operation(op: BinaryOp, operands: Type) -> Option<Op> {
    let (on_integers, on_floats) = match op {
        BinaryOp::Add => (Op::Add, Op::FloatAdd),
        BinaryOp::Subtract => (Op::Subtract, Op::FloatSubtract),
        BinaryOp::Multiply => (Op::Multiply, Op::FloatMultiply),
        BinaryOp::Divide => (Op::Divide, Op::FloatDivide),
        BinaryOp::Remainder => return Some(Op::Remainder),
        BinaryOp::Equal => (Op::Equal, Op::FloatEqual),
        BinaryOp::NotEqual => (Op::NotEqual, Op::FloatNotEqual),
        BinaryOp::Less => (Op::Less, Op::FloatLess),
        BinaryOp::LessOrEqual => (Op::LessOrEqual, Op::FloatLessOrEqual),
        BinaryOp::Greater => (Op::Greater, Op::FloatGreater),
        BinaryOp::GreaterOrEqual => (Op::GreaterOrEqual, Op::FloatGreaterOrEqual),
        _ => return None,
    };
    Some(if operands == Type::FLOAT { on_floats } else { on_integers })
}
