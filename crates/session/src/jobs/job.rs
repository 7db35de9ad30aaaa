//! Long jobs, such as identifying a pattern, that run between steps and can be stopped.

use std::time::Duration;

use analysis::search::{Find, RuleSearch, keep_best};
use analysis::{Identifier, TooLargeToIdentify};
use borsh::{BorshDeserialize, BorshSerialize};
use life::{Bounds, Crop, Dimensions, Topology, Universe, UniverseError};
use scene::Story;
use web_time::Instant;

use super::Animation;
use crate::{Event, ShapeOffer};

const SEARCH_TIME: Duration = Duration::from_millis(1300);

/// The number of rules that a search keeps. Relatives are all offered.
/// A surprise is any one of the rules, since the very best tend to look alike.
const FINDS_KEPT: usize = 6;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Answer {
    Identity {
        words: String,
        /// The object's code, followed by its rule if the code alone would open under another.
        code: Option<String>,
    },
    Surprise(Box<Story>),
    Relatives(Vec<Story>),
    /// A mesh or some letters, which [`Request::UseShape`](crate::Request::UseShape) puts to use.
    Shape(ShapeOffer),
}

#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub struct JobProgress {
    pub task: Task,
    /// The share of the job that is done, from 0 to 1.
    pub share: f32,
}

#[derive(Clone, Copy, strum::Display, BorshSerialize, BorshDeserialize)]
pub enum Task {
    Identifying,
    #[strum(to_string = "Trying rules")]
    Searching,
    Exporting,
}

pub(crate) enum Job {
    Animate(Box<Animation>),
    Identify(Box<Identifier>, Dimensions),
    Search {
        search: RuleSearch,
        tried: u64,
        finds: Vec<Find>,
        began: Instant,
    },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum IdentifyError {
    #[error(transparent)]
    Selection(#[from] UniverseError),
    #[error(transparent)]
    TooLarge(#[from] TooLargeToIdentify),
}

impl Job {
    pub fn identify(world: &Universe, selection: Option<Bounds>) -> Result<Self, IdentifyError> {
        let universe = match selection {
            Some(selection) => isolated(world, selection)?,
            None => world.clone(),
        };
        let dimensions = universe.rule().dimensions();
        let identifier = Identifier::new(universe, Identifier::default_generations(dimensions))?;
        Ok(Self::Identify(Box::new(identifier), dimensions))
    }

    pub fn search(search: RuleSearch) -> Self {
        Self::Search {
            search,
            tried: 0,
            finds: Vec::new(),
            began: Instant::now(),
        }
    }

    pub fn progress(&self) -> JobProgress {
        let (task, share) = match self {
            Self::Animate(animation) => (Task::Exporting, animation.progress()),
            Self::Identify(identifier, _) => (Task::Identifying, identifier.progress()),
            Self::Search { began, .. } => (
                Task::Searching,
                began.elapsed().div_duration_f32(SEARCH_TIME).min(1.0),
            ),
        };
        JobProgress { task, share }
    }

    /// Does a millisecond or two of work.
    pub fn work(&mut self) -> Option<Event> {
        let (search, tried, finds, began) = match self {
            Self::Animate(animation) => return animation.work(),
            Self::Identify(identifier, dimensions) => {
                return identifier.work().map(|report| {
                    Event::Answered(Answer::Identity {
                        words: report.in_words(*dimensions),
                        code: report.code_to_copy(),
                    })
                });
            }
            Self::Search {
                search,
                tried,
                finds,
                began,
            } => (search, tried, finds, began),
        };
        *tried += 1;
        finds.extend(
            search
                .try_item(*tried)
                .filter(|find| Some(find.rule) != search.parent),
        );
        // A search for a surprise goes on until it finds something. A search for relatives may end with none.
        if began.elapsed() < SEARCH_TIME || (finds.is_empty() && search.parent.is_none()) {
            return None;
        }
        keep_best(finds, FINDS_KEPT);
        let story = |title, find| Story {
            is_user_work: true,
            ..Story::new(title, search.scene(find))
        };
        Some(Event::Answered(match search.parent {
            Some(_) => {
                Answer::Relatives(finds.iter().map(|find| story("Relative", find)).collect())
            }
            None => Answer::Surprise(Box::new(story(
                "Surprise",
                &finds[search.seed as usize % finds.len()],
            ))),
        }))
    }

    /// Ends the job early, and returns any work of it that is worth keeping.
    pub fn stop(self) -> Option<Event> {
        match self {
            Self::Animate(mut animation) => animation.stop(),
            Self::Identify(..) | Self::Search { .. } => None,
        }
    }
}

/// A world of just the selected cells. The world is infinite unless the rule or a shape needs walls.
fn isolated(world: &Universe, selection: Bounds) -> Result<Universe, UniverseError> {
    let rule = *world.rule();
    let topology = if rule.fills_empty_space() || world.inside().is_some() {
        world.topology()
    } else {
        Topology::infinite(rule.dimensions())
    };
    let selected = world.cells().planes(Crop::to(selection))?;
    let mut alone = Universe::new(rule, topology, world.limits())?;
    alone.insert(&selected.pattern()?)?;
    if let Some(shape) = world.inside() {
        alone.confine(shape.clone())?;
    }
    alone.set_generation(world.generation());
    Ok(alone)
}
