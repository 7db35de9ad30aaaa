//! Makes cells fit to print: in one piece, joined at their edges, or on a base.

use super::pieces::Pieces;
use crate::formats::{FormatError, Printing};
use crate::life::{
    ALIVE, Axis, BitPlanes, Bounds, Dimensions, PatternBuilder, Position, Topology, subtract,
};

/// A joined cell reaches this far into each of its neighbours, in cells.
const OVERLAP: f32 = 0.15;

const BASE_MILLIMETRES: f32 = 3.0;
const BASE_MARGIN: i64 = 1;

/// The cells of a print, with y up.
pub(super) struct Print {
    pub planes: BitPlanes,
    /// Along each axis its cells are by turns a thin seam, which neighbours share, and the core of a cell of the world.
    is_joined: bool,
    pub notices: Vec<String>,
}

impl Print {
    /// `bounds` holds the cells, and has been checked for its size.
    pub fn new(cells: &BitPlanes, bounds: Bounds, printing: Printing) -> Result<Self, FormatError> {
        let is_flat = cells.layout.topology.dimensions() == Dimensions::Two;
        let mut kept = cells.clone();
        let mut notices = Vec::new();
        if printing.is_one_piece {
            let upward = printing
                .has_base
                .then_some(if is_flat { Axis::Z } else { Axis::Y });
            let loose = Pieces::of(&cells.pattern()?, printing.joins_edges).loose(upward)?;
            kept.erase(&loose)?;
            notices.push(format!(
                "{} of {} cells were loose, and are left out.",
                loose.population().total(),
                cells.population().total()
            ));
        }
        let mut print = Self {
            planes: BitPlanes::new(Topology::infinite(Dimensions::Three), 2, kept.limits),
            is_joined: printing.joins_edges,
            notices,
        };
        let upright = |position: Position| {
            let [x, y, z] = subtract(position, bounds.min);
            if is_flat { [x, 0, y] } else { [x, y, z] }
        };
        for (start, states) in kept.rows() {
            let mut x = 0;
            for run in states.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
                let [first, last] = [x, x + run.len() as i64 - 1]
                    .map(|x| upright([start[0] + x, start[1], start[2]]));
                if run[0] != 0 {
                    print.fill(Bounds {
                        min: first,
                        max: last,
                    })?;
                }
                x += run.len() as i64;
            }
        }
        if let Some(Bounds { min, max }) = kept.bounds().filter(|_| printing.has_base) {
            print.fill(base_under(upright(min), upright(max), printing))?;
        }
        Ok(print)
    }

    /// A box of the world's cells.
    fn fill(&mut self, cells: Bounds) -> Result<(), FormatError> {
        let Bounds { min, max } = if self.is_joined {
            Bounds {
                min: cells.min.map(|place| 2 * place),
                max: cells.max.map(|place| 2 * place + 2),
            }
        } else {
            cells
        };
        for z in min[2]..=max[2] {
            let mut layer = PatternBuilder::default();
            for y in min[1]..=max[1] {
                layer.push_run([min[0], y, z], (max[0] - min[0] + 1) as u64, ALIVE)?;
            }
            self.planes.insert(&layer.finish())?;
        }
        Ok(())
    }

    /// In cells of the world, for a length from its lowest corner.
    pub fn true_length(&self, length: f32) -> f32 {
        if !self.is_joined {
            return length;
        }
        let whole = (length / 2.0).floor();
        let rest = length - 2.0 * whole;
        whole + rest.min(1.0) * 2.0 * OVERLAP + (rest - 1.0).max(0.0) * (1.0 - 2.0 * OVERLAP)
    }
}

fn base_under(min: Position, max: Position, printing: Printing) -> Bounds {
    let thickness = (BASE_MILLIMETRES / printing.cell_millimetres)
        .round()
        .max(1.0) as i64;
    Bounds {
        min: [
            min[0] - BASE_MARGIN,
            min[1] - thickness,
            min[2] - BASE_MARGIN,
        ],
        max: [max[0] + BASE_MARGIN, min[1] - 1, max[2] + BASE_MARGIN],
    }
}
