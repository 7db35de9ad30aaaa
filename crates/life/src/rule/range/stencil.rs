//! The named neighbourhood shapes of range rules and cyclic rules.

use crate::rule::RuleError;
use crate::rule::scanner::Scanner;
use crate::{Dimensions, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Stencil {
    Moore,
    VonNeumann,
    Circle,
    Euclidean,
    Checker,
    AlignedChecker,
    Cross,
    Saltire,
    Star,
    Hash,
    Hexagon,
    Asterisk,
    Tripod,
    Triangular,
    Gaussian,
}

impl Stencil {
    /// The shapes that exist in 3D: the cube, the octahedron and the ball.
    pub const IN_3D: [Self; 3] = [Self::Moore, Self::VonNeumann, Self::Circle];

    const WORDS_3D: [&str; 3] = ["cube", "octahedron", "ball"];

    fn letter(self) -> &'static str {
        &"MNC2BD+X*#HA3LG"[self as usize..][..1]
    }

    /// The text after `N` in a rulestring: a letter in 2D, and a word in 3D.
    pub fn text(self, dimensions: Dimensions) -> &'static str {
        match Self::WORDS_3D.get(self as usize) {
            Some(word) if dimensions == Dimensions::Three => word,
            _ => self.letter(),
        }
    }

    pub(crate) fn is_3d_shape_named_in(text: &str) -> bool {
        let text = text.to_ascii_lowercase();
        Self::WORDS_3D.iter().any(|word| text.contains(word))
    }

    pub(crate) fn parse_2d(scanner: &mut Scanner, allowed: &[Self]) -> Result<Self, RuleError> {
        let letters: Vec<_> = allowed.iter().map(|it| it.letter()).collect();
        match letters.iter().position(|letter| scanner.eat(letter)) {
            Some(index) => Ok(allowed[index]),
            None => Err(scanner.error_at_next(format!(
                "the neighbourhood after N must be one of {}, or in 3D a cube, octahedron or ball",
                letters.join(" ")
            ))),
        }
    }

    pub(crate) fn parse_3d(scanner: &mut Scanner) -> Result<Self, RuleError> {
        let mut words = Self::WORDS_3D.into_iter();
        match words.position(|word| scanner.eat(&word.to_ascii_uppercase())) {
            Some(index) => Ok(Self::IN_3D[index]),
            None => Self::parse_2d(scanner, &Self::IN_3D).map_err(|_| {
                scanner.error_at_next("a 3D neighbourhood must be Ncube, Noctahedron or Nball")
            }),
        }
    }

    /// How many cells away a neighbour can be. A triangular grid's neighbours reach twice the range along x.
    pub fn reach(self, range: u16) -> u16 {
        match self {
            Self::Triangular => 2 * range,
            _ => range,
        }
    }

    /// The weight of the cell at `offset`, which may be the centre. On a triangular grid, this is for an
    /// unflipped cell.
    #[inline]
    pub fn weight(self, range: u16, offset: Position) -> i32 {
        let range = i64::from(range);
        let [x, y, z] = offset;
        let squared = x * x + y * y + z * z;
        let is_on_axis = x == 0 || y == 0;
        let is_on_diagonal = x.abs() == y.abs();
        let is_counted = match self {
            _ if offset == [0; 3] && self != Self::Gaussian => true,
            Self::Moore => true,
            Self::VonNeumann => x.abs() + y.abs() + z.abs() <= range,
            Self::Circle => squared <= range * range + range,
            Self::Euclidean => squared <= range * range,
            Self::Checker => (x + y) % 2 != 0,
            Self::AlignedChecker => (x + y) % 2 == 0,
            Self::Cross => is_on_axis,
            Self::Saltire => is_on_diagonal,
            Self::Star => is_on_axis || is_on_diagonal,
            Self::Hash => x.abs() == 1 || y.abs() == 1,
            Self::Hexagon => (x - y).abs() <= range,
            Self::Asterisk => is_on_axis || x == y,
            Self::Tripod => (is_on_axis && x + y < 0) || (x == y && x > 0),
            Self::Triangular => {
                let half_width = 2 * range - y.abs() + i64::from(y < 0);
                y.abs() <= range && x.abs() <= half_width
            }
            Self::Gaussian => return ((range + 1 - x.abs()) * (range + 1 - y.abs())) as i32,
        };
        is_counted.into()
    }
}
