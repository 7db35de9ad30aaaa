//! Decides what is done next: a request, some stepping, a preview, a job, or a census.
//!
//! The work comes in short turns, so that a thread or a browser's worker can take in requests between them.

use std::collections::VecDeque;
use std::time::Duration;

use life::UniverseError;
use scene::Story;
use web_time::Instant;

use super::open_world::OpenWorld;
use crate::editor::MemoryBudget;
use crate::{Event, Request, Snapshot};

/// An edit or a save waits for the steps requested before it, if at most this many are left.
const STEPS_WORTH_WAITING_FOR: u64 = 16;

pub struct Session {
    world: OpenWorld,
    requests: VecDeque<Request>,
    handled: u64,
    /// Whether every request has been answered and the snapshot shows the result. A job may still be running.
    is_caught_up: bool,
}

impl Session {
    /// Opens a session on a story, and returns it with its first snapshot.
    pub fn new(story: Story, budget: MemoryBudget) -> Result<(Self, Snapshot), UniverseError> {
        let (world, snapshot) = OpenWorld::new(story, budget)?;
        let session = Self {
            world,
            requests: VecDeque::new(),
            handled: 0,
            is_caught_up: false,
        };
        Ok((session, snapshot))
    }

    /// Sets where to look for the rule tables of the files that the session opens.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn use_shelves(&mut self, search_path: scene::RuleSearchPath) {
        self.world.opener.search_path = search_path;
    }

    pub fn push(&mut self, request: Request) {
        if request == Request::StopOpening {
            self.world.opener.parsed_file = None;
            let files = self
                .requests
                .iter_mut()
                .filter(|waiting| waiting.file_bytes().is_some());
            for file in files {
                *file = Request::StopOpening;
            }
        }
        self.requests.push_back(request);
        self.is_caught_up = false;
    }

    pub fn is_idle(&self) -> bool {
        self.is_caught_up
            && !self.world.preview.is_running()
            && self.world.job_progress().is_none()
            && !self.world.is_taking_census()
    }

    /// Works for about `time`, or until there is nothing to do.
    pub fn turn(&mut self, time: Duration) -> Vec<Event> {
        let began = Instant::now();
        let had_job = self.world.job_progress().is_some();
        while !self.is_idle() && began.elapsed() < time {
            if !self.is_caught_up {
                if let Err(error) = self.work() {
                    self.world.report_halt(&error);
                }
            } else if self.world.preview.is_running() {
                self.world.events.extend(self.world.preview.work());
            } else if self.world.job_progress().is_some() {
                self.world.work_on_job();
            } else if self.world.events.is_empty() {
                self.world.work_on_census();
            } else {
                // Waiting events go out first, since a soup may take long and a snapshot must not wait for it.
                break;
            }
        }
        let progress = self.world.job_progress();
        if had_job || progress.is_some() {
            self.world.events.push(Event::JobProgress(progress));
        }
        std::mem::take(&mut self.world.events)
    }

    pub fn work(&mut self) -> Result<(), UniverseError> {
        if self.world.open_parsed_file() {
            return Ok(());
        }
        let steps_left = self.world.steps_left();
        let is_nearly_there = steps_left.is_some_and(|steps| steps <= STEPS_WORTH_WAITING_FOR);
        let may_go = |request: &mut Request| !is_nearly_there || request.sets_generation();
        if let Some(request) = self.requests.pop_front_if(may_go) {
            self.handled += 1;
            return self.world.handle(request);
        }
        if steps_left.is_some() {
            return self.world.step_slice();
        }
        self.world.come_to_rest()?;
        self.world.events.push(Event::Idle {
            handled: self.handled,
        });
        self.is_caught_up = true;
        Ok(())
    }
}
