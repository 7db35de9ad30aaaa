//! Writes OpenVDB, with a grid for each attribute. A voxel's index is its cell's position, and the grids' transform
//! turns that so that z is up.
//!
//! A grid is a tree: a root, nodes of 32³, nodes of 16³, and leaves of 8³ voxels. The file has the tree's masks in
//! depth-first order, and then each leaf's mask again with the values of its active voxels. Nothing is compressed
//! further, since that would take most of the time.

use std::hash::BuildHasher;
use std::io::{self, Write};
use std::ops::Range;

use half::f16;
use life::{Bounds, Position, add};
use rustc_hash::FxBuildHasher;

use super::attributes::{Attributes, CellData, Detail, LINEAR};
use super::model::{Buffer, Model, buffered};
use crate::{Export, FormatError};

const MAGIC: &[u8] = b" BDV\0\0\0\0";

/// The newest version of the format that Blender reads without a warning, and the library that wrote such files.
const VERSIONS: [u32; 3] = [224, 10, 0];

/// The compression that stores only active voxels, and the mark of a node whose other voxels are all background.
const ACTIVE_MASK_COMPRESSION: u32 = 2;
const ONLY_BACKGROUND: u8 = 0;

/// The base-2 logarithms of the cells along a side of an upper node, a lower node and a leaf.
const SPANS: [u32; 3] = [12, 7, 3];
const LEAF_SIDE: i64 = 8;

/// The bytes of a voxel in all the grids together, and the bytes of masks in them for each leaf at worst.
const BYTES_PER_VOXEL: u64 = 16;
const BYTES_PER_LEAF: u64 = 5 * 129;

struct Leaf {
    origin: Position,
    /// A bit for each active voxel, with z changing fastest.
    mask: [u8; 64],
    /// The leaf's part of the list of all cells.
    cells: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Grid {
    /// 1 in every cell, which is what a renderer draws unless it is told otherwise.
    Density,
    State,
    Age,
    Neighbours,
    Colour,
}

impl Grid {
    const ALL: [Self; 5] = [
        Self::Density,
        Self::State,
        Self::Age,
        Self::Neighbours,
        Self::Colour,
    ];

    /// The grid's name, its type, and the bytes of a value in memory and in the file. Half floats hold a byte exactly.
    fn description(self) -> (&'static str, &'static str, usize, usize) {
        let half = |name| (name, "Tree_float_5_4_3_HalfFloat", 4, 2);
        match self {
            Self::Density => half("density"),
            Self::State => half("state"),
            Self::Age => half("age"),
            Self::Neighbours => ("neighbours", "Tree_float_5_4_3", 4, 4),
            Self::Colour => ("color", "Tree_vec3s_5_4_3_HalfFloat", 12, 6),
        }
    }
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let model = Model::in_place(export, "OpenVDB")?;
    let count = model.cells.population().total();
    model.check_memory("its voxels", count * size_of::<CellData>() as u64)?;
    let (leaves, cells) = leaves_of(&model, count as usize)?;
    model.check_size(
        "OpenVDB",
        count * BYTES_PER_VOXEL + leaves.len() as u64 * BYTES_PER_LEAF,
    )?;
    let topology = topology_of(&leaves);

    let mut head = MAGIC.to_vec();
    head.extend(VERSIONS.map(u32::to_le_bytes).as_flattened());
    let has_grid_offsets = 1;
    head.push(has_grid_offsets);
    let id = FxBuildHasher.hash_one((&topology, export.universe.generation()));
    write!(head, "{:08x}-0000-4000-8000-{:012x}", id >> 32, id as u32)?;
    let metadata_count = 0;
    head.extend(
        [metadata_count, Grid::ALL.len() as u32]
            .map(u32::to_le_bytes)
            .as_flattened(),
    );
    out.write_all(&head)?;

