//! Presses keys and moves the mouse in the real window, and checks what it shows.
//!
//! The tests need Xvfb, xdotool, xclip, ImageMagick and a Vulkan driver. Run them one at a time.

mod driver;
mod faults;
mod tools;

use crate::support::until;
use driver::{App, MIDDLE, count_gold};

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn it_starts_playing_and_the_keys_do_what_the_help_says() {
    let app = App::start("");
    until("play to begin", || {
        (app.state()["generation"].as_u64() > Some(1)).then_some(())
    });
    app.keys("space");
    let paused = app.state()["generation"].as_u64().unwrap();
    app.keys("m m m n");
    assert_eq!(app.state()["generation"], paused + 2);

    app.keys("0");
    assert_eq!(app.state()["alive"], app.folder.json("run")["alive"]);
    let first_soup = app.link_field("soup");
    app.keys("c");
    until("the cubes to go", || (app.gold() == 0).then_some(()));
    app.keys("o");
    until("a new soup", || (app.gold() > 5000).then_some(()));
    assert_ne!(app.link_field("soup"), first_soup);

    app.keys("Right Right Right Right Right Right Right Right Right Right Right Left");
    assert_eq!(app.state()["rule"], app.folder.json("presets")[10]["rule"]);
    app.keys("v");
    until("play to go on", || {
        (app.state()["generation"].as_u64() > Some(0)).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn shading_and_help_change_the_pixels_and_change_them_back() {
    // A world with no preset has a still camera, and its picture needs no refining.
    let app = App::start("--rule 4-7/6-8/10 --soup 30");
    app.keys("space 0");
    let plain = app.still_pixels();
    for (open, close) in [("f", "f"), ("h", "Escape"), ("question", "h")] {
        app.keys(open);
        until("a change", || (app.pixels() != plain).then_some(()));
        app.keys(close);
        until("the first picture", || {
            (app.pixels() == plain).then_some(())
        });
    }
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn screenshots_get_new_names_and_hold_no_panels() {
    let app = App::start("--preset clouds");
    app.keys("space 0");
    let first = app.screenshot();
    let second = app.screenshot();
    assert_eq!(
        [&first, &second],
        ["lifecube-clouds-0.png", "lifecube-clouds-0-2.png"]
    );
    let crop = |area: &str| {
        app.command("convert", &format!("{first} -crop {area} -depth 8 rgb:-"))
            .output()
            .unwrap()
            .stdout
    };
    assert!(count_gold(&crop("1280x720+0+0")) > 30_000);
    assert!(
        crop("300x720+0+0").iter().all(|&channel| channel < 100),
        "the side panel's text is in the picture"
    );
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn paused_and_untouched_it_idles() {
    let app = App::start("");
    app.keys("space");
    app.still_pixels();
    let before = app.processor_time();
    app.still_pixels();
    assert!(app.processor_time() - before <= 2);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn frames_are_timed_in_a_world_where_nothing_moves() {
    let app = App::start("--preset block");
    let timing = format!(
        "40 {} --preset block --time-frames 30",
        crate::support::LIFECUBE
    );
    assert!(crate::support::printed(&mut app.command("timeout", &timing)).contains("ms a frame"));
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_pasted_pattern_opens_and_a_broken_one_leaves_the_world() {
    let app = App::start("");
    app.keys("space");
    for text in [
        "#CXRLE Pos=4000000000000,0\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3\nbo?",
    ] {
        app.folder.write("clip.txt", text);
        assert!(
            app.command("xclip", "-selection clipboard clip.txt")
                .stderr(std::process::Stdio::null())
                .status()
                .unwrap()
                .success()
        );
        app.keys("ctrl+v");
        until("the far glider to be shown", || {
            (app.state()["alive"] == 5 && (500..20_000).contains(&app.gold())).then_some(())
        });
    }
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_jump_of_trillions_is_shown_whole() {
    let app = App::start("--preset gosper-glider-gun");
    app.keys("space j");
    app.still_pixels();
    app.keys("3 e 1 2 Return");
    app.still_pixels();
    app.keys("z");
    app.still_pixels();
    assert_eq!(app.state()["alive"], 500_000_000_036u64);
    assert!(app.gold() > 200);
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_half_full_world_of_side_512_opens_and_orbits() {
    let mut app = App::start("--rule 13-26/13-14,17-19/2 --size 512 --soup full --density 0.5");
    app.keys("space");
    let before = app.still_pixels();
    app.drag(1, MIDDLE, [MIDDLE[0] + 80, MIDDLE[1]]);
    until("the view to turn", || {
        (app.pixels() != before).then_some(())
    });
    assert!(app.gold() > 30_000);
    assert!(app.is_running());
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_world_on_the_card_is_stepped_shown_and_rewound() {
    let world = "--rule 4-7/6-8/10 --size 220 --soup 100 --density 0.3 --seed 5";
    let app = App::start(&format!("{world} --engine gpu"));
    app.keys("space 0 m m m n");
    app.still_pixels();
    assert!(app.gold() > 1000);
    let state = app.state();
    assert_eq!(state["generation"], 2);
    assert_eq!(
        state["alive"],
        app.folder.json(&format!("run {world} -n 2"))["alive"]
    );
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_smooth_film_that_loops_rewinds_through_its_own_frames() {
    let [film, smooth, loops, length, record] =
        [[100, 105], [116, 243], [178, 243], [138, 275], [56, 403]];
    let app = App::start("");
    // The world is stepped far enough that rewinding takes some replaying.
    app.keys(&format!("space 0 {}x", "m ".repeat(24)));
    for place in [film, smooth, loops] {
        app.still_pixels();
        app.switch_on(place);
    }
    app.still_pixels();
    app.click(length);
    app.still_pixels();
    app.keys("2 Return");
    app.still_pixels();
    app.click(record);
    let name = "lifecube-445-24.gif";
    until("the film", || {
        app.folder.names().contains(&name.to_owned()).then_some(())
    });
    let frames = app
        .command("convert", &format!("{name} -coalesce -depth 8 rgb:-"))
        .output()
        .unwrap()
        .stdout;
    let frames: Vec<_> = frames.chunks(400 * 300 * 3).collect();
    assert_eq!(frames.len(), 16);
    for index in 1..8 {
        assert!(count_gold(frames[index]) > 500, "frame {index} is bare");
        assert!(frames[index] != frames[index - 1], "frame {index} repeats");
        assert!(
            frames[index] == frames[16 - index],
            "frame {index} is not the same on the way back"
        );
    }
    until("the world to be back", || {
        (app.state()["generation"] == 24).then_some(())
    });
}
