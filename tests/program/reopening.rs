//! Tests of flags and `--add` on saved worlds, and of large saved worlds.

use crate::support::{Folder, LIFECUBE, cropped, printed};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

/// A pattern with a rule table under which every cell moves down by one.
const FALLING: &str = "x = 1, y = 1, rule = Falling\nA!\n@RULE Falling\n@TABLE\nn_states:2\nneighborhood:vonNeumann\n\
    var a={0,1}\nvar b={0,1}\nvar c={0,1}\nvar d={0,1}\nvar e={0,1}\na,b,c,d,e,b\n";

/// Runs with `--add` for each addition, and returns the notes.
fn run_adding(folder: &Folder, arguments: &str, additions: &[&str]) -> Result<String, String> {
    let mut command = folder.command(LIFECUBE, &format!("run {arguments}"));
    for addition in additions {
        command.args(["--add", addition]);
    }
    let output = command.output().unwrap();
    let notes = String::from_utf8(output.stderr).unwrap();
    if output.status.success() {
        Ok(notes)
    } else {
        Err(notes)
    }
}

fn sorted(mut cells: Vec<[i64; 4]>) -> Vec<[i64; 4]> {
    cells.sort_unstable();
    cells
}

#[test]
fn flags_act_on_the_present_of_a_link_and_of_a_saved_world_alike() {
    let folder = Folder::new();
    let report = folder.json("run --preset r-pentomino -n 100 --link -o a.ron");
    folder.write("link", report["link"].as_str().unwrap());
    folder.run("run a.ron -o a.rle");
    for flags in [
        "--rule B36/S23",
        "--size 90",
        "--rule B36/S23:K80*,80",
        "--seed 3",
    ] {
        let expected = folder.cells(&format!("a.rle {flags} -n 9"));
        for source in ["link", "a.ron"] {
            assert_eq!(folder.json(&format!("run {source} {flags}"))["alive"], 121);
            assert_eq!(
                folder.cells(&format!("{source} {flags} -n 9")),
                expected,
                "{source} {flags}"
            );
        }
    }
    let notes = run_adding(&folder, "link --size 90", &[]).unwrap();
    assert!(
        notes.contains("history starts again at generation 100"),
        "{notes}"
    );
}

#[test]
fn a_rule_that_cannot_run_on_a_saved_world_leaves_its_file_alone() {
    let folder = Folder::new();
    let report = folder.json("run --rule 4/4/5 --edges infinite -n 3 --link -o a.ron");
    folder.write("link", report["link"].as_str().unwrap());
    let saved = folder.read("a.ron");
    for source in ["a.ron", "link"] {
        for (rule, cause) in [("4/0/5", "birth on 0"), ("4/4/2", "a cell in state 4")] {
            let message = folder.refusal(&format!("run {source} --rule {rule} -o a.ron"), 1);
            assert!(message.contains(cause), "{message}");
        }
    }
    assert_eq!(folder.read("a.ron"), saved);
}

#[test]
fn adding_keeps_a_table_and_reads_a_name_as_it_is_written() {
    let folder = Folder::new();
    folder.write("falling.rle", FALLING);
    folder.write("gun, big.rle", "2o!");
    folder.write("gun,big.rle", "5o!");
    let added = ["gun, big.rle at=4, 0"];
    run_adding(&folder, "falling.rle -n 2 -o a.ron", &added).unwrap();
    run_adding(&folder, "-n 2 -o b.ron", &["falling.rle", added[0]]).unwrap();
    for name in ["a.ron", "b.ron"] {
        assert_eq!(folder.cells(name), [0, 4, 5].map(|x| [x, 2, 0, 1]));
    }
}

#[test]
fn a_pattern_from_a_pipe_is_added() {
    let folder = Folder::new();
    folder.write("glider.rle", GLIDER);
    let mut command = folder.command(LIFECUBE, "run --add - --json");
    command.stdin(std::fs::File::open(folder.path("glider.rle")).unwrap());
    assert!(printed(&mut command).contains("\"alive\":5"));
}

