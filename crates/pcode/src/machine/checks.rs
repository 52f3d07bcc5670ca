//! What a language leaves undefined, and the machine goes on with.
//!
//! No check is an instruction, so a listing is the same with them. Most are part of an instruction's
//! effect. Those that depend on its place in the source are hooks, before which the fast loop stops.

use super::stack::Mark;
use super::{Machine, OUTERMOST_BASE, RETURN_ADDRESS, Registers, Stop};
use crate::{Instruction, Op, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    /// The next instruction reads this cell.
    Unset(usize),
    /// The current function ends without a `return`, and the `cal` at this address needs its result.
    NoResult(usize),
    /// The result of the next instruction does not fit in 32 bits. Only in a strict run.
    Overflow,
}

#[derive(Clone)]
pub(super) struct Checks {
    pub(super) is_strict: bool,
    /// Those that the variables of a new frame get: of the outermost, and of any other.
    fresh: [Mark; 2],
    /// By address: the machine has stopped for it.
    reported: Vec<bool>,
    /// The last instruction went back to the test of a loop, and so passes no declaration before that.
    is_looping: bool,
}

impl Checks {
    pub(super) fn new(program: &Program, is_strict: bool) -> Checks {
        let fresh = [program.has_set_globals, program.is_foreign]
            .map(|is_set| if is_set { Mark::Set } else { Mark::Unset });
        Checks { is_strict, fresh, reported: vec![false; program.code.len()], is_looping: false }
    }

    #[inline(always)]
    pub(super) fn fresh_mark(&self, base: usize) -> Mark {
        self.fresh[usize::from(base != OUTERMOST_BASE)]
    }

    #[inline]
    pub(super) fn has_reported(&self, address: usize) -> bool {
        self.reported.get(address) == Some(&true)
    }
}

/// Whether each address has one.
pub(super) fn hooks(program: &Program) -> Vec<bool> {
    let mut hooks = Vec::from_iter(
        (0..program.code.len()).map(|address| loops_to_declaration(program, address)),
    );
    let ends = program.procedures.iter().filter(|it| it.has_result).map(|it| it.body.end - 1);
    program
        .declarations
        .iter()
        .map(|it| it.0)
        .chain(ends)
        .for_each(|address| hooks[address] = true);
    hooks
}

fn loops_to_declaration(program: &Program, address: usize) -> bool {
    let Instruction { op: Op::Jump, argument, .. } = program.code[address] else { return false };
    argument as usize <= address
        && program.declarations.binary_search_by_key(&(argument as usize), |it| it.0).is_ok()
}

impl Machine {
    /// Comes before the instruction at `p`.
    pub(super) fn hook(&mut self) -> Option<Undefined> {
        let (Registers { p, b, .. }, program) = (self.registers, &*self.program);
        if !std::mem::replace(&mut self.checks.is_looping, loops_to_declaration(program, p)) {
            let later =
                &program.declarations[program.declarations.partition_point(|it| it.0 < p)..];
            for (_, cells) in later.iter().take_while(|it| it.0 == p) {
                self.memory.marks[b + cells.start..b + cells.end].fill(Mark::Unset);
            }
        }
        if !matches!(program.code[p].op, Op::ReturnValue | Op::ReturnBlock)
            || program.procedure_at(p)?.body.end != p + 1
        {
            return None;
        }
        let call = self.memory.cells[b + RETURN_ADDRESS] as usize - 1;
        // Only the outermost block, which has called `main`, ends with the next instruction.
        let is_dropped = matches!(
            [1, 2].map(|ahead| program.code.get(call + ahead).map(|it| it.op)),
            [Some(Op::Pop), _] | [Some(Op::StoreBlock), Some(Op::Pop)] | [_, None]
        );
        (!is_dropped && !self.checks.has_reported(call)).then_some(Undefined::NoResult(call))
    }

    pub(super) fn undefined(&mut self, undefined: Undefined) -> Stop {
        let place = if let Undefined::NoResult(call) = undefined { call } else { self.registers.p };
        self.checks.reported[place] = true;
        // The hook of this instruction comes again, and what it does is done.
        self.checks.is_looping = self.sequences.is_hooked(self.registers.p);
        Stop::Undefined(undefined)
    }
}
