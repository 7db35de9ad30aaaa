//! Binary STL for printing: watertight, in millimetres, with z up and its lowest corner at the origin.

use std::io::Write;

use super::manifold::{Point, triangle_count, triangles};
use super::model::{MAX_SIDE, Model};
use super::pieces::Pieces;
use super::print::Print;
use crate::formats::{Export, FormatError};

const BYTES_PER_TRIANGLE: u64 = 50;

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let printing = export.model.printing;
    let cells = export.model_cells()?;
    let whole = Model::new(export, &cells, "STL", MAX_SIDE)?;
    let is_plain = !(printing.is_one_piece || printing.joins_edges || printing.has_base);
    let mut notices = if is_plain {
        vec![write_model(&whole, |length| length, out)?]
    } else {
        let print = Print::new(whole.cells, whole.bounds, printing)?;
        let model = Model::new(export, &print.planes, "STL", i64::MAX)?;
        let summary = write_model(&model, |length| print.true_length(length), out)?;
        [vec![summary], print.notices].concat()
    };
    if !printing.joins_edges {
        let pattern = whole.cells.pattern()?;
        let [apart, joined] =
            [false, true].map(|are_joined| Pieces::of(&pattern, are_joined).count);
        if joined < apart {
            notices.push(format!(
                "Some cells touch only at edges or corners. Joining them (--join) would bring the pieces from {apart} to {joined}."
            ));
        }
    }
    Ok(notices)
}

/// `true_length` turns a length in the model's own cells into the world's. Returns a notice of its size and pieces.
fn write_model(
    model: &Model,
    true_length: impl Fn(f32) -> f32,
    out: &mut dyn Write,
) -> Result<String, FormatError> {
    let mut count = 0;
    model.for_each_block(|block| {
        count += block
            .exposed_sides()
            .map(|side| triangle_count(&block, side))
            .sum::<u64>();
        Ok(())
    })?;
    model.check_size("STL", count * BYTES_PER_TRIANGLE)?;
    let pieces = Pieces::of(&model.cells.pattern()?, false).count;

    let far = model.z_up(model.bounds.sides());
    let cell_size = model.export.model.printing.cell_millimetres;
    let placed = |point: Point| {
        let turned = model.z_up(point);
        std::array::from_fn(|axis| true_length(turned[axis] - far[axis].min(0) as f32) * cell_size)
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
    let [width, depth, height] = far.map(|cells| {
        (f64::from(true_length(cells.abs() as f32) * cell_size) * 100.0).round() / 100.0
    });
    let parts = if pieces == 1 {
        "is 1 piece".to_owned()
    } else {
        format!("has {pieces} loose pieces")
    };
    Ok(format!(
        "The model measures {width} x {depth} x {height} mm, and {parts}."
    ))
}
