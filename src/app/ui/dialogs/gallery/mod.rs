//! The gallery: thumbnails of the presets, of the catalogue, or of the objects that a census finds.

mod census;
mod filters;
mod grid;
mod keys;
mod search;
pub mod thumbnails;
mod tile;

use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{self, Key, Rect, RichText, Ui};
use filters::Filters;
use grid::TileGrid;
use life::Dimensions;
use scene::{Look, Preset, Story, View};
use search::Search;
use session::editor::Command;
use thumbnails::{THUMBNAIL_SIZE, Thumbnails};
use tile::Tile;

use crate::app::action::{PanelAction, PlaybackAction, ToolAction, WorldAction};
use crate::app::simulation::Object;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{choice_ui, counted, field_name, should_take_focus};

const MAX_WIDTH: f32 = 1130.0;
const MIN_TILE_WIDTH: f32 = 130.0;
const GAP: f32 = 8.0;

/// The width of the page buttons. They fit beside the search box from `MIN_ONE_ROW_WIDTH` up.
const PAGES_WIDTH: f32 = 350.0;
const MIN_ONE_ROW_WIDTH: f32 = 600.0;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Presets(Option<Dimensions>),
    Catalogue,
    Found,
}

impl Default for Page {
    fn default() -> Self {
        Self::Presets(None)
    }
}

impl Page {
    const ALL: [(&str, Self); 5] = [
        ("all", Self::Presets(None)),
        ("3D", Self::Presets(Some(Dimensions::Three))),
        ("2D", Self::Presets(Some(Dimensions::Two))),
        ("catalogue", Self::Catalogue),
        ("find objects", Self::Found),
    ];

    fn next(self) -> Self {
        let mut from_here = Self::ALL.iter().skip_while(|&&(_, page)| page != self);
        from_here.nth(1).map_or(self, |&(_, page)| page)
    }

    fn has_objects(self) -> bool {
        !matches!(self, Self::Presets(_))
    }

    fn objects<'a>(self, frame: &UiFrame<'a>) -> Option<&'a [Object]> {
        match self {
            Self::Presets(_) => None,
            Self::Catalogue => Some(Object::catalogue()),
            Self::Found => Some(&frame.found.objects),
        }
    }
}

/// The page, search text and filters that the user has chosen.
#[derive(Clone, Default, PartialEq)]
struct Query {
    page: Page,
    search: String,
    filters: Filters,
}

#[derive(Default)]
pub struct Gallery {
    query: Query,
    /// The tile selected by the keyboard, or `None` until there is a tile to draw.
    cursor: Option<usize>,
    /// The cursor's value when the grid was last scrolled to it.
    revealed: Option<usize>,
    /// Whether the gallery was opened from the Insert menu.
    inserts: bool,
    is_open: bool,
    has_asked_for_census: bool,
    /// The name of the object last opened from the gallery. While that object is the world, the gallery reopens where
    /// it was left.
    opened_title: Option<String>,
}

impl Gallery {
    pub fn for_found_objects(inserts: bool) -> Self {
        Self {
            query: Query {
                page: Page::Found,
                ..Query::default()
            },
            inserts,
            is_open: true,
            ..Self::default()
        }
    }

    pub fn note_closed(&mut self) {
        self.is_open = false;
        self.has_asked_for_census = false;
    }

    pub fn ui(
        &mut self,
        context: &egui::Context,
        thumbnails: &mut Thumbnails,
        frame: &mut UiFrame,
    ) {
        if !self.is_open && self.opened_title.as_deref() != Some(frame.snapshot.title.text()) {
            *self = Self::default();
        }
        self.is_open = true;
        let had_menu = egui::Popup::is_any_open(context);
        let margin = if frame.layout.is_small() { 40.0 } else { 90.0 };
        let room = context.content_rect().size() - egui::Vec2::splat(margin);
        let size = egui::vec2(room.x.min(MAX_WIDTH), room.y).max(egui::Vec2::splat(1.0));
        let modal =
            egui::Modal::new("gallery".into()).frame(egui::Frame::window(&context.global_style()));
        let shown = modal.show(context, |ui| {
            ui.set_min_size(size);
            ui.set_max_size(size);
            self.contents_ui(ui, had_menu, thumbnails, frame);
        });
        // A phone's keyboard sends Esc when its typing is cancelled.
        let is_escape_pressed =
            context.input(|input| input.key_pressed(Key::Escape)) && !frame.uses_touch;
        if (shown.backdrop_response.clicked() || is_escape_pressed) && !had_menu {
            frame.emit(PanelAction::Close);
        }
    }

