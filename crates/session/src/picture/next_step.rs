//! What the next generation will do to the cells in view.

use borsh::{BorshDeserialize, BorshSerialize};
use life::{ALIVE, Crop, Dimensions, Position, Rule, SIDE, Universe, add};
use rustc_hash::FxHashMap;
use scene::Cut;

use super::Framing;

/// A 3D world whose chunks hold more cells gets no preview, since a tree would have to be expanded.
const MAX_SOLID_CAPACITY: u64 = 1 << 27;
const MAX_CELLS_IN_VIEW: u64 = 1_000_000;
const MAX_MARKS: usize = 100_000;

/// Survivors are listed only to show their neighbour counts, which nobody can read among more cells than this.
const MAX_CELLS_WITH_SURVIVORS: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum CellFate {
    Birth,
    Death,
    /// The cell changes to another live state, under a cyclic rule or a table.
    Change,
    Survival,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum NextStep {
    Marks(Vec<(Position, CellFate)>),
    TooMany,
}

impl NextStep {
    pub fn of(universe: &Universe, framing: &Framing) -> Self {
        marks(universe, framing).map_or(Self::TooMany, Self::Marks)
    }
}

fn marks(universe: &Universe, framing: &Framing) -> Option<Vec<(Position, CellFate)>> {
    let rule = universe.rule();
    let region = match rule.dimensions() {
        Dimensions::Two if framing.window.zoom_out == 0 => framing.window.cells(),
        Dimensions::Three if universe.cells().capacity() <= MAX_SOLID_CAPACITY => {
            Cut::region(framing.cut)
        }
        _ => return None,
    };
    let before = universe.cells().planes(Crop::to(region)).ok()?;
    let cells = before.population().total();
    if cells > MAX_CELLS_IN_VIEW {
        return None;
    }
    let mut next = universe.clone();
    next.step().ok()?;
    let after = next.cells().planes(Crop::to(region)).ok()?;
    if after.population().total() > MAX_CELLS_IN_VIEW {
        return None;
    }

    let mut rows = FxHashMap::default();
    for (moment, planes) in [before, after].iter().enumerate() {
        for (start, states) in planes.rows() {
            rows.entry(start).or_insert([[0; SIDE]; 2])[moment] = states;
        }
    }
    let in_row = |(start, [before, after]): (Position, [[u8; SIDE]; 2])| {
        (0..SIDE).filter_map(move |x| {
            Some((
                add(start, [x as i64, 0, 0]),
                coming(rule, before[x], after[x])?,
            ))
        })
    };
    let is_wanted = |coming| coming != CellFate::Survival || cells <= MAX_CELLS_WITH_SURVIVORS;
    let all = rows.into_iter().flat_map(in_row);
    let marks = Vec::from_iter(all.filter(|mark| is_wanted(mark.1)).take(MAX_MARKS + 1));
    (marks.len() <= MAX_MARKS).then_some(marks)
}

fn coming(rule: &Rule, before: u8, after: u8) -> Option<CellFate> {
    let lives = |state| state == ALIVE || (state != 0 && !rule.states_fade());
    match (lives(before), lives(after)) {
        (false, false) => None,
        (false, true) => Some(CellFate::Birth),
        (true, false) => Some(CellFate::Death),
        (true, true) if before == after => Some(CellFate::Survival),
        (true, true) => Some(CellFate::Change),
    }
}

#[cfg(test)]
mod tests {
    use life::Axis;
    use life::testing::soup_world;

    use super::*;
    use crate::picture::RasterWindow;

    fn framing(zoom_out: u32) -> Framing {
        let window = RasterWindow {
            first_cell: [-64, -64],
            texels: [128, 128],
            zoom_out,
        };
        Framing {
            window,
            ..Framing::default()
        }
    }

    fn listed(universe: &Universe, framing: &Framing) -> Vec<(Position, CellFate)> {
        let mut marks = marks(universe, framing).unwrap();
        marks.sort_by_key(|&([x, y, z], _)| [z, y, x]);
        marks
    }

    #[test]
    fn every_birth_and_death_is_marked_across_wrapping_edges_and_no_fading_cell_is() {
        for (rule, sides) in [("B3/S23", [70, 70, 1]), ("4-7/6-8/5", [70, 9, 9])] {
            let mut universe = soup_world(rule, sides, 70, 0.3);
            universe.step().unwrap();
            let rule = *universe.rule();
            let expected = universe.topology().bounds().positions().filter_map(|cell| {
                let is_alive = |offset| {
                    let neighbour = universe.topology().wrap(add(cell, offset)).unwrap();
                    universe.state(neighbour) == ALIVE
                };
                let count = rule
                    .neighbours(false)
                    .into_iter()
                    .filter(|&at| is_alive(at))
                    .count() as u8;
                match universe.state(cell) {
                    0 if rule.is_born(count) => Some((cell, CellFate::Birth)),
                    ALIVE if rule.survives(count) => Some((cell, CellFate::Survival)),
                    ALIVE => Some((cell, CellFate::Death)),
                    _ => None,
                }
            });
            let mut expected = Vec::from_iter(expected);
            expected.sort_by_key(|&([x, y, z], _)| [z, y, x]);
            assert!(expected.len() > 1000);
            assert_eq!(listed(&universe, &framing(0)), expected);
        }
    }

    #[test]
    fn a_slice_has_only_its_own_marks() {
        let universe = soup_world("4/4/5", [20; 3], 12, 0.2);
        let cut = Some(Cut {
            axis: Axis::Y,
            at: 2,
            is_slice: true,
        });
        let mut expected = listed(&universe, &framing(0));
        expected.retain(|(cell, _)| cell[Axis::Y] == 2);
        assert!(expected.len() > 10);
        assert_eq!(listed(&universe, &Framing { cut, ..framing(0) }), expected);
    }

    #[test]
    fn too_many_marks_or_too_small_ones_are_not_listed() {
        assert_eq!(
            marks(&soup_world("B3/S23", [70, 70, 1], 70, 0.3), &framing(1)),
            None
        );
        assert_eq!(
            marks(&soup_world("4/4/5", [80; 3], 80, 0.3), &framing(0)),
            None
        );
    }
}
