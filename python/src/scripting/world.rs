//! A universe with what its files and links keep: its name, its past and its view.

use std::sync::Arc;

use formats::{Export, FormatError, ModelOptions};
use life::{
    Bounds, Crop, Dimensions, ExactPopulation, Family, Limits, Order, Position, Rule, Universe,
    UniverseError, Work,
};
use num_bigint::BigUint;
use scene::{
    Annotation, DatedChange, Draft, Look, Options, Record, Scene, Story, View, format_grid,
};

use super::{Flags, Refusal};

/// The stepping between chances to stop.
const SLICE: Work = Work::milliseconds(40);

/// It is always at a whole generation. Unlike a timeline, it only goes forward, and need not know how it began.
#[derive(Clone)]
pub struct World {
    universe: Universe,
    /// `None` for cells that came in bulk, since packing them would take longer than their coming.
    record: Option<Arc<Record>>,
    changes_made: usize,
    title: String,
    annotation: Annotation,
    view: Option<View>,
    pub(super) look: Look,
    /// How far it has to be stepped before it is what its preset or its link shows.
    pub generations_owed: u64,
    /// What the user should know about how it was read.
    pub notices: Vec<String>,
}

impl World {
    pub(super) fn of_story(story: Story, limits: Limits) -> Result<Self, Refusal> {
        let (scene, changes_made) = story.opening_scene();
        let universe = scene.build(limits)?;
        let Story { record, view, .. } = story;
        let mut world = Self {
            generations_owed: story.generation.saturating_sub(universe.generation()),
            universe,
            changes_made,
            record: Some(Arc::new(record)),
            title: story.title,
            annotation: story.annotation,
            view,
            look: view.map_or(story.show.look(), |view| view.look),
            notices: story.notices,
        };
        world.make_due_changes()?;
        Ok(world)
    }

    /// Its rule, topology, generation and cells.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// A spelling that makes the same kind of world again. It has the edges too, if a size and a word cannot say them.
    pub fn rule_text(&self) -> String {
        let rule = self.universe.rule();
        let text = sure_spelling(rule);
        let topology = self.universe.topology();
        let is_tube = rule.dimensions() == Dimensions::Two && !topology.is_bounded();
        match format_grid(topology) {
            Some(grid) if is_tube || self.is_twisted() => format!("{text}:{grid}"),
            _ => text,
        }
    }

    /// As the edges of a Klein bottle are.
    pub fn is_twisted(&self) -> bool {
        self.universe.topology().twist().is_some()
    }

    /// Its limit, in bytes.
    pub fn max_memory(&self) -> u64 {
        self.universe.limits().bytes()
    }

    /// The live cells and the fading ones, however many.
    pub fn population(&self) -> [BigUint; 2] {
        let ExactPopulation { alive, fading } = self.universe.exact_population();
        [alive, fading]
    }

    /// A copy that can step on another thread without waiting for this one.
    pub fn independent_copy(&self) -> Self {
        let mut copy = self.clone();
        copy.universe.drop_cache();
        copy
    }

    /// Takes some of these generations, perhaps none yet, and returns how many.
    pub fn step_a_while(&mut self, generations: u64) -> Result<u64, Refusal> {
        let first = self.universe.generation();
        let target = first.checked_add(generations);
        let target = target.ok_or(UniverseError::LastGeneration)?;
        let stop = self.next_change().map_or(target, |&(at, _)| at.min(target));
        let outcome = self.universe.advance_toward(stop, SLICE);
        let generation = self.universe.generation();
        outcome
            .and_then(|()| self.make_due_changes())
            .map_err(|error| {
                Refusal::new(error).context(format!("stopped at generation {generation}"))
            })?;
        Ok(generation - first)
    }

    /// A link, or a world that was saved after a rewind, has changes ahead of it.
    fn next_change(&self) -> Option<&DatedChange> {
        self.record.as_ref()?.changes.get(self.changes_made)
    }

    fn make_due_changes(&mut self) -> Result<(), UniverseError> {
        while let Some((generation, change)) = self.next_change()
            && *generation <= self.universe.generation()
        {
            change.clone().make(&mut self.universe)?;
            self.changes_made += 1;
        }
        Ok(())
    }

    /// Adds the soup that the command line would give this world.
    pub fn sow(&mut self, flags: &Flags) -> Result<(), Refusal> {
        let topology = self.universe.topology();
        let draft = Draft {
            rule: Some(*self.universe.rule()),
            topology: Some(topology),
            has_fixed_size: true,
            ..Draft::default()
        };
        let options = Options {
            edges: (!self.is_twisted()).then_some(topology.edges()),
            ..flags.options(None)?
        };
        let scene = Scene {
            generation: self.universe.generation(),
            ..draft.complete(&options)?.record.scene
        };
        let was_empty = self.universe.bounds().is_none();
        self.universe.sow_recipe(scene.soup().unwrap_or_default())?;
        self.record = None;
        self.changes_made = 0;
        if was_empty {
            let soup = Story::new(Story::SOUP_TITLE, scene);
            self.title = soup.title;
            self.annotation = soup.annotation;
            self.record = Some(Arc::new(soup.record));
        }
        Ok(())
    }

    /// Replaces all its cells with those of an array that fills `region`.
    pub fn load(&mut self, region: Bounds, order: Order, states: &[u8]) -> Result<(), Refusal> {
        self.universe.replace_with_states(region, order, states)?;
        self.record = None;
        Ok(())
    }

    /// Hands `visit` the cells that are not empty, ordered by z, then y, then x.
    pub fn visit_cells(&self, mut visit: impl FnMut(Position, u8)) -> Result<(), Refusal> {
        let planes = self.universe.cells().planes(Crop::none())?;
        planes.visit_in_order(|cell| {
            visit(cell.position, cell.state);
            Ok(())
        })
    }

    pub(super) fn export(&self) -> Result<Export<'_>, FormatError> {
        let record = match &self.record {
            Some(record) => Record::clone(record),
            None => Export::without_past(&self.universe)?.record,
        };
        Ok(Export {
            title: &self.title,
            annotation: &self.annotation,
            universe: &self.universe,
            record,
            view: self.view,
            model: ModelOptions::default(),
        })
    }
}

/// The usual one, unless that would be read back as a 3D rule.
pub(super) fn sure_spelling(rule: &Rule) -> String {
    let usual = rule.to_string();
    match rule.family() {
        Family::Totalistic(flat) if usual.parse() != Ok(*rule) => flat.labelled_rulestring(),
        _ => usual,
    }
}
