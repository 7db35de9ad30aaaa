//! The objects that can be browsed: the catalogue's, and those that a census has found.

use std::sync::{Arc, LazyLock};

use analysis::catalogue::{self, Entry};
use analysis::{Speed, name_of};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use life::{Dimensions, Pattern, Rule, Topology, with_separators};
use scene::{Annotation, Presentation, Scene, Start, Story};
use session::{CensusStatus, Event, Find, ObjectKind};

use super::SessionEvent;
use crate::app::schedule::AppSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FoundObjects>()
        .add_observer(receive_census_report)
        .add_systems(PostUpdate, keep_awake.in_set(AppSystems::KeepAwake));
}

/// The objects found by the last census. A change of rule keeps them until another census begins.
#[derive(Resource, Default)]
pub struct FoundObjects {
    pub status: Option<CensusStatus>,
    pub objects: Vec<Object>,
}

impl FoundObjects {
    /// The progress from 0 to 1 of a running census.
    pub fn progress(&self) -> Option<f32> {
        self.status.as_ref()?.share
    }

    /// Looks up an object among those found, and then in the catalogue.
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        let mut all = self.objects.iter().chain(Object::catalogue());
        all.find(|object| object.id == id)
    }
}

fn receive_census_report(event: On<SessionEvent>, mut found: ResMut<FoundObjects>) {
    let Event::Found(report) = &event.0 else {
        return;
    };
    let status = &report.status;
    if found.status.as_ref().map(|last| last.seed) != Some(status.seed) {
        found.objects.clear();
    }
    for (index, find) in report.finds.iter().enumerate() {
        match found.objects.get_mut(index) {
            Some(object) => object.count = Some(find.count),
            None => found.objects.push(Object::of_find(find, index, status)),
        }
    }
    found.status = Some(status.clone());
}

fn keep_awake(found: Res<FoundObjects>, mut redraw: MessageWriter<RequestRedraw>) {
    if found.progress().is_some() {
        redraw.write(RequestRedraw);
    }
}

/// The prefix of the comment that holds an opened object's code.
pub const CODE_LABEL: &str = "Code: ";

/// The generations a second at which an object opens, slow enough to see each phase.
const OPENING_SPEED: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectId {
    Entry(usize),
    Find { census: u64, index: usize },
}

/// The gallery's categories of object, in display order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
pub enum Category {
    #[strum(to_string = "Spaceships of Carter Bays and others")]
    CreditedShips,
    #[strum(to_string = "Spaceships")]
    Ships,
    #[strum(to_string = "Spaceships at the speed of light")]
    LightShips,
    #[strum(to_string = "Guns and puffers")]
    Growing,
    Oscillators,
    #[strum(to_string = "Still lifes")]
    StillLifes,
}

pub struct Object {
    pub id: ObjectId,
    pub rule: Rule,
    pub kind: ObjectKind,
    pub period: u64,
    pub speed: Speed,
    pub code: Option<String>,
    pub pattern: Arc<Pattern>,
    /// The object's entry in the catalogue, if it has one.
    pub entry: Option<&'static Entry>,
    /// How many times a census has seen the object.
    pub count: Option<u64>,
}

