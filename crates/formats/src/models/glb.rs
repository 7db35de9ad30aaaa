//! Writes binary glTF: the exposed faces, with a material for each state. A cell is one unit wide.

use std::io::Write;

use life::{Bounds, Position, add};
use serde_json::{Value, json};

use super::model::{MAX_SIDE, Model};
use crate::{Export, FormatError};

const BYTES_PER_FACE: u64 = 4 * 12;
const INDEX_BYTES_PER_FACE: u64 = 6 * 4;

// glTF uses OpenGL's constants for component types and buffer targets.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

/// The exposed faces of the cells in one state, which become one glTF primitive.
struct Primitive {
    state: u8,
    faces: u64,
    corners: Bounds,
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let model = Model::new(export, "glTF", MAX_SIDE)?;
    let mut parts: Vec<Option<Primitive>> = std::iter::repeat_with(|| None).take(256).collect();
    model.for_each_surface_cell(|cell| {
        for face in cell.exposed_faces() {
            let [a, _, c, _] = face
                .corners()
                .map(|corner| model.y_up(add(cell.position, corner)))
                .map(|corner| Bounds {
                    min: corner,
                    max: corner,
                });
            let part = parts[usize::from(cell.state)].get_or_insert(Primitive {
                state: cell.state,
                faces: 0,
                corners: a,
            });
            part.faces += 1;
            part.corners = Bounds::around([part.corners, a, c]).unwrap_or(a);
        }
        Ok(())
    })?;
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    // Every part is a run of separate squares, so one list of indices serves them all.
    let most_faces = parts.iter().map(|part| part.faces).max().unwrap_or(0);
    let vertex_bytes = parts
        .iter()
        .map(|part| part.faces * BYTES_PER_FACE)
        .sum::<u64>();
    let binary_bytes = vertex_bytes + most_faces * INDEX_BYTES_PER_FACE;
    model.check_size("glTF", binary_bytes)?;

    let mut text = describe(&model, &parts, vertex_bytes, binary_bytes)
        .to_string()
        .into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let number = |value: u64| (value as u32).to_le_bytes();
    let length = text.len() as u64;
    out.write_all(
        [
            *b"glTF",
            number(2),
            number(28 + length + binary_bytes),
            number(length),
            *b"JSON",
        ]
        .as_flattened(),
    )?;
    out.write_all(&text)?;
    out.write_all([number(binary_bytes), *b"BIN\0"].as_flattened())?;
    for part in &parts {
        model.for_each_surface_cell(|cell| {
            cell.exposed_faces()
                .filter(|_| cell.state == part.state)
                .try_for_each(|face| {
                    let corners = face.corners().map(|corner| {
                        model
                            .y_up(add(cell.position, corner))
                            .map(|position| (position as f32).to_le_bytes())
                    });
                    out.write_all(corners.as_flattened().as_flattened())
                })
        })?;
    }
    for face in 0..most_faces {
        out.write_all(
            [0, 1, 2, 0, 2, 3]
                .map(|corner| number(4 * face + corner))
                .as_flattened(),
        )?;
    }
    Ok(Vec::new())
}

fn describe(model: &Model, parts: &[Primitive], vertex_bytes: u64, binary_bytes: u64) -> Value {
    let mut accessors = Vec::new();
    let mut materials = Vec::new();
    let mut primitives = Vec::new();
    let mut offset = 0;
    for (
        index,
        Primitive {
            state,
            faces,
            corners,
        },
    ) in parts.iter().enumerate()
    {
        accessors.push(json!({"bufferView": 0, "byteOffset": offset, "componentType": FLOAT, "type": "VEC3", "count": 4 * faces, "min": corners.min, "max": corners.max}));
        accessors.push(json!({"bufferView": 1, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": 6 * faces}));
        let [red, green, blue] = model.colour(*state);
        let name = if *state == 1 {
            "Alive".to_owned()
        } else {
            format!("Fading {state}")
        };
        materials.push(json!({"name": name, "pbrMetallicRoughness": {"baseColorFactor": [red, green, blue, 1.0], "metallicFactor": 0.0, "roughnessFactor": 0.6}}));
        primitives.push(json!({"attributes": {"POSITION": 2 * index}, "indices": 2 * index + 1, "material": index}));
        offset += faces * BYTES_PER_FACE;
    }
    // The model is centred, and stands on the ground.
    let far: Position = model.y_up(model.bounds.sides());
    let translation = [
        -far[0] as f32 / 2.0,
        -far[1].min(0) as f32,
        -far[2] as f32 / 2.0,
    ];
    let mut asset = json!({"version": "2.0", "generator": "Lifecube"});
    let annotation = model.export.annotation;
    if !annotation.is_empty() {
        asset["extras"] = json!({"author": annotation.author, "comments": annotation.comments});
    }
    json!({
        "asset": asset,
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": model.export.title, "mesh": 0, "translation": translation}],
        "meshes": [{"primitives": primitives}],
        "materials": materials,
        "accessors": accessors,
        "bufferViews": [
            {"buffer": 0, "byteLength": vertex_bytes, "byteStride": 12, "target": VERTEX_BUFFER},
            {"buffer": 0, "byteOffset": vertex_bytes, "byteLength": binary_bytes - vertex_bytes, "target": INDEX_BUFFER},
        ],
        "buffers": [{"byteLength": binary_bytes}],
    })
}
