//! Restarts rendering on a new GPU device when the window's device is lost.

use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::SpecializedRenderPipelines;
use bevy::render::{RenderApp, RenderStartup};
use bevy::window::RequestRedraw;
use bevy_egui::render::EguiPipeline;
use bevy_egui::render::systems::{EguiRenderData, EguiTransforms};
use session::Request;
use session::gpu::SharedGpu;

use crate::app::action::{Dispatch, Toast};
use crate::app::render_sync::{DeviceReplaced, DrawPlan};
use crate::app::schedule::AppSystems;

/// A driver that fails this many times will not recover.
const MAX_ATTEMPTS: u32 = 6;

/// The frames that Bevy takes to restart, in which it draws nothing.
const FRAMES_TO_RECOVER: u32 = 8;

pub(super) fn add_to(app: &mut App, gpu: &'static SharedGpu) {
    app.insert_resource(RenderErrorHandler(handle_error))
        .insert_resource(Recovery {
            gpu,
            attempts: 0,
            frames_left: 0,
        })
        .add_systems(PostUpdate, recover.before(AppSystems::PlanDrawing));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.add_systems(RenderStartup, restart_egui);
    }
}

#[derive(Resource)]
struct Recovery {
    gpu: &'static SharedGpu,
    attempts: u32,
    frames_left: u32,
}

fn handle_error(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let mut recovery = world.resource_mut::<Recovery>();
    // Work submitted in the lost device's last frame fails too, and Bevy reports those errors next.
    let is_from_loss = error.ty == ErrorType::DeviceLost || recovery.frames_left > 0;
    if !is_from_loss || recovery.attempts == MAX_ATTEMPTS {
        world.write_message(AppExit::error());
        return RenderErrorPolicy::StopRendering;
    }
    recovery.attempts += 1;
    recovery.frames_left = FRAMES_TO_RECOVER;
    recovery.gpu.mark_replaced();
    world.write_message(RequestRedraw);
    RenderErrorPolicy::Recover(default())
}

fn recover(
    mut recovery: ResMut<Recovery>,
    plan: Res<DrawPlan>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut commands: Commands,
) {
    if recovery.frames_left == 0 {
        return;
    }
    if recovery.frames_left == FRAMES_TO_RECOVER {
        commands.dispatch(Request::Frame(plan.framing));
        commands.dispatch(Toast::error("The graphics card stopped and was started again. The processor steps the world from now on, and nothing is lost."));
    }
    recovery.frames_left -= 1;
    commands.trigger(DeviceReplaced);
    redraw.write(RequestRedraw);
}

/// Drops bevy_egui's buffers and pipelines, which it would otherwise keep from the lost device.
fn restart_egui(mut commands: Commands) {
    commands.insert_resource(SpecializedRenderPipelines::<EguiPipeline>::default());
    commands.insert_resource(EguiTransforms::default());
    commands.insert_resource(EguiRenderData::default());
}
