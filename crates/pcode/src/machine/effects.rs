//! What each instruction does. One that faults changes nothing, so the state before it can be shown.

use std::hint::cold_path;

use sema_hir::cells::LINKS;

use super::checks::Checks;
use super::stack::{Mark, Stack};
use super::{
    Console, DYNAMIC_LINK, Fault, Interrupt, RETURN_ADDRESS, Registers, STATIC_LINK, Stop,
    Undefined,
};
use crate::{Instruction, Op};

/// The registers after an instruction.
pub(super) type Outcome<T = Registers> = Result<T, Box<Interrupt>>;

/// What few instructions need.
pub(super) struct Context<'c, 'io> {
    pub(super) console: &'c mut Console<'io>,
    pub(super) checks: &'c Checks,
}

/// The machine as one instruction sees it.
pub(super) struct State<'m, 'c, 'io> {
    pub(super) p: usize,
    pub(super) b: usize,
    pub(super) t: usize,
    pub(super) level: u32,
    /// A negative one wraps when it is added.
    pub(super) a: usize,
    pub(super) s: Stack<'m>,
    pub(super) context: &'m mut Context<'c, 'io>,
}

/// That of the operation with this number, and no code for any other.
#[inline(always)]
pub(super) fn fixed_effect<const OP: usize>(machine: State<'_, '_, '_>) -> Outcome {
    effect(const { Op::ALL[OP] }, machine)
}

#[inline(never)]
pub(super) fn any_effect(op: Op, machine: State<'_, '_, '_>) -> Outcome {
    effect(op, machine)
}

#[inline(always)]
fn effect(op: Op, m: State<'_, '_, '_>) -> Outcome {
    match op {
        Op::Literal | Op::FloatLiteral => {
            let value = m.a as i32;
            m.push(value)
        }
        Op::Load => m.load(),
        Op::Store => m.store(),
        Op::Call => m.call(),
        Op::Reserve => m.reserve(),
        Op::Jump => Ok(Registers { p: m.a, b: m.b, t: m.t }),
        Op::JumpIfZero => m.jump_if_zero(),

        Op::Return => m.leave(),
        Op::Negate => m.negate(),
        Op::Add => m.arithmetic(i32::overflowing_add),
        Op::Subtract => m.arithmetic(i32::overflowing_sub),
        Op::Multiply => m.arithmetic(i32::overflowing_mul),
        Op::Divide => m.divide(i32::overflowing_div),
        Op::Odd => m.unary(|x| x & 1),
        Op::Remainder => m.divide(i32::overflowing_rem),
        Op::Equal => m.binary(|x, y| (x == y).into()),
        Op::NotEqual => m.binary(|x, y| (x != y).into()),
        Op::Less => m.binary(|x, y| (x < y).into()),
        Op::LessOrEqual => m.binary(|x, y| (x <= y).into()),
        Op::Greater => m.binary(|x, y| (x > y).into()),
        Op::GreaterOrEqual => m.binary(|x, y| (x >= y).into()),
        Op::Read => m.read(Console::read_integer),
        Op::Write => m.context.console.write_integer(m.s[m.t]).and(m.next(m.t - 1)),

        Op::Enter => m.enter(),
        Op::ReturnValue => m.leave_with_value(),
        Op::Pop => m.next(m.t - m.a),
        Op::LoadAddress => {
            let address = m.variable() as i32;
            m.push(address)
        }
        Op::Index => m.index(),
        Op::LoadIndirect => m.load_indirect(),
        Op::StoreIndirect => m.store_indirect(),

        Op::ToFloat => m.unary(|x| bits(x as f32)),
        Op::ToInteger => m.truncate(),
        Op::FloatNegate => m.unary(|x| bits(-float(x))),
        Op::FloatAdd => m.on_floats(|x, y| bits(x + y)),
        Op::FloatSubtract => m.on_floats(|x, y| bits(x - y)),
        Op::FloatMultiply => m.on_floats(|x, y| bits(x * y)),
        Op::FloatDivide => m.on_floats(|x, y| bits(x / y)),
        Op::FloatEqual => m.on_floats(|x, y| (x == y).into()),
        Op::FloatNotEqual => m.on_floats(|x, y| (x != y).into()),
        Op::FloatLess => m.on_floats(|x, y| (x < y).into()),
        Op::FloatLessOrEqual => m.on_floats(|x, y| (x <= y).into()),
        Op::FloatGreater => m.on_floats(|x, y| (x > y).into()),
        Op::FloatGreaterOrEqual => m.on_floats(|x, y| (x >= y).into()),
        Op::FloatWrite => m.context.console.write_float(float(m.s[m.t])).and(m.next(m.t - 1)),

        Op::LoadBlock => m.load_block(),
        Op::StoreBlock => m.store_block(),
        Op::ReturnBlock => m.leave_with_block(),
        Op::Clear => m.clear(),
        Op::Copy => m.copy(),
        Op::Service => m.serve(),
        Op::Print => m.print(),
    }
}

