//! Long questions that are worked on between steps, and can be stopped.

use std::time::Duration;

use web_time::Instant;

use crate::analysis::Identifier;
use crate::analysis::rule_search::{Find, RuleSearch, keep_best};
use crate::life::{Bounds, Dimensions, Rule, Universe, UniverseError};
use crate::scene::Story;

const SEARCH_TIME: Duration = Duration::from_millis(1300);

/// Relatives are all offered. A surprise is any one of them, since the very best tend to look alike.
const FINDS_KEPT: usize = 6;

pub enum Answer {
    Identity(String),
    Surprise(Box<Story>),
    Relatives(Vec<Story>),
}

pub(super) enum Job {
    Identify(Box<Identifier>, Dimensions),
    Search { search: RuleSearch, tried: u64, finds: Vec<Find>, began: Instant },
}

impl Job {
    pub fn identify(world: &Universe, selection: Option<Bounds>) -> Result<Self, UniverseError> {
        let universe = match selection {
            // A selection is asked about by itself, away from any walls.
            Some(selection) => world.cropped(selection, true)?.without_walls()?,
            None => world.clone(),
        };
        let dimensions = universe.rule().dimensions();
        let identifier = Identifier::new(universe, Identifier::default_generations(dimensions));
        Ok(Self::Identify(Box::new(identifier), dimensions))
    }

    pub fn search(dimensions: Dimensions, parent: Option<Rule>, seed: u64) -> Self {
        Self::Search {
            search: RuleSearch::new(dimensions, parent, seed),
            tried: 0,
            finds: Vec::new(),
            began: Instant::now(),
        }
    }

    /// What it is doing, and how far it has got from 0 to 1.
    pub fn progress(&self) -> (&'static str, f32) {
        match self {
            Self::Identify(identifier, _) => ("Identifying", identifier.progress()),
            Self::Search { began, .. } => {
                ("Trying rules", began.elapsed().div_duration_f32(SEARCH_TIME).min(1.0))
            }
        }
    }

    /// Does a millisecond or two of work.
    pub fn work(&mut self) -> Option<Answer> {
        let (search, tried, finds, began) = match self {
            Self::Identify(identifier, dimensions) => {
                return identifier
                    .work()
                    .map(|identity| Answer::Identity(identity.in_words(*dimensions)));
            }
            Self::Search { search, tried, finds, began } => (search, tried, finds, began),
        };
        *tried += 1;
        finds.extend(search.try_item(*tried).filter(|find| Some(find.rule) != search.parent));
        // A surprise must have something to show. A rule may have no lively relatives.
        if began.elapsed() < SEARCH_TIME || (finds.is_empty() && search.parent.is_none()) {
            return None;
        }
        keep_best(finds, FINDS_KEPT);
        let story = |title, find| Story::new(title, search.scene(find));
        Some(match search.parent {
            Some(_) => {
                Answer::Relatives(finds.iter().map(|find| story("Relative", find)).collect())
            }
            None => Answer::Surprise(Box::new(story(
                "Surprise",
                &finds[search.seed as usize % finds.len()],
            ))),
        })
    }
}
