//! Tests a circuit's ports in the window, with the other ways to change or keep a world.

use bevy::math::{Rect, Vec2};
use life::{Dimensions, Edges, Topology};
use session::editor::Command;
use session::{File, Request};

use super::driver::Driver;
use crate::app::action::WorldAction;

fn wait_for_answer(app: &mut Driver) {
    let wait = app.snapshot().circuit.as_ref().unwrap().ports.settling_time;
    app.act([Request::StepBy(wait as i64).into()]);
}

fn shows(app: &Driver, line: &str) -> bool {
    app.text().lines().any(|shown| shown == line)
}

#[test]
fn a_click_flips_an_input_and_the_sum_follows_through_undo_and_rewinding() {
    let mut app = Driver::start("4-bit adder", "");
    wait_for_answer(&mut app);
    assert!(
        ["a = 5", "b = 3", "s = 8"]
            .iter()
            .all(|line| shows(&app, line)),
        "{}",
        app.text()
    );

    app.act([Request::StepBy(7).into()]);
    let before = app.snapshot().generation;
    app.click("b3 = 0");
    assert!(
        shows(&app, "b = 11") && shows(&app, "s = 8?"),
        "{}",
        app.text()
    );
    assert!(shows(&app, "Play to see the answer."));
    wait_for_answer(&mut app);
    assert!(shows(&app, "s = 16") && shows(&app, "Click a blue input to flip it."));

    let after = app.snapshot().generation;
    app.act([Request::Seek(before).into()]);
    assert!(shows(&app, "b = 3") && shows(&app, "s = 8"));
    app.act([Request::Seek(after).into()]);
    assert!(shows(&app, "s = 16"));
    app.act([Command::Undo.into()]);
    wait_for_answer(&mut app);
    assert!(shows(&app, "b = 3") && shows(&app, "s = 8"));
}

#[test]
fn an_input_can_be_flipped_in_every_generation_of_the_period() {
    let mut app = Driver::start("3D NOT gate", "");
    for wait in 0..22 {
        app.act([
            Request::StepBy(wait).into(),
            Command::FlipInputs(vec![0]).into(),
        ]);
        wait_for_answer(&mut app);
        let circuit = app.snapshot().circuit.as_ref().unwrap();
        assert_eq!(circuit.inputs, [wait % 2 == 0]);
        assert_eq!(circuit.outputs, [wait % 2 == 1]);
    }
}

#[test]
fn a_phone_shows_every_bit_of_the_adder() {
    let mut app = Driver::start("4-bit adder", "");
    app.resize(Vec2::new(390.0, 760.0));
    wait_for_answer(&mut app);
    let rows = ["a = 5", "b = 3", "s = 8"].map(|label| app.find(label)[0]);
    for (row, bits) in rows.into_iter().zip([4, 4, 5]) {
        let buttons = [app.find("0"), app.find("1")].concat().into_iter();
        let is_in_row = |button: &Rect| (button.min.y..button.max.y).contains(&row.center().y);
        assert_eq!(buttons.filter(is_in_row).count(), bits);
    }
}

#[test]
fn flipping_inputs_is_not_work_to_keep() {
    let mut app = Driver::start("3D AND gate", "");
    app.act([Command::FlipInputs(vec![0]).into()]);
    assert!(!app.snapshot().is_user_work);
    app.act([WorldAction::NextPreset.into()]);
    assert!(!app.messages().contains("Undo"));
}

#[test]
fn a_circuits_own_comments_are_hidden_and_odd_ones_do_no_harm() {
    let mut app = Driver::start("Coral", "");
    let file = "#C A test\n#C Circuit period: 1000\n#C Circuit settles by: 18446744073709551615\n\
        #C Circuit input x0: 2147483647,0,5\n#C Circuit output : 0,0,0\n\
        #C Circuit lane: -2147483648,0,0 2147483647,0,0\n#C Circuit lane: 0,0,0 0,0,0\nx = 1, y = 1\no!";
    app.act([Request::Open(vec![File::new("odd.rle", file.into())]).into()]);
    assert!(app.text().contains("A test") && !app.text().contains("Circuit lane"));
    app.act([Command::FlipInputs(vec![0, 7]).into()]);
    assert_eq!(app.snapshot().circuit.as_ref().unwrap().inputs, [true]);
}

#[test]
fn a_circuit_that_is_given_edges_has_no_ports() {
    let mut app = Driver::start("3D NOT gate", "");
    let topology = Topology::new(Dimensions::Three, [200; 3], Edges::Wrap);
    app.act([Command::SetTopology(topology).into()]);
    assert!(app.snapshot().circuit.is_none());
}
