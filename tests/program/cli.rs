//! Tests of the flags, JSON fields and exit codes that scripts rely on.

use std::process::Stdio;

use crate::support::{Folder, LIFECUBE, printed};
use serde_json::{Value, json};

const WORLD_FLAGS: &str = "--preset --rule --dimensions --size --edges --soup --density --seed";

#[test]
fn every_released_flag_is_still_there() {
    let search = format!("--count --shard --threads --json {WORLD_FLAGS}");
    let mut commands = vec![
        ("", format!("--version --time-frames {WORLD_FLAGS}")),
        (
            "run",
            format!(
                "-n --generations -o --output --stats --threads --max-memory --cell-size --one-piece --tower --link --json {WORLD_FLAGS}"
            ),
        ),
        ("presets", "--json".to_owned()),
        (
            "identify",
            format!("--max-generations --json {WORLD_FLAGS}"),
        ),
        ("search rules", format!("--top {search}")),
        ("search soups", search),
        ("search merge", "--json".to_owned()),
    ];
    let picture = "-n --generations -o --output --resolution --transparent --camera";
    let film = "--frames --orbit --every --fps";
    let look = "--palette --background --colour-by --shadows --flat --no-box --tower";
    commands.extend(
        cfg!(feature = "app").then(|| ("render", format!("{picture} {film} {look} {WORLD_FLAGS}"))),
    );
    for (command, flags) in commands {
        let help = Folder::new().run(&format!("{command} --help"));
        let options = help
            .lines()
            .map(str::trim)
            .filter(|line| line.starts_with('-'));
        let listed: Vec<_> = options
            .flat_map(|line| line.split([' ', ',']).take(3))
            .collect();
        for flag in flags.split(' ') {
            assert!(listed.contains(&flag), "lifecube {command} has lost {flag}");
        }
    }
}

#[test]
fn every_released_json_field_is_still_there() {
    let folder = Folder::new();
    for (command, fields) in [
        (
            "run",
            "rule dimensions size edges generation alive fading step_seconds seed",
        ),
        ("presets", "name rule dimensions description credit class"),
        (
            "search soups --rule B3/S23 --count 1",
            "kind period shift cells count pattern soup density seed index run",
        ),
        (
            "search rules --count 20 --top 1",
            "rule dimensions size edges soup density seed score index run",
        ),
    ] {
        let printed = folder.run(&format!("{command} --json"));
        let first: Value = serde_json::Deserializer::from_str(&printed)
            .into_iter()
            .next()
            .unwrap()
            .unwrap();
        let item = first.get(0).unwrap_or(&first);
        for field in fields.split(' ') {
            assert!(
                item.get(field).is_some(),
                "lifecube {command} has lost {field}"
            );
        }
    }
}

#[test]
fn it_gives_its_version_examples_and_completions() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("--version"),
        format!("lifecube {}\n", env!("CARGO_PKG_VERSION"))
    );
    for command in ["", "run", "identify", "search"] {
        assert!(
            folder
                .run(&format!("{command} --help"))
                .contains("Examples:"),
            "{command}"
        );
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            folder
                .run(&format!("completions {shell}"))
                .contains("max-generations")
        );
    }
}

#[test]
fn run_reports_the_world_as_json() {
    let folder = Folder::new();
    let mut report = folder.json("run --preset r-pentomino -n 1103 --threads 1");
    assert!(report["step_seconds"].take().as_f64().unwrap() > 0.0);
    let expected = json!({"rule": "B3/S23", "dimensions": 2, "size": null, "edges": "infinite", "generation": 1103, "alive": 116, "fading": 0, "engine": "chunked", "step_seconds": null});
    assert_eq!(report, expected);
    for (flags, size, edges) in [
        ("", json!([60, 60, 60]), "wrap"),
        ("--rule B3/S23:P0,68", json!([0, 68, 1]), "dead"),
        (
            "--rule 4/4/5 --dimensions 3 --size 64x32x16 --edges dead --soup full --density 0.1 --seed 7",
            json!([64, 32, 16]),
            "dead",
        ),
    ] {
        let report = folder.json(&format!("run {flags}"));
        assert_eq!(&report["size"], &size);
        assert_eq!(&report["edges"], &json!(edges));
    }
}

#[test]
fn stats_list_every_generation() {
    let folder = Folder::new();
    folder.write("one.csv", "0,0,0");
    folder.run("run one.csv --rule //4/M -n 3 --stats stats.csv");
    assert_eq!(
        folder.read("stats.csv"),
        "generation,alive,fading\n0,1,0\n1,0,1\n2,0,1\n3,0,0\n"
    );
}

#[test]
fn a_run_in_two_parts_equals_a_run_in_one() {
    let folder = Folder::new();
    for (world, file) in [
        ("--preset pyroclastic", "half.rle3"),
        ("--preset star-wars", "half.rle"),
        ("--preset builder", "half.ron"),
    ] {
        folder.run(&format!("run {world} -n 20 -o {file}"));
        assert_eq!(
            folder.cells(&format!("{file} -n 20")),
            folder.cells(&format!("{world} -n 40"))
        );
        assert_eq!(folder.json(&format!("run {file} -n 20"))["generation"], 40);
    }
}

