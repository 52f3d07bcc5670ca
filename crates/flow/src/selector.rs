//! The parameter that chooses what a function does, as `mode` in `if (mode == 1) free(p);`.

use crate::graph::{Exit, Graph, NodeId, Storage};
use crate::scalar::Scalar;

const MOST_CONSTANTS: usize = 4;

pub(crate) struct Selector {
    pub(crate) position: usize,
    scalar: Scalar,
    /// Those that it is compared with. Sorted.
    constants: Vec<i128>,
}

impl Selector {
    /// The first number that the function compares with constants, and never changes.
    pub(crate) fn of(graph: &Graph<'_>) -> Option<Selector> {
        let mut tests = graph.blocks.iter().flat_map(|block| tested(graph, &block.exit));
        let (id, first) = tests.find_map(|(node, constant)| {
            let id = graph.variable_in(node)?;
            let variable = &graph.variables[id];
            let is_fixed = variable.writes == 0 && variable.is_private();
            (variable.storage == Storage::Parameter && variable.scalar.is_integer() && is_fixed)
                .then_some((id, constant))
        })?;
        let scalar = graph.variables[id].scalar;
        let others = tests.filter(|it| graph.variable_in(it.0) == Some(id)).map(|it| it.1);
        let all = [first].into_iter().chain(others).take(MOST_CONSTANTS);
        let mut constants = Vec::from_iter(all.map(|it| scalar.wrap(it)));
        constants.sort();
        constants.dedup();
        // The parameters are the first variables.
        Some(Selector { position: id.into_raw().into_u32() as usize, scalar, constants })
    }

    /// Each constant, and what lies before, between and after them.
    pub(crate) fn ranges(&self) -> impl Iterator<Item = (i128, i128)> {
        let (least, greatest) = self.scalar.limits();
        let starts = [least].into_iter().chain(self.constants.iter().map(|it| it + 1));
        let ends = self.constants.iter().map(|it| it - 1).chain([greatest]);
        let gaps = starts.zip(ends).filter(|(start, end)| start <= end);
        gaps.chain(self.constants.iter().map(|&it| (it, it)))
    }
}

/// What `exit` compares with which constants.
pub(crate) fn tested(graph: &Graph<'_>, exit: &Exit) -> impl Iterator<Item = (NodeId, i128)> {
    let (test, switch) = match *exit {
        Exit::Branch { test, .. } => match graph.comparison_of(test) {
            Some((_, [left, right])) => (graph.constant_in(right).map(|it| (left, it)), None),
            None => (Some((test.node, 0)), None),
        },
        Exit::Switch { value, ref cases, .. } => (None, Some((value, cases.clone()))),
        _ => (None, None),
    };
    let cases = switch.into_iter().flat_map(move |(value, cases)| {
        graph.cases[cases].iter().filter_map(move |case| Some((value, case.values?.0)))
    });
    test.into_iter().chain(cases)
}
