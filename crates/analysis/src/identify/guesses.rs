//! Cheap guesses at a mechanism's period and shift, which a `MechanismProof` then confirms or rejects.

use std::cmp::Reverse;

use life::{Position, Rule, subtract};
use rustc_hash::FxHashMap;

use crate::object::{CellList, moved};

/// The longest period of ripple that is looked for. Ripple is the variation in the population of the emitted objects.
const MAX_RIPPLE: usize = 128;

/// The multiples of a population's period to try.
/// A mechanism that recurs rotated or mirrored repeats its population early.
const PERIOD_MULTIPLES: [u64; 5] = [1, 2, 3, 4, 6];

/// A shape with more copies than this says little about which way anything moved.
const MAX_COPIES: usize = 4;

const MAX_SHIFTS: usize = 4;

/// Guesses a mechanism's period from its populations, shortest guess first.
///
/// What a mechanism gains in a period is not constant: it ripples with the phases of its ships.
/// Allowing for the ripple finds a period long before the common period of both has passed.
pub fn likely_periods(populations: &[u64]) -> Vec<u64> {
    let last = populations.len().saturating_sub(1);
    let gain =
        |end: usize, period: usize| populations[end] as i64 - populations[end - period] as i64;
    let fits = |period: usize, ripple: usize| {
        let span = period.max(last / 8).max(24);
        span + period + ripple <= last
            && (last - span..last)
                .rev()
                .all(|end| gain(end + 1, period) == gain(end + 1 - ripple, period))
    };
    let found = (1..=last / 2).find_map(|period| {
        let ripple = (1..=period.min(MAX_RIPPLE)).find(|&ripple| fits(period, ripple))?;
        let mut multiples = (period..).step_by(period);
        Some([period, multiples.find(|common| common % ripple == 0)?])
    });
    let mut periods: Vec<u64> = found
        .into_iter()
        .flatten()
        .flat_map(|period| PERIOD_MULTIPLES.map(|turns| turns * period as u64))
        .filter(|&period| period <= last as u64 / 2)
        .collect();
    periods.sort_unstable();
    periods.dedup();
    periods
}

/// Guesses a mechanism's shift from how pieces of rare shapes moved between two generations, likeliest first.
/// The zero shift is always included.
pub fn likely_shifts(
    rule: &Rule,
    before: &[CellList],
    after: &[CellList],
    period: u64,
) -> Vec<Position> {
    let mut places = FxHashMap::<CellList, [Vec<Position>; 2]>::default();
    for (side, pieces) in [before, after].into_iter().enumerate() {
        for piece in pieces {
            let place = piece[0].position;
            let shape = moved(piece, subtract([0; 3], place)).collect();
            places.entry(shape).or_default()[side].push(place);
        }
    }
    let mut votes = FxHashMap::<Position, usize>::default();
    for (shape, [starts, ends]) in &places {
        if starts.len().max(ends.len()) > MAX_COPIES {
            continue;
        }
        for &start in starts {
            for &end in ends {
                *votes.entry(subtract(end, start)).or_default() += shape.len();
            }
        }
    }
    let farthest = period as i64 * rule.reach();
    let is_possible = |shift: Position| {
        shift.iter().all(|cells| cells.abs() <= farthest) && rule.allows_shift(shift)
    };

    let mut ranked: Vec<_> = votes
        .into_iter()
        .filter(|&(shift, _)| is_possible(shift))
        .collect();
    ranked.sort_unstable_by_key(|&(shift, cells)| (Reverse(cells), shift));
    ranked.truncate(MAX_SHIFTS);
    let mut shifts: Vec<_> = ranked.into_iter().map(|(shift, _)| shift).collect();
    if !shifts.contains(&[0; 3]) {
        shifts.push([0; 3]);
    }
    shifts
}
