//! Tests of finding rule tables, and of storing them in files and links.

use std::io::Write;

use crate::support::Folder;

const PATTERN: &str = "x = 1, y = 1, rule = Paint\nA!\n";

/// Returns a rule table that turns state 1 into `state`, so that one step shows which table was found.
fn table(name: &str, state: u8) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:9\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,{state}\n"
    )
}

fn painted(folder: &Folder, arguments: &str) -> i64 {
    folder.cells(&format!("{arguments} -n 1"))[0][3]
}

fn archive(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        writer
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn the_nearest_table_wins_and_a_missing_one_is_named_with_the_places_tried() {
    let folder = Folder::new();
    folder.write("patterns/a.rle", PATTERN);
    folder.write("rules/other.txt", "");
    let message = folder.refusal("run patterns/a.rle --rules rules", 1);
    for part in [
        "\"Paint.rule\"",
        "after the pattern's",
        "beside the pattern",
        "in \"rules\"",
        "Golly's",
    ] {
        assert!(message.contains(part), "{message}");
    }
    folder.write("rules/paint.RULE", table("Paint", 2));
    assert_eq!(painted(&folder, "patterns/a.rle --rules rules"), 2);
    folder.write(
        "patterns/Paint.rule",
        table("Paint", 3).replace('\n', "\r\n"),
    );
    assert_eq!(painted(&folder, "patterns/a.rle --rules rules"), 3);
    folder.write(
        "patterns/a.rle",
        [PATTERN, &table("Other", 8), &table("Paint", 4)].concat(),
    );
    assert_eq!(painted(&folder, "patterns/a.rle --rules rules"), 4);
}

#[test]
fn a_table_overrules_a_built_in_name_but_no_spelling_and_its_name_is_no_path() {
    let folder = Folder::new();
    for name in ["WireWorld", "B3_S23", "Paint"] {
        folder.write(&format!("{name}.rule"), table(name, 5));
    }
    folder.write("wire.rle", PATTERN.replace("Paint", "WireWorld"));
    assert_eq!(painted(&folder, "wire.rle"), 5);
    assert_eq!(folder.json("run --rule B3_S23")["rule"], "B3/S23");
    folder.write("far/Away.rule", table("Away", 6));
    assert_eq!(painted(&folder, "wire.rle --rule far/Away.rule"), 6);
    folder.write("inner/up.rle", PATTERN.replace("Paint", "../Paint"));
    folder.refusal("run inner/up.rle", 1);
}

#[test]
fn an_archive_gives_its_first_pattern_or_the_one_asked_for_with_its_own_table() {
    let folder = Folder::new();
    let files = [
        ("__MACOSX/._a.rle", "\0"),
        ("run.lua", "g.exit()"),
        ("set/a.rle", PATTERN),
        ("set/b.rle", "x = 1, y = 1, rule = Paint\nG!"),
        ("Paint.rule", &table("Paint", 6)),
    ];
    folder.write("set.zip", archive(&files));
    assert_eq!(painted(&folder, "set.zip"), 6);
    assert_eq!(painted(&folder, "set.zip --entry b.rle"), 7);
    assert!(
        folder
            .refusal("run set.zip --entry c.rle", 1)
            .contains("\"a.rle\", \"b.rle\"")
    );
    folder.write("scripts.zip", archive(&files[..2]));
    assert!(
        folder
            .refusal("run scripts.zip", 1)
            .contains("no pattern file")
    );
    folder.write("cut.zip", &archive(&files)[..200]);
    assert!(folder.refusal("run cut.zip", 1).contains("cannot be read"));
}

#[test]
fn a_table_travels_in_rle_a_saved_world_and_a_link() {
    let folder = Folder::new();
    folder.write("source/a.rle", PATTERN);
    folder.write("source/Paint.rule", table("Paint", 7));
    let report = folder.json("run source/a.rle -o a.rle --link");
    folder.run("run source/a.rle -o a.ron");
    folder.write("link", report["link"].as_str().unwrap());
    for source in ["a.rle", "a.ron", "link"] {
        assert_eq!(painted(&folder, source), 7, "{source}");
    }
}

#[test]
fn historys_boundary_cells_kill_their_neighbours_and_stay() {
    let folder = Folder::new();
    folder.write("a.rle", "x = 3, y = 2, rule = LifeHistory\n2A$2AF!");
    let expected = [
        [0, 0, 0, 1],
        [1, 0, 0, 2],
        [0, 1, 0, 1],
        [1, 1, 0, 2],
        [2, 1, 0, 6],
    ];
    assert_eq!(folder.cells("a.rle -n 1"), expected);
}

#[test]
fn the_last_symmetries_hold_for_a_whole_table_and_its_neighbourhood_cannot_change() {
    let folder = Folder::new();
    folder.write("a.rle", PATTERN);
    let table = table("Paint", 1) + "0,1,0,2\n";
    for (ending, cells) in [("", 2), ("symmetries:reflect\nn_states:12\n", 3)] {
        folder.write("Paint.rule", format!("{table}{ending}"));
        assert_eq!(folder.cells("a.rle -n 1").len(), cells, "{ending}");
    }
    folder.write("Paint.rule", table + "neighborhood:Moore\n");
    let message = folder.refusal("run a.rle", 1);
    assert!(
        message.contains("line 6: the neighborhood changes"),
        "{message}"
    );
}
