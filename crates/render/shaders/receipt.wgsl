// Sets one bit of a receipt's tally, to prove that a render pass ran. The instance index says which bit.

@group(0) @binding(0) var<storage, read_write> tally: atomic<u32>;

struct Stamp {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) bit: u32,
}

@vertex
fn stamp_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) bit: u32) -> Stamp {
    let clip = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Stamp(vec4f(clip, 0.0, 1.0), bit);
}

// A GPU may shade one pixel more than once, so the stamp sets a bit instead of counting.
@fragment
fn stamp_fragment(stamp: Stamp) {
    atomicOr(&tally, 1u << stamp.bit);
}
