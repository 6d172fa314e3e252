//! The values that a gate may still have: exactly if they lie within 64 of each other, and otherwise by their bounds.

use crate::solver::mask::ones;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub low: i64,
    pub high: i64,
    /// Bit `i` is the value `low + i`. All are set in a span that is too wide for them.
    bits: u64,
}

impl Span {
    pub const EMPTY: Self = Self { low: 0, high: -1, bits: 0 };
    pub const TRUE: Self = Self::point(1);

    pub const fn point(value: i64) -> Self {
        Self { low: value, high: value, bits: 1 }
    }

    pub fn between(low: i64, high: i64) -> Self {
        match high.saturating_sub(low) {
            ..0 => Self::EMPTY,
            width => Self { low, high, bits: !0 >> (63 - width.min(63)) },
        }
    }

    /// Bit `i` is the value `origin + i`.
    pub fn of_bits(origin: i64, bits: u64) -> Self {
        let Some(top) = bits.checked_ilog2() else { return Self::EMPTY };
        let skipped = bits.trailing_zeros();
        Self { low: origin + i64::from(skipped), high: origin + i64::from(top), bits: bits >> skipped }
    }

    pub fn of(values: impl Iterator<Item = i64>) -> Self {
        values.fold(Self::EMPTY, |span, value| span.union(Self::point(value)))
    }

    pub fn condition(may_fail: bool, may_hold: bool) -> Self {
        Self::of_bits(0, u64::from(may_fail) | u64::from(may_hold) << 1)
    }

    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    pub fn is_point(self) -> bool {
        self.low == self.high
    }

    pub fn is_exact(self) -> bool {
        self.high - self.low < 64
    }

    /// How many values an exact span has.
    pub fn count(self) -> u32 {
        self.bits.count_ones()
    }

    /// Those of an exact span.
    pub fn values(self) -> impl Iterator<Item = i64> {
        ones(self.bits).map(move |bit| self.low + bit as i64)
    }

    pub fn contains(self, value: i64) -> bool {
        self.low <= value && value <= self.high && self.bits >> (value - self.low).min(63) & 1 == 1
    }

    /// Its values from `origin` on, which must not be above its highest, as bits.
    pub fn bits_from(self, origin: i64) -> u64 {
        let exact =
            if self.is_exact() { self } else { Self::between(self.low.max(origin), self.high.min(origin + 63)) };
        match exact.low - origin {
            ahead @ 0..64 => exact.bits << ahead,
            behind @ -63..0 => exact.bits >> -behind,
            _ => 0,
        }
    }

    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        let bits = if high - low < 64 { self.bits << (self.low - low) | other.bits << (other.low - low) } else { !0 };
        Self { low, high, bits }
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        if self.is_point() {
            return if other.contains(self.low) { self } else { Self::EMPTY };
        }
        let overlap = Self::between(self.low.max(other.low), self.high.min(other.high));
        if overlap.is_empty() || !overlap.is_exact() {
            return overlap;
        }
        Self::of_bits(overlap.low, overlap.bits & self.bits_from(overlap.low) & other.bits_from(overlap.low))
    }

    pub fn without(self, value: i64) -> Self {
        match self.is_exact() {
            _ if !self.contains(value) => self,
            true => Self::of_bits(self.low, self.bits & !(1 << (value - self.low))),
            false => Self::between(self.low + i64::from(value == self.low), self.high - i64::from(value == self.high)),
        }
    }

    /// Keeps the values that pass, if they are few enough to try.
    pub fn filter(self, passes: impl Fn(i64) -> bool) -> Self {
        if !self.is_exact() {
            return self;
        }
        let kept = ones(self.bits).fold(0, |kept, bit| kept | u64::from(passes(self.low + bit as i64)) << bit);
        Self::of_bits(self.low, kept)
    }

    pub fn plus(self, other: Self) -> Self {
        let (low, high) = (self.low + other.low, self.high + other.high);
        if high - low >= 64 {
            return Self { low, high, bits: !0 };
        }
        Self { low, high, bits: ones(other.bits).fold(0, |bits, shift| bits | self.bits << shift) }
    }

    pub fn times(self, weight: i64) -> Self {
        let (a, b) = (self.low * weight, self.high * weight);
        match weight {
            1 => self,
            _ if a.abs_diff(b) >= 64 => Self::between(a.min(b), a.max(b)),
            -1 => Self { low: b, high: a, bits: self.bits.reverse_bits() >> (63 - (a - b)) },
            _ => Self::of(self.values().map(|value| value * weight)),
        }
    }
}
