//! Gates for a non-totalistic rule.
//!
//! Compiled code is far quicker than interpreted gates. Fixed code therefore computes the features that most rules ask
//! about, such as the count and whether two neighbours touch, and only a few gates are left to combine them.

use std::cell::RefCell;
use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use super::bits::{Bits, add2, add3, load, rows_per_vector, store};
use super::gates::{FIRST_INPUT, Gates, Registers};
use crate::NonTotalistic;

/// The number of inputs: the nine cells, in the order of a square's bits, and then thirteen features.
const INPUTS: usize = 22;

/// A truth table, with a bit for each of the 512 arrangements of a 3x3 square.
type Truth = [u64; 8];

/// Loads the cells of some 3x3 squares, and their features, into the input registers, starting at `word`.
#[inline(always)]
pub fn feed<S: Simd>(square: [Bits<S>; 9], registers: &mut Registers, word: usize) {
    for (input, &cells) in square.iter().enumerate() {
        store::<S>(cells, registers.input(input), word);
    }
    for (index, feature) in features::<S>(square).into_iter().enumerate() {
        store::<S>(feature, registers.input(9 + index), word);
    }
}

#[inline(always)]
fn features<S: Simd>([se, s, sw, e, _, w, ne, n, nw]: [Bits<S>; 9]) -> [Bits<S>; INPUTS - 9] {
    let sides = count_four::<S>([n, e, s, w]);
    let corners = count_four::<S>([ne, se, sw, nw]);
    let [ones, carry] = add2::<S>(sides[0], corners[0]);
    let [twos, carry] = add3::<S>(sides[1], corners[1], carry);
    let [fours, eights] = add3::<S>(sides[2], corners[2], carry);
    let beside_one = [ne & (n ^ e), se & (s ^ e), sw & (s ^ w), nw & (n ^ w)];
    let any_beside_one = beside_one[0] | beside_one[1] | beside_one[2] | beside_one[3];
    let odd_beside_one = beside_one[0] ^ beside_one[1] ^ beside_one[2] ^ beside_one[3];
    let any_between_two = n & (ne & e | nw & w) | s & (se & e | sw & w);
    let any_alone = !n & (ne & !e | nw & !w) | !s & (se & !e | sw & !w);
    let sides_are_lopsided = (n ^ s) | (e ^ w);
    let corners_are_lopsided = (ne ^ sw) | (nw ^ se);
    [
        ones,
        twos,
        fours,
        eights,
        sides[0],
        sides[1],
        corners[1],
        any_beside_one,
        odd_beside_one,
        any_between_two,
        any_alone,
        sides_are_lopsided,
        corners_are_lopsided,
    ]
}

#[inline(always)]
fn count_four<S: Simd>([a, b, c, d]: [Bits<S>; 4]) -> [Bits<S>; 3] {
    let [one, two_a] = add3::<S>(a, b, c);
    let [ones, two_b] = add2::<S>(one, d);
    let [twos, fours] = add2::<S>(two_a, two_b);
    [ones, twos, fours]
}

fn truth_of(is_true: impl Fn(u16) -> bool) -> Truth {
    std::array::from_fn(|word| {
        (0..64)
            .map(|bit| u64::from(is_true(64 * word as u16 + bit)) << bit)
            .sum()
    })
}

/// Returns the truth tables of the constant and input registers.
fn truths_of_inputs() -> Vec<Truth> {
    let cells = (0..9).map(|bit| truth_of(|square| square >> bit & 1 == 1));
    let mut truths: Vec<Truth> = [[0; 8], [u64::MAX; 8]].into_iter().chain(cells).collect();
    truths.resize(FIRST_INPUT + INPUTS, [0; 8]);
    dispatch!(Level::baseline(), simd => work_out_features(simd, &mut truths[FIRST_INPUT..]));
    truths
}

fn work_out_features<S: Simd>(simd: S, inputs: &mut [Truth]) {
    for word in (0..8).step_by(rows_per_vector::<S>()) {
        let square = std::array::from_fn(|bit| load(simd, &inputs[bit], word));
        for (truth, feature) in inputs[9..].iter_mut().zip(features::<S>(square)) {
            store::<S>(feature, truth, word);
        }
    }
}

