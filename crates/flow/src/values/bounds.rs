//! Ranges of integers, and how much reason there is to expect a value at each end.

use sema_hir::BinaryOp;

use crate::scalar::Scalar;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(Rust, packed(4))]
pub(super) struct Bounds {
    pub(super) low: i128,
    pub(super) high: i128,
    pub(super) low_support: Support,
    pub(super) high_support: Support,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Support {
    /// Nothing rules the value out, and that is all.
    None,
    /// A loop counts up to a value that is not known.
    Limit,
    /// The program tests for just this end.
    Tested,
    /// A loop counts through it.
    Reached,
}

/// The ways in which one value may compare with another, as a set.
pub(super) type Orderings = u8;
pub(super) const LESS: Orderings = 1;
pub(super) const EQUAL: Orderings = 2;
pub(super) const GREATER: Orderings = 4;
pub(super) const ANY: Orderings = 7;

pub(super) fn orderings_of(comparison: BinaryOp) -> Orderings {
    match comparison {
        BinaryOp::Less => LESS,
        BinaryOp::LessOrEqual => LESS | EQUAL,
        BinaryOp::Greater => GREATER,
        BinaryOp::GreaterOrEqual => GREATER | EQUAL,
        BinaryOp::Equal => EQUAL,
        _ => LESS | GREATER,
    }
}

pub(super) fn mirrored(orderings: Orderings) -> Orderings {
    orderings & EQUAL | (orderings & LESS) << 2 | (orderings & GREATER) >> 2
}

impl Support {
    /// For arithmetic after which a test no longer speaks of the result.
    fn if_reached(self) -> Support {
        if self == Support::Reached { self } else { Support::None }
    }
}

impl Bounds {
    #[inline]
    pub(super) const fn new(low: i128, high: i128) -> Bounds {
        Bounds { low, high, low_support: Support::None, high_support: Support::None }
    }

    #[inline]
    pub(super) const fn exactly(value: i128) -> Bounds {
        Bounds::new(value, value)
    }

    #[inline]
    pub(super) fn of(scalar: Scalar) -> Bounds {
        let (low, high) = scalar.limits();
        Bounds::new(low, high)
    }

    #[inline]
    pub(super) fn constant(self) -> Option<i128> {
        ({ self.low } == { self.high }).then_some(self.low)
    }

    #[inline]
    pub(super) fn covers(self, other: Bounds) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub(super) fn has_same_ends(self, other: Bounds) -> bool {
        self.covers(other) && other.covers(self)
    }

    pub(super) fn unsupported(self) -> Bounds {
        Bounds::new(self.low, self.high)
    }

    pub(super) fn shifted(self, by: i128) -> Bounds {
        Bounds { low: self.low + by, high: self.high + by, ..self }
    }

    pub(super) fn hull(self, other: Bounds) -> Bounds {
        let low = (self.low, std::cmp::Reverse(self.low_support))
            .min((other.low, std::cmp::Reverse(other.low_support)));
        let high = (self.high, self.high_support).max((other.high, other.high_support));
        Bounds { low: low.0, low_support: low.1.0, high: high.0, high_support: high.1 }
    }

    #[inline]
    pub(super) fn orderings(self, other: Bounds) -> Orderings {
        let meets = self.low <= other.high && other.low <= self.high;
        (u8::from(self.low < other.high) * LESS)
            | (u8::from(meets) * EQUAL)
            | (u8::from(self.high > other.low) * GREATER)
    }

    /// The values that compare with one of `other` in one of these ways. An end that moves gets at
    /// most the support `best`.
    pub(super) fn narrowed(mut self, orderings: Orderings, other: Bounds, best: Support) -> Bounds {
        let is_fixed = other.constant().is_some();
        if orderings == LESS | GREATER {
            self.low += i128::from(is_fixed && { self.low } == { other.low });
            self.high -= i128::from(is_fixed && { self.high } == { other.high });
            return if is_fixed { self } else { self.unsupported() };
        }
        let gap = i128::from(orderings & EQUAL == 0);
        let passed_on = |support: Support| match support {
            _ if is_fixed => best,
            Support::Limit => Support::None,
            _ => support.min(best),
        };
        if orderings & GREATER == 0 && (other.high - gap < self.high || !is_fixed) {
            let moves = other.high - gap < self.high;
            self.high_support = if moves { passed_on(other.high_support) } else { Support::None };
            self.high = { self.high }.min(other.high - gap);
        }
        if orderings & LESS == 0 && (other.low + gap > self.low || !is_fixed) {
            let moves = other.low + gap > self.low;
            self.low_support = if moves { passed_on(other.low_support) } else { Support::None };
            self.low = { self.low }.max(other.low + gap);
        }
        self
    }

    pub(super) fn negated(self) -> Bounds {
        let (low_support, high_support) =
            (self.high_support.if_reached(), self.low_support.if_reached());
        Bounds { low: -self.high, high: -self.low, low_support, high_support }
    }

