//! Reads MagicaVoxel's `.vox`. Every voxel becomes a live cell.
//!
//! The `dot_vox` crate is not used: it overflows the stack on nested chunks, and has one message for every fault.

use life::{ALIVE, Dimensions, Orientation, PatternBuilder, Position, add};
use rustc_hash::{FxHashMap, FxHashSet};
use scene::{Draft, Options, Placement};

use crate::FormatError;

/// The scene graph is limited, since a node can be placed many times and so a small file can describe a vast scene.
const MAX_DEPTH: usize = 64;
const MAX_PLACEMENTS: u64 = 1_000_000;
pub(crate) const MAX_VOXELS: u64 = 100_000_000;

fn damaged(problem: &str) -> FormatError {
    FormatError::new(format!("this MagicaVoxel file {problem}"))
}

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], FormatError> {
        self.0
            .split_off(..length)
            .ok_or_else(|| damaged("is cut off, or gives a length that it does not have"))
    }

    fn number(&mut self) -> Result<u32, FormatError> {
        Ok(u32::from_le_bytes(self.take(4)?.as_chunks().0[0]))
    }

    fn text(&mut self) -> Result<&'a str, FormatError> {
        let length = self.number()?;
        Ok(str::from_utf8(self.take(length as usize)?).unwrap_or_default())
    }

    fn dictionary(&mut self) -> Result<FxHashMap<&'a str, &'a str>, FormatError> {
        (0..self.number()?)
            .map(|_| Ok((self.text()?, self.text()?)))
            .collect()
    }

    fn is_hidden(&mut self) -> Result<bool, FormatError> {
        Ok(self.dictionary()?.get("_hidden") == Some(&"1"))
    }
}

/// An orientation, then a shift in half voxels.
#[derive(Clone, Copy)]
struct Transform {
    orientation: Orientation,
    shift: Position,
}

impl Transform {
    const NONE: Self = Self {
        orientation: Orientation::IDENTITY,
        shift: [0; 3],
    };

    fn parse(frame: &FxHashMap<&str, &str>) -> Option<Self> {
        let bits: usize = frame
            .get("_r")
            .map_or(Some(4), |text| text.trim().parse::<u8>().ok())?
            .into();
        let columns = [
            bits & 3,
            bits >> 2 & 3,
            3usize.checked_sub((bits & 3) + (bits >> 2 & 3))?,
        ];
        let shift: Option<Vec<i32>> = frame
            .get("_t")
            .unwrap_or(&"0 0 0")
            .split_whitespace()
            .map(|number| number.parse().ok())
            .collect();
        let entry = |row: usize, column| {
            let sign = 1 - 2 * (bits >> (4 + row) & 1) as i64;
            if column == columns[row] { sign } else { 0 }
        };
        let rows = [0, 1, 2].map(|row| [0, 1, 2].map(|column| entry(row, column)));
        (0..3)
            .all(|column| columns.contains(&column))
            .then_some(Self {
                orientation: Orientation::from_rows(rows),
                shift: <[i32; 3]>::try_from(shift?)
                    .ok()?
                    .map(|voxels| 2 * i64::from(voxels)),
            })
    }

    fn apply(&self, point: Position) -> Position {
        add(self.orientation.apply(point), self.shift)
    }

    fn after(&self, inner: &Self) -> Self {
        Self {
            orientation: inner.orientation.then(self.orientation),
            shift: self.apply(inner.shift),
        }
    }
}

enum Node {
    Transform {
        child: u32,
        layer: u32,
        is_hidden: bool,
        transform: Transform,
    },
    Group(Vec<u32>),
    Shape(u32),
}

#[derive(Default)]
struct Scene<'a> {
    /// Each model's size and voxels.
    models: Vec<([u32; 3], &'a [[u8; 4]])>,
    nodes: FxHashMap<u32, Node>,
    hidden_layers: FxHashSet<u32>,
}

