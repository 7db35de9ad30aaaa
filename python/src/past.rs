//! The past of a world, from which its ages are counted on demand.

use std::sync::{Arc, Mutex};

use life::Universe;
use scene::AgeCounter;

#[derive(Clone, Default)]
pub struct Past {
    /// The cells that a world with no record had when it first stepped.
    pub unrecorded_start: Option<Arc<Universe>>,
    /// The counter that was last used, so that asking in every generation replays only one.
    pub counter: Arc<Mutex<Option<AgeCounter>>>,
}

impl Past {
    /// A duplicate of this past, for a copy of the world that will go its own way.
    pub fn forked(&self) -> Self {
        Self {
            unrecorded_start: self.unrecorded_start.clone(),
            ..Self::default()
        }
    }
}
