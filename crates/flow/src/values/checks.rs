//! What a pointer must be for an access.

use sema_hir::{ExprId, Type};

use super::Values;
use super::bounds::{Bounds, Support};
use super::history::CauseId;
use super::locations::Kind;
use super::state::{Aspect, State};
use super::value::{Life, Number, Pointer, Size, Status, Symbol, Term, Value};
use super::verdicts::Strength;
use crate::finding::{Event, Fault};
use crate::graph::{Access, NodeId, Operation};
use crate::summary::Demand;

/// A value of `bounds` that there is reason to expect, and that is not `allowed`. Being one `step`
/// too high is so common a mistake that a test is reason enough.
pub(super) fn excess(bounds: Bounds, allowed: Bounds, step: i128) -> Option<(i128, Strength)> {
    let Bounds { low, high, low_support, high_support } = bounds;
    let is_supported = |support| support >= Support::Tested || bounds.constant().is_some();
    Some(match () {
        _ if allowed.covers(bounds) => return None,
        _ if low > allowed.high && is_supported(low_support) => (low, Strength::Certain),
        _ if high < allowed.low && is_supported(high_support) => (high, Strength::Certain),
        _ if high > allowed.high
            && high <= allowed.high + step
            && high_support >= Support::Tested =>
        {
            (high, Strength::OffByOne)
        }
        _ if high > allowed.high && high_support == Support::Reached => (high, Strength::Reached),
        _ if low < allowed.low && low_support == Support::Reached => (low, Strength::Reached),
        _ => return None,
    })
}

