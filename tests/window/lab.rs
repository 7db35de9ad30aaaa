//! The tools, with real pointer events.

use crate::driver::{App, MIDDLE, until};

/// The glider's world opens at about 21 pixels a cell.
fn at([x, y]: [i32; 2]) -> [i32; 2] {
    [MIDDLE[0] + 21 * x, MIDDLE[1] + 21 * y]
}

fn drawing_board() -> App {
    let app = App::start("--preset glider");
    app.keys("space c d");
    app.still_pixels();
    app
}

#[test]
fn a_drawn_glider_flies_is_identified_and_is_undone() {
    let app = drawing_board();
    app.click(at([0, -1]));
    app.click(at([1, 0]));
    app.drag(1, at([-1, 1]), at([1, 1]));
    until("five cells", || (app.state()["alive"] == 5).then_some(()));
    let drawn = app.folder.cells(&app.screenshot());
    app.keys("m m m m");
    let moved: Vec<_> = drawn.iter().map(|&[x, y, z, state]| [x + 1, y + 1, z, state]).collect();
    assert_eq!(app.folder.cells(&app.screenshot()), moved);

    let unanswered = app.still_pixels();
    app.keys("i");
    until("the answer's card", || (app.pixels() != unanswered).then_some(()));
    assert_eq!(app.folder.json(&format!("identify {}", app.screenshot()))["kind"], "spaceship");

    app.keys("ctrl+z");
    assert_eq!(app.state()["alive"], 2);
    app.keys("ctrl+y n n n n");
    assert_eq!(app.folder.cells(&app.screenshot()), drawn);
}

#[test]
fn a_selection_is_copied_as_rle_and_pasted_back_turned() {
    let app = drawing_board();
    app.drag(1, at([-1, 0]), at([1, 0]));
    app.keys("b");
    until("the stroke made just before the change of tool", || {
        (app.state()["alive"] == 3).then_some(())
    });
    app.still_pixels();
    app.drag(1, at([-3, -2]), at([3, 2]));
    app.still_pixels();
    app.keys("ctrl+c");
    let clipboard = || {
        String::from_utf8(
            app.command("xclip", "-out -selection clipboard").output().unwrap().stdout,
        )
        .unwrap()
    };
    until("RLE on the clipboard", || {
        clipboard().ends_with("x = 3, y = 1, rule = B3/S23\n3o!\n").then_some(())
    });
    app.keys("ctrl+v");
    app.still_pixels();
    app.keys("q");
    app.still_pixels();
    app.click(at([6, 3]));
    until("the copy", || (app.state()["alive"] == 6).then_some(()));
    assert_eq!(
        app.folder.cells(&app.screenshot())[3..],
        [[6, 2, 0, 1], [6, 3, 0, 1], [6, 4, 0, 1]]
    );
}

#[test]
fn a_drawing_is_offered_again_after_a_crash() {
    let mut app = drawing_board();
    app.drag(1, at([-3, 0]), at([3, 0]));
    until("the autosave", || app.folder.path("state/lifecube/autosave").exists().then_some(()));
    app.folder.write("other.rle", "2o$2o!");
    app.restart("other.rle");
    app.state();
    app.restart("--preset block");
    app.still_pixels();
    app.click([380, 166]);
    until("the drawing", || (app.state()["alive"] == 7).then_some(()));

    app.folder.write("state/lifecube/autosave", "(version: 1, title: ");
    app.restart("--preset block");
    assert_eq!(app.state()["alive"], 4);
}

#[test]
fn surprise_me_brings_a_living_world_and_undo_the_old_one() {
    let app = App::start("");
    app.keys("u");
    until("a new rule", || (app.state()["rule"] != "4/4/5/M").then_some(()));
    app.keys("space 0");
    assert!(app.state()["alive"].as_u64() > Some(0));
    app.keys("ctrl+z ctrl+z");
    assert_eq!(app.state()["rule"], "4/4/5/M");
}

#[test]
fn random_keys_clicks_and_window_sizes_cause_no_panic() {
    let mut app = App::start("--preset glider-4555");
    let keys = "space m n 0 o c Left Right r z g a f t d e b w q i p l Escape Escape Delete ctrl+z ctrl+y ctrl+c ctrl+x ctrl+v 7";
    let (keys, mut state) = (keys.split(' ').collect::<Vec<_>>(), 1u64);
    let mut random = |limit: u64| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % limit
    };
    for [width, height] in
        [[1280, 720], [400, 700], [1280, 720], [90, 60], [1, 1], [800, 300], [1280, 720]]
    {
        app.xdotool(&format!("search --name ^Lifecube$ windowsize {width} {height} sleep 0.5"));
        for _ in 0..400 {
            // The top bar is left alone, since its menu opens the system's dialogs.
            let (x, y) = (random(width), 56 + random(height));
            app.xdotool(&match random(5) {
                0 | 1 => format!("key {}", keys[random(keys.len() as u64) as usize]),
                2 | 3 => format!("mousemove {x} {y} click --delay 1 {}", 1 + random(2) * random(5)),
                _ => format!("mousedown 1 mousemove {x} {y} mouseup 1"),
            });
        }
        assert!(app.is_running(), "at {width}x{height}");
    }
}
