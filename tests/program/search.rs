//! Tests of `identify` and `search`, as scripts see them.

use std::process::Stdio;

use crate::support::{Folder, LIFECUBE, json_lines, until};
use serde_json::{Value, json};

#[test]
fn identify_reports_json_and_ignores_only_the_walls_that_golly_implies() {
    let folder = Folder::new();
    let mut acorn = folder.json("identify --preset acorn");
    assert_eq!(
        acorn["contents"].take()[0],
        json!({"code": "xp2_7", "kind": "oscillator", "period": 2, "shift": [0, 0, 0], "cells": 3, "count": 41})
    );
    assert_eq!(
        acorn,
        json!({
            "kind": "methuselah", "period": null, "shift": null, "settles_at": 5206,
            "code": null, "contents": null, "emits": null, "in_catalogue": null,
        })
    );
    assert_eq!(
        folder.json("identify --preset acorn --max-generations 99")["kind"],
        "unknown"
    );
    let cells = "x=3 y=3 z=2 rule=3D5..7/6\nbo$2bo$3o/bo$2bo$3o!";
    folder.write("golly.rle3", format!("3D version=1 size=3\n{cells}"));
    folder.write(
        "ours.rle3",
        format!("3D version=1 size=9 pos=3,3,3 edges=dead\n{cells}"),
    );
    let mut ship = folder.json("identify golly.rle3");
    assert!(ship["code"].take().as_str().unwrap().starts_with("xq4_"));
    assert_eq!(
        ship,
        json!({
            "kind": "spaceship", "period": 4, "shift": [1, 1, 0], "settles_at": null,
            "code": null, "contents": null, "emits": null, "in_catalogue": true,
        })
    );
    assert_ne!(folder.json("identify ours.rle3")["kind"], "spaceship");
    assert_ne!(
        folder.json("identify golly.rle3 --edges wrap")["kind"],
        "spaceship"
    );
}

#[test]
fn default_soups_find_bays_gliders_ready_to_open() {
    let folder = Folder::new();
    for rule in ["5-7/6/2", "4-5/5/2"] {
        let objects =
            json_lines(&folder.run(&format!("search soups --rule {rule} --count 400 --json")));
        let ship = objects
            .iter()
            .find(|object| object["kind"] == "spaceship")
            .unwrap();
        assert_eq!(&ship["cells"], &json!(10));
        assert_eq!(&ship["period"], &json!(4));
        folder.write("ship", ship["pattern"].as_str().unwrap());
        assert_eq!(folder.json("identify ship")["shift"], ship["shift"]);
    }
}

#[test]
fn merged_shards_equal_one_run_and_wrong_parts_are_refused() {
    let folder = Folder::new();
    for search in [
        "search soups --rule B3/S23 --count 100 --json",
        "search rules --count 150 --top 9 --json",
    ] {
        for part in 0..3 {
            folder.write(
                &part.to_string(),
                folder.run(&format!("{search} --shard {part}/3")),
            );
        }
        assert_eq!(
            folder.run("search merge 2 0 1 --json"),
            folder.run(&format!("{search} --threads 1"))
        );
        folder.write(
            "other",
            folder.run(&format!("{search} --shard 2/3 --seed 2")),
        );
        folder.write("failed", "");
        folder.write("cut", folder.read("2").lines().next().unwrap());
        for (files, says) in [
            ("0 1 2 1", "more than once"),
            ("0 1", "2/3 is missing"),
            ("0 1 failed", "has failed"),
            ("0 1 other", "different searches"),
            ("0 1 cut", "cut off"),
        ] {
            assert!(
                folder
                    .refusal(&format!("search merge {files}"), 1)
                    .contains(says),
                "{files}"
            );
        }
    }
}

#[test]
fn the_best_find_comes_first_and_replays_alive() {
    let folder = Folder::new();
    for dimensions in [2, 3] {
        let finds = json_lines(&folder.run(&format!(
            "search rules --dimensions {dimensions} --count 60 --json"
        )));
        assert!(finds.len() > 3);
        assert!(finds.is_sorted_by(|a, b| a["score"].as_f64() >= b["score"].as_f64()));
        let [rule, soup, density, seed] = ["rule", "soup", "density", "seed"]
            .map(|field| finds[0][field].to_string().replace('"', ""));
        let replay = folder.json(&format!(
            "run --rule {rule} --soup {soup} --density {density} --seed {seed} -n 100"
        ));
        assert!(replay["alive"].as_u64() > Some(0));
        assert!(replay["dimensions"] == dimensions);
    }
}

