//! Amounts of stepping, which mean the same for every engine.

use std::ops::{Add, AddAssign, Sub};

/// The time that some stepping takes on a typical core.
///
/// An engine estimates its work from what it did and never from a clock, so a result that depends
/// on a budget is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Work {
    nanoseconds: u64,
}

impl Work {
    pub const NONE: Self = Self::nanoseconds(0);
    /// The work counted for anything too small to measure, so that a loop of such things still ends.
    pub const LEAST: Self = Self::nanoseconds(250);
    pub const UNLIMITED: Self = Self::nanoseconds(u64::MAX);

    pub const fn nanoseconds(nanoseconds: u64) -> Self {
        Self { nanoseconds }
    }

    pub const fn microseconds(microseconds: u64) -> Self {
        Self::nanoseconds(microseconds.saturating_mul(1000))
    }

    pub const fn milliseconds(milliseconds: u64) -> Self {
        Self::microseconds(milliseconds.saturating_mul(1000))
    }

    pub fn times(self, count: u64) -> Self {
        Self::nanoseconds(self.nanoseconds.saturating_mul(count))
    }

    pub fn as_nanoseconds(self) -> f64 {
        self.nanoseconds as f64
    }

    /// How many units it takes to use up this work, rounded up.
    pub fn in_units_of(self, unit: Self) -> u64 {
        self.nanoseconds.div_ceil(unit.nanoseconds)
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self::nanoseconds(self.nanoseconds.saturating_add(more.nanoseconds))
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        *self = *self + more;
    }
}

impl Sub for Work {
    type Output = Self;

    fn sub(self, less: Self) -> Self {
        Self::nanoseconds(self.nanoseconds.saturating_sub(less.nanoseconds))
    }
}
