//! Tests of codes, the catalogue, `--add`, and the searches for ships and collisions.

use crate::support::{Folder, LIFECUBE, cropped, json_lines, printed};
use serde_json::{Value, json};

const BAYS_GLIDER: &str = "xq4_66-996";

fn cells_of_added(folder: &Folder, additions: &[&str]) -> Vec<[i64; 4]> {
    let mut command = folder.command(LIFECUBE, "run -o added.csv");
    for addition in additions {
        command.args(["--add", addition]);
    }
    printed(&mut command);
    folder.cells("added.csv --edges infinite")
}

#[test]
fn a_code_opens_as_typed_pasted_or_saved() {
    let folder = Folder::new();
    let glider = folder.cells("xq4_153");
    assert_eq!(glider.len(), 5);
    for text in [
        "xq4_153\r\n",
        "\u{feff}XQ4_153",
        "  `xq4_153`.",
        "xq4_153 B3/S23",
        "https://catagolue.hatsya.com/object/xq4_153/b3s23",
    ] {
        folder.write("code.txt", text);
        assert_eq!(folder.cells("code.txt"), glider, "{text}");
    }
    for (code, is_cut_off) in [("xs6_696", false), ("xs6_69", true)] {
        let notes = folder.output(&format!("run {code}")).stderr;
        assert_eq!(
            String::from_utf8_lossy(&notes).contains("cut off"),
            is_cut_off
        );
    }
    assert_eq!(folder.json("run xq4_153 --rule B36/S23")["rule"], "B36/S23");
    assert_eq!(folder.json(&format!("run {BAYS_GLIDER}"))["dimensions"], 3);
    for (code, says) in [
        ("xq4_15!", "'!' has no meaning"),
        ("xq4_7-7-1", "needs its rule"),
        ("xq1_3_03", "give its rule"),
        ("xq1_3_03", "set the rule with --rule"),
    ] {
        let message = folder.refusal(&format!("run {code}"), 1);
        assert!(message.contains(says), "{message}");
    }
}

#[test]
fn what_the_catalogue_lists_under_a_rule_works_there() {
    let folder = Folder::new();
    let listed = json_lines(&folder.run("catalogue --rule 4-5/5/2 --json"));
    assert!(listed.iter().any(|entry| entry["code"] == BAYS_GLIDER));
    assert!(listed.len() < folder.run("catalogue").lines().count());
    for entry in listed {
        folder.write("entry", entry["pattern"].as_str().unwrap());
        let identity = folder.json("identify entry");
        assert_eq!(identity["in_catalogue"], true);
        for field in ["kind", "period", "shift", "code"] {
            assert_eq!(identity[field], entry[field], "{entry}");
        }
    }
    let cube = folder.run("identify xs8_33-33 --rule 5-7/6/2");
    assert!(cube.contains("not in Lifecube's catalogue"), "{cube}");
}

#[test]
fn patterns_are_added_with_a_place_a_turn_and_a_phase() {
    let folder = Folder::new();
    let sorted = |mut cells: Vec<[i64; 4]>| {
        cells.sort_unstable();
        cropped(&cells)
    };
    let pair = cells_of_added(&folder, &["xs4_33", "xp2_7 at=10,-4 turn=z"]);
    let expected = [[0, 4], [0, 5], [1, 4], [1, 5], [10, 0], [11, 0], [12, 0]];
    assert_eq!(sorted(pair), expected.map(|[x, y]| [x, y, 0, 1]));

    let stepped = cells_of_added(&folder, &["xq4_153 phase=3"]);
    assert_eq!(sorted(stepped), sorted(folder.cells("xq4_153 -n 3")));

    let flipped = cells_of_added(&folder, &[&format!("{BAYS_GLIDER} turn=flip-z")]);
    let plain = folder.cells(BAYS_GLIDER).into_iter();
    let mirrored = plain.map(|[x, y, z, state]| [x, y, -z, state]);
    assert_eq!(sorted(flipped), sorted(mirrored.collect()));

    for (addition, says) in [
        ("xq4_153 at=1", "two or three whole numbers"),
        ("xq4_153 turn=90", "a turn is"),
        ("xq4_153 phase=-1", "a phase is"),
        ("xq4_153 size=2", "not a setting"),
        ("xq4_153 at=1,2 at=5,5", "at= is given twice"),
        ("xq4_153 at 3,4", "write at="),
        ("glidr", "no file or code"),
        ("xq4_153 turn=x", "stays in its plane"),
    ] {
        let mut command = folder.command(LIFECUBE, "run --add");
        let output = command.arg(addition).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success());
        assert!(message.contains(says), "{message}");
    }
}