    let mut position = head.len();
    for grid in Grid::ALL {
        let (name, kind, background_bytes, value_bytes) = grid.description();
        let no_parent = "";
        let names = [name, kind, no_parent]
            .map(|text| sized(text.as_bytes()))
            .concat();
        let mut preamble = preamble_of(&model, grid, count);
        preamble.resize(preamble.len() + background_bytes, 0);
        let start = position + names.len() + 3 * size_of::<u64>();
        let values = start + preamble.len() + topology.len();
        position = values + 65 * leaves.len() + value_bytes * cells.len();
        let offsets = [start, values, position].map(|offset| (offset as u64).to_le_bytes());
        for part in [&names, offsets.as_flattened(), &preamble, &topology] {
            out.write_all(part)?;
        }
        buffered(out, |out| write_values(grid, &leaves, &cells, out))?;
    }
    Ok(Vec::new())
}

/// Returns the leaves in depth-first order, and the cells that they refer to.
fn leaves_of(model: &Model, count: usize) -> Result<(Vec<Leaf>, Vec<CellData>), FormatError> {
    let attributes = Attributes::of(model, Detail::Everything)?;
    let mut leaves = Vec::new();
    let mut cells = Vec::with_capacity(count);
    for block in attributes.blocks(LEAF_SIDE) {
        for leaf in block.region.shrunk(SPANS[2]).positions() {
            let origin = leaf.map(|leaves| leaves * LEAF_SIDE);
            // Byte x of word y has a bit for each z.
            let mut columns = [0; 8];
            for start in Bounds::of_sides(origin, [LEAF_SIDE; 3]).row_starts() {
                let states = &block.states[block.region.index_of(start)..][..8];
                let filled = u64::from_le_bytes(std::array::from_fn(|x| u8::from(states[x] != 0)));
                columns[start[1] as usize % 8] |= filled << (start[2] & 7);
            }
            let mask: [u8; 64] = std::array::from_fn(|at| columns[at % 8].to_le_bytes()[at / 8]);
            let first = cells.len();
            for (x, &word) in (0..).zip(mask.as_chunks().0) {
                let offsets = life::set_bits(u64::from_le_bytes(word)).map(i64::from);
                cells.extend(offsets.map(|at| block.cell(add(origin, [x, at / 8, at % 8]))));
            }
            if cells.len() > first {
                let cells = first..cells.len();
                leaves.push(Leaf {
                    origin,
                    mask,
                    cells,
                });
            }
        }
    }
    leaves.sort_unstable_by_key(|leaf| SPANS.map(|span| leaf.origin.map(|cells| cells >> span)));
    Ok((leaves, cells))
}

/// Groups leaves by the node that they are in at one level of the tree.
fn nodes_of(leaves: &[Leaf], level: usize) -> impl Iterator<Item = &[Leaf]> + Clone {
    let node = move |leaf: &Leaf| leaf.origin.map(|cells| cells >> SPANS[level]);
    leaves.chunk_by(move |a, b| node(a) == node(b))
}

/// The masks of the tree, which every grid shares.
fn topology_of(leaves: &[Leaf]) -> Vec<u8> {
    let tile_count = 0;
    let counts = [tile_count, nodes_of(leaves, 0).count() as u32];
    let mut bytes = counts.map(u32::to_le_bytes).concat();
    for node in nodes_of(leaves, 0) {
        bytes.extend(coordinates(
            node[0].origin.map(|cells| cells >> SPANS[0] << SPANS[0]),
        ));
        add_node(node, 0, &mut bytes);
    }
    bytes
}

fn add_node(leaves: &[Leaf], level: usize, bytes: &mut Vec<u8>) {
    let Some(&child_span) = SPANS.get(level + 1) else {
        return bytes.extend(leaves[0].mask);
    };
    let bits = SPANS[level] - child_span;
    // The mask of children is followed by the mask of active tiles, of which there are none.
    let first = bytes.len();
    bytes.resize(first + 2 * (1 << (3 * bits)) / 8, 0);
    bytes.push(ONLY_BACKGROUND);
    for child in nodes_of(leaves, level + 1) {
        let place = child[0]
            .origin
            .map(|cells| (cells >> child_span) as usize % (1 << bits));
        let index = place
            .into_iter()
            .fold(0, |index, part| index << bits | part);
        bytes[first + index / 8] |= 1 << (index % 8);
        add_node(child, level + 1, bytes);
    }
}

fn sized(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

fn coordinates(position: Position) -> Vec<u8> {
    position.map(|cells| (cells as i32).to_le_bytes()).concat()
}

/// A grid's compression, metadata and transform, up to the background value of its tree.
fn preamble_of(model: &Model, grid: Grid, count: u64) -> Vec<u8> {
    let (name, kind, ..) = grid.description();
    let class = if grid == Grid::Density {
        "fog volume"
    } else {
        "unknown"
    };
    let metadata: [(&str, &str, &[u8]); 6] = [
        ("class", "string", class.as_bytes()),
        ("file_bbox_max", "vec3i", &coordinates(model.bounds.max)),
        ("file_bbox_min", "vec3i", &coordinates(model.bounds.min)),
        ("file_voxel_count", "int64", &count.to_le_bytes()),
        (
            "is_saved_as_half_float",
            "bool",
            &[kind.ends_with("HalfFloat").into()],
        ),
        ("name", "string", name.as_bytes()),
    ];
    let mut bytes = [ACTIVE_MASK_COMPRESSION, metadata.len() as u32]
        .map(u32::to_le_bytes)
        .concat();
    for (key, kind, value) in metadata {
        bytes.extend([key.as_bytes(), kind.as_bytes(), value].map(sized).concat());
    }
    bytes.extend(sized(b"AffineMap"));
    for row in 0..4 {
        let [x, y, z] = model.z_up(std::array::from_fn(|axis| i32::from(axis == row)));
        let row = [x, y, z, (row == 3).into()];
        bytes.extend(row.map(|number| f64::from(number).to_le_bytes()).concat());
    }
    let buffer_count = 1_u32;
    bytes.extend(buffer_count.to_le_bytes());
    bytes
}

fn write_values(
    grid: Grid,
    leaves: &[Leaf],
    cells: &[CellData],
    out: &mut Buffer,
) -> io::Result<()> {
    let half = |number: f32| f16::from_f32(number).to_le_bytes();
    let whole: [_; 256] = std::array::from_fn(|byte| half(byte as f32));
    let light = LINEAR.map(half);
    match grid {
        Grid::Density => write_leaves(leaves, cells, out, |_| whole[1]),
        Grid::State => write_leaves(leaves, cells, out, |cell| whole[usize::from(cell.state)]),
        Grid::Age => write_leaves(leaves, cells, out, |cell| whole[usize::from(cell.age)]),
        Grid::Neighbours => write_leaves(leaves, cells, out, |cell| {
            (cell.neighbours as f32).to_le_bytes()
        }),
        Grid::Colour => write_leaves(leaves, cells, out, |cell| -> [u8; 6] {
            bytemuck::cast(cell.colour.map(|channel| light[usize::from(channel)]))
        }),
    }
}

fn write_leaves<const BYTES: usize>(
    leaves: &[Leaf],
    cells: &[CellData],
    out: &mut Buffer,
    value: impl Fn(&CellData) -> [u8; BYTES],
) -> io::Result<()> {
    let mut values = Vec::new();
    for leaf in leaves {
        values.clear();
        values.extend(cells[leaf.cells.clone()].iter().map(&value));
        for part in [&leaf.mask[..], &[ONLY_BACKGROUND], values.as_flattened()] {
            out.write_all(part)?;
        }
    }
    Ok(())
}
