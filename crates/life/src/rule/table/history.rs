//! Golly's History rules as seven-state tables, for patterns that use their boundary cells.

use super::tree::DecisionTree;
use super::{SquareStates, Table, TableError};
use crate::Dimensions;
use crate::rule::{NonTotalistic, square_of};

/// The state of a boundary cell, which kills any live neighbour.
const BOUNDARY: u8 = 6;

const LEGEND: &str = "\
@COLORS
1 255 200 60
2 40 60 130
3 255 245 210
4 200 70 60
5 250 140 40
6 120 120 130
@NAMES
0 empty
1 alive
2 once alive
3 marked and alive
4 marked
5 alive from the start
6 boundary
";

impl Table {
    pub fn history(name: &str, rule: &NonTotalistic) -> Result<&'static Self, TableError> {
        let class = |state| if state == BOUNDARY { state } else { state % 2 };
        let tree = DecisionTree::text_of(BOUNDARY + 1, class, |around| next(rule, around));
        Self::read(&format!("@RULE {name}\n{tree}{LEGEND}"))
    }
}

fn next(rule: &NonTotalistic, around: &SquareStates) -> u8 {
    let state_at = |[x, y, _]: [i64; 3]| around[(4 + 3 * y + x) as usize];
    let mut neighbours = rule.neighbourhood().offsets(Dimensions::Two);
    let is_walled = neighbours.any(|offset| state_at(offset.steps()) == BOUNDARY);
    let lives = rule.lives(square_of(|offset| state_at(offset) % 2 == 1));
    match around[4] {
        1 if is_walled || !lives => 2,
        3 | 5 if is_walled || !lives => 4,
        0 | 2 if lives => 1,
        4 if lives => 3,
        same => same,
    }
}
