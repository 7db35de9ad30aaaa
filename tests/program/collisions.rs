//! Tests of `search collisions` and `search catalysts`, and of the commands that they print.

use serde_json::{Value, json};

use crate::support::{Folder, json_lines};

const LITTLE_SHIP: &str = "xq2_2dd2-dwd-dwd-2dd2 --preset little-gun";

/// Pastes a printed command into a shell, where `lifecube` stands for `lifecube SUBCOMMAND ... FLAGS`.
#[cfg(unix)]
fn paste(folder: &Folder, command: &str, subcommand: &str, flags: &str) -> String {
    use crate::support::{LIFECUBE, printed};
    let script = format!("lifecube() {{ \"$PROGRAM\" {subcommand} \"$@\" {flags}; }}; {command}");
    printed(
        folder
            .command("sh", "-c")
            .arg(script)
            .env("PROGRAM", LIFECUBE),
    )
}

#[cfg(unix)]
fn codes_and_counts(contents: &Value) -> Vec<(String, u64)> {
    let items = contents.as_array().into_iter().flatten();
    let mut counts =
        Vec::from_iter(items.map(|it| (it["code"].to_string(), it["count"].as_u64().unwrap())));
    counts.sort();
    counts
}

#[cfg(unix)]
#[test]
fn a_pasted_command_leaves_what_its_line_says() {
    let folder = Folder::new();
    for pair in [
        "xq4_153 xp2_7 --rule B36/S23",
        &format!("xs1_1 {LITTLE_SHIP}"),
    ] {
        let text = folder.run(&format!("search collisions {pair}"));
        let lines = json_lines(&folder.run(&format!("search collisions {pair} --json")));
        let commands = Vec::from_iter(text.lines().skip(1).step_by(2));
        assert_eq!(commands.len(), lines.len());
        assert!(lines.len() > 3, "{pair}");
        for (command, line) in commands.iter().zip(&lines) {
            let report: Value =
                serde_json::from_str(&paste(&folder, command, "identify", "--json")).unwrap();
            assert_eq!(
                codes_and_counts(&report["contents"]),
                codes_and_counts(&line["contents"]),
                "{command}"
            );
            assert_eq!(report["settles_at"], line["settles_at"], "{command}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_pasted_command_runs_as_its_pattern_does() {
    let folder = Folder::new();
    folder.run("run --preset gosper-glider-gun -n 47 -o gun.rle");
    folder.write("Bill's", folder.read("gun.rle"));
    // Under this table a cell in state 1 moves right, and dies in front of a cell in state 2.
    let table = "@RULE Mover\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
                 var a={0,1,2}\nvar b={0,1,2}\nvar c={0,1,2}\nvar d={0,1,2}\n0,0,0,0,1,1\n1,a,b,c,d,0\n";
    folder.write("tables/Mover.rule", table);
    for search in [
        "collisions little-gun little-gun",
        "collisions xs4_33 Bill's",
        "collisions glider-5766 glider-5766",
        "collisions xq2_0292q8_696o4_414g4 xs4_162 --rule 134/25/4H",
        "collisions xq7_659b6 xs8_6553 --rule R1,C0,S3-4,B4-5,NL",
        "collisions xq1_1 xs1_0_1 --rule Mover --rules tables",
        "catalysts glider-4555 --count 100 --pairs 1",
    ] {
        let lines = json_lines(&folder.run(&format!("search {search} --json")));
        let ways = Vec::from_iter(lines.iter().flat_map(|line| match line["ways"].as_array() {
            Some(ways) => Vec::from_iter(ways.iter().zip(line["patterns"].as_array().unwrap())),
            None => vec![(line, &line["pattern"])],
        }));
        assert!(!ways.is_empty(), "{search}");
        for (way, pattern) in ways.iter().step_by(ways.len().div_ceil(12)) {
            let command = way["command"].as_str().unwrap();
            folder.write("way.rle", pattern.as_str().unwrap());
            paste(&folder, command, "run", "-n 20 -o pasted.csv");
            folder.run("run way.rle -n 20 -o opened.csv");
            assert_eq!(
                folder.read("pasted.csv"),
                folder.read("opened.csv"),
                "{command}"
            );
        }
    }
}

#[test]
fn little_guns_streams_vanish_together_or_one_flies_on_or_ends_in_an_eater() {
    let folder = Folder::new();
    let guns = folder.run("search collisions little-gun little-gun");
    for says in [
        "A unchanged, its stream ends; B unchanged, its stream ends; period 22;",
        "A unchanged, its stream ends; B unchanged, its stream flies on; period 22;",
    ] {
        assert!(guns.contains(says), "{says}");
    }
    let eaten = folder.run("search collisions little-gun xs3_1-3");
    assert!(
        eaten.contains("A unchanged, its stream ends; B unchanged; period 22;"),
        "{eaten}"
    );
}

#[test]
fn the_default_search_finds_the_gliders_eater() {
    let lines = json_lines(&Folder::new().run("search catalysts xq4_153 --json"));
    let eater = json!([{"code": "xs7_178c", "kind": "still-life", "name": "eater", "count": 1}]);
    let line = lines.iter().find(|it| it["catalysts"] == eater).unwrap();
    assert_eq!(line["kind"], "eater");
    assert_eq!(line["ship"]["fate"], "gone");
    assert_eq!(line["recovery"], 4);
}

#[test]
fn a_search_for_catalysts_is_the_same_in_shards_and_when_extended() {
    let folder = Folder::new();
    let search = format!("search catalysts {LITTLE_SHIP} --count 10 --json");
    let whole = folder.run(&format!("{search} --pairs 1"));
    assert!(json_lines(&whole).len() > 1);
    for part in ["1", "2", "3"] {
        folder.write(
            part,
            folder.run(&format!("{search} --pairs 1 --shard {part}/3")),
        );
    }
    assert_eq!(folder.run("search merge 3 1 2 --json"), whole);

    folder.run(&format!("{search} --pairs 0 --checkpoint kept"));
    let resumed = folder.output(&format!("{search} --pairs 1 --checkpoint kept"));
    assert!(String::from_utf8_lossy(&resumed.stderr).contains("Going on after"));
    assert_eq!(String::from_utf8_lossy(&resumed.stdout), whole);
    for (flags, says) in [
        ("--pairs 0", "a larger --pairs"),
        ("--pairs 1 --seed 2", "another search"),
        ("--pairs 1 --max-generations 9", "another search"),
    ] {
        let message = folder.refusal(&format!("{search} {flags} --checkpoint kept"), 1);
        assert!(message.contains(says), "{message}");
    }
}

#[test]
fn catalysts_need_a_ship() {
    let folder = Folder::new();
    for ship in ["xs4_33", "acorn", "gosper-glider-gun"] {
        let message = folder.refusal(&format!("search catalysts {ship}"), 1);
        assert!(
            message.contains("not a spaceship under B3/S23"),
            "{message}"
        );
    }
}

#[test]
fn merge_refuses_a_command_that_does_more_than_add_patterns() {
    let folder = Folder::new();
    let mut lines = json_lines(&folder.run("search collisions xq4_153 xs4_33 --json"));
    lines[0]["ways"][0]["command"] = json!("lifecube; echo more");
    folder.write(
        "shard",
        Vec::from_iter(lines.iter().map(Value::to_string)).join("\n"),
    );
    let message = folder.refusal("search merge shard", 1);
    assert!(message.contains("does not just add patterns"), "{message}");
}

/// The line and the checkpoint are those that were written before outcomes had fates.
#[test]
fn older_shards_and_checkpoints_of_collisions_still_open() {
    let folder = Folder::new();
    let pattern = "#CXRLE Pos=0,0 Gen=0\nx = 8, y = 8, rule = B3/S23\n2o$2o4$5b2o$5bobo$5bo!\n";
    let mut line = json!({"kind": "dies", "contents": [], "count": 1, "pattern": pattern, "patterns": [pattern]});
    let mut run = json!({
        "search": "collisions", "version": "0.1.0", "settings": "xq4_153 and xs4_33 under B3/S23",
        "seed": 0, "count": 4, "shard": 1, "shards": 1, "lines": 0, "stopped": false,
    });
    let checkpoint = json!({"lifecube_checkpoint": 1, "run": run, "done": 1, "lines": [line]});
    folder.write("kept", checkpoint.to_string());
    let search = "search collisions xq4_153 xs4_33 --json";
    let whole = folder.run(search);
    // The second run reads the checkpoint that the first one wrote.
    for _ in 0..2 {
        assert_eq!(folder.run(&format!("{search} --checkpoint kept")), whole);
    }

    run["lines"] = json!(1);
    line["run"] = run;
    folder.write("shard", line.to_string());
    let merged = folder.run("search merge shard");
    assert!(merged.contains("nothing"), "{merged}");
    assert!(merged.contains("2o$2o4$5b2o$5bobo$5bo!"), "{merged}");
}
