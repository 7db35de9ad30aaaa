// Draws the wireframe box, with an instance for each edge. An edge is a thin strip that faces the eye.

struct LinePoint {
    @builtin(position) position: vec4f,
    // The pixels from the middle of the line times the depth, and the depth. Dividing the two undoes perspective.
    @location(0) side_and_depth: vec2f,
}

// Returns half a line's width in pixels, which grows with the picture's size.
fn half_width() -> f32 {
    return max(0.55, shot.focal / 2400.0);
}

@vertex
fn wall_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) edge: u32) -> LinePoint {
    let axis = vec3f(vec3u(edge / 4u) == vec3u(0u, 1u, 2u));
    let corner = axis.zxy * f32(edge & 1u) + axis.yzx * f32((edge >> 1u) & 1u);
    var start = clip_from_place(shot.stage_min + corner * shot.stage_size);
    var end = clip_from_place(shot.stage_min + (corner + axis) * shot.stage_size);

    // How far each end is beyond the near plane.
    let beyond = vec2f(start.w, end.w) - 1.01 * vec2f(start.z, end.z);
    if max(beyond.x, beyond.y) <= 0.0 {
        return LinePoint(vec4f(2.0, 2.0, 2.0, 1.0), vec2f(0.0, 1.0));
    }
    if beyond.x < 0.0 {
        start = mix(start, end, beyond.x / (beyond.x - beyond.y));
    } else if beyond.y < 0.0 {
        end = mix(end, start, beyond.y / (beyond.y - beyond.x));
    }

    let pixels_per_clip = shot.lens.xy * shot.focal;
    let along = normalize((end.xy / end.w - start.xy / start.w) * pixels_per_clip + vec2f(1e-6, 0.0));
    let side = (f32(index & 1u) * 2.0 - 1.0) * (half_width() + 1.0);
    let clip = select(start, end, index > 1u);
    let shift = vec2f(-along.y, along.x) * side / pixels_per_clip * clip.w;
    return LinePoint(clip + vec4f(shift, 0.0, 0.0), vec2f(side, 1.0) * clip.w);
}

@fragment
fn wall_fragment(line: LinePoint) -> @location(0) vec4f {
    return shot.lines * saturate(half_width() + 0.5 - abs(line.side_and_depth.x / line.side_and_depth.y));
}
