//! Drawing, selecting, stamping and inspecting.

use std::sync::Arc;

use life::testing::{live_cells, soup_world};
use life::{
    Axis, Bounds, Cell, Dimensions, Edges, Limits, Orientation, Pattern, Position, Rule, Topology,
    Universe, reference,
};
use scene::{Change, Cut, DatedChange, Edit, Look};

use crate::editor::tools::*;

/// Looks down z from far above, at one pixel a cell.
struct Overhead;

impl Lens for Overhead {
    fn ray(&self, [x, y]: Pixel) -> Ray {
        Ray {
            anchor: [0; 3],
            start: [x.into(), y.into(), 500.0],
            direction: [0.0, 0.0, -1.0],
        }
    }

    fn focus(&self) -> Position {
        [0; 3]
    }

    fn pixel(&self, cell: Position, within: [f32; 3]) -> Option<Pixel> {
        Some([0, 1].map(|axis| cell[axis] as f32 + within[axis]))
    }
}

fn world(rule: &str, cells: &[Position]) -> Universe {
    let mut universe = soup_world(rule, [40; 3], 1, 0.0);
    universe.insert(&live_cells(cells.iter().copied())).unwrap();
    universe
}

fn stroke(toolbox: &mut Toolbox, universe: &Universe, look: Look, path: &[Pixel]) -> Option<Edit> {
    let context = ToolContext {
        universe,
        look,
        lens: &Overhead,
    };
    toolbox.press(&context, path[0]);
    for pair in path.windows(2) {
        toolbox.drag(&context, pair[0], pair[1]);
    }
    toolbox.release(&context).unwrap()
}

fn holding(tool: Tool) -> Toolbox {
    Toolbox {
        tool,
        ..Toolbox::default()
    }
}

#[test]
fn drawing_stays_where_a_cut_leaves_cells_in_sight() {
    let universe = world("4/4/5", &[]);
    let drawn = |axis, is_slice| {
        let mut toolbox = Toolbox {
            plane: Plane {
                axis: Axis::Z,
                at: 9,
            },
            ..holding(Tool::Draw)
        };
        let look = Look {
            cut: Some(Cut {
                axis,
                at: 1,
                is_slice,
            }),
            ..Look::default()
        };
        stroke(&mut toolbox, &universe, look, &[[0.5, 0.5], [2.5, 0.5]])
            .unwrap()
            .added
    };
    assert_eq!(drawn(Axis::X, false), live_cells([[0, 0, 9], [1, 0, 9]]));
    for is_slice in [false, true] {
        assert_eq!(
            drawn(Axis::Z, is_slice),
            live_cells((0..3).map(|x| [x, 0, 1]))
        );
    }
}

#[test]
fn a_fast_drag_leaves_no_gaps_and_going_back_erases_nothing() {
    let edit = stroke(
        &mut holding(Tool::Draw),
        &world("B3/S23", &[]),
        Look::default(),
        &[[-9.5, 3.5], [99.0, 3.5], [-5.5, 3.5]],
    );
    assert_eq!(
        edit,
        Some(Edit {
            added: live_cells((-10..20).map(|x| [x, 3, 0])),
            ..Edit::default()
        })
    );
}

#[test]
fn in_3d_cells_go_on_the_face_that_is_shown_or_on_the_plane() {
    let universe = world("4/4/5", &[[1, 1, 7], [1, 1, -3], [3, 1, 0]]);
    let mut toolbox = Toolbox {
        plane: Plane {
            axis: Axis::Z,
            at: -5,
        },
        ..holding(Tool::Draw)
    };
    let cut = Look {
        cut: Some(Cut {
            axis: Axis::Z,
            at: 0,
            is_slice: false,
        }),
        ..Look::default()
    };
    for (look, pixel, cell) in [
        (Look::default(), [1.5, 1.5], [1, 1, 8]),
        (cut, [1.5, 1.5], [1, 1, -2]),
        (cut, [9.5, 1.5], [9, 1, -5]),
    ] {
        assert_eq!(
            stroke(&mut toolbox, &universe, look, &[pixel])
                .unwrap()
                .added,
            live_cells([cell])
        );
    }
    let erased = stroke(
        &mut holding(Tool::Erase),
        &universe,
        Look::default(),
        &[[-9.5, 1.5], [9.5, 1.5]],
    )
    .unwrap()
    .erased;
    assert_eq!(erased, live_cells([[1, 1, 7], [3, 1, 0]]));
}

