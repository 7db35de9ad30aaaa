//! Objects, which are still lifes, oscillators and spaceships: their cycles, canonical forms, codes and names, and
//! how a world is split into them.

mod canonical_form;
pub mod code;
mod cycle;
pub mod envelope;
mod groups;
mod identity;
pub mod names;
mod rule_range;
mod runs;
mod separation;
mod speed;
mod symmetry;

pub use canonical_form::{CanonicalForm, FormCache};
pub use code::{Code, CodeError};
pub use cycle::{
    CellList, Cycle, CycleCache, Object, bounds_of, cells_of, infinite_world_of, moved,
    nearest_shift, shift_between, sorted,
};
pub use groups::{Groups, pieces};
pub use identity::{Identity, Kind};
pub use names::name_of;
pub use rule_range::RuleRange;
pub use separation::{
    INTERACTION, convoys, independent_parts, never_meet, population_period, runs_as_predicted,
    split,
};
pub use speed::{Speed, greatest_common_divisor};
pub use symmetry::Symmetries;
