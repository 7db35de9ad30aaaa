//! Tests of macrocell files, and of saved worlds and links that hold trees.

use life::{Bounds, EngineChoice, Rule};

use super::*;

const PARITY: &str = "[M3]\n#R 1,3,5,7/1,3,5,7/2/C\n1 0 0 0 0 0 0 0 1\n";

fn advanced(text: &str, generations: u64) -> Opened {
    let story = read(text.as_bytes(), "test", &Options::default()).unwrap();
    opened_story(Story {
        generation: generations,
        ..story
    })
}

fn present(opened: &Opened) -> Scene {
    Scene::capture(&opened.universe).unwrap()
}

fn text_of(opened: &Opened, name: &str) -> String {
    String::from_utf8(saved(opened, name).0).unwrap()
}

fn link_of(opened: &Opened) -> String {
    link::write(&opened.export(None)).unwrap()
}

fn rule_without_walls() -> impl Strategy<Value = Rule> {
    prop_oneof![any_rule(Two), any_rule(Three)].prop_filter("birth on 0", |rule| !rule.is_born(0))
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_macrocell_file_keeps_any_cells(rule in rule_without_walls(), x in -90i64..90, seed: u64) {
        let (depth, name) = if rule.dimensions() == Two { (0, "a.mc") } else { (11, "a.mc3.gz") };
        let bounds = Bounds { min: [x, -9, -depth], max: [x + 40, 9, 0] };
        let start = random_cells(bounds, rule.states(), seed);
        let scene = Scene {
            rule,
            topology: Topology::infinite(rule.dimensions()),
            start: Start::Pattern(Arc::new(start.clone())),
            generation: seed,
            inside: None,
        };
        let (bytes, notices) = saved(&opened_story(Story::new("A tree", scene)), name);
        prop_assert!(notices.is_empty());
        let reopened = open_with(&bytes, "");
        prop_assert_eq!(reopened.rule, rule);
        prop_assert_eq!(reopened.generation, seed);
        prop_assert!(cells(&bytes) == start);
    }
}

#[test]
fn a_3d_leaf_lists_x_then_y_then_z_and_a_root_is_centred() {
    let expected = live_cells([[-3, -4, -4], [-4, -3, -2], [3, 3, 3]]);
    assert_eq!(
        cells("[M3]\n#R 4/4/2\n.*$//$*$/////$$$$$$$.......*$\n"),
        expected
    );
    let corners = live_cells([[-1, -1, -1], [0, -1, 0]]);
    assert_eq!(cells("[M3]\n#R 4/4/2\n1 1 0 0 0 0 1 0 0\n"), corners);
}

#[test]
fn a_broken_3d_tree_is_refused_by_its_line_and_cause() {
    for (nodes, cause) in [
        (
            "*$\n4 1 0 0 0",
            "line 4: \"4 1 0 0 0\" is not a node, which is a level and eight",
        ),
        ("////////*", "line 3: a leaf is larger than 8x8x8"),
        ("*$\n5 1 0 0 0 0 0 0 0", "line 4: node 1 has level 3"),
        ("1 2 0 0 0 0 0 0 0", "line 3: a cell is in state 2"),
    ] {
        let message = refusal(format!("[M3]\n#R 4/4/2\n{nodes}\n"));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn version_2_is_written_only_where_version_1_cannot_hold_the_world() {
    let small = advanced(PARITY, 7);
    assert!(text_of(&small, "a.ron").contains("version: 1,"));
    assert!(link_of(&small).starts_with("v=1&"));

    let vast = advanced(PARITY, (1 << 40) - 1);
    let expected = present(&vast);
    let world = text_of(&vast, "a.ron");
    assert!(world.contains("version: 2,") && world.len() < 100_000);
    assert_eq!(open_with(world.as_bytes(), ""), expected);
    // A link stores only how the world began, so version 1 is enough.
    assert!(link_of(&vast).starts_with("v=1&"));

    let tree = text_of(&vast, "a.mc3");
    let link = link_of(&advanced(&tree, (1 << 40) - 1));
    assert!(link.starts_with("v=2&"));
    assert_eq!(open_with(link.as_bytes(), ""), expected);
}

#[test]
fn a_world_beyond_the_reach_of_a_list_is_saved_as_a_tree_by_either_engine() {
    let far = text_of(&advanced(GLIDER_RLE, 6 * 10u64.pow(18)), "a.mc");
    for engine in [EngineChoice::Chunked, EngineChoice::Hashlife] {
        let story = read(far.as_bytes(), "test", &Options::default()).unwrap();
        let opened = Opened::new(story, Limits::default().with_engine(engine));
        let world = text_of(&opened, "a.ron");
        assert_eq!(open_with(world.as_bytes(), ""), present(&opened));
    }
}

#[test]
fn a_file_warns_exactly_when_its_cells_are_too_far_out_to_open_again() {
    // The glider's front reaches 10^18 at generation `last`, and is one cell past it four generations later.
    let last = 4 * (10u64.pow(18) - 2);
    let gliders = [last, last + 4].map(|generations| advanced(GLIDER_RLE, generations));
    let ships = [1000, 44 * 10u64.pow(17)].map(|generations| {
        let draft = Preset::find("Glider 4555").unwrap().draft();
        opened_story(Story {
            generation: generations,
            ..draft.complete(&options("edges=infinite")).unwrap()
        })
    });
    let cases = [(gliders, "a.rle"), (ships, "a.rle3")];
    for ([near, far], runs) in cases {
        for (opened, is_far) in [(&near, false), (&far, true)] {
            for name in [runs, "a.csv"] {
                let (bytes, notices) = saved(opened, name);
                let warns = notices.join(" ").contains("cannot open this file again");
                assert_eq!(warns, is_far, "{name}");
                let opened = read(&bytes, name, &Options::default());
                assert_eq!(opened.is_err(), is_far, "{name}");
            }
        }
    }
}

#[test]
fn a_format_that_lists_cells_refuses_a_vast_world_and_names_another() {
    let vast = advanced(PARITY, (1 << 20) - 1);
    for name in ["a.rle3", "a.csv", "a.glb", "a.stl", "a.vox"] {
        let export = vast.export(None);
        let format = Format::for_file(name, Three).unwrap();
        let message = format
            .write(&export, &mut Vec::new())
            .unwrap_err()
            .to_string();
        assert!(message.contains("1.15 × 10^18 cells"), "{message}");
        assert!(message.contains(".mc3"), "{message}");
    }
}
