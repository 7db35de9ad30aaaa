//! Checks that saving a world in any format, reopening it with flags and stepping on gives the cells of one unbroken
//! run.
//!
//! Where a format cannot keep something, the test supplies only what the save's notices say was left out.

use std::path::Path;
use std::sync::Arc;

use clap::Parser;
use formats::{Format, link, picture_file};
use life::testing::{any_rule, any_rule_of_other_family, live_cells, random_cells, seeded};
use life::{
    Bounds, Cell, Dimensions, Edges, Limits, Pattern, Rule, Topology, Totalistic, Universe,
    subtract,
};
use proptest::prelude::*;
use proptest::sample::select;
use scene::{
    Change, DatedChange, Edit, Preset, Scene, Start, Story, format_grid, parse_grid,
    table_file_name,
};
use session::editor::Timeline;
use session::testing::finish;

use crate::cli::world::WorldArguments;

const STEPS_ON: u64 = 3;

const GRIDS: [&str; 11] = [
    "",
    "",
    "T34,36",
    "P35,34",
    "T34,0",
    "P0,35",
    "T34+3,36",
    "K34*,36",
    "K34,36*+1",
    "C35,34",
    "S34",
];

const ADDED: [[i64; 3]; 3] = [[2, 2, 0], [3, 2, 0], [2, 3, 0]];

#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    world: WorldArguments,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flags {
    None,
    SameRule,
    OtherRule,
    SameEdges,
    Add,
}

#[derive(Clone, Debug)]
struct Case {
    rule: Rule,
    topology: Topology,
    seed: u64,
    saved_at: u64,
    is_rewound: bool,
    is_confined: bool,
}

fn any_case() -> impl Strategy<Value = Case> {
    let rules = prop_oneof![
        2 => any_rule(Dimensions::Two),
        2 => any_rule(Dimensions::Three),
        1 => select(vec!["B0/S", "B013/S012", "B0123478/S01234678", "WireWorld"]).prop_map(|text| text.parse().unwrap()),
        6 => any_rule_of_other_family(),
    ];
    let edges = select(vec![Edges::Wrap, Edges::Dead, Edges::Infinite]);
    let parts = (
        rules,
        select(&GRIDS[..]),
        edges,
        any::<u64>(),
        2..4_u64,
        any::<[bool; 2]>(),
    );
    parts.prop_filter_map(
        "the rule cannot run there",
        |(rule, grid, edges, seed, saved_at, [is_rewound, is_confined])| {
            let topology = match rule.dimensions() {
                Dimensions::Two => parse_grid(grid).unwrap(),
                Dimensions::Three => Topology::new(Dimensions::Three, [10, 9, 11], edges),
            };
            Universe::check_rule_suits(rule, topology).ok()?;
            Some(Case {
                rule,
                topology,
                seed,
                saved_at,
                is_rewound,
                is_confined: is_confined && topology.is_bounded(),
            })
        },
    )
}

impl Case {
    fn patch(&self, side: i64, seed: u64) -> Pattern {
        let depth = if self.rule.dimensions() == Dimensions::Two {
            1
        } else {
            side
        };
        random_cells(
            Bounds::centred([side, side, depth]),
            self.rule.states(),
            self.seed ^ seed,
        )
    }

    fn edit(&self, generation: u64) -> DatedChange {
        let edit = Edit {
            erased: self.patch(3, generation),
            added: self.patch(4, !generation),
            turn_number: None,
        };
        (generation, Change::Edit(Arc::new(edit)))
    }

    /// A different rule with the same number of states, which can run in any topology.
    fn other_rule(&self) -> Rule {
        let rule = Totalistic::lifeless(self.rule.dimensions());
        let rule = rule
            .toggling_birth(3)
            .toggling_survival(2)
            .toggling_survival(4);
        rule.with_states(self.rule.states()).into()
    }

    /// The case's world. The world starts under the other rule, so that a flag which changed its past would be noticed.
    fn story(&self) -> Story {
        let scene = Scene {
            rule: self.other_rule(),
            topology: self.topology,
            start: Start::Pattern(Arc::new(self.patch(6, 0))),
            generation: 0,
            inside: self.is_confined.then(|| Arc::new(self.patch(8, 99))),
        };
        let mut story = Story::new("Round trip", scene);
        story.record.changes = vec![
            (0, Change::Rule(self.rule)),
            self.edit(1),
            self.edit(self.saved_at),
        ];
        story
            .record
            .changes
            .extend(self.is_rewound.then(|| self.edit(self.saved_at + 2)));
        story.generation = self.saved_at;
        story
    }

