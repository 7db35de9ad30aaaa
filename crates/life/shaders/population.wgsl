// Counts each page's cells, and finds their bounding box.

// A page's counts of live and of non-empty cells, then a bit for each non-empty column, row and layer. Every field
// starts at 0.
struct PagePopulation {
    alive: atomic<u32>,
    filled: atomic<u32>,
    columns: array<atomic<u32>, 2>,
    rows: array<atomic<u32>, 2>,
    layers: atomic<u32>,
}

@group(0) @binding(5) var<storage, read_write> populations: array<PagePopulation>;

fn count_page(slot: u32, thread: u32) {
    if slot >= parts.own.y {
        return;
    }
    let first = place_of(parts.own.x + slot, thread);
    var alive = 0u;
    var filled = 0u;
    var columns = 0u;
    var layers = 0u;
    for (var z = 0u; z < LAYERS; z++) {
        let word = word_at(first + vec3u(0u, 0u, z));
        alive += countOneBits(alive_in(word));
        filled += countOneBits(filled_in(word));
        columns |= filled_in(word);
        layers |= u32(filled_in(word) != 0u) << z;
    }
    if filled > 0u {
        atomicAdd(&populations[slot].alive, alive);
        atomicAdd(&populations[slot].filled, filled);
        atomicOr(&populations[slot].columns[thread % 2u], columns);
        atomicOr(&populations[slot].rows[thread / 64u], 1u << (thread / 2u % 32u));
        atomicOr(&populations[slot].layers, layers);
    }
}

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    count_page(group.y * PAGES_ACROSS + group.x, thread);
    sign_receipt(thread);
}
