//! Whether a world is 2D or 3D.

#![warn(missing_docs)]

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::wire::serialize_as;

/// Whether a world is a plane or a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Dimensions {
    /// A plane.
    Two = 2,
    /// A space.
    Three = 3,
}

#[doc(hidden)]
impl Dimensions {
    pub fn axes(self) -> usize {
        self as usize
    }

    /// `reach` on each of the world's axes, and 0 along z in 2D.
    pub fn margins(self, reach: i64) -> [i64; 3] {
        [reach, reach, if self == Self::Two { 0 } else { reach }]
    }
}

impl From<Dimensions> for u8 {
    fn from(dimensions: Dimensions) -> Self {
        dimensions as Self
    }
}

impl TryFrom<u8> for Dimensions {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        number.to_string().parse()
    }
}

impl FromStr for Dimensions {
    // The error is a `String` because the released public API says so.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "2" | "2d" | "2D" => Ok(Self::Two),
            "3" | "3d" | "3D" => Ok(Self::Three),
            _ => Err(format!("dimensions are 2 or 3, not {text:?}")),
        }
    }
}

impl fmt::Display for Dimensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}D", self.axes())
    }
}

serialize_as!(Dimensions, u8, |&dimensions| dimensions.into(), |axes| {
    Self::try_from(axes).map_err(std::io::Error::other)
},);
