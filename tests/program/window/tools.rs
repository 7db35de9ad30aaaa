//! Tests of the drawing and selection tools, with real pointer events.

use super::driver::{App, MIDDLE};
use crate::support::until;

/// Returns the screen position of a cell. The glider's world opens at about 21 pixels a cell.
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
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_drawn_glider_flies_is_identified_and_is_undone() {
    let app = drawing_board();
    app.click(at([0, -1]));
    app.click(at([1, 0]));
    app.drag(1, at([-1, 1]), at([1, 1]));
    until("five cells", || (app.state()["alive"] == 5).then_some(()));
    let drawn = app.folder.cells(&app.screenshot());
    app.keys("m m m m");
    let moved: Vec<_> = drawn
        .iter()
        .map(|&[x, y, z, state]| [x + 1, y + 1, z, state])
        .collect();
    assert_eq!(app.folder.cells(&app.screenshot()), moved);

    let unanswered = app.still_pixels();
    app.keys("i");
    until("the answer's card", || {
        (app.pixels() != unanswered).then_some(())
    });
    assert_eq!(
        app.folder.json(&format!("identify {}", app.screenshot()))["kind"],
        "spaceship"
    );

    app.keys("ctrl+z");
    assert_eq!(app.state()["alive"], 2);
    app.keys("ctrl+y n n n n");
    assert_eq!(app.folder.cells(&app.screenshot()), drawn);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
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
            app.command("xclip", "-out -selection clipboard")
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    until("RLE on the clipboard", || {
        clipboard()
            .ends_with("x = 3, y = 1, rule = B3/S23\n3o!\n")
            .then_some(())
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
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_drawing_is_offered_again_after_a_crash() {
    let mut app = drawing_board();
    app.drag(1, at([-3, 0]), at([3, 0]));
    until("the autosave", || {
        app.autosaves().contains("with 7 cells").then_some(())
    });
    app.folder.write("other.rle", "2o$2o!");
    app.restart("other.rle");
    app.state();

    // Newer work does not replace a world whose offer is unanswered.
    app.restart("--preset block");
    app.keys("d");
    app.still_pixels();
    app.click(at([5, 5]));
    until("the next autosave", || {
        app.autosaves().contains("Block").then_some(())
    });
    app.restart("--preset beehive");
    app.still_pixels();
    app.click([400, 220]);
    until("the drawing", || (app.state()["alive"] == 7).then_some(()));
}
