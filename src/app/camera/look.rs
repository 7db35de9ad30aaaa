//! The colours, light and lens in use: those of an opened link, or else the preset's with the user's overrides.

use bevy::prelude::*;
use life::Dimensions;
use scene::{Look, Style};
use session::Event;
use session::editor::tools::Tool;

use crate::app::action::{
    CameraAction, Dispatch, LookAction, PlaybackAction, SettingsAction, Toast, ToolAction,
};
use crate::app::settings::UserSettings;
use crate::app::simulation::{SessionEvent, Simulation};

pub(super) fn plugin(app: &mut App) {
    let chosen = app.world().resource::<UserSettings>().get().style();
    app.insert_resource(CurrentLook(chosen.over(Style::usual_look())))
        .insert_resource(ChosenStyle(chosen))
        .add_observer(handle_action)
        .add_observer(apply_new_worlds_look);
}

#[derive(Resource)]
pub struct CurrentLook(pub Look);

/// The user's changes to the look in this run, laid over the colours and light in the stored settings.
#[derive(Resource)]
pub struct ChosenStyle(pub Style);

fn handle_action(
    action: On<LookAction>,
    mut current: ResMut<CurrentLook>,
    mut chosen: ResMut<ChosenStyle>,
    simulation: Res<Simulation>,
    mut commands: Commands,
) {
    let before = current.0;
    let look = &mut current.0;
    let mut choices = Style::default();
    match *action {
        LookAction::Choose(after) => *look = after,
        LookAction::ChooseNamed(named) => {
            choices = named.style();
            *look = choices.over(before);
        }
        LookAction::FollowPresets => {
            *look = Look {
                cut: before.cut,
                follow: before.follow,
                ..simulation.snapshot().title.presentation().look()
            };
            chosen.0 = Style::default();
            commands.dispatch(SettingsAction::ForgetStyle);
            return;
        }
        LookAction::ToggleFlatShading => look.flat_shading = !look.flat_shading,
        LookAction::ToggleAutoOrbit => look.auto_orbit = !look.auto_orbit,
        LookAction::ToggleFollow => look.follow = !look.follow,
        LookAction::ToggleTower if simulation.snapshot().rule.dimensions() == Dimensions::Two => {
            look.tower = !look.tower;
            commands.dispatch(ToolAction::SelectTool(Tool::Look));
        }
        LookAction::ToggleTower => {
            commands.dispatch(Toast::note(
                "The tower shows the past of a 2D world, and this one is 3D.",
            ));
        }
        LookAction::HideTower => look.tower = false,
    }
    // The path tracer runs only while nothing moves.
    if look.trace && !before.trace {
        look.auto_orbit = false;
        commands.dispatch(PlaybackAction::Pause);
    }
    if look.isometric && !before.isometric {
        commands.dispatch(CameraAction::Recentre);
    }
    choices = choices.or(Style::of_changes(before, *look));
    chosen.0 = choices.or(chosen.0);
    // Turning the tower off once must not turn it off for every preset that opens as a tower.
    chosen.0.tower.take_if(|is_on| !*is_on);
    commands.dispatch(SettingsAction::AddToStyle(choices));
}

fn apply_new_worlds_look(
    event: On<SessionEvent>,
    mut look: ResMut<CurrentLook>,
    chosen: Res<ChosenStyle>,
) {
    match event.0 {
        Event::Opened(Some(view), _) => look.0 = view.look,
        Event::Opened(None, presentation) => look.0 = chosen.0.over(presentation.look()),
        Event::Resized => {
            look.0.follow = false;
            look.0.cut = None;
        }
        _ => {}
    }
}
