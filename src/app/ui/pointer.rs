//! Turns the mouse and fingers over the world into gestures.
//!
//! It follows the window's events in their own order. egui's copy of them is sorted by kind, which
//! loses a drag that begins and ends inside one slow frame.

use bevy::input::keyboard::Key;
use bevy::input::mouse::MouseScrollUnit;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::{EguiContexts, egui};

use super::Panels;
use crate::app::action::Action;
use crate::app::camera::Gesture;
use crate::app::tools::{Stroke, Tools};

const ZOOM_PER_LINE: f32 = 1.15;
const SCROLLED_PIXELS_PER_LINE: f32 = 70.0;
const DRAGGED_PIXELS_PER_LINE: f32 = 25.0;

pub(super) fn read_pointer(
    mut contexts: EguiContexts,
    mut events: MessageReader<WindowEvent>,
    panels: Res<Panels>,
    tools: Res<Tools>,
    mut pointer: Local<Pointer>,
    mut actions: MessageWriter<Action>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let scale = context.pixels_per_point();
    let is_over_world = |point: Vec2| {
        let layer = context.layer_id_at(egui::pos2(point.x, point.y));
        panels.open_area.contains(point * scale)
            && layer.is_none_or(|layer| layer.order == egui::Order::Background)
    };
    pointer.has_tool = tools.is_in_hand();
    for event in events.read() {
        actions.write_batch(pointer.read(event, scale, is_over_world));
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    /// The left button or one finger, which belongs to the tool in hand.
    Tool,
    Orbit,
    Pan,
    Zoom {
        at: Vec2,
    },
}

#[derive(Default)]
pub(super) struct Pointer {
    position: Vec2,
    grip: Option<Grip>,
    /// Those that came down on the world.
    fingers: Vec<(u64, Vec2)>,
    is_shifted: bool,
    /// A tool has the left button, so the right one takes over its job.
    has_tool: bool,
}

impl Pointer {
    /// `scale` is physical pixels a logical one, and `is_over_world` takes a logical position.
    fn read(
        &mut self,
        event: &WindowEvent,
        scale: f32,
        is_over_world: impl Fn(Vec2) -> bool,
    ) -> Vec<Action> {
        let is_here = is_over_world(self.position / scale);
        let zoom = |lines: f32, at| {
            vec![Action::Move(Gesture::Zoom {
                factor: ZOOM_PER_LINE.powf(lines.clamp(-20.0, 20.0)),
                at,
            })]
        };
        match event {
            WindowEvent::CursorMoved(cursor) => {
                let (from, to) = (self.position, cursor.position * scale);
                self.position = to;
                vec![match self.grip {
                    None => {
                        Action::Stroke(Stroke::Hover(is_over_world(cursor.position).then_some(to)))
                    }
                    Some(Grip::Tool) => Action::Stroke(Stroke::Drag { from, to }),
                    Some(Grip::Orbit) => Action::Move(Gesture::Drag(to - from)),
                    Some(Grip::Pan) => Action::Move(Gesture::Pan(to - from)),
                    Some(Grip::Zoom { at }) => {
                        return zoom((from.y - to.y) / scale / DRAGGED_PIXELS_PER_LINE, at);
                    }
                }]
            }
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() && is_here => self
                .take_hold(match input.button {
                    MouseButton::Right if self.has_tool => Grip::Orbit,
                    MouseButton::Left if !self.is_shifted => Grip::Tool,
                    MouseButton::Right => Grip::Zoom { at: self.position },
                    _ => Grip::Pan,
                }),
            WindowEvent::MouseButtonInput(_) => self.let_go(Stroke::Release),
            WindowEvent::MouseWheel(wheel) if is_here => zoom(
                if wheel.unit == MouseScrollUnit::Line {
                    wheel.y
                } else {
                    wheel.y / scale / SCROLLED_PIXELS_PER_LINE
                },
                self.position,
            ),
            WindowEvent::PinchGesture(pinch) if is_here => {
                zoom(pinch.0 / ZOOM_PER_LINE.ln(), self.position)
            }
            WindowEvent::TouchInput(touch) => self.touch(
                touch.id,
                touch.phase,
                touch.position * scale,
                is_over_world(touch.position),
            ),
            WindowEvent::CursorLeft(_) if self.grip.is_none() => {
                vec![Action::Stroke(Stroke::Hover(None))]
            }
            WindowEvent::KeyboardInput(input) => {
                if input.logical_key == Key::Shift
                    || matches!(input.key_code, KeyCode::ShiftLeft | KeyCode::ShiftRight)
                {
                    self.is_shifted = input.state.is_pressed();
                }
                Vec::new()
            }
            WindowEvent::KeyboardFocusLost(_) => {
                self.is_shifted = false;
                self.let_go(Stroke::Release)
            }
            _ => Vec::new(),
        }
    }

    fn take_hold(&mut self, grip: Grip) -> Vec<Action> {
        let mut actions = self.let_go(Stroke::Cancel);
        self.grip = Some(grip);
        actions
            .extend((grip == Grip::Tool).then_some(Action::Stroke(Stroke::Press(self.position))));
        actions
    }

    fn let_go(&mut self, ending: Stroke) -> Vec<Action> {
        (self.grip.take() == Some(Grip::Tool))
            .then_some(Action::Stroke(ending))
            .into_iter()
            .collect()
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, to: Vec2, is_over_world: bool) -> Vec<Action> {
        let finger = self.fingers.iter().position(|&(other, _)| other == id);
        match (phase, finger) {
            (TouchPhase::Started, None) if is_over_world => {
                self.fingers.push((id, to));
                self.position = to;
                if self.fingers.len() == 1 {
                    self.take_hold(Grip::Tool)
                } else {
                    self.let_go(Stroke::Cancel)
                }
            }
            (TouchPhase::Moved, Some(finger)) => {
                let from = std::mem::replace(&mut self.fingers[finger].1, to);
                match self.fingers.iter().find(|&&(other, _)| other != id) {
                    Some(&(_, other)) => {
                        let factor = to.distance(other).max(1.0) / from.distance(other).max(1.0);
                        [
                            Gesture::Pan((to - from) / 2.0),
                            Gesture::Zoom { factor, at: to.midpoint(other) },
                        ]
                        .map(Action::Move)
                        .into()
                    }
                    None => self
                        .grip
                        .map(|_| Action::Stroke(Stroke::Drag { from, to }))
                        .into_iter()
                        .collect(),
                }
            }
            (TouchPhase::Ended | TouchPhase::Canceled, Some(finger)) => {
                self.fingers.remove(finger);
                self.let_go(if phase == TouchPhase::Ended {
                    Stroke::Release
                } else {
                    Stroke::Cancel
                })
            }
            _ => Vec::new(),
        }
    }
}
