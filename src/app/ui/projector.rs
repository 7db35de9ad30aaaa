//! Settings for presenting to a room: larger text, full screen and hidden bars.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiContext;

use crate::app::action::{Dispatch, ProjectorAction, Toast};
use crate::app::platform;
use crate::app::schedule::AppSystems;

const TEXT_SCALES: [f32; 8] = [1.0, 1.15, 1.3, 1.44, 1.7, 2.0, 2.5, 3.0];

/// The short and long sides of the smallest screen that the panels fit on.
const MIN_SCREEN_SIZE: Vec2 = Vec2::new(320.0, 568.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Projector>()
        .add_observer(handle_action)
        .add_systems(PostUpdate, scale_text.in_set(AppSystems::KeepAwake));
}

#[derive(Resource, Default)]
pub struct Projector {
    /// An index into [`TEXT_SCALES`].
    text_size: usize,
    pub hides_bars: bool,
}

fn handle_action(
    action: On<ProjectorAction>,
    mut projector: ResMut<Projector>,
    mut window: Single<&mut Window>,
    mut commands: Commands,
) {
    let largest = largest_text_size(&window);
    let size = projector.text_size.min(largest);
    match *action {
        ProjectorAction::LargerText if size == largest => {
            commands.dispatch(Toast::note("There is no room for larger text."));
        }
        ProjectorAction::LargerText => projector.text_size = size + 1,
        ProjectorAction::SmallerText => projector.text_size = size.saturating_sub(1),
        ProjectorAction::UsualText => projector.text_size = 0,
        ProjectorAction::ToggleFullScreen => platform::toggle_full_screen(&mut window),
        ProjectorAction::ToggleBars if projector.hides_bars => projector.hides_bars = false,
        ProjectorAction::ToggleBars => {
            projector.hides_bars = true;
            commands.dispatch(Toast::note("Esc brings the bars back."));
        }
    }
}

fn largest_text_size(window: &Window) -> usize {
    let size = window.size();
    let most = (Vec2::new(size.min_element(), size.max_element()) / MIN_SCREEN_SIZE).min_element();
    TEXT_SCALES
        .iter()
        .rposition(|&scale| scale <= most)
        .unwrap_or(0)
}

fn scale_text(
    projector: Res<Projector>,
    window: Single<&Window>,
    mut context: Single<&mut EguiContext>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let scale = TEXT_SCALES[projector.text_size.min(largest_text_size(&window))];
    let context = context.get_mut();
    if context.zoom_factor() != scale {
        context.set_zoom_factor(scale);
        redraw.write(RequestRedraw);
    }
}
