//! Measures how many generations really pass each second.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;
use session::Event;

use super::SessionEvent;
use super::playback::is_running;

const WINDOW: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RateMeter>()
        .add_observer(note_arrival)
        .add_systems(Last, forget.run_if(not(is_running)));
}

#[derive(Resource, Default)]
pub struct RateMeter {
    /// The arrival time and the number of each recent generation.
    arrivals: VecDeque<(Duration, u64)>,
}

impl RateMeter {
    pub fn rate(&self) -> Option<f64> {
        let (start, first) = self.arrivals.front()?;
        let (end, last) = self.arrivals.back()?;
        (end > start).then(|| (last - first) as f64 / (*end - *start).as_secs_f64())
    }

    fn note(&mut self, generation: u64, now: Duration) {
        match self.arrivals.back() {
            Some(&(_, last)) if last == generation => {}
            Some(&(_, last)) if last > generation => self.arrivals.clear(),
            _ => self.arrivals.push_back((now, generation)),
        }
        while self.arrivals.len() > 2 && now - self.arrivals[0].0 > WINDOW {
            self.arrivals.pop_front();
        }
    }
}

fn note_arrival(event: On<SessionEvent>, mut meter: ResMut<RateMeter>, time: Res<Time<Real>>) {
    match &event.0 {
        Event::Snapshot(snapshot) => meter.note(snapshot.generation, time.elapsed()),
        event if event.starts_afresh() => meter.arrivals.clear(),
        _ => {}
    }
}

fn forget(mut meter: ResMut<RateMeter>) {
    meter.arrivals.clear();
}
