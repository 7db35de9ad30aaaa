//! The texture layout of cells on the GPU, which the GPU engine and the ray marcher share.
//!
//! A cell is stored as a *countdown*: `states - 1` while it lives, one less in each generation of fading,
//! and 0 when it is empty. A texel holds 32 cells along x, with one bit plane in each of up to four
//! channels. A *page* holds one chunk. Its first *slab* has a row of texels for each layer of the first
//! four planes, and a second slab holds the next four planes.

use borsh::{BorshDeserialize, BorshSerialize};

use super::{ChunkView, SIDE, Sheet};

/// The width of a page in texels: two for each row of a layer.
pub const PAGE_WIDTH: usize = 2 * SIDE;

pub fn countdown_bits(states: u16) -> usize {
    (states - 1).ilog2() as usize + 1
}

impl<'a> ChunkView<'a> {
    /// One bit of a layer's countdowns, in two parts: the fading cells that have the bit set, and whether
    /// live cells have it set.
    #[inline(always)]
    pub fn countdown_parts(&self, bit: usize, z: usize) -> (&'a [u64], bool) {
        let fading = if bit < self.layout.fade_planes {
            self.fade(bit, z)
        } else {
            &Sheet::EMPTY.0
        };
        (fading, (self.layout.states - 1) >> bit & 1 == 1)
    }

    pub fn countdown(&self, bit: usize, z: usize) -> Sheet {
        let (fading, is_set_in_alive) = self.countdown_parts(bit, z);
        let mut plane = Sheet::EMPTY;
        plane.add(fading);
        if is_set_in_alive {
            plane.add(self.alive(z));
        }
        plane
    }
}

/// How pages are tiled in one texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Atlas {
    pub pages_across: u32,
    /// The height of a page, in texels.
    pub page_height: u32,
}

impl Atlas {
    /// The size in texels of a texture that holds `slots` pages.
    pub fn size(self, slots: u32) -> [u32; 2] {
        [
            self.pages_across * PAGE_WIDTH as u32,
            slots.div_ceil(self.pages_across) * self.page_height,
        ]
    }

    /// The first texel of a page.
    pub fn corner(self, slot: u32) -> [u32; 2] {
        [
            slot % self.pages_across * PAGE_WIDTH as u32,
            slot / self.pages_across * self.page_height,
        ]
    }
}
