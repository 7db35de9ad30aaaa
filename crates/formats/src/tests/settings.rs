//! Tests of the settings file.

use scene::Style;

use super::*;

const VERSION_1: &str = include_str!("../../../../tests/fixtures/v1/settings.ron");

#[test]
fn version_1_settings_open_whole() {
    let settings = Settings::read(VERSION_1).unwrap();
    let style = settings.style();
    assert_eq!(settings.site.as_str(), "https://example.org/life/");
    assert_eq!(style.colouring, Some(Colouring::Distance));
    assert_eq!(style.palette, Some(Palette::Ice));
    assert_eq!(style.background, Some(Background::Dusk));
    assert_eq!(Settings::read(&settings.text().unwrap()).unwrap(), settings);
}

#[test]
fn settings_with_a_style_open_whole() {
    let text = include_str!("../../../../tests/fixtures/v1-additions/styled-settings.ron");
    let settings = Settings::read(text).unwrap();
    let style = settings.style();
    assert_eq!(style.palette, Some(Palette::Gold));
    assert_eq!(style.background, Some(Background::Own(Hex([16, 32, 48]))));
    assert_eq!(style.sun, Some(Sun::At(30, 20)));
    assert_eq!(settings.smooth_motion, Some(false));
    assert!(!settings.grows_again);
    assert_eq!(Settings::read(&settings.text().unwrap()).unwrap(), settings);
}

#[test]
fn settings_with_retired_hints_open_whole() {
    let text = include_str!("../../../../tests/fixtures/v1-additions/hinted-settings.ron");
    let mut settings = Settings::read(text).unwrap();
    assert_eq!(Settings::read(&settings.text().unwrap()).unwrap(), settings);
    settings.forget_style();
    assert_eq!(Vec::from_iter(settings.retired_hints), ["drag", "rule"]);
}

#[test]
fn a_new_choice_overrules_an_old_one_and_forgetting_drops_both() {
    let mut settings = Settings::read(VERSION_1).unwrap();
    settings.add_to_style(Style {
        palette: Some(Palette::Gold),
        tower: Some(true),
        ..Style::default()
    });
    assert_eq!(settings.style().palette, Some(Palette::Gold));
    assert_eq!(settings.style().background, Some(Background::Dusk));
    assert_eq!(settings.style().tower, None);
    settings.forget_style();
    assert_eq!(settings.style(), Style::default());
}

#[test]
fn settings_are_written_with_their_fields_in_the_released_order() {
    let text = Settings::default().text().unwrap();
    let names = text.lines().filter_map(|line| line.trim().split_once(':'));
    assert_eq!(
        Vec::from_iter(names.map(|(name, _)| name)).join(" "),
        "version site colouring palette background style colouring palette background shadows sun glow ground \
         metal flat_shading hides_walls hides_fading auto_orbit tower lens isometric trace blur smooth_motion \
         grows_again retired_hints"
    );
}