impl<'m, 'c, 'io> State<'m, 'c, 'io> {
    #[inline(always)]
    pub(super) fn new(
        Instruction { level, argument, .. }: Instruction,
        Registers { p, b, t }: Registers,
        s: Stack<'m>,
        context: &'m mut Context<'c, 'io>,
    ) -> Self {
        State { p, b, t, level, a: argument as usize, s, context }
    }

    #[inline(always)]
    pub(super) fn next(&self, t: usize) -> Outcome {
        Ok(Registers { p: self.p + 1, b: self.b, t })
    }

    #[inline(always)]
    pub(super) fn ensure_room(&self, top: usize) -> Outcome<()> {
        if top <= self.s.last { Ok(()) } else { Err(grow(top)) }
    }

    /// Stops for `undefined`, unless the machine has done so here before.
    #[inline(always)]
    fn tolerate(&self, undefined: Undefined) -> Outcome<()> {
        cold_path();
        if self.context.checks.has_reported(self.p) { Ok(()) } else { Err(undefined.into()) }
    }

    /// The value of a variable.
    #[inline(always)]
    pub(super) fn get(&mut self, cell: usize) -> Outcome<i32> {
        if *self.s.mark(cell) != Mark::Set {
            self.tolerate(Undefined::Unset(cell))?;
        }
        Ok(self.s[cell])
    }

    #[inline(always)]
    fn check_range(&self, overflows: bool) -> Outcome<()> {
        if overflows {
            cold_path();
            if self.context.checks.is_strict {
                return self.tolerate(Undefined::Overflow);
            }
        }
        Ok(())
    }

    /// Of the frame that is `level` static links out.
    #[inline(always)]
    fn base(&self) -> usize {
        let mut base = self.b;
        for _ in 0..self.level {
            // Keeps the loop from being unrolled into every load.
            cold_path();
            base = self.s[base + STATIC_LINK] as usize;
        }
        base
    }

    #[inline(always)]
    fn variable(&self) -> usize {
        self.base().wrapping_add(self.a)
    }

    #[inline(always)]
    fn push(mut self, value: i32) -> Outcome {
        self.ensure_room(self.t + 1)?;
        self.s[self.t + 1] = value;
        self.next(self.t + 1)
    }

