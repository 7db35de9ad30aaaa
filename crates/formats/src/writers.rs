//! The table of writers, and the choice of a format from a file's extension.

use std::io::{BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use life::{Dimensions, Family, Limits, Pattern, Rule, Topology, Totalistic, Universe};
use scene::{Colouring, Look};

use crate::models::{glb, ply, stl, three_mf, usd, vdb, vox};
use crate::native::saved_world;
use crate::patterns::rle::rle3;
use crate::patterns::{cell_list, macrocell, npy, plaintext, rle};
use crate::text::{MAX_BYTES, SAVED_WORLD_MARK, max_bytes};
use crate::{Export, FormatError};

/// A format that worlds can be written in.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// A few words that tell the user what the format is good for.
    pub purpose: &'static str,
    pub extension: &'static str,
    /// The dimensions of the worlds that the format holds, or `None` if it holds both 2D and 3D.
    dimensions: Option<Dimensions>,
    /// The function that writes the file, and returns notices of what it had to leave out.
    writer: fn(&Export, &mut dyn Write) -> Result<Vec<String>, FormatError>,
    /// Whether the format is a 3D model, which is for other programs to show or print and not for resuming.
    pub is_model: bool,
    is_gzipped: bool,
}

impl Format {
    pub const SAVED_WORLD: Self = Self::new(
        "everything, to resume in Lifecube",
        "ron",
        None,
        saved_world::write,
    );

    const ALL: [Self; 15] = [
        Self::SAVED_WORLD,
        Self::new(
            "for Golly and forums",
            "rle",
            Some(Dimensions::Two),
            rle::write,
        ),
        Self::new(
            "for Golly's 3D script",
            "rle3",
            Some(Dimensions::Three),
            rle3::write,
        ),
        Self::new(
            "a tree, for vast patterns and Golly",
            "mc",
            Some(Dimensions::Two),
            macrocell::write,
        ),
        Self::new(
            "a tree, for vast patterns",
            "mc3",
            Some(Dimensions::Three),
            macrocell::write,
        ),
        Self::new(
            "a picture in plain text",
            "cells",
            Some(Dimensions::Two),
            plaintext::write,
        ),
        Self::new(
            "a list of cells, for scripts",
            "csv",
            None,
            cell_list::write,
        ),
        Self::new("an array of states, for numpy", "npy", None, npy::write),
        Self::model("in colour, for Blender and the web", "glb", glb::write),
        Self::model("for MagicaVoxel", "vox", vox::write),
        Self::model("watertight, for printing", "stl", stl::write),
        Self::model("for printing in colour", "3mf", three_mf::write),
        Self::model("for Blender and Houdini", "usda", usd::write),
        Self::model("points, or a smooth mesh", "ply", ply::write),
        Self::model("a volume, for smoke and clouds", "vdb", vdb::write),
    ];

    const fn new(
        purpose: &'static str,
        extension: &'static str,
        dimensions: Option<Dimensions>,
        writer: fn(&Export, &mut dyn Write) -> Result<Vec<String>, FormatError>,
    ) -> Self {
        Self {
            purpose,
            extension,
            dimensions,
            writer,
            is_model: false,
            is_gzipped: false,
        }
    }

    const fn model(
        purpose: &'static str,
        extension: &'static str,
        writer: fn(&Export, &mut dyn Write) -> Result<Vec<String>, FormatError>,
    ) -> Self {
        Self {
            is_model: true,
            ..Self::new(purpose, extension, None, writer)
        }
    }

    /// Whether the format is a model for 3D printing, which may be joined, cut down to one piece and given a base.
    pub fn is_print(self) -> bool {
        matches!(self.extension, "stl" | "3mf")
    }

    /// Whether the format has each cell's state, age and neighbours, for another program to animate and shade.
    pub fn has_attributes(self) -> bool {
        matches!(self.extension, "usda" | "ply" | "vdb")
    }

    /// Whether one file holds all the frames of an animation. Any other format has a file for each.
    pub fn holds_frames(self) -> bool {
        self.extension == "usda" && !self.is_gzipped
    }

    /// Whether a file in this format and this look depends on the cells' ages.
    pub fn needs_ages(self, look: &Look) -> bool {
        let has_colours = self.is_model && self.extension != "stl";
        self.has_attributes() || (has_colours && look.colouring == Colouring::Age)
    }

    pub fn all_for(dimensions: Dimensions) -> impl Iterator<Item = Self> {
        Self::ALL
            .into_iter()
            .filter(move |format| format.dimensions.is_none_or(|only| only == dimensions))
    }

    /// Whether `extension` belongs to any format, 2D or 3D.
    pub fn is_extension(extension: &str) -> bool {
        let mut known = Self::ALL
            .iter()
            .map(|format| format.extension)
            .chain(["gz"]);
        known.any(|known| known.eq_ignore_ascii_case(extension))
    }

