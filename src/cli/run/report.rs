//! The report that `lifecube run` prints, as text or as JSON.

use std::time::Duration;

use life::{Dimensions, Edges, ExactPopulation, Universe};
use num_bigint::BigUint;
use scene::format_grid;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

#[derive(Serialize)]
pub struct Report {
    rule: String,
    dimensions: Dimensions,
    size: Option<[u32; 3]>,
    edges: Edges,
    /// Golly's grid suffix, for a world with twisted edges.
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<String>,
    generation: u64,
    #[serde(serialize_with = "as_integer")]
    alive: BigUint,
    #[serde(serialize_with = "as_integer")]
    fading: BigUint,
    /// The engine that was in use when the run ended.
    engine: &'static str,
    step_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

/// Writes a count of any size as a JSON integer. serde's own integer types are too small.
fn as_integer<S: Serializer>(count: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
    let digits = RawValue::from_string(count.to_string()).map_err(S::Error::custom)?;
    digits.serialize(serializer)
}

impl Report {
    pub fn new(
        universe: &Universe,
        stepping: Duration,
        seed: Option<u64>,
        link: Option<String>,
    ) -> Self {
        let topology = universe.topology();
        let ExactPopulation { alive, fading } = universe.exact_population();
        Self {
            rule: universe.rule().to_string(),
            dimensions: topology.dimensions(),
            size: (topology.edges() != Edges::Infinite).then(|| topology.sides()),
            edges: topology.edges(),
            grid: topology.twist().and(format_grid(topology)),
            generation: universe.generation(),
            alive,
            fading,
            engine: universe.engine().into(),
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
