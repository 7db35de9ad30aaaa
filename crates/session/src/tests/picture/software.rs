use life::testing::soup_world;
use life::{Bounds, Cell, Crop, EngineChoice, Limits, Pattern, Position, Rule, Topology, Universe};
use scene::Look;

use crate::picture::software::blocks;
use crate::picture::{Image, SoftwarePainter};

const GOLD: [u8; 3] = [255, 196, 48];
const NIGHT: [u8; 3] = [30, 35, 50];

fn drawn(rule: &str, engine: EngineChoice, cells: &[(Position, u8)], angles: [f32; 2]) -> Image {
    let rule: Rule = rule.parse().unwrap();
    let limits = Limits::default().with_engine(engine);
    let mut universe = Universe::new(rule, Topology::infinite(rule.dimensions()), limits).unwrap();
    let cells = cells
        .iter()
        .map(|&(position, state)| Cell { position, state });
    universe
        .insert(&Pattern::from_cells(cells).unwrap())
        .unwrap();
    let painter = SoftwarePainter {
        pixels: 100,
        region: None,
        angles,
    };
    painter.draw(&universe, &Look::default()).unwrap()
}

fn colour_at(image: &Image, x: u32, y: u32) -> [u8; 3] {
    let index = 4 * (y * image.size[0] + x) as usize;
    image.rgba[index..][..3].try_into().unwrap()
}

fn is_gold([red, _, blue]: [u8; 3]) -> bool {
    red > blue.saturating_add(60)
}

#[test]
fn a_plane_has_x_to_the_right_and_y_downward() {
    for engine in [EngineChoice::Chunked, EngineChoice::Hashlife] {
        let cells = [([0, 0, 0], 1), ([2, 1, 0], 2)];
        let image = drawn("B2/S/C3", engine, &cells, [0.0; 2]);
        assert_eq!(image.size, [88, 64]);
        assert_eq!(colour_at(&image, 20, 20), GOLD);
        assert_eq!(colour_at(&image, 68, 20), NIGHT);
        assert_eq!(colour_at(&image, 68, 44), [158, 160, 166]);
    }
}

#[test]
fn the_nearer_cube_hides_the_further_from_every_side() {
    for (axis, gold_side, grey_side) in [
        (0, [90.0, 0.0], [-90.0, 0.0]),
        (1, [0.0, 90.0], [0.0, -90.0]),
        (2, [0.0, 0.0], [180.0, 0.0]),
    ] {
        let mut ahead = [0; 3];
        ahead[axis] = 3;
        let cells = [([0; 3], 2), (ahead, 1)];
        for (angles, shows_gold) in [(gold_side, true), (grey_side, false)] {
            let image = drawn("4/4/5", EngineChoice::Chunked, &cells, angles);
            let middle = colour_at(&image, 50, 50);
            assert_eq!(is_gold(middle), shows_gold, "{angles:?}");
            assert_ne!(middle, NIGHT);
            assert_eq!(colour_at(&image, 30, 50), NIGHT);
        }
    }
}

#[test]
fn cells_at_the_ends_of_space_are_still_seen() {
    let far = 10i64.pow(18);
    for engine in [EngineChoice::Chunked, EngineChoice::Hashlife] {
        for rule in ["B3/S23", "4/4/5"] {
            let cells = [([-far, 0, 0], 1), ([far, 0, 0], 1)];
            let image = drawn(rule, engine, &cells, [0.0; 2]);
            let [width, height] = image.size;
            let is_marked = |&x: &u32| (0..height).any(|y| colour_at(&image, x, y) != NIGHT);
            let marked: Vec<_> = (0..width).filter(is_marked).collect();
            assert!(marked[0] < 10, "{rule} in {engine}");
            assert!(marked[marked.len() - 1] > width - 11, "{rule} in {engine}");
        }
    }
}

#[test]
fn a_block_has_a_state_of_its_own_cells_if_it_has_any() {
    let mut universe = soup_world("4/4/5", [150, 9, 11], 150, 0.1);
    universe.step().unwrap();
    let planes = universe.cells().planes(Crop::none()).unwrap();
    for zoom_out in [1, 2, 7] {
        let blocks = universe.topology().bounds().shrunk(zoom_out);
        let states = blocks::first_states(&planes, blocks, zoom_out);
        for (block, state) in blocks.positions().zip(states) {
            let cells = Bounds::of_cell(block).magnified(zoom_out);
            let places = cells.intersection(universe.topology().bounds()).positions();
            let own: Vec<_> = places.map(|place| universe.state(place)).collect();
            assert!(own.contains(&state), "{block:?}");
            assert_eq!(state == 0, own.iter().all(|&it| it == 0), "{block:?}");
        }
    }
}
