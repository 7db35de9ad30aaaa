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
    /// A world with later edits keeps them, and the rules that they were made under.
    Reset,
    Reseed(u64),
    /// A preset's next showing, from this seed if it has a soup. It is no step for undo.
    Regrow(u64),
    SetSoup(SoupRecipe),
    SetTopology(Topology),
    /// Goes back to an earlier opened world, as it was left. It is a step for undo.
    Revisit(u64),
    Undo,
    Redo,
}
