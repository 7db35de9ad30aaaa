//! Lays out the whole screen: the bars, the side panel, the world and the dialogs.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use scene::Style;
use session::editor::tools::Explanation;

use super::bars::{lesson_bar_ui, tool_bar_ui, top_bar_ui, transport_ui};
use super::dialogs::{Thumbnails, go_to_ui, help, recent};
use super::frame::UiFrame;
use super::layout::Layout;
use super::overlay::{cards_ui, circuit_ui, hint_ui, tool_overlay_ui};
use super::projector::Projector;
use super::state::UiState;
use super::theme;
use super::widgets::sheet_ui;
use crate::app::action::{Action, CameraAction, Dialog};
use crate::app::camera::{ChosenStyle, CurrentShot, Viewport};
use crate::app::export::ExportQueue;
use crate::app::input::{KeyboardOwner, Tools, TouchMode, WorldArea};
use crate::app::lessons::CurrentLesson;
use crate::app::platform;
use crate::app::platform::AcceptsDrops;
use crate::app::render_sync::DrawPlan;
use crate::app::schedule::UiSystems;
use crate::app::settings::UserSettings;
use crate::app::simulation::{FoundObjects, Playback, RateMeter, ShowEnd, Simulation};
use crate::app::storage::Autosave;

const SIDE_WIDTH: f32 = 316.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_ui.in_set(UiSystems::Draw));
}

/// The resources, other than the shot, that say how the world is being shown.
#[derive(SystemParam)]
struct DisplayState<'w> {
    chosen: Res<'w, ChosenStyle>,
    plan: Res<'w, DrawPlan>,
    end: ShowEnd<'w>,
    settings: Res<'w, UserSettings>,
    projector: Res<'w, Projector>,
    lesson: Res<'w, CurrentLesson>,
    found: Res<'w, FoundObjects>,
}

/// Everything that a pass over the UI tells the other plugins.
#[derive(SystemParam)]
struct UiOutputs<'w> {
    viewport: ResMut<'w, Viewport>,
    world_area: ResMut<'w, WorldArea>,
    keyboard: ResMut<'w, KeyboardOwner>,
    actions: MessageWriter<'w, Action>,
}

