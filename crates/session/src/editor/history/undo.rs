//! The undo and redo stacks.

use std::sync::Arc;

use scene::Start;

use super::Bookmark;
use crate::editor::world_state::WorldState;

const MAX_STEPS: usize = 200;

/// A stack of bookmarks within a memory budget. The newest bookmark is always kept.
pub struct Bookmarks {
    stack: Vec<(Bookmark, WorldState)>,
    budget_bytes: u64,
}

impl Bookmarks {
    pub fn new(budget_bytes: u64) -> Self {
        Self {
            stack: Vec::new(),
            budget_bytes,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn clear(&mut self) {
        self.stack.clear();
    }

    pub fn pop(&mut self) -> Option<(Bookmark, WorldState)> {
        self.stack.pop()
    }

    /// The bookmarks of one opened world, from the bottom of the stack up.
    pub fn of_world(
        &self,
        world_id: u64,
    ) -> impl DoubleEndedIterator<Item = &(Bookmark, WorldState)> {
        let all = self.stack.iter();
        all.filter(move |(_, state)| state.world_id == world_id)
    }

    /// Pushes a bookmark. To stay in budget, old bookmarks first lose their copy of the world, which replay can
    /// rebuild, and are dropped only after that.
    pub fn push(&mut self, left: (Bookmark, WorldState)) {
        self.stack.push(left);
        let mut copies = 0;
        let mut patterns = 0;
        let mut last_pattern = None;
        let mut kept = 0;
        for (bookmark, _) in self.stack.iter_mut().rev().take(MAX_STEPS) {
            if let Some((address, bytes)) = held_cells(&bookmark.record.scene.start)
                && last_pattern.replace(address) != Some(address)
                && kept > 0
            {
                patterns += bytes;
            }
            if patterns > self.budget_bytes / 2 {
                break;
            }
            copies += bookmark
                .playhead
                .as_ref()
                .map_or(0, |playhead| playhead.memory());
            bookmark
                .playhead
                .take_if(|_| copies > self.budget_bytes / 2);
            kept += 1;
        }
        self.stack.drain(..self.stack.len() - kept);
    }
}

/// The address and size in bytes of a start's cells. The address shows when two bookmarks share the same cells.
fn held_cells(start: &Start) -> Option<(usize, u64)> {
    match start {
        Start::Soup(_) => None,
        Start::Pattern(pattern) => Some((Arc::as_ptr(pattern).addr(), pattern.memory())),
        Start::Tree(tree) => Some((Arc::as_ptr(tree).addr(), tree.memory())),
    }
}
