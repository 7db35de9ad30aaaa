//! Requests and events survive serialization between a page and its worker.

use life::testing::{any_rule, any_rule_of_other_family, seeded};
use life::{Rule, Universe};
use proptest::prelude::*;

use super::*;
use crate::picture::{Content, DrawMethod, RasterWindow, Texels};
use crate::protocol::wire::Connection;

fn sent(request: &Request) -> Request {
    Connection::default()
        .unpack_request(&Connection::default().pack_request(request).unwrap())
        .unwrap()
}

fn last_snapshot(events: &[Event]) -> &Snapshot {
    let snapshots = events.iter().rev().filter_map(|event| match event {
        Event::Snapshot(snapshot) => Some(snapshot),
        _ => None,
    });
    snapshots.into_iter().next().unwrap()
}

fn stepped(universe: &Universe) -> u64 {
    let mut next = universe.clone();
    next.step().unwrap();
    next.population().total()
}

#[test]
fn every_preset_and_its_snapshot_arrive_whole() {
    let mut session = session("445");
    for (index, preset) in Preset::all().iter().enumerate() {
        let framing = Framing {
            window: RasterWindow {
                first_cell: [-64, -64],
                texels: [128, 128],
                zoom_out: 0,
            },
            method: [DrawMethod::Rays, DrawMethod::Cubes][index % 2],
            needs_cells: true,
            ..Framing::default()
        };
        for request in [
            Request::Apply(Command::Open(Box::new(preset.story()))),
            Request::Frame(framing),
        ] {
            assert_eq!(sent(&request), request, "{}", preset.name);
            session.push(request);
        }
        let events = session.turn(Duration::MAX);
        let mut arrived = Vec::new();
        Connection::default()
            .unpack_events(
                &mut &Connection::default().pack_events(&events).unwrap()[..],
                &mut arrived,
            )
            .unwrap();
        let [left, came] = [&events, &arrived].map(|events| last_snapshot(events));
        assert_eq!(came.title, left.title);
        assert_eq!(came.population, left.population);
        assert_eq!(came.picture.rule, left.picture.rule);
        assert!(borsh::to_vec(&came.picture).unwrap() == borsh::to_vec(&left.picture).unwrap());
        let [left, came] = [left, came].map(|snapshot| snapshot.cells.as_deref().unwrap());
        assert_eq!(came.generation(), left.generation());
        assert_eq!(
            came.cells().fingerprint(),
            left.cells().fingerprint(),
            "{}",
            preset.name
        );
        if left.population().total() < 20_000 {
            assert_eq!(stepped(came), stepped(left), "{}", preset.name);
        }
    }
}

#[test]
fn a_twisted_world_keeps_its_twist() {
    let story = Draft::default()
        .complete(&options("rule=B3/S23:K70*+1,45"))
        .unwrap();
    assert!(story.record.scene.topology.twist().is_some());
    let request = Request::Apply(Command::Open(Box::new(story)));
    assert_eq!(sent(&request), request);
}

#[test]
fn only_the_newest_snapshot_waits_for_a_hidden_tab() {
    let mut session = session("glider");
    let mut waiting = Vec::new();
    for _ in 0..3 {
        session.push(Request::StepBy(1));
        let bytes = Connection::default()
            .pack_events(&session.turn(Duration::MAX))
            .unwrap();
        Connection::default()
            .unpack_events(&mut &bytes[..], &mut waiting)
            .unwrap();
    }
    let snapshots = waiting
        .iter()
        .filter(|event| matches!(event, Event::Snapshot(_)));
    assert_eq!(snapshots.count(), 1);
    assert_eq!(last_snapshot(&waiting).generation, 3);
}

