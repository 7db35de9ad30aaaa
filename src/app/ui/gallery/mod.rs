//! The gallery: every preset as a thumbnail, the best first.

mod listing;
mod tile;

use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{self, Key, Modifiers, RichText, Ui};

use super::frame::UiFrame;
use super::theme;
use super::thumbnails::{THUMBNAIL_SIZE, Thumbnails};
use super::widgets::choice_ui;
use crate::app::action::{PanelAction, WorldAction};
use crate::app::field_name;
use crate::life::Dimensions;
use crate::scene::Preset;
use listing::Listing;

const MAX_WIDTH: f32 = 1130.0;
const MIN_TILE_WIDTH: f32 = 130.0;
const GAP: f32 = 8.0;
const PAGE_ROWS: isize = 3;

const KINDS: [(&str, Option<Dimensions>); 3] = [
    ("all", None),
    ("3D", Some(Dimensions::Three)),
    ("2D", Some(Dimensions::Two)),
];

#[derive(Default)]
pub(super) struct Gallery {
    search: String,
    dimensions: Option<Dimensions>,
    /// The preset that the keys have reached. It is `None` until the gallery has been drawn.
    cursor: Option<usize>,
    /// The cursor that was last scrolled to.
    revealed: Option<usize>,
}

impl Gallery {
    pub fn ui(
        &mut self,
        context: &egui::Context,
        thumbnails: &mut Thumbnails,
        frame: &mut UiFrame,
    ) {
        let margin = if frame.layout.is_small() { 40.0 } else { 90.0 };
        let room = context.content_rect().size() - egui::Vec2::splat(margin);
        let size = egui::vec2(room.x.min(MAX_WIDTH), room.y).max(egui::Vec2::splat(1.0));
        let modal =
            egui::Modal::new("gallery".into()).frame(egui::Frame::window(&context.global_style()));
        let shown = modal.show(context, |ui| {
            ui.set_min_size(size);
            ui.set_max_size(size);
            self.contents_ui(ui, thumbnails, frame);
        });
        // A phone's keyboard sends Esc when its typing is cancelled.
        let is_escaped = context.input(|input| input.key_pressed(Key::Escape)) && !frame.is_touched;
        if shown.backdrop_response.clicked() || is_escaped {
            frame.emit(PanelAction::Close);
        }
    }

