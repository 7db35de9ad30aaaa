// Chooses the colour of a cell.

const BY_STATE = 0u;
const BY_POSITION = 1u;
const BY_DISTANCE = 2u;
const BY_AGE = 3u;

fn ramp(share: f32) -> vec3f {
    let along = saturate(3.0 * share - vec3f(0.0, 1.0, 2.0));
    // Mixing square roots keeps a bright colour from swamping a dark one.
    let root = mix(mix(mix(shot.ramp[0], shot.ramp[1], along.x), shot.ramp[2], along.y), shot.ramp[3], along.z).rgb;
    return root * root;
}

fn live_colour(tone: f32, centre: vec3f) -> vec3f {
    let place = (centre - shot.stage_min) / shot.stage_size;
    if when(shot.colouring == BY_POSITION) {
        let spread = smoothstep(vec3f(-0.05), vec3f(1.0), place);
        let rainbow = mix(vec3f(0.02), vec3f(1.0), spread * spread);
        let height = select(dot(place, vec3f(0.15, 0.7, 0.15)), 1.0 - place.y, shot.stage_size.z == 1.0);
        return select(ramp(1.25 - 1.5 * height), rainbow, has(RAINBOW));
    }
    if when(shot.colouring == BY_DISTANCE) {
        return ramp((length(place - 0.5) * 2.0 - 0.1) / 1.3);
    }
    if when(shot.last_tone == 0.0) {
        return shot.alive;
    }
    if when(shot.colouring == BY_AGE) {
        return ramp(log2(max(tone, 1.0)) / log2(shot.last_tone));
    }
    return ramp(tone / shot.last_tone);
}

fn state_colour(state: u32) -> vec3f {
    let four = shot.state_colours[(state >> 2u) & 63u];
    let two = select(four.xy, four.zw, (state & 2u) != 0u);
    let bytes = (vec3u(select(two.x, two.y, (state & 1u) != 0u)) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
    return pow(vec3f(bytes) / 255.0 + 1e-6, vec3f(2.2));
}

// Returns a cell's colour, with a fourth channel of 1 for a live cell and 0 for a fading one.
fn cell_colour(state: f32, tone: f32, centre: vec3f) -> vec4f {
    var living = shot.alive;
    if when(shot.colouring != BY_STATE) {
        living = live_colour(tone, centre);
    }
    if has(STATE_COLOURS) {
        let is_by_place = shot.colouring == BY_POSITION || shot.colouring == BY_DISTANCE;
        return vec4f(select(state_colour(u32(state + 0.5)), living, is_by_place), 1.0);
    }
    if state < 1.5 {
        return vec4f(living, 1.0);
    }
    let age = saturate((state - 2.0) / max(shot.states - 3.0, 1.0));
    if has(TOWER) {
        let past = mix(living * 0.62, mix(shot.young, shot.old, age), smoothstep(0.0, 0.55, age));
        return vec4f(select(past, ramp(age), shot.colouring == BY_AGE), 0.0);
    }
    let grey = mix(shot.young, shot.old, sqrt(age));
    if when(shot.colouring == BY_POSITION || shot.colouring == BY_DISTANCE) {
        return vec4f(mix(grey, living * mix(0.5, 0.14, age), 0.8), 0.0);
    }
    return vec4f(grey, 0.0);
}

// `states` holds the cell's previous and current states, with 0 for empty.
fn changing_colour(states: vec2f, tone: f32, centre: vec3f) -> vec4f {
    let shown = select(states, states.yx, states == vec2f(0.0));
    var colour = cell_colour(shown.y, tone, centre);
    if when(shot.phase < 1.0) {
        colour = mix(cell_colour(shown.x, tone, centre), colour, shot.phase);
    }
    return colour;
}
