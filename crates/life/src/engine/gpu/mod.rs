//! The gpu engine: bit-sliced compute shaders, for totalistic rules in bounded worlds.
//!
//! The cells stay on the card until someone reads them. The processor keeps an earlier generation, and can step
//! from that to the present, so a card that fails loses nothing.

mod contest;
mod engine;
mod generation;
mod plan;
mod shader;
mod survey;
mod textures;
mod transfer;

pub(super) use contest::Contest;
pub(super) use engine::{Gpu, Uploaded};
pub use generation::{CardTexture, Generation};
