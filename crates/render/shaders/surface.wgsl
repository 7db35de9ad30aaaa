// Lights a point on a cell's surface. Instanced cubes and marched rays share this code, so they look alike.

// The axes of a face. `across` and `along` lie in the face.
struct Frame {
    normal: vec3f,
    across: vec3f,
    along: vec3f,
}

fn frame_of(normal: vec3f) -> Frame {
    if SHAPE == CUBES {
        return Frame(normal, abs(normal).zxy, abs(normal).yzx);
    }
    let across = normalize(cross(normal, select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(normal.y) > 0.99)));
    return Frame(normal, across, cross(normal, across));
}

// Returns the ambient occlusion at a face's corners. Each input is 1 where a cell rises beside the face. The sides
// are ordered -across, +across, -along, +along, and the corners (-, -), (+, -), (-, +), (+, +).
fn corner_light(sides: vec4f, corners: vec4f) -> vec4f {
    let walled_in = sides.xyxy * sides.zzww;
    return 1.0 - (sides.xyxy + sides.zzww + max(corners, walled_in)) / 3.0;
}

// Returns how far a point lies on a face's rounded edges, from -1 to 1 along each axis. `spot` runs from 0 to 1 over
// the face. The edges fade out before they get small enough to shimmer.
fn rounding(spot: vec2f, depth: f32) -> vec2f {
    let detail = smoothstep(3.0, 12.0, shot.focal / (shot.distance * shrinking_at(depth)));
    let from_middle = spot * 2.0 - 1.0;
    return smoothstep(vec2f(0.72), vec2f(1.0), abs(from_middle)) * sign(from_middle) * detail;
}

fn rounded_normal(frame: Frame, edge: vec2f) -> vec3f {
    return normalize(frame.normal + 0.75 * (frame.across * edge.x + frame.along * edge.y));
}

// The sun's highlight on a cell that is not metal.
fn gloss(colour: vec3f, normal: vec3f, to_eye: vec3f) -> vec3f {
    let nearness = saturate(dot(normal, normalize(shot.to_sun + to_eye)));
    return pow(nearness, 36.0) * (0.25 * colour + 0.04) * shot.sunlight;
}

fn lamp(direction: vec3f, toward: vec3f, sharpness: f32) -> f32 {
    return pow(saturate(dot(direction, normalize(toward))), sharpness);
}

// Returns the light that metal reflects from a direction. Metal shows only its surroundings, so it is given lamps at
// each side and behind, as in a studio.
fn studio_light(direction: vec3f) -> vec3f {
    let seen = vec3f(dot(direction, shot.right), direction.y, dot(direction, shot.forward));
    let sides = 1.25 * lamp(seen, vec3f(-0.9, -0.3, -0.3), 22.0) + 0.55 * lamp(seen, vec3f(0.85, -0.4, 0.3), 22.0);
    let above = 1.3 * lamp(seen, vec3f(0.0, 0.5, 0.9), 16.0) + 1.5 * lamp(direction, shot.to_sun, 6.0);
    // A sharp horizon would draw every ripple of a round surface.
    let is_above = select(smoothstep(-0.35, 0.35, direction.y), f32(direction.y > 0.0), SHAPE == CUBES);
    return mix(shot.light_below, shot.light_above, is_above) + shot.sunlight * (0.04 + sides + above);
}

// Tilts each metal cube's normal slightly, as in a mosaic, so that a flat wall of cubes glints.
fn askew(normal: vec3f, place: vec3f, frame: Frame) -> vec3f {
    if SHAPE != CUBES {
        return normal;
    }
    let cell = floor(place - 0.01 * frame.normal - shot.stage_min);
    let tilt = fract(dot(cell, vec3f(0.7548777, 0.5698403, 0.4301597)) * vec3f(1.0, 3.3, 7.7)) - 0.5;
    return normalize(normal + 0.24 * tilt);
}

// Metal is paler than paint of the same colour, since it is seen only by what it reflects.
fn metal_tint(colour: vec3f) -> vec3f {
    return mix(colour, sqrt(colour), 0.4);
}

// `spot` runs from 0 to 1 over the face. `exposure` is the share of the sun and of the sky that reaches the point.
fn shade(cell: vec4f, place: vec3f, frame: Frame, spot: vec2f, corners: vec4f, exposure: vec2f, is_metal: bool) -> vec4f {
    let colour = cell.rgb;
    if has(FLAT_SHADING) {
        return vec4f(colour * dot(frame.normal * frame.normal, vec3f(0.42, 0.95, 0.66)), 1.0);
    }
    let from_focus = place - shot.focus;
    let to_eye = -normalize(from_focus * shot.perspective + shot.forward * shot.distance);
    let depth = dot(from_focus, shot.forward);
    let edge = rounding(spot, depth);
    let normal = rounded_normal(frame, edge);
    let seam = 1.0 - 0.22 * max(edge.x * edge.x, edge.y * edge.y);

    let open = mix(mix(corners.x, corners.y, spot.x), mix(corners.z, corners.w, spot.x), spot.y);
    let ambient = mix(0.14, 1.0, open * (0.4 + 0.6 * open)) * seam;
    let sky = mix(shot.light_below, shot.light_above, normal.y * 0.5 + 0.5);
    // `fill` and `embers` approximate the bounced light of the sun and of glowing cells.
    let fill = 0.06 * shot.sunlight * saturate(dot(normal, 0.7 * shot.right - 0.7 * shot.forward));
    let embers = 0.12 * shot.emission * shot.alive;
    let sunniness = exposure.x * mix(ambient, 1.0, 0.35);
    let direct = shot.sunlight * saturate(dot(normal, shot.to_sun)) * sunniness;
    var light = colour * ((sky + fill + embers) * ambient * exposure.y + direct) + gloss(colour, normal, to_eye) * sunniness;
    if SHAPE != CUBES {
        // A round surface has no edges to show its form, so it gets a second highlight and a sheen toward its outline.
        let grazing = pow(1.0 - saturate(dot(normal, to_eye)), 3.0);
        light = 0.88 * light + gloss(colour, normal, to_eye) * sunniness + (colour + 0.08) * shot.light_above * grazing * ambient * exposure.y;
    }
    if is_metal {
        let mirrored = metal_tint(colour) * studio_light(reflect(-to_eye, askew(normal, place, frame)));
        light = mix(light, mirrored * ambient * mix(0.7, 1.0, exposure.x) * exposure.y, 0.75 * cell.a);
    }
    light += colour * shot.emission * cell.a * mix(ambient, 1.0, 0.2) * (0.7 + 0.3 * dot(normal, shot.to_sun));

    // Haze toward the far side tells near cells from far ones.
    let stage_depth = dot(shot.stage_min + 0.5 * shot.stage_size - shot.focus, shot.forward);
    let behind = (depth - stage_depth) / max(length(shot.stage_size), 60.0);
    let haze = 0.55 * smoothstep(-0.1, 0.6, behind) * (1.0 - 0.75 * shot.sky_high.g);
    return vec4f(mix(tone_mapped(light), shot.sky_high, haze), marked_alpha(cell.a));
}
