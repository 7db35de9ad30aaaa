//! Writes binary STL for printing: watertight, in millimetres, with z up and its lowest corner at the origin.

mod base_plate;
mod joined_cells;
mod manifold;
mod mesh;
mod pieces;

use std::borrow::Cow;
use std::io::{self, Write};

use life::BitPlanes;
use manifold::Point;
use mesh::PrintMesh;
use pieces::Pieces;

use super::model::{MAX_SIDE, Model, check_width};
use crate::{Export, FormatError};

/// The start of the notice that joining cells would hold a print together better.
pub const EDGE_CONTACT_NOTICE: &str = "Some cells touch only at edges or corners.";

const BYTES_PER_TRIANGLE: u64 = 50;

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let printing = export.model.printing;
    // With one piece, the width is checked later, after the loose cells are removed.
    let max_side = if printing.is_one_piece {
        i64::MAX
    } else {
        MAX_SIDE
    };
    let whole = Model::new(export, "STL", max_side)?;
    let mut notices = if printing.is_one_piece {
        let kept = without_loose_cells(&whole)?;
        let [all, left] = [&*whole.cells, &kept].map(|cells| cells.population().total());
        let loose = format!(
            "{} of {all} cells were loose, and are left out.",
            all - left
        );
        let model = Model {
            export,
            bounds: check_width(kept.bounds(), "STL", MAX_SIDE)?,
            cells: Cow::Owned(kept),
        };
        vec![write_model(&model, out)?, loose]
    } else {
        vec![write_model(&whole, out)?]
    };
    if !printing.joins_edges {
        let pattern = whole.cells.pattern()?;
        let [apart, joined] =
            [false, true].map(|are_joined| Pieces::of(&pattern, are_joined).count);
        if joined < apart {
            notices.push(format!(
                "{EDGE_CONTACT_NOTICE} Joining them would bring the pieces from {apart} to {joined}."
            ));
        }
    }
    Ok(notices)
}

fn without_loose_cells(whole: &Model) -> Result<BitPlanes, FormatError> {
    let printing = whole.export.model.printing;
    Pieces::check_memory(whole)?;
    let pieces = Pieces::of(&whole.cells.pattern()?, printing.joins_edges);
    let loose = pieces.loose(printing.has_base.then(|| whole.upward_axis()))?;
    let mut kept = BitPlanes::clone(&whole.cells);
    kept.erase(&loose)?;
    Ok(kept)
}

/// Writes the mesh, and returns a notice of its size and its number of pieces.
fn write_model(model: &Model, out: &mut dyn Write) -> Result<String, FormatError> {
    let mesh = PrintMesh::new(model);
    let mut count = 0;
    mesh.for_each_surface_cell(&mut |cell, _| {
        count += mesh.triangle_count(cell);
        Ok(())
    })?;
    // The plate's outline and the pieces take less memory than the triangles that this check allows.
    model.check_size("STL", count * BYTES_PER_TRIANGLE)?;
    let printing = model.export.model.printing;
    let mut pieces = Pieces::of(&model.cells.pattern()?, printing.joins_edges);
    let plate = mesh.plate()?;
    if let Some(plate) = &plate {
        plate.triangles(&mut |_, _| count += 1);
        model.check_size("STL", count * BYTES_PER_TRIANGLE)?;
        let upward = model.upward_axis();
        pieces.join_at(upward, model.bounds.min[upward]);
    }

    write!(out, "{:80}", "Lifecube, in millimetres")?;
    out.write_all(&(count as u32).to_le_bytes())?;
    let mut facets = FacetWriter {
        mesh: &mesh,
        out,
        outcome: Ok(()),
    };
    mesh.for_each_surface_cell(&mut |cell, _| {
        mesh.triangles(cell, &mut |normal, corners| facets.add(normal, corners));
        std::mem::replace(&mut facets.outcome, Ok(()))
    })?;
    if let Some(plate) = &plate {
        plate.triangles(&mut |normal, corners| facets.add(normal, corners));
    }
    facets.outcome?;

    let size = mesh.size_in_millimetres();
    let [width, depth, height] = size.map(|side| (f64::from(side) * 100.0).round() / 100.0);
    let parts = match pieces.count {
        1 => "is 1 piece".to_owned(),
        count => format!("has {count} loose pieces"),
    };
    Ok(format!(
        "The model measures {width} x {depth} x {height} mm, and {parts}."
    ))
}

/// Writes triangles, and stops writing after the first I/O error.
struct FacetWriter<'a> {
    mesh: &'a PrintMesh<'a>,
    out: &'a mut dyn Write,
    outcome: io::Result<()>,
}

impl FacetWriter<'_> {
    fn add(&mut self, normal: Point, corners: [Point; 3]) {
        let [a, b, c] = corners.map(|corner| self.mesh.in_millimetres(corner));
        let numbers = [normal, a, b, c].map(|point| point.map(f32::to_le_bytes));
        let numbers = numbers.as_flattened().as_flattened();
        let mut bytes = [0; BYTES_PER_TRIANGLE as usize];
        bytes[..numbers.len()].copy_from_slice(numbers);
        if self.outcome.is_ok() {
            self.outcome = self.out.write_all(&bytes);
        }
    }
}
