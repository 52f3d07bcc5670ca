//! Tables by chunk. Most work goes through a file in order, so neighbours are kept side by side.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher};

use rustc_hash::FxBuildHasher;

use crate::Chunk;

pub type ChunkMap<V> = HashMap<Chunk, V, BuildHasherDefault<NeighbourHasher>>;

#[derive(Default)]
pub struct NeighbourHasher(u64);

impl Hasher for NeighbourHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a chunk is hashed as one number");
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = number;
    }

    /// A table finds the place by the low bits, and tells the keys there apart by the high ones.
    fn finish(&self) -> u64 {
        const NEIGHBOURS: u64 = 8;
        let place = FxBuildHasher.hash_one(self.0 / NEIGHBOURS).wrapping_add(self.0 % NEIGHBOURS);
        place ^ self.0.rotate_right(NEIGHBOURS.ilog2()) & !(u64::MAX / NEIGHBOURS)
    }
}