fn draw_ui(
    mut contexts: EguiContexts,
    mut state: ResMut<UiState>,
    simulation: Res<Simulation>,
    playback: Res<Playback>,
    meter: Res<RateMeter>,
    shot: CurrentShot,
    display: DisplayState,
    mut thumbnails: ResMut<Thumbnails>,
    tools: Res<Tools>,
    exports: Res<ExportQueue>,
    autosave: Res<Autosave>,
    touch_mode: Res<TouchMode>,
    accepts_drops: Res<AcceptsDrops>,
    mut outputs: UiOutputs,
) -> Result {
    let context = contexts.ctx_mut()?;
    let state = &mut *state;
    let screen = context.content_rect();
    let layout = update_layout(state, context, &tools);
    let was_typing = context.text_edit_focused();
    let had_menu = egui::Popup::is_any_open(context);
    let mut frame = UiFrame {
        simulation: &simulation,
        playback: &playback,
        measured_rate: meter.rate(),
        snapshot: simulation.snapshot(),
        tools: &tools,
        found: &display.found,
        shot: shot.get(),
        usual_look: display.chosen.0.over(Style::usual_look()),
        follows_presets: display.chosen.0.colours_and_light() == Style::default(),
        samples: display.plan.samples(),
        is_show_over: playback.is_playing() && display.end.generations_left(&simulation) == Some(0),
        settings: &display.settings,
        export_progress: exports.progress(),
        is_exporting: state.dialog == Some(Dialog::Export),
        autosaves: &autosave.autosaves,
        lesson: display.lesson.0.as_ref(),
        layout,
        uses_touch: touch_mode.0,
        accepts_drops: accepts_drops.0,
        actions: Vec::new(),
    };

    let builder = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(screen);
    let mut ui = egui::Ui::new(context.clone(), "root".into(), builder);
    let is_bare = (display.projector.hides_bars && !frame.is_exporting) || platform::is_embedded();
    let explanation = tools.explanation(frame.snapshot);
    let without_tools = if is_bare {
        screen
    } else {
        bars_ui(state, &mut ui, explanation.as_ref(), &mut frame)
    };
    let showed_tools = std::mem::replace(&mut state.showed_tools, tools.is_active());
    if tools.is_active() && !showed_tools && frame.uses_touch {
        frame.emit(CameraAction::Magnify(
            theme::FINGER_CELL * context.pixels_per_point(),
        ));
    }
    let world = ui.available_rect_before_wrap();
    circuit_ui(&ui, world, &mut frame);
    tool_overlay_ui(&ui, world, explanation.as_ref(), &frame);
    if frame.is_exporting {
        state.export.outline_ui(&ui, world, &frame);
    }
    if !is_bare {
        floating_ui(state, &ui, world, explanation.as_ref(), &mut frame);
    }
    dialog_ui(state, context, &mut thumbnails, &mut frame);
    state.toasts.ui(context, world, &mut frame);
    theme::draw_focus_ring(context);

    let physical = |point: egui::Pos2| Vec2::new(point.x, point.y) * context.pixels_per_point();
    let in_pixels = |area: egui::Rect| Rect {
        min: physical(area.min),
        max: physical(area.max.max(area.min)),
    };
    // Where there is room, the tool bar does not move the world, so cells stay under the pointer.
    outputs.viewport.0 = in_pixels(if layout.is_small() {
        world
    } else {
        without_tools
    });
    if frame.is_exporting {
        outputs.viewport.0 = state.export.fit_frame(outputs.viewport.0, &frame);
    }
    // A click outside an open menu only closes the menu, and must not reach the world.
    outputs.world_area.0 = if had_menu {
        Rect::EMPTY
    } else {
        in_pixels(world)
    };
    if context.current_pass_index() == 0 {
        *outputs.keyboard = keyboard_owner(context, state, was_typing, had_menu);
    }
    outputs.actions.write_batch(frame.actions);
    Ok(())
}

/// Shows the bars and the side panel, and returns the area left for the world and the tool bar.
fn bars_ui(
    state: &mut UiState,
    ui: &mut egui::Ui,
    explanation: Option<&Explanation>,
    frame: &mut UiFrame,
) -> egui::Rect {
    egui::Panel::top("top")
        .frame(theme::bar())
        .show_inside(ui, |ui| top_bar_ui(ui, frame));
    egui::Panel::bottom("transport")
        .frame(theme::bar())
        .show_inside(ui, |ui| transport_ui(ui, frame));
    // On a low screen the lesson bar comes first, because its text needs the full width.
    if frame.layout == Layout::PhoneLandscape {
        lesson_bar_ui(ui, frame);
        side_ui(state, ui, explanation, frame);
    } else {
        side_ui(state, ui, explanation, frame);
        lesson_bar_ui(ui, frame);
    }
    let without_tools = ui.available_rect_before_wrap();
    let layout = frame.layout;
    let lacks_room = layout == Layout::PhoneLandscape || (layout.is_narrow() && frame.is_exporting);
    if frame.tools.is_active() && !lacks_room {
        egui::Panel::top("tools")
            .frame(theme::bar())
            .show_inside(ui, |ui| tool_bar_ui(ui, explanation, frame));
    }
    without_tools
}

fn floating_ui(
    state: &UiState,
    ui: &egui::Ui,
    world: egui::Rect,
    explanation: Option<&Explanation>,
    frame: &mut UiFrame,
) {
    cards_ui(ui, world, state.answer.as_ref(), explanation, frame);
    let has_other_words = state.dialog.is_some()
        || state.answer.is_some()
        || !state.toasts.is_empty()
        || !frame.autosaves.offers().is_empty();
    if !has_other_words && frame.lesson.is_none() && !frame.tools.needs_cells() {
        hint_ui(ui.ctx(), world, state.shows_controls, frame);
    }
}

