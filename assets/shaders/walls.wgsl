// The wireframe box: one instance an edge, each a thin strip that faces the eye.

struct LinePoint {
    @builtin(position) position: vec4f,
    // Pixels from the middle of the line, times depth. Dividing it back undoes perspective.
    @location(0) side_and_depth: vec2f,
}

// Keeps its weight in a large picture.
fn half_width() -> f32 {
    return max(0.55, shot.focal / 2400.0);
}

@vertex
fn wall_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) edge: u32) -> LinePoint {
    let axis = vec3f(vec3u(edge / 4u) == vec3u(0u, 1u, 2u));
    let corner = axis.zxy * f32(edge & 1u) + axis.yzx * f32((edge >> 1u) & 1u);
    var start = view_from_place(shot.stage_min + corner * shot.stage_size);
    var end = view_from_place(shot.stage_min + (corner + axis) * shot.stage_size);

    let nearest = shot.near * 1.01;
    if max(start.z, end.z) <= nearest {
        return LinePoint(vec4f(2.0, 2.0, 2.0, 1.0), vec2f(0.0, 1.0));
    }
    if start.z < nearest {
        start = mix(start, end, (nearest - start.z) / (end.z - start.z));
    } else if end.z < nearest {
        end = mix(end, start, (nearest - end.z) / (start.z - end.z));
    }

    let along = normalize(end.xy / end.z - start.xy / start.z + vec2f(1e-9, 0.0));
    let side = (f32(index & 1u) * 2.0 - 1.0) * (half_width() + 1.0);
    let view = select(start, end, index > 1u);
    let shifted = view.xy + vec2f(-along.y, along.x) * side / shot.focal * view.z;
    return LinePoint(clip_from_view(vec3f(shifted, view.z)), vec2f(side, 1.0) * view.z);
}

@fragment
fn wall_fragment(line: LinePoint) -> @location(0) vec4f {
    return shot.lines * saturate(half_width() + 0.5 - abs(line.side_and_depth.x / line.side_and_depth.y));
}
