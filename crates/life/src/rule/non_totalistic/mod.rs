//! Non-totalistic 2D rules, which depend on where the live neighbours are, and not only on how many.

mod hensel;
mod map;
mod notation;
mod outcomes;

pub use hensel::Arrangement;
pub use outcomes::{CENTRE, NonTotalistic, Square, offset_of_bit, square_of};
