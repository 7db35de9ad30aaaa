//! Shares the window's GPU device with the session, so that the renderer can read the cells that the GPU engine writes.

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::{create_surfaces, prepare_windows};
use bevy::render::{Render, RenderApp, RenderSystems};
use session::gpu::SharedGpu;

use crate::app::action::Toast;
use crate::app::platform::ActionSender;

pub(super) fn add_to(app: &mut App, gpu: &'static SharedGpu) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else {
        return;
    };
    let systems = (
        pause_engine
            .before(create_surfaces)
            .after(RenderSystems::ExtractCommands),
        lend_device.after(create_surfaces).before(prepare_windows),
        show_notes.in_set(RenderSystems::Cleanup),
    );
    render_app
        .insert_resource(WindowGpu(gpu))
        .add_systems(Render, systems);
}

#[derive(Resource, Deref)]
struct WindowGpu(&'static SharedGpu);

fn pause_engine(gpu: Res<WindowGpu>) {
    gpu.set_paused(true);
}

fn lend_device(gpu: Res<WindowGpu>, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    gpu.lend(device.wgpu_device(), &queue);
    gpu.set_paused(false);
}

fn show_notes(gpu: Res<WindowGpu>, sender: Res<ActionSender>) {
    for note in gpu.take_notes() {
        sender.send(Toast::error(note));
    }
}
