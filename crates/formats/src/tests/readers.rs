//! Tests of reading files that are loosely written, damaged or unsupported.

use super::*;

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

const GLIDER_IN_EVERY_FORMAT: [&str; 14] = [
    GLIDER_RLE,
    "!Name: Glider\n.O\n..O\nOOO\n",
    "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n#P 0 2\n***\n",
    "#Life 1.06\n2 2\n1 0\n2 1\n0 2\n1 2\n",
    "[M2] (test)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "x,y,z,state\n1,0,0,1\n2,1,0,1\n0,2,0,1\n1,2,0,1\n2,2,0,1\n",
    "3D version=1 size=20 pos=10,10,10\nx=3 y=3 z=1 rule=3D5..7/6\nbo$bbo$3o!\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2.A$\n#L 3A\n",
    "! \"main\" (cells 5)\n1k1h@!\n.O\n2.O\n3O\n",
    " x\n  x\nxxx\n",
    ".#.\n..#\n###\n",
    "0,1,0,0,0\n0,0,1,0,0\n1,1,1,0,0\n",
    "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n",
    "ply\nformat ascii 1.0\nelement vertex 5\nproperty int x\nproperty int y\nend_header\n1 0\n2 1\n0 2\n1 2\n2 2\n",
];

#[test]
fn every_format_survives_what_editors_and_forums_do_to_text() {
    for text in GLIDER_IN_EVERY_FORMAT {
        let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| {
            format!("{mark}{text}")
                .encode_utf16()
                .flat_map(unit)
                .collect::<Vec<_>>()
        };
        let (start, end) = text.split_at(9);
        for variant in [
            text.into(),
            format!("\u{feff}{text}").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.trim_end().into(),
            text.to_uppercase().into(),
            // In MCell a small letter is the first half of a high state.
            text.to_lowercase()
                .replace(".a", ".A")
                .replace("3a", "3A")
                .into(),
            format!(
                "\n\n{}",
                text.lines()
                    .map(|line| format!("  \u{a0} {line} \n"))
                    .collect::<String>()
            )
            .into(),
            format!("```\n{text}```\n").into(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            [gzipped(start.as_bytes()), gzipped(end.as_bytes())].concat(),
        ] {
            assert_eq!(
                cells(&variant),
                live_cells(GLIDER),
                "{:?}",
                String::from_utf8_lossy(&variant)
            );
        }
    }
}

#[test]
fn loosely_written_files_give_the_same_cells() {
    for text in [
        "bo$2bo$3o",
        "#C no header\nbob$2bo$\n3o!and then prose",
        "x=1,y=1\nbo$2bo$3o!",
        "x = 3, y = 3, rule = Life bo$2bo$3o!",
        "Look what I found:\nCode: Select all\nx = 3, y = 3, rule = 23/3\nbo$2bo$3o!",
        "Look what I found:\nCode: Select all\nbo$2bo$3o!",
        "> x = 3, y = 3\n> bo$2bo$3o!",
        "#P 5 5\n#R 7 7\nx = 3, y = 3\nbx$2by$\nxzo!",
        "x = 3, y = 3\nbo$0\n2bo$3 o!",
        "x = 3, y = 3, rule = LifeHistory\n.A$2BC$A2E3D!",
        ".*.\n..*\n***",
        "1,0\n2,1\n0,2\n1,2\n2,2\n2,2",
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "My glider, 2 by 2;;\n\nY; X ;note\n0;1;a\n;;\n1;2\n\n2,0;0\n\"2\";\"1\"\n2;+2;\"b;c\"",
        "sep=;\nx;y;state\n1;0;1\n2;1;1\n0;2;1\n1;2;1\n2;2;1\n9;9;0",
    ] {
        assert_eq!(cells(text), live_cells(GLIDER), "{text}");
    }
    assert_eq!(
        cells(b"#C caf\xe9\nx = 3, y = 3\nbo$2bo$3o!"),
        live_cells(GLIDER)
    );
    assert_eq!(cells("!gap\nO\n\nO"), live_cells([[0, 0, 0], [0, 2, 0]]));
    assert_eq!(cells("x = 0, y = 0\nb!"), Pattern::default());
}

#[test]
fn capitals_are_states_under_a_rule_that_has_them() {
    let states = |pattern: Pattern| pattern.cells().map(|cell| cell.state).collect::<Vec<_>>();
    assert_eq!(
        states(cells("x = 0, y = 0, rule = /2/256\nBOop\nA.yO!")),
        [2, 15, 1, 25, 255]
    );
    assert_eq!(
        states(cells("[M2]\n#R /2/3\n1 0 1 2 0\n2 1 0 0 1")),
        [1, 2, 1, 2]
    );
    assert_eq!(
        open_with(b"AB$BA!", "rule=/2/3").start,
        open_with(b"x=2,y=2,rule=/2/3\nAB$BA!", "").start
    );
}

#[test]
fn patterns_land_where_golly_puts_them() {
    for (text, corner) in [
        (
            "#CXRLE Pos=-7,4000000000000\nx = 1, y = 1\no!",
            [-7, 4_000_000_000_000, 0],
        ),
        ("x = 5, y = 4, rule = B3/S23:T30,20\no!", [-2, -2, 0]),
        ("x = 0, y = 0, rule = B3/S23:P10,10\no!", [-5, -5, 0]),
        ("x = 11, y = 1, rule = B3/S23:P10,8\no!", [-5, -4, 0]),
        ("#MCell 4.20\n#BOARD 40x41\n#L 3$5.A", [0, 0, 0]),
        (
            "3D version=1 size=41 pos=0,40,20\nx=1 y=1 z=1 rule=3D4/4\no!",
            [-20, 20, 0],
        ),
    ] {
        assert_eq!(cells(text), live_cells([corner]), "{text}");
    }
}

#[test]
fn a_broken_or_unsupported_file_is_refused_with_its_line_and_cause() {
    for (text, says) in [
        ("", "it is empty"),
        (" \n\n", "it is empty"),
        ("#C only talk", "only comments"),
        ("Dear diary, today", "does not begin any format"),
        ("x = 3, y = 3\nbo$\n2b?o!", "line 3: '?' does not belong"),
        (
            "2o3bkk4o2b\nbo$3o!",
            "line 1: \"2o3bkk4o2b\" does not begin any format",
        ),
        (
            "x = 3, y = 3\nbo$12",
            "line 2: it is cut off after the count 12",
        ),
        (
            "x = three, y = 3\no!",
            "line 1: x = \"three\" is not a size",
        ),
        (
            "x = 1, y = 1\n99999999999999999999o!",
            "line 2: a count is too large",
        ),
        (
            "x = 1, y = 1\n100000000000000o!",
            "line 2: the pattern is too large",
        ),
        (
            "x = 1, y = 1\n9000000000000000000$9000000000000000000$o!",
            "too far",
        ),
        ("x = 2, y = 1\nAB!", "B beside A or . means state 2"),
        ("x = 2, y = 1, rule = /2/3\nAC!", "state 3"),
        ("x = 1, y = 1, rule = WireWorld\nF!", "state 6"),
        (
            "#C\nx = 1, y = 1, rule = LifeSuper\no!",
            "line 2: in the rule \"LifeSuper\", this is one of Golly's Super",
        ),
        ("x = 1, y = 1, rule = B026/S1:P9\no!", "inverted"),
        (
            "@RULE T\n@TABLE\nn_states:1",
            "line 3: \"1\" is not a number of states",
        ),
        ("x = 1, y = 1, rule = B0123478/S01234678:T9\no!", "inverted"),
        (
            "x = 9, y = 1, rule = B3/S23:T4\n9o!",
            "does not fit in a world of 4x4",
        ),
        ("3D version=2\nx=1 y=1 z=1 rule=3D4/4\no!", "version \"2\""),
        ("!Name\n.O\n.Q", "line 3: 'Q' is not a cell"),
        (
            "#Life 1.06\n0 0\n1 two",
            "line 3: \"1 two\" is not a position",
        ),
        (
            "#MCell 4.20\n#GAME Margolus\n#L A",
            "line 2: its rule is of MCell's family \"Margolus\"",
        ),
        (
            "[M2]\n4 1 0 0 0",
            "line 2: node 1 is used before it is defined",
        ),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: node 1 has level 3"),
        ("x,y\n\n1,2\n\n3,4.5\n", "line 5: y is \"4.5\""),
        ("x;y\n1.000;2", "line 2: x is \"1.000\""),
        ("x,y,z\n1,2", "line 2: z is missing"),
        ("1,2\n1,2,3", "line 2: it is not a row"),
        (
            "0,0,0,1\n0,0,0,2",
            "line 2: the cell [0, 0, 0] has states 1 and 2",
        ),
        ("x,y\n#DIV/0!,2", "line 2: x is \"#DIV/0!\""),
        ("n/a,2\n1,2", "line 1: x is \"n/a\""),
        ("0,0,0,256", "state 256"),
        ("(version: 4, future: [1])", "version 4"),
        (
            "(version: 1, title: \"x\"",
            "line 1: this saved world is cut off",
        ),
        ("\0\x01\x02binary", "binary data"),
        ("3\0o\0!\0", "UTF-16 with no byte order mark"),
    ] {
        assert!(refusal(text).contains(says), "{text:?}: {}", refusal(text));
    }
    assert!(refusal(&gzipped(GLIDER_RLE.as_bytes())[..30]).contains("damaged or cut off"));
    assert!(refusal(format!("(version: 1, x: {}", "[".repeat(100_000))).contains("nests deeper"));
}

#[test]
fn a_tree_of_trillions_opens_without_being_expanded() {
    let nodes: String = (4..=24)
        .map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3))
        .collect();
    let scene = open_with(format!("[M2]\n*$\n{nodes}").as_bytes(), "");
    assert_eq!(scene.start.cell_count(), 4u64.pow(21));
}

