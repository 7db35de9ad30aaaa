//! The render sync: hands the snapshot's picture to the GPU when it has changed, and draws it.
//!
//! Only this file knows Bevy's renderer. The rest draws with a bare device, with no window and no egui.

mod failures;
mod gif_film;
mod offscreen;
mod painter;
mod pipelines;
mod shot;
mod uniform;

use std::sync::Arc;

use bevy::core_pipeline::core_3d::main_opaque_pass_3d;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::ecs::schedule::ScheduleCleanupPolicy;
use bevy::prelude::*;
use bevy::render::render_resource::StoreOp;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::view::{ViewDepthTexture, ViewTarget};
use bevy::render::{Extract, Render, RenderApp, RenderSystems};

pub use failures::PipelineFailures;
pub use gif_film::GifFilm;
pub use offscreen::{Exposure, MAX_IMAGE_SIDE, PICTURE_SIZES, Studio};
pub use shot::{Shot, framing_pose};

use super::action::Action;
use super::camera::CurrentShot;
use super::platform::Courier;
use super::simulation::Simulation;
use super::ui::Toast;
use crate::editor::picture::Picture;
use painter::Painter;

pub(super) fn plugin(app: &mut App) {
    let failures = PipelineFailures::default();
    let courier = app.world().resource::<Courier>().clone();
    app.insert_resource(failures.clone());
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    // Bevy's own pass has nothing to draw here, and would only resolve the target a second time.
    // If it cannot be removed, the cost is all that is lost.
    let _ = render_app.remove_systems_in_set(
        Core3d,
        main_opaque_pass_3d,
        ScheduleCleanupPolicy::RemoveSystemsOnly,
    );
    render_app
        .insert_resource(failures)
        .insert_resource(courier)
        .add_systems(Render, tell_of_failures.in_set(RenderSystems::Cleanup))
        .add_systems(ExtractSchedule, extract_frame)
        .add_systems(Render, sync_picture.in_set(RenderSystems::PrepareResources))
        .add_systems(Core3d, draw_world.in_set(Core3dSystems::MainPass));
}

#[derive(Resource)]
struct Frame {
    picture: Arc<Picture>,
    shot: Shot,
}

#[derive(Resource)]
struct WindowPainter(Painter);

fn extract_frame(
    mut commands: Commands,
    simulation: Extract<Res<Simulation>>,
    shot: Extract<Res<CurrentShot>>,
) {
    commands.insert_resource(Frame { picture: simulation.snapshot.picture.clone(), shot: shot.0 });
}

fn sync_picture(
    mut commands: Commands,
    painter: Option<ResMut<WindowPainter>>,
    frame: Res<Frame>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    failures: Res<PipelineFailures>,
) {
    match painter {
        Some(mut painter) => painter.0.load(&frame.picture),
        None => commands.insert_resource(WindowPainter(Painter::new(
            device.wgpu_device(),
            &queue,
            &frame.picture,
            failures.clone(),
        ))),
    }
}

/// The message also wakes the app, which then asks for a picture that can be drawn.
fn tell_of_failures(failures: Res<PipelineFailures>, courier: Res<Courier>) {
    for note in failures.take_notes() {
        courier.send(Action::Tell(Toast::error(note)));
    }
}

fn draw_world(
    view: ViewQuery<(&ViewTarget, &ViewDepthTexture)>,
    painter: Option<ResMut<WindowPainter>>,
    frame: Res<Frame>,
    mut context: RenderContext,
) {
    let (target, depth) = view.into_inner();
    if let Some(mut painter) = painter {
        let (colour, depth) =
            (target.get_color_attachment(), depth.get_attachment(StoreOp::Discard));
        let whole = Rect::from_corners(Vec2::ZERO, frame.shot.size);
        painter.0.paint(
            context.command_encoder(),
            &frame.shot,
            whole,
            target.main_texture_format(),
            colour,
            depth,
        );
    }
}