#[test]
fn under_birth_on_0_a_phase_is_that_generation_of_the_pattern_or_is_refused() {
    let folder = Folder::new();
    folder.write("b0.rle", "x = 4, y = 3, rule = B026/S1\nb3o$o2bo$2o!");
    for phase in 0..4 {
        run_adding(
            &folder,
            "-n 5 -o a.ron",
            &[&format!("b0.rle phase={phase}")],
        )
        .unwrap();
        let unbroken = folder.cells(&format!("b0.rle -n {}", phase + 5));
        assert!(!unbroken.is_empty());
        assert_eq!(cropped(&folder.cells("a.ron")), cropped(&unbroken));
    }
    for base in ["b0.rle", "--add b0.rle"] {
        let message = run_adding(&folder, base, &["b0.rle phase=1 at=50,0"]).unwrap_err();
        assert!(message.contains("add 1 to its phase"), "{message}");
    }
    folder.run("run b0.rle -n 1 -o odd.ron");
    let message = folder.refusal("run odd.ron --size 40", 1);
    assert!(message.contains("background is alive"), "{message}");
}

#[test]
fn added_patterns_get_a_rule_that_suits_them_all() {
    let folder = Folder::new();
    folder.write("unruled.cells", "OO\nOO");
    folder.write(
        "replicator.rle",
        "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!",
    );
    // The dot and the pair are each a still life under their own rule, and not under the other's.
    folder.write("dot.rle", "x = 1, y = 1, rule = B3/S0\no!");
    folder.write("pair.rle", "x = 2, y = 1, rule = B3/S1\n2o!");
    for (first, second, rule) in [
        (
            "xq2_2dd2-dwd-dwd-2dd2",
            "little-gun at=30,0,0",
            "0,2-3,9,11/5,10/2/M",
        ),
        ("unruled.cells", "replicator.rle at=40,0", "B36/S23"),
        ("dot.rle", "pair.rle at=9,0", "B/S01"),
    ] {
        run_adding(&folder, "-o a.ron", &[first, second]).unwrap();
        assert_eq!(folder.json("run a.ron")["rule"], rule);
    }
    let notes = run_adding(&folder, "", &["r-pentomino", "replicator.rle at=90,0"]).unwrap();
    assert!(
        notes.contains("\"replicator.rle\" does not do what it does under B36/S23"),
        "{notes}"
    );
}

#[test]
fn a_large_world_is_saved_packed_or_as_a_tree_and_opens_whole() {
    let folder = Folder::new();
    let noise = "--rule B3/S23/C9 --size 1100 --soup full --density 0.5";
    folder.run(&format!("run {noise} -n 1 -o noise.rle"));
    folder.run("run noise.rle -n 1 -o noise.ron");
    let length = |name: &str| folder.read(name).len();
    assert!(folder.read("noise.ron").matches("Packed(").count() == 2);
    assert!(length("noise.ron") < 2 * length("noise.rle"));
    assert!(folder.cells("noise.ron -n 1") == folder.cells(&format!("{noise} -n 3")));

    let rows = "2ob".repeat(1200) + "$";
    let blocks = format!(
        "x = 0, y = 0, rule = B3/S23\n{}!",
        format!("{rows}{rows}$").repeat(1200)
    );
    folder.write("blocks.rle", blocks);
    folder.run("run blocks.rle -o blocks.mc");
    for engine in ["chunked", "hashlife"] {
        folder.run(&format!(
            "run blocks.mc -n 2 --engine {engine} -o blocks.ron"
        ));
        assert!(
            length("blocks.ron") < 3 * length("blocks.mc") + 1000,
            "{engine}"
        );
        assert_eq!(folder.json("run blocks.ron -n 1")["alive"], 4 * 1200 * 1200);
    }
}

#[test]
fn a_cyclic_rule_stays_in_the_infinite_world_that_it_was_saved_in() {
    let folder = Folder::new();
    let world = "--rule R1/T1/C3/NM --edges infinite --soup 12";
    folder.run(&format!("run {world} -o c.rle"));
    assert_eq!(folder.json("run c.rle")["edges"], "infinite");
    assert_eq!(
        sorted(folder.cells("c.rle -n 9")),
        sorted(folder.cells(&format!("{world} -n 9")))
    );
}
