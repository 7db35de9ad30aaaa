//! Generates many small soups of one size and symmetry, for a census.

use crate::soup::random_rows::RandomRows;
use crate::soup::rows::Draws;
use crate::{Bounds, Dimensions, InstructionSet, Position, SoupRecipe, subtract};

/// A soup with fewer cells is drawn one cell at a time, which is quicker than starting the vector generators.
const MIN_CELLS_FOR_VECTORS: i64 = 2000;

pub struct SoupGenerator {
    soup: SoupRecipe,
    bounds: Bounds,
    draws: Option<RandomRows>,
    /// For each cell of a symmetric soup in reading order, the row and the column that it copies.
    sources: Vec<[u16; 2]>,
}

impl SoupGenerator {
    /// A generator of soups that fill `bounds`, no side of which may exceed 64.
    pub fn new(
        soup: SoupRecipe,
        bounds: Bounds,
        dimensions: Dimensions,
        instructions: InstructionSet,
    ) -> Self {
        let [width, height, depth] = bounds.sides();
        let symmetry = soup.symmetry.about_centre(dimensions, width);
        let source = |cell: Position| {
            let [x, y, z] = subtract(symmetry.first_image(cell), bounds.min);
            [(z * height + y) as u16, x as u16]
        };
        let sources = if soup.symmetry.is_none() {
            Vec::new()
        } else {
            bounds.positions().map(source).collect()
        };
        Self {
            soup,
            bounds,
            draws: (width * height * depth >= MIN_CELLS_FOR_VECTORS)
                .then(|| RandomRows::new(width as usize, (height * depth) as usize, instructions)),
            sources,
        }
    }

    pub fn suits(&self, soup: SoupRecipe) -> bool {
        soup.extent == self.soup.extent && soup.symmetry == self.soup.symmetry
    }

    /// The live cells of `soup`, as a word for each row along x, in reading order. The soup must pass [`Self::suits`].
    pub fn rows(&self, soup: SoupRecipe) -> Vec<u64> {
        let [width, height, depth] = self.bounds.sides();
        let plain = match &self.draws {
            Some(draws) => draws.rows(soup.seed, soup.threshold()),
            None => {
                let mut draws = Draws::new(soup, None);
                (0..height * depth)
                    .map(|_| draws.take(width as u32)[0])
                    .collect()
            }
        };
        if soup.symmetry.is_none() {
            return plain;
        }
        let cell = |&[row, x]: &[u16; 2]| plain[usize::from(row)] >> x & 1;
        let rows = self.sources.chunks(width as usize);
        rows.map(|row| row.iter().rfold(0, |bits, source| 2 * bits + cell(source)))
            .collect()
    }
}