    fn edge_flags(&self, rule: &str) -> Vec<String> {
        let flags = match (format_grid(self.topology), self.topology.edges()) {
            (_, Edges::Infinite) => format!("--rule {rule} --edges infinite"),
            (Some(grid), _) if self.rule.dimensions() == Dimensions::Two => {
                format!("--rule {rule}:{grid}")
            }
            (_, edges) => format!("--rule {rule} --size 10x9x11 --edges {edges}"),
        };
        flags.split(' ').map(str::to_owned).collect()
    }
}

/// Steps `universe` to generation `last` and makes the changes on the way, without a timeline, record or file.
fn run_on(universe: &mut Universe, changes: &[DatedChange], last: u64) {
    for (generation, change) in changes.iter().filter(|(at, _)| *at <= last) {
        universe
            .advance(generation - universe.generation())
            .unwrap();
        change.make(universe).unwrap();
    }
    universe.advance(last - universe.generation()).unwrap();
}

/// Saves a story in the format of `name`, and returns the file's contents and the notices.
fn saved(story: Story, name: &str) -> (Vec<u8>, String) {
    let mut timeline = Timeline::open(story, Limits::default(), 0).unwrap();
    finish(&mut timeline);
    let export = timeline.settle().unwrap().export(None);
    let fragment = link::write(&export).unwrap();
    let mut bytes = Vec::new();
    let notices = match name {
        "link.txt" => {
            bytes = link::with_address("https://example.org/", &fragment).into_bytes();
            Vec::from_iter(link::left_out(&export, &fragment))
        }
        "shot.png" => {
            picture_file::write(&mut bytes, [1, 1], &[0; 4], Some(&fragment)).unwrap();
            Vec::from_iter(picture_file::left_out(&export, Some(&fragment)))
        }
        _ => {
            let format = Format::for_file(name, export.universe.rule().dimensions()).unwrap();
            format.write(&export, &mut bytes).unwrap()
        }
    };
    (bytes, notices.join(" "))
}

fn shape(cells: impl Iterator<Item = Cell>) -> Pattern {
    let pattern = Pattern::from_cells(cells).unwrap();
    let corner = pattern.bounds().map_or([0; 3], |bounds| bounds.min);
    pattern.translated(subtract([0; 3], corner)).unwrap()
}