#[test]
fn a_selection_turns_in_place_and_moves_in_one_edit() {
    let corner = [[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0]];
    let universe = world("B3/S23", &[&corner[..], &[[9, 9, 0]]].concat());
    let mut toolbox = holding(Tool::Select);
    assert_eq!(
        stroke(
            &mut toolbox,
            &universe,
            Look::default(),
            &[[4.5, 3.5], [-1.5, -1.5]]
        ),
        None
    );
    let selection = toolbox.selection.as_mut().unwrap();
    let flip = selection
        .turn(Orientation::reflection(Axis::X), &universe)
        .unwrap();
    assert_eq!(flip.erased, live_cells(corner));
    assert_eq!(
        flip.added,
        live_cells(corner.map(|[x, y, z]| [2 - x, y, z]))
    );

    let mut stamp = Stamp::moving(selection.lift(&universe).unwrap()).unwrap();
    stamp.turn(Orientation::quarter_turn(Axis::Z));
    toolbox.stamp = Some(stamp);
    // Placed on the last row, the stamp wraps round to the first.
    let moved = Edit {
        erased: live_cells(corner),
        added: live_cells([[4, 18, 0], [5, 18, 0], [5, 19, 0], [5, -20, 0]]),
        turn_number: None,
    };
    assert_eq!(
        stroke(&mut toolbox, &universe, Look::default(), &[[5.5, 19.5]]),
        Some(moved)
    );
}

#[test]
fn every_explanation_foretells_what_the_naive_step_does() {
    let mut universe = soup_world("4-7/6-8/4", [6; 3], 6, 0.3);
    universe.advance(2).unwrap();
    let next = reference::step(
        universe.rule(),
        universe.topology(),
        &universe.pattern().unwrap(),
    );
    for cell in (0..216).map(|index| [index % 6 - 3, index / 6 % 6 - 3, index / 36 - 3]) {
        let endings = match next
            .cells()
            .find(|next| next.position == cell)
            .map_or(0, |next| next.state)
        {
            0 => ["stay empty.", "vanish."],
            1 => ["be born.", "stay alive."],
            2 => ["start to fade."; 2],
            _ => ["fade further."; 2],
        };
        let reason = Explanation::of(&universe, cell).reason;
        assert!(
            endings.iter().any(|ending| reason.ends_with(ending)),
            "{cell:?}: {reason}"
        );
    }
}

#[test]
fn only_inspect_keeps_a_clicked_cell_when_the_pointer_leaves() {
    let universe = world("B3/S23", &[]);
    let context = ToolContext {
        universe: &universe,
        look: Look::default(),
        lens: &Overhead,
    };
    for (tool, kept) in [(Tool::Inspect, Some([2, 3, 0])), (Tool::Draw, None)] {
        let mut toolbox = holding(tool);
        stroke(&mut toolbox, &universe, Look::default(), &[[2.5, 3.5]]);
        toolbox.hover(&context, Some([7.5, 7.5]));
        assert_eq!(toolbox.target, Some([7, 7, 0]));
        toolbox.hover(&context, None);
        assert_eq!(toolbox.target, kept);
    }
}

/// Looks down at the world from above one corner, as the window does at first.
struct Slanted;

impl Lens for Slanted {
    fn ray(&self, [x, z]: Pixel) -> Ray {
        let start = [f64::from(x) + 12.0, 11.0, f64::from(z) + 15.0];
        Ray {
            anchor: [0; 3],
            start,
            direction: [-1.2, -1.0, -1.5],
        }
    }

    fn focus(&self) -> Position {
        [0; 3]
    }

    fn pixel(&self, _: Position, _: [f32; 3]) -> Option<Pixel> {
        None
    }
}

#[test]
fn a_drag_that_stays_on_one_face_adds_one_cube() {
    let universe = world("4/4/5", &[[0, 0, 0]]);
    let context = ToolContext {
        universe: &universe,
        look: Look::default(),
        lens: &Slanted,
    };
    let top = [0, 1, 0];
    let right = [1, 0, 0];
    let front = [0, 0, 1];
    for (pixel, cell) in [([0.8, 0.8], top), ([1.5, 1.2], right), ([0.9, 1.6], front)] {
        let mut toolbox = holding(Tool::Draw);
        toolbox.press(&context, pixel);
        assert_eq!(toolbox.target, Some(cell));
        toolbox.drag(&context, pixel, [pixel[0] + 0.02, pixel[1]]);
        assert_eq!(
            toolbox.release(&context).unwrap().unwrap().added,
            live_cells([cell])
        );
    }
}

