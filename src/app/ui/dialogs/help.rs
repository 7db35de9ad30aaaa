//! The help dialog, titled "What am I looking at?".

use bevy_egui::egui::{self, RichText, Ui};
use life::Dimensions;
use scene::Preset;
use session::lessons::Lesson;

use crate::app::action::{LessonAction, PanelAction, WorldAction};
use crate::app::input::SHORTCUTS;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::choice_ui;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Page {
    #[default]
    Cube,
    Plane,
    Lessons,
    Keys,
}

impl Page {
    pub fn for_dimensions(dimensions: Dimensions) -> Self {
        if dimensions == Dimensions::Two {
            Self::Plane
        } else {
            Self::Cube
        }
    }
}

const CUBE: [(&str, &str); 6] = [
    (
        "Cells and neighbours",
        "The box is a grid of tiny cells, and each cube is a cell that is alive or has just died. Every cell touches 26 \
         others, counting corners: its neighbours. Time moves in steps called generations. At each one, every cell \
         counts its live neighbours, and one rule decides what becomes of it. Nothing else steers what you see.",
    ),
    (
        "Reading a rule",
        "A rule is written survive/birth/states. Under 4/4/5, a live cell survives with exactly 4 live neighbours, \
         an empty cell is born with exactly 4, and there are 5 states: empty, alive and three stages of fading. \
         A part can be a list, such as 4,6-8. Click the numbers in the Rule panel and watch what changes.",
    ),
    (
        "Gold and grey",
        "Gold cubes are alive. A cell that fails to survive turns grey, dims with each generation and vanishes. \
         Grey cells do not count as neighbours, and nothing can be born in their place until they are gone.",
    ),
    (
        "The box wraps",
        "What leaves through one wall comes back through the opposite one. The World panel can make the walls \
         deadly instead, or take them away.",
    ),
    (
        "Spaceships",
        "Some small shapes repeat, a little further on each time. The world's name at the top opens the gallery, \
         where Catalogue has them by the hundred, and Find objects looks for those of the rule that is running. \
         A speed such as c/4 is one cell in 4 generations.",
    ),
    (
        "Only visible cubes are drawn",
        "A cube covered on all six sides can never be seen, so it is skipped. It still lives and counts, and \
         skipping it keeps large worlds quick.",
    ),
];

/// The kinds of pattern: the name of a preset that shows each, and its description.
pub const CLASSES: [(&str, &str); 5] = [
    ("Block", "Still lifes never change."),
    ("Pulsar", "Oscillators repeat in place."),
    (
        "Glider",
        "Spaceships repeat, a little further on each time.",
    ),
    (
        "R-pentomino",
        "Methuselahs start tiny and take ages to settle.",
    ),
    (
        "Gosper glider gun",
        "Guns repeat, and fire a spaceship each time.",
    ),
];

pub fn help_ui(context: &egui::Context, page: &mut Page, frame: &mut UiFrame) {
    let height = (context.content_rect().height() - 230.0).clamp(1.0, 560.0);
    frame.dialog(context, "What am I looking at?", 620.0, |ui, frame| {
        choice_ui(
            ui,
            page,
            &[
                ("Life in a cube", Page::Cube),
                ("Life in 2D", Page::Plane),
                ("Lessons", Page::Lessons),
                ("Keys", Page::Keys),
            ],
        );
        let scroll = egui::ScrollArea::vertical()
            .id_salt(*page as u8)
            .min_scrolled_height(height)
            .max_height(height)
            .auto_shrink(false);
        scroll.show(ui, |ui| match page {
            Page::Cube => cube_ui(ui),
            Page::Plane => plane_ui(ui, frame),
            Page::Lessons => lessons_ui(ui, frame),
            Page::Keys => keys_ui(ui),
        });
    });
}

fn topic_ui(ui: &mut Ui, heading: &str, text: &str) {
    ui.add_space(2.0);
    ui.label(RichText::new(heading).color(theme::GOLD));
    ui.add_space(-4.0);
    ui.label(text);
}

