//! Builds circuits of guns, spaceships and eaters from Boolean formulas, under the Little gun's rule.
//!
//! A stream of ships is 1, and an empty lane is 0. `formula` reads the formulas into a `netlist` of gates. `placer`
//! adds those to a `layout` on the `lattice` one by one, with routes from the `router`, and `parts` has the cells.

mod estimate;
mod formula;
pub(crate) mod lattice;
mod layout;
mod netlist;
pub(crate) mod parts;
mod placer;
mod router;
mod space;
mod timing;

use life::{Cell, Position, Rule};
use scene::{Input, Output, Ports};

use layout::Layout;
use parts::{Guns, PERIOD};

/// The most binary operators in a circuit's formulas, and the most formulas.
pub const MAX_GATES: usize = 500;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CircuitError {
    #[error("there is no formula; write one such as \"sum = a ^ b\"")]
    NoFormula,
    #[error(
        "expected {expected} {place}, but found {found}. Formulas use !, &, ^ and |, as in \"sum = a ^ b; carry = a & b\""
    )]
    Syntax {
        expected: &'static str,
        place: String,
        found: String,
    },
    #[error("two formulas are named {0:?}")]
    DefinedTwice(String),
    #[error(
        "{0:?} is used before its formula ends; a formula may use only inputs and earlier formulas"
    )]
    UsedTooEarly(String),
    #[error("a circuit may have at most {MAX_GATES} gates, where each &, ^ and | is one")]
    TooManyGates,
    #[error("a circuit may have at most {MAX_GATES} formulas")]
    TooManyFormulas,
    #[error("brackets may be at most {} deep", 2 * MAX_GATES)]
    TooDeep,
    #[error("no room was found for one of the circuit's streams")]
    NoRoom,
}

pub struct Circuit {
    pub ports: Ports,
    /// Every cell but the inputs' eaters.
    machine: Vec<Position>,
}

impl Circuit {
    pub fn new(formulas: &str) -> Result<Self, CircuitError> {
        let mut netlist = formula::parse(formulas)?;
        let layout = placer::lay_out(&mut netlist).ok_or(CircuitError::NoRoom)?;
        let input = |((name, _), stream): ((String, _), &layout::Stream)| Input {
            name,
            eater: parts::input_eater(stream.heading.step(stream.gun, 1), stream.heading).to_vec(),
        };
        let output = |((name, _), &(_, stream)): ((String, _), &(usize, usize))| Output {
            name,
            bounds: parts::lane_box(layout.streams[stream].last, layout.streams[stream].heading),
        };
        let ports = Ports {
            period: PERIOD as u64,
            settling_time: timing::settling_time(&layout),
            inputs: (netlist.inputs.into_iter().zip(&layout.streams).map(input)).collect(),
            outputs: (netlist.outputs.into_iter().zip(&layout.outputs).map(output)).collect(),
            lanes: (layout
                .streams
                .iter()
                .map(|it| [it.gun, it.eater()].map(parts::cell_of)))
            .collect(),
        };
        Ok(Self {
            ports,
            machine: cells_of(&layout),
        })
    }

    pub fn rule() -> Rule {
        parts::rule()
    }

    /// The cells at generation 0. `is_on` gives the value of each input, by its name.
    pub fn cells(&self, is_on: impl Fn(&str) -> bool) -> impl Iterator<Item = Cell> {
        let off = (self.ports.inputs.iter()).filter(move |input| !is_on(&input.name));
        let eaters = off.flat_map(|input| &input.eater);
        self.machine.iter().chain(eaters).copied().map(Cell::alive)
    }
}

fn cells_of(layout: &Layout) -> Vec<Position> {
    let guns = Guns::new();
    let mut cells = Vec::new();
    for stream in &layout.streams {
        cells.extend(guns.at(stream.gun, stream.heading, stream.phase));
        cells.extend(parts::eater(stream.eater(), stream.heading));
    }
    for crossing in &layout.crossings {
        let headings = crossing
            .streams
            .map(|stream| layout.streams[stream].heading);
        cells.extend(parts::catalysts(crossing.node, headings, crossing.lag));
    }
    cells
}
