//! The top of the stack as frames of named cells, for a trace or a stepper.

use sema_hir::cells::LINKS;

use super::Machine;
use super::stack::Mark;
use crate::Procedure;

/// Of an array or a structure, so many cells are shown.
const MOST_IN_A_ROW: usize = 8;

pub struct FrameView<'m> {
    /// None in a listing.
    pub procedure: Option<&'m Procedure>,
    pub base: usize,
    /// Of the instruction that it is at.
    pub address: usize,
    /// In order. Some may be left out.
    pub cells: Vec<Cell>,
}

pub struct Cell {
    pub number: usize,
    pub role: CellRole,
    pub bits: i32,
    pub is_float: bool,
    pub is_set: bool,
}

/// What a cell of a frame is for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CellRole {
    /// The base of the frame of the block that declares the procedure.
    StaticLink,
    /// The base of the caller's frame.
    DynamicLink,
    /// Where the caller goes on.
    ReturnAddress,
    /// A variable or a part of one, with a name such as `a[2].x`.
    Variable(String),
    /// An operand, or any cell of a listing's frame.
    Operand,
}

impl Machine {
    /// Innermost first, and no more than it takes to have `most` cells.
    pub fn view(&self, mut most: usize) -> Vec<FrameView<'_>> {
        let (mut views, mut end) = (Vec::new(), self.registers.t + 1);
        for (address, base) in self.frames() {
            let procedure = self.program.procedure_at(address);
            let mut cells = self.cells_downwards(procedure, address, base..end, most);
            cells.reverse();
            (most, end) = (most - cells.len(), base);
            views.push(FrameView { procedure, base, address, cells });
            if most == 0 {
                break;
            }
        }
        views
    }

    fn cells_downwards(
        &self,
        procedure: Option<&Procedure>,
        address: usize,
        frame: std::ops::Range<usize>,
        most: usize,
    ) -> Vec<Cell> {
        let (base, shapes) = (frame.start, &self.program.shapes);
        let cell = |number: usize, role, is_float| {
            let is_set =
                !matches!(role, CellRole::Variable(_)) || self.memory.marks[number] == Mark::Set;
            Cell { number, role, bits: self.memory.cells[number], is_float, is_set }
        };
        let size = procedure.map_or(LINKS, |it| self.program.code[it.body.start].argument as usize);
        let operands =
            (base + size..frame.end).rev().map(|number| cell(number, CellRole::Operand, false));
        let mut variables =
            Vec::from_iter(procedure.into_iter().flat_map(|it| it.variables_at(address)));
        variables.sort_by_key(|variable| variable.cell);
        let variables = variables.into_iter().rev().flat_map(|variable| {
            (0..shapes.size(variable.shape).min(MOST_IN_A_ROW as u64)).rev().map(|offset| {
                let (path, is_float) = shapes.cell(variable.shape, offset);
                cell(
                    base + variable.cell + offset as usize,
                    CellRole::Variable(format!("{}{path}", variable.name)),
                    is_float,
                )
            })
        });
        let links = [CellRole::StaticLink, CellRole::DynamicLink, CellRole::ReturnAddress];
        let links = links
            .into_iter()
            .enumerate()
            .rev()
            .map(|(offset, role)| cell(base + offset, role, false));
        operands.chain(variables).chain(links).take(most).collect()
    }
}
