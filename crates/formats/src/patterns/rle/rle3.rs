//! RLE3, the format of Golly's 3D script.
//!
//! Golly knows only wrapping cubes of side 3 to 100, and ignores keys that it does not know. Lifecube therefore writes
//! a `size` and `pos` that Golly can open, and the exact world in `sides`, `edges` and `corner`.

use std::io::Write;

use life::{Bounds, Dimensions, Edges, Family, Position, Rule, Topology, subtract};
use scene::{Draft, Options, Placement};

use super::header::{Header, is_first_line};
use super::{keys, parse_generation, parse_position, read_cells, split, write_metadata};
use crate::patterns::common::{Metadata, StatedRule};
use crate::patterns::runs;
use crate::text::{Line, quoted};
use crate::text_head::TextHead;
use crate::{Export, FormatError};

/// The side of Golly's default cube, which is also its largest.
const GOLLY_SIDE: u32 = 100;

const MIN_GOLLY_SIDE: u32 = 3;

/// Whether the text has RLE3's first line, or a header with a z.
pub fn has_signature(head: &TextHead) -> bool {
    let header = head.body.iter().copied().find_map(Header::parse);
    head.body.iter().copied().any(is_first_line)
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
    /// The pattern's position, relative to the corner of a cube of side `size`.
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
    let mut metadata = Metadata::default();
    for line in comments {
        if is_first_line(line) {
            first = FirstLine::parse(line)?;
        } else {
            metadata.add_tagged(line);
        }
    }
    let stated = StatedRule::parse(
        header.as_ref().and_then(|header| header.rule),
        Dimensions::Three,
        options,
    )?;
    let reader = runs::Reader::new(
        &stated,
        Dimensions::Three,
        first.corner().unwrap_or_default(),
    );
    let (pattern, mut notices) = read_cells(reader, cells, &mut metadata)?;
    notices.extend(stated.dropped_marks_notice());
    let placement = if first.corner().is_some() {
        Placement::Preferred
    } else {
        Placement::Free(None)
    };
    Ok(metadata.apply_to(Draft {
        rule: stated.rule,
        topology: first
            .topology()
            .filter(|_| !options.prefers_infinite || first.edges.or(options.edges).is_some()),
        generation: first.generation,
        notices,
        ..Draft::of_pattern(pattern, Some(Dimensions::Three), placement)
    }))
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let universe = export.universe;
    let rule = export.universe.rule();
    let topology = export.universe.topology();
    let bounds = universe.bounds();
    let corner = bounds.map_or([0; 3], |bounds| bounds.min);
    let sides = bounds.map_or([0; 3], Bounds::sides);
    let commas = |numbers: Position| numbers.map(|number| number.to_string()).join(",");
    let size = match topology.sides().into_iter().max() {
        Some(longest) if topology.is_bounded() => longest.clamp(MIN_GOLLY_SIDE, GOLLY_SIDE),
        _ => GOLLY_SIDE,
    };
    let cube = Bounds::centred([size.into(); 3]);
    let is_inside =
        bounds.is_none_or(|bounds| cube.contains(bounds.min) && cube.contains(bounds.max));
    let placed = if is_inside && topology.is_bounded() {
        corner
    } else {
        Bounds::centred(sides).min
    };
    let pos = subtract(placed, cube.min).map(|place| place.max(0));
    write!(
        out,
        "3D version=1 size={size} pos={} gen={}",
        commas(pos),
        universe.generation()
    )?;
    if topology.edges() != Edges::Infinite {
        write!(out, " sides={}", commas(topology.sides().map(i64::from)))?;
    }
    if !is_inside || !topology.is_bounded() {
        write!(out, " corner={}", commas(corner))?;
    }
    writeln!(out, " edges={}", topology.edges())?;
    write_metadata(export, out)?;
    let golly_spelling = match rule.family() {
        Family::Totalistic(rule) => rule.golly_3d_rulestring(),
        _ => None,
    };
    let mut notices = golly_limit_notices(rule, golly_spelling.is_some(), sides);
    notices.extend(export.far_cells_notice());
    let spelling = golly_spelling.unwrap_or_else(|| rule.to_string());
    writeln!(
        out,
        "x={} y={} z={} rule={spelling}",
        sides[0], sides[1], sides[2]
    )?;
    runs::Writer::in_lines(out, corner, rule.states()).write_cells(&*export.planes()?)?;
    Ok(notices)
}

fn golly_limit_notices(rule: &Rule, has_spelling: bool, [x, y, z]: [i64; 3]) -> Vec<String> {
    let mut causes = Vec::new();
    if rule.states() > 2 {
        causes.push("its 3D script has no fading states".to_owned());
    } else if !has_spelling {
        causes.push(format!("its 3D script cannot run {rule}"));
    }
    if x.max(y).max(z) > GOLLY_SIDE.into() {
        causes.push(format!(
            "a pattern of {x}x{y}x{z} does not fit its cube of side {GOLLY_SIDE}"
        ));
    }
    let notice = |cause| format!("Lifecube can open this file, but Golly cannot: {cause}.");
    causes.into_iter().map(notice).collect()
}