    fn contents_ui(&mut self, ui: &mut Ui, thumbnails: &mut Thumbnails, frame: &mut UiFrame) {
        let width = ui.available_width() - GAP;
        let most_columns = ((width + GAP) / (MIN_TILE_WIDTH + GAP)).floor().max(1.0);
        let columns = ((width + GAP) / (THUMBNAIL_SIZE.x + GAP))
            .ceil()
            .clamp(1.0, most_columns);
        let tile_width = ((width + GAP) / columns - GAP).floor().max(1.0);

        let keys = take_keys(ui);
        let asked = (self.search.clone(), self.dimensions);
        self.header_ui(ui, frame);
        if keys.contains(&Key::Tab) {
            let current = KINDS.iter().position(|&(_, kind)| kind == self.dimensions);
            self.dimensions = KINDS[current.map_or(0, |index| index + 1) % KINDS.len()].1;
        }
        let listing = Listing::new(&self.search, self.dimensions, columns as usize);
        if asked != (self.search.clone(), self.dimensions) {
            self.cursor = listing.first();
            self.revealed = None;
        } else if self.cursor.is_none() {
            // It opens at its top, where the best are.
            self.cursor = frame.snapshot.title.preset_index().or(listing.first());
            self.revealed = self.cursor;
        }
        let mut chosen = None;
        for key in keys {
            match key {
                Key::Enter if !frame.is_touched => {
                    chosen = self.cursor.filter(|&index| listing.has(index))
                }
                key => self.cursor = self.cursor.map(|cursor| moved(&listing, cursor, key)),
            }
        }

        let has_footer = !frame.layout.is_small();
        let footer_height = if has_footer { 30.0 } else { 0.0 };
        let height = (ui.available_height() - footer_height).max(1.0);
        let area = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height);
        let grid = area.show(ui, |ui| self.grid_ui(ui, &listing, tile_width, thumbnails));
        let Picks { hovered, clicked } = grid.inner;
        if let Some(index) = hovered
            .or(self.cursor)
            .filter(|&index| has_footer && listing.has(index))
        {
            footer_ui(ui, &Preset::all()[index]);
        }
        if let Some(index) = chosen.or(clicked) {
            frame.emit(PanelAction::Close);
            frame.emit(WorldAction::OpenPreset(index));
        }
    }

    fn header_ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        let is_narrow = frame.layout.is_narrow();
        ui.horizontal(|ui| {
            if !frame.layout.is_small() {
                ui.heading("Gallery");
                ui.add_space(8.0);
            }
            let width = ui.available_width() - if is_narrow { 70.0 } else { 230.0 };
            let field = egui::TextEdit::singleline(&mut self.search)
                .hint_text("Search by name, rule or kind")
                .char_limit(60)
                .desired_width(width.clamp(1.0, 300.0))
                .margin(theme::FIELD_MARGIN);
            let field = ui.add(field);
            field_name::give(ui, field.rect, "Search the gallery");
            if !frame.is_touched && !field.has_focus() {
                field.request_focus();
            }
            if !is_narrow {
                ui.scope(|ui| {
                    ui.set_max_width(150.0);
                    choice_ui(ui, &mut self.dimensions, &KINDS)
                });
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                frame.button(ui, "🗙", PanelAction::Close);
            });
        });
        if is_narrow {
            choice_ui(ui, &mut self.dimensions, &KINDS);
        }
    }

    fn grid_ui(
        &mut self,
        ui: &mut Ui,
        listing: &Listing,
        width: f32,
        thumbnails: &mut Thumbnails,
    ) -> Picks {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
        let mut picks = Picks::default();
        if listing.rows.is_empty() {
            ui.weak("No preset matches.");
        }
        for row in &listing.rows {
            if let Some(heading) = row.heading {
                ui.label(RichText::new(heading).color(theme::GOLD));
            }
            ui.horizontal(|ui| {
                for &index in &row.presets {
                    let is_lit = self.cursor == Some(index);
                    let tile = tile::tile_ui(ui, index, width, is_lit, thumbnails);
                    if is_lit && self.revealed.replace(index) != Some(index) {
                        ui.scroll_to_rect_animation(
                            tile.rect.expand(28.0),
                            None,
                            ScrollAnimation::none(),
                        );
                    }
                    picks.hovered = picks.hovered.or(tile.hovered().then_some(index));
                    picks.clicked = picks.clicked.or(tile.clicked().then_some(index));
                }
            });
        }
        picks
    }
}

#[derive(Default)]
struct Picks {
    hovered: Option<usize>,
    clicked: Option<usize>,
}

/// These are the gallery's, and must not also reach the search box or move the focus.
fn take_keys(ui: &Ui) -> Vec<Key> {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Enter, Home, PageDown, PageUp, Tab};
    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    let mut keys = Vec::new();
    ui.input_mut(|input| {
        input.events.retain(|event| match *event {
            egui::Event::Key {
                key: key @ (ArrowDown | ArrowLeft | ArrowRight | ArrowUp | End | Enter | Home | PageDown | PageUp | Tab),
                pressed: true,
                modifiers: Modifiers::NONE,
                ..
            } => {
                keys.push(key);
                false
            }
            _ => true,
        });
    });
    keys
}

fn moved(listing: &Listing, cursor: usize, key: Key) -> usize {
    match key {
        Key::ArrowLeft => listing.along(cursor, -1),
        Key::ArrowRight => listing.along(cursor, 1),
        Key::Home => listing.along(cursor, isize::MIN),
        Key::End => listing.along(cursor, isize::MAX),
        Key::ArrowUp => listing.down(cursor, -1),
        Key::ArrowDown => listing.down(cursor, 1),
        Key::PageUp => listing.down(cursor, -PAGE_ROWS),
        Key::PageDown => listing.down(cursor, PAGE_ROWS),
        _ => cursor,
    }
}

fn footer_ui(ui: &mut Ui, preset: &Preset) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(&preset.name).color(theme::GOLD));
        ui.add(egui::Label::new(&preset.description).truncate());
    });
}
