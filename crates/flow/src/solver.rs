//! The worklist that every analysis runs on.
//!
//! It always takes the earliest waiting block, or the latest for an analysis that runs backward.
//! Blocks are in source order, so both arms of an `if` come before their meeting, and a loop settles
//! before what follows it.

use crate::graph::BlockId;

pub(crate) trait Analysis {
    /// What travels along an edge.
    type Fact;

    const IS_BACKWARD: bool = false;

    /// Returns whether `block` must be visited for it.
    fn arrive(&mut self, block: BlockId, fact: Self::Fact) -> bool;

    fn visit(&mut self, block: BlockId, outgoing: &mut Vec<(BlockId, Self::Fact)>);
}

pub(crate) fn solve<A: Analysis>(
    analysis: &mut A,
    block_count: usize,
    mut arriving: Vec<(BlockId, A::Fact)>,
) {
    let turn = |block| if A::IS_BACKWARD { block_count - 1 - block } else { block };
    let mut waiting = Waiting { words: smallvec::smallvec![0; block_count.div_ceil(64)], first: 0 };
    loop {
        for (block, fact) in arriving.drain(..) {
            if analysis.arrive(block, fact) {
                waiting.insert(turn(block));
            }
        }
        let Some(next) = waiting.pop() else { return };
        analysis.visit(turn(next), &mut arriving);
    }
}

struct Waiting {
    words: smallvec::SmallVec<[u64; 4]>,
    /// All words before this one are empty.
    first: usize,
}

impl Waiting {
    fn insert(&mut self, turn: usize) {
        self.words[turn / 64] |= 1 << (turn % 64);
        self.first = self.first.min(turn / 64);
    }

    fn pop(&mut self) -> Option<usize> {
        self.first += self.words[self.first..].iter().position(|&word| word != 0)?;
        let word = &mut self.words[self.first];
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(self.first * 64 + bit)
    }
}
