//! Tests how a scroll of the controls is told from a drag on a slider.

use bevy_egui::egui::TouchPhase::{self, End, Move, Start};
use bevy_egui::egui::{Event, Pos2, TouchDeviceId, TouchId, pos2};

use crate::app::ui::panels::swipe::Swipe;

fn after(touches: &[(TouchPhase, f32, f32)]) -> Swipe {
    let event = |&(phase, x, y)| Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(0),
        phase,
        pos: pos2(x, y),
        force: None,
    };
    let mut swipe = Swipe::default();
    swipe.follow(&touches.iter().map(event).collect::<Vec<_>>(), |place| {
        place.y >= 0.0
    });
    swipe
}

#[test]
fn a_swipes_first_clear_direction_decides_whether_it_scrolls() {
    let down = (Start, 0.0, 0.0);
    let roll = (Move, 0.0, 5.0);
    assert_eq!(after(&[down, roll]), Swipe::Undecided { from: Pos2::ZERO });
    assert_eq!(after(&[down, roll, (End, 0.0, 5.0)]), Swipe::ForWidgets);
    assert_eq!(
        after(&[down, (Move, 20.0, 5.0), (Move, 20.0, 90.0)]),
        Swipe::ForWidgets
    );
    assert_eq!(
        after(&[down, (Move, 5.0, 20.0), (Move, 90.0, 20.0)]),
        Swipe::Scrolling
    );
    assert_eq!(
        after(&[down, (Move, 5.0, 20.0), (End, 5.0, 20.0)]),
        Swipe::Scrolled
    );
    assert_eq!(
        after(&[(Start, 0.0, -9.0), (Move, 0.0, 50.0)]),
        Swipe::ForWidgets
    );
}
