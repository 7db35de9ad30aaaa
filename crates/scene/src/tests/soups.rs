//! The symmetry of soups.

use life::{Limits, Position};

use super::scene;

fn soup_cells(flags: &str) -> Vec<Position> {
    let cells = scene(flags)
        .unwrap()
        .build(Limits::default())
        .unwrap()
        .pattern()
        .unwrap();
    let mut places: Vec<_> = cells.cells().map(|cell| cell.position).collect();
    places.sort();
    places
}

#[test]
fn a_symmetric_soup_has_its_symmetry_about_its_own_centre_and_no_more() {
    type Move = fn(Position, i64) -> Position;
    let mirror: Move = |[x, y, z], sum| [sum - x, y, z];
    let flip_y: Move = |[x, y, z], sum| [x, sum - y, z];
    let turn_about_y: Move = |[x, y, z], sum| [sum - z, y, x];
    let turn_about_z: Move = |[x, y, z], sum| [sum - y, x, z];
    for (rule, moves) in [
        ("4/4/5", [mirror, turn_about_y, turn_about_z]),
        ("B3/S23", [mirror, turn_about_z, flip_y]),
    ] {
        for (symmetry, expected) in [
            ("none", [false, false, false]),
            ("mirror", [true, false, false]),
            ("rotate", [false, true, false]),
            ("full", [true, true, true]),
        ] {
            // A side of 70 spans two 64-bit words of a row.
            for (side, sum) in [(13, 0), (14, -1), (70, -1)] {
                let flags = format!("rule={rule} edges=infinite soup={side} symmetry={symmetry}");
                let cells = soup_cells(&flags);
                let is_kept = |moved: Move| {
                    cells
                        .iter()
                        .all(|&cell| cells.binary_search(&moved(cell, sum)).is_ok())
                };
                assert_eq!(moves.map(is_kept), expected, "{flags}");
            }
        }
    }
}

#[test]
fn a_symmetric_soup_takes_its_cells_from_the_plain_one_and_shrinks_to_a_thin_world() {
    let in_first_half =
        |cells: Vec<Position>| Vec::from_iter(cells.into_iter().filter(|cell| cell[0] < 0));
    let [plain, mirrored] = ["none", "mirror"]
        .map(|symmetry| soup_cells(&format!("rule=4/4/5 seed=5 symmetry={symmetry}")));
    assert_eq!(in_first_half(plain), in_first_half(mirrored));
    let thin = "rule=4/4/5 size=20x9x6 soup=full density=1";
    assert_eq!(
        soup_cells(&format!("{thin} symmetry=rotate")).len(),
        6 * 9 * 6
    );
    assert_eq!(
        soup_cells(&format!("{thin} symmetry=full")).len(),
        6 * 6 * 6
    );
}
