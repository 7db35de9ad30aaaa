//! Finds a short formula for a function of up to six bits, some of whose values do not matter.
//!
//! The search tries every way of factoring out the inputs one at a time, and keeps the formula with
//! the fewest operations.

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub const INPUTS: usize = 6;

/// For each input, the rows of a truth table in which it is set.
pub const SET_IN: [u64; INPUTS] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// A partial truth table: the rows that must give 1, and the rows that must give 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TruthTable {
    pub ones: u64,
    pub zeros: u64,
}

impl TruthTable {
    /// Returns the table that remains when one input is fixed.
    fn given(self, input: usize, is_set: bool) -> Self {
        let apart = 1 << input;
        let [ones, zeros] = [self.ones, self.zeros].map(|rows| {
            let half = if is_set { rows >> apart } else { rows } & !SET_IN[input];
            half | half << apart
        });
        Self { ones, zeros }
    }

    fn negated(self) -> Self {
        Self {
            ones: self.zeros,
            zeros: self.ones,
        }
    }

    /// Returns a table that satisfies both tables, or `None` if they conflict.
    fn merged(self, other: Self) -> Option<Self> {
        let ones = self.ones | other.ones;
        let zeros = self.zeros | other.zeros;
        (ones & zeros == 0).then_some(Self { ones, zeros })
    }
}

/// An input's index, and true if the input is not negated.
pub type Literal = (usize, bool);

pub enum Formula {
    Constant(bool),
    Input(Literal),
    And(Literal, Rc<Self>),
    Or(Literal, Rc<Self>),
    Xor(usize, Rc<Self>),
    /// Takes the first formula where the input is set, and the second elsewhere.
    Pick(usize, Rc<Self>, Rc<Self>),
}

impl Formula {
    pub fn shortest(table: TruthTable) -> Rc<Self> {
        Self::search(table, &mut FxHashMap::default())
    }

    fn search(table: TruthTable, known: &mut FxHashMap<TruthTable, Rc<Self>>) -> Rc<Self> {
        if table.ones == 0 || table.zeros == 0 {
            return Rc::new(Self::Constant(table.ones != 0));
        }
        if let Some(formula) = known.get(&table) {
            return formula.clone();
        }
        let ways = (0..INPUTS).flat_map(|input| Self::taking_out(input, table, known));
        let best = ways.min_by_key(|formula| formula.operations());
        let best = best.expect("a table with ones and zeros depends on some input");
        known.insert(table, best.clone());
        best
    }

    fn taking_out(
        input: usize,
        table: TruthTable,
        known: &mut FxHashMap<TruthTable, Rc<Self>>,
    ) -> Vec<Rc<Self>> {
        let [clear, set] = [false, true].map(|is_set| table.given(input, is_set));
        if clear == set {
            return Vec::new();
        }
        let mut search = |table| Self::search(table, known);
        let mut ways = vec![Self::Pick(input, search(set), search(clear))];
        for (is_plain, held, other) in [(true, set, clear), (false, clear, set)] {
            let literal = (input, is_plain);
            match (held.zeros == 0, other.ones == 0) {
                (true, true) => ways.push(Self::Input(literal)),
                (true, false) => ways.push(Self::Or(literal, search(other))),
                (false, true) => ways.push(Self::And(literal, search(held))),
                (false, false) => {}
            }
        }
        if let Some(rest) = clear.merged(set.negated()) {
            ways.push(Self::Xor(input, search(rest)));
        }
        let without_input = clear.merged(set).map(search);
        without_input
            .into_iter()
            .chain(ways.into_iter().map(Rc::new))
            .collect()
    }

    /// Counts the two-operand operations. Negation is not counted, since GPUs negate an operand for free.
    pub fn operations(&self) -> usize {
        match self {
            Self::Constant(_) | Self::Input(_) => 0,
            Self::And(_, rest) | Self::Or(_, rest) | Self::Xor(_, rest) => 1 + rest.operations(),
            Self::Pick(_, set, clear) => 3 + set.operations() + clear.operations(),
        }
    }
}
