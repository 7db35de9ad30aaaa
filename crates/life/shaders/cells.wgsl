// Reads a world on the card. src/life/cells/pages.rs describes the packing, and src/life/engine/gpu/shader.rs puts
// the world's constants before this. A word is 32 cells along x, and its place is counted in words, rows and layers.

// A large world is split among textures. These are the pages of three of them: the first, and how many.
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

// The planes of 32 countdowns, lowest first.
struct Word {
    low: vec4u,
    high: vec4u,
}

// Counts this workgroup in the receipt that src/life/receipt.rs describes. Every shader ends with this.
fn sign_receipt(thread: u32) {
    if thread == 0u {
        atomicAdd(&tally, 1u);
    }
}

// 32 copies of one number.
fn word_of(number: u32) -> Word {
    let low = (vec4u(number) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u);
    let high = (vec4u(number) >> vec4u(4u, 5u, 6u, 7u)) & vec4u(1u);
    return Word(vec4u(0u) - low, vec4u(0u) - high);
}

fn page_of(place: vec3u) -> u32 {
    let page = place / PAGE;
    return (page.z * PAGES.y + page.y) * PAGES.x + page.x;
}

// A workgroup has a page, and each of its threads a word of every layer. This is the word of the first layer.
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

// No countdown is above a live cell's, so only that one has all of its bits.
fn alive_in(word: Word) -> u32 {
    let planes = (word.low | ~word_of(ALIVE).low) & (word.high | ~word_of(ALIVE).high);
    return planes.x & planes.y & planes.z & planes.w;
}
