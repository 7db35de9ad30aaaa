//! Tests that work survives signals and failed outputs, and that output follows the shell's redirections.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use crate::support::{Folder, LIFECUBE, printed, until};
use serde_json::Value;

const ENDLESS: &str = "run --preset amoeba -n 1000000000 -o out.ron --stats out.csv --json";

/// A pause that lets the program do some work. The tests also pass if it has done none.
const PAUSE: Duration = Duration::from_millis(300);

/// Starts the program, and returns once it has a handler for SIGTERM, which shows that its work has begun.
fn start(mut command: Command) -> Child {
    let child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    until("the work to begin", || {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
        let caught = status
            .lines()
            .find_map(|line| line.strip_prefix("SigCgt:"))?;
        (u64::from_str_radix(caught.trim(), 16).ok()? >> 14 & 1 == 1).then_some(())
    });
    child
}

fn send(signal: &str, child: &Child) {
    let script = format!("kill -{signal} {}", child.id());
    printed(Command::new("sh").args(["-c", &script]));
}

/// Runs the program and stops it with `signal`. `env` restores any signals that the test runner ignores.
fn stopped(folder: &Folder, arguments: &str, signal: &str) -> Output {
    let mut command = folder.command("env", "--default-signal");
    command.arg(LIFECUBE).args(arguments.split(' '));
    let child = start(command);
    std::thread::sleep(PAUSE);
    send(signal, &child);
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        output.status.code(),
        Some(1),
        "{signal}: {}",
        complaint(&output)
    );
    output
}

fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn a_stopped_run_writes_everything_at_one_whole_generation() {
    for (signal, name) in [("INT", "Ctrl+C"), ("TERM", "SIGTERM"), ("HUP", "SIGHUP")] {
        let folder = Folder::new();
        let output = stopped(&folder, ENDLESS, signal);
        assert!(complaint(&output).contains(name));
        assert_eq!(folder.names(), ["out.csv", "out.ron"]);
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let generation = &report["generation"];
        let row = format!("{generation},{},{}", report["alive"], report["fading"]);
        assert_eq!(folder.read("out.csv").lines().last().unwrap(), row);
        let unhurried = folder.cells(&format!("--preset amoeba -n {generation}"));
        assert!(folder.cells("out.ron") == unhurried);
    }
}

#[test]
fn a_stopped_run_still_writes_its_model() {
    let folder = Folder::new();
    let output = stopped(
        &folder,
        "run --preset blinker -n 1e15 --stats out.csv -o out.glb",
        "TERM",
    );
    assert!(complaint(&output).contains("stopped by SIGTERM at generation"));
    assert_eq!(folder.names(), ["out.csv", "out.glb"]);
}

