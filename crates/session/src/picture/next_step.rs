//! What the next generation will do to the cells in view.

use borsh::{BorshDeserialize, BorshSerialize};
use life::{ALIVE, Crop, Dimensions, Position, Rule, SIDE, Universe, add};
use rustc_hash::FxHashMap;
use scene::Cut;

use super::Framing;

/// A 3D world whose chunks hold more cells gets no preview, since a tree would have to be expanded.
const MAX_CAPACITY_3D: u64 = 1 << 27;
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
        Dimensions::Three if universe.cells().capacity() <= MAX_CAPACITY_3D => {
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
                fate(rule, before[x], after[x])?,
            ))
        })
    };
    let is_wanted = |fate| fate != CellFate::Survival || cells <= MAX_CELLS_WITH_SURVIVORS;
    let all = rows.into_iter().flat_map(in_row);
    let marks = Vec::from_iter(all.filter(|mark| is_wanted(mark.1)).take(MAX_MARKS + 1));
    (marks.len() <= MAX_MARKS).then_some(marks)
}

fn fate(rule: &Rule, before: u8, after: u8) -> Option<CellFate> {
    let lives = |state| state == ALIVE || (state != 0 && !rule.states_fade());
    match (lives(before), lives(after)) {
        (false, false) => None,
        (false, true) => Some(CellFate::Birth),
        (true, false) => Some(CellFate::Death),
        (true, true) if before == after => Some(CellFate::Survival),
        (true, true) => Some(CellFate::Change),
    }
}
