//! Pictures, checked against the cells that they show.

mod next_step;
mod raster;
mod software;
mod volumes;

use std::collections::BTreeMap;

use life::testing::live_cells;
use life::{ALIVE, Bounds, Dimensions, Offset, Position, Universe, add, subtract};
use scene::Draft;
use scene::testing::options;

use crate::editor::Editor;
use crate::picture::*;
use crate::testing::{BUDGET, editor, finish};

/// Opens a churning soup whose chunks meet on every axis, and whose cells never reach a wall.
fn churning_soup(states: u16) -> Editor {
    let options = options(&format!(
        "rule=4-7/6-8/{states} size=120x120x70 soup=14 density=0.3"
    ));
    Editor::new(
        Draft::for_options(&options).complete(&options).unwrap(),
        BUDGET,
    )
    .unwrap()
}

fn world_at(editor: &mut Editor, generation: u64) -> Universe {
    editor.timeline.seek(generation).unwrap();
    finish(&mut editor.timeline);
    editor.timeline.settle().unwrap().universe.clone()
}

fn picture_at(
    editor: &mut Editor,
    maker: &mut PictureMaker,
    generation: u64,
    framing: Framing,
) -> Picture {
    world_at(editor, generation);
    maker
        .make(editor.timeline.settle().unwrap(), &framing)
        .unwrap()
}

/// Returns each cube's current and previous states, and its tone.
fn cubes_of(picture: &Picture) -> BTreeMap<Position, ([u8; 2], u8)> {
    let Content::Cubes { origin, cubes } = &picture.content else {
        panic!("it is drawn with cubes")
    };
    assert!(cubes.len() > 300);
    let unpacked = cubes.iter().map(|cube| cube.unpacked());
    unpacked
        .map(|(place, states, tone)| (add(*origin, place), (states, tone)))
        .collect()
}

fn places_in(universe: &Universe) -> Vec<Position> {
    universe
        .pattern()
        .unwrap()
        .cells()
        .map(|cell| cell.position)
        .collect()
}

#[test]
fn an_age_counts_the_generations_alive_however_the_picture_was_reached() {
    let mut editor = churning_soup(10);
    let history: Vec<_> = (0..=72)
        .map(|generation| world_at(&mut editor, generation))
        .collect();
    let framing = Framing {
        tone: Some(Tone::Age),
        ..Framing::default()
    };
    let mut maker = PictureMaker::with_full_replay(BUDGET.world);
    for generation in [70, 71, 72, 20, 21, 0, 30] {
        for (cell, (_, tone)) in cubes_of(&picture_at(&mut editor, &mut maker, generation, framing))
        {
            let past = history[..=generation as usize].iter().rev();
            let age = past.take_while(|world| world.state(cell) == ALIVE).count();
            assert_eq!(usize::from(tone), age.min(63), "{cell:?} at {generation}");
        }
    }
}

#[test]
fn a_still_life_grows_as_old_as_the_palette_goes() {
    let framing = Framing {
        tone: Some(Tone::Age),
        window: RasterWindow {
            first_cell: [0; 2],
            texels: [1; 2],
            zoom_out: 0,
        },
        ..Framing::default()
    };
    let mut editor = editor("Block");
    let mut maker = PictureMaker::with_full_replay(BUDGET.world);
    for (generation, age) in [(0, 1), (61, 62), (62, 63), (63, 63), (64, 63), (5000, 63)] {
        let Content::Flat(raster) =
            picture_at(&mut editor, &mut maker, generation, framing).content
        else {
            panic!("the world is 2D")
        };
        assert_eq!(raster.texels, [[ALIVE, age]]);
    }
}

#[test]
fn a_tone_by_neighbours_counts_the_live_ones() {
    let mut editor = churning_soup(10);
    let world = world_at(&mut editor, 40);
    let framing = Framing {
        tone: Some(Tone::Neighbours),
        ..Framing::default()
    };
    let picture = picture_at(
        &mut editor,
        &mut PictureMaker::new(BUDGET.world),
        40,
        framing,
    );
    for (cell, ([state, _], tone)) in cubes_of(&picture) {
        let live = Offset::all().filter(|offset| world.state(add(cell, offset.steps())) == ALIVE);
        assert_eq!(
            usize::from(tone),
            if state == ALIVE { live.count() - 1 } else { 0 }
        );
    }
}

#[test]
fn a_moving_picture_has_each_cube_that_either_generation_can_show() {
    let mut editor = churning_soup(10);
    let worlds = [40, 39].map(|generation| world_at(&mut editor, generation));
    let framing = Framing {
        has_motion: true,
        ..Framing::default()
    };
    let picture = picture_at(
        &mut editor,
        &mut PictureMaker::new(BUDGET.world),
        40,
        framing,
    );
    let states = |cell| worlds.each_ref().map(|world| world.state(cell));
    let covers = [
        [0, 0, 0],
        [1, 0, 0],
        [-1, 0, 0],
        [0, 1, 0],
        [0, -1, 0],
        [0, 0, 1],
        [0, 0, -1],
    ];
    let can_show = |&cell: &Position| {
        covers
            .iter()
            .any(|&step| states(add(cell, step)).contains(&0))
    };
    let places = worlds.iter().flat_map(places_in).filter(can_show);
    let expected: BTreeMap<_, _> = places.map(|cell| (cell, (states(cell), 0))).collect();
    assert_eq!(cubes_of(&picture), expected);
}

