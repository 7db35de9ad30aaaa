//! An object's code, such as `xq4_153`: the apgcode, extended to 3D by layers between hyphens.

use std::collections::BTreeMap;

use life::{Cell, Dimensions, Position, Rule};

use crate::object::{CellList, sorted};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Each digit of a code encodes a column of this many cells.
const STRIP_ROWS: i64 = 5;

const NEXT_STRIP: char = 'z';
const NEXT_LAYER: char = '-';
const NEXT_PLANE: char = '_';

/// Ten bit planes are enough for the highest state of any rule.
const MAX_PLANES: usize = 10;

pub const MAX_LENGTH: usize = 1_000_000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("a code starts with xs, xp or xq, a number and _, as in xq4_153")]
    NoPrefix,
    #[error("{0:?} has no meaning in a code")]
    Stray(char),
    #[error("a y in a code must be followed by a digit or a letter")]
    UnfinishedGap,
    #[error("a code has at most {MAX_LENGTH} characters and {MAX_PLANES} parts after its prefix")]
    TooLong,
    #[error("the code has no cells")]
    Empty,
    #[error("the code has cells in a state that {0} lacks")]
    NoSuchState(Rule),
}

pub fn prefix(period: usize, shift: Position, cells: usize) -> String {
    match (period, shift) {
        (1, [0, 0, 0]) => format!("xs{cells}"),
        (_, [0, 0, 0]) => format!("xp{period}"),
        _ => format!("xq{period}"),
    }
}

/// The number that a code stores for a state, one bit in each plane. In 2D fading states count down, as in apgcodes.
fn number_of_state(rule: &Rule, state: u8) -> u16 {
    let is_countdown = state > 1 && rule.states_fade() && rule.dimensions() == Dimensions::Two;
    if is_countdown {
        4 * (rule.states() - u16::from(state)) - 2
    } else {
        state.into()
    }
}

/// Spells the part of a code after its prefix. `cells` may be in any order, and must have no negative coordinate.
pub fn spell(rule: &Rule, cells: &[Cell]) -> String {
    let number = |cell: &Cell| number_of_state(rule, cell.state);
    let all_bits = cells.iter().fold(0, |bits, cell| bits | number(cell));
    let mut text = String::new();
    for plane in 0..u16::BITS - all_bits.leading_zeros() {
        text.push(NEXT_PLANE);
        let in_plane = cells.iter().filter(|cell| number(cell) >> plane & 1 == 1);
        spell_plane(&mut text, in_plane.map(|cell| cell.position));
    }
    text
}

fn spell_plane(text: &mut String, positions: impl Iterator<Item = Position>) {
    let cell = |[x, y, z]: Position| ((z, y / STRIP_ROWS, x), 1 << (y % STRIP_ROWS));
    let mut columns: Vec<(_, usize)> = positions.map(cell).collect();
    columns.sort_unstable_by_key(|&(place, _)| place);
    columns.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        if is_same {
            earlier.1 |= later.1;
        }
        is_same
    });
    if columns.is_empty() {
        text.push('0');
    }
    let mut next = [0; 3];
    for ((layer, strip, x), column) in columns {
        while next[0] < layer {
            text.push(NEXT_LAYER);
            next = [next[0] + 1, 0, 0];
        }
        while next[1] < strip {
            text.push(NEXT_STRIP);
            next = [layer, next[1] + 1, 0];
        }
        spell_gap(text, (x - next[2]) as usize);
        text.push(DIGITS[column].into());
        next[2] = x + 1;
    }
}

fn spell_gap(text: &mut String, mut columns: usize) {
    while columns > 39 {
        text.push_str("yz");
        columns -= 39;
    }
    match columns {
        0..4 => text.push_str(["", "0", "w", "x"][columns]),
        _ => text.extend(['y', DIGITS[columns - 4].into()]),
    }
}

/// A parsed code. A rule is still needed to turn its numbers into states.
pub struct Code {
    numbers: BTreeMap<Position, u16>,
}

impl Code {
    /// Whether `text` starts with a code's prefix, such as `xq4_`.
    pub fn has_prefix(text: &str) -> bool {
        after_prefix(text).is_some()
    }

    pub fn parse(text: &str) -> Result<Self, CodeError> {
        let planes = after_prefix(text).ok_or(CodeError::NoPrefix)?;
        if text.len() > MAX_LENGTH || planes.split(NEXT_PLANE).count() > MAX_PLANES {
            return Err(CodeError::TooLong);
        }
        let mut numbers = BTreeMap::<Position, u16>::new();
        for (bit, plane) in planes.split(NEXT_PLANE).enumerate() {
            for position in read_plane(plane)? {
                *numbers.entry(position).or_default() |= 1 << bit;
            }
        }
        if numbers.is_empty() {
            return Err(CodeError::Empty);
        }
        Ok(Self { numbers })
    }

    pub fn has_layers(&self) -> bool {
        self.numbers.keys().any(|&[_, _, z]| z > 0)
    }

    pub fn cells(&self, rule: &Rule) -> Result<CellList, CodeError> {
        let cell = |(&position, &number): (&Position, &u16)| {
            let mut states = 1..=(rule.states() - 1) as u8;
            let state = states.find(|&state| number_of_state(rule, state) == number);
            let state = state.ok_or(CodeError::NoSuchState(*rule))?;
            Ok(Cell { position, state })
        };
        let cells: Result<CellList, _> = self.numbers.iter().map(cell).collect();
        cells.map(sorted)
    }
}

fn after_prefix(text: &str) -> Option<&str> {
    let (prefix, planes) = text.split_once(NEXT_PLANE)?;
    let (kind, number) = prefix.split_at_checked(2)?;
    let is_kind = ["xs", "xp", "xq"].contains(&kind.to_ascii_lowercase().as_str());
    (is_kind && number.parse::<u64>().is_ok()).then_some(planes)
}

fn read_plane(text: &str) -> Result<Vec<Position>, CodeError> {
    let mut positions = Vec::new();
    let [mut x, mut top, mut z] = [0; 3];
    let mut marks = text.chars().map(|mark| mark.to_ascii_lowercase());
    while let Some(mark) = marks.next() {
        match mark {
            'w' => x += 2,
            'x' => x += 3,
            'y' => {
                let more = marks.next().and_then(|digit| digit.to_digit(36));
                x += 4 + i64::from(more.ok_or(CodeError::UnfinishedGap)?);
            }
            NEXT_STRIP => [x, top] = [0, top + STRIP_ROWS],
            NEXT_LAYER => [x, top, z] = [0, 0, z + 1],
            _ => {
                let column = mark.to_digit(32).ok_or(CodeError::Stray(mark))?;
                let rows = (0..STRIP_ROWS).filter(|row| column >> row & 1 == 1);
                positions.extend(rows.map(|row| [x, top + row, z]));
                x += 1;
            }
        }
    }
    Ok(positions)
}
