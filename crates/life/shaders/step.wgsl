// Steps one generation. src/engine/gpu/shader.rs appends the rule's `digest_of` and `alive_next`.

@group(0) @binding(5) var next: Target;

const LAST_BIT = (SIDES.x - 1u) % 32u;

// The half adder and the full adder return the sum and the carry.
fn add2(a: u32, b: u32) -> vec2u {
    return vec2u(a ^ b, a & b);
}

fn add3(a: u32, b: u32, c: u32) -> vec2u {
    return vec2u(a ^ b ^ c, pick(a ^ b, c, a));
}

fn pick(condition: u32, when_set: u32, when_clear: u32) -> u32 {
    return (condition & when_set) | (~condition & when_clear);
}

// Returns a word's live cells. The place may be one step past an edge of the world.
fn alive_at(place: vec3i) -> u32 {
    let is_before = vec3u(place < vec3i(0));
    let is_after = vec3u(place == vec3i(WORDS));
    let wrapped = vec3u(place) + (is_before - is_after) * WORDS;
    let is_past_wall = any(is_before + is_after > WRAPS);
    return select(alive_in(word_at(wrapped)), 0u, is_past_wall);
}

fn last_bit_of(x: i32) -> u32 {
    return select(31u, LAST_BIT, x < 0 || x == i32(WORDS.x) - 1);
}

// Returns a word's live cells between their western and their eastern neighbours, as three aligned masks.
fn row_at(place: vec3i) -> vec3u {
    let middle = alive_at(place);
    let west = alive_at(place - vec3i(1, 0, 0)) >> last_bit_of(place.x - 1);
    let east = alive_at(place + vec3i(1, 0, 0)) << last_bit_of(place.x);
    return vec3u((middle << 1u) | west, middle, (middle >> 1u) | east);
}

fn digest_at(place: vec3i) -> Digest {
    return digest_of(array(row_at(place - vec3i(0, 1, 0)), row_at(place), row_at(place + vec3i(0, 1, 0))));
}

// Returns the borrow that reaches each of four planes when `entering` is subtracted from them.
fn borrows_in(planes: vec4u, entering: u32) -> vec4u {
    return vec4u(entering) & ~vec4u(0u, planes.x, planes.x | planes.y, planes.x | planes.y | planes.z);
}

fn counted_down(word: Word, living: u32) -> Word {
    let low_borrows = borrows_in(word.low, filled_in(word));
    let high_borrows = borrows_in(word.high, low_borrows.w & ~word.low.w);
    let lives = vec4u(living);
    return Word(
        ((word.low ^ low_borrows) & ~lives) | (word_of(ALIVE).low & lives),
        ((word.high ^ high_borrows) & ~lives) | (word_of(ALIVE).high & lives),
    );
}

fn step_page(slot: u32, thread: u32) {
    var place = place_of(parts.own.x + slot, thread);
    if slot >= parts.own.y || any(place >= WORDS) {
        return;
    }
    let inside = ~0u >> (31u - last_bit_of(i32(place.x)));
    let end = min(place.z + LAYERS, WORDS.z);
    var below: Digest;
    var above: Digest;
    var level = digest_at(vec3i(place));
    if !IS_FLAT {
        below = digest_at(vec3i(place) - vec3i(0, 0, 1));
    }
    for (; place.z < end; place.z++) {
        if !IS_FLAT {
            above = digest_at(vec3i(place) + vec3i(0, 0, 1));
        }
        let word = word_at(place);
        let alive = alive_in(word);
        let is_not_fading = alive | ~filled_in(word);
        let stepped = counted_down(word, alive_next(array(below, level, above), alive) & is_not_fading & inside);
        textureStore(next, texel_of(place, parts.own, 0u), stepped.low);
        if SLABS > 1u {
            textureStore(next, texel_of(place, parts.own, 1u), stepped.high);
        }
        below = level;
        level = above;
    }
}

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    step_page(group.y * PAGES_ACROSS + group.x, thread);
    sign_receipt(thread);
}
