//! The cells of a circuit's parts under the Little gun's rule: guns, eaters, and the still lifes beside a crossing.
//!
//! Each part is given for a stream that flies along +x, in a lane whose centre is at y = z = -0.5. A crossing's later
//! stream flies along +z. The tests in `tests/circuit_parts.rs` try every crossing with every pattern of gaps.

use life::{Bounds, Cell, Limits, Position, Rule, ScratchWorld};

use super::lattice::{Heading, Site};

/// The generations between one ship of a stream and the next.
pub const PERIOD: i64 = 22;

/// The cells from one site to the next, which is how far a ship flies in a period.
const PITCH: i64 = 11;

/// Two streams vanish together if one lags the other by at most this many generations.
pub const MAX_VANISHING_LAG: i64 = 2;

/// A stream that lags another by this many generations is destroyed by it, and the other flies on. The later stream
/// must have no gaps.
pub const TAP_LAG: i64 = 19;

/// The sites from a tap's gun to its crossing. The sparks of a tap would reach a gun at the next site.
pub const TAP_GUN_DISTANCE: i64 = 2;

/// The cells by which a gun between two nodes stands back from its site, to be clear of the crossing ahead.
const GUN_SETBACK: i64 = 3;

#[rustfmt::skip]
const GUN: [Position; 16] = [
    [-2, -2, -3], [-2, 2, -2], [-2, -3, 1], [-2, 1, 2],
    [1, -2, -2], [1, 1, -2], [1, -2, 1], [1, 1, 1],
    [2, -1, -2], [2, 0, -2], [2, -2, -1], [2, 1, -1], [2, -2, 0], [2, 1, 0], [2, -1, 1], [2, 0, 1],
];

/// An eater keeps all three of its cells while it eats.
const EATER: [Position; 3] = [[0, 1, 1], [0, 2, 2], [1, 2, 2]];

/// How far past its site an input's eater stands. There it is clear of a stream of phase 0 at the start of each
/// period, so that it can be added or removed.
const INPUT_EATER_OFFSET: i64 = 6;

pub fn rule() -> Rule {
    "0,2-3,9,11/5,10/2".parse().expect("the rule is valid")
}

/// The still life above a crossing that clears its debris. Its mirror image stands below.
fn upper_catalyst(lag: i64) -> &'static [Position] {
    match lag {
        0 => &[[-6, 2, -5], [-5, 2, -5], [-5, 3, -5]],
        2 => &[[-6, 2, -6], [-5, 2, -5], [-5, 3, -5]],
        TAP_LAG => &[[-6, 4, -1], [-6, 4, 0], [-6, 5, -1]],
        _ => &[],
    }
}

/// Moves a part's cell to `site`, and turns it so that x points along `along` and z along `across`.
fn place([x, y, z]: Position, site: Site, along: Heading, across: Heading) -> Position {
    let mut position = cell_of(site);
    for (heading, coordinate) in [(along, x), (across, z)] {
        position[heading.axis] += if heading.sign > 0 {
            coordinate
        } else {
            -1 - coordinate
        };
    }
    position[3 - along.axis - across.axis] += y;
    position
}

fn place_in_lane(cell: Position, site: Site, heading: Heading) -> Position {
    place(cell, site, heading, heading.turns()[0])
}

/// The gun in each generation of its first period.
pub struct Guns(Vec<Vec<Cell>>);

impl Guns {
    pub fn new() -> Self {
        let mut world = ScratchWorld::new(rule(), Limits::default());
        let phases = world.load(&GUN.map(Cell::alive)).and_then(|()| {
            let next = |_| world.cells().filter(|_| world.advance(1).is_some());
            (0..PERIOD).map(next).collect()
        });
        Self(phases.expect("one gun is within the limits"))
    }

    /// A gun whose ships lag those of a gun of phase 0 by `phase` generations.
    pub fn at(&self, site: Site, heading: Heading, phase: i64) -> impl Iterator<Item = Position> {
        let is_between_nodes = site[heading.axis] % 2 != 0;
        let setback = if is_between_nodes { GUN_SETBACK } else { 0 };
        let generation = (setback * PERIOD / PITCH - phase).rem_euclid(PERIOD);
        let cells = self.0[generation as usize].iter();
        cells.map(move |cell| heading.step(place_in_lane(cell.position, site, heading), -setback))
    }
}

pub fn eater(site: Site, heading: Heading) -> [Position; 3] {
    EATER.map(|cell| place_in_lane(cell, site, heading))
}

pub fn input_eater(site: Site, heading: Heading) -> [Position; 3] {
    eater(site, heading).map(|cell| heading.step(cell, INPUT_EATER_OFFSET))
}

/// The still lifes of a crossing at which the stream along `later` lags the one along `earlier`.
pub fn catalysts(
    node: Site,
    [earlier, later]: [Heading; 2],
    lag: i64,
) -> impl Iterator<Item = Position> {
    let cells = upper_catalyst(lag).iter();
    let both = cells.flat_map(|&[x, y, z]| [[x, y, z], [x, -1 - y, z]]);
    both.map(move |cell| place(cell, node, earlier, later))
}

/// A cell that touches the middle of a site with its lowest corner.
pub fn cell_of(site: Site) -> Position {
    site.map(|coordinate| coordinate * PITCH)
}

/// The part of a lane around a site. It is as long as a stream's ships are apart, so an unbroken stream always has
/// cells in it.
pub fn lane_box(site: Site, heading: Heading) -> Bounds {
    let [first, last] = [[-5, -3, -3], [PITCH - 6, 2, 2]];
    let corner = |cell| Bounds::of_cell(place_in_lane(cell, site, heading));
    corner(first).union(corner(last))
}
