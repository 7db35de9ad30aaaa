//! The pipelines that a graphics driver could not compile, and what is drawn in their place.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::Resource;

use crate::editor::picture::{Framing, MAX_CUBES_WITHOUT_RAYS, Method};

/// What one pipeline draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Layer {
    Backdrop,
    Cubes,
    Volume,
    Flat,
    /// Stands in for `Flat`.
    PlainFlat,
    Walls,
}

/// Every painter on one device shares it.
#[derive(Resource, Clone, Default)]
pub struct PipelineFailures(Arc<Mutex<Failures>>);

#[derive(Default)]
struct Failures {
    layers: Vec<Layer>,
    untold: Vec<String>,
}

impl PipelineFailures {
    fn lock(&self) -> MutexGuard<'_, Failures> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn has(&self, layer: Layer) -> bool {
        self.lock().layers.contains(&layer)
    }

    pub(super) fn add(&self, layer: Layer) {
        let has_no_3d = matches!(layer, Layer::Cubes | Layer::Volume)
            && (self.has(Layer::Cubes) || self.has(Layer::Volume));
        let consequence = match layer {
            _ if has_no_3d => "draw 3D worlds at all. They still run, and can be saved",
            Layer::PlainFlat => "draw 2D worlds at all. They still run, and can be saved",
            Layer::Backdrop => "draw the backdrop, so it is left out",
            Layer::Walls => "draw the box, so it is left out",
            Layer::Flat => "shade 2D cells, so they are plain squares",
            Layer::Cubes => "draw cubes the quick way, so 3D worlds are slower",
            Layer::Volume => &format!(
                "march rays, so there are no shadows, and only about {} million cubes are drawn",
                MAX_CUBES_WITHOUT_RAYS as f32 / 1e6
            ),
        };
        let mut failures = self.lock();
        failures.layers.push(layer);
        failures.untold.push(format!("This graphics driver cannot {consequence}."));
    }

    /// What the user has not yet been told.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.lock().untold)
    }

    /// Asks for a picture that can still be drawn.
    pub fn avoid(&self, framing: Framing) -> Framing {
        if self.has(Layer::Volume) {
            Framing { method: Method::Cubes, ..framing }
        } else if self.has(Layer::Cubes) {
            Framing { method: Method::Rays, ..framing }
        } else {
            framing
        }
    }
}
