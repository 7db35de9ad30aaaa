//! The keys that move over the gallery's tiles.

use bevy_egui::egui::{self, Key, Modifiers, Ui};

use super::grid::TileGrid;

const PAGE_ROWS: isize = 3;

/// Removes the gallery's keys from egui's input, so that they neither reach the search box nor move the focus.
///
/// A page with controls of its own leaves Tab to reach them, and Enter to press them.
pub(super) fn take_keys(ui: &Ui, has_controls: bool) -> Vec<Key> {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Enter, Home, PageDown, PageUp, Tab};
    let is_on_control = has_controls
        && ui.memory(|memory| memory.focused().is_some())
        && !ui.ctx().text_edit_focused();
    let is_ours = |key| match key {
        ArrowDown | ArrowLeft | ArrowRight | ArrowUp | End | Home | PageDown | PageUp => true,
        Enter => !is_on_control,
        Tab => !has_controls,
        _ => false,
    };
    let mut keys = Vec::new();
    ui.input_mut(|input| {
        input.events.retain(|event| match *event {
            egui::Event::Key {
                key,
                pressed: true,
                modifiers: Modifiers::NONE,
                ..
            } if is_ours(key) => {
                keys.push(key);
                false
            }
            _ => true,
        });
    });
    if !has_controls || !keys.is_empty() {
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
    keys
}

pub(super) fn is_copy_pressed(ui: &Ui) -> bool {
    let is_copy = |event: &egui::Event| match event {
        egui::Event::Key {
            key: Key::C,
            pressed: true,
            modifiers,
            ..
        } => modifiers.command,
        event => *event == egui::Event::Copy,
    };
    ui.input(|input| input.events.iter().any(is_copy))
}

pub(super) fn moved(grid: &TileGrid, cursor: usize, key: Key) -> usize {
    match key {
        Key::ArrowLeft => grid.along(cursor, -1),
        Key::ArrowRight => grid.along(cursor, 1),
        Key::Home => grid.along(cursor, isize::MIN),
        Key::End => grid.along(cursor, isize::MAX),
        Key::ArrowUp => grid.down(cursor, -1),
        Key::ArrowDown => grid.down(cursor, 1),
        Key::PageUp => grid.down(cursor, -PAGE_ROWS),
        Key::PageDown => grid.down(cursor, PAGE_ROWS),
        _ => cursor,
    }
}
