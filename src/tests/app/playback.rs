//! Tests playback speed, and time in an app that sleeps.

use std::time::Duration;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::driver::Driver;
use crate::app::action::{PlaybackAction, Speed};
use crate::app::simulation::RateMeter;

fn generations_during(app: &mut Driver, wait: impl FnOnce(&mut Driver)) -> u64 {
    let before = app.snapshot().generation;
    wait(app);
    app.snapshot().generation - before
}

#[test]
fn each_speed_gives_its_generations_a_second() {
    let mut app = Driver::start_playing("Glider");
    for (speed, rate) in [
        (Speed::DEFAULT, 10),
        (Speed(0), 1),
        (Speed(9), 60),
        (Speed(12), 1000),
    ] {
        app.act([PlaybackAction::SetSpeed(speed).into()]);
        let passed = generations_during(&mut app, |app| app.run_for(4.0));
        assert!(
            passed.abs_diff(4 * rate) <= 1 + rate / 100,
            "{passed} at {rate} a second"
        );
        let measured = app.resource::<RateMeter>().rate().unwrap();
        assert!(
            (measured / rate as f64 - 1.0).abs() < 0.05,
            "{measured} at {rate} a second"
        );
    }
}

#[test]
fn a_slow_frame_lowers_the_rate_and_is_not_made_up_for() {
    let mut app = Driver::start_playing("Glider");
    let passed = generations_during(&mut app, |app| {
        app.frame(Duration::from_secs(30));
        app.settle();
    });
    assert!((2..=5).contains(&passed), "{passed}");
}

#[test]
fn a_paused_world_sleeps_and_does_not_catch_up_on_waking() {
    let mut app = Driver::start_playing("Glider");
    assert!(!app.is_asleep());
    app.press(Key::Space);
    let passed = generations_during(&mut app, |app| {
        app.rest(100.0);
        app.press(Key::Space);
    });
    assert!(passed <= 1, "{passed}");
    assert!(generations_during(&mut app, |app| app.run_for(1.0)) >= 9);
}

#[test]
fn a_world_that_has_died_stops_counting() {
    let mut app = Driver::start_playing("Diehard");
    app.act([PlaybackAction::SetSpeed(Speed(9)).into()]);
    app.run_until_asleep();
    assert_eq!(app.population().alive, 0);
    assert!((130..=131).contains(&app.snapshot().generation));
}

#[test]
fn a_button_takes_clicks_after_a_rest_however_long_they_are_held() {
    let mut app = Driver::start("Blinker", "");
    app.point_at(app.find("+1")[0].center());
    for seconds_held in [0.2, 0.2, 1.5] {
        app.rest(2.0);
        app.button(MouseButton::Left, Pressed);
        app.run_for(seconds_held);
        app.button(MouseButton::Left, Released);
    }
    assert_eq!(app.snapshot().generation, 3);
}

#[test]
fn a_message_after_a_rest_stays_long_enough_to_read() {
    let mut app = Driver::start("Glider 4555", "");
    // The rest is longer than the message lasts. In a 3D world, T does nothing but show a message.
    app.rest(6.0);
    app.type_text("t");
    app.run_for(1.5);
    assert!(app.messages().starts_with("The tower shows"));
    app.run_until_asleep();
    assert_eq!(app.messages(), "");
}
