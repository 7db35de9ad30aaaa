//! The searches for collisions and for catalysts.
//!
//! Both list the ways in which two colliders first come near (`contact.rs`), lay one way out as a world (`setup.rs`),
//! and run that world to see what becomes of each collider (`analyser.rs`).

mod all_ways;
mod analyser;
mod catalysts;
mod collider;
mod contact;
mod fate;
mod gun;
mod gun_outcome;
mod outcome;
mod reaction;
mod setup;

pub use all_ways::{Collision, CollisionSearch};
pub use catalysts::{Catalysis, CatalystSearch, CatalystSettings, Role};
pub use fate::Fate;
pub use outcome::{ObjectFate, Outcome, Product, StreamFate, Timing};
pub use setup::{Placed, Setup};
