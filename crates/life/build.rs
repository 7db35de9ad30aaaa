//! Lists the presets, so that adding one takes no Rust change. Their names are also names of rules.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // `presets` links to the repository's folder, which `cargo package` copies in. Git on Windows makes no links.
    let link = Path::new("presets");
    let folder = if link.is_dir() {
        link
    } else {
        Path::new("../../presets")
    };
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.extend(
            entry?
                .file_name()
                .into_string()
                .ok()
                .filter(|name| name.ends_with(".ron")),
        );
    }
    names.sort();
    let mut entries = String::new();
    for name in names {
        entries += &format!(
            "({name:?}, {:?}),\n",
            fs::read_to_string(folder.join(&name))?
        );
    }
    let out = PathBuf::from(env::var("OUT_DIR")?).join("presets.rs");
    Ok(fs::write(out, format!("&[\n{entries}]"))?)
}
