//! The state of the machine between two instructions.

use std::fmt;

use sema_pcode::Machine;

use crate::{CellRole, Execution, Instruction, Number};

/// The registers of the machine. They display as `p=2 b=1 t=4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Registers {
    /// The address of the next instruction.
    pub p: u32,
    /// The first cell of the current frame. Cells count from 1.
    pub b: u32,
    /// The topmost cell in use.
    pub t: u32,
}

/// The machine just after an instruction.
#[non_exhaustive]
pub struct Step<'a> {
    /// The one that was executed.
    pub instruction: Instruction,
    /// As it left them.
    pub registers: Registers,
    /// Cells 1 to `t`. A float is there as its bits.
    pub stack: &'a [i32],
    pub(super) machine: &'a Machine,
}

/// A frame with its cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StackFrame {
    /// None for the outermost block, and in a listing.
    pub procedure: Option<String>,
    /// Its first cell.
    pub base: u32,
    /// The one that it is at: for all but the innermost, a `cal`.
    pub instruction: Instruction,
    /// In order. Of an array or a structure there are the first eight, and of a block that is not active none.
    pub cells: Vec<Cell>,
}

/// A cell of a [`StackFrame`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// Cells count from 1.
    pub number: u32,
    /// What it is for.
    pub role: CellRole,
    /// None for a variable that has not been given one. A float that is an operand is there as its bits.
    pub value: Option<Number>,
}

impl Step<'_> {
    /// The first cell of each frame, innermost first. Just after a `cal`, that is above `t`.
    pub fn bases(&self) -> impl Iterator<Item = u32> {
        self.machine.frames().map(|(_, base)| base as u32)
    }
}

impl Execution {
    /// As the last instruction left them.
    pub fn registers(&self) -> Registers {
        Registers::of(&self.machine)
    }

    /// The one that comes next.
    pub fn instruction(&self) -> Instruction {
        self.pcode.instruction(self.machine.registers().p)
    }

    /// The top of the stack, innermost frame first, with at most `most_cells` cells in all.
    pub fn frames(&self, most_cells: usize) -> Vec<StackFrame> {
        let cell = |it: sema_pcode::Cell| Cell {
            number: it.number as u32,
            value: it.is_set.then(|| Number::in_cell(it.bits, it.is_float)),
            role: it.role,
        };
        let frame = |view: sema_pcode::FrameView<'_>| StackFrame {
            procedure: view.procedure.and_then(|it| it.name.as_deref()).map(str::to_owned),
            base: view.base as u32,
            instruction: self.pcode.instruction(view.address),
            cells: view.cells.into_iter().map(cell).collect(),
        };
        self.machine.view(most_cells).into_iter().map(frame).collect()
    }
}

impl Registers {
    pub(super) fn of(machine: &Machine) -> Registers {
        let sema_pcode::Registers { p, b, t } = machine.registers();
        Registers { p: p as u32, b: b as u32, t: t as u32 }
    }
}

impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "p={} b={} t={}", self.p, self.b, self.t)
    }
}
