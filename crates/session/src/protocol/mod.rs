//! TODO: say what this folder holds.

pub mod messages;
pub mod snapshot;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod wire;