    /// With `are_independent`, both can be at an end together.
    #[inline]
    pub(super) fn plus(self, other: Bounds, are_independent: bool) -> Bounds {
        let support = |own: Support, its: Support| match (self.constant(), other.constant()) {
            (_, Some(_)) => own,
            (Some(_), _) => its,
            _ if are_independent && own.min(its) == Support::Reached => Support::Reached,
            _ => Support::None,
        };
        Bounds {
            low: self.low + other.low,
            high: self.high + other.high,
            low_support: support(self.low_support, other.low_support),
            high_support: support(self.high_support, other.high_support),
        }
    }

    /// An end beyond 100 bits is cut to that, which no type holds either.
    pub(super) fn times(self, other: Bounds) -> Bounds {
        const FAR: i128 = 1 << 100;
        let product = |a: i128, b: i128| match (i64::try_from(a), i64::try_from(b)) {
            (Ok(a), Ok(b)) => (i128::from(a) * i128::from(b)).clamp(-FAR, FAR),
            _ => a.saturating_mul(b).clamp(-FAR, FAR),
        };
        match (self.constant(), other.constant()) {
            (None, Some(factor @ 1..)) => {
                Bounds { low: product(self.low, factor), high: product(self.high, factor), ..self }
            }
            (Some(1..), None) => other.times(self),
            _ => {
                let all = [
                    product(self.low, other.low),
                    product(self.low, other.high),
                    product(self.high, other.low),
                    product(self.high, other.high),
                ];
                Bounds::new(
                    all.into_iter().fold(FAR, i128::min),
                    all.into_iter().fold(-FAR, i128::max),
                )
            }
        }
    }

    /// For the operators that only constants or some signs tell anything of. `other` is no zero divisor
    /// and no bad count of a shift.
    pub(super) fn apply(self, op: BinaryOp, other: Bounds) -> Option<Bounds> {
        use BinaryOp::*;
        let Bounds { low, high, .. } = self;
        Some(match (op, self.constant(), other.constant()) {
            (Remainder, Some(a), Some(b)) => Bounds::exactly(a.checked_rem(b)?),
            (BitAnd, Some(a), Some(b)) => Bounds::exactly(a & b),
            (BitOr, Some(a), Some(b)) => Bounds::exactly(a | b),
            (BitXor, Some(a), Some(b)) => Bounds::exactly(a ^ b),
            (Divide, Some(a), Some(b)) => Bounds::exactly(a.checked_div(b)?),
            (Divide, _, Some(divisor @ 1..)) => Bounds {
                low: low / divisor,
                high: high / divisor,
                high_support: self.high_support.if_reached(),
                ..self
            },
            (ShiftRight, _, Some(count @ 0..64)) => Bounds::new(low >> count, high >> count),
            (ShiftLeft, _, Some(count @ 0..64)) => self.times(Bounds::exactly(1 << count)),
            (Remainder, _, Some(divisor @ 1..)) if low >= 0 && high < divisor => self,
            (Remainder, _, Some(divisor @ 1..)) => Bounds {
                high_support: if high >= divisor { Support::Tested } else { Support::None },
                ..Bounds::new(if low < 0 { 1 - divisor } else { 0 }, divisor - 1)
            },
            (BitAnd, ..) if other.low >= 0 => Bounds::new(0, other.high),
            (BitAnd | ShiftRight, ..) if low >= 0 => Bounds::new(0, high),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Random bounds, and a value inside them.
    fn sample(random: &mut fastrand::Rng) -> (Bounds, i128) {
        let low = random.i128(-20..20);
        let high = if random.bool() { low } else { low + random.i128(0..20) };
        (Bounds::new(low, high), random.i128(low..=high))
    }

    #[test]
    fn each_operation_covers_what_its_values_give() {
        use BinaryOp::*;
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let ((left, a), (right, b)) = (sample(&mut random), sample(&mut random));
            let count = u32::try_from(b).ok();
            let results = [
                (Some(left.plus(right, true)), Some(a + b)),
                (Some(left.plus(right.negated(), true)), Some(a - b)),
                (Some(left.times(right)), Some(a * b)),
                (Some(left.hull(right)), Some(b)),
                (left.apply(Divide, right), a.checked_div(b)),
                (left.apply(Remainder, right), a.checked_rem(b)),
                (left.apply(BitAnd, right), Some(a & b)),
                (left.apply(BitOr, right), Some(a | b)),
                (left.apply(ShiftLeft, right), count.map(|it| a << it)),
                (left.apply(ShiftRight, right), count.map(|it| a >> it)),
            ];
            for (position, (bounds, value)) in results.into_iter().enumerate() {
                let holds =
                    bounds.zip(value).is_none_or(|(all, one)| all.covers(Bounds::exactly(one)));
                assert!(holds, "{position}: {left:?} {right:?} {a} {b}");
            }
            let actual = Bounds::exactly(a).orderings(Bounds::exactly(b));
            let assumed = actual | random.u8(0..=ANY);
            assert_ne!(left.orderings(right) & actual, 0);
            assert!(left.narrowed(assumed, right, Support::Tested).covers(Bounds::exactly(a)));
        }
    }
}
