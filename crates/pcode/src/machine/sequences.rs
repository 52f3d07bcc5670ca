//! The loop of the machine. It dispatches once for a common sequence of instructions.
//!
//! A sequence is the effect of each of its operations, inlined, so it cannot differ from single
//! steps, even in a fault. Every address has its own, so a jump may land inside one.

use super::effects::{Context, Outcome, State, any_effect, fixed_effect};
use super::stack::Stack;
use super::{Interrupt, Registers};
use crate::{Instruction, Op};

/// Each instruction, with the number of the sequence that starts at it.
pub(super) struct Sequences(Vec<(u8, Instruction)>);

const NO_SEQUENCE: u8 = u8::MAX;
const HOOK: u8 = u8::MAX - 1;
const LONGEST: u64 = 5;

/// How many instructions were executed, and why no more.
type Progress = (u64, Option<Box<Interrupt>>);

impl Sequences {
    /// No sequence has an address with one of the `hooks`.
    pub(super) fn find(code: &[Instruction], hooks: &[bool]) -> Sequences {
        let number_at = |address: usize| {
            let ahead = (address..code.len()).take_while(|&it| !hooks[it]).map(|it| code[it].op);
            let starts_here = |ops: &[Op]| ahead.clone().take(ops.len()).eq(ops.iter().copied());
            let single = if hooks[address] { HOOK } else { NO_SEQUENCE };
            SEQUENCES.iter().find(|(_, ops)| starts_here(ops)).map_or(single, |it| it.0)
        };
        Sequences(code.iter().enumerate().map(|(address, &it)| (number_at(address), it)).collect())
    }

    pub(super) fn is_hooked(&self, address: usize) -> bool {
        self.0[address].0 == HOOK
    }

    /// Executes one instruction, even if it has a hook.
    pub(super) fn step(
        &self,
        registers: &mut Registers,
        stack: Stack<'_>,
        context: &mut Context<'_, '_>,
    ) -> Progress {
        let (_, instruction) = self.0[registers.p];
        match any_effect(instruction.op, State::new(instruction, *registers, stack, context)) {
            Ok(next) => {
                *registers = next;
                (1, None)
            }
            Err(interrupt) => (0, Some(interrupt)),
        }
    }

    /// Executes `steps` instructions, unless one interrupts the machine.
    pub(super) fn run(
        &self,
        steps: u64,
        registers: &mut Registers,
        mut stack: Stack<'_>,
        context: &mut Context<'_, '_>,
    ) -> Progress {
        // A copy, which can stay in the processor's registers.
        let (code, mut copy, mut left, mut stack) =
            (&self.0[..], *registers, steps, stack.bounded());
        let interrupt = loop {
            let (start, number) = match left {
                LONGEST.. => (copy.p, code[copy.p].0),
                1.. => (copy.p, if self.is_hooked(copy.p) { HOOK } else { NO_SEQUENCE }),
                0 => break None,
            };
            match execute(number, code, &mut copy, &mut stack, context) {
                Ok(length) => left -= length,
                Err(interrupt) => {
                    left -= (copy.p - start) as u64;
                    break Some(interrupt);
                }
            }
        };
        *registers = copy;
        (steps - left, interrupt)
    }
}

macro_rules! sequences {
    ($($number:literal: $($op:ident)+;)+) => {
        const SEQUENCES: &[(u8, &[Op])] = &[$(($number, &[$(Op::$op),+])),+];
        const _: () = assert!($([$(Op::$op),+].len() as u64 <= LONGEST)&&+);

        /// Returns how many instructions that was.
        #[inline(always)]
        fn execute(
            number: u8,
            code: &[(u8, Instruction)],
            registers: &mut Registers,
            stack: &mut Stack<'_>,
            context: &mut Context<'_, '_>,
        ) -> Outcome<u64> {
            let start = registers.p;
            match number {
                $($number => {
                    const LENGTH: usize = [$(Op::$op),+].len();
                    let ahead = &code[start..][..LENGTH];
                    $(
                        let (_, instruction) = ahead[registers.p - start];
                        let state = State::new(instruction, *registers, stack.borrowed(), context);
                        *registers = fixed_effect::<{ Op::$op as usize }>(state)?;
                    )+
                    Ok(LENGTH as u64)
                })+
                HOOK => Err(Box::new(Interrupt::Hook)),
                _ => {
                    let (_, instruction) = code[start];
                    let state = State::new(instruction, *registers, stack.borrowed(), context);
                    *registers = any_effect(instruction.op, state)?;
                    Ok(1)
                }
            }
        }
    };
}

// The first that fits is taken. Only the last operation of each may jump.
sequences! {
    0: Load Load Less JumpIfZero;
    1: Load Load LessOrEqual JumpIfZero;
    2: Load Load Greater JumpIfZero;
    3: Load Load GreaterOrEqual JumpIfZero;
    4: Load Load Equal JumpIfZero;
    5: Load Load NotEqual JumpIfZero;
    6: Load Literal Less JumpIfZero;
    7: Load Literal LessOrEqual JumpIfZero;
    8: Load Literal Greater JumpIfZero;
    9: Load Literal GreaterOrEqual JumpIfZero;
    10: Load Literal Equal JumpIfZero;
    11: Load Literal NotEqual JumpIfZero;
    12: Less JumpIfZero;
    13: LessOrEqual JumpIfZero;
    14: Greater JumpIfZero;
    15: GreaterOrEqual JumpIfZero;
    16: Equal JumpIfZero;
    17: NotEqual JumpIfZero;
    18: Load Literal Add Store Jump;
    19: Load Load Add Store Jump;
    20: Load Literal Add Store;
    21: Load Literal Subtract Store;
    22: Load Load Add Store;
    23: Load Literal Add;
    24: Load Literal Subtract;
    25: LoadAddress Literal Load Index LoadIndirect;
    26: LoadAddress Literal Load Index;
    27: Load Load Load Index LoadIndirect;
    28: Load Load Load Index;
    29: Literal StoreIndirect;
    30: Load Store;
    31: Load ReturnValue;
    32: Load;
    33: Literal;
    34: Store;
    35: Call;
    36: Reserve;
    37: Enter;
    38: Return;
    39: ReturnValue;
    40: Jump;
    41: Add;
    42: Subtract;
    43: Multiply;
    44: Index;
    45: LoadIndirect;
    46: StoreIndirect;
    47: JumpIfZero;
    48: LoadAddress;
    49: Divide;
    50: Remainder;
}
