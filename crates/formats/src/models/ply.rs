//! Reads a PLY file of points, in text or binary, as a cell for each point. Colours and other properties are ignored.

use life::{ALIVE, PatternBuilder};
use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{Encoding, Property, PropertyAccess, PropertyAccessResult};
use scene::{Draft, Options};

use crate::FormatError;
use crate::patterns::cell_list::{COLUMNS, draft_of};
use crate::text::lines;

/// A point's x, y, z and state.
struct Point([f64; 4]);

impl PropertyAccess for Point {
    fn new() -> Self {
        Self([0.0, 0.0, 0.0, ALIVE.into()])
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        let Some(column) = COLUMNS.iter().position(|&column| column == name) else {
            return PropertyAccessResult::Ignored;
        };
        self.0[column] = match property {
            Property::Int(number) => number.into(),
            Property::UInt(number) => number.into(),
            Property::Double(number) => number,
            smaller => smaller.to_f32_lossy().unwrap_or(f32::NAN).into(),
        };
        PropertyAccessResult::Set
    }
}

/// Reads a file in text, whatever an editor or a forum has done to its lines.
pub fn read_text(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let filled = lines(text).filter(|line| !line.text.is_empty());
    let mut clean: String = filled.flat_map(|line| [line.text, "\n"]).collect();
    clean.make_ascii_lowercase();
    read(clean.as_bytes(), options)
}

pub fn read(bytes: &[u8], _: &Options) -> Result<Draft, FormatError> {
    let parser = Parser::<Point>::new();
    let mut reader = Reader::new(bytes);
    let header = parser.read_header(&mut reader);
    let header = header.map_err(|_| FormatError::new("the PLY header is damaged or cut off"))?;
    if header
        .elements
        .get("face")
        .is_some_and(|faces| faces.count > 0)
    {
        return Err(FormatError::new(
            "this PLY is a mesh, and only a PLY of points, one for each cell, can be opened",
        ));
    }
    let points = header.elements.values().next().filter(|points| {
        COLUMNS[..2]
            .iter()
            .all(|&name| points.properties.contains_key(name))
    });
    let points = points.ok_or_else(|| {
        FormatError::new("the PLY does not begin with points that have an x and a y")
    })?;
    let mut data = reader.into_inner();
    let mut rows = data
        .split(|&byte| byte == b'\n')
        .map(String::from_utf8_lossy);
    let mut builder = PatternBuilder::default();
    let mut offset = None;
    for number in 1..=points.count {
        let point = match header.encoding {
            Encoding::Ascii => parser.read_ascii_element(&rows.next().unwrap_or_default(), points),
            Encoding::BinaryLittleEndian => parser.read_little_endian_element(&mut data, points),
            Encoding::BinaryBigEndian => parser.read_big_endian_element(&mut data, points),
        };
        let refuse = |problem: &str| {
            FormatError::new(format!("point {number} of {} {problem}", points.count))
        };
        let Point([x, y, z, state]) = point.map_err(|_| refuse("is damaged or cut off"))?;
        // Points may be at the centres of cells, so they need only be whole steps from each other.
        let fractions = [x, y, z].map(|place| place - place.floor());
        if *offset.get_or_insert(fractions) != fractions
            || fractions.iter().any(|&it| it != 0.0 && it != 0.5)
        {
            return Err(refuse(&format!(
                "is at {x}, {y}, {z}, which is not on a grid of unit cells"
            )));
        } else if f64::from(state as u8) != state {
            return Err(refuse(&format!(
                "has the state {state}, which is not from 0 to 255"
            )));
        }
        builder.push_run([x, y, z].map(|place| place.floor() as i64), 1, state as u8)?;
    }
    Ok(draft_of(builder.finish()))
}
