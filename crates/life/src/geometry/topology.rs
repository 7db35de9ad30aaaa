//! The shape of a world: its sides, and what lies past them.

#![warn(missing_docs)]

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::wire::serialize_as;
use crate::{Axis, Bounds, Dimensions, Position, Twist, subtract};

/// What lies past the side of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Edges {
    /// The opposite side.
    Wrap,
    /// Cells that stay empty.
    Dead,
    /// There is no side.
    Infinite,
}

impl FromStr for Edges {
    // The error is a `String` because the released public API says so.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        [Self::Wrap, Self::Dead, Self::Infinite]
            .into_iter()
            .find(|edges| edges.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| format!("edges are wrap, dead or infinite, not {text:?}"))
    }
}

/// The sides and edges of a world. Any axis may be infinite.
///
/// ```
/// # use lifecube_life as lifecube;
/// use lifecube::{Dimensions, Edges, Topology};
///
/// let tube = Topology::new(Dimensions::Two, [64, 0, 1], Edges::Wrap);
/// assert_eq!(tube.to_string(), "64x∞, wrapping");
/// assert!(!tube.is_bounded());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topology {
    dimensions: Dimensions,
    sides: [u32; 3],
    edges: Edges,
    twist: Option<Twist>,
}

impl Topology {
    /// A world with these sides. A side of 0 is infinite, and `edges` describes the others. A 2D world has
    /// one layer, whatever the third side says.
    pub fn new(dimensions: Dimensions, mut sides: [u32; 3], mut edges: Edges) -> Self {
        if edges == Edges::Infinite {
            sides = [0; 3];
        }
        if sides[..dimensions.axes()].iter().all(|&side| side == 0) {
            edges = Edges::Infinite;
        }
        if dimensions == Dimensions::Two {
            sides[2] = 1;
        }
        Self {
            dimensions,
            sides,
            edges,
            twist: None,
        }
    }

    /// A world that is infinite on every axis.
    pub fn infinite(dimensions: Dimensions) -> Self {
        Self::new(dimensions, [0; 3], Edges::Infinite)
    }

    /// Whether the world is 2D or 3D.
    pub fn dimensions(self) -> Dimensions {
        self.dimensions
    }

    /// The number of cells along each axis, with 0 for an infinite one.
    pub fn sides(self) -> [u32; 3] {
        self.sides
    }

    /// The edges of the bounded axes, or [`Edges::Infinite`] if there are none.
    pub fn edges(self) -> Edges {
        self.edges
    }

    /// Whether every axis is bounded.
    #[inline]
    pub fn is_bounded(self) -> bool {
        !self.sides.contains(&0)
    }

    /// Every place where a cell may be. An infinite axis runs from -2 × 10^18 to 2 × 10^18.
    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds::centred(self.sides.map(|side| match side {
            0 => Bounds::INFINITE_SIDE,
            _ => i64::from(side),
        }))
    }
}

#[doc(hidden)]
impl Topology {
    /// Sets how the edges are joined. The twist is ignored unless the world is 2D, bounded and wrapping.
    pub fn with_twist(self, twist: Option<Twist>) -> Self {
        let can_twist =
            self.dimensions == Dimensions::Two && self.edges == Edges::Wrap && self.is_bounded();
        let twist = twist.filter(|_| can_twist);
        Self {
            twist: twist.and_then(|twist| twist.fitted(self.sides)),
            ..self
        }
    }

    pub fn twist(self) -> Option<Twist> {
        self.twist
    }

    #[inline]
    pub fn edges_on(self, axis: Axis) -> Edges {
        match self.sides[axis] {
            0 => Edges::Infinite,
            _ if axis == Axis::Z && self.dimensions == Dimensions::Two => Edges::Dead,
            _ => self.edges,
        }
    }

    /// The cell that `position` stands for across wrapping edges, or `None` past a dead one.
    /// Twisted edges are joined only one cell deep.
    #[inline]
    pub fn wrap(self, mut position: Position) -> Option<Position> {
        let bounds = self.bounds();
        if let Some(twist) = self.twist.filter(|_| !bounds.contains(position)) {
            let [x, y, _] = subtract(position, bounds.min);
            let [width, height, _] = bounds.sides();
            let [x, y] = twist.across([x, y], [width, height]);
            let is_near = bounds.grown([1, 1, 0]).contains(position);
            return is_near.then_some([bounds.min[0] + x, bounds.min[1] + y, 0]);
        }
        for axis in Axis::ALL
            .into_iter()
            .filter(|&axis| self.edges_on(axis) == Edges::Wrap)
        {
            position[axis] = (position[axis] - bounds.min[axis]).rem_euclid(bounds.sides()[axis])
                + bounds.min[axis];
        }
        bounds.contains(position).then_some(position)
    }

    /// Whether the cell at `position` is upside down on a triangular grid. As in Golly, a bounded world
    /// counts from its corner.
    pub fn is_flipped(self, position: Position) -> bool {
        let corner = if self.is_bounded() {
            self.bounds().min
        } else {
            [0; 3]
        };
        (position[0] ^ position[1] ^ corner[0] ^ corner[1]) & 1 == 1
    }

    /// The sides as people write them: `60x60x60`.
    pub fn size_text(self) -> String {
        let sides = self.sides[..self.dimensions.axes()]
            .iter()
            .map(|side| match side {
                0 => "∞".to_owned(),
                _ => side.to_string(),
            });
        sides.collect::<Vec<_>>().join("x")
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(twist) = self.twist {
            return write!(f, "{}, {twist}", self.size_text());
        }
        match self.edges {
            Edges::Infinite => f.write_str("infinite"),
            Edges::Wrap => write!(f, "{}, wrapping", self.size_text()),
            Edges::Dead => write!(f, "{}, dead edges", self.size_text()),
        }
    }
}

serialize_as!(
    Topology,
    (Dimensions, [u32; 3], String, Option<Twist>),
    |world| (
        world.dimensions,
        world.sides,
        world.edges.to_string(),
        world.twist
    ),
    |(dimensions, sides, edges, twist)| {
        let edges = edges.parse().map_err(std::io::Error::other)?;
        Ok(Self::new(dimensions, sides, edges).with_twist(twist))
    },
);