/// Decides who gets this frame's keys. `was_typing` and `had_menu` are from before this pass, in which a key may have
/// ended the typing or closed the menu.
fn keyboard_owner(
    context: &egui::Context,
    state: &UiState,
    was_typing: bool,
    had_menu: bool,
) -> KeyboardOwner {
    let is_for_typing = matches!(
        state.dialog,
        Some(Dialog::GoTo | Dialog::Open | Dialog::Save)
    );
    if state.dialog == Some(Dialog::Gallery) {
        KeyboardOwner::Gallery
    } else if had_menu || egui::Popup::is_any_open(context) {
        KeyboardOwner::Menu
    } else if was_typing || is_for_typing || context.text_edit_focused() {
        KeyboardOwner::TextBox
    } else if context.egui_wants_keyboard_input() {
        KeyboardOwner::Widget
    } else {
        KeyboardOwner::World
    }
}

fn update_layout(state: &mut UiState, context: &egui::Context, tools: &Tools) -> Layout {
    let layout = Layout::for_size(context.content_rect().size());
    if state.layout.replace(layout).map(Layout::is_small) != Some(layout.is_small()) {
        theme::apply(context, layout.is_small());
        state.shows_controls = !layout.is_small();
    }
    if tools.is_active() {
        state.close_controls_on_phone();
    }
    layout
}

/// Shows at most one panel beside the world, or under it on an upright phone.
fn side_ui(
    state: &mut UiState,
    ui: &mut egui::Ui,
    explanation: Option<&Explanation>,
    frame: &mut UiFrame,
) {
    let screen = ui.ctx().content_rect();
    let panel = match frame.layout.is_narrow() {
        true => egui::Panel::bottom("sheet").exact_size(screen.height() * 0.42),
        false => egui::Panel::left("side").exact_size(SIDE_WIDTH.min(screen.width() * 0.64)),
    };
    let panel = panel.resizable(false).frame(theme::sheet());
    if state.shows_controls && !frame.is_exporting {
        panel.show_inside(ui, |ui| state.controls.ui(ui, frame));
        return;
    }
    state.controls.end_swipe();
    if frame.is_exporting {
        panel.show_inside(ui, |ui| {
            sheet_ui(ui, "export", |ui| state.export.ui(ui, frame))
        });
    } else if frame.layout == Layout::PhoneLandscape && frame.tools.is_active() {
        panel.show_inside(ui, |ui| {
            sheet_ui(ui, "tools", |ui| tool_bar_ui(ui, explanation, frame))
        });
    }
}

fn dialog_ui(
    state: &mut UiState,
    context: &egui::Context,
    thumbnails: &mut Thumbnails,
    frame: &mut UiFrame,
) {
    if state.dialog != Some(Dialog::Gallery) {
        state.gallery.note_closed();
    }
    match state.dialog.clone() {
        Some(Dialog::Gallery) => state.gallery.ui(context, thumbnails, frame),
        Some(Dialog::Help) => help::help_ui(context, &mut state.help_page, frame),
        Some(Dialog::GoTo) => go_to_ui(context, &mut state.typed_generation, frame),
        Some(Dialog::Open) => state.files.open_ui(context, frame),
        Some(Dialog::Recent) => recent::recent_ui(context, frame),
        Some(Dialog::Save) => state.files.save_ui(context, frame),
        // The Export panel is drawn beside the world, so that the export's frame can be seen.
        Some(Dialog::Export) => {}
        Some(Dialog::Link(link)) => state.link.ui(context, &link, frame),
        None => {
            state.files.forget();
            state.export.has_zoomed_out = false;
            state.link = default();
            state.help_page = match frame.lesson {
                Some(_) => help::Page::Lessons,
                None => help::Page::for_dimensions(frame.snapshot.rule.dimensions()),
            };
        }
    }
}
