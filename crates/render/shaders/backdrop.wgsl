// Draws the sky, and a ground that fades into it.

fn sky_at(view: vec2f) -> vec3f {
    let from_glow = view - vec2f(0.0, 0.06);
    return mix(shot.sky_low, shot.sky_high, 1.0 / (1.0 + 9.0 * dot(from_glow, from_glow)));
}

// Returns FAR if the ray misses. The ground is invisible from below.
fn distance_to_ground(ray: Ray) -> f32 {
    let height = ray.start.y - shot.ground_level;
    let is_hit = has(GROUND) && height > 0.0 && ray.direction.y < -1e-4;
    return select(FAR, height / max(-ray.direction.y, 1e-4), is_hit);
}

fn unshaded_ground(sky: vec3f, place: vec3f) -> vec3f {
    let from_centre = (place.xz - shot.pool_centre) / shot.pool_radius;
    let falloff = 1.0 / (1.0 + dot(from_centre, from_centre));
    return mix(sky, shot.floor, falloff * falloff);
}

// `exposure` is the share of the sun and of the sky that reaches the ground.
fn light_on_ground(exposure: vec2f) -> vec3f {
    return shot.sunlight * shot.to_sun.y * exposure.x + shot.light_above * exposure.y + 0.002;
}

// Reads the exposure from the map that `GroundShadow` computes on the CPU.
fn rough_exposure(place: vec3f) -> vec2f {
    return textureSampleLevel(soft_map, linear_sampler, (place.xz - shot.shadow_corner) / shot.shadow_side, 0.0).xy;
}

fn shaded_ground(sky: vec3f, place: vec3f, exposure: vec2f) -> vec3f {
    return unshaded_ground(sky, place) * light_on_ground(exposure) / light_on_ground(vec2f(1.0));
}

@fragment
fn backdrop(screen: Screen) -> @location(0) vec4f {
    var behind_cubes = sky_at(screen.view);
    let ray = ray_through(screen.view);
    let distance = distance_to_ground(ray);
    if distance < FAR {
        let place = ray.start + ray.direction * distance;
        behind_cubes = shaded_ground(behind_cubes, place, rough_exposure(place));
    }
    return vec4f(dithered(behind_cubes, screen.position.xy), 1.0) * shot.opacity;
}
