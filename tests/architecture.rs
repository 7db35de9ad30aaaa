//! Imports run one way.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 8] = ["life", "scene", "analysis", "formats", "editor", "files", "app", "cli"];

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

fn is_test(path: &Path, source_folder: &Path) -> bool {
    let mut parts = path.strip_prefix(source_folder).unwrap().iter();
    parts.any(|part| part == "tests" || part == "tests.rs")
}

#[test]
fn no_layer_uses_a_later_one_and_bevy_stays_in_the_app() {
    let source_folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (index, layer) in LAYERS.into_iter().enumerate() {
        let mut forbidden: Vec<_> =
            LAYERS[index + 1..].iter().map(|later| format!("crate::{later}")).collect();
        forbidden.extend(LAYERS[index + 1..].contains(&"app").then(|| "bevy".to_owned()));
        for path in
            sources(source_folder.join(layer)).iter().filter(|path| !is_test(path, &source_folder))
        {
            let text = fs::read_to_string(path).unwrap();
            assert_eq!(forbidden.iter().find(|name| text.contains(*name)), None, "in {path:?}");
        }
    }
}
