//! Runs the app with no window or graphics, and gives it input.

pub mod widgets;

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::ecs::system::SystemState;
use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::window::{RequestRedraw, WindowEvent, WindowResized};
use bevy::winit::WinitPlugin;
use bevy_egui::{EguiContext, egui};
use life::{Population, Position};
use render::{Shot, WindowLens};
use scene::testing::options;
use scene::{Preset, Story};
use session::editor::MemoryBudget;
use session::editor::tools::Lens;
use session::storage::Storage;
use session::{Session, Snapshot};

use crate::app::action::Action;
use crate::app::camera::CurrentShot;
use crate::app::platform::clock::Clock;
use crate::app::simulation::Simulation;
use crate::app::storage::Autosave;
use crate::app::ui::UiState;
use crate::app::{add_lifecube, platform};

const FRAME: Duration = Duration::from_millis(16);

/// Drives a headless app. Time in the app passes only when the driver advances it.
pub struct Driver {
    app: App,
    window: Entity,
    context: egui::Context,
    shot: Option<Shot>,
    wants_frame: bool,
}

impl Driver {
    /// Starts a preset paused, with options such as `size=10`. The app has no storage.
    pub fn start(preset: &str, flags: &str) -> Self {
        Self::paused(preset, flags, Storage { folder: None })
    }

    pub fn start_in(folder: &Path, preset: &str) -> Self {
        Self::paused(
            preset,
            "",
            Storage {
                folder: Some(folder.to_owned()),
            },
        )
    }

    /// Starts a preset playing, as it does for a user.
    pub fn start_playing(preset: &str) -> Self {
        Self::open(
            Preset::find(preset).unwrap().story(),
            Storage { folder: None },
        )
    }

    fn paused(preset: &str, flags: &str, storage: Storage) -> Self {
        let story = Preset::find(preset)
            .unwrap()
            .draft()
            .complete(&options(flags))
            .unwrap();
        Self::open(
            Story {
                opens_paused: true,
                ..story
            },
            storage,
        )
    }

