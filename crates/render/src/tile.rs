//! A rectangle of pixels: the part of an image that one pass draws, or an area within that part.

use glam::{UVec2, Vec2};

/// A corner and a size, in pixels.
#[derive(Clone, Copy)]
pub struct Tile {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Tile {
    pub fn whole(size: Vec2) -> Self {
        Self {
            corner: UVec2::ZERO,
            size: size.as_uvec2(),
        }
    }

    /// Limits the next draws of a pass to this area of its target.
    pub(crate) fn scissor(self, pass: &mut wgpu::RenderPass) {
        pass.set_scissor_rect(self.corner.x, self.corner.y, self.size.x, self.size.y);
    }

    pub(crate) fn half_size(self) -> Vec2 {
        self.size.as_vec2() / 2.0
    }

    pub fn centre(self) -> Vec2 {
        self.corner.as_vec2() + self.half_size()
    }
}
