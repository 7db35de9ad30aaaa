// The path tracer. Each pass follows one path from each pixel, and adds its light to the previous pass's sums.

const MAX_BOUNCES = 48;
const MIN_BOUNCES = 2;
const METAL_SHARE = 0.8;
const METAL_ROUGHNESS = 0.15;

var<private> random_state: u32;

// The PCG hash.
fn pcg_hash(number: u32) -> u32 {
    let state = number * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// Returns two random numbers from 0 to 1. Each sample of a pixel advances them by `stride`, so that the samples cover
// the unit square evenly.
fn next_pair(stride: vec2u) -> vec2f {
    let first = pcg_hash(random_state);
    random_state = pcg_hash(first);
    return vec2f((vec2u(first, random_state) + stride * shot.sample_index) >> vec2u(8u)) / 16777216.0;
}

// Each stride is an irrational share of 2^32, taken from the plastic number or the square roots of primes.
const PIXEL_STRIDE = vec2u(3242174889u, 2447445414u);
const LENS_STRIDE = vec2u(1779033703u, 3144134277u);
const BOUNCE_STRIDE = vec2u(1013904242u, 2773480762u);
const SUN_STRIDE = vec2u(1359893119u, 2600822924u);
const CHOICE_STRIDE = vec2u(528734635u, 1541459225u);

fn on_disc(pair: vec2f) -> vec2f {
    return sqrt(pair.x) * vec2f(cos(TAU * pair.y), sin(TAU * pair.y));
}

fn on_sphere(pair: vec2f) -> vec3f {
    let height = 2.0 * pair.x - 1.0;
    let ring = sqrt(1.0 - height * height);
    return vec3f(ring * cos(TAU * pair.y), height, ring * sin(TAU * pair.y));
}

fn ray_through_lens(view: vec2f) -> Ray {
    let straight = ray_through(view);
    let to_sharp = shot.eye_distance + shot.sharp_depth;
    let on_lens = on_disc(next_pair(LENS_STRIDE)) * shot.aperture;
    let bend = shot.right * on_lens.x + shot.up * on_lens.y;
    return Ray(straight.start - bend * to_sharp, straight.direction + bend);
}

struct Surface {
    place: vec3f,
    face: vec3f,
    // The shading normal, which is rounded at a cube's edges.
    normal: vec3f,
    albedo: vec3f,
    emitted: vec3f,
    metalness: f32,
    glossiness: f32,
}

fn surface_of_cell(hit: Hit, place: vec3f) -> Surface {
    let frame = frame_of(hit.normal);
    let cell = colour_of(hit, place);
    let edge = rounding(spot_on(hit, frame, place), dot(place - shot.focus, shot.forward));
    let emission = shot.emission * cell.a;
    let metal = select(0.0, cell.a, has(METAL));
    let normal = rounded_normal(frame, edge);
    // A glowing cell reflects less, or else every hollow would be overexposed.
    let albedo = mix(cell.rgb, metal_tint(cell.rgb), metal) / (1.0 + 0.6 * emission);
    let turned = select(normal, askew(normal, place, frame), metal > 0.5);
    return Surface(place, hit.normal, turned, albedo, cell.rgb * emission, METAL_SHARE * metal, 1.0);
}

// The ground's albedo is chosen to give it the backdrop's colour when unshaded, so that no horizon shows.
fn surface_of_ground(sky: vec3f, place: vec3f, max_albedo: f32) -> Surface {
    let albedo = min((unshaded_ground(sky, place) + 0.0004) / light_on_ground(vec2f(1.0)), vec3f(max_albedo));
    let up = vec3f(0.0, 1.0, 0.0);
    return Surface(place, up, up, albedo, vec3f(0.0), 0.0, 0.0);
}

fn sunlight_off(surface: Surface, to_eye: vec3f) -> vec3f {
    let to_sun = toward_sun(on_disc(next_pair(SUN_STRIDE)));
    if when(shot.sunlight.r == 0.0) || dot(to_sun, surface.face) <= 0.0 {
        return vec3f(0.0);
    }
    let blocker = march(surface.place + surface.face * LIFT, to_sun, FAR);
    let matte = surface.albedo * shot.sunlight * saturate(dot(surface.normal, shot.to_sun)) * (1.0 - surface.metalness);
    let highlight = gloss(surface.albedo, surface.normal, to_eye) * surface.glossiness * (1.0 + 6.0 * surface.metalness);
    return (matte + highlight) * f32(blocker.distance == FAR);
}

// Returns the light that reaches a pixel, with a fourth channel of 1 if the path first hit a cell.
fn follow_path(view: vec2f) -> vec4f {
    var ray = ray_through_lens(view);
    var light = vec4f(0.0);
    var throughput = vec3f(1.0);
    // Whether the path has met only mirrors. Lamps and highlights seen in any other way add little but speckle.
    var is_sharp = true;
    for (var bounce = 0; bounce < MAX_BOUNCES; bounce++) {
        let to_ground = distance_to_ground(ray);
        let hit = with_normal(march(ray.start, ray.direction, to_ground), ray);
        var surface: Surface;
        if hit.distance < FAR {
            surface = surface_of_cell(hit, ray.start + ray.direction * hit.distance);
            light.a = max(light.a, f32(bounce == 0));
        } else if bounce == 0 && to_ground == FAR {
            return vec4f(sky_at(view) * shot.opacity, 0.0);
        } else if to_ground < FAR && (bounce == 0 || !is_sharp) {
            surface = surface_of_ground(sky_at(view), ray.start + ray.direction * to_ground, select(1.0, 3.0, bounce == 0));
        } else {
            let even = select(shot.light_below, shot.light_above, ray.direction.y > 0.0);
            return light + vec4f(throughput * select(even, studio_light(ray.direction), is_sharp), 0.0);
        }
        surface.glossiness *= f32(bounce == 0);
        let heading = normalize(ray.direction);
        light += vec4f(throughput * (surface.emitted + sunlight_off(surface, -heading)), 0.0);

        let scatter = on_sphere(next_pair(BOUNCE_STRIDE));
        let choices = next_pair(CHOICE_STRIDE);
        let is_mirrored = choices.x < surface.metalness;
        is_sharp = is_sharp && is_mirrored;
        let away = select(surface.normal + 0.9999 * scatter, reflect(heading, surface.normal) + METAL_ROUGHNESS * scatter, is_mirrored);
        // A rounded edge can send a ray into the cube. Reflecting the ray back out loses no light.
        let outward = away - 2.0 * min(dot(away, surface.face), 0.0) * surface.face;
        ray = Ray(surface.place + surface.face * LIFT, normalize(outward));
        throughput *= surface.albedo;

        // Russian roulette ends dim paths early, and gives the survivors more weight.
        let survival = select(min(dot(throughput, vec3f(0.4)), 1.0), 1.0, bounce < MIN_BOUNCES);
        if choices.y >= survival {
            break;
        }
        throughput /= survival;
        // Later bounces are reseeded, since evenly spread samples would correlate with those of the first bounce.
        random_state = pcg_hash(random_state + shot.sample_index);
    }
    return light;
}

// The sums are floats stored as integer bits, because WebGL2 can always render to integers.
fn sums_at(screen: Screen) -> vec4f {
    return bitcast<vec4f>(textureLoad(integer_image, vec2i(screen.position.xy), 0));
}

@fragment
fn trace_fragment(screen: Screen) -> @location(0) vec4u {
    let image_size = vec2f(textureDimensions(integer_image)) / shot.tile.zw;
    let pixel = vec2u(screen.position.xy + round(shot.tile.xy * image_size));
    random_state = pcg_hash(pixel.x + pcg_hash(pixel.y));
    var sums = follow_path(screen.view + (next_pair(PIXEL_STRIDE) - 0.5) / shot.focal);
    if when(shot.sample_index > 0u) {
        sums += sums_at(screen);
    }
    return bitcast<vec4u>(sums);
}

// The backdrop is already in the colours of a screen, so only the cells' share of a pixel is tone-mapped.
@fragment
fn resolve_fragment(screen: Screen) -> @location(0) vec4f {
    let mean = sums_at(screen) / f32(shot.sample_index + 1u);
    if when(shot.opacity == 0.0) {
        return vec4f(tone_mapped(mean.rgb / max(mean.a, 1e-6)), 1.0) * mean.a;
    }
    return vec4f(dithered(mix(saturate(mean.rgb), tone_mapped(mean.rgb), mean.a), screen.position.xy), 1.0);
}
