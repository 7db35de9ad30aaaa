//! Tests of pictures and matrices that have layers, and of flat patterns in a 3D world.

use life::{Bounds, subtract};

use super::*;

/// Moves cells so that their lowest corner is the origin.
fn cropped(pattern: &Pattern) -> Pattern {
    let corner = pattern.bounds().unwrap().min;
    pattern.translated(subtract([0; 3], corner)).unwrap()
}

fn shape(text: &str, flags: &str) -> Pattern {
    let scene = open_with(text.as_bytes(), flags);
    assert_eq!(scene.rule.dimensions(), Three, "{text}");
    cropped(scene.pattern().unwrap())
}

/// The ways to write a row: what comes before it, an empty cell, a live cell, what is between cells, and what follows.
const ROWS: [[&str; 5]; 12] = [
    ["", ".", "#", "", ""],
    ["", ".", "O", " ", ""],
    ["", "0", "1", "", ""],
    ["", "⬜", "⬛", "", ""],
    ["|", " ", "*", "", "|"],
    ["  \"", "-", "@", "", "\","],
    ["", "0", "1", ",", ""],
    ["", "0", "255", " ", ""],
    ["", "0.00", "1.00", "   ", ""],
    ["", "FALSE", "TRUE", ";", ""],
    ["| ", "0", "1", " | ", " |"],
    ["[", "0", "1", ", ", "]"],
];

const HEADINGS: [&str; 10] = [
    "z={}\n",
    "\nZ = {}\n",
    "Layer {}\n",
    "\nLAYER {} of 9:\n\n",
    "--- slice {} ---\n",
    "# layer {}\n",
    "// z: {}\n",
    "A(:,:,{}) =\n\n",
    "# New slice\n",
    "# next, please\n",
];

/// Writes the rows of each layer from the top down, which is from the highest y.
fn rows_of(cells: &Pattern, sides: [i64; 3], style: [&str; 5]) -> Vec<Vec<String>> {
    let [before, empty, alive, between, after] = style;
    let mark = |place| match cells.cells().any(|cell| cell.position == place) {
        true => alive,
        false => empty,
    };
    let row = |y, z| Vec::from_iter((0..sides[0]).map(|x| mark([x, y, z]))).join(between);
    let layer = |z| {
        (0..sides[1])
            .rev()
            .map(move |y| format!("{before}{}{after}", row(y, z)))
    };
    (0..sides[2]).map(|z| layer(z).collect()).collect()
}

