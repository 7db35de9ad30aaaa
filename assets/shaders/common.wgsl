// What every pipeline shares. Places are in cells from the picture's origin; a cell spans one unit up from its place.

struct Shot {
    right: vec3f,
    near: f32,
    up: vec3f,
    // Pixels a unit, one unit in front of the eye.
    focal: f32,
    forward: vec3f,
    distance: f32,
    eye: vec3f,
    states: f32,
    // A pixel looks along forward + right * x + up * y, where (x, y) = clip * lens.xy + lens.zw.
    lens: vec4f,
    stage_min: vec3f,
    colouring: u32,
    stage_size: vec3f,
    flags: u32,
    page_counts: vec3i,
    page_layers: i32,
    alive: vec3f,
    fade_unit: f32,
    young: vec3f,
    cells_per_texel: f32,
    old: vec3f,
    // Rays along each side of a pixel.
    samples: i32,
    sky_high: vec4f,
    sky_low: vec4f,
    lines: vec4f,
}

const BY_POSITION = 1u;
const BY_DISTANCE = 2u;

const FLAT_SHADING = 1u;
const TOWER = 2u;
const WALLS_ON_X = 4u;
const WALLS_ON_Y = 8u;
const SHADOWS = 16u;
const DITHERED = 32u;

@group(0) @binding(0) var<uniform> shot: Shot;

fn has(flag: u32) -> bool {
    return (shot.flags & flag) != 0u;
}

fn view_from_place(place: vec3f) -> vec3f {
    let from_eye = place - shot.eye;
    return vec3f(dot(from_eye, shot.right), dot(from_eye, shot.up), dot(from_eye, shot.forward));
}

// Depth runs from 1 at the near plane to 0 at infinity.
fn clip_from_view(view: vec3f) -> vec4f {
    return vec4f((view.xy - shot.lens.zw * view.z) / shot.lens.xy, shot.near, view.z);
}

struct Screen {
    @builtin(position) position: vec4f,
    @location(0) view: vec2f,
}

// One triangle that covers the target.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Screen {
    let clip = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Screen(vec4f(clip, 0.0, 1.0), clip * shot.lens.xy + shot.lens.zw);
}

// From 0 to 1, with little clumping between neighbouring pixels.
fn noise(pixel: vec2f) -> f32 {
    return fract(52.98292 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

@fragment
fn backdrop(screen: Screen) -> @location(0) vec4f {
    let from_glow = screen.view - vec2f(0.0, 0.06);
    let sky = mix(shot.sky_low, shot.sky_high, 1.0 / (1.0 + 9.0 * dot(from_glow, from_glow)));
    // Dithering by about one step of sRGB hides the bands of a dark gradient.
    return vec4f(sky.rgb + (noise(screen.position.xy) - 0.5) * select(0.0, 0.008, has(DITHERED)) * sqrt(sky.rgb), sky.a);
}

fn cell_colour(state: f32, centre: vec3f) -> vec3f {
    let place = (centre - shot.stage_min) / shot.stage_size;
    var living = shot.alive;
    if shot.colouring == BY_POSITION {
        let spread = smoothstep(vec3f(-0.05), vec3f(1.0), place);
        living = mix(vec3f(0.02), vec3f(1.0), spread * spread);
    } else if shot.colouring == BY_DISTANCE {
        let reach = length(place - 0.5) * 2.0;
        let inner = mix(vec3f(1.0, 0.78, 0.12), vec3f(0.95, 0.1, 0.12), smoothstep(0.1, 0.55, reach));
        let outer = mix(vec3f(0.4, 0.06, 0.75), vec3f(0.03, 0.45, 1.0), smoothstep(0.9, 1.45, reach));
        living = mix(inner, outer, smoothstep(0.55, 0.95, reach));
    }
    if state < 1.5 {
        return living;
    }
    let age = saturate((state - 2.0) / max(shot.states - 3.0, 1.0));
    let grey = mix(shot.young, shot.old, sqrt(age));
    if has(TOWER) {
        return mix(living * 0.62, mix(shot.young, shot.old, age), smoothstep(0.0, 0.55, age));
    }
    if shot.colouring == BY_POSITION || shot.colouring == BY_DISTANCE {
        return mix(grey, living * mix(0.5, 0.14, age), 0.8);
    }
    return grey;
}
