//! Reads PLY, in text or binary: a mesh, or else a cell for each point. Colours and other properties are ignored.
//!
//! PLY names no up axis. It is z in the files of Lifecube and in the meshes of Blender, and otherwise y.

use life::{ALIVE, Dimensions, PatternBuilder, Rule};
use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{
    ElementDef, Encoding, Header, Property, PropertyAccess, PropertyAccessResult,
};
use scene::{Draft, Options};

use super::Grid;
use super::surface::Surface;
use crate::FormatError;
use crate::models::ply::OWN_COMMENT;
use crate::patterns::cell_list::{COLUMNS, draft_of};
use crate::text::lines;

/// A point's x, y, z and state, or a face's corners.
struct Element {
    numbers: [f64; 4],
    corners: Vec<u32>,
}

impl PropertyAccess for Element {
    fn new() -> Self {
        Self {
            numbers: [0.0, 0.0, 0.0, ALIVE.into()],
            corners: Vec::new(),
        }
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        if matches!(name, "vertex_indices" | "vertex_index") {
            self.corners = property.to_u32_list().unwrap_or(vec![u32::MAX; 3]);
            return PropertyAccessResult::Set;
        }
        let Some(column) = COLUMNS.iter().position(|&column| column == name) else {
            return PropertyAccessResult::Ignored;
        };
        self.numbers[column] = match property {
            Property::Int(number) => number.into(),
            Property::UInt(number) => number.into(),
            Property::Double(number) => number,
            smaller => smaller.to_f32_lossy().unwrap_or(f32::NAN).into(),
        };
        PropertyAccessResult::Set
    }
}

/// The elements that follow a header, which must be read in order.
struct Body<'a> {
    parser: Parser<Element>,
    encoding: Encoding,
    data: &'a [u8],
}

impl Body<'_> {
    /// Reads all the elements of one kind. `visit` may refuse one, with words that follow the element's name.
    fn read(
        &mut self,
        kind: &ElementDef,
        noun: &str,
        mut visit: impl FnMut(Element) -> Result<Option<String>, FormatError>,
    ) -> Result<(), FormatError> {
        let count = if kind.properties.is_empty() {
            0
        } else {
            kind.count
        };
        for number in 1..=count {
            let element = match self.encoding {
                Encoding::Ascii => {
                    let row = self
                        .data
                        .split_inclusive(|&byte| byte == b'\n')
                        .next()
                        .unwrap_or_default();
                    self.data = &self.data[row.len()..];
                    self.parser
                        .read_ascii_element(String::from_utf8_lossy(row).trim_end(), kind)
                }
                Encoding::BinaryLittleEndian => {
                    self.parser.read_little_endian_element(&mut self.data, kind)
                }
                Encoding::BinaryBigEndian => {
                    self.parser.read_big_endian_element(&mut self.data, kind)
                }
            };
            let problem =
                element.map_or(Ok(Some("is damaged or cut off".to_owned())), &mut visit)?;
            if let Some(problem) = problem {
                return Err(FormatError::new(format!(
                    "{noun} {number} of {count} {problem}"
                )));
            }
        }
        Ok(())
    }
}

/// Reads a file in text, whatever an editor or a forum has done to its lines.
pub fn read_text(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let filled = lines(text).filter(|line| !line.text.is_empty());
    let mut clean: String = filled.flat_map(|line| [line.text, "\n"]).collect();
    clean.make_ascii_lowercase();
    read(clean.as_bytes(), options)
}

pub fn read(bytes: &[u8], options: &Options) -> Result<Draft, FormatError> {
    let parser = Parser::<Element>::new();
    let mut reader = Reader::new(bytes);
    let header = parser.read_header(&mut reader);
    let header = header.map_err(|_| FormatError::new("the PLY header is damaged or cut off"))?;
    let has_places = |points: &&ElementDef| {
        COLUMNS[..2]
            .iter()
            .all(|&name| points.properties.contains_key(name))
    };
    let points = header
        .elements
        .values()
        .next()
        .filter(has_places)
        .ok_or_else(|| {
            FormatError::new("the PLY does not begin with points that have an x and a y")
        })?;
    let body = Body {
        parser,
        encoding: header.encoding,
        data: reader.into_inner(),
    };
    let own = header.comments.iter().find_map(|comment| {
        let mut words = comment.strip_prefix(OWN_COMMENT)?.split_whitespace();
        let dimensions = words.next()?.trim_end_matches('D').parse().ok()?;
        Some((
            dimensions,
            words
                .next()
                .and_then(|rule| Rule::parse(rule, dimensions).ok()),
        ))
    });
    if header
        .elements
        .get("face")
        .is_some_and(|faces| faces.count > 0)
    {
        return read_mesh(&header, body, own.is_some(), options);
    }
    let draft = read_points(points, body, own.map(|(dimensions, _)| dimensions))?;
    Ok(match own {
        Some((dimensions, rule)) => Draft {
            dimensions: Some(dimensions),
            rule,
            ..draft
        },
        None => draft,
    })
}

fn read_mesh(
    header: &Header,
    mut body: Body,
    is_own: bool,
    options: &Options,
) -> Result<Draft, FormatError> {
    let mut surface = Surface {
        grid: is_own.then(|| Grid::through([0.0; 3], 1.0)),
        ..Surface::default()
    };
    for (index, kind) in header.elements.values().enumerate() {
        let is_faces = kind.name == "face";
        body.read(
            kind,
            if is_faces { "face" } else { "point" },
            |Element {
                 numbers: [x, y, z, _],
                 corners,
             }| {
                if index == 0 {
                    surface.add_point([x, y, z].map(|length| length as f32))?;
                }
                surface.add_polygon(&corners).map(|()| None)
            },
        )?;
        if is_faces {
            break;
        }
    }
    let is_blenders = header
        .comments
        .iter()
        .any(|it| it.to_lowercase().contains("blender"));
    super::draft_of(
        if is_own || is_blenders {
            surface.with_y_up()
        } else {
            surface
        },
        options,
    )
}

/// Reads points as cells. `own` has the dimensions of the world, if Lifecube wrote the file and so turned it.
fn read_points(
    points: &ElementDef,
    mut body: Body,
    own: Option<Dimensions>,
) -> Result<Draft, FormatError> {
    let mut builder = PatternBuilder::default();
    let mut offset = None;
    body.read(
        points,
        "point",
        |Element {
             numbers: [x, y, z, state],
             ..
         }| {
            // Points may be at the centres of cells, so they need only be whole steps from each other.
            let fractions = [x, y, z].map(|place| place - place.floor());
            if *offset.get_or_insert(fractions) != fractions
                || fractions.iter().any(|&it| it != 0.0 && it != 0.5)
            {
                return Ok(Some(format!(
                    "is at {x}, {y}, {z}, which is not on a grid of unit cells"
                )));
            } else if f64::from(state as u8) != state {
                return Ok(Some(format!(
                    "has the state {state}, which is not from 0 to 255"
                )));
            }
            let place = match own {
                None => [x, y, z],
                Some(Dimensions::Two) => [x, -y, -z],
                Some(Dimensions::Three) => [x, z, -y],
            };
            builder.push_run(place.map(|place| place.floor() as i64), 1, state as u8)?;
            Ok(None)
        },
    )?;
    Ok(draft_of(builder.finish()))
}
