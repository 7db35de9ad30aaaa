//! The steps of the speed slider.

/// A position on the speed slider: first fixed rates in generations a second, then as fast as the machine can go, then
/// leaps of a power of two generations a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(pub usize);

impl Speed {
    const RATES: [u32; 13] = [1, 2, 3, 5, 8, 10, 15, 20, 30, 60, 120, 300, 1000];
    const LEAP_EXPONENTS: [u32; 10] = [16, 18, 20, 22, 24, 26, 28, 32, 36, 40];
    pub const TOP: Self = Self(Self::RATES.len());
    pub const LONGEST_LEAP: Self = Self(Self::TOP.0 + Self::LEAP_EXPONENTS.len());
    pub const DEFAULT: Self = Self(5);

    /// The slowest speed that gives at least `rate` generations a second.
    pub fn of_rate(rate: u32) -> Self {
        Self(Self::RATES.partition_point(|&step| step < rate))
    }

    pub fn rate(self) -> Option<u32> {
        Self::RATES.get(self.0).copied()
    }

    pub fn leap_exponent(self) -> Option<u32> {
        let step = self.0.checked_sub(Self::TOP.0 + 1)?;
        Self::LEAP_EXPONENTS.get(step).copied()
    }

    pub fn faster(self) -> Self {
        Self((self.0 + 1).min(Self::LONGEST_LEAP.0))
    }

    pub fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}
