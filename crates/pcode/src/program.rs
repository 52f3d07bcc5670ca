//! Code, with what it takes to check a run and to explain it in terms of the source.

use std::ops::Range;

use sema_hir::Name;
use sema_syntax::TextRange;

use crate::{Instruction, ShapeId, Shapes};

#[derive(Debug, Default)]
pub struct Program {
    pub code: Vec<Instruction>,
    /// Where in the file each instruction comes from.
    pub origins: Vec<TextRange>,
    /// In the order of their code. The last is the outermost block. A listing has none.
    pub procedures: Vec<Procedure>,
    pub shapes: Shapes,
    /// The addresses at which statements start, sorted.
    pub statements: Vec<usize>,
    /// The cells of a frame that lose their values as the run gets to each address, where an inner block
    /// declares a variable. Sorted.
    pub(crate) declarations: Vec<(usize, Range<usize>)>,
    /// The language promises that they are zero.
    pub(crate) has_set_globals: bool,
    /// None unless `main` returns a number. Otherwise, whether that is a float.
    pub(crate) float_result: Option<bool>,
    /// It is read from a listing, so nothing can be assumed of it.
    pub(crate) is_foreign: bool,
}

#[derive(Debug)]
pub struct Procedure {
    /// None for the outermost block.
    pub name: Option<Name>,
    /// Of the name.
    pub origin: TextRange,
    /// The address of its `jmp` over the procedures inside it, if it has one, and else of `body`.
    pub start: usize,
    /// From its `int` or `ent` through its last return.
    pub body: Range<usize>,
    /// Its last return then stands for the `return` that is missing.
    pub(crate) has_result: bool,
    pub variables: Vec<Variable>,
}

#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    pub cell: usize,
    pub shape: ShapeId,
    /// The code of its block. Elsewhere its cells may be another variable's.
    pub scope: Range<usize>,
}

impl Program {
    pub(crate) fn procedure_at(&self, address: usize) -> Option<&Procedure> {
        let next =
            self.procedures.get(self.procedures.partition_point(|it| it.body.end <= address));
        next.filter(|it| it.body.contains(&address))
            .or_else(|| self.procedures.iter().find(|it| it.start == address))
    }
}

impl Procedure {
    /// Until its first instruction has run, a frame has only links.
    pub(crate) fn variables_at(
        &self,
        address: usize,
    ) -> impl DoubleEndedIterator<Item = &Variable> {
        self.variables
            .iter()
            .filter(move |it| address > self.body.start && it.scope.contains(&address))
    }
}
