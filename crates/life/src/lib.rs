//! The automaton: rules, cells and the engines that step them.
//!
//! This crate uses no other part of Lifecube. It has no I/O, no clock and no Bevy, and no text for users but its errors.
//! A [`Universe`] is a [`Rule`], a [`Topology`], a generation and an engine. Everything else reads its [`Cells`].
//!
//! The `lifecube` crate re-exports some of these types, and only their documented members are promised to its users.
//! Members that only Lifecube's own crates use stand in `#[doc(hidden)]` impl blocks.

mod bits;
mod cells;
#[cfg(feature = "gpu")]
pub mod device;
mod disjoint_sets;
mod engine;
mod error;
mod geometry;
mod limits;
mod numbers;
mod pattern;
#[cfg(any(test, feature = "testing"))]
pub mod reference;
mod rule;
mod soup;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod universe;
pub mod wire;

pub use bits::set_bits;
pub use cells::{
    Atlas, BitPlanes, BlockGrid, Cells, ChunkKey, ChunkTones, ChunkView, Crop, EMPTY,
    ExactPopulation, Layout, NeighbourCounter, NodeId, Nodes, Order, PAGE_WIDTH, Population,
    Revision, SIDE, Sheet, SmoothField, StateSet, Surroundings, Tones, Tree, TreeBuilder,
    TreeShape, VisibleCell, countdown_bits, neighbours_of, shifted,
};
pub use disjoint_sets::DisjointSets;
pub use engine::{EngineChoice, InstructionSet, ScratchWorld, Work, gpu, prefetch_value};
pub use error::UniverseError;
pub use geometry::{
    ALIVE, Axis, Bounds, Cell, Dimensions, Edges, MAX_COORDINATE, Offset, Orientation, Position,
    Symmetry, Topology, Twist, add, half_faded_state, subtract,
};
pub use limits::Limits;
pub use numbers::{abbreviated, with_separators};
pub use pattern::{Contact, Pattern, PatternBuilder, PatternError, Pieces};
pub use rule::{
    Arrangement, CENTRE, CountRanges, Cyclic, Family, Neighbourhood, NonTotalistic, PRESET_FILES,
    RangeRule, Rule, RuleError, Square, Stencil, Table, TableError, Totalistic, offset_of_bit,
    square_of, without_history,
};
pub use soup::{DensityError, Soup, SoupExtent, SoupRecipe, check_density, parse_density};
pub use universe::{Stepper, Universe};
