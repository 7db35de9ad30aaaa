//! Tests the Rule section's controls for each rule family.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use life::testing::{any_rule, seeded};
use life::{Dimensions, Rule, Stencil};
use proptest::prelude::*;
use session::Request;
use session::editor::Command;
use session::editor::tools::Tool;

use crate::app::action::ToolAction;
use crate::app::ui::panels::rule_editor::neighbourhood::{
    FIRST_RANGE, IN_2D, IN_3D, NeighbourhoodConverter, NeighbourhoodKind, converted, kind_of,
};
use crate::tests::app::driver::Driver;

fn rule_of(app: &Driver) -> String {
    app.snapshot().rule.to_string()
}

#[test]
fn a_letter_is_a_picture_to_click_and_undo_takes_it_back() {
    let mut app = Driver::start("Blinker", "");
    app.click("All 8 neighbours");
    app.click("8, by how they lie");
    app.click("Survives with 2i");
    app.click("Survives with 4q");
    assert_eq!(rule_of(&app), "B3/S2-i34q");
    app.act([Command::Undo.into(), Command::Undo.into()]);
    assert_eq!(app.snapshot().rule, Rule::LIFE);
}

#[test]
fn a_range_rule_keeps_its_proportions_through_another_range_and_shape() {
    let mut app = Driver::start("Bosco's bug", "");
    let label = app.find("Range")[0].center();
    app.drag(&[label + Vec2::X * 130.0, label + Vec2::X * 150.0]);
    let reach = app.snapshot().rule.reach();
    assert!(reach > 5, "{}", rule_of(&app));
    app.act([Command::Undo.into()]);
    assert_eq!(app.snapshot().rule.reach(), 5, "a drag is one step to undo");
    app.click("A wide square");
    app.click("A wide diamond");
    assert_eq!(rule_of(&app), "R5,C0,M1,S18..30,B17..23,NN");
}

#[test]
fn the_palette_chooses_the_state_that_is_drawn() {
    let mut app = Driver::start("XOR gate", "");
    let before = app.population();
    app.act([
        ToolAction::SelectTool(Tool::Draw).into(),
        ToolAction::SetState(3).into(),
    ]);
    app.find(" State 3: wire ");
    app.drag(&[app.middle_of([10, 4])]);
    assert_eq!(app.snapshot().cells.as_ref().unwrap().state([10, 4, 0]), 3);
    assert_eq!(app.population().total(), before.total() + 1);
}

#[test]
fn a_cyclic_rule_typed_into_another_world_starts_from_a_soup_of_every_state() {
    let mut app = Driver::start("Blinker", "");
    app.replace_text("B3/S23", "R1/T3/C3/NM");
    app.press(Key::Enter);
    assert_eq!(rule_of(&app), "R1/T3/C3/NM");
    assert!(app.population().total() > 40_000);
}

#[test]
fn a_typed_name_finds_a_table_that_was_opened_before() {
    let mut app = Driver::start("Blinker", "");
    let table = "@RULE Paint\n@TABLE\nn_states:3\nneighborhood:Moore";
    app.act([
        Request::open_bytes("Paint.rule", table.into()).into(),
        Command::Undo.into(),
    ]);
    app.replace_text("B3/S23", "paint");
    app.press(Key::Enter);
    assert_eq!(rule_of(&app), "Paint");
    assert_eq!(app.population().total(), 3);
}

proptest! {
    #![proptest_config(seeded(60))]
    #[test]
    fn any_series_of_neighbourhood_changes_leads_back_to_the_original_rule(
        rule in prop_oneof![any_rule(Dimensions::Two), any_rule(Dimensions::Three)],
        way in proptest::collection::vec((0..7_usize, 1..4_u16), 1..4),
    ) {
        let choices = if rule.dimensions() == Dimensions::Two { &IN_2D[..] } else { &IN_3D[..] };
        let home = kind_of(&rule, false).unwrap();
        let mut converter = NeighbourhoodConverter::default();
        let away = way.iter().fold(rule, |rule, &(choice, range)| converter.convert(rule, choices[choice].0, range));
        prop_assert_eq!(converter.convert(away, home, 1), rule);

        // A wide rule that was saved and opened again has no original rule to go back to.
        let wide = converted(rule, NeighbourhoodKind::Wide(Stencil::Moore), FIRST_RANGE);
        prop_assert_eq!(converted(wide, home, 1), rule);
    }
}

#[test]
fn a_flat_world_can_keep_its_cells_in_3d_and_undo_goes_back() {
    let mut app = Driver::start("Glider", "");
    app.replace_text("B3/S23", "2,3/3");
    app.click("Keep these cells, as one layer in 3D");
    app.act([Request::StepBy(6).into()]);
    assert_eq!(rule_of(&app), "2-3/3/2/M");
    assert_eq!(app.population().alive, 112);
    app.act([Command::Undo.into()]);
    assert_eq!(app.snapshot().rule, Rule::LIFE);
}

#[test]
fn a_2d_spelling_runs_in_a_3d_world_and_offers_its_own() {
    let mut app = Driver::start("445", "");
    app.replace_text("4/4/5/M", "B6/S567");
    app.find("Start a new 2D world with B6/S567");
    app.press(Key::Enter);
    assert_eq!(rule_of(&app), "5-7/6/2/M");
    app.replace_text("5-7/6/2/M", "Life");
    app.click("Start a new 2D world with B3/S23");
    assert_eq!(app.snapshot().rule, Rule::LIFE);
}
