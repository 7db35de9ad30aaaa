//! Draws the gallery's thumbnails, one a frame, as they come into view.

use std::collections::{HashMap, VecDeque};

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::window::RequestRedraw;
use bevy_egui::{EguiContexts, egui};
use image::RgbaImage;
use render::{OffscreenRenderer, TiledImage, thumbnail_of, thumbnail_of_object};
use scene::Preset;

use crate::app::render_sync::{DeviceFailures, DeviceReplaced};
use crate::app::schedule::AppSystems;
use crate::app::simulation::{FoundObjects, ObjectId};

/// A thumbnail's size in points. A high-density screen gets up to two pixels a point.
pub const THUMBNAIL_SIZE: Vec2 = Vec2::new(180.0, 135.0);

/// The cache holds several screens of thumbnails. The whole catalogue would take hundreds of megabytes.
const MAX_CACHED: usize = 200;

pub fn plugin(app: &mut App) {
    let draw = draw.run_if(resource_exists::<RenderDevice>);
    app.init_resource::<Thumbnails>()
        .add_observer(forget)
        .add_systems(PostUpdate, draw.in_set(AppSystems::Export));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Preset(usize),
    Object(ObjectId),
}

#[derive(Resource, Default)]
pub struct Thumbnails {
    /// The cached textures. A value is `None` while its thumbnail is being drawn, or if drawing failed.
    textures: HashMap<Subject, Option<egui::TextureHandle>>,
    oldest_first: VecDeque<Subject>,
    /// The first thumbnail that the gallery was missing in this frame.
    wanted: Option<Subject>,
    in_progress: Vec<(Subject, TiledImage)>,
    renderer: Option<OffscreenRenderer>,
}

impl Thumbnails {
    /// Returns a cached thumbnail, or else asks for it to be drawn.
    pub fn get(&mut self, subject: Subject) -> Option<egui::TextureId> {
        let Some(texture) = self.textures.get(&subject) else {
            self.wanted.get_or_insert(subject);
            return None;
        };
        texture.as_ref().map(egui::TextureHandle::id)
    }

    fn make_room_for(&mut self, subject: Subject) {
        self.textures.insert(subject, None);
        self.oldest_first.push_back(subject);
        if self.oldest_first.len() > MAX_CACHED
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.textures.remove(&oldest);
        }
    }
}

fn forget(_: On<DeviceReplaced>, mut thumbnails: ResMut<Thumbnails>) {
    *thumbnails = default();
}

fn draw(
    mut thumbnails: ResMut<Thumbnails>,
    mut contexts: EguiContexts,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    failures: Res<DeviceFailures>,
    found: Res<FoundObjects>,
    mut redraw: MessageWriter<RequestRedraw>,
) -> Result {
    let thumbnails = &mut *thumbnails;
    if thumbnails.wanted.is_none() && thumbnails.in_progress.is_empty() {
        return Ok(());
    }
    redraw.write(RequestRedraw);
    let context = contexts.ctx_mut()?;
    if let Some(subject) = thumbnails.wanted.take() {
        let size = (THUMBNAIL_SIZE * context.pixels_per_point().clamp(1.0, 2.0)).round();
        let tiled = match subject {
            Subject::Preset(index) => thumbnail_of(&Preset::all()[index], size, &failures.0).ok(),
            Subject::Object(id) => found
                .get(id)
                .and_then(|object| thumbnail_of_object(object.story(), size, &failures.0).ok()),
        };
        thumbnails.make_room_for(subject);
        thumbnails
            .in_progress
            .extend(tiled.map(|tiled| (subject, tiled)));
    }
    let new_renderer = || OffscreenRenderer::new(device.wgpu_device(), &queue, failures.0.clone());
    let renderer = thumbnails.renderer.get_or_insert_with(new_renderer);
    thumbnails
        .in_progress
        .retain_mut(|(subject, tiled)| match renderer.advance(tiled) {
            Ok(None) => true,
            Ok(Some(image)) => {
                thumbnails
                    .textures
                    .insert(*subject, Some(texture_of(&image, context)));
                false
            }
            // The error is dropped because the user has already been told what the driver cannot draw.
            Err(_) => false,
        });
    Ok(())
}

fn texture_of(image: &RgbaImage, context: &egui::Context) -> egui::TextureHandle {
    let size = [image.width(), image.height()].map(|side| side as usize);
    let image = egui::ColorImage::from_rgba_unmultiplied(size, image);
    context.load_texture("thumbnail", image, egui::TextureOptions::LINEAR)
}