#[test]
fn a_signal_while_a_model_is_written_leaves_no_draft_and_keeps_the_other_outputs() {
    for (name, earlier_signal, signal) in [
        ("out.stl", None, "TERM"),
        ("out.glb", None, "INT"),
        ("out.stl", None, "HUP"),
        ("out.stl", Some("INT"), "INT"),
    ] {
        let folder = Folder::new();
        let name = format!("{name}.gz");
        folder.write(&name, "earlier");
        let generations = if earlier_signal.is_some() {
            "1e15"
        } else {
            "0"
        };
        let world = "--rule 0-26//2 --size 400 --soup full --density 0.05";
        let mut command = folder.command("env", "--default-signal");
        let arguments = format!("run {world} -n {generations} --stats out.csv -o {name}");
        command.arg(LIFECUBE).args(arguments.split(' '));
        let child = start(command);
        if let Some(earlier_signal) = earlier_signal {
            send(earlier_signal, &child);
        }
        let is_draft = |draft: &String| draft.starts_with(&name) && draft.ends_with(".part");
        until("the model to begin", || {
            folder.names().into_iter().find(is_draft)
        });
        send(signal, &child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{name}");
        assert!(complaint(&output).contains(&format!("cannot write {name:?}: stopped by")));
        assert!(String::from_utf8_lossy(&output.stdout).contains("alive"));
        assert_eq!(folder.names(), ["out.csv", &name]);
        assert_eq!(folder.read(&name), "earlier");
    }
}

#[test]
fn a_run_under_nohup_goes_on_after_a_hangup() {
    let folder = Folder::new();
    let mut command = folder.command("nohup", "");
    command.arg(LIFECUBE).args(ENDLESS.split(' '));
    let mut child = start(command);
    std::thread::sleep(PAUSE);
    send("HUP", &child);
    std::thread::sleep(PAUSE);
    assert!(child.try_wait().unwrap().is_none());
    send("TERM", &child);
    assert!(complaint(&child.wait_with_output().unwrap()).contains("SIGTERM"));
}

#[test]
fn a_stopped_search_prints_its_finds_and_identify_answers() {
    let folder = Folder::new();
    let output = stopped(
        &folder,
        "search soups --rule B3/S23 --soup 4 --count 1000000000 --json",
        "TERM",
    );
    let has_tried_none = complaint(&output).contains("Tried 0 soups");
    assert!(has_tried_none || String::from_utf8_lossy(&output.stdout).contains("\"stopped\":true"));
    // The rule Seeds never settles on a torus, so no machine can finish before the signal.
    let output = stopped(
        &folder,
        "identify --rule B2/S --size 256 --soup 256 --edges wrap --max-generations 100000000",
        "INT",
    );
    assert!(complaint(&output).contains("stopped by Ctrl+C"));
}

#[test]
fn one_failed_output_does_not_cost_the_others() {
    let folder = Folder::new();
    let output = folder.output("run --preset acorn -n 5206 --stats /dev/full -o keep.rle");
    assert_eq!(output.status.code(), Some(1));
    assert!(complaint(&output).contains("cannot write \"/dev/full\""));
    assert_eq!(folder.json("run keep.rle")["alive"], 633);

    let output = folder.output("run --preset acorn -n 50000 --stats keep.csv -o wide.cells");
    assert_eq!(output.status.code(), Some(1));
    assert!(complaint(&output).contains("too large for plaintext"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("633 alive"));
    assert_eq!(folder.read("keep.csv").lines().count(), 50_002);
}

#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    let stats = "generation,alive,fading\n0,3,0\n";
    let report = "Rule B3/S23 (2D), infinite\nGeneration 0: 3 alive, 0 fading\n";
    for (ending, expected) in [
        ("/dev/stdout >> log", format!("earlier\n{stats}{report}")),
        ("/dev/stdout > log", format!("{stats}{report}")),
        ("/dev/stdout | cat > log", format!("{stats}{report}")),
        ("/dev/fd/3 3>> log", format!("earlier\n{stats}")),
    ] {
        let folder = Folder::new();
        folder.write("log", "earlier\n");
        let script = format!("\"$0\" run --preset blinker --stats {ending}");
        printed(folder.command("sh", "-c").args([&script, LIFECUBE]));
        assert_eq!(folder.read("log"), expected, "{ending}");
    }
}

#[test]
fn links_are_followed_and_two_names_for_one_file_are_refused() {
    let folder = Folder::new();
    fs::create_dir(folder.path("sub")).unwrap();
    symlink("../a.csv", folder.path("sub/link.csv")).unwrap();
    for other in ["sub/../a.csv", "sub/link.csv"] {
        let message = folder.refusal(&format!("run -o a.csv --stats {other}"), 2);
        assert!(message.contains("a file of its own"));
    }
    folder.run("run --preset blinker -o sub/link.csv");
    assert!(folder.path("sub/link.csv").is_symlink());
    assert_eq!(folder.read("a.csv").lines().count(), 4);

    symlink("loop.csv", folder.path("loop.csv")).unwrap();
    assert!(folder.refusal("run -o loop.csv", 1).contains("circle"));
}

#[test]
fn a_world_at_the_memory_limit_is_saved_and_opens_under_that_limit() {
    let folder = Folder::new();
    let output = folder.output(
        "run --rule /1/3/N --edges infinite --soup 4 -n 9999 --max-memory 3 -o full.ron --json",
    );
    assert!(complaint(&output).contains("outgrown"));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let reopened = folder.json("run full.ron --max-memory 3");
    for field in ["generation", "alive", "fading"] {
        assert_eq!(reopened[field], report[field]);
    }
}
