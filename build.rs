//! Lists the presets and the lessons, so that adding one takes no Rust change, and cuts down the fonts.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    list("presets", &out.join("presets.rs"))?;
    list("assets/lessons", &out.join("lessons.rs"))?;
    // A feature cannot be turned off for one target, and WebGL2 has no compute shaders.
    println!("cargo::rustc-check-cfg=cfg(gpu_engine)");
    if cfg!(feature = "gpu") && env::var("CARGO_CFG_TARGET_ARCH")? != "wasm32" {
        println!("cargo::rustc-cfg=gpu_engine");
    }
    #[cfg(feature = "app")]
    write_fonts(&out)?;
    Ok(())
}

/// Writes an array of the name and the text of each `.ron` file.
fn list(folder: &str, out: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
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
            "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{folder}/\", {name:?}))),\n"
        )
    };
    let entries: String = names.iter().map(entry).collect();
    fs::write(out, format!("&[\n{entries}]"))
}

/// egui's fonts would be a seventh of the site's download. Only the one for text stays whole.
#[cfg(feature = "app")]
fn write_fonts(out: &Path) -> Result<(), Box<dyn Error>> {
    use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};

    // The buttons' signs, and the shapes that people draw patterns with.
    let signs = "☰⏴⏵⏷⏮⏸🗙✔⬛⬜⚪⚫➖☐∙⋅•".chars().chain('─'..='◿');
    let latin = ' '..='ÿ';
    fs::write(out.join("text.ttf"), UBUNTU_LIGHT)?;
    for (name, bytes, wanted) in [
        (
            "code.ttf",
            HACK_REGULAR,
            Vec::from_iter(latin.chain(signs.clone())),
        ),
        ("emoji.ttf", NOTO_EMOJI_REGULAR, signs.clone().collect()),
        ("icons.ttf", EMOJI_ICON, signs.collect()),
    ] {
        let font = font_subset::Font::opentype(bytes)?;
        let kept = wanted.into_iter().filter(|&sign| font.contains_char(sign));
        fs::write(out.join(name), font.subset(&kept.collect())?.to_opentype())?;
    }
    Ok(())
}
