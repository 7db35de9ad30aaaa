//! Tests how key presses become actions.

use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use session::editor::Command;

use crate::app::action::{Action, Dialog};
use crate::app::input::SHORTCUTS;
use crate::app::input::keyboard::{KeyboardOwner, plugin};

fn actions_for(owner: KeyboardOwner, keys: &[(Key, ButtonState)]) -> Vec<Action> {
    let mut app = App::new();
    app.add_plugins((bevy::input::InputPlugin, plugin))
        .add_message::<Action>()
        .insert_resource(owner);
    for (logical_key, state) in keys.iter().cloned() {
        let window = Entity::PLACEHOLDER;
        app.world_mut().write_message(KeyboardInput {
            key_code: KeyCode::KeyA,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }
    app.update();
    app.world_mut()
        .resource_mut::<Messages<Action>>()
        .drain()
        .collect()
}

fn typed(character: &str) -> (Key, ButtonState) {
    (Key::Character(character.into()), Pressed)
}

#[test]
fn letters_count_in_either_case_and_each_time() {
    let keys = [typed("m"), typed("M"), (Key::Shift, Pressed), typed("?")];
    assert_eq!(
        actions_for(KeyboardOwner::World, &keys),
        [Action::STEP, Action::STEP, Action::dialog(Dialog::Help)]
    );
}

#[test]
fn letters_in_the_frame_that_opens_the_gallery_are_no_shortcuts() {
    assert_eq!(
        actions_for(KeyboardOwner::World, &["k", "c", "o"].map(typed)),
        [Action::dialog(Dialog::Gallery)]
    );
}

#[test]
fn typing_and_copying_never_clear_the_world() {
    let clear = Action::command(Command::Clear);
    assert_eq!(
        actions_for(KeyboardOwner::TextBox, &[typed("c"), (Key::Space, Pressed)]),
        []
    );
    let copy = [
        (Key::Control, Pressed),
        typed("c"),
        (Key::Control, Released),
    ];
    assert!(!actions_for(KeyboardOwner::World, &copy).contains(&clear));
    assert!(
        actions_for(KeyboardOwner::World, &[&copy[..], &[typed("c")]].concat()).contains(&clear)
    );
}

#[test]
fn no_key_has_two_meanings() {
    for shortcut in SHORTCUTS {
        assert!(
            shortcut
                .keys
                .iter()
                .all(|key| Action::for_key(key) == Some(&shortcut.action)),
            "{:?}",
            shortcut.keys
        );
    }
}
