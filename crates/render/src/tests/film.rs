use crate::Film;

fn moments(frames: u32, every: f64, loops: bool) -> Vec<(u64, f32)> {
    let film = Film {
        frames,
        every,
        orbit_degrees: 0.0,
        loops,
    };
    let frames = (0..frames).map(|index| film.frame(index));
    frames
        .map(|frame| (frame.generations, frame.growth))
        .collect()
}

#[test]
fn a_fraction_of_a_generation_is_part_of_the_way_to_the_next() {
    let expected = [
        (0, 1.0),
        (1, 0.25),
        (1, 0.5),
        (1, 0.75),
        (1, 1.0),
        (2, 0.25),
    ];
    assert_eq!(moments(6, 0.25, false), expected);
    assert_eq!(moments(31, 0.1, false)[30], (3, 1.0));
}

#[test]
fn a_loop_ends_one_step_from_its_start() {
    assert_eq!(
        moments(6, 2.0, true),
        [0, 2, 4, 6, 4, 2].map(|at| (at, 1.0))
    );
    for orbit_degrees in [90.0, 360.0] {
        let film = Film {
            frames: 40,
            every: 1.0,
            orbit_degrees,
            loops: true,
        };
        assert!(film.frame(39).turn.cos() > 0.98);
        assert!(film.frame(20).turn.cos() < 0.01);
    }
}

#[test]
fn a_camera_that_swings_comes_back_through_exactly_the_same_frames() {
    let film = Film {
        frames: 16,
        every: 0.25,
        orbit_degrees: 45.0,
        loops: true,
    };
    for index in 1..8 {
        assert_eq!(film.frame(index), film.frame(16 - index));
    }
}
