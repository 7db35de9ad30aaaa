// A 2D world from above. Places are in texels of its raster, and y grows downward.

@group(0) @binding(3) var raster: texture_2d<u32>;

// With its alpha multiplied in.
fn texel_colour(texel: vec2f) -> vec4f {
    if any(texel < vec2f(0.0)) || any(texel >= vec2f(textureDimensions(raster))) {
        return vec4f(0.0);
    }
    let cells = textureLoad(raster, vec2i(texel), 0);
    if cells.x == 0u {
        return vec4f(0.0);
    }
    // However few cells a texel holds, it stays bright enough to find.
    let alpha = mix(0.4, 1.0, saturate(f32(cells.y) / 110.0));
    return vec4f(cell_colour(f32(cells.x), vec3f(texel + 0.5, 0.5)), 1.0) * alpha;
}

fn place_of(screen: Screen) -> vec2f {
    return shot.eye.xy + screen.view * vec2f(1.0, -1.0) * shot.distance;
}

// For a driver that cannot compile `flat_fragment`.
@fragment
fn plain_flat_fragment(screen: Screen) -> @location(0) vec4f {
    return texel_colour(floor(place_of(screen)));
}

fn over(top: vec4f, bottom: vec4f) -> vec4f {
    return top + bottom * (1.0 - top.a);
}

@fragment
fn flat_fragment(screen: Screen) -> @location(0) vec4f {
    let pixels = shot.focal / shot.distance;
    let place = place_of(screen);

    // Each pixel averages the texels under it.
    let first = floor(place - 0.5 / pixels);
    let share = saturate((place - first - 1.0) * pixels + 0.5);
    let upper = mix(texel_colour(first), texel_colour(first + vec2f(1.0, 0.0)), share.x);
    let lower = mix(texel_colour(first + vec2f(0.0, 1.0)), texel_colour(first + 1.0), share.x);
    var colour = mix(upper, lower, share.y);

    let closeness = smoothstep(4.0, 10.0, pixels / shot.cells_per_texel);
    let from_middle = abs(fract(place) - 0.5);
    if !has(FLAT_SHADING) {
        let outside_tile = length(max(from_middle - 0.33, vec2f(0.0))) - 0.125;
        colour *= mix(1.0, saturate(0.5 - outside_tile * pixels), closeness);
        colour = vec4f(colour.rgb * mix(1.0, mix(1.04, 0.8, fract(place.y)), closeness), colour.a);
    }
    let grid = saturate(1.0 - (0.5 - max(from_middle.x, from_middle.y)) * pixels) * closeness;

    let half_size = 0.5 * shot.stage_size.xy;
    let past = (abs(place - shot.stage_min.xy - half_size) - half_size) * pixels;
    let past_wall = max(select(-1e9, past.x, has(WALLS_ON_X)), select(-1e9, past.y, has(WALLS_ON_Y)));
    let inside = saturate(0.5 - past_wall);
    let ground = shot.lines * (0.22 * grid * inside + saturate(1.25 - abs(past_wall - 1.0)));
    return over(colour, over(ground, vec4f(0.0, 0.0, 0.0, 0.45 * (1.0 - inside) * shot.sky_low.a)));
}
