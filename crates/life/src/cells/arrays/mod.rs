//! Converts between bit planes and arrays with a byte for each cell, at a few times the cost of copying the array.

mod shape;
mod tile;
mod transfer;

pub use shape::{ArrayShape, Order};