impl Values<'_> {
    /// Returns whether nothing is wrong with it.
    pub(super) fn check_subscript(
        &mut self,
        at: NodeId,
        access: ExprId,
        index: Number,
        length: u64,
        is_accessed: bool,
        state: &State,
    ) -> bool {
        if is_accessed {
            self.record_demand(
                index,
                Demand::Subscript { offset: index.term.offset, length },
                state,
            );
        }
        let allowed = Bounds::new(0, i128::from(length) - i128::from(is_accessed));
        let Some((subscript, strength)) = excess(index.bounds, allowed, 1) else { return true };
        let length = Some(length).filter(|&it| it != u64::MAX);
        self.suspect(
            at,
            Fault::OutOfBounds { access, subscript: Some(subscript), length },
            index.cause,
            strength,
            state,
        );
        false
    }

    pub(super) fn dereference(
        &mut self,
        id: NodeId,
        pointer: NodeId,
        index: Option<NodeId>,
        ty: Type,
        access: Access,
        state: &mut State,
    ) -> Value {
        let base = if access == Access::None {
            self.evaluate(pointer, state)
        } else {
            self.borrow(pointer, state)
        };
        let index = index.map(|it| self.number(it, state));
        let base = match access {
            Access::None => base,
            _ => self.check_pointer(id, pointer, base, access, state),
        };
        let Value::Pointer(start) = base else { return Value::Unknown };
        let extent =
            self.extent(&start, state).filter(|_| access != Access::None && !start.is_vague);
        // With the size of a structure, each new member would change the summary.
        if extent.is_none() && index.is_none() && (self.recorder.is_none() || ty.is_record()) {
            self.record_use(start, access, state);
            return base;
        }
        let size = self
            .source
            .surroundings
            .size_of(ty)
            .and_then(|it| i32::try_from(it).ok())
            .map_or(0, i64::from);
        let address = index.map_or(base, |index| self.advance(base, index, size));
        if access != Access::None && size > 0 {
            self.record_access(start, index, size, access, state);
        }
        match (extent, address) {
            (Some(extent), Value::Pointer(place)) if size > 0 && !place.is_vague => {
                let is_inside =
                    self.check_extent(id, [start, place], index, size.into(), extent, state);
                Value::Pointer(Pointer { is_vague: !is_inside, ..place })
            }
            _ => address,
        }
    }

    /// For an access of `size` bytes at `place`, which is `start[index]`.
    fn check_extent(
        &mut self,
        id: NodeId,
        [start, place]: [Pointer; 2],
        index: Option<Number>,
        size: i128,
        extent: Size,
        state: &State,
    ) -> bool {
        let access = self.graph.nodes[id].expr;
        let allocation =
            self.status_of(&start, state).map_or(CauseId::NONE, |(_, status)| status.cause);
        let room = match extent {
            Size::Fixed(room) => i128::from(room),
            Size::Varying(room)
                if let Some((beyond, strength)) = self.beyond(start, index, size, room) =>
            {
                let fault = Fault::OutOfBounds { access, subscript: None, length: None };
                if (1..=size).contains(&beyond) || beyond > 0 && strength == Strength::Certain {
                    self.suspect(id, fault, place.cause.or(allocation), strength, state);
                    return false;
                }
                u64::MAX.into()
            }
            Size::Varying(room)
                if let Operation::Dereference { pointer, .. } = self.graph.nodes[id].operation
                    && let Some(last) = index.and_then(|index| self.laps.greatest(index))
                    && (last.symbol, last.scale, room.scale) == (room.symbol, 1, 1)
                    && size > 1
                    && room.offset <= last.offset + 2
                    && allocation != CauseId::NONE =>
            {
                let fault = Fault::BytesForElements {
                    pointer: self.graph.nodes[pointer].expr,
                    size: size as u64,
                };
                self.suspect(id, fault, allocation, Strength::Certain, state);
                return false;
            }
            Size::Varying(_) => u64::MAX.into(),
        };
        // What is before a member may well be meant.
        let first = if start.region.is_some_and(|it| self.locations[it].parent.is_some()) {
            i128::MIN
        } else {
            0
        };
        let Some((offset, strength)) = excess(place.offset, Bounds::new(first, room - size), size)
        else {
            return true;
        };
        let fault = match self.graph.nodes[id].operation {
            Operation::Dereference { pointer, .. } if offset == 0 && room > 0 => Fault::TooSmall {
                pointer: self.graph.nodes[pointer].expr,
                needed: size as u64,
                room: room as u64,
            },
            _ => {
                let length = matches!(extent, Size::Fixed(_)).then_some((room / size) as u64);
                Fault::OutOfBounds { access, subscript: Some(offset.div_euclid(size)), length }
            }
        };
        self.suspect(id, fault, place.cause.or(allocation), strength, state);
        false
    }

    /// How many bytes after `room` the access ends, if both depend on one unknown value.
    fn beyond(
        &self,
        start: Pointer,
        index: Option<Number>,
        size: i128,
        room: Term,
    ) -> Option<(i128, Strength)> {
        let (index, offset) = (index?, start.offset.constant()?);
        let end = |last: Term| last.times(size)?.plus(offset + size)?.minus(room);
        let at_limit = || Some((end(self.laps.greatest(index)?)?, Strength::OffByOne));
        end(index.term).map(|beyond| (beyond, Strength::Certain)).or_else(at_limit)
    }

    pub(super) fn check_arithmetic(&mut self, id: NodeId, moved: Value, state: &State) {
        if let Value::Pointer(pointer) = moved
            && let Some(offset) = pointer.offset.constant().filter(|_| !pointer.is_vague)
            && let Some(Size::Fixed(room)) = self.extent(&pointer, state)
            && !(0..=room.into()).contains(&offset)
            && pointer.region.is_none_or(|it| {
                self.locations[it].parent.is_none() && self.locations[it].ty.is_array()
            })
        {
            let fault =
                Fault::PointerOutside { operation: self.graph.nodes[id].expr, offset, room };
            self.suspect(id, fault, pointer.cause, Strength::Certain, state);
        }
    }

    /// For the operation `at`, which follows `operand`. Returns what to go on with.
    pub(super) fn check_pointer(
        &mut self,
        at: NodeId,
        operand: NodeId,
        value: Value,
        access: Access,
        state: &mut State,
    ) -> Value {
        let expr = self.graph.nodes[operand].expr;
        let pointer = match value {
            Value::Pointer(pointer) => pointer,
            Value::Null { identity, cause } => {
                // `*(int *)0` is written on purpose.
                let is_argument = identity == Symbol::NONE
                    && matches!(self.graph.nodes[at].operation, Operation::Call(_));
                if cause != CauseId::NONE || is_argument {
                    self.suspect(
                        at,
                        Fault::Null { pointer: expr },
                        cause,
                        Strength::Certain,
                        state,
                    );
                    let is_same =
                        |it: &Value| matches!(it, Value::Null { cause: its, .. } if *its == cause);
                    state
                        .cells
                        .iter_mut()
                        .filter(|it| is_same(&it.value))
                        .for_each(|it| it.value = Value::Unknown);
                }
                return Value::Unknown;
            }
            _ => return Value::Unknown,
        };
        self.record_dereference(pointer, state);
        if !self.check_alive(at, expr, &pointer, state) {
            return Value::Unknown;
        }
        if access == Access::Write
            && pointer.region.is_some_and(|it| matches!(self.locations[it].kind, Kind::Text { .. }))
        {
            self.suspect(
                at,
                Fault::WritesLiteral { pointer: expr },
                pointer.cause,
                Strength::Certain,
                state,
            );
        }
        if !pointer.may_be_null {
            return value;
        }
        if let Some((root, status)) = self.status_of(&pointer, state).filter(|it| it.1.is_unchecked)
        {
            self.suspect(
                at,
                Fault::Unchecked { pointer: expr },
                status.cause,
                Strength::Certain,
                state,
            );
            state.set_status(root, Status { is_unchecked: false, ..status });
        }
        let is_written =
            !self.source.is_expanded(self.graph.nodes[at].expr) && pointer.region.is_none();
        let cause = if is_written {
            self.history.cause(Event::Dereferenced(expr), state)
        } else {
            CauseId::NONE
        };
        self.assume_not_null(pointer.identity, cause, state);
        Value::Pointer(Pointer { may_be_null: false, ..pointer })
    }

    /// Reports each object once on a path.
    pub(super) fn check_alive(
        &mut self,
        at: NodeId,
        expr: ExprId,
        pointer: &Pointer,
        state: &mut State,
    ) -> bool {
        let Some((root, Status { life, cause, is_stream, .. })) = self.status_of(pointer, state)
        else {
            return true;
        };
        let fault = match life {
            Life::Freed => Fault::UseAfterFree { pointer: expr, is_stream },
            Life::Ended => Fault::Dangling { pointer: expr },
            _ => return true,
        };
        self.suspect(at, fault, cause, Strength::Certain, state);
        state.remove(root, Aspect::Status);
        false
    }
}