#[test]
fn a_preset_with_a_slip_is_refused_with_its_cause() {
    for (right, wrong, says) in [
        ("size: (4, 3, 2),", "", "dead edges need a size"),
        ("extent: Full", "extent: 12", "12 is not a value"),
        ("class: Crawling,", "", "lacks the field class"),
        (
            "class: Crawling,",
            "class: Crawling",
            "this preset is damaged: a comma is missing",
        ),
        (
            "class: Crawling",
            "class: Creeping",
            "\"Creeping\" is not one of ",
        ),
        (
            "class: Crawling,",
            "class: Crawling, class: Crawling,",
            "the field class is given twice",
        ),
        (
            "class: Crawling,",
            "class: Crawling, style: (shade: true),",
            "there is no field \"shade\"",
        ),
        (
            "class: Crawling,",
            "class: Crawling, style: (shadows: 1),",
            "takes true or false",
        ),
        (
            "class: Crawling,",
            "class: Crawling, style: (glow: 300),",
            "outside its field's range",
        ),
        (
            "size: (4, 3, 2)",
            "size: (4, 3)",
            "too many or too few values",
        ),
    ] {
        let problem =
            refusal(include_str!("../../../../tests/fixtures/v1/preset.ron").replace(right, wrong));
        assert!(problem.contains(says), "{problem}");
    }
}

