//! Golly's suffix that gives a 2D rule a bounded grid, as in `B3/S23:T64,48`.

use life::{Axis, Dimensions, Edges, Rule, Topology, Twist};

use crate::{RuleSearchPath, SceneError};

/// What is wrong with a grid suffix. Each message continues a sentence that begins with the suffix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    #[error(
        "is not known: use :T for wrapping edges, :P for dead ones, or :K, :C or :S for twisted ones"
    )]
    UnknownLetter,
    #[error("needs a width and a height, as in :T64,48, with 0 for an infinite side")]
    BadSides,
    #[error("cannot have an infinite side")]
    InfiniteSide,
    #[error("cannot shift both pairs of edges")]
    TwoShifts,
    #[error("has a * too many: only a Klein bottle takes one, as in :K64*,48")]
    ExtraTwist,
    #[error("may shift only its twisted edges")]
    ShiftWithoutTwist,
    #[error("cannot be shifted: only a torus or a Klein bottle can")]
    NotShiftable,
    #[error("is a sphere, which must be square")]
    SphereNotSquare,
}

/// Reads a rule that needs no file, and the grid that its suffix names, if it has one.
pub fn parse_rule(
    text: &str,
    dimensions: Option<Dimensions>,
) -> Result<(Rule, Option<Topology>), SceneError> {
    RuleSearchPath::default().rule_and_grid(text, dimensions)
}

impl RuleSearchPath {
    pub fn rule_and_grid(
        &self,
        text: &str,
        dimensions: Option<Dimensions>,
    ) -> Result<(Rule, Option<Topology>), SceneError> {
        match (text.split_once(':'), dimensions) {
            (None, _) => Ok((self.rule(text, dimensions)?, None)),
            (Some((_, suffix)), Some(Dimensions::Three)) => Err(SceneError::GridIn3d {
                suffix: format!(":{suffix}"),
            }),
            (Some((rule, suffix)), _) => Ok((
                self.rule(rule, Some(Dimensions::Two))?,
                Some(parse_grid(suffix)?),
            )),
        }
    }
}

/// A width or a height, with the twist and shift of the two edges of that length.
#[derive(Clone, Copy)]
struct Side {
    cells: u32,
    is_twisted: bool,
    shift: i32,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let (side, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        Some(Self {
            cells: side.strip_suffix('*').unwrap_or(side).parse().ok()?,
            is_twisted: side.ends_with('*'),
            shift: if shift.is_empty() {
                0
            } else {
                shift.parse().ok()?
            },
        })
    }
}

/// Parses a grid suffix, given without its colon.
pub fn parse_grid(suffix: &str) -> Result<Topology, SceneError> {
    grid(suffix).map_err(|cause| SceneError::Grid {
        suffix: format!(":{suffix}"),
        cause,
    })
}

fn grid(suffix: &str) -> Result<Topology, GridError> {
    let clean = suffix.replace(char::is_whitespace, "").to_ascii_uppercase();
    let Some(sides) = clean.strip_prefix(['T', 'P', 'K', 'C', 'S']) else {
        return match clean.as_str() {
            "" => Ok(Topology::infinite(Dimensions::Two)),
            _ => Err(GridError::UnknownLetter),
        };
    };
    let only_side = sides.split(['*', '+', '-']).next().unwrap_or_default();
    let (width, height) = sides.split_once(',').unwrap_or((sides, only_side));
    let (Some(width), Some(height)) = (Side::parse(width), Side::parse(height)) else {
        return Err(GridError::BadSides);
    };
    let edges = if clean.starts_with('P') {
        Edges::Dead
    } else {
        Edges::Wrap
    };
    let topology = Topology::new(Dimensions::Two, [width.cells, height.cells, 1], edges);
    match twist(&clean[..1], [width, height])? {
        Some(_) if !topology.is_bounded() => Err(GridError::InfiniteSide),
        twist => Ok(topology.with_twist(twist)),
    }
}

fn twist(letter: &str, sides: [Side; 2]) -> Result<Option<Twist>, GridError> {
    let shifted = [Axis::X, Axis::Y]
        .into_iter()
        .find(|&axis| sides[axis as usize].shift != 0);
    let stars = sides.iter().filter(|side| side.is_twisted).count();
    let twisted = if sides[0].is_twisted {
        Axis::X
    } else {
        Axis::Y
    };
    if sides.iter().all(|side| side.shift != 0) {
        return Err(GridError::TwoShifts);
    } else if stars > usize::from(letter == "K") {
        return Err(GridError::ExtraTwist);
    }
    match (letter, shifted) {
        ("K", Some(axis)) if axis != twisted => Err(GridError::ShiftWithoutTwist),
        ("K", _) => Ok(Some(Twist::Klein {
            axis: twisted,
            is_shifted: shifted.is_some(),
        })),
        ("T", Some(axis)) => Ok(Some(Twist::Shift {
            axis,
            by: sides[axis as usize].shift,
        })),
        (_, Some(_)) => Err(GridError::NotShiftable),
        ("C", _) => Ok(Some(Twist::CrossSurface)),
        ("S", _) if sides[0].cells != sides[1].cells => Err(GridError::SphereNotSquare),
        ("S", _) => Ok(Some(Twist::Sphere)),
        _ => Ok(None),
    }
}

/// The suffix of a 2D world, without its colon. `None` for the infinite plane.
pub fn format_grid(topology: Topology) -> Option<String> {
    let [width, height, _] = topology.sides();
    let marked = |letter: char, axis: Axis, mark: &str| match axis {
        Axis::X => format!("{letter}{width}{mark},{height}"),
        _ => format!("{letter}{width},{height}{mark}"),
    };
    Some(match (topology.edges(), topology.twist()) {
        (Edges::Infinite, _) => return None,
        (Edges::Dead, _) => format!("P{width},{height}"),
        (_, None) => format!("T{width},{height}"),
        (_, Some(Twist::Shift { axis, by })) => marked('T', axis, &format!("{by:+}")),
        (_, Some(Twist::Klein { axis, is_shifted })) => {
            marked('K', axis, if is_shifted { "*+1" } else { "*" })
        }
        (_, Some(Twist::CrossSurface)) => format!("C{width},{height}"),
        (_, Some(Twist::Sphere)) => format!("S{width}"),
    })
}

/// Writes a 2D rule with the suffix for its grid.
pub fn format_rule(rule: &Rule, topology: Topology) -> String {
    format_grid(topology).map_or_else(|| rule.to_string(), |grid| format!("{rule}:{grid}"))
}
