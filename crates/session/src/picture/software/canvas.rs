//! An image's pixels and colours.

use life::Rule;
use scene::{Look, linear, mixed, srgb, state_colour};

pub(super) type Light = [f32; 3];

pub struct Image {
    pub size: [u32; 2],
    /// The pixels in sRGB, row by row from the top.
    pub rgba: Vec<u8>,
}

impl Image {
    pub(super) fn of(size: [u32; 2], light_at: impl Fn(u32, u32) -> Light) -> Self {
        let [width, height] = size;
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let rgba = places.flat_map(|(x, y)| {
            let [red, green, blue] = srgb(light_at(x, y));
            [red, green, blue, u8::MAX]
        });
        Self {
            size,
            rgba: rgba.collect(),
        }
    }
}

pub(super) struct Colours {
    /// The colour of each state. State 0 has the background's colour.
    states: Vec<Light>,
    pub walls: Light,
}

impl Colours {
    pub fn new(rule: &Rule, look: &Look) -> Self {
        let backdrop = look.background.colours();
        let background = linear(backdrop.middle);
        let of_state = |state: u8| match state_colour(rule, state, look) {
            Some(own) => linear(own),
            None => look.palette.linear_colour(state, rule.states()),
        };
        let cells = (1..rule.states()).map(|state| of_state(state as u8));
        Self {
            states: [background].into_iter().chain(cells).collect(),
            walls: mixed(background, linear(backdrop.lines), backdrop.line_opacity),
        }
    }

    pub fn of_state(&self, state: u8) -> Light {
        self.states[usize::from(state)]
    }

    pub fn background(&self) -> Light {
        self.of_state(0)
    }
}