#[test]
fn a_volume_holds_every_stage_of_a_long_fade_now_and_before() {
    let mut editor = churning_soup(200);
    let [now, before] = [40, 39].map(|generation| world_at(&mut editor, generation));
    let framing = Framing {
        has_motion: true,
        method: DrawMethod::Rays,
        ..Framing::default()
    };
    let picture = picture_at(
        &mut editor,
        &mut PictureMaker::new(BUDGET.world),
        40,
        framing,
    );
    let Content::Volume(volume) = picture.content else {
        panic!("rays were asked for")
    };
    let places = places_in(&now);
    for &cell in &places {
        let arriving = u32::from(before.state(cell) == 0);
        let expected =
            1 | arriving << 1 | countdown_of(&before, cell) << 3 | countdown_of(&now, cell) << 11;
        assert_eq!(volume.bits_of(cell), expected, "{cell:?}");
    }
    let pages = volume.slots.iter().flatten();
    let first_slabs = pages.flat_map(|page| &page[..page.len() / volume.slabs() as usize]);
    let filled: u32 = first_slabs
        .flat_map(|row| row.0)
        .map(|texel| texel[0].count_ones())
        .sum();
    assert_eq!(filled as usize, places.len());
}

fn countdown_of(universe: &Universe, cell: Position) -> u32 {
    match universe.state(cell) {
        0 => 0,
        state => u32::from(universe.rule().states()) - u32::from(state),
    }
}

#[test]
fn an_outline_counts_every_cell_in_its_block() {
    let mut editor = churning_soup(10);
    let places = places_in(&world_at(&mut editor, 70));
    let picture = picture_at(
        &mut editor,
        &mut PictureMaker::new(BUDGET.world),
        70,
        Framing::default(),
    );
    let outline = picture.outline.unwrap();
    assert!(outline.grid.side > 1);
    assert_eq!(
        outline
            .blocks()
            .map(|(_, cells)| cells as usize)
            .sum::<usize>(),
        places.len()
    );
    for (block, cells) in outline.blocks().step_by(50) {
        assert_eq!(
            places.iter().filter(|&&cell| block.contains(cell)).count(),
            cells as usize
        );
    }
    assert_eq!(Bounds::around(outline.row_ends()), picture.cells);
}

#[test]
fn the_tower_stacks_generations_whichever_way_they_were_reached() {
    let mut editor = editor("Glider");
    let mut maker = PictureMaker::new(BUDGET.world);
    for (generation, floors) in [(0, 1), (7, 8), (8, 9), (500, 96), (20, 21)] {
        editor.timeline.seek(generation).unwrap();
        finish(&mut editor.timeline);
        let picture = maker
            .make(
                editor.timeline.settle().unwrap(),
                &Framing {
                    tower: true,
                    ..Framing::default()
                },
            )
            .unwrap();
        let Content::Cubes { cubes, .. } = &picture.content else {
            panic!("a small tower is drawn with cubes")
        };
        assert_eq!(picture.cells.unwrap().sides()[1], floors);
        assert_eq!(cubes.len() as i64, 5 * floors);
    }
}

#[test]
fn a_tower_with_no_room_for_all_its_cells_says_so() {
    let mut editor = editor("Life");
    for (cells_in_3d, is_partial) in [(1 << 27, false), (1 << 16, true)] {
        let mut maker = PictureMaker::new(BUDGET.world.with_cells_in_3d(cells_in_3d));
        let picture = maker.make(
            editor.timeline.settle().unwrap(),
            &Framing {
                tower: true,
                ..Framing::default()
            },
        );
        assert_eq!(picture.unwrap().is_partial, is_partial);
    }
}

#[test]
fn shadows_give_way_to_cubes_where_rays_would_miss_cells() {
    for (apart, has_rays) in [(1000, true), (30_000, false)] {
        let cells = live_cells([[0; 3], [apart, 0, 0]]);
        let draft = Draft::of_pattern(cells, Some(Dimensions::Three), Default::default());
        let editor = Editor::new(draft.complete(&options("edges=infinite")).unwrap(), BUDGET);
        let framing = Framing {
            method: DrawMethod::Rays,
            visible_region: Some(VisibleRegion::new([0; 3], 100.0)),
            ..Framing::default()
        };
        let picture = PictureMaker::new(BUDGET.world)
            .make(editor.unwrap().timeline.settle().unwrap(), &framing);
        match picture.unwrap().content {
            Content::Cubes { cubes, .. } => assert!(!has_rays && cubes.len() == 2),
            Content::Volume(volume) => assert!(has_rays && volume.is_whole),
            Content::Flat(_) => panic!("the world is 3D"),
        }
    }
}

impl Volume {
    /// Returns a cell's bit in each plane, with the first plane in bit 0.
    fn bits_of(&self, cell: Position) -> u32 {
        let [x, y, z] = subtract(cell, self.first_cell).map(|place| place as u32);
        let [width, height, _] = self.page_counts;
        let layers = self.page_layers;
        let entry = self.page_table[((z / layers * height + y / 64) * width + x / 64) as usize];
        let Some(corner) = entry.checked_sub(1) else {
            return 0;
        };
        let slot = (corner >> 16) / self.atlas.page_height * self.atlas.pages_across
            + (corner & 0xFFFF) / 128;
        let page = self.slots[slot as usize].as_ref().unwrap();
        let index = (y % 64 * 2 + x % 64 / 32) as usize;
        let slabs = page.chunks(layers as usize);
        let planes = slabs
            .flat_map(|slab| slab[(z % layers) as usize].0[index])
            .rev();
        planes.fold(0, |bits, plane| bits << 1 | plane >> (x % 32) & 1)
    }
}
