//! Holds the code of a listing to what generated code never breaks: each instruction has its operands,
//! touches only cells in use, and leaves the links of every frame intact.

use sema_hir::cells::LINKS;

use super::{OUTERMOST_BASE, Registers, STATIC_LINK};
use crate::{Instruction, Op, Service};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    /// The last instruction goes on to no other.
    RunsPastEnd,
    /// No `int` has made room for the links of the frame.
    Unreserved,
    /// An `int` or `ent` would leave no room for the links and arguments.
    FrameTooSmall,
    /// An `ent` comes after its frame is reserved.
    LateEnter,
    TooFewOperands {
        needed: usize,
        found: usize,
    },
    /// There are only so many static links to follow.
    TooManyLevels {
        found: u32,
    },
    OutsideStack {
        cell: i64,
    },
    OverwritesLink {
        cell: usize,
    },
    /// The outermost block returns a result.
    NoCaller,
}

type Result<T = ()> = std::result::Result<T, Violation>;

/// The base of each frame, outermost first.
#[derive(Clone, Default)]
pub(super) struct Guard(Vec<usize>);

impl Guard {
    /// Must see the machine before every instruction.
    pub(super) fn admit(
        &mut self,
        code: &[Instruction],
        Registers { p, b, t }: Registers,
        cells: &[i32],
    ) -> Result {
        // A call adds a base, a return removes one, and `ent` lowers one.
        while self.0.pop_if(|base| *base >= b).is_some() {}
        self.0.push(b);
        let Instruction { op, level, argument } = code[p];
        let (a, is_reserved) = (i64::from(argument), t + 1 >= b + LINKS);
        let goes_on = !matches!(op, Op::Jump | Op::Return | Op::ReturnValue | Op::ReturnBlock);
        match op {
            _ if goes_on && p + 1 == code.len() => return Err(Violation::RunsPastEnd),
            Op::Jump | Op::Return => return Ok(()),
            Op::Reserve => {
                return require(t as i64 + 1 + a >= (b + LINKS) as i64, Violation::FrameTooSmall);
            }
            Op::Enter => return self.enter(level as usize, a, is_reserved),
            Op::ReturnValue | Op::ReturnBlock => require(b != OUTERMOST_BASE, Violation::NoCaller)?,
            _ => {}
        }
        require(is_reserved, Violation::Unreserved)?;
        let (needed, found) = (operands(code[p]), t + 1 - b - LINKS);
        require(needed <= found, Violation::TooFewOperands { needed, found })?;

        let operand = |below: usize| i64::from(cells[t - below]);
        let variable = || Ok(base(cells, b, level)? as i64 + a);
        let (reads, writes) =
            (|first, count| in_use(first, count, t), |first, count| self.writable(first, count, t));
        match op {
            Op::Call | Op::LoadAddress => variable().map(drop),
            Op::Load => reads(variable()?, 1),
            Op::Store => writes(variable()?, 1),
            Op::LoadIndirect => reads(operand(0), 1),
            Op::StoreIndirect => writes(operand(1), 1),
            Op::LoadBlock => reads(operand(0), a),
            Op::StoreBlock => writes(operand(a as usize), a),
            Op::Clear => writes(operand(0), a),
            Op::Copy => reads(operand(1), operand(0) * a)
                .and(writes(operand(3), operand(2) * i64::from(level))),
            Op::Service if needed == 2 => writes(operand(1), operand(0)),
            Op::Service if needed == 3 => reads(operand(1), operand(0)),
            _ => Ok(()),
        }
    }

    fn enter(&self, arguments: usize, size: i64, is_reserved: bool) -> Result {
        require(!is_reserved, Violation::LateEnter)?;
        let found = if let [.., caller, own] = self.0[..] { own - caller - LINKS } else { 0 };
        require(arguments <= found, Violation::TooFewOperands { needed: arguments, found })?;
        require(size >= (arguments + LINKS) as i64, Violation::FrameTooSmall)
    }

    fn writable(&self, first: i64, count: i64, top: usize) -> Result {
        in_use(first, count, top)?;
        let cells = first as usize..(first + count) as usize;
        let next_links = self.0.get(self.0.partition_point(|base| base + LINKS <= cells.start));
        match next_links.map(|&base| base.max(cells.start)).filter(|cell| cells.contains(cell)) {
            Some(cell) => Err(Violation::OverwritesLink { cell }),
            None => Ok(()),
        }
    }
}

fn require(holds: bool, otherwise: Violation) -> Result {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn in_use(first: i64, count: i64, top: usize) -> Result {
    let last = first + count - 1;
    require(first >= 1, Violation::OutsideStack { cell: first })?;
    require(count >= 0 && last <= top as i64, Violation::OutsideStack { cell: last })
}

fn base(cells: &[i32], mut base: usize, level: u32) -> Result<usize> {
    for found in 0..level {
        require(base != OUTERMOST_BASE, Violation::TooManyLevels { found })?;
        base = cells[base + STATIC_LINK] as usize;
    }
    Ok(base)
}

/// How many cells it takes from the top of the stack.
fn operands(Instruction { op, argument, .. }: Instruction) -> usize {
    use Op::*;
    match op {
        Literal | FloatLiteral | Load | LoadAddress | Call | Reserve | Jump | Return | Read
        | Enter => 0,
        Store | JumpIfZero | Negate | Odd | Write | ReturnValue | LoadIndirect | ToFloat
        | ToInteger => 1,
        FloatNegate | FloatWrite | LoadBlock | Clear => 1,
        Add | Subtract | Multiply | Divide | Remainder | StoreIndirect => 2,
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => 2,
        FloatAdd | FloatSubtract | FloatMultiply | FloatDivide | FloatEqual | FloatNotEqual => 2,
        FloatLess | FloatLessOrEqual | FloatGreater | FloatGreaterOrEqual => 2,
        Index | Print => 3,
        Copy => 4,
        Pop | ReturnBlock => argument as usize,
        StoreBlock => argument as usize + 1,
        Op::Service => self::Service::numbered(argument).map_or(0, self::Service::operands),
    }
}
