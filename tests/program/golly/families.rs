//! Compares Lifecube with `bgolly` on random rules of each family that both have.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{Folder, cropped, printed};

/// Checks that Lifecube and Golly reach the same cells, and returns how many cells there are.
fn assert_agree(folder: &Folder, world: &str, algorithm: &str) -> usize {
    folder.run(&format!("run {world} -n 2 -o start.rle"));
    let mut bgolly = folder.command("bgolly", "-q -q -s ./ -m 23 -o golly.rle");
    printed(bgolly.args(["-a", algorithm, "start.rle"]));
    let ours = folder.cells("start.rle -n 21");
    let theirs = folder.cells("golly.rle");
    assert!(cropped(&ours) == cropped(&theirs), "{world}");
    ours.len()
}

#[test]
#[ignore = "needs Golly"]
fn spelled_rules_and_twisted_grids_agree() {
    let folder = Folder::new();
    let map =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAB";
    let touching = [
        "B2-a/S12",
        "B3/S2-i34q",
        "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
        "W110",
        "W30",
        "MAPARYXfhZofugWaH7oaIDogA",
        "MAPIWm2lg",
        map,
        "B013568/S01",
        "B0123478/S01234678",
        "B0124-k/S1c25",
        "B01/S2V",
        "B0135/S126H",
    ];
    let twisted = [
        "T70+9,45",
        "T45,70-3",
        "K70*,45",
        "K70*+1,45",
        "K45,70*+1",
        "C70,45",
        "S66",
    ]
    .map(|grid| format!("B2-a3/S123:{grid}"));
    let wide = [
        "R5,C0,M1,S34..58,B34..45,NM",
        "R3,C4,M0,S6..12,B7..10,NN:T70,45",
        "R4,C0,M1,S18..38,B18..30,NC:P70,45",
    ];
    for (rules, algorithm) in [
        (touching.to_vec(), "QuickLife"),
        (twisted.iter().map(String::as_str).collect(), "QuickLife"),
        (
            vec!["2-a3/2e3i/5", "34q/2-c/30", "345/2/4:K70*,45"],
            "Generations",
        ),
        (wide.to_vec(), "Larger than Life"),
    ] {
        for rule in rules {
            let world = format!("--dimensions 2 --rule {rule} --soup 45 --density 0.45");
            assert!(assert_agree(&folder, &world, algorithm) > 0, "{rule}");
        }
    }
}

fn random_table(
    random: &mut Xoshiro256PlusPlus,
    neighbourhood: &str,
    inputs: usize,
    symmetry: &str,
) -> String {
    let states = random.random_range(3..6);
    let mut text = format!(
        "@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n"
    );
    let all: Vec<_> = (0..states).rev().map(|state| state.to_string()).collect();
    let names = ["k", "b", "h", "d", "e", "a", "g", "c", "j", "f"];
    for name in names {
        text += &format!("var {name}={{{}}}\n", all.join(","));
    }
    for _ in 0..25 {
        let mut words: Vec<&str> = names[..inputs].to_vec();
        words[random.random_range(0..inputs)] = words[random.random_range(0..inputs)];
        for _ in 0..2 {
            words[random.random_range(0..inputs)] = all.choose(random).unwrap();
        }
        // Empty space must stay empty.
        words[random.random_range(0..inputs)] = all[..states - 1].choose(random).unwrap();
        let result = if random.random() {
            *words.choose(random).unwrap()
        } else {
            all.choose(random).unwrap()
        };
        text += &format!("{},{result}\n", words.join(","));
    }
    text
}

#[test]
#[ignore = "needs Golly"]
fn random_tables_agree_in_every_neighbourhood_and_symmetry() {
    let folder = Folder::new();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut cells = 0;
    for (neighbourhood, inputs, symmetries) in [
        (
            "vonNeumann",
            5,
            "none rotate4 rotate4reflect reflect_horizontal permute",
        ),
        (
            "Moore",
            9,
            "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
        ),
        (
            "hexagonal",
            7,
            "none rotate2 rotate3 rotate6 rotate6reflect permute",
        ),
        ("oneDimensional", 3, "none reflect permute"),
    ] {
        for symmetry in symmetries.split(' ') {
            folder.write(
                "Random.rule",
                random_table(&mut random, neighbourhood, inputs, symmetry),
            );
            cells += assert_agree(&folder, "--rule Random", "RuleLoader");
        }
    }
    assert!(cells > 5000, "{cells}");
}

