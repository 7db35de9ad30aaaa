//! What can be done to a world.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::life::{Rule, SoupRecipe, Topology};
use crate::scene::{Edit, Story};

/// Every way to change the world, apart from moving along its timeline.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Command {
    Open(Box<Story>),
    /// Changes the rule under the running cells.
    SetRule(Rule),
    Edit(Arc<Edit>),
    /// These start again, under the current rule.
    Clear,
    Reset,
    Reseed(u64),
    /// A preset's next showing, from this seed if it has a soup. It is no step for undo.
    Regrow(u64),
    SetSoup(SoupRecipe),
    SetTopology(Topology),
    Undo,
    Redo,
}
