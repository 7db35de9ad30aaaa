//! Searches for lively rules, for spaceships, for collisions and catalysts, and for soups that survive.

mod collisions;
mod liveliness;
mod rule_generator;
mod rules;
mod ships;
pub(crate) mod soup_survival;

pub use collisions::{
    Catalysis, CatalystSearch, CatalystSettings, Collision, CollisionSearch, Fate, ObjectFate,
    Outcome, Placed, Product, Role, Setup, StreamFate, Timing,
};
pub use rules::{Find, Ranked, RuleSearch, keep_best};
pub use ships::{ShipFind, ShipSearch};
pub use soup_survival::surviving_seed;
