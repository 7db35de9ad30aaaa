//! Plays the world at the chosen speed.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::{SessionEvent, ShowEnd, Simulation};
use crate::app::action::{PlaybackAction, SessionAction, Speed};
use crate::app::platform::Worker;
use crate::app::schedule::AppSystems;
use crate::session::{Event, Fate, Request};

const TICKS_PER_SECOND: f64 = 120.0;

/// Generations that fall further behind than this are dropped, so a slow step only lowers the rate.
const MAX_LAG_SECONDS: f64 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Playback {
        is_playing: true,
        chosen_speed: None,
        preset_speed: Speed::DEFAULT,
        owed: 0.0,
    })
    .insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND))
    .add_observer(carry_out)
    .add_observer(pause_for_steps_by_hand)
    .add_observer(pause_when_told)
    .add_observer(take_speed_of_new_world)
    .add_systems(FixedUpdate, keep_pace)
    .add_systems(
        PostUpdate,
        (
            ask_for_steps.in_set(AppSystems::AskForSteps),
            keep_awake.in_set(AppSystems::KeepAwake),
        )
            .run_if(is_running),
    );
}

#[derive(Resource)]
pub struct Playback {
    is_playing: bool,
    /// Once the user has set one, it overrules every preset's.
    chosen_speed: Option<Speed>,
    preset_speed: Speed,
    /// Generations that the clock has called for and the session has not been asked for.
    owed: f64,
}

impl Playback {
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn speed(&self) -> Speed {
        self.chosen_speed.unwrap_or(self.preset_speed)
    }

    /// An empty world waits for a new soup or a drawing, and does not count on.
    pub fn is_running(&self, simulation: &Simulation) -> bool {
        self.is_playing && simulation.snapshot().fate != Some(Fate::Empty)
    }
}

pub(super) fn is_running(playback: Res<Playback>, simulation: Res<Simulation>) -> bool {
    playback.is_running(&simulation)
}

fn carry_out(action: On<PlaybackAction>, mut playback: ResMut<Playback>) {
    match *action {
        PlaybackAction::Play => playback.is_playing = true,
        PlaybackAction::Pause => playback.is_playing = false,
        PlaybackAction::Toggle => playback.is_playing = !playback.is_playing,
        PlaybackAction::SetSpeed(speed) => playback.chosen_speed = Some(speed),
        PlaybackAction::Faster => playback.chosen_speed = Some(playback.speed().faster()),
        PlaybackAction::Slower => playback.chosen_speed = Some(playback.speed().slower()),
    }
}

fn pause_for_steps_by_hand(action: On<SessionAction>, mut playback: ResMut<Playback>) {
    if action.0.steers_by_hand() {
        playback.is_playing = false;
    }
}

fn pause_when_told(event: On<SessionEvent>, mut playback: ResMut<Playback>) {
    if matches!(event.0, Event::Pause | Event::Halted(_)) {
        playback.is_playing = false;
    }
}

fn take_speed_of_new_world(event: On<SessionEvent>, mut playback: ResMut<Playback>) {
    if let Event::Opened(_, show) = event.0 {
        playback.preset_speed = show.speed.map_or(Speed::DEFAULT, Speed::of_rate);
    }
}

fn keep_pace(mut playback: ResMut<Playback>, simulation: Res<Simulation>, time: Res<Time<Fixed>>) {
    playback.owed = match playback.speed().rate().map(f64::from) {
        _ if !playback.is_running(&simulation) => 0.0,
        Some(rate) => {
            (playback.owed + rate * time.delta_secs_f64()).min(1.0 + rate * MAX_LAG_SECONDS)
        }
        None => f64::from(u32::MAX),
    };
}

fn ask_for_steps(
    mut playback: ResMut<Playback>,
    mut simulation: ResMut<Simulation>,
    end: ShowEnd,
    time: Res<Time<Real>>,
) {
    let due = playback.owed as u64;
    playback.owed -= due as f64;
    let generations = due.min(end.generations_left(&simulation).unwrap_or(u64::MAX));
    if generations > 0 {
        simulation.send(Request::Play {
            generations,
            time: Worker::stepping_time(time.delta()),
        });
    }
}

fn keep_awake(mut redraw: MessageWriter<RequestRedraw>) {
    redraw.write(RequestRedraw);
}
