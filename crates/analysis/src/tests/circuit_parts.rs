//! Each kind of crossing, in every state that gaps in its streams can bring about.

use std::collections::BTreeSet;

use life::{Cell, Limits, Position, ScratchWorld};

use crate::construct::lattice::Heading;
use crate::construct::parts::{self, Guns, MAX_VANISHING_LAG, PERIOD, TAP_GUN_DISTANCE, TAP_LAG};
use crate::object::{CellList, sorted};

const HEADINGS: [Heading; 2] = [Heading::FORWARD, Heading { axis: 2, sign: 1 }];

/// The sites from a gun to the crossing, for a stream that has an input's eater between them.
const SWITCHED: i64 = 3;

/// Two streams that cross at the origin, and end in eaters three sites on.
struct Crossing {
    lag: i64,
    gun_distances: [i64; 2],
    world: ScratchWorld,
}

impl Crossing {
    fn input_eater(&self, stream: usize) -> Vec<Position> {
        let heading = HEADINGS[stream];
        let cells = parts::input_eater(heading.step([0; 3], 1 - SWITCHED), heading);
        let is_switched = self.gun_distances[stream] == SWITCHED;
        cells.into_iter().filter(|_| is_switched).collect()
    }

    fn start(&self, has_catalysts: bool) -> CellList {
        let guns = Guns::new();
        let catalysts = parts::catalysts([0; 3], HEADINGS, self.lag);
        let mut cells: Vec<_> = catalysts.filter(|_| has_catalysts).collect();
        for (stream, heading) in HEADINGS.into_iter().enumerate() {
            let gun = heading.step([0; 3], -self.gun_distances[stream]);
            cells.extend(guns.at(gun, heading, stream as i64 * self.lag));
            cells.extend(parts::eater(heading.step([0; 3], 3), heading));
        }
        sorted(cells.into_iter().map(Cell::alive))
    }

    /// The cells a period later, if each switched stream is turned on or off at its own phase.
    fn after(&mut self, cells: &[Cell], inputs: [bool; 2]) -> CellList {
        let mut cells = cells.to_vec();
        for (stream, generations) in [self.lag, PERIOD - self.lag].into_iter().enumerate() {
            let eater = self.input_eater(stream);
            cells.retain(|cell| !eater.contains(&cell.position));
            cells.extend(
                eater
                    .into_iter()
                    .filter(|_| !inputs[stream])
                    .map(Cell::alive),
            );
            self.world.load(&cells).unwrap();
            self.world.advance(generations as u64).unwrap();
            cells = self.world.cells().unwrap();
        }
        cells
    }

    /// Whether the crossing, from any state that it can reach, settles in time with the right ships leaving it.
    fn always_recovers(&mut self, has_catalysts: bool) -> bool {
        let all_inputs = [[false, false], [false, true], [true, false], [true, true]];
        let can_set =
            |inputs: &[bool; 2]| (0..2).all(|it| inputs[it] || self.gun_distances[it] == SWITCHED);
        let all_inputs: Vec<_> = all_inputs.into_iter().filter(can_set).collect();
        let mut seen = BTreeSet::new();
        let mut due = vec![self.start(has_catalysts)];
        while let Some(cells) = due.pop() {
            for &inputs @ [a, b] in &all_inputs {
                let next = self.after(&cells, inputs);
                if !seen.insert(next.clone()) {
                    continue;
                }
                due.push(next.clone());
                let settled = (0..8).fold(next, |cells, _| self.after(&cells, inputs));
                let leaving = HEADINGS.map(|heading| {
                    let lane = parts::lane_box(heading.step([0; 3], 2), heading);
                    settled.iter().any(|cell| lane.contains(cell.position))
                });
                let expected = [a && (!b || self.lag == TAP_LAG), b && !a];
                if leaving != expected
                    || self.after(&settled, inputs) != settled
                    || seen.len() > 5000
                {
                    return false;
                }
            }
        }
        true
    }
}

fn crossing(lag: i64, gun_distances: [i64; 2]) -> Crossing {
    Crossing {
        lag,
        gun_distances,
        world: ScratchWorld::new(parts::rule(), Limits::default()),
    }
}

#[test]
fn streams_vanish_together_whatever_their_gaps() {
    for lag in 0..=MAX_VANISHING_LAG {
        for guns in [[SWITCHED; 2], [SWITCHED, 1], [1, SWITCHED]] {
            assert!(
                crossing(lag, guns).always_recovers(true),
                "lag {lag}, guns at {guns:?}"
            );
        }
    }
}

#[test]
fn a_tap_copies_a_stream_whatever_its_gaps() {
    assert!(crossing(TAP_LAG, [SWITCHED, TAP_GUN_DISTANCE]).always_recovers(true));
}

#[test]
fn crossings_fail_without_their_catalysts() {
    assert!(!crossing(0, [SWITCHED; 2]).always_recovers(false));
    assert!(!crossing(2, [SWITCHED; 2]).always_recovers(false));
    assert!(!crossing(TAP_LAG, [SWITCHED, TAP_GUN_DISTANCE]).always_recovers(false));
}
