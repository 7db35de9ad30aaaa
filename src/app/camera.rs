//! The camera: an orbit around a focus in 3D, and a view from above in 2D.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_panorbit_camera::{PanOrbitCamera, PanOrbitCameraPlugin};

use super::AppSystems;
use super::render::{Shot, framing_pose};
use super::simulation::Simulation;
use crate::editor::picture::{Picture, REACH};
use crate::life::{Bounds, MAX_COORDINATE, Position, subtract};
use crate::scene::{Look, Pose, View};

/// Radians a second.
const AUTO_ORBIT_SPEED: f32 = 0.16;

/// The focus is kept within this many cells of its anchor, where `f32` is exact enough.
const MAX_OFFSET: f32 = 512.0;

pub(super) fn plugin(app: &mut App) {
    let pose = Pose { anchor: [0; 3], offset: [0.0; 3], yaw: 0.0, pitch: 0.0, distance: 100.0 };
    app.add_plugins(PanOrbitCameraPlugin)
        .insert_resource(Rig {
            look: Look::default(),
            pose,
            goal: None,
            gestures: Vec::new(),
            was_flat: None,
            keeps_in_sight: false,
        })
        .insert_resource(CurrentShot(Shot::centred(pose, Look::default(), Vec2::ONE)))
        .init_resource::<Viewport>()
        .add_systems(Startup, spawn_camera)
        .add_systems(
            PostUpdate,
            (aim.in_set(AppSystems::Aim), publish_shot.in_set(AppSystems::Request)),
        );
}

/// The part of the window that the panels leave to the world, in physical pixels.
#[derive(Resource, Default)]
pub struct Viewport(pub Rect);

#[derive(Resource)]
pub struct CurrentShot(pub Shot);

/// A move of the pointer or the fingers, in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// Orbits in 3D, and pans in 2D.
    Drag(Vec2),
    Pan(Vec2),
    Zoom {
        factor: f32,
        at: Vec2,
    },
}

#[derive(Clone, Copy)]
enum Goal {
    /// A world has opened, and the camera jumps to its view or its home.
    Opened(Option<Pose>),
    Home,
    Fit,
    Magnified {
        cell_pixels: f32,
    },
}

/// What the camera has been asked for. `PanOrbitCamera` eases toward it.
#[derive(Resource)]
pub struct Rig {
    pub look: Look,
    pose: Pose,
    goal: Option<Goal>,
    gestures: Vec<Gesture>,
    was_flat: Option<bool>,
    /// Until the user moves it, the camera backs away from a tower as it rises.
    keeps_in_sight: bool,
}

impl Rig {
    pub fn view(&self) -> View {
        View { pose: Some(self.pose), look: self.look }
    }

    pub fn open(&mut self, view: Option<View>) {
        self.look = view.map_or(Look { follow: false, cut: None, ..self.look }, |view| view.look);
        self.goal = Some(Goal::Opened(view.and_then(|view| view.pose)));
    }

    pub fn recentre(&mut self) {
        self.goal = Some(Goal::Home);
    }

    pub fn fit(&mut self) {
        self.goal = Some(Goal::Fit);
    }

    pub fn magnify(&mut self, cell_pixels: f32) {
        self.goal.get_or_insert(Goal::Magnified { cell_pixels });
    }

    pub fn push(&mut self, gesture: Gesture) {
        self.gestures.push(gesture);
    }
}

fn spawn_camera(mut commands: Commands) {
    let orbit = PanOrbitCamera {
        // Gestures come from the panels, which know what the pointer is over. The crate's own input
        // also reads raw mouse motion, which tablets, virtual machines and remote desktops lack.
        enabled: false,
        use_real_time: true,
        radius: Some(100.0),
        pitch_upper_limit: Some(FRAC_PI_2),
        pitch_lower_limit: Some(-FRAC_PI_2),
        zoom_lower_limit: Pose::MIN_DISTANCE,
        ..default()
    };
    commands.spawn((orbit, Msaa::Sample4, Tonemapping::None, DebandDither::Disabled));
}

