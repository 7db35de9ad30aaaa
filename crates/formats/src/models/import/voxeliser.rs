//! Fills a mesh with cells, as a person would see it: whatever its holes, flipped faces and overlapping parts.
//!
//! The mesh is crossed by the lines through the cells' centres, along all three axes. A cell is filled if any of these
//! holds, and none depends on which way a face points:
//!
//! - Most of the six rays from its centre cross the mesh an odd number of times. That survives cracks.
//! - With the holes capped, no path leads from its centre to the outside. That fills overlaps and hollows.
//! - The mesh passes through it, and no filled centre is near. That keeps sheets and wires thinner than a cell.

use std::collections::VecDeque;

use life::{ALIVE, Bounds, Pattern, PatternBuilder};
use scene::Options;

use super::holes;
use super::surface::Surface;
use crate::FormatError;
use crate::models::mesh::extent_of;
use crate::models::model::Point;

/// The cells along a mesh's longest side, if no number was asked for and the world has room.
const USUAL_VOXELS: f64 = 48.0;

/// The most cells in a mesh's bounding box, each of which takes a byte, and the most steps of scanning its triangles.
const MAX_CELLS: f64 = if cfg!(feature = "fuzzing") {
    2e5
} else if cfg!(target_arch = "wasm32") {
    1.4e8
} else {
    1.1e9
};
const MAX_SCAN_STEPS: f64 = 2.0 * MAX_CELLS;

// A cell's flags. The first two are shifted left by an axis, and describe the line from the previous cell's centre.
const BLOCKED: u8 = 1;
const ODD: u8 = 1 << 3;
const SOLID: u8 = 1 << 6;
const OUTSIDE: u8 = 1 << 7;

/// Once the cells are decided, this flag marks those of thin parts.
const THIN: u8 = BLOCKED;

/// A point in cells. The centres of cells are at whole numbers.
type Place = [f64; 3];

/// The cells of a mesh's bounding box, and one empty layer on every side.
struct Voxels {
    sides: [usize; 3],
    strides: [usize; 3],
    flags: Vec<u8>,
}

/// How a mesh's points map to cells.
struct Frame {
    origin: Place,
    cell: f64,
    sides: [f64; 3],
}

impl Frame {
    fn of(surface: &Surface, options: &Options) -> Result<Self, FormatError> {
        let used = surface.triangles.as_flattened().iter();
        let extent = extent_of(used.map(|&index| surface.points[index as usize]));
        let [low, high] = extent.map(|corner| corner.map(f64::from));
        let size: Place = std::array::from_fn(|axis| high[axis] - low[axis]);
        let longest = size.into_iter().fold(0.0, f64::max);
        if longest == 0.0 {
            return Err(FormatError::new("all the mesh's vertices are in one place"));
        }
        if let (Some(grid), None) = (surface.grid, options.voxels) {
            let cell = f64::from(grid.cell);
            let centre = grid.centre.map(f64::from);
            let first: Place = std::array::from_fn(|axis| {
                (low[axis] / cell - centre[axis]).floor() + centre[axis]
            });
            return Ok(Self {
                origin: first.map(|cells| cells * cell),
                cell,
                sides: std::array::from_fn(|axis| {
                    (high[axis] / cell - first[axis]).floor().max(1.0) + 2.0
                }),
            });
        }
        let fitting = (options.scale_to_fit(size) * longest + 1e-6)
            .floor()
            .max(1.0);
        let cell = longest / options.voxels.map_or(USUAL_VOXELS.min(fitting), f64::from);
        let sides = size.map(|length| (length / cell - 1e-3).ceil().max(1.0) + 2.0);
        let origin =
            |axis: usize| low[axis].midpoint(high[axis]) - cell * (sides[axis] - 1.0) / 2.0;
        Ok(Self {
            origin: std::array::from_fn(origin),
            cell,
            sides,
        })
    }

    fn place(&self, corners: [Point; 3]) -> [Place; 3] {
        corners.map(|point| {
            std::array::from_fn(|axis| (f64::from(point[axis]) - self.origin[axis]) / self.cell)
        })
    }
}

