//! The calls in progress, read from the dynamic links. Millions of them fold into a few lines.

use std::iter::successors;

use super::{DYNAMIC_LINK, Machine, OUTERMOST_BASE, RETURN_ADDRESS};
use crate::{Procedure, Shape, ShapeId, Variable};

/// How many frames are kept of those that wait at the same instruction.
const MOST_REPEATS: u8 = 2;
/// Beyond these, only the outermost block and what it called are kept.
const MOST_FRAMES: usize = 16;

pub struct Activation<'m> {
    pub procedure: &'m Procedure,
    /// Of the instruction that it is at: for all but the innermost, a `cal`.
    pub address: usize,
    /// Those in scope there, with their cells. For a reference, the cells of the array.
    pub variables: Vec<(&'m Variable, &'m [i32])>,
    /// How many frames are left out between this one and the next.
    pub folded: usize,
}

impl Machine {
    /// Innermost first.
    pub fn backtrace(&self) -> Vec<Activation<'_>> {
        let mut repeats = vec![0_u8; self.program.code.len()];
        let mut kept: Vec<Activation<'_>> = Vec::new();
        for (address, base) in self.frames() {
            repeats[address] = repeats[address].saturating_add(1);
            let is_outer = self.caller_base(base) <= OUTERMOST_BASE;
            if is_outer || repeats[address] <= MOST_REPEATS && kept.len() < MOST_FRAMES {
                kept.extend(self.activation(address, base));
            } else if let Some(callee) = kept.last_mut() {
                callee.folded += 1;
            }
        }
        kept
    }

    /// The address that each frame is at, and its base. Innermost first.
    pub fn frames(&self) -> impl Iterator<Item = (usize, usize)> {
        let innermost = Some((self.registers.p, self.registers.b)).filter(|&(_, base)| base != 0);
        successors(innermost, |&(_, base)| {
            let call = (self.memory.cells[base + RETURN_ADDRESS] as usize).checked_sub(1)?;
            Some((call, self.caller_base(base)))
        })
    }

    fn caller_base(&self, base: usize) -> usize {
        self.memory.cells[base + DYNAMIC_LINK] as usize
    }

    fn activation(&self, address: usize, base: usize) -> Option<Activation<'_>> {
        let procedure = self.program.procedure_at(address)?;
        let variables =
            procedure.variables_at(address).map(|it| (it, self.cells(it.shape, base + it.cell)));
        Some(Activation { procedure, address, variables: variables.collect(), folded: 0 })
    }

    fn cells(&self, shape: ShapeId, first: usize) -> &[i32] {
        let (cells, shapes) = (&self.memory.cells, &self.program.shapes);
        let (first, size) = match *shapes.get(shape) {
            Shape::Reference { element } => {
                (cells[first] as usize, cells[first + 1] as u64 * shapes.size(element))
            }
            _ => (first, shapes.size(shape)),
        };
        cells.get(first..first + size as usize).unwrap_or_default()
    }

    /// What the source calls a `cell`, such as `a[2].x`, and the procedure that has it, unless that is
    /// the current one or the outermost block.
    pub fn name_of(&self, cell: usize) -> Option<(String, Option<&str>)> {
        let (address, base) = self.frames().find(|&(_, base)| base <= cell)?;
        let (procedure, shapes) = (self.program.procedure_at(address)?, &self.program.shapes);
        let offset_in = |it: &Variable| {
            Some((cell - base).checked_sub(it.cell)? as u64)
                .filter(|&offset| offset < shapes.size(it.shape))
        };
        let (variable, offset) =
            procedure.variables_at(address).find_map(|it| Some((it, offset_in(it)?)))?;
        let owner = procedure.name.as_deref().filter(|_| base != self.registers.b);
        Some((format!("{}{}", variable.name, shapes.cell(variable.shape, offset).0), owner))
    }
}
