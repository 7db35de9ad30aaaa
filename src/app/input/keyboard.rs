//! Turns key presses into the actions that `shortcuts.rs` lists.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::helpers::bevy_to_egui_physical_key;

use crate::app::action::{Action, Dialog, ExportAction, FileAction, ToolAction};
use crate::app::schedule::AppSystems;

pub fn plugin(app: &mut App) {
    app.init_resource::<KeyboardOwner>()
        .add_systems(PostUpdate, read_keys.in_set(AppSystems::ReadInput));
}

/// The part of the app that receives this frame's keys. The `ui` plugin sets it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyboardOwner {
    #[default]
    World,
    /// A button or a slider that was reached with Tab, which takes Space and the arrows.
    Widget,
    /// An open menu, which blocks every shortcut except Screenshot and Open.
    Menu,
    /// The open gallery, which takes every key.
    Gallery,
    TextBox,
}

impl KeyboardOwner {
    /// The owner after `action`. In a slow frame, text typed for a dialog arrives together with the key that opens it.
    fn after(self, action: &Action) -> Self {
        let for_typing = [Dialog::Gallery, Dialog::GoTo, Dialog::Open, Dialog::Save];
        if for_typing.map(Action::dialog).contains(action) {
            Self::TextBox
        } else {
            self
        }
    }

    fn allows(self, action: &Action) -> bool {
        self != Self::Menu
            || matches!(
                action,
                Action::Export(ExportAction::Screenshot) | Action::File(FileAction::ChooseFile)
            )
    }
}

/// The modifier keys, tracked event by event because one can go down and up within a single slow frame.
#[derive(Default)]
struct Modifiers {
    control: bool,
    command: bool,
    alt: bool,
    shift: bool,
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    owner: Res<KeyboardOwner>,
    mut held: Local<Modifiers>,
    mut actions: MessageWriter<Action>,
) {
    let mut owner = *owner;
    let mut has_repeated_arrow = false;
    for input in keys.read() {
        let is_down = input.state.is_pressed();
        // A modifier's logical key can change while it is held, so its physical key counts too.
        match (&input.logical_key, input.key_code) {
            (Key::Control, _) | (_, KeyCode::ControlLeft | KeyCode::ControlRight) => {
                held.control = is_down
            }
            (Key::Shift, _) | (_, KeyCode::ShiftLeft | KeyCode::ShiftRight) => held.shift = is_down,
            (Key::Alt, _) | (_, KeyCode::AltLeft) => held.alt = is_down,
            (Key::Super | Key::Meta, _) => held.command = is_down,
            _ if is_down => {
                let action = key_name(&as_latin(input), &held, owner)
                    .and_then(|name| Action::for_key(&name));
                let Some(action) = action.filter(|action| owner.allows(action)) else {
                    continue;
                };
                if !input.repeat {
                    actions.write(action.clone());
                    owner = owner.after(action);
                    continue;
                }
                // Each nudge takes a frame, so several repeats in one frame would keep nudging after the key is
                // released.
                let is_arrow = matches!(action, Action::Tool(ToolAction::Arrow(_)));
                if !is_arrow || !std::mem::replace(&mut has_repeated_arrow, true) {
                    actions.write_batch(action.repeated());
                }
            }
            _ => {}
        }
    }
    if focus_lost.read().count() > 0 {
        *held = Modifiers::default();
    }
}

/// The logical key, or on a layout such as Russian or Greek, the key in the same place on a Latin keyboard.
pub fn as_latin(input: &KeyboardInput) -> Key {
    let is_foreign = match &input.logical_key {
        // The Greek layout has a semicolon in the place of Q.
        Key::Character(text) if text == ";" => input.key_code == KeyCode::KeyQ,
        Key::Character(text) => !text.is_ascii(),
        _ => false,
    };
    let place = bevy_to_egui_physical_key(&input.key_code).map(|key| key.name());
    // Among egui's keys, only letters and digits have one-character names.
    match place.filter(|name| is_foreign && name.len() == 1) {
        Some(name) => Key::Character(name.into()),
        None => input.logical_key.clone(),
    }
}

fn key_name(key: &Key, held: &Modifiers, owner: KeyboardOwner) -> Option<String> {
    let name = match (key, owner) {
        _ if held.alt => return None,
        (Key::F11, _) => "F11".to_owned(),
        (_, KeyboardOwner::Gallery) => return None,
        (Key::Escape, _) => "Esc".to_owned(),
        (_, KeyboardOwner::TextBox) => return None,
        (Key::Character(character), _) => character.to_uppercase(),
        (Key::Delete | Key::Backspace, _) => "Delete".to_owned(),
        (Key::Space, KeyboardOwner::World) => "Space".to_owned(),
        (Key::ArrowLeft, KeyboardOwner::World) => "Left".to_owned(),
        (Key::ArrowRight, KeyboardOwner::World) => "Right".to_owned(),
        (Key::ArrowUp, KeyboardOwner::World) => "Up".to_owned(),
        (Key::ArrowDown, KeyboardOwner::World) => "Down".to_owned(),
        (Key::PageUp, KeyboardOwner::World) => "Page Up".to_owned(),
        (Key::PageDown, KeyboardOwner::World) => "Page Down".to_owned(),
        (Key::Enter, KeyboardOwner::World) => "Enter".to_owned(),
        _ => return None,
    };
    // Some keyboards need Shift to type a sign or a digit at all.
    let is_shifted = held.shift && name.starts_with(char::is_alphabetic);
    Some(match (held.control || held.command, is_shifted) {
        (true, true) => format!("Ctrl+Shift+{name}"),
        (true, false) => format!("Ctrl+{name}"),
        (false, _) => name,
    })
}
