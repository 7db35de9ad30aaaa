//! Draws a small picture on the CPU, for machines with no graphics driver.

pub(crate) mod blocks;
mod canvas;
mod view_2d;
mod view_3d;

use canvas::Colours;
pub use canvas::Image;
use life::{Bounds, Dimensions, Universe, UniverseError};
use scene::Look;

/// A world up to this size is always shown whole, so that its cells are seen to move.
const SMALL_SIDE_2D: i64 = 128;
const SMALL_SIDE_3D: i64 = 24;

/// A larger world is shown whole if its cells span this share of it.
const FILLED_SHARE: f64 = 0.4;

#[derive(Clone, Copy)]
pub struct SoftwarePainter {
    /// The most pixels along the picture's longer side.
    pub pixels: u32,
    /// The box to show. With `None`, the box is the whole world or the cells' bounding box.
    pub region: Option<Bounds>,
    /// Yaw and pitch, in degrees.
    pub angles: [f32; 2],
}

impl SoftwarePainter {
    /// Draws the world, taking only the palette and the background from `look`.
    pub fn draw(self, universe: &Universe, look: &Look) -> Result<Image, UniverseError> {
        let topology = universe.topology();
        let region = self.region.unwrap_or_else(|| default_region(universe));
        let colours = Colours::new(universe.rule(), look);
        let has_walls = topology.is_bounded() && region == topology.bounds();
        match topology.dimensions() {
            Dimensions::Two => view_2d::draw(universe, region, has_walls, self.pixels, &colours),
            Dimensions::Three => {
                let camera = view_3d::Camera::new(self.angles, self.pixels);
                view_3d::draw(universe, region, has_walls, camera, &colours)
            }
        }
    }
}

fn default_region(universe: &Universe) -> Bounds {
    let topology = universe.topology();
    let small_side = match topology.dimensions() {
        Dimensions::Two => SMALL_SIDE_2D,
        Dimensions::Three => SMALL_SIDE_3D,
    };
    let world = topology.bounds();
    let side = world.longest_side();
    let is_too_small = |cells: Bounds| {
        side > small_side && (cells.longest_side() as f64) < FILLED_SHARE * side as f64
    };
    match universe.bounds() {
        Some(cells) if !topology.is_bounded() || is_too_small(cells) => cells,
        None if !topology.is_bounded() => Bounds::of_cell([0; 3]),
        _ => world,
    }
}
