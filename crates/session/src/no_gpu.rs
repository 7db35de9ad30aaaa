//! Takes the place of `gpu.rs` in a build without the gpu engine.

use life::{EngineChoice, Limits};

pub fn with_headless_gpu(limits: Limits) -> anyhow::Result<Limits> {
    anyhow::ensure!(
        limits.engine() != EngineChoice::Gpu,
        "this build has no gpu engine: build with the default features, or with `--features gpu`"
    );
    Ok(limits)
}

pub fn take_headless_notes() -> Vec<String> {
    Vec::new()
}
