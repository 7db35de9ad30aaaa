//! Runs every pattern that comes with Golly beside `bgolly`, and checks exactly which of them are refused.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::support::{Folder, LIFECUBE, printed};

const GENERATIONS: u64 = 48;

/// Lifecube leaves out the von Neumann machines on purpose.
const VON_NEUMANN: &str = "von Neumann machines";

/// Every file of Golly 3.3 that is refused, with words from its message. All the others must open.
const REFUSED: [(&str, &str); 20] = [
    // The archive holds only a script that generates the spaceships.
    (
        "Non-Totalistic/unit-fraction-orthogonal-spaceships.zip",
        "no pattern file",
    ),
    ("Self-Rep/JvN/Boustrophedon-replicator.rle", VON_NEUMANN),
    ("Self-Rep/JvN/CY_Lee_computer.zip", VON_NEUMANN),
    ("Self-Rep/JvN/Hutton-replicator.rle", VON_NEUMANN),
    ("Self-Rep/JvN/JvN-loop-replicator.rle.gz", VON_NEUMANN),
    ("Self-Rep/JvN/N-compressed-replicator.rle", VON_NEUMANN),
    ("Self-Rep/JvN/NP-mutation.rle.gz", VON_NEUMANN),
    ("Self-Rep/JvN/NP-replicator.rle.gz", VON_NEUMANN),
    ("Self-Rep/JvN/cell-coders-demo.rle", VON_NEUMANN),
    ("Self-Rep/JvN/codon4-auto-retract.rle", VON_NEUMANN),
    ("Self-Rep/JvN/codon5-auto-retract.rle", VON_NEUMANN),
    ("Self-Rep/JvN/construction-arm-demo.rle", VON_NEUMANN),
    ("Self-Rep/JvN/counter-demo.rle", VON_NEUMANN),
    ("Self-Rep/JvN/golly-constructor.rle", VON_NEUMANN),
    ("Self-Rep/JvN/partial-constructor.mc.gz", VON_NEUMANN),
    ("Self-Rep/JvN/read-arm-demo.rle", VON_NEUMANN),
    ("Self-Rep/JvN/small-JvN-self-replicator.rle", VON_NEUMANN),
    ("Self-Rep/JvN/sphinx-midpoint.mc.gz", VON_NEUMANN),
    ("Self-Rep/JvN/sphinx-spark.mc.gz", VON_NEUMANN),
    ("Self-Rep/JvN/sphinx.mc.gz", VON_NEUMANN),
];

/// Returns Golly's `Patterns` folder, which has the `Rules` folder beside it.
pub fn folder() -> String {
    std::env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".to_owned())
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| {
        if path.is_dir() {
            files_in(&path)
        } else {
            vec![path]
        }
    });
    files
        .filter(|path| path.extension().is_some_and(|it| it != "lua" && it != "py"))
        .collect()
}

enum Outcome {
    Same,
    Different,
    Refused(String),
}

/// Extracts an archive with its tables and returns its first pattern, since `bgolly` opens no archives.
fn unpacked(file: &Path, scratch: &Folder) -> Option<PathBuf> {
    let mut archive = zip::ZipArchive::new(fs::File::open(file).unwrap()).ok()?;
    archive.extract(scratch.path("")).unwrap();
    let names = archive.file_names().map(|name| name.unwrap().into_owned());
    let mut patterns = names.filter(|name| name.ends_with(".rle") || name.ends_with(".mc"));
    Some(scratch.path(&patterns.next()?))
}

/// Returns a file's lines without its comments and its position.
fn body(scratch: &Folder, name: &str) -> Vec<String> {
    let text = scratch.read(name);
    let cells = text.lines().filter(|line| !line.starts_with('#'));
    cells.map(str::to_owned).collect()
}

fn compare(file: &Path) -> Outcome {
    let scratch = Folder::new();
    let installed = Path::new(&folder()).with_file_name("Rules");
    let lifecube = |source: &Path, arguments: &str| {
        let mut command = scratch.command(
            LIFECUBE,
            &format!("run --json --rules . {arguments} --rules"),
        );
        command.arg(&installed).arg(source);
        command
    };
    let opened = lifecube(file, "").output().unwrap();
    if !opened.status.success() {
        return Outcome::Refused(String::from_utf8(opened.stderr).unwrap());
    }
    let notes = String::from_utf8_lossy(&opened.stderr);
    let is_open_ended = notes.contains("no closing");
    assert!(
        is_open_ended || !notes.contains("cut off"),
        "{file:?}: {notes}"
    );
    let report: serde_json::Value = serde_json::from_slice(&opened.stdout).unwrap();
    let end = report["generation"].as_u64().unwrap() + GENERATIONS;
    let source = unpacked(file, &scratch).unwrap_or(file.to_owned());
    let is_tree = source
        .to_string_lossy()
        .trim_end_matches(".gz")
        .ends_with(".mc")
        && report["edges"] == "infinite";
    let (format, first) = if is_tree {
        ("mc", "HashLife")
    } else {
        ("rle", "QuickLife")
    };
    let table = format!("{}.rule", report["rule"].as_str().unwrap());
    let rules = if scratch.path(&table).exists() {
        Path::new(".")
    } else {
        &installed
    };
    let runs = |algorithm: &str| {
        let mut bgolly = scratch.command(
            "bgolly",
            &format!("-q -q -m {end} -i {end} -o golly.{format} -s"),
        );
        bgolly
            .arg(format!("{}/", rules.display()))
            .args(["-a", algorithm])
            .arg(&source);
        bgolly.output().unwrap().status.success()
    };
    assert!(
        [first, "Generations", "Larger than Life", "RuleLoader"]
            .into_iter()
            .any(runs),
        "{file:?}"
    );
    printed(&mut lifecube(
        file,
        &format!("-n {GENERATIONS} -o ours.{format}"),
    ));
    printed(&mut lifecube(
        &scratch.path(&format!("golly.{format}")),
        &format!("-o theirs.{format}"),
    ));
    let [ours, theirs] = ["ours", "theirs"].map(|name| body(&scratch, &format!("{name}.{format}")));
    if ours == theirs {
        Outcome::Same
    } else {
        Outcome::Different
    }
}

#[test]
#[ignore = "needs Golly"]
fn all_of_gollys_patterns_agree_except_those_listed_as_refused() {
    let folder = folder();
    let mut files = files_in(Path::new(&folder));
    files.sort();
    assert!(files.len() > 250 + REFUSED.len(), "{}", files.len());
    let outcomes: Vec<_> = files.par_iter().map(|file| compare(file)).collect();
    let mut refused = Vec::new();
    let mut different = Vec::new();
    for (file, outcome) in files.iter().zip(outcomes) {
        let name = file.strip_prefix(&folder).unwrap().to_str().unwrap();
        match outcome {
            Outcome::Same => {}
            Outcome::Different => different.push(name),
            Outcome::Refused(message) => {
                let listed = REFUSED.iter().find(|(listed, _)| *listed == name);
                let (_, cause) = listed.unwrap_or_else(|| panic!("{name} must open: {message}"));
                assert!(message.contains(cause), "{name}: {message}");
                refused.push(name);
            }
        }
    }
    assert!(different.is_empty(), "{different:#?}");
    assert_eq!(refused, REFUSED.map(|(name, _)| name));
}
