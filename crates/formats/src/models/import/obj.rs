//! Reads the vertices and faces of Wavefront OBJ. Its y axis is up.

use scene::{Draft, Options};

use super::draft_of;
use super::surface::{Surface, parse_point};
use crate::FormatError;
use crate::text::lines;
use crate::text_head::TextHead;

pub fn has_signature(head: &TextHead) -> bool {
    let is_vertex = |rest: &str| {
        rest.starts_with(char::is_whitespace)
            && rest
                .trim_start()
                .starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c))
            && rest.contains(|c: char| c.is_ascii_digit())
    };
    head.body
        .iter()
        .filter(|line| line.text.strip_prefix(['v', 'V']).is_some_and(is_vertex))
        .count()
        >= 3
}

pub fn read(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let mut surface = Surface::default();
    let mut corners = Vec::new();
    let mut is_continued = false;
    for line in lines(text) {
        let statement = line.text.split('#').next().unwrap_or_default();
        let mut words = statement.trim_end_matches('\\').split_whitespace();
        match if is_continued {
            Some("f")
        } else {
            words.next()
        } {
            Some("v" | "V") => {
                let point = parse_point(&mut words);
                surface
                    .add_point(point.ok_or_else(|| line.error("a vertex needs three numbers"))?)?;
            }
            Some("f" | "F") => {
                for word in words {
                    let index = index_in(word, surface.points.len());
                    corners.push(index.ok_or_else(|| {
                        line.error("a face lists vertices by their numbers, from 1")
                    })?);
                }
                is_continued = statement.ends_with('\\');
                if is_continued {
                    continue;
                } else if corners.len() < 3 {
                    return Err(line.error("a face needs three vertices"));
                }
                surface.add_polygon(&corners)?;
                corners.clear();
            }
            _ => {}
        }
    }
    draft_of(surface, options)
}

/// The vertex of a face's corner, such as `7/2/3`. A negative number counts back from the last of `vertices`.
fn index_in(corner: &str, vertices: usize) -> Option<u32> {
    let index = match corner.split('/').next()?.parse::<i32>().ok()? {
        back @ ..0 => vertices as i64 + i64::from(back),
        number => i64::from(number) - 1,
    };
    index.try_into().ok()
}
