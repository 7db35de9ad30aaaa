// Steps one generation. src/engine/gpu/shader.rs appends the rule's `digest_of` and `alive_next`.
//
// A workgroup steps a page. Its threads first copy a layer's live cells to workgroup memory, so that each texel is
// loaded about three times and not ten. Layers are stepped in pairs, so that neighbouring rows of the texture are read
// and written together. On an NVIDIA H200 the two together double the speed, and either alone gains a fifth at most.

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

// A tile holds the live cells of one layer of the page, with a border of one word, as 4 columns of 66 words. Padding
// the columns to 80 words puts a page's two columns in different memory banks.
const COLUMN = 80;
const TILE = 4 * COLUMN;

var<workgroup> tiles: array<u32, 2 * TILE>;

// Returns where a word is in `tiles`, given its column and row in the page.
fn index_in(tile: i32, word: vec2i) -> i32 {
    return tile * TILE + (word.x + 1) * COLUMN + word.y + 1;
}

// Each thread loads its own word and the border word beside it. The first 8 also load the top and bottom borders.
fn own_word(thread: i32) -> vec2i {
    return vec2i(thread & 1, thread >> 1u);
}

fn side_word(thread: i32) -> vec2i {
    return vec2i((thread & 1) * 3 - 1, thread >> 1u);
}

fn end_word(thread: i32) -> vec2i {
    return vec2i((thread & 3) - 1, (thread >> 2u) * 65 - 1);
}

// Loads a thread's share of the layer that is `z` above the page's corner.
fn load_share(corner: vec3i, z: i32, thread: i32) -> vec3u {
    let middle = alive_at(corner + vec3i(own_word(thread), z));
    let side = alive_at(corner + vec3i(side_word(thread), z));
    var end = 0u;
    if thread < 8 {
        end = alive_at(corner + vec3i(end_word(thread), z));
    }
    return vec3u(middle, side, end);
}

fn put_share(tile: i32, words: vec3u, thread: i32) {
    tiles[index_in(tile, own_word(thread))] = words.x;
    tiles[index_in(tile, side_word(thread))] = words.y;
    if thread < 8 {
        tiles[index_in(tile, end_word(thread))] = words.z;
    }
}

// Fills the two tiles with the layers `z` and `z + 1`. Every thread of the workgroup must call this together.
fn load_tiles(corner: vec3i, z: i32, thread: i32) {
    let lower = load_share(corner, z, thread);
    let upper = load_share(corner, z + 1, thread);
    workgroupBarrier();
    put_share(0, lower, thread);
    put_share(1, upper, thread);
    workgroupBarrier();
}

// Returns a word's live cells between their western and their eastern neighbours, as three aligned masks. `x` is the
// word's column in the world.
fn row_at(index: i32, x: i32) -> vec3u {
    let middle = tiles[index];
    let west = tiles[index - COLUMN] >> last_bit_of(x - 1);
    let east = tiles[index + COLUMN] << last_bit_of(x);
    return vec3u((middle << 1u) | west, middle, (middle >> 1u) | east);
}

fn digest_in(tile: i32, x: i32, thread: i32) -> Digest {
    let index = index_in(tile, own_word(thread));
    return digest_of(array(row_at(index - 1, x), row_at(index, x), row_at(index + 1, x)));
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

fn next_word(place: vec3u, digests: array<Digest, 3>) -> Word {
    let word = word_at(place);
    let alive = alive_in(word);
    let is_not_fading = alive | ~filled_in(word);
    let inside = ~0u >> (31u - last_bit_of(i32(place.x)));
    return counted_down(word, alive_next(digests, alive) & is_not_fading & inside);
}

fn store_word(place: vec3u, word: Word) {
    textureStore(next, texel_of(place, parts.own, 0u), word.low);
    if SLABS > 1u {
        textureStore(next, texel_of(place, parts.own, 1u), word.high);
    }
}

fn step_page(slot: u32, thread: i32) {
    let corner = vec3i(place_of(parts.own.x + slot, 0u));
    let first = place_of(parts.own.x + slot, u32(thread));
    let x = i32(first.x);
    // A thread outside the world still helps to load the tiles.
    let is_in_world = all(first < WORDS);
    if IS_FLAT {
        put_share(0, load_share(corner, 0, thread), thread);
        workgroupBarrier();
        let digest = digest_in(0, x, thread);
        if is_in_world {
            store_word(first, next_word(first, array(digest, digest, digest)));
        }
        return;
    }
    load_tiles(corner, -1, thread);
    var below = digest_in(0, x, thread);
    var lower = digest_in(1, x, thread);
    let layers = min(LAYERS, WORDS.z - u32(corner.z));
    for (var z = 0u; z < layers; z += 2u) {
        load_tiles(corner, i32(z) + 1, thread);
        let upper = digest_in(0, x, thread);
        let above = digest_in(1, x, thread);
        let lower_place = first + vec3u(0u, 0u, z);
        let upper_place = first + vec3u(0u, 0u, z + 1u);
        let lower_word = next_word(lower_place, array(below, lower, upper));
        let upper_word = next_word(upper_place, array(lower, upper, above));
        if is_in_world {
            store_word(lower_place, lower_word);
            if z + 1u < layers {
                store_word(upper_place, upper_word);
            }
        }
        below = upper;
        lower = above;
    }
}

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let slot = group.y * PAGES_ACROSS + group.x;
    if slot < parts.own.y {
        step_page(slot, i32(thread));
    }
    sign_receipt(thread);
}
