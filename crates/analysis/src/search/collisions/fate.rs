//! Matches the objects that a collision leaves with the objects that went into it.

use life::{Cell, Position, Rule, add, subtract};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::setup::Placed;
use crate::object::{FormCache, Object, greatest_common_divisor};

/// What became of a collider, compared with what it would have done alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "fate", rename_all = "kebab-case")]
pub enum Fate {
    Gone,
    Unchanged,
    /// The collider is in its own place or lane, `delay` generations late. A ship that is early has a negative delay.
    Delayed {
        delay: i64,
    },
    /// The collider is in another place or lane, in its own orientation.
    Shifted {
        shift: Position,
        delay: i64,
    },
    /// The collider is rotated or reflected. A ship leaves in `direction`, and `is_reversed` says whether that is back
    /// the way that it came.
    Turned {
        direction: Option<Position>,
        is_reversed: bool,
    },
}

/// One way to explain some of the objects left as a collider.
struct Match {
    /// The match that changes the collider least has the lowest cost.
    cost: (u8, i64),
    collider: usize,
    fate: Fate,
    /// Indices into the objects left. A collider may be made of several objects.
    parts: Vec<usize>,
}

/// The fate of each collider, given the objects `left` in generation `now`, and those of `left` that are no collider.
pub fn fates<'a>(
    rule: &Rule,
    forms: &mut FormCache,
    colliders: &[&Placed],
    left: &'a [Object],
    now: i64,
) -> (Vec<Fate>, Vec<&'a Object>) {
    let mut owners = FxHashMap::default();
    for (index, object) in left.iter().enumerate() {
        owners.extend(object.cells_after(0).map(|cell| (cell, index)));
    }
    let mut matches = Vec::new();
    for (collider, placed) in colliders.iter().enumerate() {
        let ours = &placed.object;
        for (index, theirs) in left.iter().enumerate() {
            let delays = 0..if theirs.velocity() == ours.velocity() {
                ours.period()
            } else {
                0
            };
            for delay in delays {
                let shift = subtract(first_cell(theirs, 0), first_cell(ours, now - delay));
                if rule.allows_shift(shift)
                    && let Some(parts) =
                        cover(left, &owners, ours.moved_by(shift).cells_after(now - delay))
                {
                    let (cost, fate) = displacement(ours, shift, delay);
                    matches.push(Match {
                        cost,
                        collider,
                        fate,
                        parts,
                    });
                }
            }
            if forms.of(&theirs.cycle).code == placed.collider.code {
                let (cost, fate) = turn(ours, theirs);
                matches.push(Match {
                    cost,
                    collider,
                    fate,
                    parts: vec![index],
                });
            }
        }
    }
    matches.sort_by_key(|it| (it.cost, it.collider, it.fate));
    let mut fates = vec![Fate::Gone; colliders.len()];
    let mut is_taken = vec![false; left.len()];
    for it in matches {
        if fates[it.collider] == Fate::Gone && it.parts.iter().all(|&part| !is_taken[part]) {
            fates[it.collider] = it.fate;
            for part in it.parts {
                is_taken[part] = true;
            }
        }
    }
    let others = left.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken);
    (fates, others.map(|(object, _)| object).collect())
}

/// The way that a ship flies, in lowest terms.
pub fn direction_of(object: &Object) -> Option<Position> {
    let shift = object.cycle.shift;
    let steps = shift.map(i64::unsigned_abs).into_iter();
    let common = steps.fold(0, greatest_common_divisor) as i64;
    object.is_ship().then(|| shift.map(|cells| cells / common))
}

fn first_cell(object: &Object, generation: i64) -> Position {
    let cell = object.cells_after(generation).next();
    cell.map_or([0; 3], |cell| cell.position)
}

/// The indices of the objects that together have exactly `cells`, if there are such objects.
fn cover(
    objects: &[Object],
    owners: &FxHashMap<Cell, usize>,
    cells: impl ExactSizeIterator<Item = Cell>,
) -> Option<Vec<usize>> {
    let wanted = cells.len();
    let mut parts: Vec<usize> = cells
        .map(|it| owners.get(&it).copied())
        .collect::<Option<_>>()?;
    parts.sort_unstable();
    parts.dedup();
    let sizes = parts.iter().map(|&part| objects[part].cells_after(0).len());
    (sizes.sum::<usize>() == wanted).then_some(parts)
}

/// The cost and fate of an object that is moved and late. A ship's move along its own lane counts as a delay.
fn displacement(object: &Object, shift: Position, delay: i64) -> ((u8, i64), Fate) {
    let step = object.cycle.shift;
    let length = dot(step, step);
    let periods = (length - 2 * dot(shift, step))
        .checked_div_euclid(2 * length)
        .unwrap_or(0);
    let shift = add(shift, step.map(|cells| cells * periods));
    let delay = delay + periods * object.period();
    match (shift, delay) {
        ([0, 0, 0], 0) => ((0, 0), Fate::Unchanged),
        ([0, 0, 0], _) => ((1, delay.abs()), Fate::Delayed { delay }),
        _ => ((2, dot(shift, shift)), Fate::Shifted { shift, delay }),
    }
}

/// The cost and fate of an object that is rotated or reflected. A ship that leaves the way that a collider came is
/// taken for that collider, as in the kickback reaction.
fn turn(before: &Object, after: &Object) -> ((u8, i64), Fate) {
    let is_reversed = after.is_ship() && add(before.cycle.shift, after.cycle.shift) == [0; 3];
    let fate = Fate::Turned {
        direction: direction_of(after),
        is_reversed,
    };
    ((3, i64::from(!is_reversed)), fate)
}

fn dot(a: Position, b: Position) -> i64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
