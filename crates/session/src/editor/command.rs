//! The commands that change a world.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use life::{Rule, SoupRecipe, Topology};
use scene::{Edit, Story};

/// Every way to change the world, apart from moving along its timeline.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Command {
    Open(Box<Story>),
    /// Changes the rule under the running cells.
    SetRule(Rule),
    Edit(Arc<Edit>),
    /// Flips the inputs of a circuit that have these numbers, at the next generation at which that is safe.
    FlipInputs(Vec<usize>),
    /// Starts again with no cells, under the current rule.
    Clear,
    /// Goes back to the first generation, under the current rule. A world with later edits keeps them, and the rules
    /// that they were made under.
    Reset,
    Reseed(u64),
    /// Starts a preset again after its end, from this seed if it has a soup. Regrowing adds no undo step.
    Regrow(u64),
    SetSoup(SoupRecipe),
    SetTopology(Topology),
    /// Takes away the shape that the world is confined to. The present cells grow on from where they are.
    RemoveShape,
    /// Goes back to the world that was opened with this number, as it was left. Revisiting adds an undo step.
    Revisit(u64),
    Undo,
    Redo,
}