fn any_family() -> impl Strategy<Value = Rule> {
    prop_oneof![
        any_rule(Dimensions::Two),
        any_rule(Dimensions::Three),
        any_rule_of_other_family()
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_rule_of_any_family_arrives(rule in any_family()) {
        let request = Request::Apply(Command::SetRule(rule));
        prop_assert_eq!(sent(&request), request);
    }
}

#[test]
fn a_table_crosses_only_once_in_each_direction() {
    let text = "@RULE Once\n@TABLE\nn_states:2\nneighborhood:Moore\n0,1,0,0,0,0,0,0,0,1\n";
    let rule = Rule::from(life::Table::read(text).unwrap());
    let copies_in = |bytes: &[u8]| {
        bytes
            .windows(text.len())
            .filter(|&part| part == text.as_bytes())
            .count()
    };
    let mut page = Connection::default();
    let mut worker = Connection::default();
    let mut session = session("glider");
    for copies in [1, 0, 0] {
        let bytes = page
            .pack_request(&Request::Apply(Command::SetRule(rule)))
            .unwrap();
        assert_eq!(copies_in(&bytes), copies);
        session.push(worker.unpack_request(&bytes).unwrap());
        session.push(Request::StepBy(1));
        let bytes = worker.pack_events(&session.turn(Duration::MAX)).unwrap();
        assert_eq!(copies_in(&bytes), copies);
        let mut arrived = Vec::new();
        page.unpack_events(&mut &bytes[..], &mut arrived).unwrap();
        assert_eq!(last_snapshot(&arrived).rule, rule);
    }
}

fn pages_of(snapshot: &Snapshot) -> Vec<Arc<Texels>> {
    match &snapshot.picture.content {
        Content::Volume(volume) => volume.slots.iter().flatten().cloned().collect(),
        _ => Vec::new(),
    }
}

#[test]
fn only_the_changed_pages_of_a_volume_cross() {
    // Every cell survives and none is born, so only an edit changes a page.
    let still = options("rule=0-26//2/M size=128 soup=full");
    let story = Draft::default().complete(&still).unwrap();
    let (mut session, first) = Session::new(story, BUDGET).unwrap();
    let mut page = Connection::default();
    let mut worker = Connection::default();
    let bytes = worker.pack_first_snapshot(&first).unwrap();
    let mut shown = pages_of(&page.unpack_first_snapshot(&mut &bytes[..]).unwrap());
    let rays = Request::Frame(Framing {
        method: DrawMethod::Rays,
        ..Framing::default()
    });
    let other = Draft::default().complete(&options("rule=0-26//2/M size=128 soup=full seed=2"));
    let open_other = Request::Apply(Command::Open(Box::new(other.unwrap())));
    let corner = life::Pattern::from_cells((0..20).map(|x| life::Cell {
        position: [x; 3],
        state: life::ALIVE,
    }));
    let draw = Request::Apply(Command::Edit(Arc::new(scene::Edit {
        erased: life::Pattern::default(),
        added: corner.unwrap(),
        turn_number: None,
    })));
    let mut arrived = Vec::new();
    assert_eq!(shown.len(), 16);
    for (request, expected_new) in [
        (rays, 0),
        (Request::StepBy(1), 0),
        (draw, 1),
        (open_other, 16),
    ] {
        session.push(request);
        let events = session.turn(Duration::MAX);
        let bytes = worker.pack_events(&events).unwrap();
        page.unpack_events(&mut &bytes[..], &mut arrived).unwrap();
        let pages = pages_of(last_snapshot(&arrived));
        assert!(pages == pages_of(last_snapshot(&events)));
        let is_new = |page: &&Arc<Texels>| !shown.iter().any(|old| Arc::ptr_eq(old, page));
        let new = pages.iter().filter(is_new).count();
        assert_eq!(new, expected_new);
        let whole = Connection::default().pack_events(&events).unwrap();
        let saved_pages = (whole.len() - bytes.len()).div_ceil(size_of_val(&pages[0][..]));
        assert_eq!(saved_pages, pages.len() - new);
        shown = pages;
    }
}
