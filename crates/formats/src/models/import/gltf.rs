//! Reads the triangles of a glTF scene, in binary or as JSON. Its y axis is up.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use scene::{Draft, Options};
use serde::Deserialize;

use super::surface::{MAX_TRIANGLES, Surface, too_many_triangles};
use super::transform::Transform;
use super::{Grid, draft_of};
use crate::FormatError;
use crate::models::glb::GENERATOR;
use crate::text::{MAX_BYTES, quoted, too_large};
use crate::text_head::TextHead;

const COMPRESSIONS: [&str; 3] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Document {
    asset: Asset,
    extensions_required: Vec<String>,
    scene: usize,
    scenes: Vec<Scene>,
    nodes: Vec<Node>,
    meshes: Vec<Mesh>,
    accessors: Vec<Accessor>,
    buffer_views: Vec<BufferView>,
    buffers: Vec<Buffer>,
}

#[derive(Default, Deserialize)]
struct Asset {
    generator: Option<String>,
}

#[derive(Deserialize)]
struct Scene {
    #[serde(default)]
    nodes: Vec<usize>,
}

#[derive(Deserialize)]
struct Node {
    #[serde(default)]
    children: Vec<usize>,
    mesh: Option<usize>,
    matrix: Option<Box<[f32; 16]>>,
    scale: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    translation: Option<[f32; 3]>,
}

#[derive(Deserialize)]
struct Mesh {
    primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
struct Primitive {
    attributes: Attributes,
    indices: Option<usize>,
    mode: Option<u8>,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Attributes {
    position: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Accessor {
    buffer_view: Option<usize>,
    #[serde(default)]
    byte_offset: usize,
    component_type: u16,
    #[serde(default)]
    normalized: bool,
    count: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct BufferView {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_stride: Option<usize>,
}

#[derive(Deserialize)]
struct Buffer {
    uri: Option<String>,
}

fn damaged() -> FormatError {
    FormatError::new("the glTF is damaged or cut off: it refers to data that it does not have")
}

pub fn read_binary(bytes: &[u8], options: &Options) -> Result<Draft, FormatError> {
    let mut rest = bytes.get(12..).unwrap_or_default();
    let mut next_chunk = || {
        let (length, after) = rest.split_first_chunk()?;
        let (chunk, after) = after
            .get(4..)?
            .split_at_checked(u32::from_le_bytes(*length) as usize)?;
        rest = after;
        Some(chunk)
    };
    let json = next_chunk().ok_or_else(damaged)?;
    read(json, next_chunk().unwrap_or_default(), options)
}

pub fn has_signature(head: &TextHead) -> bool {
    head.starts_with("{")
        && ["\"asset\"", "\"version\""]
            .iter()
            .all(|key| head.whole_text.contains(key))
}

pub fn read_text(text: &str, options: &Options) -> Result<Draft, FormatError> {
    read(text.as_bytes(), &[], options)
}

fn read(json: &[u8], binary: &[u8], options: &Options) -> Result<Draft, FormatError> {
    let document: Document = serde_json::from_slice(json).map_err(|error| {
        FormatError::new(format!(
            "the glTF is damaged or cut off, at line {} and column {}",
            error.line(),
            error.column()
        ))
    })?;
    let mut required = document.extensions_required.iter();
    if let Some(name) = required.find(|name| COMPRESSIONS.contains(&name.as_str())) {
        return Err(FormatError::new(format!(
            "the glTF is compressed with {name}: export it again without compression"
        )));
    }
    let mut buffers = Vec::new();
    let mut room = MAX_BYTES;
    for buffer in &document.buffers {
        let bytes = match &buffer.uri {
            Some(uri) => Cow::Owned(load(uri, options)?),
            None => Cow::Borrowed(binary),
        };
        room = room
            .checked_sub(bytes.len() as u64)
            .ok_or_else(|| too_large(MAX_BYTES))?;
        buffers.push(bytes);
    }
    let is_own = document.asset.generator.as_deref() == Some(GENERATOR);
    let mut reader = Reader {
        document: &document,
        buffers,
        surface: Surface {
            grid: is_own.then(|| Grid::through([0.5; 3], 1.0)),
            ..Surface::default()
        },
        steps: 0,
    };
    reader.add_scene()?;
    draft_of(reader.surface, options)
}

/// Loads a buffer that is in its address, or in a file beside the glTF. No other address is followed.
fn load(uri: &str, options: &Options) -> Result<Vec<u8>, FormatError> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, encoded) = data.split_once(";base64,").ok_or_else(damaged)?;
        return BASE64_STANDARD.decode(encoded).map_err(|_| damaged());
    }
    let name = percent_decode_str(uri.trim_start_matches("./")).decode_utf8_lossy();
    let found = options.search_path.file(&name).ok_or_else(|| {
        FormatError::new(format!(
            "the glTF keeps its mesh in {}, which is not beside it. Open the two together, or export one .glb",
            quoted(&name)
        ))
    })?;
    found.map_err(|cause| FormatError::new(format!("cannot read {}: {cause}", quoted(&name))))
}

struct Reader<'a> {
    document: &'a Document,
    buffers: Vec<Cow<'a, [u8]>>,
    surface: Surface,
    /// The primitives visited. A scene may use a mesh any number of times.
    steps: usize,
}