fn check_round_trip(case: &Case, name: &str, flags: Flags, folder: &Path) {
    let context = format!(
        "{name} with {flags:?}, under {} in {}",
        case.rule, case.topology
    );
    let story = case.story();
    let (past, later) = story.record.changes_around(case.saved_at);
    let mut unbroken = story.record.scene.build(Limits::default()).unwrap();
    run_on(&mut unbroken, past, case.saved_at);

    let (bytes, notices) = saved(story.clone(), name);
    let lacks = |what: &str| notices.contains(what);
    let path = folder.join(name);
    std::fs::write(&path, bytes).unwrap();
    // The rule table's file is kept only for a format whose notices say that it left the table out.
    let needs_name = lacks("the rule (") || lacks("its rule table");
    let table = case
        .rule
        .custom_table()
        .map(|table| (folder.join(table_file_name(table.name())), table));
    if let Some((file, table)) = &table {
        std::fs::write(file, table.text()).unwrap();
        if !needs_name {
            std::fs::remove_file(file).unwrap();
        }
    }

    let rule = if flags == Flags::OtherRule {
        case.other_rule()
    } else {
        case.rule
    };
    let mut words = vec!["lifecube".to_owned(), path.display().to_string()];
    if lacks("edges (") || lacks("larger world") || flags == Flags::SameEdges {
        words.extend(case.edge_flags(&rule.to_string()));
    } else if lacks("the rule (") || matches!(flags, Flags::SameRule | Flags::OtherRule) {
        words.extend(["--rule".to_owned(), rule.to_string()]);
    }
    if lacks("the rule (") {
        words.push(format!("--dimensions={}", rule.dimensions().axes()));
    }
    let is_odd = rule.alternates(case.topology) && case.saved_at % 2 == 1;
    let mut added = live_cells(ADDED);
    if flags == Flags::Add {
        let piece = folder.join("piece, small.csv");
        std::fs::write(&piece, "x,y,z\n2,2,0\n3,2,0\n2,3,0\n").unwrap();
        let phase = u64::from(is_odd && !lacks("the generation"));
        if phase == 1 {
            let mut alone =
                Universe::new(rule, Topology::infinite(Dimensions::Two), Limits::default())
                    .unwrap();
            alone.insert(&added).unwrap();
            alone.step().unwrap();
            added = shape(alone.pattern().unwrap().cells())
                .translated(ADDED[0])
                .unwrap();
        }
        if added.is_empty() {
            return;
        }
        words.extend([
            "--add".to_owned(),
            format!("{} at=2, 2 phase={phase}", piece.display()),
        ]);
    }

    let opened = CommandLine::parse_from(&words).world.story();
    let opened = opened.unwrap_or_else(|error| panic!("{context}: {error:#}"));
    let keeps_past = ["a.ron", "a.ron.gz", "link.txt", "shot.png"].contains(&name);
    if keeps_past {
        assert_eq!(opened.record.scene, story.record.scene, "{context}");
        assert!(opened.record.changes.starts_with(past), "{context}");
    }
    let mut timeline = Timeline::open(opened, Limits::default(), 0).unwrap();
    finish(&mut timeline);
    let reopened = timeline.settle().unwrap().universe;
    assert_eq!(*reopened.rule(), rule, "{context}");
    assert_eq!(reopened.topology(), case.topology, "{context}");
    assert_eq!(
        reopened.generation() != case.saved_at,
        lacks("the generation"),
        "{context}"
    );
    assert_eq!(
        lacks("come after generation"),
        case.is_rewound && !keeps_past,
        "{context}"
    );

    assert_eq!(
        lacks("leaves out the shape"),
        case.is_confined && !keeps_past,
        "{context}"
    );
    if case.is_confined && !keeps_past {
        let cells = unbroken.pattern().unwrap();
        let generation = unbroken.generation();
        unbroken = Universe::new(case.rule, case.topology, Limits::default()).unwrap();
        unbroken.insert(&cells).unwrap();
        unbroken.set_generation(generation);
    }

    if name == "a.cells" || lacks("the position") {
        if flags != Flags::Add {
            let cells = unbroken.pattern().unwrap();
            let kept = cells.cells().filter(|cell| {
                cell.state == 1 || !(lacks("fading cells") || lacks("states past 1"))
            });
            assert_eq!(
                shape(reopened.pattern().unwrap().cells()),
                shape(kept),
                "{context}"
            );
        }
        return;
    }
    unbroken = unbroken.with_rule(rule).unwrap();
    if flags == Flags::Add {
        unbroken.insert(&added).unwrap();
    }
    assert_eq!(reopened.pattern(), unbroken.pattern(), "{context}");
    // Under birth on 0, the cells of an odd generation mean something else in a file that leaves the generation out.
    let steps = if is_odd && lacks("the generation") {
        0
    } else {
        STEPS_ON
    };
    run_on(
        &mut unbroken,
        if keeps_past { later } else { &[] },
        case.saved_at + steps,
    );
    timeline.request(steps).unwrap();
    finish(&mut timeline);
    assert_eq!(
        timeline.settle().unwrap().universe.pattern(),
        unbroken.pattern(),
        "{context}"
    );
}

#[test]
fn adding_to_a_preset_keeps_its_look_and_its_camera() {
    let words = ["lifecube", "--preset", "lotus", "--add", "xq4_66-996"];
    let story = CommandLine::parse_from(words).world.story().unwrap();
    let presentation = Preset::find("lotus").unwrap().presentation;
    assert_ne!(presentation.style, Default::default());
    assert_eq!(story.presentation, presentation.without_end());
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(150) })]
    #[test]
    fn any_round_trip_gives_the_same_cells(
        case in any_case(),
        flags in select(vec![Flags::SameRule, Flags::OtherRule, Flags::SameEdges, Flags::Add]),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let own: &[&str] = match case.rule.dimensions() {
            Dimensions::Two => &["a.rle", "a.rle.gz", "a.mc", "a.cells"],
            Dimensions::Three => &["a.rle3", "a.mc3"],
        };
        for name in ["a.ron", "a.ron.gz", "link.txt", "shot.png", "a.csv", "a.npy"].iter().chain(own) {
            for flags in [Flags::None, flags] {
                check_round_trip(&case, name, flags, folder.path());
            }
        }
    }
}
