use super::*;
use crate::editor::Editor;
use crate::life::Dimensions;
use crate::scene::Draft;
use crate::testing::{BUDGET, editor, finish, live_cells, options};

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
            method: Method::Rays,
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
