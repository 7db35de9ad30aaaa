//! Compares 2D cells with those of `bgolly`, which must be installed.

mod families;
mod guns;
mod patterns;

use crate::support::{Folder, cropped, printed};

#[test]
#[ignore = "needs Golly"]
fn golly_opens_what_lifecube_writes_and_reaches_the_same_cells() {
    let folder = Folder::new();
    let rules = [
        "B3/S23",
        "B36/S23",
        "B3678/S34678",
        "B2/S",
        "B2/S013V",
        "B2/S34H",
        "/2/3",
        "345/2/4",
        "12/2/30V",
        "234/2/5H",
    ];
    let grids = ["", ":T70,45", ":P70,45", ":T0,40", ":P66,0"];
    for (seed, (rule, grid)) in rules
        .into_iter()
        .flat_map(|rule| grids.map(|grid| (rule, grid)))
        .enumerate()
    {
        folder.run(&format!("run --dimensions 2 --rule {rule}{grid} --soup 40 --density 0.35 --seed {seed} -n 3 -o start.rle"));
        let algorithm = if rule.starts_with('B') {
            "QuickLife"
        } else {
            "Generations"
        };
        printed(&mut folder.command(
            "bgolly",
            &format!("-q -q -a {algorithm} -m 63 -o golly.rle start.rle"),
        ));
        let ours = folder.cells("start.rle -n 60");
        let theirs = folder.cells("golly.rle");
        // Golly writes no position, so the cells are compared after cropping.
        assert!(!ours.is_empty(), "{rule}{grid}");
        assert!(cropped(&ours) == cropped(&theirs), "{rule}{grid}");
    }
}

#[test]
#[ignore = "needs Golly"]
fn golly_and_lifecube_place_a_file_alike_against_a_dead_edge() {
    let folder = Folder::new();
    for text in [
        "x = 9, y = 4, rule = B3/S23:P15,12\nb2o$2o$bo!",
        "x = 1, y = 1, rule = B3/S23:P15,12\nb2o$2o$bo!",
        "x = 0, y = 0, rule = B3/S23:P15,12\n7$9b2o$8b2o$9bo!",
        "x = 99, y = 4, rule = B3/S23:P15,12\n7$9b2o$8b2o$9bo!",
        "#MCell 4.20\n#RULE 23/3\n#BOARD 14x12\n#WRAP 0\n#L .AA$AA$.A\n",
    ] {
        folder.write("start.rle", text);
        printed(&mut folder.command("bgolly", "-q -q -m 20 -o golly.rle start.rle"));
        assert_eq!(
            cropped(&folder.cells("start.rle -n 20")),
            cropped(&folder.cells("golly.rle")),
            "{text}"
        );
        assert!(!folder.cells("golly.rle").is_empty(), "{text}");
    }
}

#[test]
#[ignore = "needs Golly"]
fn each_opens_the_trees_of_the_other_and_hashlife_reaches_the_same_cells() {
    let folder = Folder::new();
    for (rule, algorithm, generations) in [
        ("B3/S23", "HashLife", 1 << 20),
        ("B36/S23", "HashLife", 1 << 20),
        ("B2/S34H", "HashLife", 4096),
        ("B2/S013V", "HashLife", 4096),
        ("345/2/4", "Generations", 256),
        ("12/2/30V", "Generations", 256),
    ] {
        let soup = format!("--dimensions 2 --rule {rule} --edges infinite --soup 40");
        folder.run(&format!("run {soup} -o start.mc"));
        let leap = format!("-a {algorithm} -m {generations} -i {generations}");
        printed(&mut folder.command("bgolly", &format!("{leap} -o golly.mc start.mc")));
        let ours = folder.cells(&format!("start.mc --engine hashlife -n {generations}"));
        assert!(!ours.is_empty(), "{rule}");
        assert!(ours == folder.cells("golly.mc"), "{rule}");
    }
}

#[test]
#[ignore = "needs Golly"]
fn golly_opens_our_plaintext() {
    let folder = Folder::new();
    folder.run("run --rule B3/S23 --soup 20 -o start.cells");
    printed(&mut folder.command("bgolly", "-q -q -m 9 -o golly.rle start.cells"));
    let ours = folder.cells("start.cells -n 9");
    assert!(!ours.is_empty());
    assert_eq!(cropped(&ours), cropped(&folder.cells("golly.rle")));
}

#[test]
#[ignore = "needs Golly"]
fn famous_patterns_have_their_populations_at_generation_16777216() {
    let patterns = patterns::folder();
    for (file, cells) in [
        ("HashLife/metapixel-galaxy.mc.gz", 7_675_465),
        ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 36_550),
    ] {
        let report = Folder::new().json(&format!("run {patterns}/{file} -n 2^24"));
        assert_eq!(report["alive"], cells, "{file}");
    }
}
