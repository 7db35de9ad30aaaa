// Marches a ray through a world's cells. `cells/pages.rs` in the life crate describes how they are packed.

@group(0) @binding(1) var pages: texture_3d<u32>;
@group(0) @binding(2) var texels: texture_2d<u32>;

// A ray takes at most this many steps, enough to cross a cube of side 1024 from corner to corner.
const MAX_STEPS = 3200;

fn page_size() -> vec3i {
    return vec3i(64, 64, shot.page_layers);
}

fn is_inside(cell: vec3i) -> bool {
    return all(cell >= vec3i(shot.cells_min)) && all(cell < vec3i(shot.cells_max));
}

// Integer division is slow, and dividing floats is exact for any cell of a volume.
fn page_of(cell: vec3i) -> vec3i {
    return vec3i(cell.xy >> vec2u(6u), i32((f32(cell.z) + 0.5) / f32(shot.page_layers)));
}

// Returns a cell's texel in the atlas, as `y << 16 | x`. `entry` is the page table's entry, and must not be 0.
fn texel_of(cell: vec3i, page: vec3i, entry: u32) -> u32 {
    let local = vec3u(cell - page * page_size());
    return entry - 1u + (local.z << 16u) + local.y * 2u + (local.x >> 5u);
}

// Returns a cell's bits from the four planes of one slab, with the first plane in bit 0.
fn bits_in(texel: u32, slab: u32, cell: vec3i) -> u32 {
    let planes = textureLoad(texels, vec2u(texel & 0xFFFFu, (texel >> 16u) + slab * u32(shot.page_layers)), 0);
    let bits = (planes >> vec4u(u32(cell.x) & 31u)) & vec4u(1u);
    return bits.x | (bits.y << 1u) | (bits.z << 2u) | (bits.w << 3u);
}

fn countdown_in(planes: u32) -> u32 {
    return planes & ((1u << shot.countdown_bits) - 1u);
}

// Returns the side of a cell's cube. With motion, the first three planes say whether the cube is present, arriving
// and leaving.
fn size_of(texel: u32, cell: vec3i) -> f32 {
    var planes = bits_in(texel, 0u, cell);
    if has(MOTION) {
        return f32(planes & 1u) - (f32((planes >> 1u) & 1u) * (1.0 - shot.phase) + f32((planes >> 2u) & 1u) * shot.phase);
    }
    if when(shot.countdown_bits > 4u) {
        planes |= bits_in(texel, 1u, cell) << 4u;
    }
    return f32(countdown_in(planes) != 0u);
}

fn size_at(cell: vec3i) -> f32 {
    if !is_inside(cell) {
        return 0.0;
    }
    let page = page_of(cell);
    let entry = textureLoad(pages, page, 0).x;
    if entry == 0u {
        return 0.0;
    }
    return size_of(texel_of(cell, page, entry), cell);
}

struct Hit {
    // The distance along the ray, or FAR for a miss.
    distance: f32,
    cell: vec3i,
    // The smooth shape's normal is costly, so `march` leaves it to `with_normal`.
    normal: vec3f,
    size: f32,
    texel: u32,
}

fn smallest_axis(values: vec3f) -> vec3f {
    let x = values.x <= values.y && values.x <= values.z;
    let y = !x && values.y <= values.z;
    return vec3f(vec3<bool>(x, y, !x && !y));
}

fn least(values: vec3f) -> f32 {
    return min(values.x, min(values.y, values.z));
}

// Finds the first surface along a ray.
fn march(start: vec3f, heading: vec3f, reach: f32) -> Hit {
    if SHAPE == SMOOTH {
        return march_field(start, heading, reach);
    }
    return march_cells(start, heading, reach);
}

