// All that changes slowly across the ground is worked out here, since pixels are what a software renderer pays for.
layout(location = 0) in vec3 local;
layout(location = 1) in float parent_y;
layout(location = 2) in vec4 slopes;  // its own and its parent's
layout(location = 3) in float boulder_sunlight;

uniform vec4 tile;  // its origin, and the size of a texel
// These three give the texel size that is wanted: see ground.hpp.
uniform float spread;
uniform float least_steepness;
uniform float least_texel;
uniform vec3 true_sun;  // at night too
uniform float texel_share;  // of the texture's side
uniform float apron_share;

out vec4 surface;  // texture coordinates, the parent's share, boulder_sunlight
out vec3 vertex_lighting;  // the cosine of emission, backscatter, the glow's light
out vec3 in_shadow_map;
out vec2 from_lander;
invariant gl_Position;  // a second lander's shadow is drawn over the same depths by another program

// Grains hide their own shadows when the Sun is behind the eye: a broad rise, and a surge a few degrees wide.
float backscatter(vec3 to_eye) {
    float half_phase = sqrt(max(0.5 - 0.5 * dot(true_sun, to_eye), 0.0));  // its sine
    return 1.2 - 0.5 * half_phase + 0.55 / (1.0 + 18.0 * half_phase);
}

// The plume's light, by the inverse square. The glow has a size, so it stays finite up close and wraps round slopes.
float glow_on(vec3 position, vec3 normal) {
    vec3 to_glow = glow_position - position;
    float range2 = dot(to_glow, to_glow) + 0.3 * lander_radius * lander_radius;
    return glow.r / range2 * (0.25 + 0.75 * max(dot(normal, to_glow), 0.0) * inversesqrt(range2));
}

void main() {
    mat3 axes;
    vec3 position = tile.xyz + bent(local, axes);
    float range = length(position);
    float steepness = abs(dot(position, axes[1])) / range;
    float wanted_texel = max(spread * range * inversesqrt(min(least_steepness + steepness, 1.0)), least_texel);
    float level = log2(wanted_texel / tile.w);
    // By level 1 the tile has become its parent, in shape and in light, and can give way to it unseen.
    float morph = clamp((level - 0.5) / 0.5, 0.0, 1.0);
    position += axes[1] * ((parent_y - local.y) * morph);
    vec2 slope = mix(slopes.xy, slopes.zw, morph);
    vec3 normal = axes * normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 to_eye = position / -range;

    surface = vec4(local.xz / tile.w * texel_share + apron_share, morph, boulder_sunlight);
    vertex_lighting = vec3(max(dot(normal, to_eye), 0.0), backscatter(to_eye), glow_on(position, normal));
    in_shadow_map = shadow_place(position - lander_position);
    from_lander = position.xz - lander_position.xz;
    gl_Position = view_projection * vec4(curved(position), 1.0);
}
