//! Tests that a written file reads back, or says what it leaves out.

use super::*;

#[test]
fn whatever_is_written_gzipped_reads_back() {
    let opened = opened_story(Preset::find("Glider 4555").unwrap().story());
    for name in ["a.vox.gz", "a.rle3.gz", "a.csv.gz", "a.ron.gz"] {
        assert_eq!(
            cells(saved(&opened, name).0).population().alive,
            10,
            "{name}"
        );
    }
}

#[test]
fn a_format_says_what_it_leaves_out() {
    let mut story = Preset::find("Brian's Brain").unwrap().story();
    story.generation = 3;
    let opened = opened_story(story);
    assert_eq!(
        saved(&opened, "a.cells").1,
        [
            "Plaintext leaves out the rule (/2/3), the size and edges (200x140, wrapping), the generation (3), the position and the fading cells."
        ]
    );
    assert_eq!(
        cells(saved(&opened, "a.CELLS").0).population().alive,
        opened.universe.population().alive
    );
    assert_eq!(saved(&opened, "a.rle").1, [""; 0]);
    assert!(
        Format::for_file("a.rle3", Two)
            .unwrap_err()
            .to_string()
            .contains("holds a 3D world, so the name of a 2D world's file must end in one of .ron, .rle, .mc, .cells, .csv")
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_lifecube_writes_resumes_exactly(
        rule in prop_oneof![any_rule(Two), any_rule(Three)],
        sides in [0; 3].map(|_| prop_oneof![Just(0u32), 9u32..150]),
        edges in prop_oneof![Just(Edges::Wrap), Just(Edges::Dead), Just(Edges::Infinite)],
        far in prop_oneof![-3i64..3, -999_999_999_999_999_000..999_999_999_999_999_000i64],
        generation: u64,
        seed: u64,
    ) {
        let topology = if rule.is_born(0) { Topology::new(rule.dimensions(), [9, 70, 10], Edges::Dead) } else { Topology::new(rule.dimensions(), sides, edges) };
        let patch = Topology::new(rule.dimensions(), [seed as u32 % 9 + 1; 3], Edges::Wrap).bounds();
        let pattern = random_cells(patch, rule.states(), seed).translated(topology.sides().map(|side| if side == 0 { far } else { 0 })).unwrap();
        let scene = Scene {
 inside: None, rule, topology, start: Start::Pattern(Arc::new(pattern.clone())), generation };
        let opened = opened_story(Story::new("Test", scene.clone()));
        for name in [if rule.dimensions() == Two { "a.rle" } else { "a.rle3" }, "a.ron.gz"] {
            prop_assert_eq!(&open_with(&saved(&opened, name).0, ""), &scene);
        }
        let flags = format!("rule=//256 dimensions={} edges=infinite", rule.dimensions().axes());
        let Start::Pattern(listed) = open_with(&saved(&opened, "a.csv").0, &flags).start else { unreachable!() };
        prop_assert_eq!(listed.cells().collect::<Vec<Cell>>(), pattern.cells().collect::<Vec<_>>());
    }
}