    fn contents_ui(
        &mut self,
        ui: &mut Ui,
        has_menu: bool,
        thumbnails: &mut Thumbnails,
        frame: &mut UiFrame,
    ) {
        let width = ui.available_width() - GAP;
        let most_columns = ((width + GAP) / (MIN_TILE_WIDTH + GAP)).floor().max(1.0);
        let columns = ((width + GAP) / (THUMBNAIL_SIZE.x + GAP))
            .ceil()
            .clamp(1.0, most_columns);
        let tile_width = ((width + GAP) / columns - GAP).floor().max(1.0);

        let asked = self.query.clone();
        let keys = if has_menu {
            Vec::new()
        } else {
            keys::take_keys(ui, asked.page.has_objects())
        };
        let search_takes_focus = !asked.page.has_objects()
            || !keys.is_empty()
            || (!has_menu && should_take_focus(ui, frame.uses_touch));
        self.header_ui(ui, search_takes_focus, frame);
        for _ in keys.iter().filter(|&&key| key == Key::Tab) {
            self.query.page = self.query.page.next();
        }
        let page = self.query.page;
        if page != asked.page && (page.has_objects() || asked.page.has_objects()) {
            self.query.search.clear();
        }
        self.options_ui(ui, frame);
        let grid = self.grid(columns as usize, frame);
        self.place_cursor(&asked, &grid, frame);
        let chosen = self.apply_keys(&keys, &grid, frame);

        let objects = page.objects(frame);
        let footer_height = match objects {
            _ if frame.layout.is_small() => 0.0,
            Some(_) => tile::OBJECT_FOOTER_HEIGHT,
            None => tile::PRESET_FOOTER_HEIGHT,
        };
        let height = (ui.available_height() - footer_height).max(1.0);
        let area = egui::ScrollArea::vertical()
            .id_salt(("tiles", page == Page::Catalogue, page == Page::Found))
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height);
        let scrolled = area.show(ui, |ui| {
            if grid.rows.is_empty() {
                ui.weak(self.empty_message(frame));
            }
            self.grid_ui(ui, &grid, objects, tile_width, thumbnails)
        });
        let PointedTiles { hovered, clicked } = scrolled.inner;
        if let Some(index) = hovered.or(self.cursor).filter(|&index| grid.has(index)) {
            footer_ui(ui, objects, index, frame);
        }
        if let Some(index) = chosen.or(clicked) {
            self.choose(index, frame);
        }
    }

    fn header_ui(&mut self, ui: &mut Ui, search_takes_focus: bool, frame: &mut UiFrame) {
        let has_pages = !self.inserts;
        let is_one_row = !frame.layout.is_narrow() && ui.available_width() >= MIN_ONE_ROW_WIDTH;
        ui.horizontal(|ui| {
            if !frame.layout.is_small() {
                ui.heading(if self.inserts { "Insert" } else { "Gallery" });
                ui.add_space(8.0);
            }
            let width = ui.available_width() - 70.0 - if is_one_row { PAGES_WIDTH } else { 0.0 };
            let hint = if self.query.page.has_objects() {
                "Search by speed, rule or code"
            } else {
                "Search by name, rule or kind"
            };
            let field = egui::TextEdit::singleline(&mut self.query.search)
                .hint_text(hint)
                .char_limit(60)
                .desired_width(width.clamp(1.0, 300.0))
                .margin(theme::FIELD_MARGIN);
            let field = ui.add(field);
            field_name::set(ui, field.rect, "Search the gallery");
            if search_takes_focus && !frame.uses_touch && !field.has_focus() {
                field.request_focus();
            }
            if has_pages && is_one_row {
                ui.scope(|ui| {
                    ui.set_max_width(PAGES_WIDTH);
                    choice_ui(ui, &mut self.query.page, &Page::ALL)
                });
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                frame.button(ui, "🗙", PanelAction::Close);
            });
        });
        if has_pages && !is_one_row {
            choice_ui(ui, &mut self.query.page, &Page::ALL);
        }
    }

    fn options_ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        match self.query.page {
            Page::Presets(_) => {}
            Page::Catalogue => {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    let search = Search::new(&self.query.search, Dimensions::Three);
                    self.query.filters.ui(ui, &search, frame.snapshot.rule);
                    if !frame.layout.is_narrow() {
                        let count = self.grid(1, frame).len();
                        ui.weak(format!("  {}", counted(count as u64, "object")));
                    }
                });
            }
            Page::Found => {
                let counted_rule = frame.found.status.as_ref().map(|status| status.rule);
                if counted_rule != Some(frame.snapshot.rule) && !self.has_asked_for_census {
                    self.has_asked_for_census = true;
                    frame.emit(WorldAction::FindObjects);
                }
                census::census_ui(ui, frame);
            }
        }
    }

    fn grid(&self, columns: usize, frame: &UiFrame) -> TileGrid {
        let Query {
            page,
            search,
            filters,
        } = &self.query;
        let objects = page.objects(frame).unwrap_or_default();
        match *page {
            Page::Presets(dimensions) => TileGrid::of_presets(search, dimensions, columns),
            Page::Catalogue => {
                let search = Search::new(search, Dimensions::Three);
                let is_shown = |object: &Object| filters.admit(object) && search.finds(object);
                TileGrid::of_objects(objects, &is_shown, columns)
            }
            Page::Found => {
                let rule = frame.snapshot.rule;
                let search = Search::new(search, rule.dimensions());
                // The previous rule's objects remain until the session begins a census of the current rule.
                let is_shown = |object: &Object| object.rule == rule && search.finds(object);
                TileGrid::of_objects(objects, &is_shown, columns)
            }
        }
    }

    fn empty_message(&self, frame: &UiFrame) -> &'static str {
        match self.query.page {
            Page::Presets(_) => "No preset matches.",
            Page::Found if frame.found.objects.is_empty() => {
                census::empty_message(frame.found.status.as_ref())
            }
            Page::Catalogue | Page::Found => "No object matches.",
        }
    }

    /// Moves the cursor to the first tile if the query has changed since `asked`, or places it for the first time.
    fn place_cursor(&mut self, asked: &Query, grid: &TileGrid, frame: &UiFrame) {
        if *asked != self.query {
            self.cursor = grid.first();
            self.revealed = None;
        } else if self.cursor.is_none() {
            // The cursor is marked as revealed so that the gallery opens at its top, where the best presets are.
            let open_preset = frame.snapshot.title.preset_index();
            let open_preset = open_preset.filter(|_| !self.query.page.has_objects());
            self.cursor = open_preset.or(grid.first());
            self.revealed = self.cursor;
        }
    }

    /// Moves the cursor by the keys, and returns the tile that Enter chose.
    fn apply_keys(&mut self, keys: &[Key], grid: &TileGrid, frame: &UiFrame) -> Option<usize> {
        let mut chosen = None;
        for &key in keys {
            if key == Key::Enter && !frame.uses_touch {
                chosen = self.cursor.filter(|&index| grid.has(index));
            } else {
                self.cursor = self.cursor.map(|cursor| keys::moved(grid, cursor, key));
            }
        }
        chosen
    }

    fn grid_ui(
        &mut self,
        ui: &mut Ui,
        grid: &TileGrid,
        objects: Option<&[Object]>,
        width: f32,
        thumbnails: &mut Thumbnails,
    ) -> PointedTiles {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
        let size = egui::vec2(width, Tile::height(width, objects.is_some()));
        let mut pointed = PointedTiles::default();
        for row in &grid.rows {
            if let Some(heading) = row.heading {
                ui.label(RichText::new(heading).color(theme::GOLD));
            }
            let (_, strip) = ui.allocate_space(size);
            for (column, &index) in row.tiles.iter().enumerate() {
                let area = strip.translate(egui::vec2(column as f32 * (width + GAP), 0.0));
                let is_highlighted = self.cursor == Some(index);
                if is_highlighted && self.revealed.replace(index) != Some(index) {
                    reveal(ui, area);
                }
                let tile = match objects {
                    // There are too many objects to make a widget for those that are out of view.
                    Some(_) if !ui.is_rect_visible(area) => continue,
                    Some(objects) => Tile::of_object(&objects[index]),
                    None => Tile::of_preset(index),
                };
                let tile = tile.ui(ui, area, is_highlighted, thumbnails);
                pointed.hovered = pointed.hovered.or(tile.hovered().then_some(index));
                pointed.clicked = pointed.clicked.or(tile.clicked().then_some(index));
            }
        }
        pointed
    }

    fn choose(&mut self, index: usize, frame: &mut UiFrame) {
        frame.emit(PanelAction::Close);
        self.opened_title = None;
        match self
            .query
            .page
            .objects(frame)
            .map(|objects| &objects[index])
        {
            None => frame.emit(WorldAction::OpenPreset(index)),
            Some(object) if self.inserts => {
                frame.emit(ToolAction::InsertPattern(object.pattern.clone()))
            }
            Some(object) => {
                self.cursor = Some(index);
                self.opened_title = Some(object.name());
                open_and_follow(object, frame);
            }
        }
    }
}

