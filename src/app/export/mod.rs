//! Screenshots, pictures and films of the world, without the panels.

mod film_encoder;
mod job;

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::window::RequestRedraw;
use job::{ExportJob, ExportStage};
use render::OffscreenRenderer;
use session::{Event, Request};

use super::action::{Dispatch, ExportAction, ExportOptions, PlaybackAction, Toast};
use super::camera::CurrentShot;
use super::platform::ActionSender;
use super::render_sync::{DeviceFailures, DeviceReplaced, DrawPlan};
use super::schedule::AppSystems;
use super::simulation::{Playback, SessionEvent, Simulation};

/// The fewest samples per pixel in a screenshot, for when path tracing has barely begun.
const MIN_SAMPLES: u32 = 8;

pub(super) fn plugin(app: &mut App) {
    let work = (
        start_next,
        request_capture,
        draw.run_if(resource_exists::<RenderDevice>),
    );
    app.init_resource::<ExportQueue>()
        .add_observer(handle_action)
        .add_observer(receive_capture)
        .add_observer(redraw_frame)
        .add_systems(PostUpdate, work.chain().in_set(AppSystems::Export));
}

/// The pending exports. Each advances a little in every frame, so that the window stays responsive.
#[derive(Resource, Default)]
pub struct ExportQueue {
    pending: VecDeque<ExportOptions>,
    job: Option<ExportJob>,
    renderer: Option<OffscreenRenderer>,
    /// The number of captures requested and not yet received. All but the latest are discarded.
    pending_captures: usize,
}

impl ExportQueue {
    /// The progress from 0 to 1 of an export that takes longer than a screenshot.
    pub fn progress(&self) -> Option<f32> {
        let job = self.job.as_ref()?;
        job.is_slow().then(|| job.progress())
    }
}

fn handle_action(
    action: On<ExportAction>,
    mut exports: ResMut<ExportQueue>,
    mut commands: Commands,
) {
    match *action {
        ExportAction::Screenshot => exports.pending.push_back(ExportOptions::default()),
        ExportAction::Start(options) => exports.pending.push_back(options),
        ExportAction::Cancel => {
            exports.pending.clear();
            exports.job = None;
            commands.dispatch(Toast::note(
                "The export was stopped, and nothing was saved.",
            ));
        }
    }
}

fn start_next(
    mut exports: ResMut<ExportQueue>,
    simulation: Res<Simulation>,
    shot: CurrentShot,
    plan: Res<DrawPlan>,
    mut commands: Commands,
) {
    if exports.job.is_some() {
        return;
    }
    let Some(options) = exports.pending.pop_front() else {
        return;
    };
    if options.film.is_some() {
        commands.dispatch(PlaybackAction::Pause);
        if simulation.catching_up_to().is_some() {
            commands.dispatch(Request::Stop);
        }
    }
    let shown_samples = plan.samples().unwrap_or(0).max(MIN_SAMPLES);
    exports.job = Some(ExportJob::new(
        options,
        shot.get(),
        options.samples.unwrap_or(shown_samples),
    ));
}

fn request_capture(
    mut exports: ResMut<ExportQueue>,
    mut simulation: ResMut<Simulation>,
    playback: Res<Playback>,
    failures: Res<DeviceFailures>,
    sender: Res<ActionSender>,
) {
    let Some(job) = &mut exports.job else {
        return;
    };
    match job.stage {
        ExportStage::Stepping | ExportStage::AwaitingWorld
            if playback.is_playing() || simulation.revision() != job.revision =>
        {
            let frames = job.frames_done;
            let notice = format!("The film ends at frame {frames}, where the world was changed.");
            if let Err(error) = job.save_film(vec![notice], &sender) {
                report_failure(&error, &sender);
            }
            exports.job = None;
            return;
        }
        ExportStage::Stepping => {
            simulation.send(Request::StepBy(job.generations_to_next()));
            job.revision = simulation.revision();
            job.stage = ExportStage::AwaitingWorld;
            return;
        }
        ExportStage::AwaitingWorld if simulation.is_busy() => return,
        ExportStage::AwaitingWorld | ExportStage::Ready => {}
        ExportStage::AwaitingCapture | ExportStage::DrawPlan(..) => return,
    }
    let shot = job.shot();
    job.framing = failures.0.avoid(shot.framing());
    job.revision = simulation.revision();
    job.stage = ExportStage::AwaitingCapture;
    simulation.send(Request::Capture {
        framing: job.framing,
        view: shot.view(),
    });
    exports.pending_captures += 1;
}

fn receive_capture(event: On<SessionEvent>, mut exports: ResMut<ExportQueue>) {
    let Event::Captured(capture) = &event.0 else {
        return;
    };
    exports.pending_captures -= 1;
    if exports.pending_captures == 0
        && let Some(job) = &mut exports.job
        && matches!(job.stage, ExportStage::AwaitingCapture)
    {
        match capture {
            Some(capture) => job.start_drawing(capture.clone()),
            // The capture failed, and the session has already reported why.
            None => exports.job = None,
        }
    }
}

fn draw(
    mut exports: ResMut<ExportQueue>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    failures: Res<DeviceFailures>,
    sender: Res<ActionSender>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let exports = &mut *exports;
    let Some(job) = &mut exports.job else {
        exports.renderer = None;
        return;
    };
    redraw.write(RequestRedraw);
    let ExportStage::DrawPlan(tiled, _) = &mut job.stage else {
        return;
    };
    let renderer = exports.renderer.get_or_insert_with(|| {
        OffscreenRenderer::new(device.wgpu_device(), &queue, failures.0.clone())
    });
    let Some(image) = renderer.advance(tiled).transpose() else {
        return;
    };
    match image.and_then(|image| job.add(image, &sender)) {
        Ok(false) => {}
        Ok(true) => {
            if job.options.film.is_some_and(|options| options.film.loops) {
                sender.send(Request::StepBy(job.generations_to_next()));
            }
            exports.job = None;
        }
        Err(error) if renderer.should_retry(&error, job.framing) => job.stage = ExportStage::Ready,
        Err(error) => {
            report_failure(&error, &sender);
            exports.job = None;
        }
    }
}

fn redraw_frame(_: On<DeviceReplaced>, mut exports: ResMut<ExportQueue>) {
    exports.renderer = None;
    if let Some(job) = &mut exports.job
        && matches!(job.stage, ExportStage::DrawPlan(..))
    {
        job.stage = ExportStage::Ready;
    }
}

fn report_failure(error: &anyhow::Error, sender: &ActionSender) {
    sender.send(Toast::error(format!("Cannot make the picture: {error:#}.")));
}
