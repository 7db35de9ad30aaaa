// Lights a point on a cube's face. Instanced cubes and marched rays both end here, so they look alike.

// A face's own axes: `across` and `along` lie in it.
struct Frame {
    normal: vec3f,
    across: vec3f,
    along: vec3f,
}

fn frame_of(normal: vec3f) -> Frame {
    return Frame(normal, abs(normal).zxy, abs(normal).yzx);
}

// Each argument is 1 where a cell rises beside the face. Sides are -across, +across, -along, +along.
// Corners, here and in the result, are (-, -), (+, -), (-, +), (+, +).
fn corner_light(sides: vec4f, corners: vec4f) -> vec4f {
    let walled_in = sides.xyxy * sides.zzww;
    return 1.0 - (sides.xyxy + sides.zzww + max(corners, walled_in)) / 3.0;
}

// It stays over the viewer's shoulder, so that no side of the world is the dark side.
fn sun() -> vec3f {
    return normalize(vec3f(0.0, 0.62, 0.0) + 0.3 * shot.up - 0.52 * shot.right - 0.5 * shot.forward);
}

// `spot` runs from 0 to 1 over the face. `exposure` is how much of the sun and of the sky reaches it.
fn shade(colour: vec3f, place: vec3f, frame: Frame, spot: vec2f, corners: vec4f, exposure: vec2f) -> vec3f {
    if has(FLAT_SHADING) {
        return colour * dot(abs(frame.normal), vec3f(0.42, 0.95, 0.66));
    }
    let to_eye = shot.eye - place;
    let depth = -dot(to_eye, shot.forward);

    // Rounded edges fade out before they are too small to draw without shimmer.
    let detail = smoothstep(3.0, 12.0, shot.focal / depth);
    let from_middle = spot * 2.0 - 1.0;
    let edge = smoothstep(vec2f(0.72), vec2f(1.0), abs(from_middle)) * detail;
    let tilt = edge * sign(from_middle) * 0.75;
    let normal = normalize(frame.normal + frame.across * tilt.x + frame.along * tilt.y);
    let seam = 1.0 - 0.22 * max(edge.x * edge.x, edge.y * edge.y);

    let open = mix(mix(corners.x, corners.y, spot.x), mix(corners.z, corners.w, spot.x), spot.y);
    let ambient = mix(0.16, 1.0, open * (0.4 + 0.6 * open)) * seam;
    let sky = mix(vec3f(0.17, 0.13, 0.12), vec3f(0.36, 0.39, 0.47), normal.y * 0.5 + 0.5);
    let fill = vec3f(0.16, 0.14, 0.15) * saturate(dot(normal, 0.85 * shot.right - 0.5 * shot.forward));
    let sunlight = vec3f(0.92, 0.86, 0.76) * saturate(dot(normal, sun())) * exposure.x * mix(ambient, 1.0, 0.35);
    let gloss = pow(saturate(dot(normal, normalize(sun() + normalize(to_eye)))), 36.0) * exposure.x * ambient;
    let lit = colour * ((sky + fill) * ambient * exposure.y + sunlight) + gloss * (0.3 * colour + 0.035);

    // Haze toward the far side tells near cells from far ones.
    let stage_depth = dot(shot.stage_min + 0.5 * shot.stage_size - shot.eye, shot.forward);
    let behind = (depth - stage_depth) / max(length(shot.stage_size), 60.0);
    return mix(lit, shot.sky_high.rgb, 0.62 * smoothstep(-0.2, 0.55, behind));
}
