//! Writes MagicaVoxel's `.vox`. A cell's state is its index in the palette, if its colour depends on nothing else.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::io::Write;

use life::{Axis, Bounds, Position, add, subtract};

use super::palette::Palette;
use super::reader::MAX_VOXELS;
use crate::models::attributes::{Attributes, Detail};
use crate::models::model::Model;
use crate::{Export, FormatError};

/// MagicaVoxel's limits on the side of one model and of the whole scene, in voxels.
const MODEL_SIDE: i64 = 256;
const WORLD_SIDE: i64 = 2000;

const NONE: i32 = -1;

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let model = Model::new(export, "MagicaVoxel", WORLD_SIDE)?;
    let population = model.cells.population();
    model.check_size("MagicaVoxel", 8 * population.total())?;
    let attributes = Attributes::of(&model, Detail::Colour)?;
    let palette = Palette::of(&model, &attributes);
    let far = model.z_up(subtract(model.bounds.sides(), [1; 3]));
    let sides = far.map(|cells| cells.abs() + 1);
    let mut models = BTreeMap::<Position, Vec<u8>>::new();
    let Ok(()) = model.cells.visit_in_order(|cell| {
        let position = subtract(
            model.z_up(subtract(cell.position, model.bounds.min)),
            far.map(|cells| cells.min(0)),
        );
        let [x, y, z] = position.map(|position| (position % MODEL_SIDE) as u8);
        models
            .entry(position.map(|position| position / MODEL_SIDE * MODEL_SIDE))
            .or_default()
            .extend([x, y, z, palette.index_of(cell)]);
        Ok::<(), Infallible>(())
    });

    let mut body = Vec::new();
    let mut nodes = Vec::new();
    let transforms: Vec<i32> = (0..models.len() as i32)
        .map(|index| 2 + 2 * index)
        .collect();
    transform(&mut nodes, 0, NONE, [0; 3]);
    chunk(
        &mut nodes,
        b"nGRP",
        &[
            &numbers(&[1, 0, transforms.len() as i32]),
            &numbers(&transforms),
        ],
    );
    // The pattern is centred and stands on the ground. MagicaVoxel's world is centred too, so a tall pattern is lowered
    // to fit.
    let [left, front, _] = Bounds::centred(sides).min;
    let bottom = (WORLD_SIDE / 2 - sides[Axis::Z]).min(0);
    for ((index, id), (corner, voxels)) in (0..).zip(transforms).zip(&models) {
        let size: Position = std::array::from_fn(|axis| MODEL_SIDE.min(sides[axis] - corner[axis]));
        chunk(
            &mut body,
            b"SIZE",
            &[&numbers(&size.map(|side| side as i32))],
        );
        chunk(
            &mut body,
            b"XYZI",
            &[&numbers(&[voxels.len() as i32 / 4]), voxels],
        );
        transform(
            &mut nodes,
            id,
            0,
            add(
                add(*corner, size.map(|side| side / 2)),
                [left, front, bottom],
            ),
        );
        chunk(&mut nodes, b"nSHP", &[&numbers(&[id + 1, 0, 1, index, 0])]);
    }
    chunk(&mut nodes, b"RGBA", &[&palette.bytes()]);

    let head = [
        &b"VOX "[..],
        &numbers(&[150]),
        b"MAIN",
        &numbers(&[0, (body.len() + nodes.len()) as i32]),
    ]
    .concat();
    [head, body, nodes]
        .iter()
        .try_for_each(|part| out.write_all(part))?;
    let notice = if population.total() > MAX_VOXELS {
        format!("Lifecube cannot open it again: it reads at most {MAX_VOXELS} voxels.")
    } else {
        "A model has no rule. Opened in Lifecube, it is a 3D world in which every voxel is alive."
            .to_owned()
    };
    let as_cubes = (!model.shape().is_cubes()).then(|| "MagicaVoxel has only cubes.".to_owned());
    Ok([notice].into_iter().chain(as_cubes).collect())
}

fn numbers(values: &[i32]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

fn chunk(out: &mut Vec<u8>, id: &[u8; 4], parts: &[&[u8]]) {
    out.extend(id);
    out.extend(numbers(&[
        parts.iter().map(|part| part.len() as i32).sum(),
        0,
    ]));
    for &part in parts {
        out.extend(part);
    }
}

/// Writes the transform node `id`, which places node `id + 1`.
fn transform(out: &mut Vec<u8>, id: i32, layer: i32, [x, y, z]: Position) {
    let text = format!("{x} {y} {z}");
    let one_frame = 1;
    let one_attribute = 1;
    let head = numbers(&[id, 0, id + 1, NONE, layer, one_frame, one_attribute, 2]);
    chunk(
        out,
        b"nTRN",
        &[
            &head,
            b"_t",
            &numbers(&[text.len() as i32]),
            text.as_bytes(),
        ],
    );
}
