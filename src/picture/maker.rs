//! Chooses how to draw a world, and makes the picture.

use super::cubes::{self, MAX_CUBES, MAX_CUBES_WITHOUT_RAYS};
use super::raster::Raster;
use super::volume::Volume;
use super::{Content, Framing, Method, Picture, REACH, Tower};
use crate::editor::Settled;
use crate::life::{BitPlanes, Bounds, Cells, Crop, Dimensions, Limits, UniverseError};
use crate::scene::Cut;

/// Makes pictures of one record. It must be replaced when the record changes.
pub struct PictureMaker {
    tower: Tower,
    limits: Limits,
}

impl PictureMaker {
    pub fn new(limits: Limits) -> Self {
        Self {
            tower: Tower::default(),
            limits,
        }
    }

    pub fn make(&mut self, now: Settled, framing: &Framing) -> Result<Picture, UniverseError> {
        let dimensions = now.universe.rule().dimensions();
        if dimensions == Dimensions::Two && framing.tower {
            let tower = solid(&self.tower.build(now, self.limits)?, framing);
            let is_partial = tower.is_partial || self.tower.is_partial;
            return Ok(Picture {
                is_tower: true,
                is_partial,
                ..tower
            });
        }
        let whole = now.universe.cells();
        // Cropping makes the cells along a cut visible ones, so the cut is drawn solid.
        let crop = Cut::crop(framing.cut, framing.hides_fading, dimensions);
        let shown = whole.planes(crop)?;
        if dimensions == Dimensions::Two {
            self.tower = Tower::default();
            return Ok(flat(&shown, framing));
        }
        let mut picture = solid(&shown, framing);
        if crop != Crop::none() {
            picture.cells = whole.bounds_near(framing.focus, REACH);
        }
        Ok(picture)
    }
}

fn flat(planes: &BitPlanes, framing: &Framing) -> Picture {
    let world = Cells::Planes(planes);
    picture_of(
        world,
        Content::Flat(Raster::of(planes, framing.window)),
        world.bounds(),
    )
}

fn solid(planes: &BitPlanes, framing: &Framing) -> Picture {
    let world = Cells::Planes(planes);
    let bounds = world.bounds_near(framing.focus, REACH);
    let origin = bounds.map_or(framing.focus, Bounds::centre);
    let listed = |max_cubes| cubes::list(world, origin, max_cubes);
    let few_cubes = || Some(listed(MAX_CUBES)).filter(|cubes| cubes.len() <= MAX_CUBES);
    let as_cubes = |cubes| Content::Cubes { origin, cubes };
    let volume = || Volume::of(planes, origin).map_or(as_cubes(Vec::new()), Content::Volume);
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
    picture_of(world, content, bounds)
}

fn picture_of(world: Cells, content: Content, bounds: Option<Bounds>) -> Picture {
    let is_partial = match &content {
        Content::Cubes { cubes, .. } => cubes.len() > MAX_CUBES_WITHOUT_RAYS,
        Content::Volume(volume) => !volume.is_whole,
        Content::Flat(_) => false,
    };
    Picture {
        content,
        cells: bounds,
        walls: world.topology().sides(),
        states: world.states(),
        is_tower: false,
        is_partial,
    }
}