impl Gates {
    /// Compiles a non-totalistic rule. The last few are cached, since a census makes thousands of
    /// worlds under one rule.
    pub fn of_squares(rule: &NonTotalistic) -> Arc<Self> {
        const REMEMBERED: usize = 4;
        thread_local! {
            static RECENT: RefCell<Vec<(NonTotalistic, Arc<Gates>)>> = RefCell::default();
        }
        RECENT.with_borrow_mut(|recent| {
            if let Some((_, gates)) = recent.iter().find(|(known, _)| known == rule) {
                return gates.clone();
            }
            recent.truncate(REMEMBERED - 1);
            recent.insert(0, (*rule, Self::fewest_for(rule).into()));
            recent[0].1.clone()
        })
    }

    fn fewest_for(rule: &NonTotalistic) -> Self {
        const RING: [usize; 9] = [0, 1, 2, 5, 8, 7, 6, 3, 4];
        let by_cells =
            Self::of_function(INPUTS, &RING, 1, |square| rule.lives(square as u16).into());
        let truths = truths_of_inputs();
        let wanted = truth_of(|square| rule.lives(square));
        // A greedy choice is often not the best, and the first choice matters most, so several first choices are tried.
        let first_questions = [4].into_iter().chain(9..INPUTS);
        let by_features = first_questions.filter_map(|input| {
            let mut search = Search {
                gates: Self::new(INPUTS),
                truths: truths.clone(),
                wanted,
            };
            let result = search.split([u64::MAX; 8], FIRST_INPUT + input)?;
            search.gates.add_output(result);
            Some(search.gates)
        });
        let best = by_features.chain(by_cells).min_by_key(Self::len);
        best.expect("nine inputs never need more than 141 gates")
    }
}

/// Grows a decision tree. A leaf can be any earlier result that is right for the squares that reach the leaf.
struct Search {
    gates: Gates,
    /// The truth table of every register so far.
    truths: Vec<Truth>,
    wanted: Truth,
}

impl Search {
    fn right_for(&self, squares: Truth) -> Option<usize> {
        let is_right = |truth: &Truth| {
            (0..8).all(|word| (truth[word] ^ self.wanted[word]) & squares[word] == 0)
        };
        self.truths.iter().position(is_right)
    }

    fn halves(&self, squares: Truth, question: usize) -> [Truth; 2] {
        [0, u64::MAX].map(|flip| {
            std::array::from_fn(|word| squares[word] & (self.truths[question][word] ^ flip))
        })
    }

    /// Estimates how many gates `squares` still need, from how mixed their outcomes are.
    fn difficulty(&self, squares: Truth) -> u32 {
        let count = |flip: u64| -> u32 {
            (0..8)
                .map(|word| (squares[word] & (self.wanted[word] ^ flip)).count_ones())
                .sum()
        };
        match self.right_for(squares) {
            Some(_) => 0,
            None => 8 + 4 * (count(0) * count(u64::MAX)).isqrt(),
        }
    }

    fn register_for(&mut self, squares: Truth) -> Option<u16> {
        if let Some(register) = self.right_for(squares) {
            return Some(register as u16);
        }
        let questions = (FIRST_INPUT..FIRST_INPUT + INPUTS)
            .map(|question| (question, self.halves(squares, question)));
        let useful = questions.filter(|(_, halves)| !halves.contains(&squares));
        let (best, _) = useful
            .min_by_key(|&(_, [set, clear])| self.difficulty(set) + self.difficulty(clear))?;
        self.split(squares, best)
    }

    fn split(&mut self, squares: Truth, question: usize) -> Option<u16> {
        let [set, clear] = self.halves(squares, question);
        let gate = [
            question as u16,
            self.register_for(set)?,
            self.register_for(clear)?,
        ];
        let [condition, set, clear] = gate.map(|register| self.truths[usize::from(register)]);
        self.truths.push(std::array::from_fn(|word| {
            condition[word] & set[word] | !condition[word] & clear[word]
        }));
        self.gates.add(gate)
    }
}
