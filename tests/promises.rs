//! What users stored with a release opens in every later one.

mod support;

use support::Folder;

const WORLD: &str = include_str!("fixtures/v1/world.ron");
const LINK: &str = include_str!("fixtures/v1/link.txt");
const PRESET: &str = include_str!("fixtures/v1/preset.ron");
const SETTINGS: &str = include_str!("fixtures/v1/settings.ron");
const CELLS: &str = include_str!("fixtures/v1/cells.csv");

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
    let link = include_str!("fixtures/v1-additions/link.txt");
    for stored in [include_str!("fixtures/v1-additions/autosave"), link] {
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
    for stored in [WORLD, PRESET, LINK] {
        let newer = stored
            .replace("version: 1", "version: 2")
            .replace("#v=1", "#v=2");
        folder.write("newer.ron", &newer);
        assert!(
            folder
                .refusal("run newer.ron -o newer.ron", 1)
                .contains("version 2")
        );
        assert_eq!(folder.read("newer.ron"), newer);
        assert_eq!(folder.names().len(), 1);
    }
}

#[test]
fn an_author_and_comments_come_back_from_a_world_and_a_link() {
    let folder = Folder::new();
    let link = include_str!("fixtures/v1-additions/annotated-link.txt");
    for stored in [include_str!("fixtures/v1-additions/annotated.ron"), link] {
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
    let link = include_str!("fixtures/v1-additions/styled-link.txt");
    folder.write("show.ron", include_str!("fixtures/v1-additions/show.ron"));
    let cells = folder.cells("show.ron -n 2");
    assert_eq!(cells.len(), 228);
    for stored in [include_str!("fixtures/v1-additions/styled.ron"), link] {
        folder.write("stored", stored);
        assert_eq!(folder.json("run stored --link")["link"], link.trim());
        assert_eq!(folder.cells("stored"), cells);
    }
}
