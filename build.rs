//! Cuts down egui's fonts, which would be a seventh of the site's download. Only the font for text stays whole.

#[cfg(not(feature = "app"))]
fn main() {}

#[cfg(feature = "app")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::path::PathBuf;
    use std::{env, fs};

    use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, NOTO_EMOJI_REGULAR};

    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // The buttons' signs, and the shapes that people draw patterns with.
    let signs = "☰⏴⏵⏷⏮⏸🗙✔⬛⬜⚪⚫➖☐∙⋅•".chars().chain('─'..='◿');
    let latin = ' '..='ÿ';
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
