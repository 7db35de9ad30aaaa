// The declarations that every pipeline shares. Positions are in cells from the picture's origin, and a cell spans one
// unit upward from its position. Colours are linear.

struct Shot {
    right: vec3f,
    // The focal length in pixels: the size of a cell at the focus, times its distance.
    focal: f32,
    up: vec3f,
    distance: f32,
    forward: vec3f,
    // The strength of perspective: 1 with the default lens, and 0 in an isometric view.
    perspective: f32,
    focus: vec3f,
    // How far in front of the focus the rays start.
    eye_distance: f32,
    // A pixel shows focus + (right * x + up * y) * distance, where (x, y) = clip * lens.xy + lens.zw.
    lens: vec4f,
    // The corner and the size of the tile, as shares of the image.
    tile: vec4f,
    // Clip depth is x - y * (cells beyond the focus).
    depth: vec2f,
    // The depth at which a traced picture is sharp, in cells beyond the focus.
    sharp_depth: f32,
    aperture: f32,

    stage_min: vec3f,
    states: f32,
    stage_size: vec3f,
    last_tone: f32,
    // The bounding box of a volume's cells.
    cells_min: vec3f,
    cells_per_texel: f32,
    cells_max: vec3f,
    // The progress of the cells' motion, from 0 at the previous generation to 1 at this one.
    phase: f32,
    page_counts: vec3i,
    page_layers: i32,
    slabs: u32,
    countdown_bits: u32,
    flags: u32,
    padding: u32,
    // The corner of the first brick of the smooth shape.
    bricks_min: vec3f,
    second_padding: u32,

    alive: vec3f,
    colouring: u32,
    young: vec3f,
    // The number of rays along each side of a pixel.
    samples: i32,
    old: vec3f,
    // The number of the sample being traced, from 0.
    sample_index: u32,
    ramp: array<vec4f, 4>,

    to_sun: vec3f,
    // The light that a live cell emits, as a multiple of its colour.
    emission: f32,
    sunlight: vec3f,
    halo: f32,
    light_above: vec3f,
    // The share of the image, from its top, that has been drawn at full quality.
    fine_share: f32,
    light_below: vec3f,
    ground_level: f32,
    floor: vec3f,
    pool_radius: f32,
    pool_centre: vec2f,
    shadow_corner: vec2f,
    sky_high: vec3f,
    shadow_side: f32,
    sky_low: vec3f,
    opacity: f32,
    lines: vec4f,
    // The sRGB bytes of each state's colour, with four states in each vector.
    state_colours: array<vec4u, 64>,
}

const FLAT_SHADING = 1u;
const TOWER = 2u;
const WALLS_ON_X = 4u;
const WALLS_ON_Y = 8u;
const SHADOWS = 16u;
const DITHERED = 32u;
const GROUND = 64u;
const METAL = 128u;
const MOTION = 256u;
const RAINBOW = 512u;
// With this flag only live cells are fully opaque, which tells the halo what glows.
const MARKS_LIVE_CELLS = 1024u;
// With this flag, states do not fade and each has its own colour.
const STATE_COLOURS = 2048u;

// The values of the constant SHAPE, which each shape's pipelines are compiled with.
const CUBES = 0u;
const SPHERES = 1u;
const SMOOTH = 2u;

const FAR = 1e30;
const TAU = 6.2831853;

@group(0) @binding(0) var<uniform> shot: Shot;
// A 2D picture's raster, or the path tracer's sums.
@group(0) @binding(3) var integer_image: texture_2d<u32>;
// The ground's shadow, or the halo.
@group(0) @binding(4) var soft_map: texture_2d<f32>;
@group(0) @binding(7) var linear_sampler: sampler;

// Returns its argument. Put `when` around the condition of every branch or loop that depends on the uniform alone.
//
// Mesa's lavapipe compiles such a shader afresh whenever the uniform changes, which is in every frame. So on a software
// driver the condition is mixed with a channel that is always 0, which the driver cannot know. On a real GPU
// IS_SOFTWARE is false, and the compiler removes all of this.
fn when(condition: bool) -> bool {
    return condition != (IS_SOFTWARE && shot.ramp[shot.colouring & 3u].w != 0.0);
}

fn has(flag: u32) -> bool {
    return when((shot.flags & flag) != 0u);
}

// How many times smaller a cell is drawn at `depth` than at the focus.
fn shrinking_at(depth: f32) -> f32 {
    return 1.0 + shot.perspective * depth / shot.distance;
}

fn clip_from_place(place: vec3f) -> vec4f {
    let from_focus = place - shot.focus;
    let aside = vec2f(dot(from_focus, shot.right), dot(from_focus, shot.up)) / shot.distance;
    let depth = dot(from_focus, shot.forward);
    let w = shrinking_at(depth);
    return vec4f((aside - shot.lens.zw * w) / shot.lens.xy, shot.depth.x - shot.depth.y * depth, w);
}

struct Ray {
    start: vec3f,
    direction: vec3f,
}

// Returns the ray through a point of the view. The direction is scaled to advance one cell in depth.
fn ray_through(view: vec2f) -> Ray {
    let aside = shot.right * view.x + shot.up * view.y;
    let direction = shot.forward + aside * shot.perspective;
    return Ray(shot.focus + aside * shot.distance - direction * shot.eye_distance, direction);
}

struct Screen {
    @builtin(position) position: vec4f,
    @location(0) view: vec2f,
    // The position on the target, from 0 to 1, starting at its top left.
    @location(1) share: vec2f,
}

// Draws one triangle that covers the target.
@vertex
fn fullscreen_vertex(@builtin(vertex_index) index: u32) -> Screen {
    let clip = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Screen(vec4f(clip, 0.0, 1.0), clip * shot.lens.xy + shot.lens.zw, clip * vec2f(0.5, -0.5) + 0.5);
}

// Interleaved gradient noise: from 0 to 1, with little clumping between neighbouring pixels.
fn noise(pixel: vec2f) -> f32 {
    return fract(52.98292 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

// Adds about one sRGB step of noise, which hides banding in a dark gradient.
fn dithered(colour: vec3f, pixel: vec2f) -> vec3f {
    return colour + (noise(pixel) - 0.5) * select(0.0, 0.008, has(DITHERED)) * sqrt(colour);
}

const KNEE = 0.7;

// Tone mapping leaves light below the knee unchanged. Brighter light keeps its hue, and whitens slowly.
fn tone_mapped(light: vec3f) -> vec3f {
    let peak = max(max(light.r, light.g), max(light.b, KNEE));
    let shown = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3f(shown), light * (shown / peak), 1.0 / (1.0 + 0.1 * (peak - shown)));
}

fn marked_alpha(aliveness: f32) -> f32 {
    return select(1.0, 254.0 / 255.0, has(MARKS_LIVE_CELLS) && aliveness < 0.5);
}
