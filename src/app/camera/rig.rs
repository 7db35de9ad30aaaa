//! Decides where the camera should go.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_panorbit_camera::PanOrbitCamera;
use life::{Bounds, Dimensions, Position};
use render::{Shot, pose_for_box, usual_angles};
use scene::Pose;
use session::Event;
use session::picture::{Picture, REACH};

use super::home::{circuit_pose, fitting_pose, frames_the_cells, home_pose};
use super::orbit::{Orbit, OrbitItem};
use super::viewpoint::Viewpoint;
use super::{CurrentLook, CurrentShot, Viewport, gestures};
use crate::app::action::{CameraAction, Gesture};
use crate::app::schedule::AppSystems;
use crate::app::simulation::{Playback, SessionEvent, Simulation};

/// The speed of the automatic orbit, in radians a second.
const AUTO_ORBIT_SPEED: f32 = 0.16;

pub(super) fn plugin(app: &mut App) {
    let aim = (
        reset_on_dimension_change,
        apply_goal,
        apply_gestures,
        follow_during_leaps,
        follow_cells,
        orbit_slowly,
        limit_camera,
    );
    app.init_resource::<CameraRig>()
        .add_observer(handle_action)
        .add_observer(frame_new_world)
        .add_systems(
            PostUpdate,
            aim.chain().run_if(can_aim).in_set(AppSystems::Aim),
        )
        .add_systems(PostUpdate, wait_for_camera.in_set(AppSystems::Aim));
}

#[derive(Clone, Copy)]
enum CameraGoal {
    /// A world has opened, and the camera jumps to the given pose or else to the home pose.
    Opened(Option<Pose>),
    Home,
    Fit,
    RoomToGrow,
    Target(Position),
    Magnified {
        cell_pixels: f32,
    },
}

/// The camera's pending goal and gestures, and how it follows the cells.
#[derive(Resource, Default)]
struct CameraRig {
    goal: Option<CameraGoal>,
    gestures: Vec<Gesture>,
    /// The open preset's yaw and pitch, in degrees.
    preset_angles: Option<[i16; 2]>,
    /// Whether the camera zooms out as a tower or a crystal grows. Moving the camera turns this off.
    follows_growth: bool,
    /// Whether the camera also zooms out in an infinite world, where a jump in time would leave it looking at nothing.
    follows_in_infinite_world: bool,
}

fn handle_action(action: On<CameraAction>, mut rig: ResMut<CameraRig>) {
    match *action {
        CameraAction::Recentre => rig.goal = Some(CameraGoal::Home),
        CameraAction::Fit => rig.goal = Some(CameraGoal::Fit),
        CameraAction::ZoomOutForGrowth => _ = rig.goal.get_or_insert(CameraGoal::RoomToGrow),
        CameraAction::KeepCellsInView => rig.follows_in_infinite_world = true,
        CameraAction::Target(cell) => rig.goal = Some(CameraGoal::Target(cell)),
        CameraAction::Magnify(cell_pixels) => {
            rig.goal
                .get_or_insert(CameraGoal::Magnified { cell_pixels });
        }
        CameraAction::Move(gesture) => rig.gestures.push(gesture),
    }
}

fn frame_new_world(event: On<SessionEvent>, mut rig: ResMut<CameraRig>) {
    match event.0 {
        Event::Opened(view, show) => {
            rig.goal = Some(CameraGoal::Opened(view.and_then(|view| view.pose)));
            rig.preset_angles = show.camera;
            rig.follows_in_infinite_world = show.backs_away;
        }
        Event::Resized => rig.goal = Some(CameraGoal::Opened(None)),
        _ => {}
    }
}

fn wait_for_camera(camera: Single<&PanOrbitCamera>, mut redraw: MessageWriter<RequestRedraw>) {
    if !camera.initialized {
        redraw.write(RequestRedraw);
    }
}

fn can_aim(camera: Single<&PanOrbitCamera>, viewport: Res<Viewport>) -> bool {
    camera.initialized && viewport.0.size().min_element() >= 1.0
}

/// Resets the camera when the picture changes between 2D and 3D, as it does for a tower.
fn reset_on_dimension_change(
    mut rig: ResMut<CameraRig>,
    simulation: Res<Simulation>,
    mut was_flat: Local<Option<bool>>,
) {
    let is_flat = simulation.snapshot().picture.is_flat();
    if was_flat.replace(is_flat) == Some(!is_flat) {
        rig.goal.get_or_insert(CameraGoal::Opened(None));
    }
}

