//! Tests of minimised and tiny windows, and of random input.

use super::driver::App;
use crate::support::until;

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn a_minimised_window_comes_back_and_plays_on() {
    let app = App::start("--preset pyroclastic");
    let window = app.window().unwrap();
    app.xdotool(&format!(
        "windowunmap --sync {window} sleep 2 windowmap --sync {window} windowfocus {window}"
    ));
    until("the cubes to come back", || (app.gold() > 0).then_some(()));
    let generation = app.state()["generation"].as_u64();
    until("a later generation", || {
        (app.state()["generation"].as_u64() > generation).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn random_keys_clicks_and_window_sizes_cause_no_panic() {
    let mut app = App::start("--preset glider-4555");
    let keys = "space m n 0 o c Left Right r z g a f t d e b w q i p l Escape Escape Delete ctrl+z ctrl+y ctrl+c ctrl+x ctrl+v 7";
    let keys = keys.split(' ').collect::<Vec<_>>();
    let mut state = 1u64;
    let mut random = |limit: u64| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % limit
    };
    for [width, height] in [
        [1280, 720],
        [400, 700],
        [1280, 720],
        [90, 60],
        [1, 1],
        [800, 300],
        [1280, 720],
    ] {
        app.xdotool(&format!(
            "search --name ^Lifecube$ windowsize {width} {height} sleep 0.5"
        ));
        for _ in 0..400 {
            // The top bar is left alone, since its menu opens the system's dialogs.
            let x = random(width);
            let y = 56 + random(height);
            app.xdotool(&match random(5) {
                0 | 1 => format!("key {}", keys[random(keys.len() as u64) as usize]),
                2 | 3 => format!(
                    "mousemove {x} {y} click --delay 1 {}",
                    1 + random(2) * random(5)
                ),
                _ => format!("mousedown 1 mousemove {x} {y} mouseup 1"),
            });
        }
        assert!(app.is_running(), "at {width}x{height}");
    }
}

/// The renderer and Bevy both open wgpu error scopes at start-up, on different threads.
#[test]
#[ignore = "needs Xvfb and a Vulkan driver"]
fn error_scopes_of_two_threads_may_overlap() {
    use futures_lite::future::block_on;

    let instance = wgpu::Instance::default();
    let adapter = block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, _) = block_on(adapter.request_device(&Default::default())).unwrap();
    let turn = std::sync::Barrier::new(2);
    let ours = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let error = std::thread::scope(|threads| {
        threads.spawn(|| {
            let _theirs = device.push_error_scope(wgpu::ErrorFilter::Validation);
            turn.wait();
            turn.wait();
        });
        turn.wait();
        // The other thread must be released even if `pop` panics.
        let popped = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| ours.pop()));
        turn.wait();
        block_on(popped.expect("scopes are kept for each thread"))
    });
    assert!(error.is_none());
}
