//! Records the pipelines that a driver could not compile, and chooses what to draw instead.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use life::device::catch_errors;
use session::picture::{DrawMethod, Framing, MAX_CUBES_WITHOUT_RAYS};

use crate::gpu::IS_NATIVE;

/// What one pipeline draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PipelineKind {
    Backdrop,
    Cubes,
    Volume,
    /// `Volume` or `Trace`, compiled for spheres or the smooth shape.
    RoundShapes,
    Flat,
    /// The fallback for `Flat`.
    PlainFlat,
    Walls,
    Trace,
    /// Turns the path tracer's sums into colours.
    Resolve,
    GatherHalo,
    BlurAcross,
    BlurDown,
    Present,
}

/// What a device has failed to do. Clones share one record, so every painter on the device avoids the same failures.
#[derive(Clone, Default)]
pub struct PipelineFailures(Arc<Mutex<Failures>>);

#[derive(Default)]
struct Failures {
    kinds: Vec<PipelineKind>,
    has_no_room_for_volumes: bool,
    pending_notes: Vec<String>,
}

impl PipelineFailures {
    fn lock(&self) -> MutexGuard<'_, Failures> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has(&self, kind: PipelineKind) -> bool {
        self.lock().kinds.contains(&kind)
    }

    pub fn add(&self, kind: PipelineKind) {
        let has_no_3d = matches!(kind, PipelineKind::Cubes | PipelineKind::Volume)
            && (self.has(PipelineKind::Cubes) || self.has(PipelineKind::Volume));
        let consequence = match kind {
            _ if has_no_3d => "draw 3D worlds at all. They still run, and can be saved",
            PipelineKind::PlainFlat => "draw 2D worlds at all. They still run, and can be saved",
            PipelineKind::Present => "draw worlds at all. They still run, and can be saved",
            PipelineKind::Trace | PipelineKind::Resolve => {
                "trace paths, so pictures have plain light"
            }
            PipelineKind::GatherHalo | PipelineKind::BlurAcross | PipelineKind::BlurDown => {
                "draw the halo around live cells, so it is left out"
            }
            PipelineKind::Backdrop => "draw the backdrop, so it is left out",
            PipelineKind::RoundShapes => "draw round shapes, so cells are cubes",
            PipelineKind::Walls => "draw the box, so it is left out",
            PipelineKind::Flat => "shade 2D cells, so they are plain squares",
            PipelineKind::Cubes => "draw cubes the quick way, so 3D worlds are slower",
            PipelineKind::Volume => &format!(
                "march rays, so there are no shadows, and only about {} million cubes are drawn",
                MAX_CUBES_WITHOUT_RAYS as f32 / 1e6
            ),
        };
        let mut failures = self.lock();
        failures.kinds.push(kind);
        failures
            .pending_notes
            .push(format!("This graphics driver cannot {consequence}."));
    }

    pub(crate) fn note_no_room_for_volume(&self) {
        let mut failures = self.lock();
        if !std::mem::replace(&mut failures.has_no_room_for_volumes, true) {
            failures.pending_notes.push(format!(
                "The graphics card has no room for this world, so there are no shadows, and only about {} million cubes are drawn.",
                MAX_CUBES_WITHOUT_RAYS as f32 / 1e6
            ));
        }
    }

    pub fn can_trace(&self) -> bool {
        !self.has(PipelineKind::Trace) && !self.has(PipelineKind::Resolve)
    }

    /// Takes the messages that the user has not yet been shown.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.lock().pending_notes)
    }

    /// Changes `framing` to a draw method that has not failed.
    pub fn avoid(&self, framing: Framing) -> Framing {
        if self.has(PipelineKind::Volume) || self.lock().has_no_room_for_volumes {
            Framing {
                method: DrawMethod::Cubes,
                ..framing
            }
        } else if self.has(PipelineKind::Cubes) {
            Framing {
                method: DrawMethod::Rays,
                ..framing
            }
        } else {
            framing
        }
    }
}

/// Whether the device is lost. Every pipeline fails on a lost device, which must not be blamed on the shaders.
///
/// The answer is always false in a browser, which reports a lost context by an event.
pub(crate) fn is_lost(device: &wgpu::Device) -> bool {
    let map_a_buffer = || {
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: wgpu::MAP_ALIGNMENT,
            usage: wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        buffer.map_async(wgpu::MapMode::Read, .., drop);
    };
    IS_NATIVE && catch_errors(device, map_a_buffer).is_err()
}
