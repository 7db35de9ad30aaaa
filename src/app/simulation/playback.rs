//! Plays the world at the chosen speed.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use session::{Event, Fate, Request};

use super::{SessionEvent, ShowEnd, Simulation};
use crate::app::action::{PlaybackAction, SessionAction, Speed};
use crate::app::schedule::AppSystems;

const TICKS_PER_SECOND: f64 = 120.0;

/// Generations that fall further behind than this are dropped, so a slow step only lowers the rate.
const MAX_LAG_SECONDS: f64 = 0.25;

/// The most generations in one frame at top speed. With no limit, HashLife would outrun the slider's leaps.
const MAX_GENERATIONS_AT_TOP_SPEED: f64 = 16_384.0;

/// A leap that takes longer than this is shown part-way, and continues in the next frame.
const TIME_FOR_LEAP: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Playback {
        is_playing: true,
        chosen_speed: None,
        preset_speed: Speed::DEFAULT,
        due_generations: 0.0,
        stops_at: None,
    })
    .insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND))
    .add_observer(handle_action)
    .add_observer(pause_for_manual_steps)
    .add_observer(pause_for_session)
    .add_observer(take_speed_of_new_world)
    .add_systems(FixedUpdate, accumulate_generations)
    .add_systems(
        PostUpdate,
        (
            request_steps.in_set(AppSystems::AskForSteps),
            keep_awake.in_set(AppSystems::KeepAwake),
        )
            .run_if(is_running),
    );
}

#[derive(Resource)]
pub struct Playback {
    is_playing: bool,
    /// The speed that the user chose, which overrides every preset's.
    chosen_speed: Option<Speed>,
    preset_speed: Speed,
    /// Generations that are due by the clock and have not yet been requested.
    due_generations: f64,
    /// The generation that playback must not pass.
    stops_at: Option<u64>,
}

impl Playback {
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn speed(&self) -> Speed {
        self.chosen_speed.unwrap_or(self.preset_speed)
    }

    /// Whether generations are passing. An empty world waits for a new soup or a drawing, even while playing.
    pub fn is_running(&self, simulation: &Simulation) -> bool {
        self.is_playing && simulation.snapshot().fate != Some(Fate::Empty)
    }
}

pub(super) fn is_running(playback: Res<Playback>, simulation: Res<Simulation>) -> bool {
    playback.is_running(&simulation)
}

fn handle_action(action: On<PlaybackAction>, mut playback: ResMut<Playback>) {
    match *action {
        PlaybackAction::Play => playback.is_playing = true,
        PlaybackAction::Pause => playback.is_playing = false,
        PlaybackAction::Toggle => playback.is_playing = !playback.is_playing,
        PlaybackAction::StopAt(generation) => playback.stops_at = generation,
        PlaybackAction::SetSpeed(speed) => playback.chosen_speed = Some(speed),
        PlaybackAction::Faster => playback.chosen_speed = Some(playback.speed().faster()),
        PlaybackAction::Slower => playback.chosen_speed = Some(playback.speed().slower()),
    }
}

fn pause_for_manual_steps(action: On<SessionAction>, mut playback: ResMut<Playback>) {
    if action.0.sets_generation() {
        playback.is_playing = false;
    }
}

fn pause_for_session(event: On<SessionEvent>, mut playback: ResMut<Playback>) {
    if matches!(event.0, Event::Pause | Event::Halted(_)) {
        playback.is_playing = false;
    }
}

fn take_speed_of_new_world(event: On<SessionEvent>, mut playback: ResMut<Playback>) {
    if let Event::Opened(_, show) = event.0 {
        playback.preset_speed = show.speed.map_or(Speed::DEFAULT, Speed::of_rate);
    }
}

fn accumulate_generations(
    mut playback: ResMut<Playback>,
    simulation: Res<Simulation>,
    time: Res<Time<Fixed>>,
) {
    playback.due_generations = match playback.speed().rate().map(f64::from) {
        _ if !playback.is_running(&simulation) => 0.0,
        Some(rate) => (playback.due_generations + rate * time.delta_secs_f64())
            .min(1.0 + rate * MAX_LAG_SECONDS),
        None => MAX_GENERATIONS_AT_TOP_SPEED,
    };
}

fn request_steps(
    mut playback: ResMut<Playback>,
    mut simulation: ResMut<Simulation>,
    end: ShowEnd,
    time: Res<Time<Real>>,
) {
    let due = playback.due_generations as u64;
    playback.due_generations -= due as f64;
    if due == 0 {
        return;
    }
    let (wanted, time) = match playback.speed().leap_exponent() {
        // Landing on multiples of the leap makes a pattern whose period is a power of two appear to stand still.
        Some(exponent) => {
            let leap = 1 << exponent;
            (
                leap - simulation.snapshot().generation % leap,
                TIME_FOR_LEAP,
            )
        }
        None => (due, stepping_time(time.delta())),
    };
    let generation = simulation.snapshot().generation;
    let before_stop = playback
        .stops_at
        .and_then(|stop| stop.checked_sub(generation));
    let limits = [before_stop, end.generations_left(&simulation)];
    let generations = limits.into_iter().flatten().fold(wanted, u64::min);
    if generations > 0 {
        simulation.send(Request::Play {
            generations,
            milliseconds: time.as_millis() as u32,
        });
    }
}

/// How long to step for one frame, leaving time to make its picture.
fn stepping_time(frame: Duration) -> Duration {
    frame
        .mul_f32(0.7)
        .clamp(Duration::from_millis(4), Duration::from_millis(100))
}

fn keep_awake(mut redraw: MessageWriter<RequestRedraw>) {
    redraw.write(RequestRedraw);
}
