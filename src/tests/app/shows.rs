//! Tests a preset's show: its end, its restart, its speed and its camera.

use scene::{Presentation, Preset, Story};
use session::Request;
use session::editor::Command;
use session::storage::Storage;

use super::driver::Driver;
use crate::app::action::{Action, PlaybackAction, SettingsAction, Speed, WorldAction};
use crate::app::simulation::Playback;

/// Opens a preset with a show that ends after one second.
fn short_show(preset: &str) -> Driver {
    let story = Preset::find(preset).unwrap().story();
    let presentation = Presentation {
        speed: Some(30),
        end: Some(30),
        ..story.presentation
    };
    Driver::open(
        Story {
            presentation,
            ..story
        },
        Storage { folder: None },
    )
}

#[test]
fn a_show_is_held_at_its_end_and_then_grows_from_another_soup_without_filling_undo() {
    let mut app = short_show("Coral");
    let seed = app.snapshot().soup.seed;
    app.run_for(4.0);
    assert_eq!(app.snapshot().generation, 30);
    app.find("It will grow again in a moment.");
    let far = app.shot().pose.distance;
    app.run_for(1.4);
    assert!((1..25).contains(&app.snapshot().generation));
    assert_ne!(app.snapshot().soup.seed, seed);
    assert!(app.shot().pose.distance < far);
    assert!(!app.snapshot().can_undo);
}

#[test]
fn a_preset_with_seeds_of_its_own_goes_round_them() {
    let listed: Vec<_> = Preset::find("Lotus")
        .unwrap()
        .presentation
        .seeds
        .into_iter()
        .flatten()
        .map(u64::from)
        .collect();
    let mut app = Driver::start("Lotus", "");
    assert!(listed.len() > 2);
    for &seed in listed.iter().cycle().skip(1).take(listed.len()) {
        app.act([Request::Regrow(99).into()]);
        assert_eq!(app.snapshot().soup.seed, seed);
    }
}

#[test]
fn a_pattern_or_a_single_seed_starts_over() {
    for preset in ["Snowflake", "R-pentomino"] {
        let mut app = short_show(preset);
        app.run_for(5.4);
        assert!((1..25).contains(&app.snapshot().generation), "{preset}");
        assert_eq!(app.snapshot().title.text(), preset);
    }
}

#[test]
fn a_world_plays_on_once_it_is_changed_or_grow_again_is_off() {
    let rule = "5-8/6-7,9,12/5".parse().unwrap();
    for action in [
        Action::STEP,
        Command::SetRule(rule).into(),
        SettingsAction::SetGrowsAgain(false).into(),
    ] {
        let mut app = short_show("Coral");
        app.act([action.clone(), PlaybackAction::Play.into()]);
        app.run_for(2.0);
        assert!(app.snapshot().generation > 50, "{action:?}");
    }
}

#[test]
fn a_show_can_end_where_its_cells_reach_a_wall() {
    let mut app = Driver::start_playing("Pyramid");
    app.run_for(7.0);
    assert_eq!(app.snapshot().generation, 27);
    assert_eq!(app.snapshot().picture.cells.unwrap().max[0], 29);
}

#[test]
fn a_paused_show_stays_at_its_end() {
    let mut app = short_show("Coral");
    app.run_for(2.0);
    app.act([PlaybackAction::Pause.into()]);
    app.run_for(5.0);
    assert_eq!(app.snapshot().generation, 30);
}

#[test]
fn a_presets_speed_ends_with_it_and_the_users_stays() {
    let rate = |app: &Driver| app.resource::<Playback>().speed().rate();
    let mut app = short_show("Coral");
    assert_eq!(rate(&app), Some(30));
    app.act([WorldAction::OpenPreset(0).into()]);
    assert_eq!(rate(&app), Some(10));
    let acorn = Preset::index_of("Acorn").unwrap();
    app.act([
        PlaybackAction::SetSpeed(Speed(0)).into(),
        WorldAction::OpenPreset(acorn).into(),
    ]);
    assert_eq!(rate(&app), Some(1));
}

#[test]
fn the_camera_makes_room_for_all_the_growth_that_a_film_will_show() {
    let mut app = Driver::start("Coral", "");
    app.run_until_asleep();
    let close = app.shot().pose.distance;
    app.type_text("x");
    app.click("Film");
    app.run_until_asleep();
    assert!(app.shot().pose.distance > 2.5 * close);
}
