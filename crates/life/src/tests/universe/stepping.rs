//! Compares totalistic worlds with the naive step, and checks their limits, soups and views.

use super::*;

#[test]
fn every_width_neighbourhood_and_edge_matches_the_naive_step() {
    let solid = [
        "4-7/6-8/10/M",
        "0-2/1,3/2/N",
        "2-5/3-4/3/E",
        "1-3/2/256/C",
        "3-6/0,3/5/H",
    ];
    for rule in solid
        .into_iter()
        .chain(["B3/S23", "345/2/4", "B2/S013V", "B2/S34H"])
    {
        let rule: Rule = rule.parse().unwrap();
        for (width, edges) in WIDTHS
            .into_iter()
            .flat_map(|width| [(width, Edges::Wrap), (width, Edges::Dead)])
        {
            for sides in [[width, 4, 3], [3, width, 4], [4, 3, width]] {
                let topology = Topology::new(rule.dimensions(), sides, edges);
                assert_matches_naive(
                    rule,
                    topology,
                    random_cells(topology.bounds(), rule.states(), width.into()),
                    3,
                );
            }
        }
    }
}

/// The run is long enough for most rows to sleep while gliders and debris cross the edges of whole and short chunks.
#[test]
fn sleeping_rows_wake_in_time() {
    for (seed, rule) in (0..).zip(["B3/S23", "B36/S23", "B3/S238"]) {
        for (sides, edges) in [
            ([70, 67, 1], Edges::Wrap),
            ([64, 128, 1], Edges::Wrap),
            ([9, 131, 1], Edges::Dead),
            ([0; 3], Edges::Infinite),
        ] {
            let topology = Topology::new(Two, sides, edges);
            let patch = Topology::new(Two, [9, 67, 1], Edges::Dead);
            let mut start = Universe::new(Rule::LIFE, patch, Limits::default()).unwrap();
            start
                .sow(Soup {
                    extent: SoupExtent::Full,
                    density: 0.35,
                    seed,
                })
                .unwrap();
            let shift = if sides[0] == 9 {
                [0, 30, 0]
            } else {
                [27, 0, 0]
            };
            assert_matches_naive(
                rule.parse().unwrap(),
                topology,
                start.pattern().unwrap().translated(shift).unwrap(),
                300,
            );
        }
    }
}

