//! Patterns drawn in text, a line for each row: plaintext, dbLife, and whatever people type.

mod counted;
mod legend;
mod rows;
mod typed;

pub use typed::{has_drawing, has_drawing_unlike_runs, read, starts_as_drawing};
