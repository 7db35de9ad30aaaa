//! Editors that the tests of this crate and of those above it share.

use life::{Limits, Work};
use scene::Preset;

use crate::editor::{Editor, MemoryBudget, Timeline};

pub const BUDGET: MemoryBudget = MemoryBudget {
    world: Limits::megabytes(100),
    history_bytes: 1_000_000,
    model_bytes: 0,
};

pub fn editor(preset: &str) -> Editor {
    Editor::new(Preset::find(preset).unwrap().story(), BUDGET).unwrap()
}

pub fn finish(timeline: &mut Timeline) {
    while timeline.has_work() {
        timeline.work(Work::microseconds(250)).unwrap();
    }
}
