//! A 3D rule as a multiplexer that needs no preparing, since a search may have a new rule every millisecond.

use fearless_simd::Simd;

use crate::Totalistic;
use crate::engine::circuit::bits::{Bits, Count, select, splat};

const COUNTS: usize = 28;

/// For each count that includes the cell, a bit for birth and a higher one for survival.
#[derive(Clone, Copy)]
pub struct Outcomes([u8; COUNTS]);

impl Outcomes {
    pub fn new(rule: &Totalistic) -> Self {
        Self(std::array::from_fn(|count| {
            let survives = rule.survives((count as u8).wrapping_sub(1));
            u8::from(rule.is_born(count as u8)) | u8::from(survives) << 1
        }))
    }

    /// Of those that give a live cell.
    pub fn highest_count(&self) -> usize {
        self.0.iter().rposition(|&it| it != 0).unwrap_or(0)
    }

    /// The cells that would be alive next if none were fading. No count from `LENGTH` up gives one.
    #[inline(always)]
    pub fn decide<S: Simd, const LENGTH: usize>(
        &self,
        simd: S,
        count: Count<S>,
        alive: Bits<S>,
    ) -> Bits<S> {
        let none = splat(simd, 0);
        let functions = [none, !alive, alive, !none];
        let mut choices = [none; 32];
        for (choice, &outcome) in choices.iter_mut().zip(&self.0[..LENGTH]) {
            *choice = functions[usize::from(outcome % 4)];
        }
        halve::<S>(&mut choices, LENGTH.div_ceil(2), count[0]);
        halve::<S>(&mut choices, LENGTH.div_ceil(4), count[1]);
        halve::<S>(&mut choices, LENGTH.div_ceil(8), count[2]);
        halve::<S>(&mut choices, LENGTH.div_ceil(16), count[3]);
        halve::<S>(&mut choices, 1, count[4]);
        choices[0]
    }
}

/// Picks one of each two choices by `bit`. The one after the last is empty, before and after.
#[inline(always)]
fn halve<S: Simd>(choices: &mut [Bits<S>; 32], pairs: usize, bit: Bits<S>) {
    for pair in 0..pairs {
        choices[pair] = select::<S>(bit, choices[2 * pair + 1], choices[2 * pair]);
    }
    choices[pairs] = choices[31];
}
