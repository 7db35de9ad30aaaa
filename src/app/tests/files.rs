//! Tests what the window shows about the files that it opens.

use session::Request;
use session::editor::Command;

use super::driver::Driver;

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
fn a_doubtful_table_can_be_read_the_other_way() {
    let mut app = Driver::start("Blinker", "");
    app.act([Request::OpenText("0,1,0\n0,0,1\n1,1,1".to_owned()).into()]);
    assert_eq!(app.population().alive, 3);
    app.click("Read it as a matrix");
    assert_eq!(app.population().alive, 5);
    assert!(!app.messages().contains("could also be"));
    assert!(!app.messages().contains("4/4/5"));
}
