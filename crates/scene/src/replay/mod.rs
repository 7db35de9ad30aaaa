//! What was done to a world. A [`Record`] lists each change with its generation, and a [`Playhead`] replays it.

mod generations;
mod playhead;
mod record;

pub use generations::{GenerationsError, parse_generations};
pub use playhead::Playhead;
pub use record::{Change, DatedChange, Edit, Record};
