//! Conway's Game of Life in a cube: an exact, bit-sliced engine for 3D and 2D cellular automata.
//!
//! A [`Universe`] holds cells in bit planes and steps them with the widest vector
//! instructions that the processor has. It may be bounded or infinite on each axis.
//!
//! ```
//! use lifecube::{Cell, Dimensions, Limits, Pattern, Rule, Topology, Universe};
//!
//! let r_pentomino = [[1, 0, 0], [2, 0, 0], [0, 1, 0], [1, 1, 0], [1, 2, 0]];
//! let plane = Topology::infinite(Dimensions::Two);
//! let mut universe = Universe::new("B3/S23".parse::<Rule>()?, plane, Limits::default())?;
//! universe.insert(&Pattern::from_cells(r_pentomino.map(Cell::alive))?)?;
//! universe.advance(1103)?;
//! assert_eq!(universe.population().alive, 116);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`decode`] and [`encode`] read and write pattern files. What these pages list keeps working in later
//! releases. Depend on it with `default-features = false` to leave out the window and Bevy.

#![warn(missing_docs)]

#[cfg(feature = "app")]
mod app;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod codec;
#[cfg(test)]
mod tests;

#[cfg(all(feature = "app", target_arch = "wasm32"))]
#[doc(hidden)]
pub use app::launch::main;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::main;
pub use codec::{FileError, decode, encode};
pub use life::{
    Bounds, Cell, Dimensions, Edges, Limits, Neighbourhood, Order, Pattern, PatternError,
    Population, Position, Rule, RuleError, Soup, SoupExtent, Topology, Universe, UniverseError,
};
