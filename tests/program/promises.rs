//! Tests that whatever users stored with an earlier release still opens.

use crate::support::{Folder, json_lines};

const WORLD: &str = include_str!("../fixtures/v1/world.ron");
const LINK: &str = include_str!("../fixtures/v1/link.txt");
const PRESET: &str = include_str!("../fixtures/v1/preset.ron");
const SETTINGS: &str = include_str!("../fixtures/v1/settings.ron");
const CELLS: &str = include_str!("../fixtures/v1/cells.csv");

#[test]
fn version_1_worlds_and_links_give_their_cells_and_keep_their_view() {
    let folder = Folder::new();
    for stored in [WORLD, LINK] {
        folder.write("stored", stored);
        assert_eq!(
            folder.json("run stored --link -o cells.csv")["link"],
            LINK.trim()
        );
        assert_eq!(folder.read("cells.csv"), CELLS);
    }
}

#[test]
fn a_rewound_world_keeps_the_edit_that_lies_ahead_of_it() {
    let folder = Folder::new();
    let link = include_str!("../fixtures/v1-additions/link.txt");
    for stored in [include_str!("../fixtures/v1-additions/autosave"), link] {
        folder.write("stored", stored);
        assert_eq!(folder.json("run stored --link")["link"], link.trim());
        assert_eq!(folder.json("run stored -n 6")["alive"], 3);
        assert_eq!(folder.json("run stored -n 7")["alive"], 7);
    }
}

#[test]
fn a_version_1_preset_gives_its_cells() {
    let folder = Folder::new();
    folder.write("mine.ron", PRESET);
    let cells = [
        [0, -1, -1],
        [-2, 0, -1],
        [-2, 1, -1],
        [-1, 1, -1],
        [-2, -1, 0],
        [0, -1, 0],
        [1, -1, 0],
        [0, 1, 0],
    ];
    assert_eq!(
        folder.cells("mine.ron"),
        cells.map(|[x, y, z]| [x, y, z, 1])
    );
}

#[test]
fn version_1_settings_point_links_at_their_site_and_newer_ones_are_left_alone() {
    let folder = Folder::new();
    let name = "state/lifecube/settings.ron";
    folder.write(name, SETTINGS);
    assert!(
        folder
            .run("run --link")
            .contains("\nhttps://example.org/life/#v=1&")
    );

    let newer = SETTINGS.replace("version: 1", "version: 2");
    folder.write(name, &newer);
    let output = folder.output("run --link");
    assert!(String::from_utf8_lossy(&output.stderr).contains("the settings file is version 2"));
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(folder.read(name), newer);
}

#[test]
fn a_newer_version_is_refused_by_name_and_left_untouched() {
    let folder = Folder::new();
    for (stored, version) in [(WORLD, 4), (PRESET, 2), (LINK, 4)] {
        let newer = stored
            .replace("version: 1", &format!("version: {version}"))
            .replace("#v=1", &format!("#v={version}"));
        folder.write("newer.ron", &newer);
        assert!(
            folder
                .refusal("run newer.ron -o newer.ron", 1)
                .contains(&format!("version {version}"))
        );
        assert_eq!(folder.read("newer.ron"), newer);
        assert_eq!(folder.names().len(), 1);
    }
}

#[test]
fn an_author_and_comments_come_back_from_a_world_and_a_link() {
    let folder = Folder::new();
    let link = include_str!("../fixtures/v1-additions/annotated-link.txt");
    for stored in [include_str!("../fixtures/v1-additions/annotated.ron"), link] {
        folder.write("stored", stored);
        assert_eq!(
            folder.json("run stored --link -o a.rle")["link"],
            link.trim()
        );
        assert!(
            folder
                .read("a.rle")
                .contains("#N Glider\n#O Richard K. Guy\n#C Found in 1969.\n#C It moves at c/4.\n")
        );
    }
}

#[test]
fn a_symmetric_soup_and_a_styled_look_come_back_from_a_world_a_link_and_a_preset() {
    let folder = Folder::new();
    let link = include_str!("../fixtures/v1-additions/styled-link.txt");
    folder.write(
        "show.ron",
        include_str!("../fixtures/v1-additions/show.ron"),
    );
    let cells = folder.cells("show.ron -n 2");
    assert_eq!(cells.len(), 228);
    for stored in [include_str!("../fixtures/v1-additions/styled.ron"), link] {
        folder.write("stored", stored);
        assert_eq!(folder.json("run stored --link")["link"], link.trim());
        assert_eq!(folder.cells("stored"), cells);
    }
}