/// The counts are those of the Life Lexicon's entry on collisions of two gliders.
#[test]
fn two_gliders_meet_in_the_71_known_ways() {
    let folder = Folder::new();
    let search = "search collisions xq4_153 xq4_153 --json";
    let whole = folder.run(search);
    let outcomes = json_lines(&whole);
    let ways = |outcome: &Value| outcome["count"].as_u64().unwrap();
    assert_eq!(outcomes.iter().map(ways).sum::<u64>(), 71);
    assert_eq!(outcomes[0]["kind"], "dies");
    assert_eq!(ways(&outcomes[0]), 28);

    let one_block = json!([{"code": "xs4_33", "kind": "still-life", "name": "block", "count": 1}]);
    let block = outcomes.iter().find(|it| it["contents"] == one_block);
    let patterns = block.unwrap()["patterns"].as_array().unwrap();
    assert_eq!(patterns.len(), 6);
    for pattern in patterns {
        folder.write("pair.rle", pattern.as_str().unwrap());
        assert_eq!(folder.json("run pair.rle")["alive"], 10);
        assert_eq!(folder.json("run pair.rle -n 200")["alive"], 4);
    }

    for part in ["1", "2"] {
        folder.write(part, folder.run(&format!("{search} --shard {part}/2")));
    }
    assert_eq!(folder.run("search merge 2 1 --json"), whole);
}

#[test]
fn collisions_need_two_objects_and_a_ship() {
    let folder = Folder::new();
    for (pair, says) in [
        ("xs4_33 xp2_7", "neither pattern is a spaceship or a gun"),
        ("xq4_153 xq4_66-996", "is 3D, and the rest is 2D"),
        ("xq4_153 acorn", "the second pattern is not"),
    ] {
        let message = folder.refusal(&format!("search collisions {pair}"), 1);
        assert!(message.contains(says), "{message}");
    }
}

#[test]
fn a_sweep_finds_ships_that_work_at_both_ends_of_their_range() {
    let folder = Folder::new();
    let search = "search ships --count 120 --soups 100 --json";
    let whole = folder.run(search);
    for part in ["1", "2"] {
        folder.write(part, folder.run(&format!("{search} --shard {part}/2")));
    }
    assert_eq!(folder.run("search merge 2 1 --json"), whole);
    let ships = json_lines(&whole);
    assert!(!ships.is_empty());
    for ship in ships.iter().take(8) {
        folder.write("ship", ship["pattern"].as_str().unwrap());
        for rule in ["rule", "least_rule", "most_rule"] {
            let rule = ship[rule].as_str().unwrap();
            let identity = folder.json(&format!("identify ship --rule {rule}"));
            for field in ["kind", "period", "shift", "code"] {
                assert_eq!(identity[field], ship[field], "{ship}");
            }
        }
    }
}

#[test]
fn the_catalogue_is_chosen_past_a_shard_that_found_nothing() {
    let folder = Folder::new();
    let shard = folder.run("search ships --count 1 --shard 2/2 --json");
    assert_eq!(shard.lines().count(), 1);
    folder.write("shard", shard);
    folder.write("none", "");
    folder.run("catalogue --choose shard -o shard.tsv");
    folder.run("catalogue --choose none -o none.tsv");
    assert_eq!(folder.read("shard.tsv"), folder.read("none.tsv"));
}

#[test]
fn a_census_reports_puffers_with_their_patterns() {
    let folder = Folder::new();
    let search = "search soups --rule 1/4/3 --soup 6 --density 0.3 --count 150 --json";
    let objects = json_lines(&folder.run(search));
    let puffer = objects.iter().find(|it| it["kind"] == "puffer").unwrap();
    folder.write("puffer", puffer["pattern"].as_str().unwrap());
    let identity = folder.json("identify puffer");
    assert_eq!(identity["kind"], "puffer");
    assert_eq!(identity["period"], puffer["period"]);
}