#[test]
fn a_cell_fades_through_every_state_count() {
    for states in 2..=256u16 {
        let rule = format!("//{states}/M").parse().unwrap();
        let mut universe = world(
            rule,
            Topology::new(Three, [1; 3], Edges::Dead),
            &live_cells([[0; 3]]),
        );
        for state in (2..states).chain([0, 0]) {
            universe.step().unwrap();
            assert_eq!(u16::from(universe.state([0; 3])), state, "{rule}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn bounded_worlds_match_the_naive_step(
        rule in any_dimensions_and_rule(),
        sides in (proptest::sample::select(&WIDTHS), proptest::sample::select(&WIDTHS[..7]), 1u32..4)
            .prop_map(|(a, b, c)| [a, b, c]).prop_shuffle(),
        edges in any_edges(),
        seed: u64,
    ) {
        let topology = Topology::new(rule.dimensions(), sides, edges);
        assert_matches_naive(rule, topology, random_cells(topology.bounds(), rule.states(), seed), 3);
    }

    /// The cells start across a corner where eight chunks meet.
    #[test]
    fn infinite_axes_match_the_naive_step(
        rule in any_dimensions_and_rule().prop_filter("birth on 0", |rule| !rule.is_born(0)),
        sides in [0, 1].map(|_| prop_oneof![3 => Just(0u32), 1 => 6u32..9]),
        chunk in prop_oneof![-2i64..2, Just(-100_000_000_000)],
        edges in any_edges(),
        seed: u64,
    ) {
        let topology = Topology::new(rule.dimensions(), [sides[0], sides[1], 0], edges);
        let corner = [0, 1, 2].map(|axis| if topology.sides()[axis] == 0 { [32, 32, 4][axis] + 64 * chunk } else { 0 });
        let cells = random_cells(Topology::new(rule.dimensions(), [6; 3], edges).bounds(), rule.states(), seed);
        assert_matches_naive(rule, topology, cells.translated(corner).unwrap(), 5);
    }

    /// The runs are long enough for chunks to fall asleep, be freed and be woken by edits.
    #[test]
    fn sleeping_chunks_wake_for_edits_and_travellers(
        rule in lively_rule(),
        side in prop_oneof![Just(0u32), Just(80), Just(129)],
        edges in any_edges(),
        edits in proptest::collection::vec(([-36i64..-28, -36i64..-28, -6i64..-2], any::<u64>(), 0u64..40), 1..4),
    ) {
        let topology = Topology::new(rule.dimensions(), [side; 3], edges);
        let mut expected = Pattern::default();
        let mut universe = world(rule, topology, &expected);
        for ([x, y, z], seed, generations) in edits {
            let place = [x, y, if rule.dimensions() == Two { 0 } else { z }];
            let patch = Topology::new(rule.dimensions(), [5; 3], edges).bounds();
            let cells = random_cells(patch, 2, seed).translated(place).unwrap();
            universe.insert(&cells).unwrap();
            expected = Pattern::from_cells(expected.cells().chain(cells.cells())).unwrap();
            universe.advance(generations).unwrap();
            for _ in 0..generations {
                expected = reference::step(&rule, topology, &expected);
            }
            prop_assert!(universe.pattern().unwrap() == expected);
        }
    }

    #[test]
    fn visible_cells_match_a_naive_listing(
        sides in prop_oneof![Just([0u32; 3]), Just([66, 66, 3]), Just([130, 4, 35]), Just([5, 130, 70])],
        density in 0.3..1.0,
        states in 2u16..=256,
    ) {
        let mut universe = soup_world(&format!("14-26/13-14/{states}"), sides, if sides[0] == 0 { 12 } else { 70 }, density);
        universe.advance(2).unwrap();
        let mut expected = reference::visible_cells(&universe.pattern().unwrap());
        expected.sort();
        for level in InstructionSet::available() {
            universe.use_instruction_set(level);
            let mut listed = Vec::new();
            universe.visible_cells(|first, cells| {
                let position = |cell: &VisibleCell| add(first, cell.offset.map(i64::from));
                listed.extend(cells.iter().map(|cell| (Cell { position: position(cell), state: cell.state }, cell.neighbours)));
                true
            });
            listed.sort();
            prop_assert!(listed == expected, "{}", level.name());
        }
    }
}

#[test]
fn an_infinite_world_matches_a_box_that_the_pattern_never_fills() {
    for (rule, side) in [("B3/S23", 300), ("4-7/6-8/10", 170)] {
        let [infinite, bounded] = [0, side].map(|side| {
            let mut universe = soup_world(rule, [side; 3], 40, 0.3);
            universe.advance(60).unwrap();
            universe.pattern().unwrap()
        });
        assert!(infinite.population().alive > 0, "{rule}");
        assert!(infinite == bounded, "{rule}");
    }
}

#[test]
fn slices_and_threads_give_the_same_cells() {
    let start = soup_world("4-7/6-8/10", [130, 200, 200], 200, 0.25);
    let [one_thread, three_threads] = [1, 3].map(|threads| {
        let mut universe = start.clone();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| universe.advance(5)).unwrap();
        universe.pattern().unwrap()
    });
    let mut sliced = Stepper::from(start);
    let mut pauses = 0;
    while sliced.generation() < 5 {
        sliced.work(5, Work::microseconds(25)).unwrap();
        pauses += sliced.earliest_stop() - sliced.generation();
    }
    assert!(pauses > 50);
    assert!(one_thread == three_threads);
    assert!(one_thread == sliced.settle().pattern().unwrap());
}

#[test]
fn a_full_world_takes_under_a_byte_a_cell() {
    let universe = soup_world("4-7/6-8/10", [256; 3], 256, 0.25);
    assert!((12_000_000..256 * 256 * 256).contains(&universe.memory()));
}

#[test]
fn distant_blinkers_cost_two_chunks_and_keep_their_phase() {
    let far = 64 * 62_500_000_000;
    let mut universe = life(
        [-far, far]
            .into_iter()
            .flat_map(|x| [-1, 0, 1].map(|dx| [x + dx, 0, 0])),
    );
    universe.advance(1_000_000_000_001).unwrap();
    assert_eq!(
        universe.cells().planes(Crop::none()).unwrap().chunk_count(),
        2
    );
    assert_eq!(
        universe.pattern(),
        Ok(live_cells(
            [-far, far]
                .into_iter()
                .flat_map(|x| [-1, 0, 1].map(|y| [x, y, 0]))
        ))
    );
}

#[test]
fn a_glider_leaves_no_chunks_behind() {
    let mut universe = life(GLIDER);
    universe.advance(40_000).unwrap();
    assert_eq!(
        universe.pattern(),
        live_cells(GLIDER).translated([10_000, 10_000, 0])
    );
    assert!(universe.cells().planes(Crop::none()).unwrap().alive.len() < 10);
}

#[test]
fn impossible_worlds_are_refused() {
    let refusal = |rule: &str, dimensions: Dimensions, side| {
        let topology = Topology::new(dimensions, [side; 3], Edges::Wrap);
        Universe::new(rule.parse().unwrap(), topology, Limits::default())
            .err()
            .unwrap()
            .to_string()
    };
    assert!(
        refusal("4/4/5", Three, u32::MAX).ends_with("too large: the limit is 2000 MB of memory")
    );
    assert!(refusal("B0/S/C3", Two, 0).starts_with("birth on 0 neighbours needs a bounded world"));
    assert_eq!(
        refusal("B3/S23", Three, 5),
        "B3/S23 is a 2D rule, and the world is 3D"
    );
    let huge = Soup {
        extent: SoupExtent::Side(u32::MAX),
        ..Soup::default()
    };
    assert!(matches!(
        life([]).sow(huge),
        Err(UniverseError::TooLarge { .. })
    ));
}

#[test]
fn a_new_rule_keeps_the_cells_that_it_has_states_for() {
    let mut universe = soup_world("4-7/6-8/10", [70; 3], 66, 0.25);
    universe.advance(9).unwrap();
    let rule = "4/4/5".parse().unwrap();
    let kept = Pattern::from_cells(
        universe
            .pattern()
            .unwrap()
            .cells()
            .filter(|cell| cell.state < 5),
    )
    .unwrap();
    let mut changed = universe.with_rule(rule).unwrap();
    assert!(changed.pattern().unwrap() == kept);
    changed.step().unwrap();
    assert!(changed.pattern().unwrap() == reference::step(&rule, universe.topology(), &kept));
}

/// The cells come from the published definitions of SplitMix64 and xoshiro256++, written out here.
#[test]
fn a_seed_always_gives_the_same_soup() {
    let mut state = [1, 2, 3, 4].map(|index| {
        let mixed = 0x9E37_79B9_7F4A_7C15_u64
            .wrapping_mul(index)
            .wrapping_add(1);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    });
    let places =
        (0..70 * 70 * 3).map(|index| [index % 70 - 35, index / 70 % 70 - 35, index / 4900 - 1]);
    let expected = live_cells(places.filter(|_| {
        let [a, b, c, d] = state;
        state = [
            a ^ d ^ b,
            b ^ c ^ a,
            c ^ a ^ b << 17,
            (d ^ b).rotate_left(45),
        ];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a) < 1 << 62
    }));
    assert!(soup_world("4/4/5", [99, 0, 3], 70, 0.25).pattern().unwrap() == expected);
}

