// Marches rays through a world's bits. `Volume` in src/picture/volume.rs describes the packing.

@group(0) @binding(1) var pages: texture_3d<u32>;
@group(0) @binding(2) var texels: texture_2d<u32>;

const TEXELS_PER_ROW = 2048u;
const MAX_STEPS = 1600;
const FAR = 1e30;

fn page_size() -> vec3i {
    return vec3i(64, 64, shot.page_layers);
}

fn is_inside(cell: vec3i) -> bool {
    return all(cell >= vec3i(0)) && all(cell < shot.page_counts * page_size());
}

// Integer division is slow, and this is exact for any cell of a volume.
fn page_of(cell: vec3i) -> vec3i {
    return vec3i(cell.xy >> vec2u(6u), i32((f32(cell.z) + 0.5) / f32(shot.page_layers)));
}

// The cell's four bits. `entry` is its page's, and not 0.
fn bits_of(cell: vec3i, page: vec3i, entry: u32) -> vec4u {
    let local = vec3u(cell - page * page_size());
    let index = entry - 1u + (local.z * 64u + local.y) * 2u + (local.x >> 5u);
    let texel = textureLoad(texels, vec2u(index % TEXELS_PER_ROW, index / TEXELS_PER_ROW), 0);
    return (texel >> vec4u(local.x & 31u)) & vec4u(1u);
}

fn filled(cell: vec3i) -> f32 {
    if !is_inside(cell) {
        return 0.0;
    }
    let page = page_of(cell);
    let entry = textureLoad(pages, page, 0).x;
    if entry == 0u {
        return 0.0;
    }
    return f32(bits_of(cell, page, entry).x);
}

struct Hit {
    // FAR for a miss.
    distance: f32,
    cell: vec3i,
    normal: vec3f,
    bits: vec4u,
}

fn smallest_axis(values: vec3f) -> vec3f {
    let x = values.x <= values.y && values.x <= values.z;
    let y = !x && values.y <= values.z;
    return vec3f(vec3<bool>(x, y, !x && !y));
}

fn march(start: vec3f, heading: vec3f, reach: f32) -> Hit {
    let direction = select(heading, vec3f(1e-7), abs(heading) < vec3f(1e-7));
    let inverse = 1.0 / direction;
    let ahead = step(vec3f(0.0), direction);
    let size = shot.page_counts * page_size();

    let entries = ((1.0 - ahead) * vec3f(size) - start) * inverse;
    var axis = smallest_axis(-entries);
    var distance = max(dot(entries, axis), 0.0);
    let exits = (ahead * vec3f(size) - start) * inverse;
    let end = min(reach, min(exits.x, min(exits.y, exits.z)));
    var cell = clamp(vec3i(floor(start + direction * distance)), vec3i(0), size - 1);

    for (var steps = 0; steps < MAX_STEPS && distance < end && is_inside(cell); steps++) {
        let page = page_of(cell);
        let entry = textureLoad(pages, page, 0).x;
        // The empty box that the ray crosses next: a whole page, or one cell.
        var low = page * page_size();
        var high = low + page_size() - 1;
        if entry != 0u {
            let bits = bits_of(cell, page, entry);
            if bits.x == 1u && distance > 0.0 {
                return Hit(distance, cell, -axis * sign(direction), bits);
            }
            low = cell;
            high = cell;
        }
        let walls = mix(vec3f(low), vec3f(high + 1), ahead);
        let crossings = (walls - start) * inverse;
        axis = smallest_axis(crossings);
        distance = max(dot(crossings, axis), 1e-6);
        let beside = clamp(vec3i(floor(start + direction * distance)), low, high);
        // WebGL2 has no `select` between integer vectors.
        cell = beside + vec3i(axis) * (vec3i(walls + ahead - 1.0) - beside);
    }
    return Hit(FAR, cell, vec3f(0.0), vec4u(0u));
}

