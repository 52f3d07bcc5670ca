//! What is known on some paths to a point. It is bounded, so no step costs more in a large function.

use super::bounds::{ANY, Orderings};
use super::history::{CauseId, Time, TrailId};
use super::locations::Location;
use super::value::{Status, Symbol, Value};

const MOST_CELLS: usize = 64;
const MOST_RELATIONS: usize = 8;

#[derive(Default)]
pub(crate) struct State {
    /// Sorted.
    pub(super) cells: Vec<Cell>,
    /// Oldest first.
    pub(super) relations: Vec<Relation>,
    /// Its part of all paths. A test that nothing decides gives each side half, and a merge adds up.
    pub(super) weight: f64,
    /// The decisions on one of its paths.
    pub(super) trail: TrailId,
    /// The decisions after this are on all its paths.
    pub(super) joined_at: TrailId,
    /// It has just passed something that may well never be passed, such as a call of `fatal()`.
    pub(super) is_dubious: bool,
    /// When it last took a way that a callee chose from known values. That way may be impossible, so
    /// nothing that was caused earlier is believed.
    pub(super) blind_since: Time,
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) key: Key,
    pub(super) value: Value,
}

/// One aspect of a location.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key(u32);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aspect {
    /// For an array or a structure, what all parts hold that have no cell of their own.
    Contents,
    Status,
    /// What `strlen` gives.
    Length,
}

/// What a test has shown of two values, beyond their bounds.
#[derive(Clone, Copy)]
pub(super) struct Relation {
    pub(super) operands: [Symbol; 2],
    pub(super) orderings: Orderings,
    pub(super) cause: CauseId,
}

impl Key {
    #[inline]
    pub(super) fn new(location: Location, aspect: Aspect) -> Key {
        Key(location.number() << 2 | aspect as u32)
    }

    #[inline]
    pub(super) fn location(self) -> Location {
        Location::numbered(self.0 >> 2)
    }

    #[inline]
    pub(super) fn aspect(self) -> Aspect {
        match self.0 & 3 {
            0 => Aspect::Contents,
            1 => Aspect::Status,
            _ => Aspect::Length,
        }
    }
}

/// With room for a few more cells, which most blocks add.
impl Clone for State {
    fn clone(&self) -> State {
        let mut cells = Vec::with_capacity(self.cells.len() + 4);
        cells.extend_from_slice(&self.cells);
        State { cells, relations: self.relations.clone(), ..*self }
    }
}

impl State {
    #[inline]
    fn position(&self, key: Key) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&key, |cell| cell.key)
    }

    #[inline]
    pub(super) fn get(&self, location: Location, aspect: Aspect) -> Option<&Value> {
        self.position(Key::new(location, aspect)).ok().map(|at| &self.cells[at].value)
    }

    /// Returns whether there is room for it.
    #[inline]
    pub(super) fn set(&mut self, location: Location, aspect: Aspect, value: Value) -> bool {
        let key = Key::new(location, aspect);
        match self.position(key) {
            Ok(at) => self.cells[at].value = value,
            Err(_) if self.cells.len() >= MOST_CELLS => {
                return self.evict() && self.set(location, aspect, value);
            }
            Err(at) => self.cells.insert(at, Cell { key, value }),
        }
        true
    }

    /// A whole comes before its parts, so nothing else would speak for the first value. A pointer stays,
    /// since it would have to escape.
    #[cold]
    fn evict(&mut self) -> bool {
        let is_spare = |it: &Cell| {
            it.key.aspect() == Aspect::Contents && !matches!(it.value, Value::Pointer(_))
        };
        self.cells.iter().position(is_spare).map(|at| self.cells.remove(at)).is_some()
    }

    pub(super) fn remove(&mut self, location: Location, aspect: Aspect) -> Option<Value> {
        self.position(Key::new(location, aspect)).ok().map(|at| self.cells.remove(at).value)
    }

    /// `is_kept` sees the state as it was.
    #[inline]
    pub(super) fn retain(&mut self, is_kept: impl Fn(&State, &Cell) -> bool) {
        const { assert!(MOST_CELLS <= u64::BITS as usize) };
        let mut dropped = self
            .cells
            .iter()
            .rev()
            .fold(0_u64, |all, cell| all << 1 | u64::from(!is_kept(self, cell)));
        if dropped != 0 {
            self.cells.retain(|_| {
                let is_kept = dropped & 1 == 0;
                dropped >>= 1;
                is_kept
            });
        }
    }

    pub(super) fn status(&self, root: Location) -> Option<Status> {
        if let Value::Status(status) = self.get(root, Aspect::Status)? {
            Some(*status)
        } else {
            None
        }
    }

    pub(super) fn set_status(&mut self, root: Location, status: Status) -> bool {
        self.set(root, Aspect::Status, Value::Status(status))
    }

    /// In the order of `operands`.
    pub(super) fn relation(&self, operands: [Symbol; 2]) -> (Orderings, CauseId) {
        let find = |relation: &Relation| match relation.operands {
            own if own == operands => Some((relation.orderings, relation.cause)),
            [second, first] if [first, second] == operands => {
                Some((super::bounds::mirrored(relation.orderings), relation.cause))
            }
            _ => None,
        };
        self.relations.iter().find_map(find).unwrap_or((ANY, CauseId::NONE))
    }

    pub(super) fn relate(&mut self, mut relation: Relation) {
        let [first, second] = relation.operands;
        relation.orderings &= self.relation(relation.operands).0;
        self.relations
            .retain(|it| it.operands != [first, second] && it.operands != [second, first]);
        if self.relations.len() == MOST_RELATIONS {
            self.relations.remove(0);
        }
        self.relations.push(relation);
    }
}
