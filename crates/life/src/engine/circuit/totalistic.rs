//! The circuit of a totalistic rule: the last adders of the neighbour count, and the logic that follows them.

use fearless_simd::Simd;

use super::adders::{Square, count_cube, count_square, count_twelve};
use super::bits::{Bits, Count, rows_per_vector, select, splat};
use super::formula::{INPUTS, TruthTable};
use crate::engine::x86::ternary;
use crate::{Dimensions, Neighbourhood, Offset, Totalistic};

/// The most neighbours that a rule can list one by one.
pub const MAX_OFFSETS: usize = 12;

/// The highest count of a 3x3x3 cube, for [`TotalisticCircuit::next_in_cube`].
pub const ANY_COUNT: usize = 27;
/// Most 3D rules give no live cell above this count, and need under half of the multiplexer. With the whole
/// multiplexer, a census of `5-7/6/2` takes about 1.15 times as long.
pub const LOW_COUNT: usize = 11;
/// A bound between [`LOW_COUNT`] and [`ANY_COUNT`]. Without it, a census of `5-7,15/6/2` takes 1.06 to 1.09
/// times as long.
pub const MIDDLE_COUNT: usize = 17;

/// The cells that a totalistic circuit counts.
#[derive(Clone, Copy)]
pub enum Neighbours {
    /// The 3x3 square of a 2D Moore rule, including the cell itself.
    Square,
    /// The 3x3x3 cube of a 3D Moore rule, including the cell itself.
    Cube,
    /// The circuit's [`offsets`](TotalisticCircuit::offsets), which leave out the cell itself.
    Listed,
}

/// A totalistic rule as logic. The `next_*` methods return the cells that would be alive next if none were fading.
#[derive(Clone, Copy)]
pub struct TotalisticCircuit {
    pub neighbours: Neighbours,
    /// The inputs are the five bits of a count, and then whether the cell is alive. Impossible counts are unspecified.
    pub truth_table: TruthTable,
    /// Whether the rule is Conway's Life, which has logic of its own.
    pub is_life: bool,
    offsets: [Offset; MAX_OFFSETS],
    offset_count: usize,
    /// For each low count, a truth table that is indexed by `alive`.
    function_of_count: [u8; MIDDLE_COUNT + 1],
    /// For counts `2n` and `2n + 1`, a truth table that is indexed by `2 * alive + the count's lowest bit`.
    function_of_pair: [u8; 16],
}

impl TotalisticCircuit {
    pub fn new(rule: &Totalistic) -> Self {
        let mut offsets = [Offset::from_index(0); MAX_OFFSETS];
        let mut offset_count = 0;
        let neighbours = match (rule.neighbourhood(), rule.dimensions()) {
            (Neighbourhood::Moore, Dimensions::Two) => Neighbours::Square,
            (Neighbourhood::Moore, Dimensions::Three) => Neighbours::Cube,
            (listed, dimensions) => {
                for offset in listed.offsets(dimensions) {
                    offsets[offset_count] = offset;
                    offset_count += 1;
                }
                Neighbours::Listed
            }
        };
        let truth_table = truth_table(rule, !matches!(neighbours, Neighbours::Listed));
        let [if_dead, if_alive] = [truth_table.ones as u32, (truth_table.ones >> 32) as u32];
        let function_of_count = std::array::from_fn(|count| {
            (if_dead >> count & 1 | (if_alive >> count & 1) << 1) as u8
        });
        let function_of_pair = std::array::from_fn(|pair| {
            (if_dead >> (2 * pair) & 3 | (if_alive >> (2 * pair) & 3) << 2) as u8
        });
        Self {
            neighbours,
            truth_table,
            is_life: *rule == Totalistic::LIFE,
            offsets,
            offset_count,
            function_of_count,
            function_of_pair,
        }
    }

    /// The neighbours of a [`Neighbours::Listed`] circuit.
    #[inline]
    pub fn offsets(&self) -> &[Offset] {
        &self.offsets[..self.offset_count]
    }

    /// The highest count that can give a live cell.
    #[inline]
    pub fn highest_live_count(&self) -> usize {
        let ones = self.truth_table.ones;
        ((ones | ones >> 32) as u32 | 1).ilog2() as usize
    }

    /// Applies the rule to the sums of 3x3 squares. `IS_LIFE` may be true only if [`Self::is_life`] is.
    #[inline(always)]
    pub fn next_in_square<S: Simd, const IS_LIFE: bool>(
        &self,
        simd: S,
        square: Square<S>,
        alive: Bits<S>,
    ) -> Bits<S> {
        if IS_LIFE {
            next_in_life::<S>(square, alive)
        } else {
            self.multiplex::<S, 9, 9>(simd, count_square(simd, square), alive)
        }
    }

