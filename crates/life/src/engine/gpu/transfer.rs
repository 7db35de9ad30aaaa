//! Uploads cells to the GPU and reads them back, a band of pages at a time.

use std::ops::Range;

use rayon::prelude::*;

use super::device::{DeviceHandles, GpuDevice, GpuError, Submission};
use super::plan::{TexturePlan, runs};
use super::textures::{Part, Textures};
use crate::device::Readback;
use crate::{BitPlanes, Limits, PAGE_WIDTH, Sheet, countdown_bits};

/// The size of a band. Bands are small so that a window's frames can be drawn between them.
const BAND_BYTES: u64 = 8 << 20;

/// A band is a run of whole rows of pages in one part's atlas.
struct Band<'a> {
    plan: &'a TexturePlan,
    part: &'a Part,
    pages: Range<u32>,
}

impl<'a> Band<'a> {
    fn all(
        device: &DeviceHandles,
        plan: &'a TexturePlan,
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

    fn words_per_row(&self) -> usize {
        self.size().width as usize * self.plan.channels
    }

    fn words(&self) -> usize {
        self.words_per_row() * self.size().height as usize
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
            bytes_per_row: Some((self.words_per_row() * size_of::<u32>()) as u32),
            rows_per_image: None,
        }
    }

    /// The range of the band's words that holds one plane of one layer of a page. The plane is one channel of each
    /// texel in that range.
    fn plane(&self, page: u32, bit: usize, z: usize) -> Range<usize> {
        let channels = self.plan.channels;
        let [x, y] = self
            .plan
            .atlas
            .corner(page - self.pages.start)
            .map(|place| place as usize);
        let row = y + bit / 4 * self.plan.layout.layers() + z;
        let first = row * self.words_per_row() + x * channels;
        first + bit % 4..first + PAGE_WIDTH * channels
    }

    fn pack(&self, planes: &BitPlanes) -> Vec<u32> {
        let mut words = vec![0; self.words()];
        for page in self.pages.clone() {
            let key = self.plan.key_of(page);
            if planes.find(key).is_none() {
                continue;
            }
            let chunk = planes.chunk_at(key);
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

    /// Adds the band's pages to `planes`. Allocating and filling the chunks is most of a read-back, so threads share it.
    fn unpack(&self, words: &[u32], planes: &mut BitPlanes) -> Result<(), GpuError> {
        let pages = self.pages.clone().into_par_iter();
        let chunks: Vec<_> = pages.map(|page| self.unpack_page(words, page)).collect();
        for (page, stacks) in self.pages.clone().zip(chunks) {
            if let Some(stacks) = stacks {
                let id = planes.find_or_add(self.plan.key_of(page));
                let id = id.map_err(|_| GpuError::OutOfMemory)? as usize;
                [planes.alive[id], planes.fade[id]] = stacks;
            }
        }
        Ok(())
    }

    /// Returns a page's live and fading planes as a chunk stores them, or `None` if the page is empty.
    fn unpack_page(&self, words: &[u32], page: u32) -> Option<[Box<[Sheet]>; 2]> {
        let layout = self.plan.layout;
        let (rows, fade_planes) = (layout.rows, layout.fade_planes);
        let empty_stacks =
            || [1, fade_planes].map(|count| Sheet::empty_stack(layout.sheets_for(count)));
        let mut stacks = None;
        let mut countdowns = vec![Sheet::EMPTY; countdown_bits(layout.states)];
        for z in 0..layout.layers() {
            for (bit, sheet) in countdowns.iter_mut().enumerate() {
                let texels = words[self.plane(page, bit, z)].chunks(self.plan.channels);
                for (half, texel) in bytemuck::cast_slice_mut(&mut sheet.0)
                    .iter_mut()
                    .zip(texels)
                {
                    *half = texel[0];
                }
            }
            if countdowns.iter().all(Sheet::is_empty) {
                continue;
            }
            let [alive, fade] = stacks.get_or_insert_with(empty_stacks);
            let alive = &mut Sheet::rows_of_mut(alive)[z * rows..][..rows];
            alive.fill(u64::MAX);
            for bit in crate::set_bits((layout.states - 1).into()) {
                for (row, countdown) in alive.iter_mut().zip(&countdowns[bit as usize].0) {
                    *row &= countdown;
                }
            }
            let fade = &mut Sheet::rows_of_mut(fade)[z * fade_planes * rows..];
            for (plane, countdown) in fade.chunks_mut(rows).zip(&countdowns[..fade_planes]) {
                for (y, row) in plane.iter_mut().enumerate() {
                    *row = countdown.0[y] & !alive[y];
                }
            }
        }
        stacks
    }
}

pub fn upload(
    gpu: GpuDevice,
    plan: &TexturePlan,
    planes: &BitPlanes,
) -> Result<Textures, GpuError> {
    gpu.run_guarded(|device| {
        let textures = Textures::new(device, plan);
        for band in Band::all(device, plan, &textures) {
            let words = band.pack(planes);
            let bytes = bytemuck::cast_slice(&words);
            let submission = Submission::new(device);
            device
                .queue
                .write_texture(band.in_texture(), bytes, band.in_memory(), band.size());
            gpu.finish(device, submission)?;
        }
        Ok(textures)
    })
}

/// Returns new textures with the same cells. They are copied because no receipt could prove that wgpu had cleared new
/// ones.
pub fn copy(gpu: GpuDevice, plan: &TexturePlan, textures: &Textures) -> Result<Textures, GpuError> {
    gpu.run_guarded(|device| {
        let copy = Textures::new(device, plan);
        let mut submission = Submission::new(device);
        for (source, target) in textures.parts.iter().zip(&copy.parts) {
            submission.encoder.copy_texture_to_texture(
                source.texture.as_image_copy(),
                target.texture.as_image_copy(),
                source.texture.size(),
            );
        }
        gpu.finish(device, submission)?;
        Ok(copy)
    })
}

pub fn download(
    gpu: GpuDevice,
    plan: &TexturePlan,
    textures: &Textures,
    limits: Limits,
) -> Result<BitPlanes, GpuError> {
    gpu.run_guarded(|device| {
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
            gpu.read(device, submission, &readback, |words| {
                band.unpack(words, &mut planes)
            })??;
        }
        Ok(planes)
    })
}