impl Node {
    fn transform(&self) -> Transform {
        match &self.matrix {
            Some(matrix) => {
                Transform([0, 4, 8, 12].map(|at| [matrix[at], matrix[at + 1], matrix[at + 2]]))
            }
            None => Transform::of_parts(
                self.scale.unwrap_or([1.0; 3]),
                self.rotation.unwrap_or([0.0, 0.0, 0.0, 1.0]),
                self.translation.unwrap_or_default(),
            ),
        }
    }
}

impl Reader<'_> {
    fn add_scene(&mut self) -> Result<(), FormatError> {
        let document = self.document;
        let Some(scene) = document.scenes.get(document.scene) else {
            let mut meshes = document.meshes.iter();
            return meshes.try_for_each(|mesh| self.add_mesh(mesh, Transform::IDENTITY));
        };
        let mut is_visited = vec![false; document.nodes.len()];
        let mut waiting =
            Vec::from_iter(scene.nodes.iter().map(|&node| (node, Transform::IDENTITY)));
        while let Some((index, outer)) = waiting.pop() {
            let node = document.nodes.get(index).ok_or_else(damaged)?;
            if std::mem::replace(&mut is_visited[index], true) {
                continue;
            }
            // Lifecube's own models are read where their cells are whole.
            let transform = match self.surface.grid {
                Some(_) => outer,
                None => outer.after(node.transform()),
            };
            waiting.extend(node.children.iter().map(|&child| (child, transform)));
            if let Some(mesh) = node.mesh {
                self.add_mesh(document.meshes.get(mesh).ok_or_else(damaged)?, transform)?;
            }
        }
        Ok(())
    }

    fn add_mesh(&mut self, mesh: &Mesh, transform: Transform) -> Result<(), FormatError> {
        const TRIANGLES: u8 = 4;
        const STRIP: u8 = 5;
        const FAN: u8 = 6;
        self.steps += mesh.primitives.len();
        if self.steps > MAX_TRIANGLES {
            return Err(too_many_triangles());
        }
        for primitive in &mesh.primitives {
            let mode = primitive.mode.unwrap_or(TRIANGLES);
            let (Some(positions), TRIANGLES..=FAN) = (primitive.attributes.position, mode) else {
                continue;
            };
            let first = self.surface.points.len() as u32;
            for point in elements(self.document, &self.buffers, positions)? {
                self.surface
                    .add_point(transform.apply(point.map(|it| it as f32)))?;
            }
            let indices: Vec<u32> = match primitive.indices {
                Some(indices) => {
                    let indices = elements(self.document, &self.buffers, indices)?;
                    indices
                        .map(|[index]| first.saturating_add(index as u32))
                        .collect()
                }
                None => (first..self.surface.points.len() as u32).collect(),
            };
            let mut add = |corners: &[u32]| self.surface.add_polygon(corners);
            match mode {
                TRIANGLES => indices.chunks(3).try_for_each(add),
                STRIP => indices.windows(3).try_for_each(add),
                _ => add(&indices),
            }?;
        }
        Ok(())
    }
}

/// The elements of an accessor, each of `N` numbers.
fn elements<'a, const N: usize>(
    document: &Document,
    buffers: &'a [Cow<[u8]>],
    index: usize,
) -> Result<impl Iterator<Item = [f64; N]> + use<'a, N>, FormatError> {
    let accessor = document.accessors.get(index).ok_or_else(damaged)?;
    if accessor.count > 3 * MAX_TRIANGLES {
        return Err(too_many_triangles());
    }
    // Each type has its size, its largest value and its decoder.
    let (size, largest, decode): (usize, f64, fn(&[u8]) -> f64) = match accessor.component_type {
        5120 => (1, 127.0, |it| (it[0] as i8).into()),
        5121 => (1, 255.0, |it| it[0].into()),
        5122 => (2, 32767.0, |it| i16::from_le_bytes([it[0], it[1]]).into()),
        5123 => (2, 65535.0, |it| u16::from_le_bytes([it[0], it[1]]).into()),
        5125 => (4, 1.0, |it| {
            u32::from_le_bytes([it[0], it[1], it[2], it[3]]).into()
        }),
        5126 => (4, 1.0, |it| {
            f32::from_le_bytes([it[0], it[1], it[2], it[3]]).into()
        }),
        _ => return Err(damaged()),
    };
    let unit = if accessor.normalized { largest } else { 1.0 };
    let locate = || {
        let view = document.buffer_views.get(accessor.buffer_view?)?;
        let stride = view.byte_stride.unwrap_or(0).max(N * size);
        let length = accessor.count.checked_sub(1).map_or(Some(0), |last| {
            last.checked_mul(stride)?.checked_add(N * size)
        })?;
        let bytes = buffers.get(view.buffer)?.get(view.byte_offset..)?;
        Some(
            bytes
                .get(accessor.byte_offset..)?
                .get(..length)?
                .chunks(stride),
        )
    };
    let element = move |bytes: &[u8]| std::array::from_fn(|at| decode(&bytes[at * size..]) / unit);
    Ok(locate().ok_or_else(damaged)?.map(element))
}
