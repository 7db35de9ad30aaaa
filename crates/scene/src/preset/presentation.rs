//! How a preset asks to be shown.

use borsh::{BorshDeserialize, BorshSerialize};

use crate::{Look, Style};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Presentation {
    pub style: Style,
    /// The camera's yaw and pitch, in degrees.
    pub camera: Option<[i16; 2]>,
    /// The speed of play, in generations a second.
    pub speed: Option<u32>,
    /// The generation that the preset jumps to when it opens.
    pub opens_at: u64,
    /// Whether the camera backs away as the cells of an infinite world spread.
    pub backs_away: bool,
    /// The generation after which there is nothing more to see.
    pub end: Option<u64>,
    /// Whether the preset ends early if its cells reach a wall.
    pub ends_at_walls: bool,
    /// The seeds that the preset regrows from, in turn. If none is listed, any seed that survives will do.
    pub seeds: [Option<u32>; Self::MAX_SEEDS],
}

impl Presentation {
    const MAX_SEEDS: usize = 6;

    pub fn seed_after(self, seed: u64) -> Option<u64> {
        let mut seeds = self.seeds.into_iter().flatten().map(u64::from);
        let first = seeds.clone().next();
        seeds
            .find(|&listed| listed == seed)
            .and_then(|_| seeds.next())
            .or(first)
    }

    pub fn look(self) -> Look {
        self.style.over(Style::usual_look())
    }

    /// The same presentation with no end, for a world that has been changed from the preset's.
    pub fn without_end(self) -> Self {
        Self { end: None, ..self }
    }
}
