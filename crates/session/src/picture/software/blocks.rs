//! Chooses the cubes to draw: the cells themselves, or blocks of cells where single cells would take too long.

use std::borrow::Cow;

use life::{
    BitPlanes, Bounds, Cells, Crop, Dimensions, Edges, Limits, Order, SIDE, Topology, Universe,
    UniverseError, add, subtract,
};

/// The most cells that are drawn singly, which takes about a second.
const MAX_SINGLE_CELLS: u64 = 8_000_000;

/// Returns the least zoom at which `region` has at most `most_across` blocks to a side.
pub(super) fn zoom_out_to_fit(region: Bounds, most_across: i64) -> u32 {
    let mut zoom_out = 0;
    while region.shrunk(zoom_out).longest_side() > most_across {
        zoom_out += 1;
    }
    zoom_out
}

/// Returns the cubes to draw, and `region` measured in cubes. If the cubes are blocks, `region` has
/// at most `most_across` to a side.
pub(super) fn cubes_in(
    universe: &Universe,
    region: Bounds,
    most_across: i64,
) -> Result<(Cow<'_, BitPlanes>, Bounds), UniverseError> {
    let zoom_out = zoom_out_to_fit(region, most_across);
    let cells = universe.cells();
    if let Cells::Tree(tree, _) = cells {
        let zoom_out = zoom_out.min(tree.max_zoom_out());
        let blocks = region.shrunk(zoom_out);
        let planes = tree.coarse(zoom_out, Crop::to(blocks), Limits::default())?;
        return Ok((Cow::Owned(planes), blocks));
    }
    let is_whole = cells.bounds().is_none_or(|all| region.contains_box(all));
    let planes = cells.planes(if is_whole {
        Crop::none()
    } else {
        Crop::to(region)
    })?;
    if zoom_out == 0 || planes.population().total() <= MAX_SINGLE_CELLS {
        return Ok((planes, region));
    }
    let blocks = region.shrunk(zoom_out);
    let sides = blocks.sides().map(|side| side as u32);
    let topology = Topology::new(Dimensions::Three, sides, Edges::Dead);
    let mut small = Universe::new(*universe.rule(), topology, Limits::default())?;
    let states = first_states(&planes, blocks, zoom_out);
    small.replace_with_states(topology.bounds(), Order::XFastest, &states)?;
    let planes = small.cells().planes(Crop::none())?.into_owned();
    Ok((Cow::Owned(planes), topology.bounds()))
}

/// Gives each block the state of the first cell found in it, which keeps the mix of colours.
pub(crate) fn first_states(planes: &BitPlanes, blocks: Bounds, zoom_out: u32) -> Vec<u8> {
    let [width, height, depth] = blocks.sides();
    let mut states = vec![0; (width * height * depth) as usize];
    for chunk in planes.chunks() {
        for (y, z) in chunk.filled_rows() {
            let start = chunk.row_start(y, z);
            let mut row = chunk.filled_row(y, z);
            while row != 0 {
                let column = row.trailing_zeros();
                let block = add(start, [column.into(), 0, 0]).map(|cell| cell >> zoom_out);
                let [block_x, block_y, block_z] = subtract(block, blocks.min);
                let state = &mut states[((block_z * height + block_y) * width + block_x) as usize];
                if *state == 0 {
                    *state = chunk.states(y, z)[column as usize];
                }
                let next_block = ((block[0] + 1) << zoom_out) - start[0];
                row &= u64::MAX.unbounded_shl(next_block.min(SIDE as i64) as u32);
            }
        }
    }
    states
}
