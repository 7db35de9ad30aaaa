//! `lifecube._native`: hands Python's values to `crate::scripting`, with the GIL released.
//!
//! The package in `package/` checks its arguments first, and is the only caller.

mod errors;
#[doc(hidden)]
mod scripting;
mod threads;
mod world;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    use crate::scripting::{self, Flags};
    use crate::threads;
    #[pymodule_export]
    use crate::world::World;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        threads::forgo_global_pool();
        Ok(())
    }

    #[pyfunction]
    fn presets() -> String {
        scripting::presets()
    }

    #[pyfunction]
    fn census(
        py: Python<'_>,
        flags: Vec<(String, String)>,
        soups: u64,
        thread_count: usize,
    ) -> PyResult<(String, Vec<String>)> {
        threads::interruptibly(py, move |stop| {
            scripting::census(&Flags(flags), soups, thread_count, stop)
        })
    }
}
