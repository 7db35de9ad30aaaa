//! Chooses how to draw a world, and makes the picture.

use std::borrow::Cow;

use life::{
    BitPlanes, BlockGrid, Bounds, Cells, Crop, Dimensions, Limits, Rule, Tones, Tree, Universe,
    UniverseError, Work,
};
use scene::{CellColours, Cut, Shape};

use super::cubes::{self, MAX_CUBES_WITHOUT_RAYS};
use super::level_of_detail::LevelOfDetail;
use super::raster::Raster;
use super::source::{HistoryNeeds, PictureSource, RecentHistory, ShownCells};
use super::volume::{PageCache, SmoothVolume, Volume};
use super::{
    Content, Coverage, DrawMethod, Framing, Outline, Picture, REACH, Tone, Tower, VisibleRegion,
};
use crate::editor::Settled;

// The limits count every cell of a world's chunks, empty or not.
const MAX_CELLS_WITH_MOTION: u64 = 1 << 23;
const MAX_CELLS_WITH_FULL_AGES: u64 = 1 << 24;
const MAX_CELLS_WITH_TONES: u64 = 1 << 27;

/// A tree with more cells is not expanded to bit planes to be drawn.
const MAX_CELLS_EXPANDED_2D: u64 = 1 << 25;
const MAX_CELLS_EXPANDED_3D: u64 = 1 << 26;

/// The widest 3D world that is always drawn cell by cell. In a whole view of a wider world, cells
/// would be far smaller than pixels.
const MAX_SIDE_OF_SINGLE_CELLS: i64 = 2048;
const MAX_ZOOM_OUT_OF_SINGLE_CELLS: u32 = 3;

/// The bits of age in a large world. Fewer bits mean fewer generations to replay.
const FEW_AGE_BITS: usize = 3;

/// The most work spent on replaying the past for a picture in the live window.
const MAX_LIVE_REPLAY: Work = Work::milliseconds(150);

/// Makes pictures of one record. Call [`Self::note_new_record`] whenever the record changes.
pub struct PictureMaker {
    tower: Tower,
    history: Option<RecentHistory>,
    pages: PageCache,
    limits: Limits,
    max_replay: Work,
}

impl PictureMaker {
    pub fn new(limits: Limits) -> Self {
        Self {
            tower: Tower::default(),
            history: None,
            pages: PageCache::default(),
            limits,
            max_replay: MAX_LIVE_REPLAY,
        }
    }

    /// Returns a maker that replays as much of the past as ages and motion need, however long that takes.
    pub fn with_full_replay(limits: Limits) -> Self {
        Self {
            max_replay: Work::UNLIMITED,
            ..Self::new(limits)
        }
    }

    pub fn note_new_record(&mut self) {
        self.tower = Tower::default();
        self.history = None;
    }

    /// Makes a picture. If the world is on the GPU, the picture may show later generations once the
    /// world has stepped on.
    pub fn make(&mut self, now: Settled, framing: &Framing) -> Result<Picture, UniverseError> {
        if let Some(picture) = picture_on_gpu(now.universe, framing) {
            self.note_new_record();
            self.pages = PageCache::default();
            return Ok(picture);
        }
        self.make_immutable(now, framing)
    }

    /// Makes a picture that never changes, whatever becomes of the world.
    pub fn make_immutable(
        &mut self,
        now: Settled,
        framing: &Framing,
    ) -> Result<Picture, UniverseError> {
        let picture = self.make_from_memory(now, framing)?;
        if !picture.is_volume() {
            self.pages = PageCache::default();
        }
        Ok(picture)
    }

    fn make_from_memory(
        &mut self,
        now: Settled,
        framing: &Framing,
    ) -> Result<Picture, UniverseError> {
        let rule = now.universe.rule();
        if rule.dimensions() == Dimensions::Two && framing.tower {
            return self.make_tower(now, framing);
        }
        self.tower = Tower::default();
        let cells = now.universe.cells();
        let bounds = cells.bounds();
        let side = bounds.map_or(0, Bounds::longest_side);
        let is_wide = rule.dimensions() == Dimensions::Three && side > MAX_SIDE_OF_SINGLE_CELLS;
        let is_near =
            |visible_region: VisibleRegion| visible_region.zoom_out <= MAX_ZOOM_OUT_OF_SINGLE_CELLS;
        let shows_single_cells =
            !is_wide || (side <= REACH && framing.visible_region.is_some_and(is_near));
        let whole = shows_single_cells.then(|| whole_planes(cells)).flatten();
        let mut picture = match whole {
            Some(whole) => self.make_whole(now, &whole, framing)?,
            None => {
                self.history = None;
                vast_picture(now.universe, framing)?
            }
        };
        picture.cells = bounds;
        picture.rule = Some(*rule);
        picture.walls = cells.topology().sides();
        if is_wide && picture.coverage == Coverage::Small {
            picture.coverage = Coverage::Vast;
        }
        Ok(picture)
    }

