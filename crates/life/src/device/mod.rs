//! Helpers for any work on a wgpu device, which the gpu engine and the renderer share.

mod errors;
mod readback;
mod receipt;

pub use errors::{DeviceFailed, catch_errors, catch_loss};
pub use readback::Readback;
pub use receipt::{PendingReceipt, Receipt};
