//! Runs the app in an iframe on another site. The embedded page has its own buttons, and can be scrolled out of view.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use wasm_bindgen::prelude::*;

use crate::app::action::{Action, PlaybackAction};
use crate::app::platform::sender::ActionSender;

/// The functions of `assets/web/embed.js`.
#[wasm_bindgen(js_namespace = embed)]
extern "C" {
    #[wasm_bindgen(js_name = isOn)]
    pub fn is_on() -> bool;
    #[wasm_bindgen(js_name = isInSight)]
    fn is_in_sight() -> bool;
    #[wasm_bindgen(js_name = connect)]
    fn connect_frame(receiver: &Closure<dyn Fn(String)>);
}

pub(super) fn plugin(app: &mut App) {
    if !is_on() {
        return;
    }
    let sender = app.world().resource::<ActionSender>().clone();
    let receiver = Closure::<dyn Fn(String)>::new(move |order: String| match order.as_str() {
        "play" => sender.send(PlaybackAction::Toggle),
        "step" => sender.send(Action::STEP),
        _ => sender.wake(),
    });
    connect_frame(&receiver);
    receiver.forget();
    app.add_systems(Last, sleep_out_of_sight);
}

fn sleep_out_of_sight(mut redraws: ResMut<Messages<RequestRedraw>>) {
    if !is_in_sight() {
        redraws.clear();
    }
}
