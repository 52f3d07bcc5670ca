//! The program under construction: addresses that are not known yet, and the variables in scope.

use std::ops::Range;

use rustc_hash::FxHashMap;
use sema_db::Chunk;
use sema_hir::{DeclId, Name, Type};
use sema_syntax::TextRange;

use crate::{Instruction, Op, Procedure, Program, Shape, ShapeId, Variable};

pub(super) type Callee = (Chunk, DeclId);

#[derive(Default)]
pub(super) struct Assembler {
    program: Program,
    addresses: FxHashMap<Callee, usize>,
    /// The calls that precede their function.
    forward_calls: Vec<(usize, Callee)>,
    pub(super) shapes: FxHashMap<Type, ShapeId>,
    /// Those of the current procedure.
    variables: Vec<Variable>,
    /// Indices into `variables`, innermost last.
    in_scope: Vec<usize>,
}

impl Assembler {
    /// The address of the next instruction.
    pub(super) fn here(&self) -> usize {
        self.program.code.len()
    }

    /// Returns the address of the instruction.
    pub(super) fn emit(&mut self, op: Op, level: u32, argument: i32, origin: TextRange) -> usize {
        self.program.code.push(Instruction { op, level, argument });
        self.program.origins.push(origin);
        self.here() - 1
    }

    /// Makes the jump at `address` lead here.
    pub(super) fn land(&mut self, address: usize) {
        self.set_operand(address, self.here() as i32);
    }

    pub(super) fn set_operand(&mut self, address: usize, argument: i32) {
        self.program.code[address].argument = argument;
    }

    pub(super) fn start_statement(&mut self) {
        if self.program.statements.last() != Some(&self.here()) {
            self.program.statements.push(self.here());
        }
    }

    pub(super) fn add_shape(&mut self, ty: Type, shape: Shape, size: u64) -> ShapeId {
        *self.shapes.entry(ty).or_insert(self.program.shapes.add(shape, size))
    }

    /// From here on, these `cells` of the frame have no value.
    pub(super) fn forget(&mut self, cells: Range<u64>) {
        let cell = |number: u64| super::operand(number) as usize;
        self.program.declarations.push((self.here(), cell(cells.start)..cell(cells.end)));
    }

    /// Makes later calls lead here. Earlier ones stay: Wirth's compiler leaves a call of an
    /// enclosing procedure pointing at that procedure's `jmp`.
    pub(super) fn define(&mut self, callee: Callee) -> usize {
        self.addresses.insert(callee, self.here());
        self.here()
    }

    pub(super) fn call(&mut self, level: u32, callee: Callee, origin: TextRange) {
        let target = self.addresses.get(&callee).copied();
        let address = self.emit(Op::Call, level, target.unwrap_or(0) as i32, origin);
        if target.is_none() {
            self.forward_calls.push((address, callee));
        }
    }

    pub(super) fn declare(&mut self, name: Name, shape: ShapeId, cell: u64) {
        let (cell, scope) = (super::operand(cell) as usize, self.here()..usize::MAX);
        self.in_scope.push(self.variables.len());
        self.variables.push(Variable { name, cell, shape, scope });
    }

    /// Returns what [`close_scope`](Self::close_scope) takes.
    pub(super) fn open_scope(&self) -> usize {
        self.in_scope.len()
    }

    pub(super) fn close_scope(&mut self, opened: usize) {
        let end = self.here();
        self.in_scope.drain(opened..).for_each(|index| self.variables[index].scope.end = end);
    }

    /// `prologue` runs from its start to its `int` or `ent`.
    pub(super) fn end_procedure(
        &mut self,
        name: Option<Name>,
        origin: TextRange,
        prologue: Range<usize>,
        has_result: bool,
    ) {
        self.close_scope(0);
        let (body, variables) = (prologue.end..self.here(), std::mem::take(&mut self.variables));
        self.program.procedures.push(Procedure {
            name,
            origin,
            start: prologue.start,
            body,
            has_result,
            variables,
        });
    }

    /// None if something that is called was never defined.
    pub(super) fn finish(mut self) -> Option<Program> {
        for (address, callee) in self.forward_calls {
            self.program.code[address].argument = *self.addresses.get(&callee)? as i32;
        }
        Some(self.program)
    }
}