    pub fn open(story: Story, storage: Storage) -> Self {
        let (session, snapshot) = Session::new(story, MemoryBudget::DESKTOP).unwrap();
        let no_graphics = WgpuSettings {
            backends: None,
            ..default()
        };
        let bevy_plugins = DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(platform::window()),
                ..default()
            })
            .set(RenderPlugin {
                render_creation: no_graphics.into(),
                ..default()
            })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>();
        let mut app = App::new();
        app.add_plugins(bevy_plugins);
        add_lifecube(
            &mut app,
            platform::Worker::start(session),
            snapshot,
            storage,
        );
        app.finish();
        app.cleanup();
        app.update();
        let world = app.world_mut();
        let window = world
            .query_filtered::<Entity, With<Window>>()
            .single(world)
            .unwrap();
        let context = world
            .query::<&mut EguiContext>()
            .single_mut(world)
            .unwrap()
            .get_mut()
            .clone();
        context.enable_accesskit();
        context.global_style_mut(|style| style.animation_time = 0.0);
        let mut driver = Self {
            app,
            window,
            context,
            shot: None,
            wants_frame: false,
        };
        driver.wait_for_session();
        driver.settle();
        driver
    }

    pub fn world(&self) -> &World {
        self.app.world()
    }

    pub fn resource<T: Resource>(&self) -> &T {
        self.app.world().resource()
    }

    pub fn set(&mut self, resource: impl Resource) {
        self.app.insert_resource(resource);
        self.settle();
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    pub fn snapshot(&self) -> &Snapshot {
        self.resource::<Simulation>().snapshot()
    }

    pub fn shot(&self) -> Shot {
        self.shot.unwrap()
    }

    /// The positions of the world's cells. A tool must be active, or the snapshot has no cells.
    pub fn cells(&self) -> Vec<Position> {
        let pattern = self.snapshot().cells.as_ref().unwrap().pattern().unwrap();
        pattern.cells().map(|cell| cell.position).collect()
    }

    pub fn messages(&self) -> String {
        self.resource::<UiState>()
            .announcements(self.resource::<Autosave>().autosaves.offers())
            .join("\n")
    }

    /// Runs one frame, `after` later than the previous one.
    pub fn frame(&mut self, after: Duration) {
        let world = self.app.world_mut();
        world.resource_mut::<Clock>().now += after;
        let mut redraws = world
            .resource::<Messages<RequestRedraw>>()
            .get_cursor_current();
        self.app.update();
        let world = self.app.world_mut();
        self.wants_frame = redraws.read(world.resource()).count() > 0;
        self.shot = Some(
            SystemState::<CurrentShot>::new(world)
                .get(world)
                .unwrap()
                .get(),
        );
    }

    /// Whether a real window would now wait for the next event.
    pub fn is_asleep(&self) -> bool {
        !self.wants_frame
    }

    /// Runs a few frames, in which the session and the panels come to rest.
    pub fn settle(&mut self) {
        for _ in 0..5 {
            self.frame(FRAME);
            self.wait_for_session();
        }
    }

    /// Runs frames for this many seconds, as if the session always kept up.
    pub fn run_for(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME.as_secs_f64()).round() as u32 {
            self.frame(FRAME);
            self.wait_for_session();
        }
    }

    /// Runs frames for as long as the app asks for them, up to a minute.
    pub fn run_until_asleep(&mut self) {
        for _ in 0..3750 {
            if self.is_asleep() {
                return;
            }
            self.frame(FRAME);
            self.wait_for_session();
        }
        panic!("the app never sleeps");
    }

    /// Advances time with no frames, as happens while the app sleeps.
    pub fn rest(&mut self, seconds: f64) {
        self.run_until_asleep();
        self.app.world_mut().resource_mut::<Clock>().now += Duration::from_secs_f64(seconds);
    }

    pub fn wait_for_session(&mut self) {
        self.until("the session", |driver| {
            !driver.resource::<Simulation>().is_busy()
        });
    }

    /// Runs frames until `is_done`, waiting for other threads while the app's time stands still.
    pub fn until(&mut self, what: &str, mut is_done: impl FnMut(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(
                began.elapsed() < Duration::from_secs(60),
                "timed out waiting for {what}"
            );
            std::thread::yield_now();
            self.frame(Duration::ZERO);
        }
    }

    /// Sends the actions in one frame, and waits for their effects.
    pub fn act(&mut self, actions: impl IntoIterator<Item = Action>) {
        self.act_without_waiting(actions);
        self.settle();
    }

    /// Sends the actions in one frame, without waiting for the session.
    pub fn act_without_waiting(&mut self, actions: impl IntoIterator<Item = Action>) {
        self.app.world_mut().write_message_batch(actions);
        self.frame(FRAME);
    }

    pub fn resize(&mut self, size: Vec2) {
        let world = self.app.world_mut();
        let window = self.window;
        world
            .get_mut::<Window>(window)
            .unwrap()
            .resolution
            .set(size.x, size.y);
        world.write_message(WindowResized {
            window,
            width: size.x,
            height: size.y,
        });
        self.settle();
    }

    /// Sends an input event twice, as a real window does: as its own message and as a `WindowEvent`.
    fn send<Event: Message + Clone + Into<WindowEvent>>(&mut self, event: Event) {
        self.app.world_mut().write_message(event.clone());
        self.app
            .world_mut()
            .write_message::<WindowEvent>(event.into());
        self.frame(FRAME);
    }

    pub fn point_at(&mut self, position: Vec2) {
        self.send(CursorMoved {
            window: self.window,
            position,
            delta: None,
        });
    }

    pub fn scroll(&mut self, lines: f32) {
        let unit = MouseScrollUnit::Line;
        self.send(MouseWheel {
            unit,
            x: 0.0,
            y: lines,
            window: self.window,
            phase: TouchPhase::Moved,
        });
        self.settle();
    }

    pub fn button(&mut self, button: MouseButton, state: ButtonState) {
        self.send(MouseButtonInput {
            button,
            state,
            window: self.window,
        });
        self.settle();
    }

    /// Presses at the first place, and releases at the last.
    pub fn drag(&mut self, path: &[Vec2]) {
        self.drag_with(MouseButton::Left, path);
    }

    pub fn drag_with(&mut self, button: MouseButton, path: &[Vec2]) {
        self.point_at(path[0]);
        self.settle();
        self.button(button, Pressed);
        for &position in &path[1..] {
            self.point_at(position);
        }
        self.button(button, Released);
    }

    pub fn click(&mut self, text: &str) {
        self.drag(&[self.find(text)[0].center()]);
    }

    /// Presses and releases within one frame.
    pub fn click_quickly(&mut self, text: &str) {
        self.point_at(self.find(text)[0].center());
        self.settle();
        self.send(MouseButtonInput {
            button: MouseButton::Left,
            state: Pressed,
            window: self.window,
        });
        self.button(MouseButton::Left, Released);
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.send(TouchInput {
            phase,
            position,
            window: self.window,
            force: None,
            id,
        });
        self.settle();
    }

    pub fn key_event(&mut self, logical_key: Key, key_code: KeyCode, state: ButtonState) {
        let window = self.window;
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    pub fn press_at(&mut self, key: Key, place: KeyCode) {
        for state in [Pressed, Released] {
            self.key_event(key.clone(), place, state);
        }
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.press_at(key, KeyCode::F35);
    }

    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.press(Key::Character(character.to_string().into()));
        }
    }

    /// Clicks the field that reads `old`, and types `new` over its text.
    pub fn replace_text(&mut self, old: &str, new: &str) {
        self.click(old);
        self.with_control(|app| app.type_text("a"));
        self.type_text(new);
    }

    pub fn with_control(&mut self, keys: impl FnOnce(&mut Self)) {
        let (key, place) = match cfg!(target_os = "macos") {
            true => (Key::Super, KeyCode::SuperLeft),
            false => (Key::Control, KeyCode::ControlLeft),
        };
        self.key_event(key.clone(), place, Pressed);
        keys(self);
        self.key_event(key, place, Released);
    }

    pub fn population(&self) -> Population {
        self.snapshot().population.saturated()
    }

    /// The pixel at which a point inside a cell is drawn.
    pub fn pixel(&self, cell: Position, within: [f32; 3]) -> Vec2 {
        let is_flat = self.snapshot().picture.is_flat();
        let lens = WindowLens {
            shot: self.shot(),
            is_flat,
        };
        lens.pixel(cell, within).unwrap().into()
    }

    pub fn middle_of(&self, [x, y]: [i64; 2]) -> Vec2 {
        self.pixel([x, y, 0], [0.5; 3])
    }
}
