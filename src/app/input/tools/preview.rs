//! Asks the session how the held pattern behaves and what placing it will lead to, and keeps the answers while they hold.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use life::{Cell, Position, Rule};
use session::{Behaviour, Event, Forecast};

use super::Tools;
use crate::app::schedule::AppSystems;
use crate::app::simulation::{Playback, SessionEvent, Simulation};

/// How long the pattern must rest before a forecast is asked for.
const REST: Duration = Duration::from_millis(120);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_answer)
        .add_systems(PostUpdate, ask.in_set(AppSystems::KeepAwake));
}

/// The held pattern's cells at phase 0, and the rule.
type Subject = (Arc<Vec<Cell>>, Rule);

#[derive(PartialEq)]
struct Placing {
    subject: Subject,
    phase: u64,
    place: Position,
    revision: u64,
}

#[derive(Default)]
pub struct Preview {
    behaviour: Question<Subject, Behaviour>,
    forecast: Question<Placing, Option<Forecast>>,
}

impl Preview {
    pub fn behaviour(&self) -> Option<&Behaviour> {
        self.behaviour.answer.as_ref()
    }

    pub fn period(&self) -> Option<u64> {
        self.behaviour()?.period
    }

    /// Forgets the behaviour of a pattern that has just been turned or replaced.
    pub(super) fn forget_behaviour(&mut self) {
        self.behaviour.update(None, Duration::ZERO);
    }

    pub fn forecast(&self) -> Option<&Forecast> {
        self.forecast.answer.as_ref()?.as_ref()
    }

    pub fn awaits_forecast(&self) -> bool {
        self.forecast.is_open()
    }
}

/// A question for the session, whose answer is dropped when its topic changes.
struct Question<Topic, Answer> {
    topic: Option<Topic>,
    changed_at: Duration,
    /// A number for the present topic, which comes back with the answer.
    number: u64,
    is_sent: bool,
    answer: Option<Answer>,
}

impl<Topic, Answer> Default for Question<Topic, Answer> {
    fn default() -> Self {
        Self {
            topic: None,
            changed_at: Duration::ZERO,
            number: 0,
            is_sent: false,
            answer: None,
        }
    }
}

impl<Topic: PartialEq, Answer> Question<Topic, Answer> {
    fn update(&mut self, topic: Option<Topic>, now: Duration) {
        if topic != self.topic {
            *self = Self {
                topic,
                changed_at: now,
                number: self.number + 1,
                ..Self::default()
            };
        }
    }

    fn is_open(&self) -> bool {
        self.topic.is_some() && self.answer.is_none()
    }

    /// Marks an open question as sent, and returns whether it had yet to be.
    fn mark_sent(&mut self) -> bool {
        self.is_open() && !std::mem::replace(&mut self.is_sent, true)
    }

    fn receive(&mut self, number: u64, answer: Answer) {
        if number == self.number {
            self.answer = Some(answer);
        }
    }
}

fn ask(
    mut tools: ResMut<Tools>,
    mut simulation: ResMut<Simulation>,
    playback: Res<Playback>,
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Tools {
        toolbox, preview, ..
    } = &mut *tools;
    let Preview {
        behaviour,
        forecast,
    } = preview;
    let now = time.elapsed();
    let rule = simulation.snapshot().rule;
    let stamp = toolbox.stamp.as_ref();
    let is_still = !playback.is_running(&simulation) && simulation.catching_up_to().is_none();
    let placing = stamp.zip(toolbox.target).filter(|_| is_still);
    behaviour.update(stamp.map(|stamp| (stamp.start().clone(), rule)), now);
    forecast.update(
        placing.map(|(stamp, place)| Placing {
            subject: (stamp.start().clone(), rule),
            phase: stamp.phase(),
            place,
            revision: simulation.revision(),
        }),
        now,
    );
    if behaviour.is_open() || forecast.is_open() {
        redraw.write(RequestRedraw);
    }
    if let Some(stamp) = stamp
        && behaviour.mark_sent()
    {
        match stamp.behaviour_request(behaviour.number, rule) {
            Some(request) => simulation.send(request),
            None => behaviour.answer = Some(Behaviour::default()),
        }
    }
    if let Some((stamp, place)) = placing
        && now >= forecast.changed_at + REST
        && !simulation.is_busy()
        && forecast.mark_sent()
    {
        match stamp.forecast_request(forecast.number, place, simulation.snapshot().topology) {
            Some(request) => simulation.send(request),
            None => forecast.answer = Some(None),
        }
    }
}

fn take_answer(event: On<SessionEvent>, mut tools: ResMut<Tools>) {
    let preview = &mut tools.preview;
    match &event.0 {
        Event::Behaviour(number, answer) => preview.behaviour.receive(*number, answer.clone()),
        Event::Forecast(number, answer) => preview.forecast.receive(*number, answer.clone()),
        _ => {}
    }
}
