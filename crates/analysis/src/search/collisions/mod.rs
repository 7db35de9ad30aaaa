//! The searches for collisions and for catalysts.
//!
//! Both list the ways in which two colliders first come near (`contact.rs`), lay one way out as a world (`setup.rs`),
//! and run that world to see what becomes of each collider (`analyser.rs`).

mod analyser;
mod catalyst_search;
mod collider;
mod collision_search;
mod contact;
mod fate;
mod gun;
mod gun_outcome;
mod outcome;
mod reaction;
mod setup;

pub use catalyst_search::{Catalysis, CatalystSearch, CatalystSettings, Role};
pub use collision_search::{Collision, CollisionSearch};
pub use fate::Fate;
pub use outcome::{ObjectFate, Outcome, Product, StreamFate, Timing};
pub use setup::{Placed, Setup};