#[derive(Default)]
struct PointedTiles {
    hovered: Option<usize>,
    clicked: Option<usize>,
}

/// Scrolls a tile into view, with room for its category's heading.
fn reveal(ui: &Ui, tile: Rect) {
    ui.scroll_to_rect_animation(tile.expand(28.0), None, ScrollAnimation::none());
}

/// Shows the footer for a tile, and copies an object's code on Ctrl+C.
fn footer_ui(ui: &mut Ui, objects: Option<&[Object]>, index: usize, frame: &mut UiFrame) {
    let object = objects.map(|objects| &objects[index]);
    if keys::is_copy_pressed(ui)
        && let Some(code) = object.and_then(Object::code_to_copy)
    {
        frame.copy_code(&code);
    }
    match object {
        _ if frame.layout.is_small() => {}
        Some(object) => tile::object_footer_ui(ui, object),
        None => tile::preset_footer_ui(ui, &Preset::all()[index]),
    }
}

/// Opens an object and plays it, with the camera following.
fn open_and_follow(object: &Object, frame: &mut UiFrame) {
    let look = Look {
        follow: true,
        ..frame.usual_look
    };
    let story = Story {
        view: Some(View { pose: None, look }),
        ..object.story()
    };
    frame.emit(Command::Open(Box::new(story)));
    frame.emit(PlaybackAction::Play);
}
