//! A 3D world as instances of one cube.

use bytemuck::{Pod, Zeroable};
use fearless_simd::dispatch;
use life::{
    BitPlanes, Offset, Position, SIDE, Surroundings, add, neighbours_of, set_bits, shifted,
    subtract,
};

use super::REACH;
use super::source::{ChunkPair, PictureSource};

/// Past this many visible cells, marching rays through the world's bits is cheaper than cubes.
const MAX_CUBES: usize = 400_000;

/// The listing of cubes stops at about this many, on devices that cannot march rays.
pub const MAX_CUBES_WITHOUT_RAYS: usize = 1_500_000;

/// An instance of the cube mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cube {
    /// The position relative to the picture's origin, in the high 24 bits of each coordinate. The low 8 bits hold the
    /// state in x, the tone in y, and the previous generation's state in z.
    packed: [i32; 3],
    /// Masks of the 3x3x3 filled cells around the cube, in this generation and the previous one.
    neighbours: [u32; 2],
}

impl Cube {
    fn new(place: Position, [state, before]: [u8; 2], tone: u8, neighbours: [u32; 2]) -> Self {
        let low_bits = [state, tone, before];
        Self {
            packed: std::array::from_fn(|axis| {
                (place[axis] as i32) << 8 | i32::from(low_bits[axis])
            }),
            neighbours,
        }
    }

    /// Returns the cube's position, its current and previous states, and its tone.
    #[cfg(test)]
    pub fn unpacked(self) -> (Position, [u8; 2], u8) {
        let [state, tone, before] = self.packed.map(|packed| packed as u8);
        (
            self.packed.map(|packed| i64::from(packed >> 8)),
            [state, before],
            tone,
        )
    }
}

/// Lists the visible cells, or returns `None` if marching rays would be cheaper.
pub(super) fn list_if_few(source: PictureSource, origin: Position) -> Option<Vec<Cube>> {
    // Counting the cells with a gap to their west is far quicker than listing, and detects most crowded worlds.
    let planes = source.now.planes;
    let mut at_least = 0;
    for chunk in planes
        .chunks()
        .filter(|chunk| place_within_reach(chunk.first_cell, origin).is_some())
    {
        dispatch!(planes.instruction_set.level(), _ => for z in 0..chunk.layers() {
            for row in chunk.filled(z).0 {
                at_least += (row >> 1 & !row).count_ones() as usize;
            }
        });
        if at_least > MAX_CUBES {
            return None;
        }
    }
    Some(list(source, origin, MAX_CUBES)).filter(|cubes| cubes.len() <= MAX_CUBES)
}

/// Lists the visible cells, and stops soon after passing `max_cubes`.
pub(super) fn list(source: PictureSource, origin: Position, max_cubes: usize) -> Vec<Cube> {
    let mut cubes = Vec::new();
    let Some(before) = source.before else {
        list_still(source, origin, max_cubes, &mut cubes);
        return cubes;
    };
    for chunk in source.chunks() {
        if let Some(first) = place_within_reach(chunk.now.first_cell, origin)
            && cubes.len() <= max_cubes
        {
            list_moving(
                &chunk,
                [source.now.planes, before.planes],
                first,
                &mut cubes,
            );
        }
    }
    cubes
}

fn place_within_reach(cell: Position, origin: Position) -> Option<Position> {
    let place = subtract(cell, origin);
    place
        .iter()
        .all(|distance| distance.abs() <= 4 * REACH)
        .then_some(place)
}

fn list_still(source: PictureSource, origin: Position, max_cubes: usize, cubes: &mut Vec<Cube>) {
    let planes = source.now.planes;
    planes.visit_surface(|first_cell, cells| {
        if let Some(first) = place_within_reach(first_cell, origin) {
            let tones = source.now.tones.of_chunk(planes.layout.key_of(first_cell));
            cubes.extend(cells.iter().map(|cell| {
                let [x, y, z] = cell.offset.map(usize::from);
                let place = add(first, cell.offset.map(i64::from));
                Cube::new(
                    place,
                    [cell.state; 2],
                    tones.at(x, y, z),
                    [cell.neighbours; 2],
                )
            }));
        }
        cubes.len() <= max_cubes
    });
}

/// Lists a chunk's cubes for a moving picture. A cell is hidden only if it and its six face
/// neighbours are filled in both generations.
fn list_moving(
    chunk: &ChunkPair,
    generations: [&BitPlanes; 2],
    first: Position,
    cubes: &mut Vec<Cube>,
) {
    let around = generations.map(|planes| Surroundings::of(planes, chunk.now.key));
    let is_near = |offset: &Offset| offset.steps().into_iter().map(i64::abs).sum::<i64>() <= 1;
    let covering: Vec<_> = Offset::all().filter(is_near).collect();
    for z in 0..chunk.now.layers() {
        for y in (0..SIDE).filter(|&y| chunk.filled_row(y, z) != 0) {
            let rows = around
                .each_ref()
                .map(|around| around.rows(y, z, |chunk, y, z| chunk.filled_row(y, z)));
            let hidden = covering.iter().fold(u64::MAX, |hidden, &offset| {
                hidden & shifted(&rows[0], offset) & shifted(&rows[1], offset)
            });
            let states = [chunk.now.states(y, z), chunk.before.states(y, z)];
            cubes.extend(set_bits(chunk.filled_row(y, z) & !hidden).map(|x| {
                Cube::new(
                    add(first, [x.into(), y as i64, z as i64]),
                    [0, 1].map(|generation| states[generation][x as usize]),
                    chunk.tone(x as usize, y, z),
                    rows.each_ref().map(|rows| neighbours_of(rows, x)),
                )
            }));
        }
    }
}