    /// Makes room first, since input cannot be read twice.
    pub(super) fn read(self, read: impl FnOnce(&mut Console<'io>) -> Outcome<i32>) -> Outcome {
        self.ensure_room(self.t + 1)?;
        let value = read(self.context.console)?;
        self.push(value)
    }

    #[inline(always)]
    fn load(mut self) -> Outcome {
        let value = self.get(self.variable())?;
        self.push(value)
    }

    #[inline(always)]
    fn store(mut self) -> Outcome {
        self.s.set(self.variable(), self.s[self.t]);
        self.next(self.t - 1)
    }

    #[inline(always)]
    fn unary(mut self, operation: impl FnOnce(i32) -> i32) -> Outcome {
        self.s[self.t] = operation(self.s[self.t]);
        self.next(self.t)
    }

    #[inline(always)]
    fn binary(mut self, operation: impl FnOnce(i32, i32) -> i32) -> Outcome {
        self.s[self.t - 1] = operation(self.s[self.t - 1], self.s[self.t]);
        self.next(self.t - 1)
    }

    #[inline(always)]
    fn arithmetic(self, operation: impl FnOnce(i32, i32) -> (i32, bool)) -> Outcome {
        let (result, overflows) = operation(self.s[self.t - 1], self.s[self.t]);
        self.check_range(overflows)?;
        self.binary(|_, _| result)
    }

    #[inline(always)]
    fn divide(self, operation: impl FnOnce(i32, i32) -> (i32, bool)) -> Outcome {
        if self.s[self.t] == 0 {
            Err(Fault::DivisionByZero.into())
        } else {
            self.arithmetic(operation)
        }
    }

    fn negate(self) -> Outcome {
        self.check_range(self.s[self.t] == i32::MIN)?;
        self.unary(i32::wrapping_neg)
    }

    fn truncate(self) -> Outcome {
        let value = float(self.s[self.t]);
        self.check_range(!(i32::MIN as f32..-(i32::MIN as f32)).contains(&value))?;
        self.unary(|_| value as i32)
    }

    #[inline(always)]
    fn on_floats(self, operation: impl FnOnce(f32, f32) -> i32) -> Outcome {
        self.binary(|x, y| operation(float(x), float(y)))
    }

    #[inline(always)]
    fn jump_if_zero(self) -> Outcome {
        if self.s[self.t] != 0 {
            return self.next(self.t - 1);
        }
        // Keeps this a branch, which the processor predicts, and not a conditional move.
        cold_path();
        Ok(Registers { p: self.a, b: self.b, t: self.t - 1 })
    }

    #[inline(always)]
    fn call(mut self) -> Outcome {
        self.ensure_room(self.t + LINKS)?;
        let b = self.t + 1;
        self.s[b + STATIC_LINK] = self.base() as i32;
        self.s[b + DYNAMIC_LINK] = self.b as i32;
        self.s[b + RETURN_ADDRESS] = self.p as i32 + 1;
        Ok(Registers { p: self.a, b, t: self.t })
    }

    #[inline(always)]
    fn reserve(mut self) -> Outcome {
        let top = self.t.wrapping_add(self.a);
        self.ensure_room(top)?;
        self.s.clear(
            (self.b + LINKS).max(self.t + 1)..top + 1,
            self.context.checks.fresh_mark(self.b),
        );
        self.next(top)
    }

    /// `cal` has put the links above the arguments, and they belong below.
    #[inline(always)]
    fn enter(mut self) -> Outcome {
        let (links, b) = (self.b, self.b - self.level as usize);
        self.ensure_room(b + self.a - 1)?;
        let saved = [self.s[links], self.s[links + 1], self.s[links + 2]];
        for cell in (b..links).rev() {
            cold_path();
            self.s.deliver(cell, cell + LINKS);
        }
        [self.s[b], self.s[b + 1], self.s[b + 2]] = saved;
        self.s.clear(links + LINKS..b + self.a, self.context.checks.fresh_mark(b));
        Ok(Registers { p: self.p + 1, b, t: b + self.a - 1 })
    }

    #[inline(always)]
    pub(super) fn caller(&self, t: usize) -> Registers {
        let (p, b) = (self.s[self.b + RETURN_ADDRESS], self.s[self.b + DYNAMIC_LINK]);
        Registers { p: p as usize, b: b as usize, t }
    }

    #[inline(always)]
    fn leave(self) -> Outcome {
        let caller = self.caller(self.b - 1);
        if caller.p == 0 { Err(Box::new(Interrupt::Stop(Stop::Finished))) } else { Ok(caller) }
    }

    #[inline(always)]
    fn leave_with_value(mut self) -> Outcome {
        self.s[self.b] = self.s[self.t];
        Ok(self.caller(self.b))
    }

    #[inline(always)]
    fn index(mut self) -> Outcome {
        let (length, index) = (self.s[self.t - 1], self.s[self.t]);
        if index as u32 >= length as u32 {
            return Err(Fault::Subscript { index, length }.into());
        }
        self.s[self.t - 2] =
            self.s[self.t - 2].wrapping_add(index.wrapping_mul(self.a.max(1) as i32));
        self.next(self.t - 2)
    }

    #[inline(always)]
    fn load_indirect(mut self) -> Outcome {
        self.s[self.t] = self.get(self.s[self.t] as usize)?;
        self.next(self.t)
    }

    #[inline(always)]
    fn store_indirect(mut self) -> Outcome {
        let (address, value) = (self.s[self.t - 1], self.s[self.t]);
        self.s.set(address as usize, value);
        self.s[self.t - 1] = value;
        self.next(self.t - 2 + self.a)
    }
}

#[cold]
fn grow(top: usize) -> Box<Interrupt> {
    Box::new(Interrupt::Grow(top))
}

pub(super) fn float(cell: i32) -> f32 {
    f32::from_bits(cell as u32)
}

pub(super) fn bits(number: f32) -> i32 {
    number.to_bits() as i32
}