// Finds the first cube or ball along a ray, ignoring the cell that the ray starts in.
fn march_cells(start: vec3f, heading: vec3f, reach: f32) -> Hit {
    let direction = select(heading, vec3f(1e-7), abs(heading) < vec3f(1e-7));
    let inverse = 1.0 / direction;
    let ahead = step(vec3f(0.0), direction);

    let entries = (mix(shot.cells_max, shot.cells_min, ahead) - start) * inverse;
    var axis = smallest_axis(-entries);
    var distance = max(dot(entries, axis), 0.0);
    let end = min(reach, least((mix(shot.cells_min, shot.cells_max, ahead) - start) * inverse));
    var cell = vec3i(clamp(floor(start + direction * distance), shot.cells_min, shot.cells_max - 1.0));

    for (var steps = 0; steps < MAX_STEPS && distance < end && is_inside(cell); steps++) {
        let page = page_of(cell);
        let entry = textureLoad(pages, page, 0).x;
        // The empty box that the ray crosses next: a whole page, or one cell.
        var low = page * page_size();
        var high = low + page_size() - 1;
        if entry != 0u {
            let texel = texel_of(cell, page, entry);
            let size = size_of(texel, cell);
            if SHAPE == SPHERES && size > 0.0 && distance > 0.0 {
                // Measuring from where the ray enters the cell keeps the numbers small.
                let entry_point = start + direction * distance - vec3f(cell) - 0.5;
                let speed_squared = dot(direction, direction);
                let to_nearest = -dot(entry_point, direction) / speed_squared;
                let nearest = entry_point + direction * to_nearest;
                let inside = 0.25 * size * size - dot(nearest, nearest);
                if inside > 0.0 && to_nearest > 0.0 {
                    let to_ball = to_nearest - sqrt(inside / speed_squared);
                    return Hit(distance + to_ball, cell, normalize(entry_point + direction * to_ball), size, texel);
                }
            } else if size > 0.0 && distance > 0.0 {
                let middle = (vec3f(cell) + 0.5 - start) * inverse;
                let half = 0.5 * size * abs(inverse);
                let near = -least(half - middle);
                if size == 1.0 {
                    return Hit(distance, cell, -axis * sign(direction), size, texel);
                } else if near < least(middle + half) {
                    return Hit(near, cell, -smallest_axis(half - middle) * sign(direction), size, texel);
                }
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
    return Hit(FAR, cell, vec3f(0.0), 0.0, 0u);
}

// Returns the position of a hit on its face, from 0 to 1 along each side.
fn spot_on(hit: Hit, frame: Frame, place: vec3f) -> vec2f {
    if SHAPE != CUBES {
        return vec2f(0.5);
    }
    let within = saturate((place - vec3f(hit.cell) - 0.5) / hit.size + 0.5);
    return vec2f(dot(within, frame.across), dot(within, frame.along));
}

// Decodes a state from the countdown in the low bits of `planes`.
fn state_in(planes: u32) -> f32 {
    let left = countdown_in(planes);
    return select(shot.states - f32(left), 0.0, left == 0u);
}

fn colour_of(hit: Hit, place: vec3f) -> vec4f {
    if SHAPE == SMOOTH {
        return blended_colour(place - 0.3 * hit.normal);
    }
    return colour_at(hit.texel, hit.cell);
}

fn colour_at(texel: u32, cell: vec3i) -> vec4f {
    var planes = 0u;
    for (var slab = 0u; when(slab < shot.slabs); slab++) {
        planes |= bits_in(texel, slab, cell) << (4u * slab);
    }
    var before = 0.0;
    if has(MOTION) {
        before = state_in(planes >> 3u);
        planes >>= 3u + shot.countdown_bits;
    }
    return changing_colour(vec2f(before, state_in(planes)), f32(planes >> shot.countdown_bits), vec3f(cell) + 0.5);
}

// Returns the direction to a point of the sun, chosen by a point of the unit disc.
fn toward_sun(disc: vec2f) -> vec3f {
    let across = normalize(cross(shot.to_sun, vec3f(0.01, -1.0, 0.0)));
    return shot.to_sun + 0.06 * (disc.x * across + disc.y * cross(shot.to_sun, across));
}