fn any_block() -> impl Strategy<Value = (Pattern, [i64; 3])> {
    (5..9_i64, 2..5_i64, 2..5_i64, any::<u64>()).prop_map(|(x, y, z, seed)| {
        let bounds = Bounds {
            min: [0; 3],
            max: [x - 1, y - 1, z - 1],
        };
        // The corners are alive, so that the block has no margin. A hole keeps it from being all one mark.
        let random = random_cells(bounds, 2, seed);
        let random = random.cells().map(|cell| cell.position);
        let places = random.chain([bounds.min, bounds.max, [1, 0, 0]]);
        (live_cells(places.filter(|it| it[..2] != [2, 0])), [x, y, z])
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn layers_under_headings_are_a_third_axis(
        (block, sides) in any_block(),
        style in proptest::sample::select(&ROWS),
        heading in proptest::sample::select(&HEADINGS),
        first in -2..2_i64,
    ) {
        let layers = (first..).zip(rows_of(&block, sides, style));
        let layers = layers.map(|(z, rows)| heading.replace("{}", &z.to_string()) + &rows.join("\n") + "\n");
        let text: String = layers.collect();
        prop_assert_eq!(shape(&text, ""), block, "{}", text);
    }

    #[test]
    fn an_array_nested_three_deep_has_layers(
        (block, sides) in any_block(),
        [open, close] in proptest::sample::select(&[["[", "]"], ["{", "}"], ["(", ")"], ["vec![", "]"], ["listOf(", ")"], ["[\n", "\n]"]]),
        [before, after] in proptest::sample::select(&[["", ""], ["int world[4][4][8] = ", ";"], ["np.array(", ", dtype=int)"], ["{\"cells\": ", "}"]]),
        comma in proptest::sample::select(&[", ", ",\n ", " "]),
    ) {
        let list = |items: Vec<String>| format!("{open}{}{close}", items.join(comma));
        let layers = rows_of(&block, sides, [open, "0", "1", ", ", close]);
        let text = format!("{before}{}{after}", list(layers.into_iter().map(list).collect()));
        prop_assert_eq!(shape(&text, ""), block, "{}", text);
    }
}

#[test]
fn a_heading_gives_its_layer_a_z_in_any_order() {
    let expected = live_cells([[1, 0, 0], [0, 0, 3], [0, 1, 3]]);
    assert_eq!(shape("z=2\n#.\n#.\nz=-1\n#.\n.#", "").population().alive, 4);
    assert_eq!(shape("z=2\n#.\n#.\nz=0\nz=-1\n..\n.#", ""), expected);
}

#[test]
fn layers_are_the_same_from_any_program() {
    let expected = shape("Layer 1\n...\n.##\nLayer 2\n#..\n#..", "");
    for text in [
        "[[\"...\", \".##\"], [\"#..\", \"#..\"]]",
        "3 2 2\n...\n.##\n#..\n#..",
        "2x2x3\n...\n.##\n\n#..\n#..",
        "3 2 2\n0 0 0\n0 1 1\n1 0 0\n1 0 0",
        "cat(3, [0 0 0; 0 1 1], [1 0 0; 1 0 0])",
        "A(:,:,1) = [0 0 0; 0 1 1];\nA(:,:,2) = [1 0 0; 1 0 0];",
        "[0 0 0; 0 1 1;;; 1 0 0; 1 0 0]",
        "2×3×2 Array{Int64, 3}:\n[:, :, 1] =\n 0  0  0\n 0  1  1\n\n[:, :, 2] =\n 1  0  0\n 1  0  0",
        ", , 1\n\n   [,1] [,2] [,3]\n[1,] 0 0 0\n[2,] 0 1 1\n\n, , 2\n\n   [,1] [,2] [,3]\n[1,] 1 0 0\n[2,] 1 0 0",
        "layers:\n  - - [0, 0, 0]\n    - [0, 1, 1]\n  - - [1, 0, 0]\n    - [1, 0, 0]",
        "{\"size\": [3,2,2], \"cells\": [[[0,0,0],[0,1,1]],[[1,0,0],[1,0,0]]]}",
        "let g: [[[u8; 3]; 2]; 2] = [[[0,0,0],[0,1,1]],[[1,0,0],[1,0,0]]];",
        "tf.Tensor(\n[[[0 0 0]\n  [0 1 1]]\n\n [[1 0 0]\n  [1 0 0]]], shape=(2, 2, 3), dtype=int32)",
    ] {
        assert_eq!(shape(text, ""), expected, "{text}");
    }
}

#[test]
fn gaps_that_may_be_layers_name_both_readings() {
    let spaced = ".#.\n..#\n###\n\n.#.\n..#\n###";
    assert_eq!(cells(spaced), cells("bo$2bo$3o2$bo$2bo$3o!"));
    assert!(notes(spaced).contains("one flat picture. To make them layers"));
    assert_eq!(shape(spaced, "rule=5766").bounds().unwrap().max, [2, 2, 1]);

    let commented = "# top\n.#.\n..#\n# bottom\n###\n...";
    assert!(notes(commented).contains("layers of a 3D world. To make them one flat"));
    assert_eq!(
        open_with(commented.as_bytes(), "dimensions=2"),
        open_with(b"bo$2bo$3o!", "")
    );
    assert_eq!(cells("# head\n.#.\n# body\n..#\n###"), live_cells(GLIDER));
    assert_eq!(cells("Level 1\n.#.\n..#\n###"), live_cells(GLIDER));
}

#[test]
fn three_numbers_that_are_not_the_sizes_divide_no_layers() {
    let rows = ".#.\n..#\n###\n#..\n...\n..#";
    assert_eq!(
        open_with(format!("6 3 2\n{rows}").as_bytes(), ""),
        open_with(rows.as_bytes(), "")
    );
    let states = open_with(b"3 2 2\n0 1 0\n2 0 1\n1 1 0", "table=matrix rule=B2/S/C4");
    assert_eq!(states.rule.dimensions(), Two);
    assert_eq!(
        states.pattern().unwrap().bounds().unwrap().sides(),
        [3, 4, 1]
    );
}

#[test]
fn a_first_row_that_may_be_sizes_names_both_readings() {
    assert!(notes("10 10 10\n1 2 3\n9 0 4").contains("read as a cell. If it is the world's size"));
    for list in [
        "10 10 10\n1 2 3\n10 0 4",
        "9 9\n-1 2\n3 4",
        "x y\n9 9\n1 2\n3 4",
    ] {
        assert!(!notes(list).contains("world's size"), "{list}");
    }
}

#[test]
fn layers_that_make_no_sense_are_refused_at_their_line() {
    for (text, says) in [
        (
            "z=0, w=0\n.#\n##\nz=0, w=1\n##\n##",
            "line 5: this row's layer",
        ),
        (".#\n##\nz=1\n##\n##", "line 1: this row's layer"),
        (
            "Step 1\n.#\n##\nStep 2\n##\n##",
            "line 4: it is between the rows",
        ),
        ("z=0..2\n.#\n##\nz=3\n##\n##", "line 2: this row's layer"),
        ("z=0\n.#\nz=1\nas above\nz=2\n##", "line 4: it is between"),
        ("z=0\n012\n110\nz=1\n300\n011", "line 2: '2' is not a cell"),
        ("z=0\n5 7\n3 4\nz=1\n5 7", "line 4"),
    ] {
        assert!(refusal(text).contains(says), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn a_flat_pattern_of_any_format_is_one_upright_layer() {
    let upright = live_cells(GLIDER.map(|[x, y, _]| [x, 2 - y, 0]));
    let flat = opened_story(read(GLIDER_RLE.as_bytes(), "", &Options::default()).unwrap());
    let mut png = std::io::Cursor::new(Vec::new());
    let is_alive = |x: u32, y: u32| GLIDER.contains(&[x.into(), y.into(), 0]);
    image::GrayImage::from_fn(3, 3, |x, y| [if is_alive(x, y) { 0 } else { 255 }].into())
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let written = ["a.rle", "a.mc", "a.cells", "a.ron"].map(|name| saved(&flat, name).0);
    let link = link::write(&flat.export(None)).unwrap();
    let typed = [
        ".#.\n..#\n###",
        "bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23:T4,4\nbo$2bo$3o!",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
        "0,1,0,0,0\n0,0,1,0,0\n1,1,1,0,0",
        &link,
    ];
    let files = written.into_iter().chain(typed.map(Vec::from));
    for bytes in files.chain([png.into_inner()]) {
        for (flags, rule) in [
            ("rule=B3/S23 dimensions=3", "2-3/3/2/M"),
            ("rule=Life size=9x9x3", "2-3/3/2/M"),
            ("rule=2,3/3 edges=infinite", "2-3/3/2/M"),
            ("rule=5766", "5-7/6/2/M"),
            ("rule=4/4/5", "4/4/5/M"),
            ("rule=R2,C0,S5-9,B7,Nball", "R2,C0,S5-9,B7,Nball"),
        ] {
            let context = format!("{flags}: {}", String::from_utf8_lossy(&bytes));
            let scene = open_with(&bytes, flags);
            assert_eq!(scene.rule.to_string(), rule, "{context}");
            assert_eq!(cropped(scene.pattern().unwrap()), upright, "{context}");
        }
        for flags in ["rule=/2/3", "rule=4/4/5 dimensions=2", "rule=Coral"] {
            assert_eq!(open_with(&bytes, flags).rule.dimensions(), Two, "{flags}");
        }
    }
}

#[test]
fn a_flat_patterns_own_rule_keeps_its_counts_or_makes_it_3d() {
    for (text, flags, rule) in [
        ("x = 1, y = 1, rule = 14/4\no!", "dimensions=3", "1,4/4/2/M"),
        ("x = 1, y = 1, rule = 3D5..7/6\no!", "", "5-7/6/2/M"),
        ("x = 1, y = 1, rule = 4/4/5\no!", "rule=4/4/5", "4/4/5"),
        (
            "x = 1, y = 1, rule = WireWorld\no!",
            "rule=5766",
            "5-7/6/2/M",
        ),
        ("Rule: 4, 5, 5, 5\n###", "", "4-5/5/2/M"),
        ("Rule: B3/S23\nz=0\n###\nz=1\n###", "", "2-3/3/2/M"),
        ("xq4_153", "dimensions=3", "2-3/3/2/M"),
        ("xq4_153", "rule=5766", "5-7/6/2/M"),
        ("xq4_153 2,3/3", "", "2-3/3/2/M"),
    ] {
        assert_eq!(
            open_with(text.as_bytes(), flags).rule.to_string(),
            rule,
            "{text}"
        );
    }
    let hensel = b"x = 1, y = 1, rule = B2-a/S12\no!";
    let error = read(hensel, "", &options("dimensions=3")).unwrap_err();
    assert!(error.to_string().contains("runs only in 2D"), "{error}");
}

#[test]
fn a_picture_keeps_its_margins_in_a_world_of_its_own_size() {
    let corner = |text: &str, flags| open_with(text.as_bytes(), flags).start;
    let at = |place| Start::Pattern(Arc::new(live_cells([place])));
    let picture = "#...\n....\n....";
    assert_eq!(corner(picture, "size=4x3"), at([-2, -1, 0]));
    assert_eq!(corner(picture, "size=4x3x5"), at([-2, 1, 0]));
    assert_eq!(corner(picture, "size=9x9"), at([0, 0, 0]));
    let layers = "z=0\n#...\n....\nz=1\n....\n....";
    assert_eq!(corner(layers, "size=4x2x2"), at([-2, 0, -1]));
}
