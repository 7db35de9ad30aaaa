//! Opens a collection of other people's pattern files, which is not part of this repository.
//!
//! `LIFECUBE_PATTERNS` names a folder with `2d/expected.tsv` (file, rule, and either the cells at generations 0 and 32
//! or `refuse: CAUSE`) and `3d/expected.tsv` (file, rule, cells, period, shift). Golly's rule tables must be installed.

use crate::support::Folder;

/// The files that the index says to refuse, but whose rules and edges Lifecube has since learnt to run.
///
/// Each has its cells at generations 0 and 32, as counted by `bgolly` 3.3. The three Larger than Life rules were
/// respelled for it, since it lacks their notation.
const NO_LONGER_REFUSED: [(&str, [u64; 2]); 15] = [
    ("golly/Banks-III-demo.rle", [736, 769]),
    (
        "golly/b026s1-unidimensional-spaceships.rle",
        [24_572, 25_708],
    ),
    ("golly/binary-counter-and-iterated-log-gun.rle", [254, 399]),
    ("golly/bug-collection.rle", [1167, 726]),
    ("golly/gnarl.rle", [2, 500]),
    ("golly/m10-self-similarity.rle", [2728, 2728]),
    ("golly/modern-art.rle", [66, 112_294]),
    ("golly/mortality.rle", [148, 245]),
    ("golly/p168-knightship.rle", [12, 64]),
    ("golly/p17490.rle", [25, 28]),
    ("golly/quadratic-replicator-produces-gliders.rle", [7, 29]),
    ("golly/waffle-rake.rle", [72, 70]),
    ("lifewiki/crosssurface.rle", [206, 206]),
    ("lifewiki/kleinbottle.rle", [263, 263]),
    ("lifewiki/sphere.rle", [206, 206]),
];

/// A row of an `expected.tsv`.
struct Row {
    /// The file's name as the index gives it.
    name: String,
    /// The file's absolute path.
    file: String,
    rule: String,
    expected: Vec<String>,
}

fn rows(kind: &str) -> Vec<Row> {
    let collection =
        std::env::var("LIFECUBE_PATTERNS").expect("LIFECUBE_PATTERNS names the collection");
    let folder = std::path::absolute(collection).unwrap().join(kind);
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let row = |line: &str| {
        let fields: Vec<_> = line.split('\t').map(str::to_owned).collect();
        Row {
            name: fields[0].clone(),
            file: folder.join(&fields[0]).display().to_string(),
            rule: fields[1].clone(),
            expected: fields[2..].to_vec(),
        }
    };
    let rows: Vec<_> = table.lines().skip(1).map(row).collect();
    assert!(!rows.is_empty());
    rows
}

fn assert_populations(folder: &Folder, file: &str, populations: [u64; 2]) {
    for (generation, expected) in [0, 32].into_iter().zip(populations) {
        let report = folder.json(&format!("run {file} -n {generation}"));
        let cells = report["alive"].as_u64().unwrap() + report["fading"].as_u64().unwrap();
        assert_eq!(cells, expected, "{file} at generation {generation}");
    }
}

/// Checks that a file is refused, and that the message names its rule and the cause that the index states.
fn assert_refused(folder: &Folder, Row { file, rule, .. }: &Row, cause: &str) {
    let words = match (cause, rule.as_str()) {
        // Golly has this table built into an algorithm, so there is no `.rule` file to ask for.
        ("rule table", "Nobili32") => {
            format!("{rule:?}, this is one of the three von Neumann machines")
        }
        ("rule table", _) => format!("\"{rule}.rule\""),
        _ => cause.to_owned(),
    };
    let message = folder.refusal(&format!("run {file}"), 1);
    assert!(message.contains(&words), "{file}: {message}");
}

#[test]
#[ignore = "needs Golly, and the files at LIFECUBE_PATTERNS"]
fn every_2d_file_has_its_populations_or_is_refused_for_its_cause() {
    let folder = Folder::new();
    for row in rows("2d") {
        let recorded = NO_LONGER_REFUSED.iter().find(|(name, _)| *name == row.name);
        match (row.expected[0].strip_prefix("refuse: "), recorded) {
            (Some(cause), None) => assert_refused(&folder, &row, cause),
            (Some(_), Some(&(_, populations))) => {
                assert_populations(&folder, &row.file, populations)
            }
            (None, _) => {
                let populations = [0, 1].map(|column| row.expected[column].parse().unwrap());
                assert_populations(&folder, &row.file, populations);
            }
        }
    }
}

#[test]
#[ignore = "needs Golly, and the files at LIFECUBE_PATTERNS"]
fn every_3d_file_has_its_cells_period_and_shift() {
    let folder = Folder::new();
    for Row { file, expected, .. } in rows("3d") {
        let shift: Vec<i64> = expected[2]
            .split(',')
            .map(|cells| cells.parse().unwrap())
            .collect();
        let identity = folder.json(&format!("identify {file}"));
        assert_eq!(identity["period"].to_string(), expected[1], "{file}");
        assert_eq!(identity["shift"], serde_json::json!(shift), "{file}");
        // The forms of Bays and xlockmore are named for their rules, as in S45-B5.
        if file.contains("/3d/S") && identity["kind"] == "spaceship" {
            assert_eq!(identity["in_catalogue"], true, "{file}");
        }
        for world in ["--size 120", "--edges infinite"] {
            let start = folder.cells(&format!("{file} {world}"));
            let moved: Vec<_> = start
                .iter()
                .map(|&[x, y, z, state]| [x + shift[0], y + shift[1], z + shift[2], state])
                .collect();
            assert_eq!(start.len().to_string(), expected[0], "{file}");
            assert_eq!(
                folder.cells(&format!("{file} {world} -n {}", expected[1])),
                moved,
                "{file} {world}"
            );
        }
    }
}
