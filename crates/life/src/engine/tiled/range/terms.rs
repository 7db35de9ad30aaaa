//! Turns a neighbourhood into a few running sums and a short list of terms.
//!
//! Summing the cells along a direction is undone by differencing the weights along it. A solid
//! shape's differences are 0 except at its rim, so a cube of any range becomes its eight corners.

use crate::{Bounds, Dimensions, Position, add, subtract};

pub(super) const X: Position = [1, 0, 0];
pub(super) const Y: Position = [0, 1, 0];
const Z: Position = [0, 0, 1];
const DOWN_RIGHT: Position = [1, 1, 0];
const DOWN_LEFT: Position = [-1, 1, 0];

/// The sequences of directions worth summing along. Each direction leads forward in a window's
/// array, and x and y are quickest as the first two.
const CHAINS_2D: [&[Position]; 9] = [
    &[],
    &[Y],
    &[X, Y],
    &[X, Y, X, Y],
    &[DOWN_RIGHT, DOWN_LEFT],
    &[Y, DOWN_RIGHT],
    &[X, Y, DOWN_RIGHT],
    &[X, Y, DOWN_RIGHT, DOWN_LEFT],
    &[[0, 2, 0], [2, 0, 0]],
];
const CHAINS_3D: [&[Position]; 5] = [&[], &[Y], &[Y, Z], &[X, Y, Z], &[[0, 1, 1], [0, -1, 1]]];

pub(super) struct Terms {
    pub chain: &'static [Position],
    /// How far back from the first cell of a window the terms can reach.
    pub lead: Position,
    /// Pairs of offsets. A count adds the running sum at the first offset, and subtracts the sum at the second.
    pub differences: Vec<[Position; 2]>,
    /// Further offsets whose running sums a count adds, each times its weight.
    pub weighted: Vec<(Position, i32)>,
}

impl Terms {
    pub fn of(
        shape: impl Iterator<Item = (Position, i32)>,
        dimensions: Dimensions,
        reach: i64,
    ) -> Self {
        let chains = match dimensions {
            Dimensions::Two => &CHAINS_2D[..],
            Dimensions::Three => &CHAINS_3D[..],
        };
        let around = Bounds::of_cell([0; 3]).grown(dimensions.margins(reach + 4));
        let [width, height, depth] = around.sides();
        let distance = |[x, y, z]: Position| ((z * height + y) * width + x) as usize;
        let mut weights = vec![0; (width * height * depth) as usize];
        shape.for_each(|(offset, weight)| weights[distance(subtract(offset, around.min))] = weight);
        let mut scratch = weights.clone();
        let cost = |chain: &&[Position]| {
            scratch.copy_from_slice(&weights);
            take_differences(&mut scratch, chain.iter().copied().map(distance));
            summing_cost(chain) + scratch.iter().filter(|&&weight| weight != 0).count()
        };
        let chain = chains
            .iter()
            .copied()
            .min_by_key(cost)
            .expect("there are chains");
        take_differences(&mut weights, chain.iter().copied().map(distance));
        let terms = (0..).zip(weights).filter(|&(_, weight)| weight != 0);
        let offset = |at: i64| {
            add(
                around.min,
                [at % width, at / width % height, at / width / height],
            )
        };
        Self::paired(chain, terms.map(|(index, weight)| (offset(index), weight)))
    }

    fn paired(chain: &'static [Position], terms: impl Iterator<Item = (Position, i32)>) -> Self {
        let (mut subtracted, others): (Vec<_>, Vec<_>) = terms.partition(|term| term.1 == -1);
        let mut differences = Vec::new();
        let mut weighted = Vec::new();
        for (offset, weight) in others {
            match subtracted.pop_if(|_| weight == 1) {
                Some((partner, _)) => differences.push([offset, partner]),
                None => weighted.push((offset, weight)),
            }
        }
        weighted.extend(subtracted);
        Self {
            chain,
            lead: chain.iter().copied().fold([0; 3], add),
            differences,
            weighted,
        }
    }

    pub fn count(&self) -> usize {
        2 * self.differences.len() + self.weighted.len()
    }
}

fn take_differences(weights: &mut [i32], steps: impl Iterator<Item = usize>) {
    for step in steps {
        for index in 0..weights.len() - step {
            weights[index] -= weights[index + step];
        }
    }
}

/// The cost of a chain's running sums, measured in terms. A running sum along x costs more, since it cannot go
/// a whole vector at a time.
pub(super) fn summing_cost(chain: &[Position]) -> usize {
    let of_sum = |&[_, y, z]: &Position| if y == 0 && z == 0 { 10 } else { 3 };
    chain.iter().map(of_sum).sum()
}