#[test]
fn a_printed_command_names_the_world_that_was_scored() {
    assert!(
        Folder::new()
            .run("search rules --count 20 --size 30 --edges dead")
            .contains("/M --size 30x30x30 --edges dead --soup ")
    );
}

#[test]
fn merge_parses_every_field() {
    let folder = Folder::new();
    let rule = &json_lines(&folder.run("search rules --preset coral --count 1 --json"))[0];
    let object = &json_lines(&folder.run("search soups --rule B3/S23 --count 3 --json"))[0];
    for (line, field, value, says) in [
        (rule, "/rule", json!("4/4/5; rm -r ~"), "in the rule"),
        (rule, "/soup", json!("$(reboot)"), "a soup"),
        (rule, "/density", json!(7), "density"),
        (rule, "/run/shards", json!(100_000_000_000u64), "shards is"),
        (rule, "/run/shard", json!(0), "shard is"),
        (
            rule,
            "/run/search",
            json!("other"),
            "\"other\" is not a value",
        ),
        (
            object,
            "/pattern",
            json!("x = 1, y = 1\no! ; reboot"),
            "not plain RLE",
        ),
    ] {
        let mut line = line.clone();
        line["run"]["lines"] = json!(1);
        *line.pointer_mut(field).unwrap() = value;
        folder.write("part", line.to_string());
        let message = folder.refusal("search merge part", 1);
        assert!(message.contains(says), "{message}");
    }
}

#[test]
fn a_shard_that_found_nothing_says_so_and_an_empty_file_is_refused() {
    let folder = Folder::new();
    // The first four searches find nothing at all. The others have fewer items than shards, so their last shard has
    // none.
    for (search, shards) in [
        ("soups --rule B/S --count 4", 1),
        ("soups --rule B/S --count 4", 2),
        ("rules --preset coral --count 1 --top 0", 1),
        ("ships --rule B/S --count 1", 2),
        ("soups --rule B3/S23 --count 2", 3),
        ("rules --preset coral --count 1", 2),
        ("collisions xq4_153 xs4_33", 5),
    ] {
        let search = format!("search {search} --json");
        let names = Vec::from_iter((1..=shards).map(|part| part.to_string()));
        for part in &names {
            folder.write(
                part,
                folder.run(&format!("{search} --shard {part}/{shards}")),
            );
        }
        let last = shards.to_string();
        let [line] = &json_lines(&folder.read(&last))[..] else {
            panic!("{search}");
        };
        assert_eq!(line["run"]["lines"], 0, "{search}");
        let merge = format!("search merge --json {}", names.join(" "));
        let whole = folder.run(&search);
        assert_eq!(folder.run(&merge), whole, "{search}");
        assert!(json_lines(&whole).iter().all(|it| it["run"]["lines"] != 0));
        let message = folder.refusal(&format!("{merge} {last}"), 1);
        assert!(message.contains("more than once"), "{message}");

        let mut stopped = line.clone();
        stopped["run"]["stopped"] = json!(true);
        for (text, says) in [
            (stopped.to_string(), "stopped early"),
            (String::new(), "is empty"),
        ] {
            folder.write(&last, text);
            let message = folder.refusal(&merge, 1);
            assert!(message.contains(says), "{message}");
        }
    }
}

#[test]
fn a_shard_that_is_cut_off_at_any_line_is_refused() {
    let folder = Folder::new();
    let search = "search soups --rule B3/S23 --count 2 --json --shard";
    folder.write("1", folder.run(&format!("{search} 1/2")));
    let whole = folder.run(&format!("{search} 2/2"));
    for (end, _) in whole.trim_end().match_indices('\n') {
        for end in [end - 1, end + 1] {
            folder.write("2", &whole[..end]);
            folder.refusal("search merge 1 2", 1);
        }
    }
    assert!(whole.lines().count() > 1);
}

