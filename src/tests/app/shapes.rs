//! Tests meshes, solid letters and round shapes in the window.

use life::{Bounds, Dimensions};
use scene::Shape;
use session::editor::Command;
use session::editor::tools::{Explanation, Tool};
use session::{File, Request};

use super::driver::Driver;
use crate::app::action::{Action, Dialog, ToolAction};

/// An octahedron, which covers the cells whose distances from the axes add up to less than half its width.
const OCTAHEDRON: &str = "v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n\
    f 1 3 5\nf 3 2 5\nf 2 4 5\nf 4 1 5\nf 3 1 6\nf 2 3 6\nf 4 2 6\nf 1 4 6\n";

fn drop_mesh(app: &mut Driver) {
    app.act([Request::Open(vec![File::new("gem.obj", OCTAHEDRON.into())]).into()]);
}

fn cells(app: &mut Driver) -> Vec<[i64; 3]> {
    app.act([ToolAction::SelectTool(Tool::Draw).into()]);
    app.cells()
}

fn reach(app: &mut Driver) -> i64 {
    let distance = |cell: &[i64; 3]| cell.iter().map(|&at| (2 * at + 1).abs()).sum::<i64>() / 2;
    cells(app).iter().map(distance).max().unwrap()
}

#[test]
fn a_dropped_mesh_waits_and_can_start_a_world_at_another_size() {
    let mut app = Driver::start("Coral", "");
    let before = cells(&mut app);
    drop_mesh(&mut app);
    assert!(app.text().contains("48 × 48 × 48"));
    assert_eq!(cells(&mut app), before);
    app.click("32");
    app.click("Start from it");
    let bounds = Bounds::around(cells(&mut app).into_iter().map(Bounds::of_cell));
    assert_eq!(bounds.unwrap().sides(), [32; 3]);
    assert_eq!(app.snapshot().rule.to_string(), "5-8/6-7,9,12/4/M");
    assert!(!app.text().contains("Grow inside it"));
    app.act([Command::Undo.into()]);
    assert_eq!(cells(&mut app), before);
}

#[test]
fn a_world_grows_inside_a_mesh_through_rewinding_reseeding_and_undo() {
    let mut app = Driver::start("Coral", "");
    drop_mesh(&mut app);
    app.click("32");
    app.click("Grow inside it");
    app.act([Request::Seek(70).into()]);
    let grown = cells(&mut app);
    assert!((15..=17).contains(&reach(&mut app)));

    app.act([Request::Seek(3).into(), Request::Seek(70).into()]);
    assert_eq!(cells(&mut app), grown);
    app.act([Command::RemoveShape.into(), Request::StepBy(20).into()]);
    assert!(reach(&mut app) > 20);
    app.act([Command::Undo.into()]);
    assert_eq!(cells(&mut app), grown);
    app.act([Request::Reseed(5).into(), Request::Seek(70).into()]);
    assert!((15..=17).contains(&reach(&mut app)));
}

#[test]
fn inspect_says_that_a_cell_is_outside_the_shape() {
    let world = scene::Preset::find("Frost letter")
        .unwrap()
        .story()
        .present(Default::default())
        .unwrap();
    assert!(
        Explanation::of(&world, [0, 15, 0])
            .reason
            .contains("outside the shape")
    );
    assert!(
        Explanation::of(&world, [1, 0, 0])
            .reason
            .contains("1 live neighbour")
    );
}

#[test]
fn drawing_outside_the_shape_says_why_nothing_appears() {
    let mut app = Driver::start("Frost letter", "");
    let edit = scene::Edit {
        added: life::testing::live_cells([[0, 15, 0], [1, 0, 0]]),
        ..Default::default()
    };
    app.act([Command::Edit(edit.into()).into()]);
    assert_eq!(app.population().alive, 2);
    assert!(app.messages().contains("outside the world's shape"));
}

#[test]
fn typed_words_become_flat_letters_in_a_flat_world() {
    let mut app = Driver::start("Life", "");
    app.act([Action::dialog(Dialog::Open)]);
    app.type_text("HI");
    app.click("Make solid letters");
    app.click("Grow inside it");
    assert_eq!(app.snapshot().rule.dimensions(), Dimensions::Two);
    assert!(app.snapshot().is_confined);
    assert!(app.population().alive > 0);
    app.act([Request::OfferLetters("雪".to_owned()).into()]);
    assert!(app.messages().contains("font has no '雪'"));
}

#[test]
fn a_preset_brings_its_shape_to_the_picture() {
    for (preset, shape) in [
        ("Veils", Shape::Smooth),
        ("Pearls", Shape::Spheres),
        ("445", Shape::Cubes),
    ] {
        let mut app = Driver::start(preset, "");
        app.settle();
        assert_eq!(app.snapshot().picture.shape, shape);
    }
}
