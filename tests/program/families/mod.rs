//! Tests of the rule families that are not plain totalistic rules, through the command line.

mod tables;

use crate::support::Folder;

/// Debian's Golly lacks most of these rules, so `golly-5.1.tsv` records the results of `bgolly` 5.1 on the same soups.
#[test]
fn soups_have_gollys_populations_and_are_written_in_its_spelling() {
    let folder = Folder::new();
    for line in include_str!("golly-5.1.tsv").lines().skip(1) {
        let [rule, cells, spelling] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let report = folder.json(&format!(
            "run --dimensions 2 --rule {rule} --soup 24 --density 0.45 -n 16 -o end.rle"
        ));
        let found = report["alive"].as_u64().unwrap() + report["fading"].as_u64().unwrap();
        assert_eq!(found.to_string(), cells, "{rule}");
        assert!(
            folder
                .read("end.rle")
                .contains(&format!("rule = {spelling}\n")),
            "{rule}"
        );
    }
}

#[test]
fn every_family_goes_on_alike_from_a_file_a_saved_world_and_a_link() {
    let folder = Folder::new();
    for (rule, format) in [
        ("B2-a/S12:K40*+1,30", "rle"),
        ("MAP+/+/fhZofugWaH7oaIDogA:T30,30", "ron"),
        ("B013568/S01", "rle"),
        ("B013568/S01", "mc"),
        ("R2,C3,S3-6,B5-6,N#", "rle"),
        ("R2,C2,S2-3,B3,N+", "mc"),
        ("R2,C10,S17-24,B15-20,Nball --size 30", "rle3"),
        ("R1/T3/C3/NM --size 50", "rle"),
        ("R1/T4/C6/Ncube --size 20", "rle3"),
        ("WireWorld", "mc"),
    ] {
        let world = format!("--rule {rule} --soup 20 --density 0.3");
        let expected = folder.cells(&format!("{world} -n 6"));
        assert!(!expected.is_empty(), "{rule}");
        let report = folder.json(&format!("run {world} -n 3 -o a.{format} --link"));
        folder.run(&format!("run {world} -n 3 -o b.ron"));
        folder.write("link", report["link"].as_str().unwrap());
        for source in [&format!("a.{format}"), "b.ron", "link"] {
            assert!(
                folder.cells(&format!("{source} -n 3")) == expected,
                "{rule} from {source}"
            );
        }
    }
}

#[test]
fn identify_keeps_step_with_birth_on_zero_and_with_triangles() {
    let folder = Folder::new();
    // The cell looks the same in generation 1, where it is a hole in a full plane.
    folder.write("flashing.rle", "x = 1, y = 1, rule = B01/S\no!");
    assert_eq!(folder.cells("flashing.rle -n 1"), [[0, 0, 0, 1]]);
    assert_eq!(folder.json("identify flashing.rle")["kind"], "dies");
    // A cell is born east of a live one, but a triangle looks alike only two cells on.
    folder.write("triangle.rle", "x = 1, y = 1, rule = R1,C2,S,B1,N@10L\no!");
    let identity = folder.json("identify triangle.rle");
    assert_eq!(identity["period"], 2);
    assert_eq!(identity["shift"], serde_json::json!([2, 0, 0]));
}

#[test]
fn what_cannot_run_is_refused_with_its_cause() {
    let folder = Folder::new();
    for (arguments, code, says) in [
        (
            "--rule Bugs --engine hashlife",
            2,
            "neither a range rule nor a cyclic one",
        ),
        ("--rule B0/S2 --engine hashlife", 2, "does not flash"),
        ("--rule B3/S23 --engine gpu", 2, "needs a bounded world"),
        ("--rule Bugs --size 50 --engine gpu", 2, "a totalistic rule"),
        ("--rule B2-a/S12 --engine gpu", 2, "1, and this one is B2-a"),
        ("--rule R2,C2,S5,B6:K30*,30", 1, "twisted edges need"),
        ("--rule B0/S2/C3", 1, "needs a bounded world"),
        ("--rule B2-a/S12 --size 9x9x9", 1, "needs a 2D world"),
        ("--rule Life --rules nowhere", 2, "no such folder"),
    ] {
        let message = folder.refusal(&format!("run {arguments}"), code);
        assert!(message.contains(says), "{message}");
    }
}

#[test]
fn a_cyclic_soup_has_every_state_alike_and_all_count_as_alive() {
    let folder = Folder::new();
    let cells = folder.cells("--rule R1/T3/C4/NM --size 100");
    for state in 1..4 {
        let count = cells.iter().filter(|cell| cell[3] == state).count();
        assert!((2350..2650).contains(&count), "{count}");
    }
    let report = folder.json("run --rule R1/T3/C4/NM --size 100");
    assert_eq!(
        (&report["alive"], &report["fading"]),
        (&cells.len().into(), &0.into())
    );
}

#[test]
fn a_found_rule_is_quoted_for_the_shell() {
    let printed = Folder::new().run("search rules --rule R2,C2,S4-7,B5-6,N* --count 1");
    assert!(
        printed.contains("--rule 'R2,C0,S4-7,B5-6,N*:T128,128' "),
        "{printed}"
    );
}