    fn make_whole(
        &mut self,
        now: Settled,
        whole: &BitPlanes,
        framing: &Framing,
    ) -> Result<Picture, UniverseError> {
        let rule = now.universe.rule();
        let tone = framing.tone.filter(|_| has_room_for_tones(whole));
        let needs = needs_of(whole, tone, framing);
        let known = self.history.take();
        if needs.age_bits > 0 || needs.keeps_previous {
            self.history = Some(RecentHistory::up_to(now, known, needs, self.max_replay)?);
        }

        // Cropping makes the cells along a cut visible ones, so the cut is drawn solid.
        let crop = Cut::crop(framing.cut, framing.states, rule);
        let no_ages = Tones::default();
        let history = self.history.as_ref();
        let present = prepare(
            whole,
            history.map_or(&no_ages, RecentHistory::ages),
            crop,
            tone,
            rule,
        )?;
        let previous = history.and_then(|history| history.previous.as_ref());
        let previous =
            previous.map(|moment| prepare(&moment.planes, &moment.ages, crop, tone, rule));
        let previous = previous.transpose()?;
        let source = PictureSource {
            now: present.shown(),
            before: previous.as_ref().map(Prepared::shown),
        };
        let mut picture = match rule.dimensions() {
            Dimensions::Two => picture_2d(source, framing, rule.states_fade()),
            Dimensions::Three => picture_3d(source, framing, &mut self.pages),
        };
        picture.last_tone = match tone {
            Some(Tone::Age) => needs.oldest_age(),
            Some(Tone::Neighbours) => CellColours::most_neighbours(rule),
            None => 0,
        };
        Ok(picture)
    }

    fn make_tower(&mut self, now: Settled, framing: &Framing) -> Result<Picture, UniverseError> {
        self.history = None;
        let floors = self.tower.build(now, framing.states, self.limits)?;
        let tower = picture_3d(
            PictureSource::plain(&floors, &Tones::default()),
            framing,
            &mut self.pages,
        );
        Ok(Picture {
            is_tower: true,
            is_partial: tower.is_partial || self.tower.is_partial,
            is_cropped: self.tower.is_cropped(),
            ..tower
        })
    }
}

/// Pictures a world straight from the GPU. Returns `None` for a world that needs tones or smoothing, and for a small one, which is
/// cheap to read back and then gets cubes and motion.
fn picture_on_gpu(universe: &Universe, framing: &Framing) -> Option<Picture> {
    let generation = universe.on_gpu()?;
    let layout = generation.layout();
    let world = layout.topology.bounds();
    let capacity = layout.capacity_of(layout.count_covering(world));
    let has_tones = framing.tone.is_some() && capacity <= MAX_CELLS_WITH_TONES;
    let is_smooth = framing.shape == Shape::Smooth && capacity <= SmoothVolume::MAX_CELLS;
    if capacity <= MAX_CELLS_WITH_MOTION
        || has_tones
        || is_smooth
        || world.longest_side() > MAX_SIDE_OF_SINGLE_CELLS
    {
        return None;
    }
    let picture = super::volume::gpu::picture_of(generation, universe.rule(), framing)?;
    Some(picture.in_shape(framing.shape, || None))
}

/// Tones make a volume up to three times as large, so a 3D world has them only up to an eighth of its limit.
fn has_room_for_tones(world: &BitPlanes) -> bool {
    let is_flat = world.layout.topology.dimensions() == Dimensions::Two;
    world.capacity() <= MAX_CELLS_WITH_TONES
        && (is_flat || world.capacity() <= world.limits.cells_in_3d() / 8)
}

fn needs_of(world: &BitPlanes, tone: Option<Tone>, framing: &Framing) -> HistoryNeeds {
    HistoryNeeds {
        age_bits: match tone {
            Some(Tone::Age) if world.capacity() <= MAX_CELLS_WITH_FULL_AGES => {
                HistoryNeeds::FULL_AGE_BITS
            }
            Some(Tone::Age) => FEW_AGE_BITS,
            _ => 0,
        },
        keeps_previous: framing.has_motion && world.capacity() <= MAX_CELLS_WITH_MOTION,
    }
}

/// Owns the planes and tones that a [`ShownCells`] borrows.
struct Prepared<'a> {
    planes: Cow<'a, BitPlanes>,
    tones: Cow<'a, Tones>,
}

impl Prepared<'_> {
    fn shown(&self) -> ShownCells<'_> {
        ShownCells {
            planes: &self.planes,
            tones: &self.tones,
        }
    }
}

fn prepare<'a>(
    whole: &'a BitPlanes,
    ages: &'a Tones,
    crop: Crop,
    tone: Option<Tone>,
    rule: &Rule,
) -> Result<Prepared<'a>, UniverseError> {
    Ok(Prepared {
        planes: Cells::Planes(whole).planes(crop)?,
        tones: match tone {
            Some(Tone::Neighbours) => Cow::Owned(Tones::of_neighbours(whole, rule)),
            Some(Tone::Age) | None => Cow::Borrowed(ages),
        },
    })
}

