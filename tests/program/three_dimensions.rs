//! Runs 3D patterns and rules as people write them, and holds the cells to the naive step.

use life::{Cell, Dimensions, Edges, Pattern, Rule, Topology, reference};

use crate::support::{Folder, cropped};

const GLIDER: &str = ".#.\n..#\n###\n";

fn naive(rule: &str, topology: Topology, start: &[[i64; 3]], steps: usize) -> Vec<[i64; 4]> {
    let rule = Rule::parse(rule, Dimensions::Three).unwrap();
    let start = Pattern::from_cells(start.iter().copied().map(Cell::alive)).unwrap();
    let end = (0..steps).fold(start, |cells, _| reference::step(&rule, topology, &cells));
    let row = |Cell {
                   position: [x, y, z],
                   state,
               }| [x, y, z, state.into()];
    end.cells().map(row).collect()
}

#[test]
fn conway_cubes_has_112_cells_opened_or_added() {
    let folder = Folder::new();
    folder.write("glider.txt", GLIDER);
    let upright = [[1, 2, 0], [2, 1, 0], [0, 0, 0], [1, 0, 0], [2, 0, 0]];
    let expected = naive("2,3/3", Topology::infinite(Dimensions::Three), &upright, 6);
    assert_eq!(expected.len(), 112);
    for world in [
        "glider.txt --rule B3/S23 --dimensions 3 --edges infinite",
        "glider.txt --rule Life --size 30x30x30",
        "--add glider.txt --rule 2,3/3",
        "--add glider.txt --rule B3/S23 --size 30x30x30",
        "--preset glider --dimensions 3",
    ] {
        let cells = folder.cells(&format!("{world} -n 6"));
        assert_eq!(cropped(&cells), cropped(&expected), "{world}");
    }
}

#[test]
fn a_flat_pattern_added_to_a_3d_one_is_a_layer_in_either_order() {
    let folder = Folder::new();
    folder.write("glider.txt", GLIDER);
    let cells = folder.cells("--add glider.txt --add glider-4555");
    assert_eq!(cells, folder.cells("--add glider-4555 --add glider.txt"));
    assert!(cells.contains(&[1, 2, 0, 1]));
    assert!(cells.iter().any(|cell| cell[2] != 0));
}

#[test]
fn a_list_from_0_meets_the_walls_where_its_numbers_say() {
    let folder = Folder::new();
    let listed = [
        [0, 0, 0],
        [1, 0, 0],
        [5, 0, 0],
        [0, 1, 0],
        [4, 4, 4],
        [5, 4, 4],
        [4, 5, 4],
    ];
    let rows = listed.map(|[x, y, z]| format!("{x} {y} {z}\n"));
    folder.write("list.txt", rows.concat());
    let centred = listed.map(|place| place.map(|at| at - 3));
    for edges in [Edges::Wrap, Edges::Dead] {
        let world = Topology::new(Dimensions::Three, [6; 3], edges);
        let cells = folder.cells(&format!(
            "list.txt --rule 1-4/2-3/2/N --size 6 --edges {edges} -n 3"
        ));
        assert_eq!(cells, naive("1-4/2-3/2/N", world, &centred, 3));
    }
    let message = folder.refusal("run list.txt --size 5", 1);
    assert!(message.contains("does not fit"), "{message}");
}

#[test]
fn a_presets_rule_keeps_the_meaning_that_it_was_stored_with() {
    let folder = Folder::new();
    let preset = include_str!("../../presets/445.ron");
    for (written, meant) in [
        ("B3/S23", "23/3/2/M"),
        ("B4/S14", "14/4/2/M"),
        ("4,5,5,5", "R4,C0,M1,S5..5,B5..5,Ncube"),
    ] {
        folder.write("mine.ron", preset.replace("4/4/5/M", written));
        assert_eq!(folder.json("run mine.ron")["rule"], meant);
        let notes = String::from_utf8(folder.output("run mine.ron").stderr).unwrap();
        assert!(notes.contains(&format!("means {meant}")), "{notes}");
    }
}

#[test]
fn an_old_table_or_tree_is_found_by_name_or_opened_alone() {
    let folder = Folder::new();
    folder.write(
        "Sprout.table",
        "# A comment\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n",
    );
    // Under this tree, a cell takes the state of its northern neighbour.
    let nodes = "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7";
    folder.write(
        "Fall.tree",
        format!("num_states=2\nnum_neighbors=4\nnum_nodes=9\n{nodes}\n"),
    );
    folder.write("seed.rle", "x = 1, y = 1, rule = sprout\no!");
    assert_eq!(folder.cells("seed.rle -n 2").len(), 9);
    for rule in ["Fall", "./Fall.tree"] {
        assert_eq!(
            folder.cells(&format!("seed.rle --rule {rule} -n 3")),
            [[0, 3, 0, 1]]
        );
    }
    assert_eq!(
        folder.json("run Sprout.table -o soup.ron")["rule"],
        "Sprout"
    );
    folder.write(
        "Sprout.table",
        "n_states:2\nneighborhood:vonNeumann\n0,1,7,0,0,1\n",
    );
    assert_eq!(folder.json("run soup.ron")["rule"], "Sprout");
    let message = folder.refusal("run seed.rle", 1);
    assert!(message.contains("line 3: \"7\""), "{message}");
}
