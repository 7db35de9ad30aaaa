//! The list of presets and library patterns.

use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{self, Align, Event, Key, RichText, Ui};

use super::frame::UiFrame;
use super::theme;
use super::widgets::two_lines;
use crate::app::action::WorldAction;
use crate::scene::Preset;

/// Letters typed within this many seconds of each other spell one name.
const SPELLING_SECONDS: f64 = 1.5;

const PAGE_ROWS: isize = 8;

#[derive(Default)]
pub(super) struct PresetList {
    /// The pass in which it was last drawn open, other than to be measured.
    drawn_in: Option<u64>,
    /// The row that the keys have reached.
    cursor: Option<usize>,
    spelled: String,
    spelled_at: f64,
}

impl PresetList {
    pub fn ui(&mut self, ui: &mut Ui, width: f32, frame: &mut UiFrame) {
        let title = frame.snapshot.title.text();
        let screen = ui.ctx().content_rect();
        let picker = egui::ComboBox::from_id_salt("presets")
            .selected_text(title)
            .width(width)
            .height(screen.height() * 0.75)
            .truncate();
        ui.scope(|ui| {
            ui.set_max_width(width);
            picker.show_ui(ui, |ui| {
                ui.set_width(340f32.min(screen.width() - 30.0).max(1.0));
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
                self.list_ui(ui, frame);
            });
        });
    }

    /// It still is in the pass that closes it.
    pub fn is_open(&self, context: &egui::Context) -> bool {
        self.drawn_in == Some(context.cumulative_pass_nr())
    }

    fn list_ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        let pass = ui.ctx().cumulative_pass_nr();
        let is_new = self.drawn_in != pass.checked_sub(1);
        if !ui.is_sizing_pass() {
            self.drawn_in = Some(pass);
        }
        let before = self.cursor;
        if is_new {
            self.cursor = frame.snapshot.title.preset_index();
            self.spelled.clear();
        } else if let Some(chosen) = self.follow_keys(ui) {
            frame.emit(WorldAction::OpenPreset(chosen));
            ui.close();
        }
        // The keys are the list's, and must not also reach a widget that has the focus.
        ui.memory_mut(|memory| {
            memory.stop_text_input();
            memory.move_focus(egui::FocusDirection::None);
        });
        let mut class = None;
        for (index, preset) in Preset::all().iter().enumerate() {
            if class.replace(preset.class) != Some(preset.class) {
                ui.add_space(4.0);
                ui.label(RichText::new(preset.class.heading()).color(theme::GOLD));
            }
            let is_lit = self.cursor == Some(index);
            let colour = if is_lit { theme::TEXT } else { theme::GREY };
            let description = RichText::new(&preset.description).color(colour);
            let text = two_lines(ui, RichText::new(&preset.name), description);
            let row = frame.act(
                ui.selectable_label(is_lit, text),
                WorldAction::OpenPreset(index),
            );
            if is_lit && (is_new || self.cursor != before) {
                row.scroll_to_me_animation(
                    is_new.then_some(Align::Center),
                    ScrollAnimation::none(),
                );
            }
        }
    }

    /// Returns the row that Enter chose.
    fn follow_keys(&mut self, ui: &Ui) -> Option<usize> {
        let (events, now) = ui.input(|input| (input.events.clone(), input.time));
        let rows = Preset::all().len() as isize;
        for event in events {
            match event {
                Event::Text(letters) => self.spell(&letters, now),
                Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } => match key {
                    Key::Enter => return self.cursor,
                    Key::Tab if modifiers.shift => self.move_by(-1),
                    Key::ArrowUp | Key::ArrowLeft => self.move_by(-1),
                    Key::ArrowDown | Key::ArrowRight | Key::Tab => self.move_by(1),
                    Key::PageUp => self.move_by(-PAGE_ROWS),
                    Key::PageDown => self.move_by(PAGE_ROWS),
                    Key::Home => self.move_by(-rows),
                    Key::End => self.move_by(rows),
                    _ => {}
                },
                _ => {}
            }
        }
        None
    }

    fn move_by(&mut self, rows: isize) {
        let row = self.cursor.map_or(-1, |row| row as isize) + rows;
        self.cursor = Some(row.clamp(0, Preset::all().len() as isize - 1) as usize);
        self.spelled.clear();
    }

    /// Goes to the next name that begins so. One letter typed again goes through its names.
    fn spell(&mut self, letters: &str, now: f64) {
        let letters = letters.to_lowercase();
        if now - self.spelled_at > SPELLING_SECONDS || self.spelled == letters {
            self.spelled.clear();
        }
        let first = self
            .cursor
            .map_or(0, |row| row + usize::from(self.spelled.is_empty()));
        self.spelled.push_str(&letters);
        self.spelled_at = now;
        let presets = Preset::all();
        let mut rows = (first..presets.len()).chain(0..first);
        let found = rows.find(|&row| presets[row].name.to_lowercase().starts_with(&self.spelled));
        self.cursor = found.or(self.cursor);
    }
}
