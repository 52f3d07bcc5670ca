//! P-code, and the machine that runs it. Internal to sema: `sema-ide` is the stable library.
//!
//! [`generate`] turns the HIR of a teaching dialect into a [`Program`], which holds nothing of the
//! database, and [`read_listing`] reads one that another compiler has written. `docs/machine.md`
//! describes the frames and each instruction.

mod generate;
mod instruction;
mod listing;
mod machine;
mod program;
mod shape;

pub use generate::{GenerateError, generate};
pub use instruction::{Instruction, Op, OprTable, Service};
pub use listing::{Flaw, ListingError, read_listing};
pub use machine::{
    Activation, Cell, CellRole, Console, Fault, FrameView, Machine, Registers, STACK_CELLS, Stop,
    Undefined, Violation,
};
pub use program::{Procedure, Program, Variable};
pub use shape::{Shape, ShapeId, Shapes};
