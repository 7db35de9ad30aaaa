// Draws an instance for each visible cell. An instance's 12 vertices make the three faces that can face the eye.

struct FacePoint {
    @builtin(position) position: vec4f,
    @location(0) spot: vec2f,
    @location(1) place: vec3f,
    @location(2) @interpolate(flat, either) normal: vec3f,
    @location(3) @interpolate(flat, either) colour: vec4f,
    @location(4) @interpolate(flat, either) corners: vec4f,
}

// Returns the sizes of four neighbouring cubes, interpolated between the previous generation and this one.
fn bits_at(neighbours: vec2u, places: vec4i) -> vec4f {
    let now = (vec4u(neighbours.x) >> vec4u(places)) & vec4u(1u);
    let before = (vec4u(neighbours.y) >> vec4u(places)) & vec4u(1u);
    return mix(vec4f(before), vec4f(now), shot.phase);
}

@vertex
fn cube_vertex(@builtin(vertex_index) index: u32, @location(0) packed: vec3i, @location(1) neighbours: vec2u) -> FacePoint {
    let centre = vec3f(packed >> vec3u(8u)) + 0.5;
    let axis = vec3f(vec3u(index / 4u) == vec3u(0u, 1u, 2u));
    let from_eye = (centre - shot.focus) * shot.perspective + shot.forward * shot.distance;
    let frame = frame_of(axis * select(-1.0, 1.0, dot(from_eye, axis) < 0.0));

    let stride = vec3f(1.0, 3.0, 9.0);
    let front = 13 + i32(dot(frame.normal, stride));
    let across = i32(dot(frame.across, stride));
    let along = i32(dot(frame.along, stride));
    let sides = bits_at(neighbours, front + vec4i(-across, across, -along, along));
    let corners = bits_at(neighbours, front + vec4i(-across - along, across - along, along - across, across + along));
    let sizes = bits_at(neighbours, vec4i(13, front, 0, 0));
    let size = sizes.x;

    let spot = vec2f(f32(index & 1u), f32((index >> 1u) & 1u));
    let place = centre + size * (0.5 * frame.normal + (spot.x - 0.5) * frame.across + (spot.y - 0.5) * frame.along);
    // A covered face shrinks to a point outside the view.
    let position = select(clip_from_place(place), vec4f(2.0, 2.0, 2.0, 1.0), sizes.y == 1.0 && size == 1.0);
    let low_bytes = vec3f(packed & vec3i(255));
    let colour = changing_colour(low_bytes.zx, low_bytes.y, centre);
    return FacePoint(position, spot, place, frame.normal, colour, corner_light(sides, corners));
}

fn shade_face(face: FacePoint, is_metal: bool) -> vec4f {
    // With multisampling, a pixel's centre can lie outside the face.
    return shade(face.colour, face.place, frame_of(face.normal), saturate(face.spot), face.corners, vec2f(1.0), is_metal);
}

@fragment
fn cube_fragment(face: FacePoint) -> @location(0) vec4f {
    return shade_face(face, has(METAL));
}

@fragment
fn lean_cube_fragment(face: FacePoint) -> @location(0) vec4f {
    return shade_face(face, false);
}
