//! Turns a count's bits into "survives or is born".

use fearless_simd::Simd;

use super::bits::{Bits, Count, select, splat};
use crate::Totalistic;

pub trait Decide {
    /// Returns the cells that would be alive next if none were fading. No count may be above `MOST`.
    fn decide<S: Simd, const MOST: usize>(
        &self,
        simd: S,
        count: Count<S>,
        alive: Bits<S>,
    ) -> Bits<S>;
}

/// `B3/S23`, for counts that include the cell.
pub struct Conway;

impl Decide for Conway {
    #[inline(always)]
    fn decide<S: Simd, const MOST: usize>(&self, _: S, count: Count<S>, alive: Bits<S>) -> Bits<S> {
        let [ones, twos, fours, ..] = count;
        (ones & twos & !fours) | (!(ones | twos) & fours & alive)
    }
}

/// Any rule, at one cost.
///
/// For each pair of counts, 2n and 2n + 1, the outcome is one of the 16 functions of "alive" and
/// the count's lowest bit. All 16 are cheap to make, and a multiplexer on the higher bits picks
/// among them. That is under half the work of a multiplexer for each of survival and birth.
#[derive(Clone)]
pub struct Table {
    /// Truth tables, indexed by `2 * alive + lowest bit`.
    function_of_pair: [u8; 16],
}

impl Table {
    pub fn new(rule: &Totalistic, counts_include_cell: bool) -> Self {
        let survives = |count: u8| rule.survives(count.wrapping_sub(counts_include_cell.into()));
        let function_of_pair = std::array::from_fn(|pair| {
            let even = 2 * pair as u8;
            let outcomes = [
                rule.is_born(even),
                rule.is_born(even + 1),
                survives(even),
                survives(even + 1),
            ];
            outcomes
                .into_iter()
                .rev()
                .fold(0, |table, outcome| table << 1 | u8::from(outcome))
        });
        Self { function_of_pair }
    }

    /// Whether no count above [`LOW`] gives a live cell.
    pub fn is_low(&self) -> bool {
        self.function_of_pair[LOW / 2 + 1..]
            .iter()
            .all(|&function| function == 0)
    }
}

const LOW: usize = 11;

/// Most 3D rules list only low counts, and need under half of the multiplexer.
pub struct LowTable<'a>(pub &'a Table);

impl Decide for LowTable<'_> {
    #[inline(always)]
    fn decide<S: Simd, const MOST: usize>(
        &self,
        simd: S,
        count: Count<S>,
        alive: Bits<S>,
    ) -> Bits<S> {
        let [_, _, fours, eights, sixteens] = count;
        self.0.decide::<S, LOW>(simd, count, alive) & !(sixteens | (eights & fours))
    }
}

impl Decide for Table {
    #[inline(always)]
    fn decide<S: Simd, const MOST: usize>(
        &self,
        simd: S,
        count: Count<S>,
        alive: Bits<S>,
    ) -> Bits<S> {
        let odd = count[0];
        let none = splat(simd, 0);
        #[rustfmt::skip]
        let functions = [
            none,         !(alive | odd), !alive & odd, !alive,
            alive & !odd, !odd,           alive ^ odd,  !(alive & odd),
            alive & odd,  !(alive ^ odd), odd,          !alive | odd,
            alive,        alive | !odd,   alive | odd,  !none,
        ];
        let mut choices = [none; 16];
        let mut length = MOST / 2 + 1;
        for pair in 0..length {
            choices[pair] = functions[usize::from(self.function_of_pair[pair] % 16)];
        }
        length = halve::<S>(&mut choices, length, count[1]);
        length = halve::<S>(&mut choices, length, count[2]);
        length = halve::<S>(&mut choices, length, count[3]);
        halve::<S>(&mut choices, length, count[4]);
        choices[0]
    }
}

/// Picks one of each two choices by `bit`, and returns how many are left.
#[inline(always)]
fn halve<S: Simd>(choices: &mut [Bits<S>; 16], length: usize, bit: Bits<S>) -> usize {
    for index in 0..length / 2 {
        choices[index] = select::<S>(bit, choices[2 * index + 1], choices[2 * index]);
    }
    if length % 2 == 1 {
        choices[length / 2] = choices[length - 1];
    }
    length.div_ceil(2)
}
