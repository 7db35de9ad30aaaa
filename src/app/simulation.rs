//! The simulation resource. A fixed timestep sets the pace, and a worker does the stepping.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::AppSystems;
use super::autosave::Autosave;
use super::camera::CurrentShot;
use super::platform::Worker;
use super::render::PipelineFailures;
use super::tools::Tools;
use crate::editor::picture::Framing;
use crate::editor::{Command, Event, Fate, Request, Snapshot};
use crate::life::{Rule, Soup, Topology};
use crate::scene::View;

const TICKS_PER_SECOND: f64 = 120.0;

/// Generations that fall further behind than this are dropped, so a slow step only lowers the rate.
const MAX_LAG_SECONDS: f64 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WorkerEvent>()
        .insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND))
        .add_systems(PreUpdate, receive)
        .add_systems(FixedUpdate, keep_pace)
        .add_systems(
            PostUpdate,
            request_work.in_set(AppSystems::Request).after(super::camera::publish_shot),
        );
}

/// What the worker reports, apart from snapshots and its own progress.
#[derive(Message)]
pub struct WorkerEvent(pub Event);

/// Generations a second, or as many as the machine can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed(pub usize);

impl Speed {
    const RATES: [u32; 13] = [1, 2, 3, 5, 8, 10, 15, 20, 30, 60, 120, 300, 1000];
    pub const TOP: Self = Self(Self::RATES.len());
    const DEFAULT: Self = Self(5);

    pub fn rate(self) -> Option<u32> {
        Self::RATES.get(self.0).copied()
    }
}

/// Settings that the worker has yet to take or refuse. The next click builds on them.
#[derive(Default)]
struct Asked {
    rule: Option<Rule>,
    topology: Option<Topology>,
    soup: Option<Soup>,
}

#[derive(Resource)]
pub struct Simulation {
    pub snapshot: Snapshot,
    pub is_playing: bool,
    pub speed: Speed,
    /// The generation that a link or the timeline is being replayed to.
    pub catching_up_to: Option<u64>,
    /// What a search or an identification is doing, and how far it has got.
    pub job: Option<(&'static str, f32)>,
    worker: Worker,
    sent: u64,
    is_busy: bool,
    /// A snapshot has come since the last autosave was offered.
    has_news: bool,
    /// A world has been opened, and the snapshot is still the old one's.
    awaits_first_picture: bool,
    revision: u64,
    asked: Asked,
    framing: Framing,
    /// Generations that the clock has called for and the worker has not been asked for.
    owed: f64,
    /// When recent generations arrived, for the real rate.
    arrivals: VecDeque<(Duration, u64)>,
}

impl Simulation {
    pub fn new(worker: Worker, snapshot: Snapshot) -> Self {
        Self {
            snapshot,
            is_playing: true,
            speed: Speed::DEFAULT,
            catching_up_to: None,
            job: None,
            has_news: false,
            awaits_first_picture: true,
            revision: 0,
            asked: Asked::default(),
            worker,
            sent: 0,
            is_busy: true,
            framing: Framing::default(),
            owed: 0.0,
            arrivals: VecDeque::new(),
        }
    }

    pub fn send(&mut self, request: Request) {
        match &request {
            Request::Apply(Command::SetRule(rule)) => self.asked.rule = Some(*rule),
            Request::Apply(Command::SetTopology(topology)) => self.asked.topology = Some(*topology),
            Request::Apply(Command::SetSoup(soup)) => self.asked.soup = Some(*soup),
            request if request.may_replace_settings() => self.asked = Asked::default(),
            _ => {}
        }
        if request.may_change_cells() {
            self.revision += 1;
        }
        self.worker.send(request);
        self.sent += 1;
        self.is_busy = true;
    }

    pub fn pause_and_send(&mut self, request: Request) {
        self.is_playing = false;
        self.send(request);
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    pub fn awaits_first_picture(&self) -> bool {
        self.awaits_first_picture
    }

    /// It differs once the worker has been asked for anything that may change the cells.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn rule(&self) -> Rule {
        self.asked.rule.unwrap_or(self.snapshot.rule)
    }

    pub fn topology(&self) -> Topology {
        self.asked.topology.unwrap_or(self.snapshot.topology)
    }

    pub fn soup(&self) -> Soup {
        self.asked.soup.unwrap_or(self.snapshot.soup)
    }

