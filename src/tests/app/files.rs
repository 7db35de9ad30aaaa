//! Tests the file dialogs, and what the window shows about the files that it opens.

use std::sync::mpsc::channel;
use std::time::Duration;

use session::Request;
use session::editor::Command;

use super::driver::Driver;
use crate::app::action::Action;
use crate::app::platform::ActionSender;
use crate::app::platform::dialogs::show_dialog;
use crate::app::ui::dialogs::files::file_name;

#[test]
fn an_author_and_comments_show_while_their_pattern_is_open() {
    let mut app = Driver::start("Blinker", "");
    let text = "#N Glider\n#O Richard K. Guy\n#C The first ship.\nbo$2bo$3o!";
    app.act([Request::OpenText(text.to_owned()).into()]);
    assert!(app.text().contains("The first ship."));
    app.click("⏵");
    assert!(!app.text().contains("The first ship."));
    app.act([Command::Undo.into(), Request::StepBy(4).into()]);
    assert!(app.text().contains("Richard K. Guy"));
    app.act([Command::Clear.into()]);
    assert!(!app.text().contains("Richard K. Guy"));
}

#[test]
fn an_ambiguous_table_can_be_read_the_other_way() {
    let mut app = Driver::start("Blinker", "");
    app.act([Request::OpenText("0,1,0\n0,0,1\n1,1,1".to_owned()).into()]);
    assert_eq!(app.population().alive, 3);
    app.click("Read it as a matrix");
    assert_eq!(app.population().alive, 5);
    assert!(!app.messages().contains("could also be"));
    assert!(!app.messages().contains("4/4/5"));
}

#[test]
fn showing_a_dialog_returns_before_the_dialog_is_created() {
    let (end_frame, frame_ended) = channel();
    let (report, has_waited) = channel();
    let dialog = move || {
        report
            .send(frame_ended.recv_timeout(Duration::from_secs(30)).is_ok())
            .unwrap();
        async { None }
    };
    let sender = ActionSender::default();
    show_dialog(dialog, |()| Action::STEP, Action::STEP, &sender);
    end_frame.send(()).unwrap();
    assert!(has_waited.recv().unwrap());
}

#[test]
fn a_typed_extension_wins_over_the_proposed_one() {
    for (typed, name) in [
        ("m", "m.ron"),
        ("m.rle3.ron", "m.rle3"),
        ("m.RLE.ron", "m.RLE"),
        ("m.ron.ron", "m.ron"),
        ("m.stl.csv", "m.stl"),
        ("m.rle.gz.ron", "m.rle.gz"),
        ("m.rle.gz", "m.rle.gz"),
        ("take 1.2.ron ", "take 1.2.ron"),
        ("a.rle/m.ron", "a.rle/m.ron"),
    ] {
        assert_eq!(file_name(typed, "ron"), name);
    }
}

#[test]
fn a_pattern_finds_an_old_table_that_is_opened_after_it() {
    let open = |name: &str, text: &str| Request::Open(vec![session::File::new(name, text.into())]);
    let table = "n_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n";
    let mut app = Driver::start("Blinker", "");
    app.act([open("seed.rle", "x = 1, y = 1, rule = Sprout\no!").into()]);
    app.act([open("Sprout.table", table).into()]);
    app.act([Request::StepBy(2).into()]);
    assert_eq!(app.population().alive, 9);
}
