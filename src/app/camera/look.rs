//! How the world looks.

use bevy::prelude::*;

use crate::app::action::{Act, LookAction, SettingsAction, Toast, ToolAction};
use crate::app::simulation::{SessionEvent, Simulation};
use crate::editor::tools::Tool;
use crate::life::Dimensions;
use crate::scene::Look;
use crate::session::Event;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CurrentLook>()
        .add_observer(carry_out)
        .add_observer(suit_new_world);
}

#[derive(Resource, Default)]
pub struct CurrentLook(pub Look);

fn carry_out(
    action: On<LookAction>,
    mut look: ResMut<CurrentLook>,
    simulation: Res<Simulation>,
    mut commands: Commands,
) {
    let look = &mut look.0;
    match *action {
        LookAction::Choose(after) => {
            commands.act(SettingsAction::NoteLook {
                before: *look,
                after,
            });
            *look = after;
        }
        LookAction::ToggleFlatShading => look.flat_shading = !look.flat_shading,
        LookAction::ToggleAutoOrbit => look.auto_orbit = !look.auto_orbit,
        LookAction::ToggleFollow => look.follow = !look.follow,
        LookAction::ToggleTower if simulation.snapshot().rule.dimensions() == Dimensions::Two => {
            look.tower = !look.tower;
            commands.act(ToolAction::TakeUp(Tool::Look));
        }
        LookAction::ToggleTower => {
            commands.act(Toast::note(
                "The tower shows the past of a 2D world, and this one is 3D.",
            ));
        }
        LookAction::HideTower => look.tower = false,
    }
}

fn suit_new_world(event: On<SessionEvent>, mut look: ResMut<CurrentLook>) {
    match event.0 {
        Event::Opened(Some(view)) => look.0 = view.look,
        Event::Opened(None) | Event::Resized => {
            look.0 = Look {
                follow: false,
                cut: None,
                ..look.0
            }
        }
        _ => {}
    }
}
