//! Turns mouse and touch input over the world into strokes and camera gestures.
//!
//! The window's events are read in their original order. egui's copy of them is sorted by kind, which loses a drag that
//! begins and ends inside one slow frame.

use bevy::input::keyboard::Key;
use bevy::input::mouse::MouseScrollUnit;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::tools::Tools;
use crate::app::action::{Action, Gesture, Stroke};
use crate::app::schedule::UiSystems;

/// How many logical pixels a mouse may move during a click.
const CLICK_TOLERANCE: f32 = 3.0;

/// How many points a thumb may roll during a tap.
pub const THUMB_ROLL: f32 = 12.0;

const ZOOM_PER_LINE: f32 = 1.15;
const SCROLLED_PIXELS_PER_LINE: f32 = 70.0;
const DRAGGED_PIXELS_PER_LINE: f32 = 25.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WorldArea>()
        .init_resource::<TouchMode>()
        .add_systems(Update, detect_touch)
        .add_systems(
            EguiPrimaryContextPass,
            read_pointer.in_set(UiSystems::ReadPointer),
        );
}

/// The area in which the pointer acts on the world, in physical pixels. The `ui` plugin sets it.
#[derive(Resource, Default)]
pub struct WorldArea(pub Rect);

fn read_pointer(
    mut contexts: EguiContexts,
    mut events: MessageReader<WindowEvent>,
    world_area: Res<WorldArea>,
    tools: Res<Tools>,
    mut pointer: Local<Pointer>,
    mut actions: MessageWriter<Action>,
) -> Result {
    let context = contexts.ctx_mut()?;
    // Larger text makes egui's points larger than the window's.
    let zoom = context.zoom_factor();
    let scale = context.pixels_per_point() / zoom;
    let is_over_world = |point: Vec2| {
        let layer = context.layer_id_at(egui::pos2(point.x, point.y) / zoom);
        world_area.0.contains(point * scale)
            && layer.is_none_or(|layer| layer.order == egui::Order::Background)
    };
    pointer.has_tool = tools.is_active();
    for event in events.read() {
        actions.write_batch(pointer.read(event, scale, is_over_world));
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum DragMode {
    /// The left button or one finger, which drives the active tool.
    Tool,
    Orbit,
    Pan,
    Zoom {
        at: Vec2,
    },
}

struct Finger {
    id: u64,
    position: Vec2,
    began_on_world: bool,
}

#[derive(Default)]
struct Pointer {
    position: Vec2,
    drag_mode: Option<DragMode>,
    /// The position at which a tool was pressed, until the pointer has clearly moved away from it.
    pressed_at: Option<Vec2>,
    /// Every finger that is down, whether or not it is over the world.
    fingers: Vec<Finger>,
    is_shifted: bool,
    /// Whether a tool has the left button, in which case the right button orbits.
    has_tool: bool,
}

impl Pointer {
    /// Turns one event into actions. `scale` is physical pixels per logical pixel, and `is_over_world` takes a logical
    /// position.
    fn read(
        &mut self,
        event: &WindowEvent,
        scale: f32,
        is_over_world: impl Fn(Vec2) -> bool,
    ) -> Vec<Action> {
        let is_here = is_over_world(self.position / scale);
        let zoom = |lines: f32, at| {
            vec![
                Gesture::Zoom {
                    factor: ZOOM_PER_LINE.powf(lines.clamp(-20.0, 20.0)),
                    at,
                }
                .into(),
            ]
        };
        match event {
            WindowEvent::CursorMoved(cursor) => {
                let from = self.position;
                let to = cursor.position * scale;
                self.position = to;
                vec![match self.drag_mode {
                    None => Stroke::Hover(is_over_world(cursor.position).then_some(to)).into(),
                    Some(DragMode::Tool) => return self.drag(from, to, CLICK_TOLERANCE * scale),
                    Some(DragMode::Orbit) => Gesture::Drag(to - from).into(),
                    Some(DragMode::Pan) => Gesture::Pan(to - from).into(),
                    Some(DragMode::Zoom { at }) => {
                        return zoom((from.y - to.y) / scale / DRAGGED_PIXELS_PER_LINE, at);
                    }
                }]
            }
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() && is_here => self
                .begin_drag(match input.button {
                    MouseButton::Right if self.has_tool => DragMode::Orbit,
                    MouseButton::Left if !self.is_shifted => DragMode::Tool,
                    MouseButton::Right => DragMode::Zoom { at: self.position },
                    _ => DragMode::Pan,
                }),
            WindowEvent::MouseButtonInput(_) => self.end_drag(Stroke::Release),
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
            WindowEvent::TouchInput(touch) => {
                self.touch(touch, scale, is_over_world(touch.position))
            }
            WindowEvent::CursorLeft(_) if self.drag_mode.is_none() => {
                vec![Stroke::Hover(None).into()]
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
                self.fingers.clear();
                self.end_drag(Stroke::Release)
            }
            _ => Vec::new(),
        }
    }

    fn begin_drag(&mut self, drag_mode: DragMode) -> Vec<Action> {
        let mut actions = self.end_drag(Stroke::Cancel);
        self.drag_mode = Some(drag_mode);
        self.pressed_at = self.has_tool.then_some(self.position);
        if drag_mode == DragMode::Tool {
            actions.push(Stroke::Press(self.position).into());
        }
        actions
    }

    fn end_drag(&mut self, ending: Stroke) -> Vec<Action> {
        match self.drag_mode.take() {
            Some(DragMode::Tool) => vec![ending.into()],
            _ => Vec::new(),
        }
    }

    /// A press that wobbles across a cell's edge must not act on the next cell too.
    fn drag(&mut self, from: Vec2, to: Vec2, tolerance: f32) -> Vec<Action> {
        if self
            .pressed_at
            .is_some_and(|pressed_at| pressed_at.distance(to) <= tolerance)
        {
            return Vec::new();
        }
        let from = self.pressed_at.take().unwrap_or(from);
        vec![Stroke::Drag { from, to }.into()]
    }

    fn touch(&mut self, touch: &TouchInput, scale: f32, is_over_world: bool) -> Vec<Action> {
        let to = touch.position * scale;
        let finger = self.fingers.iter().position(|finger| finger.id == touch.id);
        match (touch.phase, finger) {
            (TouchPhase::Started, None) => {
                self.fingers.push(Finger {
                    id: touch.id,
                    position: to,
                    began_on_world: is_over_world,
                });
                if self.fingers.len() > 1 || !is_over_world {
                    return self.end_drag(Stroke::Cancel);
                }
                self.position = to;
                self.begin_drag(DragMode::Tool)
            }
            (TouchPhase::Moved, Some(finger)) => {
                let from = std::mem::replace(&mut self.fingers[finger].position, to);
                let is_for_world = self.fingers.iter().any(|finger| finger.began_on_world);
                match self.fingers.iter().find(|other| other.id != touch.id) {
                    Some(other) if is_for_world => pinch(from, to, other.position),
                    None if self.drag_mode.is_some() => self.drag(from, to, THUMB_ROLL * scale),
                    _ => Vec::new(),
                }
            }
            (TouchPhase::Ended, Some(finger)) => {
                self.fingers.remove(finger);
                self.end_drag(Stroke::Release)
            }
            (TouchPhase::Canceled, Some(finger)) => {
                self.fingers.remove(finger);
                self.end_drag(Stroke::Cancel)
            }
            _ => Vec::new(),
        }
    }
}

/// The pan and zoom that result when one finger moves while another is down.
fn pinch(from: Vec2, to: Vec2, other: Vec2) -> Vec<Action> {
    let factor = to.distance(other).max(1.0) / from.distance(other).max(1.0);
    let zoom = Gesture::Zoom {
        factor,
        at: to.midpoint(other),
    };
    vec![Gesture::Pan((to - from) / 2.0).into(), zoom.into()]
}

/// Whether the last input was a touch. A laptop can have a touch screen, a mouse and a keyboard.
#[derive(Resource, Default)]
pub struct TouchMode(pub bool);

fn detect_touch(mut events: MessageReader<WindowEvent>, mut mode: ResMut<TouchMode>) {
    for event in events.read() {
        match event {
            WindowEvent::TouchInput(_) => mode.0 = true,
            WindowEvent::CursorMoved(_) | WindowEvent::MouseButtonInput(_) => mode.0 = false,
            WindowEvent::KeyboardInput(key) if key.state.is_pressed() => mode.0 = false,
            _ => {}
        }
    }
}
