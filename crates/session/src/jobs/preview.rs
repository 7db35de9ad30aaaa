//! Looks ahead for the pattern in hand, between requests. Each question replaces the last one of its kind.

use analysis::preview::{Course, Forecaster, LaneFinder, Outcome};
use borsh::{BorshDeserialize, BorshSerialize};
use life::{Pattern, Position, Rule, Universe};
use scene::Edit;

use crate::Event;

/// How a held pattern behaves when it is alone.
#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Behaviour {
    pub period: Option<u64>,
    pub lanes: Vec<Lane>,
}

/// The path of a spaceship, in the coordinates of its pattern.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Lane {
    /// The ship's lowest and highest cell along each axis, where the lane starts.
    pub start: [[f32; 2]; 3],
    /// How far the ship moves in one period.
    pub shift: Position,
}

/// What placing a held pattern will lead to.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Forecast {
    pub words: String,
    /// How many generations ahead the pattern first meets other cells, and where.
    pub contact: Option<(u64, Position)>,
}

impl From<Course> for Behaviour {
    fn from(Course { period, lanes }: Course) -> Self {
        let lanes = lanes.into_iter().map(|(start, shift)| Lane {
            start: start.map(|ends| ends.map(|end| end as f32)),
            shift,
        });
        Self {
            period,
            lanes: lanes.collect(),
        }
    }
}

impl From<Outcome> for Forecast {
    fn from(outcome: Outcome) -> Self {
        Self {
            words: outcome.in_words(),
            contact: outcome.contact.map(|it| (it.generation, it.position)),
        }
    }
}

/// The questions that are being worked on, each with the number of its request.
#[derive(Default)]
pub(crate) struct BackgroundPreview {
    lane_finder: Option<(u64, LaneFinder)>,
    forecaster: Option<(u64, Forecaster)>,
}

impl BackgroundPreview {
    pub fn is_running(&self) -> bool {
        self.lane_finder.is_some() || self.forecaster.is_some()
    }

    /// Starts to find a pattern's behaviour. Returns the answer at once if there is nothing to find.
    pub fn find_behaviour(&mut self, number: u64, rule: Rule, pattern: &Pattern) -> Option<Event> {
        self.lane_finder = LaneFinder::new(rule, pattern).map(|finder| (number, finder));
        let is_refused = self.lane_finder.is_none();
        is_refused.then(|| Event::Behaviour(number, Behaviour::default()))
    }

    /// Starts a forecast of placing `pattern` after `removal`. Returns the answer at once if there can be no forecast.
    pub fn forecast(
        &mut self,
        number: u64,
        world: &Universe,
        removal: &Edit,
        pattern: &Pattern,
    ) -> Option<Event> {
        let is_small = Forecaster::can_follow(world);
        let forecaster = is_small.then(|| {
            let mut world = world.copy_in_memory();
            world.erase(&removal.erased).ok()?;
            world.insert(&removal.added).ok()?;
            Forecaster::new(world, pattern)
        });
        self.forecaster = forecaster.flatten().map(|it| (number, it));
        let refusal = (!is_small).then(|| Forecast {
            words: "The world is too large for a preview.".to_owned(),
            contact: None,
        });
        let is_refused = self.forecaster.is_none();
        is_refused.then_some(Event::Forecast(number, refusal))
    }

    /// Does a slice of work, and returns an answer if one is ready.
    pub fn work(&mut self) -> Option<Event> {
        if let Some((number, finder)) = &mut self.lane_finder {
            let answer = Event::Behaviour(*number, finder.work()?.into());
            self.lane_finder = None;
            return Some(answer);
        }
        let (number, forecaster) = self.forecaster.as_mut()?;
        let answer = Event::Forecast(*number, forecaster.work()?.map(Forecast::from));
        self.forecaster = None;
        Some(answer)
    }
}
