//! The forms in which saved worlds and links store cells: runs, packed runs or a tree.
//!
//! Users' files depend on these types, so a change to any of them needs a new version of the format.

use std::borrow::Cow;
use std::io::{self, BufReader, Read, Write};
use std::sync::Arc;

use flate2::Compression;
use life::{
    BitPlanes, Bounds, Cells, Crop, Dimensions, Edges, Limits, Pattern, Position, Rule, Tree,
};
use serde::{Deserialize, Serialize};

use super::packed_text;
use crate::FormatError;
use crate::patterns::common::StatedRule;
use crate::patterns::{macrocell, runs};
use crate::text::{Line, MAX_SAVED_WORLD_BYTES, lines};

/// The most cells that a saved world lists as plain text. More are packed, or stored as a tree.
const MAX_PLAIN_CELLS: u64 = 300_000;

/// A tree with at least this many cells per byte is shorter than packed runs.
const CELLS_PER_BYTE_OF_SHORT_TREE: u64 = 16;

/// The compression level. The fastest is used, since a large world's runs are hundreds of megabytes.
const PACKING: Compression = Compression::fast();

#[derive(Serialize, Deserialize)]
pub struct StoredCells {
    pub corner: Position,
    /// The body of an RLE3 file, plain or packed.
    pub runs: String,
}

#[derive(Serialize, Deserialize)]
pub struct StoredTree {
    /// The node lines of a macrocell file under the scene's rule, with `;` between them.
    pub nodes: String,
}

/// Cells in whichever form is shorter to save.
#[allow(clippy::large_enum_variant, reason = "a save has only one")]
pub enum StoredForm<'a> {
    Runs(Cow<'a, BitPlanes>),
    Tree(Arc<Tree>),
}

impl<'a> StoredForm<'a> {
    /// Whether runs of this many cells are packed.
    pub fn is_large(cells: u64) -> bool {
        cells > MAX_PLAIN_CELLS
    }

    pub fn of(cells: Cells<'a>, limits: Limits) -> Result<Self, FormatError> {
        let count = cells.population().total();
        let short_bytes = count / CELLS_PER_BYTE_OF_SHORT_TREE;
        if Self::is_large(count)
            && cells.topology().edges() == Edges::Infinite
            && let Ok(tree) = cells.tree(limits.with_bytes(short_bytes.min(limits.bytes())))
            && tree.memory() <= short_bytes
        {
            return Ok(Self::Tree(tree));
        }
        let planes = match cells {
            Cells::Planes(planes) => Some(Cow::Borrowed(planes)).filter(|planes| {
                planes
                    .bounds()
                    .is_none_or(Bounds::is_within_coordinate_limit)
            }),
            Cells::Tree(tree, _) => expand_if_listable(tree, limits, u64::MAX).map(Cow::Owned),
        };
        Ok(match planes {
            Some(planes) => Self::Runs(planes),
            None => Self::Tree(cells.tree(limits)?),
        })
    }
}

/// Expands a tree into bit planes. Returns `None` if its cells are more than `max_cells`, too far out, or past the
/// memory limit.
pub fn expand_if_listable(tree: &Tree, limits: Limits, max_cells: u64) -> Option<BitPlanes> {
    let is_near = tree.bounds().is_none_or(Bounds::is_within_coordinate_limit);
    let is_listable = is_near && tree.population().saturated().total() <= max_cells;
    is_listable.then(|| tree.expand(Crop::none(), limits).ok())?
}

/// Writes the runs from the cells' lowest corner, packed if the cells are many.
pub fn write_runs(cells: &BitPlanes, out: &mut dyn Write) -> io::Result<()> {
    let corner = cells.bounds().map_or([0; 3], |bounds| bounds.min);
    let population = cells.population();
    let states = match population.fading {
        0 => 2,
        _ => cells.layout.states,
    };
    pack_if(StoredForm::is_large(population.total()), out, |out| {
        runs::Writer::unbroken(out, corner, states).write_cells(cells)
    })
}

fn pack_if(
    is_packed: bool,
    out: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if is_packed {
        packed_text::pack(out, PACKING, write)
    } else {
        write(out)
    }
}

impl StoredCells {
    pub fn plain(pattern: &Pattern) -> Result<Self, FormatError> {
        Self::new(pattern, false)
    }

    pub fn packed(pattern: &Pattern) -> Result<Self, FormatError> {
        Self::new(pattern, true)
    }

    fn new(pattern: &Pattern, is_packed: bool) -> Result<Self, FormatError> {
        let corner = pattern.bounds().map_or([0; 3], |bounds| bounds.min);
        let states = u16::from(pattern.highest_state().max(1)) + 1;
        let mut runs = Vec::new();
        pack_if(is_packed, &mut runs, |out| {
            runs::Writer::unbroken(out, corner, states).write_pattern(pattern)
        })?;
        Ok(Self {
            corner,
            runs: String::from_utf8(runs).map_err(io::Error::other)?,
        })
    }

    pub fn read_plain(self) -> Result<Pattern, FormatError> {
        self.read(|reader| reader.read(lines(&self.runs)))
    }

    pub fn read_packed(self) -> Result<Pattern, FormatError> {
        let unpacked = packed_text::unpacker(&self.runs).take(MAX_SAVED_WORLD_BYTES);
        self.read(|reader| reader.read_stream(&mut BufReader::new(unpacked)))
    }

    fn read<'t>(
        &self,
        read: impl FnOnce(runs::Reader) -> Result<runs::Body<'t>, FormatError>,
    ) -> Result<Pattern, FormatError> {
        let rule = StatedRule::any_state();
        match read(runs::Reader::new(&rule, Dimensions::Three, self.corner)) {
            Ok(body) if body.rest.is_some() => Ok(body.pattern),
            Ok(_) => Err(FormatError::new("its cells are cut off")),
            Err(FormatError::AtLine { cause, .. }) => {
                Err(FormatError::new(format!("in its cells, {cause}")))
            }
            Err(FormatError::Io(_)) => {
                Err(FormatError::new("its packed cells are damaged or cut off"))
            }
            Err(error) => Err(error),
        }
    }
}

impl StoredTree {
    pub fn new(tree: &Tree) -> Result<Self, FormatError> {
        let mut lines = Vec::new();
        macrocell::write_nodes(tree, &mut lines)?;
        let nodes = String::from_utf8_lossy(&lines)
            .trim_end()
            .replace('\n', ";");
        Ok(Self { nodes })
    }

    /// Returns a notice if the tree has too many nodes to be read again.
    pub fn size_notice(&self) -> Option<String> {
        macrocell::size_notice(self.nodes.matches(';').count() + 1)
    }

    pub fn into_tree(self, rule: Rule) -> Result<Tree, FormatError> {
        let stated = StatedRule {
            effective: Some(rule),
            ..StatedRule::default()
        };
        let numbered = (1..).zip(self.nodes.split_terminator(';'));
        let lines = numbered.map(|(number, text)| Line { number, text });
        macrocell::read_nodes(lines, rule.dimensions(), &stated).map_err(|error| match error {
            FormatError::AtLine { line, cause } => {
                FormatError::new(format!("in node {line} of its tree, {cause}"))
            }
            other => other,
        })
    }
}
