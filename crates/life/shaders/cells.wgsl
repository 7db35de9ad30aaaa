// Reads a world's cells. src/cells/pages.rs describes the packing, and src/engine/gpu/shader.rs puts the world's
// constants before this file. A word is 32 cells along x, and its place is counted in words, rows and layers.

// A large world is split among textures. Each field gives one texture's first page and its number of pages.
struct Parts {
    own: vec2u,
    before: vec2u,
    after: vec2u,
}

@group(0) @binding(0) var<uniform> parts: Parts;
@group(0) @binding(1) var own: texture_2d<u32>;
@group(0) @binding(2) var before: texture_2d<u32>;
@group(0) @binding(3) var after: texture_2d<u32>;
@group(0) @binding(4) var<storage, read_write> tally: atomic<u32>;

const WORDS = vec3u((SIDES.x + 31u) / 32u, SIDES.y, SIDES.z);
const PAGE = vec3u(2u, 64u, LAYERS);

// The bit planes of 32 cells' countdowns, lowest bit first.
struct Word {
    low: vec4u,
    high: vec4u,
}

// Counts this workgroup in the receipt that src/device/receipt.rs describes. Every shader must end with this call.
fn sign_receipt(thread: u32) {
    if thread == 0u {
        atomicAdd(&tally, 1u);
    }
}

// Returns a word in which all 32 cells have the same countdown.
fn word_of(number: u32) -> Word {
    let low = (vec4u(number) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u);
    let high = (vec4u(number) >> vec4u(4u, 5u, 6u, 7u)) & vec4u(1u);
    return Word(vec4u(0u) - low, vec4u(0u) - high);
}

fn page_of(place: vec3u) -> u32 {
    let page = place / PAGE;
    return (page.z * PAGES.y + page.y) * PAGES.x + page.x;
}

// Returns a thread's word in the first layer of a page. A workgroup handles one page, and each of its threads handles
// one word of every layer.
fn place_of(page: u32, thread: u32) -> vec3u {
    let first = vec3u(page % PAGES.x, page / PAGES.x % PAGES.y, page / PAGES.x / PAGES.y) * PAGE;
    return first + vec3u(thread % 2u, thread / 2u, 0u);
}

fn texel_of(place: vec3u, part: vec2u, slab: u32) -> vec2u {
    let slot = page_of(place) - part.x;
    let within = place % PAGE;
    let corner = vec2u(slot % PAGES_ACROSS * 128u, slot / PAGES_ACROSS * SLABS * LAYERS);
    return corner + vec2u(within.y * 2u + within.x, slab * LAYERS + within.z);
}

fn slab_at(place: vec3u, slab: u32) -> vec4u {
    let page = page_of(place);
    if !IS_SPLIT || page - parts.own.x < parts.own.y {
        return textureLoad(own, texel_of(place, parts.own, slab), 0);
    }
    if page - parts.before.x < parts.before.y {
        return textureLoad(before, texel_of(place, parts.before, slab), 0);
    }
    return textureLoad(after, texel_of(place, parts.after, slab), 0);
}

fn word_at(place: vec3u) -> Word {
    var high = vec4u(0u);
    if SLABS > 1u {
        high = slab_at(place, 1u);
    }
    // A texture with under four channels reads as 1 in the fourth.
    return Word(slab_at(place, 0u) & word_of(PLANES).low, high);
}

fn filled_in(word: Word) -> u32 {
    let planes = word.low | word.high;
    return planes.x | planes.y | planes.z | planes.w;
}

// A live cell has the highest countdown, so no other cell has all of that countdown's bits set.
fn alive_in(word: Word) -> u32 {
    let planes = (word.low | ~word_of(ALIVE).low) & (word.high | ~word_of(ALIVE).high);
    return planes.x & planes.y & planes.z & planes.w;
}
