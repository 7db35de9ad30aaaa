// Draws a volume, with a ray for each sample of a pixel.

fn corners_at(hit: Hit, frame: Frame, place: vec3f) -> vec4f {
    if SHAPE != CUBES {
        return vec4f(openness_at(place, frame));
    }
    let front = hit.cell + vec3i(frame.normal);
    let across = vec3i(frame.across);
    let along = vec3i(frame.along);
    let before = front - along;
    let after = front + along;
    let sides = vec4f(size_at(front - across), size_at(front + across), size_at(before), size_at(after));
    return corner_light(sides, vec4f(size_at(before - across), size_at(before + across), size_at(after - across), size_at(after + across)));
}

const RAYS_PER_SAMPLE = 3;
const GOLDEN_ANGLE = 2.3999632;
const SKY_REACH = 9.0;

// Returns the share of the sun and of the sky that a point sees. A pixel's samples share one spiral of rays.
fn exposure_at(place: vec3f, frame: Frame, sample_index: i32, twist: f32) -> vec2f {
    let start = place + frame.normal * max(LIFT, 0.02);
    let sample_count = shot.samples * shot.samples;
    var seen = vec2f(0.0);
    for (var ray = 0; ray < RAYS_PER_SAMPLE; ray++) {
        let index = f32(ray * sample_count + sample_index);
        let radius = sqrt((index + 0.5) / f32(RAYS_PER_SAMPLE * sample_count));
        let angle = index * GOLDEN_ANGLE + twist * TAU;
        let disc = radius * vec2f(cos(angle), sin(angle));
        let to_sun = toward_sun(disc);
        if dot(to_sun, frame.normal) > 0.0 {
            let blocker = march(start, to_sun, FAR);
            seen.x += f32(blocker.distance == FAR);
        }
        let to_sky = disc.x * frame.across + disc.y * frame.along + sqrt(1.0 - radius * radius) * frame.normal;
        seen.y += smoothstep(0.0, SKY_REACH, march(start, to_sky, SKY_REACH).distance);
    }
    return seen / f32(RAYS_PER_SAMPLE);
}

struct Seen {
    colour: vec4f,
    // The distance to the cell that was hit, or FAR.
    distance: f32,
}

fn seen_through(view: vec2f, sample_index: i32, pixel: vec2f, is_lean: bool) -> Seen {
    let has_shadows = !is_lean && has(SHADOWS);
    let ray = ray_through(view);
    let hit = with_normal(march(ray.start, ray.direction, FAR), ray);
    let is_cell = hit.distance < FAR;
    let distance = select(distance_to_ground(ray), hit.distance, is_cell);
    var behind = sky_at(view);
    if distance < FAR {
        let place = ray.start + ray.direction * distance;
        let frame = frame_of(select(vec3f(0.0, 1.0, 0.0), hit.normal, is_cell));
        var exposure = vec2f(1.0);
        if has_shadows {
            exposure = exposure_at(place, frame, sample_index, noise(pixel));
        }
        if is_cell {
            // Bounced light keeps shadows from going black.
            exposure = select(exposure, mix(vec2f(0.06, 0.5), vec2f(1.05, 1.45), exposure), has_shadows);
            let spot = spot_on(hit, frame, place);
            return Seen(shade(colour_of(hit, place), place, frame, spot, corners_at(hit, frame, place), exposure, !is_lean && has(METAL)), distance);
        }
        let rough = rough_exposure(place);
        behind = shaded_ground(behind, place, select(rough, vec2f(exposure.x, rough.y * mix(0.5, 1.0, exposure.y)), has_shadows));
    }
    return Seen(vec4f(dithered(behind, pixel), marked_alpha(0.0)) * shot.opacity, FAR);
}

struct Marched {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

fn marched(screen: Screen, is_lean: bool) -> Marched {
    var sum = vec4f(0.0);
    var nearest = FAR;
    let sample_count = shot.samples * shot.samples;
    for (var index = 0; when(index < sample_count); index++) {
        // No two samples share a row or a column of the pixel.
        let jitter = (vec2f(f32(index), f32(index % shot.samples * shot.samples + index / shot.samples)) + 0.5) / f32(sample_count) - 0.5;
        let seen = seen_through(screen.view + jitter / shot.focal, index, screen.position.xy, is_lean);
        sum += seen.colour;
        nearest = min(nearest, seen.distance);
    }
    let depth = nearest - shot.eye_distance;
    let clip_depth = saturate((shot.depth.x - shot.depth.y * depth) / shrinking_at(depth));
    return Marched(sum / f32(sample_count), select(clip_depth, 0.0, nearest == FAR));
}

@fragment
fn volume_fragment(screen: Screen) -> Marched {
    return marched(screen, false);
}

@fragment
fn lean_volume_fragment(screen: Screen) -> Marched {
    return marched(screen, true);
}
