//! The three directions of a world.

use std::ops::{Index, IndexMut};

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

/// An axis of a world. It can index any array of three, such as a position. Files and links store it as 0, 1 or 2.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
    BorshSerialize,
    BorshDeserialize,
)]
#[serde(from = "u8", into = "u8")]
#[strum(serialize_all = "lowercase")]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// The other two axes, ordered so that a quarter turn about this axis takes the first to the second.
    #[inline]
    pub const fn others(self) -> [Self; 2] {
        match self {
            Self::X => [Self::Y, Self::Z],
            Self::Y => [Self::Z, Self::X],
            Self::Z => [Self::X, Self::Y],
        }
    }
}

impl From<u8> for Axis {
    /// Takes the number modulo 3, since a stored view may hold any number.
    fn from(number: u8) -> Self {
        Self::ALL[usize::from(number % 3)]
    }
}

impl From<Axis> for u8 {
    fn from(axis: Axis) -> Self {
        axis as Self
    }
}

impl<T> Index<Axis> for [T; 3] {
    type Output = T;

    fn index(&self, axis: Axis) -> &T {
        &self[axis as usize]
    }
}

impl<T> IndexMut<Axis> for [T; 3] {
    fn index_mut(&mut self, axis: Axis) -> &mut T {
        &mut self[axis as usize]
    }
}