#[test]
fn turned_copies_in_a_shard_or_a_checkpoint_are_counted_as_one_object() {
    let folder = Folder::new();
    let search = "search soups --rule R2,C2,S1-3,B6,NA --soup 4 --density 0.2 --count 60 --json";
    let whole = folder.run(&format!("{search} --checkpoint kept"));
    // `split` moves one domino to a line of its own, turned to lie along the third axis of the hexagonal grid.
    let split = |lines: &mut Vec<Value>| {
        let domino = lines.iter_mut().find(|it| it["code"] == "xs2_3").unwrap();
        domino["count"] = json!(domino["count"].as_u64().unwrap() - 1);
        let mut turned = domino.clone();
        turned["count"] = json!(1);
        turned["code"] = json!("xs2_12");
        turned["pattern"] = json!("x = 2, y = 2, rule = R2,C0,S1-3,B6,NA\no$bo!\n");
        lines.push(turned);
    };
    let mut lines = json_lines(&whole);
    split(&mut lines);
    let count = lines.len();
    let shard = lines.iter_mut().map(|line| {
        line["run"]["lines"] = json!(count);
        format!("{line}\n")
    });
    folder.write("shard", String::from_iter(shard));
    assert_eq!(folder.run("search merge shard --json"), whole);

    let mut kept: Value = serde_json::from_str(&folder.read("kept")).unwrap();
    split(kept["lines"].as_array_mut().unwrap());
    folder.write("kept", kept.to_string());
    assert_eq!(folder.run(&format!("{search} --checkpoint kept")), whole);
}

#[test]
fn shards_under_a_rule_table_merge() {
    let folder = Folder::new();
    let table = "@RULE Lone_cells\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n1,1,0,0,0,0\n";
    folder.write("Lone_cells.rule", table);
    let search = "search soups --rule Lone_cells --soup 3 --count 8 --json";
    for part in ["1", "2"] {
        folder.write(part, folder.run(&format!("{search} --shard {part}/2")));
    }
    let whole = folder.run(search);
    assert!(whole.contains("@RULE"));
    assert_eq!(folder.run("search merge 1 2 --json"), whole);
}

#[test]
fn a_killed_search_goes_on_to_the_same_result() {
    let folder = Folder::new();
    let search = "search soups --rule B3/S23 --soup 8 --threads 1 --json";
    let endless = format!("{search} --count 1000000000 --checkpoint kept");
    let mut command = folder.command(LIFECUBE, &endless);
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let done = || {
        let kept: Value = serde_json::from_slice(&std::fs::read(folder.path("kept")).ok()?).ok()?;
        kept["done"].as_u64().filter(|&done| done > 0)
    };
    until("a checkpoint", done);
    child.kill().unwrap();
    child.wait().unwrap();

    let search = format!("{search} --count {}", done().unwrap() + 200);
    let resumed = folder.output(&format!("{search} --checkpoint kept"));
    assert!(String::from_utf8_lossy(&resumed.stderr).contains("Tried 200 soups"));
    assert_eq!(
        String::from_utf8_lossy(&resumed.stdout),
        folder.run(&search)
    );
}

#[test]
fn every_search_goes_on_from_its_own_checkpoint_and_leaves_other_files_alone() {
    for search in ["search rules --top 3", "search ships --soups 50"] {
        let folder = Folder::new();
        folder.run(&format!("{search} --count 20 --checkpoint kept"));
        assert_eq!(
            folder.run(&format!("{search} --count 40 --checkpoint kept --json")),
            folder.run(&format!("{search} --count 40 --json"))
        );
        folder.write("notes", "my notes");
        let kept = folder.read("kept");
        for (flags, says) in [
            ("--count 40 --checkpoint kept --seed 2", "another search"),
            ("--count 30 --checkpoint kept", "gone further"),
            ("--checkpoint notes", "not a search's checkpoint"),
            ("--checkpoint no/folder", "cannot write"),
        ] {
            let message = folder.refusal(&format!("{search} {flags}"), 1);
            assert!(message.contains(says), "{message}");
        }
        assert_eq!(folder.read("kept"), kept);
        assert_eq!(folder.read("notes"), "my notes");
    }
}

#[test]
fn a_search_that_needs_room_says_that_it_drops_a_rules_grid() {
    let folder = Folder::new();
    for search in [
        "soups --count 2",
        "ships --count 1",
        "collisions xs4_33 xq4_153",
    ] {
        let notes = |rule: &str| {
            let output = folder.output(&format!("search {search} --rule {rule}"));
            assert!(output.status.success(), "{search}");
            String::from_utf8(output.stderr).unwrap()
        };
        assert!(
            notes("B3/S23:T30,30").contains("grid, \":T30,30\""),
            "{search}"
        );
        assert!(!notes("B3/S23").contains("grid"), "{search}");
    }
}
