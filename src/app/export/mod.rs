//! Screenshots, pictures and films of the world, without the panels.

mod film_encoder;
mod job;

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::window::RequestRedraw;
use render::OffscreenRenderer;
use session::{Event, Request};

use super::action::{Act, ExportAction, ExportOrder, PlaybackAction, Toast};
use super::camera::CurrentShot;
use super::platform::ActionSender;
use super::render_sync::{DeviceFailures, DeviceReplaced, Drawing};
use super::schedule::AppSystems;
use super::simulation::{Playback, SessionEvent, Simulation};

use job::{Recording, Stage};

/// The fewest samples per pixel in a screenshot, for when path tracing has barely begun.
const MIN_SAMPLES: u32 = 8;

pub(super) fn plugin(app: &mut App) {
    let work = (
        start_next,
        ask_for_capture,
        draw.run_if(resource_exists::<RenderDevice>),
    );
    app.init_resource::<ExportQueue>()
        .add_observer(handle_action)
        .add_observer(receive_capture)
        .add_observer(draw_frame_again)
        .add_systems(PostUpdate, work.chain().in_set(AppSystems::Export));
}

/// The pending exports. Each advances a little in every frame, so that the window stays responsive.
#[derive(Resource, Default)]
pub struct ExportQueue {
    orders: VecDeque<ExportOrder>,
    recording: Option<Recording>,
    renderer: Option<OffscreenRenderer>,
    /// The number of captures requested and not yet received. All but the latest are discarded.
    awaited: usize,
}

impl ExportQueue {
    /// The progress from 0 to 1 of an export that takes longer than a screenshot.
    pub fn progress(&self) -> Option<f32> {
        let recording = self.recording.as_ref()?;
        recording.is_slow().then(|| recording.progress())
    }
}

fn handle_action(
    action: On<ExportAction>,
    mut exports: ResMut<ExportQueue>,
    mut commands: Commands,
) {
    match *action {
        ExportAction::Screenshot => exports.orders.push_back(ExportOrder::default()),
        ExportAction::Start(order) => exports.orders.push_back(order),
        ExportAction::Cancel => {
            exports.orders.clear();
            exports.recording = None;
            commands.act(Toast::note(
                "The export was stopped, and nothing was saved.",
            ));
        }
    }
}

fn start_next(
    mut exports: ResMut<ExportQueue>,
    simulation: Res<Simulation>,
    shot: CurrentShot,
    drawing: Res<Drawing>,
    mut commands: Commands,
) {
    if exports.recording.is_some() {
        return;
    }
    let Some(order) = exports.orders.pop_front() else {
        return;
    };
    if order.film.is_some() {
        commands.act(PlaybackAction::Pause);
        if simulation.catching_up_to().is_some() {
            commands.act(Request::Stop);
        }
    }
    let shown_samples = drawing.samples().unwrap_or(0).max(MIN_SAMPLES);
    exports.recording = Some(Recording::new(
        order,
        shot.get(),
        order.samples.unwrap_or(shown_samples),
    ));
}

fn ask_for_capture(
    mut exports: ResMut<ExportQueue>,
    mut simulation: ResMut<Simulation>,
    playback: Res<Playback>,
    failures: Res<DeviceFailures>,
    sender: Res<ActionSender>,
) {
    let Some(recording) = &mut exports.recording else {
        return;
    };
    match recording.stage {
        Stage::Stepping | Stage::AwaitingWorld
            if playback.is_playing() || simulation.revision() != recording.revision =>
        {
            let frames = recording.frames_done;
            let notice = format!("The film ends at frame {frames}, where the world was changed.");
            if let Err(error) = recording.save_film(vec![notice], &sender) {
                tell_of_failure(&error, &sender);
            }
            exports.recording = None;
            return;
        }
        Stage::Stepping => {
            simulation.send(Request::StepBy(recording.generations_to_next()));
            recording.revision = simulation.revision();
            recording.stage = Stage::AwaitingWorld;
            return;
        }
        Stage::AwaitingWorld if simulation.is_busy() => return,
        Stage::AwaitingWorld | Stage::Ready => {}
        Stage::AwaitingCapture | Stage::Drawing(..) => return,
    }
    let shot = recording.shot();
    recording.framing = failures.0.avoid(shot.framing());
    recording.revision = simulation.revision();
    recording.stage = Stage::AwaitingCapture;
    simulation.send(Request::Capture {
        framing: recording.framing,
        view: shot.view(),
    });
    exports.awaited += 1;
}

fn receive_capture(event: On<SessionEvent>, mut exports: ResMut<ExportQueue>) {
    let Event::Captured(capture) = &event.0 else {
        return;
    };
    exports.awaited -= 1;
    if exports.awaited == 0
        && let Some(recording) = &mut exports.recording
        && matches!(recording.stage, Stage::AwaitingCapture)
    {
        match capture {
            Some(capture) => recording.start_drawing(capture.clone()),
            // The capture failed, and the session has already reported why.
            None => exports.recording = None,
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
    let Some(recording) = &mut exports.recording else {
        exports.renderer = None;
        return;
    };
    redraw.write(RequestRedraw);
    let Stage::Drawing(tiled, _) = &mut recording.stage else {
        return;
    };
    let renderer = exports.renderer.get_or_insert_with(|| {
        OffscreenRenderer::new(device.wgpu_device(), &queue, failures.0.clone())
    });
    let Some(image) = renderer.advance(tiled).transpose() else {
        return;
    };
    match image.and_then(|image| recording.add(image, &sender)) {
        Ok(false) => {}
        Ok(true) => {
            if recording.order.film.is_some_and(|order| order.film.loops) {
                sender.send(Request::StepBy(recording.generations_to_next()));
            }
            exports.recording = None;
        }
        Err(error) if renderer.should_retry(&error, recording.framing) => {
            recording.stage = Stage::Ready
        }
        Err(error) => {
            tell_of_failure(&error, &sender);
            exports.recording = None;
        }
    }
}

fn draw_frame_again(_: On<DeviceReplaced>, mut exports: ResMut<ExportQueue>) {
    exports.renderer = None;
    if let Some(recording) = &mut exports.recording
        && matches!(recording.stage, Stage::Drawing(..))
    {
        recording.stage = Stage::Ready;
    }
}

fn tell_of_failure(error: &anyhow::Error, sender: &ActionSender) {
    sender.send(Toast::error(format!("Cannot make the picture: {error:#}.")));
}
