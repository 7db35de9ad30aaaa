//! What a Python world holds: its cells, and the title, record and view that its files and links keep.

use std::sync::Arc;

use anyhow::Context;
use formats::{
    BALLS_APART_NOTICE, EDGE_CONTACT_NOTICE, Export, FormatError, ModelOptions, VOIDS_NOTICE,
};
use life::{Bounds, Family, Limits, Order, Rule, Universe, UniverseError, Work};
use scene::{
    Annotation, Draft, Look, Mask, Options, Playhead, Record, Scene, Story, TableAmbiguity, View,
};

use crate::past::Past;

/// How much stepping is done before Python can answer Ctrl+C.
const SLICE: Work = Work::milliseconds(40);

/// A world that only goes forward. Between calls, its playhead is always at a complete generation.
#[derive(Clone)]
pub struct WorldState {
    playhead: Playhead,
    /// `None` once cells have come from an array or been mixed with a soup, since recording them would take longer than
    /// loading them.
    pub record: Option<Record>,
    pub past: Past,
    title: String,
    annotation: Annotation,
    view: Option<View>,
    pub look: Look,
    /// The generations to step, just after opening, to reach the one that the preset or the link shows.
    pub generations_owed: u64,
    /// Notices for the user about how the world was read.
    pub notices: Vec<String>,
}

impl WorldState {
    pub fn open(mut story: Story, limits: Limits) -> Result<Self, UniverseError> {
        let mut playhead = story.playhead(limits)?;
        playhead.settle(&mut story.record)?;
        Ok(Self {
            generations_owed: story.generation.saturating_sub(playhead.generation()),
            look: story.look(),
            notices: notices_with_hints(story.notices, story.ambiguity),
            playhead,
            record: Some(story.record),
            past: Past::default(),
            title: story.title,
            annotation: story.annotation,
            view: story.view,
        })
    }

    pub fn universe(&self) -> &Universe {
        let settled = self.playhead.stepper.settled();
        settled.expect("every step ends by settling the world")
    }

    pub fn into_universe(self) -> Universe {
        self.playhead.stepper.into_universe()
    }

    /// A copy that shares no HashLife cache, and so can step on another thread without waiting for this world.
    pub fn independent_copy(&self) -> Self {
        let mut copy = self.clone();
        copy.playhead.stepper.drop_cache();
        copy.past = self.past.forked();
        copy
    }

    /// Steps up to `generations` for a short time, and returns how many were completed, which may be none.
    pub fn step_a_while(&mut self, generations: u64) -> anyhow::Result<u64> {
        if self.record.is_none() && self.past.unrecorded_start.is_none() {
            self.past.unrecorded_start = Some(Arc::new(self.universe().clone()));
        }
        let playhead = &mut self.playhead;
        let first = playhead.generation();
        let target = first.checked_add(generations);
        let target = target.ok_or(UniverseError::LastGeneration)?;
        let outcome = match &mut self.record {
            Some(record) => playhead
                .play(record, target, SLICE)
                .and_then(|_| playhead.settle(record)),
            None => playhead.stepper.work(target, SLICE).map(drop),
        };
        let generation = playhead.stepper.settle().generation();
        outcome.with_context(|| format!("stopped at generation {generation}"))?;
        Ok(generation - first)
    }

    /// Says that this many generations are coming, a few at a time.
    pub fn expect_steps(&mut self, generations: u64) {
        let end = self.playhead.generation().saturating_add(generations);
        self.playhead.stepper.expect_to_reach(end);
    }

    /// Adds the soup that the command line would give this world.
    pub fn sow(&mut self, options: Options) -> anyhow::Result<()> {
        let universe = self.playhead.stepper.settle();
        let topology = universe.topology();
        let draft = Draft {
            rule: Some(*universe.rule()),
            topology: Some(topology),
            has_fixed_size: true,
            inside: universe.inside().cloned().map(|cells| Mask {
                cells,
                dimensions: topology.dimensions(),
            }),
            ..Draft::default()
        };
        let options = Options {
            edges: topology.twist().is_none().then_some(topology.edges()),
            ..options
        };
        let scene = Scene {
            generation: universe.generation(),
            ..draft.complete(&options)?.record.scene
        };
        let was_empty = universe.bounds().is_none();
        match scene.pattern() {
            Some(seeds) => universe.insert(seeds)?,
            None => universe.sow_recipe(scene.soup().unwrap_or_default())?,
        }
        self.record = None;
        self.past = Past::default();
        self.playhead.applied = 0;
        if was_empty {
            let soup = Story::new(Story::SOUP_TITLE, scene);
            self.title = soup.title;
            self.annotation = soup.annotation;
            self.record = Some(soup.record);
        }
        Ok(())
    }

    /// Replaces all the cells with those of an array that fills `region`.
    pub fn load(&mut self, region: Bounds, order: Order, states: &[u8]) -> anyhow::Result<()> {
        let universe = self.playhead.stepper.settle();
        universe.replace_with_states(region, order, states)?;
        self.record = None;
        self.past = Past::default();
        Ok(())
    }

    pub fn export(&self) -> Result<Export<'_>, FormatError> {
        let universe = self.universe();
        let record = match &self.record {
            Some(record) => record.clone(),
            None => Export::without_past(universe)?.record,
        };
        Ok(Export {
            title: &self.title,
            annotation: &self.annotation,
            universe,
            record,
            view: self.view,
            model: ModelOptions::default(),
        })
    }
}

/// Adds to a story's notices the Python arguments that act on them.
fn notices_with_hints(mut notices: Vec<String>, ambiguity: Option<TableAmbiguity>) -> Vec<String> {
    notices = with_hints(notices);
    if let Some(TableAmbiguity { text, other }) = ambiguity {
        notices.push(format!(
            "{text} To read it as a {other}, pass table=\"{other}\"."
        ));
    }
    notices
}

/// A rule's usual text, or its labelled form if the usual one would be read back as a 3D rule.
pub fn unambiguous_rulestring(rule: &Rule) -> String {
    let usual = rule.to_string();
    match rule.family() {
        Family::Totalistic(flat) if usual.parse() != Ok(*rule) => flat.labelled_rulestring(),
        _ => usual,
    }
}

/// Adds to each notice the Python argument that acts on it, if there is one.
pub fn with_hints(mut notices: Vec<String>) -> Vec<String> {
    const HINTS: [(&str, &str); 5] = [
        (
            Draft::UNUSED_DENSITY_OR_SEED,
            " Pass a side to replace it with a soup.",
        ),
        (
            Draft::UNUSED_SYMMETRY,
            " Pass a side to replace it with a soup.",
        ),
        (EDGE_CONTACT_NOTICE, " Pass join=True to join them."),
        (BALLS_APART_NOTICE, " Pass join=True to join them."),
        (VOIDS_NOTICE, " Pass solid=True to fill the inside."),
    ];
    for notice in &mut notices {
        if let Some((_, hint)) = HINTS.iter().find(|(part, _)| notice.contains(part)) {
            *notice += hint;
        }
    }
    notices
}
