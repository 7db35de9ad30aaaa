//! Finds the seed of a soup that does not die out. Symmetric soups often die, since they have few independent cells.

use life::{Limits, Rule, SoupRecipe, Topology, Universe, UniverseError, Work};

pub const TEST_GENERATIONS: u64 = 48;

/// A soup survives if it keeps this share of its cells, or keeps `CHANGING_SHARE` and is still changing.
const STEADY_SHARE: f64 = 0.5;
const CHANGING_SHARE: f64 = 0.05;

/// A multiple of every period up to 4.
const COMMON_PERIOD: u64 = 12;

const BUDGET: Work = Work::milliseconds(120);
const SOWING_WORK_PER_CELL: Work = Work::nanoseconds(10);

/// The first seed, from the soup's own upward, whose world survives.
/// Falls back on the soup's own seed if the budget runs out.
pub fn surviving_seed(rule: Rule, topology: Topology, soup: SoupRecipe, limits: Limits) -> u64 {
    let sides = soup
        .bounds(topology)
        .map_or([0; 3], |bounds| bounds.sides());
    let sowing = sides
        .into_iter()
        .fold(SOWING_WORK_PER_CELL, |work, side| work.times(side as u64));
    let mut spent = sowing;
    let mut seed = soup.seed;
    while soup.is_random() && spent < BUDGET {
        match survives(
            rule,
            topology,
            SoupRecipe { seed, ..soup },
            limits,
            &mut spent,
        ) {
            Ok(true) => return seed,
            Ok(false) => seed = seed.wrapping_add(1),
            Err(_) => break,
        }
        spent += sowing + Work::microseconds(100);
    }
    soup.seed
}

/// Whether a soup survives. A soup that uses up the budget has not been seen to die, and counts as surviving.
fn survives(
    rule: Rule,
    topology: Topology,
    soup: SoupRecipe,
    limits: Limits,
    spent: &mut Work,
) -> Result<bool, UniverseError> {
    let mut universe = Universe::new(rule, topology, limits)?;
    universe.sow_recipe(soup)?;
    let sown = universe.population().alive.max(1);
    let mut earlier = 0;
    for generation in 0..TEST_GENERATIONS {
        if generation + COMMON_PERIOD == TEST_GENERATIONS {
            earlier = universe.cells().fingerprint();
        }
        *spent += universe.advance_measured(1)?;
        if *spent > BUDGET {
            return Ok(true);
        }
    }
    let is_changing = universe.cells().fingerprint() != earlier;
    let share = universe.population().alive as f64 / sown as f64;
    Ok(share
        >= if is_changing {
            CHANGING_SHARE
        } else {
            STEADY_SHARE
        })
}