fn aim(
    mut rig: ResMut<Rig>,
    mut orbit: Single<&mut PanOrbitCamera>,
    simulation: Res<Simulation>,
    shot: Res<CurrentShot>,
    viewport: Res<Viewport>,
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (picture, room) = (&*simulation.snapshot.picture, viewport.0.size());
    if !orbit.initialized || room.min_element() < 1.0 {
        redraw.write_batch((!orbit.initialized).then_some(RequestRedraw));
        return;
    }
    let is_flat = picture.is_flat();
    let wants_tower = rig.look.tower && simulation.snapshot.rule.dimensions().axes() == 2;
    // The picture that a goal is about may still be on its way.
    let is_awaited = picture.is_tower != wants_tower || simulation.awaits_first_picture();
    if rig.was_flat.replace(is_flat).is_some_and(|was_flat| was_flat != is_flat)
        && rig.goal.is_none()
    {
        rig.goal = Some(Goal::Opened(None));
    }
    let cells = picture.cells.unwrap_or(picture.stage());
    match rig.goal.take_if(|_| !is_awaited) {
        Some(Goal::Opened(pose)) => {
            rig.keeps_in_sight = pose.is_none();
            jump_to(
                &mut rig,
                &mut orbit,
                pose.unwrap_or_else(|| framing_pose(roomy_stage(picture), is_flat, room)),
            );
        }
        Some(Goal::Home) => {
            let home = framing_pose(roomy_stage(picture), is_flat, room);
            // The short way round, however far the camera has been spun.
            let yaw = home.yaw + ((orbit.target_yaw - home.yaw) / TAU).round() * TAU;
            (orbit.target_yaw, orbit.target_pitch, orbit.target_radius) =
                (yaw, home.pitch, home.distance);
            look_at(&mut rig, &mut orbit, home);
            rig.keeps_in_sight = true;
        }
        Some(Goal::Fit) => {
            orbit.target_radius = framing_pose(cells, is_flat, room).distance;
            look_at(&mut rig, &mut orbit, framing_pose(cells, is_flat, room));
        }
        Some(Goal::Magnified { cell_pixels }) if is_flat => {
            let [width, height, _] = picture.cells.map_or([0; 3], Bounds::sides);
            let fitting = (room / Vec2::new(width as f32 + 2.0, height as f32 + 2.0)).min_element();
            let distance = Shot { room, ..shot.0 }.focal() / cell_pixels.min(fitting);
            if distance < orbit.target_radius {
                orbit.target_radius = distance;
                if picture.cells.is_some() {
                    look_at(&mut rig, &mut orbit, framing_pose(cells, is_flat, room));
                }
            }
        }
        Some(Goal::Magnified { .. }) | None => {}
    }
    for gesture in std::mem::take(&mut rig.gestures) {
        let is_orbit = matches!(gesture, Gesture::Drag(_)) && !is_flat;
        rig.keeps_in_sight &= is_orbit;
        rig.look.follow &= is_orbit || matches!(gesture, Gesture::Zoom { .. });
        follow_gesture(gesture, &mut orbit, &shot.0, is_flat);
    }
    if (rig.look.follow || (rig.keeps_in_sight && picture.is_tower)) && picture.cells.is_some() {
        orbit.target_radius = orbit.target_radius.max(framing_pose(cells, is_flat, room).distance);
        look_at(&mut rig, &mut orbit, framing_pose(cells, is_flat, room));
    }
    if rig.look.auto_orbit && !is_flat {
        orbit.target_yaw += AUTO_ORBIT_SPEED * time.delta_secs().min(0.5);
    }
    orbit.zoom_upper_limit = Some(if is_flat { Pose::MAX_DISTANCE } else { 16.0 * REACH as f32 });
    move_anchor(&mut rig, &mut orbit);
}

/// An infinite axis gets space for a small pattern to move or grow into.
fn roomy_stage(picture: &Picture) -> Bounds {
    let mut stage = picture.stage();
    let axes = if picture.is_flat() { 2 } else { 3 };
    for axis in (0..axes).filter(|&axis| picture.walls[axis] == 0 && !picture.is_tower) {
        let margin = if picture.is_flat() { 10 } else { 4 } + (stage.sides()[axis] / 4).min(40);
        (stage.min[axis], stage.max[axis]) = (stage.min[axis] - margin, stage.max[axis] + margin);
    }
    stage
}

