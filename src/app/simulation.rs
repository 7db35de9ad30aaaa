//! The simulation resource. A fixed timestep sets the pace, and a worker does the stepping.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::AppSystems;
use super::autosave::Autosave;
use super::camera::CurrentShot;
use super::platform::Worker;
use super::tools::Tools;
use crate::editor::picture::Framing;
use crate::editor::{Command, Event, Fate, Request, Snapshot};
use crate::life::Population;
use crate::scene::View;

const TICKS_PER_SECOND: f64 = 120.0;

/// Generations that fall further behind than this are dropped, so a slow step only lowers the rate.
const MAX_LAG_SECONDS: f64 = 0.25;

const GRAPH_POINTS: usize = 400;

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

#[derive(Resource)]
pub struct Simulation {
    pub snapshot: Snapshot,
    pub is_playing: bool,
    pub speed: Speed,
    /// The generation that a link or the timeline is being replayed to.
    pub catching_up_to: Option<u64>,
    /// What a search or an identification is doing, and how far it has got.
    pub job: Option<(&'static str, f32)>,
    /// The populations of the generations lately shown.
    pub history: VecDeque<(u64, Population)>,
    worker: Worker,
    sent: u64,
    is_busy: bool,
    /// A snapshot has come since the last autosave was offered.
    has_news: bool,
    /// The worker has been asked for something that may skip generations without playing them.
    may_jump: bool,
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
            history: VecDeque::new(),
            has_news: false,
            may_jump: false,
            worker,
            sent: 0,
            is_busy: true,
            framing: Framing::default(),
            owed: 0.0,
            arrivals: VecDeque::new(),
        }
    }

    pub fn send(&mut self, request: Request) {
        self.may_jump |=
            matches!(request, Request::Seek(_) | Request::Apply(Command::Undo | Command::Redo));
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

    /// A world has been opened, and the snapshot is still the old one's.
    pub fn awaits_first_picture(&self) -> bool {
        self.history.is_empty()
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
        while self.history.pop_back_if(|(shown, _)| *shown >= generation).is_some() {}
        // A line across the gap would show populations that never were.
        if self.may_jump && self.history.back().is_some_and(|&(shown, _)| generation - shown > 1) {
            self.history.clear();
        }
        if self.history.len() == GRAPH_POINTS {
            self.history.pop_front();
        }
        self.history.push_back((generation, snapshot.population));
        match self.arrivals.back() {
            Some(&(_, last)) if last == generation => {}
            Some(&(_, last)) if last > generation => self.arrivals.clear(),
            _ => self.arrivals.push_back((now, generation)),
        }
        while self.arrivals.len() > 2 && now - self.arrivals[0].0 > Duration::from_secs(2) {
            self.arrivals.pop_front();
        }
        (self.snapshot, self.has_news) = (snapshot, true);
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
        if matches!(event, Event::Opened(_) | Event::Restarted) {
            simulation.history.clear();
            simulation.arrivals.clear();
        }
        match event {
            Event::Snapshot(snapshot) => simulation.publish(*snapshot, time.elapsed()),
            Event::JobProgress(job) => simulation.job = job,
            Event::CatchingUp { target } => simulation.catching_up_to = Some(target),
            Event::Idle { handled } => {
                (simulation.is_busy, simulation.catching_up_to) = (handled < simulation.sent, None);
                simulation.may_jump &= simulation.is_busy;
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
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_free = !simulation.is_busy;
    let mut framing = Framing { needs_cells: tools.is_in_hand(), ..shot.0.framing() };
    if !simulation.snapshot.picture.is_flat() {
        // Orbiting changes the window, and a solid picture does not depend on it.
        framing.window = simulation.framing.window;
    }
    if framing != simulation.framing && (is_free || simulation.catching_up_to.is_some()) {
        simulation.framing = framing;
        simulation.send(Request::Frame(framing));
    }
    // Merely starting on some file must not push out a world that is on offer.
    let may_autosave = simulation.snapshot.can_undo || autosave.offered_titles().is_empty();
    if is_free && may_autosave && std::mem::take(&mut simulation.has_news) {
        simulation.send(Request::Autosave(View { pose: shot.0.pose, look: shot.0.look }));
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
