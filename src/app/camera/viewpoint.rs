//! The camera's pose when the world was last drawn.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use render::Shot;
use scene::{Look, Pose, View};

use super::CurrentLook;
use super::orbit::Orbit;
use crate::app::schedule::AppSystems;

pub(super) fn plugin(app: &mut App) {
    let pose = Pose {
        anchor: [0; 3],
        offset: [0.0; 3],
        yaw: 0.0,
        pitch: 0.0,
        distance: 100.0,
    };
    let viewport = Rect::from_corners(Vec2::ZERO, Vec2::ONE);
    app.insert_resource(Viewpoint {
        pose,
        window_size: Vec2::ONE,
        viewport,
    })
    .init_resource::<Viewport>()
    .add_systems(PostUpdate, place_camera.in_set(AppSystems::PlaceCamera));
}

/// The part of the window that the panels leave to the world, in physical pixels.
#[derive(Resource, Default)]
pub struct Viewport(pub Rect);

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Viewpoint {
    pose: Pose,
    window_size: Vec2,
    viewport: Rect,
}

impl Viewpoint {
    pub(super) fn shot(&self, look: Look) -> Shot {
        Shot {
            centre: self.viewport.center(),
            room: self.viewport.size().max(Vec2::ONE),
            is_final: false,
            ..Shot::centred(self.pose, look, self.window_size)
        }
    }
}

/// Gives the current [`Shot`], which is the viewpoint and the look together.
#[derive(SystemParam)]
pub struct CurrentShot<'w> {
    viewpoint: Res<'w, Viewpoint>,
    look: Res<'w, CurrentLook>,
}

impl CurrentShot<'_> {
    pub fn get(&self) -> Shot {
        self.viewpoint.shot(self.look.0)
    }

    pub fn view(&self) -> View {
        self.get().view()
    }
}

fn place_camera(
    mut orbit: Single<Orbit>,
    window: Single<&Window>,
    viewport: Res<Viewport>,
    mut viewpoint: ResMut<Viewpoint>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    orbit.finish_easing();
    let window_size = window.physical_size().as_vec2().max(Vec2::ONE);
    let next = Viewpoint {
        pose: orbit.pose(),
        window_size,
        viewport: viewport.0,
    };
    if viewpoint.set_if_neq(next) {
        redraw.write(RequestRedraw);
    }
}
