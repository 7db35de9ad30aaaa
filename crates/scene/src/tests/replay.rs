//! Replaying a record whose changes cannot all be made.

use std::sync::Arc;

use life::testing::live_cells;
use life::{Limits, Position, Work};

use super::scene;
use crate::{Change, DatedChange, Edit, Playhead, Record};

fn drawing(generation: u64, cell: Position) -> DatedChange {
    let edit = Edit {
        added: live_cells([cell]),
        ..Edit::default()
    };
    (generation, Change::Edit(Arc::new(edit)))
}

fn play_to(playhead: &mut Playhead, record: &mut Record, target: u64) -> bool {
    while !playhead.has_reached(record, target) {
        if playhead.play(record, target, Work::UNLIMITED).is_err() {
            return false;
        }
    }
    true
}

/// A record whose second edit, at generation 3, lies outside the world.
fn record_with_bad_edit() -> Record {
    Record {
        scene: scene("rule=B3/S23 size=20 edges=dead").unwrap(),
        changes: vec![
            drawing(1, [0; 3]),
            drawing(3, [99, 0, 0]),
            drawing(5, [0; 3]),
        ],
    }
}

#[test]
fn a_failed_edit_is_dropped_with_the_changes_after_it_and_play_goes_on() {
    let mut record = record_with_bad_edit();
    let mut playhead = Playhead::at_start(&record, Limits::default()).unwrap();

    assert!(!play_to(&mut playhead, &mut record, 10));
    assert_eq!(playhead.generation(), 3);
    assert_eq!(record.changes, [drawing(1, [0; 3])]);

    assert!(play_to(&mut playhead, &mut record, 10));
    let mut replayed = Playhead::at_start(&record, Limits::default()).unwrap();
    let expected = replayed.reach(&record, 10).unwrap().pattern();
    assert_eq!(playhead.stepper.settle().pattern(), expected);
}

#[test]
fn settling_meets_a_failed_edit_only_once() {
    let mut record = record_with_bad_edit();
    let mut playhead = Playhead::at_start(&record, Limits::default()).unwrap();
    while playhead.generation() < 3 {
        playhead.play(&mut record, 3, Work::UNLIMITED).unwrap();
    }
    assert!(playhead.settle(&mut record).is_err());
    assert!(playhead.settle(&mut record).is_ok());
}
