//! The tiled engine, which steps what is not bit-sliced: wide neighbourhoods, tables, twisted edges and thin worlds.
//!
//! The cells stay in bit planes. Each generation unpacks the cells near a change into bytes, a tile at a time, and
//! copies in the changed chunks once every tile is done.

mod cyclic;
mod engine;
mod kernel;
mod range;
mod regions;
mod sums;
mod terms;
mod tile;
mod totalistic;
mod window;

pub(super) use engine::Tiled;