#[test]
fn a_file_that_needs_an_option_says_which_and_names_no_flag() {
    for (text, option) in [
        ("x = 1, y = 1\nC!", NeededOption::Rule),
        ("[M3]\n1 2 0 0 0 0 0 0 0", NeededOption::Rule),
        ("xq1_3_03", NeededOption::Rule),
        ("xq4_7-7-1", NeededOption::Rule),
        ("0,1,0,0,0\n0,0,7,0,0", NeededOption::Matrix),
    ] {
        let error = read(text.as_bytes(), "test", &Options::default()).unwrap_err();
        assert_eq!(error.needed_option(), Some(option), "{text}");
        assert!(!error.to_string().contains("--"), "{error}");
    }
}

#[test]
fn the_unpacking_limit_covers_all_gzip_members() {
    let members = gzipped(&[b'b'; 600_000]).repeat(2);
    let error =
        text::unpack(flate2::read::MultiGzDecoder::new(&members[..]), 1_000_000).unwrap_err();
    assert_eq!(
        error.to_string(),
        "it unpacks to more than the limit of 1 MB"
    );
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_damaged_file_is_read_or_refused_without_a_panic(
        text in proptest::sample::select(&GLIDER_IN_EVERY_FORMAT),
        damage in proptest::collection::vec((any::<proptest::sample::Index>(), "[0-9]{1,2}|[1-9][0-9]{11,20}|[-=,;$/!#:\n\t\" xyz3DpO*.é\u{a0}|'(\\[\\]]{0,3}|\nz=[0-2]\n"), 1..4),
    ) {
        let mut text = text.to_owned();
        for (place, insertion) in damage {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.ceil_char_boundary(start + 1), &insertion);
        }
        match read(text.as_bytes(), "test", &Options::default()) {
            Ok(story) => {
                if let (Ok(universe), Start::Pattern(pattern)) = (story.record.scene.build(Limits::megabytes(50)), &story.record.scene.start) {
                    prop_assert_eq!(universe.population(), pattern.population());
                }
            }
            Err(error) => prop_assert!(error.to_string().len() < 500),
        }
    }
}
