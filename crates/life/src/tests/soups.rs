//! Soups, checked against their definition cell by cell.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use strum::VariantArray;

use crate::{
    Family, Limits, Position, Rule, SoupExtent, SoupRecipe, Symmetry, Topology, Universe, subtract,
};

#[test]
fn each_cell_of_a_soup_copies_the_draw_of_its_first_image() {
    for (text, sides) in [
        ("B3/S23", &[1, 2, 63, 64, 65, 130][..]),
        ("R1/T3/C3/NM", &[7, 129]),
        ("4/4/5", &[1, 6, 67]),
        ("R1/T3/C10/Ncube", &[9, 10]),
    ] {
        let rule: Rule = text.parse().unwrap();
        for (&side, &symmetry) in
            (sides.iter()).flat_map(|side| Symmetry::VARIANTS.iter().map(move |it| (side, it)))
        {
            let sides = [
                side,
                side,
                if rule.dimensions().axes() == 2 {
                    1
                } else {
                    side
                },
            ];
            let topology = Topology::new(rule.dimensions(), sides, crate::Edges::Wrap);
            let soup = SoupRecipe {
                extent: SoupExtent::Full,
                density: 0.4,
                seed: side.into(),
                symmetry,
            };
            let mut universe = Universe::new(rule, topology, Limits::default()).unwrap();
            universe.sow_recipe(soup).unwrap();

            let bounds = soup.bounds(topology).unwrap();
            let mut random = Xoshiro256PlusPlus::seed_from_u64(soup.seed);
            let state_of = |draw: u64| match rule.family() {
                Family::Cyclic(_) => (((draw >> 32) * u64::from(rule.states())) >> 32) as u8,
                _ => u8::from(draw >> 11 < soup.threshold()),
            };
            let draws = bounds.positions().map(|_| random.next_u64());
            let plain: Vec<u8> = draws.map(state_of).collect();
            let side = i64::from(side);
            let centred = symmetry.about_centre(rule.dimensions(), side);
            let expected = |cell: Position| {
                let [x, y, z] = subtract(centred.first_image(cell), bounds.min);
                plain[((z * side + y) * side + x) as usize]
            };
            let wrong = (bounds.positions()).find(|&cell| universe.state(cell) != expected(cell));
            assert_eq!(wrong, None, "{text}, side {side}, {symmetry}");
        }
    }
}
