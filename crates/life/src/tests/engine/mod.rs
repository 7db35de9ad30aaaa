//! The parts of the engines. `universe/` tests whole engines against the naive step.

mod chunked;
mod circuit;
mod scratch;
mod selector;
