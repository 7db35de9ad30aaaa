//! Opening files and rule tables in a session.

use super::*;

#[test]
fn a_refused_command_or_file_leaves_the_world_as_it_was() {
    let mut session = session("445");
    let (before, _) = run(&mut session, [Request::StepBy(3)]);
    let too_large = Command::SetTopology(Topology::new(Dimensions::Three, [5000; 3], Edges::Wrap));
    let broken = Request::open_bytes("a.rle", b"x = 1, y = 1\n?".to_vec());
    let (after, problems) = run(
        &mut session,
        [
            Request::Apply(too_large),
            broken,
            Request::Frame(Framing::default()),
        ],
    );
    assert!(problems[0].contains("too large"), "{problems:?}");
    assert!(
        problems[1].starts_with("Cannot open a.rle: line 2"),
        "{problems:?}"
    );
    let before = before.unwrap();
    let after = after.unwrap();
    assert_eq!(after.generation, 3);
    assert_eq!(after.population, before.population);
    assert!(!after.can_undo);
}

#[test]
fn a_file_that_is_stopped_before_or_after_it_is_read_leaves_the_world() {
    let file = || Request::open_bytes("a.rle", b"3o!".to_vec());
    for is_read in [false, true] {
        let mut session = session("445");
        run(&mut session, []);
        session.push(file());
        if is_read {
            session.work().unwrap();
        }
        let redraw = Request::Frame(Framing::default());
        let (after, _) = run(&mut session, [Request::StopOpening, redraw]);
        assert_eq!(after.unwrap().title.text(), "445");
        let (later, _) = run(&mut session, [Request::StopOpening, file()]);
        assert_eq!(later.unwrap().title.text(), "a.rle");
    }
}

#[test]
fn a_dropped_table_opens_the_pattern_that_lacked_it_and_serves_later_ones() {
    let mut session = session("445");
    let pattern = |runs| {
        Request::open_bytes(
            "a.rle",
            format!("x = 0, y = 0, rule = Paint\n{runs}").into(),
        )
    };
    let table = "@RULE Paint\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n1,0,0,2";
    let (_, problems) = run(&mut session, [pattern("3A!")]);
    assert!(problems[0].contains("Paint.rule"), "{problems:?}");
    for (request, cells) in [
        (Request::open_bytes("Paint.rule", table.into()), 3u8),
        (pattern("5B!"), 5),
    ] {
        let (snapshot, problems) = run(&mut session, [request]);
        assert_eq!(problems, [""; 0]);
        assert_eq!(snapshot.unwrap().population.alive, cells.into());
    }
}

#[test]
fn a_pattern_meets_its_table_in_any_order_and_past_any_wrong_one() {
    let file = |name: &str, text: &str| File::new(name, text.into());
    let table = |name: &str| {
        let text =
            format!("@RULE {name}\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n1,0,0,2");
        file(&format!("{name}.rule"), &text)
    };
    let pattern = || file("a.rle", "x = 0, y = 0, rule = Paint\n3A!");
    let broken = file("Paint.rule", "<html>Not found</html>");
    for drops in [
        vec![vec![pattern(), table("Paint")]],
        vec![vec![table("Other"), table("Paint"), pattern()]],
        vec![vec![pattern()], vec![table("Other")], vec![table("Paint")]],
        vec![vec![pattern()], vec![broken], vec![table("Paint")]],
        vec![
            vec![pattern(), table("Other")],
            vec![table("Other"), table("Paint")],
        ],
    ] {
        let (snapshot, _) = run(&mut session("445"), drops.into_iter().map(Request::Open));
        let snapshot = snapshot.unwrap();
        assert_eq!(snapshot.title.text(), "a.rle");
        assert_eq!(snapshot.rule.to_string(), "Paint");
    }
}
