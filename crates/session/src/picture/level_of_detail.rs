//! A level of detail for vast 3D worlds: the visible part, as cubes of many cells each.

use life::{BitPlanes, Bounds, Crop, Limits, Tree, UniverseError};

use super::{Coverage, VisibleRegion};

/// How far the picture reaches from the centre of the view, in cubes. The reach is past the sides of a wide view.
const REACH: i64 = 192;

/// The most cells in the chunks of one picture, which is remade as the camera moves.
const MAX_CELLS: u64 = 1 << 26;

/// A picture with fewer cubes than this keeps its scale, since cubes of half the size would be hard to see.
const CUBES_WORTH_HALVING: u64 = 2000;

pub(super) struct LevelOfDetail {
    /// Bit planes with one cell for each cube.
    pub planes: BitPlanes,
    pub zoom_out: u32,
    pub coverage: Coverage,
}

impl LevelOfDetail {
    /// Picks the finest scale and the widest region that fit within the limits.
    pub fn of(
        tree: &Tree,
        visible_region: Option<VisibleRegion>,
        crop: Crop,
        limits: Limits,
    ) -> Result<Self, UniverseError> {
        let cells = tree.bounds().unwrap_or(Bounds::of_cell([0; 3]));
        let whole = || VisibleRegion::new(cells.centre(), 2.0 * cells.longest_side() as f32);
        let visible_region = visible_region.unwrap_or_else(whole);
        let limits = limits.with_fewer_cells_in_3d(MAX_CELLS);
        let make = |zoom_out: u32, reach: i64| {
            let zoom_out = zoom_out.min(tree.max_zoom_out());
            let cubes = cells.shrunk(zoom_out);
            let visible = Bounds::near(visible_region.centre.map(|place| place >> zoom_out), reach);
            let (coverage, region) = if cubes.longest_side() <= 2 * reach {
                (Coverage::Vast, cubes)
            } else {
                (Coverage::Excerpt, visible)
            };
            let region = region.intersection(crop.region.shrunk(zoom_out));
            let planes = tree.coarse(zoom_out, Crop { region, ..crop }, limits)?;
            Ok::<_, UniverseError>(Self {
                planes,
                zoom_out,
                coverage,
            })
        };
        let Ok(usual) = make(visible_region.zoom_out, REACH) else {
            return make(visible_region.zoom_out, REACH / 2);
        };
        if usual.zoom_out == 0 || usual.planes.population().total() < CUBES_WORTH_HALVING {
            return Ok(usual);
        }
        Ok(make(usual.zoom_out - 1, 2 * REACH).unwrap_or(usual))
    }
}
