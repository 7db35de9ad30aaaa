//! The naive step and the naive list of visible cells, which tests compare against. They share no logic
//! with the engines.

use std::collections::HashMap;

use crate::{
    Bounds, Cell, Dimensions, Edges, Family, Neighbourhood, Pattern, Position, Rule, Topology, add,
    square_of,
};

fn is_neighbour(rule: &Rule, [x, y, z]: Position) -> bool {
    let steps = x.abs() + y.abs() + z.abs();
    let flat = rule.dimensions() == Dimensions::Two;
    if steps == 0 || (flat && z != 0) {
        return false;
    }
    match rule.neighbourhood() {
        Neighbourhood::Moore => true,
        Neighbourhood::Faces => steps == 1,
        Neighbourhood::Edges => steps == 2,
        Neighbourhood::Corners => steps == 3,
        // With y down, north-east is (1, -1).
        Neighbourhood::Hexagonal if flat => x != -y,
        Neighbourhood::Hexagonal => steps == 1 || x + y + z == 0,
    }
}

fn box_of(min: Position, max: Position) -> impl Iterator<Item = Position> {
    (min[2]..=max[2]).flat_map(move |z| {
        (min[1]..=max[1]).flat_map(move |y| (min[0]..=max[0]).map(move |x| [x, y, z]))
    })
}

fn wrapped(topology: Topology, mut position: Position) -> Option<Position> {
    for (coordinate, side) in position.iter_mut().zip(topology.sides().map(i64::from)) {
        let from_corner = *coordinate + side / 2;
        if side != 0 && !(0..side).contains(&from_corner) {
            if topology.edges() == Edges::Dead {
                return None;
            }
            *coordinate = from_corner.rem_euclid(side) - side / 2;
        }
    }
    Some(position)
}

pub fn step(rule: &Rule, topology: Topology, pattern: &Pattern) -> Pattern {
    match rule.family() {
        Family::Totalistic(_) if topology.twist().is_none() => {
            step_by_counts(rule, topology, pattern)
        }
        _ => step_cell_by_cell(rule, topology, pattern),
    }
}

fn step_cell_by_cell(rule: &Rule, topology: Topology, pattern: &Pattern) -> Pattern {
    let states: rustc_hash::FxHashMap<_, _> = pattern
        .cells()
        .map(|cell| (cell.position, cell.state))
        .collect();
    let mut places = topology.bounds();
    let cells = pattern.bounds().unwrap_or(Bounds::of_cell([0; 3]));
    for axis in (0..3).filter(|&axis| topology.sides()[axis] == 0) {
        places.min[axis] = cells.min[axis] - rule.reach();
        places.max[axis] = cells.max[axis] + rule.reach();
    }
    let weights = [false, true].map(|is_flipped| match rule.family() {
        Family::Range(rule) => rule.neighbours(is_flipped).collect(),
        _ => Vec::from_iter(
            rule.neighbours(is_flipped)
                .into_iter()
                .map(|offset| (offset, 1)),
        ),
    });
    let next = box_of(places.min, places.max).map(|position| {
        let state_at = |offset| {
            let place = match topology.twist() {
                Some(_) => topology.wrap(add(position, offset)),
                None => wrapped(topology, add(position, offset)),
            };
            place
                .and_then(|place| states.get(&place).copied())
                .unwrap_or(0)
        };
        let weights = &weights[usize::from(topology.is_flipped(position))];
        let state = next_state(rule, weights, state_at);
        Cell { position, state }
    });
    Pattern::from_cells(next).unwrap()
}

fn next_state(rule: &Rule, weights: &[(Position, i32)], state_at: impl Fn(Position) -> u8) -> u8 {
    let state = state_at([0; 3]);
    let successor = ((u16::from(state) + 1) % rule.states()) as u8;
    let sum = |worth: &dyn Fn(u8) -> i32| -> i32 {
        weights
            .iter()
            .map(|&(offset, weight)| weight * worth(state_at(offset)))
            .sum()
    };
    let lives = match rule.family() {
        Family::Totalistic(rule) => rule.lives(state == 1, sum(&|state| (state == 1).into()) as u8),
        Family::NonTotalistic(rule) => rule.lives(square_of(|offset| state_at(offset) == 1)),
        Family::Range(rule) => rule.lives(state == 1, sum(&|state| rule.state_weight(state))),
        Family::Cyclic(rule)
            if sum(&|state| (state == successor).into()) >= rule.threshold.into() =>
        {
            return successor;
        }
        Family::Cyclic(_) => return state,
        Family::Table(table) => {
            let around: Vec<_> = box_of([-1, -1, 0], [1, 1, 0]).map(state_at).collect();
            return table.next(&around.try_into().unwrap());
        }
    };
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => successor,
    }
}

fn step_by_counts(rule: &Rule, topology: Topology, pattern: &Pattern) -> Pattern {
    let offsets: Vec<_> = box_of([-1; 3], [1; 3])
        .filter(|&offset| is_neighbour(rule, offset))
        .collect();
    let mut places = rustc_hash::FxHashMap::<Position, (u8, u8)>::default();
    if rule.is_born(0) {
        let all = topology.bounds();
        places.extend(box_of(all.min, all.max).map(|position| (position, (0, 0))));
    }
    for cell in pattern.cells() {
        places.entry(cell.position).or_default().0 = cell.state;
        for &offset in offsets.iter().filter(|_| cell.state == 1) {
            if let Some(neighbour) = wrapped(topology, add(cell.position, offset)) {
                places.entry(neighbour).or_default().1 += 1;
            }
        }
    }
    let next = places.into_iter().map(|(position, (state, count))| {
        let state = match state {
            0 => u8::from(rule.is_born(count)),
            1 if rule.survives(count) => 1,
            _ => ((u16::from(state) + 1) % rule.states()) as u8,
        };
        Cell { position, state }
    });
    Pattern::from_cells(next).unwrap()
}

/// The cells with an exposed face, each with the mask of the filled cells around it.
pub fn visible_cells(pattern: &Pattern) -> Vec<(Cell, u32)> {
    let filled: HashMap<_, _> = pattern
        .cells()
        .map(|cell| (cell.position, cell.state))
        .collect();
    let faces = [
        [1, 0, 0],
        [-1, 0, 0],
        [0, 1, 0],
        [0, -1, 0],
        [0, 0, 1],
        [0, 0, -1],
    ];
    let is_filled = |cell: &Cell, offset| filled.contains_key(&add(cell.position, offset));
    let exposed = pattern
        .cells()
        .filter(|cell| !faces.iter().all(|&face| is_filled(cell, face)));
    let with_mask = exposed.map(|cell| {
        let around = box_of([-1; 3], [1; 3]).enumerate();
        (
            cell,
            around
                .map(|(bit, offset)| u32::from(is_filled(&cell, offset)) << bit)
                .sum(),
        )
    });
    with_mask.collect()
}
