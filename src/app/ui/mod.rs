//! The panels. They read the snapshot and emit actions, and never change the world themselves.

mod controls;
mod export;
mod file_dialogs;
mod graph;
mod help;
mod link_dialog;
mod look;
mod overlay;
mod pointer;
mod presets;
mod quick_chords;
mod rule_editor;
mod theme;
mod toasts;
mod tool_bar;
mod top_bar;
mod transport;
mod viewport;
mod widgets;
mod world;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass, egui,
};

pub use toasts::Toast;

use super::action::Action;
use super::autosave::Autosave;
use super::camera::{CurrentShot, Rig, Viewport};
use super::input::KeyboardOwner;
use super::render::Shot;
use super::screenshot::Darkroom;
use super::simulation::Simulation;
use super::tools::Tools;
use crate::editor::{Answer, Snapshot};
use crate::scene::Look;

/// Narrower windows get the layout for phones.
const MIN_WIDE_WIDTH: f32 = 760.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .init_resource::<Panels>()
        // Otherwise a letter's first use can be drawn a frame before its glyph is uploaded.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(EguiPrimaryContextPass, (draw_panels, pointer::read_pointer).chain())
        .add_systems(
            PreUpdate,
            quick_chords::restore
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        );
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Help,
    Open,
    Save,
    Export,
    Link(Result<String, String>),
}

/// What is open, and what has been typed into it.
#[derive(Resource, Default)]
pub struct Panels {
    pub dialog: Option<Dialog>,
    pub answer: Option<Answer>,
    /// Unknown until the first frame shows how wide the window is.
    is_narrow: Option<bool>,
    shows_controls: bool,
    /// Where no panel covers the world, in physical pixels.
    open_area: Rect,
    toasts: toasts::Toasts,
    rule_editor: rule_editor::RuleEditor,
    world: world::WorldEditor,
    help_page: help::Page,
    files: file_dialogs::FileDialogs,
    export: export::ExportDialog,
    link: link_dialog::LinkDialog,
}

impl Panels {
    pub fn tell(&mut self, toast: Toast) {
        self.toasts.add(toast);
    }

    pub fn tell_any(&mut self, toast: Option<Toast>) {
        toast.into_iter().for_each(|toast| self.tell(toast));
    }

    pub fn toggle(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog).filter(|dialog| self.dialog.as_ref() != Some(dialog));
    }

    /// On a phone the controls leave no room for an answer.
    pub fn uncover_world(&mut self) {
        self.shows_controls &= self.is_narrow != Some(true);
    }

    pub fn toggle_controls(&mut self) {
        self.shows_controls ^= true;
    }
}

/// What every panel reads, and where it puts its actions.
struct Frame<'a> {
    simulation: &'a Simulation,
    snapshot: &'a Snapshot,
    tools: &'a Tools,
    shot: Shot,
    look: Look,
    export_progress: Option<f32>,
    /// The titles of the worlds kept from last time.
    restorable: Vec<&'a str>,
    is_narrow: bool,
    actions: Vec<Action>,
}

fn draw_panels(
    mut contexts: EguiContexts,
    mut panels: ResMut<Panels>,
    simulation: Res<Simulation>,
    rig: Res<Rig>,
    shot: Res<CurrentShot>,
    tools: Res<Tools>,
    darkroom: Res<Darkroom>,
    autosave: Res<Autosave>,
    mut viewport: ResMut<Viewport>,
    mut keyboard: ResMut<KeyboardOwner>,
    mut actions: MessageWriter<Action>,
) -> Result {
    let (context, panels) = (contexts.ctx_mut()?, &mut *panels);
    let screen = context.content_rect();
    let is_narrow = screen.width() < MIN_WIDE_WIDTH;
    if panels.is_narrow.replace(is_narrow) != Some(is_narrow) {
        theme::apply(context, is_narrow);
        panels.shows_controls = !is_narrow;
    }
    let was_typing = context.text_edit_focused();
    let mut frame = Frame {
        simulation: &simulation,
        snapshot: &simulation.snapshot,
        tools: &tools,
        shot: shot.0,
        look: rig.look,
        export_progress: darkroom.progress(),
        restorable: autosave.offered_titles(),
        is_narrow,
        actions: Vec::new(),
    };

    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(screen);
    let mut ui = egui::Ui::new(context.clone(), "root".into(), builder);
    egui::Panel::top("top")
        .frame(theme::bar())
        .show_inside(&mut ui, |ui| top_bar::top_bar_ui(ui, &mut frame));
    egui::Panel::bottom("transport")
        .frame(theme::bar())
        .show_inside(&mut ui, |ui| transport::transport_ui(ui, &mut frame));
    if panels.shows_controls {
        let panel = match is_narrow {
            true => egui::Panel::bottom("sheet").exact_size(screen.height() * 0.42),
            false => egui::Panel::left("side").exact_size(316.0),
        };
        panel
            .resizable(false)
            .frame(theme::sheet())
            .show_inside(&mut ui, |ui| controls::controls_ui(ui, panels, &mut frame));
    }
    let view = ui.available_rect_before_wrap();
    if tools.is_in_hand() {
        egui::Panel::top("tools")
            .frame(theme::bar())
            .show_inside(&mut ui, |ui| tool_bar::tool_bar_ui(ui, &mut frame));
    }
    let world = ui.available_rect_before_wrap();
    let explanation = tools.explanation(frame.snapshot);
    overlay::overlay_ui(&ui, world, explanation.as_ref(), &frame);
    viewport::floating_ui(&ui, world, panels.answer.as_ref(), explanation.as_ref(), &mut frame);
    match panels.dialog.clone() {
        Some(Dialog::Help) => help::help_ui(context, &mut panels.help_page, &mut frame),
        Some(Dialog::Open) => panels.files.open_ui(context, &mut frame),
        Some(Dialog::Save) => panels.files.save_ui(context, &mut frame),
        Some(Dialog::Export) => panels.export.ui(context, &mut frame),
        Some(Dialog::Link(link)) => panels.link.ui(context, &link, &mut frame),
        None => {
            panels.files.forget();
            panels.link = default();
            panels.help_page = help::Page::suiting(frame.snapshot.rule.dimensions());
        }
    }
    panels.toasts.ui(context, world);

    let physical = |point: egui::Pos2| Vec2::new(point.x, point.y) * context.pixels_per_point();
    let in_pixels =
        |area: egui::Rect| Rect { min: physical(area.min), max: physical(area.max.max(area.min)) };
    // The tool bar covers the world without moving it, so that cells stay under the pointer.
    (viewport.0, panels.open_area) = (in_pixels(view), in_pixels(world));
    if context.current_pass_index() == 0 {
        *keyboard = match context.egui_wants_keyboard_input() {
            _ if was_typing || context.text_edit_focused() => KeyboardOwner::TextBox,
            true => KeyboardOwner::Widget,
            false => KeyboardOwner::World,
        };
    }
    actions.write_batch(frame.actions);
    Ok(())
}
