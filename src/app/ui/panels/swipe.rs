//! Distinguishes a finger that scrolls the controls from one that drags a slider among them.
//!
//! egui gives a drag to the widget that it begins on, so a scroll would otherwise change the settings in its way.

use bevy_egui::egui::{Event, Pos2, TouchPhase};

use crate::app::input::THUMB_ROLL;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Swipe {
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