/// Returns the whole world as bit planes, or `None` for a tree or a thin world that is too large to
/// expand for every picture.
fn whole_planes(cells: Cells<'_>) -> Option<Cow<'_, BitPlanes>> {
    let most = match cells.topology().dimensions() {
        Dimensions::Two => MAX_CELLS_EXPANDED_2D,
        Dimensions::Three => MAX_CELLS_EXPANDED_3D,
    };
    let is_small = match cells {
        Cells::Planes(planes) => {
            !planes.layout.is_thin() || planes.capacity() <= planes.limits.cells_in_3d()
        }
        Cells::Tree(..) => cells.capacity() <= most,
    };
    is_small.then(|| cells.planes(Crop::none()).ok())?
}

/// Pictures the visible part of a vast world, at a cost that depends on the pixels. The picture has
/// no ages and no motion.
fn vast_picture(universe: &Universe, framing: &Framing) -> Result<Picture, UniverseError> {
    let limits = universe.limits();
    let tree = universe.cells().tree(limits)?;
    let dimensions = universe.rule().dimensions();
    let crop = Cut::crop(framing.cut, framing.states, universe.rule());
    if dimensions == Dimensions::Two {
        return vast_picture_2d(&tree, crop, limits, framing);
    }
    let coarse = LevelOfDetail::of(&tree, framing.visible_region, crop, limits)?;
    let focus = framing
        .visible_region
        .map_or([0; 3], |visible_region| visible_region.centre);
    let in_cubes = Framing {
        focus: focus.map(|place| place >> coarse.zoom_out),
        ..*framing
    };
    Ok(Picture {
        coverage: coarse.coverage,
        zoom_out: coarse.zoom_out,
        ..picture_3d(
            PictureSource::plain(&coarse.planes, &Tones::default()),
            &in_cubes,
            &mut PageCache::default(),
        )
    })
}

fn vast_picture_2d(
    tree: &Tree,
    crop: Crop,
    limits: Limits,
    framing: &Framing,
) -> Result<Picture, UniverseError> {
    let window = framing.window;
    let no_tones = Tones::default();
    if window.zoom_out == 0 {
        let region = window.cells();
        let planes = tree.expand(Crop { region, ..crop }, limits)?;
        return Ok(picture_2d(
            PictureSource::plain(&planes, &no_tones),
            framing,
            true,
        ));
    }
    let raster = Raster::of_tree(tree, window, crop.states);
    let no_cells = tree.empty_planes(limits);
    let source = PictureSource::plain(&no_cells, &no_tones);
    Ok(picture_of(source, Content::Flat(raster), None))
}

fn picture_2d(source: PictureSource, framing: &Framing, states_fade: bool) -> Picture {
    let raster = Raster::of(source, framing.window, states_fade);
    picture_of(source, Content::Flat(raster), None)
}

fn picture_3d(source: PictureSource, framing: &Framing, pages: &mut PageCache) -> Picture {
    let planes = source.now.planes;
    let bounds = planes.bounds_near(framing.focus, REACH);
    let origin = bounds.map_or(framing.focus, Bounds::centre);
    let as_cubes = |cubes| Content::Cubes { origin, cubes };
    let few_cubes = || cubes::list_if_few(source, origin).map(as_cubes);
    let mut volume =
        || Volume::of(source, origin, pages).map_or(as_cubes(Vec::new()), Content::Volume);
    let content = match framing.method {
        DrawMethod::Cheapest => few_cubes().unwrap_or_else(volume),
        DrawMethod::Rays => match volume() {
            // Showing every cell matters more than their shadows.
            Content::Volume(part) if !part.is_whole => few_cubes().unwrap_or(Content::Volume(part)),
            content => content,
        },
        DrawMethod::Cubes => as_cubes(cubes::list(source, origin, MAX_CUBES_WITHOUT_RAYS)),
    };
    let grid = bounds.map(|bounds| BlockGrid::new(bounds, &planes.layout));
    let outline = grid.map(|grid| match &content {
        Content::Volume(volume) if volume.is_whole && grid.has_whole_bytes() => {
            Outline::of_pages(pages, &planes.layout, grid)
        }
        _ => Outline::of(planes, grid),
    });
    Picture {
        outline,
        ..picture_of(source, content, bounds)
    }
    .in_shape(framing.shape, || SmoothVolume::of(source))
}

fn picture_of(source: PictureSource, content: Content, bounds: Option<Bounds>) -> Picture {
    let is_partial = match &content {
        Content::Cubes { cubes, .. } => cubes.len() > MAX_CUBES_WITHOUT_RAYS,
        Content::Volume(volume) => !volume.is_whole,
        Content::Flat(_) => false,
    };
    Picture {
        cells: bounds,
        has_motion: source.before.is_some(),
        is_partial,
        ..Picture::plain(content, &source.now.planes.layout)
    }
}
