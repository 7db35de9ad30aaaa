//! From a world to a link.

use std::fmt::Display;
use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::{MAX_LENGTH, checksum, switches};
use crate::formats::stored_scene::{
    StoredCells, StoredChange, StoredScene, StoredStart, store_changes,
};
use crate::formats::{Export, FormatError, VERSION};
use crate::life::{Edges, Soup};
use crate::scene::{Background, Colouring, Palette, Record, Scene, Start, View};

/// More cells than this are not worth packing to see whether they fit.
const MAX_CELLS: u64 = 2_000_000;

/// The word for a choice, unless it is the default.
fn word_for<T: Default + PartialEq>(
    choices: &[(&'static str, T)],
    chosen: T,
) -> Option<&'static str> {
    choices
        .iter()
        .find(|(_, choice)| *choice == chosen && chosen != T::default())
        .map(|&(word, _)| word)
}

/// The fragment, without its `#`, that replays the world. Where its past is too large, its present may fit.
pub fn write(export: &Export) -> Result<String, FormatError> {
    let fits = |record: &Record| {
        let is_small = match &record.scene.start {
            Start::Pattern(pattern) => pattern.population().total() <= MAX_CELLS,
            Start::Soup(_) => true,
        };
        Ok::<_, FormatError>(
            is_small
                .then(|| fragment(export, record))
                .transpose()?
                .filter(|text| text.len() <= MAX_LENGTH),
        )
    };
    let mut link = fits(&export.record)?;
    if link.is_none() && export.universe.population().total() <= MAX_CELLS {
        link = fits(&Record { scene: Scene::capture(export.universe)?, changes: Vec::new() })?;
    }
    link.ok_or_else(|| FormatError::Whole(format!("this world is too large for a link, whose limit is {MAX_LENGTH} characters: save it as a file")))
}

fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

fn fragment(export: &Export, record: &Record) -> Result<String, FormatError> {
    let scene = StoredScene::new(&record.scene)?;
    let name =
        percent_encoding::utf8_percent_encode(export.title, percent_encoding::NON_ALPHANUMERIC)
            .to_string();
    let mut fields = vec![
        ("v", VERSION.to_string()),
        ("name", name),
        ("d", scene.dimensions.axes().to_string()),
        ("rule", scene.rule),
    ];
    if scene.edges != Edges::Infinite {
        fields.push(("size", commas(scene.size)));
    }
    fields.push(("edges", scene.edges.to_string()));
    match scene.start {
        StoredStart::Soup(Soup { extent, density, seed }) => {
            fields.push(("soup", format!("{extent},{density},{seed}")))
        }
        StoredStart::Cells(cells) => fields.push(("cells", pack(&cells)?)),
    }
    if scene.generation != 0 {
        fields.push(("from", scene.generation.to_string()));
    }
    for (generation, change) in store_changes(record)? {
        let change = match change {
            StoredChange::Rule(rule) => rule,
            StoredChange::Edit { erased, added } => format!("{}:{}", pack(&erased)?, pack(&added)?),
        };
        fields.push(("then", format!("{generation}:{change}")));
    }
    fields.push(("gen", export.universe.generation().to_string()));
    if let Some(View { pose, mut look }) = export.view {
        let rounded = pose
            .offset
            .into_iter()
            .chain([pose.yaw, pose.pitch, pose.distance])
            .map(|number| ((f64::from(number) * 1e3).round() / 1e3 + 0.0) as f32);
        fields.push(("cam", format!("{},{}", commas(pose.anchor), commas(rounded))));
        fields.extend(
            look.cut.map(|cut| ("cut", format!("{},{},{}", cut.axis, cut.at, cut.is_slice))),
        );
        let choices = [
            word_for(&Colouring::ALL, look.colouring),
            word_for(&Palette::ALL, look.palette),
            word_for(&Background::ALL, look.background),
        ];
        let words = commas(
            choices
                .into_iter()
                .chain(switches(&mut look).map(|(word, is_on)| is_on.then_some(word)))
                .flatten(),
        );
        fields.extend((!words.is_empty()).then_some(("look", words)));
    }
    let body =
        fields.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join("&");
    Ok(format!("{body}&sum={}", checksum(&body)))
}

/// The corner, then the runs deflated. No cells at all are an empty text.
fn pack(cells: &StoredCells) -> Result<String, FormatError> {
    if cells.runs == "!" {
        return Ok(String::new());
    }
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::best());
    packer.write_all(cells.runs.as_bytes())?;
    Ok(format!("{},{}", commas(cells.corner), BASE64_URL_SAFE_NO_PAD.encode(packer.finish()?)))
}
