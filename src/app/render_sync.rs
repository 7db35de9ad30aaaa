//! The render sync: asks for the picture that the camera needs, hands it to the GPU, and draws it.

use std::sync::Arc;

use bevy::core_pipeline::core_3d::main_opaque_pass_3d;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::ecs::schedule::ScheduleCleanupPolicy;
use bevy::prelude::*;
use bevy::render::render_resource::StoreOp;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::view::{ViewDepthTexture, ViewTarget};
use bevy::render::{Extract, Render, RenderApp, RenderSystems};

use super::action::Toast;
use super::camera::CurrentShot;
use super::platform::ActionSender;
use super::schedule::AppSystems;
use super::simulation::{Simulation, is_catching_up};
use super::tools::Tools;
use crate::picture::{Framing, Picture};
use crate::render::{Painter, PipelineFailures, Shot, Tile};
use crate::session::Request;

pub(super) fn plugin(app: &mut App) {
    let failures = DeviceFailures::default();
    let sender = app.world().resource::<ActionSender>().clone();
    app.insert_resource(failures.clone())
        .init_resource::<AskedFraming>()
        .add_systems(
            PostUpdate,
            (
                ask_for_picture.in_set(AppSystems::AskForPicture),
                // A long catch-up shows its progress, so it must follow the camera too.
                ask_for_picture
                    .run_if(is_catching_up)
                    .in_set(AppSystems::KeepAwake),
            ),
        );
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else {
        return;
    };
    // Bevy's own pass has nothing to draw here, and would only resolve the target a second time.
    // If it cannot be removed, the cost is all that is lost.
    let _ = render_app.remove_systems_in_set(
        Core3d,
        main_opaque_pass_3d,
        ScheduleCleanupPolicy::RemoveSystemsOnly,
    );
    render_app
        .insert_resource(failures)
        .insert_resource(sender)
        .add_systems(Render, tell_of_failures.in_set(RenderSystems::Cleanup))
        .add_systems(ExtractSchedule, extract_world)
        .add_systems(Render, sync_picture.in_set(RenderSystems::PrepareResources))
        .add_systems(Core3d, draw_world.in_set(Core3dSystems::MainPass));
}

/// What the window's graphics device could not compile.
#[derive(Resource, Clone, Default)]
pub struct DeviceFailures(pub PipelineFailures);

/// What the session was last told to make pictures of.
#[derive(Resource, Default)]
struct AskedFraming(Framing);

#[derive(Resource)]
struct WorldToDraw {
    picture: Arc<Picture>,
    shot: Shot,
}

#[derive(Resource)]
struct WindowPainter(Painter);

fn ask_for_picture(
    mut asked: ResMut<AskedFraming>,
    mut simulation: ResMut<Simulation>,
    shot: CurrentShot,
    tools: Res<Tools>,
    failures: Res<DeviceFailures>,
) {
    let mut framing = failures.0.avoid(shot.get().framing());
    framing.needs_cells = tools.is_in_hand();
    if !simulation.snapshot().picture.is_flat() {
        // Orbiting changes the window, and a solid picture does not depend on it.
        framing.window = asked.0.window;
    }
    if framing != asked.0 {
        asked.0 = framing;
        simulation.send(Request::Frame(framing));
    }
}

fn extract_world(
    mut commands: Commands,
    simulation: Extract<Res<Simulation>>,
    shot: Extract<CurrentShot>,
) {
    commands.insert_resource(WorldToDraw {
        picture: simulation.snapshot().picture.clone(),
        shot: shot.get(),
    });
}

fn sync_picture(
    mut commands: Commands,
    painter: Option<ResMut<WindowPainter>>,
    world: Res<WorldToDraw>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    failures: Res<DeviceFailures>,
) {
    match painter {
        Some(mut painter) => painter.0.load(&world.picture),
        None => commands.insert_resource(WindowPainter(Painter::new(
            device.wgpu_device(),
            &queue,
            &world.picture,
            failures.0.clone(),
        ))),
    }
}

/// The message also wakes the app, which then asks for a picture that can be drawn.
fn tell_of_failures(failures: Res<DeviceFailures>, sender: Res<ActionSender>) {
    for note in failures.0.take_notes() {
        sender.send(Toast::error(note));
    }
}

fn draw_world(
    view: ViewQuery<(&ViewTarget, &ViewDepthTexture)>,
    painter: Option<ResMut<WindowPainter>>,
    world: Res<WorldToDraw>,
    mut context: RenderContext,
) {
    let (target, depth) = view.into_inner();
    if let Some(mut painter) = painter {
        let colour = target.get_color_attachment();
        let depth = depth.get_attachment(StoreOp::Discard);
        let whole = Tile::whole(world.shot.size);
        painter.0.paint(
            context.command_encoder(),
            &world.shot,
            whole,
            target.main_texture_format(),
            colour,
            depth,
        );
    }
}
