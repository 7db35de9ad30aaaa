use life::testing::{seeded, soup_world};
use life::{Crop, StateSet};
use proptest::prelude::*;

use crate::picture::raster::{Raster, RasterWindow};
use crate::picture::source::{PictureSource, ShownCells};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn texels_summarise_their_cells(first_cell in [-90i64..20, -90i64..20], zoom_out in 0u32..8) {
        let mut universe = soup_world("345/2/4", [0; 3], 100, 0.1);
        universe.advance(3).unwrap();
        let window = RasterWindow { first_cell, texels: [70, 50], zoom_out };
        let mut expected = vec![Vec::new(); 3500];
        for cell in universe.pattern().unwrap().cells() {
            let [x, y] = [0, 1].map(|axis| (cell.position[axis] - first_cell[axis]).div_euclid(1 << zoom_out));
            if (0..70).contains(&x) && (0..50).contains(&y) {
                expected[(y * 70 + x) as usize].push(cell.state);
            }
        }
        let planes = universe.cells().planes(Crop::none()).unwrap();
        let now = ShownCells { planes: &planes, tones: &Default::default() };
        let raster = Raster::of(PictureSource { now, before: None }, window, true);
        prop_assert_eq!(raster.window, window);
        let counts: Vec<_> = expected.iter().map(Vec::len).filter(|&count| count > 0).collect();
        let average = counts.iter().sum::<usize>() as f64 / counts.len() as f64;
        let room = 4f64.powi(zoom_out as i32);
        let full = if zoom_out < 4 { room } else { (room / 0.4).min(average / 0.3) };
        for ([state, density], states) in raster.texels.into_iter().zip(expected) {
            let lowest = states.iter().copied().min().unwrap_or(0);
            prop_assert_eq!(state, if zoom_out > 0 && lowest > 1 { 3 } else { lowest });
            let exact = if zoom_out > 0 { (255.0 * states.len() as f64 / full).min(255.0) } else { 0.0 };
            prop_assert!((-0.001..1.001).contains(&(exact - f64::from(density))), "{density} for {exact}");
        }
    }

    #[test]
    fn a_tree_gives_the_texels_of_its_cells_one_row_higher(first_texel in [-9i64..2, -9i64..2], zoom_out in 1u32..12) {
        let mut universe = soup_world("345/2/4", [0; 3], 150, 0.1);
        universe.advance(3).unwrap();
        let [left, top] = first_texel.map(|texel| texel << zoom_out);
        let window = RasterWindow { first_cell: [left, top], texels: [30, 20], zoom_out };
        let tree = universe.cells().tree(universe.limits()).unwrap();
        let planes = universe.cells().planes(Crop::none()).unwrap();
        let lower = RasterWindow { first_cell: [left, top + 1], ..window };
        let expected = Raster::of(PictureSource::plain(&planes, &Default::default()), lower, true);
        let found = Raster::of_tree(&tree, window, StateSet::ALL);
        // Blocks smaller than a texel can straddle two texels.
        prop_assume!(tree.blocks(zoom_out).level() == zoom_out);
        prop_assert_eq!(found.texels, expected.texels);
    }
}
