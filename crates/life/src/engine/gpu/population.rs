//! Counts cells on the GPU, so that only the totals are read back.

use bytemuck::Pod;
use wgpu::{BindingResource, BufferUsages};

use super::device::{DeviceHandles, GpuDevice, GpuError, Submission};
use super::plan::TexturePlan;
use super::shader;
use super::textures::{Textures, buffer_of, dispatch, uniform};
use crate::device::Readback;
use crate::{BlockGrid, Bounds, ChunkKey, Population, Position, subtract};

/// The population and the bounding box of a page that holds cells.
#[derive(Clone, Copy)]
pub struct PagePopulation {
    pub key: ChunkKey,
    /// The page's slot in the atlas, if the world is in one texture.
    pub slot: u32,
    pub population: Population,
    pub bounds: Bounds,
}

pub fn pages(
    gpu: GpuDevice,
    plan: &TexturePlan,
    textures: &Textures,
) -> Result<Vec<PagePopulation>, GpuError> {
    gpu.run_guarded(|device| {
        let pipeline = gpu
            .host
            .pipeline(device, shader::with_prelude(plan, shader::POPULATION));
        let mut populations = Vec::new();
        for (index, part) in textures.parts.iter().enumerate() {
            let run = |outputs: &[BindingResource]| {
                let bindings = textures.bind(device, &pipeline, index, outputs);
                (bindings, plan.workgroups(&part.pages))
            };
            let found = gather(gpu, device, &pipeline, part.pages.len(), run)?;
            let pages = part.pages.clone().zip(found);
            populations.extend(pages.filter_map(|(page, found)| population_of(plan, page, found)));
        }
        Ok(populations)
    })
}

fn population_of(plan: &TexturePlan, page: u32, found: [u32; 7]) -> Option<PagePopulation> {
    let [alive, filled, west, east, north, south, layers] = found.map(u64::from);
    let key = plan.key_of(page);
    let places = [west | east << 32, north | south << 32, layers];
    Some(PagePopulation {
        key,
        slot: page,
        population: Population {
            alive,
            fading: filled - alive,
        },
        bounds: Bounds::from_axis_masks(plan.layout.first_cell(key), places)?,
    })
}

/// Counts the non-empty cells of each block, with x changing fastest.
pub fn blocks(
    gpu: GpuDevice,
    plan: &TexturePlan,
    textures: &Textures,
    grid: &BlockGrid,
) -> Result<Vec<u32>, GpuError> {
    gpu.run_guarded(|device| {
        let pipeline = gpu
            .host
            .pipeline(device, shader::with_prelude(plan, shader::BLOCKS));
        let with_side = |cell: Position| {
            let [x, y, z] = subtract(cell, plan.layout.topology.bounds().min);
            [x, y, z, grid.side].map(|number| number as u32)
        };
        let corners = [grid.corner, grid.bounds.min, grid.bounds.max].map(with_side);
        let run = |outputs: &[BindingResource]| {
            let corners = uniform(device, corners.as_flattened());
            let more = [outputs, &[corners.as_entire_binding()]].concat();
            let bindings = textures.bind(device, &pipeline, 0, &more);
            (bindings, grid.counts().map(|count| count as u32))
        };
        gather(gpu, device, &pipeline, grid.counts().iter().product(), run)
    })
}

/// Runs a shader that adds to `count` results, and reads them back. `run` binds the receipt's tally and the results.
fn gather<T: Pod>(
    gpu: GpuDevice,
    device: &DeviceHandles,
    pipeline: &wgpu::ComputePipeline,
    count: usize,
    run: impl FnOnce(&[BindingResource]) -> (wgpu::BindGroup, [u32; 3]),
) -> Result<Vec<T>, GpuError> {
    let mut submission = Submission::new(device);
    // The zeros are written explicitly, because no receipt could prove that wgpu had cleared a new buffer.
    let zeros = vec![0; count * size_of::<T>() / size_of::<u32>()];
    let output = buffer_of(
        device,
        &zeros,
        BufferUsages::STORAGE | BufferUsages::COPY_SRC,
    );
    let run = run(&[submission.receipt.tally(), output.as_entire_binding()]);
    dispatch(&mut submission, pipeline, [&run]);
    let encoder = &mut submission.encoder;
    let readback = Readback::new(&device.device, encoder, output.size());
    encoder.copy_buffer_to_buffer(&output, 0, &readback.buffer, 0, output.size());
    gpu.read(device, submission, &readback, |words| {
        bytemuck::cast_slice(words).to_vec()
    })
}
