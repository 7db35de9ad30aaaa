//! A soup of any size, as rows of up to 64 cells.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::bit_box::{BitBox, pieces_of};
use crate::cells::Row;
use crate::geometry::CentredSymmetry;
use crate::pattern::Strip;
use crate::{Bounds, Family, Position, Rule, SIDE, SoupRecipe};

/// The bit planes of the states of up to 64 cells, lowest bit first.
type Planes = [u64; 8];

/// The rows of `soup` in reading order. Each cell of a symmetric soup copies the first of its images in the soup
/// without symmetry.
pub fn soup_rows(
    soup: SoupRecipe,
    bounds: Bounds,
    rule: &Rule,
) -> impl Iterator<Item = (Position, Row)> + use<> {
    let cyclic_states = matches!(rule.family(), Family::Cyclic(_)).then(|| rule.states());
    let mut draws = Draws::new(soup, cyclic_states);
    let symmetry = (soup.symmetry).about_centre(rule.dimensions(), bounds.sides()[0]);
    let symmetric = (!soup.symmetry.is_none()).then(|| draws.symmetric(bounds, symmetry));
    let states = rule.states();
    spans(bounds).map(move |(start, count)| {
        let planes = match &symmetric {
            Some(boxes) => {
                std::array::from_fn(|bit| boxes.get(bit).map_or(0, |it| it.read(start, count)))
            }
            None => draws.take(count),
        };
        (start, Row::from_state_planes(planes, states))
    })
}

/// The first position and the length of each row of a box, in reading order.
fn spans(Bounds { min, max }: Bounds) -> impl Iterator<Item = (Position, u32)> {
    let line = move |y, z| pieces_of(min[0], max[0]).map(move |(x, count)| ([x, y, z], count));
    let layer = move |z| (min[1]..=max[1]).flat_map(move |y| line(y, z));
    (min[2]..=max[2]).flat_map(layer)
}

/// Generates the cells of a soup without symmetry in reading order, with one random draw for each.
pub(super) struct Draws {
    random: Xoshiro256PlusPlus,
    threshold: u64,
    /// The number of states of a cyclic rule, in whose soups all states are equally likely whatever the density.
    cyclic_states: Option<u16>,
}

impl Draws {
    pub fn new(soup: SoupRecipe, cyclic_states: Option<u16>) -> Self {
        Self {
            random: Xoshiro256PlusPlus::seed_from_u64(soup.seed),
            threshold: soup.threshold(),
            cyclic_states,
        }
    }

    /// The next `count` cells, up to 64, with the first in bit 0.
    pub fn take(&mut self, count: u32) -> Planes {
        let Some(state_count) = self.cyclic_states else {
            let is_alive = |_| self.random.next_u64() >> 11 < self.threshold;
            let cells = (0..count).map(is_alive);
            let reversed = cells.fold(0, |bits, cell| 2 * bits + u64::from(cell));
            return [reversed.reverse_bits() >> (64 - count), 0, 0, 0, 0, 0, 0, 0];
        };
        let mut states = [0; SIDE];
        for state in &mut states[..count as usize] {
            // A state is the top 32 bits of a draw, scaled.
            *state = (((self.random.next_u64() >> 32) * u64::from(state_count)) >> 32) as u8;
        }
        Strip::new([0; 3], &states).planes
    }

    /// Draws a whole symmetric soup, as a box for each bit of the states.
    fn symmetric(&mut self, bounds: Bounds, symmetry: CentredSymmetry) -> Vec<BitBox> {
        let highest_state = self.cyclic_states.map_or(1, |states| states - 1);
        let bits = 0..u16::BITS - highest_state.leading_zeros();
        let mut boxes: Vec<_> = bits.map(|_| BitBox::new(bounds)).collect();
        for (start, count) in spans(bounds).take_while(|&(it, _)| !symmetry.is_past_firsts(it)) {
            let firsts = symmetry.first_images_from(start);
            for (bit_box, plane) in boxes.iter_mut().zip(self.take(count)) {
                bit_box.set(start, plane & firsts);
            }
        }
        for bit_box in &mut boxes {
            bit_box.symmetrize(symmetry);
        }
        boxes
    }
}
