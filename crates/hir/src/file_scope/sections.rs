//! The parts of a PL/0 program must come in a fixed order, though no chunk sees another.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Unbounded};

use sema_db::{Chunk, Order};
use sema_syntax::Features;
use sema_syntax::pl0::Part;

#[derive(Default)]
pub(crate) struct Sections {
    features: Features,
    parts: BTreeMap<Order, (Part, Chunk)>,
    /// Those that may not follow the one before them.
    misplaced: BTreeSet<Order>,
}

impl Sections {
    pub(super) fn new(features: Features) -> Sections {
        Sections { features, ..Sections::default() }
    }

    pub(super) fn set(&mut self, order: Order, chunk: Chunk, part: Option<Part>) {
        match part {
            Some(part) => self.parts.insert(order, (part, chunk)),
            None => self.parts.remove(&order),
        };
        let next = self.parts.range((Excluded(order), Unbounded)).next().map(|(&next, _)| next);
        for order in [order].into_iter().chain(next) {
            let pair = self.parts.get(&order).zip(self.before(order));
            // A statement that has more after it lacks its `.`, which is an error already.
            match pair.is_some_and(|((own, _), last)| {
                !own.may_follow(last, self.features) && last != Part::Statement
            }) {
                true => self.misplaced.insert(order),
                false => self.misplaced.remove(&order),
            };
        }
    }

    /// With the part before it.
    pub(crate) fn first_misplaced(&self) -> Option<(Chunk, Part)> {
        let order = self.misplaced.first()?;
        Some((self.parts[order].1, self.before(*order)?))
    }

    pub(crate) fn last(&self) -> Option<(Part, Chunk)> {
        self.parts.values().next_back().copied()
    }

    fn before(&self, order: Order) -> Option<Part> {
        self.parts.range(..order).next_back().map(|(_, &(part, _))| part)
    }
}
