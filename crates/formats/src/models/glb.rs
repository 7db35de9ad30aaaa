//! Writes binary glTF. A cell is one unit wide.
//!
//! Cubes are their exposed faces, with a material for each state. Round shapes, and cubes whose colour depends on more
//! than their state, have a colour at each vertex.

use std::io::Write;
use std::sync::LazyLock;

use bytemuck::{NoUninit, bytes_of, cast_slice};
use life::{ALIVE, Bounds, Position, add};
use scene::Colour;
use serde_json::{Value, json};

use super::attributes::{Attributes, Detail, LINEAR};
use super::mesh::{Mesh, extent_of};
use super::model::{Buffer, MAX_SIDE, Model, Point, buffered};
use crate::{Export, FormatError};

/// The name by which Lifecube knows its own models.
pub(super) const GENERATOR: &str = "Lifecube";

/// How many vertices or triangles go in one write.
const BATCH: usize = 1 << 13;

const POINT_BYTES: u64 = 12;
const COLOUR_BYTES: u64 = 8;
const INDEX_BYTES: u64 = 4;

// glTF uses OpenGL's constants for component types and buffer targets.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

/// The channel of a vertex's colour for each sRGB byte.
static CHANNELS: LazyLock<[u16; 256]> =
    LazyLock::new(|| LINEAR.map(|light| (light * 65535.0 + 0.5) as u16));

/// A vertex of a round shape, as the file holds it.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
struct Vertex {
    position: Point,
    normal: Point,
    colour: [u16; 4],
}

/// The triangles of one material. Its indices are the first of those that follow all the vertices.
struct Primitive {
    name: String,
    /// The colour of all its vertices, or `None` if each has its own.
    colour: Option<Colour>,
    vertices: u64,
    indices: u64,
    extent: [Point; 2],
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let model = Model::new(export, "glTF", MAX_SIDE)?;
    buffered(out, |out| match Mesh::of(&model, Some(Detail::Colour))? {
        Some(mesh) => write_mesh(&model, &mesh, out),
        None => write_cubes(&model, out),
    })?;
    Ok(Vec::new())
}

#[inline]
fn channels_of([red, green, blue]: Colour) -> [u16; 4] {
    let channels = &*CHANNELS;
    let channel = |byte: u8| channels[usize::from(byte)];
    [channel(red), channel(green), channel(blue), u16::MAX]
}

fn write_mesh(model: &Model, mesh: &Mesh, out: &mut Buffer) -> Result<(), FormatError> {
    let whole = Primitive {
        name: "Cells".to_owned(),
        colour: None,
        vertices: mesh.positions.len() as u64,
        indices: 3 * mesh.triangles.len() as u64,
        extent: extent_of(mesh.extent().into_iter().map(|corner| model.y_up(corner))),
    };
    write_head(model, &[whole], true, out)?;
    let normals = mesh.normals();
    let vertex = |index: usize| Vertex {
        position: model.y_up(mesh.positions[index]),
        normal: model.y_up(normals[index]),
        colour: channels_of(mesh.cells[index].colour),
    };
    for first in (0..normals.len()).step_by(BATCH) {
        let batch: Vec<_> = (first..normals.len().min(first + BATCH))
            .map(vertex)
            .collect();
        out.write_all(cast_slice(&batch))?;
    }
    for triangles in mesh.triangles.chunks(BATCH) {
        out.write_all(cast_slice(triangles))?;
    }
    Ok(())
}

fn write_cubes(model: &Model, out: &mut Buffer) -> Result<(), FormatError> {
    let attributes = Attributes::of(model, Detail::Colour)?;
    let state_colours = attributes.state_colours();
    // Each state's number of faces, and the box around their corners.
    let mut tallies: Vec<Option<(u64, Bounds)>> = vec![None; 256];
    model.for_each_surface_cell(|cell| {
        for face in cell.exposed_faces() {
            let corners = face
                .corners()
                .map(|corner| model.y_up(add(cell.position, corner)));
            let square = Bounds::of_cell(corners[0]).union(Bounds::of_cell(corners[2]));
            let (faces, extent) = tallies[usize::from(cell.state)].get_or_insert((0, square));
            *faces += 1;
            *extent = extent.union(square);
        }
        Ok(())
    })?;
    let in_floats = |corner: Position| corner.map(|cells| cells as f32);
    let primitive_of = |(state, tally): (u8, Option<(u64, Bounds)>)| {
        let (faces, extent) = tally?;
        let primitive = Primitive {
            name: match state {
                ALIVE => "Alive".to_owned(),
                _ => format!("Fading {state}"),
            },
            colour: state_colours.map(|colours| colours[usize::from(state)]),
            vertices: 4 * faces,
            indices: 6 * faces,
            extent: [extent.min, extent.max].map(in_floats),
        };
        Some((state, primitive))
    };
    let (states, primitives): (Vec<_>, Vec<_>) =
        (0..=u8::MAX).zip(tallies).filter_map(primitive_of).unzip();
    write_head(model, &primitives, false, out)?;
    for state in states {
        model.for_each_surface_cell(|cell| {
            if cell.state != state {
                return Ok(());
            }
            let position = add(model.bounds.min, cell.position);
            let colour = state_colours
                .is_none()
                .then(|| channels_of(attributes.colour(state, position)));
            for corner in cell.exposed_faces().flat_map(|face| face.corners()) {
                out.write_all(bytes_of(&in_floats(model.y_up(add(cell.position, corner)))))?;
                colour.map_or(Ok(()), |colour| out.write_all(bytes_of(&colour)))?;
            }
            Ok(())
        })?;
    }
    // Every primitive is a run of separate squares, so one list of indices serves them all.
    let most_vertices = primitives.iter().map(|it| it.vertices).max().unwrap_or(0);
    for first in (0..most_vertices as u32).step_by(4) {
        let indices = [0, 1, 2, 0, 2, 3].map(|corner| (first + corner).to_le_bytes());
        out.write_all(indices.as_flattened())?;
    }
    Ok(())
}

