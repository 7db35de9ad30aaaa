//! Pictures and films of the world, without the panels.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::window::RequestRedraw;
use image::RgbaImage;

use super::AppSystems;
use super::action::Action;
use super::camera::{CurrentShot, publish_shot};
use super::platform::{self, Courier};
use super::render::{Exposure, GifFilm, Shot, Studio};
use super::simulation::Simulation;
use super::ui::Toast;
use crate::editor::{Capture, Request};
use crate::formats::picture_file;
use crate::scene::View;

const FRAMES_PER_SECOND: u16 = 15;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Darkroom>().add_systems(
        PostUpdate,
        (expose, develop).chain().in_set(AppSystems::Request).after(publish_shot),
    );
}

/// What to make. A screenshot is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Order {
    /// The window's, unless given.
    pub size: Option<UVec2>,
    pub is_transparent: bool,
    /// A GIF of this many generations, over which the camera circles by this many degrees.
    pub film: Option<(u32, f32)>,
}

/// Works through orders one frame at a time, so the window stays live.
#[derive(Resource, Default)]
pub struct Darkroom {
    orders: VecDeque<Order>,
    job: Option<Job>,
    studio: Option<Studio>,
    /// Captures that were asked for and have not come. Only the last is wanted.
    awaited: usize,
}

struct Job {
    order: Order,
    first_shot: Shot,
    frames_done: u32,
    stage: Stage,
    film: Option<GifFilm<Vec<u8>>>,
}

enum Stage {
    Ready,
    Awaiting(Shot),
    Developing(Box<Exposure>, Capture),
}

impl Darkroom {
    pub fn order(&mut self, order: Order) {
        self.orders.push_back(order);
    }

    /// `None` is a capture that failed, which the worker has reported.
    pub fn receive(&mut self, capture: Option<Capture>) {
        self.awaited -= 1;
        if let Some(job) = self.job.as_mut().filter(|_| self.awaited == 0)
            && let Stage::Awaiting(shot) = job.stage
        {
            match capture {
                Some(capture) => {
                    job.stage = Stage::Developing(
                        Box::new(Exposure::new(capture.picture.clone(), shot)),
                        capture,
                    )
                }
                None => self.job = None,
            }
        }
    }

    pub fn cancel(&mut self) {
        self.orders.clear();
        self.job = None;
    }

    /// From 0 to 1, for work that takes longer than a screenshot.
    pub fn progress(&self) -> Option<f32> {
        let job = self.job.as_ref().filter(|job| job.order != Order::default())?;
        let of_frame =
            if let Stage::Developing(exposure, _) = &job.stage { exposure.progress() } else { 0.0 };
        Some(
            (job.frames_done as f32 + of_frame)
                / job.order.film.map_or(1, |(frames, _)| frames) as f32,
        )
    }
}

fn expose(
    mut darkroom: ResMut<Darkroom>,
    mut simulation: ResMut<Simulation>,
    shot: Res<CurrentShot>,
) {
    let Darkroom { orders, job, awaited, .. } = &mut *darkroom;
    if job.is_none() {
        *job = orders.pop_front().map(|order| {
            let (window, size) = (shot.0, order.size.map_or(shot.0.size, |size| size.as_vec2()));
            // A screenshot keeps the window's scale. Another size shows as much of the world as the window does.
            let room = if order.size.is_some() { size } else { window.room };
            let centred = Shot::centred(window.pose, window.look, size);
            let first_shot = Shot {
                room,
                is_transparent: order.is_transparent,
                is_dithered: order.film.is_none(),
                ..centred
            };
            Job { order, first_shot, frames_done: 0, stage: Stage::Ready, film: None }
        });
    }
    let Some(job) = job.as_mut().filter(|job| matches!(job.stage, Stage::Ready)) else { return };
    let mut shot = job.first_shot;
    if let Some((frames, degrees)) = job.order.film {
        shot.pose.yaw += degrees.to_radians() * job.frames_done as f32 / frames as f32;
        simulation.is_playing = false;
        simulation.send(Request::StepBy((job.frames_done > 0).into()));
    }
    simulation.send(Request::Capture {
        framing: shot.framing(),
        view: View { pose: shot.pose, look: shot.look },
    });
    *awaited += 1;
    job.stage = Stage::Awaiting(shot);
}

fn develop(
    mut darkroom: ResMut<Darkroom>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    courier: Res<Courier>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Darkroom { job: slot, studio, .. } = &mut *darkroom;
    let Some(job) = slot else { return *studio = None };
    redraw.write(RequestRedraw);
    let Stage::Developing(exposure, _) = &mut job.stage else { return };
    let studio = studio.get_or_insert_with(|| Studio::new(device.wgpu_device(), &queue));
    let Some(image) = studio.develop(exposure).transpose() else { return };
    match image.and_then(|image| job.add(image, &courier)) {
        Ok(false) => return,
        Ok(true) => {}
        Err(error) => {
            courier.send(Action::Tell(Toast::error(format!("Cannot make the picture: {error:#}."))))
        }
    }
    *slot = None;
}

impl Job {
    /// Returns whether the job is finished.
    fn add(&mut self, image: RgbaImage, courier: &Courier) -> anyhow::Result<bool> {
        let Stage::Developing(_, Capture { link, file_stem, .. }) =
            std::mem::replace(&mut self.stage, Stage::Ready)
        else {
            return Ok(true);
        };
        let size = image.dimensions().into();
        let Some((frames, _)) = self.order.film else {
            let encode =
                move |out: &mut Vec<u8>| picture_file::write(out, size, &image, link.as_deref());
            platform::save_under_new_name(&file_stem, "png", encode, courier);
            return Ok(true);
        };
        let mut film = self
            .film
            .take()
            .map_or_else(|| GifFilm::new(Vec::new(), size, FRAMES_PER_SECOND), Ok)?;
        film.add(image)?;
        self.frames_done += 1;
        if self.frames_done < frames {
            self.film = Some(film);
            return Ok(false);
        }
        let bytes = film.finish()?;
        platform::save_under_new_name(
            &file_stem,
            "gif",
            move |out| std::io::Write::write_all(out, &bytes),
            courier,
        );
        Ok(true)
    }
}
