//! Plans how a world's pages are shared out among textures.

use std::ops::Range;

use super::device::GpuError;
use crate::{Atlas, ChunkKey, Layout, Limits, PAGE_WIDTH, countdown_bits};

const MAX_PAGES_ACROSS: u32 = 64;

/// The two generations of a step may take this many times the world's own memory limit.
const SHARE_OF_LIMIT: f64 = 1.5;

/// The layout of a world on the GPU. Every chunk has a page, and pages are numbered with x changing fastest.
#[derive(Clone, Copy)]
pub struct TexturePlan {
    pub layout: Layout,
    /// The number of pages along each axis.
    pub pages: [u32; 3],
    pub atlas: Atlas,
    pub channels: usize,
    pub slabs: usize,
    /// A part is the pages in one texture. Each part is whole slices across the last axis, so it touches only the
    /// part before it and the part after.
    pages_per_part: u32,
}

impl TexturePlan {
    pub fn new(layout: Layout, limits: Limits, device: &wgpu::Limits) -> Result<Self, GpuError> {
        let bits = countdown_bits(layout.states);
        let channels = bits.min(4).next_power_of_two();
        let slabs = bits.div_ceil(4);
        let page_height = (slabs * layout.layers()) as u32;
        let world = layout.topology.bounds();
        let page_count = layout.count_covering(world);
        let page_bytes = PAGE_WIDTH * page_height as usize * channels * size_of::<u32>();
        let bytes = 2.0 * page_count as f64 * page_bytes as f64;
        if bytes > SHARE_OF_LIMIT * limits.bytes() as f64 || page_count > i32::MAX as u64 {
            return Err(GpuError::OverLimit);
        }
        let pages = layout.key_bounds(world).sides().map(|count| count as u32);
        let side = device
            .max_texture_dimension_2d
            .min(device.max_compute_workgroups_per_dimension);
        let most_by_buffer = device.max_buffer_size / page_bytes as u64;
        let pages_across = page_count.min(most_by_buffer).min(MAX_PAGES_ACROSS.into()) as u32;
        let pages_across = pages_across.min(side / PAGE_WIDTH as u32);
        let slice = if pages[2] > 1 {
            pages[0] * pages[1]
        } else {
            pages[0]
        };
        let slices = pages_across * (side / page_height) / slice;
        if slices == 0 {
            return Err(GpuError::OutOfMemory);
        }
        Ok(Self {
            layout,
            pages,
            atlas: Atlas {
                pages_across,
                page_height,
            },
            channels,
            slabs,
            pages_per_part: slices * slice,
        })
    }

    pub fn page_count(&self) -> u32 {
        self.pages.iter().product()
    }

    /// The pages of each texture.
    pub fn parts(&self) -> impl Iterator<Item = Range<u32>> + use<> {
        runs(0..self.page_count(), self.pages_per_part)
    }

    pub fn is_split(&self) -> bool {
        self.pages_per_part < self.page_count()
    }

    pub fn key_of(&self, page: u32) -> ChunkKey {
        let [width, height, _] = self.pages;
        ChunkKey([page % width, page / width % height, page / width / height].map(i64::from))
    }

    /// The texture format, and its name in WGSL.
    pub fn format(&self) -> (wgpu::TextureFormat, &'static str) {
        match self.channels {
            1 => (wgpu::TextureFormat::R32Uint, "r32uint"),
            2 => (wgpu::TextureFormat::Rg32Uint, "rg32uint"),
            _ => (wgpu::TextureFormat::Rgba32Uint, "rgba32uint"),
        }
    }

    /// The size of a dispatch that has a workgroup for each page of a part, arranged as in the atlas.
    pub fn workgroups(&self, part: &Range<u32>) -> [u32; 3] {
        let across = self.atlas.pages_across;
        [across, (part.end - part.start).div_ceil(across), 1]
    }
}

/// Cuts `pages` into runs of this length. The last run may be shorter.
pub fn runs(pages: Range<u32>, length: u32) -> impl Iterator<Item = Range<u32>> {
    let end = pages.end;
    pages
        .step_by(length as usize)
        .map(move |first| first..end.min(first + length))
}
