//! The instructions that move many cells. A copy reads no value, so an unset cell stays one.

use super::effects::{Outcome, State};
use super::stack::Mark;

impl State<'_, '_, '_> {
    /// What the cell that is so far below the top holds, as an address or a length.
    pub(super) fn operand(&self, below: usize) -> usize {
        self.s[self.t - below] as usize
    }

    pub(super) fn load_block(mut self) -> Outcome {
        self.ensure_room(self.t + self.a)?;
        for (from, to) in (self.operand(0)..).zip(self.t..self.t + self.a) {
            let mark = if *self.s.mark(from) == Mark::Set { Mark::Set } else { Mark::InTransit };
            (self.s[to], *self.s.mark(to)) = (self.s[from], mark);
        }
        self.next(self.t + self.a - 1)
    }

    pub(super) fn store_block(mut self) -> Outcome {
        let top = self.t - self.a;
        (top + 1..=self.t)
            .zip(self.operand(self.a)..)
            .for_each(|(from, to)| self.s.deliver(from, to));
        self.next(top)
    }

    pub(super) fn leave_with_block(mut self) -> Outcome {
        let caller = self.caller(self.b + self.a - 1);
        for (from, to) in (self.t + 1 - self.a..=self.t).zip(self.b..) {
            let mark = std::mem::replace(self.s.mark(from), Mark::Set);
            (self.s[to], *self.s.mark(to)) = (self.s[from], mark);
        }
        Ok(caller)
    }

    pub(super) fn clear(mut self) -> Outcome {
        self.s.clear(self.operand(0)..self.operand(0) + self.a, Mark::Set);
        self.next(self.t - 1)
    }

    pub(super) fn copy(mut self) -> Outcome {
        let count = (self.operand(2) * self.level as usize).min(self.operand(0) * self.a);
        for (from, to) in (self.operand(1)..).zip(self.operand(3)..).take(count) {
            (self.s[to], *self.s.mark(to)) = (self.s[from], *self.s.mark(from));
        }
        self.next(self.t - 2)
    }
}