fn cube_ui(ui: &mut Ui) {
    for (heading, text) in CUBE {
        topic_ui(ui, heading, text);
    }
    topic_ui(
        ui,
        "Credits",
        "John Conway invented the Game of Life in 1970. Lifecube was inspired by a graphics project for Harvard's CS175:",
    );
    let link = egui::Hyperlink::from_label_and_url(
        "github.com/maxballison/CS175Final",
        "https://github.com/maxballison/CS175Final",
    );
    ui.add(link.open_in_new_tab(true));
}

fn plane_ui(ui: &mut Ui, frame: &mut UiFrame) {
    topic_ui(
        ui,
        "Conway's four rules",
        "On a flat grid each cell has 8 neighbours. Conway's rule, written B3/S23, says:\n\
         Under-population: a live cell with fewer than 2 live neighbours dies.\n\
         Survival: a live cell with 2 or 3 lives on.\n\
         Over-population: a live cell with more than 3 dies.\n\
         Reproduction: an empty cell with exactly 3 comes alive.",
    );
    topic_ui(
        ui,
        "Kinds of pattern",
        "People have been collecting them since 1970. Try one of each:",
    );
    for (preset, text) in CLASSES {
        example_ui(ui, preset, text, frame);
    }
    topic_ui(
        ui,
        "Why Life can compute anything",
        "A stream of gliders is a signal: a glider is a 1, and a gap is a 0. Gliders that collide can wipe each other \
         out, so crossing streams make logic gates, and guns keep them supplied. Enough gates make a computer, and an \
         endless grid has room for any amount of memory. Whatever a computer can work out, some Life pattern can too.",
    );
    example_ui(ui, "NOT gate", "A gate at work.", frame);
}

fn example_ui(ui: &mut Ui, name: &str, text: &str, frame: &mut UiFrame) {
    ui.horizontal_wrapped(|ui| {
        if ui.button(name).clicked() {
            if let Some(index) = Preset::index_of(name) {
                frame.emit(WorldAction::OpenPreset(index));
            }
            frame.emit(PanelAction::Close);
        }
        ui.label(text);
    });
}

fn lessons_ui(ui: &mut Ui, frame: &mut UiFrame) {
    ui.label("Each lesson takes a few minutes, sets up the world and waits for you.");
    for (index, lesson) in Lesson::all().iter().enumerate() {
        ui.add_space(4.0);
        let title = RichText::new(&lesson.title).color(theme::GOLD);
        frame.emit_on_click(
            ui.add(egui::Button::new(title).wrap()),
            LessonAction::Start(index),
        );
        ui.label(&lesson.summary);
    }
}

fn keys_ui(ui: &mut Ui) {
    let pointer = [
        ("Drag", "Orbit, or pan a 2D world"),
        ("Scroll, right-drag", "Zoom"),
        ("Shift-drag, middle-drag", "Pan"),
        ("Two fingers", "Zoom and pan"),
        ("Tab, then Enter", "Reach any control, and press it"),
    ];
    let keys = SHORTCUTS
        .iter()
        .map(|shortcut| (shortcut.keys.join(" or "), shortcut.description));
    let rows: Vec<_> = pointer
        .into_iter()
        .map(|(how, what)| (how.to_owned(), what))
        .chain(keys)
        .collect();
    let columns = if ui.available_width() > 520.0 { 2 } else { 1 };
    ui.spacing_mut().interact_size.y = 16.0;
    ui.columns(columns, |uis| {
        for (ui, rows) in uis
            .iter_mut()
            .zip(rows.chunks(rows.len().div_ceil(columns)))
        {
            for (keys, description) in rows {
                ui.horizontal_wrapped(|ui| {
                    ui.label(RichText::new(keys).color(theme::GOLD));
                    ui.label(*description);
                });
            }
        }
    });
}
