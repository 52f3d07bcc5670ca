//! The cells of the machine, and for each a mark that tells whether it has been given a value.

use std::ops::{Index, IndexMut, Range};

/// 256 MiB. A power of two, as every size of the stack is.
pub const STACK_CELLS: usize = 1 << 26;
const FIRST_CELLS: usize = 1 << 10;

/// Only those of variables count. A push leaves the mark of its cell as it was.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Mark {
    Set,
    Unset,
    /// An unset cell of a structure that is on its way to a variable. Whatever takes it removes the mark.
    InTransit,
}

#[derive(Clone)]
pub(super) struct Memory {
    pub(super) cells: Vec<i32>,
    pub(super) marks: Vec<Mark>,
}

impl Default for Memory {
    fn default() -> Memory {
        Memory { cells: vec![0; FIRST_CELLS], marks: vec![Mark::Set; FIRST_CELLS] }
    }
}

impl Memory {
    pub(super) fn grow(&mut self, needed: usize) {
        let length = (needed + 1).next_power_of_two();
        // The system provides zeros only as they are touched.
        let old = std::mem::replace(&mut self.cells, vec![0; length]);
        self.cells[..old.len()].copy_from_slice(&old);
        self.marks.resize(length, Mark::Set);
    }

    pub(super) fn stack(&mut self) -> Stack<'_> {
        Stack { last: self.cells.len() - 1, cells: &mut self.cells, marks: &mut self.marks }
    }
}

/// An index wraps, which is cheaper than a check. None ever has to, since the machine checks each
/// push, frame and subscript.
pub(super) struct Stack<'m> {
    cells: &'m mut [i32],
    marks: &'m mut [Mark],
    pub(super) last: usize,
}

impl Stack<'_> {
    /// Shows the compiler that no index is past the end.
    #[inline(always)]
    pub(super) fn bounded(&mut self) -> Stack<'_> {
        let last = self.last % STACK_CELLS;
        Stack { cells: &mut self.cells[..last + 1], marks: &mut self.marks[..last + 1], last }
    }

    #[inline(always)]
    pub(super) fn borrowed(&mut self) -> Stack<'_> {
        Stack { cells: self.cells, marks: self.marks, last: self.last }
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, cell: usize) -> &mut Mark {
        &mut self.marks[cell & self.last]
    }

    /// Gives a variable its value.
    #[inline(always)]
    pub(super) fn set(&mut self, cell: usize, value: i32) {
        (self[cell], *self.mark(cell)) = (value, Mark::Set);
    }

    /// Moves a cell that was pushed into a variable.
    #[inline(always)]
    pub(super) fn deliver(&mut self, from: usize, to: usize) {
        let is_unset = std::mem::replace(self.mark(from), Mark::Set) == Mark::InTransit;
        (self[to], *self.mark(to)) = (self[from], if is_unset { Mark::Unset } else { Mark::Set });
    }

    /// `fill` calls the C library even for nothing, and many frames have no variable.
    #[inline(always)]
    pub(super) fn clear(&mut self, cells: Range<usize>, mark: Mark) {
        if !cells.is_empty() {
            self.cells[cells.clone()].fill(0);
            self.marks[cells].fill(mark);
        }
    }
}

impl Index<usize> for Stack<'_> {
    type Output = i32;

    #[inline(always)]
    fn index(&self, cell: usize) -> &i32 {
        &self.cells[cell & self.last]
    }
}

impl IndexMut<usize> for Stack<'_> {
    #[inline(always)]
    fn index_mut(&mut self, cell: usize) -> &mut i32 {
        &mut self.cells[cell & self.last]
    }
}
