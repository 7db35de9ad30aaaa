//! Encodes the world as a file in memory.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use formats::{Format, FormatError, ModelCells, ModelOptions, PrintOptions};
use life::{Crop, Dimensions, UniverseError};
use scene::{Cut, Look, View};

use crate::editor::{MemoryBudget, Settled};
use crate::picture::Tower;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct SavedFile {
    pub destination: String,
    pub bytes: Arc<Vec<u8>>,
    /// Notices of what the file leaves out.
    pub notices: Vec<String>,
}

/// Encodes the world in the format that the extension of `destination` names.
pub fn encode(
    now: Settled,
    destination: &str,
    view: View,
    printing: PrintOptions,
    budget: MemoryBudget,
) -> Result<SavedFile, FormatError> {
    let format = Format::for_file(destination, now.universe.rule().dimensions())?;
    let mut export = now.export(Some(view));
    if format.is_model {
        let cells = shown_cells(now, view.look)?;
        export.model = ModelOptions {
            printing,
            cells,
            max_bytes: budget.model_bytes,
        };
    }
    let mut bytes = Vec::new();
    let notices = format.write(&export, &mut bytes)?;
    Ok(SavedFile {
        destination: destination.to_owned(),
        bytes: Arc::new(bytes),
        notices,
    })
}

fn shown_cells(now: Settled, look: Look) -> Result<ModelCells, UniverseError> {
    let rule = now.universe.rule();
    let crop = Cut::crop(look.cut, look.state_filter(), rule);
    Ok(if look.tower && rule.dimensions() == Dimensions::Two {
        ModelCells::Tower(Tower::default().build(
            now,
            look.state_filter(),
            now.universe.limits(),
        )?)
    } else if crop == Crop::none() {
        ModelCells::All
    } else {
        ModelCells::Shown(now.universe.cells().planes(crop)?.into_owned())
    })
}
