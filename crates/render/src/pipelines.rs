//! The render pipelines, each compiled when it is first used. All stay within WebGL2's limits.

use std::collections::HashMap;

use life::caught;
use session::picture::Cube;

use crate::failures::{PipelineFailures, PipelineKind, is_lost};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

const SHADERS: &str = concat!(
    include_str!("../shaders/common.wgsl"),
    include_str!("../shaders/colour.wgsl"),
    include_str!("../shaders/backdrop.wgsl"),
    include_str!("../shaders/surface.wgsl"),
    include_str!("../shaders/cubes.wgsl"),
    include_str!("../shaders/march.wgsl"),
    include_str!("../shaders/volume.wgsl"),
    include_str!("../shaders/trace.wgsl"),
    include_str!("../shaders/flat.wgsl"),
    include_str!("../shaders/walls.wgsl"),
    include_str!("../shaders/finish.wgsl"),
);

/// What a pipeline draws to, and which form of its shader it runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Output {
    pub format: wgpu::TextureFormat,
    pub samples: u32,
    pub has_depth: bool,
    /// It has no metal, shadows or stretching. A software driver pays even for branches that it does not take.
    pub is_lean: bool,
}

pub(crate) struct Pipelines {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    pub bindings: wgpu::BindGroupLayout,
    compiled: HashMap<(PipelineKind, Output), wgpu::RenderPipeline>,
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
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("lifecube"),
                source: wgpu::ShaderSource::Wgsl(SHADERS.into()),
            }),
            bindings: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("shot"),
                entries: &entries,
            }),
            compiled: HashMap::new(),
            failures,
        }
    }

    /// `None` if the driver cannot compile it.
    pub fn get(&mut self, kind: PipelineKind, output: Output) -> Option<wgpu::RenderPipeline> {
        if !self.compiled.contains_key(&(kind, output)) && !self.failures.has(kind) {
            match self.try_to_compile(kind, output) {
                Some(pipeline) => _ = self.compiled.insert((kind, output), pipeline),
                None if is_lost(&self.device) => {}
                None => self.failures.add(kind),
            }
        }
        self.compiled.get(&(kind, output)).cloned()
    }

    fn try_to_compile(&self, kind: PipelineKind, output: Output) -> Option<wgpu::RenderPipeline> {
        let compiled = caught(&self.device, || self.compile(kind, output));
        compiled
            .inspect_err(|error| log::error!("The {kind:?} pipeline failed: {error}"))
            .ok()
    }

    fn compile(&self, kind: PipelineKind, output: Output) -> wgpu::RenderPipeline {
        let (vertex, fragment) = match kind {
            PipelineKind::Backdrop => ("cover", "backdrop"),
            PipelineKind::Cubes if output.is_lean => ("cube_vertex", "lean_cube_fragment"),
            PipelineKind::Volume if output.is_lean => ("cover", "lean_volume_fragment"),
            PipelineKind::Present if output.is_lean => ("cover", "lean_present"),
            PipelineKind::Cubes => ("cube_vertex", "cube_fragment"),
            PipelineKind::Volume => ("cover", "volume_fragment"),
            PipelineKind::Flat => ("cover", "flat_fragment"),
            PipelineKind::PlainFlat => ("cover", "plain_flat_fragment"),
            PipelineKind::Walls => ("wall_vertex", "wall_fragment"),
            PipelineKind::Trace => ("cover", "trace_fragment"),
            PipelineKind::Develop => ("cover", "develop_fragment"),
            PipelineKind::GatherHalo => ("cover", "gather_halo"),
            PipelineKind::BlurAcross => ("cover", "blur_across"),
            PipelineKind::BlurDown => ("cover", "blur_down"),
            PipelineKind::Present => ("cover", "present"),
        };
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
                    module: &self.module,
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
                depth_stencil: output.has_depth.then_some(wgpu::DepthStencilState {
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
                    count: output.samples,
                    ..Default::default()
                },
                fragment: Some(wgpu::FragmentState {
                    module: &self.module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState {
                        format: output.format,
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
        // It goes under what is there, and leaves the marks in its alpha.
        PipelineKind::Backdrop => Some(wgpu::BlendState {
            color: added(wgpu::BlendFactor::OneMinusDstAlpha),
            alpha: added(wgpu::BlendFactor::Zero),
        }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use wgpu::naga;

    fn validated() -> (naga::Module, naga::valid::ModuleInfo) {
        let module = naga::front::wgsl::parse_str(super::SHADERS)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(super::SHADERS)));
        let mut validator = naga::valid::Validator::new(
            naga::valid::ValidationFlags::all(),
            naga::valid::Capabilities::empty(),
        );
        let info = validator
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(super::SHADERS)));
        (module, info)
    }

    /// Such a `select` becomes a `mix`, which GLSL ES 3.00 has only for floats.
    #[test]
    fn a_vector_of_conditions_selects_only_between_floats() {
        let (module, info) = validated();
        let helpers = module
            .functions
            .iter()
            .map(|(handle, function)| (function, &info[handle]));
        let entries = module.entry_points.iter().enumerate();
        let entries = entries.map(|(index, entry)| (&entry.function, info.get_entry_point(index)));
        let mut selects = 0;
        for (function, info) in helpers.chain(entries) {
            for (_, expression) in function.expressions.iter() {
                let &naga::Expression::Select {
                    condition, accept, ..
                } = expression
                else {
                    continue;
                };
                let [condition, value] =
                    [condition, accept].map(|part| info[part].ty.inner_with(&module.types));
                if matches!(condition, naga::TypeInner::Vector { .. }) {
                    let kind = value.scalar_kind();
                    assert_eq!(
                        kind,
                        Some(naga::ScalarKind::Float),
                        "in {:?}",
                        function.name
                    );
                    selects += 1;
                }
            }
        }
        assert!(selects > 0);
    }

    #[test]
    fn the_shaders_are_valid_and_agree_with_the_uniform() {
        let (module, _) = validated();
        let (_, shot) = module
            .types
            .iter()
            .find(|(_, ty)| ty.name.as_deref() == Some("Shot"))
            .unwrap();
        assert_eq!(
            shot.inner.size(module.to_ctx()) as usize,
            size_of::<crate::uniform::Uniform>()
        );
    }
}
