//! The render pipelines, each compiled when it is first used. Every pipeline stays within WebGL2's limits.

use std::collections::HashMap;

use life::device::catch_errors;
use scene::Shape;
use session::picture::Cube;

use super::failures::{PipelineFailures, PipelineKind, is_lost};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

const SHADERS: &str = concat!(
    include_str!("../../shaders/common.wgsl"),
    include_str!("../../shaders/colour.wgsl"),
    include_str!("../../shaders/backdrop.wgsl"),
    include_str!("../../shaders/surface.wgsl"),
    include_str!("../../shaders/cubes.wgsl"),
    include_str!("../../shaders/march.wgsl"),
    include_str!("../../shaders/round.wgsl"),
    include_str!("../../shaders/volume.wgsl"),
    include_str!("../../shaders/trace.wgsl"),
    include_str!("../../shaders/flat.wgsl"),
    include_str!("../../shaders/walls.wgsl"),
    include_str!("../../shaders/finish.wgsl"),
);

/// Returns the WGSL of every pipeline for one shape. `when` in `common.wgsl` says what a software driver needs.
pub(crate) fn shader_source(is_software: bool, shape: Shape) -> String {
    let shape = shape.to_string().to_uppercase();
    format!("const IS_SOFTWARE = {is_software};\nconst SHAPE = {shape};\n{SHADERS}")
}

/// What a pipeline draws to, and which form of its shader it runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pub format: wgpu::TextureFormat,
    pub samples: u32,
    pub has_depth: bool,
    /// Whether the shader leaves out metal, shadows and stretching. A software driver pays even for branches that it
    /// does not take.
    pub is_lean: bool,
    pub shape: Shape,
}

