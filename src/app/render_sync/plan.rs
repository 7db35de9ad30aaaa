//! Plans each frame's draw jobs: a quick picture while things move, and a fine one when they rest.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use render::{PipelineFailures, Shot, Strip};
use session::picture::{Framing, Picture};

use super::growth::GrowthAnimation;
use super::quality::QualityGovernor;
use super::refinement::Refinement;
use crate::app::camera::CurrentShot;
use crate::app::input::Tools;
use crate::app::schedule::AppSystems;
use crate::app::settings::UserSettings;
use crate::app::simulation::{Playback, ShowEnd, Simulation};

/// The view is at rest once nothing has changed for this long.
const REST_DELAY: Duration = Duration::from_millis(200);

const MAX_SAMPLES: u32 = 1024;

/// A path-traced picture takes 36 bytes a pixel, so a larger window is traced at this size and stretched.
const MAX_TRACED_PIXELS: f32 = 2.5e6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DrawPlan>()
        .init_resource::<DeviceFailures>()
        .add_observer(redraw_on_new_device)
        .add_systems(PostUpdate, plan_frame.in_set(AppSystems::PlanDrawing));
}

/// The pipelines that the window's GPU could not compile.
#[derive(Resource, Clone, Default)]
pub struct DeviceFailures(pub PipelineFailures);

/// Triggered when the window's GPU device is replaced, which destroys everything made on the old one.
#[derive(Event)]
pub struct DeviceReplaced;

#[derive(Clone, Debug, PartialEq)]
pub enum DrawJob {
    Rough(Shot),
    Fine(Shot, Strip),
}

#[derive(Resource, Default)]
pub struct DrawPlan {
    pub jobs: Vec<DrawJob>,
    /// The view that the session should make its next picture for.
    pub framing: Framing,
    /// Whether frames are being timed. Every frame is then drawn afresh, at the quality that the app starts with.
    pub is_timed: bool,
    growth: GrowthAnimation,
    governor: QualityGovernor,
    /// The previous frame's full-quality camera and simulation revision, kept to detect changes.
    previous: Option<(Shot, u64)>,
    unchanged_for: Duration,
    rough: Option<(Arc<Picture>, Shot)>,
    fine: Option<(Shot, Refinement)>,
}

impl DrawPlan {
    /// The samples per pixel so far, if the picture is being path-traced.
    pub fn samples(&self) -> Option<u32> {
        let (shot, refinement) = self.fine.as_ref()?;
        shot.look.is_traced().then(|| refinement.passes_done())
    }

    /// Records whether anything changed in this frame, and returns whether the view is at rest.
    fn track_changes(
        &mut self,
        shot: Shot,
        revision: u64,
        is_advancing: bool,
        frame: Duration,
    ) -> bool {
        let was_at_rest = self.unchanged_for >= REST_DELAY;
        let has_changed = self.previous.replace((shot, revision)) != Some((shot, revision));
        if has_changed || is_advancing || self.is_timed {
            if self.unchanged_for.is_zero() && !self.is_timed {
                self.governor.record_frame(frame);
            }
            self.unchanged_for = Duration::ZERO;
        } else if !was_at_rest {
            self.unchanged_for += frame;
        }
        self.unchanged_for >= REST_DELAY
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

    /// Queues this frame's strips of the fine picture, and returns whether more remain.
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

fn redraw_on_new_device(_: On<DeviceReplaced>, mut plan: ResMut<DrawPlan>) {
    plan.rough = None;
}

fn plan_frame(
    mut plan: ResMut<DrawPlan>,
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
        GrowthAnimation::seconds(playback.speed(), playback.is_playing()).filter(|_| is_smooth);
    plan.growth.follow(
        snapshot.generation,
        growth_seconds.filter(|_| picture.has_motion),
        frame,
    );

    let mut full = shot.get();
    full.growth = plan.growth.share;
    full.look.trace = full.look.trace && failures.0.can_trace();
    let is_advancing = simulation.catching_up_to().is_some()
        || (playback.is_running(&simulation) && end.generations_left(&simulation) != Some(0));
    let is_at_rest = plan.track_changes(full, simulation.revision(), is_advancing, frame);
    let quality = plan.governor.quality;
    // A 2D world is cheap to draw and its raster is made for the window's own pixels, so it is never scaled down.
    let density = if picture.is_flat() {
        1.0
    } else {
        window.scale_factor()
    };
    let quick = quality.applied_to(full, density, picture.is_volume());

    plan.jobs.clear();
    let mut is_finished = is_at_rest;
    if is_at_rest && !picture.is_volume() {
        let unscaled = Shot {
            look: quick.look,
            is_supersampled: quick.is_supersampled,
            ..full
        };
        plan.draw_rough(picture, unscaled);
    } else {
        plan.draw_rough(picture, quick);
        if is_at_rest && quick != full {
            is_finished = !plan.refine(full, frame);
        }
    }
    if !is_finished {
        redraw.write(RequestRedraw);
    }
    let look = if is_at_rest { full.look } else { quick.look };
    plan.framing = Framing {
        has_motion: growth_seconds.is_some(),
        needs_cells: tools.needs_cells(),
        needs_next_step: tools.shows_next_step,
        ..failures.0.avoid(Shot { look, ..full }.framing())
    };
}