pub(super) fn fill(surface: Surface, options: &Options) -> Result<Pattern, FormatError> {
    surface.check()?;
    let frame = Frame::of(&surface, options)?;
    if frame.sides.iter().product::<f64>() > MAX_CELLS {
        let [x, y, z] = frame.sides.map(|side| side - 2.0);
        return Err(FormatError::new(format!(
            "the mesh would span {x}x{y}x{z} cells, and the limit is {} million in all: ask for fewer voxels",
            MAX_CELLS / 1e6
        )));
    }
    let corners = |triangle: &[u32; 3]| frame.place(triangle.map(|it| surface.points[it as usize]));
    let triangles = || surface.triangles.iter().map(corners);
    // Lifecube's own meshes are whole, and their voids are meant.
    let is_own = surface.grid.is_some();
    let caps = if is_own {
        Vec::new()
    } else {
        holes::caps(&surface)
    };
    let caps = || caps.iter().map(|&cap| frame.place(cap));
    if triangles().chain(caps()).map(scan_steps).sum::<f64>() > MAX_SCAN_STEPS {
        return Err(FormatError::new(
            "the mesh has too many large triangles to fill at this size: ask for fewer voxels",
        ));
    }

    let mut voxels = Voxels::new(frame.sides.map(|side| side as usize));
    triangles().for_each(|triangle| voxels.mark_crossings(triangle, ODD));
    voxels.vote();
    if !is_own {
        caps().for_each(|cap| voxels.mark_crossings(cap, 0));
        voxels.fill_enclosed();
    }
    for flags in &mut voxels.flags {
        *flags &= SOLID;
    }
    if !is_own || options.voxels.is_some() {
        triangles().for_each(|triangle| voxels.mark_thin_part(triangle));
    }
    voxels.into_pattern()
}

/// About how many steps it takes to scan a triangle: its areas as seen along the axes, and the lengths of its sides.
fn scan_steps([a, b, c]: [Place; 3]) -> f64 {
    let [u, v] = [b, c].map(|end| [0, 1, 2].map(|axis| end[axis] - a[axis]));
    let steps = [(1, 2), (2, 0), (0, 1)]
        .map(|(i, j)| (u[i] * v[j] - u[j] * v[i]).abs() + u[i].abs() + v[i].abs());
    steps.into_iter().sum()
}

/// Calls `visit` with each point at which a triangle crosses a line of centres along `axis`.
///
/// Ranges are half open, and a side is always measured from its lower end, so a line through a side or a corner crosses
/// exactly one of the triangles that share it.
fn for_each_crossing(mut corners: [Place; 3], axis: usize, mut visit: impl FnMut(Place)) {
    let [across, up] = [(axis + 1) % 3, (axis + 2) % 3];
    corners.sort_by(|a, b| a[up].total_cmp(&b[up]));
    let [low, middle, high] = corners;
    for row in (low[up].ceil() as i64..high[up].ceil() as i64).map(|row| row as f64) {
        let on_side = |from: Place, to: Place| {
            let share = (row - from[up]) / (to[up] - from[up]);
            [across, axis].map(|it| from[it] + share * (to[it] - from[it]))
        };
        let short = if row < middle[up] {
            on_side(low, middle)
        } else {
            on_side(middle, high)
        };
        let long = on_side(low, high);
        let [left, right] = if short[0] < long[0] {
            [short, long]
        } else {
            [long, short]
        };
        for column in (left[0].ceil() as i64..right[0].ceil() as i64).map(|it| it as f64) {
            let mut place = [row; 3];
            place[across] = column;
            place[axis] =
                left[1] + (column - left[0]) / (right[0] - left[0]) * (right[1] - left[1]);
            visit(place);
        }
    }
}

impl Voxels {
    fn new(sides: [usize; 3]) -> Self {
        Self {
            sides,
            strides: [1, sides[0], sides[0] * sides[1]],
            flags: vec![0; sides.into_iter().product()],
        }
    }

    /// The index of the cell at whole coordinates, which are kept `low` cells from the start and `high` from the end.
    fn index_of(&self, cell: Place, [low, high]: [usize; 2]) -> usize {
        let offset = |axis: usize| (cell[axis] as usize).clamp(low, self.sides[axis] - 1 - high);
        (0..3).map(|axis| offset(axis) * self.strides[axis]).sum()
    }

    /// Blocks the lines that a triangle crosses, and flips their `parity` flag.
    fn mark_crossings(&mut self, triangle: [Place; 3], parity: u8) {
        for axis in 0..3 {
            for_each_crossing(triangle, axis, |place| {
                let index = self.index_of(place.map(f64::ceil), [1, 0]);
                self.flags[index] = (self.flags[index] | BLOCKED << axis) ^ parity << axis;
            });
        }
    }

