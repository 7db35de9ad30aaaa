//! Lists `presets/` so that adding a preset takes no Rust change.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=presets");
    if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        // Stripping would drop this list of features, which wasm-bindgen reads.
        println!("cargo::rustc-link-arg-bins=--keep-section=target_features");
    }
    let mut names = Vec::new();
    for entry in fs::read_dir("presets")? {
        let name = entry?.file_name();
        names.extend(
            name.to_str()
                .filter(|name| name.ends_with(".ron"))
                .map(str::to_owned),
        );
    }
    names.sort();
    let entry = |name: &String| {
        format!(
            "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/presets/\", {name:?}))),\n"
        )
    };
    let entries: String = names.iter().map(entry).collect();
    let out_dir = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("cargo sets OUT_DIR"))?;
    fs::write(
        Path::new(&out_dir).join("presets.rs"),
        format!("&[\n{entries}]"),
    )
}
