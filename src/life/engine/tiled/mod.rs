//! Steps what is not bit-sliced: wide neighbourhoods, tables, twists and thin worlds.
//!
//! The cells stay in bit planes. Each generation unpacks what lies near a change into bytes, a tile
//! at a time, and the chunks that change are copied in when all are done.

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
