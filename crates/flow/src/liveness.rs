//! Which variables may still be read. Forgetting the others keeps states few and small.

use crate::graph::{BlockId, Graph, Slots};
use crate::solver::{Analysis, solve};

struct Liveness<'g> {
    graph: &'g Graph<'g>,
    /// Each block's predecessors end at its entry of `ends`.
    predecessors: Vec<u32>,
    ends: Vec<u32>,
    at_start: Vec<Slots>,
}

/// At the start of each block.
pub(crate) fn live_variables(graph: &Graph<'_>) -> Vec<Slots> {
    let count = graph.blocks.len();
    let mut ends = vec![0; count + 1];
    (0..count).flat_map(|it| graph.successors(it)).for_each(|to| ends[to + 1] += 1);
    (0..count).for_each(|block| ends[block + 1] += ends[block]);
    let mut predecessors = vec![0; ends[count] as usize];
    for from in 0..count {
        for to in graph.successors(from) {
            predecessors[ends[to] as usize] = from as u32;
            ends[to] += 1;
        }
    }
    let mut liveness = Liveness { graph, predecessors, ends, at_start: vec![0; count] };
    solve(&mut liveness, count, (0..count).map(|block| (block, 0)).collect());
    liveness.at_start
}

impl Analysis for Liveness<'_> {
    /// What is live at the end of a block.
    type Fact = Slots;

    const IS_BACKWARD: bool = true;

    fn arrive(&mut self, id: BlockId, at_end: Slots) -> bool {
        let (block, known) = (&self.graph.blocks[id], self.at_start[id]);
        self.at_start[id] |= block.reads | at_end & !block.writes;
        self.at_start[id] != known
    }

    fn visit(&mut self, block: BlockId, outgoing: &mut Vec<(BlockId, Slots)>) {
        let start = block.checked_sub(1).map_or(0, |before| self.ends[before]);
        let predecessors = &self.predecessors[start as usize..self.ends[block] as usize];
        outgoing.extend(predecessors.iter().map(|&from| (from as usize, self.at_start[block])));
    }
}
