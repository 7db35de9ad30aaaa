//! The automaton: rules, cells and stepping. No I/O, no clock and no Bevy.

mod axis;
mod cell;
mod cells;
mod dimensions;
mod disjoint_sets;
mod engine;
mod error;
mod instruction_set;
mod limits;
mod offset;
mod pattern;
#[cfg(test)]
pub(crate) mod reference;
mod rule;
mod soup;
mod symmetry;
mod topology;
mod universe;
mod work;

pub use cell::{Bounds, Cell, Population, Position};
pub use cells::VisibleCell;
pub use dimensions::Dimensions;
pub use error::UniverseError;
pub use instruction_set::InstructionSet;
pub use limits::Limits;
pub use pattern::{Pattern, PatternError};
pub use rule::{Neighbourhood, Rule, RuleError};
pub use soup::{Soup, SoupExtent};
pub use topology::{Edges, Topology};
pub use universe::Universe;

pub(crate) use axis::Axis;
pub(crate) use cell::{ALIVE, MAX_COORDINATE, add, subtract};
pub(crate) use cells::{BitPlanes, Cells, ChunkKey, ChunkView, Crop, SIDE, Sheet, set_bits};
pub(crate) use disjoint_sets::DisjointSets;
pub(crate) use offset::Offset;
pub(crate) use pattern::PatternBuilder;
pub(crate) use rule::{Family, PRESET_FILES, Totalistic, without_history};
pub(crate) use soup::{DensityError, SoupRecipe, check_density};
pub(crate) use symmetry::Symmetry;
pub(crate) use universe::Stepper;
pub(crate) use work::Work;