pub(crate) struct Pipelines {
    device: wgpu::Device,
    /// A module for each shape that has been drawn, so that no shape pays for another's code.
    modules: HashMap<Shape, wgpu::ShaderModule>,
    pub bindings: wgpu::BindGroupLayout,
    compiled: HashMap<(PipelineKind, Variant), wgpu::RenderPipeline>,
    failures: PipelineFailures,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, failures: PipelineFailures) -> Self {
        use wgpu::TextureSampleType::{Float, Uint};
        use wgpu::TextureViewDimension::{D2, D3};
        let texture = |sample_type, view_dimension| wgpu::BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let types = [
            wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            texture(Uint, D3),
            texture(Uint, D2),
            texture(Uint, D2),
            texture(Float { filterable: true }, D2),
            texture(Float { filterable: true }, D2),
            texture(Float { filterable: true }, D2),
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            texture(Uint, D3),
            texture(Float { filterable: true }, D3),
        ];
        let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let entries: Vec<_> = (0..).zip(types).map(entry).collect();
        Self {
            device: device.clone(),
            modules: HashMap::new(),
            bindings: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("shot"),
                entries: &entries,
            }),
            compiled: HashMap::new(),
            failures,
        }
    }

    /// Returns a pipeline, or `None` if the driver cannot compile it.
    pub fn get(
        &mut self,
        kind: PipelineKind,
        mut variant: Variant,
    ) -> Option<wgpu::RenderPipeline> {
        let has_shape = matches!(kind, PipelineKind::Volume | PipelineKind::Trace);
        if !has_shape || self.failures.has(PipelineKind::RoundShapes) {
            variant.shape = Shape::Cubes;
        }
        self.modules.entry(variant.shape).or_insert_with(|| {
            let is_software = self.device.adapter_info().device_type == wgpu::DeviceType::Cpu;
            self.device
                .create_shader_module(wgpu::ShaderModuleDescriptor {
                    label: Some("lifecube"),
                    source: wgpu::ShaderSource::Wgsl(
                        shader_source(is_software, variant.shape).into(),
                    ),
                })
        });
        if !self.compiled.contains_key(&(kind, variant)) && !self.failures.has(kind) {
            match self.try_to_compile(kind, variant) {
                Some(pipeline) => _ = self.compiled.insert((kind, variant), pipeline),
                None if is_lost(&self.device) => {}
                None if variant.shape != Shape::Cubes => {
                    self.failures.add(PipelineKind::RoundShapes);
                    return self.get(kind, variant);
                }
                None => self.failures.add(kind),
            }
        }
        self.compiled.get(&(kind, variant)).cloned()
    }

    fn try_to_compile(&self, kind: PipelineKind, variant: Variant) -> Option<wgpu::RenderPipeline> {
        let compiled = catch_errors(&self.device, || self.compile(kind, variant));
        compiled
            .inspect_err(|error| log::error!("The {kind:?} pipeline failed: {error}"))
            .ok()
    }

    fn compile(&self, kind: PipelineKind, variant: Variant) -> wgpu::RenderPipeline {
        let (vertex, fragment) = match kind {
            PipelineKind::Backdrop => ("fullscreen_vertex", "backdrop"),
            PipelineKind::Cubes if variant.is_lean => ("cube_vertex", "lean_cube_fragment"),
            PipelineKind::Volume if variant.is_lean => {
                ("fullscreen_vertex", "lean_volume_fragment")
            }
            PipelineKind::Present if variant.is_lean => ("fullscreen_vertex", "lean_present"),
            PipelineKind::Cubes => ("cube_vertex", "cube_fragment"),
            PipelineKind::Volume | PipelineKind::RoundShapes => {
                ("fullscreen_vertex", "volume_fragment")
            }
            PipelineKind::Flat => ("fullscreen_vertex", "flat_fragment"),
            PipelineKind::PlainFlat => ("fullscreen_vertex", "plain_flat_fragment"),
            PipelineKind::Walls => ("wall_vertex", "wall_fragment"),
            PipelineKind::Trace => ("fullscreen_vertex", "trace_fragment"),
            PipelineKind::Resolve => ("fullscreen_vertex", "resolve_fragment"),
            PipelineKind::GatherHalo => ("fullscreen_vertex", "gather_halo"),
            PipelineKind::BlurAcross => ("fullscreen_vertex", "blur_across"),
            PipelineKind::BlurDown => ("fullscreen_vertex", "blur_down"),
            PipelineKind::Present => ("fullscreen_vertex", "present"),
        };
        let module = &self.modules[&variant.shape];
        let instances = [wgpu::VertexBufferLayout {
            array_stride: size_of::<Cube>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Sint32x3, 1 => Uint32x2],
        }];
        let layout = self
            .device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&self.bindings)],
                ..Default::default()
            });
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: if kind == PipelineKind::Cubes {
                        &instances
                    } else {
                        &[]
                    },
                },
                primitive: wgpu::PrimitiveState {
                    topology: if kind == PipelineKind::Walls {
                        wgpu::PrimitiveTopology::TriangleStrip
                    } else {
                        wgpu::PrimitiveTopology::TriangleList
                    },
                    ..Default::default()
                },
                depth_stencil: variant.has_depth.then_some(wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(matches!(
                        kind,
                        PipelineKind::Cubes | PipelineKind::Volume
                    )),
                    depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState {
                    count: variant.samples,
                    ..Default::default()
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format: variant.format,
                        blend: blend_of(kind),
                        write_mask: wgpu::ColorWrites::ALL,
                    })],
                }),
                multiview_mask: None,
                cache: None,
            })
    }
}

fn blend_of(kind: PipelineKind) -> Option<wgpu::BlendState> {
    let added = |src_factor| wgpu::BlendComponent {
        src_factor,
        dst_factor: wgpu::BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    };
    match kind {
        PipelineKind::Walls => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        // The backdrop is blended under the cubes, and keeps the alpha that marks live cells.
        PipelineKind::Backdrop => Some(wgpu::BlendState {
            color: added(wgpu::BlendFactor::OneMinusDstAlpha),
            alpha: added(wgpu::BlendFactor::Zero),
        }),
        _ => None,
    }
}
