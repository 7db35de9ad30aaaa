//! What the renderer draws, made from a world.

use bytemuck::{Pod, Zeroable};

use super::Timeline;
use super::tower::Tower;
use crate::life::{
    Bounds, Dimensions, Limits, Position, Raster, RasterWindow, Universe, UniverseError, Volume,
    subtract,
};
use crate::scene::Cut;

/// Past this many visible cells, marching rays through the world's bits is cheaper than cubes.
const MAX_CUBES: usize = 400_000;

/// Where rays cannot be marched, the listing of cubes stops at about this many.
pub const MAX_CUBES_WITHOUT_RAYS: usize = 1_500_000;

/// A 3D picture holds the cells within this distance of those nearest to its focus.
pub const REACH: i64 = 1 << 15;

/// How a 3D world is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Cheapest,
    /// Shadows need this, since it has every cell and not only the visible ones.
    Rays,
    Cubes,
}

/// What the camera needs a picture of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// Roughly where it looks.
    pub focus: Position,
    /// The part of a 2D world that it sees from above.
    pub window: RasterWindow,
    pub tower: bool,
    pub method: Method,
    pub cut: Option<Cut>,
    pub hides_fading: bool,
    /// The tools need the world itself beside its picture.
    pub needs_cells: bool,
}

impl Default for Framing {
    fn default() -> Self {
        Self {
            focus: [0; 3],
            window: RasterWindow { first_cell: [0; 2], texels: [1; 2], zoom_out: 0 },
            tower: false,
            method: Method::Cheapest,
            cut: None,
            hides_fading: false,
            needs_cells: false,
        }
    }
}

/// One instance of the cube mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cube {
    /// From the picture's origin, in the high 24 bits of each. The low 8 bits of x are the state.
    place_and_state: [i32; 3],
    neighbours: u32,
}

pub enum Content {
    Cubes { origin: Position, cubes: Vec<Cube> },
    Volume(Volume),
    Flat(Raster),
}

pub struct Picture {
    pub content: Content,
    /// The box around its cells.
    pub cells: Option<Bounds>,
    /// The walls to draw, with 0 for an axis that has none.
    pub walls: [u32; 3],
    pub states: u16,
    /// States are ages of a 2D world's generations, not stages of fading.
    pub is_tower: bool,
    /// There was no room for some of the cells that it should show.
    pub is_partial: bool,
}

/// Makes pictures of one record. It must be replaced when the record changes.
pub struct PictureMaker {
    tower: Tower,
    limits: Limits,
}

impl PictureMaker {
    pub fn new(limits: Limits) -> Self {
        Self { tower: Tower::default(), limits }
    }

    /// The timeline must be settled.
    pub fn make(
        &mut self,
        timeline: &Timeline,
        framing: &Framing,
    ) -> Result<Picture, UniverseError> {
        let whole = timeline.universe();
        // Cropping makes the cells along a cut visible ones, so the cut is drawn solid.
        let cropped = shown_cells(whole, framing.cut, framing.hides_fading)?;
        let universe = cropped.as_ref().unwrap_or(whole);
        Ok(match universe.rule().dimensions() {
            Dimensions::Three if cropped.is_some() => Picture {
                cells: whole.bounds_near(framing.focus, REACH),
                ..Picture::solid(universe, framing)
            },
            Dimensions::Three => Picture::solid(universe, framing),
            Dimensions::Two if framing.tower => {
                let solid = Picture::solid(&self.tower.build(timeline, self.limits)?, framing);
                let is_partial = solid.is_partial || self.tower.is_partial;
                Picture { is_tower: true, is_partial, ..solid }
            }
            Dimensions::Two => {
                self.tower = Tower::default();
                Picture::new(
                    universe,
                    Content::Flat(universe.raster(framing.window)),
                    universe.bounds(),
                )
            }
        })
    }
}

/// A copy of the world without the cells that are hidden, unless none are.
pub(super) fn shown_cells(
    whole: &Universe,
    cut: Option<Cut>,
    hides_fading: bool,
) -> Result<Option<Universe>, UniverseError> {
    let cut = cut.filter(|_| whole.rule().dimensions() == Dimensions::Three);
    if cut.is_none() && !hides_fading {
        return Ok(None);
    }
    whole.cropped(Cut::region(cut), !hides_fading).map(Some)
}

impl Picture {
    fn solid(universe: &Universe, framing: &Framing) -> Self {
        let cells = universe.bounds_near(framing.focus, REACH);
        let origin = cells.map_or(framing.focus, Bounds::centre);
        let listed = |max_cubes| cubes(universe, origin, max_cubes);
        let few_cubes = || Some(listed(MAX_CUBES)).filter(|cubes| cubes.len() <= MAX_CUBES);
        let as_cubes = |cubes| Content::Cubes { origin, cubes };
        let volume = || universe.volume(origin).map_or(as_cubes(Vec::new()), Content::Volume);
        let content = match framing.method {
            Method::Cheapest => few_cubes().map_or_else(volume, as_cubes),
            Method::Rays => match volume() {
                // Showing every cell matters more than their shadows.
                Content::Volume(part) if !part.is_whole => {
                    few_cubes().map_or(Content::Volume(part), as_cubes)
                }
                content => content,
            },
            Method::Cubes => as_cubes(listed(MAX_CUBES_WITHOUT_RAYS)),
        };
        let is_partial = match &content {
            Content::Cubes { cubes, .. } => cubes.len() > MAX_CUBES_WITHOUT_RAYS,
            Content::Volume(volume) => !volume.is_whole,
            Content::Flat(_) => false,
        };
        Self { is_partial, ..Self::new(universe, content, cells) }
    }

    fn new(universe: &Universe, content: Content, cells: Option<Bounds>) -> Self {
        Self {
            content,
            cells,
            walls: universe.topology().sides(),
            states: universe.rule().states(),
            is_tower: false,
            is_partial: false,
        }
    }

    pub fn is_flat(&self) -> bool {
        matches!(self.content, Content::Flat(_))
    }

    /// The walls where there are any, and the cells on the other axes.
    pub fn stage(&self) -> Bounds {
        let cells = self.cells.unwrap_or(Bounds::centred([1; 3]));
        let walls = Bounds::centred(self.walls.map(i64::from));
        let side = |axis: usize| if self.walls[axis] == 0 { cells } else { walls };
        Bounds {
            min: std::array::from_fn(|axis| side(axis).min[axis]),
            max: std::array::from_fn(|axis| side(axis).max[axis]),
        }
    }
}

/// The visible cells. The listing stops soon after it has passed `max_cubes`.
fn cubes(universe: &Universe, origin: Position, max_cubes: usize) -> Vec<Cube> {
    let mut cubes = Vec::new();
    universe.visible_cells(|first_cell, cells| {
        let from_origin = subtract(first_cell, origin);
        if from_origin.iter().all(|distance| distance.abs() <= 4 * REACH) {
            cubes.extend(cells.iter().map(|cell| {
                let [x, y, z] = std::array::from_fn(|axis| {
                    (from_origin[axis] as i32 + i32::from(cell.offset[axis])) << 8
                });
                Cube {
                    place_and_state: [x | i32::from(cell.state), y, z],
                    neighbours: cell.neighbours,
                }
            }));
        }
        cubes.len() <= max_cubes
    });
    cubes
}
