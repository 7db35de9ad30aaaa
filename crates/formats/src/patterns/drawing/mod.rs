//! Patterns drawn in text, a line for each row: plaintext, dbLife, and whatever people type.

mod counted;
mod legend;
mod recognising;
mod rows;
mod typed;
mod wrapped;

pub use recognising::{has_drawing, has_drawing_unlike_runs, has_sure_drawing, starts_as_drawing};
pub use typed::read;
pub use wrapped::{has_wrapped_drawing, read_wrapped};
