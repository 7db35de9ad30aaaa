//! The lattice that a circuit is laid out on.
//!
//! Neighbouring sites are as far apart as a stream's ships, so a stream has the same phase at every site. Streams run
//! along the lines that join the nodes, which are the sites with three even coordinates, and cross only at nodes.

use life::{Axis, Bounds, Position};

/// A point of the lattice, counted in sites and not in cells.
pub type Site = Position;

/// One of the six directions in which a ship can fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heading {
    /// The axis, as an index into a position.
    pub axis: usize,
    pub sign: i64,
}

impl Heading {
    /// The direction from a circuit's inputs to its outputs.
    pub const FORWARD: Self = Self {
        axis: Axis::X as usize,
        sign: 1,
    };

    pub fn reversed(self) -> Self {
        Self {
            sign: -self.sign,
            ..self
        }
    }

    /// The four headings at right angles to this one.
    pub fn turns(self) -> [Self; 4] {
        [(1, 1), (1, -1), (2, 1), (2, -1)].map(|(further, sign)| Self {
            axis: (self.axis + further) % 3,
            sign,
        })
    }

    /// The site that is `distance` sites on from `site`.
    pub fn step(self, mut site: Site, distance: i64) -> Site {
        site[self.axis] += self.sign * distance;
        site
    }

    /// How many sites on from `from` the site `to` is.
    pub fn distance(self, from: Site, to: Site) -> i64 {
        (to[self.axis] - from[self.axis]) * self.sign
    }

    /// Whether a ship that leaves `from` comes to `to`.
    pub fn leads_to(self, from: Site, to: Site) -> bool {
        let distance = self.distance(from, to);
        distance > 0 && self.step(from, distance) == to
    }

    /// The last site in `bounds` of the lane through `site`.
    pub fn last_in(self, bounds: Bounds, mut site: Site) -> Site {
        let corner = if self.sign > 0 {
            bounds.max
        } else {
            bounds.min
        };
        site[self.axis] = corner[self.axis];
        site
    }

    /// Every site from `from` to `to`, with both ends.
    pub fn sites(self, from: Site, to: Site) -> impl Iterator<Item = Site> {
        (0..=self.distance(from, to)).map(move |distance| self.step(from, distance))
    }
}
