//! Wirth's stack machine. As in his, the stack starts at cell 1, and `t` is the topmost cell in use.
//!
//! An instruction that cannot go on changes nothing. So the fast loop just stops for all that is rare,
//! such as a stack that must grow, and [`Machine::run`] deals with it and starts the loop again.

mod backtrace;
mod blocks;
mod checks;
mod console;
mod effects;
mod guard;
mod printing;
mod sequences;
mod services;
mod stack;
mod view;

use std::io;
use std::sync::Arc;

pub use self::backtrace::Activation;
use self::checks::Checks;
pub use self::checks::Undefined;
pub use self::console::Console;
use self::effects::Context;
use self::guard::Guard;
pub use self::guard::Violation;
use self::sequences::Sequences;
use self::stack::Memory;
pub use self::stack::STACK_CELLS;
pub use self::view::{Cell, CellRole, FrameView};
use crate::Program;

const STATIC_LINK: usize = 0;
const DYNAMIC_LINK: usize = 1;
const RETURN_ADDRESS: usize = 2;
const OUTERMOST_BASE: usize = 1;

#[derive(Clone)]
pub struct Machine {
    program: Arc<Program>,
    sequences: Arc<Sequences>,
    memory: Memory,
    registers: Registers,
    checks: Checks,
    /// Only for a listing.
    guard: Option<Guard>,
    steps: u64,
    result: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Registers {
    /// The address of the next instruction.
    pub p: usize,
    /// The base of the current frame.
    pub b: usize,
    /// The top of the stack.
    pub t: usize,
}

#[derive(Debug)]
pub enum Stop {
    Finished,
    /// All the steps that were asked for are taken.
    Paused,
    /// It goes on when it is run again, and does not stop for the same place twice.
    Undefined(Undefined),
    Fault(Fault),
    Io(io::Error),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    DivisionByZero,
    Subscript {
        index: i32,
        length: i32,
    },
    StackExhausted,
    EndOfInput {
        wants_float: bool,
    },
    /// With the word that was read, or its start.
    NotANumber {
        word: String,
        wants_float: bool,
    },
    /// Of a listing.
    Unsafe(Violation),
}

/// Why the fast loop has ended. It is boxed, to keep the usual outcome of an instruction small.
enum Interrupt {
    Stop(Stop),
    /// The stack must have this cell.
    Grow(usize),
    /// The checks want to see the next instruction.
    Hook,
}

impl Machine {
    /// Unless it `is_strict`, integers wrap without a stop.
    pub fn new(program: Arc<Program>, is_strict: bool) -> Machine {
        Machine {
            sequences: Arc::new(Sequences::find(&program.code, &checks::hooks(&program))),
            memory: Memory::default(),
            registers: Registers { p: 0, b: OUTERMOST_BASE, t: 0 },
            checks: Checks::new(&program, is_strict),
            guard: program.is_foreign.then(Guard::default),
            steps: 0,
            result: None,
            program,
        }
    }

    pub fn registers(&self) -> Registers {
        self.registers
    }

    /// Cells 1 to `t`.
    pub fn stack(&self) -> &[i32] {
        &self.memory.cells[1..=self.registers.t]
    }

    /// How many instructions it has executed.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// What `main` has returned, as an integer.
    pub fn result(&self) -> Option<i32> {
        self.result
    }

    /// Executes at most `steps` instructions.
    pub fn run(&mut self, steps: u64, console: &mut Console<'_>) -> Stop {
        let (end, mut is_hooked) = (self.steps.saturating_add(steps), false);
        while self.steps < end {
            if let Some(Err(violation)) = self
                .guard
                .as_mut()
                .map(|it| it.admit(&self.program.code, self.registers, &self.memory.cells))
            {
                return Stop::Fault(Fault::Unsafe(violation));
            }
            let context = &mut Context { console, checks: &self.checks };
            let (registers, stack) = (&mut self.registers, self.memory.stack());
            let (taken, interrupt) = match is_hooked || self.guard.is_some() {
                true => self.sequences.step(registers, stack, context),
                false => self.sequences.run(end - self.steps, registers, stack, context),
            };
            self.steps += taken;
            is_hooked &= taken == 0;
            match interrupt.map(|it| *it) {
                None => {}
                Some(Interrupt::Grow(cell)) if cell < STACK_CELLS => self.memory.grow(cell),
                Some(Interrupt::Grow(_)) => return Stop::Fault(Fault::StackExhausted),
                Some(Interrupt::Hook) => match self.hook() {
                    Some(undefined) => return self.undefined(undefined),
                    None => is_hooked = true,
                },
                Some(Interrupt::Stop(Stop::Undefined(undefined))) => {
                    return self.undefined(undefined);
                }
                Some(Interrupt::Stop(Stop::Finished)) => return self.finish(),
                Some(Interrupt::Stop(stop)) => return stop,
            }
        }
        Stop::Paused
    }

    fn finish(&mut self) -> Stop {
        let top = self.memory.cells[self.registers.t];
        self.result = self
            .program
            .float_result
            .map(|is_float| if is_float { effects::float(top) as i32 } else { top });
        // What the links of the outermost frame hold.
        (self.registers, self.steps) = (Registers { p: 0, b: 0, t: 0 }, self.steps + 1);
        Stop::Finished
    }
}

impl From<Fault> for Box<Interrupt> {
    #[cold]
    fn from(fault: Fault) -> Self {
        Box::new(Interrupt::Stop(Stop::Fault(fault)))
    }
}

impl From<Undefined> for Box<Interrupt> {
    #[cold]
    fn from(undefined: Undefined) -> Self {
        Box::new(Interrupt::Stop(Stop::Undefined(undefined)))
    }
}

impl From<io::Error> for Box<Interrupt> {
    #[cold]
    fn from(error: io::Error) -> Self {
        Box::new(Interrupt::Stop(Stop::Io(error)))
    }
}
