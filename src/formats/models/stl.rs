//! Binary STL for printing: watertight, in millimetres, with z up and its lowest corner at the origin.

use std::io::Write;

use super::manifold::{Point, triangle_count, triangles};
use super::model::{MAX_SIDE, Model};
use super::pieces::Pieces;
use crate::formats::{Export, FormatError};
use crate::life::{Cells, Crop};

const BYTES_PER_TRIANGLE: u64 = 50;

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let whole = export.model_cells();
    if !export.model.printing.is_one_piece {
        return write_cells(export, whole, out).map(|notice| vec![notice]);
    }
    let loose = Pieces::of(&whole.pattern()?).all_but_largest()?;
    let mut largest = whole.planes(Crop::none())?.into_owned();
    largest.erase(&loose)?;
    let left_out = format!(
        "{} of {} cells were loose, and are left out.",
        loose.population().total(),
        whole.population().total()
    );
    Ok(vec![
        write_cells(export, Cells::Planes(&largest), out)?,
        left_out,
    ])
}

/// Returns a notice of the model's size and pieces.
fn write_cells(export: &Export, cells: Cells, out: &mut dyn Write) -> Result<String, FormatError> {
    let model = Model::new(export, cells, "STL", MAX_SIDE)?;
    let mut count = 0;
    model.for_each_block(|block| {
        count += block
            .exposed_sides()
            .map(|side| triangle_count(&block, side))
            .sum::<u64>();
        Ok(())
    })?;
    model.check_size("STL", count * BYTES_PER_TRIANGLE)?;
    let pieces = Pieces::of(&cells.pattern()?).count;

    let far = model.z_up(model.bounds.sides());
    let cell_size = export.model.printing.cell_millimetres;
    let placed = |point: Point| {
        let turned = model.z_up(point);
        std::array::from_fn(|axis| (turned[axis] - far[axis].min(0) as f32) * cell_size)
    };
    write!(out, "{:80}", "Lifecube, in millimetres")?;
    out.write_all(&(count as u32).to_le_bytes())?;
    let mut bytes = Vec::new();
    model.for_each_block(|block| {
        bytes.clear();
        for side in block.exposed_sides() {
            let normal = model.z_up(side.normal()).map(|step| step as f32);
            triangles(&block, side, |[a, b, c]| {
                let points: [Point; 4] = [normal, placed(a), placed(b), placed(c)];
                bytes.extend_from_slice(
                    points
                        .map(|point| point.map(f32::to_le_bytes))
                        .as_flattened()
                        .as_flattened(),
                );
                bytes.extend_from_slice(&[0; 2]);
            });
        }
        out.write_all(&bytes)
    })?;
    let [width, depth, height] =
        far.map(|cells| (f64::from(cells.abs() as f32 * cell_size) * 100.0).round() / 100.0);
    let parts = if pieces == 1 {
        "is 1 piece".to_owned()
    } else {
        format!("has {pieces} loose pieces")
    };
    Ok(format!(
        "The model measures {width} x {depth} x {height} mm, and {parts}."
    ))
}