fn jump_to(rig: &mut Rig, orbit: &mut PanOrbitCamera, pose: Pose) {
    rig.pose.anchor = pose.anchor;
    (orbit.target_yaw, orbit.target_pitch, orbit.target_radius) =
        (pose.yaw, pose.pitch, pose.distance);
    (orbit.yaw, orbit.pitch, orbit.radius) =
        (Some(pose.yaw), Some(pose.pitch), Some(pose.distance));
    (orbit.focus, orbit.target_focus) = (pose.offset.into(), pose.offset.into());
}

/// Eases the focus to that of `pose`, by way of its anchor so that it arrives exactly.
fn look_at(rig: &mut Rig, orbit: &mut PanOrbitCamera, pose: Pose) {
    orbit.focus += Vec3::from(subtract(rig.pose.anchor, pose.anchor).map(|cells| cells as f32));
    orbit.target_focus = pose.offset.into();
    rig.pose.anchor = pose.anchor;
}

fn follow_gesture(gesture: Gesture, orbit: &mut PanOrbitCamera, shot: &Shot, is_flat: bool) {
    let [right, up, _] = if is_flat { [Vec3::X, Vec3::NEG_Y, Vec3::Z] } else { shot.axes() };
    let distance = orbit.target_radius;
    let cells = |pixels: Vec2| (right * pixels.x - up * pixels.y) * distance / shot.focal();
    match gesture {
        Gesture::Drag(pixels) if !is_flat => {
            let turn = pixels / shot.room.min_element() * PI;
            orbit.target_yaw -= turn.x;
            orbit.target_pitch += turn.y;
        }
        Gesture::Drag(pixels) | Gesture::Pan(pixels) => orbit.target_focus -= cells(pixels),
        Gesture::Zoom { factor, at } => {
            orbit.target_radius = (distance / factor)
                .clamp(Pose::MIN_DISTANCE, orbit.zoom_upper_limit.unwrap_or(f32::MAX));
            if is_flat {
                orbit.target_focus +=
                    cells(at - shot.centre) * (1.0 - orbit.target_radius / distance);
            }
        }
    }
    if is_flat {
        // The cell under the pointer must stay under it, so a plane does not ease.
        (orbit.focus, orbit.radius) = (orbit.target_focus, Some(orbit.target_radius));
    }
}

fn move_anchor(rig: &mut Rig, orbit: &mut PanOrbitCamera) {
    if orbit.target_focus.abs().max_element() > MAX_OFFSET {
        let shift = orbit.target_focus.round();
        let reach = 2 * MAX_COORDINATE;
        let moved: Position = std::array::from_fn(|axis| {
            rig.pose.anchor[axis].saturating_add(shift[axis] as i64).clamp(-reach, reach)
        });
        (rig.pose.anchor, orbit.focus, orbit.target_focus) =
            (moved, orbit.focus - shift, orbit.target_focus - shift);
    }
}

pub(super) fn publish_shot(
    mut rig: ResMut<Rig>,
    mut orbit: Single<&mut PanOrbitCamera>,
    window: Single<&Window>,
    viewport: Res<Viewport>,
    mut shot: ResMut<CurrentShot>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let distance = orbit.radius.unwrap_or(orbit.target_radius);
    // The crate's easing never quite ends for the focus, nor for a distance in the thousands.
    if orbit.focus.distance(orbit.target_focus) < distance * 1e-4 {
        orbit.focus = orbit.target_focus;
    }
    if (distance / orbit.target_radius - 1.0).abs() < 1e-4 {
        orbit.radius = Some(orbit.target_radius);
    }
    let [yaw, pitch] = [orbit.yaw, orbit.pitch].map(Option::unwrap_or_default);
    rig.pose = Pose {
        offset: orbit.focus.into(),
        yaw,
        pitch,
        distance: orbit.radius.unwrap_or(distance),
        ..rig.pose
    };
    let size = window.physical_size().as_vec2().max(Vec2::ONE);
    let next = Shot {
        centre: viewport.0.center(),
        room: viewport.0.size().max(Vec2::ONE),
        is_final: false,
        ..Shot::centred(rig.pose, rig.look, size)
    };
    if std::mem::replace(&mut shot.0, next) != next {
        redraw.write(RequestRedraw);
    }
}
