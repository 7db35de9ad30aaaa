//! Distinguishes a finger that scrolls the controls from one that drags a slider among them.
//!
//! egui gives a drag to the widget that it begins on, so a scroll would otherwise change the settings in its way.

use bevy_egui::egui::{Event, Pos2, TouchPhase};

use crate::app::ui::theme::THUMB_ROLL;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Swipe {
    /// The input goes to the widgets: it is a mouse, a tap or a sideways drag.
    #[default]
    ForWidgets,
    Undecided {
        from: Pos2,
    },
    Scrolling,
    /// A scroll has just ended. This state lasts for the frame in which the finger lifts.
    Scrolled,
}

impl Swipe {
    pub fn follow(&mut self, events: &[Event], is_on_controls: impl Fn(Pos2) -> bool) {
        if *self == Self::Scrolled {
            *self = Self::ForWidgets;
        }
        for event in events {
            let &Event::Touch { phase, pos, .. } = event else {
                continue;
            };
            *self = match (*self, phase) {
                (_, TouchPhase::Start) if is_on_controls(pos) => Self::Undecided { from: pos },
                (Self::Undecided { from }, TouchPhase::Move) if from.distance(pos) > THUMB_ROLL => {
                    let moved = (pos - from).abs();
                    if moved.y > moved.x {
                        Self::Scrolling
                    } else {
                        Self::ForWidgets
                    }
                }
                (swipe, TouchPhase::Start | TouchPhase::Move) => swipe,
                (Self::Scrolling, _) | (_, TouchPhase::Cancel) => Self::Scrolled,
                (_, TouchPhase::End) => Self::ForWidgets,
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{TouchDeviceId, TouchId, pos2};

    use super::TouchPhase::{End, Move, Start};
    use super::*;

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
    fn the_first_clear_direction_decides() {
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
}
