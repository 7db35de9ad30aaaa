//! The render sync plugin: asks for the picture that the camera needs, uploads it to the GPU, and draws it.

mod growth;
mod plan;
pub mod quality;
pub mod refinement;

use std::sync::Arc;

use bevy::core_pipeline::core_3d::main_opaque_pass_3d;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::ecs::schedule::ScheduleCleanupPolicy;
use bevy::prelude::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::view::ViewTarget;
use bevy::render::{Extract, Render, RenderApp, RenderStartup, RenderSystems};
pub use plan::{DeviceFailures, DeviceReplaced, DrawJob, DrawPlan};
use render::{Painter, Shot, Tile};
use session::Request;
use session::picture::{Coverage, Framing, Picture};

use super::action::Toast;
use super::camera::CurrentShot;
use super::platform::ActionSender;
use super::schedule::AppSystems;
use super::simulation::{Simulation, is_catching_up};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(plan::plugin);
    let failures = app.world().resource::<DeviceFailures>().clone();
    let sender = app.world().resource::<ActionSender>().clone();
    app.init_resource::<RequestedFraming>().add_systems(
        PostUpdate,
        (
            request_picture.in_set(AppSystems::AskForPicture),
            // A long replay shows its progress, so its pictures must follow the camera too.
            request_picture
                .run_if(is_catching_up)
                .in_set(AppSystems::KeepAwake),
        ),
    );
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else {
        return;
    };
    // Bevy's own pass has nothing to draw here, and would only clear the target. Failing to remove it costs only time.
    let _ = render_app.remove_systems_in_set(
        Core3d,
        main_opaque_pass_3d,
        ScheduleCleanupPolicy::RemoveSystemsOnly,
    );
    render_app
        .insert_resource(failures)
        .insert_resource(sender)
        .init_resource::<WindowPainter>()
        .add_systems(RenderStartup, drop_painter)
        .add_systems(Render, report_failures.in_set(RenderSystems::Cleanup))
        .add_systems(ExtractSchedule, extract_world)
        .add_systems(Render, sync_picture.in_set(RenderSystems::PrepareResources))
        .add_systems(Core3d, present_world.in_set(Core3dSystems::MainPass));
}

/// The framing that was last sent to the session.
#[derive(Resource, Default)]
struct RequestedFraming(Framing);

#[derive(Resource)]
struct WorldToDraw {
    picture: Arc<Picture>,
    shot: Shot,
    jobs: Vec<DrawJob>,
}

#[derive(Resource, Default)]
struct WindowPainter(Option<Painter>);

fn request_picture(
    mut requested: ResMut<RequestedFraming>,
    mut simulation: ResMut<Simulation>,
    plan: Res<DrawPlan>,
) {
    let mut framing = plan.framing;
    if !simulation.snapshot().picture.is_flat() {
        // Orbiting changes the 2D window, which a 3D picture does not depend on.
        framing.window = requested.0.window;
    }
    if simulation.snapshot().picture.coverage == Coverage::Small {
        framing.visible_region = requested.0.visible_region;
    }
    if framing != requested.0 {
        requested.0 = framing;
        simulation.send(Request::Frame(framing));
    }
}

fn extract_world(
    mut commands: Commands,
    simulation: Extract<Res<Simulation>>,
    shot: Extract<CurrentShot>,
    plan: Extract<Res<DrawPlan>>,
) {
    commands.insert_resource(WorldToDraw {
        picture: simulation.snapshot().picture.clone(),
        shot: shot.get(),
        jobs: plan.jobs.clone(),
    });
}

/// Drops the painter at render start-up, because each new GPU device needs its own.
fn drop_painter(mut painter: ResMut<WindowPainter>) {
    painter.0 = None;
}

/// Uploads the picture and runs this frame's draw jobs. The system runs even while the window is hidden, so no job is
/// missed.
fn sync_picture(
    mut painter: ResMut<WindowPainter>,
    world: Res<WorldToDraw>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    failures: Res<DeviceFailures>,
) {
    let new_painter = || {
        Painter::new(
            device.wgpu_device(),
            &queue,
            &world.picture,
            failures.0.clone(),
        )
    };
    let painter = painter.0.get_or_insert_with(new_painter);
    painter.load(&world.picture);
    for job in &world.jobs {
        match job {
            DrawJob::Rough(shot) => painter.draw(shot, Tile::whole(shot.size)),
            DrawJob::Fine(shot, strip) => {
                painter.refine(shot, Tile::whole(shot.size), strip.clone())
            }
        };
    }
}

/// Shows pipeline failures. The toast also wakes the app, which then asks for a picture that can be drawn.
fn report_failures(failures: Res<DeviceFailures>, sender: Res<ActionSender>) {
    for note in failures.0.take_notes() {
        sender.send(Toast::error(note));
    }
}

fn present_world(
    view: ViewQuery<&ViewTarget>,
    mut painter: ResMut<WindowPainter>,
    world: Res<WorldToDraw>,
    mut context: RenderContext,
) {
    if let Some(painter) = &mut painter.0 {
        // Taking the attachment tells Bevy not to clear it before the panels are drawn.
        let target = view.into_inner().get_unsampled_color_attachment().view;
        painter.present(
            context.command_encoder(),
            &world.shot,
            Tile::whole(world.shot.size),
            target,
        );
    }
}