#[test]
fn settling_inside_a_generation_finishes_that_one() {
    let mut whole = soup_world("4-7/6-8/10", [130; 3], 130, 0.25);
    let mut sliced = Stepper::from(whole.clone());
    sliced.work(9, Work::LEAST).unwrap();
    assert_eq!(sliced.generation(), 0);
    assert_eq!(sliced.earliest_stop(), 1);
    whole.step().unwrap();
    let settled = sliced.settle();
    assert_eq!(settled.generation(), 1);
    assert!(settled.pattern() == whole.pattern());
}

#[test]
fn a_crop_has_the_cells_in_its_region_and_no_other() {
    let mut universe = soup_world("4-7/6-8/10", [0; 3], 80, 0.25);
    universe.advance(4).unwrap();
    let region = Bounds {
        min: [-35, -3, -20],
        max: [33, 37, 5],
    };
    for states in [StateSet::ALL, 1.into(), "2,4-5".parse().unwrap()] {
        let is_kept = |cell: &Cell| region.contains(cell.position) && states.contains(cell.state);
        let expected = Pattern::from_cells(universe.pattern().unwrap().cells().filter(is_kept));
        let cropped = universe.cells().planes(Crop { region, states }).unwrap();
        assert!(Cells::Planes(&cropped).pattern() == expected);
    }
}
