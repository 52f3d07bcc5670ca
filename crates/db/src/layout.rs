//! The chunks of a file in their order, and where each starts.
//!
//! They are the nodes of a balanced tree of sums, so that replacing some, and finding the one at a
//! place, take logarithmic time. A position is a chunk's index in the file, and shifts as others
//! come and go; an [`Order`] does not.

mod order;
mod tree;

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use sema_syntax::TextSize;

pub use self::order::Order;
use self::tree::Tree;
use crate::Chunk;
use crate::extent::Extent;

#[derive(Debug, Default)]
pub struct Layout {
    tree: Tree,
    orders: FxHashMap<Chunk, Order>,
    /// Made when a question about the whole file first needs it.
    listed: OnceLock<Box<[Chunk]>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) chunk: Chunk,
    pub(crate) extent: Extent,
    /// How many bytes from the start of this chunk were read to cut earlier ones.
    pub(crate) watched: TextSize,
}

impl Layout {
    /// Puts `slots` in the place of those at `replaced`. Returns the chunks that have come or gone,
    /// or have got another order.
    pub(crate) fn splice(
        &mut self,
        mut replaced: Range<usize>,
        mut slots: Vec<Slot>,
    ) -> Vec<Chunk> {
        let kept = slots.iter().map(|slot| self.order_of(slot.chunk));
        let orders = order::fill(kept, self.room_for(&replaced)).unwrap_or_else(|| {
            let (wider, orders) = self.spread(&replaced, slots.len());
            slots.splice(0..0, self.slots(wider.start..replaced.start));
            slots.extend(self.slots(replaced.end..wider.end));
            replaced = wider;
            orders
        });
        let placed = Vec::from_iter(orders.into_iter().zip(slots));
        let old = self.tree.splice(replaced, &placed);

        let mut moved = Vec::new();
        self.orders.reserve(placed.len().saturating_sub(old.len()));
        for &(order, Slot { chunk, .. }) in &placed {
            moved.extend((self.orders.insert(chunk, order) != Some(order)).then_some(chunk));
        }
        for (order, Slot { chunk, .. }) in old {
            let is_in_place = |index: usize| placed[index].1.chunk == chunk;
            let is_still_there = self.orders[&chunk] != order
                || placed.binary_search_by_key(&order, |(order, _)| *order).is_ok_and(is_in_place);
            if !is_still_there {
                self.orders.remove(&chunk);
                moved.push(chunk);
            }
        }
        if !moved.is_empty() {
            self.listed.take();
        }
        moved
    }

    /// The orders on either side of the chunks at `positions`.
    fn room_for(&self, positions: &Range<usize>) -> (Order, Order) {
        let order_at = |position| Some(self.tree.get(position)?.0);
        let before = positions.start.checked_sub(1).and_then(order_at);
        (before.unwrap_or(Order::START), order_at(positions.end).unwrap_or(Order::END))
    }

    /// Takes in ever more neighbours of `replaced`, until they leave ample room for `count` chunks.
    fn spread(&self, replaced: &Range<usize>, count: usize) -> (Range<usize>, Vec<Order>) {
        let attempt = |doublings: u32| {
            let margin = 1 << doublings;
            let wider =
                replaced.start.saturating_sub(margin)..self.len().min(replaced.end + margin);
            let total = wider.len() - replaced.len() + count;
            let is_whole = wider.len() == self.len();
            let room =
                Some(self.room_for(&wider)).filter(|&it| is_whole || order::is_ample(it, total))?;
            Some((wider, order::fill(std::iter::repeat_n(None, total), room)?))
        };
        (0..usize::BITS).find_map(attempt).expect("a file has fewer chunks than there are orders")
    }

    /// How many chunks there are.
    #[expect(clippy::len_without_is_empty, reason = "an open file has a chunk")]
    pub fn len(&self) -> usize {
        self.tree.len()
    }

    /// The length of the file in bytes.
    pub fn size(&self) -> TextSize {
        self.tree.extent().bytes
    }

    pub fn chunk(&self, position: usize) -> Chunk {
        self.slot(position).chunk
    }

    pub fn last(&self) -> Chunk {
        self.chunk(self.len() - 1)
    }

    /// Takes linear time after a chunk has come or gone.
    pub(crate) fn chunks(&self) -> &[Chunk] {
        self.listed.get_or_init(|| self.slots(0..self.len()).map(|slot| slot.chunk).collect())
    }

    pub(crate) fn slot(&self, position: usize) -> Slot {
        self.tree.get(position).expect("the position is that of a chunk").1
    }

    pub(crate) fn slots(&self, positions: Range<usize>) -> impl Iterator<Item = Slot> {
        self.tree.iter_from(positions.start).take(positions.len()).map(|(_, slot)| slot)
    }

    /// None unless `chunk` is in this file.
    pub fn order_of(&self, chunk: Chunk) -> Option<Order> {
        self.orders.get(&chunk).copied()
    }

    pub fn position_of(&self, chunk: Chunk) -> Option<usize> {
        self.locate(chunk).map(|(position, _)| position)
    }

    /// Its position, and the extent before it.
    pub(crate) fn locate(&self, chunk: Chunk) -> Option<(usize, Extent)> {
        let wanted = self.order_of(chunk)?;
        Some(self.tree.first_where(|_, order, _| order >= wanted))
    }

    /// The offset of the chunk at `position`.
    pub fn start(&self, position: usize) -> TextSize {
        self.before(position).bytes
    }

    /// The position of the chunk that holds the byte at `offset`, or else of the last.
    pub fn position_at(&self, offset: TextSize) -> usize {
        self.first_where(|through| through.bytes > offset).0
    }

    /// The extent of the chunks before `position`.
    pub(crate) fn before(&self, position: usize) -> Extent {
        self.tree.first_where(|own, _, _| own >= position).1
    }

    /// The first chunk for which the text up to its end satisfies `reaches`, or else the last, and
    /// the extent before it.
    pub(crate) fn first_where(&self, reaches: impl Fn(Extent) -> bool) -> (usize, Extent) {
        let last = self.len().saturating_sub(1);
        self.tree.first_where(|position, _, through| position == last || reaches(through))
    }
}
