//! From a world to a link.

use std::fmt::Display;
use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::fields::{MAX_LENGTH, checksum};
use super::look_words;
use crate::formats::error::VERSION;
use crate::formats::native::stored_scene::{
    StoredCells, StoredChange, StoredScene, StoredStart, store_changes,
};
use crate::formats::{Export, FormatError};
use crate::life::{Edges, SoupRecipe, Symmetry};
use crate::scene::{Annotation, Pose, Record, Scene, View};

/// More cells than this are not worth packing to see whether they fit.
const MAX_CELLS: u64 = 2_000_000;

/// The fragment, without its `#`, that replays the world to the generation that it shows.
pub fn write(export: &Export) -> Result<String, FormatError> {
    write_at(export, export.universe.generation())
}

/// The same for a generation that the world is still on its way to.
///
/// What does not fit is left out: first the author and comments, then the past, and then the changes that lie ahead.
pub fn write_at(export: &Export, generation: u64) -> Result<String, FormatError> {
    let (shown, later) = export.record.changes_around(generation);
    let mut link = fitting(export, &export.record, generation)?;
    if link.is_none() && !later.is_empty() {
        let record = Record {
            scene: export.record.scene.clone(),
            changes: shown.to_vec(),
        };
        link = fitting(export, &record, generation)?;
    }
    link.ok_or_else(too_large)
}

/// A fragment that leaves out none of the changes that lie ahead.
pub fn write_with_future(export: &Export) -> Result<String, FormatError> {
    fitting(export, &export.record, export.universe.generation())?.ok_or_else(too_large)
}

fn too_large() -> FormatError {
    FormatError::Whole(format!(
        "this world is too large for a link, whose limit is {MAX_LENGTH} characters: \
         save it as a file"
    ))
}

/// The link for a record, from its start or else from the present cells.
fn fitting(
    export: &Export,
    record: &Record,
    generation: u64,
) -> Result<Option<String>, FormatError> {
    let is_short = |link: &String| link.len() <= MAX_LENGTH;
    let start_cells = record
        .scene
        .pattern()
        .map_or(0, |pattern| pattern.population().total());
    if start_cells <= MAX_CELLS {
        let link = fragment(export, record, generation)?;
        if is_short(&link) {
            return Ok(Some(link));
        }
    }
    if export.universe.population().total() > MAX_CELLS {
        return Ok(None);
    }
    let (_, ahead) = record.changes_around(export.universe.generation());
    let from_now = Record {
        scene: Scene::capture(export.universe)?,
        changes: ahead.to_vec(),
    };
    Ok(Some(fragment(export, &from_now, generation)?).filter(is_short))
}

fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(",")
}

fn fragment(export: &Export, record: &Record, generation: u64) -> Result<String, FormatError> {
    let scene = StoredScene::new(&record.scene)?;
    let mut fields = vec![
        ("v", VERSION.to_string()),
        ("name", escaped(export.title)),
        ("d", scene.dimensions.axes().to_string()),
        ("rule", scene.rule),
    ];
    if scene.edges != Edges::Infinite {
        fields.push(("size", commas(scene.size)));
    }
    fields.push(("edges", scene.edges.to_string()));
    match scene.start {
        StoredStart::Soup(soup) => fields.push(soup_field(soup)),
        StoredStart::Cells(cells) => fields.push(("cells", pack(&cells)?)),
    }
    if scene.generation != 0 {
        fields.push(("from", scene.generation.to_string()));
    }
    for (made_at, change) in store_changes(&record.changes)? {
        let change = match change {
            StoredChange::Rule(rule) => rule,
            StoredChange::Edit { erased, added } => format!("{}:{}", pack(&erased)?, pack(&added)?),
        };
        let key = if made_at <= generation {
            "then"
        } else {
            "later"
        };
        fields.push((key, format!("{made_at}:{change}")));
    }
    fields.push(("gen", generation.to_string()));
    if let Some(View { pose, look }) = export.view {
        fields.extend(pose.map(|pose| ("cam", camera(pose))));
        fields.extend(look.cut.map(|cut| {
            (
                "cut",
                format!("{},{},{}", u8::from(cut.axis), cut.at, cut.is_slice),
            )
        }));
        let words = look_words::write(look);
        if !words.is_empty() {
            fields.push(("look", words));
        }
    }
    let plain = signed(&fields);
    let Annotation { author, comments } = export.annotation;
    let notes = [
        ("by", escaped(author)),
        ("note", escaped(&comments.join("\n"))),
    ];
    fields.extend(notes.into_iter().filter(|(_, text)| !text.is_empty()));
    let annotated = signed(&fields);
    Ok(if annotated.len() <= MAX_LENGTH {
        annotated
    } else {
        plain
    })
}

/// A symmetric soup has a field of its own, so that an older release refuses it and does not grow other cells.
fn soup_field(soup: SoupRecipe) -> (&'static str, String) {
    let plain = format!("{},{},{}", soup.extent, soup.density, soup.seed);
    match soup.symmetry {
        Symmetry::None => ("soup", plain),
        symmetry => ("symmetric", format!("{plain},{symmetry}")),
    }
}

fn escaped(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}

fn signed(fields: &[(&str, String)]) -> String {
    let pairs = fields.iter().map(|(key, value)| format!("{key}={value}"));
    let body = pairs.collect::<Vec<_>>().join("&");
    format!("{body}&sum={}", checksum(&body))
}

fn camera(pose: Pose) -> String {
    let numbers = pose
        .offset
        .into_iter()
        .chain([pose.yaw, pose.pitch, pose.distance]);
    let rounded = numbers.map(|number| ((f64::from(number) * 1e3).round() / 1e3 + 0.0) as f32);
    format!("{},{}", commas(pose.anchor), commas(rounded))
}

/// The corner, then the runs deflated. No cells at all are an empty text.
fn pack(cells: &StoredCells) -> Result<String, FormatError> {
    if cells.runs == "!" {
        return Ok(String::new());
    }
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::best());
    packer.write_all(cells.runs.as_bytes())?;
    Ok(format!(
        "{},{}",
        commas(cells.corner),
        BASE64_URL_SAFE_NO_PAD.encode(packer.finish()?)
    ))
}
