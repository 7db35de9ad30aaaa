//! Guided lessons: their files, and how far a learner has got in one.

mod lesson;
mod progress;

pub use lesson::{Goal, Lesson};
pub use progress::{Progress, Stage};
