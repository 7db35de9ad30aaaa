//! TODO: say what this folder holds.

pub mod canonical_form;
pub mod code;
pub mod cycle;
pub mod envelope;
pub mod groups;
pub mod identity;
pub mod names;
pub mod point_group;
pub mod rule_range;
pub mod separation;
pub mod speed;
pub mod symmetry;
