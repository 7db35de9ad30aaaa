//! Imports run one way: down the list of folders, and in no circle inside any folder.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use imports::{Crate, Path, Target};

/// Everything at the top of `src`. Each may use only those before it.
const ORDER: [&str; 18] = [
    "life",
    "adapter",
    "scene",
    "analysis",
    "formats",
    "editor",
    "picture",
    "session",
    "lessons",
    "render",
    "storage",
    "app",
    "cli",
    "codec",
    "fuzzing",
    "scripting",
    "watching",
    "main",
];

/// Libraries, by how their paths start, and the only folders that may use them.
const FENCES: [(&str, &[&str]); 6] = [
    ("bevy", &["app"]),
    ("wgpu", &["life", "adapter", "render", "app"]),
    ("std::fs", &["storage", "cli"]),
    ("std::time", &["adapter", "session", "app", "cli"]),
    ("web_time", &["session", "render", "storage", "app"]),
    ("wasm_bindgen", &["storage", "app"]),
];

fn sources(folder: &std::path::Path, prefix: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = format!("{prefix}{}", path.file_name().unwrap().display());
        match path.file_stem().unwrap().to_str() {
            Some("tests" | "testing") => {}
            _ if path.is_dir() => found.extend(sources(&path, &format!("{name}/"))),
            _ => found.push((name, fs::read_to_string(path).unwrap())),
        }
    }
    found
}

fn lifecube() -> Crate {
    let sources = sources("src".as_ref(), "");
    Crate::parse(
        sources
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_str())),
    )
}

fn forbidden_imports(code: &Crate) -> Vec<String> {
    let rank = |module: &Path| {
        let place = ORDER.iter().position(|name| *name == module[0]);
        place.unwrap_or_else(|| panic!("{} has no place in the order", module[0]))
    };
    let mut faults = Vec::new();
    for module in code.modules().filter(|module| !module.is_empty()) {
        for target in code.used_by(module).union(&code.re_exported_by(module)) {
            let (path, is_allowed) = match target {
                Target::File(path) => (path, !path.is_empty() && rank(path) <= rank(module)),
                Target::Library(path) => (path, is_inside_fences(path, &module[0])),
            };
            if !is_allowed {
                faults.push(format!("{} uses {}", module.join("::"), path.join("::")));
            }
        }
    }
    faults
}

fn is_inside_fences(library: &Path, folder: &str) -> bool {
    let library = library.join("::");
    FENCES
        .iter()
        .all(|(start, folders)| !library.starts_with(start) || folders.contains(&folder))
}

/// Between the files and subfolders of each folder. A folder's own `mod.rs` counts as one of its files.
fn circles(code: &Crate) -> Vec<String> {
    let mut arrows = BTreeMap::<String, BTreeSet<String>>::new();
    for from in code.modules() {
        for target in code.used_by(from) {
            let Target::File(to) = target else { continue };
            if to == *from {
                continue;
            }
            let shared = from
                .iter()
                .zip(&to)
                .take_while(|(from, to)| from == to)
                .count();
            let entry = |path: &Path| match path.get(..=shared) {
                Some(entry) => entry.join("/"),
                None => path.join("/") + "/mod.rs",
            };
            arrows.entry(entry(from)).or_default().insert(entry(&to));
        }
    }
    let starts = arrows.keys();
    starts
        .filter_map(|start| way_back(&arrows, vec![start], &mut BTreeSet::new()))
        .collect()
}

fn way_back<'a>(
    arrows: &'a BTreeMap<String, BTreeSet<String>>,
    way: Vec<&'a String>,
    seen: &mut BTreeSet<&'a String>,
) -> Option<String> {
    arrows.get(way[way.len() - 1])?.iter().find_map(|next| {
        let longer = [&way[..], &[next]].concat();
        if next == way[0] {
            Some(longer.into_iter().cloned().collect::<Vec<_>>().join(" -> "))
        } else if seen.insert(next) {
            way_back(arrows, longer, seen)
        } else {
            None
        }
    })
}

#[test]
fn no_folder_uses_a_later_one_and_libraries_stay_where_they_belong() {
    assert_eq!(forbidden_imports(&lifecube()), [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(circles(&lifecube()), [""; 0]);
}

#[test]
fn an_upward_import_is_found_however_it_is_spelled() {
    for upward in [
        "use crate::{life::Cell, app::Toast};",
        "use super::super::app::Toast as Note;",
        "use crate::Toast;",
        "pub use crate::app::*;",
        "fn tell() { let _ = vec![crate::app::Toast]; }",
        "use bevy::prelude::*;",
        "use std::{fs, io};",
    ] {
        let code = Crate::parse([
            ("lib.rs", "pub use app::Toast;"),
            ("life/mod.rs", "pub struct Cell;"),
            ("life/rule.rs", upward),
            ("app/mod.rs", "pub struct Toast;"),
        ]);
        assert_eq!(forbidden_imports(&code).len(), 1, "{upward}");
    }
}

#[test]
fn a_circle_is_found_through_re_exports_and_between_subfolders() {
    for (last, has_circle) in [
        ("pub struct B;", false),
        (
            "pub struct B; #[cfg(test)] mod tests { use crate::app::A; }",
            false,
        ),
        ("pub struct B(crate::app::A);", true),
        ("use super::super::*; pub struct B(A);", true),
        ("pub struct B(crate::app::a::other::Other);", true),
    ] {
        let code = Crate::parse([
            ("lib.rs", ""),
            ("app/mod.rs", "pub use a::A; pub use b::inner::B;"),
            ("app/a/mod.rs", "use super::B; pub struct A(B);"),
            ("app/a/other.rs", "pub struct Other;"),
            ("app/b/mod.rs", ""),
            ("app/b/inner.rs", last),
        ]);
        assert_eq!(!circles(&code).is_empty(), has_circle, "{last}");
    }
}
