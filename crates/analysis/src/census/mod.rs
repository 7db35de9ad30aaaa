//! A census: random soups are run until they settle, and the objects that they leave are counted.

mod counter;
mod soup_runner;

pub use counter::{Census, ObjectCount, SoupCounter, Tally, add_to};
pub(crate) use soup_runner::{RunLimits, SoupRunner};
