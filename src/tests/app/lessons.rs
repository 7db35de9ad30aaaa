//! Plays every lesson through, as a learner would.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use life::{ALIVE, Position};
use session::Request;
use session::editor::Command;
use session::lessons::{Goal, Lesson, Progress, Stage};

use super::driver::Driver;
use crate::app::action::{Action, LessonAction, PlaybackAction, Speed, WorldAction};
use crate::app::input::Tools;
use crate::app::lessons::CurrentLesson;
use crate::app::simulation::Playback;

/// The number to expect at each step: the live neighbours of the inspected cell, a circuit's outputs in binary, or else the live cells at the step's
/// end. Each lesson's text gives these numbers, and for Conway's Life they are the published ones.
const FACTS: [&[u64]; 6] = [
    &[1, 2, 5, 3, 3, 4],
    &[6, 48, 5, 116, 36 + 5 * 5],
    &[2, 9, 6732, 10],
    &[4, 4, 29_967, 2631, 884],
    &[5, 5, 5, 4],
    &[16 + 3 * 28, 0, 0, 0, 16],
];

fn progress(app: &Driver) -> &Progress {
    app.resource::<CurrentLesson>().0.as_ref().unwrap()
}

fn start(lesson: usize) -> Driver {
    let mut app = Driver::start("Coral", "");
    app.type_text("h");
    app.click("Lessons");
    app.click(&Lesson::all()[lesson].title);
    app
}

fn place_of(app: &Driver, cell: Position) -> Vec2 {
    app.pixel(cell, [0.5; 3])
}

fn play_until_paused(app: &mut Driver) {
    app.act([PlaybackAction::SetSpeed(Speed::TOP).into()]);
    app.click("▶");
    for _ in 0..2000 {
        if !app.resource::<Playback>().is_playing() {
            return app.settle();
        }
        app.settle();
    }
    panic!("the lesson never paused the world");
}

fn do_by_hand(app: &mut Driver) {
    let step = progress(app).step();
    match step.goal.as_ref().unwrap() {
        Goal::Reach(last) if step.task.contains("+1") => {
            for _ in step.generation..*last {
                app.click("+1");
            }
        }
        Goal::Reach(_) => play_until_paused(app),
        Goal::Inspect(cell) | Goal::Draw(cell) => app.drag(&[place_of(app, *cell)]),
        Goal::Rule(rule) => {
            app.click(&app.snapshot().rule.to_string());
            app.with_control(|app| app.press(Key::Character("a".into())));
            app.type_text(rule);
            app.press(Key::Enter);
        }
        Goal::Edges(_) => {
            app.click("World");
            app.click("Dead");
        }
        Goal::Inputs(names) => {
            app.act([PlaybackAction::SetSpeed(Speed::DEFAULT).into()]);
            let circuit = app.snapshot().circuit.clone().unwrap();
            for (input, is_on) in circuit.ports.inputs.iter().zip(circuit.inputs) {
                if is_on != names.contains(&input.name) {
                    app.click(&format!("{} = {}", input.name, u8::from(is_on)));
                }
            }
            assert_eq!(progress(app).stage, Stage::Waiting);
            app.act([Request::StepBy(circuit.ports.settling_time as i64).into()]);
        }
    }
}

fn fact(app: &Driver) -> u64 {
    if let Some(circuit) = &app.snapshot().circuit {
        let bits = circuit.outputs.iter().rev();
        return bits.fold(0, |number, &bit| number << 1 | u64::from(bit));
    }
    match app.resource::<Tools>().explanation(app.snapshot()) {
        Some(cell) => cell.live_neighbours.len() as u64,
        None => app.population().alive,
    }
}

