//! Tests jumps, leaps, and the view of a vast world.

use bevy::input::keyboard::Key;
use bevy::math::{Rect, Vec2};
use session::Request;

use super::driver::Driver;
use crate::app::action::{Action, PlaybackAction, Speed};

fn go_to(app: &mut Driver, typed: &str) {
    app.type_text("j");
    app.type_text(typed);
    app.press(Key::Enter);
}

fn assert_cells_fill_the_view(app: &Driver, preset: &str) {
    let cells = app.snapshot().picture.cells.unwrap();
    let corners = [cells.min, cells.max].map(|cell| app.pixel(cell, [0.5; 3]));
    let window = Rect::new(300.0, 0.0, 1280.0, 720.0);
    for corner in corners {
        assert!(window.contains(corner), "{preset}: {corner}");
    }
    assert!(corners[0].distance(corners[1]) > 40.0, "{preset}");
}

#[test]
fn go_to_generation_jumps_ahead_and_back_and_explains_a_bad_number() {
    let mut app = Driver::start("Gosper glider gun", "");
    go_to(&mut app, "3e13");
    app.find("Generation 30,000,000,000,000");
    app.find("5.00 × 10^12 alive");
    go_to(&mut app, "3,000");
    app.find("536 alive");
    go_to(&mut app, "1.5");
    assert!(app.text().contains("is written as 1000000, 1e12 or 2^40"));
    assert_eq!(app.snapshot().generation, 3000);
}

#[test]
fn a_wrapping_world_that_repeats_is_jumped_to_the_right_phase() {
    let mut app = Driver::start("445", "");
    let mut populations = Vec::new();
    // The period is 60, so the last generation is in the phase of the second.
    for typed in ["100,001", "100,000", "1,000,000,000,000"] {
        go_to(&mut app, typed);
        app.find(&format!("Generation {typed}"));
        populations.push(app.population());
    }
    assert_ne!(populations[0], populations[1]);
    assert_eq!(populations[1], populations[2]);
}

#[test]
fn past_top_speed_each_frame_lands_on_a_multiple_of_its_leap() {
    let mut app = Driver::start("Gosper glider gun", "");
    app.type_text("m");
    app.act([PlaybackAction::SetSpeed(Speed::LONGEST_LEAP).into()]);
    app.find("2^40 a frame");
    app.act([PlaybackAction::Play.into()]);
    app.run_for(0.5);
    app.act([PlaybackAction::Pause.into()]);
    let generation = app.snapshot().generation;
    assert!(generation >= 10 << 40, "{generation}");
    assert_eq!(generation % (1 << 40), 0);
}

#[test]
fn a_camera_that_was_left_alone_finds_the_cells_after_a_jump() {
    for preset in ["Glider", "Kite"] {
        let mut app = Driver::start(preset, "");
        go_to(&mut app, "1e15");
        app.run_for(8.0);
        assert_cells_fill_the_view(&app, preset);
    }
}

#[test]
fn zooming_in_beside_a_thin_stream_ends_at_its_gliders() {
    let mut app = Driver::start("Gosper glider gun", "");
    go_to(&mut app, "1e12");
    app.run_for(3.0);
    let beside_stream = app.middle_of([100_000_000_000; 2]) + Vec2::new(20.0, 0.0);
    app.point_at(beside_stream);
    while app.shot().scale() < 4.0 {
        app.scroll(1.0);
    }
    let [x, y, _] = app.shot().pose.focus_cell();
    assert!(x > 1 << 36, "{x}");
    assert!((x - y).abs() < 100, "{x} {y}");
}

#[test]
fn drawing_from_far_out_is_refused_with_its_reason() {
    let mut app = Driver::start("Gosper glider gun", "");
    go_to(&mut app, "3e6");
    app.run_for(3.0);
    app.type_text("d");
    app.drag(&[Vec2::new(900.0, 300.0), Vec2::new(1000.0, 300.0)]);
    assert!(app.messages().contains("Zoom in to draw"));
    assert_eq!(app.population().alive, 500_036);
}

#[test]
fn a_vast_world_is_fitted_on_screen() {
    for preset in ["Gosper glider gun", "Cantor dust"] {
        let mut app = Driver::start(preset, "");
        app.act([Action::from(Request::Seek((1 << 42) + 1))]);
        app.type_text("z");
        app.run_for(3.0);
        let cells = app.snapshot().picture.cells.unwrap();
        assert!(cells.longest_side() > 1 << 40);
        assert_cells_fill_the_view(&app, preset);
    }
}