pub fn read(bytes: &[u8], _: &Options) -> Result<Draft, FormatError> {
    let scene = parse(Bytes(bytes))?;
    let mut placements = Vec::new();
    if scene.nodes.is_empty() {
        // Several models with no scene are the frames of an animation.
        placements.push((0, Transform::NONE));
    } else {
        scene.position(0, Transform::NONE, 0, &mut 0, &mut placements)?;
    }
    let model = |index: u32| {
        scene
            .models
            .get(index as usize)
            .ok_or_else(|| damaged("lacks a model that it needs"))
    };
    if placements
        .iter()
        .map(|&(index, _)| Ok(model(index)?.1.len() as u64))
        .sum::<Result<u64, FormatError>>()?
        > MAX_VOXELS
    {
        return Err(damaged(&format!(
            "places more than the limit of {MAX_VOXELS} voxels"
        )));
    }
    let mut builder = PatternBuilder::default();
    for (index, transform) in placements {
        let (size, voxels) = model(index)?;
        let cell = |voxel: &[u8; 4]| {
            // A model rotates about its middle, so the transform is applied to the centres of voxels.
            let centre = std::array::from_fn(|axis| {
                2 * (i64::from(voxel[axis]) - i64::from(size[axis] / 2)) + 1
            });
            let [x, y, z] = transform.apply(centre).map(|halves| halves.div_euclid(2));
            [-y, z, x]
        };
        // Sorted cells are stored more compactly, since neighbours then share storage.
        let mut cells: Vec<Position> = voxels.iter().map(cell).collect();
        cells.sort_unstable();
        cells
            .into_iter()
            .try_for_each(|[z, y, x]| builder.push_run([x, y, z], 1, ALIVE))?;
    }
    let is_animation = scene.nodes.is_empty() && scene.models.len() > 1;
    let mut notices = Vec::new();
    if is_animation {
        notices.push("The file is an animation, and this is its first frame.".to_owned());
    }
    Ok(Draft {
        notices,
        ..Draft::of_pattern(
            builder.finish(),
            Some(Dimensions::Three),
            Placement::Free(None),
        )
    })
}

fn parse(mut file: Bytes) -> Result<Scene, FormatError> {
    if &file.take(12)?[8..] != b"MAIN" {
        return Err(damaged("is damaged: its main section is missing"));
    }
    let content = file.number()?;
    let children = file.number()?;
    file.take(content as usize)?;
    let mut main = Bytes(file.take(children as usize)?);
    let mut scene = Scene::default();
    let mut size = None;
    while !main.0.is_empty() {
        let id = main.take(4)?;
        let content = main.number()?;
        let children = main.number()?;
        let mut chunk = Bytes(main.take(content as usize)?);
        main.take(children as usize)?;
        match id {
            b"SIZE" => size = Some([chunk.number()?, chunk.number()?, chunk.number()?]),
            b"XYZI" => {
                let length = (chunk.number()? as usize).saturating_mul(4);
                scene.models.push((
                    size.take()
                        .ok_or_else(|| damaged("has voxels with no size"))?,
                    chunk.take(length)?.as_chunks().0,
                ));
            }
            b"nTRN" | b"nGRP" | b"nSHP" => {
                let node = chunk.number()?;
                let is_hidden = chunk.is_hidden()?;
                let first = chunk.number()?;
                let parsed = match id {
                    b"nGRP" => Node::Group(
                        (0..first)
                            .map(|_| chunk.number())
                            .collect::<Result<_, _>>()?,
                    ),
                    b"nSHP" => Node::Shape(chunk.number()?),
                    _ => {
                        let _reserved = chunk.number()?;
                        let layer = chunk.number()?;
                        let _frames = chunk.number()?;
                        let transform =
                            Transform::parse(&chunk.dictionary()?).ok_or_else(|| {
                                damaged("has a rotation or a position that is not valid")
                            })?;
                        Node::Transform {
                            child: first,
                            layer,
                            is_hidden,
                            transform,
                        }
                    }
                };
                scene.nodes.insert(node, parsed);
            }
            b"LAYR" => {
                let layer = chunk.number()?;
                if chunk.is_hidden()? {
                    scene.hidden_layers.insert(layer);
                }
            }
            _ => {}
        }
    }
    Ok(scene)
}

impl Scene<'_> {
    fn position(
        &self,
        node: u32,
        outer: Transform,
        depth: usize,
        visits: &mut u64,
        placements: &mut Vec<(u32, Transform)>,
    ) -> Result<(), FormatError> {
        *visits += 1;
        if depth > MAX_DEPTH || *visits > MAX_PLACEMENTS {
            return Err(damaged(&format!(
                "has a scene that holds itself, or is past the limits of {MAX_DEPTH} levels and {MAX_PLACEMENTS} nodes"
            )));
        }
        match self
            .nodes
            .get(&node)
            .ok_or_else(|| damaged("is damaged: a part of its scene is missing"))?
        {
            Node::Transform {
                is_hidden, layer, ..
            } if *is_hidden || self.hidden_layers.contains(layer) => {}
            Node::Transform {
                child, transform, ..
            } => self.position(
                *child,
                outer.after(transform),
                depth + 1,
                visits,
                placements,
            )?,
            Node::Group(children) => children.iter().try_for_each(|&child| {
                self.position(child, outer, depth + 1, visits, placements)
            })?,
            Node::Shape(model) => placements.push((*model, outer)),
        }
        Ok(())
    }
}
