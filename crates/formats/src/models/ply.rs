//! Writes binary PLY with z up: a point at the centre of each cell, or the mesh of the smooth shape.

use std::io::{self, Write};

use super::attributes::{Attributes, CellData, Detail};
use super::mesh::Mesh;
use super::model::{Buffer, Model, Point, buffered};
use crate::{Export, FormatError};

/// The start of the comment by which Lifecube knows its own files. The dimensions and the rule follow it.
pub(super) const OWN_COMMENT: &str = "Lifecube, z up:";

const POINT_BYTES: u64 = 12;
const CELL_BYTES: u64 = 9;
const TRIANGLE_BYTES: u64 = 13;

const CELL_PROPERTIES: &str = "\
property uchar red
property uchar green
property uchar blue
property uchar state
property uchar age
property int neighbours";

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let model = Model::in_place(export, "PLY")?;
    buffered(out, |out| match Mesh::if_smooth(&model)? {
        Some(mesh) => write_mesh(&model, &mesh, out),
        None => write_points(&model, out),
    })?;
    Ok(Vec::new())
}

fn write_points(model: &Model, out: &mut Buffer) -> Result<(), FormatError> {
    let count = model.cells.population().total();
    model.check_size("PLY", count * (POINT_BYTES + CELL_BYTES))?;
    write_head(model, count, out)?;
    writeln!(out, "{CELL_PROPERTIES}\nend_header")?;
    Attributes::of(model, Detail::Everything)?.for_each_cell(|position, cell| {
        write_vertex(&[model.z_up(position).map(|it| it as f32)], cell, out)
    })?;
    Ok(())
}

fn write_head(model: &Model, vertices: u64, out: &mut Buffer) -> io::Result<()> {
    let dimensions = model.cells.layout.topology.dimensions();
    let rule = model.export.universe.rule();
    writeln!(out, "ply\nformat binary_little_endian 1.0")?;
    // A table's name may hold any character, and a header is ASCII.
    let rule =
        Some(rule.to_string()).filter(|text| text.is_ascii() && rule.dimensions() == dimensions);
    writeln!(
        out,
        "comment {OWN_COMMENT} {dimensions} {}",
        rule.unwrap_or_default()
    )?;
    writeln!(out, "element vertex {vertices}")?;
    writeln!(out, "property float x\nproperty float y\nproperty float z")
}

#[inline(always)]
fn write_vertex(vectors: &[Point], cell: CellData, out: &mut Buffer) -> io::Result<()> {
    let mut bytes = [0; (2 * POINT_BYTES + CELL_BYTES) as usize];
    let (numbers, rest) = bytes.split_at_mut(size_of_val(vectors));
    for (bytes, number) in numbers
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(vectors.as_flattened())
    {
        *bytes = number.to_le_bytes();
    }
    rest[..3].copy_from_slice(&cell.colour);
    rest[3..5].copy_from_slice(&[cell.state, cell.age]);
    rest[5..9].copy_from_slice(&cell.neighbours.to_le_bytes());
    out.write_all(&bytes[..size_of_val(vectors) + CELL_BYTES as usize])
}

fn write_mesh(model: &Model, mesh: &Mesh, out: &mut Buffer) -> Result<(), FormatError> {
    let [vertices, triangles] = [mesh.positions.len(), mesh.triangles.len()].map(|it| it as u64);
    let bytes = vertices * (2 * POINT_BYTES + CELL_BYTES) + triangles * TRIANGLE_BYTES;
    model.check_size("PLY", bytes)?;
    write_head(model, vertices, out)?;
    writeln!(
        out,
        "property float nx\nproperty float ny\nproperty float nz\n{CELL_PROPERTIES}"
    )?;
    writeln!(
        out,
        "element face {triangles}\nproperty list uchar uint vertex_indices\nend_header"
    )?;
    for ((&position, normal), &cell) in mesh.positions.iter().zip(mesh.normals()).zip(&mesh.cells) {
        write_vertex(
            &[model.in_world(position), normal].map(|it| model.z_up(it)),
            cell,
            out,
        )?;
    }
    for triangle in &mesh.triangles {
        let mut bytes = [3; TRIANGLE_BYTES as usize];
        bytes[1..].copy_from_slice(triangle.map(u32::to_le_bytes).as_flattened());
        out.write_all(&bytes)?;
    }
    Ok(())
}
