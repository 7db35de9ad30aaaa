//! Cell lists (`.csv`): a row `x,y,z,state` for each cell. `untitled` reads them, however they are written.

use std::io::Write;

use life::{Axis, Dimensions, Pattern};
use scene::{Draft, Placement};

use crate::patterns::common::{lost_words, omission_notice};
use crate::{Export, FormatError};

pub const COLUMNS: [&str; 4] = ["x", "y", "z", "state"];

/// The draft of listed cells. It is 3D if some z is not 0, and otherwise its rule decides.
pub fn draft_of(cells: Pattern) -> Draft {
    let bounds = cells.bounds();
    let is_3d = bounds.is_some_and(|it| it.min[Axis::Z] != 0 || it.max[Axis::Z] != 0);
    Draft::of_pattern(cells, is_3d.then_some(Dimensions::Three), Placement::Listed)
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    writeln!(out, "{}", COLUMNS.join(","))?;
    export.planes()?.visit_in_order(|cell| {
        let [x, y, z] = cell.position;
        writeln!(out, "{x},{y},{z},{}", cell.state)
    })?;
    // The name, author and comments are not written, since comment lines break spreadsheets and scripts.
    let words = lost_words(export);
    let mut notices = omission_notice("A cell list", export.universe, None, [words]);
    notices.extend(export.far_cells_notice());
    Ok(notices)
}
