//! Computes a soft shadow on the ground from a picture's coarse outline, at a cost that does not grow with the world.

use glam::{Vec2, Vec3, Vec3Swizzles};
use life::Position;
use scene::Look;
use session::picture::{Outline, Picture};

use crate::camera::centre_and_half;

/// The side of the shadow map, in texels.
pub(crate) const MAP_SIDE: usize = 96;

/// The texels left unshaded at each edge of the map, because the ground beyond the map repeats its edge.
const MARGIN: usize = 16;

pub(crate) struct GroundShadow {
    /// The map's corner along x and z. The corner and the side are in cells.
    pub corner: Vec2,
    pub side: f32,
    /// The share of the sun and of the sky that reaches each texel, row by row.
    pub texels: Vec<[u8; 2]>,
}

/// The ground's height in cells above the picture's origin: the floor of the box if the box is drawn, or else the
/// bottom of the cells.
pub(crate) fn ground_level(picture: &Picture, look: &Look) -> f32 {
    let has_floor = picture.walls[1] > 0 && !look.hides_walls;
    let lowest = match &picture.outline {
        Some(outline) if !has_floor => outline.grid.bounds.min[1],
        _ => picture.stage().min[1] >> picture.zoom_out,
    };
    (lowest - picture.origin()[1]) as f32
}

impl GroundShadow {
    pub fn none() -> Self {
        Self {
            corner: Vec2::ZERO,
            side: 1.0,
            texels: vec![[u8::MAX; 2]; MAP_SIDE * MAP_SIDE],
        }
    }

    pub fn cast(outline: &Outline, origin: Position, level: f32, to_sun: Vec3) -> Self {
        let slant = -to_sun.xz() / to_sun.y;
        let [centre, half] = centre_and_half(outline.grid.bounds, origin);
        let furthest = slant * (centre.y + half.y - level);
        let span = 2.0 * half.xz() + furthest.abs();
        let texel =
            (span.max_element() / (MAP_SIDE - 2 * MARGIN) as f32).max(outline.grid.side as f32);
        let side = texel * MAP_SIDE as f32;
        let corner = centre.xz() + furthest / 2.0 - side / 2.0;

        // Each map counts the cubes that lie between a texel and the light.
        let mut from_sun = Map::default();
        let mut from_sky = Map::default();
        let sunward_area = to_sun.abs().element_sum() / to_sun.y;
        for (block, cells) in outline.blocks() {
            let [place, _] = centre_and_half(block, origin);
            let height = place.y - level;
            let cover = cells as f32 / (texel * texel);
            from_sun.add(
                (place.xz() + slant * height - corner) / texel,
                cover * sunward_area,
            );
            let nearness = 1.0 / (1.0 + (height / (3.0 * texel)).powi(2));
            from_sky.add((place.xz() - corner) / texel, cover * nearness);
        }
        let sun = from_sun.into_light().blurred(2);
        let sky = from_sky.into_light().blurred(12);
        let byte = |share: f32| (share * 255.0).round() as u8;
        let texels = sun
            .0
            .iter()
            .zip(&sky.0)
            .map(|(&sun, &sky)| [byte(sun), byte(0.3 + 0.7 * sky)]);
        Self {
            corner,
            side,
            texels: texels.collect(),
        }
    }
}

struct Map(Vec<f32>);

impl Default for Map {
    fn default() -> Self {
        Self(vec![0.0; MAP_SIDE * MAP_SIDE])
    }
}

impl Map {
    /// Shares `amount` among the four texels around a place.
    fn add(&mut self, place: Vec2, amount: f32) {
        let place = (place - 0.5).clamp(Vec2::ZERO, Vec2::splat((MAP_SIDE - 2) as f32));
        let first = place.y as usize * MAP_SIDE + place.x as usize;
        let share = place.fract();
        for (index, amount) in [
            (first, amount * (1.0 - share.y)),
            (first + MAP_SIDE, amount * share.y),
        ] {
            self.0[index] += amount * (1.0 - share.x);
            self.0[index + 1] += amount * share.x;
        }
    }

    /// Turns counts of randomly placed cubes into the share of light that passes them.
    fn into_light(self) -> Self {
        Self(self.0.into_iter().map(|depth| (-depth).exp()).collect())
    }

    fn blurred(mut self, rounds: usize) -> Self {
        let mut before = self.0.clone();
        for step in [1, MAP_SIDE].repeat(rounds) {
            std::mem::swap(&mut before, &mut self.0);
            let taps = before.iter().zip(&before[step..]).zip(&before[2 * step..]);
            for (texel, ((first, middle), last)) in self.0[step..].iter_mut().zip(taps) {
                *texel = (first + middle + last) / 3.0;
            }
        }
        self
    }
}
