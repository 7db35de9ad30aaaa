//! Writes a world as a link.

use std::fmt::Display;

use life::{Cells, Edges, SoupRecipe, Symmetry};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use scene::{Annotation, DatedChange, Pose, Record, Start, View};

use super::{MAX_LENGTH, PACKED_TABLE, checksum};
use crate::native::packed_text;
use crate::native::stored_cells::StoredCells;
use crate::native::stored_scene::{
    StoredChange, StoredScene, StoredStart, is_table, store_changes,
};
use crate::{Export, FormatError};

/// A world with more cells than this is assumed not to fit in a link, and is not compressed to find out.
const MAX_CELLS: u64 = 2_000_000;

/// A tree, a rule table or a shape with more bytes than these is assumed not to fit in a link.
const MAX_TREE_BYTES: u64 = 500_000;
const MAX_TABLE_BYTES: usize = 2_000_000;
const MAX_SHAPE_BYTES: u64 = 4_000_000;

/// Returns the fragment, without its `#`, that replays the world to its current generation.
pub fn write(export: &Export) -> Result<String, FormatError> {
    write_at(export, export.universe.generation())
}

/// Returns the fragment that replays the world to `generation`, which the world may not have reached yet.
///
/// If the link is too long, parts are left out: first the author and comments, then the past, and then the later
/// changes.
pub fn write_at(export: &Export, generation: u64) -> Result<String, FormatError> {
    let (shown, later) = export.record.changes_around(generation);
    let mut link = first_link_that_fits(export, &export.record, generation)?;
    if link.is_none() && !later.is_empty() {
        let record = Record {
            scene: export.record.scene.clone(),
            changes: shown.to_vec(),
        };
        link = first_link_that_fits(export, &record, generation)?;
    }
    link.ok_or_else(too_large)
}

/// Returns a notice if the link had no room for the changes after the current generation.
pub fn left_out(export: &Export, fragment: &str) -> Option<String> {
    let has_later_changes = fragment.contains("&later=");
    export
        .later_changes_notice("The link")
        .filter(|_| !has_later_changes)
}

fn too_large() -> FormatError {
    FormatError::new(format!(
        "this world is too large for a link, whose limit is {MAX_LENGTH} characters: \
         save it as a file"
    ))
}

/// Returns the first link that is short enough: from the record's start, or else from the current cells. Both are tried
/// as a list of cells before either is tried as a tree.
fn first_link_that_fits(
    export: &Export,
    record: &Record,
    generation: u64,
) -> Result<Option<String>, FormatError> {
    for max_listed_cells in [MAX_CELLS, 0] {
        if let Some(link) = fragment_if_short(export, record, generation, max_listed_cells)? {
            return Ok(Some(link));
        }
        let Some(from_now) = record_from_now(export, record)? else {
            continue;
        };
        if let Some(link) = fragment_if_short(export, &from_now, generation, max_listed_cells)? {
            return Ok(Some(link));
        }
    }
    Ok(None)
}

/// Returns the record restarted from the current cells, or `None` if there are too many cells to copy.
fn record_from_now(export: &Export, record: &Record) -> Result<Option<Record>, FormatError> {
    let universe = export.universe;
    if matches!(universe.cells(), Cells::Planes(_)) && universe.population().total() > MAX_CELLS {
        return Ok(None);
    }
    Ok(Some(record.resumed_from(universe)?))
}

/// Returns the fragment if it is short enough. If `max_listed_cells` is 0 the start must be a tree, and otherwise it
/// must be a soup or a list of cells.
fn fragment_if_short(
    export: &Export,
    record: &Record,
    generation: u64,
    max_listed_cells: u64,
) -> Result<Option<String>, FormatError> {
    let wants_tree = max_listed_cells == 0;
    let is_worth_packing = match &record.scene.start {
        Start::Tree(tree) if wants_tree => tree.memory() <= MAX_TREE_BYTES,
        start => !wants_tree && start.cell_count() <= max_listed_cells,
    };
    let table_bytes = record
        .scene
        .rule
        .custom_table()
        .map_or(0, |table| table.text().len());
    let shape_bytes = record.scene.inside.as_ref().map_or(0, |it| it.memory());
    if !is_worth_packing || table_bytes > MAX_TABLE_BYTES || shape_bytes > MAX_SHAPE_BYTES {
        return Ok(None);
    }
    let scene = StoredScene::plain(&record.scene, export.universe.limits(), max_listed_cells)?;
    if matches!(scene.start, StoredStart::Tree(_)) != wants_tree {
        return Ok(None);
    }
    let link = fragment(export, scene, &record.changes, generation)?;
    Ok((link.len() <= MAX_LENGTH).then_some(link))
}

fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(",")
}

fn fragment(
    export: &Export,
    scene: StoredScene,
    changes: &[DatedChange],
    generation: u64,
) -> Result<String, FormatError> {
    let mut fields = vec![
        ("v", scene.version().to_string()),
        ("name", escaped(export.title)),
        ("d", scene.dimensions.axes().to_string()),
        ("rule", rule_field(&scene.rule)?),
    ];
    if scene.edges != Edges::Infinite {
        fields.push(("size", commas(scene.size)));
    }
    fields.push(("edges", scene.edges.to_string()));
    if !scene.grid.is_empty() {
        fields.push(("grid", escaped_spelling(&scene.grid)));
    }
    match scene.start {
        StoredStart::Soup(soup) => fields.push(soup_field(soup)),
        StoredStart::Cells(cells) => fields.push(("cells", pack(&cells)?)),
        StoredStart::Tree(tree) => fields.push(("tree", pack_text(&tree.nodes)?)),
        StoredStart::Packed(_) | StoredStart::Replayed => return Err(too_large()),
    }
    if let Some(StoredStart::Cells(shape)) = &scene.inside {
        fields.push(("inside", pack(shape)?));
    }
    if scene.generation != 0 {
        fields.push(("from", scene.generation.to_string()));
    }
    for (made_at, change) in store_changes(changes)? {
        let change = match change {
            StoredChange::Rule(rule) => rule_field(&rule)?,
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
        let words = look.to_link_words();
        if !words.is_empty() {
            fields.push(("look", words));
        }
    }
    let plain = with_checksum(&fields);
    let Annotation { author, comments } = export.annotation;
    let notes = [
        ("by", escaped(author)),
        ("note", escaped(&comments.join("\n"))),
    ];
    fields.extend(notes.into_iter().filter(|(_, text)| !text.is_empty()));
    let annotated = with_checksum(&fields);
    Ok(if annotated.len() <= MAX_LENGTH {
        annotated
    } else {
        plain
    })
}

/// Returns a soup's key and value. A symmetric soup has its own key, so that an older release refuses the link instead
/// of growing different cells.
fn soup_field(soup: SoupRecipe) -> (&'static str, String) {
    let plain = format!("{},{},{}", soup.extent, soup.density, soup.seed);
    match soup.symmetry {
        Symmetry::None => ("soup", plain),
        symmetry => ("symmetric", format!("{plain},{symmetry}")),
    }
}

fn rule_field(rule: &str) -> Result<String, FormatError> {
    Ok(if is_table(rule) {
        format!("{PACKED_TABLE}{}", pack_text(rule)?)
    } else {
        escaped_spelling(rule)
    })
}

/// Percent-encodes a rule or a grid, and leaves the punctuation that most rules have readable.
fn escaped_spelling(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b',')
        .remove(b'-')
        .remove(b'.');
    utf8_percent_encode(text, ESCAPED).to_string()
}

fn escaped(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

fn with_checksum(fields: &[(&str, String)]) -> String {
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

/// Encodes cells as their corner and then their deflated runs. An empty pattern is an empty string.
fn pack(cells: &StoredCells) -> Result<String, FormatError> {
    if cells.runs == "!" {
        return Ok(String::new());
    }
    Ok(format!(
        "{},{}",
        commas(cells.corner),
        pack_text(&cells.runs)?
    ))
}

/// Packs text. A result that is cut short is longer than any link, and so is never used.
fn pack_text(text: &str) -> Result<String, FormatError> {
    Ok(packed_text::pack_tightly(text, MAX_LENGTH as u64)?)
}
