use life::testing::soup_world;
use life::{ALIVE, Axis, Position, Universe, add};
use scene::Cut;

use crate::picture::{CellFate, Framing, NextStep, RasterWindow};

fn marks(universe: &Universe, framing: &Framing) -> Option<Vec<(Position, CellFate)>> {
    match NextStep::of(universe, framing) {
        NextStep::Marks(marks) => Some(marks),
        NextStep::TooMany => None,
    }
}

fn framing(zoom_out: u32) -> Framing {
    let window = RasterWindow {
        first_cell: [-64, -64],
        texels: [128, 128],
        zoom_out,
    };
    Framing {
        window,
        ..Framing::default()
    }
}

fn listed(universe: &Universe, framing: &Framing) -> Vec<(Position, CellFate)> {
    let mut marks = marks(universe, framing).unwrap();
    marks.sort_by_key(|&([x, y, z], _)| [z, y, x]);
    marks
}

#[test]
fn every_birth_and_death_is_marked_across_wrapping_edges_and_no_fading_cell_is() {
    for (rule, sides) in [("B3/S23", [70, 70, 1]), ("4-7/6-8/5", [70, 9, 9])] {
        let mut universe = soup_world(rule, sides, 70, 0.3);
        universe.step().unwrap();
        let rule = *universe.rule();
        let expected = universe.topology().bounds().positions().filter_map(|cell| {
            let is_alive = |offset| {
                let neighbour = universe.topology().wrap(add(cell, offset)).unwrap();
                universe.state(neighbour) == ALIVE
            };
            let count = rule
                .neighbours(false)
                .into_iter()
                .filter(|&at| is_alive(at))
                .count() as u8;
            match universe.state(cell) {
                0 if rule.is_born(count) => Some((cell, CellFate::Birth)),
                ALIVE if rule.survives(count) => Some((cell, CellFate::Survival)),
                ALIVE => Some((cell, CellFate::Death)),
                _ => None,
            }
        });
        let mut expected = Vec::from_iter(expected);
        expected.sort_by_key(|&([x, y, z], _)| [z, y, x]);
        assert!(expected.len() > 1000);
        assert_eq!(listed(&universe, &framing(0)), expected);
    }
}

#[test]
fn a_slice_has_only_its_own_marks() {
    let universe = soup_world("4/4/5", [20; 3], 12, 0.2);
    let cut = Some(Cut {
        axis: Axis::Y,
        at: 2,
        is_slice: true,
    });
    let mut expected = listed(&universe, &framing(0));
    expected.retain(|(cell, _)| cell[Axis::Y] == 2);
    assert!(expected.len() > 10);
    assert_eq!(listed(&universe, &Framing { cut, ..framing(0) }), expected);
}

#[test]
fn too_many_marks_or_too_small_ones_are_not_listed() {
    assert_eq!(
        marks(&soup_world("B3/S23", [70, 70, 1], 70, 0.3), &framing(1)),
        None
    );
    assert_eq!(
        marks(&soup_world("4/4/5", [80; 3], 80, 0.3), &framing(0)),
        None
    );
}
