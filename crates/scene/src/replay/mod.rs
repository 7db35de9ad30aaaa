//! What was done to a world. A [`Record`] lists each change with its generation, and a [`Playhead`] replays it.

mod ages;
mod generations;
mod playhead;
mod record;

pub use ages::AgeCounter;
pub use generations::{GenerationsError, parse_generations};
pub use playhead::Playhead;
pub use record::{Change, DatedChange, Edit, Record};
