//! The crate's tests, and the helpers that they share.

mod batches;
mod catalogue;
mod census;
mod circuit_parts;
mod circuits;
mod codes;
mod collisions;
mod edges;
mod emitters;
mod envelopes;
mod groups;
mod identify;
mod names;
mod rule_range;
mod search;
mod symmetries;

use life::{Limits, Topology, Universe};
use scene::{Preset, Scene};

use crate::{Identifier, Identity, Report};

fn identify(universe: Universe, max_generations: u64) -> Identity {
    report(universe, max_generations).identity
}

fn report(universe: Universe, max_generations: u64) -> Report {
    let mut identifier = Identifier::new(universe, max_generations).unwrap();
    std::iter::repeat_with(|| identifier.work())
        .flatten()
        .next()
        .unwrap()
}

fn preset(name: &str, topology: Option<Topology>) -> Universe {
    let scene = &Preset::find(name).unwrap().scene;
    Scene {
        topology: topology.unwrap_or(scene.topology),
        ..scene.clone()
    }
    .build(Limits::default())
    .unwrap()
}
