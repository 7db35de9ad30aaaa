//! Patterns drawn in text, a line for each row: plaintext, dbLife, and whatever people type.

mod dblife;
mod detection;
mod legend;
mod reader;
mod rows;
mod wrappers;

pub use detection::{
    has_drawing, has_drawing_unlike_runs, has_unambiguous_drawing, starts_as_drawing,
};
pub use reader::read;
pub use wrappers::{has_wrapped_drawing, read_wrapped};
