//! Reads STL, in binary or as text. Its z axis is up.

use scene::{Draft, Options};

use super::surface::{Surface, parse_point};
use super::{Grid, draft_of};
use crate::FormatError;
use crate::text::lines;
use crate::text_head::TextHead;

const HEADER_BYTES: usize = 80;
const TRIANGLE_BYTES: usize = 50;

/// Splits a binary file into its header, the number of triangles that it states, and their bytes.
fn parts_of(bytes: &[u8]) -> Option<(&[u8], usize, &[u8])> {
    let (header, rest) = bytes.split_at_checked(HEADER_BYTES)?;
    let (count, triangles) = rest.split_first_chunk()?;
    Some((header, u32::from_le_bytes(*count) as usize, triangles))
}

/// Whether a file is binary STL, which has no signature. Its length must suit its count, or else its name must say STL
/// and its count must be no text.
pub fn is_binary(bytes: &[u8], name: &str) -> bool {
    let is_utf_16 = encoding_rs::Encoding::for_bom(bytes).is_some();
    parts_of(bytes).is_some_and(|(_, count, triangles)| {
        (count > 0 && count.checked_mul(TRIANGLE_BYTES) == Some(triangles.len()))
            || (name.to_lowercase().ends_with(".stl") && count < 1 << 24 && !is_utf_16)
    })
}

pub fn read_binary(bytes: &[u8], options: &Options) -> Result<Draft, FormatError> {
    let (header, count, triangles) = parts_of(bytes).unwrap_or_default();
    let (triangles, _) = triangles.as_chunks::<TRIANGLE_BYTES>();
    let triangles = triangles.get(..count).ok_or_else(|| {
        FormatError::new(format!(
            "the STL is cut off: it has {} of its {count} triangles",
            triangles.len()
        ))
    })?;
    let mut surface = Surface {
        grid: Grid::parse(&String::from_utf8_lossy(header)),
        ..Surface::default()
    };
    for triangle in triangles {
        let (numbers, _) = triangle.as_chunks();
        let (normal_and_corners, _) = numbers.as_chunks();
        for corner in &normal_and_corners[1..] {
            surface.add_point(corner.map(f32::from_le_bytes))?;
        }
        surface.close_triangle()?;
    }
    draft_of(surface.with_y_up(), options)
}

pub fn has_signature(head: &TextHead) -> bool {
    head.starts_with("solid") && head.body.iter().any(|line| line.after("facet").is_some())
}

pub fn read_text(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let mut surface = Surface::default();
    let mut corners = Vec::new();
    let mut is_ended = false;
    for line in lines(text) {
        if let Some(rest) = line.after("vertex") {
            let point = parse_point(&mut rest.split_whitespace());
            corners.push(surface.points.len() as u32);
            surface.add_point(point.ok_or_else(|| line.error("a vertex needs three numbers"))?)?;
            is_ended = false;
        } else if line.after("endloop").is_some() {
            surface.add_polygon(&corners)?;
            corners.clear();
        }
        is_ended |= line.after("endsolid").or(line.after("end solid")).is_some();
    }
    if !is_ended {
        return Err(FormatError::new("the STL is cut off: it has no endsolid"));
    }
    draft_of(surface.with_y_up(), options)
}
