//! Where values come from and which way paths went, to show how a fault comes about.

use std::ops::Range;

use super::bounds::{ANY, EQUAL, Orderings};
use crate::finding::Event;
use crate::graph::Graph;

/// How many decisions a path shows, and how many are looked at for that.
const MOST_SHOWN: usize = 4;

/// The default is the start of the function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TrailId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CauseId(u32);

/// How many causes there have been.
pub(super) type Time = u32;

#[derive(Clone, Copy)]
pub(super) struct Cause {
    pub(super) event: Event,
    trail: TrailId,
    pub(super) time: Time,
    /// That of its state at the time.
    pub(super) weight: f64,
    /// Set once its state has met one without it: the weight that had it then.
    pub(super) share: Option<f64>,
    /// For a test against a constant: the outcomes that it leaves, and what had bounded the value before.
    narrows: Option<(Orderings, CauseId)>,
}

pub(super) struct History {
    causes: Vec<Cause>,
    /// Each decision, after the one before it.
    decisions: Vec<(TrailId, Event)>,
}

impl CauseId {
    pub(super) const NONE: CauseId = CauseId(u32::MAX);

    /// `self`, unless it is none.
    pub(super) fn or(self, other: CauseId) -> CauseId {
        if self == CauseId::NONE { other } else { self }
    }
}

impl History {
    pub(super) fn new(graph: &Graph<'_>) -> History {
        let room = graph.blocks.len();
        History { causes: Vec::with_capacity(2 * room + 8), decisions: Vec::with_capacity(room) }
    }

    pub(super) fn cause(&mut self, event: Event, state: &super::State) -> CauseId {
        self.add(Cause {
            event,
            trail: state.trail,
            time: self.now(),
            weight: state.weight,
            share: None,
            narrows: None,
        })
    }

    pub(super) fn now(&self) -> Time {
        self.causes.len() as Time
    }

    pub(super) fn add(&mut self, cause: Cause) -> CauseId {
        self.causes.push(cause);
        CauseId(self.causes.len() as u32 - 1)
    }

    pub(super) fn get(&self, id: CauseId) -> Option<Cause> {
        self.causes.get(id.0 as usize).copied()
    }

    pub(super) fn with_share(&mut self, id: CauseId, share: f64) -> CauseId {
        self.get(id).map_or(id, |cause| self.add(Cause { share: Some(share), ..cause }))
    }

    pub(super) fn note_narrowing(&mut self, id: CauseId, orderings: Orderings, earlier: CauseId) {
        if let Some(cause) = self.causes.get_mut(id.0 as usize).filter(|_| earlier < id) {
            cause.narrows = Some((orderings, earlier));
        }
    }

    /// Of the last few tests of a value, the one that keeps it from being `excluded` than some constant.
    pub(super) fn excluding(&self, excluded: Orderings, mut id: CauseId) -> CauseId {
        for _ in 0..MOST_SHOWN {
            match self.get(id).and_then(|it| it.narrows) {
                Some((left, earlier)) if left & excluded != 0 && left | EQUAL != ANY => {
                    id = earlier
                }
                _ => return id,
            }
        }
        CauseId::NONE
    }

    pub(super) fn decide(&mut self, before: TrailId, event: Event) -> TrailId {
        self.decisions.push((before, event));
        TrailId(self.decisions.len() as u32)
    }

    fn last(&self, trail: TrailId) -> Option<(TrailId, Event)> {
        self.decisions.get((trail.0 as usize).checked_sub(1)?).copied()
    }

    pub(super) fn last_decision(&self, trail: TrailId) -> Option<Event> {
        self.last(trail).map(|(_, event)| event)
    }

    /// Where both ways of a test meet again, it is not worth showing.
    pub(super) fn merged(&self, first: TrailId, second: TrailId) -> TrailId {
        match (self.last(first), self.last(second)) {
            (Some((before, _)), Some((other, _))) if before == other && first != second => before,
            _ => first.min(second),
        }
    }

    /// The cause, and the last decisions after it.
    pub(super) fn path(&self, cause: CauseId, end: TrailId) -> Box<[Event]> {
        let Some(cause) = self.get(cause) else { return Box::default() };
        let mut path = self.last_decisions(cause.trail, end);
        path.retain(|&event| event != cause.event);
        path.push(cause.event);
        path.reverse();
        path.into()
    }

    /// For a fault that has no cause but its path.
    pub(super) fn path_along(&self, trail: Range<TrailId>) -> Box<[Event]> {
        self.last_decisions(trail.start, trail.end).into_iter().rev().collect()
    }

    /// Latest first.
    fn last_decisions(&self, start: TrailId, end: TrailId) -> Vec<Event> {
        let trails = std::iter::successors(Some(end), |&trail| Some(self.last(trail)?.0));
        let later = trails.take_while(|&trail| trail > start).filter_map(|it| self.last(it));
        later.take(MOST_SHOWN).map(|(_, event)| event).collect()
    }
}

impl Cause {
    pub(super) fn at_start(event: Event) -> Cause {
        Cause { event, trail: TrailId::default(), time: 0, weight: 1.0, share: None, narrows: None }
    }
}
