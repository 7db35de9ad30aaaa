//! The automaton: rules, cells and stepping. No I/O, no clock and no Bevy.

mod axis;
mod bits;
#[cfg(gpu_engine)]
mod card;
mod cell;
mod cells;
#[cfg(feature = "gpu")]
mod device_errors;
mod dimensions;
mod disjoint_sets;
mod draws;
mod engine;
mod engine_choice;
mod error;
mod exact_population;
mod instruction_set;
mod limits;
mod numbers;
mod offset;
mod pattern;
#[cfg(feature = "gpu")]
mod readback;
#[cfg(feature = "gpu")]
mod receipt;
#[cfg(test)]
pub(crate) mod reference;
mod rule;
mod scratch_world;
mod soup;
mod sower;
mod state_set;
mod symmetry;
mod topology;
mod twist;
mod universe;
pub(crate) mod wire;
mod work;
mod x86;

pub use cell::{Bounds, Cell, Population, Position};
pub use cells::{Order, VisibleCell};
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
pub(crate) use bits::set_bits;
#[cfg(gpu_engine)]
pub(crate) use card::{Card, CardDevice, Host};
pub(crate) use cell::{ALIVE, MAX_COORDINATE, add, mid_fade, subtract};
pub(crate) use cells::{
    Atlas, BitPlanes, BlockGrid, Cells, ChunkKey, ChunkView, Crop, EMPTY, Layout, NodeId, Nodes,
    PAGE_WIDTH, Revision, SIDE, Shape, Sheet, Tree, TreeBuilder, countdown_bits,
};
#[cfg(feature = "gpu")]
pub(crate) use device_errors::{DeviceFailed, catch_loss, caught};
pub(crate) use disjoint_sets::DisjointSets;
#[cfg(gpu_engine)]
pub(crate) use engine::{CardTexture, Generation};
pub(crate) use engine_choice::EngineChoice;
pub(crate) use exact_population::ExactPopulation;
pub(crate) use numbers::{grouped, readable};
pub(crate) use offset::Offset;
pub(crate) use pattern::PatternBuilder;
#[cfg(feature = "gpu")]
pub(crate) use readback::Readback;
#[cfg(feature = "render")]
pub(crate) use receipt::PendingReceipt;
#[cfg(feature = "gpu")]
pub(crate) use receipt::Receipt;
pub(crate) use rule::{
    Around, Arrangement, CENTRE, Cyclic, Family, NonTotalistic, PRESET_FILES, RangeRule, Sources,
    Spans, Square, Stencil, Table, TableError, Totalistic, offset_of_bit, square_of,
    without_history,
};
pub(crate) use scratch_world::ScratchWorld;
pub(crate) use soup::{DensityError, SoupRecipe, check_density, parse_density};
pub(crate) use state_set::StateSet;
pub(crate) use symmetry::Symmetry;
pub(crate) use twist::Twist;
pub(crate) use universe::Stepper;
pub(crate) use work::Work;
pub(crate) use x86::prefetch_for_later;
