//! Draws a 2D world from above.

use life::{Axis, Bounds, Cells, StateSet, Tones, Universe, UniverseError};
use scene::mixed;

use super::blocks::zoom_out_to_fit;
use super::canvas::{Colours, Image};
use crate::picture::raster::{Raster, RasterWindow};
use crate::picture::source::PictureSource;

// The sizes are in pixels.
const MARGIN: u32 = 8;
const LARGEST_CELL: u32 = 24;
const SMALLEST_CELL_WITH_GAP: u32 = 6;

/// The least brightness of a non-empty pixel, so that a lone cell among many is still seen.
const FAINTEST: f32 = 0.25;

pub(super) fn draw(
    universe: &Universe,
    region: Bounds,
    has_walls: bool,
    pixels: u32,
    colours: &Colours,
) -> Result<Image, UniverseError> {
    let room = pixels - 2 * MARGIN;
    let window = window_on(region, room);
    let raster = raster_of(universe, window)?;
    let [columns, rows] = window.texels;
    let scale = (room / columns.max(rows)).min(LARGEST_CELL);
    let sides = window.texels.map(|texels| texels * scale);

    let light_inside = |x: u32, y: u32| {
        let [state, density] = raster.texels[(y / scale * columns + x / scale) as usize];
        let is_gap = scale >= SMALLEST_CELL_WITH_GAP && (x % scale).max(y % scale) == scale - 1;
        let share = match window.zoom_out {
            _ if is_gap => 0.0,
            0 => 1.0,
            _ => (f32::from(density) / 255.0).max(FAINTEST),
        };
        mixed(colours.background(), colours.of_state(state), share)
    };
    Ok(Image::of(sides.map(|side| side + 2 * MARGIN), |x, y| {
        let past = |at: u32, side: u32| at.abs_diff(at.clamp(MARGIN, MARGIN + side - 1));
        match past(x, sides[0]).max(past(y, sides[1])) {
            0 => light_inside(x - MARGIN, y - MARGIN),
            2 if has_walls => colours.walls,
            _ => colours.background(),
        }
    }))
}

/// Returns the finest window on `region` that has at most `room` texels a side.
fn window_on(mut region: Bounds, room: u32) -> RasterWindow {
    // A tree's blocks lie one cell below texels, so the top row's block may begin in the texel above.
    if region.longest_side() > room.into() {
        region.min[Axis::Y] -= 1;
    }
    let zoom_out = zoom_out_to_fit(region, room.into());
    let blocks = region.shrunk(zoom_out);
    RasterWindow {
        first_cell: [0, 1].map(|axis| blocks.min[axis] << zoom_out),
        texels: [0, 1].map(|axis| blocks.sides()[axis] as u32),
        zoom_out,
    }
}

fn raster_of(universe: &Universe, window: RasterWindow) -> Result<Raster, UniverseError> {
    let cells = universe.cells();
    if let Cells::Tree(tree, _) = cells
        && window.zoom_out > 0
    {
        return Ok(Raster::of_tree(tree, window, StateSet::ALL));
    }
    let planes = cells.planes_covering(window.cells())?;
    let no_tones = Tones::default();
    let source = PictureSource::plain(&planes, &no_tones);
    Ok(Raster::of(source, window, universe.rule().states_fade()))
}
