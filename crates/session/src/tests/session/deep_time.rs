//! A world with far more cells than memory, through everything that a session does.

use life::testing::live_cells;
use scene::Edit;

use super::*;
use crate::picture::{Content, Coverage, RasterWindow, VisibleRegion};

const TRILLION: u64 = 1_000_000_000_000;

fn gun_cells(generation: u64) -> u64 {
    36 + 5 * generation / 30
}

fn alive(snapshot: &Snapshot) -> u64 {
    snapshot.population.saturated().alive
}

fn show(session: &mut Session, requests: impl IntoIterator<Item = Request>) -> Snapshot {
    let (snapshot, problems) = run(session, requests);
    assert_eq!(problems, [""; 0]);
    snapshot.unwrap()
}

fn parity_at(generation: u64) -> Session {
    let flags = options("rule=1,3,5,7/1,3,5,7/2/C edges=infinite soup=1 density=1");
    let story = Draft::default().complete(&flags).unwrap();
    let mut session = Session::new(story, BUDGET).unwrap().0;
    show(&mut session, [Request::Seek(generation)]);
    session
}

#[test]
fn a_vast_world_can_be_drawn_on_undone_and_rewound() {
    let mut session = session("gosper glider gun");
    let far = 3 * TRILLION;
    assert_eq!(
        alive(&show(&mut session, [Request::Seek(far)])),
        gun_cells(far)
    );
    let block = live_cells([[-90, 0, 0], [-89, 0, 0], [-90, 1, 0], [-89, 1, 0]]);
    let edit = Command::Edit(Arc::new(Edit {
        added: block,
        ..Edit::default()
    }));
    let later = show(&mut session, [Request::Apply(edit), Request::Seek(2 * far)]);
    assert_eq!(alive(&later), gun_cells(2 * far) + 4);
    let earlier = show(&mut session, [Request::Seek(far - 30)]);
    assert_eq!(alive(&earlier), gun_cells(far - 30));
    let undone = show(&mut session, [Request::Apply(Command::Undo)]);
    assert_eq!(undone.generation, far);
    assert_eq!(alive(&undone), gun_cells(far));
}

#[test]
fn a_vast_plane_is_shown_whole_and_down_to_its_cells() {
    let mut session = session("gosper glider gun");
    let mut lit = |first_cell, zoom_out| {
        let window = RasterWindow {
            first_cell,
            texels: [256; 2],
            zoom_out,
        };
        let framing = Framing {
            window,
            ..Framing::default()
        };
        let snapshot = show(
            &mut session,
            [Request::Seek(3 * TRILLION), Request::Frame(framing)],
        );
        let Content::Flat(raster) = &snapshot.picture.content else {
            panic!("a plane is flat")
        };
        raster
            .texels
            .iter()
            .filter(|[state, _]| *state != 0)
            .count()
    };
    // The stream runs 7.5e11 cells down a diagonal, which is 175 texels, and may graze those beside it.
    assert!((175..=352).contains(&lit([-1 << 32; 2], 32)));
    // A glider comes every 7.5 cells.
    assert!((150..=175).contains(&lit([TRILLION as i64 / 2; 2], 0)));
}

#[test]
fn a_vast_space_is_shown_in_coarse_cubes_and_down_to_its_cells() {
    let generation = (1 << 40) + (1 << 38) + 1;
    let mut session = parity_at(generation);
    let mut picture = |visible_region| {
        let framing = Framing {
            visible_region,
            ..Framing::default()
        };
        show(&mut session, [Request::Frame(framing)]).picture
    };
    let whole = picture(None);
    assert_eq!(whole.coverage, Coverage::Vast);
    assert!(
        whole
            .shown_bounds()
            .unwrap()
            .contains_box(whole.cells.unwrap())
    );
    // Each of the 64 clusters lies around a corner of the blocks, and so touches eight.
    assert!(matches!(&whole.content, Content::Cubes { cubes, .. } if cubes.len() == 512));

    let cluster = [generation as i64 - 1; 3];
    let near = picture(Some(VisibleRegion::new(cluster, 20.0)));
    assert_eq!(near.coverage, Coverage::Excerpt);
    assert_eq!(near.zoom_out, 0);
    assert_eq!(
        near.outline.as_ref().unwrap().grid.bounds,
        Bounds::near(cluster, 1)
    );
}

#[test]
fn what_cannot_be_done_to_a_vast_world_is_refused_and_the_rest_is_done() {
    let mut session = parity_at((1 << 30) - 1);
    let (_, problems) = run(&mut session, [Request::Identify(None)]);
    assert!(problems[0].contains("1.24 × 10^27 cells are too many"));

    // A preset is autosaved only once it is changed.
    let erasing = Command::Edit(Arc::new(Edit {
        erased: live_cells([[1; 3]]),
        ..Edit::default()
    }));
    show(&mut session, [Request::Apply(erasing)]);
    let view = view();
    session.push(Request::Identify(Some(Bounds::near([1; 3], 1))));
    session.push(Request::Autosave(view));
    session.push(Request::Link(view));
    let events = session.turn(Duration::MAX);
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::Answered(_)))
    );
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::Autosave(Autosave { text: Some(_), .. })))
    );
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::Link(Ok(_))))
    );
}

#[test]
fn the_tower_of_a_vast_plane_shows_its_middle() {
    let mut session = session("gosper glider gun");
    let tower = Framing {
        tower: true,
        ..Framing::default()
    };
    let snapshot = show(
        &mut session,
        [Request::Seek(TRILLION), Request::Frame(tower)],
    );
    assert!(snapshot.picture.is_cropped);
    assert_eq!(snapshot.picture.cells.unwrap().sides()[1], 96);
}