    /// Returns the format for a file name's extension, which `.gz` may follow.
    pub fn for_file(name: &str, dimensions: Dimensions) -> Result<Self, FormatError> {
        let lower = name.to_lowercase();
        let plain = lower.strip_suffix(".gz").unwrap_or(&lower);
        let extension = plain.rsplit_once('.').map(|(_, extension)| extension);
        let found = Self::all_for(dimensions).find(|format| Some(format.extension) == extension);
        found
            .map(|format| Self {
                is_gzipped: plain != lower,
                ..format
            })
            .ok_or_else(|| {
                let choices: Vec<_> = Self::all_for(dimensions)
                    .map(|format| format!(".{}", format.extension))
                    .collect();
                let of_others = Self::ALL
                    .iter()
                    .find(|format| Some(format.extension) == extension);
                let mismatch = of_others.and_then(|format| {
                    Some(format!(
                        "a .{} file holds a {} world, so ",
                        format.extension, format.dimensions?
                    ))
                });
                FormatError::new(format!(
                    "{}the name of a {dimensions} world's file must end in one of {}",
                    mismatch.unwrap_or_default(),
                    choices.join(", ")
                ))
            })
    }

    /// Writes the file, and returns notices of what the format could not keep.
    pub fn write(self, export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
        let mut stored = CountingWriter { out, bytes: 0 };
        let (mut notices, text_bytes) = if self.is_gzipped {
            let mut packed = BufWriter::new(GzEncoder::new(&mut stored, Compression::default()));
            let written = self.write_counting(export, &mut packed)?;
            packed
                .into_inner()
                .map_err(|error| error.into_error())?
                .finish()?;
            written
        } else {
            self.write_counting(export, &mut stored)?
        };
        if self.is_model {
            notices.extend(export.hidden_cells_notice());
            return Ok(notices);
        }
        if !self.is_saved_world() {
            notices.extend(export.later_changes_notice("The file"));
            notices.extend(export.universe.inside().map(|_| {
                "The file leaves out the shape that the world is confined to. A .ron file keeps it.".to_owned()
            }));
        }
        notices.extend(self.size_notice(stored.bytes, text_bytes));
        Ok(notices)
    }

    fn is_saved_world(self) -> bool {
        self.extension == Self::SAVED_WORLD.extension
    }

    /// Writes the uncompressed content, and returns the notices and the content's length in bytes.
    fn write_counting(
        self,
        export: &Export,
        out: &mut dyn Write,
    ) -> Result<(Vec<String>, u64), FormatError> {
        let mut counted = CountingWriter { out, bytes: 0 };
        let notices = (self.writer)(export, &mut counted)?;
        Ok((notices, counted.bytes))
    }

    /// Returns a notice if the written file is too large to be read again.
    fn size_notice(self, stored_bytes: u64, text_bytes: u64) -> Option<String> {
        let is_whole = self.is_saved_world() && !self.is_gzipped;
        let start = if is_whole { SAVED_WORLD_MARK } else { "" };
        let limit = max_bytes(start.as_bytes());
        let sizes = [(text_bytes, limit.max(MAX_BYTES)), (stored_bytes, limit)];
        let (bytes, limit) = sizes.into_iter().find(|(bytes, limit)| bytes > limit)?;
        Some(format!(
            "Lifecube cannot open this file again: its content takes {} MB, and the limit is {} MB.{}",
            bytes.div_ceil(1_000_000),
            limit / 1_000_000,
            if is_whole {
                ""
            } else {
                " A .ron file can hold the world."
            }
        ))
    }
}

struct CountingWriter<'a> {
    out: &'a mut dyn Write,
    bytes: u64,
}

impl Write for CountingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.bytes += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.out.flush()
    }
}

/// Returns the text of an RLE or RLE3 file that has a pattern alone in an infinite world.
pub fn pattern_text(pattern: &Pattern, rule: Rule) -> Result<String, FormatError> {
    // A rule that cannot run in an infinite world is replaced by one that can, since only the cells matter here.
    let rule = match rule.family() {
        _ if rule.allows_infinite_world() => rule,
        Family::Totalistic(rule) => rule.toggling_birth(0).into(),
        _ => Totalistic::lifeless(rule.dimensions())
            .with_states(rule.states())
            .into(),
    };
    let mut universe = Universe::new(
        rule,
        Topology::infinite(rule.dimensions()),
        Limits::default(),
    )?;
    universe.insert(pattern)?;
    let write = if rule.dimensions() == Dimensions::Two {
        rle::write
    } else {
        rle3::write
    };
    let mut bytes = Vec::new();
    write(&Export::without_past(&universe)?, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
