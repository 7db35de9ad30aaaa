//! Cell lists (`.csv`): a row `x,y,z,state` for each cell. `untitled` reads them, however they are written.

use std::io::Write;

use life::{Axis, Dimensions, Pattern, set_bits};
use scene::{Draft, Placement};

use crate::patterns::common::{lost_words, omission_notice, push_decimal};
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
    let mut lines = Vec::new();
    export
        .planes()?
        .visit_rows_in_order(|[left, y, z], states| {
            lines.clear();
            let filled = (states.iter()).rfold(0, |bits, &state| 2 * bits + u64::from(state != 0));
            let middle = format!(",{y},{z},");
            for x in set_bits(filled) {
                push_decimal(&mut lines, left + i64::from(x));
                lines.extend_from_slice(middle.as_bytes());
                push_decimal(&mut lines, states[x as usize].into());
                lines.push(b'\n');
            }
            out.write_all(&lines)
        })?;
    // The name, author and comments are not written, since comment lines break spreadsheets and scripts.
    let words = lost_words(export);
    let mut notices = omission_notice("A cell list", export.universe, None, [words]);
    notices.extend(export.far_cells_notice());
    Ok(notices)
}
