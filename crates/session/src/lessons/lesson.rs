//! A lesson, as a file in the crate's `lessons` folder gives it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use formats::FormatError;
use life::{Edges, Position};
use scene::{OptionError, Options, Pose, Presentation, Preset, SceneError, Story, View};
use serde::Deserialize;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../lessons/", $name)))),*]
    };
}

/// The name and the text of each lesson's file, in the order of the Help panel.
const FILES: &[(&str, &str)] = files![
    "1-four-rules.ron",
    "2-kinds-of-pattern.ron",
    "3-neighbours-in-3d.ron",
    "4-fading.ron",
    "5-wrapping-edges.ron",
    "6-computing.ron",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    pub summary: String,
    worlds: BTreeMap<String, World>,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct World {
    cells: Cells,
    /// The rule, spelled as on the command line, as are `size` and `edges`.
    rule: Option<String>,
    size: Option<String>,
    edges: Option<Edges>,
    /// The distance from the camera to the origin, in cells. With none, the world has its preset's camera and look.
    distance: Option<f32>,
    /// The speed in generations a second.
    speed: Option<u32>,
}

#[derive(Deserialize)]
enum Cells {
    Preset(String),
    /// A pattern in any format that Lifecube reads.
    Text(String),
}

/// A step of a lesson. Each step sets up its own world, so it is the same whatever the learner did before.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    world: String,
    #[serde(default)]
    pub generation: u64,
    #[serde(default)]
    pub shows_next_step: bool,
    pub task: String,
    /// What the learner must do. A step with no goal is only text to read.
    pub goal: Option<Goal>,
    /// The text that is shown once the goal is met.
    #[serde(default)]
    pub outcome: String,
}

#[derive(Debug, Deserialize)]
pub enum Goal {
    Reach(u64),
    Inspect(Position),
    Draw(Position),
    Rule(String),
    Edges(Edges),
    /// The names of the inputs that must be 1 once the circuit has settled. The others must be 0.
    Inputs(Vec<String>),
}

/// Why a step's world cannot be set up.
#[derive(Debug, thiserror::Error)]
pub enum LessonError {
    #[error("the lesson has no world called {0:?}")]
    NoSuchWorld(String),
    #[error(transparent)]
    Size(#[from] OptionError),
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Format(#[from] FormatError),
}

impl Lesson {
    /// The built-in lessons, in the order of their files' names.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
            let read = |(file, text): &(&str, &str)| {
                ron::from_str(text).unwrap_or_else(|error| panic!("{file} is broken: {error}"))
            };
            FILES.iter().map(read).collect()
        });
        &ALL
    }

    /// The world of a step. The world opens paused and in fixed colours, because the lesson's text names them.
    pub fn story(&self, step: &Step) -> Result<Story, LessonError> {
        let world = self
            .worlds
            .get(&step.world)
            .ok_or_else(|| LessonError::NoSuchWorld(step.world.clone()))?;
        let options = Options {
            rule: world.rule.clone(),
            size: world.size.as_deref().map(str::parse).transpose()?,
            edges: world.edges,
            ..Options::default()
        };
        let story = match &world.cells {
            Cells::Preset(name) => Preset::find(name)?.draft().complete(&options)?,
            Cells::Text(text) => formats::read(text.as_bytes(), "", &options)?,
        };
        let pose = |distance| Pose {
            anchor: [0; 3],
            offset: [0.5; 3],
            yaw: 0.6,
            pitch: 0.45,
            distance,
        };
        let presentation = match world.distance {
            Some(_) => Presentation::default(),
            None => story.presentation,
        };
        Ok(Story {
            annotation: story.annotation,
            generation: step.generation,
            view: Some(View {
                pose: world.distance.map(pose),
                look: presentation.look(),
            }),
            presentation: Presentation {
                speed: world.speed,
                camera: presentation.camera,
                ..Presentation::default()
            },
            opens_paused: true,
            ..Story::new(&self.title, story.record.scene)
        })
    }
}
