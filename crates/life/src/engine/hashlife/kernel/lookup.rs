//! Steps a 2D block cell by cell, under a table that is too large for gates.
//!
//! A cell is looked up again only if it is beside a change.

use crate::cells::NodePool;
use crate::{NodeId, Table, set_bits};

const SIDE: usize = 32;
const LEAF_SIDE: usize = SIDE / 2;
const LEAF_PLANE_WORDS: usize = 4;

pub(super) fn step(
    table: &Table,
    leaves: &NodePool<u64>,
    children: &[NodeId],
    generations: usize,
    middle: &mut [u64],
) {
    let mut cells = [[0; SIDE]; SIDE];
    // Empty space stays empty, so in the first generation the non-empty cells count as the changes.
    let mut changed = [0_u64; SIDE];
    for (child, &id) in children.iter().enumerate() {
        for (word, &bits) in leaves.get(id).iter().enumerate() {
            for bit in set_bits(bits) {
                let place = word % LEAF_PLANE_WORDS * 64 + bit as usize;
                let x = child % 2 * LEAF_SIDE + place % LEAF_SIDE;
                let y = child / 2 * LEAF_SIDE + place / LEAF_SIDE;
                cells[y][x] |= 1 << (word / LEAF_PLANE_WORDS);
                changed[y] |= 1 << x;
            }
        }
    }
    for left in (0..generations).rev() {
        changed = step_once(table, &mut cells, &changed, SIDE / 4 - left);
    }
    middle.fill(0);
    for place in 0..LEAF_SIDE * LEAF_SIDE {
        let state = cells[SIDE / 4 + place / LEAF_SIDE][SIDE / 4 + place % LEAF_SIDE];
        for plane in set_bits(state.into()) {
            middle[plane as usize * LEAF_PLANE_WORDS + place / 64] |= 1 << (place % 64);
        }
    }
}

/// Steps all but the cells within `margin` of the sides, and returns a mask of the cells that changed.
fn step_once(
    table: &Table,
    cells: &mut [[u8; SIDE]; SIDE],
    changed: &[u64; SIDE],
    margin: usize,
) -> [u64; SIDE] {
    let before = *cells;
    let columns = (1 << (SIDE - margin)) - (1 << margin);
    let mut changes = [0; SIDE];
    for y in margin..SIDE - margin {
        let near = changed[y - 1] | changed[y] | changed[y + 1];
        for x in set_bits((near << 1 | near | near >> 1) & columns).map(|x| x as usize) {
            let around = std::array::from_fn(|place| before[y + place / 3 - 1][x + place % 3 - 1]);
            cells[y][x] = table.next(&around);
            changes[y] |= u64::from(cells[y][x] != before[y][x]) << x;
        }
    }
    changes
}
