//! The automaton: rules, cells and stepping. No I/O, no clock and no Bevy.

mod axis;
mod bits;
#[cfg(all(feature = "gpu", not(target_arch = "wasm32")))]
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
#[cfg(any(test, feature = "testing"))]
pub mod reference;
mod rule;
mod scratch_world;
mod soup;
mod sower;
mod state_set;
mod symmetry;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod topology;
mod twist;
mod universe;
pub mod wire;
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

pub use axis::Axis;
pub use bits::set_bits;
#[cfg(all(feature = "gpu", not(target_arch = "wasm32")))]
pub use card::{Card, CardDevice, Host};
pub use cell::{ALIVE, MAX_COORDINATE, add, half_faded_state, subtract};
pub use cells::{
    Atlas, BitPlanes, BlockGrid, Cells, ChunkKey, ChunkView, Crop, EMPTY, Layout, NodeId, Nodes,
    PAGE_WIDTH, Revision, SIDE, Sheet, Tree, TreeBuilder, TreeShape, countdown_bits,
};
#[cfg(feature = "gpu")]
pub use device_errors::{DeviceFailed, catch_loss, caught};
pub use disjoint_sets::DisjointSets;
#[cfg(all(feature = "gpu", not(target_arch = "wasm32")))]
pub use engine::{CardTexture, Generation};
pub use engine_choice::EngineChoice;
pub use exact_population::ExactPopulation;
pub use numbers::{abbreviated, with_separators};
pub use offset::Offset;
pub use pattern::PatternBuilder;
#[cfg(feature = "gpu")]
pub use readback::Readback;
#[cfg(feature = "gpu")]
pub use receipt::PendingReceipt;
#[cfg(feature = "gpu")]
pub use receipt::Receipt;
pub use rule::{Arrangement, CENTRE, Square, square_of};
pub use rule::{
    CountRanges, Cyclic, Family, NonTotalistic, PRESET_FILES, RangeRule, Sources, SquareStates,
    Stencil, Table, TableError, Totalistic, offset_of_bit, without_history,
};
pub use scratch_world::ScratchWorld;
pub use soup::{DensityError, SoupRecipe, check_density, parse_density};
pub use state_set::StateSet;
pub use symmetry::Symmetry;
pub use twist::Twist;
pub use universe::Stepper;
pub use work::Work;
pub use x86::prefetch_value;
