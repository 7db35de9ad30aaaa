//! Shows a circuit: its lanes and tags over the world, and its values in the status card.

mod port;
pub(super) mod tags;
pub(super) mod values;
