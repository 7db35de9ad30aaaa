//! Tests the job that exports an animation.

use super::*;

const TURN: Duration = Duration::from_micros(200);

/// A session whose budget has room for models.
fn session(preset: &str) -> Session {
    let story = Preset::find(preset).unwrap().story();
    Session::new(story, MemoryBudget::DESKTOP).unwrap().0
}

fn animate(extension: &str, count: u32) -> Request {
    Request::Animate {
        destination: "out".to_owned(),
        view: view(),
        frames: Frames {
            extension: extension.to_owned(),
            count,
            every: 4,
        },
    }
}

/// Turns the session until it has saved a file.
fn saved_file(session: &mut Session, requests: impl IntoIterator<Item = Request>) -> SavedFile {
    requests
        .into_iter()
        .for_each(|request| session.push(request));
    let saved = |event| match event {
        Event::Saved(file) => Some(file),
        Event::Failed(failure) => panic!("{failure}"),
        _ => None,
    };
    let turns = (0..100_000).flat_map(|_| session.turn(TURN));
    turns.filter_map(saved).next().unwrap()
}

#[test]
fn each_frame_of_an_animation_is_the_model_of_its_generation() {
    let mut session = session("Coral");
    let animation = saved_file(&mut session, [Request::StepBy(2), animate("usda", 3)]);
    let animation = String::from_utf8_lossy(&animation.bytes).into_owned();
    assert!(animation.contains("endTimeCode = 3"));
    for number in 1..=3 {
        let save = Request::Save {
            destination: "still.usda".to_owned(),
            view: view(),
            printing: Default::default(),
        };
        let still = saved_file(&mut session, [save, Request::StepBy(4)]);
        let still = String::from_utf8_lossy(&still.bytes);
        let arrays: Vec<_> = still
            .lines()
            .filter(|line| !line.contains("apiSchemas"))
            .filter_map(|line| line.split_once(" = ["))
            .collect();
        assert_eq!(arrays.len(), 7);
        for (_, values) in arrays {
            let (values, _) = values.split_once(']').unwrap();
            assert!(animation.contains(&format!("{number}: [{values}],")));
        }
    }
}

#[test]
fn a_stopped_animation_keeps_its_frames_in_an_archive() {
    let mut session = session("Glider");
    session.push(animate("ply", 9999));
    let has_frames =
        |event: &Event| matches!(event, Event::JobProgress(Some(job)) if job.share > 0.0);
    assert!((0..100_000).any(|_| session.turn(TURN).iter().any(has_frames)));
    let archive = saved_file(&mut session, [Request::StopJob]);
    assert!(archive.notices[0].ends_with("of its 9999 frames, since it was stopped."));
    let first = formats::read(&archive.bytes, "out.zip", &Default::default()).unwrap();
    assert_eq!(first.title, "frame-0001.ply");
    assert_eq!(
        first.listed_cells(),
        Preset::find("Glider").unwrap().story().listed_cells()
    );
}
