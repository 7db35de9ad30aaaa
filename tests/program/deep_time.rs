//! Tests of HashLife on the command line: far generations, exact counts, engines and trees.

use crate::support::Folder;

const PARITY: &str = "--rule 1,3,5,7/1,3,5,7/2/C --edges infinite --soup 1 --density 1";

#[test]
fn a_run_goes_to_any_generation_with_no_flag() {
    let report = Folder::new().json("run --preset gosper-glider-gun -n 9e17");
    assert_eq!(report["generation"], 900_000_000_000_000_000u64);
    assert_eq!(report["alive"], 150_000_000_000_000_036u64);
    assert_eq!(report["engine"], "hashlife");
}

#[test]
fn a_population_past_64_bits_is_printed_to_its_last_digit() {
    let folder = Folder::new();
    // 10^18 has 24 ones in binary.
    let cells = 8u128.pow(24);
    let json = folder.run(&format!("run {PARITY} -n 1e18 --json -o a.mc3"));
    assert!(json.contains(&format!("\"alive\":{cells},")), "{json}");
    let words = folder.run("run a.mc3 --stats a.csv");
    assert!(words.contains(&format!(" {cells} alive")), "{words}");
    assert!(folder.read("a.csv").ends_with(&format!(",{cells},0\n")));
}

#[test]
fn every_engine_gives_the_same_cells_and_hashlife_refuses_walls() {
    let folder = Folder::new();
    let cells = |engine| folder.cells(&format!("--preset acorn -n 2^13 --engine {engine}"));
    assert_eq!(cells("chunked").len(), 633);
    assert_eq!(cells("hashlife"), cells("chunked"));
    assert_eq!(cells("auto"), cells("chunked"));
    let message = folder.refusal("run --engine hashlife", 2);
    assert!(message.contains("infinite"), "{message}");
}

#[test]
fn a_vast_world_is_refused_by_a_list_and_kept_by_a_saved_world() {
    let folder = Folder::new();
    let output = folder.output(&format!("run {PARITY} -n 1048575 -o a.csv"));
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains(".mc3"));
    assert_eq!(folder.names(), [""; 0]);
    folder.run(&format!("run {PARITY} -n 1048575 -o a.ron"));
    assert_eq!(folder.json("run a.ron -n 1")["alive"], 8);
}

#[test]
fn the_presets_of_deep_time_are_what_they_say() {
    let folder = Folder::new();
    let dust = folder.json("run --preset cantor-dust");
    assert_eq!(dust["generation"], 1_398_101);
    assert_eq!(dust["alive"], 8u64.pow(11));
    let kite = folder.json("run --preset kite -n 1e9")["alive"].as_f64();
    assert!((kite.unwrap() * 16.0 / 1e18 - 1.0).abs() < 1e-6);
}