fn apply_goal(
    mut rig: ResMut<CameraRig>,
    mut orbit: Single<Orbit>,
    simulation: Res<Simulation>,
    shot: CurrentShot,
    viewport: Res<Viewport>,
) {
    let snapshot = simulation.snapshot();
    let picture = &*snapshot.picture;
    let shot = Shot {
        room: viewport.0.size(),
        ..shot.get()
    };
    let wants_tower = shot.look.tower && snapshot.rule.dimensions() == Dimensions::Two;
    // The goal waits until the picture that it applies to has arrived.
    if picture.is_tower != wants_tower || simulation.awaits_first_picture() {
        return;
    }
    let angles = usual_angles(shot.look, rig.preset_angles);
    let home = || {
        let circuit = snapshot.circuit.as_ref().filter(|_| !picture.is_flat());
        let pose = circuit.and_then(|circuit| circuit_pose(&circuit.ports, &shot, angles));
        pose.unwrap_or_else(|| home_pose(picture, &shot, angles))
    };
    match rig.goal.take() {
        Some(CameraGoal::Opened(pose)) => {
            rig.follows_growth = pose.is_none();
            orbit.jump_to(pose.unwrap_or_else(home));
            // A world that opens at a late generation may grow a great deal while it is replayed, so the goal stays.
            if pose.is_none() && simulation.catching_up_to().is_some() {
                rig.goal = Some(CameraGoal::Opened(None));
            }
        }
        Some(CameraGoal::Home) => {
            rig.follows_growth = true;
            orbit.ease_to(home());
        }
        Some(CameraGoal::Fit) => {
            rig.follows_growth = false;
            let fitting = fitting_pose(picture, &shot);
            orbit.camera.target_radius = fitting.distance;
            orbit.look_at(fitting);
        }
        Some(CameraGoal::RoomToGrow)
            if rig.follows_growth && frames_the_cells(picture, &shot) && !picture.is_tower =>
        {
            rig.follows_growth = false;
            let whole = pose_for_box(picture.stage(), false, angles, shot.look, shot.room);
            orbit.camera.target_radius = whole.distance;
            orbit.look_at(whole);
        }
        Some(CameraGoal::Target(anchor)) => {
            rig.follows_growth = false;
            orbit.jump_to(Pose {
                anchor,
                offset: [0.5; 3],
                ..shot.pose
            });
        }
        Some(CameraGoal::Magnified { cell_pixels }) if picture.is_flat() => {
            magnify(&mut orbit, picture, &shot, cell_pixels);
        }
        Some(CameraGoal::Magnified { .. } | CameraGoal::RoomToGrow) | None => {}
    }
}

fn magnify(orbit: &mut OrbitItem, picture: &Picture, shot: &Shot, cell_pixels: f32) {
    let [width, height, _] = picture.cells.map_or([0; 3], Bounds::sides);
    let fitting = (shot.room / Vec2::new(width as f32 + 2.0, height as f32 + 2.0)).min_element();
    let distance = shot.focal() / cell_pixels.min(fitting);
    if distance >= orbit.camera.target_radius {
        return;
    }
    orbit.camera.target_radius = distance;
    if picture.cells.is_some() {
        orbit.look_at(fitting_pose(picture, shot));
    }
}

fn apply_gestures(
    mut rig: ResMut<CameraRig>,
    mut camera: Single<&mut PanOrbitCamera>,
    mut look: ResMut<CurrentLook>,
    viewpoint: Res<Viewpoint>,
    simulation: Res<Simulation>,
) {
    let picture = &simulation.snapshot().picture;
    let is_flat = picture.is_flat();
    for gesture in std::mem::take(&mut rig.gestures) {
        if simulation.catching_up_to().is_some() {
            rig.goal
                .take_if(|goal| matches!(goal, CameraGoal::Opened(None)));
        }
        match gesture {
            Gesture::Drag(_) if !is_flat => {}
            Gesture::Zoom { .. } => rig.follows_growth = false,
            Gesture::Drag(_) | Gesture::Pan(_) => {
                rig.follows_growth = false;
                look.0.follow = false;
            }
        }
        gestures::apply(gesture, &mut camera, &viewpoint.shot(look.0), picture);
    }
}

fn follow_during_leaps(mut rig: ResMut<CameraRig>, playback: Res<Playback>) {
    if playback.speed().leap_exponent().is_some() {
        rig.follows_in_infinite_world = true;
    }
}

fn follow_cells(
    rig: Res<CameraRig>,
    mut orbit: Single<Orbit>,
    shot: CurrentShot,
    simulation: Res<Simulation>,
    viewport: Res<Viewport>,
    mut last_generation: Local<u64>,
    mut was_following: Local<bool>,
) {
    let snapshot = simulation.snapshot();
    let picture = &snapshot.picture;
    let earlier = std::mem::replace(&mut *last_generation, snapshot.generation);
    let has_gone_back = snapshot.generation < earlier;
    let shot = Shot {
        room: viewport.0.size(),
        ..shot.get()
    };
    let may_outgrow = frames_the_cells(picture, &shot)
        || (rig.follows_in_infinite_world && picture.walls.contains(&0));
    // A snapshot carries cells only for a tool or the next-step marks, and the view must then hold still.
    let backs_away = rig.follows_growth && may_outgrow && snapshot.cells.is_none();
    let has_followed = std::mem::replace(&mut *was_following, shot.look.follow);
    let is_editing = has_followed && snapshot.cells.is_some() && snapshot.generation == earlier;
    let goal = match picture.cells {
        Some(_) if shot.look.follow && !is_editing => fitting_pose(picture, &shot),
        Some(_) if backs_away => {
            home_pose(picture, &shot, usual_angles(shot.look, rig.preset_angles))
        }
        _ => return,
    };
    if has_gone_back && backs_away {
        orbit.camera.target_radius = goal.distance;
    }
    orbit.camera.target_radius = orbit.camera.target_radius.max(goal.distance);
    orbit.look_at(goal);
}

fn orbit_slowly(
    mut camera: Single<&mut PanOrbitCamera>,
    look: Res<CurrentLook>,
    simulation: Res<Simulation>,
    time: Res<Time<Real>>,
) {
    if look.0.auto_orbit && !simulation.snapshot().picture.is_flat() {
        camera.target_yaw += AUTO_ORBIT_SPEED * time.delta_secs().min(0.5);
    }
}

fn limit_camera(mut orbit: Single<Orbit>, simulation: Res<Simulation>) {
    let picture = &simulation.snapshot().picture;
    let furthest = if picture.is_flat() {
        Pose::MAX_DISTANCE
    } else {
        let side = picture.stage().longest_side().max(REACH);
        // The limit is never below the current distance, so a link's camera stays put while its world is replayed.
        (16.0 * side as f32)
            .max(orbit.camera.target_radius)
            .min(Pose::MAX_DISTANCE)
    };
    orbit.camera.zoom_upper_limit = Some(furthest);
    orbit.keep_anchor_near();
}
