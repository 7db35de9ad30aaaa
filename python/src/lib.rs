//! `lifecube._native`: PyO3 bindings over Lifecube's crates, which release the GIL while they work.
//!
//! The Python code in `package/` is the only caller, and checks its arguments first.

mod animation;
mod census;
mod errors;
mod export;
mod measures;
mod model;
mod options;
mod past;
mod state;
mod threads;
mod world;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;
    use scene::Preset;
    use serde_json::json;

    #[pymodule_export]
    use crate::animation::Animation;
    #[pymodule_export]
    use crate::census::census;
    use crate::state::unambiguous_rulestring;
    use crate::threads;
    #[pymodule_export]
    use crate::world::World;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        threads::disable_global_pool();
        Ok(())
    }

    /// Every preset, as a JSON array.
    #[pyfunction]
    fn presets() -> String {
        let entry = |preset: &Preset| {
            json!({
                "name": preset.name,
                "rule": unambiguous_rulestring(&preset.scene.rule),
                "dimensions": preset.scene.rule.dimensions(),
                "description": preset.description,
                "credit": preset.credit,
            })
        };
        json!(Vec::from_iter(Preset::all().iter().map(entry))).to_string()
    }
}
