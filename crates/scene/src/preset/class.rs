//! The kinds of preset.

use serde::{Deserialize, Serialize};

/// The group that a preset is listed in. Groups are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all(serialize = "kebab-case"))]
pub enum Class {
    Crawling,
    Pulsing,
    Crystal,
    Filling,
    Smooth,
    Wave,
    FlatRule,
    StillLife,
    Oscillator,
    Spaceship,
    Methuselah,
    Gun,
    LogicGate,
    Machine,
    SolidGlider,
}

impl Class {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Crawling => "Things that crawl",
            Self::Pulsing => "Blobs that pulse",
            Self::Crystal => "Crystals that grow",
            Self::Filling => "Things that fill the box",
            Self::Smooth => "Smooth bodies",
            Self::Wave => "Waves that curl",
            Self::FlatRule => "2D rules",
            Self::StillLife => "Still lifes",
            Self::Oscillator => "Oscillators",
            Self::Spaceship => "Spaceships",
            Self::Methuselah => "Methuselahs",
            Self::Gun => "Guns",
            Self::LogicGate => "Logic gates",
            Self::Machine => "Wires and ants",
            Self::SolidGlider => "3D gliders",
        }
    }
}
