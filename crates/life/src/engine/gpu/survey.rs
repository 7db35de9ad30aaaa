//! Counts cells where they are, so that only the totals leave the card.

use bytemuck::Pod;
use wgpu::{BindingResource, BufferUsages};

use super::plan::Plan;
use super::shader;
use super::textures::{Textures, buffer_of, dispatch, uniform};
use crate::card::{CardError, Submission};
use crate::{
    BlockGrid, Bounds, Card, CardDevice, ChunkKey, Population, Position, Readback, subtract,
};

/// A page that holds cells.
#[derive(Clone, Copy)]
pub struct PageSurvey {
    pub key: ChunkKey,
    /// Where it is in the atlas, if the world has only one.
    pub slot: u32,
    pub population: Population,
    pub bounds: Bounds,
}

pub fn pages(card: &Card, plan: &Plan, textures: &Textures) -> Result<Vec<PageSurvey>, CardError> {
    card.attempt(|device| {
        let pipeline = card.pipeline(device, shader::reading(plan, shader::SURVEY));
        let mut surveys = Vec::new();
        for (index, part) in textures.parts.iter().enumerate() {
            let run = |outputs: &[BindingResource]| {
                let bindings = textures.bind(device, &pipeline, index, outputs);
                (bindings, plan.workgroups(&part.pages))
            };
            let found = gather(card, device, &pipeline, part.pages.len(), run)?;
            let pages = part.pages.clone().zip(found);
            surveys.extend(pages.filter_map(|(page, found)| survey_of(plan, page, found)));
        }
        Ok(surveys)
    })
}

fn survey_of(plan: &Plan, page: u32, found: [u32; 7]) -> Option<PageSurvey> {
    let [alive, filled, west, east, north, south, layers] = found.map(u64::from);
    let key = plan.key_of(page);
    let places = [west | east << 32, north | south << 32, layers];
    Some(PageSurvey {
        key,
        slot: page,
        population: Population {
            alive,
            fading: filled - alive,
        },
        bounds: Bounds::from_axis_masks(plan.layout.first_cell(key), places)?,
    })
}

/// The filled cells of each block, with x changing fastest.
pub fn blocks(
    card: &Card,
    plan: &Plan,
    textures: &Textures,
    grid: &BlockGrid,
) -> Result<Vec<u32>, CardError> {
    card.attempt(|device| {
        let pipeline = card.pipeline(device, shader::reading(plan, shader::BLOCKS));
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
        gather(card, device, &pipeline, grid.counts().iter().product(), run)
    })
}

/// Runs a shader that adds to this many results, and reads them. `run` binds the receipt's tally and the results.
fn gather<T: Pod>(
    card: &Card,
    device: &CardDevice,
    pipeline: &wgpu::ComputePipeline,
    count: usize,
    run: impl FnOnce(&[BindingResource]) -> (wgpu::BindGroup, [u32; 3]),
) -> Result<Vec<T>, CardError> {
    let mut submission = Submission::new(device);
    // wgpu would clear a new buffer itself, but no receipt could show that it had.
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
    card.read(device, submission, &readback, |words| {
        bytemuck::cast_slice(words).to_vec()
    })
}
