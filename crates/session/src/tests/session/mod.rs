//! Tests of a whole session, driven by requests.

mod animations;
mod census;
mod deep_time;
mod files;
mod history;
mod jobs;
mod preview;
mod stepping;
mod wire;

use std::sync::Arc;
use std::time::Duration;

use life::{Bounds, Dimensions, Edges, Topology};
use scene::testing::options;
use scene::{Draft, Look, Preset, View};

use crate::editor::{Command, MemoryBudget};
use crate::picture::Framing;
use crate::testing::BUDGET;
use crate::*;

fn run(
    session: &mut Session,
    requests: impl IntoIterator<Item = Request>,
) -> (Option<Snapshot>, Vec<String>) {
    for request in requests {
        session.push(request);
    }
    let mut last = None;
    let mut problems = Vec::new();
    for event in session.turn(Duration::MAX) {
        match event {
            Event::Snapshot(snapshot) => last = Some(Arc::unwrap_or_clone(snapshot)),
            Event::Failed(problem) | Event::Halted(problem) => problems.push(problem.to_string()),
            _ => {}
        }
    }
    (last, problems)
}

fn session(preset: &str) -> Session {
    Session::new(Preset::find(preset).unwrap().story(), BUDGET)
        .unwrap()
        .0
}

fn view() -> View {
    View {
        pose: None,
        look: Look::default(),
    }
}
