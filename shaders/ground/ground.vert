// All that changes slowly across the ground is worked out here, since pixels are what a software renderer pays for.
layout(location = 0) in vec3 local;
layout(location = 1) in float parent_y;
layout(location = 2) in vec4 slopes;  // its own and its parent's
layout(location = 3) in vec2 sunlight;  // on a boulder; and the ground's height over the top of the shadow

uniform vec4 tile;  // its origin, and the size of a texel
// These three give the texel size that is wanted: see ground.hpp.
uniform float spread;
uniform float least_steepness;
uniform float least_texel;
uniform vec3 true_sun;  // at night too
uniform float texel_share;  // of the texture's side
uniform float apron_share;
uniform vec3 tile_place;  // its origin in the scene, less whole periods that keep it small

out vec4 surface;  // texture coordinates, the parent's share, boulder_sunlight
out vec2 vertex_lighting;  // the brightness for each unit of sunlight, and the glow's light
out vec3 in_shadow_map;
out vec3 from_lander;
out vec4 in_rock;
out vec4 rock_facing;
out vec3 from_tile;
invariant gl_Position;  // a second lander's shadow is drawn over the same depths by another program

// Grains hide their own shadows when the Sun is behind the eye: a broad rise, and a surge a few degrees wide.
float backscatter(vec3 to_eye) {
    float half_phase = sqrt(max(0.5 - 0.5 * dot(true_sun, to_eye), 0.0));  // its sine
    return 1.2 - 0.5 * half_phase + 0.55 / (1.0 + 18.0 * half_phase);
}

// The lunar-Lambert law, over the cosine of incidence, which the pixels bring. Its Lommel-Seeliger share keeps the Moon
// bright out to its edge, and Lambert's shows the relief. SOFTENING keeps grazing light from flaring.
float lunar_lambert(float incidence, float emission) {
    const float LOMMEL_SEELIGER = 0.3;
    const float SOFTENING = 0.15;
    return 1.0 - LOMMEL_SEELIGER + 2.0 * LOMMEL_SEELIGER / (max(incidence, 0.25) + max(emission, 0.0) + SOFTENING);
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
    vec3 facing = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 normal = axes * facing;
    vec3 to_eye = position / -range;

    surface = vec4(local.xz / tile.w * texel_share + apron_share, morph, sunlight.x);
    vertex_lighting = vec2(lunar_lambert(dot(normal, true_sun), dot(normal, to_eye)) * backscatter(to_eye), glow_on(position, normal));
    from_tile = vec3(local.x, mix(local.y, parent_y, morph), local.z);
    in_rock = vec4(tile_place + from_tile, sunlight.y);
    rock_facing = vec4(facing, spread * range);
    in_shadow_map = shadow_place(position - lander_position);
    from_lander = position - lander_position;
    gl_Position = view_projection * vec4(curved(position), 1.0);
}