impl Object {
    /// The catalogue's objects, sorted by category and then slowest first.
    pub fn catalogue() -> &'static [Self] {
        static ALL: LazyLock<Vec<Object>> = LazyLock::new(|| {
            let entries = catalogue::entries().iter().enumerate();
            let mut all: Vec<_> = entries.filter_map(Object::of_entry).collect();
            all.sort_by_key(|object| {
                (
                    object.category(),
                    object.speed,
                    object.period,
                    object.cells(),
                )
            });
            all
        });
        &ALL
    }

    fn of_entry((index, entry): (usize, &'static Entry)) -> Option<Self> {
        let period = entry.identity.period?;
        Some(Self {
            id: ObjectId::Entry(index),
            rule: entry.rule,
            kind: ObjectKind::of(entry.identity.kind)?,
            period,
            speed: Speed::of(period, entry.identity.shift.unwrap_or_default()),
            code: Some(entry.code.to_owned()),
            pattern: Arc::new(entry.pattern()),
            entry: Some(entry),
            count: None,
        })
    }

    pub(super) fn of_find(find: &Find, index: usize, census: &CensusStatus) -> Self {
        let code = find.code.as_deref();
        Self {
            id: ObjectId::Find {
                census: census.seed,
                index,
            },
            rule: census.rule,
            kind: find.kind,
            period: find.period,
            speed: Speed::of(find.period, find.shift),
            code: find.code.clone(),
            pattern: Arc::new(find.pattern.clone()),
            entry: code.and_then(|code| catalogue::find(&census.rule, code)),
            count: Some(find.count),
        }
    }

    pub fn cells(&self) -> u64 {
        self.pattern.population().total()
    }

    pub fn works_under(&self, rule: &Rule) -> bool {
        self.rule == *rule || self.entry.is_some_and(|entry| entry.range.contains(rule))
    }

    pub fn credit(&self) -> Option<&'static str> {
        self.entry?.credit
    }

    pub fn category(&self) -> Category {
        match self.kind {
            ObjectKind::Spaceship if self.count.is_some() => Category::Ships,
            ObjectKind::Spaceship if self.credit().is_some() => Category::CreditedShips,
            ObjectKind::Spaceship if self.speed.is_light_speed() => Category::LightShips,
            ObjectKind::Spaceship => Category::Ships,
            ObjectKind::Gun | ObjectKind::Puffer => Category::Growing,
            ObjectKind::Oscillator => Category::Oscillators,
            ObjectKind::StillLife => Category::StillLifes,
        }
    }

    pub fn name(&self) -> String {
        let code = self.code.as_deref().unwrap_or_default();
        match name_of(&self.rule, code, 1).and_then(|name| name.split_at_checked(1)) {
            Some((initial, rest)) => initial.to_uppercase() + rest,
            None => self.kind_name(),
        }
    }

    pub fn kind_name(&self) -> String {
        match self.kind {
            ObjectKind::Spaceship => format!("{} ship", self.speed),
            ObjectKind::Puffer => format!("{} puffer", self.speed),
            ObjectKind::Gun => "Gun".to_owned(),
            ObjectKind::Oscillator => "Oscillator".to_owned(),
            ObjectKind::StillLife => "Still life".to_owned(),
        }
    }

    /// The period and size, such as "Period 4, 10 cells".
    pub fn period_and_size(&self) -> String {
        let cells = match self.cells() {
            1 => "1 cell".to_owned(),
            cells => format!("{} cells", with_separators(cells)),
        };
        match self.kind {
            ObjectKind::StillLife => cells,
            _ => format!("Period {}, {cells}", self.period),
        }
    }

    pub fn credit_text(&self) -> Option<String> {
        Some(format!("Found by {}.", self.credit()?))
    }

    pub fn rules_text(&self) -> String {
        let could_be_listed =
            self.rule.dimensions() == Dimensions::Three && self.kind != ObjectKind::StillLife;
        match self.entry {
            Some(entry) => format!("It works under every rule from {}.", entry.range),
            None if could_be_listed => format!("Under {}. It is not in the catalogue.", self.rule),
            None => format!("Under {}.", self.rule),
        }
    }

    pub fn code_to_copy(&self) -> Option<String> {
        Some(catalogue::code_with_rule(self.code.as_ref()?, self.rule))
    }

    /// A story that opens the object alone in an infinite world.
    pub fn story(&self) -> Story {
        let scene = Scene {
            rule: self.rule,
            topology: Topology::infinite(self.rule.dimensions()),
            start: Start::Pattern(self.pattern.clone()),
            generation: 0,
            inside: None,
        };
        let mut comments = vec![format!("{}.", self.period_and_size()), self.rules_text()];
        comments.extend(
            self.code_to_copy()
                .map(|code| format!("{CODE_LABEL}{code}")),
        );
        Story {
            annotation: Annotation {
                author: self.credit_text().unwrap_or_default(),
                comments,
            },
            presentation: Presentation {
                speed: Some(OPENING_SPEED),
                ..Presentation::default()
            },
            ..Story::new(self.name(), scene)
        }
    }
}
