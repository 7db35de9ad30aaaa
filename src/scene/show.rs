//! How a preset asks to be shown.

use super::{Look, Style};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Show {
    pub style: Style,
    /// The camera's yaw and pitch, in degrees.
    pub camera: Option<[i16; 2]>,
    /// Generations a second.
    pub speed: Option<u32>,
    /// The generation after which there is nothing more to see.
    pub end: Option<u64>,
    /// It ends sooner if the cells reach a wall.
    pub ends_at_walls: bool,
}

impl Show {
    pub fn look(self) -> Look {
        self.style.over(Style::usual_look())
    }

    /// For a world that is no longer quite the preset's.
    pub fn without_end(self) -> Self {
        Self { end: None, ..self }
    }
}
