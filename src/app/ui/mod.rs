//! The panels. They read the snapshot and emit actions, and never change the world themselves.

mod controls;
mod export;
mod file_dialogs;
mod graph;
mod help;
mod layout;
mod link_dialog;
mod look;
mod offers;
mod overlay;
mod pointer;
mod presets;
mod quick_chords;
mod rule_editor;
mod swipe;
mod theme;
mod toasts;
mod tool_bar;
mod top_bar;
mod touch_mode;
mod transport;
mod viewport;
mod widgets;
mod world;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass, egui,
};

use layout::Layout;
pub use toasts::Toast;
use touch_mode::TouchMode;
use widgets::sheet_ui;

use super::action::Action;
use super::autosave::{Autosave, Offer};
use super::camera::{CurrentShot, Rig, Viewport};
use super::input::KeyboardOwner;
use super::lens::WindowLens;
use super::platform::TakesDrops;
use super::render::Shot;
use super::screenshot::Darkroom;
use super::simulation::Simulation;
use super::tools::Tools;
use crate::editor::lab::Explanation;
use crate::editor::{Answer, Snapshot};
use crate::scene::Look;

const SIDE_WIDTH: f32 = 316.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .init_resource::<Panels>()
        .init_resource::<TouchMode>()
        .add_systems(Update, touch_mode::follow)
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
    /// Unknown until the first frame shows the window's size.
    layout: Option<Layout>,
    shows_controls: bool,
    showed_tools: bool,
    /// Where the pointer acts on the world, in physical pixels.
    open_area: Rect,
    swipe: swipe::Swipe,
    toasts: toasts::Toasts,
    refusal: Option<Toast>,
    presets: presets::PresetList,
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

    /// What a tool last refused, or `None` once it has worked. Each replaces the one before.
    pub fn set_refusal(&mut self, problem: Option<String>) {
        if let Some(outdated) = self.refusal.take() {
            self.toasts.remove(&outdated);
        }
        self.refusal = problem.map(Toast::error);
        self.tell_any(self.refusal.clone());
    }

    pub fn tell_any(&mut self, toast: Option<Toast>) {
        toast.into_iter().for_each(|toast| self.tell(toast));
    }

    pub fn toggle(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog).filter(|dialog| self.dialog.as_ref() != Some(dialog));
    }

    pub fn show_link(&mut self, link: Result<String, String>) {
        self.link.is_copied = None;
        self.dialog = Some(Dialog::Link(link));
    }

    pub fn note_copy(&mut self, is_copied: bool) {
        if matches!(self.dialog, Some(Dialog::Link(_))) {
            self.link.is_copied = Some(is_copied);
        } else if !is_copied {
            self.tell(Toast::error("Nothing was put on the clipboard, which could not be used."));
        }
    }

    /// The words on screen that a screen reader should be given as they appear.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn announcements(&self, offers: &[Offer]) -> Vec<String> {
        let has_link = matches!(self.dialog, Some(Dialog::Link(Ok(_))));
        let link = has_link.then(|| self.link.status().to_owned());
        // An offer's age would be read out again at every tick.
        let offers = offers.iter().map(|offer| offers::announcement(&offer.world));
        self.toasts.texts().chain(link).chain(offers).collect()
    }

    /// What was being typed was meant for another world.
    pub fn forget_typing(&mut self) {
        self.rule_editor = default();
        self.world = default();
    }

    /// On a phone the controls leave no room for an answer or the tools.
    pub fn crowds_world(&self) -> bool {
        self.shows_controls && self.layout.is_some_and(Layout::is_small)
    }

    pub fn uncover_world(&mut self) {
        self.shows_controls &= !self.crowds_world();
    }

    /// What was said of some cells no longer holds once they change.
    pub fn forget_identity(&mut self) {
        self.answer.take_if(|answer| matches!(answer, Answer::Identity(_)));
    }

    pub fn toggle_controls(&mut self) {
        self.shows_controls ^= true;
    }

    fn suit(&mut self, context: &egui::Context, tools: &Tools) -> Layout {
        let layout = Layout::for_size(context.content_rect().size());
        if self.layout.replace(layout).map(Layout::is_small) != Some(layout.is_small()) {
            theme::apply(context, layout.is_small());
            self.shows_controls = !layout.is_small();
        }
        if tools.is_in_hand() {
            self.uncover_world();
        }
        layout
    }

    /// One panel at a time lies beside the world, or under it on an upright phone.
    fn side_ui(&mut self, ui: &mut egui::Ui, explanation: Option<&Explanation>, frame: &mut Frame) {
        let screen = ui.ctx().content_rect();
        let panel = match frame.layout.is_narrow() {
            true => egui::Panel::bottom("sheet").exact_size(screen.height() * 0.42),
            false => egui::Panel::left("side").exact_size(SIDE_WIDTH.min(screen.width() * 0.64)),
        };
        let panel = panel.resizable(false).frame(theme::sheet());
        if self.shows_controls && !frame.is_exporting {
            panel.show_inside(ui, |ui| controls::controls_ui(ui, self, frame));
            return;
        }
        self.swipe = default();
        if frame.is_exporting {
            panel.show_inside(ui, |ui| sheet_ui(ui, "export", |ui| self.export.ui(ui, frame)));
        } else if frame.layout == Layout::Low && frame.tools.is_in_hand() {
            panel.show_inside(ui, |ui| {
                sheet_ui(ui, "tools", |ui| tool_bar::tool_bar_ui(ui, explanation, frame))
            });
        }
    }

    fn dialog_ui(&mut self, context: &egui::Context, frame: &mut Frame) {
        match self.dialog.clone() {
            Some(Dialog::Help) => help::help_ui(context, &mut self.help_page, frame),
            Some(Dialog::Open) => self.files.open_ui(context, frame),
            Some(Dialog::Save) => self.files.save_ui(context, frame),
            // It is drawn beside the world, so that its frame can be seen.
            Some(Dialog::Export) => {}
            Some(Dialog::Link(link)) => self.link.ui(context, &link, frame),
            None => {
                self.files.forget();
                self.link = default();
                self.help_page = help::Page::suiting(frame.snapshot.rule.dimensions());
            }
        }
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
    /// The Export panel is open.
    is_exporting: bool,
    offers: &'a [Offer],
    layout: Layout,
    /// A finger was used last, so there may be no mouse or keys.
    is_touched: bool,
    takes_drops: bool,
    actions: Vec<Action>,
}

