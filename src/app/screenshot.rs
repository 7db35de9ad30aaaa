//! Pictures and films of the world, without the panels.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::window::RequestRedraw;
use image::RgbaImage;

use super::AppSystems;
use super::action::Action;
use super::camera::{CurrentShot, publish_shot};
use super::export_frame::ExportFrame;
use super::platform::{self, Courier};
use super::render::{Exposure, GifFilm, PipelineFailures, Shot, Studio};
use super::simulation::Simulation;
use super::ui::Toast;
use crate::editor::picture::Framing;
use crate::editor::{Capture, Request};
use crate::formats::picture_file;
use crate::scene::View;

const FRAMES_PER_SECOND: u16 = 15;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Darkroom>().add_systems(
        PostUpdate,
        (expose, develop.run_if(resource_exists::<RenderDevice>))
            .chain()
            .in_set(AppSystems::Request)
            .after(publish_shot),
    );
}

/// What to make. A screenshot is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Order {
    /// The window's, unless given.
    pub frame: Option<ExportFrame>,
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
    /// What the last capture was asked for with, and the simulation's revision then.
    framing: Framing,
    revision: u64,
    /// The frames so far, and the name that the last one gave them.
    film: Option<(GifFilm<Vec<u8>>, String)>,
}

enum Stage {
    /// For the next frame of a film, which is a generation on.
    Stepping,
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
    failures: Res<PipelineFailures>,
    courier: Res<Courier>,
) {
    let Darkroom { orders, job: current, awaited, .. } = &mut *darkroom;
    if current.is_none() {
        *current = orders.pop_front().map(|order| Job::start(order, shot.0, &mut simulation));
    }
    let Some(job) = current else { return };
    match job.stage {
        Stage::Stepping if simulation.is_playing || simulation.revision() != job.revision => {
            let frames = job.frames_done;
            let notice = format!("The film ends at frame {frames}, where the world was changed.");
            if let Err(error) = job.save_film(vec![notice], &courier) {
                tell_of_failure(&error, &courier);
            }
            *current = None;
            return;
        }
        Stage::Stepping => simulation.send(Request::StepBy(1)),
        Stage::Ready => {}
        Stage::Awaiting(_) | Stage::Developing(..) => return,
    }
    let shot = job.next_shot();
    job.framing = failures.avoid(shot.framing());
    job.revision = simulation.revision();
    job.stage = Stage::Awaiting(shot);
    let view = View { pose: Some(shot.pose), look: shot.look };
    simulation.send(Request::Capture { framing: job.framing, view });
    *awaited += 1;
}

fn develop(
    mut darkroom: ResMut<Darkroom>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    failures: Res<PipelineFailures>,
    courier: Res<Courier>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Darkroom { job: slot, studio, .. } = &mut *darkroom;
    let Some(job) = slot else { return *studio = None };
    redraw.write(RequestRedraw);
    let Stage::Developing(exposure, _) = &mut job.stage else { return };
    let studio =
        studio.get_or_insert_with(|| Studio::new(device.wgpu_device(), &queue, failures.clone()));
    let Some(image) = studio.develop(exposure).transpose() else { return };
    match image.and_then(|image| job.add(image, &courier)) {
        Ok(false) => return,
        Ok(true) => {}
        Err(error) if studio.has_other_way(&error, job.framing) => {
            job.stage = Stage::Ready;
            return;
        }
        Err(error) => tell_of_failure(&error, &courier),
    }
    *slot = None;
}

fn tell_of_failure(error: &anyhow::Error, courier: &Courier) {
    courier.send(Action::Tell(Toast::error(format!("Cannot make the picture: {error:#}."))));
}

impl Job {
    fn start(order: Order, window: Shot, simulation: &mut Simulation) -> Self {
        if order.film.is_some() {
            simulation.is_playing = false;
            if simulation.catching_up_to.is_some() {
                simulation.send(Request::Stop);
            }
        }
        let size = order.frame.map_or(window.size, |frame| frame.size.as_vec2());
        let first_shot = Shot {
            room: order.frame.map_or(window.room, |frame| frame.room),
            is_transparent: order.is_transparent,
            is_dithered: order.film.is_none(),
            ..Shot::centred(window.pose, window.look, size)
        };
        Self {
            order,
            first_shot,
            frames_done: 0,
            stage: Stage::Ready,
            framing: Framing::default(),
            revision: simulation.revision(),
            film: None,
        }
    }

    fn next_shot(&self) -> Shot {
        let mut shot = self.first_shot;
        if let Some((frames, degrees)) = self.order.film {
            shot.pose.yaw += degrees.to_radians() * self.frames_done as f32 / frames as f32;
        }
        shot
    }

    /// Returns whether the job is finished.
    fn add(&mut self, image: RgbaImage, courier: &Courier) -> anyhow::Result<bool> {
        let Stage::Developing(_, Capture { link, file_stem, .. }) =
            std::mem::replace(&mut self.stage, Stage::Stepping)
        else {
            return Ok(true);
        };
        let size = image.dimensions().into();
        let Some((frames, _)) = self.order.film else {
            let notices =
                Vec::from_iter(link.is_none().then(|| picture_file::WITHOUT_WORLD.into()));
            let encode =
                move |out: &mut Vec<u8>| picture_file::write(out, size, &image, link.as_deref());
            platform::save_under_new_name(&file_stem, "png", encode, notices, courier);
            return Ok(true);
        };
        let mut film = match self.film.take() {
            Some((film, _)) => film,
            None => GifFilm::new(Vec::new(), size, FRAMES_PER_SECOND)?,
        };
        film.add(image)?;
        self.film = Some((film, file_stem));
        self.frames_done += 1;
        if self.frames_done < frames {
            return Ok(false);
        }
        self.save_film(Vec::new(), courier)?;
        Ok(true)
    }

    fn save_film(&mut self, notices: Vec<String>, courier: &Courier) -> anyhow::Result<()> {
        if let Some((film, file_stem)) = self.film.take() {
            let bytes = film.finish()?;
            let encode = move |out: &mut Vec<u8>| std::io::Write::write_all(out, &bytes);
            platform::save_under_new_name(&file_stem, "gif", encode, notices, courier);
        }
        Ok(())
    }
}
