use scene::Shape;
use wgpu::naga;

use crate::passes::Uniform;
use crate::passes::pipelines::shader_source;

fn validated(is_software: bool, shape: Shape) -> (naga::Module, naga::valid::ModuleInfo) {
    let source = shader_source(is_software, shape);
    let module = naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
    let mut validator = naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::empty(),
    );
    let info = validator
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
    (module, info)
}

/// A `select` on a vector of conditions becomes a `mix`, which GLSL ES 3.00 has only for floats.
#[test]
fn a_vector_of_conditions_selects_only_between_floats() {
    let (module, info) = validated(false, Shape::Smooth);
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
fn the_shaders_are_valid_for_a_software_driver() {
    for shape in [Shape::Cubes, Shape::Spheres, Shape::Smooth] {
        validated(true, shape);
    }
}

#[test]
fn the_uniform_has_the_layout_that_the_shaders_declare() {
    let (module, _) = validated(false, Shape::Smooth);
    let mut types = module.types.iter().map(|(_, ty)| ty);
    let shot = types.find(|ty| ty.name.as_deref() == Some("Shot")).unwrap();
    let naga::TypeInner::Struct { members, span } = &shot.inner else {
        panic!("Shot is not a struct");
    };
    assert_eq!(*span as usize, size_of::<Uniform>());
    assert_eq!(members.len(), Uniform::FIELDS.len());
    for (member, (name, rust_type, bytes)) in members.iter().zip(Uniform::FIELDS) {
        let ty = &module.types[member.ty].inner;
        let start = member.offset as usize;
        let element = match ty {
            naga::TypeInner::Array { base, .. } => &module.types[*base].inner,
            _ => ty,
        };
        let is_float = element.scalar_kind() == Some(naga::ScalarKind::Float);
        assert_eq!(member.name.as_deref(), Some(*name));
        assert_eq!(
            start..start + ty.size(module.to_ctx()) as usize,
            *bytes,
            "{name}"
        );
        assert_eq!(is_float, rust_type.contains("f32"), "{name}");
    }
}
