//! The steps of the speed slider.

/// Generations a second, or as many as the machine can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(pub usize);

impl Speed {
    const RATES: [u32; 13] = [1, 2, 3, 5, 8, 10, 15, 20, 30, 60, 120, 300, 1000];
    pub const TOP: Self = Self(Self::RATES.len());
    pub const DEFAULT: Self = Self(5);

    /// The first step that is at least this fast.
    pub fn of_rate(rate: u32) -> Self {
        Self(Self::RATES.partition_point(|&step| step < rate))
    }

    pub fn rate(self) -> Option<u32> {
        Self::RATES.get(self.0).copied()
    }

    pub fn faster(self) -> Self {
        Self((self.0 + 1).min(Self::TOP.0))
    }

    pub fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}
