//! Expands a tree into bit planes.

use super::{Tree, TreeShape};
use crate::cells::{BitPlanes, Crop, NOWHERE, Row, SIDE};
use crate::{Limits, Pattern, Position, StateSet, Topology, UniverseError, abbreviated, add};

/// The memory allowed for turning a tree into a pattern. It is small when fuzzing, where every input must be quick.
const PATTERN_LIMITS: Limits = Limits::megabytes(if cfg!(feature = "fuzzing") { 1 } else { 1000 });

impl Tree {
    /// Checks that the whole tree would fit within `limits` as bit planes.
    pub fn check_expansion(&self, limits: Limits) -> Result<(), UniverseError> {
        let layout = self.empty_planes(limits).layout;
        limits
            .check_growth(layout.footprint(self.chunk_count()))
            .map_err(|error| {
                too_many_cells(
                    &format!("the world's {}", abbreviated(self.population().total())),
                    error,
                )
            })
    }

    /// The cells that `crop` keeps, as bit planes. Expansion stops at the limits, so even a vast tree fails quickly.
    pub fn expand(&self, crop: Crop, limits: Limits) -> Result<BitPlanes, UniverseError> {
        if self
            .bounds()
            .is_some_and(|cells| crop.region.contains_box(cells))
        {
            self.check_expansion(limits)?;
        }
        let shape = self.shape;
        let mut planes = self.empty_planes(limits);
        let mut add_leaf = |corner, id| {
            let mut words = [0; TreeShape::MAX_LEAF_WORDS];
            let leaf = &mut words[..shape.leaf_words()];
            leaf.copy_from_slice(self.leaf(id));
            crop_leaf(shape, corner, crop, leaf);
            paste(&mut planes, shape, corner, leaf)
        };
        self.visit_nodes(0, crop.region, &mut add_leaf)
            .map_err(|error| too_many_cells("the chosen", error))?;
        Ok(planes)
    }

    /// The tree's cells as a pattern, for a bounded world or a stamp.
    pub fn pattern(&self) -> Result<Pattern, UniverseError> {
        Ok(self.expand(Crop::none(), PATTERN_LIMITS)?.pattern()?)
    }

    pub fn empty_planes(&self, limits: Limits) -> BitPlanes {
        let topology = Topology::infinite(self.shape.dimensions);
        BitPlanes::new(topology, self.shape.states, limits)
    }
}

fn too_many_cells(which: &str, error: UniverseError) -> UniverseError {
    match error {
        UniverseError::Outgrown { limit } => UniverseError::TooManyToList {
            which: which.to_owned(),
            limit,
        },
        other => other,
    }
}

pub(super) fn crop_leaf(shape: TreeShape, corner: Position, crop: Crop, leaf: &mut [u64]) {
    let is_inside = crop
        .region
        .contains_box(shape.box_of(corner, shape.level(0)));
    if is_inside && crop.states == StateSet::ALL {
        return;
    }
    let inside = shape.mask_of(corner, crop.region);
    for word in 0..shape.plane_words() {
        let kept = crop
            .states
            .cells_among(&shape.planes_at(leaf, word), shape.states);
        for plane in leaf[word..].iter_mut().step_by(shape.plane_words()) {
            *plane &= kept & inside[word];
        }
    }
}

/// Writes a leaf into an empty part of an infinite world's planes, where a leaf's rows never span two chunks.
pub(super) fn paste(
    planes: &mut BitPlanes,
    shape: TreeShape,
    corner: Position,
    leaf: &[u64],
) -> Result<(), UniverseError> {
    let side = shape.leaf_side();
    let fade_planes = planes.layout.fade_planes;
    for word in 0..shape.plane_words() {
        let filled = shape.alive_and_fading(leaf, word);
        if filled == [0; 2] {
            continue;
        }
        let cells = Row::from_state_planes(shape.planes_at(leaf, word), shape.states);
        let (mut place, x) = planes.layout.locate(add(corner, shape.place_of(64 * word)));
        let mut chunk = NOWHERE;
        for first in (0..64).step_by(side) {
            let row = |bits: u64| (bits >> first & ((1 << side) - 1)) << x;
            if place.y == SIDE {
                place.key.0[1] += 1;
                place.y = 0;
                chunk = NOWHERE;
            }
            if row(filled[0] | filled[1]) != 0 {
                if chunk == NOWHERE {
                    chunk = planes.find_or_add(place.key)?;
                }
                planes.alive[chunk as usize][place.z].0[place.y] |= row(cells.alive);
                let fade = &mut planes.fade[chunk as usize][place.z * fade_planes..];
                for (sheet, &bits) in fade.iter_mut().zip(&cells.fade[..fade_planes]) {
                    sheet.0[place.y] |= row(bits);
                }
            }
            place.y += 1;
        }
    }
    Ok(())
}
