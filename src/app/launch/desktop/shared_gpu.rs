//! Shares the window's GPU device with the session, so that the renderer can read the cells that the GPU engine writes.

use bevy::prelude::*;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice, RenderQueue};
use bevy::render::view::{create_surfaces, prepare_windows};
use bevy::render::{Render, RenderApp, RenderSystems};
use life::{Card, CardDevice};

use crate::app::action::Toast;
use crate::app::platform::ActionSender;

pub(super) fn add_to(app: &mut App, card: &'static Card) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else {
        return;
    };
    let systems = (
        hold_card
            .before(create_surfaces)
            .after(RenderSystems::ExtractCommands),
        lend_card.after(create_surfaces).before(prepare_windows),
        tell_notes.in_set(RenderSystems::Cleanup),
    );
    render_app
        .insert_resource(SharedCard(card))
        .add_systems(Render, systems);
}

#[derive(Resource)]
struct SharedCard(&'static Card);

fn hold_card(card: Res<SharedCard>) {
    card.0.hold(true);
}

fn lend_card(
    card: Res<SharedCard>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    adapter: Res<RenderAdapterInfo>,
) {
    let queue = wgpu::Queue::clone(&queue);
    card.0.hand_over(CardDevice::new(
        device.wgpu_device().clone(),
        queue,
        &adapter,
    ));
    card.0.hold(false);
}

fn tell_notes(card: Res<SharedCard>, sender: Res<ActionSender>) {
    for note in card.0.take_notes() {
        sender.send(Toast::error(note));
    }
}
