//! Fits a world to the shape that it is confined to.

use std::collections::BTreeMap;
use std::sync::Arc;

use life::{
    ALIVE, Bounds, Contact, Dimensions, Edges, Limits, Pattern, PatternBuilder, PatternError,
    Pieces, Position, SoupExtent, SoupRecipe, Topology, add, subtract,
};

use crate::{Draft, Options, SceneError, Start, Story};

/// The cells that a world may fill. Every other cell stays empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    pub cells: Arc<Pattern>,
    pub dimensions: Dimensions,
}

impl Options {
    /// The options with which to open a mask, so that it lies where it would as a pattern in this world.
    pub fn for_mask(&self) -> Self {
        Self {
            dimensions: self.dimensions,
            size: self.size,
            edges: Some(Edges::Dead),
            voxels: self.voxels,
            search_path: self.search_path.clone(),
            ..Self::default()
        }
    }
}

impl Mask {
    /// Takes the cells, in any state, that a story opens with.
    pub fn of(story: &Story) -> Result<Self, SceneError> {
        let cells = match story.listed_cells() {
            Some(pattern) if story.inside().is_none() => pattern.clone(),
            _ => story.present(Limits::default())?.pattern()?,
        };
        Ok(Self {
            cells: Arc::new(cells),
            dimensions: story.rule().dimensions(),
        })
    }

    /// The mask's cells in a world of these dimensions. A flat mask is one upright layer of a 3D world.
    pub(super) fn cells_in(&self, world: Dimensions) -> Result<Arc<Pattern>, SceneError> {
        match (self.dimensions, world) {
            _ if self.cells.is_empty() => Err(SceneError::EmptyMask),
            (Dimensions::Three, Dimensions::Two) => Err(SceneError::SolidMaskIn2d),
            (Dimensions::Two, Dimensions::Three) => Ok(Arc::new(self.cells.flipped_in_y()?)),
            _ => Ok(self.cells.clone()),
        }
    }
}

impl Draft {
    /// Grows a world to hold a mask or, if the world's size is fixed, centres a mask that lies outside it.
    pub(super) fn fit_mask(
        &mut self,
        mask: &mut Arc<Pattern>,
        topology: Topology,
        is_fixed: bool,
    ) -> Result<Topology, SceneError> {
        let cells = mask.bounds().ok_or(SceneError::EmptyMask)?;
        let centred = Bounds::centred(cells.sides());
        if !is_fixed || topology.bounds().contains_box(cells) {
            return self.fit_cells(cells, topology, false, false);
        } else if !topology.bounds().contains_box(centred) {
            return Err(SceneError::MaskDoesNotFit {
                sides: cells.sides(),
                world: topology,
            });
        }
        *mask = Arc::new(mask.translated(subtract(centred.min, cells.min))?);
        let notice = "The shape lay outside the world, so it was moved to the centre.";
        self.notices.push(notice.to_owned());
        Ok(topology)
    }

    /// Returns the start for a soup within a mask. A soup that would mostly miss the mask, or miss some of its pieces as
    /// it would the letters of a word, fills the world instead. A solid seed is planted in each piece.
    pub(super) fn start_within(
        &mut self,
        soup: SoupRecipe,
        mask: &Pattern,
        world: Topology,
    ) -> Result<Start, PatternError> {
        let Some(sown) = soup.bounds(world).filter(|&sown| sown != world.bounds()) else {
            return Ok(Start::Soup(soup));
        };
        let mut pieces = Pieces::of(mask, Contact::Corner);
        if is_covered(&mut pieces, sown) {
            return Ok(Start::Soup(soup));
        } else if soup.is_random() {
            let notice =
                "A soup at the centre would miss much of the shape, so the soup fills all of it.";
            self.notices.push(notice.to_owned());
            return Ok(Start::Soup(SoupRecipe {
                extent: SoupExtent::Full,
                ..soup
            }));
        }
        let notice =
            "A seed at the centre would miss much of the shape, so each piece of it gets one.";
        self.notices.push(notice.to_owned());
        let mut seeds = PatternBuilder::default();
        for middle in middles_of(&mut pieces) {
            let seed =
                Bounds::of_sides(add(middle, sown.min), sown.sides()).intersection(world.bounds());
            for start in seed.row_starts() {
                seeds.push_run(start, seed.sides()[0] as u64, ALIVE)?;
            }
        }
        Ok(Start::Pattern(Arc::new(seeds.finish())))
    }
}

/// Whether a quarter of `sown`, or of the pieces, is within the other, and `sown` touches nearly all the pieces' cells.
fn is_covered(pieces: &mut Pieces, sown: Bounds) -> bool {
    let mut is_touched = vec![false; pieces.run_count()];
    let mut overlap = 0;
    for (piece, run) in pieces
        .runs()
        .filter(|(_, run)| run.bounds().intersects(sown))
    {
        is_touched[piece] = true;
        overlap += run.bounds().intersection(sown).volume() as u64;
    }
    let (mut all, mut touched) = (0, 0);
    for (piece, run) in pieces.runs() {
        all += run.cell_count();
        touched += run.cell_count() * u64::from(is_touched[piece]);
    }
    let sown_cells = sown.sides().into_iter().fold(1, i64::saturating_mul) as u64;
    4 * overlap >= all.min(sown_cells) && 10 * touched >= 9 * all
}

/// For each piece, the middle of the run that is nearest to the centre of its bounding box.
fn middles_of(pieces: &mut Pieces) -> Vec<Position> {
    let mut boxes = BTreeMap::<usize, (Bounds, Position)>::new();
    for (piece, run) in pieces.runs() {
        let (bounds, _) = boxes
            .entry(piece)
            .or_insert((run.bounds(), run.bounds().centre()));
        *bounds = bounds.union(run.bounds());
    }
    for (piece, run) in pieces.runs() {
        boxes.entry(piece).and_modify(|(bounds, middle)| {
            let distance = |place: &Position| {
                subtract(*place, bounds.centre())
                    .map(i64::abs)
                    .iter()
                    .sum::<i64>()
            };
            *middle = std::cmp::min_by_key(*middle, run.bounds().centre(), distance);
        });
    }
    boxes.into_values().map(|(_, middle)| middle).collect()
}