    /// An empty world waits for a new soup or a drawing, and does not count on.
    pub fn is_running(&self) -> bool {
        self.is_playing && self.snapshot.fate != Some(Fate::Empty)
    }

    /// The generations that have really passed each second of late.
    pub fn measured_rate(&self) -> Option<f64> {
        let ((start, first), (end, last)) = (self.arrivals.front()?, self.arrivals.back()?);
        (end > start).then(|| (last - first) as f64 / (*end - *start).as_secs_f64())
    }

    fn publish(&mut self, snapshot: Snapshot, now: Duration) {
        let generation = snapshot.generation;
        match self.arrivals.back() {
            Some(&(_, last)) if last == generation => {}
            Some(&(_, last)) if last > generation => self.arrivals.clear(),
            _ => self.arrivals.push_back((now, generation)),
        }
        while self.arrivals.len() > 2 && now - self.arrivals[0].0 > Duration::from_secs(2) {
            self.arrivals.pop_front();
        }
        self.snapshot = snapshot;
        self.has_news = true;
        self.awaits_first_picture = false;
    }
}

fn receive(
    mut simulation: ResMut<Simulation>,
    time: Res<Time<Real>>,
    mut forwarded: MessageWriter<WorkerEvent>,
    mut exit: MessageWriter<AppExit>,
) {
    // With no worker nothing could be saved or changed, and the next start offers the autosave.
    let Some(events) = simulation.worker.receive() else {
        exit.write(AppExit::error());
        return;
    };
    for event in events {
        if matches!(event, Event::Opened(_) | Event::Resized | Event::Restarted) {
            simulation.awaits_first_picture = true;
            simulation.arrivals.clear();
        }
        match event {
            Event::Snapshot(snapshot) => simulation.publish(*snapshot, time.elapsed()),
            Event::JobProgress(job) => simulation.job = job,
            Event::CatchingUp { target } => simulation.catching_up_to = Some(target),
            Event::Idle { handled } => {
                simulation.is_busy = handled < simulation.sent;
                simulation.catching_up_to = None;
                if !simulation.is_busy {
                    simulation.asked = Asked::default();
                }
            }
            Event::Pause | Event::Halted(_) => {
                simulation.is_playing = false;
                forwarded.write(WorkerEvent(event));
            }
            event => _ = forwarded.write(WorkerEvent(event)),
        }
    }
}

fn keep_pace(mut simulation: ResMut<Simulation>, time: Res<Time<Fixed>>) {
    simulation.owed = match simulation.speed.rate().map(f64::from) {
        _ if !simulation.is_running() => 0.0,
        Some(rate) => {
            (simulation.owed + rate * time.delta_secs_f64()).min(1.0 + rate * MAX_LAG_SECONDS)
        }
        None => f64::from(u32::MAX),
    };
}

fn request_work(
    mut simulation: ResMut<Simulation>,
    shot: Res<CurrentShot>,
    tools: Res<Tools>,
    autosave: Res<Autosave>,
    failures: Res<PipelineFailures>,
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_free = !simulation.is_busy;
    let mut framing =
        Framing { needs_cells: tools.is_in_hand(), ..failures.avoid(shot.0.framing()) };
    if !simulation.snapshot.picture.is_flat() {
        // Orbiting changes the window, and a solid picture does not depend on it.
        framing.window = simulation.framing.window;
    }
    if framing != simulation.framing && (is_free || simulation.catching_up_to.is_some()) {
        simulation.framing = framing;
        simulation.send(Request::Frame(framing));
    }
    // Merely starting on some file must not add to the worlds that are on offer.
    let may_autosave = simulation.snapshot.can_undo || autosave.has_nothing_to_offer();
    if is_free && may_autosave && std::mem::take(&mut simulation.has_news) {
        simulation.send(Request::Autosave(View { pose: Some(shot.0.pose), look: shot.0.look }));
    }
    if !simulation.is_running() {
        simulation.arrivals.clear();
    } else if is_free && simulation.owed >= 1.0 {
        let generations = simulation.owed as u64;
        simulation.owed -= generations as f64;
        simulation.send(Request::Play { generations, time: Worker::stepping_time(time.delta()) });
    }
    if simulation.is_running() || simulation.is_busy || simulation.job.is_some() {
        redraw.write(RequestRedraw);
    }
}
