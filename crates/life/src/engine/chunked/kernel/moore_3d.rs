//! Steps a 3D block under the Moore neighbourhood. The counts include the cell itself.
//!
//! A layer takes short passes for the counts, the rule and the fading. A single long loop would run out of
//! registers. Loads and stores limit the speed, so the sums go along x, z and then y, which stores only two bits a cell
//! between layers.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::Simd;

use super::commit::Commit;
use super::halo::{Halo, MARGIN, for_each_vector};
use super::row_sums::RowSums;
use crate::SIDE;
use crate::engine::circuit::adders::{Square, count_cube};
use crate::engine::circuit::bits::{
    Bits, add3, following, load, preceding, rows_per_vector, store,
};
use crate::engine::circuit::program::{Operands, Program, ROWS};

/// Where the sums of the halo's rows are kept, after those of the block's own.
const HALO: usize = SIDE;

/// A layer's sums along x, as ones and twos.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct StoredSums([[u64; SIDE + MARGIN]; 2]);

impl StoredSums {
    #[inline(always)]
    fn put<S: Simd>(&mut self, [ones, twos]: [Bits<S>; 2], y: usize) {
        store::<S>(ones, &mut self.0[0], y);
        store::<S>(twos, &mut self.0[1], y);
    }

    /// Adds the rows from `y` of this layer, the next and the one after that, and keeps the last in place of this one's.
    #[inline(always)]
    fn sum_along_z<S: Simd>(
        &mut self,
        simd: S,
        next: &Self,
        last: [Bits<S>; 2],
        y: usize,
    ) -> Square<S> {
        let [one, two] = add3::<S>(
            load(simd, &self.0[0], y),
            load(simd, &next.0[0], y),
            last[0],
        );
        let [other_two, four] = add3::<S>(
            load(simd, &self.0[1], y),
            load(simd, &next.0[1], y),
            last[1],
        );
        self.put::<S>(last, y);
        [one, two, other_two, four]
    }
}

/// A layer's sums along x and z, between those of the halo's rows.
#[repr(align(64))]
struct StoredSquares([[u64; SIDE + 2 * MARGIN]; 4]);

impl StoredSquares {
    #[inline(always)]
    fn put<S: Simd>(&mut self, square: Square<S>, y: usize) {
        for (&bits, rows) in square.iter().zip(&mut self.0) {
            store::<S>(bits, rows, y);
        }
    }

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S, y: usize) -> Square<S> {
        let [one, two, other_two, four] = &self.0;
        [
            load(simd, one, y),
            load(simd, two, y),
            load(simd, other_two, y),
            load(simd, four, y),
        ]
    }
}

/// The memory that a step works in. It carries nothing from one block to the next.
pub(super) struct Workspace {
    recent: [StoredSums; 2],
    pub operands: Operands,
    squares: StoredSquares,
}

impl Workspace {
    /// Lends this thread's workspace. Clearing a new one would take as long as stepping a layer.
    pub fn with(work: impl FnOnce(&mut Self)) {
        thread_local! {
            static OWN: RefCell<Box<Workspace>> = RefCell::new(Box::new(Workspace {
                recent: [StoredSums([[0; SIDE + MARGIN]; 2]); 2],
                squares: StoredSquares([[0; SIDE + 2 * MARGIN]; 4]),
                operands: Operands::EMPTY,
            }));
        }
        OWN.with_borrow_mut(|workspace| work(workspace));
    }
}

#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    halo: &Halo,
    layers: Range<usize>,
    program: &Program,
    workspace: &mut Workspace,
    commit: &mut Commit<S>,
) {
    let Workspace {
        recent,
        squares,
        operands,
    } = workspace;
    let (rows, lanes) = (halo.extent.stepped_rows::<S>(), rows_per_vector::<S>());
    for (padded_z, stored) in (layers.start..).zip(&mut *recent) {
        let sums = RowSums::new(simd, halo.layer(padded_z));
        stored.put::<S>(sums.of_halo(), HALO);
        for y in (0..rows).step_by(lanes) {
            stored.put::<S>(sums.from(y), y);
        }
    }
    let [older, newer] = recent;
    let (mut older, mut newer) = (older, newer);
    // Layers share a run of the program, as many as fit.
    let stacks = halo.stacks();
    let mut first = layers.start;
    let end = layers.end;
    for z in layers {
        let alive = stacks.alive(z);
        let place = ((z - first) * rows).min(ROWS - rows);
        let sums = RowSums::new(
            simd,
            if z + 1 < halo.layers() {
                stacks.layer(z + 1)
            } else {
                halo.layer(z + 2)
            },
        );
        let around = older.sum_along_z(simd, newer, sums.of_halo(), HALO);
        // The sums along y need the rows on each side. AVX-512 slides them between registers, and would take 1.2 to 1.35
        // times as long through memory. AVX2 has too few registers, and would take 1.1 to 1.2 times as long by sliding.
        if lanes == 8 {
            let mut before = around;
            let mut current = older.sum_along_z(simd, newer, sums.from(0), 0);
            for_each_vector::<S>(
                rows,
                #[inline(always)]
                |y| {
                    let after = if y + lanes < rows {
                        older.sum_along_z(simd, newer, sums.from(y + lanes), y + lanes)
                    } else {
                        around
                    };
                    let [mut north, mut south] = [current; 2];
                    for bit in 0..4 {
                        north[bit] = preceding::<S>(before[bit], current[bit]);
                        south[bit] = following::<S>(current[bit], after[bit]);
                    }
                    let count = count_cube::<S>(north, current, south);
                    operands.put(simd, count, &alive.0[y..], place + y);
                    (before, current) = (current, after);
                },
            );
        } else {
            squares.put::<S>(around, MARGIN - lanes);
            squares.put::<S>(around, MARGIN + rows);
            for y in (0..rows).step_by(lanes) {
                squares.put::<S>(older.sum_along_z(simd, newer, sums.from(y), y), MARGIN + y);
            }
            for y in (0..rows).step_by(lanes) {
                let north = squares.get(simd, MARGIN + y - 1);
                let south = squares.get(simd, MARGIN + y + 1);
                let count = count_cube::<S>(north, squares.get(simd, MARGIN + y), south);
                operands.put(simd, count, &alive.0[y..], place + y);
            }
        }
        std::mem::swap(&mut older, &mut newer);
        if place + 2 * rows > ROWS || z + 1 == end {
            program.run(simd, operands, place + rows);
            for index in 0..z + 1 - first {
                commit.rows(
                    first + index,
                    stacks.alive(first + index),
                    &operands.output.0[index * rows..],
                );
            }
            first = z + 1;
        }
    }
}