fn play_through(meet_goal: impl Fn(&mut Driver)) {
    assert_eq!(Lesson::all().len(), FACTS.len());
    let mut app = start(0);
    for (lesson, facts) in Lesson::all().iter().zip(FACTS) {
        assert_eq!(lesson.steps.len(), facts.len());
        for (step, &expected) in lesson.steps.iter().zip(facts) {
            app.run_for(0.3);
            assert_eq!(progress(&app).stage, Stage::Waiting, "{}", step.task);
            assert!(app.text().contains(&step.task));
            meet_goal(&mut app);
            assert!(
                app.text().contains(&step.outcome),
                "{}: {}",
                step.task,
                app.text()
            );
            assert_eq!(fact(&app), expected, "{}", step.outcome);
            if let Some(Goal::Reach(last)) = step.goal {
                assert_eq!(app.snapshot().generation, last);
            }
            let text = app.text();
            let ways_on = ["Next", "Next lesson", "Finish"].into_iter();
            let way_on = ways_on
                .into_iter()
                .find(|way| text.lines().any(|line| line == *way));
            app.click(way_on.unwrap());
        }
    }
    assert!(app.resource::<CurrentLesson>().0.is_none());
    assert!(!app.resource::<Tools>().needs_cells());
}

#[test]
fn a_learner_can_finish_every_lesson_and_sees_what_it_says() {
    play_through(do_by_hand);
}

#[test]
fn show_me_does_every_step() {
    play_through(|app| app.click("Show me"));
}

#[test]
fn a_step_whose_world_was_changed_offers_to_set_it_up_again() {
    for key in [
        Key::ArrowRight,
        Key::Character("c".into()),
        Key::Character("o".into()),
    ] {
        let mut app = start(4);
        app.press(key);
        assert_eq!(progress(&app).stage, Stage::OffTrack);
        app.click("Set it up again");
        assert_eq!(progress(&app).stage, Stage::Waiting);
        assert_eq!(app.population().alive, 5);
    }
}

#[test]
fn stepping_past_a_goal_comes_back_to_it_and_leaving_lifts_the_stop() {
    let mut app = start(4);
    app.act(vec![Action::STEP; 60]);
    assert_eq!(progress(&app).stage, Stage::Done);
    assert_eq!(app.snapshot().generation, 48);

    app.act([LessonAction::RestartStep.into()]);
    app.act([LessonAction::Leave.into(), PlaybackAction::Play.into()]);
    app.run_for(8.0);
    assert!(app.snapshot().generation > 48);
}

#[test]
fn a_lesson_keeps_no_autosave_and_undo_brings_a_drawing_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = Driver::start_in(folder.path(), "Blinker");
    app.type_text("d");
    app.drag(&[app.middle_of([5, 5])]);
    app.act([LessonAction::Start(0).into()]);
    let files = std::fs::read_dir(folder.path()).unwrap();
    let kept: String = files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    assert!(kept.contains("title: \"Blinker\""), "{kept}");

    app.with_control(|app| app.type_text("z"));
    app.type_text("d");
    assert_eq!(
        app.snapshot().cells.as_ref().unwrap().state([5, 5, 0]),
        ALIVE
    );
}

#[test]
fn a_steps_tick_disappears_when_the_world_changes() {
    for change in [
        Action::request(Request::Seek(0)),
        Command::Clear.into(),
        WorldAction::NextPreset.into(),
    ] {
        let mut app = start(1);
        app.click("Show me");
        assert!(app.text().contains('✔'));
        app.act([change]);
        assert!(!app.text().contains('✔'));
        app.click("Next");
        assert_eq!(progress(&app).step_index, 1);
    }
}

#[test]
fn the_ringed_cell_among_wrong_ones_earns_no_tick_and_is_kept_as_work() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = Driver::start_in(folder.path(), "Block");
    app.act([LessonAction::Start(0).into()]);
    for _ in 0..5 {
        app.act([LessonAction::Next.into()]);
    }
    app.drag(&[place_of(&app, [0, 0, 0]), place_of(&app, [2, 0, 0])]);
    assert_eq!(app.population().alive, 6);
    assert_eq!(progress(&app).stage, Stage::OffTrack);
    drop(app);
    let offer = Driver::start_in(folder.path(), "Block").messages();
    assert!(offer.ends_with("with 6 cells."), "{offer}");
}
