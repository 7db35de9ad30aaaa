// Marches and shades the smooth shape, whose field `volume/smooth.rs` in the session crate packs into bricks. The
// ambient occlusion here also serves spheres.

@group(0) @binding(8) var brick_table: texture_3d<u32>;
@group(0) @binding(9) var bricks: texture_3d<f32>;

const BRICK = 16.0;
const STORED_BRICK = 18.0;

// The field is 0 at the surface, and this far from 0 in empty space or deep in a body.
const EVEN_FIELD = 0.5;

// How far above a surface the rays that leave it start. The smooth shape's normal is only near to the true one.
const LIFT = select(0.004, 0.08, SHAPE == SMOOTH);

// Returns the table's entry for a place that is measured from the first brick.
fn brick_at(place: vec3f) -> u32 {
    let last = vec3f(textureDimensions(brick_table)) - 1.0;
    return textureLoad(brick_table, vec3i(clamp(floor(place / BRICK), vec3f(0.0), last)), 0).x;
}

// Returns the texel of a place in a stored brick.
fn texel_in_brick(place: vec3f, entry: u32) -> vec3f {
    let corner = (vec3u(entry - 2u) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
    return vec3f(corner) * STORED_BRICK + 1.0 + fract(place / BRICK) * BRICK;
}

// Interpolates the field linearly, between cells and between the previous generation and this one.
fn linear_field(texel: vec3f) -> f32 {
    let moments = textureSampleLevel(bricks, linear_sampler, texel / vec3f(textureDimensions(bricks)), 0.0);
    return 2.0 * mix(moments.g, moments.r, shot.phase) - 1.0;
}

// Filters the field with a quadratic B-spline, as the mean of eight linear samples.
fn spline_field(texel: vec3f) -> f32 {
    let share = fract(texel);
    let low = floor(texel) + 0.5 - (1.0 - share) * (1.0 - share);
    let high = floor(texel) + 0.5 + share * share;
    let near = linear_field(low) + linear_field(vec3f(high.x, low.yz)) + linear_field(vec3f(low.x, high.y, low.z)) + linear_field(vec3f(high.xy, low.z));
    let far = linear_field(high) + linear_field(vec3f(low.x, high.yz)) + linear_field(vec3f(high.x, low.y, high.z)) + linear_field(vec3f(low.xy, high.z));
    return (near + far) / 8.0;
}

fn field_at(place: vec3f) -> f32 {
    let entry = brick_at(place - shot.bricks_min);
    if entry < 2u {
        return select(-EVEN_FIELD, EVEN_FIELD, entry == 1u);
    }
    return spline_field(texel_in_brick(place - shot.bricks_min, entry));
}

// Finds where a ray first enters the smooth shape.
fn march_field(start: vec3f, heading: vec3f, reach: f32) -> Hit {
    let direction = select(heading, vec3f(1e-7), abs(heading) < vec3f(1e-7));
    let inverse = 1.0 / direction;
    let ahead = step(vec3f(0.0), direction);
    let per_cell = inverseSqrt(dot(direction, direction));
    let low = shot.cells_min - 1.0;
    let high = shot.cells_max + 1.0;
    let first = max(-least((start - mix(high, low, ahead)) * inverse), 0.2 * per_cell);
    // Measuring from where the ray enters the box keeps the steps exact, however far away the eye is.
    let origin = start + direction * first - shot.bricks_min;
    let end = min(reach, least((mix(low, high, ahead) - start) * inverse)) - first;

    // Each pair is a distance and the field there. The surface lies between the two.
    var outside = vec2f(0.0, -EVEN_FIELD);
    var probe = outside;
    for (var steps = 0; steps < 2 * MAX_STEPS && probe.x < end; steps++) {
        let place = origin + direction * probe.x;
        let entry = brick_at(place);
        if entry == 0u {
            outside = vec2f(probe.x + least(((floor(place / BRICK) + ahead) * BRICK - place) * inverse), -EVEN_FIELD);
            probe.x = outside.x + 0.01 * per_cell;
            continue;
        }
        probe.y = EVEN_FIELD;
        if entry > 1u {
            let texel = texel_in_brick(place, entry);
            probe.y = linear_field(texel);
            if probe.y > -0.3 {
                probe.y = spline_field(texel);
            }
        }
        if probe.y > 0.0 {
            break;
        }
        outside = probe;
        probe.x += clamp(-1.8 * probe.y, 0.22, 0.8) * per_cell;
    }
    if probe.y <= 0.0 {
        return Hit(FAR, vec3i(0), vec3f(0.0), 0.0, 0u);
    }
    return Hit(first + mix(outside.x, probe.x, outside.y / (outside.y - probe.y)), vec3i(0), -direction, 1.0, 0u);
}

// Gives a hit on the smooth shape its normal: the field's slope over a span wide enough to hide the cells.
fn with_normal(hit: Hit, ray: Ray) -> Hit {
    if SHAPE != SMOOTH || hit.distance == FAR {
        return hit;
    }
    let place = ray.start + ray.direction * hit.distance;
    var slope = 1e-4 * normalize(hit.normal);
    for (var side = 0u; side < 6u; side++) {
        let toward = vec3f(vec3u(side >> 1u) == vec3u(0u, 1u, 2u)) * select(-1.0, 1.0, (side & 1u) == 1u);
        slope -= toward * field_at(place + 0.7 * toward);
    }
    return Hit(hit.distance, hit.cell, normalize(slope), hit.size, hit.texel);
}

// Returns one of the eight cells whose centres surround a place, with its trilinear weight.
fn corner_around(place: vec3f, index: u32) -> vec4f {
    let cell = floor(place - 0.5) + vec3f((vec3u(index) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    let weights = 1.0 - abs(cell + 0.5 - place);
    return vec4f(cell, weights.x * weights.y * weights.z);
}

// Mixes the colours of the filled cells around a place.
fn blended_colour(place: vec3f) -> vec4f {
    var sum = 1e-6 * vec4f(shot.alive, 1.0);
    var total = 1e-6;
    for (var index = 0u; index < 8u; index++) {
        let corner = corner_around(place, index);
        let cell = vec3i(corner.xyz);
        if !is_inside(cell) {
            continue;
        }
        let page = page_of(cell);
        let entry = textureLoad(pages, page, 0).x;
        if entry != 0u {
            let texel = texel_of(cell, page, entry);
            let weight = (corner.w + 0.001) * size_of(texel, cell);
            if weight > 0.0 {
                sum += weight * colour_at(texel, cell);
                total += weight;
            }
        }
    }
    return sum / total;
}

// Returns the share of the ambient light that reaches a point of a round shape.
fn openness_at(place: vec3f, frame: Frame) -> f32 {
    var filled = 0.0;
    for (var index = 0u; index < 8u; index++) {
        if SHAPE == SPHERES {
            let corner = corner_around(place + 0.9 * frame.normal, index);
            filled += 0.8 * corner.w * size_at(vec3i(corner.xyz));
            continue;
        }
        // The samples are the corners of two squares above the surface, the higher one turned by 45 degrees.
        let angle = f32(index) * TAU / 8.0;
        let aside = cos(angle) * frame.across + sin(angle) * frame.along;
        let probe = place + select(1.8, 4.0, (index & 1u) == 1u) * (frame.normal + 0.8 * aside) - shot.bricks_min;
        let entry = brick_at(probe);
        var field = select(-EVEN_FIELD, EVEN_FIELD, entry == 1u);
        if entry > 1u {
            field = linear_field(texel_in_brick(probe, entry));
        }
        let from_cells = probe + shot.bricks_min;
        let is_near = all(from_cells > shot.cells_min - 2.0) && all(from_cells < shot.cells_max + 2.0);
        filled += select(0.0, saturate(field + 0.45) / 7.0, is_near);
    }
    return saturate(1.0 - filled);
}