fn corners_at(hit: Hit, frame: Frame) -> vec4f {
    let front = hit.cell + vec3i(frame.normal);
    let across = vec3i(frame.across);
    let along = vec3i(frame.along);
    let sides = vec4f(filled(front - across), filled(front + across), filled(front - along), filled(front + along));
    let before = front - along;
    let after = front + along;
    return corner_light(sides, vec4f(filled(before - across), filled(before + across), filled(after - across), filled(after + across)));
}

const RAYS_PER_SAMPLE = 3;
const GOLDEN_ANGLE = 2.3999632;

// How much of the sun and of the sky a point sees. The pixel's samples share one spiral of rays.
fn exposure_at(place: vec3f, frame: Frame, sample_index: i32, twist: f32) -> vec2f {
    let start = place + frame.normal * 0.02;
    let sun_across = normalize(cross(sun(), shot.forward));
    let sun_along = cross(sun(), sun_across);
    let sample_count = shot.samples * shot.samples;
    var seen = vec2f(0.0);
    for (var ray = 0; ray < RAYS_PER_SAMPLE; ray++) {
        let index = f32(ray * sample_count + sample_index);
        let radius = sqrt((index + 0.5) / f32(RAYS_PER_SAMPLE * sample_count));
        let angle = index * GOLDEN_ANGLE + twist * 6.2831853;
        let disc = radius * vec2f(cos(angle), sin(angle));
        let to_sun = sun() + 0.07 * (disc.x * sun_across + disc.y * sun_along);
        if dot(to_sun, frame.normal) > 0.0 {
            seen.x += f32(march(start, to_sun, FAR).distance == FAR);
        }
        let to_sky = disc.x * frame.across + disc.y * frame.along + sqrt(1.0 - radius * radius) * frame.normal;
        seen.y += smoothstep(0.0, 9.0, march(start, to_sky, 9.0).distance);
    }
    // Light that bounces keeps shadows from going black.
    return mix(vec2f(0.1, 0.5), vec2f(1.1, 1.55), seen / f32(RAYS_PER_SAMPLE));
}

fn colour_of(hit: Hit, direction: vec3f, sample_index: i32, twist: f32) -> vec3f {
    let frame = frame_of(hit.normal);
    let place = shot.eye + direction * hit.distance;
    let within = saturate(place - vec3f(hit.cell));
    let spot = vec2f(dot(within, frame.across), dot(within, frame.along));
    let fade = f32(hit.bits.y + 2u * hit.bits.z + 4u * hit.bits.w);
    let left = (fade + 0.5) * shot.fade_unit - 0.5;
    let state = select(max(shot.states - left, 2.0), 1.0, fade == 0.0);
    var exposure = vec2f(1.0);
    if has(SHADOWS) {
        exposure = exposure_at(place, frame, sample_index, twist);
    }
    return shade(cell_colour(state, vec3f(hit.cell) + 0.5), place, frame, spot, corners_at(hit, frame), exposure);
}

struct Marched {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn volume_fragment(screen: Screen) -> Marched {
    var sum = vec4f(0.0);
    var nearest = FAR;
    let sample_count = shot.samples * shot.samples;
    for (var index = 0; index < sample_count; index++) {
        // No two samples share a row or a column of the pixel.
        let jitter = (vec2f(f32(index), f32(index % shot.samples * shot.samples + index / shot.samples)) + 0.5) / f32(sample_count) - 0.5;
        let view = screen.view + jitter / shot.focal;
        let direction = shot.forward + shot.right * view.x + shot.up * view.y;
        let hit = march(shot.eye, direction, FAR);
        if hit.distance < FAR {
            sum += vec4f(colour_of(hit, direction, index, noise(screen.position.xy)), 1.0);
            nearest = min(nearest, hit.distance);
        }
    }
    if nearest == FAR {
        discard;
    }
    return Marched(sum / f32(sample_count), min(shot.near / nearest, 1.0));
}
