//! A tree's population and bounding box. The cost depends on the number of nodes, not of cells.

use std::iter::Sum;

use num_bigint::BigUint;

use super::{EMPTY, NodeId, Tree, TreeShape};
use crate::cells::SIDE;
use crate::{Axis, Bounds, Dimensions, ExactPopulation, set_bits};

/// The level of a node that is as wide as a chunk.
const CHUNK_LEVEL: u32 = SIDE.ilog2();

impl Tree {
    pub fn population(&self) -> &ExactPopulation {
        self.population.get_or_init(|| ExactPopulation {
            alive: self.count(|[alive, _]| alive),
            fading: match self.shape.states {
                2 => BigUint::ZERO,
                _ => self.count(|[_, fading]| fading),
            },
        })
    }

    /// Counts cells. `counted` takes the live and the fading cells of a word, and returns those to count.
    fn count(&self, counted: fn([u64; 2]) -> u64) -> BigUint {
        let shape = self.shape;
        let of_leaf = |leaf: &[u64]| {
            let words = (0..shape.plane_words()).map(|word| shape.alive_and_fading(leaf, word));
            words
                .map(|word| u64::from(counted(word).count_ones()))
                .sum()
        };
        let mut counts: Vec<u64> = self.leaves().map(of_leaf).collect();
        let fits = |&height: &usize| shape.level(height) * (shape.dimensions.axes() as u32) < 64;
        for height in (1..=self.height()).filter(fits) {
            counts = self.sums(height, &counts);
        }
        let mut counts: Vec<BigUint> = counts.into_iter().map(Into::into).collect();
        for height in (1..=self.height()).filter(|height| !fits(height)) {
            counts = self.sums(height, &counts);
        }
        counts.swap_remove(Self::ROOT as usize)
    }

    fn sums<T: for<'a> Sum<&'a T>>(&self, height: usize, below: &[T]) -> Vec<T> {
        let sum = |children: &[NodeId]| children.iter().map(|&id| &below[id as usize]).sum();
        self.branches(height).map(sum).collect()
    }

    /// A saturating estimate of how many chunks the tree's cells would take as bit planes.
    pub(crate) fn chunk_count(&self) -> u64 {
        *self.chunk_count.get_or_init(|| {
            let chunk_height = (CHUNK_LEVEL - self.shape.level(0)) as usize;
            let is_3d = self.shape.dimensions == Dimensions::Three;
            // A 3D chunk is one leaf deep, so a node has a bit for each such slab that holds cells.
            let mut slabs: Vec<u8> = (0..self.leaves().len()).map(|id| (id > 0).into()).collect();
            for height in 1..=chunk_height.min(self.height()) {
                let depth = usize::from(is_3d) << (height - 1);
                let of_branch = |children: &[NodeId]| {
                    let places = children.iter().enumerate();
                    places.fold(0, |all, (place, &id)| {
                        all | slabs[id as usize] << (place / 4 * depth)
                    })
                };
                slabs = self.branches(height).map(of_branch).collect();
            }
            let mut counts: Vec<f64> = slabs.iter().map(|bits| bits.count_ones().into()).collect();
            for height in chunk_height + 1..=self.height() {
                counts = self.sums(height, &counts);
            }
            counts[Self::ROOT as usize] as u64
        })
    }

    pub fn bounds(&self) -> Option<Bounds> {
        *self.bounds.get_or_init(|| {
            (!self.is_empty()).then(|| Bounds {
                min: Axis::ALL.map(|axis| self.outermost(axis, false)),
                max: Axis::ALL.map(|axis| self.outermost(axis, true)),
            })
        })
    }

    /// The lowest or highest coordinate of any cell along `axis`. Only the nodes on that side are visited.
    fn outermost(&self, axis: Axis, is_high: bool) -> i64 {
        let shape = self.shape;
        let mut corner = shape.root_corner(self.height())[axis];
        let mut along_side = vec![Self::ROOT];
        for height in (1..=self.height()).rev() {
            let mut halves = [Vec::new(), Vec::new()];
            for &id in &along_side {
                let children = self.children(height, id).iter().enumerate();
                for (place, &child) in children.filter(|(_, child)| **child != EMPTY) {
                    halves[TreeShape::child_offset(place, 0)[axis] as usize].push(child);
                }
            }
            let half = usize::from(is_high != halves[usize::from(is_high)].is_empty());
            corner += (half as i64) << shape.level(height - 1);
            along_side = std::mem::take(&mut halves[half]);
            along_side.sort_unstable();
            along_side.dedup();
        }
        let mut filled = [0; TreeShape::MAX_PLANE_WORDS];
        for id in along_side {
            for (index, word) in self.leaf(id).iter().enumerate() {
                filled[index % shape.plane_words()] |= word;
            }
        }
        let words = filled.into_iter().enumerate();
        let bits = words.flat_map(|(word, bits)| set_bits(bits).map(move |bit| (word, bit)));
        let places = bits.map(|(word, bit)| shape.place_of(64 * word + bit as usize)[axis]);
        let within = if is_high { places.max() } else { places.min() };
        corner + within.unwrap_or(0)
    }

    pub fn highest_state(&self) -> u8 {
        let shape = self.shape;
        if shape.states == 2 {
            return (!self.is_empty()).into();
        }
        let of_word = |leaf: &[u64], word: usize| {
            let mut highest = u64::MAX;
            let planes = shape.planes_at(leaf, word).into_iter().rev();
            planes.fold(0, |state, plane| {
                let has_bit = highest & plane != 0;
                if has_bit {
                    highest &= plane;
                }
                state << 1 | u8::from(has_bit)
            })
        };
        let words = |leaf| (0..shape.plane_words()).map(move |word| of_word(leaf, word));
        self.leaves().flat_map(words).max().unwrap_or(0)
    }
}
