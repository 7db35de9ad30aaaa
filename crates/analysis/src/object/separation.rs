//! Proves that a world has settled, by splitting it into objects that can never meet.

use life::{Cell, Position, Rule, ScratchWorld};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::object::envelope::{BoxTree, clusters};
use crate::object::{CellList, CycleCache, Groups, Object, moved, pieces, sorted};

/// Cells further apart than this on any axis share no neighbour. All distances here are multiplied by the rule's reach.
pub const INTERACTION: i64 = 2;

/// Pieces that do not repeat alone are joined with those around them, at each of these distances in turn.
const JOINING_DISTANCES: [i64; 4] = [2, 3, 5, 9];

/// The longest common period over which objects of different periods are checked together.
const MAX_COMMON_PERIOD: i64 = 5000;

/// The shortest period with which the last populations repeat, and the number of cells that each period adds.
pub fn population_period(populations: &[u64], min_span: usize) -> Option<(usize, i64)> {
    let last = populations.len().checked_sub(1)?;
    let gain =
        |end: usize, period: usize| populations[end] as i64 - populations[end - period] as i64;
    (1..=last / 3).find_map(|period| {
        let span = (2 * period).max(min_span);
        let growth = gain(last, period);
        (span + period <= last
            && (last - span..last)
                .rev()
                .all(|end| gain(end, period) == growth))
        .then_some((period, growth))
    })
}

/// Splits cells into objects. Returns `None` unless every cell is in an object and the objects stay apart for ever.
pub fn split(cycles: &mut CycleCache, cells: &[Cell], max_period: usize) -> Option<Vec<Object>> {
    let reach = cycles.rule.reach();
    // The finest split is best for a census. Coarser splits are tried if the objects disturb each other.
    for distance in [1, INTERACTION, 4].map(|distance| distance * reach) {
        let objects = objects_at(cycles, cells, distance, max_period)?;
        let convoys = convoys(&objects);
        if convoys
            .iter()
            .all(|convoy| are_independent(cycles, convoy) == Some(true))
        {
            return never_meet(&convoys, INTERACTION * reach).then_some(objects);
        }
    }
    None
}

/// Groups objects by their velocity.
pub fn convoys(objects: &[Object]) -> Vec<Vec<&Object>> {
    let mut convoys: Vec<Vec<&Object>> = Vec::new();
    for object in objects {
        match convoys
            .iter_mut()
            .find(|convoy| convoy[0].velocity() == object.velocity())
        {
            Some(convoy) => convoy.push(object),
            None => convoys.push(vec![object]),
        }
    }
    convoys
}

/// Splits the first of `phases` into parts that never come near each other.
/// The whole moves by `shift` over all the phases.
pub fn independent_parts(rule: &Rule, phases: &[CellList], shift: Position) -> Vec<CellList> {
    let mut visited = FxHashSet::default();
    for (generation, phase) in phases.iter().enumerate() {
        let back = shift.map(|cells| -cells * generation as i64 / phases.len() as i64);
        visited.extend(moved(phase, back).map(|cell| Cell::alive(cell.position)));
    }
    let first: FxHashMap<Position, Cell> = (phases.iter().take(1).flatten())
        .map(|&cell| (cell.position, cell))
        .collect();
    let regions = pieces(&sorted(visited), INTERACTION * rule.reach());
    let part = |region: &CellList| -> CellList {
        let cells = region.iter().filter_map(|it| first.get(&it.position));
        cells.copied().collect()
    };
    let parts = regions.iter().map(part);
    parts.filter(|cells| !cells.is_empty()).collect()
}

fn objects_at(
    cycles: &mut CycleCache,
    cells: &[Cell],
    distance: i64,
    max_period: usize,
) -> Option<Vec<Object>> {
    let mut groups = Groups::new(cells, distance);
    let mut wider = JOINING_DISTANCES
        .map(|distance| distance * cycles.rule.reach())
        .into_iter()
        .filter(|&wider| wider > distance);
    loop {
        let mut objects = Vec::new();
        let mut is_loose = vec![false; cells.len()];
        groups.for_each(|piece, members| match cycles.object(piece, max_period) {
            Some(object) => objects.push(object),
            None => {
                for &index in members {
                    is_loose[index] = true;
                }
            }
        });
        if !is_loose.contains(&true) {
            return Some(objects);
        }
        while !groups.join_near(&is_loose, wider.next()?) {}
    }
}

/// Whether objects of one velocity, run together, do what each does alone.
fn are_independent(cycles: &mut CycleCache, convoy: &[&Object]) -> Option<bool> {
    if convoy.len() == 1 {
        return Some(true);
    }
    common_period(convoy.iter().map(|object| object.period()))?;
    let envelopes: Vec<_> = convoy.iter().map(|object| object.envelope()).collect();
    for cluster in clusters(&envelopes, INTERACTION * cycles.rule.reach()) {
        let objects = || cluster.iter().map(|&index| convoy[index]);
        let predicted = |generations| sorted(objects().flat_map(|it| it.cells_after(generations)));
        if !runs_as_predicted(&mut cycles.world, objects().map(Object::period), predicted)? {
            return Some(false);
        }
    }
    Some(true)
}

/// Whether the cells predicted for generation 0 follow the prediction for a common multiple of all `periods`.
pub fn runs_as_predicted(
    world: &mut ScratchWorld,
    periods: impl Iterator<Item = i64>,
    predicted: impl Fn(i64) -> CellList,
) -> Option<bool> {
    world.load(&predicted(0))?;
    for generation in 1..=common_period(periods)? {
        world.advance(1)?;
        if world.cells()? != predicted(generation) {
            return Some(false);
        }
    }
    Some(true)
}

fn common_period(mut periods: impl Iterator<Item = i64>) -> Option<i64> {
    periods.try_fold(1, |common, period| {
        let mut multiples = (common..=MAX_COMMON_PERIOD).step_by(common as usize);
        multiples.find(|multiple| multiple % period == 0)
    })
}

pub fn never_meet(convoys: &[Vec<&Object>], distance: i64) -> bool {
    let box_tree =
        |convoy: &Vec<&Object>| BoxTree::new(convoy.iter().map(|it| it.envelope()).collect());
    let box_trees: Vec<_> = convoys.iter().map(box_tree).collect();
    (0..convoys.len()).all(|first| {
        (0..first).all(|second| {
            let [ours, theirs] = [first, second].map(|convoy| convoys[convoy][0].velocity());
            let closing = std::array::from_fn(|axis| ours[axis] - theirs[axis]);
            !box_trees[first].will_meet(&box_trees[second], closing, distance)
        })
    })
}