    /// Fills each cell from which at least four of the six rays cross the mesh an odd number of times.
    fn vote(&mut self) {
        let [width, height, depth] = self.sides;
        let layer = self.strides[2];
        // After these passes, a cell's flags have the parities of the rays from the low sides to it.
        for (axis, stride) in self.strides.into_iter().enumerate() {
            for lines in self.flags.chunks_mut(stride * self.sides[axis]) {
                for index in stride..lines.len() {
                    lines[index] ^= lines[index - stride] & ODD << axis;
                }
            }
        }
        let last_layer = self.flags[(depth - 1) * layer..].to_vec();
        for sheet in self.flags.chunks_mut(layer) {
            let last_row = sheet[(height - 1) * width..].to_vec();
            for (row, last_of_z) in sheet.chunks_mut(width).zip(last_layer.chunks(width)) {
                let last_of_x = row[width - 1];
                for ((flags, last_of_y), last_of_z) in row.iter_mut().zip(&last_row).zip(last_of_z)
                {
                    let whole_lines = last_of_x & ODD | last_of_y & ODD << 1 | last_of_z & ODD << 2;
                    let odd_rays =
                        |flags: u8| (flags >> 3 & 1) + (flags >> 4 & 1) + (flags >> 5 & 1);
                    *flags |=
                        SOLID * u8::from(odd_rays(*flags) + odd_rays(*flags ^ whole_lines) >= 4);
                }
            }
        }
    }

    /// Fills each cell that a flood from the outside does not reach. The flood moves by runs along x.
    ///
    /// A step off one side of the box lands on the opposite side, where the cells are outside too.
    fn fill_enclosed(&mut self) {
        let flags = &mut self.flags[..];
        let is_new = |flags: u8| flags & (SOLID | OUTSIDE) == 0;
        let mut seeds = VecDeque::from([0_u32]);
        while let Some(seed) = seeds.pop_front().map(|seed| seed as usize) {
            if !is_new(flags[seed]) {
                continue;
            }
            let is_open = |from: usize| flags[from + 1] & BLOCKED == 0;
            let first = seed
                - (0..seed)
                    .rev()
                    .take_while(|&at| is_open(at) && is_new(flags[at]))
                    .count();
            let end = seed
                + 1
                + (seed + 1..flags.len())
                    .take_while(|&at| is_open(at - 1) && is_new(flags[at]))
                    .count();
            flags[first..end]
                .iter_mut()
                .for_each(|flags| *flags |= OUTSIDE);
            for (axis, is_forward) in [(1, false), (1, true), (2, false), (2, true)] {
                let stride = self.strides[axis];
                let mut is_in_run = false;
                for from in first..end {
                    let to = if is_forward {
                        from + stride
                    } else {
                        from.wrapping_sub(stride)
                    };
                    let Some(&next) = flags.get(to) else { continue };
                    let is_reached = is_new(next) && flags[from.max(to)] & BLOCKED << axis == 0;
                    if is_reached && (!is_in_run || next & BLOCKED != 0) {
                        seeds.push_back(to as u32);
                    }
                    is_in_run = is_reached;
                }
            }
        }
        for flags in flags.iter_mut().filter(|flags| **flags & OUTSIDE == 0) {
            *flags |= SOLID;
        }
    }

    /// Marks the cells that a triangle passes through far from any solid centre.
    fn mark_thin_part(&mut self, triangle: [Place; 3]) {
        let mut mark = |place: Place| {
            let first = self.index_of(place, [0, 1]);
            let [x, y, z] = self.strides;
            let around = [0, x, y, x + y, z, z + x, z + y, z + y + x];
            if around
                .iter()
                .all(|step| self.flags[first + step] & SOLID == 0)
            {
                let nearest = self.index_of(place.map(|length| length + 0.5), [1, 1]);
                self.flags[nearest] |= THIN;
            }
        };
        for axis in 0..3 {
            for_each_crossing(triangle, axis, &mut mark);
            let [from, to] = [triangle[axis], triangle[(axis + 1) % 3]];
            let length = (0..3)
                .map(|it| (to[it] - from[it]).abs())
                .fold(0.0, f64::max);
            let steps = length as usize + 1;
            for share in (0..steps).map(|step| step as f64 / steps as f64) {
                mark(std::array::from_fn(|it| {
                    from[it] + share * (to[it] - from[it])
                }));
            }
        }
    }

    /// The filled cells, centred on the origin.
    fn into_pattern(mut self) -> Result<Pattern, FormatError> {
        let mut builder = PatternBuilder::default();
        let all = Bounds::of_sides([0; 3], self.sides.map(|side| side as i64));
        for (start, row) in all.row_starts().zip(self.flags.chunks_mut(self.sides[0])) {
            row.iter_mut()
                .for_each(|flags| *flags = ALIVE * u8::from(*flags != 0));
            builder.push_row(start, row)?;
        }
        let pattern = builder.finish();
        let cells = pattern
            .bounds()
            .ok_or_else(|| FormatError::new("the mesh encloses no cell"))?;
        Ok(pattern.translated(life::subtract(
            Bounds::centred(cells.sides()).min,
            cells.min,
        ))?)
    }
}
