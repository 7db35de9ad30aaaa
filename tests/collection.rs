//! Opens a collection of other people's pattern files, which is not part of this repository.
//!
//! `LIFECUBE_PATTERNS` names a folder with `2d/expected.tsv` (file, rule, cells at generations 0
//! and 32 or its family of rules) and `3d/expected.tsv` (file, rule, cells, period, shift).

mod support;

use support::Folder;

fn rows(kind: &str) -> Vec<(String, Vec<String>)> {
    let folder = std::path::absolute(
        std::env::var("LIFECUBE_PATTERNS").expect("LIFECUBE_PATTERNS names the collection"),
    )
    .unwrap()
    .join(kind);
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let row = |line: &str| {
        let fields: Vec<_> = line.split('\t').map(str::to_owned).collect();
        (
            folder.join(&fields[0]).display().to_string(),
            fields[2..].to_vec(),
        )
    };
    let rows: Vec<_> = table.lines().skip(1).map(row).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
fn every_2d_file_has_its_populations_or_is_refused_by_name() {
    let folder = Folder::new();
    for (file, expected) in rows("2d") {
        // The table has no populations for these. Only the lack of a rule table may keep one from running.
        if let Some(family) = expected[0].strip_prefix("refuse: ") {
            let output = folder.output(&format!("run {file} -n 32"));
            let message = String::from_utf8_lossy(&output.stderr);
            let lacks_table = [".rule", "von Neumann"]
                .iter()
                .any(|words| message.contains(words));
            assert!(
                output.status.success() || (family == "rule table" && lacks_table),
                "{message}"
            );
            continue;
        }
        for (generations, cells) in [0, 32].into_iter().zip(expected) {
            let report = folder.json(&format!("run {file} -n {generations}"));
            assert_eq!(
                (report["alive"].as_u64().unwrap() + report["fading"].as_u64().unwrap())
                    .to_string(),
                cells,
                "{file}"
            );
        }
    }
}

#[test]
fn every_3d_file_has_its_cells_period_and_shift() {
    let folder = Folder::new();
    for (file, expected) in rows("3d") {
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
