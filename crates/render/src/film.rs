//! What each frame of a film shows.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Film {
    pub frames: u32,
    /// Generations between frames. It may be a fraction, or 0 for a world held still.
    pub every: f64,
    /// How far the camera circles over all the frames.
    pub orbit_degrees: f32,
    /// The second half rewinds the first, so that the end meets the start.
    pub loops: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FilmFrame {
    /// After the first frame's.
    pub generations: u64,
    /// How far its cells have come from the generation before, above 0 and up to 1.
    pub growth: f32,
    /// In radians.
    pub turn: f32,
}

impl Film {
    pub fn frame(&self, index: u32) -> FilmFrame {
        let rewound = if self.loops {
            index.min(self.frames - index)
        } else {
            index
        };
        // Rounding keeps ten tenths from being a hair more than one.
        let time = (f64::from(rewound) * self.every * 1e6).round() / 1e6;
        let share_of = |index| index as f32 / self.frames as f32;
        // Short of whole turns, a camera that loops swings out and back.
        let swings = self.loops && self.orbit_degrees % 360.0 != 0.0;
        let orbit_share = if swings {
            // Coming back by the very same angles gives a GIF the same palettes both ways.
            (share_of(rewound) * std::f32::consts::PI).sin().powi(2)
        } else {
            share_of(index)
        };
        FilmFrame {
            generations: time.ceil() as u64,
            growth: (1.0 - (time.ceil() - time)) as f32,
            turn: self.orbit_degrees.to_radians() * orbit_share,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moments(frames: u32, every: f64, loops: bool) -> Vec<(u64, f32)> {
        let film = Film {
            frames,
            every,
            orbit_degrees: 0.0,
            loops,
        };
        let moment = |frame: FilmFrame| (frame.generations, frame.growth);
        (0..frames).map(|index| moment(film.frame(index))).collect()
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
}
