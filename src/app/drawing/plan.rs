//! Turns the snapshot and the camera into this frame's jobs for the painter.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::growth::Growth;
use super::quality::Governor;
use super::refinement::Refinement;
use crate::app::camera::CurrentShot;
use crate::app::schedule::AppSystems;
use crate::app::settings::UserSettings;
use crate::app::simulation::{Playback, ShowEnd, Simulation};
use crate::app::tools::Tools;
use crate::picture::{Framing, Picture};
use crate::render::{PipelineFailures, Shot, Strip};

/// Things have come to rest once nothing has changed for this long.
const REST: Duration = Duration::from_millis(200);

const MAX_SAMPLES: u32 = 1024;

/// A traced picture takes 36 bytes a pixel, so a larger window stretches one.
const MAX_TRACED_PIXELS: f32 = 2.5e6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drawing>()
        .init_resource::<DeviceFailures>()
        .add_observer(draw_afresh)
        .add_systems(PostUpdate, plan.in_set(AppSystems::PlanDrawing));
}

/// What the window's graphics device could not compile.
#[derive(Resource, Clone, Default)]
pub struct DeviceFailures(pub PipelineFailures);

/// Whatever was made on the window's graphics device is gone.
#[derive(Event)]
pub struct DeviceReplaced;

#[derive(Clone, Debug, PartialEq)]
pub enum DrawJob {
    Rough(Shot),
    Fine(Shot, Strip),
}

#[derive(Resource, Default)]
pub struct Drawing {
    pub jobs: Vec<DrawJob>,
    /// What the next picture should be made for.
    pub framing: Framing,
    /// For timing frames: every one is drawn afresh, and at the quality that the app starts with.
    pub is_timed: bool,
    growth: Growth,
    governor: Governor,
    /// The shot in full, and the simulation's revision, in the last frame.
    watched: Option<(Shot, u64)>,
    unchanged_for: Duration,
    rough: Option<(Arc<Picture>, Shot)>,
    fine: Option<(Shot, Refinement)>,
}

impl Drawing {
    /// How many each pixel on screen has, if it is being traced.
    pub fn samples(&self) -> Option<u32> {
        let (shot, refinement) = self.fine.as_ref()?;
        shot.look.is_traced().then(|| refinement.passes_done())
    }

    /// Returns whether things are at rest.
    fn watch(&mut self, shot: Shot, revision: u64, is_advancing: bool, frame: Duration) -> bool {
        let was_at_rest = self.unchanged_for >= REST;
        let has_changed = self.watched.replace((shot, revision)) != Some((shot, revision));
        if has_changed || is_advancing || self.is_timed {
            if self.unchanged_for.is_zero() && !self.is_timed {
                self.governor.note(frame);
            }
            self.unchanged_for = Duration::ZERO;
        } else if !was_at_rest {
            self.unchanged_for += frame;
        }
        self.unchanged_for >= REST
    }

    fn draw_rough(&mut self, picture: &Arc<Picture>, shot: Shot) {
        let is_drawn =
            |(drawn, of): &(Arc<Picture>, Shot)| Arc::ptr_eq(drawn, picture) && *of == shot;
        if self.is_timed || !self.rough.as_ref().is_some_and(is_drawn) {
            self.rough = Some((picture.clone(), shot));
            self.fine = None;
            self.jobs.push(DrawJob::Rough(shot));
        }
    }

    /// Returns whether there is more to do.
    fn refine(&mut self, shot: Shot, frame: Duration) -> bool {
        let (shot, passes) = if shot.look.is_traced() {
            let resolution = (MAX_TRACED_PIXELS / shot.size.element_product()).sqrt();
            (shot.scaled(resolution.min(1.0)), MAX_SAMPLES)
        } else {
            (shot, 1)
        };
        self.fine.take_if(|(of, _)| *of != shot);
        let (_, refinement) = self
            .fine
            .get_or_insert_with(|| (shot, Refinement::new(shot.size.y as u32, passes)));
        let strips = refinement.next_strips(frame);
        self.jobs
            .extend(strips.into_iter().map(|strip| DrawJob::Fine(shot, strip)));
        !refinement.is_done()
    }
}

fn draw_afresh(_: On<DeviceReplaced>, mut drawing: ResMut<Drawing>) {
    drawing.rough = None;
}

fn plan(
    mut drawing: ResMut<Drawing>,
    simulation: Res<Simulation>,
    playback: Res<Playback>,
    end: ShowEnd,
    shot: CurrentShot,
    tools: Res<Tools>,
    settings: Res<UserSettings>,
    failures: Res<DeviceFailures>,
    window: Single<&Window>,
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let snapshot = simulation.snapshot();
    let picture = &snapshot.picture;
    let frame = time.delta();
    let is_smooth = settings.wants_smooth_motion() && !tools.needs_cells();
    let growth_seconds =
        Growth::seconds(playback.speed(), playback.is_playing()).filter(|_| is_smooth);
    drawing.growth.follow(
        snapshot.generation,
        growth_seconds.filter(|_| picture.has_motion),
        frame,
    );

    let mut full = shot.get();
    full.growth = drawing.growth.share;
    full.look.trace = full.look.trace && failures.0.can_trace();
    let is_advancing = simulation.catching_up_to().is_some()
        || (playback.is_running(&simulation) && end.generations_left(&simulation) != Some(0));
    let is_at_rest = drawing.watch(full, simulation.revision(), is_advancing, frame);
    let quality = drawing.governor.quality;
    // A plane is cheap to draw, and its raster is made for the window's own pixels.
    let density = if picture.is_flat() {
        1.0
    } else {
        window.scale_factor()
    };
    let quick = quality.applied_to(full, density, picture.is_volume());

    drawing.jobs.clear();
    let mut is_finished = is_at_rest;
    if is_at_rest && !picture.is_volume() {
        let unscaled = Shot {
            look: quick.look,
            is_supersampled: quick.is_supersampled,
            ..full
        };
        drawing.draw_rough(picture, unscaled);
    } else {
        drawing.draw_rough(picture, quick);
        if is_at_rest && quick != full {
            is_finished = !drawing.refine(full, frame);
        }
    }
    if !is_finished {
        redraw.write(RequestRedraw);
    }
    let look = if is_at_rest { full.look } else { quick.look };
    drawing.framing = Framing {
        has_motion: growth_seconds.is_some(),
        needs_cells: tools.needs_cells(),
        needs_next_step: tools.shows_next_step,
        ..failures.0.avoid(Shot { look, ..full }.framing())
    };
}
