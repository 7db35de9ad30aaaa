//! Tests which look is shown, and what the window draws as the view moves and rests.

use std::time::Duration;

use bevy::input::keyboard::Key;
use scene::{Look, NamedLook, Palette, Preset, Style};
use session::editor::Command;

use super::driver::Driver;
use crate::app::action::{Action, LookAction, PlaybackAction, SettingsAction, Speed, WorldAction};
use crate::app::render_sync::{DrawJob, DrawPlan};

fn open(app: &mut Driver, preset: &str) {
    app.act([WorldAction::OpenPreset(Preset::index_of(preset).unwrap()).into()]);
}

/// The draw jobs of the next frames, each of which takes `milliseconds`.
fn jobs(app: &mut Driver, frames: usize, milliseconds: u64) -> Vec<DrawJob> {
    let mut jobs = Vec::new();
    for _ in 0..frames {
        app.frame(Duration::from_millis(milliseconds));
        jobs.extend(app.resource::<DrawPlan>().jobs.clone());
        app.wait_for_session();
    }
    jobs
}

#[test]
fn a_presets_look_ends_with_the_preset_and_comes_back_with_undo() {
    let mut app = Driver::start("445", "");
    let snowflakes = Preset::find("Snowflake").unwrap().presentation.look();
    assert_ne!(snowflakes.palette, Palette::Gold);
    open(&mut app, "Snowflake");
    assert_eq!(app.shot().look, snowflakes);
    open(&mut app, "445");
    assert_eq!(app.shot().look, Style::usual_look());
    app.act([Command::Undo.into()]);
    assert_eq!(app.shot().look, snowflakes);
}

#[test]
fn a_named_look_outlasts_presets_and_the_run_until_it_is_given_up() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = Driver::start_in(folder.path(), "445");
    app.act([LookAction::ChooseNamed(NamedLook::ColourBlind).into()]);
    open(&mut app, "Snowflake");
    assert_eq!(app.shot().look.palette, Palette::Beacon);
    let mut app = Driver::start_in(folder.path(), "Snowflake");
    assert_eq!(app.shot().look.palette, Palette::Beacon);
    app.act([LookAction::FollowPresets.into()]);
    let snowflakes = Preset::find("Snowflake").unwrap().presentation.look();
    assert_eq!(app.shot().look, snowflakes);
    assert_eq!(
        Driver::start_in(folder.path(), "Snowflake").shot().look,
        snowflakes
    );
}

#[test]
fn a_colour_is_typed_as_hex() {
    let mut app = Driver::start("Blinker", "");
    for section in ["Rule", "View", "Colours"] {
        app.click(section);
    }
    app.click("#ffc430");
    app.with_control(|app| app.type_text("a"));
    app.type_text("12ab9f");
    app.press(Key::Enter);
    assert_eq!(app.shot().look.palette.colours()[0], [0x12, 0xab, 0x9f]);
}

#[test]
fn cubes_grow_at_a_slow_speed_unless_motion_is_reduced_or_turned_off() {
    let grows = |actions: Vec<Action>| {
        let mut app = Driver::start("445", "");
        app.act(actions);
        app.act([PlaybackAction::Play.into()]);
        let is_growing = |job: &DrawJob| matches!(job, DrawJob::Rough(shot) if shot.growth < 1.0);
        jobs(&mut app, 30, 16).iter().any(is_growing)
    };
    let reduced = || Action::from(SettingsAction::ReduceMotion);
    assert!(grows(vec![]));
    assert!(!grows(vec![
        PlaybackAction::SetSpeed(Speed::of_rate(60)).into()
    ]));
    assert!(!grows(vec![SettingsAction::SetSmoothMotion(false).into()]));
    assert!(!grows(vec![reduced()]));
    assert!(grows(vec![
        reduced(),
        SettingsAction::SetSmoothMotion(true).into()
    ]));
}

#[test]
fn slow_frames_lose_their_shadows_until_the_picture_rests() {
    let mut app = Driver::start("445", "");
    app.act([
        LookAction::ChooseNamed(NamedLook::Gilded).into(),
        PlaybackAction::Play.into(),
    ]);
    assert!(app.snapshot().picture.is_volume());
    jobs(&mut app, 12, 200);
    assert!(!app.snapshot().picture.is_volume());
    app.act([PlaybackAction::Pause.into()]);
    let Some(DrawJob::Fine(shot, strip)) = jobs(&mut app, 60, 16).pop() else {
        panic!("it was not refined")
    };
    assert!(shot.look.has_shadows());
    assert!(shot.is_supersampled);
    assert_eq!(strip.rows.end, 720);
    app.run_until_asleep();
    assert_eq!(jobs(&mut app, 3, 16), []);
}

#[test]
fn tracing_pauses_the_world_refines_it_and_starts_over_when_it_changes() {
    let mut app = Driver::start_playing("445");
    let traced = Look {
        trace: true,
        ..app.shot().look
    };
    app.act([LookAction::Choose(traced).into()]);
    app.run_for(1.0);
    assert!(app.resource::<DrawPlan>().samples() > Some(20));
    app.act([Action::STEP]);
    assert_eq!(app.resource::<DrawPlan>().samples(), None);
    app.run_until_asleep();
    assert_eq!(app.resource::<DrawPlan>().samples(), Some(1024));
}
