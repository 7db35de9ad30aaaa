//! The choice of engine, which the commands that step share.

use anyhow::bail;
use clap::Args;
use life::{Edges, EngineChoice, Limits, Topology};
use scene::Story;
use session::gpu::{take_headless_notes, with_headless_gpu};

use super::choice::one_of;
use super::output::UsageError;

#[derive(Args)]
pub struct EngineArguments {
    /// The engine that steps the world. All give the same cells: chunked is fastest on chaos, hashlife on regular patterns and gpu on large boxes, and auto picks by measuring
    #[arg(long, default_value_t, value_parser = one_of::<EngineChoice>())]
    engine: EngineChoice,
}

impl EngineArguments {
    /// Returns `limits` with the chosen engine, or a usage error if that engine cannot run the world.
    pub fn limits_for(&self, story: &Story, limits: Limits) -> anyhow::Result<Limits> {
        let rule = &story.rule();
        let topology = story.topology();
        let engine = self.engine;
        if story.inside().is_some() && matches!(engine, EngineChoice::Hashlife | EngineChoice::Gpu)
        {
            bail!(UsageError::new(format!(
                "the {engine} engine cannot run a world that is confined to a shape: leave out --engine"
            )));
        }
        if let Some(need) = engine.unmet_requirement(rule, topology) {
            let wrapping_box = Topology::new(rule.dimensions(), [1; 3], Edges::Wrap);
            let found = match engine {
                EngineChoice::Hashlife if topology.edges() != Edges::Infinite => {
                    format!("{topology}: add --edges infinite")
                }
                EngineChoice::Gpu if engine.can_run(rule, wrapping_box) => {
                    format!("{topology}: add --size, and --edges wrap or dead")
                }
                _ => rule.to_string(),
            };
            bail!(UsageError::new(format!(
                "the {engine} engine needs {need}, and this one is {found}"
            )));
        }
        with_headless_gpu(limits.with_engine(engine))
    }
}

/// Prints why a world had to leave the GPU, if it did.
pub fn report_gpu_fallbacks() {
    super::output::notices(&take_headless_notes());
}
