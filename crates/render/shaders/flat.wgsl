// Draws a 2D world from above. Positions are in texels of its raster, and y grows downward.

const ARRIVING = 64u;
const LEAVING = 128u;

struct Tile {
    // The colour, with premultiplied alpha.
    colour: vec4f,
    aliveness: f32,
    size: f32,
}

fn tile_at(texel: vec2f) -> Tile {
    if any(texel < vec2f(0.0)) || any(texel >= vec2f(textureDimensions(integer_image))) {
        return Tile(vec4f(0.0), 0.0, 1.0);
    }
    let cells = textureLoad(integer_image, vec2i(texel), 0);
    if cells.x == 0u {
        return Tile(vec4f(0.0), 0.0, 1.0);
    }
    var size = 1.0;
    var alpha = 1.0;
    var tone = 1.0;
    if when(shot.cells_per_texel > 1.0) {
        // A texel that holds only a few cells stays bright enough to find.
        alpha = mix(0.4, 1.0, saturate(f32(cells.y) / 110.0));
    } else {
        size = select(select(1.0, shot.phase, cells.y >= ARRIVING), 1.0 - shot.phase, cells.y >= LEAVING);
        alpha = size;
        tone = f32(cells.y % ARRIVING);
    }
    let cell = cell_colour(f32(cells.x), tone, vec3f(texel + 0.5, 0.5));
    return Tile(vec4f(cell.rgb, 1.0) * alpha, cell.a, size);
}

fn place_of(screen: Screen) -> vec2f {
    return shot.focus.xy + screen.view * vec2f(1.0, -1.0) * shot.distance;
}

fn over(top: vec4f, bottom: vec4f) -> vec4f {
    return top + bottom * (1.0 - top.a);
}

fn sky_behind(screen: Screen) -> vec4f {
    return vec4f(dithered(sky_at(screen.view), screen.position.xy), 1.0) * shot.opacity;
}

// The fallback for a driver that cannot compile `flat_fragment`.
@fragment
fn plain_flat_fragment(screen: Screen) -> @location(0) vec4f {
    return over(tile_at(floor(place_of(screen))).colour, sky_behind(screen));
}

@fragment
fn flat_fragment(screen: Screen) -> @location(0) vec4f {
    let pixels = shot.focal / shot.distance;
    let place = place_of(screen);

    // Each pixel averages the texels under it.
    let first = floor(place - 0.5 / pixels);
    let share = saturate((place - first - 1.0) * pixels + 0.5);
    let tile = tile_at(first);
    let upper = mix(tile.colour, tile_at(first + vec2f(1.0, 0.0)).colour, share.x);
    let lower = mix(tile_at(first + vec2f(0.0, 1.0)).colour, tile_at(first + 1.0).colour, share.x);
    var colour = mix(upper, lower, share.y);

    let closeness = smoothstep(4.0, 10.0, pixels / shot.cells_per_texel);
    let from_middle = abs(fract(place) - 0.5);
    if !has(FLAT_SHADING) {
        let outside_tile = length(max(from_middle - 0.33 * tile.size, vec2f(0.0))) - 0.125 * tile.size;
        colour *= mix(1.0, saturate(0.5 - outside_tile * pixels), closeness);
        colour = vec4f(colour.rgb * mix(1.0, mix(1.04, 0.8, fract(place.y)), closeness), colour.a);
    }
    let grid = saturate(1.0 - (0.5 - max(from_middle.x, from_middle.y)) * pixels) * closeness;

    let half_size = 0.5 * shot.stage_size.xy;
    let past = (abs(place - shot.stage_min.xy - half_size) - half_size) * pixels;
    let past_wall = max(select(-1e9, past.x, has(WALLS_ON_X)), select(-1e9, past.y, has(WALLS_ON_Y)));
    let inside = saturate(0.5 - past_wall);
    let lines = shot.lines * (0.22 * grid * inside + saturate(1.25 - abs(past_wall - 1.0)));
    let dimming = vec4f(0.0, 0.0, 0.0, 0.45 * (1.0 - inside) * shot.opacity);
    let whole = over(colour, over(lines, over(dimming, sky_behind(screen))));
    return vec4f(whole.rgb, whole.a * marked_alpha(tile.aliveness * colour.a));
}
