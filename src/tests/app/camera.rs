//! Tests moving the camera with the pointer.

use bevy::prelude::*;
use scene::Pose;

use super::driver::Driver;
use crate::app::camera::Viewport;

const MIDDLE: Vec2 = Vec2::new(798.0, 360.0);

fn resting_pose(app: &mut Driver) -> Pose {
    app.run_until_asleep();
    app.shot().pose
}

fn shows(app: &Driver, cell: [i64; 2]) -> bool {
    app.resource::<Viewport>().0.contains(app.middle_of(cell))
}

#[test]
fn the_mouse_moves_the_camera_only_over_the_world() {
    let mut app = Driver::start("445", "");
    let home = resting_pose(&mut app);
    for on_panel in [vec2(150.0, 690.0), vec2(150.0, 660.0)] {
        app.point_at(on_panel);
        app.scroll(1.0);
    }
    app.drag(&[vec2(150.0, 665.0), MIDDLE]);
    assert_eq!(resting_pose(&mut app), home);

    app.drag(&[MIDDLE, MIDDLE + 100.0 * Vec2::X]);
    app.scroll(2.0);
    let orbited = resting_pose(&mut app);
    assert!(orbited.yaw < home.yaw - 0.2, "{orbited:?}");
    assert!(orbited.distance < 0.8 * home.distance, "{orbited:?}");
    assert_eq!(orbited.anchor, home.anchor);
    assert_eq!(orbited.offset, home.offset);

    for button in [MouseButton::Right, MouseButton::Middle] {
        app.drag_with(button, &[MIDDLE, MIDDLE + 100.0 * Vec2::Y]);
    }
    let panned = resting_pose(&mut app);
    assert!(panned.distance > orbited.distance, "{panned:?}");
    assert!(panned.offset[1] > home.offset[1] + 5.0, "{panned:?}");

    app.type_text("r");
    assert_eq!(resting_pose(&mut app), home);
}

#[test]
fn in_a_plane_the_cell_under_the_pointer_stays_under_it() {
    let mut app = Driver::start("Blinker", "");
    let start = app.middle_of([7, 4]);
    app.point_at(start);
    app.scroll(3.0);
    assert!(app.middle_of([7, 4]).distance(start) < 0.1);
    assert!(app.middle_of([8, 4]).x - start.x > 30.0);
    let end = start - vec2(200.0, 90.0);
    app.drag(&[start, end]);
    assert!(app.middle_of([7, 4]).distance(end) < 0.1);
}

#[test]
fn following_keeps_a_glider_in_sight_until_the_view_is_dragged() {
    let mut app = Driver::start_playing("Glider");
    let glider = |app: &Driver| {
        let [x, y, _] = app.snapshot().picture.cells.unwrap().centre();
        [x, y]
    };
    app.type_text("g++++");
    app.run_for(3.0);
    assert!(glider(&app)[0] > 40);
    assert!(shows(&app, glider(&app)));

    app.drag(&[MIDDLE, MIDDLE + 20.0 * Vec2::X]);
    assert!(!app.shot().look.follow);
    app.run_for(3.0);
    assert!(!shows(&app, glider(&app)));
}

#[test]
fn the_slow_orbit_turns_at_its_speed_and_then_lets_the_app_sleep() {
    let mut app = Driver::start("445", "");
    app.type_text("a");
    app.run_for(1.0);
    let before = app.shot().pose.yaw;
    app.run_for(2.0);
    let turned = app.shot().pose.yaw - before;
    assert!((turned - 0.32).abs() < 0.01, "{turned}");
    app.type_text("a");
    app.run_until_asleep();
}

#[test]
fn a_tool_hides_the_tower_and_the_tower_deselects_the_tool() {
    let mut app = Driver::start("Glider", "");
    app.type_text("dt");
    assert!(app.snapshot().picture.is_tower);
    assert!(!app.text().contains("Done"));
    app.type_text("d");
    assert!(app.snapshot().picture.is_flat());
    assert!(shows(&app, [0, 0]));
}