impl Frame<'_> {
    fn lens(&self) -> WindowLens {
        WindowLens { shot: self.shot, is_flat: self.snapshot.picture.is_flat() }
    }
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
    touch_mode: Res<TouchMode>,
    takes_drops: Res<TakesDrops>,
    mut viewport: ResMut<Viewport>,
    mut keyboard: ResMut<KeyboardOwner>,
    mut actions: MessageWriter<Action>,
) -> Result {
    let (context, panels) = (contexts.ctx_mut()?, &mut *panels);
    let screen = context.content_rect();
    let layout = panels.suit(context, &tools);
    let (was_typing, had_menu) = (context.text_edit_focused(), egui::Popup::is_any_open(context));
    let mut frame = Frame {
        simulation: &simulation,
        snapshot: &simulation.snapshot,
        tools: &tools,
        shot: shot.0,
        look: rig.look,
        export_progress: darkroom.progress(),
        is_exporting: panels.dialog == Some(Dialog::Export),
        offers: autosave.offers(),
        layout,
        is_touched: touch_mode.0,
        takes_drops: takes_drops.0,
        actions: Vec::new(),
    };

    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(screen);
    let mut ui = egui::Ui::new(context.clone(), "root".into(), builder);
    egui::Panel::top("top")
        .frame(theme::bar())
        .show_inside(&mut ui, |ui| top_bar::top_bar_ui(ui, &mut panels.presets, &mut frame));
    egui::Panel::bottom("transport")
        .frame(theme::bar())
        .show_inside(&mut ui, |ui| transport::transport_ui(ui, &mut frame));
    let explanation = tools.explanation(frame.snapshot);
    panels.side_ui(&mut ui, explanation.as_ref(), &mut frame);
    let without_tools = ui.available_rect_before_wrap();
    let lacks_room = layout == Layout::Low || (layout.is_narrow() && frame.is_exporting);
    if tools.is_in_hand() && !lacks_room {
        egui::Panel::top("tools")
            .frame(theme::bar())
            .show_inside(&mut ui, |ui| tool_bar::tool_bar_ui(ui, explanation.as_ref(), &mut frame));
    }
    let showed_tools = std::mem::replace(&mut panels.showed_tools, tools.is_in_hand());
    if tools.is_in_hand() && !showed_tools && frame.is_touched {
        frame.actions.push(Action::Magnify(theme::FINGER_CELL * context.pixels_per_point()));
    }
    let world = ui.available_rect_before_wrap();
    overlay::overlay_ui(&ui, world, explanation.as_ref(), &frame);
    if frame.is_exporting {
        panels.export.outline_ui(&ui, world, &frame);
    }
    viewport::floating_ui(&ui, world, panels.answer.as_ref(), explanation.as_ref(), &mut frame);
    panels.dialog_ui(context, &mut frame);
    panels.toasts.ui(context, world);

    let physical = |point: egui::Pos2| Vec2::new(point.x, point.y) * context.pixels_per_point();
    let in_pixels =
        |area: egui::Rect| Rect { min: physical(area.min), max: physical(area.max.max(area.min)) };
    // Where there is room, the tool bar does not move the world, so cells stay under the pointer.
    viewport.0 = in_pixels(if layout.is_small() { world } else { without_tools });
    if frame.is_exporting {
        viewport.0 = panels.export.fit_frame(viewport.0, &frame);
    }
    // A click outside a menu only closes it.
    panels.open_area = if had_menu { Rect::EMPTY } else { in_pixels(world) };
    if context.current_pass_index() == 0 {
        let is_for_typing = matches!(panels.dialog, Some(Dialog::Open | Dialog::Save));
        *keyboard = match context.egui_wants_keyboard_input() {
            _ if panels.presets.is_open(context) => KeyboardOwner::List,
            _ if had_menu || egui::Popup::is_any_open(context) => KeyboardOwner::Menu,
            _ if was_typing || is_for_typing || context.text_edit_focused() => {
                KeyboardOwner::TextBox
            }
            true => KeyboardOwner::Widget,
            false => KeyboardOwner::World,
        };
    }
    actions.write_batch(frame.actions);
    Ok(())
}
