//! Where a block changed, which decides what must be stepped next.
//!
//! Under a two-state rule, a change is a difference from two generations ago, which the back buffer holds. Still lifes
//! and blinkers then need no stepping: swapping the buffers already gives their next generation.

#[derive(Clone, Copy, Debug)]
pub struct Changes {
    /// A bit for each row that may have changed.
    pub rows: u64,
    /// Whether each face changed: the low and high side of x, then of y, then of z.
    pub faces: [bool; 6],
}

impl Changes {
    pub const NONE: Self = Self {
        rows: 0,
        faces: [false; 6],
    };
    pub const INSIDE: Self = Self {
        rows: u64::MAX,
        faces: [false; 6],
    };

    /// The changes of a block that does not track its rows.
    #[inline(always)]
    pub fn new(anywhere: bool, faces: [bool; 6]) -> Self {
        Self {
            rows: u64::from(anywhere).wrapping_neg(),
            faces,
        }
    }

    /// A bit for each of the 3x3x3 blocks around this one that the change can affect.
    #[inline]
    pub fn reach(self) -> u32 {
        let side = |face: usize| u32::from(self.faces[face]);
        let row = side(0) | 0b010 | side(1) << 2;
        let layer = row * (side(2) | 1 << 3 | side(3) << 6);
        layer * (side(4) | 1 << 9 | side(5) << 18) * u32::from(self.rows != 0)
    }
}
