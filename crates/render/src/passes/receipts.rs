//! Keeps a receipt for each submission of an export, which proves that the GPU ran every upload and every pass.

use std::collections::HashMap;

use life::device::{PendingReceipt, Receipt, catch_errors};

use super::pipelines::{DEPTH_FORMAT, Variant};
use crate::Tile;

const SHADER: &str = include_str!("../../shaders/receipt.wgsl");

pub struct Receipts {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The receipt of the next submission.
    open: Receipt,
    pub pending: Vec<PendingReceipt>,
    /// The pipeline that stamps each kind of pass, or `None` if the driver lets no fragment shader write to a buffer.
    stamps: HashMap<Variant, Option<wgpu::RenderPipeline>>,
}

impl Receipts {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            open: Receipt::open(device, queue),
            pending: Vec::new(),
            stamps: HashMap::new(),
        }
    }

    /// Ends a pass with a draw that marks the receipt from the last pixel of `area`, and changes no pixel.
    pub fn stamp(&mut self, pass: &mut wgpu::RenderPass, variant: Variant, area: Tile) {
        let device = &self.device;
        let compiled = || catch_errors(device, || compile(device, variant)).ok();
        let Some(pipeline) = self.stamps.entry(variant).or_insert_with(compiled) else {
            return;
        };
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("receipt"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: self.open.tally(),
            }],
        });
        let bit = self.open.expected_tally.count_ones();
        self.open.expected_tally |= 1 << bit;
        let last = area.corner + area.size - 1;
        pass.set_scissor_rect(last.x, last.y, 1, 1);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, bit..bit + 1);
    }

    pub fn submit(&mut self, mut encoder: wgpu::CommandEncoder) {
        let next = Receipt::open(&self.device, &self.queue);
        let receipt = std::mem::replace(&mut self.open, next);
        self.pending.push(receipt.close(&mut encoder));
        self.queue.submit([encoder.finish()]);
    }
}

fn compile(device: &wgpu::Device, variant: Variant) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("receipt"),
        source: wgpu::ShaderSource::Wgsl(SHADER.into()),
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("receipt"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: variant.has_depth.then_some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(false),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState {
            count: variant.samples,
            ..Default::default()
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format: variant.format,
                blend: None,
                write_mask: wgpu::ColorWrites::empty(),
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
