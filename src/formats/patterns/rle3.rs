//! RLE3, the format of Golly's 3D script.
//!
//! Golly knows only wrapping cubes, and ignores keys that it does not know. So the first line also
//! carries `sides`, `edges` and, for an infinite world, the pattern's true `corner`.

use std::io::Write;

use super::rle::{keys, parse_generation, parse_position, split, write_name};
use super::rle_header::{Header, is_first_line};
use super::runs;
use super::stated_rule::StatedRule;
use crate::formats::opening::Opening;
use crate::formats::text::{Line, quoted};
use crate::formats::{Export, FormatError};
use crate::life::{Bounds, Dimensions, Edges, Family, Position, Topology, subtract};
use crate::scene::{Draft, Options, Placement};

/// Golly's default side, and its largest.
const GOLLY_SIDE: u32 = 100;

/// Its own first line, or a header with a z.
pub fn has_mark(opening: &Opening) -> bool {
    let header = opening.body.iter().copied().find_map(Header::parse);
    opening.body.iter().copied().any(is_first_line)
        || matches!(
            header,
            Some(Ok(Header {
                sides: [_, _, Some(_)],
                ..
            }))
        )
}

#[derive(Default)]
struct FirstLine {
    size: Option<u32>,
    /// From the corner of a cube of side `size`.
    pos: Option<Position>,
    generation: u64,
    sides: Option<[u32; 3]>,
    edges: Option<Edges>,
    corner: Option<Position>,
}

impl FirstLine {
    fn parse(line: Line) -> Result<Self, FormatError> {
        let mut first = Self::default();
        for (key, value) in keys(line.text) {
            let bad_size = || line.error(format_args!("{key}={} is not a size", quoted(value)));
            match key.as_str() {
                "version" if value != "1" => {
                    return Err(line.error(format_args!(
                        "this is RLE3 version {}, and Lifecube reads version 1",
                        quoted(value)
                    )));
                }
                "size" => {
                    first.size = Some(
                        value
                            .parse()
                            .ok()
                            .filter(|&side| side > 0)
                            .ok_or_else(bad_size)?,
                    )
                }
                "pos" => first.pos = Some(parse_position(line, value, 3)?),
                "gen" => first.generation = parse_generation(line, value)?,
                "sides" => {
                    let sides: Option<Vec<u32>> =
                        value.split(',').map(|side| side.parse().ok()).collect();
                    first.sides = Some(
                        sides
                            .and_then(|sides| sides.try_into().ok())
                            .ok_or_else(bad_size)?,
                    );
                }
                "edges" => {
                    first.edges = Some(value.parse().map_err(|problem| line.error(problem))?)
                }
                "corner" => first.corner = Some(parse_position(line, value, 3)?),
                _ => {}
            }
        }
        Ok(first)
    }

    fn topology(&self) -> Option<Topology> {
        let golly_side = self.size.or(self.pos.map(|_| GOLLY_SIDE));
        let sides = self
            .sides
            .or(golly_side.map(|side| [side; 3]))
            .or(self.edges.map(|_| [GOLLY_SIDE; 3]))?;
        Some(Topology::new(
            Dimensions::Three,
            sides,
            self.edges.unwrap_or(Edges::Wrap),
        ))
    }

    fn corner(&self) -> Option<Position> {
        let half = i64::from(self.size.unwrap_or(GOLLY_SIDE) / 2);
        let pos = self.pos.or(self.size.map(|_| [0; 3]));
        self.corner
            .or(pos.map(|pos| pos.map(|place| place.saturating_sub(half))))
    }
}

pub fn read(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let (comments, header, cells) = split(text)?;
    let mut first = FirstLine::default();
    let mut title = "";
    for line in comments {
        if is_first_line(line) {
            first = FirstLine::parse(line)?;
        }
        title = line.after("#N ").unwrap_or(title);
    }
    let stated = StatedRule::parse(
        header.as_ref().and_then(|header| header.rule),
        Dimensions::Three,
        options,
    )?;
    let (pattern, notice) = runs::Reader::new(
        &stated,
        Dimensions::Three,
        first.corner().unwrap_or_default(),
    )
    .read(cells)?;
    let placement = if first.corner().is_some() {
        Placement::Preferred
    } else {
        Placement::Free(None)
    };
    Ok(Draft {
        title: title.to_owned(),
        rule: stated.rule,
        topology: first
            .topology()
            .filter(|_| !options.avoids_walls || first.edges.or(options.edges).is_some()),
        generation: first.generation,
        notices: notice.into_iter().collect(),
        ..Draft::of_pattern(pattern, Some(Dimensions::Three), placement)
    })
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let universe = export.universe;
    let rule = export.universe.rule();
    let topology = export.universe.topology();
    let (corner, sides) = universe
        .bounds()
        .map_or(([0; 3], [0; 3]), |bounds| (bounds.min, bounds.sides()));
    let commas = |numbers: Position| numbers.map(|number| number.to_string()).join(",");
    // Golly sees an infinite world as its largest cube, with the pattern in the middle.
    let (size, placed) = match topology.sides().into_iter().max() {
        Some(longest) if topology.is_bounded() => (longest, corner),
        _ => (GOLLY_SIDE, Bounds::centred(sides).min),
    };
    let pos = subtract(placed, Bounds::centred([size.into(); 3]).min);
    write!(
        out,
        "3D version=1 size={size} pos={} gen={}",
        commas(pos),
        universe.generation()
    )?;
    if topology.edges() != Edges::Infinite {
        write!(out, " sides={}", commas(topology.sides().map(i64::from)))?;
    }
    if !topology.is_bounded() {
        write!(out, " corner={}", commas(corner))?;
    }
    writeln!(out, " edges={}", topology.edges())?;
    write_name(export, out)?;
    let golly_spelling = match rule.family() {
        Family::Totalistic(rule) => rule.golly_3d_spelling(),
    };
    let spelling = golly_spelling.unwrap_or_else(|| rule.to_string());
    writeln!(
        out,
        "x={} y={} z={} rule={spelling}",
        sides[0], sides[1], sides[2]
    )?;
    runs::write(&universe.pattern()?, corner, rule.states(), out)?;
    Ok(Vec::new())
}
