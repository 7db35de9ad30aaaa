//! TODO: say what this folder holds.

pub mod generations;
pub mod playhead;
pub mod record;
