//! A small picture that the processor draws, for where there is no graphics driver.

mod canvas;
mod flat;
mod shrinking;
mod solid;
#[cfg(test)]
mod tests;

pub use canvas::Image;

use crate::life::{Bounds, Dimensions, Universe, UniverseError};
use crate::scene::Look;
use canvas::Inks;

/// A world up to this size is always shown whole, so that its cells are seen to move.
const SMALL_FLAT_SIDE: i64 = 128;
const SMALL_SOLID_SIDE: i64 = 24;

/// So is one whose cells span this share of it.
const FILLED_SHARE: f64 = 0.4;

#[derive(Clone, Copy)]
pub struct SoftwarePainter {
    /// Of its longer side, at most.
    pub pixels: u32,
    /// The box to show. With none, it is the world's or the cells'.
    pub region: Option<Bounds>,
    /// Yaw and pitch, in degrees.
    pub angles: [f32; 2],
}

impl SoftwarePainter {
    /// Of `look`, it takes only the palette and the background.
    pub fn draw(self, universe: &Universe, look: &Look) -> Result<Image, UniverseError> {
        let topology = universe.topology();
        let region = self.region.unwrap_or_else(|| usual_region(universe));
        let inks = Inks::new(universe.rule(), look);
        let has_walls = topology.is_bounded() && region == topology.bounds();
        match topology.dimensions() {
            Dimensions::Two => flat::draw(universe, region, has_walls, self.pixels, &inks),
            Dimensions::Three => {
                let camera = solid::Camera::new(self.angles, self.pixels);
                solid::draw(universe, region, has_walls, camera, &inks)
            }
        }
    }
}

fn usual_region(universe: &Universe) -> Bounds {
    let topology = universe.topology();
    let small_side = match topology.dimensions() {
        Dimensions::Two => SMALL_FLAT_SIDE,
        Dimensions::Three => SMALL_SOLID_SIDE,
    };
    let world = topology.bounds();
    let side = world.longest_side();
    let is_lost = |cells: Bounds| {
        side > small_side && (cells.longest_side() as f64) < FILLED_SHARE * side as f64
    };
    match universe.bounds() {
        Some(cells) if !topology.is_bounded() || is_lost(cells) => cells,
        None if !topology.is_bounded() => Bounds::of_cell([0; 3]),
        _ => world,
    }
}
