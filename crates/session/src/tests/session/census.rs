//! The census in the background, and pasted codes.

use life::Rule;

use super::*;
use crate::protocol::wire::Connection;

const FIND: Request = Request::FindObjects { seed: 1 };

/// Runs the session until it sends a report that `is_awaited` accepts. Reports are serialized as for a browser's page.
fn report(session: &mut Session, is_awaited: impl Fn(&CensusReport) -> bool) -> CensusReport {
    loop {
        assert!(!session.is_idle(), "there was no such report");
        let bytes = Connection::default()
            .pack_events(&session.turn(Duration::MAX))
            .unwrap();
        let mut events = Vec::new();
        Connection::default()
            .unpack_events(&mut &bytes[..], &mut events)
            .unwrap();
        for event in events {
            match event {
                Event::Found(findings) if is_awaited(&findings) => return findings,
                _ => {}
            }
        }
    }
}

fn has_glider(findings: &CensusReport) -> bool {
    let is_glider = |find: &Find| find.code.as_deref() == Some("xq4_153");
    findings.finds.iter().any(is_glider)
}

fn is_stopped(findings: &CensusReport) -> bool {
    findings.status.share.is_none()
}

fn set_rule(rule: &str) -> Request {
    Request::Apply(Command::SetRule(rule.parse().unwrap()))
}

#[test]
fn a_census_lets_the_world_step_and_goes_on_from_where_it_was_stopped() {
    let mut session = session("Blinker");
    session.push(FIND);
    report(&mut session, has_glider);
    let (snapshot, _) = run(&mut session, [Request::StepBy(3)]);
    assert_eq!(snapshot.unwrap().generation, 3);

    session.push(Request::StopFinding);
    let stopped = report(&mut session, is_stopped);
    assert!(session.is_idle());
    session.push(Request::FindObjects { seed: 2 });
    let resumed = report(&mut session, |_| true);
    assert_eq!(resumed.status.soups, stopped.status.soups);
    assert!(has_glider(&resumed));
    assert!(!is_stopped(&resumed));
}

#[test]
fn a_census_ends_with_its_rule_and_the_next_starts_from_nothing() {
    let mut session = session("Blinker");
    session.push(FIND);
    report(&mut session, has_glider);
    session.push(set_rule("B36/S23"));
    let ended = report(&mut session, is_stopped);
    assert_eq!(ended.status.rule, Rule::LIFE);
    assert!(has_glider(&ended));

    session.push(FIND);
    let next = report(&mut session, |_| true);
    assert_eq!(next.status.rule.to_string(), "B36/S23");
    assert_eq!(next.finds.len(), 0);
}

#[test]
fn a_rule_that_needs_walls_is_refused_with_the_reason() {
    let mut session = session("445");
    session.push(set_rule("4/0,4/5/M"));
    session.push(FIND);
    let obstacle = report(&mut session, is_stopped).status.obstacle.unwrap();
    assert!(obstacle.cause.contains("birth on 0"), "{obstacle}");
    assert!(session.is_idle());
}

#[test]
fn a_pasted_code_takes_the_running_rule_if_it_works_there() {
    for (preset, text, rule) in [
        ("HighLife", "xq4_153", "B36/S23"),
        ("HighLife", "xq4_153 B38/S23", "B38/S23"),
        ("Seeds", "xq4_153", "B3/S23"),
        ("445", "xq4_153", "B3/S23"),
    ] {
        let (snapshot, problems) = run(&mut session(preset), [Request::OpenText(text.to_owned())]);
        assert_eq!(problems, [""; 0]);
        let snapshot = snapshot.unwrap();
        assert_eq!(snapshot.rule.to_string(), rule, "{preset}");
        assert_eq!(snapshot.population.alive, 5u8.into());
    }
}
