//! `lifecube circuit`, checked with nothing but its JSON and `lifecube run`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Folder, LIFECUBE, printed};

const FULL_ADDER: &str = "sum=a^b^c;carry=a&b|(a^b)&c";

fn is_inside(cell: &[i64; 4], bounds: &Value) -> bool {
    let corner = |end: usize, axis: usize| bounds[end][axis].as_i64().unwrap();
    (0..3).all(|axis| (corner(0, axis)..=corner(1, axis)).contains(&cell[axis]))
}

#[test]
fn a_full_adder_adds_and_its_worlds_differ_only_in_the_input_boxes() {
    let folder = Folder::new();
    let json = folder.json(&format!("circuit {FULL_ADDER} -o zero.rle3"));
    assert_eq!(json["rule"], "0,2-3,9,11/5,10/2/M");
    let [settles_by, period] = ["settles_by", "period"].map(|key| json[key].as_u64().unwrap());
    let zero = BTreeSet::from_iter(folder.cells("zero.rle3"));
    for row in 0..8_u32 {
        let set = format!("a={},b={},c={}", row & 1, row >> 1 & 1, row >> 2);
        assert_eq!(
            folder.json(&format!("circuit {FULL_ADDER} --set {set} -o w.rle3")),
            json
        );
        let start = BTreeSet::from_iter(folder.cells("w.rle3"));
        let inputs = json["inputs"].as_object().unwrap();
        for cell in start.symmetric_difference(&zero) {
            assert!(inputs.values().any(|bounds| is_inside(cell, bounds)));
        }
        let settled = folder.cells(&format!("w.rle3 -n {settles_by}"));
        assert_eq!(
            folder.cells(&format!("w.rle3 -n {}", settles_by + period)),
            settled
        );
        let read = |name: &str| {
            settled
                .iter()
                .any(|cell| is_inside(cell, &json["outputs"][name]))
        };
        assert_eq!(
            u32::from(read("sum")) + 2 * u32::from(read("carry")),
            row.count_ones()
        );
    }
}

#[test]
fn files_and_links_keep_a_circuits_ports_and_its_cells_where_they_were() {
    let folder = Folder::new();
    folder.run("circuit a^b -o first.rle3");
    let ports = |name: &str| {
        let text = folder.read(name);
        Vec::from_iter(
            text.lines()
                .filter(|line| line.starts_with("#C Circuit"))
                .map(str::to_owned),
        )
    };
    assert!(
        ports("first.rle3")
            .iter()
            .any(|line| line.contains("output out"))
    );
    let link = folder.json("run first.rle3 --link")["link"]
        .as_str()
        .unwrap()
        .to_owned();
    folder.run("circuit a^b -o a.ron");
    folder.run("circuit a^b -o a.mc3");
    for source in ["a.ron", "a.mc3", &link] {
        folder.run(&format!("run {source} -o again.rle3"));
        assert_eq!(ports("again.rle3"), ports("first.rle3"), "{source}");
        assert_eq!(folder.cells(source), folder.cells("first.rle3"), "{source}");
    }
}

#[test]
fn the_layout_does_not_depend_on_the_number_of_threads() {
    let folder = Folder::new();
    for threads in ["1", "5"] {
        let arguments = format!("circuit {FULL_ADDER} -o {threads}.rle3");
        printed(
            folder
                .command(LIFECUBE, &arguments)
                .env("RAYON_NUM_THREADS", threads),
        );
    }
    assert_eq!(folder.read("1.rle3"), folder.read("5.rle3"));
}

#[test]
fn a_number_sets_the_inputs_that_are_its_bits() {
    let report = Folder::new().run("circuit a0&a1|a2&b --set a=6");
    assert!(report.contains("a0=0, a1=1, a2=1, b=0"), "{report}");
}

#[test]
fn bad_requests_are_refused_and_write_nothing() {
    let folder = Folder::new();
    for (arguments, code, expected) in [
        ("a&b --set c=1 -o a.rle3", 2, "the inputs are: a, b"),
        ("a&b --set a=2 -o a.rle3", 2, "its largest is 1"),
        ("a0&a1 --set a=4 -o a.rle3", 2, "its largest is 3"),
        ("a&b --set a -o a.rle3", 2, "NAME=0 or NAME=1"),
        ("a&b --set a=1,a=0 -o a.rle3", 2, "both 0 and 1"),
        ("a&&b -o a.rle3", 1, "expected a name"),
        ("a&b -o a.png", 1, "lifecube render"),
        ("a&b -o a.cells", 1, "3D"),
    ] {
        let message = folder.refusal(&format!("circuit {arguments}"), code);
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(folder.names(), [""; 0]);
}
