//! Carries cells to the card and back, a band of pages at a time.

use std::ops::Range;

use super::plan::{Plan, runs};
use super::textures::{Part, Textures};
use crate::card::{CardError, Submission};
use crate::{BitPlanes, Card, CardDevice, Limits, PAGE_WIDTH, Readback, Sheet, countdown_bits};

/// A window's frames get their turn between bands.
const BAND_BYTES: u64 = 8 << 20;

/// Whole rows of a part's atlas.
struct Band<'a> {
    plan: &'a Plan,
    part: &'a Part,
    pages: Range<u32>,
}

impl<'a> Band<'a> {
    fn all(
        device: &CardDevice,
        plan: &'a Plan,
        textures: &'a Textures,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let [width, height] = plan.atlas.size(1);
        let row_bytes = u64::from(width * height) * (plan.channels * size_of::<u32>()) as u64;
        let rows = BAND_BYTES.min(device.device.limits().max_buffer_size) / row_bytes;
        let length = rows.max(1) as u32 * plan.atlas.pages_across;
        let bands = move |part: &'a Part| {
            runs(part.pages.clone(), length).map(move |pages| Self { plan, part, pages })
        };
        textures.parts.iter().flat_map(bands)
    }

    fn size(&self) -> wgpu::Extent3d {
        let [width, height] = self.plan.atlas.size(self.pages.end - self.pages.start);
        wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        }
    }

    fn words_a_row(&self) -> usize {
        self.size().width as usize * self.plan.channels
    }

    fn words(&self) -> usize {
        self.words_a_row() * self.size().height as usize
    }

    fn in_texture(&self) -> wgpu::TexelCopyTextureInfo<'a> {
        let [x, y] = self
            .plan
            .atlas
            .corner(self.pages.start - self.part.pages.start);
        wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..self.part.texture.as_image_copy()
        }
    }

    fn in_memory(&self) -> wgpu::TexelCopyBufferLayout {
        wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some((self.words_a_row() * size_of::<u32>()) as u32),
            rows_per_image: None,
        }
    }

    /// Where one plane of a page's layer lies among the band's words. It has one word of each texel there.
    fn plane(&self, page: u32, bit: usize, z: usize) -> Range<usize> {
        let channels = self.plan.channels;
        let [x, y] = self
            .plan
            .atlas
            .corner(page - self.pages.start)
            .map(|place| place as usize);
        let row = y + bit / 4 * self.plan.layout.layers() + z;
        let first = row * self.words_a_row() + x * channels;
        first + bit % 4..first + PAGE_WIDTH * channels
    }

    fn pack(&self, planes: &BitPlanes) -> Vec<u32> {
        let mut words = vec![0; self.words()];
        for page in self.pages.clone() {
            let Some(chunk) = planes.existing_chunk(self.plan.key_of(page)) else {
                continue;
            };
            for z in 0..chunk.layers() {
                for bit in 0..countdown_bits(planes.layout.states) {
                    let halves: [u32; PAGE_WIDTH] = bytemuck::cast(chunk.countdown(bit, z));
                    let places = words[self.plane(page, bit, z)]
                        .iter_mut()
                        .step_by(self.plan.channels);
                    for (place, half) in places.zip(halves) {
                        *place = half;
                    }
                }
            }
        }
        words
    }

    fn unpack(&self, words: &[u32], planes: &mut BitPlanes) -> Result<(), CardError> {
        let layout = planes.layout;
        let mut countdowns = vec![Sheet::EMPTY; countdown_bits(layout.states)];
        for page in self.pages.clone() {
            for z in 0..layout.layers() {
                for (bit, sheet) in countdowns.iter_mut().enumerate() {
                    let places = words[self.plane(page, bit, z)]
                        .iter()
                        .step_by(self.plan.channels);
                    for (half, &place) in bytemuck::cast_slice_mut(&mut sheet.0)
                        .iter_mut()
                        .zip(places)
                    {
                        *half = place;
                    }
                }
                if !countdowns.iter().all(Sheet::is_empty) {
                    let id = planes
                        .find_or_add(self.plan.key_of(page))
                        .map_err(|_| CardError::NoRoom)?;
                    planes.set_countdowns(id, z, &countdowns);
                }
            }
        }
        Ok(())
    }
}

pub fn upload(card: &Card, plan: &Plan, planes: &BitPlanes) -> Result<Textures, CardError> {
    card.attempt(|device| {
        let textures = Textures::new(device, plan);
        for band in Band::all(device, plan, &textures) {
            let words = band.pack(planes);
            let bytes = bytemuck::cast_slice(&words);
            let submission = Submission::new(device);
            device
                .queue
                .write_texture(band.in_texture(), bytes, band.in_memory(), band.size());
            card.finish(device, submission)?;
        }
        Ok(textures)
    })
}

/// New textures with the same cells. wgpu would clear new textures itself, but no receipt could show that it had.
pub fn copy(card: &Card, plan: &Plan, textures: &Textures) -> Result<Textures, CardError> {
    card.attempt(|device| {
        let copy = Textures::new(device, plan);
        let mut submission = Submission::new(device);
        for (source, target) in textures.parts.iter().zip(&copy.parts) {
            submission.encoder.copy_texture_to_texture(
                source.texture.as_image_copy(),
                target.texture.as_image_copy(),
                source.texture.size(),
            );
        }
        card.finish(device, submission)?;
        Ok(copy)
    })
}

pub fn download(
    card: &Card,
    plan: &Plan,
    textures: &Textures,
    limits: Limits,
) -> Result<BitPlanes, CardError> {
    card.attempt(|device| {
        let mut planes = BitPlanes::new(plan.layout.topology, plan.layout.states, limits);
        for band in Band::all(device, plan, textures) {
            let mut submission = Submission::new(device);
            let encoder = &mut submission.encoder;
            let bytes = (band.words() * size_of::<u32>()) as u64;
            let readback = Readback::new(&device.device, encoder, bytes);
            let target = wgpu::TexelCopyBufferInfo {
                buffer: &readback.buffer,
                layout: band.in_memory(),
            };
            encoder.copy_texture_to_buffer(band.in_texture(), target, band.size());
            card.read(device, submission, &readback, |words| {
                band.unpack(words, &mut planes)
            })??;
        }
        Ok(planes)
    })
}
