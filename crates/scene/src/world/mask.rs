//! Fits a world to the shape that it is confined to.

use std::sync::Arc;

use life::{
    Bounds, Contact, Dimensions, Edges, Limits, Pattern, Pieces, SoupExtent, SoupRecipe, Topology,
    subtract,
};

use crate::{Draft, Options, SceneError, Story};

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

    /// Spreads a soup over the whole world if it would mostly miss the mask, or miss some of its pieces, as it would
    /// the letters of a word.
    pub(super) fn spread_soup(&mut self, soup: &mut SoupRecipe, mask: &Pattern, world: Topology) {
        let Some(sown) = soup.bounds(world).filter(|&sown| sown != world.bounds()) else {
            return;
        };
        let mut pieces = Pieces::of(mask, Contact::Corner);
        let mut is_reached = vec![false; pieces.run_count()];
        let mut overlap = 0;
        for (piece, run) in pieces
            .runs()
            .filter(|(_, run)| run.bounds().intersects(sown))
        {
            is_reached[piece] = true;
            overlap += run.bounds().intersection(sown).volume() as u64;
        }
        let reached = pieces.runs().filter(|&(piece, _)| is_reached[piece]);
        let reached: u64 = reached.map(|(_, run)| run.cell_count()).sum();
        let all = mask.population().total();
        let sown_cells = sown.sides().into_iter().fold(1, i64::saturating_mul) as u64;
        if 4 * overlap < all.min(sown_cells) || 10 * reached < 9 * all {
            soup.extent = SoupExtent::Full;
            let notice =
                "A soup at the centre would miss much of the shape, so the soup fills all of it.";
            self.notices.push(notice.to_owned());
        }
    }
}
