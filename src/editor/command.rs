//! What can be done to a world.

use std::sync::Arc;

use crate::life::{Rule, Soup, Topology};
use crate::scene::{Edit, Story};

/// Every way to change the world, apart from moving along its timeline.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Open(Box<Story>),
    /// Changes the rule under the running cells.
    SetRule(Rule),
    Edit(Arc<Edit>),
    /// These start again, under the current rule.
    Clear,
    Reset,
    Reseed(u64),
    SetSoup(Soup),
    SetTopology(Topology),
    Undo,
    Redo,
}
