// Counts the non-empty cells in each block of a grid, with a workgroup for each block. The world must be in one
// texture.

// A grid's corner, its block size and the box to count, in cells from the world's first cell.
struct Grid {
    corner: vec3u,
    side: u32,
    first: vec3u,
    last: vec3u,
}

@group(0) @binding(5) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(6) var<uniform> grid: Grid;

const THREADS = 64u;

@compute @workgroup_size(THREADS)
fn main(
    @builtin(workgroup_id) block: vec3u,
    @builtin(num_workgroups) blocks: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let corner = grid.corner + block * grid.side;
    let first = max(corner, grid.first);
    let last = min(corner + grid.side - 1u, grid.last);
    let sides = last - first + 1u;
    var count = 0u;
    for (var row = thread; row < sides.y * sides.z; row += THREADS) {
        for (var x = first.x / 32u; x <= last.x / 32u; x++) {
            let from_first = ~0u << (max(first.x, 32u * x) % 32u);
            let up_to_last = ~0u >> (31u - min(last.x - 32u * x, 31u));
            let word = word_at(vec3u(x, first.y + row % sides.y, first.z + row / sides.y));
            count += countOneBits(filled_in(word) & from_first & up_to_last);
        }
    }
    if count > 0u {
        atomicAdd(&counts[(block.z * blocks.y + block.y) * blocks.x + block.x], count);
    }
    sign_receipt(thread);
}
