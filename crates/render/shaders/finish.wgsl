// Blurs the light of live cells into a halo, and copies the drawn world to its target.

@group(0) @binding(5) var rough_image: texture_2d<f32>;
@group(0) @binding(6) var fine_image: texture_2d<f32>;

// Shrinks the image to the size of the halo, and keeps only its live cells.
@fragment
fn gather_halo(screen: Screen) -> @location(0) vec4f {
    let texel = 1.0 / vec2f(textureDimensions(soft_map));
    let size = vec2f(textureDimensions(rough_image));
    var sum = vec3f(0.0);
    for (var tap = 0; tap < 16; tap++) {
        let within = (vec2f(f32(tap), f32(tap * 5 % 16)) - 7.5) / 16.0;
        let seen = textureLoad(rough_image, vec2i((screen.share + within * texel) * size), 0);
        sum += seen.rgb * step(254.5 / 255.0, seen.a);
    }
    return vec4f(sum / 16.0, 1.0);
}

// Blurs along one axis, with a sharp peak and long tails. Each tap lies between two texels, and so reads both.
fn blurred(share: vec2f, axis: vec2f) -> vec4f {
    let texel = axis / vec2f(textureDimensions(soft_map));
    var sum = textureSampleLevel(soft_map, linear_sampler, share, 0.0) * 0.6;
    for (var tap = 0; tap < 5; tap++) {
        let reach = 1.4 + 2.0 * f32(tap);
        let pair = textureSampleLevel(soft_map, linear_sampler, share + reach * texel, 0.0) + textureSampleLevel(soft_map, linear_sampler, share - reach * texel, 0.0);
        sum += pair * exp(-0.34 * reach);
    }
    return sum / sum.a;
}

@fragment
fn blur_across(screen: Screen) -> @location(0) vec4f {
    return blurred(screen.share, vec2f(1.0, 0.0));
}

@fragment
fn blur_down(screen: Screen) -> @location(0) vec4f {
    return blurred(screen.share, vec2f(0.0, 1.0));
}

fn with_halo(drawn: vec4f, screen: Screen) -> vec4f {
    var shown = vec4f(drawn.rgb, max(drawn.a, shot.opacity));
    if when(shot.halo > 0.0) {
        let halo = shot.halo * textureSampleLevel(soft_map, linear_sampler, shot.tile.xy + screen.share * shot.tile.zw, 0.0).rgb;
        let over_world = vec4f(halo, max(halo.r, max(halo.g, halo.b)));
        shown += over_world * (1.0 - shown);
    }
    return shown;
}

@fragment
fn present(screen: Screen) -> @location(0) vec4f {
    let rough = textureSampleLevel(rough_image, linear_sampler, screen.share, 0.0);
    let fine = textureSampleLevel(fine_image, linear_sampler, screen.share, 0.0);
    return with_halo(select(rough, fine, screen.share.y < shot.fine_share), screen);
}

// A cheaper `present`, for when there is only a rough image and it has the target's size.
@fragment
fn lean_present(screen: Screen) -> @location(0) vec4f {
    return with_halo(textureLoad(rough_image, vec2i(screen.position.xy), 0), screen);
}
