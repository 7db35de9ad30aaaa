//! Converts between bit planes and arrays with a byte for each cell, at a few times the cost of copying the array.

mod copying;
mod shape;
mod tile;

pub use shape::ArrayShape;
pub use shape::Order;
