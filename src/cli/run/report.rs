//! What a run prints.

use std::time::Duration;

use serde::Serialize;

use crate::life::{Dimensions, Edges, Population, Universe};

#[derive(Serialize)]
pub struct Report {
    rule: String,
    dimensions: Dimensions,
    size: Option<[u32; 3]>,
    edges: Edges,
    generation: u64,
    alive: u64,
    fading: u64,
    step_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

impl Report {
    pub fn new(
        universe: &Universe,
        stepping: Duration,
        seed: Option<u64>,
        link: Option<String>,
    ) -> Self {
        let topology = universe.topology();
        let Population { alive, fading } = universe.population();
        Self {
            rule: universe.rule().to_string(),
            dimensions: topology.dimensions(),
            size: (topology.edges() != Edges::Infinite).then(|| topology.sides()),
            edges: topology.edges(),
            generation: universe.generation(),
            alive,
            fading,
            step_seconds: stepping.as_secs_f64(),
            seed,
            link,
        }
    }

    pub fn in_words(&self, universe: &Universe) -> String {
        let Self {
            rule,
            dimensions,
            generation,
            alive,
            fading,
            ..
        } = self;
        let link = self
            .link
            .as_ref()
            .map_or_else(String::new, |link| format!("\n{link}"));
        format!(
            "Rule {rule} ({dimensions}), {}\nGeneration {generation}: {alive} alive, {fading} fading{link}",
            universe.topology()
        )
    }
}
