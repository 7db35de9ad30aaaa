//! The app's connection to the session: requests go out, and events and snapshots come back.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use life::{Rule, SoupRecipe, Topology};
use session::editor::Command;
use session::{JobProgress, Request, Snapshot};

use crate::app::action::SessionAction;
use crate::app::platform::Worker;
use crate::app::schedule::AppSystems;

/// A file smaller than this opens before anyone could cancel it.
const MIN_SLOW_FILE_BYTES: usize = 1_000_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(forward_request)
        .add_systems(PreUpdate, receive)
        .configure_sets(PostUpdate, AppSystems::WhileIdle.run_if(is_idle))
        .add_systems(PostUpdate, keep_awake.in_set(AppSystems::KeepAwake));
}

/// An event from the session. Each plugin observes the events that concern it.
#[derive(Event)]
pub struct SessionEvent(pub session::Event);

/// Settings that were sent to the session and are not yet accepted or refused. The panels' next change builds on them.
#[derive(Default)]
struct PendingSettings {
    rule: Option<Rule>,
    topology: Option<Topology>,
    soup: Option<SoupRecipe>,
}

/// The latest snapshot of the world, and the state of the requests sent to the session.
#[derive(Resource)]
pub struct Simulation {
    snapshot: Arc<Snapshot>,
    catching_up_to: Option<u64>,
    caught_up_share: f32,
    job: Option<JobProgress>,
    is_opening_large_file: bool,
    worker: Worker,
    sent: u64,
    is_busy: bool,
    awaits_first_picture: bool,
    revision: u64,
    pending: PendingSettings,
}

impl Simulation {
    pub fn start(worker: Worker, snapshot: Snapshot) -> Self {
        Self {
            snapshot: Arc::new(snapshot),
            catching_up_to: None,
            caught_up_share: 0.0,
            job: None,
            is_opening_large_file: false,
            worker,
            sent: 0,
            is_busy: true,
            awaits_first_picture: true,
            revision: 0,
            pending: PendingSettings::default(),
        }
    }

    /// Sends a request for a plugin's own needs. A user's request is sent as an action instead, so that other plugins
    /// see it.
    pub fn send(&mut self, request: Request) {
        match &request {
            Request::Apply(Command::SetRule(rule)) => self.pending.rule = Some(*rule),
            Request::Apply(Command::SetTopology(topology)) => {
                self.pending.topology = Some(*topology)
            }
            Request::Apply(Command::SetSoup(soup)) | Request::SetSoup(soup) => {
                self.pending.soup = Some(*soup)
            }
            request if request.may_replace_settings() => self.pending = PendingSettings::default(),
            _ => {}
        }
        if request.file_bytes() >= Some(MIN_SLOW_FILE_BYTES) {
            self.is_opening_large_file = true;
        } else if request == Request::StopOpening {
            self.is_opening_large_file = false;
        }
        if request.may_change_cells() {
            self.revision += 1;
        }
        self.worker.send(request);
        self.sent += 1;
        self.is_busy = true;
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// The generation that a link or the timeline is being replayed to.
    pub fn catching_up_to(&self) -> Option<u64> {
        self.catching_up_to
    }

    /// The progress from 0 to 1 of the replay to [`Self::catching_up_to`].
    pub fn caught_up_share(&self) -> f32 {
        self.caught_up_share
    }

    /// The progress of a running search or identification.
    pub fn job(&self) -> Option<JobProgress> {
        self.job
    }

    pub fn is_opening_large_file(&self) -> bool {
        self.is_opening_large_file
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Whether a world has been opened while the snapshot still shows the previous one.
    pub fn awaits_first_picture(&self) -> bool {
        self.awaits_first_picture
    }

    /// A counter that rises with every request that may change the cells.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn rule(&self) -> Rule {
        self.pending.rule.unwrap_or(self.snapshot.rule)
    }

    pub fn topology(&self) -> Topology {
        self.pending.topology.unwrap_or(self.snapshot.topology)
    }

    pub fn soup(&self) -> SoupRecipe {
        self.pending.soup.unwrap_or(self.snapshot.soup)
    }

    fn record_event(&mut self, event: &session::Event) {
        match event {
            session::Event::Snapshot(snapshot) => {
                self.snapshot = snapshot.clone();
                self.awaits_first_picture = false;
            }
            session::Event::JobProgress(job) => self.job = *job,
            session::Event::CatchingUp { target, share } => {
                self.catching_up_to = Some(*target);
                self.caught_up_share = *share;
            }
            session::Event::Idle { handled } => {
                self.is_busy = *handled < self.sent;
                self.catching_up_to = None;
                if !self.is_busy {
                    self.pending = PendingSettings::default();
                    self.is_opening_large_file = false;
                }
            }
            event if event.starts_afresh() => {
                self.awaits_first_picture = true;
                self.is_opening_large_file = false;
            }
            _ => {}
        }
    }
}

fn is_idle(simulation: Res<Simulation>) -> bool {
    !simulation.is_busy
}

pub fn is_catching_up(simulation: Res<Simulation>) -> bool {
    simulation.catching_up_to.is_some()
}

fn forward_request(action: On<SessionAction>, mut simulation: ResMut<Simulation>) {
    simulation.send(action.0.clone());
}

fn receive(mut simulation: ResMut<Simulation>, mut commands: Commands) {
    // With no worker nothing can be saved or changed, so the app exits. The next start offers the autosave.
    let Some(events) = simulation.worker.receive() else {
        commands.write_message(AppExit::error());
        return;
    };
    for event in events {
        simulation.record_event(&event);
        commands.trigger(SessionEvent(event));
    }
}

fn keep_awake(simulation: Res<Simulation>, mut redraw: MessageWriter<RequestRedraw>) {
    if simulation.is_busy || simulation.job.is_some() {
        redraw.write(RequestRedraw);
    }
}