#[test]
fn links_and_standard_input_open_like_files() {
    let folder = Folder::new();
    let link = folder.json("run --preset coral -n 12 --link")["link"]
        .as_str()
        .unwrap()
        .to_owned();
    assert_eq!(
        folder.cells(&format!("{link} -n 3")),
        folder.cells("--preset coral -n 15")
    );
    folder.write("text", "3o!");
    let input = std::fs::File::open(folder.path("text")).unwrap();
    assert!(
        printed(folder.command(LIFECUBE, "run - -n 1").stdin(input))
            .ends_with("Generation 1: 3 alive, 0 fading\n")
    );
    let elsewhere = printed(
        folder
            .command(LIFECUBE, "run --link")
            .env("LIFECUBE_SITE", "https://example.org/life/"),
    );
    assert!(elsewhere.contains("\nhttps://example.org/life/#v=1&"));
}

#[test]
fn presets_lists_names_that_run_accepts() {
    let folder = Folder::new();
    let presets = folder.json("presets");
    assert!(presets.as_array().unwrap().len() > 40);
    for preset in presets.as_array().unwrap() {
        let report = folder.json(&format!(
            "run --preset {}",
            preset["name"].as_str().unwrap().replace(' ', "-")
        ));
        assert_eq!(&report["rule"], &preset["rule"]);
        assert_eq!(&report["dimensions"], &preset["dimensions"]);
        assert!(preset["description"].as_str().unwrap().ends_with('.'));
    }
}

#[test]
fn wrong_usage_exits_with_2_and_other_refusals_with_1() {
    let folder = Folder::new();
    for (arguments, code, says) in [
        ("run --nonsense", 2, "unexpected argument"),
        ("run --size 0", 2, "a size is"),
        ("run --density NaN", 2, "from 0 to 1"),
        ("run --threads 0", 2, "--threads"),
        ("run --size 9 --edges infinite", 2, "has no size"),
        ("run a.rle --preset coral", 2, "cannot be used with"),
        ("run a.csv --stats ./a.csv", 2, "a file of its own"),
        ("run -o a.csv --stats a.csv", 2, "a file of its own"),
        ("run --size 100000", 1, "the limit is 2000 MB"),
        ("run --size 100000x100000", 1, "the limit is 2000 MB"),
        ("run --rule B3/S23 --soup full", 1, "needs a bounded world"),
        ("run --rule 4/29/5", 1, "  4/29/5\n    ^^\n"),
        ("run --preset pyro", 1, "try \"Pyroclastic\""),
        ("run --preset corral", 1, "try \"Coral\""),
        ("run coral", 1, "write --preset \"coral\""),
        ("run -o a.png", 1, "`lifecube render`"),
        ("run --stats -", 2, "needs a file's name"),
        ("run missing.rle", 1, "cannot open \"missing.rle\""),
        ("run -n 99999999999 -o a.rle", 1, "must end in one of"),
        (
            "run -n 99999999999 -o no/such/folder.csv",
            1,
            "cannot write",
        ),
    ] {
        assert!(
            folder.refusal(arguments, code).contains(says),
            "{arguments}: {}",
            folder.refusal(arguments, code)
        );
    }
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_readers_or_writers_message_is_followed_by_the_flag_that_helps() {
    let folder = Folder::new();
    folder.write("states.csv", "0,1,0,0,0\n0,0,7,0,0");
    let message = folder.refusal("run states.csv", 1);
    assert!(message.contains("add --table matrix"), "{message}");
    let notes = folder.output("run --preset glider -o a.stl").stderr;
    assert!(String::from_utf8_lossy(&notes).contains("Add --join"));
}

#[test]
fn a_pattern_that_outgrows_its_memory_is_saved_whole() {
    let folder = Folder::new();
    let output = folder.output("run --rule B2/S -n 100000 --max-memory 1 -o stopped.rle");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("outgrown the limit of 1 MB"));
    let generation = &folder.json("run stopped.rle")["generation"];
    assert_eq!(
        folder.cells("stopped.rle"),
        folder.cells(&format!("--rule B2/S -n {generation}"))
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Folder::new()
        .command(LIFECUBE, "presets")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(output.stderr.len(), 0);
}

#[cfg(all(feature = "app", target_os = "linux"))]
#[test]
fn a_window_that_cannot_open_says_why() {
    let folder = Folder::new();
    let message = |arguments, display| {
        let mut command = folder.command(LIFECUBE, arguments);
        let output = command
            .env("DISPLAY", display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WGPU_BACKEND", "metal")
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(message("", "").contains("there is no display"));
    assert!(message("", "unused").contains("there is no graphics driver"));
    assert!(message("--size 1100", "").contains("a cube of side 1024"));
}
