//! An autosave: a saved world, and a last line with the time of saving. Earlier releases also autosaved links.
//!
//! The readers of saved worlds and links ignore the last line, so an autosave also opens as an ordinary file.

use life::{Cells, EngineChoice, Rule, Tree};
use scene::{Options, Start};

use crate::native::saved_world;
use crate::{Export, FormatError, link};

const STAMP_START: &str = "\n// Kept at ";

/// A world that starts from more cells than this is autosaved without its past.
const MAX_START_CELLS: u64 = 2_000_000;

/// Writing more current cells than this at each edit would cause a noticeable pause. A larger world is replayed when it
/// is restored.
const MAX_PRESENT_CELLS: u64 = 300_000;

/// The most bytes of a tree that an autosave stores, as either the starting cells or the current cells.
const MAX_TREE_BYTES: u64 = 1_000_000;

/// A browser's storage is small, so a world with more cells than this stores them only if replaying would be slow.
const FEW_CELLS: u64 = 2_000;

/// The number of cell updates that replay in a fraction of a second.
const QUICK_REPLAY: u64 = 1_000_000_000;

pub struct AutosaveFile {
    /// The text of the saved world or the link, without the last line.
    pub text: String,
    pub title: String,
    pub rule: Rule,
    /// The time of saving, in seconds since 1970. The first release did not record it.
    pub kept_at: Option<u64>,
    /// The number of cells. A link from the first release has no count, since only a replay could give it.
    pub cells: Option<u64>,
}

impl AutosaveFile {
    /// Returns the text of an autosave, or `None` if the world is too large to autosave.
    pub fn write(mut export: Export, kept_at: u64) -> Option<String> {
        let universe = export.universe;
        let cells = universe.population().total();
        let is_small = |tree: &Tree| tree.memory() <= MAX_TREE_BYTES;
        // The engine is checked first, so that cells on a GPU are not read back merely to be found too many.
        let is_present_small = cells <= MAX_PRESENT_CELLS
            || universe.engine() == EngineChoice::Hashlife
                && matches!(universe.cells(), Cells::Tree(tree, _) if is_small(tree));
        let origin = &export.record.scene;
        let is_start_small = origin.start.cell_count() <= MAX_START_CELLS
            || matches!(&origin.start, Start::Tree(tree) if is_small(tree));
        if !is_start_small {
            export.record = is_present_small
                .then(|| export.record.resumed_from(universe))?
                .ok()?;
        }
        let generations = universe.generation() - export.record.scene.generation;
        let is_quick = || universe.cells().capacity().saturating_mul(generations) <= QUICK_REPLAY;
        let mut text = Vec::new();
        if !is_present_small || (cells > FEW_CELLS && is_quick()) {
            saved_world::write_replay(&export, &mut text).ok()?;
        } else {
            saved_world::write(&export, &mut text).ok()?;
        }
        Some(Self::stamped(
            &String::from_utf8_lossy(&text),
            kept_at,
            cells,
        ))
    }

    pub fn stamped(text: &str, kept_at: u64, cells: u64) -> String {
        format!(
            "{}{STAMP_START}{kept_at} with {cells} cells.\n",
            text.trim_end()
        )
    }

    pub fn read(stored: &str) -> Result<Self, FormatError> {
        let (text, stamp) = stored.rsplit_once(STAMP_START).unwrap_or((stored, ""));
        let story = crate::read(text.as_bytes(), "Untitled", &Options::default())?;
        let mut numbers = stamp.split(' ').filter_map(|word| word.parse().ok());
        let counted = || Some(story.checkpoint.as_ref()?.scene.start.cell_count());
        let kept_at = numbers.next();
        let is_exact = |&cells: &u64| cells < u64::MAX;
        let cells = numbers.next().or_else(counted).filter(is_exact);
        Ok(Self {
            text: text.to_owned(),
            rule: story.rule(),
            title: story.title,
            kept_at,
            cells,
        })
    }

    /// Returns the file extension for downloading the autosave.
    pub fn extension(&self) -> &'static str {
        if link::is_link(self.text.trim()) {
            "txt"
        } else {
            "ron"
        }
    }
}
