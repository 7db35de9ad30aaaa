//! The gpu engine: bit-sliced compute shaders, for totalistic rules in bounded worlds.
//!
//! The cells stay on the GPU until something reads them. The CPU keeps an earlier generation, and can step from that
//! to the present, so a GPU that fails loses nothing. `no_gpu.rs` mirrors the part of this module that others use.

mod benchmark;
mod device;
mod engine;
mod generation;
mod offloading;
mod plan;
mod population;
mod shader;
mod textures;
mod transfer;

pub use device::{DeviceHandles, GpuDevice, GpuError, GpuHost};
pub(super) use engine::Gpu;
pub use generation::{GpuGeneration, GpuTexture};
pub(super) use offloading::Offloading;