    /// Applies the rule to the squares of three layers. `HIGHEST` must be at least [`Self::highest_live_count`].
    #[inline(always)]
    pub fn next_in_cube<S: Simd, const HIGHEST: usize>(
        &self,
        simd: S,
        [below, middle, above]: [Square<S>; 3],
        alive: Bits<S>,
    ) -> Bits<S> {
        let count = count_cube::<S>(below, middle, above);
        self.multiplex::<S, HIGHEST, ANY_COUNT>(simd, count, alive)
    }

    /// Applies the rule to the cells at each of [`Self::offsets`]. The unused `neighbours` must be empty.
    #[inline(always)]
    pub fn next_in_list<S: Simd>(
        &self,
        simd: S,
        neighbours: [Bits<S>; MAX_OFFSETS],
        alive: Bits<S>,
    ) -> Bits<S> {
        self.multiplex::<S, MAX_OFFSETS, MAX_OFFSETS>(simd, count_twelve(simd, neighbours), alive)
    }

    /// Looks up counts of at most `POSSIBLE`, of which none above `HIGHEST` gives a live cell.
    ///
    /// For each pair of counts, 2n and 2n + 1, the outcome is one of the 16 functions of "alive" and the count's lowest
    /// bit, and a multiplexer on the higher bits picks among them. AVX-512 picks in one instruction, so there a short
    /// multiplexer starts from single counts instead: a HighLife census takes 0.77 of the time, but 1.05 under AVX2.
    #[inline(always)]
    fn multiplex<S: Simd, const HIGHEST: usize, const POSSIBLE: usize>(
        &self,
        simd: S,
        count: Count<S>,
        alive: Bits<S>,
    ) -> Bits<S> {
        let none = splat(simd, 0);
        let mut choices = [none; MIDDLE_COUNT + 1];
        let is_avx512 = rows_per_vector::<S>() == 8;
        if is_avx512 && HIGHEST <= MIDDLE_COUNT {
            let functions = [none, !alive, alive, !none];
            for count in 0..HIGHEST + 1 {
                choices[count] = functions[usize::from(self.function_of_count[count] % 4)];
            }
            halve::<S>(&mut choices, HIGHEST, POSSIBLE, count[0]);
        } else {
            let odd = count[0];
            #[rustfmt::skip]
        let functions = [
            none,         !(alive | odd), !alive & odd, !alive,
            alive & !odd, !odd,           alive ^ odd,  !(alive & odd),
            alive & odd,  !(alive ^ odd), odd,          !alive | odd,
            alive,        alive | !odd,   alive | odd,  !none,
        ];
            for pair in 0..HIGHEST / 2 + 1 {
                choices[pair] = functions[usize::from(self.function_of_pair[pair] % 16)];
            }
        }
        halve::<S>(&mut choices, HIGHEST >> 1, POSSIBLE >> 1, count[1]);
        halve::<S>(&mut choices, HIGHEST >> 2, POSSIBLE >> 2, count[2]);
        halve::<S>(&mut choices, HIGHEST >> 3, POSSIBLE >> 3, count[3]);
        halve::<S>(&mut choices, HIGHEST >> 4, POSSIBLE >> 4, count[4]);
        choices[0]
    }
}

/// Picks one of each two choices by `bit`. The choices after `last` are empty, and those after `last_possible` cannot occur.
#[inline(always)]
fn halve<S: Simd>(
    choices: &mut [Bits<S>; MIDDLE_COUNT + 1],
    last: usize,
    last_possible: usize,
    bit: Bits<S>,
) {
    for index in 0..last.div_ceil(2) {
        choices[index] = select::<S>(bit, choices[2 * index + 1], choices[2 * index]);
    }
    if last.is_multiple_of(2) {
        choices[last / 2] = if last < last_possible {
            choices[last] & !bit
        } else {
            choices[last]
        };
    }
}

/// Conway's Life: with the cell itself, the count must be 3, or 4 for a live cell.
///
/// With the multiplexer instead, Life takes 1.2 to 1.35 times as long, depending on the engine.
#[inline(always)]
fn next_in_life<S: Simd>([one, two, other_two, four]: Square<S>, alive: Bits<S>) -> Bits<S> {
    // A search of all circuits of three ternary gates found this one.
    if let Some(single) = ternary::<S, 0x16>(one, two, four)
        && let Some(is_wrong) = ternary::<S, 0xD6>(other_two, four, single)
        && let Some(next) = ternary::<S, 0x54>(one, alive, is_wrong)
    {
        return next;
    }
    let has_odd_pairs = two ^ other_two;
    let two_pairs = (two ^ four) & !has_odd_pairs;
    select::<S>(one, has_odd_pairs & !four, two_pairs & alive)
}

fn truth_table(rule: &Totalistic, counts_include_cell: bool) -> TruthTable {
    let mut table = TruthTable::default();
    for is_alive in [false, true] {
        for neighbours in 0..=rule.max_neighbours() {
            let count = neighbours + u8::from(is_alive && counts_include_cell);
            let row = 1 << (count | u8::from(is_alive) << (INPUTS - 1));
            if rule.lives(is_alive, neighbours) {
                table.ones |= row;
            } else {
                table.zeros |= row;
            }
        }
    }
    table
}
