//! Tests the UI's captions, examples and fonts.

use std::path::Path;

use bevy_egui::egui::FontFamily;
use bevy_egui::egui::epaint::text::{Fonts, TextOptions};
use scene::Preset;
use session::editor::Sample;

use crate::app::ui::dialogs::help::CLASSES;
use crate::app::ui::dialogs::recent::ago;
use crate::app::ui::fonts::definitions;
use crate::app::ui::panels::graph::caption;

fn text_under(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| text_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn every_sign_in_the_panels_the_presets_and_the_lessons_can_be_drawn() {
    let mut fonts = Fonts::new(TextOptions::default(), definitions());
    let known = fonts
        .fonts
        .font(&FontFamily::Proportional)
        .characters()
        .clone();
    for folder in ["src/app/ui", "presets", "crates/session/lessons"] {
        let text = text_under(Path::new(folder));
        let is_missing = |sign: &char| !sign.is_ascii() && !known.contains_key(sign);
        assert_eq!(
            String::from_iter(text.chars().filter(is_missing)),
            "",
            "{folder}"
        );
    }
}

#[test]
fn the_caption_gives_only_populations_that_were_recorded() {
    let history = [(10, 7.0, 0.0), (20, 1200.0, 3.0), (90, 6.25e22, 0.0)];
    let history = history.map(|(generation, alive, fading)| Sample {
        generation,
        alive,
        fading,
        ends_gap: false,
    });
    assert_eq!(caption(&history, -4.0), "Generation 10\n7 alive");
    assert_eq!(
        caption(&history, 6.2),
        "Generation 20\n1,200 alive, 3 fading"
    );
    assert_eq!(caption(&history, 80.0), "Generation 90\n6.25 × 10^22 alive");
}

#[test]
fn every_example_is_a_preset() {
    for name in CLASSES
        .map(|(name, _)| name)
        .into_iter()
        .chain(["NOT gate"])
    {
        assert_eq!(Preset::find(name).unwrap().name, name);
    }
}

#[test]
fn an_age_is_given_in_its_largest_unit() {
    let ages = [5, 60, 3599, 7200, 1_000_000].map(ago);
    let expected = ["5 seconds", "1 minute", "59 minutes", "2 hours", "11 days"];
    assert_eq!(ages, expected.map(|age| format!("{age} ago")));
}
