//! The render passes, with the pipelines, the uniform and the textures that they use.

mod failures;
mod ground_shadow;
mod halo;
mod lighting;
mod picture_buffers;
pub(crate) mod pipelines;
mod receipts;
mod recorder;
mod uniform;
mod world;

pub use failures::PipelineFailures;
pub(crate) use failures::{PipelineKind, is_lost};
pub(crate) use halo::Halo;
pub(crate) use picture_buffers::PictureBuffers;
pub(crate) use receipts::Receipts;
pub(crate) use recorder::{Inputs, Passes};
pub(crate) use uniform::Uniform;
pub(crate) use world::WorldPass;
