//! Where a block changed, which decides what must be stepped next.
//!
//! Under a two-state rule, a change is a difference from two generations ago, which the back buffer holds. Still lifes
//! and blinkers then need no stepping: swapping the buffers already gives their next generation.

#[derive(Clone, Copy, Debug)]
pub struct Changes {
    /// A bit for each face of the block that changed, then a bit for a change anywhere.
    places: u8,
    /// Masks of the rows that may have changed: in their first cell, in any cell, and in their last cell.
    pub rows: [u64; 3],
}

impl Changes {
    pub const INSIDE: Self = Self {
        places: 1 << 6,
        rows: [u64::MAX; 3],
    };

    /// `faces` are the low and high side of x, then of y, then of z.
    #[inline(always)]
    pub fn new(anywhere: bool, faces: [bool; 6]) -> Self {
        let places = faces
            .into_iter()
            .rev()
            .fold(u8::from(anywhere), |bits, face| bits << 1 | u8::from(face));
        Self {
            places,
            ..Self::INSIDE
        }
    }

    /// The changes of a 2D block that has `height` rows.
    #[inline(always)]
    pub fn in_rows(rows: [u64; 3], height: usize) -> Self {
        let [west, any, east] = rows;
        let faces = [
            west != 0,
            east != 0,
            any & 1 == 1,
            any >> (height - 1) == 1,
            false,
            false,
        ];
        Self {
            rows,
            ..Self::new(any != 0, faces)
        }
    }

    /// A bit for each of the 3x3x3 blocks around this one that the change can affect.
    #[inline]
    pub fn reach(self) -> u32 {
        let side = |face: u8| u32::from(self.places >> face & 1);
        let row = side(0) | 0b010 | side(1) << 2;
        let layer = row * (side(2) | 1 << 3 | side(3) << 6);
        layer * (side(4) | 1 << 9 | side(5) << 18) * side(6)
    }
}
