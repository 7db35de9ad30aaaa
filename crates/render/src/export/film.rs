//! Works out the generation and the camera angle of each frame of a film.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Film {
    pub frames: u32,
    /// The generations between frames: possibly a fraction, or 0 to hold the world still.
    pub every: f64,
    /// How far the camera circles over all the frames.
    pub orbit_degrees: f32,
    /// Whether the second half rewinds the first, so that the end meets the start.
    pub loops: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FilmFrame {
    /// The generations since the first frame.
    pub generations: u64,
    /// How far the cells have grown from the previous generation, above 0 and up to 1.
    pub growth: f32,
    /// How far the camera has orbited, in radians.
    pub turn: f32,
}

impl Film {
    pub fn frame(&self, index: u32) -> FilmFrame {
        let rewound = if self.loops {
            index.min(self.frames - index)
        } else {
            index
        };
        // Rounding keeps 10 × 0.1 from coming out just above 1.
        let time = (f64::from(rewound) * self.every * 1e6).round() / 1e6;
        let share_of = |index| index as f32 / self.frames as f32;
        // A looping camera that does not make whole turns swings out and back.
        let swings = self.loops && self.orbit_degrees % 360.0 != 0.0;
        let orbit_share = if swings {
            // Returning through exactly the same angles gives a GIF the same palettes in both directions.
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