#[test]
fn a_stamp_that_would_lose_cells_stays_in_hand() {
    let bar = |length| live_cells((0..length).map(|x| [x, 0, 0]));
    let fading = Pattern::from_cells([Cell {
        position: [0; 3],
        state: 2,
    }])
    .unwrap();
    for (edges, pattern, pixel, problem) in [
        (Edges::Dead, bar(3), [4.5, 0.5], "outside the world"),
        (Edges::Wrap, bar(11), [0.5, 0.5], "larger than the world"),
        (Edges::Wrap, fading, [0.5, 0.5], "states that B3/S23 lacks"),
    ] {
        let topology = Topology::new(Dimensions::Two, [10; 3], edges);
        let universe = Universe::new(Rule::LIFE, topology, Limits::default()).unwrap();
        let context = ToolContext {
            universe: &universe,
            look: Look::default(),
            lens: &Overhead,
        };
        let stamp = Stamp::new(&pattern, Dimensions::Two).ok();
        let mut toolbox = Toolbox {
            stamp,
            ..holding(Tool::Select)
        };
        toolbox.press(&context, pixel);
        assert!(
            toolbox
                .release(&context)
                .unwrap_err()
                .to_string()
                .contains(problem),
            "{problem}"
        );
        assert!(toolbox.stamp.is_some());
    }
}

fn make(edit: Arc<Edit>, universe: &mut Universe, changes: &mut Vec<DatedChange>) {
    universe.erase(&edit.erased).unwrap();
    universe.insert(&edit.added).unwrap();
    changes.push((0, Change::Edit(edit)));
}

#[test]
fn turns_leave_the_cells_that_they_sweep_over() {
    let hook = [
        [-2, 0, 0],
        [-1, 0, 0],
        [0, 0, 0],
        [1, 0, 0],
        [2, 0, 0],
        [2, -1, 0],
    ];
    // A quarter turn of the hook covers the first of these cells, and takes the second into its box.
    let bystanders = [[-1, -2, 0], [0, 1, 0]];
    let mut universe = world("B3/S23", &[&hook[..], &bystanders].concat());
    let first = universe.pattern().unwrap();
    let mut changes = Vec::new();
    let mut selection = Selection::new(Bounds {
        min: [-2, -1, 0],
        max: [2, 0, 0],
    });
    let mut populations = Vec::new();
    for _ in 0..4 {
        make(
            selection
                .turn(Orientation::quarter_turn(Axis::Z), &universe)
                .unwrap(),
            &mut universe,
            &mut changes,
        );
        selection.follow(&changes, 0);
        assert_eq!(bystanders.map(|place| universe.state(place)), [1, 1]);
        assert_eq!(
            selection.lift(&universe).unwrap().cells.population().alive,
            6
        );
        populations.push(universe.population().alive);
    }
    assert!(
        populations.contains(&7),
        "no bystander was covered: {populations:?}"
    );
    assert_eq!(universe.pattern().unwrap(), first);

    make(
        selection
            .turn(Orientation::quarter_turn(Axis::Z), &universe)
            .unwrap(),
        &mut universe,
        &mut changes,
    );
    selection.follow(&changes, 0);
    let removal = selection.lift(&universe).unwrap().into_removal();
    make(Arc::new(removal), &mut universe, &mut changes);
    assert_eq!(universe.pattern().unwrap(), live_cells(bystanders));
}

#[test]
fn the_box_follows_its_turns_through_undo_and_redo() {
    let mut universe = world("B3/S23", &[[-1, 0, 0], [0, 0, 0], [1, 0, 0]]);
    let dragged = Bounds {
        min: [-3, 0, 0],
        max: [3, 0, 0],
    };
    let mut selection = Selection::new(dragged);
    let mut changes = Vec::new();
    make(
        selection
            .turn(Orientation::quarter_turn(Axis::Z), &universe)
            .unwrap(),
        &mut universe,
        &mut changes,
    );
    let upright = Bounds {
        min: [0, -1, 0],
        max: [0, 1, 0],
    };
    for (made, bounds) in [(1, upright), (0, dragged), (1, upright)] {
        selection.follow(&changes[..made], 0);
        assert_eq!(selection.bounds(), bounds);
    }
}

#[test]
fn the_inspector_foretells_the_next_step_in_every_family() {
    for (rule, words) in [
        ("B2-a/S12", "lying as 2"),
        ("W110", "that arrangement"),
        ("B013568/S01", "inverted"),
        ("R2,C0,S6-11,B7-9", "birth takes 7 to 9"),
        ("R1,C0,S2-5,B3-4,NW1A3401B23", "weighs"),
        ("R1/T3/C3/NM", "moving on takes 3"),
        ("Langtons-Ant", "(filled)"),
    ] {
        let mut universe = life::testing::soup_world(rule, [0; 3], 12, 0.4);
        universe.step().unwrap();
        let mut next = universe.clone();
        next.step().unwrap();
        let mut all = String::new();
        for cell in Bounds::centred([12, 12, 1]).positions() {
            let Explanation {
                heading, reason, ..
            } = Explanation::of(&universe, cell);
            let is_steady = reason.contains("will stay") || reason.contains("will wait");
            assert_eq!(
                is_steady,
                universe.state(cell) == next.state(cell),
                "{rule}: {reason}"
            );
            all += &[heading, reason].concat();
        }
        assert!(all.contains(words), "{rule}");
    }
}