/// Writes all that comes before the vertices. A vertex is its position, then any normal, and then any colour.
fn write_head(
    model: &Model,
    primitives: &[Primitive],
    has_normals: bool,
    out: &mut Buffer,
) -> Result<(), FormatError> {
    let colour_offset = POINT_BYTES * (1 + u64::from(has_normals));
    let has_colours = primitives.iter().any(|it| it.colour.is_none());
    let stride = colour_offset + COLOUR_BYTES * u64::from(has_colours);
    let (mut accessors, mut materials, mut parts) = (Vec::new(), Vec::new(), Vec::new());
    let mut vertex_bytes = 0;
    for primitive in primitives {
        let mut add_accessor = |accessor: Value| {
            accessors.push(accessor);
            accessors.len() - 1
        };
        let (count, [min, max]) = (primitive.vertices, primitive.extent);
        let mut attributes = json!({"POSITION": add_accessor(json!({"bufferView": 0, "byteOffset": vertex_bytes, "componentType": FLOAT, "type": "VEC3", "count": count, "min": min, "max": max}))});
        if has_normals {
            attributes["NORMAL"] = add_accessor(json!({"bufferView": 0, "byteOffset": vertex_bytes + POINT_BYTES, "componentType": FLOAT, "type": "VEC3", "count": count})).into();
        }
        if has_colours {
            attributes["COLOR_0"] = add_accessor(json!({"bufferView": 0, "byteOffset": vertex_bytes + colour_offset, "componentType": UNSIGNED_SHORT, "normalized": true, "type": "VEC4", "count": count})).into();
        }
        let indices = add_accessor(
            json!({"bufferView": 1, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": primitive.indices}),
        );
        parts.push(
            json!({"attributes": attributes, "indices": indices, "material": materials.len()}),
        );
        let [red, green, blue] = primitive.colour.map_or([1.0; 3], scene::linear);
        materials.push(json!({"name": primitive.name, "pbrMetallicRoughness": {"baseColorFactor": [red, green, blue, 1.0], "metallicFactor": 0.0, "roughnessFactor": 0.6}}));
        vertex_bytes += count * stride;
    }
    let index_bytes = INDEX_BYTES * primitives.iter().map(|it| it.indices).max().unwrap_or(0);
    let binary_bytes = vertex_bytes + index_bytes;
    model.check_size("glTF", binary_bytes)?;

    let mut asset = json!({"version": "2.0", "generator": GENERATOR});
    let annotation = model.export.annotation;
    if !annotation.is_empty() {
        asset["extras"] = json!({"author": annotation.author, "comments": annotation.comments});
    }
    let document = json!({
        "asset": asset,
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": model.export.title, "mesh": 0, "translation": translation(model)}],
        "meshes": [{"primitives": parts}],
        "materials": materials,
        "accessors": accessors,
        "bufferViews": [
            {"buffer": 0, "byteLength": vertex_bytes, "byteStride": stride, "target": VERTEX_BUFFER},
            {"buffer": 0, "byteOffset": vertex_bytes, "byteLength": index_bytes, "target": INDEX_BUFFER},
        ],
        "buffers": [{"byteLength": binary_bytes}],
    });
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let number = |value: u64| (value as u32).to_le_bytes();
    let length = text.len() as u64;
    let whole = number(28 + length + binary_bytes);
    out.write_all([*b"glTF", number(2), whole, number(length), *b"JSON"].as_flattened())?;
    out.write_all(&text)?;
    Ok(out.write_all([number(binary_bytes), *b"BIN\0"].as_flattened())?)
}

/// A model is centred and stands on the ground, but a frame of an animation keeps its place in the world.
fn translation(model: &Model) -> Point {
    if model.export.model.is_frame {
        return model.y_up(model.in_world([0.0; 3]));
    }
    let [x, y, z] = model.y_up(model.bounds.sides());
    [-x as f32 / 2.0, -y.min(0) as f32, -z as f32 / 2.0]
}