/// Checks that both programs read `rule` alike. Golly gets the text as given, and not in Lifecube's own spelling.
fn assert_agree_on_spelling(folder: &Folder, rule: &str, algorithm: &str) {
    folder.run("run --rule B3/S23 --soup 20 --density 0.4 -o soup.rle");
    folder.write("start.rle", folder.read("soup.rle").replace("B3/S23", rule));
    let mut bgolly = folder.command("bgolly", "-q -q -s ./ -m 6 -o golly.rle");
    printed(bgolly.args(["-a", algorithm, "start.rle"]));
    // Golly can misspell such a rule when it saves, but the states are the same.
    let theirs = folder.cells("golly.rle");
    let ours = folder.cells("start.rle -n 6");
    assert!(!ours.is_empty(), "{rule}");
    assert!(cropped(&ours) == cropped(&theirs), "{rule}");
}

#[test]
#[ignore = "needs Golly"]
fn a_count_that_comes_again_means_what_it_does_in_golly() {
    let folder = Folder::new();
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    assert_agree_on_spelling(&folder, "B2-a2/S3", "QuickLife");
    for case in 0..40 {
        let [birth, survival] = [0, 1].map(|_| {
            // Golly 5 refuses a count that has letters both with a minus and without.
            let signs = [0, 1].map(|_| *["", "-"].choose(random).unwrap());
            String::from_iter((0..5).map(|_| {
                let index = random.random_range(0..2);
                let letters = *["", "", "a", "ce", "ikn", "ak"].choose(random).unwrap();
                let sign = if letters.is_empty() { "" } else { signs[index] };
                format!("{}{sign}{letters}", index + 2)
            }))
        });
        match case % 2 {
            0 => assert_agree_on_spelling(&folder, &format!("B{birth}/S01{survival}"), "QuickLife"),
            _ => {
                assert_agree_on_spelling(&folder, &format!("01{survival}/{birth}/4"), "Generations")
            }
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn the_last_of_a_tables_repeated_settings_holds_as_in_golly() {
    let folder = Folder::new();
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(3);
    let symmetries = [
        "none",
        "rotate4",
        "rotate4reflect",
        "reflect_horizontal",
        "permute",
    ];
    let mut cells = 0;
    for _ in 0..20 {
        let [first, last] = [0, 1].map(|_| *symmetries.choose(random).unwrap());
        let table = random_table(random, "vonNeumann", 5, first);
        let mut lines: Vec<_> = table.lines().map(str::to_owned).collect();
        for setting in [
            format!("symmetries:{last}"),
            "n_states:6".to_owned(),
            "neighborhood:vonNeumann".to_owned(),
        ] {
            lines.insert(random.random_range(5..=lines.len()), setting);
        }
        lines.insert(2, "n_states:2\nneighborhood:Moore".to_owned());
        folder.write("Random.rule", lines.join("\n") + "\n");
        cells += assert_agree(&folder, "--rule Random", "RuleLoader");
    }
    assert!(cells > 2000, "{cells}");

    // Under this rule tree, a cell takes the state of its northern neighbour.
    let settings =
        "num_states=5\nnum_neighbors=8\nnum_nodes=99\nnum_states=2\nnum_neighbors=4\nnum_nodes=9";
    let nodes = "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7";
    folder.write(
        "Fall.rule",
        format!("@RULE Fall\n@TREE\n{settings}\n{nodes}\n"),
    );
    assert_agree_on_spelling(&folder, "Fall", "RuleLoader");
}

#[test]
#[ignore = "needs Golly"]
fn the_slips_in_a_table_that_golly_forgives_mean_the_same() {
    let folder = Folder::new();
    let lines = "n_states:3;\nneighborhood:vonNeumann\nsymmetries:rotate4\n\
        var on={1,2]\nvar any={0,+1,2)}\n0,on,0,0,0,1;\n1,any,0,2x,0,2 // fades\n2,0,0,0,0,0.\n";
    folder.write("Slips.table", lines);
    assert!(assert_agree(&folder, "--rule Slips", "RuleLoader") > 100);
}
