//! A set of cell states.

use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

use crate::set_bits;

/// A set of the states 0 to 255. Its text form is a list such as `1,4-6`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    BorshSerialize,
    BorshDeserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    #[inline]
    pub fn contains(self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    pub fn toggled(mut self, state: u8) -> Self {
        self.0[usize::from(state / 64)] ^= 1 << (state % 64);
        self
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// A mask of the cells whose state is in the set. `planes` are the bit planes of 64 cells' states, all
    /// below `states`.
    pub(crate) fn cells_among(self, planes: &[u64; 8], states: u16) -> u64 {
        if self == Self::ALL {
            return u64::MAX;
        }
        let cells_in = |state: u8| {
            let bits = planes.iter().enumerate();
            bits.fold(u64::MAX, |cells, (bit, &plane)| {
                cells & if state >> bit & 1 == 1 { plane } else { !plane }
            })
        };
        let possible = self.iter().take_while(|&state| u16::from(state) < states);
        possible.map(cells_in).fold(0, |all, cells| all | cells)
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        let of_word = |(word, bits): (u32, u64)| set_bits(bits).map(move |bit| 64 * word + bit);
        (0..).zip(self.0).flat_map(of_word).map(|state| state as u8)
    }
}

impl From<u8> for StateSet {
    fn from(state: u8) -> Self {
        Self::NONE.toggled(state)
    }
}

impl FromIterator<u8> for StateSet {
    fn from_iter<States: IntoIterator<Item = u8>>(states: States) -> Self {
        let sets = states.into_iter().map(Self::from);
        sets.fold(Self::NONE, Self::union)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("states are a list of numbers from 0 to 255, such as 1,4-6")]
pub struct StateSetError;

impl FromStr for StateSet {
    type Err = StateSetError;

    fn from_str(text: &str) -> Result<Self, StateSetError> {
        let mut set = Self::NONE;
        for item in text.split(',') {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            match [first, last].map(|number| number.trim().parse::<u8>()) {
                [Ok(first), Ok(last)] if first <= last => set = set.union((first..=last).collect()),
                _ => return Err(StateSetError),
            }
        }
        Ok(set)
    }
}

impl fmt::Display for StateSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states: Vec<u8> = self.iter().collect();
        let runs = states.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        f.write_str(&runs.collect::<Vec<_>>().join(","))
    }
}

impl TryFrom<String> for StateSet {
    type Error = StateSetError;

    fn try_from(text: String) -> Result<Self, StateSetError> {
        text.parse()
    }
}

impl From<StateSet> for String {
    fn from(set: StateSet) -> Self {
        set.to_string()
    }
}