#[test]
fn version_2_trees_give_their_cells_in_their_places() {
    let folder = Folder::new();
    let link = include_str!("../fixtures/v2/parity-link.txt");
    let world = include_str!("../fixtures/v2/parity.ron");
    for stored in [world, link, include_str!("../fixtures/v2/parity.mc3")] {
        folder.write("stored", stored);
        assert_eq!(folder.json("run stored --link")["link"], link.trim());
        // At generation 2^20 the cells are the corners of a cube.
        let cells = folder.cells("stored -n 1");
        assert_eq!(cells.len(), 8);
        for [x, y, z, _] in cells {
            assert_eq!([x, y, z].map(i64::abs), [1 << 20; 3]);
        }
    }
}

#[test]
fn a_version_2_world_keeps_its_fading_cells() {
    let folder = Folder::new();
    folder.write("stored", include_str!("../fixtures/v2/kite.ron"));
    folder.run("run stored -n 3 -o stored.mc");
    folder.run("run --preset kite -n 65539 -o grown.mc");
    assert_eq!(folder.read("stored.mc"), folder.read("grown.mc"));
}

/// The fixture's table moves every cell up, and so through the twisted edge.
#[test]
fn version_2_keeps_a_rule_table_and_twisted_edges() {
    let folder = Folder::new();
    for stored in [
        include_str!("../fixtures/v2/twisted-table.ron"),
        include_str!("../fixtures/v2/twisted-table-link.txt"),
    ] {
        folder.write("stored", stored);
        assert_eq!(folder.json("run stored")["grid"], "K8*+1,6");
        assert_eq!(
            folder.cells("stored -n 1"),
            [[1, -3, 0, 1], [-2, 2, 0, 2], [-1, 2, 0, 1]]
        );
    }
}

/// The packed cells are a full square, of which only the sides have three or five neighbours.
#[test]
fn version_3_opens_packed_cells_and_replayed_ones() {
    let folder = Folder::new();
    folder.write("stored", include_str!("../fixtures/v3/packed.ron"));
    assert_eq!(folder.json("run stored")["alive"], 600 * 600);
    assert_eq!(folder.json("run stored")["fading"], 0);
    assert_eq!(
        folder.json("run stored --rule B/S35/C3 -n 1")["alive"],
        4 * 599
    );

    folder.write("stored", include_str!("../fixtures/v3/autosave"));
    let report = folder.json("run stored");
    assert_eq!(report["generation"], 7);
    assert_eq!(
        folder.cells("stored"),
        folder.cells("--preset 445 --rule 4/4/6 -n 7")
    );
}

#[test]
fn version_3_opens_a_world_and_a_link_that_are_confined_to_a_shape() {
    let folder = Folder::new();
    let unbroken = "--rule 0-6/1,3/2/N --size 20 --soup 2 --density 1 --inside shape.csv -n 30";
    let bar = (-6..6).flat_map(|x| [format!("{x},0,0\n"), format!("{x},0,1\n")]);
    folder.write("shape.csv", bar.collect::<String>().as_str());
    for stored in [
        include_str!("../fixtures/v3/confined.ron"),
        include_str!("../fixtures/v3/confined.link"),
    ] {
        folder.write("stored", stored);
        assert_eq!(folder.json("run stored -n 28")["alive"], 22);
        assert_eq!(folder.cells("stored -n 28"), folder.cells(unbroken));
    }
}

#[test]
fn a_version_1_checkpoint_carries_its_search_on() {
    let folder = Folder::new();
    folder.write(
        "kept",
        include_str!("../fixtures/v1-additions/checkpoint.json"),
    );
    let search = "search soups --rule B3/S23 --soup 5 --count 30 --json";
    let resumed = folder.output(&format!("{search} --checkpoint kept"));
    assert!(String::from_utf8_lossy(&resumed.stderr).contains("Going on after 10 soups"));
    assert_eq!(String::from_utf8_lossy(&resumed.stdout), folder.run(search));
}

#[test]
fn a_census_gives_the_counts_of_the_first_release() {
    for (soups, commonest) in [
        (
            "--rule B3/S23 --soup 16 --density 0.5 --count 300",
            [1853, 1721, 953, 560, 292, 271],
        ),
        ("--rule 5-7/6/2 --count 100", [640, 394, 65, 59, 28, 26]),
    ] {
        let objects = json_lines(&Folder::new().run(&format!("search soups {soups} --json")));
        let counts: Vec<_> = objects.iter().map(|it| it["count"].clone()).collect();
        assert_eq!(counts[..6], commonest);
    }
}
