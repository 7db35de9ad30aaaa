//! The automaton: rules, cells and stepping. No I/O, no clock and no Bevy.

mod cell;
mod disjoint_sets;
mod kernel;
mod pattern;
#[cfg(test)]
pub(crate) mod reference;
mod rule;
mod soup;
mod topology;
mod universe;

pub use cell::{Bounds, Cell, Population, Position};
pub use kernel::InstructionSet;
pub use pattern::{Pattern, PatternError};
pub use rule::{Dimensions, Neighbourhood, Rule, RuleError};
pub use soup::{Soup, SoupExtent};
pub use topology::{Edges, Topology};
pub use universe::{Limits, Universe, UniverseError, VisibleCell};

pub(crate) use cell::{ALIVE, MAX_COORDINATE, add, subtract};
pub(crate) use disjoint_sets::DisjointSets;
pub(crate) use pattern::PatternBuilder;
pub(crate) use soup::check_density;
pub(crate) use universe::{Raster, RasterWindow, Volume};
