//! The tests of the formats, and the helpers that they share.

mod annotations;
mod arrays;
mod autosaves;
mod drawings;
mod layers;
mod links;
mod other_programs;
mod readers;
mod settings;
mod tables;
mod trees;
mod truncation;
mod writers;

use std::io::Write;
use std::sync::Arc;

use life::Dimensions::{Three, Two};
use life::testing::{any_rule, live_cells, random_cells, seeded};
use life::{Axis, Cell, Edges, Limits, Pattern, Position, Topology, Universe};
use proptest::prelude::*;
use scene::testing::options;
use scene::{
    Background, Change, Colouring, Cut, Edit, Hex, Look, Options, Palette, Pose, Preset, Scene,
    Start, Story, Sun, View,
};

use crate::*;

const GLIDER: [Position; 5] = [[1, 0, 0], [2, 1, 0], [0, 2, 0], [1, 2, 0], [2, 2, 0]];
const GLIDER_RLE: &str = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

const VIEW: View = View {
    pose: Some(Pose {
        anchor: [8_000_000_000_000, -2, 0],
        offset: [0.5, -1.25, 0.0],
        yaw: 0.62,
        pitch: -0.4,
        distance: 180.5,
    }),
    look: Look {
        colouring: Colouring::Distance,
        palette: Palette::Own(Hex([255, 0, 9]), Hex([1, 2, 3]), Hex([0; 3])),
        background: Background::Own(Hex([16, 32, 48])),
        flat_shading: true,
        high_quality: false,
        hides_walls: true,
        hides_fading: true,
        cut: Some(Cut {
            axis: Axis::Z,
            at: -4,
            is_slice: true,
        }),
        auto_orbit: false,
        tower: false,
        follow: true,
        sun: Sun::At(120, 20),
        glow: 70,
        ground: true,
        metal: true,
        lens: 85,
        isometric: true,
        trace: true,
        shape: scene::Shape::Smooth,
        states: None,
        blur: 30,
    },
};

/// A story, and its world at the generation that it opens at.
struct Opened {
    story: Story,
    universe: Universe,
}

impl Opened {
    fn new(story: Story, limits: Limits) -> Self {
        let universe = story.present(limits).unwrap();
        Self { story, universe }
    }

    fn export(&self, view: Option<View>) -> Export<'_> {
        Export {
            title: &self.story.title,
            annotation: &self.story.annotation,
            universe: &self.universe,
            record: self.story.record.clone(),
            view,
            model: ModelOptions::default(),
        }
    }
}

fn opened_story(story: Story) -> Opened {
    Opened::new(story, Limits::default())
}

fn open_with(bytes: &[u8], flags: &str) -> Scene {
    let story = read(bytes, "test", &options(flags))
        .unwrap_or_else(|error| panic!("{error}: {}", String::from_utf8_lossy(bytes)));
    Scene::capture(&opened_story(story).universe).unwrap()
}

fn cells(bytes: impl AsRef<[u8]>) -> Pattern {
    match open_with(bytes.as_ref(), "").start {
        Start::Pattern(pattern) => Arc::unwrap_or_clone(pattern),
        Start::Tree(tree) => tree.pattern().unwrap(),
        Start::Soup(_) => unreachable!(),
    }
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read(bytes.as_ref(), "test", &Options::default())
        .err()
        .unwrap_or_else(|| panic!("{:?} was read", String::from_utf8_lossy(bytes.as_ref())))
        .to_string()
}

/// Returns all the notices from reading a file, joined.
fn notes(bytes: impl AsRef<[u8]>) -> String {
    let story = read(bytes.as_ref(), "test", &Options::default()).unwrap();
    let ambiguity = story.ambiguity.map(|ambiguity| ambiguity.text);
    Vec::from_iter(story.notices.into_iter().chain(ambiguity)).join(" ")
}

fn saved(opened: &Opened, name: &str) -> (Vec<u8>, Vec<String>) {
    let mut bytes = Vec::new();
    let format = Format::for_file(name, opened.universe.rule().dimensions()).unwrap();
    let notices = format
        .write(&opened.export(Some(VIEW)), &mut bytes)
        .unwrap();
    (bytes, notices)
}
