//! The orbit camera, which eases toward its targets, and the anchor cell that its position is relative to.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_panorbit_camera::{PanOrbitCamera, PanOrbitCameraPlugin};
use life::{Axis, MAX_COORDINATE, Position, subtract};
use scene::Pose;

/// The focus is kept within this many cells of its anchor, where `f32` is exact enough.
const MAX_OFFSET: f32 = 512.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(PanOrbitCameraPlugin)
        .add_systems(Startup, spawn_camera);
}

#[derive(Component, Default)]
pub(super) struct Anchor(Position);

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Orbit {
    pub camera: &'static mut PanOrbitCamera,
    anchor: &'static mut Anchor,
}

fn spawn_camera(mut commands: Commands) {
    let orbit = PanOrbitCamera {
        // The crate's own input is off. It cannot tell when the pointer is over a panel, and it reads raw mouse motion,
        // which tablets, virtual machines and remote desktops lack.
        enabled: false,
        use_real_time: true,
        radius: Some(100.0),
        pitch_upper_limit: Some(FRAC_PI_2),
        pitch_lower_limit: Some(-FRAC_PI_2),
        zoom_lower_limit: Pose::MIN_DISTANCE,
        ..default()
    };
    commands.spawn((
        orbit,
        Anchor::default(),
        // The renderer does its own anti-aliasing.
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
}

impl OrbitItem<'_, '_> {
    pub fn pose(&self) -> Pose {
        Pose {
            anchor: self.anchor.0,
            offset: self.camera.focus.into(),
            yaw: self.camera.yaw.unwrap_or_default(),
            pitch: self.camera.pitch.unwrap_or_default(),
            distance: self.camera.radius.unwrap_or(self.camera.target_radius),
        }
    }

    pub fn jump_to(&mut self, pose: Pose) {
        self.anchor.0 = pose.anchor;
        let camera = &mut *self.camera;
        camera.target_focus = pose.offset.into();
        camera.target_yaw = pose.yaw;
        camera.target_pitch = pose.pitch;
        camera.target_radius = pose.distance;
        camera.focus = camera.target_focus;
        camera.yaw = Some(pose.yaw);
        camera.pitch = Some(pose.pitch);
        camera.radius = Some(pose.distance);
    }

    pub fn ease_to(&mut self, pose: Pose) {
        // The camera turns the short way round, however many times it has been spun.
        let whole_turns = ((self.camera.target_yaw - pose.yaw) / TAU).round();
        self.camera.target_yaw = pose.yaw + whole_turns * TAU;
        self.camera.target_pitch = pose.pitch;
        self.camera.target_radius = pose.distance;
        self.look_at(pose);
    }

    /// Eases the focus to that of `pose`. The camera takes the pose's anchor first, so that it arrives exactly.
    pub fn look_at(&mut self, pose: Pose) {
        self.camera.focus +=
            Vec3::from(subtract(self.anchor.0, pose.anchor).map(|cells| cells as f32));
        self.camera.target_focus = pose.offset.into();
        self.anchor.0 = pose.anchor;
    }

    pub fn keep_anchor_near(&mut self) {
        if self.camera.target_focus.abs().max_element() <= MAX_OFFSET {
            return;
        }
        let shift = self.camera.target_focus.round();
        let reach = 2 * MAX_COORDINATE;
        for axis in Axis::ALL {
            let moved = self.anchor.0[axis].saturating_add(shift.to_array()[axis] as i64);
            self.anchor.0[axis] = moved.clamp(-reach, reach);
        }
        self.camera.focus -= shift;
        self.camera.target_focus -= shift;
    }

    /// Snaps to the target when close. The crate's easing never quite ends for the focus, or for a distance in the
    /// thousands.
    pub fn finish_easing(&mut self) {
        let distance = self.pose().distance;
        let camera = &mut *self.camera;
        if camera.focus.distance(camera.target_focus) < distance * 1e-4 {
            camera.focus = camera.target_focus;
        }
        if (distance / camera.target_radius - 1.0).abs() < 1e-4 {
            camera.radius = Some(camera.target_radius);
        }
    }
}
